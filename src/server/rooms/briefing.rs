//! What a room tells someone who comes or goes.

use std::mem::take;
use std::sync::Arc;

use super::room::Room;
use crate::engine::page::counted;
use crate::engine::{Name, Net, PlayerId};
use crate::games::Preset;
use crate::protocol::{Error, Message, Mode, NoticeCode, Retelling, RoomOptions};
use crate::records::{Member, Tally};
use crate::server::config::main_room;
use crate::server::players::Player;
use crate::server::refusing::bad_argument;
use crate::table::To;
use crate::table::standings::Span;

/// Alone and without chips, a shorter visit needs no summing up.
const LONG_VISIT: u32 = 5;

impl Room {
    pub(super) fn brief_opener(&mut self, id: PlayerId, options: &RoomOptions) {
        let config = Arc::clone(self.table.config());
        let (room, has_password) = (&config.name, self.charter().password.is_some());
        let password = if has_password { " password=..." } else { "" };
        let sentence = match config.settings.seats {
            1 => format!("You opened room {room}."),
            _ => format!(
                "You opened room {room}. Friends join it with: JOIN theirname {room}{password}"
            ),
        };
        self.tell(id, NoticeCode::Opened.saying(sentence));

        // Someone who chose a game or an option meant to open a room.
        let may_be_slip = !options.names_rules() && !self.charter().key.is_public();
        let Some(name) = self.name_of(id).filter(|_| may_be_slip) else { return };
        let tip = if has_password || !room.as_str().starts_with(char::is_uppercase) {
            format!("If you meant a friend's room, none is called {room}: check, and JOIN again.")
        } else {
            format!("If {name} {room} is your name, write it as one word: JOIN {name}_{room}")
        };
        self.tip_for_people(id, tip);
    }

    pub(super) fn brief_reopener(&mut self, id: PlayerId) {
        let sentence =
            format!("Room {} is as it was left. STANDINGS shows who leads.", self.charter().name);
        self.tell(id, NoticeCode::Kept.saying(sentence));
    }

    /// For someone who comes back: the latest chat, and how their round and their match ended.
    pub(super) async fn retell_what_was_missed(&mut self, id: PlayerId, is_back: bool) {
        let (mut round, mut is_match_over) = (None, false);
        self.books.record.amend(id, |Member { access, .. }| {
            (round, is_match_over) = (access.missed_round.take(), take(&mut access.missed_match));
        });
        if !is_back {
            return;
        }
        self.messages.extend(self.chronicle.chat().map(|line| (To::Player(id), line)));
        if round.is_some()
            && let Ok(recap) = self.recap(id, round).await
        {
            self.tell(id, recap);
        }
        if is_match_over {
            self.tell(id, Message::Standings(self.ranking(Span::LastMatch).into()));
        }
    }

    pub(super) async fn recap(
        &self,
        reader: PlayerId,
        round: Option<u64>,
    ) -> Result<Message, Error> {
        let last = self.books.record.progress().round;
        let round = round.unwrap_or(last);
        let recap = match self.late.story.as_ref().filter(|story| story.round == round) {
            Some(story) => Some(story.recap()),
            None if round == last || self.books.game.has_chips() => {
                self.directory.store.recap(self.charter().key.clone(), round).await?
            }
            None => None,
        };
        let recap = recap.ok_or_else(|| match last {
            0 => bad_argument("no round has been finished here yet"),
            _ => bad_argument(format!(
                "round {round} of this room is not kept. Its last was {last}: type RECAP"
            )),
        })?;
        Ok(Message::Recap(Box::new(Retelling::of(recap, reader, self.settings().rules))))
    }

    /// What a newcomer should know of this room.
    pub(super) async fn brief(&mut self, id: PlayerId, sitting: bool) {
        if sitting {
            self.brief_player(id).await;
        }
        if self.table.is_paused() {
            self.tell(id, NoticeCode::Paused.saying("The table is paused."));
        }
        if !self.directory.config.is_random() {
            let sentence = "The cards here are not random: the host has fixed the shuffle.";
            self.tell(id, NoticeCode::NotRandom.saying(sentence));
        }
    }

    async fn brief_player(&mut self, id: PlayerId) {
        let config = Arc::clone(self.table.config());
        if !config.rated {
            let sentence = match config.settings.rounds.map(|n| counted(n, "round", "rounds")) {
                Some(rounds) => {
                    format!("This room plays unrated matches of {rounds}, and all start level.")
                }
                None if config.settings.is_match() => {
                    "This room plays tournaments: the last with chips wins.".into()
                }
                None if config.settings.economy().is_zero_sum() => {
                    "Your chips stay in this room, and STANDINGS shows who is up.".into()
                }
                None => "This room is unrated: your chips and score here stay in it.".into(),
            };
            self.tell(id, NoticeCode::Unrated.saying(sentence));
        }
        let own = (config.settings.rules, config.settings.rounds);
        if self.table.people_seated() > 0
            && self.usual_settings().is_some_and(|usual| (usual.rules, usual.rounds) != own)
            && let Ok(other) = self.directory.alternative_to(&config.name).await
        {
            let sentence = format!(
                "Someone opened this room with other rules. For the usual ones, type: JOIN yourname {other}"
            );
            self.tell(id, NoticeCode::Tip.saying(sentence));
        }
        if let Some(name) = self.name_of(id).filter(|name| name.folded().parse::<Preset>().is_ok())
            && config.name == main_room()
        {
            let tip =
                format!("That made {name} your name. To play {name}, type: JOIN yourname {name}");
            self.tip_for_people(id, tip);
        }
    }

    /// Programs mean what they send.
    fn tip_for_people(&mut self, id: PlayerId, tip: String) {
        if self.reads_text(id) {
            self.tell(id, NoticeCode::Tip.saying(tip));
        }
    }

    pub(super) fn reads_text(&self, id: PlayerId) -> bool {
        self.audience
            .get(id)
            .is_some_and(|listener| listener.outbox.with_reader(|own| own.mode != Mode::Json))
    }

    pub(super) fn name_of(&self, id: PlayerId) -> Option<Name> {
        self.audience.player(id).map(|player| player.name())
    }

    /// Tells someone who is leaving how their visit went.
    pub(super) fn sum_up(&mut self, player: &Player, tally: Tally) {
        let Tally { rounds, wins, losses, pushes, net } = tally;
        let has_chips = self.settings().rules.game().has_chips();
        let has_company = self.books.record.ids(|own| own.results.now.tally.rounds > 0).len() > 1;
        if rounds < if has_chips || has_company { 1 } else { LONG_VISIT } {
            return;
        }
        let rounds = counted(rounds, "round", "rounds");
        let mut summary =
            format!("You played {rounds}: won {wins}, lost {losses}, pushed {pushes}");
        summary += &match net {
            _ if !has_chips => ".".to_owned(),
            Net::ZERO => ", and broke even.".to_owned(),
            _ => format!(", {net:+} chips."),
        };
        if self.table.knows(player.id) {
            summary += "\nYour last hand is still to be settled, and will count too.";
        } else if has_company
            && !self.charter().key.is_public()
            && let rows = self.ranking(Span::Now).players
            && let Some(rank) = rows.iter().find(|row| row.id == player.id).and_then(|own| own.rank)
        {
            summary += &format!("\nIn the standings, you are number {rank} of {}.", rows.len());
        }
        if has_chips && player.registered().is_none() && self.reads_text(player.id) {
            summary += "\nYour chips wait for 24 hours: to have them back, RESUME with your key.";
        }
        self.tell(player.id, NoticeCode::Summary.saying(summary));
    }
}
