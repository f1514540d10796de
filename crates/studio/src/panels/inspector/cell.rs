//! The inspector's page for cells.

use glam::IVec2;
use lucide_icons::Icon;
use twinray_fixed::Fixed;
use twinray_grid::{Rect, Side};
use twinray_level::record::{Choice, Property, Reflect, Scope};
use twinray_level::{Push, TileKind};

use super::{fields, heading, transition};
use crate::document::{Brush, Edit};
use crate::panels::PanelContext;
use crate::theme;
use crate::tools::{PaintType, Selection};
use crate::widgets::{Form, key_row, label, note};

/// The section of a tile's keys for its floor and its ceiling.
const PLANES: &str = "Floor and ceiling";

/// The first cell of `selection`, if it is of cells.
pub(super) fn first(selection: &Selection) -> Option<IVec2> {
    if let Selection::Cells(area) = selection { Some(area.min) } else { None }
}

pub(super) fn show(ctx: &mut PanelContext<'_>, area: Rect) {
    let (ui, level, cell, size) = (ctx.ui, ctx.level(), area.min, area.size());
    let Some(old) = level.tile(cell) else { return };
    if size == IVec2::ONE {
        heading(ctx, Icon::Square, theme::SELECTED, &format!("Cell {}, {}", cell.x, cell.y), true);
    } else {
        heading(
            ctx,
            Icon::Square,
            theme::SELECTED,
            &format!("{} × {} cells", size.x, size.y),
            true,
        );
        note(ui, "Drag them to move them. Changes apply to all the cells that match the first.");
    }
    let mut new = old.clone();
    let (host, was) = (ctx.host, push_of(&mut old.kind.clone()).copied());
    // A push wall is offered only the directions and the lengths that there is room for.
    let is_open = |cell| level.tile(cell).is_some_and(|tile| tile.kind == TileKind::Open);
    let free_cells =
        |side: Side| (1..).take_while(|&steps| is_open(cell + side.step() * steps)).count() as i32;
    let sides = Vec::from_iter(Side::ALL.into_iter().filter(|&side| free_cells(side) > 0));
    let custom =
        |ctx: &mut PanelContext<'_>, property: &Property, value: &mut dyn Reflect| match property
            .key
        {
            "push" if sides.is_empty() && was.is_none() => {
                let _disabled = ui.begin_disabled(true);
                Some(Form::new(ctx.ui, &host).key(property, value))
            }
            "toward" => {
                let labels = Vec::from_iter(sides.iter().map(|side| label(side.word())));
                let options =
                    Vec::from_iter(sides.iter().copied().zip(labels.iter().map(|it| &**it)));
                key_row(ui, property, |row| Some(row.choice(value.downcast()?, &options)))
            }
            "cells" => Some(
                Form::new(ctx.ui, &host).key(&property.at_most(free_cells(was?.toward)), value),
            ),
            _ => None,
        };
    // A portal's target matters more than its floor, so it comes first.
    let keys = Scope::default().properties(&mut new).into_iter().map(|(property, _)| property);
    let (of_planes, others): (Vec<_>, Vec<_>) = keys.partition(|it| it.section == PLANES);
    let [of_planes, others] =
        [of_planes, others].map(|all| Vec::from_iter(all.iter().map(|it| it.key)));
    fields(ctx, &mut new, &of_planes, custom);
    if size == IVec2::ONE {
        transition::show(ctx, cell, matches!(old.kind, TileKind::Portal { .. }));
    }
    if new.kind.word() == old.kind.word() {
        fields(ctx, &mut new, &others, custom);
    }
    if new.kind.word() != old.kind.word() {
        let paint_type = PaintType::of(&new.kind);
        new.kind = paint_type
            .map_or(TileKind::Open, |(paint_type, _)| ctx.tools.palette.tile_kind(paint_type));
        (new.overlays, new.reads_both_ways) = Default::default();
    } else if let Some(push) = push_of(&mut new.kind).filter(|push| Some(**push) != was) {
        if was.is_none() {
            *push = Push { toward: sides[0], cells: 2, ..*push };
        }
        push.cells = push.cells.min(free_cells(push.toward)).max(1);
        push.offset = push.offset.min(Fixed(push.cells * Fixed::ONE.0));
    }
    if new != *old {
        let alike = area.iter().filter(|&other| level.cells.get(other) == level.cells.get(cell));
        ctx.edit(Edit::Paint(alike.collect(), Brush::Tile(Box::new(new))));
    }
}

fn push_of(tile_kind: &mut TileKind) -> Option<&mut Push> {
    if let TileKind::Wall { push, .. } = tile_kind { push.as_mut() } else { None }
}
