//! An emitter made ready to run.

use twinray_fixed::{Angle, Fixed, Random};
use twinray_grid::POINTS_PER_UNIT;

use crate::emitter::SECOND;
use crate::table::{Band, Tints, rounded};
use crate::{Effect, Emitter, Influence, limits};

/// An emitter with its influences sorted by kind and baked.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Recipe {
    pub(crate) emitter: Emitter,
    pub(crate) capacity: usize,
    /// In 65,536ths of a point a tick, each tick. It is below 2^31 either way.
    pub(crate) gravity: i64,
    pub(crate) tints: Tints,
    pub(crate) size: Curves,
    pub(crate) speed: Curves,
    pub(crate) direction: Curves,
    pub(crate) rotation: Curves,
}

impl Recipe {
    /// One for each emitter, or none if the effect is not valid.
    pub(crate) fn all_of(effect: &Effect) -> Box<[Self]> {
        match effect.validate() {
            Ok(()) => effect.emitters.iter().map(Self::of).collect(),
            Err(_) => Box::default(),
        }
    }

    fn of(emitter: &Emitter) -> Self {
        let (mut pull, mut gradients) = (0, Vec::new());
        let [mut size, mut speed, mut direction, mut rotation] = <[Curves; 4]>::default();
        for (salt, influence) in (1..).zip(&emitter.effects) {
            match influence {
                Influence::Gravity(more) => pull += i64::from(more.0),
                Influence::Colour(gradient) => gradients.push(gradient),
                Influence::Size(curve) => size.0.push((salt, Band::of(curve))),
                Influence::Speed(curve) => speed.0.push((salt, Band::of(curve))),
                Influence::Direction(curve) => direction.0.push((salt, Band::of(curve))),
                Influence::Rotation(curve) => rotation.0.push((salt, Band::of(curve))),
            }
        }
        Self {
            emitter: emitter.clone(),
            capacity: emitter.capacity(),
            gravity: pull * i64::from(POINTS_PER_UNIT) / i64::from(SECOND * SECOND),
            tints: Tints::of(&gradients),
            size,
            speed,
            direction,
            rotation,
        }
    }
}

/// The curves that act on one property. A particle's place in each band is a hash of its seed and
/// the curve's salt, so it is not stored, and a fast particle is no likelier to be a big one.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Curves(Vec<(u64, Band)>);

impl Curves {
    /// Their product in 16.16, within [`limits::FACTOR`].
    #[inline]
    pub(crate) fn factor(&self, progress: u32, seed: u32) -> i64 {
        let (least, most) = (limits::FACTOR.start().0.into(), limits::FACTOR.end().0.into());
        self.samples(progress, seed)
            .fold(Fixed::ONE.0.into(), |product, next| ((product * next) >> 16).clamp(least, most))
    }

    /// Their sum, taken as 512ths of a turn.
    #[inline]
    pub(crate) fn turn(&self, progress: u32, seed: u32) -> Angle {
        Angle(rounded(self.samples(progress, seed).sum(), 9) as u16)
    }

    #[inline]
    fn samples(&self, progress: u32, seed: u32) -> impl Iterator<Item = i64> {
        self.0.iter().map(move |(salt, band)| {
            band.sample(progress, Random::new(salt << 32 | u64::from(seed)).bits() as u16)
        })
    }
}
