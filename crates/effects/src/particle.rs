//! The appearance of a particle. It is computed for the particles that are drawn, and not in the
//! tick.

use glam::{IVec2, IVec3};
use twinray_fixed::{Angle, Fixed, Random, Rgb};
use twinray_grid::POINTS_PER_UNIT;

use crate::compiled::{CompiledEmitter, MAX_FACTOR};
use crate::limits::TICKS_PER_SECOND;
use crate::motion::ParticleState;
use crate::table::scale;

/// A particle as it is drawn. Lengths are 16.16 cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Particle {
    /// The index of its effect among the world's presets.
    pub preset: usize,
    /// The index of its emitter in that effect.
    pub emitter: usize,
    /// Where it is on the map.
    pub point: IVec2,
    /// The height of its centre, as the level's floors are measured.
    pub height: i32,
    /// How far it moved in the last tick, with z upward, for drawing between ticks.
    pub motion: IVec3,
    /// The height of its texture, from 0 to 2^23.
    pub size: i32,
    /// How far its texture is turned clockwise.
    pub rotation: Angle,
    /// What its texture is multiplied by.
    pub colour: Rgb,
    /// Its opacity. 255 is opaque.
    pub alpha: u8,
    /// The ticks since it was born, which are fewer than `life`.
    pub age: u32,
    /// For how many ticks it is seen.
    pub life: u32,
}

impl Particle {
    pub(crate) fn of(
        particle: &ParticleState,
        compiled: &CompiledEmitter,
        preset: usize,
        emitter: usize,
    ) -> Self {
        let (start, progress) = (&compiled.emitter, particle.age * particle.progress_step);
        let random = &mut Random::new(particle.seed.into());
        let size = start.size.pick(random).0;
        let mut growth = Fixed::ONE.0;
        for curve in &compiled.size {
            growth = scale(growth, curve.smooth(progress, particle.seed), 16)
                .clamp(-MAX_FACTOR, MAX_FACTOR);
        }
        let spin = random.within(start.spin.min << 7..=start.spin.max << 7);
        let spun = i64::from(spin) * i64::from(particle.flight_age) / i64::from(TICKS_PER_SECOND);
        let mut rotation = start.rotation.pick(random) + Angle(spun as u16);
        for curve in &compiled.rotation {
            let turn = curve.smooth(particle.flight_age * particle.progress_step, particle.seed);
            // From 512ths in 16.16 to 65,536ths.
            rotation = rotation + Angle((turn >> 9) as u16);
        }
        let (colour, alpha) = compiled.tints.sample(progress);
        Self {
            preset,
            emitter,
            point: particle.point,
            height: particle.height,
            motion: particle.motion,
            size: scale(size, growth.max(0) * POINTS_PER_UNIT, 32),
            rotation,
            colour,
            alpha,
            age: particle.age as u32,
            life: particle.life as u32,
        }
    }
}
