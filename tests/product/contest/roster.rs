//! `cardroom roster`, and the list's way into `cardroom results`.

use std::fs::File;
use std::path::Path;

use serde_json::json;

use super::*;
use crate::harness::cardroom;

#[test]
fn the_list_comes_back_with_players_and_keys_that_work() {
    let class = Class::empty();
    let output = class.roster("Name;Note\r\nBrontë, Zoë;=1+1\r\n李雷;\r\n", &[]);
    let printed = String::from_utf8(output.stdout).unwrap();
    let (rows, keys): (Vec<_>, Vec<_>) =
        printed.lines().map(|l| l.rsplit_once(',').unwrap()).unzip();
    assert_eq!(
        rows,
        ["\u{feff}Name,Note,player", "\"Brontë, Zoë\",'=1+1,Zoë_Brontë", "李雷,,李雷"]
    );

    let server = class.serve("rounds=5");
    let resumed = server.json().ok(&format!("RESUME {}", keys[1]));
    assert_eq!(resumed.get("resume")["player"], "Zoë_Brontë");
    assert_eq!(
        class.print_results("csv"),
        "\u{feff}Name,Note,player,rank,cost,mistakes,attempts,finished\n\
         \"Brontë, Zoë\",'=1+1,Zoë_Brontë,,,,0,\n李雷,,李雷,,,,0,\n"
    );
}

#[test]
fn run_again_it_adds_only_the_new_students() {
    let class = Class::of("Name,ID\nWei Zhang,1\nWei Zhang,2\nAda Byron,3\nGrace Hopper,4");
    let rows = class.enrol("ID,Name\n5,Wei Zhang\n3,Ada Lovelace\n2,Wei Zhang\n1,Wei Zhang");
    let rows: Vec<_> = rows.iter().map(|[player, key]| (player.as_str(), key.len())).collect();
    assert_eq!(rows, [("Wei_Zhang_3", 19), ("Ada_Byron", 0), ("Wei_Zhang_2", 0), ("Wei_Zhang", 0)]);
    let names = json!(["Wei Zhang", "Wei Zhang", "Ada Lovelace", "Grace Hopper", "Wei Zhang"]);
    assert_eq!(column(&class.results(), "Name"), names);
}

#[test]
fn its_own_output_is_a_class_list_whose_keys_are_not_stored() {
    let class = Class::empty();
    let printed = class.roster("Lovelace, Ada\nGrace Hopper\n", &[]).stdout;
    let again = class.enrol(&String::from_utf8(printed).unwrap());
    assert_eq!(again, [["Ada_Lovelace", ""], ["Grace_Hopper", ""]]);
    assert!(!class.print_results("csv").contains("key"));
}

#[test]
fn an_unclear_column_registers_nobody() {
    let (class, list) = (Class::empty(), "Who,Tutor\nAda,Grace\n");
    let output = class.roster(list, &[]);
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(complaint(&output).contains(r#"The headings are "Who", "Tutor""#));
    assert!(!Path::new(&class.db).exists());
    assert!(class.roster(list, &["--column", "Who"]).status.success());
    assert_eq!(column(&class.results(), "player"), json!(["Ada"]));
}

#[test]
#[cfg(target_os = "linux")]
fn keys_that_could_not_be_printed_are_not_issued() {
    let class = Class::of("Ada");
    let list = class.folder.path().join("more.txt");
    fs::write(&list, "Ada\nGrace").unwrap();
    let mut command = cardroom();
    command.arg("roster").arg(list).args(["--db", &class.db]);
    let output = command.stdout(File::create("/dev/full").unwrap()).output().unwrap();
    assert!(!output.status.success() && complaint(&output).contains("nobody was registered"));
    assert_eq!(class.results().len(), 1);
}

#[test]
fn a_late_student_is_added_while_the_server_runs_whoever_has_taken_the_name() {
    let class = Class::of("Ada");
    let server = class.serve("rounds=3");
    let (mut squatter, mut guest) = (server.json(), server.json());
    squatter.ok("JOIN Grace");
    squatter.ok("REGISTER");
    guest.ok("JOIN Alan");

    let late = class.enrol("Ada\nGrace\nAlan");
    assert_eq!([&late[1][0], &late[2][0]], ["Grace_2", "Alan"]);
    let mut alan = server.json();
    alan.ok(&format!("RESUME {}", late[2][1]));
    assert_eq!(attempt(&mut alan, stand).get("attempt")["rank"], 1);
    guest.rest();
}
