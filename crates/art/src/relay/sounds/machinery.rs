//! Doors, lifts and the rest of the station.

use super::synth::{gated, glass, hiss, modulated, saw, square};
use crate::asset::Asset;
use crate::instruments::{clank, click, thump, whoosh};
use crate::signal::Signal;

/// A valve, a servo whose pitch follows `hertz`, and a stop that is as loud as `slam`.
pub(super) fn door(hertz: &[f32], slam: f32) -> Asset {
    let servo = gated(saw(0.5, hertz).band(&[500.0, 900.0], 2.0));
    hiss(0.3)
        .peaking_at(0.5)
        .with(0.0, 0.4, thump(110.0, 0.02))
        .with(0.04, 0.4, servo)
        .with(0.5, slam, thump(68.0, 0.04))
        .with(0.5, 0.3 * slam, clank(260.0, 0.03))
        .once(0.55)
}

/// A motor that comes up to `hertz`, runs for `seconds` and stops against a buffer.
pub(super) fn motor(seconds: f32, hertz: f32) -> Asset {
    let speed = [0.5, 0.92, 1.0, 1.0, 1.02, 1.0, 0.97, 0.6].map(|share| share * hertz);
    let whine = Signal::sine(seconds, &speed.map(|hertz| 7.0 * hertz));
    let motor = saw(seconds, &speed).low(&[520.0]).with(0.0, 0.12, whine);
    gated(modulated(motor, 11.0, 0.12))
        .peaking_at(0.7)
        .with(0.0, 0.5, clank(190.0, 0.03))
        .with(seconds - 0.1, 1.0, thump(56.0, 0.045))
        .once(0.6)
}

pub(super) fn switch() -> Asset {
    let hum = saw(0.25, &[100.0]).low(&[900.0, 300.0]).struck(0.07);
    click(1500.0)
        .peaking_at(0.6)
        .with(0.05, 1.0, clank(420.0, 0.018))
        .with(0.05, 0.9, thump(95.0, 0.025))
        .with(0.07, 0.4, hum)
        .once(0.65)
}

/// A klaxon that rises three times.
pub(super) fn alarm() -> Asset {
    let rise = [330.0, 470.0, 560.0, 600.0, 610.0];
    let whoop = gated(square(0.6, &rise).with(0.0, 0.7, saw(0.6, &rise.map(|hertz| 1.19 * hertz))))
        .low(&[1800.0]);
    let whoops = [0.0, 0.75, 1.5]
        .into_iter()
        .fold(Signal::default(), |sum, start| sum.with(start, 1.0, whoop.clone()));
    whoops.in_hall(0.4, 0.2).once(0.5)
}

pub(super) fn portal() -> Asset {
    let sweep =
        Signal::sine(0.8, &[160.0, 300.0, 700.0, 1500.0]).shaped(&[0.0, 1.0, 0.9, 0.6, 0.0]);
    modulated(sweep, 22.0, 0.4).with(0.0, 0.7, whoosh(0.8, &[300.0, 1200.0, 3200.0])).once(0.55)
}

/// A generator that comes up to speed.
pub(super) fn power_up() -> Asset {
    let turbine = saw(1.5, &[28.0, 60.0, 92.0, 108.0, 110.0]).low(&[200.0, 700.0, 1500.0, 700.0]);
    gated(turbine)
        .peaking_at(0.7)
        .with(0.0, 1.0, thump(50.0, 0.08))
        .with(1.1, 0.5, glass(81, 0.12))
        .once(0.65)
}
