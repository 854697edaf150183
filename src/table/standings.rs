//! How everyone who has played in a room has done: in this match, in the last, and in all.

use std::cmp::Reverse;

use crate::engine::{Chips, Net, PlayerId, RoundResult, Standing};
use crate::protocol::{Purse, Ranking, RankingRow, RoomConfig, Settings};
use crate::records::{Member, RoomRecord, Run, Tally};

/// Which standings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Span {
    /// Since they were last closed.
    Now,
    LastMatch,
    All,
}

/// A player's chips and score in a room that is not rated.
pub fn standing(record: &RoomRecord, id: PlayerId, settings: &Settings) -> Standing {
    let run = record.member(id).map(|member| member.results.now).unwrap_or_default();
    let Tally { rounds, wins, losses, pushes, net } = run.tally;
    let chips = run.chips.unwrap_or(settings.buy_in());
    Standing { chips, net, rounds, wins, losses, pushes, rebuys: run.rebuys }
}

/// Adds a round to a player's row. `chips` are what it left them with.
pub fn count(record: &mut RoomRecord, id: PlayerId, result: RoundResult, chips: Chips) {
    record.edit(id, |member| {
        let run = &mut member.results.now;
        (run.tally, run.chips) = (run.tally.after(result), Some(chips));
    });
}

pub fn rebuy(record: &mut RoomRecord, id: PlayerId, settings: &Settings) {
    record.edit(id, |member| {
        let run = &mut member.results.now;
        (run.chips, run.rebuys) = (Some(settings.buy_in()), run.rebuys.saturating_add(1));
    });
}

/// A match also ends once nobody who is in it can bet again.
pub fn is_match_over(record: &RoomRecord, settings: &Settings) -> bool {
    let Some(rounds) = settings.rounds else { return false };
    let least = settings.rules.format().bets.map_or(Chips::ZERO, |bets| *bets.start());
    let can_go_on = |member: &Member| {
        let Standing { chips, rebuys, rounds, .. } = standing(record, member.id, settings);
        matches!(member.id, PlayerId::Person(_))
            && (rounds > 0 || member.access.place.is_some())
            && (chips >= least || settings.rebuys.is_none_or(|most| rebuys < most))
    };
    record.progress().played >= rounds || !record.members().iter().any(can_go_on)
}

/// Gives the winners their titles, and starts everyone level. Returns the final standings.
pub fn finish_match(record: &mut RoomRecord, room: &RoomConfig) -> Ranking {
    let played = record.progress().played;
    let runs: Vec<_> =
        record.members().iter().map(|member| (member.id, member.results.now)).collect();
    close(record);
    record.edit_progress().last_match = Some(played);
    for (id, run) in runs.into_iter().filter(|(_, run)| run.tally.rounds > 0) {
        record.edit(id, |member| member.results.last_match = Some(Box::new(run)));
    }
    let ranking = ranking(record, room, Span::LastMatch);
    for winner in ranking.players.iter().filter(|row| row.rank == Some(1)) {
        record.edit(winner.id, |member| member.results.titles += 1);
    }
    ranking
}

/// Moves every row into the season's, and so starts everyone level.
pub fn close(record: &mut RoomRecord) {
    for id in record.ids(|_| true) {
        record.edit(id, |Member { results, access, .. }| {
            (results.earlier, results.now) = (results.season(), Run::default());
            (results.last_match, access.missed_match) = (None, false);
        });
    }
    let progress = record.edit_progress();
    progress.earlier = progress.earlier.saturating_add(progress.played);
    (progress.played, progress.last_match, progress.is_closing) = (0, None, false);
}

/// Adds one member's results to another's, and forgets the first. With `buy_in`, their chips go
/// along too, less the starting stack that the second was given.
pub fn merge(record: &mut RoomRecord, old: PlayerId, new: PlayerId, buy_in: Option<Chips>) {
    let Some(given) = record.member(old).map(|member| member.results.clone()) else { return };
    record.forget(old);
    record.edit(new, |Member { results, .. }| {
        let run = &mut results.now;
        run.tally = run.tally.plus(given.now.tally);
        if let Some((buy_in, chips)) = buy_in.zip(given.now.chips) {
            run.chips = Some((chips + run.chips.unwrap_or(buy_in)).saturating_sub(buy_in));
            run.rebuys = run.rebuys.saturating_add(given.now.rebuys);
        }
        results.last_match = results.last_match.take().or(given.last_match);
        results.earlier = results.earlier.plus(given.earlier);
        results.titles = results.titles.saturating_add(given.titles);
    });
}

pub fn ranking(record: &RoomRecord, room: &RoomConfig, span: Span) -> Ranking {
    let (progress, settings) = (record.progress(), &room.settings);
    let played = match span {
        Span::Now => progress.played,
        Span::LastMatch => progress.last_match.unwrap_or(0),
        Span::All => progress.earlier.saturating_add(progress.played),
    };
    let mut players: Vec<_> =
        record.members().iter().filter_map(|own| row(own, settings, span)).collect();
    // Or whoever came for the last round could beat those who risked them all.
    let is_placed = |row: &RankingRow| span != Span::LastMatch || row.rounds > played / 2;
    let merit = |row: &RankingRow| {
        let record = Net::from_tenths(i64::from(row.wins) - i64::from(row.losses));
        Reverse((is_placed(row), row.purse.map_or(record, |purse| purse.net)))
    };
    players.sort_by(|a, b| (merit(a), a.player.folded()).cmp(&(merit(b), b.player.folded())));
    for index in 0..players.len() {
        let ahead = players.partition_point(|other| merit(other) < merit(&players[index]));
        players[index].rank = is_placed(&players[index]).then_some(1 + ahead as u32);
    }
    let (is_final, all) = (span == Span::LastMatch, span == Span::All);
    let rounds = settings.rounds.filter(|_| !all);
    Ranking { room: room.name.clone(), players, is_final, all, played, rounds }
}

fn row(
    Member { id, name, results, .. }: &Member,
    settings: &Settings,
    span: Span,
) -> Option<RankingRow> {
    let run = match span {
        Span::Now => results.now,
        Span::LastMatch => **results.last_match.as_ref()?,
        Span::All => Run { tally: results.season(), ..results.now },
    };
    let Tally { rounds, wins, losses, pushes, net } = run.tally;
    let purse = Purse { net, chips: run.chips.unwrap_or(settings.buy_in()), rebuys: run.rebuys };
    (rounds > 0).then(|| RankingRow {
        id: *id,
        player: name.clone(),
        rank: None,
        rounds,
        wins,
        losses,
        pushes,
        purse: settings.rules.game().has_chips().then_some(purse),
        titles: (span == Span::All).then_some(results.titles),
    })
}
