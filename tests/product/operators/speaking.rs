use serde_json::json;

use super::*;

#[test]
fn an_announcement_reaches_everyone_in_a_room_or_not() {
    let club = Club::open();
    let (mut seated, mut outside) = (club.guest(HOME, "ann").0, club.json_from(HOME));
    let mut person = club.text_from(HOME);
    person.read_to("RESUME");
    assert_eq!(club.order("ANNOUNCE Back at \u{9b}nine"), "Announced to 3 connections.\n");
    let notice = json!({"type": "notice", "code": "announcement", "message": "Back at nine"});
    assert_eq!([seated.event(), outside.event()], [notice.clone(), notice]);
    person.read_to("[announcement] Back at nine");
}

#[test]
fn the_message_of_the_day_is_one_line_of_every_greeting_until_it_is_removed() {
    let greeting = |club: &Club| {
        let mut client = club.text_from(HOME);
        client.send("PING");
        client.read_to("Still here")
    };
    let (club, motd) = (Club::open(), "{be} kind, ".repeat(12) + "please");
    let usual = greeting(&club);
    club.order(&format!("MOTD {motd}"));
    let club = club.after_a_crash();
    let mut added = greeting(&club);
    added.retain(|line| !usual.contains(line));
    assert_eq!(added, [format!("Message of the day: {motd}")]);
    club.order("MOTD");
    assert_eq!(greeting(&club), usual);
}

#[test]
fn an_operator_is_shown_with_an_at_sign_that_nobody_else_can_have() {
    let club = Club::open();
    let ((mut olga, _), mut ann) = (club.operator(), club.text_from(HOME));
    ann.send("JOIN ann casino\nSAY hi");
    ann.read_to("[chat] ann: hi");
    olga.ok("JOIN olga casino");
    let said = olga.ok("SAY behave");
    assert_eq!(
        [&said.get("chat")["player"], &said.get("chat")["operator"]],
        [&json!("olga"), &json!(true)]
    );
    ann.read_to("[chat] @olga: behave");
    assert_eq!(club.refusal("JOIN @bob").as_deref(), Some("bad_argument"));
}
