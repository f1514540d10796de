//! Renaming an entry of `game.toml`, or a variable, in all of a game's files.

use std::sync::Arc;

use anyhow::{bail, ensure};
use twinray_level::record::Reference;
use twinray_level::{Instance, Level, Rules};

use super::{ChangePlan, Renamed};
use crate::document::{DocumentContent, Renaming, variables_of};
use crate::project::Project;

/// Each sort of entry, and what a backup records for it in place of a folder. That is also the key
/// of its tables in `game.toml`.
const TABLES: [(Reference, &str); 7] = [
    (Reference::Kind, "kinds"),
    (Reference::Key, "keys"),
    (Reference::Weapon, "weapons"),
    (Reference::Ammo, "ammo"),
    (Reference::Effect, "effects"),
    (Reference::Prefab, "prefabs"),
    (Reference::Variable, "variables"),
];

/// The rename of an entry or a variable.
pub(super) struct EntryRename {
    table: Reference,
    from: String,
    to: String,
    /// Whether the game's files have the name, so that players' saves may have it too.
    is_in_files: bool,
}

/// The sort of entry that a backup records as `key`.
pub(super) fn table_of(key: &str) -> Option<Reference> {
    TABLES.into_iter().find(|&(_, own)| own == key).map(|(table, _)| table)
}

fn key_of(table: Reference) -> &'static str {
    TABLES.into_iter().find(|&(own, _)| own == table).map_or("", |(_, key)| key)
}

impl Project {
    pub(super) fn plan_entry_rename(
        &self,
        table: Reference,
        from: &str,
        to: &str,
    ) -> anyhow::Result<ChangePlan> {
        let (noun, names) = (table.noun(), self.names_in_files(table));
        let is_in_files = |name: &str| names.iter().any(|it| it == name);
        ensure!(
            !is_in_files(to),
            "The game, as it was last saved, has the {noun} {to}. If you have deleted that, save first"
        );
        let entry =
            EntryRename { table, from: from.into(), to: to.into(), is_in_files: is_in_files(from) };
        entry.check_prefab_variables(&self.saved.rules)?;
        let mut plan = ChangePlan {
            description: format!("Renamed the {noun} {from} to {to}"),
            renamed: Some(Renamed {
                folder: key_of(table).into(),
                from: from.into(),
                to: to.into(),
            }),
            entry: Some(entry),
            ..ChangePlan::default()
        };
        self.follow_in_files(&mut plan)?;
        Ok(plan)
    }

    /// The names of one sort of entry in the game's saved files.
    fn names_in_files(&self, table: Reference) -> Vec<String> {
        let mut names = names_in(&self.saved, table);
        if table == Reference::Variable && self.is_game() {
            let levels = self.game_files.neighbours(&self.saved.rules);
            names.extend(levels.flat_map(|mut it| variables_of(&mut it.level)));
        }
        names
    }
}

fn names_in(content: &DocumentContent, table: Reference) -> Vec<String> {
    if table != Reference::Variable {
        return content.rules.names(table);
    }
    let (mut level, mut rules) = (content.level.clone(), Rules::clone(&content.rules));
    variables_of(&mut level).into_iter().chain(variables_of(&mut rules)).collect()
}

impl EntryRename {
    pub(super) fn renaming(&self) -> Renaming {
        Renaming { table: self.table, from: self.from.clone(), to: Some(self.to.clone()) }
    }

    /// Checks it against the open document. When a step is undone, that has the new name already.
    pub(super) fn check(&self, content: &DocumentContent) -> anyhow::Result<()> {
        let (Self { from, to, .. }, noun) = (self, self.table.noun());
        let names = names_in(content, self.table);
        match [from, to].map(|name| names.contains(name)) {
            [true, true] => bail!("The name {to} is taken"),
            [false, false] if !self.is_in_files => {
                bail!("The game no longer has the {noun} {from}")
            }
            _ => self.check_prefab_variables(&content.rules),
        }
    }

    /// Refuses the names of a variable that each instance of a prefab has its own copy of. Inside
    /// that prefab the name means the copy, and outside it the copies' names end with it.
    fn check_prefab_variables(&self, rules: &Rules) -> anyhow::Result<()> {
        for (name, prefab) in rules.prefabs.iter().filter(|_| self.table == Reference::Variable) {
            for own in &prefab.variables {
                let is_it = |it: &String| it == own || it.ends_with(&format!("__{own}"));
                ensure!(
                    !is_it(&self.from) && !is_it(&self.to),
                    "Each instance of the prefab {name} has its own variable called {own}. No \
                     variable can be renamed from that or to it"
                );
            }
        }
        Ok(())
    }

    pub(super) fn follow_in_level(&self, level: &mut Level) {
        self.keep_instance_names(&mut level.instances);
        self.renaming().follow_in_level(level);
    }

    pub(super) fn follow_in_game(&self, content: &mut DocumentContent) {
        let rules = Arc::make_mut(&mut content.rules);
        rules.prefabs.values_mut().for_each(|it| self.keep_instance_names(&mut it.instances));
        self.renaming().follow_in_rules(rules);
        if self.is_in_files {
            rules.saved_names.follow_rename(self.table, &self.from, &self.to);
        }
    }

    /// An instance with no name is named after its prefab. It keeps that name when the prefab is
    /// renamed, since overrides, actions and players' saves know its parts by it. If the name is too
    /// long to be written, the level is then invalid, and so the rename is refused.
    fn keep_instance_names(&self, instances: &mut [Instance]) {
        if self.table != Reference::Prefab {
            return;
        }
        for (name, instance) in Instance::names(instances).into_iter().zip(instances) {
            if instance.prefab == self.from {
                instance.name = name;
            }
        }
    }

    /// The `text` of `game.toml` with the new name as a key wherever the old one was. Writing the
    /// rules over that keeps each such entry in its place, with its comments.
    pub(super) fn follow_in_keys(&self, text: &str) -> Option<String> {
        let tables: &[&str] = match self.table {
            Reference::Kind => &["enemies", "pickups", "props", "kinds"],
            table => &[key_of(table)],
        };
        twinray_formats::rename_key(text, tables, &self.from, &self.to)
    }

    /// Whether `text` is the old name.
    pub(super) fn is_old_name(&self, text: &str) -> bool {
        text == self.from
    }
}
