//! What may be known about a table at any time.

use std::sync::Arc;
use std::time::Instant;

use super::{Bank, Deal, Player, Table};
use crate::cards::Commitment;
use crate::engine::{Net, PlayerId, Score, SeatView, Seconds, TableView, Who};
use crate::games::{Board, Hand};
use crate::protocol::{Action, Refusal, RoomConfig, ScoreRow, Scores};
use crate::records::Place;

impl Table {
    pub fn config(&self) -> &Arc<RoomConfig> {
        &self.config
    }

    /// The table as `viewer` may see it.
    pub fn view(&self, viewer: PlayerId, bank: &dyn Bank, now: Instant) -> TableView<Board, Hand> {
        let viewer = self.players.iter().find(|p| p.who.id == viewer && p.is_dealt_in());
        let seats = self.players.iter().map(|player| SeatView {
            who: player.who.clone(),
            away: !player.is_here(),
            ready: player.ready.is_some(),
            sitting_out: player.is_on_break(),
            to_act: self.prompt_for(player, bank).map(|prompt| prompt.hand.0),
            score: self.score(player, bank),
            next_bet: player.ready.filter(|_| self.format.bets.is_some()),
            hands: self.round_of(player).map_or_else(Vec::new, |round| {
                round.hands(player.who.seat, viewer.map(|viewer| viewer.who.seat))
            }),
            dealt_in: player.is_dealt_in(),
        });
        TableView {
            round: self.rounds,
            playing: self.deal.is_some(),
            of_match: self.match_round(bank),
            seconds: self.running_clock().map(|end| Seconds(end.saturating_duration_since(now))),
            cards_left: self.shoes.current().map(|shoe| shoe.remaining()),
            commitment: self.commitments().last(),
            next: self.shoes.next(),
            seats: seats.collect(),
            board: self.deal.as_ref().map(|deal| deal.round.board(&deal.lineup)),
        }
    }

    fn score(&self, player: &Player, bank: &dyn Bank) -> Score {
        Score::of(bank.standing(player.who.id), self.format.bets.is_some())
    }

    pub fn scores(&self, bank: &dyn Bank) -> Scores {
        self.scores_with(bank, |player| player.net)
    }

    /// For the end of the finished round, which `bank` has counted.
    pub fn final_scores(&self, bank: &dyn Bank) -> Scores {
        self.scores_with(bank, |player| Some(self.round_of(player)?.result(player.who.seat).net))
    }

    fn scores_with(&self, bank: &dyn Bank, net: impl Fn(&Player) -> Option<Net>) -> Scores {
        // A guest who has gone is left out once their name belongs to someone else here.
        let superseded =
            |p: &Player| !p.is_here() && self.people().any(|new| new.who.name == p.who.name);
        let rows = self.players.iter().filter(|player| !superseded(player)).map(|player| {
            ScoreRow::new(player.who.id, &player.who.name, self.score(player, bank), net(player))
        });
        Scores { round: self.rounds, scores: rows.collect(), is_duel: self.format.is_duel }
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
                Ok(Some(Action::Move(if yes { accept } else { decline }, None)))
            }
            None if player.asked => Ok(yes.then_some(Action::Again)),
            None if self.is_invited(player) || player.is_on_break() => {
                Err(Refusal::NoQuestion(Some(self.ready_command())))
            }
            None => Err(prompt
                .map_or(Refusal::NoQuestion(None), |prompt| Refusal::NotYesOrNo(prompt.moves))),
        }
    }

    /// The round in play. It is never shown to anyone as it is.
    pub fn deal(&self) -> Option<&Deal> {
        self.deal.as_ref()
    }

    /// The commitments of the shoes that this round has drawn from.
    pub fn commitments(&self) -> impl Iterator<Item = Commitment> {
        self.shoes.commitments()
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
        self.players.iter().any(|player| player.who.id == id)
    }

    pub fn is_dealt_in(&self, id: PlayerId) -> bool {
        self.players.iter().any(|player| player.who.id == id && player.is_dealt_in())
    }

    /// Whether `id` has asked to be in the next round.
    pub fn is_ready(&self, id: PlayerId) -> bool {
        self.seated(id).is_some_and(|index| self.players[index].ready.is_some())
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
            !p.who.is_house() && (p.is_here() || p.has_seat() && self.host_pace.is_none())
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
