use crate::games::Event;
use crate::games::blackjack::Event::{Bet, Card, Hole};
use crate::protocol::Message;

/// Follows a room's public events, and finds any that is lost, repeated or out of order.
#[derive(Default)]
pub struct Sequence {
    round: u64,
    in_round: bool,
    turn: u64,
    /// Cards seen to leave the current shoe.
    dealt: usize,
    /// Turns less moves. A move that the load did not make would show here too.
    open_turns: usize,
    results: usize,
}

impl Sequence {
    pub fn check(&mut self, event: &Message, players: usize) -> Result<(), &'static str> {
        let require = |holds: bool, fault| if holds { Ok(()) } else { Err(fault) };
        use Message::*;
        let during_round =
            matches!(event, Game(_) | Turn(_) | Move(_) | Result(_) | RoundEnd { .. })
                && !matches!(event, Game(Event::Blackjack(Bet { .. })));
        require(self.in_round || !during_round, "play outside a round")?;
        match event {
            Shuffle(_) => self.dealt = 0,
            Game(Event::Blackjack(Card { hole: false, .. } | Hole)) => self.dealt += 1,
            Round { start, .. } => {
                let is_next = !self.in_round && start.round == self.round + 1;
                require(is_next, "a round out of sequence")?;
                require(start.offset == self.dealt, "more or fewer cards than the shoe has dealt")?;
                (self.round, self.in_round, self.results) = (start.round, true, 0);
            }
            Turn(turn) => {
                require(turn.id.0 == self.turn + 1, "a turn out of sequence")?;
                self.turn = turn.id.0;
                self.open_turns += 1;
            }
            Move(_) => {
                self.open_turns = self.open_turns.checked_sub(1).ok_or("a move without a turn")?
            }
            Result(_) => self.results += 1,
            RoundEnd { scores, .. } => {
                let is_due = scores.round == self.round && self.open_turns == 0;
                require(is_due, "a round's end out of sequence")?;
                require(self.results == players, "a round without one result for each player")?;
                self.in_round = false;
            }
            _ => {}
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const EVENTS: [&str; 10] = [
        r#""round","round":1,"offset":0"#,
        r#""card""#,
        r#""hole""#,
        r#""turn","id":1"#,
        r#""move""#,
        r#""card""#,
        r#""result""#,
        r#""round_end","round":1"#,
        r#""round","round":2,"offset":3"#,
        r#""turn","id":2"#,
    ];
    /// The other fields of all those types.
    const REST: &str = r#""player":"ann","seat":1,"hand":1,"players":[],"card":"9H","cards":[],
        "total":9,"soft":false,"dealer":"TS","moves":[],"move":"hit","auto":false,
        "outcome":"win","reason":"higher","scores":[]"#;

    fn is_whole(events: &[&str]) -> bool {
        let mut sequence = Sequence::default();
        let rules = Some(crate::testing::preset("casino").rules());
        let read = |event| Message::from_json(&format!(r#"{{"type":{event},{REST}}}"#), rules);
        events.iter().all(|event| sequence.check(&read(event).unwrap(), 1).is_ok())
    }

    #[test]
    fn any_lost_or_repeated_event_is_found() {
        assert!(is_whole(&EVENTS));
        for index in 0..EVENTS.len() - 1 {
            assert!(!is_whole(&[&EVENTS[..index], &EVENTS[index + 1..]].concat()), "lost {index}");
            assert!(!is_whole(&[&EVENTS[..=index], &EVENTS[index..]].concat()), "repeated {index}");
        }
    }
}
