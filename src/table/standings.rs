//! How everyone who has played at this table has done, and the end of a match.

use super::{Context, Deal, Table};
use crate::engine::{Chips, Name, Seat, Standing};
use crate::protocol::{Message, Ranking};
use crate::records::{MOST_STANDINGS, Standings, StandingsRow, Tally};

impl Table {
    pub fn standings(&self) -> &Standings {
        &self.standings
    }

    pub fn ranking(&self) -> Ranking {
        Ranking::of(&self.standings, &self.config)
    }

    /// Carries on from the standings that an earlier table left.
    pub fn set_standings(&mut self, mut standings: Standings) {
        standings.rows.sort_by(|one, other| one.name.folded().cmp(other.name.folded()));
        self.standings = standings;
    }

    /// Moves a player's row to their new name. Without one, it is dropped.
    pub fn rename(&mut self, old: &Name, new: Option<Name>) {
        let row = self.row_of(old).map(|index| self.standings.rows.remove(index));
        if let Some((row, name)) = row.ok().zip(new) {
            self.put_row(StandingsRow { name, ..row });
        }
    }

    /// The rows that a finished round changes, as it leaves them, in the order of its lineup.
    pub fn rows_after(&self, deal: &Deal) -> impl Iterator<Item = StandingsRow> {
        deal.lineup.0.iter().map(|who| self.row_after(&who.name, deal, who.seat))
    }

    fn row_after(&self, name: &Name, deal: &Deal, seat: Seat) -> StandingsRow {
        let tally = self.row_of(name).map_or(Tally::ZERO, |index| self.standings.rows[index].tally);
        let tally = tally.after(deal.round.result(seat));
        StandingsRow { name: name.clone(), player: None, tally }
    }

    fn row_of(&self, name: &Name) -> Result<usize, usize> {
        self.standings.rows.binary_search_by(|row| row.name.folded().cmp(name.folded()))
    }

    fn put_row(&mut self, row: StandingsRow) {
        let (place, rows) = (self.row_of(&row.name), &mut self.standings.rows);
        match place {
            Ok(index) => rows[index] = row,
            Err(index) => {
                rows.reserve_exact(1);
                rows.insert(index, row);
                if rows.len() > MOST_STANDINGS as usize {
                    let others = (0..rows.len()).filter(|&other| other != index);
                    let least = others.min_by_key(|&other| rows[other].tally.rounds);
                    rows.remove(least.unwrap_or(index));
                }
            }
        }
    }

    pub(super) fn count_round(&mut self, deal: &Deal) {
        self.standings.played = self.standings.played.saturating_add(1);
        for who in &deal.lineup.0 {
            self.put_row(self.row_after(&who.name, deal, who.seat));
        }
    }

    /// A finished match's standings stay up until the next deal.
    pub(super) fn is_match_over(&self) -> bool {
        self.config.settings.rounds == Some(self.standings.played)
    }

    pub(super) fn end_match(&mut self, cx: &mut Context<'_>) {
        cx.announce(Message::Standings(Box::new(self.ranking())));
        for player in &mut self.players {
            player.own_standing = Some(Box::new(Standing::NEW));
            player.ready.take_if(|bet| *bet > Chips::BUY_IN);
        }
    }

    /// What someone sits down with at an unrated table, given what they `left` there. In a match,
    /// going and coming back neither loses their winnings nor undoes their losses.
    pub(super) fn starting_standing(&self, name: &Name, left: Option<Standing>) -> Standing {
        if self.config.settings.rounds.is_none() {
            return left.unwrap_or(Standing::NEW);
        }
        let Some(index) = self.row_of(name).ok().filter(|_| !self.is_match_over()) else {
            return Standing::NEW;
        };
        let Tally { rounds, wins, losses, pushes, net } = self.standings.rows[index].tally;
        let chips = Chips::BUY_IN.after(net);
        left.unwrap_or(Standing { chips, net, rounds, wins, losses, pushes, rebuys: 0 })
    }
}
