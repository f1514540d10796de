//! Level resizing.

use glam::IVec2;
use twinray_grid::{CELL_UNITS, Grid, MAX_SIDE, Rect};
use twinray_level::limits::MAX_EXTENT;
use twinray_level::record::{Reference, ValueMut};
use twinray_level::{CommandKind, Level, TileKind};

use super::legend::TileIndices;
use super::object::{self, cell_of};
use super::{ObjectId, brush, links, logic};

/// Crops or extends the level to `area`. New cells get the floor and ceiling of the start's cell.
pub(super) fn resize(level: &mut Level, area: Rect) -> Result<(), String> {
    if area.size().min_element() < 1 || area.size().max_element() > MAX_SIDE {
        return Err(format!("a level is from 1 to {MAX_SIDE} cells each way"));
    }
    let start = cell_of(level.start.position);
    if !area.contains(start) {
        return Err("that would cut off the start; move it first".into());
    }
    let under = level.tile(start).cloned().unwrap_or_default();
    let filler = TileIndices::of(level).intern(level, brush::holding(TileKind::Open, under))?;
    let is_cut_off = |position: IVec2| !area.contains(cell_of(position));
    let mut cuts_off_action = false;
    logic::edit_level(level, &mut |reference, value| {
        if let (Reference::Position, ValueMut::Pair(position)) = (reference, value) {
            cuts_off_action |= is_cut_off(*position);
        }
        true
    });
    if cuts_off_action {
        return Err(
            "that would cut off where an action puts the player or a thing; move it first".into()
        );
    }
    let removed =
        ObjectId::all(level).filter(|object| object.position(level).is_some_and(is_cut_off));
    object::remove(level, removed.collect::<Vec<_>>());
    links::remove_transitions(level, |transition| !area.contains(transition.cell));

    let by = -area.min * CELL_UNITS;
    level.cells =
        Grid::from_fn(area.size(), |cell| *level.cells.get(area.min + cell).unwrap_or(&filler));
    level.ebln.lightmap = None;
    links::remap_cells(level, |cell| cell - area.min);
    logic::move_places(level, |cell| cell - area.min);
    links::unlink_missing_doors(level);
    links::retain_commands(level, |kind| match kind {
        CommandKind::Move { to, .. } => !is_cut_off(std::mem::replace(to, *to + by)),
        _ => true,
    });
    for object in ObjectId::all(level) {
        if let Some(position) = object.position(level) {
            object.move_to(level, position + by);
        }
    }
    Ok(())
}

/// The new position of a portal's arrival, after the level's cells have moved by `shift`.
pub(crate) fn shift_arrival(position: IVec2, shift: IVec2) -> IVec2 {
    let moved = position.saturating_add(shift.saturating_mul(IVec2::splat(CELL_UNITS)));
    moved.clamp(IVec2::ZERO, IVec2::splat(MAX_EXTENT - 1))
}
