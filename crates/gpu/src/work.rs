//! The work that a frame gives each entry point, counted with no GPU.

use glam::IVec2;
use twinray_grid::{CELL_BITS, row_major};
use twinray_scene::limits::SCREEN_TILE_SIDE;
use twinray_scene::{
    DrawCommand, FrameUniforms, NO_PATCH, Patch, SAMPLES, Space, StageBuffers, StageInputs,
    TileMasks,
};

use crate::WorkgroupConfig;
use crate::counters::Counted;
use crate::entry_points::{BINNERS, ENTRY_POINTS, EntryPoint, PICKERS, WORKGROUP, Workgroups};

/// The invocations of a workgroup of `light_patch`.
const PATCH_WORKGROUP: u64 = 32;
/// The most cells that `touched_wall` looks along a wall, which is the longest loop of a sprite.
const TOUCH_CELLS: u32 = 16;

/// The work of one entry point in one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EntryPointWork {
    /// Its name in the shaders.
    pub name: &'static str,
    /// How many invocations it has.
    pub invocations: u64,
    /// The most iterations that one loop of one invocation can have.
    pub longest_loop: u32,
}

impl EntryPointWork {
    /// The work of each entry point, in order, for the frame of `inputs` whose stages wrote
    /// `buffers`.
    pub fn count(
        inputs: &StageInputs<'_>,
        buffers: &StageBuffers,
        config: WorkgroupConfig,
    ) -> Vec<Self> {
        let counter = WorkCounter { inputs, buffers, config };
        let work =
            ENTRY_POINTS.map(|(entry_point, _, name, _)| match counter.invocations(entry_point) {
                0 => Self { name, invocations: 0, longest_loop: 0 },
                invocations => {
                    Self { name, invocations, longest_loop: counter.longest_loop(entry_point) }
                }
            });
        work.into()
    }
}

/// A frame whose work is being counted.
struct WorkCounter<'a> {
    inputs: &'a StageInputs<'a>,
    buffers: &'a StageBuffers,
    config: WorkgroupConfig,
}

impl WorkCounter<'_> {
    fn invocations(&self, entry_point: EntryPoint) -> u64 {
        let config = self.config;
        match entry_point.workgroups(&self.inputs.frame, config) {
            None => 0,
            Some(Workgroups::Grid([across, down])) => {
                let each = match entry_point {
                    EntryPoint::ShadeRun => config.across * config.down,
                    EntryPoint::PickPixel => PICKERS[0] * PICKERS[1],
                    _ => WORKGROUP,
                };
                u64::from(across * down) * u64::from(each)
            }
            Some(Workgroups::Counted(Counted::Patches)) => {
                self.buffers.light.patches.len() as u64 * PATCH_WORKGROUP
            }
            Some(Workgroups::Counted(list)) => {
                (self.listed_tiles(list).count() * SCREEN_TILE_SIDE.pow(2)) as u64
            }
        }
    }

    fn longest_loop(&self, entry_point: EntryPoint) -> u32 {
        let Self { inputs, buffers, config } = *self;
        let (frame, light) = (&inputs.frame, &buffers.light);
        let tiles_each = |min: IVec2, max: IVec2| {
            (FrameUniforms::tiles_under(min, max).size().element_product() as u32).div_ceil(BINNERS)
        };
        let items = |list: Counted, masks: &TileMasks| {
            most(self.listed_tiles(list).map(|tile| masks.items(tile).count() as u32))
        };
        let lit_slots =
            (0..light.first_patches.len()).filter(|&slot| light.first_patches[slot] != NO_PATCH);
        match entry_point {
            EntryPoint::CastColumn => most(buffers.runs.iter().map(|runs| {
                let cells = runs
                    .opaque
                    .iter()
                    .map(|run| (run.surface.cell() - (frame.eye >> CELL_BITS)).abs().element_sum());
                (most(cells.map(|cells| cells as u32)) + 2)
                    .max((runs.opaque.len() + runs.masked.len()) as u32)
            })),
            EntryPoint::ProjectSprite => TOUCH_CELLS,
            EntryPoint::BinSprites => {
                most(buffers.quads.iter().map(|quad| tiles_each(quad.min, quad.max)))
            }
            EntryPoint::BinCommands => {
                most(inputs.commands.iter().map(|it| tiles_each(it.min, it.max)))
            }
            EntryPoint::ListLayeredTiles => frame.sprite_masks,
            EntryPoint::ListPaintedTiles => frame.command_masks,
            EntryPoint::CountPatches | EntryPoint::LightSprite => 0,
            EntryPoint::PlacePatches => most(lit_slots.map(|slot| {
                let rings = ((frame.cached_space(slot).cell - (frame.eye >> CELL_BITS))
                    .abs()
                    .max_element()
                    + 1)
                .ilog2()
                    + 1;
                rings.max(light.visible.get(slot).patches_before(Patch::FACES))
            })),
            EntryPoint::LightPatch => {
                most(lit_slots.map(|slot| self.longest_lamp_loop(frame.cached_space(slot))))
            }
            EntryPoint::LightCommand => {
                SAMPLES as u32
                    * u32::from(
                        inputs.commands.iter().any(|it| it.blend == DrawCommand::SHADE_AROUND),
                    )
            }
            EntryPoint::ShadeRun => config.rows,
            EntryPoint::ShadeSprites => items(Counted::SpriteTiles, &buffers.sprite_masks),
            EntryPoint::ShadeMasked => items(Counted::MaskedTiles, &buffers.sprite_masks)
                .max(most(buffers.columns.iter().map(|it| it.masked_runs))),
            EntryPoint::PickPixel => self
                .longest_loop(EntryPoint::ShadeSprites)
                .max(self.longest_loop(EntryPoint::ShadeMasked)),
            EntryPoint::PaintPixel => items(Counted::PaintedTiles, &buffers.command_masks),
        }
    }

    /// The longer of two loops in lighting `space`: over its chunk's lamps, or over the cells on the
    /// way to one of them.
    fn longest_lamp_loop(&self, space: Space) -> u32 {
        let (cell, chunk) =
            (space.cell, self.inputs.lamp_chunks[self.inputs.frame.chunk_index(space)]);
        let listed = self.inputs.chunk_lamps[chunk.first as usize..][..chunk.count as usize].iter();
        let lamps = listed
            .filter(|it| twinray_scene::has_cell(it.cells, cell))
            .map(|it| &self.inputs.lamps[it.lamp as usize]);
        let cells = lamps.map(|lamp| {
            lamp.shadows * (((lamp.position >> CELL_BITS) - cell).abs().element_sum() as u32 + 1)
        });
        most(cells).max(chunk.count)
    }

    /// The screen tiles that are on `list`.
    fn listed_tiles(&self, list: Counted) -> impl Iterator<Item = IVec2> {
        let (frame, buffers, side) = (&self.inputs.frame, self.buffers, SCREEN_TILE_SIDE as i32);
        let has_masked = move |tile: IVec2| {
            let mut runs = buffers.runs[(tile.x * side) as usize..]
                .iter()
                .take(SCREEN_TILE_SIDE)
                .flat_map(|it| &it.masked);
            runs.clone().any(|run| run.top() < (tile.y + 1) * side)
                && runs.any(|run| run.bottom() > tile.y * side)
        };
        row_major(IVec2::ZERO, frame.screen_tiles).filter(move |&tile| match list {
            Counted::MaskedTiles => has_masked(tile),
            Counted::SpriteTiles => {
                buffers.sprite_masks.items(tile).next().is_some() && !has_masked(tile)
            }
            _ => frame.paints_everywhere() || buffers.command_masks.items(tile).next().is_some(),
        })
    }
}

fn most(counts: impl Iterator<Item = u32>) -> u32 {
    counts.max().unwrap_or(0)
}
