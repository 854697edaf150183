//! What operators have decided, arranged so that looking it up costs the same however much it is.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::Hash;
use std::net::IpAddr;
use std::time::SystemTime;

use ipnet::IpNet;

use crate::engine::Name;
use crate::protocol::{Code, Error, for_how_long, network_of};
use crate::records::{Moderation, Penalty, RowId, Sanction, Term};

#[derive(Default)]
pub struct Rulings {
    operators: HashSet<RowId>,
    sanctions: Vec<Sanction>,
    names: HashMap<(Penalty, Name), Term>,
    networks: HashMap<IpNet, Term>,
    /// The places in `sanctions` of those that hold for the guests of a network.
    on_guests: HashMap<IpNet, Vec<usize>>,
    /// The lengths of the prefixes in `networks`.
    prefixes: BTreeSet<u8>,
    pub motd: Option<String>,
}

fn keep_longest<K: Eq + Hash>(terms: &mut HashMap<K, Term>, key: K, term: Term) {
    terms.entry(key).and_modify(|known| *known = term.max(*known)).or_insert(term);
}

impl Rulings {
    pub fn new(Moderation { operators, sanctions, motd }: Moderation) -> Self {
        let mut index =
            Self { operators: operators.into_iter().collect(), motd, ..Self::default() };
        for (place, sanction) in sanctions.iter().enumerate() {
            let Sanction { penalty, name, network, term, on_guests } = sanction;
            if let Some(name) = name {
                keep_longest(&mut index.names, (*penalty, name.clone()), *term);
            }
            let Some(network) = *network else { continue };
            if on_guests.is_some() {
                index.on_guests.entry(network).or_default().push(place);
            } else {
                keep_longest(&mut index.networks, network, *term);
                index.prefixes.insert(network.prefix_len());
            }
        }
        Self { sanctions, ..index }
    }

    /// `None` is a guest's row.
    pub fn is_operator(&self, row: Option<RowId>) -> bool {
        row.is_some_and(|row| self.operators.contains(&row))
    }

    pub fn term_of(&self, penalty: Penalty, name: &Name, now: SystemTime) -> Option<Term> {
        self.names.get(&(penalty, name.clone())).copied().filter(|term| term.holds(now))
    }

    /// Refuses a name that is banned.
    pub fn check_name(&self, name: &Name) -> Result<(), Error> {
        let now = SystemTime::now();
        self.term_of(Penalty::Ban, name, now).map_or(Ok(()), |term| {
            let how_long = for_how_long(term.left(now));
            Err(Error::new(Code::Banned, format!("{name} is banned from this server {how_long}")))
        })
    }

    pub fn is_sanctioned(&self, name: &Name, now: SystemTime) -> bool {
        Penalty::ALL.iter().any(|&penalty| self.term_of(penalty, name, now).is_some())
    }

    /// The banned networks that have this address in them, widest first.
    pub fn bans_on(&self, address: IpAddr, now: SystemTime) -> impl Iterator<Item = IpNet> {
        let address = address.to_canonical();
        let around = self.prefixes.iter().filter_map(move |&bits| IpNet::new(address, bits).ok());
        let is_banned =
            move |network: &IpNet| self.networks.get(network).is_some_and(|term| term.holds(now));
        around.map(|network| network.trunc()).filter(is_banned)
    }

    pub fn bans_address(&self, address: IpAddr) -> bool {
        self.bans_on(address, SystemTime::now()).next().is_some()
    }

    /// The longest such penalty of a guest from this address, which holds for other guests there.
    pub fn on_guests_at(
        &self,
        penalty: Penalty,
        address: IpAddr,
        now: SystemTime,
    ) -> Option<(&Sanction, Term)> {
        let all = self.on_guests.get(&network_of(address))?.iter().map(|&at| &self.sanctions[at]);
        let terms = all.filter_map(|sanction| Some((sanction, sanction.on_guests?)));
        let holding = terms.filter(|(each, term)| each.penalty == penalty && term.holds(now));
        holding.max_by_key(|&(_, term)| term)
    }

    /// Oldest first.
    pub fn in_force(&self, penalty: Penalty, now: SystemTime) -> impl Iterator<Item = &Sanction> {
        self.sanctions.iter().filter(move |each| each.penalty == penalty && each.term.holds(now))
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, UNIX_EPOCH};

    use super::*;

    fn at(millis: u64) -> SystemTime {
        UNIX_EPOCH + Duration::from_millis(millis)
    }

    fn bans(networks: &[(&str, Term)]) -> Rulings {
        let ban = |&(network, term): &(&str, Term)| Sanction {
            penalty: Penalty::Ban,
            name: Some(Name::trusted("Troll")),
            network: network.parse().ok(),
            term,
            on_guests: None,
        };
        Rulings::new(Moderation { sanctions: networks.iter().map(ban).collect(), ..<_>::default() })
    }

    #[test]
    fn a_ban_covers_its_network_and_nothing_beside_it() {
        let rulings = bans(&[("192.0.2.0/25", Term::ForGood), ("2001:db8::/64", Term::ForGood)]);
        let is_banned = |address: &str| rulings.bans_address(address.parse().unwrap());
        let inside = ["192.0.2.0", "192.0.2.127", "::ffff:192.0.2.9", "2001:db8::f:1"];
        assert_eq!(inside.map(is_banned), [true; 4]);
        assert_eq!(["192.0.2.128", "192.0.1.255", "2001:db8:0:1::"].map(is_banned), [false; 3]);
    }

    #[test]
    fn a_guests_ban_holds_for_a_time_at_their_address_and_shuts_out_no_connection() {
        let (address, name) = ([192, 0, 2, 7].into(), Name::trusted("troll"));
        let ban = Sanction {
            penalty: Penalty::Ban,
            name: Some(name.clone()),
            network: Some(network_of(address)),
            term: Term::ForGood,
            on_guests: Some(Term::Until(60)),
        };
        let rulings = Rulings::new(Moderation { sanctions: vec![ban], ..<_>::default() });
        let holds = |penalty, millis| rulings.on_guests_at(penalty, address, at(millis)).is_some();
        assert!(holds(Penalty::Ban, 59_999) && !holds(Penalty::Ban, 60_000));
        assert!(!holds(Penalty::Mute, 0) && rulings.bans_on(address, at(0)).count() == 0);
        assert!(rulings.term_of(Penalty::Ban, &name, at(60_000)).is_some());
    }

    #[test]
    fn a_ban_lasts_its_time_and_a_shorter_one_does_not_cut_it_short() {
        let term = |seconds| Term::lasting(Some(Duration::from_secs(seconds)), at(1500));
        let rulings = bans(&[("192.0.2.7/32", term(60)), ("192.0.2.7/32", term(5))]);
        let holds = |millis| {
            let by_name = rulings.term_of(Penalty::Ban, &Name::trusted("troll"), at(millis));
            (by_name.is_some(), rulings.bans_on([192, 0, 2, 7].into(), at(millis)).count())
        };
        assert_eq!([61_500, 62_000].map(holds), [(true, 1), (false, 0)]);
        assert_eq!(rulings.in_force(Penalty::Ban, at(10_000)).count(), 1);
    }
}
