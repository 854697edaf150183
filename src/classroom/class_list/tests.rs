use super::ClassList;
use super::error::ListError;

fn read(text: &str) -> Result<ClassList, ListError> {
    ClassList::read(text.as_bytes(), None)
}

fn names(text: &str) -> Vec<String> {
    read(text).unwrap().students.into_iter().map(|student| student.name).collect()
}

#[test]
fn one_name_a_line_may_have_commas_a_heading_or_a_title() {
    let list = "Lovelace, Ada\n\n  李雷 \n\"Hopper, Grace\"\nKing, Martin, Jr.\n";
    for top in
        ["", "Name\n", "CS 101, Fall 2026\n\n", "Biology\nStudents\n-----\n", "sep=,\n", "\u{feff}"]
    {
        let expected = ["Lovelace, Ada", "李雷", "Hopper, Grace", "King, Martin, Jr."];
        assert_eq!(names(&format!("{top}{list}")), expected, "{top}");
    }
    assert_eq!(names("Lovelace, Ada,\nHopper, G,"), ["Lovelace, Ada", "Hopper, G"]);
    assert_eq!(names("Team 1\nTeam 2\nAda"), ["Team 1", "Team 2", "Ada"]);
    assert_eq!(names("Lovelace, Ada\nStudent, Test\nHopper, G"), ["Lovelace, Ada", "Hopper, G"]);
}

#[test]
fn a_spreadsheet_reads_the_same_however_it_was_saved() {
    let clean = "Name,Email\n\"Brontë, Zoë\",zb@example.edu\n李雷,\n";
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let tabs = "Name\tEmail\r\nBrontë, Zoë\tzb@example.edu\r\n李雷\t\r\n";
    for saved in [
        "\u{feff}Name;Email\r\nBrontë, Zoë;zb@example.edu\r\n李雷;\r\n".into(),
        "sep=;\rName;Email;;\rBronte\u{308},\u{a0}Zoë ;zb@example.edu;;\r;;;\r李雷".into(),
        format!("Students,\nTerm,Fall 2026\n,\n{clean},\nTotal,2\n").into_bytes(),
        format!("{clean}Name,Email\n").into_bytes(),
        utf16(tabs, u16::to_le_bytes),
        utf16(clean, u16::to_be_bytes),
    ] {
        let list = ClassList::read(&saved, None).unwrap();
        assert_eq!(list.students, read(clean).unwrap().students);
    }
    assert_eq!(names(clean), ["Brontë, Zoë", "李雷"]);
}

#[test]
fn a_canvas_gradebook_gives_only_its_students() {
    let list = read(
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (881)\n\
         ,,,,,Manual Posting\n    Points Possible,,,,,10.00\n\
         \"Zhang, Wei\",11,s1,wz1,A,9\n\"Zhang, Wei\",12,s2,wz2,A,7\n\
         \"Zhang, Wei\",12,s2,wz2,B,7\n\"Student, Test\",99,,f3a9,A,\n",
    )
    .unwrap();
    assert_eq!(list.students.iter().map(|s| s.cell(1)).collect::<Vec<_>>(), ["11", "12"]);
    let lines: Vec<_> = list.skipped.iter().map(|note| &note[..6]).collect();
    assert_eq!(lines, ["line 2", "line 3", "line 6", "line 7"]);

    let in_two = "LastName,FirstName,ID\nPoints Possible,,\nZhang,Wei,11\nStudent,Test,99\n";
    assert_eq!(names(in_two), ["Wei Zhang"]);
}

#[test]
fn a_name_may_be_in_two_columns() {
    for list in [
        "Last Name,First Name,Username\nLovelace,Ada,al",
        "Name;Vorname\nLovelace;Ada",
        "NOM;Prénom\nLovelace;Ada",
        "Nombre,Apellidos\nAda,Lovelace",
        "Last, First\nLovelace, Ada",
    ] {
        assert_eq!(names(list), ["Ada Lovelace"], "{list}");
    }
}

#[test]
fn an_unclear_column_is_refused_with_the_headings_until_one_is_chosen() {
    for (list, headings) in [
        ("Student,Name\n17,Ada", r#""Student", "Name""#),
        ("Biology\nWho,Role\nAda,Student\nGrace,Student", r#""Who", "Role""#),
        ("Ada, ada@example.edu\nGrace, gh@example.edu", r#""Ada", "ada@example.edu""#),
    ] {
        assert_eq!(read(list), Err(ListError::Ambiguous(headings.to_owned())));
    }
    let list = b"Biology\nWho,Role\nAda,Student";
    assert_eq!(ClassList::read(list, Some("who")).unwrap().students[0].name, "Ada");
    let refusal = ClassList::read(list, Some("Pupil")).unwrap_err().to_string();
    assert_eq!(refusal, r#"no column is headed "Pupil". The headings are "Who", "Role""#);
}

#[test]
fn a_file_that_would_be_misread_is_refused() {
    assert_eq!(ClassList::read(b"Zo\xeb\n", None), Err(ListError::NotText));
    assert_eq!(ClassList::read(b"A\0d\0a\0", None), Err(ListError::NotText));
    assert_eq!(read(" \n,,\n"), Err(ListError::Empty));
    assert_eq!(read("Name,ID\n"), Err(ListError::Empty));
    assert_eq!(read("Name,ID\n\nLovelace, Ada,1\n"), Err(ListError::ExtraCells(3)));
    assert_eq!(read("Name,ID\nAda,\"1\nGrace,2\n"), Err(ListError::OpenQuote(2)));
    assert_eq!(read(&"Ada ".repeat(60)), Err(ListError::LongName(1)));
}

#[test]
fn headings_are_distinct_and_keys_are_not_kept() {
    let headings = |text: &str| read(text).unwrap().columns.headings;
    let expected = ["Name", "Quiz", "Quiz (2)", "column 4", "rank (2)"];
    assert_eq!(headings("Name,Quiz,Quiz,,rank,\nAda,1,2,late,3,"), expected);
    assert_eq!(headings("name,alias,player,key\nAda,Jade_Owl,Ada,4fq7-zk0m-8w2c-x9hd"), ["name"]);
}

#[test]
fn a_cell_cannot_steer_a_terminal() {
    assert_eq!(names("Name,ID\n\"Ada\u{1b}[2J\n\u{202e}L\",1"), ["Ada [2J L"]);
}
