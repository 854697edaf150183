//! `BAN` and `UNBAN`.

use std::time::{Duration, SystemTime};

use ipnet::IpNet;

use super::{Desk, connections};
use crate::engine::Name;
use crate::protocol::{Code, Error, Farewell, Report, for_how_long, network_of, network_text};
use crate::records::{MOST_SANCTIONS, Penalty, Sanction, Term};
use crate::server::limits;
use crate::server::players::Player;
use crate::server::refusing::{bad_argument, require};
use crate::store::Decision;

impl Desk<'_> {
    /// It takes the place of any such penalty on that name, or with no name, on that network.
    async fn impose(&self, new: Sanction) -> Result<(), Error> {
        let (rulings, penalty) = (self.rulings(), new.penalty);
        let is_replaced = |old: &Sanction| {
            old.name == new.name && (new.name.is_some() || old.network == new.network)
        };
        let staying = rulings.in_force(penalty, SystemTime::now()).filter(|old| !is_replaced(old));
        let why = format!("{MOST_SANCTIONS} {penalty}s are in force. Lift some first");
        require(staying.count() < MOST_SANCTIONS, Code::ServerFull, why)?;
        Ok(self.floor.decide(Decision::Impose(new)).await?)
    }

    /// A guest could come back under any name, so it holds for the guests of their address too.
    /// That may be a school's, or someone else's next week, so it spares the registered, and ends.
    /// Returns that network, and for how long.
    pub(super) async fn penalize(
        &self,
        penalty: Penalty,
        player: &Player,
        time: Option<Duration>,
    ) -> Result<Option<(IpNet, Duration)>, Error> {
        let (name, now) = (Some(player.name()), SystemTime::now());
        // After a restart, only the penalty that is being changed knows their address.
        let known = self.rulings().in_force(penalty, now).find(|old| old.name == name).cloned();
        let network = network_of_player(player).or(known.and_then(|old| old.network));
        let network = network.filter(|_| player.registered().is_none());
        let shared = time.unwrap_or(Duration::MAX).min(limits::GUESTS_ADDRESS_TERM);
        let on_guests = network.map(|_| Term::lasting(Some(shared), now));
        let term = Term::lasting(time, now);
        self.impose(Sanction { penalty, name, network, term, on_guests }).await?;
        Ok(network.zip(Some(shared)))
    }

    pub(super) async fn ban_player(
        &self,
        name: &Name,
        time: Option<Duration>,
    ) -> Result<Report, Error> {
        let player = self.find_subject(name).await?.player;
        let guests = self.penalize(Penalty::Ban, &player, time).await?;
        // They may have come or gone while that was stored.
        let found = self.services.players.with_connection(player);
        self.remove(&found, Farewell::Banned).await;
        let others = self.remove_the_banned().await;

        let (player, from) = (&found.player, network_of_player(&found.player).map(network_text));
        let banned = format!("{} is banned {}", player.name(), for_how_long(time));
        let message = match (guests, from) {
            (Some((network, time)), _) => format!(
                "{banned}. Guests from their address, {}, are banned {}.\n\
                 That closed {} besides theirs. Registered players can still come from there.",
                network_text(network),
                for_how_long(Some(time)),
                connections(others)
            ),
            (None, Some(address)) => format!(
                "{banned}. They last came from {address}, and could return as a guest.\n\
                 To shut out everyone from there, type BAN {address} 7d"
            ),
            (None, None) if player.address().is_some() => format!(
                "{banned}, by name only, because their address is loopback.\n\
                 If they came through a proxy, set --proxy-from or --web-proxy-from."
            ),
            (None, None) => format!("{banned}."),
        };
        let address = guests.map(|(network, _)| network_text(network));
        Ok(Report::Ban { address, others, message })
    }

    pub(super) async fn ban_network(
        &self,
        network: IpNet,
        time: Option<Duration>,
    ) -> Result<Report, Error> {
        let (penalty, term) = (Penalty::Ban, Term::lasting(time, SystemTime::now()));
        let ban = Sanction { penalty, name: None, network: Some(network), term, on_guests: None };
        self.impose(ban).await?;
        let (address, others) = (network_text(network), self.remove_the_banned().await);
        let (how_long, closed) = (for_how_long(time), connections(others));
        let warning = self.warning(network);
        let message = format!("{address} is banned {how_long}. That closed {closed}.{warning}");
        Ok(Report::Ban { address: Some(address), others, message })
    }

    fn warning(&self, network: IpNet) -> &'static str {
        if self.is_console || !network.contains(&self.operator.address) {
            return "";
        }
        "\nIt is your address too: you can stay, but could not connect again."
    }

    pub(super) async fn unban_player(&self, name: Name) -> Result<String, Error> {
        let rulings = self.rulings();
        let mut bans = rulings.in_force(Penalty::Ban, SystemTime::now());
        let ban = bans.find(|ban| ban.name.as_ref() == Some(&name)).ok_or_else(|| no_ban(&name))?;
        self.floor.decide(Decision::LiftFromName(Penalty::Ban, name.clone())).await?;
        let address = ban.network.map(|network| format!(" {}", self.state_of(network)));
        Ok(format!("{name} is no longer banned.{}", address.unwrap_or_default()))
    }

    pub(super) async fn unban_network(&self, network: IpNet) -> Result<String, Error> {
        let rulings = self.rulings();
        let around: Vec<_> = rulings.bans_on(network.addr(), SystemTime::now()).collect();
        let on_guests = rulings.on_guests_at(Penalty::Ban, network.addr(), SystemTime::now());
        if !around.contains(&network)
            && on_guests.is_none_or(|(ban, _)| ban.network != Some(network))
        {
            let wider = around.iter().find(|wider| wider.contains(&network));
            let part = |&wider| bad_argument(part_of(network, wider));
            return Err(wider.map_or_else(|| no_ban(&network_text(network)), part));
        }
        self.floor.decide(Decision::LiftFromNetwork(network)).await?;
        Ok(self.state_of(network))
    }

    /// What holds of a network once one ban on it is lifted.
    fn state_of(&self, network: IpNet) -> String {
        let (rulings, address) = (self.rulings(), network_text(network));
        let now = SystemTime::now();
        let on_guests = rulings.on_guests_at(Penalty::Ban, network.addr(), now);
        let mut bans =
            rulings.bans_on(network.addr(), now).chain(on_guests.and_then(|(ban, _)| ban.network));
        match bans.find(|ban| ban.contains(&network)) {
            None => format!("{address} can connect again."),
            Some(same) if same == network => format!("Another ban still covers {address}."),
            Some(wider) => format!("{}.", part_of(network, wider)),
        }
    }
}

/// Loopback is everyone's.
fn network_of_player(player: &Player) -> Option<IpNet> {
    player.address().filter(|address| !address.is_loopback()).map(network_of)
}

fn part_of(network: IpNet, wider: IpNet) -> String {
    format!("{} is part of {wider}, which is banned as a whole", network_text(network))
}

fn no_ban(on: &dyn std::fmt::Display) -> Error {
    bad_argument(format!("{on} is not banned. BANS lists those who are"))
}
