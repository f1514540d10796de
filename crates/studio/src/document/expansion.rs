//! Keeps the parts of the level's instances and the prefabs in step with each other.
//!
//! The document's level is always expanded, so tools and forms edit a part as they do any object.
//! After such an edit, what differs in the part becomes an override. After an edit to an instance
//! or a prefab, the parts are made again.

use std::sync::Arc;

use glam::IVec2;
use twinray_level::record::Scope;
use twinray_level::{Instance, LightMode, Overrides, PartId, Problem, Rules};

use super::{DocumentContent, links, logic};

/// What an edit may have changed.
pub(super) enum Changed {
    /// Only cells. What that does to parts is recorded when the transaction ends.
    Cells,
    /// Objects, which may be parts. Only this part may have moved within its instance.
    Objects(Option<PartId>),
    Instances,
    Rules,
}

/// Brings `content` back in step after an edit.
pub(super) fn follow(content: &mut DocumentContent, changed: Changed) -> Result<(), String> {
    if content.rules.prefabs.is_empty() {
        return Ok(());
    }
    let outcome = match changed {
        Changed::Cells => Ok(()),
        Changed::Objects(moved) => record(content, moved.as_ref()),
        // An instance may have become one of another prefab.
        Changed::Instances => expand(content).or_else(|_| mend(content)),
        Changed::Rules => mend(content),
    };
    outcome.map_err(|problem| problem.to_string())
}

/// Finishes a transaction that began with `before`: names are followed, and what refers to nothing
/// is cleared. The overrides that it gave the instance `into_prefab` go into its prefab. Returns
/// whether that may have changed anything.
pub(super) fn finish(
    content: &mut DocumentContent,
    before: &DocumentContent,
    into_prefab: Option<usize>,
) -> Result<bool, String> {
    let changed = logic::follow_edits(content, before);
    if content.level.instances.is_empty() {
        return Ok(changed);
    }
    let record_links = |content: &mut DocumentContent| {
        links::unlink_missing_doors(&mut content.level);
        record(content, None)
    };
    let outcome = record_links(content).and_then(|()| {
        let Some(index) = into_prefab else { return Ok(()) };
        let Some(Instance { overrides: kept, .. }) = before.level.instances.get(index) else {
            return Ok(());
        };
        content.level.apply_to_prefab(Arc::make_mut(&mut content.rules), index, kept)?;
        mend(content)?;
        logic::follow_edits(content, before);
        record_links(content)
    });
    outcome.map(|()| true).map_err(|problem| problem.to_string())
}

fn record(content: &mut DocumentContent, moved: Option<&PartId>) -> Result<(), Problem> {
    content.level.record_overrides(&content.rules, moved)?;
    expand(content)
}

fn mend(content: &mut DocumentContent) -> Result<(), Problem> {
    let rules = Arc::make_mut(&mut content.rules);
    drop_missing_entries(rules, content.level.instances.iter_mut().map(|it| &mut it.overrides));
    content.level.drop_stale_overrides(rules)?;
    expand(content)
}

/// A level's first light turns on dynamic lighting.
fn expand(DocumentContent { level, rules, .. }: &mut DocumentContent) -> Result<(), Problem> {
    let was_unlit = level.lights.is_empty();
    level.expand_prefabs(rules)?;
    if was_unlit && !level.lights.is_empty() {
        level.lighting.mode = LightMode::Dynamic;
    }
    Ok(())
}

/// Removes the parts and the overrides whose kind or effect has been deleted.
fn drop_missing_entries<'a>(
    rules: &'a mut Rules,
    of_level: impl Iterator<Item = &'a mut Overrides>,
) {
    let Rules { prefabs, kinds, effects, .. } = rules;
    let mut all = Vec::from_iter(of_level);
    for prefab in prefabs.values_mut() {
        prefab.things.retain(|_, thing| kinds.contains_key(&thing.kind));
        prefab.emitters.retain(|_, emitter| effects.contains_key(&emitter.effect));
        all.push(&mut prefab.overrides);
        all.extend(prefab.instances.iter_mut().map(|instance| &mut instance.overrides));
    }
    for overrides in all {
        overrides.retain_keys(|key, value| match (key, value.downcast::<String>()) {
            ("kind", Some(name)) => kinds.contains_key(name),
            ("effect", Some(name)) => effects.contains_key(name),
            _ => true,
        });
    }
}

/// Moves the doors, cells and positions that `overrides` act on, as `moved` moves cells.
pub(super) fn move_targets(overrides: &mut Overrides, moved: impl Fn(IVec2) -> IVec2) {
    overrides.retain_keys(|key, value| {
        let move_door = |cell: &mut IVec2| *cell = moved(*cell);
        match key {
            "door" => value.downcast::<Option<IVec2>>().into_iter().flatten().for_each(move_door),
            "opens" => value.downcast::<Vec<IVec2>>().into_iter().flatten().for_each(move_door),
            _ => Scope::default().edit_references(value, logic::moving(&moved)),
        }
        true
    });
}
