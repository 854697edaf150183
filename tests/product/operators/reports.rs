use serde_json::json;

use super::*;

#[test]
fn a_report_reaches_the_operators_with_what_was_said() {
    let mut club = Club::open();
    let (mut olga, _) = club.operator();
    let (mut ann, _) = club.guest(HOME, "ann den password=plum");
    let (mut troll, _) = club.guest(TROLLS, "troll den password=plum");
    troll.ok("SAY you all stink");
    ann.ok("SAY please stop");
    ann.ok("REPORT Troll will not stop");
    assert_eq!(olga.next("notice")["message"], "ann has reported troll. See REPORTS");

    let report = olga.ok("REPORTS").get("reports")["reports"][0].clone();
    let fields = ["by", "player", "room", "reason", "said"].map(|field| &report[field]);
    assert_eq!(json!(fields), json!(["ann", "troll", "den", "will not stop", ["you all stink"]]));
    let log = club.order("CHATLOG den");
    assert!(log.ends_with("[chat] troll: you all stink\n[chat] ann: please stop\n"), "{log}");
    assert_eq!(ann.ask("CHATLOG den").error(), Some("not_allowed"));
    assert_eq!(ann.ask("REPORTS").error(), Some("not_allowed"));

    club.order("DELETE troll");
    assert_eq!(club.order("REPORTS"), "Nobody has been reported.\n");
    let log = club.server.stop();
    assert!(log.contains("reported by=ann player=troll") && !log.contains("stink"), "{log}");
}

#[test]
fn only_another_player_can_be_reported_and_not_without_end() {
    let club = Club::open();
    let ((mut ann, _), _troll) = (club.guest(HOME, "ann"), club.guest(TROLLS, "troll"));
    assert_eq!(club.refusal("REPORT troll").as_deref(), Some("not_seated"));
    for line in ["REPORT", "REPORT ann", "REPORT nobody"] {
        assert_eq!(ann.ask(line).error(), Some("bad_argument"), "{line}");
    }
    let accepted = (0..50).take_while(|_| ann.ask("REPORT troll").error().is_none()).count();
    assert!((10..50).contains(&accepted), "{accepted}");
    assert_eq!(column(&club.admin("REPORTS").get("reports")["reports"], "by"), json!(["ann"]));
}
