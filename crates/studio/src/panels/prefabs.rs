//! The commands that put the selection into a prefab, and the card that shows one.

use twinray_formats::AssetKind;
use twinray_level::Part;

use super::{PanelContext, labels};
use crate::controls::CardFace;
use crate::document::{Edit, ObjectId, PrefabEdit, contents_of};
use crate::request::Request;
use crate::tools::{Selection, Tool};
use crate::{panel_names, theme};

/// The selected objects, or those in the selected cells, that can become parts of a prefab.
pub(super) fn selected_objects(ctx: &PanelContext<'_>) -> Vec<ObjectId> {
    let mut objects = match &ctx.tools.selection {
        Selection::Cells(area) => contents_of(*area, ctx.level()),
        selection => selection.objects().to_vec(),
    };
    objects.retain(|object| *object != ObjectId::Start && object.part(ctx.level()).is_none());
    objects
}

/// Makes a prefab of the selection, and selects its instance.
pub(super) fn make(ctx: &mut PanelContext<'_>) {
    let objects = selected_objects(ctx);
    if !ctx.project.is_game() {
        return ctx.warn("prefabs belong to a game; first use Save game as");
    } else if objects.is_empty() {
        return ctx.warn("select some things, lights, emitters or triggers first");
    }
    let nested = objects.iter().filter(|object| object.instance().is_some()).count();
    select(ctx, ctx.level().instances.len() - nested);
    ctx.edit(Edit::Prefab(PrefabEdit::Make(objects)));
}

/// Makes the rest of the selection parts of the prefab of the instance `index`.
pub(super) fn add_to(ctx: &mut PanelContext<'_>, index: usize) {
    let mut objects = selected_objects(ctx);
    objects.retain(|object| object.instance() != Some(index));
    let earlier = objects.iter().filter(|it| it.instance().is_some_and(|at| at < index)).count();
    select(ctx, index - earlier);
    ctx.edit(Edit::Prefab(PrefabEdit::AddTo(index, objects)));
}

fn select(ctx: &mut PanelContext<'_>, instance: usize) {
    ctx.tools.selection = Selection::of(ObjectId::Instance(instance));
    ctx.tools.set_tool(Tool::Select);
    ctx.request(Request::ShowPanel(panel_names::INSPECTOR));
}

/// The face of a prefab's card: a thing of its own, or else of a prefab that it uses.
pub(super) fn card_face(ctx: &PanelContext<'_>, name: &String) -> CardFace {
    let (rules, used) = (ctx.rules(), ctx.rules().prefabs_used_by([name]));
    let mut prefabs = rules.prefabs.get(name).into_iter().chain(used.into_values());
    prefabs.find_map(|prefab| prefab.things.values().next()).map_or(
        CardFace::Icon(labels::PREFAB_ICON, labels::PREFAB),
        |thing| {
            let tint = theme::colour_of(thing.tint);
            CardFace::of(ctx.catalogue, AssetKind::Sprite, &thing.sprite, tint)
        },
    )
}

/// Whether the prefab `name` has cells, and so is best placed in the middle of one.
pub(super) fn has_cells(ctx: &PanelContext<'_>, name: &str) -> bool {
    ctx.rules().parts_of(name).into_iter().flatten().any(|(_, part)| match part {
        Part::Thing(thing) => thing.binding.is_some(),
        Part::Trigger(trigger) => trigger.cause.area().is_some() || !trigger.opens.is_empty(),
        Part::Light(_) | Part::Emitter(_) => false,
    })
}
