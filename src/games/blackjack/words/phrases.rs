//! What is said in the same way at any table.

use crate::engine::page::{Ink, Page, chips, say};
use crate::engine::{Net, Outcome, Settled, Turn};
use crate::games::blackjack::events::Cards;
use crate::games::blackjack::player_hand::Reason;
use crate::games::blackjack::{Event, Move};

/// Where there is only one answer, the prompt says why.
pub fn ask<P>(turn: &Turn<P>, page: &mut Page<'_>) {
    let price = chips(turn.bet.half());
    if turn.is_handover {
        page.ring();
    }
    match turn.moves.iter().copied().filter_map(Move::named).collect::<Vec<_>>()[..] {
        [Move::Decline] => page.prompt(format_args!(
            "You have too few chips for insurance, which costs {price}. Type \"Decline\"."
        )),
        [Move::Stand] => page.prompt(
            "A split ace gets one card, and you have too few chips to resplit. Type \"Stand\".",
        ),
        [Move::Surrender, Move::Decline] => {
            if page.is_news("early surrender") {
                say!(page, "Before the dealer checks for blackjack, you may give up for {price}.");
            }
            page.offer(&turn.moves);
        }
        [Move::Insure, ..] if page.is_news("insurance") => {
            say!(page, "Insurance costs {price}, and pays 2:1 if the dealer has blackjack.");
            page.offer(&turn.moves);
        }
        _ => page.offer(&turn.moves),
    }
}

/// `17`, or `soft 17`.
pub fn total(&Cards { total, soft, .. }: &Cards) -> String {
    format!("{}{total}", if soft && total < 21 { "soft " } else { "" })
}

/// `AH 6C (soft 17)`.
pub fn totalled(hand: &Cards, ink: Ink) -> String {
    format!("{} ({})", ink.cards(&hand.cards), total(hand))
}

/// The card or the result that follows tells of a hit or a surrender.
pub fn own_move(event: &Event) -> Option<String> {
    let &Event::Move { ref moved, ref hands, bet, plays_on, pending } = event else { return None };
    let hands = hands.len();
    Some(match Move::named(moved.action)? {
        Move::Stand => "You stand".to_owned(),
        Move::Double => format!("You double the bet to {}", chips(bet)),
        Move::Split => format!("You split into {hands} hands, with {} on each", chips(bet)),
        Move::Insure => format!("You insure for {}", chips(bet.half())),
        Move::Surrender if pending => {
            "You surrender, but a dealer's blackjack would still take the whole bet".to_owned()
        }
        Move::Decline if plays_on => "You play on".to_owned(),
        Move::Decline => "You decline insurance".to_owned(),
        Move::Hit | Move::Surrender => return None,
    })
}

pub fn own_insurance(net: Net, page: &mut Page<'_>) {
    let verb = if net > Net::ZERO { "win" } else { "lose" };
    say!(page, "You {verb} {} on insurance", chips(net.size()));
}

pub fn reason(settled: &Settled) -> Reason {
    settled.reason.word().parse().unwrap_or(Reason::Tie)
}

pub fn own_result(settled: &Settled, dealer: u8) -> String {
    let Settled { ref hand, outcome, total, net, .. } = *settled;
    let total = total.unwrap_or_default();
    let hand = if hand.of > 1 { format!("Hand {}: ", hand.number) } else { String::new() };
    let cause = match reason(settled) {
        Reason::Blackjack if outcome == Outcome::Push => "You both have blackjack.".to_owned(),
        Reason::Blackjack => "Blackjack!".to_owned(),
        Reason::DealerBlackjack => "Dealer has blackjack!".to_owned(),
        Reason::Bust => "You busted!".to_owned(),
        Reason::DealerBust => "Dealer busted!".to_owned(),
        Reason::Surrender => "You surrender.".to_owned(),
        Reason::Charlie => "Charlie! So many cards cannot be beaten.".to_owned(),
        Reason::Higher => format!("Your {total} beats the dealer's {dealer}!"),
        Reason::Lower => format!("The dealer's {dealer} beats your {total}."),
        Reason::Tie => format!("You and the dealer tie at {total}."),
    };
    let paid = net.map(|net| format!(" {}", chips(net.size()))).unwrap_or_default();
    match outcome {
        Outcome::Push => format!("{hand}{cause} Push: nobody wins"),
        _ => format!("{hand}{cause} You {outcome}{paid}"),
    }
}
