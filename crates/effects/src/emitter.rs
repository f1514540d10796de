//! What an author says about particles. Lengths are world units, angles 512ths of a turn, times
//! ticks, and rates are for one second.

use twinray_fixed::Fixed;

use crate::lanes::LANES;
use crate::limits::whole;
use crate::{Curve, Gradient};

/// The ticks in a second.
pub(crate) const SECOND: u32 = 60;
/// What a rate, added once a tick, must come to for one particle to be born.
pub(crate) const BIRTH: u64 = SECOND as u64 * Fixed::ONE.0 as u64;

/// A named preset: emitters that start and stop together.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Effect {
    /// Its parts.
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
    /// The flat shape that they are born in.
    pub area: Area,
    /// Where in that shape.
    pub spot: Spot,
    /// How far the shape is above the effect's own place.
    pub lift: i32,
    /// Whether they follow the emitter when it moves.
    pub space: Space,
    /// Particles a second.
    pub rate: Fixed,
    /// Many at once, on top of the rate.
    pub bursts: Vec<Burst>,
    /// How long it emits. `None` is until it is stopped.
    pub emits_for: Option<u32>,
    /// How many ticks it has already run when it starts.
    pub prewarm: u32,
    /// How long a particle lives: at least 1.
    pub life: Span<i32>,
    /// Its speed at birth.
    pub speed: Span<Fixed>,
    /// Its heading on the map, from the way that the emitter faces.
    pub direction: Span<i32>,
    /// How steeply it climbs: 128 is straight up and −128 straight down.
    pub elevation: Span<i32>,
    /// The height of its picture.
    pub size: Span<Fixed>,
    /// How far its picture is turned clockwise.
    pub rotation: Span<i32>,
    /// How fast that turns.
    pub spin: Span<i32>,
    /// What happens to it over its life, in order.
    pub effects: Vec<Influence>,
}

/// A range that each particle picks from, with both ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span<T> {
    /// The least.
    pub min: T,
    /// The greatest, which is not less than `min`.
    pub max: T,
}

impl<T: Copy> Span<T> {
    /// A range of one value.
    pub const fn exactly(value: T) -> Self {
        Self { min: value, max: value }
    }
}

/// A shape on the map, centred on an emitter and turned with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Area {
    /// With a radius of 0, it is a point.
    Circle {
        /// Not negative.
        radius: i32,
    },
    /// A box.
    Rectangle {
        /// Along the way that the emitter faces.
        length: i32,
        /// Across it.
        width: i32,
    },
}

/// Where in an [`Area`] particles are born.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spot {
    /// Anywhere, evenly.
    #[default]
    Inside,
    /// On its outline.
    Edge,
}

/// What a particle's place is measured from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Space {
    /// The level: a moving emitter leaves a trail.
    #[default]
    World,
    /// The emitter, which carries its particles along.
    Local,
}

/// Particles that are born on one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Burst {
    /// From the emitter's start.
    pub tick: u32,
    /// How many.
    pub count: u32,
}

/// Something that acts on a particle. The time of a curve or a gradient is the particle's life.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Influence {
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
    /// A gentle fountain of `sprite`, which has the value of every key that a file leaves out.
    pub fn new(sprite: impl Into<String>) -> Self {
        Self {
            sprite: sprite.into(),
            state: None,
            additive: false,
            area: Area::Circle { radius: 0 },
            spot: Spot::Inside,
            lift: 0,
            space: Space::World,
            rate: whole(10),
            bursts: Vec::new(),
            emits_for: None,
            prewarm: 0,
            life: Span::exactly(60),
            speed: Span::exactly(whole(32)),
            direction: Span { min: 0, max: 511 },
            elevation: Span { min: 96, max: 128 },
            size: Span::exactly(whole(8)),
            rotation: Span::exactly(0),
            spin: Span::exactly(0),
            effects: Vec::new(),
        }
    }

    /// The ticks after which it has no particle left, or `None` if it emits until it is stopped.
    pub fn duration(&self) -> Option<u32> {
        self.emits_for.map(|ticks| ticks.saturating_add(self.longest_life()))
    }

    /// Room for the most particles that it can have alive at once.
    pub fn capacity(&self) -> usize {
        let life = self.longest_life();
        let emitting = self.emits_for.map_or(life, |ticks| ticks.saturating_add(self.prewarm));
        let steady = (self.rate.0.max(0) as u64 * u64::from(emitting.min(life))).div_ceil(BIRTH);
        let alive_at = |last: &Burst| -> u64 {
            let lasts = |burst: &&Burst| burst.tick <= last.tick && last.tick - burst.tick < life;
            self.bursts.iter().filter(lasts).map(|burst| u64::from(burst.count)).sum()
        };
        let most = steady + self.bursts.iter().map(alive_at).max().unwrap_or(0);
        usize::try_from(most).unwrap_or(usize::MAX)
    }

    /// What its capacity counts for against a cap: whole blocks, and at least one.
    pub(crate) fn room(&self) -> usize {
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
