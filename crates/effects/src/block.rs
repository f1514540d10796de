//! The SIMD particle update: eight particles at a time, with each property in an array of its own.
//!
//! A step is the same for all eight, so it is SIMD. What is rare (a birth, a wall, the floor) is
//! done to one lane. Only what is inlined into the dispatched function gets its instruction set.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, mask32x8};
use glam::{IVec2, IVec3};
use twinray_fixed::{Angle, Fixed};
use twinray_grid::{CELL_BITS, Rect};

use crate::compiled::{CompiledEmitter, MAX_FACTOR};
use crate::lanes::{LANES, Lanes, fraction, lanes_of, load, rounded, times};
use crate::motion::{CellLookup, EmitterMove, ParticleState, SPEED_BITS, move_and_collide};
use crate::pose::MAX_HEIGHT;
use crate::table::DirectionTable;

/// The fields of eight [`ParticleState`]s. A free lane has a life of 0, and never moves or ages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ParticleBlock {
    position: [Lanes; 3],
    floor: Lanes,
    motion: [Lanes; 3],
    run: Lanes,
    climb: Lanes,
    heading: Lanes,
    seed: Lanes,
    progress_step: Lanes,
    age: Lanes,
    flight_age: Lanes,
    life: Lanes,
}

#[inline]
fn vector([x, y, z]: &[Lanes; 3], lane: usize) -> IVec3 {
    IVec3::new(x[lane], y[lane], z[lane])
}

impl ParticleBlock {
    #[inline]
    pub(crate) fn get(&self, lane: usize) -> Option<ParticleState> {
        (self.life[lane] != 0).then(|| ParticleState {
            point: vector(&self.position, lane).truncate(),
            height: self.position[2][lane],
            floor: self.floor[lane],
            motion: vector(&self.motion, lane),
            run: self.run[lane],
            climb: self.climb[lane],
            heading: Angle(self.heading[lane] as u16),
            seed: self.seed[lane] as u32,
            progress_step: self.progress_step[lane],
            age: self.age[lane],
            flight_age: self.flight_age[lane],
            life: self.life[lane],
        })
    }

    #[inline]
    pub(crate) fn set(&mut self, lane: usize, particle: &ParticleState) {
        for axis in 0..3 {
            self.position[axis][lane] = particle.point.extend(particle.height)[axis];
            self.motion[axis][lane] = particle.motion[axis];
        }
        self.floor[lane] = particle.floor;
        self.run[lane] = particle.run;
        self.climb[lane] = particle.climb;
        self.heading[lane] = particle.heading.0.into();
        self.seed[lane] = particle.seed as i32;
        self.progress_step[lane] = particle.progress_step;
        self.age[lane] = particle.age;
        self.flight_age[lane] = particle.flight_age;
        self.life[lane] = particle.life;
    }

    /// Adds the motion that keeps each particle with its emitter.
    #[inline(never)]
    pub(crate) fn follow_emitter(&mut self, movement: EmitterMove) {
        for lane in 0..LANES {
            if let Some(mut particle) = self.get(lane) {
                particle.follow_emitter(movement);
                self.set(lane, &particle);
            }
        }
    }

    /// Frees the lanes of the particles whose life is over, and returns those lanes.
    #[inline(always)]
    pub(crate) fn expire<S: Simd>(&mut self, simd: S) -> mask32x8<S> {
        let life = load(simd, self.life);
        let is_over = life.simd_eq(load(simd, self.age) + 1);
        self.life = (life & !is_over.to_vector()).into();
        is_over
    }

    /// Sets each particle's motion for this tick, before collisions. Speed curves do not scale the
    /// fall, so a particle that slows to a halt still drops.
    #[inline(always)]
    pub(crate) fn set_velocity<S: Simd>(
        &mut self,
        simd: S,
        compiled: &CompiledEmitter,
        directions: &DirectionTable,
    ) {
        // Speeds are taken at the middle of the tick, which makes a fall a true parabola.
        let half_ticks = (load(simd, self.age) << 1) + 1;
        let progress = (half_ticks * load(simd, self.progress_step)) >> 1;
        let seed = load(simd, self.seed);
        let mut factor = i32x8::splat(simd, Fixed::ONE.0);
        for (index, curve) in compiled.speed.iter().enumerate() {
            let next = curve.nearest(progress, seed);
            factor =
                if index == 0 { next } else { times(factor, next).clamp(-MAX_FACTOR, MAX_FACTOR) };
        }
        let mut heading = load(simd, self.heading);
        for curve in &compiled.direction {
            heading += curve.nearest(progress, seed) >> 9;
        }
        let (east, south) = directions.directions(heading);

        // A factor is at most 2^20, so a speed stays below 2^29. A fall is below 2^27.
        let is_flying = self.flying(simd);
        let run = times(load(simd, self.run), factor) & is_flying;
        let climb = times(load(simd, self.climb), factor);
        let fall = fraction(i32x8::splat(simd, compiled.gravity), half_ticks);
        self.motion = [
            rounded(times(run, east), SPEED_BITS).into(),
            rounded(times(run, south), SPEED_BITS).into(),
            ((rounded(climb, SPEED_BITS) - rounded(fall, 1)) & is_flying).into(),
        ];
    }

    /// Moves each particle as far as the floor and walls allow, and ages it by a tick.
    #[inline(always)]
    pub(crate) fn advance<S: Simd>(&mut self, simd: S, cell_at: CellLookup) {
        // A position is below 2^27, and a motion below 2^30.
        let [x, y, z] = load_vectors(simd, &self.position);
        let [east, south, up] = load_vectors(simd, &self.motion);
        let (to_x, to_y, to_z) = (x + east, y + south, z + up);
        self.position = [to_x.into(), to_y.into(), to_z.into()];
        // A set lane is −1, so subtracting a mask counts up.
        self.flight_age = (load(simd, self.flight_age) - self.flying(simd)).into();
        self.age = (load(simd, self.age) - self.alive(simd).to_vector()).into();

        let cell_change = ((x ^ to_x) | (y ^ to_y)) >> CELL_BITS;
        let height_excess = to_z - to_z.max(load(simd, self.floor)).min(MAX_HEIGHT);
        for lane in lanes_of((cell_change | height_excess).simd_ne(0)) {
            self.collide(lane, cell_at);
        }
    }

    /// Takes back the part of a lane's move that was through the floor or a wall.
    #[inline(never)]
    fn collide(&mut self, lane: usize, cell_at: CellLookup) {
        let motion = vector(&self.motion, lane);
        let from = vector(&self.position, lane) - motion;
        let (end, floor, is_free) = move_and_collide(from, motion, cell_at);
        self.floor[lane] = floor;
        if !is_free {
            self.flight_age[lane] = self.flight_age[lane].min(self.age[lane] - 1);
        }
        if end != from + motion {
            for axis in 0..3 {
                self.position[axis][lane] = end[axis];
                self.motion[axis][lane] = end[axis] - from[axis];
            }
        }
    }

    #[inline(always)]
    fn alive<S: Simd>(&self, simd: S) -> mask32x8<S> {
        load(simd, self.life).simd_gt(0)
    }

    /// −1 in the lanes that nothing has stopped, and 0 in the others.
    #[inline(always)]
    fn flying<S: Simd>(&self, simd: S) -> i32x8<S> {
        let is_unstopped = load(simd, self.flight_age).simd_eq(load(simd, self.age));
        is_unstopped.to_vector() & self.alive(simd).to_vector()
    }
}

#[inline(always)]
fn load_vectors<S: Simd>(simd: S, [x, y, z]: &[Lanes; 3]) -> [i32x8<S>; 3] {
    [load(simd, *x), load(simd, *y), load(simd, *z)]
}

/// The bounds of each lane's particles in many blocks.
pub(crate) struct BoundsLanes<S: Simd> {
    min: [i32x8<S>; 2],
    max: [i32x8<S>; 2],
}

impl<S: Simd> BoundsLanes<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S) -> Self {
        Self { min: [i32x8::splat(simd, i32::MAX); 2], max: [i32x8::splat(simd, i32::MIN); 2] }
    }

    #[inline(always)]
    pub(crate) fn include(&mut self, simd: S, block: &ParticleBlock) {
        let is_alive = block.alive(simd);
        for axis in 0..2 {
            let (min, max) = (self.min[axis], self.max[axis]);
            self.min[axis] = is_alive.select(min.min(load(simd, block.position[axis])), min);
            self.max[axis] = is_alive.select(max.max(load(simd, block.position[axis])), max);
        }
    }

    #[inline(always)]
    pub(crate) fn bounds(self) -> Rect {
        Rect::inclusive(
            IVec2::new(self.min[0].reduce_min(), self.min[1].reduce_min()),
            IVec2::new(self.max[0].reduce_max(), self.max[1].reduce_max()),
        )
    }
}
