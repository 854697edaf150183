//! Blackjack in words. The reader's own hand gets every detail, and another's gets a line a move.

use super::events::{Board, Cards, HandView, Holder};
use super::rules::{Aces, Soft17, Ties};
use super::settlement::Reason;
use super::{Event, Hand, Move, Position, Rules};
use crate::game::page::{Ink, Page, chips, past, say, seconds};
use crate::game::{Chips, HandRef, Moved, Net, Outcome, Settled, Turn};

pub fn event(event: &Event, page: &mut Page<'_>) {
    match event {
        Event::Card { to: Holder::Player(to), held, .. } if page.is_me(&to.who) => {
            own_card(to, held, page)
        }
        Event::Card { to: Holder::Player(to), held, .. } => others_card(to, held, page),
        Event::Card { card, total, hole, held, .. } => {
            let verb = match (hole, held.size()) {
                (true, _) => "turns over",
                (false, 1) => "shows",
                (false, _) => "was dealt",
            };
            let card = page.ink.card(*card);
            say!(page, "Dealer {verb} the {card}");
            say!(page, "Dealer total is: {total}");
        }
        Event::Peek { blackjack: false } => {
            page.line("Dealer checks the face-down card: no blackjack")
        }
        Event::Peek { .. } | Event::Hole => {}
        Event::Move { moved, hands, bet } => move_made(moved, hands.len(), *bet, page),
        Event::Insurance { who, net, .. } => {
            let does = page.does(who, if *net > Net::ZERO { "win" } else { "lose" });
            say!(page, "{does} {} on insurance", chips(net.size()));
        }
        Event::Result { settled, dealer_total } => result(settled, *dealer_total, page),
    }
}

/// The first two cards are told together, so that other players' lines do not come between them.
fn own_card(to: &HandRef, hand: &Hand, page: &mut Page<'_>) {
    let ink = page.ink;
    match hand.cards() {
        [_] => return,
        &[first, _] if to.of > 1 => {
            say!(page, "Your hand {} of {} starts with the {}", to.number, to.of, ink.card(first))
        }
        &[first, _] => say!(page, "You were dealt the {}", ink.card(first)),
        _ => {}
    }
    say!(page, "You were dealt the {}", ink.card(hand.last()));
    say!(page, "Your total is: {}", hand.total().points);
}

fn others_card(to: &HandRef, hand: &Hand, page: &mut Page<'_>) {
    let (ink, owner, total) = (page.ink, owner(to), total(&hand.into()));
    match hand.cards() {
        [_] => {}
        &[first, second] => {
            say!(page, "{owner} has the {} and the {} ({total})", ink.card(first), ink.card(second))
        }
        _ => say!(page, "{owner} draws the {} ({total})", ink.card(hand.last())),
    }
}

/// `bob`, or after a split, `bob's hand 2`.
fn owner(HandRef { who, number, of }: &HandRef) -> String {
    if *of > 1 { format!("{}'s hand {number}", who.name) } else { who.name.to_string() }
}

/// `17`, or `soft 17`.
pub fn total(&Cards { total, soft, .. }: &Cards) -> String {
    format!("{}{total}", if soft && total < 21 { "soft " } else { "" })
}

/// `AH 6C (soft 17)`.
fn totalled(hand: &Cards, ink: Ink) -> String {
    format!("{} ({})", ink.cards(&hand.cards), total(hand))
}

fn move_made(moved: &Moved, hands: usize, bet: Chips, page: &mut Page<'_>) {
    let does = page.does(&moved.hand.who, moved.action.word());
    match Move::named(moved.action) {
        Some(Move::Stand) => page.line(does),
        Some(Move::Double) => say!(page, "{does} the bet to {}", chips(bet)),
        Some(Move::Split) => say!(page, "{does} into {hands} hands, with {} on each", chips(bet)),
        Some(Move::Insure) => say!(page, "{does} for {}", chips(bet.half())),
        Some(Move::Decline) => say!(page, "{does} insurance"),
        // The card or the result that follows tells of the others.
        _ => {}
    }
}

fn result(settled: &Settled, dealer: u8, page: &mut Page<'_>) {
    let Settled { ref hand, outcome, reason, total, net } = *settled;
    let (reason, total) = (reason.word().parse().unwrap_or(Reason::Tie), total.unwrap_or_default());
    let paid = net.filter(|_| outcome != Outcome::Push);
    let paid = paid.map(|net| format!(" {}", chips(net.size()))).unwrap_or_default();
    if page.is_me(&hand.who) {
        let hand = if hand.of > 1 { format!("Hand {}: ", hand.number) } else { String::new() };
        let cause = match reason {
            Reason::Blackjack if outcome == Outcome::Push => "You both have blackjack.".to_owned(),
            Reason::Blackjack => "Blackjack!".to_owned(),
            Reason::DealerBlackjack => "Dealer has blackjack!".to_owned(),
            Reason::Bust => "You busted!".to_owned(),
            Reason::DealerBust => "Dealer busted!".to_owned(),
            Reason::Surrender => "You surrender.".to_owned(),
            Reason::Higher => format!("Your {total} beats the dealer's {dealer}!"),
            Reason::Lower => format!("The dealer's {dealer} beats your {total}."),
            Reason::Tie => format!("You and the dealer tie at {total}."),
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
        say!(page, "{} {outcome}{ending}{paid} {cause}", owner(hand));
    }
}

pub fn turn<P>(turn: &Turn<P>, position: &Position, page: &mut Page<'_>) {
    let (HandRef { who, number, of }, bet, ink) = (&turn.hand, turn.bet, page.ink);
    if !page.is_me(who) {
        if turn.is_handover && !who.is_house() {
            say!(page, "It is {}'s turn", who.name);
        }
        return;
    }
    if turn.is_handover || *of > 1 {
        let which =
            if *of > 1 { format!(", hand {number} of {of}, bet {bet}") } else { String::new() };
        let time = turn.seconds.map(|time| format!(" ({})", seconds(time.0))).unwrap_or_default();
        let (hand, up) = (totalled(&position.hand, ink), ink.cards(&[position.dealer]));
        say!(page, "Your turn{which}{time}: you have {hand}, dealer has {up}");
    }
    if turn.moves.contains(&Move::Insure.name()) {
        let price = chips(bet.half());
        say!(page, "Insurance costs {price}, and pays 2:1 if the dealer has blackjack.");
    } else if turn.moves.contains(&Move::Decline.name()) {
        page.line("The dealer offers insurance, but you have too few chips for it.");
    }
    page.offer(&turn.moves);
}

pub fn dealer(Board { dealer }: &Board, ink: Ink) -> String {
    match dealer.hole {
        true => format!("{} ??", ink.cards(&dealer.hand.cards)),
        false => totalled(&dealer.hand, ink),
    }
}

pub fn hand(view: &HandView, ink: Ink) -> String {
    let mut row = totalled(&view.hand, ink);
    if let Some(bet) = view.bet {
        row += &format!(", bet {bet}");
    }
    if view.insurance > Some(Chips::ZERO) {
        row += ", insured";
    }
    match view.outcome {
        _ if view.reason == Some(Reason::Surrender.into()) => row + ", surrendered",
        Some(outcome) => row + ", " + past(outcome),
        None => row,
    }
}

pub fn explain(rules: &Rules, page: &mut Page<'_>) {
    let aces = match rules.aces {
        Aces::Soft => "1 or 11",
        Aces::Eleven => "always 11",
        Aces::One => "always 1",
    };
    let soft17 = if rules.soft17 == Soft17::Hit { " (and on a soft 17)" } else { "" };
    let ties = match rules.ties {
        Ties::Push => "A tie is a push: nobody wins",
        Ties::Player => "You win ties",
        Ties::Dealer => "The dealer wins ties",
    };
    page.line("Get closer to 21 than the dealer, without going over. HIT takes a card, and");
    say!(page, "STAND stops. Jacks, queens and kings count 10, and aces {aces}.");
    say!(page, "The dealer draws to 17{soft17}. {ties}.");
    if rules.is_casino() {
        say!(
            page,
            "Bets are from {} to {}. A blackjack (21 in two cards) pays {}.",
            rules.min,
            rules.max,
            rules.pays
        );
        page.line("HELP explains the other moves, as in HELP SPLIT.");
    } else if rules.naturals && rules.aces != Aces::One {
        page.line("A blackjack (21 in two cards) wins at once.");
    }
}
