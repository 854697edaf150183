//! A match as one of its bots is told it. A match is played under the names that others see, and
//! each reader's own is put back here, so that a slip could give no real name away.

use std::sync::Arc;

use tokio::time::Instant;

use super::bout::{Bout, Happening, Told};
use crate::classroom::Margin;
use crate::engine::{
    Audience, MatchRound, Name, Net, RoundStart, Score, SeatView, Seconds, TableView, Turn, TurnId,
    Who,
};
use crate::games::{self, league};
use crate::protocol::{Joined, Message, NoticeCode, ScoreRow, Scores, TableMessage};

const OUT: &str = "You are out of time, or were away, so you check or fold for the rest of this \
                   match, and are not told of its hands.";

pub struct Teller<'a> {
    bout: &'a Bout,
    side: usize,
    name: &'a Name,
}

impl<'a> Teller<'a> {
    pub fn new(bout: &'a Bout, side: usize, name: &'a Name) -> Self {
        Self { bout, side, name }
    }

    pub fn joined(&self, resumed: bool) -> Message {
        Message::Joined(Box::new(Joined {
            who: self.who(self.side),
            config: Arc::clone(&self.bout.conditions.room),
            resumed,
            was: None,
            commitment: None,
            next: None,
            others: vec![self.who(1 - self.side).name],
        }))
    }

    /// `None` for what is not for this reader.
    pub fn tell(&self, (hand, happening): &Told) -> Option<Message> {
        match happening {
            _ if !self.bout.sides[self.side].hears(*hand) => None,
            Happening::Event(audience, event) => self.event(*hand, *audience, event),
            Happening::Turn { side, id, position } => Some(self.turn(*side, *id, position.clone())),
            Happening::Out(side) => (*side == self.side).then(|| NoticeCode::Contest.saying(OUT)),
            Happening::HandEnd(scores) => {
                Some(Message::RoundEnd { scores: self.scores(*hand, *scores), void: false })
            }
        }
    }

    pub fn outcome(&self, own: Margin) -> Message {
        let verdict = ["lost to", "drew with", "beat"][own.points() as usize];
        let (opponent, Margin { score, error, .. }) = (self.who(1 - self.side).name, own);
        NoticeCode::Contest.saying(format!(
            "You {verdict} {opponent}: {score:+.0} +/- {error:.0} big blinds per 100 hands."
        ))
    }

    /// For a bot that has come back, and may have forgotten everything.
    pub fn catch_up(&self) -> Vec<Message> {
        let (Bout { hand, story, .. }, mut all) = (self.bout, vec![self.joined(true)]);
        if self.bout.sides[self.side].out_since.is_some() {
            all.push(NoticeCode::Contest.saying(OUT));
        } else {
            all.extend(story.iter().filter_map(|(to, event)| self.event(*hand, *to, event)));
            all.extend(self.look());
        }
        all
    }

    pub fn look(&self) -> Vec<Message> {
        let bout = self.bout;
        let (board, places) = league::view(&bout.duel, self.side, self.name);
        let open = bout.duel.turn().zip(bout.asked).map(|((side, at), (id, _))| (side, id, at));
        let actor = open.as_ref().map(|(side, ..)| *side);
        let seats = places.into_iter().enumerate().map(|(side, place)| SeatView {
            who: self.who(side),
            away: bout.sides[side].out_since.is_some(),
            ready: false,
            sitting_out: false,
            to_act: (actor == Some(side)).then_some(1),
            score: Score { chips: Some(bout.duel.chips(side)), ..bout.sides[side].score },
            next_bet: None,
            hands: Vec::new(),
            place,
            dealt_in: true,
        });
        let view = TableView {
            round: bout.hand.into(),
            playing: actor.is_some(),
            of_match: Some(self.of_match(bout.hand)),
            seconds: actor.and_then(|side| self.seconds(side)),
            cards_left: None,
            commitment: None,
            next: None,
            seats: seats.collect(),
            board: Some(board),
        };
        let config = Arc::clone(&bout.conditions.room);
        let table = Message::Table(Box::new(TableMessage { config, watchers: 0, view }));
        let own_turn = open.filter(|(side, ..)| *side == self.side);
        [table].into_iter().chain(own_turn.map(|(side, id, at)| self.turn(side, id, at))).collect()
    }

    pub fn score(&self) -> Vec<Message> {
        vec![Message::Score(self.scores(self.bout.hand, self.bout.scores()))]
    }

    fn event(&self, hand: u32, audience: Audience, event: &league::Event) -> Option<Message> {
        let own = &self.bout.sides[self.side].who;
        if ![Audience::Everyone, Audience::Only(own.id)].contains(&audience) {
            return None;
        }
        let (event, is_opening) = league::event(event.clone(), &own.name, self.name);
        if !is_opening {
            return Some(Message::Game(event));
        }
        let players = [0, 1].map(|side| self.who(side).name).into();
        let of_match = Some(self.of_match(hand));
        let start = RoundStart { round: hand.into(), players, offset: 0, of_match };
        let (opening, game) = (Some(Box::new(event)), self.rules().game());
        Some(Message::Round { start, opening, game, sole: None })
    }

    fn turn(&self, side: usize, id: TurnId, position: league::Position) -> Message {
        Message::Turn(Box::new(Turn {
            hand: self.who(side).only_hand(),
            id,
            moves: position.moves(),
            position: league::position(position),
            seconds: self.seconds(side),
            bet: Default::default(),
            is_handover: false,
        }))
    }

    fn scores(&self, hand: u32, scores: [(Score, Net); 2]) -> Scores {
        let rows = scores.into_iter().enumerate().map(|(side, (score, net))| {
            let who = self.who(side);
            ScoreRow::new(who.id, &who.name, score, Some(net))
        });
        let summary = self.rules().format().phrases.summary;
        Scores { round: hand.into(), scores: rows.collect(), summary }
    }

    /// What is left on a bot's clock, while it runs.
    fn seconds(&self, side: usize) -> Option<Seconds> {
        let (side, since) = (&self.bout.sides[side], self.bout.asked.map(|(_, since)| since));
        let spent = since.map(|since| Instant::now() - since).unwrap_or_default();
        side.player.row().map(|_| Seconds(side.allowance().saturating_sub(spent)))
    }

    fn of_match(&self, hand: u32) -> MatchRound {
        MatchRound { match_round: hand, match_rounds: self.bout.conditions.hands }
    }

    fn rules(&self) -> games::Rules {
        self.bout.conditions.room.settings.rules
    }

    fn who(&self, side: usize) -> Who {
        let who = self.bout.sides[side].who.clone();
        if side == self.side { Who { name: self.name.clone(), ..who } } else { who }
    }
}
