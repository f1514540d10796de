//! The binning of lamps by chunk, so that a space meets only the lamps that may light it.
//!
//! Each lamp's [reach](crate::lamp_reach) is cached until the lamp moves, a cell near its light is
//! replaced, a tile there changes shape or height, or a change of the scene's highest point decides
//! otherwise whether it passes over tops. The bins depend only on the scene, never on the cache.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::IVec2;
use rustc_hash::{FxHashMap, FxHashSet};
use twinray_fixed::Rgb;
use twinray_grid::{CELL_BITS, Heights, Lamp, Rect, Shape};

use crate::lamp_reach::LampReach;
use crate::limits::{CHUNK_SIDE, MAX_LAMPS};
use crate::{DrawCommand, Revision, Scene, StageInputs, TileMap};

/// The lamps of one chunk of the light cache. A chunk's spaces are all inside cells, or all above
/// them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct LampChunk {
    /// A bitmask of the cells that any of its lamps may light, as in [`ChunkLamp`].
    pub cells: [u32; 2],
    /// The index of the first among all the [`ChunkLamp`]s.
    pub first: u32,
    /// How many there are.
    pub count: u32,
}

/// One lamp of a chunk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct ChunkLamp {
    /// A bit for each cell that it may light, row by row.
    pub cells: [u32; 2],
    /// Its index among the scene's lamps.
    pub lamp: u32,
    /// Makes the size a multiple of 8, as WGSL does.
    pub padding: u32,
}

/// Whether the bitmask `cells` includes `cell`. The mask must be for the chunk that holds `cell`.
#[inline]
pub fn has_cell(cells: [u32; 2], cell: IVec2) -> bool {
    let bit = (cell.y & (CHUNK_SIDE - 1)) * CHUNK_SIDE + (cell.x & (CHUNK_SIDE - 1));
    cells[bit as usize / 32] >> (bit % 32) & 1 != 0
}

/// A cache key for a lamp. While a lamp keeps its id, its falloff and its shadows are unchanged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LampId {
    /// A number that its [`LampBins`] never gives out again.
    pub serial: u64,
    /// Whether an earlier frame had this id too, so that its shadows are worth caching.
    pub is_settled: bool,
}

/// The [`LampId`]s that a [`LampBins`] has given out and not forgotten.
#[derive(Debug, Default)]
pub struct LampIds {
    /// The id of each lamp of the scene that is binned.
    pub in_frame: Vec<LampId>,
    serials: FxHashSet<u64>,
}

impl LampIds {
    /// Whether a lamp of this frame or of a later one can have `serial`.
    pub fn is_live(&self, serial: u64) -> bool {
        self.serials.contains(&serial)
    }
}

/// A lamp's reach, and when it was last used.
#[derive(Debug, Default)]
struct KeptReach {
    id: LampId,
    frame: u64,
    reach: LampReach,
}

/// The lamps of a frame by chunk, with a cache of their reaches.
#[derive(Debug, Default)]
pub struct LampBins {
    /// The scene's lamps, each with its [`Lamp::passes_over`].
    lamps: Vec<Lamp>,
    chunks: Vec<LampChunk>,
    chunk_lamps: Vec<ChunkLamp>,
    ids: LampIds,
    /// This frame's bins before they are sorted, each with the index of its chunk.
    unsorted: Vec<(usize, ChunkLamp)>,
    /// The cache of reaches. A key is a lamp with its colour and intensity zeroed.
    kept: FxHashMap<Lamp, KeptReach>,
    spare: Vec<LampReach>,
    /// The revisions of the cells and the tiles that `kept` is right for.
    revisions: [Option<Revision>; 2],
    /// The [`highest_lit`] that it is right for.
    highest: i32,
    /// All that light depends on in each tile at that revision: its shape, its heights, and whether
    /// it is a wall and has a top.
    blockers: Vec<Option<(Shape, Heights, [bool; 2])>>,
    changed_tiles: Vec<u32>,
    frame: u64,
    serial: u64,
}

/// The highest point that light must reach over a top: that of the map, or the centre of a sprite
/// that is above a top.
fn highest_lit(scene: &Scene, inputs: &StageInputs<'_>) -> i32 {
    scene.sprites.iter().fold(scene.map.highest, |highest, sprite| {
        let centre = sprite.floor + sprite.centre.y;
        if centre > highest && inputs.sprite_space(sprite).is_above { centre } else { highest }
    })
}

impl LampBins {
    /// Bins the lamps of `scene`, and returns everything that the stages read, with the lamps'
    /// ids.
    pub fn inputs<'a>(&'a mut self, scene: &'a Scene) -> (StageInputs<'a>, &'a LampIds) {
        let (mut inputs, bounds) = (scene.unlit_inputs(), cache_bounds(scene));
        (inputs.frame.cache_origin, inputs.frame.cache_size) = (bounds.min, bounds.size());
        self.invalidate(&scene.map, highest_lit(scene, &inputs));
        self.frame += 1;
        self.unsorted.clear();
        self.ids.in_frame.clear();
        self.lamps.clone_from(&scene.lamps);
        for (index, lamp) in (0..).zip(&mut self.lamps) {
            if lamp.intensity == 0 || !lamp.bounds().overlaps(bounds) {
                self.ids.in_frame.push(LampId::default());
                continue;
            }
            let key = Lamp { colour: Rgb::BLACK, intensity: 0, ..*lamp };
            let kept = self.kept.entry(key).or_insert_with(|| {
                let mut reach = self.spare.pop().unwrap_or_default();
                reach.find(lamp, &scene.map, self.highest);
                self.serial += 1;
                self.ids.serials.insert(self.serial);
                let id = LampId { serial: self.serial, is_settled: false };
                KeptReach { id, frame: self.frame, reach }
            });
            kept.id.is_settled |= std::mem::replace(&mut kept.frame, self.frame) != self.frame;
            self.ids.in_frame.push(kept.id);
            lamp.passes_over = kept.reach.passes_over(self.highest).into();
            for &(chunk, cells) in &kept.reach.chunks {
                if bounds.contains(chunk.cell) {
                    inputs.frame.caches_above |= u32::from(chunk.is_above);
                    let cells = [cells as u32, (cells >> 32) as u32];
                    let lamp = ChunkLamp { cells, lamp: index, padding: 0 };
                    self.unsorted.push((inputs.frame.chunk_index(chunk), lamp));
                }
            }
        }
        self.sort(inputs.frame.cache_slots() / CHUNK_SIDE.pow(2) as usize);
        let (frame, is_full) = (self.frame, self.kept.len() > 2 * MAX_LAMPS);
        self.forget(|kept| kept.frame != frame && (is_full || !kept.id.is_settled));
        (inputs.lamps, inputs.lamp_chunks, inputs.chunk_lamps) =
            (&self.lamps, &self.chunks, &self.chunk_lamps);
        (inputs, &self.ids)
    }

    /// Sorts the bins into `count` chunks.
    fn sort(&mut self, count: usize) {
        self.chunks.clear();
        self.chunks.resize(count, LampChunk::default());
        self.unsorted.iter().for_each(|&(chunk, _)| self.chunks[chunk].count += 1);
        let mut first = 0;
        for chunk in &mut self.chunks {
            chunk.first = first;
            first += std::mem::take(&mut chunk.count);
        }
        self.chunk_lamps.resize(self.unsorted.len(), ChunkLamp::default());
        for &(chunk, lamp) in &self.unsorted {
            let chunk = &mut self.chunks[chunk];
            self.chunk_lamps[(chunk.first + chunk.count) as usize] = lamp;
            chunk.count += 1;
            chunk.cells = [0, 1].map(|half| chunk.cells[half] | lamp.cells[half]);
        }
    }

    /// Forgets each reach that a change to `map`, or to the `highest` point, may have altered.
    fn invalidate(&mut self, map: &TileMap, highest: i32) {
        let before = std::mem::replace(&mut self.highest, highest);
        if before != highest {
            self.forget(|kept| kept.reach.passes_over(before) != kept.reach.passes_over(highest));
        }
        let revisions = [Some(map.cells.revision()), Some(map.tiles.revision())];
        let old = std::mem::replace(&mut self.revisions, revisions);
        if old == revisions {
            return;
        }
        let mut changed = std::mem::take(&mut self.changed_tiles);
        changed.clear();
        self.blockers.resize(map.tiles.len(), None);
        for index in map.tiles.items_edited_since(old[1], map.tiles.len()) {
            let tile = &map.tiles[index];
            let blocker = (tile.shape, tile.heights, [tile.is_wall(), tile.has_top()]);
            if self.blockers[index].replace(blocker) != Some(blocker) {
                changed.push(index as u32);
            }
        }
        changed.sort_unstable();
        let (edited, width) = (map.cells.edits_since(old[0]), map.cells.size().x);
        let cell_of = |index: usize| IVec2::new(index as i32 % width, index as i32 / width);
        let bounds_of =
            |cells: Range<usize>| match (cell_of(cells.start), cell_of(cells.end.max(1) - 1)) {
                (first, last) if first.y == last.y => Rect::inclusive(first, last),
                (first, last) => Rect::inclusive(first.with_x(0), last.with_x(width - 1)),
            };
        self.forget(|kept| {
            let is_near = |cells: Range<usize>| kept.reach.bounds.overlaps(bounds_of(cells));
            edited.clone().is_none_or(|mut edited| edited.any(is_near))
                || kept.reach.tiles.iter().any(|tile| changed.binary_search(tile).is_ok())
        });
        self.changed_tiles = changed;
    }

    fn forget(&mut self, is_stale: impl Fn(&KeptReach) -> bool) {
        for (_, stale) in self.kept.extract_if(|_, kept| is_stale(kept)) {
            self.ids.serials.remove(&stale.id.serial);
            self.spare.push(stale.reach);
        }
    }
}

/// The whole chunks that hold every cell that a lamp may light and that the frame may need.
fn cache_bounds(scene: &Scene) -> Rect {
    let grid = Rect::new(IVec2::ZERO, scene.map.cells.size());
    let mut bounds = scene.lamps.iter().map(Lamp::bounds).fold(Rect::EMPTY, Rect::union);
    if !bounds.is_empty() && scene.is_large() {
        bounds = bounds.intersection(needed_cells(scene));
    }
    let Rect { min, max } = bounds.intersection(grid);
    if min.cmpge(max).any() {
        return Rect::default();
    }
    Rect::new(min / CHUNK_SIDE * CHUNK_SIDE, (max + CHUNK_SIDE - 1) / CHUNK_SIDE * CHUNK_SIDE)
}

/// A rectangle that holds every cell whose light the frame may need.
fn needed_cells(scene: &Scene) -> Rect {
    let seen = match scene.has_world.then(|| scene.max_visible_depth()) {
        None => Rect::EMPTY,
        Some(None) => return Rect::ALL,
        Some(Some(depth)) => Rect::around(scene.camera.eye >> CELL_BITS, (depth >> CELL_BITS) + 2),
    };
    let sprites = scene.shown_sprites().iter().map(|sprite| sprite.position >> CELL_BITS);
    let commands = scene.draw_list.commands().iter();
    let shaded = commands.filter(|command| command.blend >= DrawCommand::SHADE_POINT);
    let cells = sprites.chain(shaded.map(|command| command.light_point.cell));
    cells.map(|cell| Rect::around(cell, 1)).fold(seen, Rect::union)
}
