use std::collections::HashMap;

use super::{Look, Name};

/// A set of names, which is asked whether any of them looks like another name.
#[derive(Default)]
pub struct LookAlikes(HashMap<Look, u32>);

impl LookAlikes {
    pub fn contains(&self, name: &Name) -> bool {
        name.looks().iter().any(|look| self.0.contains_key(look))
    }

    pub fn insert(&mut self, name: &Name) {
        for look in name.looks() {
            *self.0.entry(look).or_default() += 1;
        }
    }

    /// Undoes one `insert` of the name in this very spelling.
    pub fn remove(&mut self, name: &Name) {
        for look in name.looks() {
            match self.0.get_mut(&look) {
                Some(names @ 2..) => *names -= 1,
                _ => _ = self.0.remove(&look),
            }
        }
    }
}

impl<'a> FromIterator<&'a Name> for LookAlikes {
    fn from_iter<T: IntoIterator<Item = &'a Name>>(names: T) -> Self {
        let mut set = Self::default();
        names.into_iter().for_each(|name| set.insert(name));
        set
    }
}
