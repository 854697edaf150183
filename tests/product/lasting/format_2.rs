//! A database that the second release wrote and stopped. tests/data/README.md tells its story.

use std::fs;

use rusqlite::Connection;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::club::*;
use crate::harness::Client;

const ANN: &str = "RESUME 6svb-1gfs-twby-6zqe";
const BOB: &str = "RESUME 37wn-z88a-n901-svve";
const CY: &str = "RESUME zhfy-85wt-q9n9-18e1";
const DAN: &str = "RESUME 2b0j-6re4-q1d9-7f3h";
const PEST: &str = "RESUME jpke-wg5q-2v3v-yj07";
const EVE: &str = "RESUME 3sc4-2trc-s667-4qq0";
/// Or its guests' day would be long over.
const JUST_STOPPED: &str = "UPDATE settings SET value = json_set(value, '$.at.secs_since_epoch', unixepoch()) WHERE name = 'restart'";

fn upgraded_after(statement: &str) -> Club {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("club.db");
    fs::write(&path, include_bytes!("../../data/version-2.db")).unwrap();
    Connection::open(path).unwrap().execute_batch(statement).unwrap();
    Club::in_folder(folder)
}

fn standings(client: &mut Client) -> [Value; 2] {
    let events = client.ok("STANDINGS");
    ["player", "net"].map(|field| column(&events.get("standings")["players"], field))
}

#[test]
fn the_guests_and_open_rooms_of_a_graceful_stop_are_all_there() {
    let club = upgraded_after(JUST_STOPPED);
    assert_eq!(club.refusal("JOIN stranger den").unwrap(), "bad_password");
    assert_eq!(club.refusal("JOIN stranger den password=quince").unwrap(), "locked");
    assert_eq!(club.resume(PEST).0.ask("JOIN pest den password=quince").error(), Some("banned"));

    let ((_dan, _), (mut cy, back)) = (club.resume(DAN), club.resume(CY));
    let table = back.get("table");
    assert_eq!(
        (column(&table["seats"], "chips"), &table["match_round"]),
        (json!([1050, 950]), &json!(2))
    );
    assert_eq!(standings(&mut cy), [json!(["cy", "dan"]), json!([50, -50])]);
    cy.ok("SET turn=5");

    let (mut eve, back) = club.resume(EVE);
    assert_eq!((&back.get("table")["rules"]["max"], chips(&mut eve)), (&json!(1000), json!(1700)));
    let (mut bob, _) = club.resume(BOB);
    assert_eq!(chips(&mut bob), 900);
    assert_eq!(column(&bob.ok("ROOMS").get("rooms")["yours"], "room"), json!(["club"]));
}

#[test]
fn a_kept_room_is_whole_with_a_slow_hash_and_the_old_file_is_copied_first() {
    let mut club = upgraded_after("DELETE FROM settings WHERE name = 'restart'");
    assert_eq!(club.refusal("JOIN bob club password=quince").unwrap(), "bad_password");
    let (mut bob, _) = club.guest(HOME, "bob club password=plum");
    let (mut ann, _) = club.resume(ANN);
    ann.ok("JOIN club");
    assert_eq!((chips(&mut bob), &ann.ok("WHO").get("who")["kept"]), (json!(1000), &json!(true)));
    assert_eq!(standings(&mut ann), [json!(["ann", "bob"]), json!([100, -100])]);
    assert_eq!(ann.ok("HISTORY").get("history")["rounds"][0]["net"], 100);

    let hash: String =
        club.database().query_one("SELECT password FROM rooms", [], |row| row.get(0)).unwrap();
    assert!(hash.starts_with("$argon2id$v=19$m=19456"), "{hash}");
    assert!(club.server.stop().contains("migrated the database"));
    let copy = Connection::open(club.folder.path().join("club.db.format-2")).unwrap();
    assert_eq!(copy.pragma_query_value(None, "user_version", |row| row.get(0)), Ok(2));
}
