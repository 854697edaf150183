//! The bet that puts a player into the next round of a game with chips.

use super::{Event, Rules};
use crate::engine::page::chips;
use crate::engine::{
    Argument, Asker, Audience, Chips, CommandKind, CommandSpec, Forbidden, Ground, Host,
    Invitation, Order, Readiness, Said, Word,
};

const BET: Word = Word::new("bet");
const ALL: Argument = Argument::word("all");
const HALF: Argument = Argument::word("half");
const LEAST: Argument = Argument::word("min");

/// Words around an amount that add nothing to it, as in `half of my chips`.
const FILLERS: [&str; 10] =
    ["chip", "chips", "dollars", "bucks", "a", "in", "it", "my", "of", "the"];

pub const SPEC: CommandSpec = CommandSpec {
    name: BET,
    aliases: &[],
    form: "n|ALL|HALF|MIN|OFF",
    about: "Bets n whole chips on the next round of casino. Just the number will do.\n\
            ALL and HALF keep within the table's limits. OFF takes a bet back.\n\
            In hold'em it is the same as RAISE.",
    kind: CommandKind::Request {
        read,
        asks_to_play: true,
        elsewhere: "this game has no chips. Type AGAIN to be dealt in",
    },
};

fn read(words: &str) -> Option<Argument> {
    let words = words.to_ascii_lowercase();
    let mut words = words.split_whitespace().filter(|word| !FILLERS.contains(word));
    let exactly = |chips| Argument::Chips(Chips::whole(chips));
    let amount = match words.next().unwrap_or_default().trim_end_matches('!') {
        "again" | "same" => Argument::Nothing,
        "off" | "cancel" | "none" | "nothing" => Argument::OFF,
        "all" | "allin" | "all-in" | "everything" | "max" | "maximum" => ALL,
        "half" => HALF,
        "min" | "minimum" => LEAST,
        "five" => exactly(5),
        "ten" => exactly(10),
        "twenty" => exactly(20),
        "fifty" => exactly(50),
        "hundred" => exactly(100),
        word => Chips::typed(word).map_or(Argument::Unclear, Argument::Chips),
    };
    words.next().is_none().then_some(amount)
}

/// Carries out `BET` or `AGAIN`.
pub fn request(
    rules: &Rules,
    order: Order,
    asker: &Asker<'_>,
    host: &mut Host<'_, Event>,
) -> Result<Readiness, Forbidden> {
    if !rules.is_casino() || order.verb != BET && order != Order::AGAIN {
        return asker.plain_request(order);
    }
    let named = match order.argument {
        Argument::OFF | Argument::Nothing => None,
        wanted => Some(amount(rules, wanted, asker.spare)?),
    };
    if asker.is_playing {
        return Err(Forbidden::StillPlaying);
    } else if order.argument == Argument::OFF {
        return take_back(asker, host);
    }
    let amount = named.or(asker.pledge).or(asker.last_pledge).unwrap_or(rules.min);
    if asker.pledge != Some(amount) {
        check_means(rules, amount, asker.spare)?;
        host.say(Said::Aside(Audience::Everyone, Event::Bet { who: asker.who.clone(), amount }));
    }
    Ok(Readiness::Ready(amount))
}

/// A share of a player's `spare` chips is brought within the limits.
fn amount(rules: &Rules, wanted: Argument, spare: Chips) -> Result<Chips, Forbidden> {
    let Rules { min, max, .. } = *rules;
    let share = match wanted {
        Argument::Chips(amount) if (min..=max).contains(&amount) => amount,
        LEAST => Chips::ZERO,
        HALF => spare.half(),
        ALL => spare,
        _ => {
            let limits = format!("bets here are whole chips from {min} to {max}. Try BET {min}");
            return Err(Ground::BadBet.saying(limits));
        }
    };
    Ok(share.whole_part().min(max).max(min))
}

fn check_means(rules: &Rules, amount: Chips, spare: Chips) -> Result<(), Forbidden> {
    if amount <= spare {
        return Ok(());
    }
    Err(Ground::NoChips.saying(match spare < rules.min {
        true => {
            "you cannot meet the minimum bet. Type REBUY once your hands are settled".to_owned()
        }
        false => format!("you have only {spare} chips free. Bet less"),
    }))
}

pub fn take_back(asker: &Asker<'_>, host: &mut Host<'_, Event>) -> Result<Readiness, Forbidden> {
    let no_bet = "you have no bet to take back. BET and an amount places one";
    asker.pledge.ok_or_else(|| Ground::IllegalMove.saying(no_bet))?;
    host.say(Said::Aside(Audience::Everyone, Event::Unbet(asker.who.clone())));
    Ok(Readiness::Unready)
}

pub fn invitation(rules: &Rules, asker: &Asker<'_>) -> Invitation {
    let (min, max, held) = (rules.min, rules.max.min(asker.spare.whole_part()), asker.spare);
    if !rules.is_casino() {
        return Invitation::plain(asker.is_asked);
    } else if held < min {
        let lack = format!("You cannot meet the minimum bet of {min}");
        return match asker.may_rebuy {
            true => Invitation::new(lack + ". Type REBUY for more chips.", &["REBUY"]),
            false => Invitation::new(lack + ", and have no rebuys left.", &[]),
        };
    }
    let last = asker.last_pledge.filter(|&last| last <= held);
    let again = last.map(|last| format!("AGAIN ({last})"));
    let commands = match rules.min == rules.max {
        true => vec!["AGAIN".to_owned()],
        false => again.into_iter().chain([format!("BET {min} to {max}")]).collect(),
    };
    let tip = last.filter(|_| asker.is_asked).map(|last| {
        format!("\"Yes\" bets {last} again. For another bet, type an amount from {min} to {max}.")
    });
    let question = match tip {
        Some(_) => Invitation::PLAY_AGAIN.to_owned(),
        None => format!(
            "You have {}. Place a bet from {min} to {max}, like this: BET {min}",
            chips(held)
        ),
    };
    Invitation { tip, question, commands }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_of_the_chips_keeps_within_the_limits() {
        for (share, tenths, bet) in [
            (ALL, 10_000, 500),
            (ALL, 3_075, 307),
            (HALF, 3_075, 153),
            (HALF, 20_000, 500),
            (HALF, 150, 10),
            (LEAST, 10_000, 10),
        ] {
            let amount = amount(&Rules::CASINO, share, Chips::from_tenths(tenths));
            assert_eq!(amount, Ok(Chips::whole(bet)));
        }
    }
}
