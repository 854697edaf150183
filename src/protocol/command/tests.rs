mod people;

use proptest::prelude::*;
use proptest::sample::select;

use super::invariants::check;

use super::{Action, Command, Join, RoomCommand, Verb};
use crate::engine::{Argument, Chips, Name, Order, TurnId};
use crate::protocol::{Code, Error, RoomOptions};
use crate::records::Board;
use crate::testing::{preset, seeded};

fn parse(line: &str) -> Result<(Verb, Command), Error> {
    Command::parse(line, preset("casino").rules())
}

fn play(verb: &'static str, argument: Argument, turn: Option<TurnId>) -> Command {
    act(Action::Move(Order { verb: Verb::new(verb), argument }, turn))
}

fn bet(argument: Argument) -> Command {
    act(Action::Ready(Order { verb: Verb::new("bet"), argument }))
}

#[track_caller]
fn command(line: &str) -> Command {
    parse(line).unwrap().1
}

#[track_caller]
fn refusal(line: &str) -> Error {
    parse(line).unwrap_err()
}

fn act(action: Action) -> Command {
    Command::Room(RoomCommand::Play(action))
}

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

#[test]
fn a_move_may_be_short_quoted_or_tied_to_a_turn() {
    for (line, action, turn) in [
        ("HIT", "hit", None),
        ("h", "hit", None),
        ("\"Stand\"", "stand", None),
        ("S 12", "stand", Some(TurnId(12))),
        ("d", "double", None),
        ("p", "split", None),
        ("f", "flip", None),
    ] {
        assert_eq!(command(line), play(action, Argument::Nothing, turn), "{line}");
    }
}

#[test]
fn a_bet_is_a_whole_number_with_or_without_its_verb() {
    for line in [
        "BET 25",
        "25",
        "+25",
        "$25",
        "BET $25",
        "bet 25.0",
        "bet 25 chips",
        "25 Chips",
        "£25",
        "bet 25$",
        "bet 25!",
        "I bet 25",
        "25 please",
        "bet 0.025k",
    ] {
        assert_eq!(command(line), bet(Argument::Chips(Chips::whole(25))), "{line}");
    }
}

#[test]
fn any_other_amount_is_left_for_the_table_to_refuse_with_its_limits() {
    for line in [
        "BET",
        "BET -1",
        "-1",
        "BET 7.5",
        "BET 1e3",
        "BET lots",
        "BET 10,5",
        "BET k",
        "BET 1.0005k",
        "BET 5000000k",
        "99999999999",
    ] {
        assert_eq!(command(line), bet(Argument::Unclear), "{line}");
    }
}

#[test]
fn a_line_is_read_by_the_game_of_the_room() {
    let in_poker = |line| Command::parse(line, preset("poker").rules()).unwrap().1;
    let fifty = Argument::Chips(Chips::whole(50));
    for line in ["50", "bet 50", "/raise to 50", "I want to bet 50"] {
        assert_eq!(in_poker(line), play("raise", fifty, None), "{line}");
    }
    assert_eq!(in_poker("f"), play("fold", Argument::Nothing, None));
    assert_eq!(in_poker("max bet"), play("allin", Argument::Nothing, None));
    assert_eq!(command("raise 50"), play("raise", Argument::Unclear, None));
    assert!(Command::parse("4fq7-zk0m-8w2c-x9hd", preset("poker").rules()).is_err());
}

#[test]
fn join_takes_a_name_a_room_a_game_and_options_in_that_order() {
    let join = |player: Option<&str>, room: Option<&str>, options| {
        Command::Join(Box::new(Join { name: player.map(name), room: room.map(name), options }))
    };
    assert_eq!(command("JOIN"), join(None, None, RoomOptions::default()));
    assert_eq!(command("JOIN 李雷"), join(Some("李雷"), None, RoomOptions::default()));
    let (settings, password) = (vec!["decks=2".parse().unwrap()], Some("Se=cret word".to_owned()));
    let options = RoomOptions { game: Some(preset("casino")), settings, password, new: Some(true) };
    let line = "join ann den CASINO Decks=2 password=Se=cret word new=yes";
    assert_eq!(command(line), join(Some("ann"), Some("den"), options));
}

#[test]
fn lobby_commands_have_optional_arguments() {
    let password = Some("Word".to_owned());
    assert_eq!(command("WATCH den password=Word"), Command::Watch { room: name("den"), password });
    assert_eq!(command("IGNORE bob"), Command::Ignore(name("bob"), true));
    assert_eq!(command("IGNORE bob off"), Command::Ignore(name("bob"), false));
    assert_eq!(command("TOP war"), Command::Top(None, Some(preset("war"))));
    assert_eq!(command("TOP wins"), Command::Top(Some(Board::Wins), None));
    assert_eq!(command("HISTORY 3"), Command::History(3));
    assert_eq!(command("HELP p"), Command::Help(Some(Verb::new("split"))));
}

#[test]
fn a_malformed_key_is_just_a_wrong_one() {
    assert_eq!(command("RESUME nonsense"), Command::Resume(None, Default::default()));
}

#[test]
fn a_key_pasted_alone_is_pointed_to_resume_and_not_echoed() {
    for key in ["4fq7-zk0m-8w2c-x9hd", "qf47-zk0m-8w2c-x9hd"] {
        let message = refusal(key).message;
        assert!(message.contains("RESUME") && !message.contains("zk0m"), "{message}");
    }
}

#[test]
fn missing_spare_and_wrong_arguments_are_refused() {
    let lines = "HIT him|STAND 1 2|QUIT it|SAY|SAY \u{202e}|RESUME|MODE|MODE xml|COACH maybe|CUT|\
        CUT é|HISTORY 0|HELP xyzzy|IGNORE|WATCH|WATCH den decks=2|JOIN a=b|JOIN dealer|JOIN {a|\
        JOIN ann den snap|JOIN ann den casino decks";
    for line in lines.split('|') {
        assert_eq!(refusal(line).code, Code::BadArgument, "{line}");
    }
}

#[test]
fn a_misplaced_password_is_not_echoed() {
    for line in ["JOIN password=Secret", "JOIN a den password= Secret", "WATCH den Secret"] {
        assert!(!refusal(line).message.contains("Secret"), "{line}");
    }
}

#[test]
fn chat_keeps_its_script_and_loses_controls_and_padding() {
    let Command::Room(RoomCommand::Say(chat)) =
        command("SAY  Привет \u{9b}2J \u{202e} مرحبا\u{2028}👩\u{200d}💻")
    else {
        panic!("not chat")
    };
    assert_eq!(chat.as_str(), "Привет 2J مرحبا 👩\u{200d}💻");
}

/// A real verb, followed by words that are right for some command or for none.
fn plausible_line() -> impl Strategy<Value = String> {
    let word = prop_oneof![
        "ann|den|classic|simple|casino|war|on|off|json|-?[0-9]{1,12}",
        "(decks|seats|players|turn|wait|min|max|reshuffle|password)=([0-9.]{0,3}|nan|-0|always)",
        "[a\u{301}\u{85}\u{9b}\u{202e}\u{2066}=\"]{1,3}",
        r"\PC{1,6}",
    ];
    let all: Vec<_> = super::help::forms().map(|(verb, _)| verb).collect();
    let verb = prop_oneof![select(all), Just(super::verbs::JOIN), Just(super::verbs::SAY)];
    (verb, prop::collection::vec(word, 0..5))
        .prop_map(|(verb, words)| format!("{verb} {}", words.join(" ")))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_line_breaks_an_invariant(line in prop_oneof![plausible_line(), any::<String>()]) {
        check(&line);
    }

    #[test]
    fn no_room_options_break_an_invariant(
        options in "( (decks|seats|players|turn|wait|min|max|reshuffle|password)=[0-9.]{1,3}){1,3}",
    ) {
        check(&format!("JOIN ann den{options}"));
    }

    #[test]
    fn letter_case_does_not_change_which_command_is_read(line in plausible_line()) {
        let verb = |line: &str| parse(line).map(|(verb, _)| verb).map_err(|e| e.code);
        prop_assert_eq!(verb(&line.to_ascii_uppercase()), verb(&line));
    }
}
