//! Keys, passwords and invitations: what gets in, and what stops getting in.

use std::fs;

use serde_json::json;

use crate::club::*;
use crate::harness::{Server, run};

#[test]
fn an_invitation_gets_in_until_the_password_changes() {
    let club = Club::open();
    let (mut ann, _) = club.guest(HOME, "ann den casino password=ripe plum");
    let join = ann.ok("INVITE").get("invite")["join"].as_str().unwrap().to_owned();
    assert!(!join.contains("plum"), "{join}");
    let (mut bob, _) = club.guest(HOME, &join.replace("JOIN yourname", "bob"));
    for line in ["LEAVE", "JOIN bob den", "LEAVE"] {
        bob.ok(line);
    }
    ann.ok("SET password=quince");
    assert!(!club.stores("quince"));
    for line in ["JOIN bob den", "JOIN bob den password=ripe plum", &join] {
        assert_eq!(bob.ask(line).error(), Some("bad_password"), "{line}");
    }
    bob.ok("JOIN bob den password=quince");
    ann.ok("SET password=");
    club.guest(HOME, "cy den");
}

#[test]
fn a_new_password_ends_the_key_of_every_other_device() {
    let club = Club::open();
    let (mut first, _) = club.guest(HOME, "ann den casino");
    let firsts = resume_line(&first.ok("PASSWORD first secret"));
    let (mut second, _) = club.resume("LOGIN ann first secret");
    let seconds = resume_line(&second.ok("KEY SPARE"));
    second.ok("PASSWORD second secret");
    assert_eq!(club.refusal(&firsts).unwrap(), "bad_key");
    club.resume(&seconds);
}

#[test]
fn no_error_suggests_saying_a_secret() {
    let server = Server::start(&[]);
    let mut client = server.json();
    let key = "4fq7-zk0m-8w2c-x9hd";
    for line in [
        &format!("RESUME {key} now"),
        "pasword two plain words",
        "passwd plum tart",
        "my password is plum",
        "logon ann plum",
        &format!("use {key}"),
    ] {
        let message = client.ask(line).get("error")["message"].clone();
        assert!(!message.as_str().unwrap().contains("SAY"), "{line}: {message}");
    }
}

#[test]
fn a_client_that_yields_takes_over_only_from_itself() {
    let club = Club::open();
    let (mut phone, resume) = club.guest(HOME, "ann den casino");
    phone.ok(&format!("{resume} tab=phone"));
    assert_eq!(club.refusal(&format!("{resume} tab=laptop yield=yes")).unwrap(), "replaced");
    club.resume(&format!("{resume} tab=phone yield=yes"));
    assert_sent_off(&mut phone, "replaced");
}

#[test]
fn someone_who_is_kicked_and_let_back_can_verify_all_that_they_saw() {
    let server = Server::start(&["--rules", "classic reshuffle=always naturals=no aces=1"]);
    let (mut ann, mut bob) = (server.json(), server.json());
    ann.ok("JOIN ann den wait=0");
    ann.ok("STAND");
    let mut seen = bob.ok("JOIN bob den").0;
    seen.extend(bob.ok("STAND").0);
    for line in ["KICK bob", "AGAIN", "STAND", "KICK bob OFF"] {
        ann.ok(line);
    }
    for line in ["JOIN bob den", "STAND"] {
        seen.extend(bob.ok(line).0);
    }
    // With no cut at all, a shoe's order would follow from its commitment.
    assert!(
        seen.iter()
            .filter(|event| event["type"] == "shuffle")
            .all(|event| event["cuts"] == json!(["dealer"]))
    );
    let file = server.folder().join("seen.jsonl");
    fs::write(&file, seen.iter().map(|event| format!("{event}\n")).collect::<String>()).unwrap();
    let verdict = run(&["verify", file.to_str().unwrap()]);
    assert!(verdict.status.success(), "{verdict:?}");
}
