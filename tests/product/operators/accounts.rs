use serde_json::json;

use super::*;

#[test]
fn a_reset_key_is_the_only_way_back() {
    let club = Club::open();
    let (mut thief, old) = club.member(TROLLS, "ann casino");
    thief.ok("PASSWORD now-it-is-mine");
    let spare = resume_line(&thief.ok("KEY SPARE"));
    thief.ok("BET 100");
    let new = resume_line(&club.admin("RESETKEY ann"));
    assert_sent_off(&mut thief, "removed");

    let check = |club: &Club| {
        assert_eq!([&old, &spare].map(|key| club.refusal(key).unwrap()), ["bad_key"; 2]);
        assert_eq!(club.refusal("LOGIN ann now-it-is-mine").unwrap(), "bad_password");
        let mut ann = club.json_from(HOME);
        ann.ok(&new);
        assert_eq!(chips(&mut ann), 1100);
    };
    check(&club);
    check(&club.after_a_crash());
}

#[test]
fn a_renamed_player_keeps_their_connection_key_chips_and_rank() {
    let club = Club::open();
    let (mut rude, resume) = club.member(TROLLS, "Stinker casino");
    rude.ok("BET 100");
    club.order("RENAME stinker Sunny");
    assert_eq!(rude.next("round_end")["scores"][0]["chips"], 1100);
    assert_eq!(rude.next("notice")["code"], "renamed");
    assert_eq!(rude.ask("SAY boo").error(), Some("not_seated"));
    assert_eq!(rude.ok("JOIN").get("joined")["player"], "Sunny");

    let club = club.after_a_crash();
    assert_eq!(ranked(&club), json!(["Sunny"]));
    assert_eq!(club.json_from(HOME).ok(&resume).get("resume")["player"], "Sunny");
    assert_eq!(club.refusal("JOIN Stinker"), None);
}

#[test]
fn a_new_name_must_be_free_and_a_ban_follows_it() {
    let club = Club::open();
    let (_ann, _bob) = (club.member(HOME, "ann"), club.guest(HOME, "bob den"));
    let ((_, resume), _imp) = (club.member(TROLLS, "troll cave"), club.guest(TROLLS, "imp pit"));
    club.order("BAN troll");
    club.order("BAN imp");
    for name in ["ann", "bob", "imp"] {
        assert_eq!(club.admin(&format!("RENAME troll {name}")).error(), Some("name_taken"));
    }
    club.order("RENAME troll ogre");
    assert_eq!(club.refusal(&resume).unwrap(), "banned");
    assert_eq!(club.refusal("JOIN troll"), None);
}

#[test]
fn a_deleted_guests_address_stays_banned_without_their_name() {
    let club = Club::open();
    let (_zebedee, resume) = club.guest(TROLLS, "zebedee");
    club.order("BAN zebedee");
    club.order("DELETE zebedee");
    assert_eq!(club.refusal(&resume).unwrap(), "bad_key");
    assert_eq!(club.json_from(TROLLS).ask("JOIN").error(), Some("banned"));
    assert!(!club.stores("zebedee"));
    assert_eq!(club.admin("DELETE zebedee").error(), Some("bad_argument"));
}
