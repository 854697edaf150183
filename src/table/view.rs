//! What may be known about a table at any time.

use std::sync::Arc;
use std::time::Instant;

use super::player::Presence;
use super::{Bank, Deal, Player, Table};
use crate::engine::{Lineup, Net, Order, PlayerId, Score, SeatView, Seconds, TableView, Who};
use crate::games::{Board, Hand};
use crate::protocol::{Action, Refusal, RoomConfig, ScoreRow, Scores};
use crate::records::Place;

impl Table {
    pub fn config(&self) -> &Arc<RoomConfig> {
        &self.config
    }

    /// The table as `viewer` may see it.
    pub fn view(&self, viewer: PlayerId, bank: &dyn Bank, now: Instant) -> TableView<Board, Hand> {
        self.view_of(self.deal.as_ref().map(|deal| &deal.lineup), viewer, bank, now)
    }

    /// With the cards of the latest round, if its `lineup` is given.
    pub(super) fn view_of(
        &self,
        lineup: Option<&Lineup>,
        viewer: PlayerId,
        bank: &dyn Bank,
        now: Instant,
    ) -> TableView<Board, Hand> {
        let dealt = |id| lineup?.0.iter().find(|who| who.id == id).map(|who| who.seat);
        let seats = self.players.iter().map(|player| {
            let (seat, mut score) = (dealt(player.who.id), self.score(player, bank));
            if self.format.economy.is_zero_sum() {
                score.chips = Some(self.spare(player, bank));
            }
            SeatView {
                who: player.who.clone(),
                away: !player.is_here(),
                ready: player.ready.is_some(),
                sitting_out: player.is_on_break(),
                to_act: self.prompt_for(player, bank).map(|prompt| prompt.hand.0),
                score,
                next_bet: player.ready.filter(|pledge| !pledge.is_zero()),
                hands: seat.map_or_else(Vec::new, |seat| self.game.hands(seat)),
                place: self.game.place(seat, player.who.id == viewer),
                dealt_in: seat.is_some(),
            }
        });
        let proof = self.proof();
        TableView {
            round: self.rounds,
            playing: self.deal.is_some(),
            of_match: self.config.settings.match_round(bank.played()),
            seconds: self.running_clock().map(|end| Seconds(end.saturating_duration_since(now))),
            cards_left: proof.cards_left,
            commitment: proof.in_use.last().copied(),
            next: Some(proof.next),
            seats: seats.collect(),
            board: self.game.board(lineup, dealt(viewer)),
        }
    }

    fn score(&self, player: &Player, bank: &dyn Bank) -> Score {
        Score::of(bank.standing(player.who.id), self.format.economy.has_chips())
    }

    pub fn scores(&self, bank: &dyn Bank) -> Scores {
        self.scores_with(bank, |player| player.net)
    }

    /// For the end of the finished round, which `bank` has counted.
    pub fn final_scores(&self, bank: &dyn Bank) -> Scores {
        self.scores_with(bank, |player| Some(self.game.result(self.dealt_seat(player)?).net))
    }

    fn scores_with(&self, bank: &dyn Bank, net: impl Fn(&Player) -> Option<Net>) -> Scores {
        // A guest who has gone is left out once their name belongs to someone else here.
        let superseded =
            |p: &Player| !p.is_here() && self.people().any(|new| new.who.name == p.who.name);
        let rows = self.players.iter().filter(|player| !superseded(player)).map(|player| {
            ScoreRow::new(player.who.id, &player.who.name, self.score(player, bank), net(player))
        });
        Scores { round: self.rounds, scores: rows.collect(), summary: self.format.phrases.summary }
    }

    /// What `YES` or `NO` means for `id` now. `None` is a no to another round.
    pub fn answer(
        &self,
        id: PlayerId,
        yes: bool,
        bank: &dyn Bank,
    ) -> Result<Option<Action>, Refusal> {
        let player = &self.players[self.must_be_seated(id)?];
        let prompt = self.prompt_for(player, bank);
        match prompt.as_ref().and_then(|prompt| Some((prompt.offer?, prompt.fallback.0))) {
            Some((accept, decline)) => {
                Ok(Some(Action::Move(Order::plain(if yes { accept } else { decline }), None)))
            }
            None if player.asked => Ok(yes.then_some(Action::AGAIN)),
            None if self.invitation(player, bank).is_some() || player.is_on_break() => {
                Err(Refusal::NoQuestion(Some(self.ready_command())))
            }
            None => Err(prompt
                .map_or(Refusal::NoQuestion(None), |prompt| Refusal::NotYesOrNo(prompt.moves))),
        }
    }

    pub fn deal(&self) -> Option<&Deal> {
        self.deal.as_ref()
    }

    pub fn place_of(&self, id: PlayerId) -> Option<Place> {
        Some(self.players[self.seated(id)?].place())
    }

    /// In seat order.
    pub fn seated_players(&self) -> impl Iterator<Item = &Who> {
        self.players.iter().filter(|player| player.is_here()).map(|player| &player.who)
    }

    pub fn longest_seated(&self) -> Option<PlayerId> {
        let staying = self.people().filter(|player| !player.kicked);
        staying.min_by_key(|player| player.seated_at).map(|player| player.who.id)
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Whether `id` has a seat here, held or not, or a hand that is still to be settled.
    pub fn knows(&self, id: PlayerId) -> bool {
        let is_at_it = |p: &Player| p.presence != Presence::Away || p.is_dealt_in();
        self.players.iter().any(|player| player.who.id == id && is_at_it(player))
    }

    pub fn is_dealt_in(&self, id: PlayerId) -> bool {
        self.players.iter().any(|player| player.who.id == id && player.is_dealt_in())
    }

    pub fn has_house_players(&self) -> bool {
        self.players.iter().any(|player| player.who.is_house())
    }

    pub fn seats_taken(&self) -> usize {
        self.players.iter().filter(|player| player.is_here()).count()
    }

    /// Whether people have all the seats, or have them held.
    pub fn is_full(&self) -> bool {
        let is_theirs = |p: &&Player| {
            p.is_bound
                || !p.who.is_house() && (p.is_here() || p.has_seat() && self.host_pace.is_none())
        };
        self.players.iter().filter(is_theirs).count() >= self.config.settings.seats.into()
    }

    /// Seats taken by people, not by house players.
    pub fn people_seated(&self) -> usize {
        self.people().count()
    }

    /// How many rounds have been dealt.
    pub fn rounds(&self) -> u64 {
        self.rounds
    }

    /// Whether a round is in play that more than one connected person has a part in.
    pub fn is_shared_round(&self) -> bool {
        self.people().filter(|player| player.is_dealt_in()).count() > 1
    }
}
