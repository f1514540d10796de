//! The form of a prefab's own settings. Its parts are edited on the map, in one of its instances.

use imgui::Ui;
use twinray_level::limits::MAX_EXTENT;
use twinray_level::{Instance, Overrides, Prefab};

use super::{Form, button, label, note, row};
use crate::document::variables_of;

/// What `prefab` inherits from, what it overrides, its nested instances, and its variables.
pub(crate) fn prefab_editor(form: Form<'_>, prefab: &mut Prefab) -> bool {
    let (ui, before) = (form.ui, prefab.clone());
    let bases = || {
        let Some(rules) = form.rules else { return Vec::new() };
        let contains_it = |name| rules.prefabs_used_by([name]).values().any(|it| **it == before);
        rules.prefabs.keys().filter(|name| !contains_it(name)).cloned().collect()
    };
    row(ui, "Inherits", "The prefab whose parts it starts with.")
        .optional_name(&mut prefab.inherits, bases);
    overrides_rows(ui, &mut prefab.overrides);
    let mut names = Instance::names(&prefab.instances).into_iter();
    prefab
        .instances
        .retain_mut(|instance| nested(form, &names.next().unwrap_or_default(), instance));
    let variables = variables_of(prefab);
    if !variables.is_empty() {
        ui.separator();
        note(ui, "Each instance has its own copy of the variables that are ticked.");
    }
    for name in variables {
        let mut is_own = prefab.variables.contains(&name);
        if row(ui, &name, "Otherwise the whole game shares it.").flag(&mut is_own) {
            prefab.variables.retain(|it| *it != name);
            prefab.variables.extend(is_own.then_some(name));
        }
    }
    *prefab != before
}

/// The rows of a prefab that is placed in another. Returns whether it is to stay.
fn nested(form: Form<'_>, name: &str, instance: &mut Instance) -> bool {
    let (ui, Instance { prefab, position, angle, overrides, .. }) = (form.ui, instance);
    let _id = ui.push_id(format!("nested {name}"));
    ui.separator();
    let help = format!("A {prefab} inside this prefab.");
    let remove = || button(ui, "Remove", "Takes it out of the prefab.", None);
    let is_removed = row(ui, name, &help).with(remove);
    let range = [(); 2].map(|()| -MAX_EXTENT..=MAX_EXTENT);
    row(ui, "Offset", "Its distance east and south of the prefab's origin.")
        .pair([&mut position.x, &mut position.y], range);
    row(ui, "Turn", "How far it is turned within the prefab.").angle(angle);
    overrides_rows(ui, overrides);
    !is_removed
}

/// A row for each key that a prefab overrides, and for each part that it leaves out.
fn overrides_rows(ui: &Ui, overrides: &mut Overrides) {
    for (kind, path, values) in overrides.clone().entries() {
        for key in values.keys() {
            let revert =
                || button(ui, "Revert", "Takes this field from the other prefab again.", None);
            let help = format!("This prefab overrides the {} of {path}.", label(key));
            if row(ui, &format!("{path}: {}", label(key)), &help).with(revert) {
                overrides.edit(kind, path, |values| values.retain(|own, _| own != key));
            }
        }
    }
    overrides.removed.retain(|path| {
        let restore = || button(ui, "Restore", "Gives this prefab the part again.", None);
        !row(ui, path, "This prefab leaves the part out.").with(restore)
    });
}
