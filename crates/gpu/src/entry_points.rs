//! The entry points, in the order that they run, and how many workgroups each has.

use twinray_scene::Frame;
use twinray_scene::Stage::{self, Canvas, Cast, Light, Shade};

use crate::Layout;
use crate::resources::Binding::{
    self, Baked, Bins, Cache, Cells, Columns, CommandLights, Commands, Dispatch, Lamps, Mips,
    Pixels, Quads, Rows, Sheaves, Spokes, Sprites, Texels, Tiles,
};

/// The invocations in a workgroup of every entry point but `light_samples` and those of `shade`.
pub(crate) const WORKGROUP: u32 = 64;
/// The rows that one invocation of `paint_rows` does.
const PAINTED_ROWS: u32 = 4;

/// What an entry point has one invocation for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Each {
    Row,
    Column,
    Sprite,
    Bin,
    CachedCell,
    LightSample,
    MirroredRun,
    Run,
    Sheaf,
    Command,
    PaintedRun,
}

/// Each entry point, with what it binds besides the frame.
pub(crate) const ENTRY_POINTS: [(Stage, &str, Each, &[Binding]); 14] = [
    (Cast, "cast_row", Each::Row, &[Rows]),
    (Cast, "cast_column", Each::Column, &[Spokes, Mips, Cells, Tiles, Columns, Cache]),
    (Stage::Sprites, "project_sprite", Each::Sprite, &[Sprites, Mips, Cells, Tiles, Quads]),
    (Stage::Sprites, "fill_bin", Each::Bin, &[Sprites, Columns, Quads, Bins, Cache]),
    (Canvas, "fill_sheaf", Each::Sheaf, &[Commands, Sheaves]),
    (Canvas, "mark_command", Each::Command, &[Commands, Cache]),
    (Light, "choose_lamps", Each::CachedCell, &[Lamps, Cells, Tiles, Cache, Dispatch]),
    (Light, "light_samples", Each::LightSample, &[Lamps, Cells, Tiles, Cache, Baked]),
    (Light, "light_spans", Each::Column, &[Cells, Columns, Cache, Baked]),
    (Light, "light_sprite", Each::Sprite, &[Sprites, Cells, Quads, Cache, Baked]),
    (Light, "light_command", Each::Command, &[Commands, Cells, Cache, Baked, CommandLights]),
    (
        Shade,
        "shade_opaque",
        Each::MirroredRun,
        &[Mips, Cells, Tiles, Rows, Columns, Cache, Texels, Baked, Pixels],
    ),
    (Shade, "shade_layers", Each::Run, &[Cells, Tiles, Rows, Columns, Quads, Bins, Texels, Pixels]),
    (
        Canvas,
        "paint_rows",
        Each::PaintedRun,
        &[Commands, CommandLights, Sheaves, Mips, Cells, Cache, Texels, Baked, Pixels],
    ),
];

/// How many workgroups an entry point has in one frame.
pub(crate) enum Workgroups {
    Grid([u32; 2]),
    /// As many as an earlier entry point counted.
    Counted,
}

impl Each {
    /// `None` if there is nothing to do, which saves a real GPU a barrier.
    pub(crate) fn workgroups(self, frame: &Frame, layout: Layout) -> Option<Workgroups> {
        let [width, height] = frame.world_size().to_array().map(|side| side as u32);
        let list = |length: u32| [length.div_ceil(WORKGROUP), 1];
        let runs =
            |rows: u32| [width.div_ceil(layout.across), rows.div_ceil(layout.rows * layout.down)];
        let grid = match self {
            Self::Row => list(height),
            Self::Column => list(width),
            Self::Sprite => list(frame.sprite_count),
            Self::Bin => list(frame.bins.element_product() as u32),
            Self::CachedCell => list(frame.cache_size.element_product() as u32),
            Self::LightSample if frame.lamp_count == 0 => return None,
            Self::LightSample => return Some(Workgroups::Counted),
            Self::MirroredRun => runs(frame.horizon.max(frame.size.y - frame.horizon) as u32),
            Self::Run => runs(height),
            Self::Sheaf => list(frame.sheaf_count() as u32),
            Self::Command => list(frame.command_count),
            Self::PaintedRun if !frame.paints_anywhere() => return None,
            Self::PaintedRun => [
                (frame.size.x as u32).div_ceil(WORKGROUP),
                (frame.size.y as u32).div_ceil(PAINTED_ROWS),
            ],
        };
        (!grid.contains(&0)).then_some(Workgroups::Grid(grid))
    }
}
