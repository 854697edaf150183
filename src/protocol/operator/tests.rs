use std::time::Duration;

use super::words::roughly;
use super::{Order, Target, overview};
use crate::protocol::{Code, Command, Error};

fn order(line: &str) -> Result<Order, Error> {
    match Command::parse(line, crate::games::Preset::default().rules()) {
        Ok((_, Command::Operator(order))) => *order,
        other => panic!("{line} is read as {other:?}"),
    }
}

#[test]
fn a_time_is_read_in_any_case_and_may_have_several_parts() {
    for (time, seconds) in [
        ("90s", 90),
        ("30m", 1800),
        ("30M", 1800),
        ("7d", 604_800),
        ("1h 30m", 5400),
        ("2 days", 172_800),
    ] {
        let expected = Order::Mute("bob".parse().unwrap(), Some(Duration::from_secs(seconds)));
        assert_eq!(order(&format!("mute bob {time}")), Ok(expected));
    }
}

#[test]
fn an_address_stands_for_all_that_its_subscriber_can_use() {
    for (typed, meant) in [
        ("192.0.2.7", "192.0.2.7/32"),
        ("192.0.2.7/24", "192.0.2.0/24"),
        ("::ffff:192.0.2.7", "192.0.2.7/32"),
        ("::ffff:192.0.2.7/120", "192.0.2.0/24"),
        ("2001:DB8:0:1::7", "2001:db8:0:1::/64"),
        ("2001:db8::7/128", "2001:db8::7/128"),
        ("::1", "::1/128"),
    ] {
        let expected = Order::Ban(Target::Network(meant.parse().unwrap()), None);
        assert_eq!(order(&format!("BAN {typed}")), Ok(expected));
    }
}

#[test]
fn bad_arguments_are_refused_with_what_to_type() {
    for (line, advice) in [
        ("BAN", "BAN name|ADDR[/BITS] [TIME]"),
        ("BAN bob 30", "30m"),
        ("BAN bob 0s", "30m"),
        ("BAN bob for spamming", "30m"),
        ("BAN bob 999999999999d", "30m"),
        ("BAN 192.0.2", "192.0.2.7"),
        ("BAN 192.0.2.0/33", "192.0.2.0/24"),
        ("MUTE 192.0.2.7", "a name is"),
        ("ANNOUNCE \u{1b}", "ANNOUNCE text"),
        ("RENAME bob", "RENAME old new"),
        ("OP bob maybe", "OP name [OFF]"),
        ("DELETE bob cy", "DELETE name"),
    ] {
        let Error { code, message } = order(line).unwrap_err();
        assert!(code == Code::BadArgument && message.contains(advice), "{line}: {message}");
    }
}

#[test]
fn a_time_is_shown_in_two_units_at_most() {
    let shown = [0, 59, 61, 1800, 3601, 86_399, 604_799, 608_400].map(roughly);
    assert_eq!(shown, ["0s", "59s", "1m 1s", "30m", "1h 1m", "1d", "7d", "7d 1h"]);
}

#[test]
fn the_help_fits_a_terminal() {
    assert!(overview().lines().all(|line| line.len() < 80));
}
