//! The entry points, in the order that they run, and how many workgroups each has.

use twinray_scene::{FrameUniforms, Stage};

use crate::WorkgroupConfig;
use crate::counters::Counted;
use crate::resources::Binding::{
    self, Cells, ChunkLamps, ColumnRays, Columns, CommandLights, CommandMasks, Commands, Counters,
    LampChunks, Lamps, LightCache, Mips, Patches, PickDepths, PickSurfaces, Pixels, Quads, RowRays,
    Runs, SpriteMasks, Sprites, Texels, Tiles, Tops,
};

/// The invocations in a workgroup of each entry point that works on a list.
pub(crate) const WORKGROUP: u32 = 64;
/// The invocations that share the screen tiles of one sprite or command.
pub(crate) const BINNERS: u32 = 16;
/// The shape of a workgroup of `pick_pixel`.
pub(crate) const PICKERS: [u32; 2] = [32, 4];

/// An entry point of the compute shaders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EntryPoint {
    CastColumn,
    ProjectSprite,
    BinSprites,
    ListLayeredTiles,
    BinCommands,
    ListPaintedTiles,
    CountPatches,
    PlacePatches,
    LightPatch,
    LightSprite,
    LightCommand,
    ShadeRun,
    ShadeSprites,
    ShadeMasked,
    PickPixel,
    PaintPixel,
}

/// Each entry point, with its stage, its name and what it binds besides the frame.
#[rustfmt::skip]
pub(crate) const ENTRY_POINTS: [(EntryPoint, Stage, &str, &[Binding]); 16] = [
    (EntryPoint::CastColumn, Stage::Cast, "cast_column",
        &[ColumnRays, Mips, Cells, Tiles, Tops, Columns, Runs, LightCache, Counters]),
    (EntryPoint::ProjectSprite, Stage::Sprites, "project_sprite",
        &[Sprites, Mips, Cells, Tiles, Tops, Quads]),
    (EntryPoint::BinSprites, Stage::Sprites, "bin_sprites",
        &[Sprites, Cells, Tiles, Tops, Quads, SpriteMasks, LightCache, Counters]),
    (EntryPoint::ListLayeredTiles, Stage::Sprites, "list_layered_tiles", &[SpriteMasks, Counters]),
    (EntryPoint::BinCommands, Stage::DrawList, "bin_commands",
        &[Commands, CommandMasks, LightCache]),
    (EntryPoint::ListPaintedTiles, Stage::DrawList, "list_painted_tiles",
        &[CommandMasks, Counters]),
    (EntryPoint::CountPatches, Stage::Light, "count_patches", &[LampChunks, LightCache]),
    (EntryPoint::PlacePatches, Stage::Light, "place_patches",
        &[LampChunks, LightCache, Patches, Counters]),
    (EntryPoint::LightPatch, Stage::Light, "light_patch",
        &[Lamps, LampChunks, ChunkLamps, Cells, Tiles, Tops, LightCache, Patches]),
    (EntryPoint::LightSprite, Stage::Light, "light_sprite",
        &[Sprites, Cells, Tiles, Tops, Quads, LightCache, Patches]),
    (EntryPoint::LightCommand, Stage::Light, "light_command",
        &[Commands, Cells, LightCache, Patches, CommandLights]),
    (EntryPoint::ShadeRun, Stage::Shade, "shade_run",
        &[RowRays, Mips, Cells, Tiles, Tops, Columns, Runs, LightCache, Patches, Texels, Pixels]),
    (EntryPoint::ShadeSprites, Stage::Shade, "shade_sprites", LAYERS),
    (EntryPoint::ShadeMasked, Stage::Shade, "shade_masked", LAYERS),
    (EntryPoint::PickPixel, Stage::Shade, "pick_pixel",
        &[RowRays, Mips, Cells, Tiles, Tops, Columns, Runs, LightCache, Patches, Quads, SpriteMasks,
            Texels, PickDepths, PickSurfaces]),
    (EntryPoint::PaintPixel, Stage::DrawList, "paint_pixel",
        &[Commands, CommandLights, CommandMasks, Mips, Cells, LightCache, Patches, Texels, Pixels]),
];

const LAYERS: &[Binding] = &[
    RowRays,
    Mips,
    Cells,
    Tiles,
    Tops,
    Columns,
    Runs,
    LightCache,
    Patches,
    Quads,
    SpriteMasks,
    Texels,
    Pixels,
];

/// The number of workgroups that an entry point dispatches in one frame.
pub(crate) enum Workgroups {
    Grid([u32; 2]),
    /// As many as an earlier entry point counted.
    Counted(Counted),
}

impl EntryPoint {
    /// Its workgroups for `frame`, or `None` if it has no work. Skipping a dispatch saves a
    /// barrier.
    pub(crate) fn workgroups(
        self,
        frame: &FrameUniforms,
        config: WorkgroupConfig,
    ) -> Option<Workgroups> {
        let [width, height] = frame.world_size().to_array().map(|side| side as u32);
        let (tiles, slots) = (frame.screen_tiles.element_product(), frame.cache_slots());
        let list = |length: u32| [length.div_ceil(WORKGROUP), 1];
        let counted =
            |is_due: bool, counted: Counted| is_due.then_some(Workgroups::Counted(counted));
        let grid = match self {
            Self::CastColumn => list(width),
            Self::ProjectSprite | Self::LightSprite => list(frame.sprite_count),
            Self::BinSprites => list(frame.sprite_count * BINNERS),
            Self::ListLayeredTiles => list(tiles as u32 * frame.has_world),
            Self::BinCommands => list(frame.command_count * BINNERS),
            Self::ListPaintedTiles => list(tiles as u32 * u32::from(frame.paints_anywhere())),
            Self::CountPatches | Self::PlacePatches => list(slots as u32),
            Self::LightCommand => list(frame.command_count),
            Self::ShadeRun => {
                [width.div_ceil(config.across), height.div_ceil(config.rows * config.down)]
            }
            Self::PickPixel => {
                [width.div_ceil(PICKERS[0]) * frame.has_picks, height.div_ceil(PICKERS[1])]
            }
            Self::LightPatch => return counted(slots != 0, Counted::Patches),
            Self::ShadeSprites => return counted(frame.sprite_count != 0, Counted::SpriteTiles),
            Self::ShadeMasked => return counted(frame.has_world != 0, Counted::MaskedTiles),
            Self::PaintPixel => return counted(frame.paints_anywhere(), Counted::PaintedTiles),
        };
        (!grid.contains(&0)).then_some(Workgroups::Grid(grid))
    }
}
