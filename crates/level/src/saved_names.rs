//! The names that saves know a game's levels, kinds, keys, weapons, ammunition and variables by.
//!
//! A saved name is the name that something first had, and stays the same when it is renamed. So a
//! save needs no migration, whenever it was made and however many renames follow. As with files,
//! letter case does not matter in the name of a level.

use std::collections::BTreeMap;

use crate::Rules;
use crate::limits::MAX_ENTRIES;
use crate::record::{Layout, Reference, record};

/// What comes between a name and a number, if something else has that name as its saved name. No
/// level's file ends like this, and no name that Studio accepts.
const NUMBER_MARK: char = '#';

record! {
    /// The present name of everything that has been renamed, with the name that saves know it by.
    pub struct SavedNames as names {
        /// The levels' files that have been renamed.
        levels: BTreeMap<String, String> = BTreeMap::new(), count(0..=MAX_ENTRIES),
            layout(Layout::Rows);
        /// The enemies, pickups and props that have been renamed.
        kinds: BTreeMap<String, String> = BTreeMap::new(), count(0..=MAX_ENTRIES),
            layout(Layout::Rows);
        /// The keys that have been renamed.
        keys: BTreeMap<String, String> = BTreeMap::new(), count(0..=MAX_ENTRIES),
            layout(Layout::Rows);
        /// The weapons that have been renamed.
        weapons: BTreeMap<String, String> = BTreeMap::new(), count(0..=MAX_ENTRIES),
            layout(Layout::Rows);
        /// The kinds of ammunition that have been renamed.
        ammo: BTreeMap<String, String> = BTreeMap::new(), count(0..=MAX_ENTRIES),
            layout(Layout::Rows);
        /// The variables that have been renamed.
        variables: BTreeMap<String, String> = BTreeMap::new(), count(0..=MAX_ENTRIES),
            layout(Layout::Rows);
    }
}

/// The table of `$names` for a reference, borrowed with `&` or `&mut`, if saves hold such names.
macro_rules! table {
    ([$($borrow:tt)+] $names:ident, $of:expr) => {
        match $of {
            Reference::Level => Some($($borrow)+ $names.levels),
            Reference::Kind => Some($($borrow)+ $names.kinds),
            Reference::Key => Some($($borrow)+ $names.keys),
            Reference::Weapon => Some($($borrow)+ $names.weapons),
            Reference::Ammo => Some($($borrow)+ $names.ammo),
            Reference::Variable => Some($($borrow)+ $names.variables),
            _ => None,
        }
    };
}

impl SavedNames {
    /// The saved name of what is now called `name`. No two things of one sort have the same.
    pub fn saved(&self, of: Reference, name: &str) -> String {
        if let Some((_, saved)) = self.entries(of).find(|(own, _)| is_same(of, own, name)) {
            return saved.clone();
        }
        let (mut saved, mut number) = (name.to_owned(), 1);
        while self.entries(of).any(|(_, taken)| is_same(of, taken, &saved)) {
            number += 1;
            saved = format!("{name}{NUMBER_MARK}{number}");
        }
        saved
    }

    /// Whether what is now called `name` has been renamed.
    pub fn lists(&self, of: Reference, name: &str) -> bool {
        self.entries(of).any(|(own, _)| is_same(of, own, name))
    }

    /// The present name of what has the name `saved` in saves. The game may no longer have it.
    pub fn present<'a>(&'a self, of: Reference, saved: &'a str) -> Option<&'a str> {
        let listed = self.entries(of).find(|(_, own)| is_same(of, own, saved));
        let unlisted =
            || [without_number(saved), saved].into_iter().find(|it| self.saved(of, it) == saved);
        listed.map(|(name, _)| name.as_str()).or_else(unlisted)
    }

    /// Records that what was called `from` is now called `to`. No saved name changes.
    pub fn follow_rename(&mut self, of: Reference, from: &str, to: &str) {
        // Something that was deleted may have been called `to`. Dropping its entry frees its saved
        // name, which whatever is numbered because of it must not then take.
        let numbered = without_number(&self.saved(of, to)).to_owned();
        let is_involved = |name: &str| is_same(of, name, from) || is_same(of, name, to);
        let other = (!is_involved(&numbered)).then(|| (&*numbered, self.saved(of, &numbered)));
        let moved = (to, self.saved(of, from));
        let Some(table) = table!([&mut] self, of) else { return };
        table.retain(|name, _| !is_involved(name));
        for (name, saved) in [moved].into_iter().chain(other) {
            if self.saved(of, name) != saved
                && let Some(table) = table!([&mut] self, of)
            {
                table.insert(name.into(), saved);
            }
        }
    }

    fn entries(&self, of: Reference) -> impl Iterator<Item = (&String, &String)> {
        table!([&] self, of).into_iter().flatten()
    }
}

impl Rules {
    /// The name that saves know the level in `file` by.
    pub fn saved_name(&self, file: &str) -> String {
        self.saved_names.saved(Reference::Level, file)
    }

    /// The file whose [saved name](Self::saved_name) is `name`. That file may not exist.
    pub fn level_file<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        self.saved_names.present(Reference::Level, name)
    }

    /// Records that the level in the file `from` is now in `to`.
    pub fn follow_level_rename(&mut self, from: &str, to: &str) {
        self.saved_names.follow_rename(Reference::Level, from, to);
    }

    /// What the variables of the prefab instances in the level `file` begin with.
    pub fn variable_prefix(&self, file: &str) -> String {
        let name = self.saved_name(file);
        match name.rsplit_once('.') {
            Some((stem, extension)) if extension.eq_ignore_ascii_case("toml") => stem.into(),
            _ => name,
        }
    }
}

fn is_same(of: Reference, one: &str, other: &str) -> bool {
    one == other || of == Reference::Level && one.to_lowercase() == other.to_lowercase()
}

fn without_number(name: &str) -> &str {
    let numbered =
        name.rsplit_once(NUMBER_MARK).filter(|(_, number)| number.parse::<u32>().is_ok());
    numbered.map_or(name, |(name, _)| name)
}
