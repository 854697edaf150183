//! Names for the board, which say nothing of whose they are.

use std::collections::HashSet;

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::engine::Name;

const KINDS: &str = "Amber Arctic Azure Brisk Cedar Cobalt Comet Copper Coral Delta Dune Ember \
    Fern Flint Forest Frost Harbour Indigo Jade Lunar Maple Meadow Misty Ocean Opal Pine Polar \
    Quartz River Silver Solar Storm Summit Teal Velvet Willow";
const ANIMALS: &str = "Badger Bison Condor Crane Dolphin Eagle Egret Elk Falcon Finch Fox Gecko \
    Hare Hawk Heron Ibis Jaguar Koala Lark Lynx Marten Moose Newt Orca Osprey Otter Owl Panda \
    Puffin Raven Robin Salmon Seal Tiger Wolf Wren";

pub struct Aliases {
    taken: HashSet<Name>,
    words: [Vec<&'static str>; 2],
}

impl Aliases {
    pub fn beside(taken: impl IntoIterator<Item = Name>) -> Self {
        let words = [KINDS, ANIMALS].map(|list| list.split(' ').collect());
        Self { taken: taken.into_iter().collect(), words }
    }

    /// Such as `Amber_Heron`. A very large class also has `Amber_Heron_42`.
    pub fn draw(&mut self) -> Name {
        let rng = &mut rand::rng();
        for tries in 0.. {
            let words = self.words.each_ref().map(|list| *list.choose(rng).expect("a full list"));
            let mut text = words.join("_");
            if tries >= 4 {
                text += &format!("_{}", rng.random_range(2..100));
            }
            let alias = Name::trusted(&text);
            if self.taken.insert(alias.clone()) {
                return alias;
            }
        }
        unreachable!("there are twelve aliases for each entrant of the largest class")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::classroom::MAX_ENTRANTS;

    #[test]
    fn the_largest_class_gets_distinct_aliases_that_are_valid_names() {
        let mut aliases = Aliases::beside([]);
        let drawn: HashSet<Name> = (0..MAX_ENTRANTS).map(|_| aliases.draw()).collect();
        assert_eq!(drawn.len(), MAX_ENTRANTS);
        assert!(drawn.iter().take(500).all(|alias| alias.as_str().parse::<Name>().is_ok()));
    }
}
