//! A hand in words. What happens while nobody is waited for shares a line.

use super::equity::Hint;
use super::events::{Event, Opening, PostKind};
use super::moves::{CALL, Position, RAISE};
use super::ranking::{self, Best};
use super::view::{Middle, Place};
use super::{Holdem, Rules, lessons, picture};
use crate::cards::Card;
use crate::engine::page::{COLUMNS, Page, commas, counted, listed, say, series, widest};
use crate::engine::picture::Spread;
use crate::engine::{
    Chips, Lesson, MoveName, Moved, Name, Narrator, Net, Seat, Seconds, Settled, Turn,
};

/// What one reader has seen of the hand.
#[derive(Default)]
struct Notes {
    own: Vec<Card>,
    board: Vec<Card>,
    /// Their name, if they are dealt in.
    name: Option<Name>,
    owing: Vec<Seat>,
    is_tournament: bool,
}

impl Narrator for Holdem {
    const HELP: &str = "Hold'em     CHECK, CALL, FOLD, RAISE n, ALLIN, SHOW";
    const LESSONS: &[Lesson] = lessons::LESSONS;

    fn explain(rules: &Rules, page: &mut Page<'_>) {
        lessons::explain(rules, page);
    }

    fn describe_lineup(_players: &[Name], opening: Option<&Event>) -> String {
        let Some(Event::Opening(opening)) = opening else { return String::new() };
        let level = opening.level.map(|level| format!("level {level}, ")).unwrap_or_default();
        format!(": {level}blinds {}", opening.stakes())
    }

    fn describe_event(told: &Event, page: &mut Page<'_>) {
        page.with_notes(|notes, page| event(told, notes, page));
    }

    fn describe_turn<P>(turn: &Turn<P>, position: &Position, page: &mut Page<'_>) {
        let (who, Position { pot, call, .. }) = (&turn.hand.who, position);
        if page.is_me(who) {
            page.with_notes(|notes, page| ask(position, turn.seconds, notes, page));
        } else if !who.is_house() {
            // A house player's move would follow at once.
            let call = if call.is_zero() { String::new() } else { format!(", {call} to call") };
            page.append(format_args!("{}'s turn (pot {pot}{call})", who.name));
            page.release();
        }
    }

    fn catch_up(middle: &Middle, page: &mut Page<'_>) {
        page.with_notes(|notes: &mut Notes, _| {
            notes.board.clone_from(&middle.board);
            if let Some((name, cards)) = &middle.own {
                (notes.name, notes.own) = (Some(name.clone()), cards.to_vec());
            }
        });
    }

    fn picture_board(middle: &Middle, player: Option<&Name>) -> Option<Spread> {
        player.is_none().then(|| picture::middle(middle))
    }

    fn picture_hand(place: &Place) -> Option<Spread> {
        picture::place(place)
    }

    fn choices(position: &Position, _moves: &[MoveName]) -> Vec<String> {
        position.choices()
    }
}

fn opening(opening: &Opening, notes: &mut Notes, page: &mut Page<'_>) {
    let stacks = opening.order.iter().map(|who| {
        let button = if who.seat == opening.button { " (button)" } else { "" };
        let name = if page.is_me(who) { "you" } else { who.name.as_str() };
        format!("{name} {}{button}", opening.stack(who))
    });
    let stacks: Vec<_> = stacks.collect();
    page.line(listed("Chips:", &stacks));
    let name = opening.order.iter().find(|who| page.is_me(who)).map(|who| who.name.clone());
    *notes = Notes {
        name,
        owing: opening.owing.clone(),
        is_tournament: opening.level.is_some(),
        ..Notes::default()
    };
}

fn event(event: &Event, notes: &mut Notes, page: &mut Page<'_>) {
    match event {
        Event::Opening(start) => opening(start, notes, page),
        Event::Hint(figures) => hint(figures, page),
        Event::Post { kind: PostKind::Ante, .. } => {}
        Event::Post { who, amount, .. } => {
            let missed = if notes.owing.contains(&who.seat) { " for a missed blind" } else { "" };
            page.append(format_args!("{} {amount}{missed}", page.does(who, "post")));
        }
        Event::Dealt { opened, .. } => {
            notes.own = opened.cards.clone();
            page.explain_cards();
            page.append(format_args!("Your cards: {}", page.ink.cards(&notes.own)));
        }
        Event::Move { moved, amount, allin, opens, .. } => {
            page.append(played(moved, *amount, *allin, *opens, page));
        }
        Event::Board { street, opened } => {
            notes.board.extend(&opened.cards);
            page.explain_cards();
            page.hold(format!("{}: {}", street.name().title(), page.ink.cards(&notes.board)));
        }
        Event::Returned { who, amount } => {
            page.append(format_args!("{} back {amount}", page.does(who, "take")));
        }
        Event::Show { who, opened, best } => {
            let named = best.map(|best| format!(", {best}")).unwrap_or_default();
            say!(page, "{} {}{named}", page.does(who, "show"), page.ink.cards(&opened.cards));
        }
        Event::Muck(who) => {
            page.append(format_args!("{} without showing", page.does(who, "concede")))
        }
        Event::Chances { equity } => {
            let each =
                |(name, share): &(_, _)| format!("{} {}", notes.called(name), percent(*share));
            page.append(format_args!("Chances: {}", commas(equity.iter().map(each))));
        }
        Event::Pot { amount, winners, best, number } => {
            pot(*amount, winners, *best, *number, notes, page);
        }
        Event::Result { settled, chips: Chips::ZERO } if notes.is_tournament => {
            let who = &settled.hand.who;
            match page.is_me(who) {
                true => page.line("You are out of the tournament"),
                false => say!(page, "{} is out of the tournament", who.name),
            }
        }
        Event::Result { settled, chips } => result(settled, *chips, page),
    }
}

impl Notes {
    fn called<'a>(&self, name: &'a Name) -> &'a str {
        if self.name.as_ref() == Some(name) { "you" } else { name.as_str() }
    }
}

fn played(moved: &Moved, amount: Chips, allin: bool, opens: bool, page: &Page<'_>) -> String {
    let does = |verb| page.does(&moved.hand.who, verb);
    let words = match moved.action {
        RAISE if opens => format!("{} {amount}", does("bet")),
        RAISE => format!("{} to {amount}", does("raise")),
        CALL => format!("{} {amount}", does("call")),
        _ => does(moved.action.word()),
    };
    words + if allin { ", all in" } else { "" } + if moved.auto { " (auto)" } else { "" }
}

fn pot(
    amount: Chips,
    winners: &[(Name, Chips)],
    best: Option<Best>,
    (index, count): (usize, usize),
    notes: &Notes,
    page: &mut Page<'_>,
) {
    let pot = match (index, count) {
        (_, ..=1) => "the pot".to_owned(),
        (0, _) => "the main pot".to_owned(),
        (_, 2) => "the side pot".to_owned(),
        _ => format!("side pot {index}"),
    };
    let names = series(winners.iter().map(|(name, _)| notes.called(name)), "and");
    let subject = match (names.as_str(), winners.len()) {
        ("you", _) => "You win".to_owned(),
        (_, 1) => format!("{names} wins"),
        _ => format!("Split: {names} share"),
    };
    let with = best.map(|best| format!(" with {best} ({})", page.ink.cards(&best.cards)));
    say!(page, "{subject} {pot} of {amount}{}", with.unwrap_or_default());
}

fn result(Settled { hand, net, .. }: &Settled, chips: Chips, page: &mut Page<'_>) {
    let net = net.unwrap_or_default();
    if page.is_me(&hand.who) {
        let change = match net {
            Net::ZERO => "You break even".to_owned(),
            _ if net > Net::ZERO => format!("You are up {} on the hand", net.size()),
            _ => format!("You are down {} on the hand", net.size()),
        };
        say!(page, "{change}, and have {}", counted(chips, "chip", "chips"));
    } else if chips.is_zero() {
        say!(page, "{} is out of chips", hand.who.name);
    }
}

fn ask(turn: &Position, time: Option<Seconds>, notes: &Notes, page: &mut Page<'_>) {
    page.ring();
    if page.is_news("raising") {
        page.line("(RAISE 50 makes your bet 50 in all. MIN, HALF, POT and ALLIN work too.)");
    }
    let (cards, name) = (page.ink.cards(&notes.own), ranking::name(&notes.own, &turn.board));
    // Someone who has just left JSON mode did not see the deal.
    let held = if notes.own.is_empty() { String::new() } else { format!(" with {cards}, {name}") };
    let time =
        time.map(|time| format!(" ({} s)", time.0.as_secs_f64().round())).unwrap_or_default();
    let state = format!("Your turn{time}{held}. Pot {}.", turn.pot);
    let question = format!("{}?", series(turn.choices(), "or"));
    let fits = widest([&state]) + 1 + question.len() <= COLUMNS;
    page.prompt(format_args!("{state}{}{question}", if fits { " " } else { "\n" }));
}

fn hint(hint: &Hint, page: &mut Page<'_>) {
    let others = counted(hint.opponents, "random hand", "random hands");
    say!(page, "Against {others}, yours wins about {} of the time.", percent(hint.equity));
    if hint.pot_odds > 0.0 {
        let needed = percent(hint.pot_odds);
        say!(
            page,
            "A call pays if you win over {needed}. Those who bet have better than random hands."
        );
    }
}

/// Only what is certain is 0% or 100%.
fn percent(share: f64) -> String {
    match share * 100.0 {
        points if points > 0.0 && points < 1.0 => "under 1%".to_owned(),
        points if points > 99.0 && points < 100.0 => "over 99%".to_owned(),
        points => format!("{points:.0}%"),
    }
}
