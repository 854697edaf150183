use super::*;

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

#[test]
fn any_script_is_welcome() {
    for text in ["ann_2-b", "Zoë", "Пётр", "李雷", "محمد", "लक्ष्मी", "น้ำ", "민준", "young"]
    {
        assert_eq!(name(text).as_str(), text);
    }
}

#[test]
fn case_and_normalization_do_not_make_another_name() {
    let pairs = [
        ("Ann", "aNN"),
        ("Zoë", "ZOE\u{308}"),
        ("Straße", "STRASSE"),
        ("ΟΔΟΣ", "οδος"),
        ("ａｎｎ", "ann"),
    ];
    for (one, other) in pairs {
        assert_eq!(name(one), name(other));
    }
    assert_ne!(name("Zoë"), name("Zoe"));
}

#[test]
fn anything_but_letters_and_digits_is_refused() {
    let long = "a".repeat(21);
    for text in [
        "",
        &long,
        "a b",
        "{a",
        "=1",
        "a\u{1b}",
        "a\u{202e}b",
        "\u{3164}",
        "\u{301}a",
        "bot#1",
        "a\u{200d}b",
        "\u{200c}علی",
        "علی\u{200c}\u{200c}رضا",
        "・ジョン",
        "ジョン・・スミス",
        "🂡",
    ] {
        assert_eq!(text.parse::<Name>(), Err(BadName::Malformed), "{text:?}");
    }
}

#[test]
fn reserved_words_and_their_look_alikes_are_refused() {
    for text in
        ["dealer", "You", "ERROR", "Dеаlеr", "DeaIer", "уоu", "ΥΟU", "DЕАLЕR", "ｙｏｕ", "Errοr"]
    {
        assert_eq!(text.parse::<Name>(), Err(BadName::Reserved), "{text:?}");
    }
}

#[test]
fn joiners_and_separators_are_welcome_where_a_script_spells_with_them() {
    for text in
        ["علی\u{200c}رضا", "ප්\u{200d}රසාද්", "ジョン・スミス", "约翰·史密斯", "Gal·la", "ג׳ורג׳"]
    {
        assert_eq!(name(text).as_str(), text);
    }
    assert_eq!(name("علی\u{200c}رضا"), name("علیرضا"));
}

#[test]
fn a_dotless_i_is_a_letter_of_its_own() {
    assert_eq!(name("Sıla"), name("sıla"));
    assert!(name("sıla") != name("sila") && !name("sıla").looks_like(&name("sila")));
}

#[test]
fn names_look_alike_across_scripts_and_cases() {
    // Cyrillic а, Р and і, and Greek Α.
    let alike = [
        ("paul", "pаul"),
        ("paul", "pauI"),
        ("Paul", "pau1"),
        ("paul", "РAUL"),
        ("Ian", "іan"),
        ("ann", "ΑNN"),
        ("bob", "B0B"),
        ("tom", "torn"),
        ("Ian", "ian"),
    ];
    for (one, other) in alike {
        assert!(name(one).looks_like(&name(other)), "{one} {other}");
    }
    for (one, other) in [("ali", "all"), ("Zoë", "Zoe"), ("p10", "p01"), ("ann", "Анн")] {
        assert!(!name(one).looks_like(&name(other)), "{one} {other}");
    }
}

#[test]
fn the_short_cut_for_ascii_agrees_with_unicodes_tables() {
    let shapes = |text: &str| skeleton(text).collect::<String>();
    for text in ('!'..='~').map(String::from) {
        assert_eq!(caseless_skeleton(&text), shapes(&fold(&shapes(&text))), "{text}");
    }
}

#[test]
fn a_set_forgets_a_look_only_with_the_last_name_that_has_it() {
    let twins = [name("paul"), name("pаul")];
    let mut set: LookAlikes = twins.iter().collect();
    for twin in &twins {
        assert!(set.contains(&name("pauI")) && !set.contains(&name("pauli")));
        set.remove(twin);
    }
    assert!(!set.contains(&name("pauI")));
}
