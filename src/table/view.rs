//! What anyone may know about a table at any time.

use std::sync::Arc;

use super::{Lineup, Player, PlayerId, Refusal, RoomConfig, Score, Scores, Table, Who};
use crate::cards::Commitment;
use crate::game::blackjack::PlayerHand;
use crate::game::{Chips, Layout, Move, Seat, Spot, Standing};

/// The table as drawn by `LOOK`. It is built from public parts, and has no room for a hidden card.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub venue: Arc<RoomConfig>,
    pub round: u64,
    pub seats: Vec<SeatView>,
    /// The round in play, and who is in it.
    pub play: Option<(Layout, Lineup)>,
    pub cards_left: Option<usize>,
    pub commitment: Option<Commitment>,
    pub next: Commitment,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SeatView {
    pub who: Who,
    pub standing: Standing,
    /// They have gone, and their hands are still to be settled.
    pub away: bool,
    pub dealt_in: bool,
    /// Their bet for the next round, if they are ready. Zero in a game without chips.
    pub ready: Option<Chips>,
    /// The hand that the table waits on.
    pub to_act: Option<Spot>,
}

impl View {
    /// The blackjack hands in front of a player.
    pub fn hands_of(&self, seat: &SeatView) -> impl Iterator<Item = &PlayerHand> {
        let hands = match &self.play {
            Some((Layout::Blackjack { hands, .. }, _)) if seat.dealt_in => hands.as_slice(),
            _ => &[],
        };
        hands.iter().filter(|hand| hand.seat == seat.who.seat)
    }
}

/// What `YES` and `NO` would answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Insurance,
    PlayAgain,
}

impl Table {
    pub fn venue(&self) -> &Arc<RoomConfig> {
        &self.venue
    }

    pub fn view(&self) -> View {
        let seats = self.players.iter().map(|player| SeatView {
            who: player.who.clone(),
            standing: player.purse.standing,
            away: !player.is_here(),
            dealt_in: player.is_dealt_in(),
            ready: player.ready,
            to_act: self.prompt_for(player).map(|prompt| prompt.spot),
        });
        View {
            venue: Arc::clone(&self.venue),
            round: self.rounds,
            seats: seats.collect(),
            play: self.deal.as_ref().map(|deal| (deal.round.layout(), deal.lineup.clone())),
            cards_left: self.shoes.current().map(|shoe| shoe.remaining()),
            commitment: self.commitments().last(),
            next: self.shoes.next(),
        }
    }

    pub fn layout(&self) -> Option<Layout> {
        self.deal.as_ref().map(|deal| deal.round.layout())
    }

    /// The commitments of the shoes that this round has drawn from.
    pub fn commitments(&self) -> impl Iterator<Item = Commitment> {
        self.shoes.commitments()
    }

    pub fn scores(&self) -> Scores {
        // A guest who has gone is left out once their name belongs to someone else here.
        let superseded =
            |p: &Player| !p.is_here() && self.people().any(|new| new.who.name == p.who.name);
        let rows = self.players.iter().filter(|player| !superseded(player)).map(|player| Score {
            id: player.who.id,
            name: player.who.name.clone(),
            game: self.venue.settings.rules.game(),
            standing: player.purse.standing,
            net: player.net,
        });
        Scores { round: self.rounds, rows: rows.collect(), across_games: false }
    }

    pub fn question(&self, id: PlayerId) -> Result<Question, Refusal> {
        let player = &self.players[self.must_be_seated(id)?];
        match self.prompt_for(player) {
            Some(prompt) if prompt.moves.contains(Move::Decline) => Ok(Question::Insurance),
            _ if player.asked => Ok(Question::PlayAgain),
            _ if self.invitation(id).is_some() => Err(Refusal::NoQuestion(self.how_to_get_ready())),
            _ => Err(Refusal::NoQuestion("LOOK to see where things stand")),
        }
    }

    /// The seat that `id` holds, and their standing.
    pub fn place_of(&self, id: PlayerId) -> Option<(Seat, Standing)> {
        let player = &self.players[self.seated(id)?];
        Some((player.who.seat, player.purse.standing))
    }

    /// Whether `id` has a seat here, or a hand that is still to be settled.
    pub fn knows(&self, id: PlayerId) -> bool {
        self.players.iter().any(|player| player.who.id == id)
    }

    pub fn seats_taken(&self) -> usize {
        self.players.iter().filter(|player| player.is_here()).count()
    }

    /// Seats taken by people, not by house players.
    pub fn people_seated(&self) -> usize {
        self.people().count()
    }

    /// How many rounds have been dealt.
    pub fn rounds(&self) -> u64 {
        self.rounds
    }

    pub fn is_in_round(&self) -> bool {
        self.deal.is_some()
    }

    /// Whether a round is in play that more than one connected person has a part in.
    pub fn is_shared_round(&self) -> bool {
        self.people().filter(|player| player.is_dealt_in()).count() > 1
    }
}
