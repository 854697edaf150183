//! Who makes way in a list that is full. To refuse newcomers would let a flood shut everyone out.

use std::collections::HashMap;

use crate::server::connection::admission::Origin;

/// The place of the oldest entry from the address that has the most. The oldest is given first.
pub fn oldest_of_greediest(mut origins: impl Iterator<Item = Option<Origin>> + Clone) -> usize {
    let mut counts = HashMap::<_, usize>::new();
    origins.clone().for_each(|origin| *counts.entry(origin).or_default() += 1);
    let most = counts.values().max();
    origins.position(|origin| counts.get(&origin) == most).unwrap_or_default()
}
