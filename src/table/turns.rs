//! Asking for moves, taking them, and making them for those who are not there to.

use std::time::Instant;

use super::player::{OpenTurn, Part, Player, Presence};
use super::{Choice, Event, Notice, PlayerId, Refusal, Table, Turn, TurnId};
use crate::game::blackjack::Decision;
use crate::game::{Forbidden, Move, Name, Prompt};

impl Table {
    /// What the round asks of this player, if it waits on them.
    pub(super) fn prompt_for(&self, player: &Player) -> Option<Prompt> {
        let deal = self.deal.as_ref().filter(|_| self.waits_on(player))?;
        deal.round.prompt(player.who.seat, self.spare(player))
    }

    pub(super) fn waits_on(&self, player: &Player) -> bool {
        player.is_dealt_in()
            && self.deal.as_ref().is_some_and(|deal| deal.round.waits_on(player.who.seat))
    }

    /// The prompt that `id` has to answer, or why they have none.
    pub fn check_turn(&self, id: PlayerId) -> Result<Prompt, Refusal> {
        let player = &self.players[self.must_be_seated(id)?];
        let in_duel = self.venue.settings.rules.is_duel() && player.is_dealt_in();
        self.prompt_for(player).ok_or_else(|| match self.awaited() {
            Some(other) if in_duel => Refusal::Flipped(other),
            Some(other) => Refusal::OthersTurn(other),
            None if player.ready.is_some() => Refusal::NotDealtYet,
            None => Refusal::NoRound(self.how_to_get_ready()),
        })
    }

    /// Whose move the round waits for.
    pub(super) fn awaited(&self) -> Option<Name> {
        self.players.iter().find(|player| self.waits_on(player)).map(|p| p.who.name.clone())
    }

    /// A player's own move.
    pub(super) fn choose(
        &mut self,
        index: usize,
        action: Move,
        turn: Option<TurnId>,
    ) -> Result<(), Refusal> {
        let open = |player: &Player| player.turn.map(|turn| turn.id);
        let own = open(&self.players[index]);
        let is_anothers = own.is_none() && self.players.iter().any(|other| open(other) == turn);
        if turn.is_some() && turn != own && !is_anothers {
            return Err(Refusal::StaleTurn);
        }
        let id = self.players[index].who.id;
        let prompt = self.check_turn(id)?;
        let action = if action == Move::Hit && prompt.moves.contains(Move::Flip) {
            Move::Flip
        } else {
            action
        };
        self.play(index, prompt, action, false).map_err(|forbidden| match forbidden {
            Forbidden::Unaffordable => Refusal::CannotAfford { action, legal: prompt.moves },
            _ => Refusal::IllegalMove { action, legal: prompt.moves },
        })?;

        if let Part::DealtIn { lapses, .. } = &mut self.players[index].part {
            *lapses = 0;
        }
        // Only in a duel can another's turn be open already.
        if let Some(other) = self.players.iter().find(|other| other.turn.is_some()) {
            self.tell(id, Event::Notice(Notice::WaitingForMove { name: other.who.name.clone() }));
        }
        Ok(())
    }

    fn play(
        &mut self,
        index: usize,
        prompt: Prompt,
        action: Move,
        auto: bool,
    ) -> Result<(), Forbidden> {
        let (seat, spare) = (prompt.spot.seat, self.spare(&self.players[index]));
        let played = self.with_round(auto, |round, felt| round.play(seat, action, spare, felt));
        played.unwrap_or(Err(Forbidden::NotYourTurn))?;
        self.players[index].turn = None;
        if let (Some(deal), Some(decision)) = (&mut self.deal, prompt.decision) {
            deal.choices.push(Choice { seat, decision, action });
        }
        Ok(())
    }

    /// Makes the move of a player who makes none, if the round waits on them.
    pub(super) fn play_for(&mut self, index: usize) {
        if let Some(prompt) = self.prompt_for(&self.players[index]) {
            self.play(index, prompt, prompt.fallback(), true)
                .expect("the fallback is always legal");
        }
    }

    pub(super) fn play_for_the_absent(&mut self) {
        while let Some(index) =
            self.players.iter().position(|p| self.waits_on(p) && self.is_skipped(p))
        {
            self.play_for(index);
        }
    }

    /// Whether the table moves for this player at once instead of asking.
    fn is_skipped(&self, player: &Player) -> bool {
        match player.presence {
            Presence::Left => true,
            Presence::Dropped { .. } => self.people().next().is_some(),
            Presence::Here if player.who.is_house() => self.venue.settings.rules.is_duel(),
            // With nobody to set the pace, the game goes by `Input::Step`.
            Presence::Here => {
                player.is_on_auto() && self.people().any(|p| p.is_dealt_in() && !p.is_on_auto())
            }
        }
    }

    pub(super) fn switch_to_auto(&mut self, index: usize) -> Result<(), Refusal> {
        let allowed = self.venue.settings.rules.is_duel() && self.is_playing(&self.players[index]);
        let player = &mut self.players[index];
        match &mut player.part {
            Part::DealtIn { auto, .. } if allowed => *auto = true,
            _ => return Err(Refusal::NoAuto),
        }
        player.turn = None;
        self.tell(self.players[index].who.id, Event::Notice(Notice::OnAuto));
        Ok(())
    }

    /// Whether the game plays by itself, and goes on at each [`super::Input::Step`].
    pub fn wants_step(&self) -> bool {
        self.people().any(|player| player.is_on_auto() && self.waits_on(player))
    }

    pub(super) fn step(&mut self) {
        for index in 0..self.players.len() {
            if self.players[index].is_on_auto() && self.players[index].is_here() {
                self.play_for(index);
            }
        }
    }

    /// The house player whose move it is, with the decision that the caller has to make for it.
    pub fn house_decision(&self) -> Option<(PlayerId, Decision)> {
        let player = self.players.iter().find(|p| p.who.is_house() && self.waits_on(p))?;
        Some((player.who.id, self.prompt_for(player)?.decision?))
    }

    /// Opens a turn for each player that the round waits on, and closes any other.
    pub(super) fn prompt(&mut self, now: Instant) {
        for index in 0..self.players.len() {
            let player = &self.players[index];
            if !self.waits_on(player) {
                self.players[index].turn = None;
            } else if player.turn.is_none() && !player.is_on_auto() {
                let (who, deadline) =
                    (player.who.clone(), self.time_for(player).map(|time| now + time));
                self.last_turn.0 += 1;
                self.players[index].turn =
                    Some(OpenTurn { id: self.last_turn, deadline, warned: false });
                let before = self.deal.as_mut().and_then(|deal| deal.prompted.replace(who.seat));
                let shared = self.deal.as_ref().is_some_and(|deal| deal.lineup.players().len() > 1);
                if let Some(turn) = self.open_turn(who.id, now) {
                    self.announce(Event::Turn(Turn {
                        newly: shared && before != Some(who.seat),
                        ..turn
                    }));
                }
            }
        }
    }

    /// The turn that `id` has yet to answer.
    pub fn open_turn(&self, id: PlayerId, now: Instant) -> Option<Turn> {
        let player = self.players.iter().find(|player| player.who.id == id)?;
        let turn = player.turn?;
        Some(Turn {
            id: turn.id,
            who: player.who.clone(),
            prompt: self.prompt_for(player)?,
            time: turn.deadline.map(|deadline| deadline.saturating_duration_since(now)),
            newly: false,
        })
    }
}
