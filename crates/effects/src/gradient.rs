//! A colour over time.

use twinray_fixed::{Fixed, Rgb};

/// Colours that blend into each other, over a time that runs from 0 to 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Gradient {
    /// Its stops, in order of time. There is at least one. Two at one time make a sharp change.
    pub stops: Vec<GradientStop>,
}

/// One colour of a gradient.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GradientStop {
    /// Its time, from 0 to 1.
    pub time: Fixed,
    /// The colour there.
    pub colour: Rgb,
    /// The opacity there. 255 is opaque.
    pub alpha: u8,
}

impl Gradient {
    /// The colour and its alpha. Outside the stops the nearest one holds, and of two at the same
    /// time the later does.
    pub fn at(&self, time: Fixed) -> (Rgb, u8) {
        let plain = |stop: &GradientStop| (stop.colour, stop.alpha);
        match self.stops.iter().position(|stop| stop.time > time) {
            None => self.stops.last().map_or((Rgb::WHITE, u8::MAX), plain),
            Some(0) => plain(&self.stops[0]),
            Some(next) => blend(&self.stops[next - 1], &self.stops[next], time),
        }
    }
}

fn blend(from: &GradientStop, to: &GradientStop, time: Fixed) -> (Rgb, u8) {
    let gone = u64::from(time.0.abs_diff(from.time.0));
    let left = u64::from(time.0.abs_diff(to.time.0));
    let mix = |from: u32, to: u32| {
        let sum = u64::from(from) * left + u64::from(to) * gone;
        ((sum + (gone + left) / 2) / (gone + left)) as u32
    };
    let (start, end) = (from.colour.channels(), to.colour.channels());
    let channels = std::array::from_fn(|channel| mix(start[channel], end[channel]));
    (Rgb::from_channels(channels), mix(from.alpha.into(), to.alpha.into()) as u8)
}
