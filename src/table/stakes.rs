//! What players have on the table and can still put there, and getting more.

use super::player::Presence;
use super::{Bank, Context, Player, Table};
use crate::engine::{Chips, Economy, PlayerId};
use crate::protocol::{Message, NoticeCode, Refusal, Scores};

impl Table {
    pub(super) fn report_stakes(&self, bank: &mut dyn Bank) {
        for player in self.players.iter().filter(|player| !player.who.is_house()) {
            bank.set_stake(player.who.id, Some(self.stake(player)));
        }
    }

    /// All that the player has put on this table, for this round and the next.
    pub(super) fn stake(&self, player: &Player) -> Chips {
        self.in_round(player) + player.ready.unwrap_or_default()
    }

    fn in_round(&self, player: &Player) -> Chips {
        self.dealt_seat(player).map_or(Chips::ZERO, |seat| self.game.stake(seat))
    }

    /// What the player could still stake. Winnings count once the round has ended.
    pub(super) fn spare(&self, player: &Player, bank: &dyn Bank) -> Chips {
        match self.format.economy {
            Economy::NoChips => Chips::ZERO,
            _ => bank.available(player.who.id).saturating_sub(self.in_round(player)),
        }
    }

    pub(super) fn has_chips(&self, player: &Player, bank: &dyn Bank) -> bool {
        bank.standing(player.who.id).chips >= self.format.least_stake
    }

    /// Gives back a pledge that the player can no longer afford.
    pub(super) fn check_pledge(&mut self, id: PlayerId, cx: &mut Context<'_>) {
        let Some(index) = self.seated(id) else { return };
        let (player, who) = (&self.players[index], self.players[index].who.clone());
        if self.stake(player) > cx.bank.available(id) {
            let asker = self.asker(player, &who, cx.bank);
            self.with_game(false, cx, |game, host| game.return_pledge(&asker, host));
            self.players[index].ready = None;
            self.repeat_question(id, cx);
        }
    }

    pub(super) fn may_rebuy(&self, id: PlayerId, bank: &dyn Bank) -> bool {
        self.config.settings.rebuy_limit().is_none_or(|most| bank.standing(id).rebuys < most)
    }

    pub(super) fn check_rebuy(&self, index: usize, bank: &dyn Bank) -> Result<(), Refusal> {
        let (player, least) = (&self.players[index], self.format.least_stake);
        let (id, buy_in) = (player.who.id, self.config.settings.buy_in());
        let chips = bank.standing(id).chips;
        let has_stake = bank.available(id) < chips || self.stake(player) > Chips::ZERO;
        match self.format.economy {
            Economy::NoChips => Err(Refusal::NoBetting),
            Economy::House if chips >= least || has_stake => Err(Refusal::NoRebuy(least)),
            _ if !self.may_rebuy(id, bank) => Err(Refusal::NoMoreRebuys),
            _ if self.spare(player, bank) >= buy_in => Err(Refusal::FullStack(buy_in)),
            _ => Ok(()),
        }
    }

    pub(super) fn rebuy_after_round(
        &mut self,
        index: usize,
        cx: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        self.check_rebuy(index, cx.bank)?;
        self.players[index].wants_rebuy = true;
        let (buy_in, round) = (self.config.settings.buy_in(), self.format.phrases.round);
        let sentence = format!("If you have under {buy_in} after this {round}, you are topped up.");
        cx.tell(self.players[index].who.id, NoticeCode::Waiting.saying(sentence));
        Ok(())
    }

    /// Whose rebuys the bank makes along with a round that has left these scores.
    pub fn rebuys_due(&self, Scores { scores, .. }: &Scores) -> Vec<PlayerId> {
        let buy_in = Some(self.config.settings.buy_in());
        let is_short = |id| scores.iter().any(|row| row.id == id && row.score.chips < buy_in);
        let asked = self.players.iter().filter(|player| player.wants_rebuy);
        asked.map(|player| player.who.id).filter(|&id| is_short(id)).collect()
    }

    pub(super) fn rebought(&mut self, index: usize, cx: &mut Context<'_>) {
        self.players[index].active_at = cx.now;
        self.announce_rebuy(index, cx);
        self.repeat_question(self.players[index].who.id, cx);
    }

    pub(super) fn announce_rebuy(&self, index: usize, cx: &mut Context<'_>) {
        let who = self.players[index].who.clone();
        cx.announce(Message::Rebuy { chips: cx.bank.standing(who.id).chips, who });
    }

    /// Between rounds: notes who is in a knockout, and forgets the absent who no longer are.
    pub(super) fn rebind(&mut self, bank: &mut dyn Bank) {
        if self.deal.is_some() {
            return;
        }
        let is_knockout = self.format.economy == Economy::Knockout;
        self.players.retain_mut(|player| {
            let id = player.who.id;
            player.is_bound = is_knockout && bank.standing(id).is_in_the_running();
            let stays = player.is_bound || player.presence != Presence::Away;
            if !stays {
                bank.set_stake(id, None);
            }
            stays
        });
    }
}
