//! `BAN` and `UNBAN`.

use std::time::{Duration, SystemTime};

use ipnet::IpNet;

use super::{Desk, connections};
use crate::engine::Name;
use crate::protocol::{Code, Error, Farewell, Report, for_how_long, network_of, network_text};
use crate::records::{MOST_SANCTIONS, Penalty, Sanction, Term};
use crate::store::Decision;

impl Desk<'_> {
    pub(super) async fn impose(
        &self,
        penalty: Penalty,
        name: Option<Name>,
        network: Option<IpNet>,
        time: Option<Duration>,
    ) -> Result<(), Error> {
        let now = SystemTime::now();
        if self.rulings().in_force(penalty, now).count() >= MOST_SANCTIONS {
            let message = format!("{MOST_SANCTIONS} {penalty}s are in force. Lift some first");
            return Err(Error::new(Code::ServerFull, message));
        }
        let sanction = Sanction { penalty, name, network, term: Term::lasting(time, now) };
        Ok(self.floor.decide(Decision::Impose(sanction)).await?)
    }

    /// A guest could come back under any name, so their address is banned too.
    pub(super) async fn ban_player(
        &self,
        name: &Name,
        time: Option<Duration>,
    ) -> Result<Report, Error> {
        let found = self.find_subject(name).await?;
        let address = found.player.address();
        let address = address.filter(|_| found.player.registered().is_none());
        let network = address.filter(|address| !address.is_loopback()).map(network_of);
        self.impose(Penalty::Ban, Some(found.player.name()), network, time).await?;
        // They may have come or gone while that was stored.
        let found = self.services.players.with_connection(found.player);
        self.remove(&found, Farewell::Banned).await;
        let others = self.remove_the_banned().await;

        let banned = format!("{} is banned {}", found.player.name(), for_how_long(time));
        let message = match (network, address) {
            (Some(network), _) => {
                let sharing = match others {
                    0 => "No other connection shares it.".to_owned(),
                    1 => "1 other connection shared it, and is closed.".to_owned(),
                    _ => format!("{others} other connections shared it, and are closed."),
                };
                let (address, warning) = (network_text(network), self.warning(network));
                format!("{banned}, and so is their address, {address}.\n{sharing}{warning}")
            }
            (None, Some(_)) => format!(
                "{banned}, by name only, because their address is loopback.\n\
                 If they came through a proxy, set --proxy-from or --web-proxy-from."
            ),
            (None, None) => format!("{banned}."),
        };
        Ok(Report::Ban { address: network.map(network_text), others, message })
    }

    pub(super) async fn ban_network(
        &self,
        network: IpNet,
        time: Option<Duration>,
    ) -> Result<Report, Error> {
        self.impose(Penalty::Ban, None, Some(network), time).await?;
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
        if !around.contains(&network) {
            let wider = around.iter().find(|wider| wider.contains(&network));
            let part = |&wider| Error::new(Code::BadArgument, part_of(network, wider));
            return Err(wider.map_or_else(|| no_ban(&network_text(network)), part));
        }
        self.floor.decide(Decision::LiftFromNetwork(network)).await?;
        Ok(self.state_of(network))
    }

    /// What holds of a network once one ban on it is lifted.
    fn state_of(&self, network: IpNet) -> String {
        let (rulings, address) = (self.rulings(), network_text(network));
        match rulings.bans_on(network.addr(), SystemTime::now()).find(|ban| ban.contains(&network))
        {
            None => format!("{address} can connect again."),
            Some(same) if same == network => format!("Another ban still covers {address}."),
            Some(wider) => format!("{}.", part_of(network, wider)),
        }
    }
}

fn part_of(network: IpNet, wider: IpNet) -> String {
    format!("{} is part of {wider}, which is banned as a whole", network_text(network))
}

fn no_ban(on: &dyn std::fmt::Display) -> Error {
    Error::new(Code::BadArgument, format!("{on} is not banned. BANS lists those who are"))
}
