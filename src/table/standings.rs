//! How everyone who has played in a room has done: in this match, in the last, and in all.

use std::cmp::Reverse;

use super::Table;
use crate::engine::{Chips, Economy, Net, PlayerId, RoundResult, Standing, Who};
use crate::protocol::{Purse, Ranking, RankingRow, RoomConfig, Scores, Settings};
use crate::records::{Latest, Member, RoomRecord, Run, Tally};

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
pub fn count(
    record: &mut RoomRecord,
    who: &Who,
    result: RoundResult,
    chips: Chips,
    settings: &Settings,
) {
    let is_knockout = settings.economy() == Economy::Knockout;
    let began_with = chips.after(Net::from_tenths(-result.net.tenths()));
    let latest = Latest { round: record.progress().played, began_with, seat: who.seat };
    record.edit(who.id, |member| {
        let run = &mut member.results.now;
        (run.tally, run.chips) = (run.tally.after(result), Some(chips));
        run.latest = is_knockout.then_some(latest);
    });
}

/// Those who are still in a knockout, in the seats that they last had.
pub fn in_the_running(record: &RoomRecord) -> impl Iterator<Item = Who> {
    record.members().iter().filter_map(|Member { id, name, results, .. }| {
        let seat = results.now.latest.filter(|_| results.now.chips != Some(Chips::ZERO))?.seat;
        Some(Who { id: *id, name: name.clone(), seat })
    })
}

pub fn rebuy(record: &mut RoomRecord, id: PlayerId, settings: &Settings) {
    record.edit(id, |member| {
        let run = &mut member.results.now;
        (run.chips, run.rebuys) = (Some(settings.buy_in()), run.rebuys.saturating_add(1));
    });
}

/// Notes all else that a counted round has done, which left these `scores`. Returns the final
/// standings if it ended a match.
pub fn end_round(record: &mut RoomRecord, table: &Table, scores: &Scores) -> Option<Ranking> {
    let (config, progress) = (table.config(), record.edit_progress());
    (progress.round, progress.played) = (table.rounds(), progress.played.saturating_add(1));
    progress.game = table.game().saved();
    table.rebuys_due(scores).into_iter().for_each(|id| rebuy(record, id, &config.settings));
    is_match_over(record, &config.settings).then(|| finish_match(record, config))
}

/// A match also ends once too few who are in it can play on.
fn is_match_over(record: &RoomRecord, settings: &Settings) -> bool {
    let (format, is_last) = (settings.rules.format(), |rounds| record.progress().played >= rounds);
    if format.economy == Economy::Knockout {
        return settings.rounds.is_some_and(is_last) || in_the_running(record).count() < 2;
    }
    let can_go_on = |member: &&Member| {
        let Standing { chips, rebuys, rounds, .. } = standing(record, member.id, settings);
        let is_house = !matches!(member.id, PlayerId::Person(_));
        (rounds > 0 || member.access.place.is_some())
            && (is_house
                || chips >= format.least_stake
                || settings.rebuys.is_none_or(|most| rebuys < most))
    };
    let able = || record.members().iter().filter(can_go_on);
    settings.rounds.is_some_and(|rounds| {
        is_last(rounds)
            || able().count() < format.fewest
            || !able().any(|own| matches!(own.id, PlayerId::Person(_)))
    })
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
    progress.game = None;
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
            run.latest = run.latest.max(given.now.latest);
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
    let is_knockout = settings.economy() == Economy::Knockout && span != Span::All;
    let is_placed =
        |row: &RankingRow| span != Span::LastMatch || is_knockout || row.rounds > played / 2;
    let merit = |row: &RankingRow| {
        let record = Net::from_tenths(i64::from(row.wins) - i64::from(row.losses));
        let of_purse = |purse: Purse| if is_knockout { purse.chips.won() } else { purse.net };
        Reverse((is_placed(row), row.purse.map_or(record, of_purse), row.went_out))
    };
    players.sort_by(|a, b| (merit(a), a.player.folded()).cmp(&(merit(b), b.player.folded())));
    for index in 0..players.len() {
        let ahead = players.partition_point(|other| merit(other) < merit(&players[index]));
        players[index].rank = is_placed(&players[index]).then_some(1 + ahead as u32);
    }
    let (is_final, all) = (span == Span::LastMatch, span == Span::All);
    let rounds = settings.rounds.filter(|_| !all);
    let (room, game) = (room.name.clone(), settings.rules.game());
    Ranking { room, players, is_final, all, played, rounds, game, is_knockout }
}

fn row(member: &Member, settings: &Settings, span: Span) -> Option<RankingRow> {
    let Member { id, name, results, .. } = member;
    let run = match span {
        Span::Now => results.now,
        Span::LastMatch => **results.last_match.as_ref()?,
        Span::All => Run { tally: results.season(), ..results.now },
    };
    let Tally { rounds, wins, losses, pushes, net } = run.tally;
    let chips = run.chips.unwrap_or(settings.buy_in());
    let is_ledger = settings.economy().is_zero_sum() && span != Span::All;
    let last_hand = run.latest.filter(|_| is_ledger && chips.is_zero());
    let bought = is_ledger.then(|| Net::from_tenths(chips.tenths() - net.tenths()));
    let purse = Purse { net, chips, rebuys: run.rebuys, bought };
    (rounds > 0 || is_ledger && run.chips.is_some()).then(|| RankingRow {
        id: *id,
        player: name.clone(),
        rank: None,
        rounds,
        wins,
        losses,
        pushes,
        purse: settings.rules.game().has_chips().then_some(purse),
        went_out: last_hand.map(|last| (last.round, last.began_with)),
        titles: (span == Span::All).then_some(results.titles),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Name, Outcome, Seat};
    use crate::records::{Charter, RoomKey};

    #[test]
    fn a_knockout_ranks_by_who_lasted_and_within_a_hand_by_who_began_it_with_more() {
        let (name, settings) = (Name::trusted("cup"), "poker levels=9".parse().unwrap());
        let mut record =
            RoomRecord::new(Charter::new(RoomKey::public(&name, ""), name.clone(), String::new()));
        // The hand that each played last, the chips that they began it with, and those left.
        for (number, (hand, before, after)) in
            (1..).zip([(0, 1000, 0), (5, 300, 0), (5, 700, 0), (5, 3000, 4000)])
        {
            let name = Name::trusted(&format!("p{number}"));
            let who = Who { id: PlayerId::Person(number), name, seat: Seat::FIRST };
            let (before, after) = (Chips::whole(before), Chips::whole(after));
            record.enrol(who.id, &who.name);
            record.edit_progress().played = hand;
            let result = RoundResult::default().and(Outcome::Lose, after.won() + before.lost());
            count(&mut record, &who, result, after, &settings);
        }
        assert!(is_match_over(&record, &settings));
        let ranking = finish_match(&mut record, &RoomConfig { name, settings, rated: false });
        let rows: Vec<_> =
            ranking.players.iter().map(|row| (row.player.as_str(), row.rank.unwrap())).collect();
        assert_eq!(rows, [("p4", 1), ("p3", 2), ("p2", 3), ("p1", 4)]);
    }
}
