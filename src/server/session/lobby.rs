//! The commands that need no room.

use super::Session;
use crate::engine::{Name, Score};
use crate::protocol::{
    Code, Command, Error, Farewell, Message, Mode, Order, OwnerCommand, RoomCommand, RoomOptions,
    ScoreRow, Scores, Verb,
};
use crate::server::config::main_room;
use crate::server::connection::CloseReason;
use crate::server::rooms::Purpose;

pub(super) fn not_joined() -> Error {
    let why = "you are not at a table. Type JOIN and your name, like this: JOIN ann";
    Error::new(Code::NotSeated, why)
}

impl Session<'_> {
    pub(super) async fn run_in_lobby(&mut self, verb: Verb, command: Command) -> Result<(), Error> {
        if let Command::Room(RoomCommand::Manage(_, OwnerCommand::Kick(name, true))) = &command
            && self.is_operator()
        {
            let reply = self.operate(verb, Ok(Order::Kick(name.clone()))).await?;
            self.reply(&reply);
            return Ok(());
        }
        let said = |sentence: &str| Message::said(verb, sentence);
        let reply = match command {
            Command::Attempt(kind) => return self.start_attempt(kind).await,
            Command::Room(command) => return self.answer_outside(&command),
            Command::Join(join) => return self.join(*join).await,
            Command::Watch { room, password } => {
                let options = RoomOptions { password, ..RoomOptions::default() };
                return self.enter(&room, Purpose::Watch, options).await;
            }
            Command::Resume(key, claimant) => return self.resume(key, claimant).await,
            Command::Quit => {
                self.leave().await;
                self.permit.outbox.close(CloseReason::Bye(Farewell::Quit));
                return Ok(());
            }
            Command::Leave => {
                let room = self.leave().await.ok_or_else(not_joined)?;
                said(&format!("You have left room {room}. Type JOIN to play again, or QUIT."))
            }
            Command::Invite { with_qr } => self.invite(with_qr).await?,
            Command::Login(name, password) => return self.login(name, password).await,
            Command::Register => return self.register().await,
            Command::Password(password) => return self.set_password(password).await,
            Command::Key { spare: false } => self.repeat_key().await?,
            Command::Key { spare: true } => self.spare_key().await?,
            Command::Unregister(name) => self.unregister(name).await?,
            Command::Link(linked) => self.link(linked).await?,
            Command::Rooms(None) => {
                self.services.directory.listing(self.player().map(|own| own.row)).await?
            }
            Command::Rooms(Some(room)) => {
                Message::Room(Box::new(self.services.directory.entrance(room).await?))
            }
            Command::Top(board, game) => self.top(board, game).await?,
            Command::Leaderboard => self.leaderboard().await?,
            Command::History(count) => self.history(count).await?,
            Command::Report(name, reason) => self.report(name, reason).await?,
            Command::Review => self.review().await?,
            Command::Ignore(name, ignored) => said(&self.ignore(name, ignored)?),
            Command::Coach(coach) => said(self.set_coach(coach)?),
            Command::Drill(kind) => return self.drill(kind).await,
            Command::Mode(mode) => {
                self.permit.outbox.with_reader(|reader| reader.mode = mode);
                if mode == Mode::Json {
                    Message::HELLO
                } else {
                    said(&format!("The mode is now {mode}."))
                }
            }
            Command::Help(topic) => said(&self.help(topic)),
            Command::Operator(order) => self.operate(verb, *order).await?,
            Command::Ping => said("Still here."),
        };
        self.reply(&reply);
        Ok(())
    }

    /// What a room would answer, for a connection that is in none.
    fn answer_outside(&self, command: &RoomCommand) -> Result<(), Error> {
        let reply = match (command, self.player()) {
            (RoomCommand::Rules, _) => {
                Message::Rules(self.services.config.room(&main_room(), &RoomOptions::default())?)
            }
            (RoomCommand::Score, Some(player)) => {
                let mut accounts = player.wallet(|wallet| wallet.accounts().to_vec());
                accounts.retain(|(game, _)| game.can_be_rated());
                accounts.sort_by_key(|&(game, _)| game);
                let rows = accounts.into_iter().map(|(game, account)| {
                    let score = Score::of(account.standing, game.has_chips());
                    let row = ScoreRow::new(player.id, &player.name(), score, None);
                    ScoreRow { game: Some(game), ..row }
                });
                let (round, summary) = Default::default();
                Message::Score(Scores { round, scores: rows.collect(), summary })
            }
            (RoomCommand::Answer(_), _) => {
                return Err(Error { code: Code::IllegalMove, ..not_joined() });
            }
            _ => return Err(not_joined()),
        };
        self.reply(&reply);
        Ok(())
    }

    fn ignore(&self, name: Name, ignored: bool) -> Result<String, Error> {
        let connection = self.services.players.connection_of(&name).map(|outbox| outbox.id);
        self.permit.outbox.with_reader(|reader| {
            if !ignored {
                reader.ignored.remove(&name, connection);
                return Ok(format!("You will see {name}'s chat again."));
            }
            reader.ignored.add(&name, connection)?;
            Ok(format!("You will not see {name}'s chat. To undo that, type IGNORE {name} OFF"))
        })
    }
}
