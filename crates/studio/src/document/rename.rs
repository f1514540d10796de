//! Has a level follow what is renamed, deleted or changed in the rules and in its dialogs.

use twinray_level::{Body, Level, Rules};

use super::links;

/// A set of names that other things refer to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is its own name")]
pub enum Table {
    Ammo,
    Keys,
    Weapons,
    Kinds,
    Effects,
    Dialogs,
}

/// An entry that was renamed or deleted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Renaming {
    /// Where it was.
    pub table: Table,
    /// What it was called.
    pub from: String,
    /// `None` if it was deleted.
    pub to: Option<String>,
}

impl Renaming {
    /// Makes an optional reference to an entry of its table follow.
    pub fn follow(&self, name: &mut Option<String>) {
        if name.as_ref() == Some(&self.from) {
            name.clone_from(&self.to);
        }
    }
}

pub(super) fn follow(level: &mut Level, renaming: &Renaming) {
    let Renaming { table, from, to } = renaming;
    let rename = |name: &mut String| {
        if let Some(to) = to.as_ref().filter(|_| name == from) {
            name.clone_from(to);
        }
    };
    match table {
        Table::Ammo | Table::Weapons => {}
        Table::Keys => {
            for tile in &mut level.tiles {
                if let Body::Door { latch, .. } = &mut tile.body {
                    renaming.follow(&mut latch.lock);
                }
            }
        }
        Table::Kinds => {
            let is_gone: Vec<bool> =
                level.things.iter().map(|it| to.is_none() && it.kind == *from).collect();
            links::remove_things(level, |index| is_gone[index]);
            for thing in &mut level.things {
                rename(&mut thing.kind);
                renaming.follow(&mut thing.drops);
            }
        }
        Table::Effects => {
            let is_gone: Vec<bool> =
                level.sources.iter().map(|it| to.is_none() && it.effect == *from).collect();
            links::remove_sources(level, |index| is_gone[index]);
            for source in &mut level.sources {
                rename(&mut source.effect);
            }
            level.things.iter_mut().for_each(|thing| renaming.follow(&mut thing.effect));
        }
        Table::Dialogs => {
            level.things.iter_mut().for_each(|thing| renaming.follow(&mut thing.dialog));
            level.triggers.iter_mut().for_each(|trigger| renaming.follow(&mut trigger.dialog));
        }
    }
}

/// Where a thing looks as its kind did, it looks as its kind does now. Its file says no more than
/// its kind, so that is also what the game's other levels will do.
pub(super) fn restyle(level: &mut Level, old: &Rules, new: &Rules) {
    fn inherit<T: PartialEq + Clone>(own: &mut T, old: &T, new: &T) -> bool {
        let inherits = own == old && old != new;
        if inherits {
            own.clone_from(new);
        }
        inherits
    }
    for thing in &mut level.things {
        let Some((old, new)) = old.kinds.get(&thing.kind).zip(new.kinds.get(&thing.kind)) else {
            continue;
        };
        if let (Some(old), Some(new)) = (&old.sprite, &new.sprite)
            && inherit(&mut thing.sprite, old, new)
        {
            thing.state = None;
        }
        inherit(&mut thing.scale, &old.scale, &new.scale);
        inherit(&mut thing.lift, &old.lift, &new.lift);
        inherit(&mut thing.tint, &old.tint, &new.tint);
    }
}
