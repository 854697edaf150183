use crate::client::heard::Heard;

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
    pub fn check(&mut self, heard: &Heard<'_>, players: usize) -> Result<(), &'static str> {
        let require = |holds: bool, fault| if holds { Ok(()) } else { Err(fault) };
        let during_round = matches!(
            heard.kind,
            "card" | "hole" | "turn" | "move" | "battle" | "result" | "round_end"
        );
        require(self.in_round || !during_round, "play outside a round")?;
        match heard.kind {
            "shuffle" => self.dealt = 0,
            "card" | "hole" => self.dealt += usize::from(!heard.hole),
            "round" => {
                require(
                    !self.in_round && heard.round == self.round + 1,
                    "a round out of sequence",
                )?;
                require(heard.offset == self.dealt, "more or fewer cards than the shoe has dealt")?;
                (self.round, self.in_round, self.results) = (heard.round, true, 0);
            }
            "turn" => {
                require(heard.id == self.turn + 1, "a turn out of sequence")?;
                self.turn = heard.id;
                self.open_turns += 1;
            }
            "move" => {
                self.open_turns = self.open_turns.checked_sub(1).ok_or("a move without a turn")?
            }
            "result" => self.results += 1,
            "round_end" => {
                require(
                    heard.round == self.round && self.open_turns == 0,
                    "a round's end out of sequence",
                )?;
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
        r#"{"type":"round","round":1,"offset":0}"#,
        r#"{"type":"card"}"#,
        r#"{"type":"hole"}"#,
        r#"{"type":"turn","id":1}"#,
        r#"{"type":"move"}"#,
        r#"{"type":"card"}"#,
        r#"{"type":"result"}"#,
        r#"{"type":"round_end","round":1}"#,
        r#"{"type":"round","round":2,"offset":3}"#,
        r#"{"type":"turn","id":2}"#,
    ];

    fn is_whole(events: &[&str]) -> bool {
        let mut sequence = Sequence::default();
        events.iter().all(|line| sequence.check(&serde_json::from_str(line).unwrap(), 1).is_ok())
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
