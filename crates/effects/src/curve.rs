//! A value over time, with room for chance.

use twinray_fixed::Fixed;

/// A Bézier curve through keys, over a time that runs from 0 to 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Curve {
    /// At least one, in order of time, and no two at the same time.
    pub keys: Vec<Key>,
}

/// A point that a curve goes through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key {
    /// From 0 to 1.
    pub time: Fixed,
    /// The middle of the band.
    pub value: Fixed,
    /// How far the band reaches above and below `value`. It is not negative.
    pub spread: Fixed,
    /// The tangent, in value for the whole of the time. `None` follows the neighbouring keys.
    pub slope: Option<Fixed>,
}
