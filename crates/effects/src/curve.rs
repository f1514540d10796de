//! Curves: a value over time, with an optional random spread.
//!
//! Between two keys a curve is a cubic Bézier whose handles reach a third of the way in time, so
//! time needs no solving for. The band's lower and upper bounds are Béziers of their own, which
//! share each key's tangent. With a tangent each, they could cross where the spread is small; with
//! the spread blended in straight lines, they would have corners.

use twinray_fixed::Fixed;

const ONE: i64 = Fixed::ONE.0 as i64;

/// A Bézier curve through keys, over a time that runs from 0 to 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Curve {
    /// Its keys, in order of time. There is at least one, and no two have the same time.
    pub keys: Vec<CurveKey>,
}

/// A point that a curve goes through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CurveKey {
    /// Its time, from 0 to 1.
    pub time: Fixed,
    /// The middle of the band.
    pub value: Fixed,
    /// How far the band reaches above and below `value`. It is not negative.
    pub spread: Fixed,
    /// The tangent, in value for the whole of the time. `None` follows the neighbouring keys.
    pub slope: Option<Fixed>,
}

impl CurveKey {
    /// The value at `chance` of the way from the band's bottom to its top.
    fn pick(&self, chance: Fixed) -> i64 {
        i64::from(self.value.0) + i64::from(self.spread.0) * (2 * i64::from(chance.0) - ONE) / ONE
    }

    /// The slope of the straight line to a later key, at `chance` of the way up both bands.
    fn slope_to(&self, later: &Self, chance: Fixed) -> i64 {
        let run = i64::from(later.time.0) - i64::from(self.time.0);
        (later.pick(chance) - self.pick(chance)) * ONE / run.max(1)
    }
}

impl Curve {
    /// A curve that has one value at every time.
    pub fn constant(value: Fixed) -> Self {
        Self { keys: vec![CurveKey { value, ..CurveKey::default() }] }
    }

    /// A straight line over the whole of the time.
    pub fn line(from: Fixed, to: Fixed) -> Self {
        let key = |time, value| CurveKey { time, value, ..CurveKey::default() };
        Self { keys: vec![key(Fixed::ZERO, from), key(Fixed::ONE, to)] }
    }

    /// A curve from 0 to 1 that starts gently.
    pub fn ease_in() -> Self {
        Self::ease([0, 2])
    }

    /// A curve from 0 to 1 that ends gently.
    pub fn ease_out() -> Self {
        Self::ease([2, 0])
    }

    /// A curve from 0 to 1 that starts and ends gently.
    pub fn ease_in_out() -> Self {
        Self::ease([0, 0])
    }

    fn ease(slopes: [i32; 2]) -> Self {
        let mut curve = Self::line(Fixed::ZERO, Fixed::ONE);
        for (key, slope) in curve.keys.iter_mut().zip(slopes) {
            key.slope = Some(Fixed(slope * Fixed::ONE.0));
        }
        curve
    }

    /// The middle of the band. Outside the keys, the nearest one's value holds.
    pub fn at(&self, time: Fixed) -> Fixed {
        self.sample(time, Fixed::HALF)
    }

    /// The lower and the upper bound.
    pub fn band(&self, time: Fixed) -> [Fixed; 2] {
        [Fixed::ZERO, Fixed::ONE].map(|chance| self.sample(time, chance))
    }

    /// A place in the band: a `chance` of 0 or less is the lower bound, and 1 or more the upper.
    pub fn sample(&self, time: Fixed, chance: Fixed) -> Fixed {
        let chance = chance.clamp(Fixed::ZERO, Fixed::ONE);
        saturate(match self.keys.iter().position(|key| key.time > time) {
            None => self.keys.last().map_or(0, |key| key.pick(chance)),
            Some(0) => self.keys[0].pick(chance),
            Some(next) => self.between(next - 1, time, chance),
        })
    }

    /// The tangent in effect at a key, whether given or automatic, or the steepest that a
    /// [`Fixed`] can hold.
    ///
    /// # Panics
    /// If there is no such key.
    pub fn slope_at_key(&self, index: usize) -> Fixed {
        saturate(self.tangent(index))
    }

    /// The Bézier from key `index` to the next. It rounds once, so a rising curve never dips.
    fn between(&self, index: usize, time: Fixed, chance: Fixed) -> i64 {
        let (from, to) = (&self.keys[index], &self.keys[index + 1]);
        let gone = i128::from(time.0) - i128::from(from.time.0);
        let left = i128::from(to.time.0) - i128::from(time.0);
        let width = gone + left;
        let [start, end] = [from, to].map(|key| i128::from(key.pick(chance)));
        let [leaving, arriving] =
            [index, index + 1].map(|key| i128::from(self.tangent(key)) * width / i128::from(ONE));
        let sum = start * left.pow(3)
            + (3 * start + leaving) * left.pow(2) * gone
            + (3 * end - arriving) * left * gone.pow(2)
            + end * gone.pow(3);
        (sum + width.pow(3) / 2).div_euclid(width.pow(3)) as i64
    }

    fn tangent(&self, index: usize) -> i64 {
        let key = &self.keys[index];
        if let Some(slope) = key.slope {
            return slope.0.into();
        }
        let (before, after) = (self.keys[..index].last(), self.keys.get(index + 1));
        let meets_a_hold =
            before.is_none() && key.time > Fixed::ZERO || after.is_none() && key.time < Fixed::ONE;
        if meets_a_hold {
            return 0;
        }
        let mut slope = before.unwrap_or(key).slope_to(after.unwrap_or(key), Fixed::HALF);
        // A cubic cannot overshoot while its tangents are 0 to 3 times its chord's slope.
        for (from, to) in [before.zip(Some(key)), Some(key).zip(after)].into_iter().flatten() {
            for bound in [Fixed::ZERO, Fixed::ONE] {
                let steepest = 3 * from.slope_to(to, bound);
                slope = slope.clamp(steepest.min(0), steepest.max(0));
            }
        }
        slope
    }
}

fn saturate(number: i64) -> Fixed {
    Fixed(number.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
}
