//! Blackjack in words. The reader's own hand gets every detail, and another's gets a line a move.

use super::page::{Page, chips, say, total};
use super::title;
use crate::game::blackjack::{Decision, Hand};
use crate::game::{Chips, Move, Net, Outcome, Play, Reason, Settlement, Spot};
use crate::protocol::notice::seconds;
use crate::table::{Lineup, Turn, Who};

pub fn play(play: &Play, has_chips: bool, lineup: &Lineup, page: &mut Page<'_>) {
    match play {
        Play::Card { spot, hand } if page.is_me(lineup.at(spot.seat)) => {
            own_card(*spot, hand, page)
        }
        Play::Card { spot, hand } => others_card(lineup.at(spot.seat), *spot, hand, page),
        Play::DealerCard { hand, was_hole } => {
            let verb = match (was_hole, hand.cards().len()) {
                (true, _) => "turns over",
                (false, 1) => "shows",
                (false, _) => "was dealt",
            };
            let card = page.ink.card(hand.last());
            say!(page, "Dealer {verb} the {card}");
            say!(page, "Dealer total is: {}", hand.total().points);
        }
        Play::Peeked { blackjack: false } => {
            page.line("Dealer checks the face-down card: no blackjack")
        }
        Play::Moved { spot, action, bet, hands } => {
            moved(lineup.at(spot.seat), *action, *bet, hands, page)
        }
        Play::Insurance { seat, net, .. } => {
            let does = page.does(lineup.at(*seat), if *net > Net::ZERO { "win" } else { "lose" });
            say!(page, "{does} {} on insurance", chips(net.size()));
        }
        Play::Settled { spot, settlement, totals: Some(totals) } => {
            settled(lineup.at(spot.seat), *spot, settlement, *totals, has_chips, page);
        }
        _ => {}
    }
}

/// The first two cards are told together, so that other players' lines do not come between them.
fn own_card(spot: Spot, hand: &Hand, page: &mut Page<'_>) {
    let ink = page.ink;
    match hand.cards() {
        [_] => return,
        &[first, _] if spot.of > 1 => {
            say!(page, "Your hand {} of {} starts with the {}", spot.hand, spot.of, ink.card(first))
        }
        &[first, _] => say!(page, "You were dealt the {}", ink.card(first)),
        _ => {}
    }
    say!(page, "You were dealt the {}", ink.card(hand.last()));
    say!(page, "Your total is: {}", hand.total().points);
}

fn others_card(who: &Who, spot: Spot, hand: &Hand, page: &mut Page<'_>) {
    let (ink, owner, total) = (page.ink, owner(who, spot), total(hand));
    match hand.cards() {
        [_] => {}
        &[first, second] => {
            say!(page, "{owner} has the {} and the {} ({total})", ink.card(first), ink.card(second))
        }
        _ => say!(page, "{owner} draws the {} ({total})", ink.card(hand.last())),
    }
}

/// `bob`, or after a split, `bob's hand 2`.
fn owner(who: &Who, spot: Spot) -> String {
    if spot.of > 1 { format!("{}'s hand {}", who.name, spot.hand) } else { who.name.to_string() }
}

fn moved(who: &Who, action: Move, bet: Chips, hands: &[Hand], page: &mut Page<'_>) {
    let does = page.does(who, action.word());
    match action {
        Move::Stand => page.line(does),
        Move::Double => say!(page, "{does} the bet to {}", chips(bet)),
        Move::Split => say!(page, "{does} into {} hands, with {} on each", hands.len(), chips(bet)),
        Move::Insure => say!(page, "{does} for {}", chips(bet.half())),
        Move::Decline => say!(page, "{does} insurance"),
        // The card or the result that follows tells of these.
        Move::Hit | Move::Surrender | Move::Flip => {}
    }
}

fn settled(
    who: &Who,
    spot: Spot,
    settlement: &Settlement,
    totals: (u8, u8),
    has_chips: bool,
    page: &mut Page<'_>,
) {
    let (Settlement { outcome, reason, net }, (total, dealer)) = (*settlement, totals);
    let paid = if has_chips && outcome != Outcome::Push {
        format!(" {}", chips(net.size()))
    } else {
        String::new()
    };
    if page.is_me(who) {
        let hand = if spot.of > 1 { format!("Hand {}: ", spot.hand) } else { String::new() };
        let cause = match reason {
            Reason::Blackjack if outcome == Outcome::Push => "You both have blackjack.".to_owned(),
            Reason::Blackjack => "Blackjack!".to_owned(),
            Reason::DealerBlackjack => "Dealer has blackjack!".to_owned(),
            Reason::Bust => "You busted!".to_owned(),
            Reason::DealerBust => "Dealer busted!".to_owned(),
            Reason::Surrender => "You surrender.".to_owned(),
            Reason::Higher => format!("Your {total} beats the dealer's {dealer}!"),
            Reason::Lower => format!("The dealer's {dealer} beats your {total}."),
            _ => format!("You and the dealer tie at {total}."),
        };
        match outcome {
            Outcome::Push => say!(page, "{hand}{cause} Push: nobody wins"),
            _ => say!(page, "{hand}{cause} You {outcome}{paid}"),
        }
    } else {
        let cause = match reason {
            Reason::Blackjack => "with a blackjack".to_owned(),
            Reason::DealerBlackjack => "to the dealer's blackjack".to_owned(),
            Reason::Bust => "by busting".to_owned(),
            Reason::Surrender => "by surrendering".to_owned(),
            _ => format!("with {total}"),
        };
        let ending = if outcome == Outcome::Push { "es" } else { "s" };
        say!(page, "{} {outcome}{ending}{paid} {cause}", owner(who, spot));
    }
}

pub fn turn(turn: &Turn, decision: &Decision, page: &mut Page<'_>) {
    if !page.is_me(&turn.who) {
        if turn.newly && !turn.who.is_house() {
            say!(page, "It is {}'s turn", turn.who.name);
        }
        return;
    }
    let (ink, spot, bet) = (page.ink, turn.prompt.spot, turn.prompt.bet);
    if turn.newly || spot.of > 1 {
        let which = if spot.of > 1 {
            format!(", hand {} of {}, bet {bet}", spot.hand, spot.of)
        } else {
            String::new()
        };
        let time = turn.time.map(|time| format!(" ({})", seconds(time))).unwrap_or_default();
        let (hand, up) = (ink.hand(&decision.hand), ink.cards(&[decision.up]));
        say!(page, "Your turn{which}{time}: you have {hand}, dealer has {up}");
    }
    if decision.moves.contains(Move::Insure) {
        say!(
            page,
            "Insurance costs {}, and pays 2:1 if the dealer has blackjack.",
            chips(bet.half())
        );
    } else if decision.moves.contains(Move::Decline) {
        page.line("The dealer offers insurance, but you have too few chips for it.");
    }
    let moves: Vec<_> =
        decision.moves.iter().map(|action| format!("\"{}\"", title(action))).collect();
    page.prompt(format_args!("Do you want to {}?", moves.join(", ")));
}
