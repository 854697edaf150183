//! What a room tells someone who comes or goes.

use std::sync::Arc;

use super::Room;
use crate::engine::page::counted;
use crate::engine::{Name, Net, PlayerId};
use crate::games::Preset;
use crate::protocol::{Mode, NoticeCode, RoomOptions};
use crate::records::Tally;
use crate::server::config::main_room;
use crate::server::players::Player;

/// Alone and without chips, a shorter visit needs no summing up.
const LONG_VISIT: u32 = 5;

impl Room {
    pub(super) fn brief_opener(&mut self, id: PlayerId, options: &RoomOptions) {
        let config = Arc::clone(self.table.config());
        let (room, has_password) = (&config.name, config.settings.has_password());
        let password = if has_password { " password=..." } else { "" };
        let sentence = format!(
            "You opened room {room}. Friends join it with: JOIN theirname {room}{password}"
        );
        self.tell(id, NoticeCode::Opened.saying(sentence));

        // Someone who chose a game or an option meant to open a room.
        let chose = options.game.is_some() || options.settings.len() > usize::from(has_password);
        let Some(name) = self.name_of(id).filter(|_| !chose && self.ownership.is_some()) else {
            return;
        };
        let tip = if has_password || !room.as_str().starts_with(char::is_uppercase) {
            format!("If you meant a friend's room, none is called {room}: check, and JOIN again.")
        } else {
            format!("If {name} {room} is your name, write it as one word: JOIN {name}_{room}")
        };
        self.tip_for_people(id, tip);
    }

    /// What a newcomer should know of this room.
    pub(super) fn brief(&mut self, id: PlayerId, sitting: bool) {
        if sitting {
            self.brief_player(id);
        }
        if self.table.is_paused() {
            self.tell(id, NoticeCode::Paused.saying("The table is paused."));
        }
        if !self.directory.config.is_random() {
            let sentence = "The cards here are not random: the host has fixed the shuffle.";
            self.tell(id, NoticeCode::NotRandom.saying(sentence));
        }
    }

    fn brief_player(&mut self, id: PlayerId) {
        let config = Arc::clone(self.table.config());
        if !config.rated {
            let sentence = match config.settings.rounds.map(|n| counted(n, "round", "rounds")) {
                Some(rounds) => {
                    format!("This room plays unrated matches of {rounds}, and all start level.")
                }
                None => {
                    "This room is unrated: chips and score start afresh, and last for this visit."
                        .into()
                }
            };
            self.tell(id, NoticeCode::Unrated.saying(sentence));
        }
        let usual = self.directory.config.public_settings(&config.name);
        if self.table.people_seated() > 0
            && usual.is_some_and(|usual| {
                (usual.rules, usual.rounds) != (config.settings.rules, config.settings.rounds)
            })
        {
            let other = self.directory.alternative_to(&config.name);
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
        self.roster
            .outbox(id)
            .is_some_and(|outbox| outbox.with_reader(|own| own.mode != Mode::Json))
    }

    pub(super) fn name_of(&self, id: PlayerId) -> Option<Name> {
        self.roster.player(id).map(|player| player.name.clone())
    }

    /// Tells someone who is leaving how their visit went.
    pub(super) fn sum_up(&mut self, player: &Player) {
        let tally = player.visit().map_or(Tally::ZERO, |visit| visit.tally);
        let Tally { rounds, wins, losses, pushes, net } = tally;
        let has_chips = self.table.config().settings.rules.game().has_chips();
        let has_company = self.table.standings().rows.len() > 1;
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
        } else if has_company && self.ownership.is_some() {
            let players = self.table.ranking().players;
            if let Some(own) = players.iter().find(|row| row.player == player.name) {
                summary += &format!(
                    "\nIn the standings, you are number {} of {}.",
                    own.rank,
                    players.len()
                );
            }
        }
        self.tell(player.id, NoticeCode::Summary.saying(summary));
    }
}
