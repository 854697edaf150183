//! Lines that no program would send.

use super::{command, parse, refusal};
use crate::protocol::{Action, Code, Command, RoomCommand};

#[test]
fn a_phrase_does_what_it_says() {
    for (meant, lines) in [
        ("HIT", "hit me|Hit!|HIT ME!!|hit me, please|I'll hit|hit.|“Hit”|/hit|!hit|another card"),
        ("STAND", "stay|I stand|I’m good|stick"),
        ("DOUBLE", "double down"),
        ("AGAIN", "ready|deal me in|Play again"),
        ("SITOUT", "sit out|brb"),
        ("STANDINGS", "who's winning?"),
        ("NO", "no thanks|No, thank you.|nope"),
        ("QUIT", "exit|/quit|log out"),
        ("SCORE", "chips|score?|How many chips do I have?"),
        ("HELP", "/help|help!|help me|what now?"),
        ("HELP blackjack", "how do I play?|help 21|what is blackjack?"),
        ("HELP SPLIT", "how do I split?|what is a split"),
        ("HELP STAND", "help stay"),
        ("SAY Hi, please!", "/say Hi, please!|chat Hi, please!"),
        ("JOIN Ann den password=Plum!", "/join Ann den password=Plum!"),
        ("BET 1000", "bet 1k|1K|bet 1,000|1,000"),
        ("BET 1500", "bet 1.5k"),
        ("BET 100", "bet a hundred"),
        ("BET ALL", "bet max|all in|All in!|bet it all|bet all of my chips"),
        ("BET OFF", "cancel my bet|bet nothing"),
    ] {
        lines.split('|').for_each(|line| assert_eq!(command(line), command(meant), "{line}"));
    }
    assert!(matches!(command("bet off"), Command::Room(RoomCommand::Play(Action::Request(_)))));
}

#[test]
fn a_question_or_a_cry_is_no_move() {
    for line in ["hit?", "double down?", "quit?", "register?", "No!", "nope!", "21!", "bye", "q"] {
        assert!(parse(line).is_err(), "{line}");
    }
}

#[test]
fn a_near_typo_gets_a_guess() {
    for (line, verb) in [
        ("hti", "HIT"),
        ("ojin ann", "JOIN"),
        ("lok", "LOOK"),
        ("surr", "SURRENDER"),
        ("insurre", "INSURE"),
    ] {
        let message = refusal(line).message;
        assert!(message.ends_with(&format!("Did you mean {verb}?")), "{message}");
    }
}

#[test]
fn another_word_gets_none_and_nor_does_a_typo_that_would_quit() {
    for line in "go hi money stop hey but lol what good qiut quti on leav unregistr".split(' ') {
        let error = refusal(line);
        assert_eq!(error.code, Code::UnknownCommand);
        assert!(!error.message.contains("Did you mean"), "{error}");
    }
}

#[test]
fn a_sentence_is_pointed_to_say() {
    let lines = "hi everyone|wait please|helo you all|no way|look at that|hit the road|2 more rounds|你好 朋友";
    for line in lines.split('|') {
        let message = refusal(line).message;
        assert!(message.contains("put SAY first") && !message.contains("Did you"), "{message}");
    }
}

#[test]
fn a_password_after_a_wrong_word_is_not_echoed() {
    for line in ["password=Secret", "pasword Secret123", "pw Secret123", "help password=Secret"] {
        assert!(!refusal(line).message.to_lowercase().contains("secret"), "{line}");
    }
}
