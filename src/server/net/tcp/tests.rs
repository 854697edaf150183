use proptest::prelude::*;

use super::invariants::{check, decode};
use crate::protocol::{BadLine, Received};
use crate::testing::seeded;

fn line(text: &str) -> Received {
    Received::Line(text.to_owned())
}

/// The bytes give these items when cut in two at any position, and when sent one by one.
#[track_caller]
fn assert_decodes(bytes: &[u8], expected: &[Received]) {
    for cut in 0..=bytes.len() {
        let (head, tail) = bytes.split_at(cut);
        assert_eq!(decode([head, tail]).0, expected, "{} cut at {cut}", bytes.escape_ascii());
    }
    assert_eq!(decode(bytes.chunks(1)).0, expected, "{} byte by byte", bytes.escape_ascii());
}

#[test]
fn every_kind_of_enter_ends_one_line_and_blank_lines_are_nothing() {
    for enter in ["\n", "\r\n", "\r\0", "\r"] {
        let typed = ["", "HIT", "", " \t ", "STAND", ""].join(enter);
        assert_decodes(typed.as_bytes(), &[line("HIT"), line("STAND")]);
    }
}

#[test]
fn telnet_options_are_refused() {
    let putty =
        b"\xff\xfb\x1f\xff\xfb\x20\xff\xfb\x18\xff\xfb\x27\xff\xfd\x01\xff\xfb\x03\xff\xfd\x03";
    let (dont, wont) = (|option| [0xff, 0xfe, option], |option| [0xff, 0xfc, option]);
    let refusals = [dont(0x1f), dont(0x20), dont(0x18), dont(0x27), wont(1), dont(3), wont(3)];
    assert_eq!(decode(putty.chunks(1)), (Vec::new(), refusals.concat()));
}

#[test]
fn a_refusal_is_not_answered_even_if_its_option_is_a_line_ending() {
    assert_eq!(decode([&b"H\xff\xfc\x0aI\xff\xfe\x0dT\n"[..]]), (vec![line("HIT")], Vec::new()));
}

#[test]
fn subnegotiation_is_skipped() {
    // A window of 255 by 10: a doubled IAC, then an end mark and a line feed as mere data.
    assert_decodes(b"H\xff\xfa\x1f\x00\xff\xff\xf0\x0a\xff\xf0IT\n", &[line("HIT")]);
}

#[test]
fn subnegotiation_without_an_end_costs_one_line() {
    let bytes = [&b"\xff\xfa"[..], &[b'x'; 300], b"\nHIT\n"].concat();
    assert_decodes(&bytes, &[Received::Bad(BadLine::NotUtf8), line("HIT")]);
}

#[test]
fn telnets_ctrl_c_is_answered_every_time() {
    let typed = b"\xff\xf4\xff\xfd\x06\xff\xed\xff\xfd\x06HIT\r\n";
    assert_eq!(decode(typed.chunks(1)), (vec![line("HIT")], [0xff, 0xfc, 0x06].repeat(2)));
}

#[test]
fn backspace_erases_one_whole_character() {
    for backspace in [&b"\x08"[..], b"\x7f", b"\xff\xf7"] {
        for mistake in ["x", "é", "李", "🂡"] {
            let typed = [backspace, b"HI", mistake.as_bytes(), backspace, b"T\r\n"].concat();
            assert_decodes(&typed, &[line("HIT")]);
        }
    }
}

#[test]
fn erasing_the_line_forgets_its_faults_too() {
    for erase in [&b"\xff\xf8"[..], b"\x15"] {
        assert_decodes(&[&[b'x'; 600], erase, b"HIT\n"].concat(), &[line("HIT")]);
    }
}

#[test]
fn escape_sequences_are_dropped_whole() {
    let keys = ["\x1b[D", "\x1bOD", "\x1b[1;5C", "\x1b[3~", "\x1b[200~"];
    for sequence in keys.into_iter().chain(["\x1b]0;title\x07", "\x1b]0;title\x1b\\"]) {
        assert_decodes(format!("HI{sequence}T\n").as_bytes(), &[line("HIT")]);
    }
}

#[test]
fn an_unfinished_escape_sequence_ends_with_its_line() {
    for begun in ["\x1b", "\x1b[", "\x1b[1;", "\x1b]0;title"] {
        assert_decodes(format!("HIT{begun}\nSTAND\n").as_bytes(), &[line("HIT"), line("STAND")]);
    }
}

#[test]
fn ctrl_d_ends_the_input_only_on_an_empty_line() {
    assert_decodes(b"HIT\n\x04", &[line("HIT"), Received::Quit]);
    assert_decodes(b"\xff\xec", &[Received::Quit]);
    assert_decodes(b"HI\x04T\n", &[line("HIT")]);
}

#[test]
fn bytes_that_are_not_utf8_cost_one_line() {
    for bad in [&b"\xc3a"[..], b"SAY caf\xe9", b"SAY \xffx", b"SAY \xff\xff", b"SAY \xff"] {
        assert_decodes(
            &[bad, b"\nHIT\n"].concat(),
            &[Received::Bad(BadLine::NotUtf8), line("HIT")],
        );
    }
}

#[test]
fn a_byte_order_mark_is_ignored() {
    assert_decodes(b"\xef\xbb\xbfHIT\r\n\xef\xbb\xbf\r\n", &[line("HIT")]);
}

#[test]
fn utf16_is_named_on_every_line() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        for text in ["\u{feff}JOIN ann\r\nHIT\r\n", "JOIN ann\nHIT\n"] {
            let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
            assert_decodes(&bytes, &[Received::Bad(BadLine::Utf16), Received::Bad(BadLine::Utf16)]);
        }
    }
}

#[test]
fn a_line_may_have_512_bytes_and_no_more() {
    let longest = "é".repeat(256);
    assert_decodes(
        format!("{longest}\r\n{longest}x\r\nHIT\r\n").as_bytes(),
        &[line(&longest), Received::Bad(BadLine::TooLong), line("HIT")],
    );
}

#[test]
fn a_last_line_without_an_ending_is_not_run() {
    assert_decodes(b"JOIN a\nBET 10", &[line("JOIN a"), Received::Bad(BadLine::Unfinished)]);
    assert_decodes(b"JOIN a\n  ", &[line("JOIN a")]);
}

#[test]
fn a_web_request_is_recognised_however_long_its_address() {
    let long = format!("POST /{} HTTP/1.1", "x".repeat(600));
    for request in ["POST / HTTP/1.1", "GET /a HTTP/1.0", "PRI * HTTP/2.0", &long] {
        assert_decodes(format!("{request}\r\n").as_bytes(), &[Received::WebRequest]);
    }
    assert_decodes(b"SAY GET / HTTP/1.1\n", &[line("SAY GET / HTTP/1.1")]);
}

/// Random bytes, rich in those that mean something to telnet or to a terminal.
fn noise() -> impl Strategy<Value = Vec<u8>> {
    let special =
        prop::sample::select(&b"\xff\xff\xfa\xf0\xfd\xf7\x1b[]\r\n\0\x04\x08\xc3\xa9"[..]);
    prop::collection::vec(prop_oneof![special, b' '..=b'~', any::<u8>()], 0..1200)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_bytes_break_an_invariant(bytes in noise()) {
        check(&bytes);
    }

    #[test]
    fn text_in_any_script_comes_through_unchanged(
        lines in prop::collection::vec(r"SAY \PC{0,100}", 0..8),
        enter in "\n|\r\n|\r\0|\r",
        packet in 1..200_usize,
    ) {
        let typed: String = lines.iter().flat_map(|line| [line.as_str(), &enter]).collect();
        let expected: Vec<_> = lines.into_iter().map(Received::Line).collect();
        prop_assert_eq!(decode(typed.as_bytes().chunks(packet)).0, expected);
    }
}

#[test]
fn telnets_are_you_there_is_a_ping_that_spares_the_line_being_typed() {
    assert_decodes(b"HI\xff\xf6T\n", &[line("PING"), line("HIT")]);
}
