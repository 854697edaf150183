use super::*;

#[test]
fn a_muted_player_plays_on_in_silence_across_a_restart() {
    let club = Club::open();
    let (mut troll, resume) = club.member(TROLLS, "troll casino");
    club.order("MUTE troll 30m");
    assert_eq!(troll.next("notice")["message"], "An operator has muted you for 30m.");
    assert_eq!(troll.ask("SAY boo").error(), Some("muted"));
    win(&mut troll);

    let club = club.after_a_crash();
    let mut troll = club.json_from(HOME);
    troll.ok(&resume);
    troll.ok("JOIN");
    assert_eq!(troll.ask("SAY boo").error(), Some("muted"));
    assert_eq!(club.admin("BANS").get("bans")["mutes"][0]["player"], "troll");
    club.order("UNMUTE troll");
    troll.ok("SAY sorry").get("chat");
    assert_eq!(club.admin("UNMUTE troll").error(), Some("bad_argument"));
}

#[test]
fn a_new_name_does_not_end_it() {
    let club = Club::open();
    let (mut troll, _) = club.guest(TROLLS, "troll casino");
    club.order("MUTE troll");
    club.order("RENAME troll ogre");
    for line in ["JOIN", "JOIN imp", "REGISTER", "UNREGISTER imp", "JOIN elf"] {
        troll.ok(line);
        assert!(troll.ask("SAY boo").error().is_some(), "{line}");
    }
    assert_eq!(troll.ask("SAY boo").error(), Some("muted"));
    club.order("UNMUTE elf");
    troll.ok("SAY sorry");
}

#[test]
fn it_holds_for_a_guest_who_connects_again_and_spares_a_registered_neighbour() {
    let club = Club::open();
    let (_troll, (mut bea, _)) = (club.guest(TROLLS, "troll"), club.member(TROLLS, "bea"));
    assert!(club.order("MUTE troll 30m").contains(TROLLS));
    let (mut imp, _) = club.guest(TROLLS, "imp");
    assert_eq!(imp.ask("SAY boo").error(), Some("muted"));
    bea.ok("SAY hello");
    club.guest(HOME, "ann").0.ok("SAY hello");
    club.order("UNMUTE troll");
    imp.ok("SAY sorry");
}

#[test]
fn no_guest_can_pass_for_the_server() {
    let club = Club::open();
    for name in ["Admin", "ADMIN_", "admin2", "\u{430}dmin", "0perator", "Moderator"] {
        assert_eq!(
            club.refusal(&format!("JOIN {name}")).as_deref(),
            Some("bad_argument"),
            "{name}"
        );
    }
    assert_eq!(club.refusal("JOIN badminton"), None);
}
