use crate::engine::page::series;
use crate::engine::{Chips, MoveName, Name};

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
    #[error("AUTO is for a game of War that you are playing")]
    NoAuto,
    #[error("this game has no chips. Type AGAIN to be dealt in")]
    NoBetting,
    #[error("bets here are whole chips from {min} to {max}. Try BET {min}")]
    BadBet { min: Chips, max: Chips },
    #[error("you have no bet to take back. BET and an amount places one")]
    NoBet,
    #[error("you have only {0} chips free. Bet less")]
    TooFewChips(Chips),
    #[error("you cannot meet the minimum bet. Type REBUY once your hands are settled")]
    Broke,
    #[error("REBUY is for when you have under {0} chips, and nothing at stake")]
    NoRebuy(Chips),
    #[error("you have no rebuys left. You can watch, until a new match or the owner's RESET")]
    NoMoreRebuys,
}

fn either(moves: &[MoveName]) -> String {
    series(moves.iter().map(|action| action.capitals()), "or")
}

fn what_to_type(ready: Option<&str>) -> String {
    ready.map_or("LOOK to see where things stand".to_owned(), |ready| {
        format!("{ready} to be dealt in")
    })
}
