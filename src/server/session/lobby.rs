//! The commands that need no room.

use super::Session;
use crate::game::Name;
use crate::games::Preset;
use crate::protocol::{Code, Command, Error, Message, Mode, Request, Verb};
use crate::records::Board;
use crate::server::config::main_room;
use crate::server::limits;
use crate::store::Failed;
use crate::table::{Score, Scores, Wish};

pub(super) fn not_joined() -> Error {
    Error::new(
        Code::NotSeated,
        "you are not at a table. Type JOIN and your name, like this: JOIN ann",
    )
}

impl From<Failed> for Error {
    fn from(Failed: Failed) -> Self {
        Self::new(Code::Unavailable, "the server cannot use its database just now. Try again later")
    }
}

impl Session<'_> {
    pub(super) async fn run_in_lobby(&mut self, verb: Verb, command: Command) -> Result<(), Error> {
        let said = |sentence: &str| Message::Said(verb, sentence.to_owned());
        let reply = match command {
            Command::Room(request) => return self.answer_outside(&request),
            Command::Join(join) => return self.join(*join).await,
            Command::Watch { room, password } => {
                return self.watch(room, password.as_deref()).await;
            }
            Command::Resume(key) => return self.resume(key).await,
            Command::Quit => {
                self.quit().await;
                return Ok(());
            }
            Command::Leave => {
                let room = self.leave().await.ok_or_else(not_joined)?;
                said(&format!("You have left room {room}. Type JOIN to play again, or QUIT."))
            }
            Command::Register => self.register().await?,
            Command::Rooms => {
                // With thousands of rooms this takes a while, so others go first.
                tokio::task::yield_now().await;
                self.pass.server.directory.listing()
            }
            Command::Top(board, game) => self.top(board, game).await?,
            Command::History(count) => {
                let unknown = || {
                    Error::new(
                        Code::NotRegistered,
                        "rounds are kept for registered players. Type REGISTER",
                    )
                };
                let row = self.player().and_then(|player| player.row()).ok_or_else(unknown)?;
                Message::History(self.pass.server.store.history(row, count).await?)
            }
            Command::Ignore(name, ignored) => said(&self.ignore(name, ignored)?),
            Command::Coach(true) => {
                self.check_hints()?;
                self.coached = true;
                said("The coach is on, and will point out your mistakes.")
            }
            Command::Coach(false) => {
                (self.coached, self.odds) = (false, None);
                said("The coach is off.")
            }
            Command::Mode(mode) => {
                self.pass.outbox.with_reader(|reader| reader.mode = mode);
                if mode == Mode::Json {
                    Message::Hello
                } else {
                    said(&format!("The mode is now {mode}."))
                }
            }
            Command::Help(topic) => Message::Help(topic),
            Command::Ping => said("Still here."),
        };
        self.reply(&reply);
        Ok(())
    }

    /// What a room would answer, for a connection that is in none.
    fn answer_outside(&self, request: &Request) -> Result<(), Error> {
        let reply = match (request, self.player()) {
            (Request::Rules, _) => {
                Message::Rules(self.pass.server.config.venue(&main_room(), &Wish::default())?)
            }
            (Request::Score, Some(player)) => {
                let mut accounts = player.accounts();
                accounts.sort_by_key(|&(game, _)| game);
                let rows = accounts.into_iter().map(|(game, account)| Score {
                    id: player.id,
                    name: player.name.clone(),
                    game,
                    standing: account.standing,
                    net: None,
                });
                Message::Score(Scores { round: 0, rows: rows.collect(), across_games: true })
            }
            (Request::Answer(_), _) => {
                return Err(Error { code: Code::IllegalMove, ..not_joined() });
            }
            _ => return Err(not_joined()),
        };
        self.reply(&reply);
        Ok(())
    }

    /// Unless it is named, the board is the one that suits the game at hand.
    async fn top(&self, board: Option<Board>, game: Option<Preset>) -> Result<Message, Error> {
        let server = &self.pass.server;
        let settings =
            self.room.as_ref().map_or(&server.config.settings, |room| &room.venue().settings);
        let has_chips = game.unwrap_or(settings.rules.game()).has_chips();
        let board = board.unwrap_or(if has_chips { Board::Chips } else { Board::Wins });
        Ok(Message::Top {
            board,
            rows: server.store.top(board, game, limits::LISTED_PLAYERS).await?,
        })
    }

    fn ignore(&self, name: Name, ignored: bool) -> Result<String, Error> {
        self.pass.outbox.with_reader(|reader| {
            reader.ignored.retain(|other| *other != name);
            if !ignored {
                return Ok(format!("You will see {name}'s chat again."));
            }
            if reader.ignored.len() == limits::IGNORED_NAMES {
                return Err(Error::new(
                    Code::BadArgument,
                    "you ignore too many names. Free one with IGNORE name OFF",
                ));
            }
            let sentence =
                format!("You will not see {name}'s chat. To undo that, type IGNORE {name} OFF");
            reader.ignored.push(name);
            Ok(sentence)
        })
    }
}
