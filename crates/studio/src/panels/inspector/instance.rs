//! The inspector's page for an instance of a prefab, and its rows for one of the parts.

use std::sync::Arc;

use imgui::TreeNodeFlags;
use twinray_level::record::Reference;
use twinray_level::{Instance, Overrides, PartId, PartKind};

use super::fields;
use crate::controls;
use crate::document::{Edit, ObjectData, ObjectId, PrefabEdit, Renaming};
use crate::panels::{PanelContext, labels, prefabs};
use crate::theme;
use crate::tools::Selection;
use crate::widgets::{Form, button, label, note, prefab_editor, rename_button, row};

pub(super) fn show(ctx: &mut PanelContext<'_>, instance: &mut Instance, index: usize) {
    let ui = ctx.ui;
    fields(ctx, instance, &["overrides"], |_, _, _| None);
    let help = "Replaces it with its parts, which then belong to no prefab.";
    if button(ui, "Unpack", help, None) {
        ctx.tools.selection = Selection::Nothing;
        ctx.edit(Edit::Prefab(PrefabEdit::Unpack(index)));
    }
    if ui.collapsing_header("Parts", TreeNodeFlags::DEFAULT_OPEN) {
        parts(ctx, &mut instance.overrides, index);
    }
    if ui.collapsing_header("Its prefab", TreeNodeFlags::DEFAULT_OPEN) {
        prefab(ctx, &instance.prefab, index);
    }
}

fn parts(ctx: &mut PanelContext<'_>, overrides: &mut Overrides, index: usize) {
    let (ui, level) = (ctx.ui, ctx.level());
    scope_switch(ctx, index);
    for (kind, at, id) in level.parts().filter(|(.., id)| id.instance == index) {
        let (_id, object) = (ui.push_id(format!("part {}", id.path)), ObjectId::of(kind, at));
        let (icon, tint, text) = labels::describe(level, ctx.rules(), object);
        let mark = if overrides.get(kind, &id.path).is_some() { " *" } else { "" };
        if controls::tinted_entry(ui, icon, tint, &(text + mark), false) {
            ctx.tools.selection = Selection::of(object);
        }
    }
    overrides.removed.retain(|path| {
        let restore = || button(ui, "Restore", "Gives this instance the part again.", None);
        !row(ui, path, "This instance leaves the part out.").with(restore)
    });
    let same = overrides.is_empty().then_some("It has no overrides.");
    if button(ui, "Revert all", "Makes it the same as its prefab.", same) {
        *overrides = Overrides::default();
    }
    controls::same_line_or_wrap(ui, 120.0);
    let help = "Moves its overrides into the prefab, so that every instance has them.";
    if button(ui, "Apply to prefab", help, same) {
        ctx.edit(Edit::Prefab(PrefabEdit::Apply(index)));
    }
}

fn prefab(ctx: &mut PanelContext<'_>, name: &str, index: usize) {
    let (ui, host, rules) = (ctx.ui, ctx.host, ctx.rules());
    let Some(mut prefab) = rules.prefabs.get(name).cloned() else { return };
    if let Some(to) = rename_button(ui, name, None, |name| rules.prefabs.contains_key(name)) {
        let mut rules = rules.clone();
        let renaming = Renaming { table: Reference::Prefab, from: name.into(), to: Some(to) };
        renaming.follow_in_rules(&mut rules);
        ctx.edit(Edit::Rules(Arc::new(rules), vec![renaming]));
    }
    controls::same_line_or_wrap(ui, 120.0);
    let help = "Makes a prefab that inherits from this one and has this instance's overrides.";
    if button(ui, "Make a variant", help, None) {
        ctx.edit(Edit::Prefab(PrefabEdit::Inherit(index)));
    }
    if prefab_editor(Form::new(ctx.ui, &host), &mut prefab) {
        let mut rules = rules.clone();
        rules.prefabs.insert(name.into(), prefab);
        ctx.edit(Edit::Rules(Arc::new(rules), Vec::new()));
    }
}

/// The rows above the form of a part: its instance, and the keys that are overridden in it.
pub(super) fn part_rows(ctx: &mut PanelContext<'_>, kind: PartKind, id: &PartId) {
    let (ui, level, owner) = (ctx.ui, ctx.level(), ObjectId::Instance(id.instance));
    let (icon, tint, title) = labels::describe(level, ctx.rules(), owner);
    let _id = ui.push_id("part");
    if controls::tinted_entry(ui, icon, tint, &format!("Part of {title}"), false) {
        ctx.tools.selection = Selection::of(owner);
    }
    scope_switch(ctx, id.instance);
    let instance = &level.instances[id.instance];
    for key in instance.overrides.get(kind, &id.path).into_iter().flat_map(|values| values.keys()) {
        let revert = || button(ui, "Revert", "Takes this field from the prefab again.", None);
        if row(ui, &format!("{} *", label(key)), "This instance overrides it.").with(revert) {
            let mut instance = instance.clone();
            instance.overrides.edit(kind, &id.path, |values| values.retain(|own, _| own != key));
            ctx.edit(Edit::Set(owner, ObjectData::Instance(instance)));
        }
    }
    ui.separator();
}

/// The button that says whether changes to the parts of the instance `index` go into its prefab.
fn scope_switch(ctx: &mut PanelContext<'_>, index: usize) {
    let (ui, is_on) = (ctx.ui, ctx.tools.edited_prefab == Some(index));
    let _lit = is_on.then(|| ui.push_style_color(imgui::StyleColor::Button, theme::ACCENT));
    let help = "While this is on, a change to a part changes the prefab.";
    if button(ui, "Edit the prefab", help, None) {
        ctx.tools.edited_prefab = (!is_on).then_some(index);
    }
    let scope = if is_on { "every instance" } else { "only this instance" };
    note(ui, &format!("A change to a part changes {scope}."));
}

/// The buttons that put what is selected into a new prefab, or into that of a selected instance.
pub(super) fn grouping_buttons(ctx: &mut PanelContext<'_>) {
    let (ui, objects) = (ctx.ui, prefabs::selected_objects(ctx));
    if objects.is_empty() {
        return;
    }
    if button(ui, "Make a prefab", "Groups them, to be placed as one. (Ctrl+G)", None) {
        prefabs::make(ctx);
    }
    let first = objects.iter().find_map(|object| object.instance()).filter(|_| objects.len() > 1);
    let Some(index) = first else { return };
    controls::same_line_or_wrap(ui, 160.0);
    let help =
        format!("Makes the others parts of the prefab {}.", ctx.level().instances[index].prefab);
    if button(ui, "Add to the first prefab", &help, None) {
        prefabs::add_to(ctx, index);
    }
}
