//! A colour over time.

use twinray_fixed::{Fixed, Rgb};

/// Colours that blend into each other, over a time that runs from 0 to 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Gradient {
    /// At least one, in order of time. Two at the same time make a sharp change.
    pub stops: Vec<Stop>,
}

/// One colour of a gradient.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stop {
    /// From 0 to 1.
    pub time: Fixed,
    /// The colour there.
    pub colour: Rgb,
    /// 255 is solid.
    pub alpha: u8,
}
