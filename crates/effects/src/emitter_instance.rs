//! One running emitter: a flat array of fixed capacity, with a free list.

use std::sync::LazyLock;

use fearless_simd::{Level, Simd, dispatch};
use glam::IVec3;
use twinray_fixed::Random;
use twinray_fixed::wide::mul_div;
use twinray_grid::{CELL, Rect};

use crate::EmitterSpace;
use crate::block::{BoundsLanes, ParticleBlock};
use crate::compiled::CompiledEmitter;
use crate::emitter::SPAWN_COST;
use crate::lanes::{LANES, lanes_of};
use crate::motion::{CellLookup, EmitterMove, ParticleState};
use crate::table::DIRECTIONS;

/// An emitter that moves further than this in a tick has jumped, and leaves no trail on the way.
const MAX_TRAIL_STEP: i32 = 2 * CELL;

/// The widest SIMD that this processor has. The results are the same with any.
static SIMD_LEVEL: LazyLock<Level> = LazyLock::new(Level::new);

/// The particles of one running emitter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct EmitterInstance {
    /// Slot `n` is lane `n % LANES` of block `n / LANES`.
    blocks: Box<[ParticleBlock]>,
    /// No slot from here on is alive or in the free list, so no loop visits them.
    used: usize,
    /// A stack of the free slots below `used`. Unlike a `Vec`, it keeps its capacity when it is
    /// cloned.
    free: Box<[u32]>,
    free_count: usize,
    /// The rate that has built up toward the next [`SPAWN_COST`].
    spawn_credit: u64,
    random: Random,
}

impl EmitterInstance {
    pub(crate) fn new(compiled: &CompiledEmitter) -> Self {
        Self {
            blocks: vec![ParticleBlock::default(); compiled.capacity.div_ceil(LANES)].into(),
            used: 0,
            free: vec![0; compiled.capacity].into(),
            free_count: 0,
            spawn_credit: 0,
            random: Random::new(0),
        }
    }

    /// Resets an instance that has no particles. Any rate above 0 spawns its first particle at
    /// once.
    pub(crate) fn restart(&mut self, seed: u64) {
        (self.spawn_credit, self.random) = (SPAWN_COST - 1, Random::new(seed));
    }

    pub(crate) fn len(&self) -> usize {
        self.used - self.free_count
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.blocks) + size_of_val(&*self.free)
    }

    pub(crate) fn states(&self) -> impl Iterator<Item = ParticleState> {
        (0..self.used).filter_map(|slot| self.blocks[slot / LANES].get(slot % LANES))
    }

    /// Moves every particle, frees those whose life is over, and widens `bounds` to the rest.
    pub(crate) fn update(
        &mut self,
        compiled: &CompiledEmitter,
        movement: EmitterMove,
        cell_at: CellLookup,
        bounds: &mut Rect,
    ) {
        let moved =
            dispatch!(*SIMD_LEVEL, simd => self.update_blocks(simd, compiled, movement, cell_at));
        *bounds = bounds.union(moved);
        if self.len() == 0 {
            (self.used, self.free_count) = (0, 0);
        }
    }

    #[inline(always)]
    fn update_blocks<S: Simd>(
        &mut self,
        simd: S,
        compiled: &CompiledEmitter,
        movement: EmitterMove,
        cell_at: CellLookup,
    ) -> Rect {
        let (directions, mut extent) = (&*DIRECTIONS, BoundsLanes::new(simd));
        let carries = compiled.emitter.space == EmitterSpace::Local && movement.from != movement.to;
        let blocks = &mut self.blocks[..self.used.div_ceil(LANES)];
        for (index, block) in blocks.iter_mut().enumerate() {
            for lane in lanes_of(block.expire(simd)) {
                self.free[self.free_count] = (index * LANES + lane) as u32;
                self.free_count += 1;
            }
            block.set_velocity(simd, compiled, directions);
        }
        // Two short passes are quicker than one long one: the processor overlaps more blocks.
        for block in blocks {
            if carries {
                block.follow_emitter(movement);
            }
            block.advance(simd, cell_at);
            extent.include(simd, block);
        }
        extent.bounds()
    }

    /// Spawns one tick's particles: those of the rate, and `burst` more.
    pub(crate) fn emit(
        &mut self,
        compiled: &CompiledEmitter,
        burst: u32,
        movement: EmitterMove,
        cell_at: CellLookup,
        bounds: &mut Rect,
    ) {
        let emitter = &compiled.emitter;
        self.spawn_credit += emitter.rate.0 as u64;
        let steady = (self.spawn_credit / SPAWN_COST) as i32;
        self.spawn_credit %= SPAWN_COST;

        // A fast emitter's particles are spread along its path, or its trail would be clumps.
        let stride = movement.motion();
        let trails =
            emitter.space == EmitterSpace::World && stride.abs().max_element() <= MAX_TRAIL_STEP;
        for index in 0..steady + burst as i32 {
            let behind = if trails && index < steady {
                stride.map(|part| mul_div(part, index, steady))
            } else {
                IVec3::ZERO
            };
            let mut particle =
                ParticleState::spawn(emitter, movement.to, behind, &mut self.random, cell_at);
            if emitter.space == EmitterSpace::Local {
                // Between ticks, it must be drawn with the emitter and not ahead of it.
                particle.motion = stride;
            }
            *bounds = bounds.union(Rect::around(particle.point, 0));
            self.insert(particle);
        }
    }

    /// The capacity is enough for the longest lives, so there is always a slot.
    fn insert(&mut self, particle: ParticleState) {
        let slot = if self.free_count > 0 {
            self.free_count -= 1;
            self.free[self.free_count] as usize
        } else {
            self.used += 1;
            self.used - 1
        };
        self.blocks[slot / LANES].set(slot % LANES, &particle);
    }
}
