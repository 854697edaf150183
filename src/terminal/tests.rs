//! The input line and the story, as a terminal emulator shows them. The table is in the product
//! tests.

use std::time::Instant;

use proptest::prelude::*;

use super::tty::BYTES_AT_ONCE;
use super::{Size, Terminal};
use crate::protocol::{BadLine, Mode, Received};

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const LEFT: &str = "\x1b[D";

struct Window {
    terminal: Terminal,
    emulator: vt100::Parser,
    received: Vec<Received>,
    last_frame: String,
}

impl Window {
    fn new(columns: u16, rows: u16, mode: Mode) -> Self {
        let terminal = Terminal::new(Size::new(columns.into(), rows.into()), mode);
        let emulator =
            vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 100);
        Self { terminal, emulator, received: Vec::new(), last_frame: String::new() }
    }

    fn small() -> Self {
        Self::new(40, 12, Mode::Color)
    }

    fn refresh(&mut self) -> &mut Self {
        self.last_frame = self.terminal.frame(Instant::now());
        self.emulator.process(self.last_frame.as_bytes());
        self
    }

    /// One packet from the keyboard.
    fn press(&mut self, keys: impl AsRef<[u8]>) -> &mut Self {
        let mut keys = keys.as_ref();
        while !keys.is_empty() {
            self.received.extend(self.terminal.read(&mut keys));
        }
        self.refresh()
    }

    fn hear(&mut self, lines: &str) -> &mut Self {
        self.terminal.tell(lines);
        self.refresh()
    }

    fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.emulator.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        self.terminal.resize(Size::new(columns.into(), rows.into()));
        self.refresh()
    }

    fn rows(&self) -> Vec<String> {
        let screen = self.emulator.screen();
        screen.rows(0, screen.size().1.get()).map(|row| row.trim_end().to_owned()).collect()
    }

    /// The bottom row, and the cursor's column in it.
    fn input(&self) -> (String, u16) {
        let (row, column) = self.emulator.screen().cursor_position();
        assert_eq!(row + 1, self.emulator.screen().size().0.get(), "{:#?}", self.rows());
        (self.rows().pop().unwrap(), column)
    }
}

fn line(text: &str) -> Received {
    Received::Line(text.to_owned())
}

#[test]
fn the_line_survives_output_in_the_middle_of_a_character() {
    let (mut window, typed) = (Window::small(), "SAY 你好e\u{301}".as_bytes());
    for byte in typed {
        window.press([*byte]).hear("[chat] bob: hello\n");
    }
    assert_eq!(window.input(), ("> SAY 你好e\u{301}".to_owned(), 11));
    assert_eq!(window.press(LEFT).press(LEFT).input().1, 8);
    window.press("\x7f\r");
    assert_eq!(window.received, [line("SAY 好e\u{301}")]);
}

#[test]
fn editing_keys_work_as_in_a_shell() {
    for (keys, expected) in [
        ("stnd\x1b[D\x1b[Da", "stand"),
        ("stnd\x1bOD\x1bODa", "stand"),
        ("it\x01h\x05!", "hit!"),
        ("xhit\x1b[H\x1b[3~\x1b[4~!", "hit!"),
        ("say one two\x17three", "say one three"),
        ("say one two\x1b[1;5D\x0bsix", "say one six"),
        ("say one two\x1bb\x1bbsix ", "say six one two"),
        ("say one two\x01\x1bf\x1bd", "say two"),
        ("nonsense\x15hit", "hit"),
        ("nonsense\x03hit", "hit"),
        ("hitt\x02\x04", "hit"),
        ("h\x1b[15~\x1bOP\x1b[200~it\x1b[201~", "hit"),
    ] {
        assert_eq!(
            Window::small().press(keys).press("\r\n").received,
            [line(expected)],
            "{keys:?}"
        );
    }
}

#[test]
fn a_lone_escape_eats_no_letter_and_a_cut_sequence_is_still_a_key() {
    for word in ["hit", "OWNER", "PING", "你"] {
        assert_eq!(Window::small().press("\x1b").press(word).press("\r").received, [line(word)]);
    }
    assert_eq!(Window::small().press("\x1bhit\r").received, [line("hit")]);
    assert_eq!(Window::small().press("ht\x1b").press("[").press("Di\r").received, [line("hit")]);
}

#[test]
fn history_goes_back_and_returns_to_what_was_being_typed() {
    let mut window = Window::small();
    window.press("one\rtwo\rtwo\rthr");
    for (key, shown) in [(UP, "two"), (UP, "one"), (UP, "one"), (DOWN, "two"), (DOWN, "thr")] {
        assert_eq!(window.press(key).input().0, format!("> {shown}"));
    }
    (0..100).for_each(|number| _ = window.press(format!("\x15{number}\r")));
    assert_eq!(window.press(UP.repeat(100)).input().0, "> 68");
}

#[test]
fn a_secret_is_never_sent_back_or_remembered() {
    for (typed, shown) in [
        ("PASSWORD plum jam", "PASSWORD ********"),
        (" /login ann plum", " /login ann ****"),
        ("resume plum", "resume ****"),
        ("log in ann plum", "log in ann ****"),
        ("Sign in ann plum", "Sign in ann ****"),
        ("signin ann plum", "signin ann ****"),
        ("SET password=a plum turn=5", "SET password=* **** turn=5"),
        ("JOIN a b Password=plum turn=5", "JOIN a b Password=**** turn=5"),
    ] {
        let mut window = Window::small();
        assert_eq!(window.press("LOOK\r").press(typed).input().0, format!("> {shown}"));
        assert_eq!(window.press("\r").press(UP).input().0, "> LOOK");
        assert_eq!(window.received, [line("LOOK"), line(typed)]);
        assert!(!window.rows().concat().contains("plum"));
    }
}

#[test]
fn tab_completes_commands_and_their_words() {
    for (keys, expected) in [
        ("sur\t", "> SURRENDER"),
        ("mode t\t", "> mode TEXT"),
        ("help ins\t", "> help INSURE"),
        ("join ann cas\t", "> join ann casino"),
        ("xyz\t", "> xyz"),
    ] {
        assert_eq!(Window::small().press(keys).input().0, expected);
    }
    let mut window = Window::small();
    assert_eq!(window.press("hi\t").input().0, "> hi");
    assert!(window.rows().contains(&"HINT HISTORY HIT".to_owned()));
}

#[test]
fn a_long_line_scrolls_sideways_and_one_that_is_too_long_is_refused() {
    let mut window = Window::small();
    assert_eq!(
        window.press("好".repeat(30) + "!").input(),
        (format!("> {}!", "好".repeat(18)), 39)
    );
    assert_eq!(window.press("\x01").input(), (format!("> {}", "好".repeat(18)), 2));
    window.press("x".repeat(5000)).press("\r").press(b"caf\xe9\r");
    assert_eq!(window.received, [BadLine::TooLong, BadLine::NotUtf8].map(Received::Bad));
}

#[test]
fn nothing_that_is_pasted_runs_until_enter() {
    let pasted = "\x1b[200~\nsay so\r\n\x03\x04\td\n\x1b[201~";
    for packet in [1, pasted.len()] {
        let mut window = Window::small();
        assert!(window.hear("Welcome\n").emulator.screen().bracketed_paste());
        pasted.as_bytes().chunks(packet).for_each(|keys| _ = window.press(keys));
        assert_eq!((window.input().0.as_str(), window.received.len()), ("> say so d", 0));
        assert_eq!(window.press("\r").received, [line("say so d")]);
    }
}

#[test]
fn a_resize_keeps_the_line_and_repeats_none_of_the_story() {
    let mut window = Window::new(80, 12, Mode::Color);
    window.hear("Your key is plum\n").press("sta");
    assert_eq!(window.resize(40, 12).input(), ("> sta".to_owned(), 5));
    assert!(!window.last_frame.contains("plum") && !window.last_frame.contains("\x1b[H"));
    window.hear("[chat] bob: so then I said to the man: Dealer busted! You win\n");
    let chat = ["[chat] bob: so then I said to the man:", "[chat] bob: Dealer busted! You win"];
    assert_eq!(window.rows()[7..10], ["Your key is plum", chat[0], chat[1]]);
    assert!(!window.press("\x0c").rows().concat().contains("plum"));
    assert_eq!(Size::new(0, 0), Size::new(80, 24));
}

#[test]
fn ctrl_c_and_ctrl_d_quit_and_leave_only_the_story() {
    for keys in ["half a li\x03\x03", "\x04"] {
        let mut window = Window::small();
        assert_eq!(window.press(keys).hear("Goodbye!\n").received, [Received::Quit]);
        window.emulator.process(window.terminal.last_frame().as_bytes());
        let screen = window.emulator.screen();
        assert_eq!(screen.contents().trim(), "Goodbye!");
        assert_eq!(screen.cursor_position(), (10, 0));
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bold());
        assert!(!screen.bracketed_paste());
    }
}

#[test]
fn text_mode_writes_each_thing_once() {
    let mut window = Window::new(40, 12, Mode::Text);
    assert_eq!(window.hear("Your turn\n").last_frame, "Your turn\r\n");
    assert_eq!(window.press("h").press("i").last_frame, "i");
    assert_eq!(window.press("t\r").last_frame, "t\r\n");
    window.press("sta").hear("[chat] bob: hi\n");
    assert_eq!(window.rows()[..4], ["Your turn", "hit", "[chat] bob: hi", "sta"]);
}

#[test]
fn a_flood_of_keys_is_taken_a_little_at_a_time() {
    for (key, taken) in [(b'x', BYTES_AT_ONCE), (b'\t', 1)] {
        let mut keys = &[key; 8000][..];
        assert_eq!(Window::small().terminal.read(&mut keys), None);
        assert_eq!(keys.len(), 8000 - taken);
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded())]

    #[test]
    fn whatever_is_typed_the_cursor_stays_on_the_bottom_row(
        keys in prop::collection::vec(prop_oneof![
            any::<u8>().prop_map(|byte| vec![byte]),
            "\\PC{1,9}|\x1b\\[[A-D]|password |\t".prop_map(String::into_bytes),
        ], 1..60),
        columns in 16..100_u16,
    ) {
        let mut window = Window::new(columns, 12, Mode::Color);
        for keys in keys {
            window.press(keys).hear("A line\n").input();
        }
        for received in window.received {
            prop_assert!(!matches!(received, Received::Line(line) if line.contains(char::is_control)));
        }
    }
}
