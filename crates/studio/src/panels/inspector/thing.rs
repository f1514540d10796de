//! The inspector's page for a thing.

use twinray_level::{Thing, TriggerEvent};

use super::{fields, pick_button};
use crate::panels::PanelContext;
use crate::tools::PickRequest;
use crate::widgets::{Form, button, key_row, note, sheet_preview};

pub(super) fn show(ctx: &mut PanelContext<'_>, thing: &mut Thing, index: usize) {
    let (ui, host) = (ctx.ui, ctx.host);
    let cause = TriggerEvent::Switch { thing: index };
    let is_triggering = ctx.level().triggers.iter().any(|trigger| trigger.cause == cause);
    fields(ctx, thing, &[], |ctx, property, value| match property.key {
        "kind" if is_triggering => {
            let (_disabled, mut property) = (ui.begin_disabled(true), *property);
            property.help = "It must stay a switch, because a trigger uses it.";
            Some(Form::new(ctx.ui, &host).key(&property, value))
        }
        "door" => key_row(ui, property, |row| {
            let door = value.downcast::<Option<glam::IVec2>>()?;
            let label = door.map_or("Pick on map".into(), |cell| format!("{}, {}", cell.x, cell.y));
            row.with(|| {
                pick_button(
                    ctx,
                    &label,
                    "Click a door on the map.",
                    PickRequest::SwitchDoor(index),
                );
                let unlinked = door.take_if(|_| {
                    ui.same_line();
                    button(ui, "Unlink", "", None)
                });
                Some(unlinked.is_some())
            })
        }),
        "patrol" => key_row(ui, property, |row| {
            let how = "Click them on the map, in order.";
            row.with(|| {
                super::pick_list(ctx, value, "Add waypoints", how, PickRequest::Patrol(index))
            })
        }),
        _ => None,
    });
    if ui.collapsing_header("Sheet", imgui::TreeNodeFlags::empty()) {
        sheet_preview(ui, &host, &thing.sprite, thing.tint);
    }
    if ctx.catalogue.sheet(&thing.sprite).is_none() && !ctx.catalogue.is_reading() {
        note(ui, "Its sprite cannot be read.");
    }
}
