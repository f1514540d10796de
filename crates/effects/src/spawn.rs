//! The random starting state of a new particle.

use glam::{IVec2, IVec3};
use twinray_fixed::wide::mul_div;
use twinray_fixed::{Angle, Fixed, Random};
use twinray_grid::{CELL_BITS, POINTS_PER_UNIT};

use crate::limits::TICKS_PER_SECOND;
use crate::motion::{CellLookup, MoveResult, ParticleState, SPEED_BITS, move_on_map, rotated};
use crate::pose::MAX_HEIGHT;
use crate::table::{PROGRESS_BITS, polar};
use crate::{EffectPose, EmitFrom, Emitter, EmitterShape, RandomRange};

impl ParticleState {
    /// A particle of an emitter whose centre is `behind` its effect's `pose`.
    pub(crate) fn spawn(
        emitter: &Emitter,
        pose: EffectPose,
        behind: IVec3,
        random: &mut Random,
        cell_at: CellLookup,
    ) -> Self {
        let offset = rotated(spawn_point(emitter.area, emitter.from, random), pose.angle);
        let height = (pose.height - behind.z + emitter.lift * POINTS_PER_UNIT).min(MAX_HEIGHT);
        // It is traced out from the centre, so that a wide area does not reach through a wall.
        let MoveResult { end: point, .. } =
            move_on_map(pose.point.extend(height), offset - behind.truncate(), cell_at);
        let floor = cell_at(point >> CELL_BITS).heights.floor;
        let life = random.within(emitter.life.min..=emitter.life.max);
        let speed = mul_div(
            emitter.speed.pick(random).0,
            POINTS_PER_UNIT,
            (TICKS_PER_SECOND as i32) << (16 - SPEED_BITS),
        );
        let IVec2 { x: run, y: climb } = polar(speed, emitter.elevation.pick(random));
        Self {
            point,
            height: height.max(floor),
            floor,
            motion: IVec3::ZERO,
            run,
            climb,
            heading: pose.angle + emitter.direction.pick(random),
            seed: random.bits(),
            progress_step: (1_u32 << PROGRESS_BITS).div_ceil(life as u32) as i32,
            age: 0,
            flight_age: 0,
            life,
        }
    }
}

impl RandomRange<Fixed> {
    pub(crate) fn pick(self, random: &mut Random) -> Fixed {
        Fixed(random.within(self.min.0..=self.max.0))
    }
}

impl RandomRange<i32> {
    /// Any angle in a span of 512ths. Whole 512ths alone would show as rays in a wide spray.
    pub(crate) fn pick(self, random: &mut Random) -> Angle {
        Angle(random.within(self.min << 7..=self.max << 7) as u16)
    }
}

/// A point of an area that faces east.
fn spawn_point(area: EmitterShape, from: EmitFrom, random: &mut Random) -> IVec2 {
    match area {
        EmitterShape::Circle { radius } => {
            let share = match from {
                // The area within a distance goes by its square.
                EmitFrom::Inside => Fixed(random.bits().isqrt() as i32),
                EmitFrom::Edge => Fixed::ONE,
            };
            polar(share.of(radius * POINTS_PER_UNIT), Angle(random.bits() as u16))
        }
        EmitterShape::Rectangle { length, width } => {
            let half = IVec2::new(length, width) * (POINTS_PER_UNIT / 2);
            let mut point = IVec2::from(half.to_array().map(|reach| random.within(-reach..=reach)));
            if from == EmitFrom::Edge {
                // A side is chosen in proportion to its length.
                let axis = usize::from(random.below((length + width) as u32) < length as u32);
                point[axis] = random.pick(&[-half[axis], half[axis]]);
            }
            point
        }
    }
}
