//! The authored description of an effect. Lengths are world units, angles are 512ths of a turn,
//! times are ticks, and rates are per second.

use twinray_fixed::Fixed;

use crate::lanes::LANES;
use crate::limits::{TICKS_PER_SECOND, whole};
use crate::{Curve, Gradient};

/// The sum of rates, added once a tick, that spawns one particle.
pub(crate) const SPAWN_COST: u64 = TICKS_PER_SECOND as u64 * Fixed::ONE.0 as u64;

/// A named preset: emitters that start and stop together.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Effect {
    /// Its emitters.
    pub emitters: Vec<Emitter>,
}

/// One source of particles with one look.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Emitter {
    /// The sheet that its particles show.
    pub sprite: String,
    /// The sheet's clip. `None` is the first. One that loops plays at its own pace, and one that
    /// does not is stretched over a particle's life.
    pub state: Option<String>,
    /// Whether particles are added to what is behind them, or lit like things.
    pub additive: bool,
    /// The flat shape that they spawn in.
    pub area: EmitterShape,
    /// The part of that shape that they spawn in.
    pub from: EmitFrom,
    /// How far the shape is above the effect's own place.
    pub lift: i32,
    /// Whether they follow the emitter when it moves.
    pub space: EmitterSpace,
    /// How many particles it emits a second.
    pub rate: Fixed,
    /// The bursts that it emits on top of the rate.
    pub bursts: Vec<Burst>,
    /// How long it emits. `None` is until it is stopped.
    pub emits_for: Option<u32>,
    /// How many ticks it has already run when it starts.
    pub prewarm: u32,
    /// How long a particle lives: at least 1.
    pub life: RandomRange<i32>,
    /// Its speed at birth.
    pub speed: RandomRange<Fixed>,
    /// Its heading on the map, from the way that the emitter faces.
    pub direction: RandomRange<i32>,
    /// How steeply it climbs: 128 is straight up and −128 straight down.
    pub elevation: RandomRange<i32>,
    /// The height of its texture.
    pub size: RandomRange<Fixed>,
    /// How far its texture is turned clockwise.
    pub rotation: RandomRange<i32>,
    /// How fast that turns.
    pub spin: RandomRange<i32>,
    /// What happens to it over its life, in order.
    pub effects: Vec<ParticleModifier>,
}

/// An inclusive range that each particle picks a random value from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RandomRange<T> {
    /// The least.
    pub min: T,
    /// The greatest, which is not less than `min`.
    pub max: T,
}

impl<T: Copy> RandomRange<T> {
    /// A range of one value.
    pub const fn exactly(value: T) -> Self {
        Self { min: value, max: value }
    }
}

/// The flat shape that particles spawn in, centred on their emitter and rotated with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EmitterShape {
    /// A circle. With a radius of 0, it is a point.
    Circle {
        /// Its radius, which is not negative.
        radius: i32,
    },
    /// A rectangle.
    Rectangle {
        /// Its size along the way that the emitter faces.
        length: i32,
        /// Its size across that.
        width: i32,
    },
}

/// The part of an [`EmitterShape`] that particles spawn in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EmitFrom {
    /// Anywhere, evenly.
    #[default]
    Inside,
    /// On its outline.
    Edge,
}

/// The coordinate space that particles move in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EmitterSpace {
    /// The level: a moving emitter leaves a trail.
    #[default]
    World,
    /// The emitter, which carries its particles along.
    Local,
}

/// A number of particles that spawn on one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Burst {
    /// Its tick, counted from the emitter's start.
    pub tick: u32,
    /// How many particles it spawns.
    pub count: u32,
}

/// A change to a particle over its life. The time of a curve or a gradient is the particle's life.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ParticleModifier {
    /// Pulls it down by this many units a second, each second. Below 0, it rises.
    Gravity(Fixed),
    /// Multiplies its colour and opacity.
    Colour(Gradient),
    /// Multiplies its size.
    Size(Curve),
    /// Multiplies its speed.
    Speed(Curve),
    /// Is added to its heading.
    Direction(Curve),
    /// Is added to its rotation.
    Rotation(Curve),
}

impl Emitter {
    /// A gentle fountain of `sprite`. Its values are the defaults of the keys in a file.
    pub fn new(sprite: impl Into<String>) -> Self {
        Self {
            sprite: sprite.into(),
            state: None,
            additive: false,
            area: EmitterShape::Circle { radius: 0 },
            from: EmitFrom::Inside,
            lift: 0,
            space: EmitterSpace::World,
            rate: whole(10),
            bursts: Vec::new(),
            emits_for: None,
            prewarm: 0,
            life: RandomRange::exactly(60),
            speed: RandomRange::exactly(whole(32)),
            direction: RandomRange { min: 0, max: 511 },
            elevation: RandomRange { min: 96, max: 128 },
            size: RandomRange::exactly(whole(8)),
            rotation: RandomRange::exactly(0),
            spin: RandomRange::exactly(0),
            effects: Vec::new(),
        }
    }

    /// The ticks after which it has no particle left, or `None` if it emits until it is stopped.
    pub fn duration(&self) -> Option<u32> {
        self.emits_for.map(|ticks| ticks.saturating_add(self.longest_life()))
    }

    /// The most particles that it can have alive at once.
    pub fn capacity(&self) -> usize {
        let life = self.longest_life();
        let emitting = self.emits_for.map_or(life, |ticks| ticks.saturating_add(self.prewarm));
        let steady =
            (self.rate.0.max(0) as u64 * u64::from(emitting.min(life))).div_ceil(SPAWN_COST);
        let alive_at = |last: &Burst| -> u64 {
            let lasts = |burst: &&Burst| burst.tick <= last.tick && last.tick - burst.tick < life;
            self.bursts.iter().filter(lasts).map(|burst| u64::from(burst.count)).sum()
        };
        let most = steady + self.bursts.iter().map(alive_at).max().unwrap_or(0);
        usize::try_from(most).unwrap_or(usize::MAX)
    }

    /// Its capacity as the caps count it: rounded up to whole blocks, and at least one.
    pub(crate) fn slots(&self) -> usize {
        self.capacity().max(1).next_multiple_of(LANES)
    }

    pub(crate) fn longest_life(&self) -> u32 {
        self.life.max.max(0) as u32
    }
}

impl Effect {
    /// The longest of its emitters' durations, or `None` if one of them is endless.
    pub fn duration(&self) -> Option<u32> {
        self.emitters.iter().try_fold(0, |longest, emitter| Some(emitter.duration()?.max(longest)))
    }
}
