//! Turns a student's name into a player's: `Lovelace, Ada` plays as `Ada_Lovelace`.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::engine::{LookAlikes, Name};

/// What may follow a comma without being a given name.
const SUFFIXES: [&str; 5] = ["jr", "sr", "ii", "iii", "iv"];
/// For a name of which nothing can be used.
const NAMELESS: &str = "student";
const APOSTROPHES: [char; 4] = ['\'', '’', '`', '´'];

/// Hands out names that neither are, nor look like, any that is taken.
pub struct PlayerNames {
    taken: LookAlikes,
    /// The last number given to each name's namesakes.
    numbers: HashMap<String, u32>,
}

impl PlayerNames {
    pub fn new(registered: &[Name]) -> Self {
        Self { taken: registered.iter().collect(), numbers: HashMap::new() }
    }

    pub fn assign(&mut self, student: &str) -> Name {
        let words = name_words(student);
        let number = self.numbers.entry(shorten(&words, Name::LONGEST)).or_default();
        loop {
            *number += 1;
            let suffix = if *number == 1 { String::new() } else { format!("_{number}") };
            let text = shorten(&words, Name::LONGEST - suffix.len()) + &suffix;
            match text.parse::<Name>() {
                Ok(name) if !self.taken.contains(&name) => {
                    self.taken.insert(&name);
                    return name;
                }
                Err(_) if *number > 1 => return self.assign(NAMELESS),
                // A number also mends a name that is reserved, such as You.
                _ => {}
            }
        }
    }
}

/// The words of a name, given name first, in only the characters that a player's name may have.
pub(super) fn name_words(student: &str) -> Vec<String> {
    let mut parts: Vec<Vec<String>> = student.split([',', '，']).map(words).collect();
    let is_suffix = |word: &String| SUFFIXES.contains(&word.to_lowercase().as_str());
    if parts.get(1).is_some_and(|given| !given.iter().all(is_suffix)) {
        parts.swap(0, 1);
    }
    parts.concat()
}

fn words(text: &str) -> Vec<String> {
    let is_in_word = |c: char| c.is_alphanumeric() || is_combining_mark(c) || "-_".contains(c);
    let is_allowed = |c: &char| format!("a{c}").parse::<Name>().is_ok();
    // Joiners and apostrophes are dropped without ending the word.
    let text = text.replace(APOSTROPHES, "").replace(['\u{200c}', '\u{200d}'], "");
    let text: String = text.nfc().collect();
    let without_domains =
        text.split(' ').filter_map(|word| word.split('@').find(|s| !s.is_empty()));
    without_domains
        .flat_map(|word| word.split(|c| !is_in_word(c)))
        .map(|word| word.chars().filter(is_allowed).collect::<String>())
        .map(|word| word.trim_start_matches(|c| c == '-' || is_combining_mark(c)).to_owned())
        .filter(|word| !word.is_empty())
        .collect()
}

/// Joins the words in at most `room` characters. Middle names go first, then the end of the
/// given name, and last the end of the family name.
fn shorten(words: &[String], room: usize) -> String {
    let length = |text: &str| text.chars().count();
    let cut = |text: &str, room| text.chars().take(room).collect::<String>();
    let [given, rest @ ..] = words else { return NAMELESS.to_owned() };
    let rest = match rest {
        [names @ .., suffix] if SUFFIXES.contains(&suffix.to_lowercase().as_str()) => {
            if length(&words.join("_")) <= room { rest } else { names }
        }
        _ => rest,
    };
    let Some(family) = rest.last() else { return cut(given, room) };
    let mut endings = (0..rest.len()).map(|from| format!("{given}_{}", rest[from..].join("_")));
    endings.find(|name| length(name) <= room).unwrap_or_else(|| {
        let given = cut(given, room.saturating_sub(length(family) + 1).max(3));
        cut(&format!("{given}_{family}"), room)
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn assign(registered: &[&str], students: &[&str]) -> Vec<String> {
        let registered: Vec<Name> = registered.iter().map(|name| name.parse().unwrap()).collect();
        let mut names = PlayerNames::new(&registered);
        students.iter().map(|student| names.assign(student).to_string()).collect()
    }

    #[test]
    fn a_teacher_can_recognise_each_name() {
        for (student, player) in [
            ("Lovelace, Ada", "Ada_Lovelace"),
            ("Seán O’Brien", "Seán_OBrien"),
            ("Zoe\u{308} Smith-Jones", "Zoë_Smith-Jones"),
            ("King, Martin Luther, Jr.", "Martin_Luther_King"),
            ("Sam Davis, Jr.", "Sam_Davis_Jr"),
            ("van der Waals, Johannes", "Johannes_der_Waals"),
            ("Subrahmanyan Chandrasekhar", "Subrah_Chandrasekhar"),
            ("Ada Wolfeschlegelsteinhausen", "Ada_Wolfeschlegelste"),
            ("李雷", "李雷"),
            ("ジョン・スミス", "ジョン_スミス"),
            ("محمد علي", "محمد_علي"),
            ("लक्ष्मी शर्मा", "लक्ष्मी_शर्मा"),
            ("ada.lovelace@example.edu", "ada_lovelace"),
            ("-A1+2", "A1_2"),
            ("???", "student"),
        ] {
            assert_eq!(assign(&[], &[student]), [player]);
        }
    }

    #[test]
    fn namesakes_look_alikes_and_reserved_words_get_a_number() {
        let students = ["Wei Zhang", "Zhang, Wei", "WEI ZHANG", "p\u{430}ul", "Ann", "You"];
        let players = ["Wei_Zhang", "Wei_Zhang_2", "WEI_ZHANG_3", "p\u{430}ul_2", "Ann_2", "You_2"];
        assert_eq!(assign(&["paul", "ann"], &students), players);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(16), ..Default::default() })]

        #[test]
        fn any_text_gives_distinct_valid_names(student in "(\\PC|[ ,@'\u{301}\u{200c}\u{fb2c}]){0,40}") {
            let players = assign(&[], &[&student, &student]);
            let players: Vec<Name> = players.iter().map(|name| name.parse().unwrap()).collect();
            prop_assert_ne!(&players[0], &players[1]);
        }
    }
}
