//! The names that saves know a game's levels by.
//!
//! A level's saved name is at first the name of its file, and stays the same when the file is
//! renamed. So a save needs no migration, whenever it was made and however many renames follow.
//! As with files, letter case does not matter.

use std::collections::BTreeSet;

use crate::Rules;

/// What comes between a file's name and a number, if another level has that name as its saved name.
/// No level's file ends like this, so the result cannot be the name of one.
const NUMBER_MARK: char = '#';

impl Rules {
    /// The name that saves know the level in `file` by. No two files have the same.
    pub fn saved_name(&self, file: &str) -> String {
        if let Some((_, name)) = self.saved_names.iter().find(|(own, _)| is_same(own, file)) {
            return name.clone();
        }
        let taken = BTreeSet::from_iter(self.saved_names.values().map(|name| name.to_lowercase()));
        let (mut name, mut number) = (file.to_owned(), 1);
        while taken.contains(&name.to_lowercase()) {
            number += 1;
            name = format!("{file}{NUMBER_MARK}{number}");
        }
        name
    }

    /// The file whose [saved name](Self::saved_name) is `name`. That file may not exist.
    pub fn level_file<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        let listed = self.saved_names.iter().find(|(_, own)| is_same(own, name));
        let unlisted = || Some(without_number(name)).filter(|it| self.saved_name(it) == name);
        listed.map(|(file, _)| file.as_str()).or_else(unlisted)
    }

    /// Records that the level in the file `from` is now in `to`. No level's saved name changes.
    pub fn follow_level_rename(&mut self, from: &str, to: &str) {
        // A deleted level may have been called `to`. Dropping its entry frees its saved name, which
        // the level that is numbered because of it must not then take.
        let numbered = without_number(&self.saved_name(to)).to_owned();
        let is_other = !is_same(&numbered, from) && !is_same(&numbered, to);
        let other = is_other.then(|| (&*numbered, self.saved_name(&numbered)));
        let moved = (to, self.saved_name(from));
        self.saved_names.retain(|file, _| !is_same(file, from) && !is_same(file, to));
        for (file, name) in [moved].into_iter().chain(other) {
            if self.saved_name(file) != name {
                self.saved_names.insert(file.into(), name);
            }
        }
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

fn is_same(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

fn without_number(name: &str) -> &str {
    let numbered =
        name.rsplit_once(NUMBER_MARK).filter(|(_, number)| number.parse::<u32>().is_ok());
    numbered.map_or(name, |(file, _)| file)
}
