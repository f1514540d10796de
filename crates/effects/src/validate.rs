//! The validation of an author's values against [`limits`], on which all of the crate's arithmetic
//! relies.

use std::ops::RangeInclusive;

use twinray_fixed::Fixed;

use crate::{
    Curve, Effect, Emitter, EmitterShape, Gradient, ParticleModifier, RandomRange, limits,
};

/// A validation error in a curve, a gradient, an emitter or an effect.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct EffectError {
    field: &'static str,
    emitter: Option<usize>,
    message: String,
}

impl EffectError {
    /// The key that holds the mistake, as files spell it. In an emitter it is one of the emitter's
    /// own keys, so a mistake in a burst or a curve is under `bursts` or `effects`.
    pub fn field(&self) -> &'static str {
        self.field
    }

    /// The index of the emitter that has that key, when a whole effect was checked.
    pub fn emitter(&self) -> Option<usize> {
        self.emitter
    }

    /// Says which item of a list it is in. People count from 1.
    fn in_item(self, noun: &str, index: usize) -> Self {
        Self { message: format!("{noun} {}: {}", index + 1, self.message), ..self }
    }

    fn under(self, field: &'static str) -> Self {
        Self { field, ..self }
    }
}

impl Curve {
    /// Checks the keys' number, order and ranges.
    pub fn validate(&self) -> Result<(), EffectError> {
        self.validate_within(&limits::VALUE)
    }

    fn validate_within(&self, values: &RangeInclusive<Fixed>) -> Result<(), EffectError> {
        count("curve", "keys", self.keys.len(), limits::KEYS)?;
        each("key", &self.keys, |index, key| {
            within("time", key.time, &limits::TIME)?;
            within("value", key.value, values)?;
            within("spread", key.spread, &limits::SPREAD)?;
            key.slope.map_or(Ok(()), |slope| within("slope", slope, &limits::SLOPE))?;
            let in_order = index == 0 || self.keys[index - 1].time < key.time;
            require("time", in_order, || "must be later than that of the key before".into())
        })
    }
}

impl Gradient {
    /// Checks the stops' number, order and times.
    pub fn validate(&self) -> Result<(), EffectError> {
        count("colour", "stops", self.stops.len(), limits::KEYS)?;
        each("stop", &self.stops, |index, stop| {
            within("time", stop.time, &limits::TIME)?;
            let in_order = index == 0 || self.stops[index - 1].time <= stop.time;
            require("time", in_order, || "must not be earlier than that of the stop before".into())
        })
    }
}

impl Effect {
    /// Checks every emitter, and that together they fit in [`limits::EFFECT_PARTICLES`].
    pub fn validate(&self) -> Result<(), EffectError> {
        count("emitters", "emitters", self.emitters.len(), limits::EMITTERS)?;
        each("emitter", &self.emitters, |index, emitter| {
            emitter.validate().map_err(|error| EffectError { emitter: Some(index), ..error })
        })?;
        fits("emitters", self.emitters.iter().map(Emitter::slots).sum())
    }
}

impl Emitter {
    /// Checks every value, but not that the sprite exists.
    pub fn validate(&self) -> Result<(), EffectError> {
        require("sprite", !self.sprite.is_empty(), || "must name a sprite".into())?;
        match self.area {
            EmitterShape::Circle { radius } => within("circle", radius, &limits::RADIUS)?,
            EmitterShape::Rectangle { length, width } => {
                within("rectangle", length, &limits::SIDE)?;
                within("rectangle", width, &limits::SIDE)?;
            }
        }
        within("lift", self.lift, &limits::LIFT)?;
        within("rate", self.rate, &limits::RATE)?;
        self.emits_for.map_or(Ok(()), |ticks| within("emits_for", ticks, &limits::EMITS_FOR))?;
        within("prewarm", self.prewarm, &limits::PREWARM)?;
        span("life", self.life, &limits::LIFE)?;
        span("speed", self.speed, &limits::SPEED)?;
        span("direction", self.direction, &limits::DIRECTION)?;
        span("elevation", self.elevation, &limits::ELEVATION)?;
        span("size", self.size, &limits::SIZE)?;
        span("rotation", self.rotation, &limits::ROTATION)?;
        span("spin", self.spin, &limits::SPIN)?;
        self.validate_bursts().map_err(|error| error.under("bursts"))?;
        self.validate_modifiers().map_err(|error| error.under("effects"))?;
        fits(if self.bursts.is_empty() { "rate" } else { "bursts" }, self.capacity())
    }

    fn validate_bursts(&self) -> Result<(), EffectError> {
        count("bursts", "bursts", self.bursts.len(), limits::BURSTS)?;
        each("burst", &self.bursts, |_, burst| {
            within("tick", burst.tick, &limits::BURST_TICK)?;
            within("count", burst.count, &limits::BURST_COUNT)?;
            require("tick", self.emits_for.is_none_or(|end| burst.tick < end), || {
                format!("is {}, when the emitter has stopped; raise `emits_for`", burst.tick)
            })
        })
    }

    fn validate_modifiers(&self) -> Result<(), EffectError> {
        count("effects", "effects", self.effects.len(), limits::MODIFIERS)?;
        each("effect", &self.effects, |_, modifier| match modifier {
            ParticleModifier::Gravity(pull) => within("gravity", *pull, &limits::GRAVITY),
            ParticleModifier::Colour(gradient) => gradient.validate(),
            ParticleModifier::Size(curve) | ParticleModifier::Speed(curve) => {
                curve.validate_within(&limits::FACTOR)
            }
            ParticleModifier::Direction(curve) | ParticleModifier::Rotation(curve) => {
                curve.validate()
            }
        })
    }
}

/// A number that can be shown as its author wrote it.
trait AuthoredNumber: Copy + Ord {
    fn written(self) -> String;
}

impl AuthoredNumber for i32 {
    fn written(self) -> String {
        self.to_string()
    }
}

impl AuthoredNumber for u32 {
    fn written(self) -> String {
        self.to_string()
    }
}

impl AuthoredNumber for Fixed {
    /// With the fewest decimals that stand for this number and no other. Five always do.
    fn written(self) -> String {
        let size = u64::from(self.0.unsigned_abs());
        let digits = |places: u32| (size * 10_u64.pow(places) + (1 << 15)) >> 16;
        let is_enough = |&places: &u32| {
            let scale = 10_u64.pow(places);
            ((digits(places) << 16) + scale / 2) / scale == size
        };
        let places = (0..5).find(is_enough).unwrap_or(5);
        let (digits, scale) = (digits(places), 10_u64.pow(places));
        let sign = if self.0 < 0 { "-" } else { "" };
        match places as usize {
            0 => format!("{sign}{digits}"),
            places => format!("{sign}{}.{:0places$}", digits / scale, digits % scale),
        }
    }
}

fn require(
    field: &'static str,
    holds: bool,
    fault: impl Fn() -> String,
) -> Result<(), EffectError> {
    if holds {
        return Ok(());
    }
    Err(EffectError { field, emitter: None, message: format!("`{field}` {}", fault()) })
}

fn within<T: AuthoredNumber>(
    field: &'static str,
    value: T,
    range: &RangeInclusive<T>,
) -> Result<(), EffectError> {
    require(field, range.contains(&value), || {
        let [value, least, most] = [value, *range.start(), *range.end()].map(T::written);
        format!("is {value}, but must be from {least} to {most}")
    })
}

fn span<T: AuthoredNumber>(
    field: &'static str,
    RandomRange { min, max }: RandomRange<T>,
    range: &RangeInclusive<T>,
) -> Result<(), EffectError> {
    within(field, min, range)?;
    within(field, max, range)?;
    require(field, min <= max, || {
        format!("is [{}, {}]; put the smaller number first", min.written(), max.written())
    })
}

fn count(
    field: &'static str,
    plural: &str,
    length: usize,
    range: RangeInclusive<usize>,
) -> Result<(), EffectError> {
    require(field, range.contains(&length), || {
        format!("has {length} {plural}, but must have from {} to {}", range.start(), range.end())
    })
}

fn fits(field: &'static str, particles: usize) -> Result<(), EffectError> {
    require(field, particles <= limits::EFFECT_PARTICLES, || {
        format!(
            "could keep {particles} particles alive at once, and the limit is {}; \
             emit fewer or shorten `life`",
            limits::EFFECT_PARTICLES
        )
    })
}

fn each<T>(
    noun: &str,
    items: &[T],
    check: impl Fn(usize, &T) -> Result<(), EffectError>,
) -> Result<(), EffectError> {
    let mut numbered = items.iter().enumerate();
    numbered.try_for_each(|(index, item)| check(index, item).map_err(|it| it.in_item(noun, index)))
}
