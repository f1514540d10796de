//! An emitter compiled for simulation.

use twinray_grid::POINTS_PER_UNIT;

use crate::limits::TICKS_PER_SECOND;
use crate::table::{CurveTable, GradientTable};
use crate::{Effect, Emitter, ParticleModifier, limits};

/// The greatest magnitude of a factor of size or speed.
pub(crate) const MAX_FACTOR: i32 = limits::FACTOR.end().0;

/// An emitter with its modifiers sorted by kind and baked to tables.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct CompiledEmitter {
    pub(crate) emitter: Emitter,
    pub(crate) capacity: usize,
    /// The downward acceleration, in 65,536ths of a point a tick, each tick.
    pub(crate) gravity: i32,
    pub(crate) tints: GradientTable,
    pub(crate) size: Vec<CurveTable>,
    pub(crate) speed: Vec<CurveTable>,
    pub(crate) direction: Vec<CurveTable>,
    pub(crate) rotation: Vec<CurveTable>,
}

impl CompiledEmitter {
    /// One for each emitter, or none if the effect is not valid.
    pub(crate) fn all_of(effect: &Effect) -> Box<[Self]> {
        match effect.validate() {
            Ok(()) => effect.emitters.iter().map(Self::of).collect(),
            Err(_) => Box::default(),
        }
    }

    fn of(emitter: &Emitter) -> Self {
        let (mut pull, mut gradients) = (0, Vec::new());
        let [mut size, mut speed, mut direction, mut rotation] = <[Vec<CurveTable>; 4]>::default();
        for (index, modifier) in emitter.effects.iter().enumerate() {
            match modifier {
                ParticleModifier::Gravity(more) => pull += i64::from(more.0),
                ParticleModifier::Colour(gradient) => gradients.push(gradient),
                ParticleModifier::Size(curve) => {
                    size.push(CurveTable::within(curve, index, MAX_FACTOR));
                }
                ParticleModifier::Speed(curve) => {
                    speed.push(CurveTable::within(curve, index, MAX_FACTOR));
                }
                ParticleModifier::Direction(curve) => direction.push(CurveTable::of(curve, index)),
                ParticleModifier::Rotation(curve) => rotation.push(CurveTable::of(curve, index)),
            }
        }
        Self {
            emitter: emitter.clone(),
            capacity: emitter.capacity(),
            // `pull` is at most 2^32, and this scales it by less than a half, so it fits.
            gravity: (pull * i64::from(POINTS_PER_UNIT)
                / i64::from(TICKS_PER_SECOND * TICKS_PER_SECOND)) as i32,
            tints: GradientTable::of(&gradients),
            size,
            speed,
            direction,
            rotation,
        }
    }
}
