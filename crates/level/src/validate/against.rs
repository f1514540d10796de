//! Checks what a level says of its game's rules.

use super::checks::*;
use crate::{Body, Cause, Fault, Item, Level, Problem, Role, Rules, Thing};

impl Level {
    /// Finds the first kind, effect or key that `rules` lack, or that does not suit its use.
    pub fn validate_against(&self, rules: &Rules) -> Result<(), Problem> {
        each(&self.tiles, Item::Tile, usize::MAX, |tile| match &tile.body {
            Body::Door { latch, .. } => check_name("lock", latch.lock.as_ref(), "key", &rules.keys),
            _ => Ok(()),
        })?;
        each(&self.things, Item::Thing, usize::MAX, |thing| check_thing(thing, rules))?;
        each(&self.sources, Item::Source, usize::MAX, |source| {
            check_name("effect", Some(&source.effect), "effect", &rules.effects)
        })?;
        each(&self.triggers, Item::Trigger, usize::MAX, |trigger| {
            let Cause::Switch { thing } = trigger.cause else { return Ok(()) };
            let kind = self.things.get(thing).and_then(|thing| rules.kinds.get(&thing.kind));
            let fault = Fault::Needs { field: "switch", wanted: "a thing of the kind \"switch\"" };
            require(kind.is_some_and(|kind| kind.role == Role::Switch), fault)
        })
    }
}

fn check_thing(thing: &Thing, rules: &Rules) -> Result<(), Fault> {
    check_name("kind", Some(&thing.kind), "kind", &rules.kinds)?;
    check_name("effect", thing.effect.as_ref(), "effect", &rules.effects)?;
    let role = &rules.kinds[&thing.kind].role;
    let is_enemy = matches!(role, Role::Enemy(_));
    let can_die = is_enemy || matches!(role, Role::Prop(Some(_)));
    for (field, suits, owner) in [
        ("patrol", thing.patrol.is_empty() || is_enemy, "an enemy"),
        ("drops", thing.drops.is_none() || can_die, "an enemy or a prop with health"),
        ("dialog", thing.dialog.is_none() || *role == Role::Talker, "a talker"),
        ("door", thing.binding.is_none() || *role == Role::Switch, "a switch"),
    ] {
        require(suits, Fault::OnlyFor { field, owner })?;
    }
    check_drops(rules, thing.drops.as_ref())
}
