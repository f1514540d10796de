//! The page that cuts the image into cells, and gives them to frames and directions.

use glam::UVec2;
use twinray_formats::{CellOrder, SheetSettings};
use twinray_level::limits::MAX_DIRECTIONS;

use super::SheetContext;
use super::fit::most_frames;
use super::guess::guess_cell;
use crate::widgets::{button, note, row};

pub(super) fn show(ctx: SheetContext<'_>, draft: &mut SheetSettings) {
    let (ui, grid) = (ctx.ui, ctx.fitted.grid);
    cells(ctx, draft);

    let orders =
        [(CellOrder::Rows, "Across, then down"), (CellOrder::Columns, "Down, then across")];
    let help = "The order that the cells are counted in. Choose down if each row is a direction.";
    let mut has_changed = row(ui, "Order", help).choice(&mut draft.order, &orders);
    let (mut frames, most) = (grid.frames as u32, most_frames(ctx.source, &grid) as u32);
    let help = "How many frames there are. Lower it if the last cells are empty.";
    if row(ui, "Frames", help).number(&mut frames, 1..=most) {
        (draft.frames, has_changed) = ((frames < most).then_some(frames as usize), true);
    }
    if has_changed {
        draft.cell = Some(grid.cell);
    }

    if ctx.is_sprite() {
        let mut directions = draft.directions as u32;
        let help = "How many sides it is seen from. A frame takes a cell for each: the front, and \
                    then turning toward the image's left.";
        let mut has_changed =
            row(ui, "Directions", help).number(&mut directions, 1..=MAX_DIRECTIONS as u32);
        let help = "Only the sides from front to back are drawn, such as 5 of 8. The rest are \
                    their mirror images.";
        has_changed |= row(ui, "Mirrored", help).flag(&mut draft.mirrored);
        if has_changed {
            draft.cell = Some(grid.cell).filter(|_| draft.cell.is_some() || draft.frames.is_some());
            (draft.directions, draft.frames) = (directions as usize, None);
        }
    }
    if ctx.source.is_opaque() {
        let help = "Pure magenta is transparent in sprites, overlays, gratings and portals.";
        row(ui, "Magenta key", help).flag(&mut draft.magenta_key);
    }
    let SheetSettings { margin, spacing, .. } = ctx.fitted.settings;
    let spare = ctx.source.size() + spacing - margin - grid.counts * (grid.cell + spacing);
    if spare.cmpgt(margin + spacing).any() {
        let UVec2 { x, y } = spare;
        note(ui, &format!("Pixels left over: {x} at the right, {y} at the bottom."));
    }
}

/// The rows that set the size and the places of the cells.
fn cells(ctx: SheetContext<'_>, draft: &mut SheetSettings) {
    let (ui, size, grid) = (ctx.ui, ctx.source.size(), ctx.fitted.grid);
    let pair = |label, help, value: &mut UVec2, least: u32| {
        let ranges = size.to_array().map(|side| least..=side - 1 + least);
        let UVec2 { x, y } = value;
        row(ui, label, help).pair([x, y], ranges)
    };
    let (mut counts, mut cell) = (grid.counts, grid.cell);
    let mut has_changed = false;
    if pair("Columns, rows", "How many cells there are across and down.", &mut counts, 1) {
        let sides = cell_for(counts, size, draft);
        (cell, has_changed) = (UVec2::select(counts.cmpeq(grid.counts), cell, sides), true);
    }
    has_changed |=
        pair("Cell size", "The width and the height of a cell, in pixels.", &mut cell, 1);
    has_changed |= pair(
        "Margin",
        "The pixels to the left of the first cell, and above it.",
        &mut draft.margin,
        0,
    );
    has_changed |=
        pair("Spacing", "The pixels between cells, across and down.", &mut draft.spacing, 0);
    let help = "Finds the cells by the transparent gaps between them.";
    if row(ui, "", "").with(|| button(ui, "Guess the grid", help, None)) {
        cell = guess_cell(&ctx.textures.images[0]).unwrap_or(size);
        (draft.margin, draft.spacing, has_changed) = (UVec2::ZERO, UVec2::ZERO, true);
    }
    if has_changed {
        (draft.cell, draft.frames) = (Some(cell), None);
    }
}

/// The size of a cell when there are `counts` of them. The margin is on both sides if that comes
/// out even.
fn cell_for(counts: UVec2, size: UVec2, settings: &SheetSettings) -> UVec2 {
    let &SheetSettings { margin, spacing, .. } = settings;
    let [one, both] = [1, 2].map(|margins| size.saturating_sub(margins * margin) + spacing);
    let room = UVec2::select((both % counts).cmpeq(UVec2::ZERO), both, one);
    (room / counts).saturating_sub(spacing).max(UVec2::ONE)
}
