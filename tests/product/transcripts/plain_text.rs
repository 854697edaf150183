//! Text mode is safe for any terminal, and cannot be taken for JSON.

use crate::harness::Server;

const REQUESTS: &str = "HELP,HELP JOIN,RULES,ROOMS,LOOK,SCORE,TOP,HISTORY,CUT {word},SAY {},BOT,\
    {\"type\":\"hit\"},héllo,HELP é,JOIN ann den ★,JOIN ann den ü=1,COACH ON,REGISTER";
/// Whatever the cards are, some of these are legal, and they bring the round to an end.
const ROUND: &str = "AGAIN,HINT,INSURE,SPLIT,LOOK,DOUBLE,HIT,STAND,STAND,STAND,STAND";

#[test]
fn text_is_ascii_and_no_line_starts_with_a_brace() {
    let server = Server::start(&["--seed", "1"]);
    for game in ["classic", "simple", "casino", "war"] {
        let (mut player, mut watcher) = (server.text(), server.text());
        player.send(&format!("JOIN {game}-fan {game}"));
        player.read_to("seat 1");
        watcher.send(&format!("WATCH {game}"));
        watcher.read_to("Room");

        let commands = [REQUESTS, &[ROUND; 30].join(","), REQUESTS, "QUIT"].join(",");
        player.send(&commands.replace("JOIN ann", &format!("JOIN {game}-fan")).replace(',', "\n"));
        let mut lines = player.rest();
        watcher.send("QUIT");
        lines.extend(watcher.rest());

        assert!(
            lines.iter().any(|line| line.contains("play again") || line.starts_with("Wins")),
            "no round of {game} ended"
        );
        for line in lines {
            let printable = line.bytes().all(|byte| matches!(byte, b' '..=b'~'));
            assert!(printable && !line.starts_with('{'), "{line:?}");
        }
    }
}
