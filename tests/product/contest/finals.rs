//! Which attempt counts, and who may see it.

use serde_json::json;

use super::*;

fn play_final(client: &mut Client, strategy: Strategy) -> Events {
    let events = client.ok("ATTEMPT FINAL");
    finish(client, events, strategy)
}

fn shoes(events: &Events) -> Vec<&Value> {
    of_type(events, "shuffle").into_iter().map(|shuffle| &shuffle["commitment"]).collect()
}

#[test]
fn a_worse_attempt_is_kept_and_counts_only_if_the_latest_does() {
    for (terms, counts) in
        [("rounds=80", [true, false]), ("rounds=80 counts=latest", [false, true])]
    {
        let class = Class::of("Ada");
        let server = class.serve(terms);
        let mut ada = class.student(&server, 0);
        let marks = [stand, reckless].map(|play| attempt(&mut ada, play).get("attempt").clone());
        assert!(marks[0]["cost"].as_f64() < marks[1]["cost"].as_f64());
        assert_eq!(marks[1]["counts"], counts[1]);
        assert_eq!(class.results()[0]["cost"], marks[usize::from(counts[1])]["cost"]);

        let all = stdout(&["results", "--db", &class.db, "--all", "--format", "json"]);
        let all: Vec<Value> = serde_json::from_str(&all).unwrap();
        assert_eq!(column(&all, "cost"), column(&marks, "cost"));
        assert_eq!(column(&all, "counts"), json!(counts));
    }
}

#[test]
fn only_a_final_counts_and_its_shoes_are_its_own_and_the_same_for_all() {
    let class = Class::of("Ada\nGrace");
    let server = class.serve("rounds=10 finals=1 until=2999-01-01T00:00Z");
    let mut ada = class.student(&server, 0);
    let practice = attempt(&mut ada, stand);
    let mark = practice.get("attempt");
    assert_eq!(
        json!([mark["kind"], mark["rank"], mark["finals_left"]]),
        json!(["practice", null, 1])
    );
    assert_eq!(class.results()[0]["status"], "absent");

    let own = play_final(&mut ada, stand);
    assert!(shoes(&own).iter().all(|shoe| !shoes(&practice).contains(shoe)));
    assert_eq!(shoes(&own), shoes(&play_final(&mut class.student(&server, 1), stand)));
    assert_eq!(column(&class.results(), "rank"), json!([1, 1]));
    assert_eq!(ada.ask("REVIEW").error(), Some("no_hints"));
    assert_eq!(ada.ask("ATTEMPT FINAL").error(), Some("not_allowed"));
    attempt(&mut ada, reckless);
    assert_eq!(class.results()[0]["cost"], own.get("attempt")["cost"]);
    drop(server);

    let server = class.serve("rounds=10 finals=1 until=2001-01-01T00:00Z");
    let review = class.student(&server, 0).ok("REVIEW");
    assert_eq!(review.get("review")["total"], own.get("attempt")["mistakes"]);
}

#[test]
fn a_final_is_used_by_starting_it_until_the_teacher_gives_it_back() {
    let class = Class::of("Ada");
    let server = class.serve("rounds=5 finals=1");
    class.student(&server, 0).ok("ATTEMPT FINAL");
    drop(server);
    let server = class.serve("rounds=5 finals=1");
    let mut ada = class.student(&server, 0);
    assert_eq!(ada.ask("ATTEMPT FINAL").error(), Some("not_allowed"));
    stdout(&["admin", "--db", &class.db, "EXTEND Ada FINAL"]);
    assert_eq!(play_final(&mut ada, stand).get("attempt")["rank"], 1);
}

#[test]
fn others_see_an_alias_unless_the_contest_shows_names() {
    let class = Class::of("Ada Lovelace");
    let server = class.serve("rounds=2");
    let mut ada = class.student(&server, 0);
    attempt(&mut ada, stand);
    let alias = &class.results()[0]["alias"];
    assert!(alias.is_string() && ada.ok("TOP contest").get("top")["you"]["alias"] == *alias);
    let top = server.json().ok("TOP contest").get("top").clone();
    assert!(top["players"][0]["player"] == *alias && !top.to_string().contains("Lovelace"));
    let mut stranger = server.text();
    stranger.send("TOP contest");
    assert!(!stranger.read_to(alias.as_str().unwrap()).concat().contains("Lovelace"));
    drop(server);

    let top = class.serve("rounds=2 names=yes").json().ok("TOP contest");
    assert_eq!(top.get("top")["players"][0]["player"], "Ada_Lovelace");
}
