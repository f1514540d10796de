//! The inspector's page for several objects.

use lucide_icons::Icon;
use twinray_level::PartKind;
use twinray_level::record::{Reflect, Scope};

use super::{fields, heading, instance};
use crate::document::{Edit, ObjectId};
use crate::panels::PanelContext;
use crate::theme;
use crate::widgets::note;

/// The keys that are places on the map, which objects do not share.
const PLACES: [&str; 4] = ["position", "patrol", "door", "key_opens"];

pub(super) fn show(ctx: &mut PanelContext<'_>, objects: &[ObjectId]) {
    heading(ctx, Icon::Package, theme::DIM, &format!("{} objects", objects.len()), true);
    note(ctx.ui, "Drag one of them on the map to move them all.");
    instance::grouping_buttons(ctx);
    let kind_of = |object: &ObjectId| object.in_list().map(|(kind, _)| kind);
    let kind = kind_of(&objects[0]).filter(|&kind| kind != PartKind::Trigger);
    if kind.is_some() && objects.iter().all(|object| kind_of(object) == kind) {
        ctx.ui.separator();
        note(ctx.ui, "These are the first one's settings. A change applies to all of them.");
        shared_form(ctx, objects);
    }
}

/// The form of the first of `objects`. A key that is changed is set in each that has a use for it.
fn shared_form(ctx: &mut PanelContext<'_>, objects: &[ObjectId]) {
    let (level, scope) = (ctx.level(), Scope { rules: Some(ctx.rules()), is_file: false });
    let Some(mut first) = objects[0].data(level) else { return };
    let before = scope.properties(first.record_mut());
    // An emitter's name is its own, but things and lights that share one are a group.
    let name = matches!(objects[0], ObjectId::Emitter(_)).then_some("name");
    let hidden = Vec::from_iter(PLACES.into_iter().chain(name));
    if !fields(ctx, first.record_mut(), &hidden, |_, _, _| None) {
        return;
    }
    let mut changes = scope.properties(first.record_mut());
    let was = |key, value: &dyn Reflect| {
        before.iter().any(|(property, old)| property.key == key && old.equals(value))
    };
    changes.retain(|(property, value)| !was(property.key, &**value));
    for &object in objects {
        let Some(mut data) = object.data(level) else { continue };
        scope.visit(data.record_mut(), |property, value| {
            let change = changes.iter().find(|(own, _)| own.key == property.key);
            let change = change.filter(|_| property.only_for.is_none());
            change.map(|(_, new)| value.assign(&**new)).is_some()
        });
        ctx.edit(Edit::Set(object, data));
    }
}
