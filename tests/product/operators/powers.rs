//! Who may give the commands, and the record of who did.

use std::fs;

use serde_json::json;

use super::*;

const COMMANDS: [&str; 13] = [
    "OP ann",
    "WHO ALL",
    "MUTE ann",
    "UNMUTE ann",
    "BAN ann",
    "UNBAN ann",
    "BANS",
    "ANNOUNCE hello",
    "MOTD hello",
    "CLOSE main",
    "RESETKEY ann",
    "RENAME ann bea",
    "DELETE ann",
];

fn help(client: &mut Client) -> String {
    client.ok("HELP").get("help")["message"].as_str().unwrap().to_owned()
}

#[test]
fn anyone_else_is_refused_and_shown_none_of_them() {
    let club = Club::open();
    let (member, guest) = (club.member(HOME, "ann").0, club.guest(HOME, "bob den").0);
    for mut client in [member, guest, club.json_from(HOME), club.json_from("127.0.0.1")] {
        for command in COMMANDS.into_iter().chain(["ban", "BAN no such thing", "HELP BAN"]) {
            assert_eq!(client.ask(command).error(), Some("not_allowed"), "{command}");
        }
        let help = help(&mut client);
        let words: Vec<_> = help.split(|c: char| !c.is_alphabetic()).collect();
        let verbs = COMMANDS.map(|command| command.split(' ').next().unwrap());
        assert!(verbs.iter().all(|verb| *verb == "WHO" || !words.contains(verb)), "{help}");
    }
}

#[test]
fn an_operators_help_and_the_protocol_have_them_all() {
    let (club, protocol) = (Club::open(), fs::read_to_string("protocol.md").unwrap());
    let (mut olga, _) = club.operator();
    let (own, hosts) = (help(&mut olga), club.order("HELP"));
    assert!(own.contains("JOIN") && !hosts.contains("JOIN"));
    for verb in COMMANDS.map(|command| command.split(' ').next().unwrap()) {
        let line = format!("\n{verb} ");
        assert!(own.contains(&line) && hosts.contains(&line), "{verb}");
        assert!(protocol.contains(&format!("`{verb}")), "{verb}");
    }
    assert!(club.order("help ban").starts_with("BAN name|ADDR[/BITS] [TIME]\n"));
}

#[test]
fn only_the_host_appoints_and_only_a_registered_player() {
    let club = Club::open();
    let ((mut olga, resume), _bob) = (club.operator(), club.guest(HOME, "bob"));
    assert_eq!(club.admin("OP bob").error(), Some("not_registered"));
    assert_eq!(club.admin("OP nobody").error(), Some("bad_argument"));
    let _ann = club.member(HOME, "ann den");
    assert_eq!(olga.ask("OP ann").error(), Some("not_allowed"));

    let club = club.after_a_crash();
    let mut olga = club.json_from(HOME);
    olga.ok(&resume);
    olga.ok("BANS");
    club.order("OP olga OFF");
    assert_eq!(olga.ask("BANS").error(), Some("not_allowed"));
}

#[test]
fn the_powers_go_with_the_player_and_not_with_the_connection_or_the_name() {
    let club = Club::open();
    let (mut olga, resume) = club.operator();
    olga.ok("JOIN disguise");
    assert_eq!(olga.ask("BANS").error(), Some("not_allowed"));
    olga.ok(&resume);
    olga.ok("UNREGISTER olga");
    let (mut heir, _) = club.member(TROLLS, "olga");
    assert_eq!(heir.ask("BANS").error(), Some("not_allowed"));
}

#[test]
fn operators_have_no_power_over_each_other() {
    let club = Club::open();
    let ((mut olga, _), (mut ann, _)) = (club.operator(), club.member(HOME, "ann"));
    club.order("OP ann");
    for command in ["BAN ann", "MUTE @ann", "RESETKEY ann", "RENAME ann bea", "DELETE ann"] {
        assert_eq!(olga.ask(command).error(), Some("not_allowed"), "{command}");
    }
    club.order("BAN ann");
    assert_sent_off(&mut ann, "banned");
}

#[test]
fn who_all_lists_every_connection() {
    let club = Club::open();
    let ((mut olga, _), _bob) = (club.operator(), club.guest(TROLLS, "bob den"));
    let mut watcher = club.json_from("2001:db8::7");
    watcher.ok("WATCH den");
    let who = olga.ok("WHO ALL");
    let field = |name| column(&who.get("who")["players"], name);
    assert_eq!(field("player"), json!(["olga", "bob", null]));
    assert_eq!(field("room"), json!([null, "den", "den"]));
    assert_eq!(field("address"), json!([HOME, TROLLS, "2001:db8::7"]));
    assert_eq!(field("way"), json!(["tcp", "tcp", "tcp"]));
    assert_eq!(field("operator"), json!([true, false, false]));
    assert_eq!(field("idle")[0], 0);

    watcher.ok("QUIT");
    let table = club.order("WHO ALL");
    let rows: Vec<Vec<_>> = table.lines().map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(rows.len(), 3, "{table}");
    assert_eq!(rows[1][..4], ["@olga", "-", HOME, "tcp"]);
    assert_eq!(rows[2][..5], ["bob", "(guest)", "den", TROLLS, "tcp"]);
}

#[test]
fn each_is_logged_with_who_gave_it_and_no_key_is() {
    let mut club = Club::open();
    let ((mut olga, _), _bob) = (club.operator(), club.member(TROLLS, "bob"));
    olga.ok("mute bob 90m");
    olga.ok(r#"ANNOUNCE back soon" by="ann"#);
    let resume = resume_line(&club.admin("RESETKEY bob"));
    let log = club.server.stop();
    for line in [
        r#"operator by="cardroom admin" command="OP olga""#,
        r#"operator by="olga" command="MUTE bob 1h 30m""#,
        r#"operator by="olga" command="ANNOUNCE back soon\" by=\"ann""#,
        r#"operator by="cardroom admin" command="RESETKEY bob""#,
    ] {
        assert!(log.contains(line), "{line}: {log}");
    }
    assert!(!log.contains(resume.trim_start_matches("RESUME ")));
}
