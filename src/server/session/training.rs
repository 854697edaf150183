//! `HINT`, `COACH`, `COUNT`, `CHART` and `DRILL`. The room says what the player may know, and the
//! connection has the advice worked out, so that no table waits for it.

use super::Session;
use crate::engine::page::series;
use crate::engine::{OptionValue, Setting, Word};
use crate::games::{Event, Preset};
use crate::protocol::{Coach, Code, Error, Join, Refusal, RoomCommand, RoomOptions, verbs};
use crate::server::refusing::require;
use crate::server::rooms::Request;

impl Session<'_> {
    pub(super) fn set_coach(&self, coach: Coach) -> Result<&'static str, Error> {
        if coach != Coach::Off {
            self.check_hints()?;
        }
        self.permit.outbox.with_reader(|reader| reader.coach = coach);
        Ok(match coach {
            Coach::Off => "The coach is off.",
            Coach::On => "The coach is on, and will point out your mistakes by basic strategy.",
            Coach::Count => "The coach is on, and will judge your moves by the cards left.",
        })
    }

    fn coaching(&self) -> Coach {
        self.permit.outbox.with_reader(|reader| reader.coach)
    }

    /// Before a move. A registered player's first brings in the odds that find their mistakes.
    pub(super) fn wants_odds(&self) -> bool {
        let is_first = || {
            let player = self.player().filter(|player| player.registered().is_some());
            player.is_some_and(|own| own.decisions.rules(self.room_config().as_ref()).is_none())
        };
        self.coaching() != Coach::Off || is_first()
    }

    /// Adds the coach's word to a move, which goes ahead without it if it cannot be had.
    pub(super) async fn coach(&self, command: &mut RoomCommand) {
        if let Ok(Some(lesson)) = self.study(command).await {
            *command = RoomCommand::Advised(Box::new((lesson, Some(command.clone()))));
        }
    }

    /// A game with no odds answers for itself.
    pub(super) async fn ask(&self, command: &mut RoomCommand) -> Result<(), Error> {
        self.check_hints()?;
        if let Some(answer) = self.study(command).await? {
            *command = RoomCommand::Advised(Box::new((answer, None)));
        }
        Ok(())
    }

    async fn study(&self, command: &RoomCommand) -> Result<Option<Event>, Error> {
        let (cache, origin) = (&self.services.odds, self.permit.origin());
        let odds = self.unless_closed(cache.get(self.rules(), origin, false)).await??;
        let Some((odds, room)) = odds.zip(self.room.as_ref()) else { return Ok(None) };
        let study = room.ask(|done| Request::Study(self.id(), Box::new(command.clone()), done));
        let Some(study) = study.await?? else { return Ok(None) };
        let work = move || (study.work)(&odds);
        let answer = match study.is_slow {
            true => self.unless_closed(cache.in_turn(origin, work)).await??,
            false => work(),
        };
        answer.map_err(|why| Refusal::of_order(why, verbs::HINT, Vec::new()).into())
    }

    /// Moves to the player's own room for drills, which is named and locked after their key.
    pub(super) async fn drill(&mut self, kind: Word) -> Result<(), Error> {
        self.check_hints()?;
        let why = "an attempt has no drills. Finish it first";
        require(self.attempt.is_none(), Code::NoHints, why)?;
        let (player, rules) = (self.named()?, self.rules());
        let has_drills =
            |game: &Preset| game.rules().options().iter().any(|&(key, _)| key == "drill");
        let games = series(Preset::all().filter(has_drills), "or");
        let why = format!("this game has no drills. Join a table of {games} first");
        require(has_drills(&rules.game()), Code::IllegalMove, why)?;
        let drill = [("drill", OptionValue::Short(kind)), ("seats", OptionValue::Number(1))];
        let options = rules.options().into_iter().filter(|(_, value)| *value != OptionValue::Unset);
        let settings: Vec<_> = options
            .filter(|&(key, _)| key != "drill")
            .chain(drill)
            .map(|(key, value)| Setting { key: key.to_owned(), value: value.to_string() })
            .collect();
        rules.with(&settings[..settings.len() - 1])?;

        // A review grades what is left of the visit.
        self.review().await?;
        if let Some(row) = player.registered() {
            player.decisions.save_mistakes(row, &self.services.store).await;
            player.decisions.recall(self.services.store.mistakes(row).await?);
        }
        let has_deals = kind.word() != "mistakes" || !player.decisions.mistakes().is_empty();
        let why = "you have made no mistakes yet. Try DRILL hard, soft or pairs";
        require(has_deals, Code::IllegalMove, why)?;

        let secret = hex::encode(player.key().0);
        let room = format!("drill-{}", &secret[..8]).parse()?;
        // Its rules can change only while it is empty.
        if self.room_name().as_ref() == Some(&room) {
            self.leave().await;
        }
        let password = Some(secret[8..32].to_owned());
        let options = RoomOptions { game: Some(rules.game()), settings, password, new: None };
        if self.coaching() == Coach::Off {
            self.set_coach(Coach::On)?;
        }
        self.tip("This is a drill, with the coach on. JOIN with your name and a room ends it.");
        self.join(Join { name: None, room: Some(room), options }).await
    }
}
