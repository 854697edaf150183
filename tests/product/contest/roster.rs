//! `cardroom roster`, and the list's way into `cardroom results`.

use std::fs::{File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde_json::json;

use super::*;

#[test]
fn the_list_comes_back_with_players_and_keys_that_work() {
    let class = Class::empty();
    let output = class.roster("Name;Note\r\nBrontë, Zoë;=1+1\r\n李雷;\r\n", &[]);
    let printed = String::from_utf8(output.stdout).unwrap();
    let rows: Vec<Vec<_>> = printed.lines().map(|line| line.split(';').collect()).collect();
    assert_eq!(rows[0], ["\u{feff}Name", "Note", "alias", "player", "key"]);
    let ["Brontë, Zoë", "'=1+1", alias, "Zoë_Brontë", key] = rows[1][..] else {
        panic!("{printed}")
    };

    let server = class.serve("rounds=5");
    let resumed = server.json().ok(&format!("RESUME {key}"));
    assert_eq!(resumed.get("resume")["player"], "Zoë_Brontë");
    assert!(class.print_results("csv").starts_with(&format!(
        "\u{feff}Name;Note;player;rank;cost;mistakes;attempts;finished;status;alias\n\
         Brontë, Zoë;'=1+1;Zoë_Brontë;;;;0;;absent;{alias}\n李雷;;李雷;"
    )));
}

#[test]
fn the_file_of_keys_is_private_and_the_same_on_every_run() {
    let class = Class::empty();
    let [list, keys] = ["list.txt", "keys.csv"].map(|name| class.folder.path().join(name));
    fs::write(&list, "Wei\nWei\nAda").unwrap();
    let runs = [(); 2].map(|()| {
        let file = File::create(&keys).unwrap();
        file.set_permissions(Permissions::from_mode(0o644)).unwrap();
        cardroom()
            .arg("roster")
            .arg(&list)
            .args(["--db", &class.db])
            .stdout(file)
            .output()
            .unwrap();
        assert_eq!(keys.metadata().unwrap().permissions().mode() & 0o777, 0o600);
        fs::read_to_string(&keys).unwrap()
    });
    assert_eq!((runs[0].lines().count(), &runs[0]), (4, &runs[1]));
}

#[test]
fn run_again_it_adds_only_the_new_students() {
    let class = Class::of("Name,ID\nWei Zhang,1\nWei Zhang,2\nAda Byron,3\nGrace Hopper,4");
    let rows = class.enrol("ID,Name\n5,Wei Zhang\n3,Ada Lovelace\n2,Wei Zhang\n1,Wei Zhang");
    let first_row = |key| class.keys.iter().position(|first| first == key);
    let rows: Vec<_> = rows.iter().map(|[player, key]| (player.as_str(), first_row(key))).collect();
    let expected = [("Ada_Byron", Some(2)), ("Wei_Zhang_2", Some(1)), ("Wei_Zhang", Some(0))];
    assert_eq!((rows[0], &rows[1..]), (("Wei_Zhang_3", None), &expected[..]));
    let names = json!(["Wei Zhang", "Wei Zhang", "Ada Lovelace", "Grace Hopper", "Wei Zhang"]);
    assert_eq!(column(&class.results(), "Name"), names);
}

#[test]
fn its_own_output_is_a_class_list_whose_keys_stay_out_of_the_results() {
    let class = Class::empty();
    let printed = class.roster("Lovelace, Ada\nGrace Hopper\n", &[]).stdout;
    assert_eq!(class.roster(&printed, &[]).stdout, printed);
    assert!(!class.print_results("csv").contains("key"));
}

#[test]
fn a_deleted_student_stays_out_and_a_replaced_key_is_printed() {
    let list = "Name,ID\nWei Zhang,1\nAda,2\n";
    let class = Class::of(list);
    let _server = class.serve("rounds=1");
    stdout(&["admin", "--db", &class.db, "DELETE Wei_Zhang"]);
    let reset = stdout(&["admin", "--db", &class.db, "RESETKEY Ada"]);
    assert!(complaint(&class.roster(list, &[])).contains("left out. --readmit"));
    let rows = class.enrol(list);
    assert!(rows.len() == 1 && rows[0][1].len() == 19 && reset.contains(&rows[0][1]), "{rows:?}");

    assert_eq!(class.enrol("Name,ID\nWei Zhang,3\n").len(), 1, "a namesake is someone else");
    class.roster(list, &["--readmit"]);
    assert_eq!(column(&class.results(), "ID"), json!(["2", "3", "1"]));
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
