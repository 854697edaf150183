//! What a class list's headings mean, and so which of its columns hold the names.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Name,
    GivenName,
    FamilyName,
    /// Something that no two students share.
    Id,
}

/// In the form that [`simplify`] gives.
const HEADINGS: [(Meaning, &str); 4] = [
    (
        Meaning::Name,
        "name names fullname student students studentname studentnames studentsname \
         studentfullname nameofstudent pupil learner participant nom nomcomplet eleve etudiant \
         nombre nombrecompleto alumno estudiante nome nomecompleto aluno naam namn navn schuler \
         фио 姓名 氏名 名前 이름 성명 الاسم",
    ),
    (
        Meaning::GivenName,
        "first firstname firstnames givenname givennames forename studentfirstname vorname \
         prenom voornaam fornamn fornavn имя 名",
    ),
    (
        Meaning::FamilyName,
        "last lastname surname familyname studentlastname nachname familienname nomdefamille \
         apellido apellidos cognome sobrenome achternaam efternamn фамилия 姓",
    ),
    (
        Meaning::Id,
        "id studentid studentno studentnumber idnumber userid sisuserid sisloginid orgdefinedid \
         netid login username email emailaddress mail studentemail matrikelnummer 学号 学籍番号",
    ),
];

/// Canvas refuses a file that lacks these, if its own export had them.
const CANVAS_NEEDS: [&str; 3] = ["section", "integrationid", "rootaccount"];

/// Only the letters and digits, in lower case and without accents.
fn simplify(heading: &str) -> String {
    heading.to_lowercase().nfkd().filter(|c| c.is_alphanumeric()).nfc().collect()
}

pub fn meaning(heading: &str) -> Option<Meaning> {
    let heading = simplify(heading);
    let found = HEADINGS.iter().find(|(_, words)| words.split(' ').any(|word| word == heading));
    found.map(|&(meaning, _)| meaning)
}

pub fn id_columns(header: &[String]) -> Vec<usize> {
    (0..header.len()).filter(|&column| meaning(&header[column]) == Some(Meaning::Id)).collect()
}

/// Whether a gradebook finds its students by this column.
pub fn identifies(heading: &str) -> bool {
    meaning(heading).is_some() || CANVAS_NEEDS.contains(&simplify(heading).as_str())
}

/// Whether this cell can be the heading of the names, which `--column` may have given.
pub fn heads_names(cell: &str, column: Option<&str>) -> bool {
    match column {
        Some(column) if simplify(column).is_empty() => cell == column,
        Some(column) => simplify(cell) == simplify(column),
        None => meaning(cell).is_some(),
    }
}

/// The columns that make up a name, given name first. `None` unless there is one clear answer.
pub fn name_columns(header: &[String], column: Option<&str>) -> Option<Vec<usize>> {
    let columns_where = |wanted: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..header.len()).filter(|&index| wanted(&header[index])).collect()
    };
    if column.is_some() {
        let exact = header.iter().position(|heading| Some(heading.as_str()) == column);
        let similar = columns_where(&|heading| heads_names(heading, column));
        return exact.or(similar.first().copied()).map(|index| vec![index]);
    }
    let [names, given, family] = [Meaning::Name, Meaning::GivenName, Meaning::FamilyName]
        .map(|wanted| columns_where(&|heading| meaning(heading) == Some(wanted)));
    match (&names[..], &given[..], &family[..]) {
        // Beside one half of a name, "Name" is the other half, as in "Name;Vorname".
        (_, &[given], &[family]) | (&[family], &[given], []) | (&[given], [], &[family]) => {
            Some(vec![given, family])
        }
        (&[only], [], []) | ([], &[only], []) | ([], [], &[only]) => Some(vec![only]),
        _ => None,
    }
}

/// Gives each column a heading that no other has, and that is none of those to be `added`.
pub fn distinct(header: &[String], added: &[&str]) -> Vec<String> {
    let mut taken: HashSet<String> = added.iter().map(|&heading| heading.to_owned()).collect();
    let heading = |(cell, column): (&String, usize)| {
        let plain = if cell.is_empty() { format!("column {column}") } else { cell.clone() };
        let numbered = (2..).map(|number| format!("{plain} ({number})"));
        [plain.clone()].into_iter().chain(numbered).find(|heading| taken.insert(heading.clone()))
    };
    header.iter().zip(1..).filter_map(heading).collect()
}
