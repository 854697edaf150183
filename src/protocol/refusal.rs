use crate::engine::page::series;
use crate::engine::{Chips, CommandKind, Forbidden, Ground, MoveName, Name};
use crate::games::COMMANDS;

/// Why a table refused an input. Each message says what to do instead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("you are only watching. To take a seat, type JOIN, your name and {0}")]
    NotSeated(Name),
    #[error("room {0} is full. Type WATCH {0} to look on, or join another room")]
    RoomFull(Name),
    #[error("there is no free seat for a house player. Try again once one is free")]
    NoSeatForHouse,
    #[error("no house player is seated. BOT seats one")]
    NoHousePlayer,
    #[error("it is {0}'s turn. Wait for your prompt")]
    OthersTurn(Name),
    #[error("you have {0} already. Wait for {1}")]
    AlreadyMoved(&'static str, Name),
    #[error("no round is in play. Type {0} to be dealt in")]
    NoRound(&'static str),
    #[error("no round is in play yet. You are ready, so wait for the deal")]
    NotDealtYet,
    #[error("that turn is over. Type LOOK to see where things stand")]
    StaleTurn,
    #[error("too late: the clock has answered for you. If you still mean it, type it again")]
    LateAnswer,
    #[error("you cannot {action} now. You can {}", either(legal))]
    IllegalMove { action: MoveName, legal: Vec<MoveName> },
    #[error("you have too few chips to {action}. You can {}", either(legal))]
    CannotAfford { action: MoveName, legal: Vec<MoveName> },
    #[error("you are still in this round. Finish it first: LOOK shows it")]
    StillPlaying,
    #[error("there is no question to answer. Type {}", what_to_type(*.0))]
    NoQuestion(Option<&'static str>),
    #[error("there is no question to answer with yes or no. You can {}", either(.0))]
    NotYesOrNo(Vec<MoveName>),
    #[error("this game has no chips. Type AGAIN to be dealt in")]
    NoBetting,
    #[error("{1}")]
    Game(Ground, String),
    #[error("room {0} has a tournament that is past its first level. Type WATCH {0} to look on")]
    TooLate(Name),
    #[error("REBUY tops you up to {0} chips, and you have that many")]
    FullStack(Chips),
    #[error("REBUY is for when you have under {0} chips, and nothing at stake")]
    NoRebuy(Chips),
    #[error("you have no rebuys left. You can watch, until a new match or the owner's RESET")]
    NoMoreRebuys,
}

impl Refusal {
    /// `legal` are the moves on offer, if `verb` answered a turn.
    pub fn of_order(why: Forbidden, verb: MoveName, legal: Vec<MoveName>) -> Self {
        match why {
            Forbidden::Illegal => Self::IllegalMove { action: verb, legal },
            Forbidden::Unaffordable => Self::CannotAfford { action: verb, legal },
            Forbidden::StillPlaying => Self::StillPlaying,
            Forbidden::Because(ground, words) => Self::Game(ground, words),
            Forbidden::Foreign => {
                let words = COMMANDS.iter().copied().flatten().find_map(|spec| match spec.kind {
                    CommandKind::Request { elsewhere, .. } if spec.name == verb => Some(elsewhere),
                    _ => None,
                });
                let words = words.unwrap_or("this game has no such command");
                Self::Game(Ground::IllegalMove, words.to_owned())
            }
        }
    }
}

fn either(moves: &[MoveName]) -> String {
    series(moves.iter().map(|action| action.capitals()), "or")
}

fn what_to_type(ready: Option<&str>) -> String {
    ready.map_or("LOOK to see where things stand".to_owned(), |ready| {
        format!("{ready} to be dealt in")
    })
}
