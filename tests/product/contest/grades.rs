//! `cardroom results --grade`, and a database from format 2.

use serde_json::json;

use super::*;

const CANVAS: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (881),Current Score\n\
    Points Possible,,,,,10.00,(read only)\n\
    \"Lovelace, Ada\",11,s1,al,A,9,90\n\"Hopper, Grace\",12,s2,gh,A,7,70\n\
    \"Turing, Alan\",13,s3,at,B,8,80\n\"Noether, Emmy\",14,s4,en,B,,\nReference,,,,,,\n";

fn grades(class: &Class, flags: &[&str]) -> (String, String) {
    let output = run(&[&["results", "--db", &class.db, "--grade", "Lab 3"], flags].concat());
    (String::from_utf8(output.stdout.clone()).unwrap(), complaint(&output))
}

#[test]
fn canvas_gets_its_own_columns_and_one_grade_on_the_stated_scale() {
    let class = Class::of(CANVAS);
    let server = class.serve("rounds=40");
    let played = [0, 1].map(|row| attempt(&mut class.student(&server, row), mimic));
    let cost = played[0].get("attempt")["cost"].as_f64().unwrap();
    stdout(&["admin", "--db", &class.db, "BAN Grace_Hopper"]);
    benchmark(&server, &["--key", &class.keys[4]]);

    let (file, note) = grades(&class, &["--points", "20", "--scale", &format!("0:{}", 4.0 * cost)]);
    assert_eq!(
        file,
        "\u{feff}Student,ID,SIS User ID,SIS Login ID,Section,Lab 3\n\
         \"Lovelace, Ada\",11,s1,al,A,15.00\n\"Hopper, Grace\",12,s2,gh,A,\n\
         \"Turing, Alan\",13,s3,at,B,\n\"Noether, Emmy\",14,s4,en,B,\n"
    );
    assert!(note.contains("2 absent and 1 banned"), "{note}");
    assert!(grades(&class, &[]).1.starts_with("A cost of 0 earns 100, and one of 10 earns 0"));
    assert!(grades(&class, &["--scale", "10:0"]).1.contains("--scale 0:10"));
    let statuses = json!(["benchmark", "ranked", "banned", "absent", "absent"]);
    assert_eq!(column(&class.results(), "status"), statuses);
}

#[test]
fn moodle_gets_no_old_mark_and_no_defused_dash() {
    let class = Class::empty();
    class.roster(
        "First name;Last name;ID number;Department;Email address;Quiz: One (Real)\n\
         Ada;Lovelace;-;Maths;al@example.edu;-\n",
        &[],
    );
    let expected = "\u{feff}First name;Last name;ID number;Email address;Lab 3\nAda;Lovelace;-;al@example.edu;\n";
    assert_eq!(grades(&class, &[]).0, expected);
    assert!(class.print_results("csv").contains("Ada;Lovelace;-;Maths;al@example.edu;-;"));
}

#[test]
fn a_contest_of_format_2_has_the_same_results_before_and_after_its_migration() {
    let mut class = Class::empty();
    fs::write(&class.db, include_bytes!("../../data/contest-2.db")).unwrap();
    let then: Vec<Value> = serde_json::from_str(include_str!("../../data/contest-2.json")).unwrap();
    let check = |class: &Class| {
        let mut command = cardroom();
        command.args(["results", "--db", &class.db, "--format", "json"]).env("TZ", "UTC");
        let now: Vec<Value> = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
        for heading in then[0].as_object().unwrap().keys() {
            let renamed = if heading == "status" { "status (2)" } else { heading };
            assert_eq!(column(&now, renamed), column(&then, heading), "{heading}");
        }
        let all = stdout(&["results", "--db", &class.db, "--all", "--format", "json"]);
        let all: Vec<Value> = serde_json::from_str(&all).unwrap();
        assert_eq!(column(&all, "attempt"), json!([2, 1, 1, 1]));
    };
    check(&class);
    let server = class.serve_game("casino decks=2", "rounds=40 counts=latest");
    check(&class);

    // Grace played as the dealer does, so the shoes are the same if that costs the same again.
    class.keys = vec!["33qk-48e9-feyd-fkjm".to_owned()];
    let mut grace = class.student(&server, 0);
    assert_eq!(grace.ok("REVIEW").get("review")["total"], 19);
    assert_eq!(attempt(&mut grace, mimic).get("attempt")["cost"], then[2]["cost"]);

    let list = "Name,ID\nGrace Hopper,2\n";
    assert_eq!(class.enrol(list), [["Grace_Hopper", ""]]);
    assert!(complaint(&class.roster(list, &[])).contains("--reissue"));
    let reissued = class.roster(list, &["--reissue"]).stdout;
    assert_eq!(class.roster(list, &["--reissue"]).stdout, reissued);
    server.json().ok(&format!("RESUME {}", class.enrol(list)[0][1]));
    assert_eq!(server.json().ask(&format!("RESUME {}", class.keys[0])).error(), Some("bad_key"));
}
