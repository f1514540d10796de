//! A synthesiser's voices. Pitches are [contours](crate::signal).

use crate::curve::sin;
use crate::instruments::{pitch, run, sawtooth, thump};
use crate::signal::{STEP, Signal, follow};

/// A wave whose `shape` is given its phase, and how far that moves in a sample.
fn oscillator(seconds: f32, hertz: &[f32], shape: impl Fn(f32, f32) -> f32) -> Signal {
    let mut phase = 0.0;
    Signal::of(seconds, |along| {
        let stride = follow(hertz, along) * STEP;
        phase = (phase + stride).fract();
        shape(phase, stride)
    })
}

pub(super) fn saw(seconds: f32, hertz: &[f32]) -> Signal {
    oscillator(seconds, hertz, sawtooth)
}

pub(super) fn square(seconds: f32, hertz: &[f32]) -> Signal {
    oscillator(seconds, hertz, |phase, stride| {
        sawtooth(phase, stride) - sawtooth((phase + 0.5).fract(), stride)
    })
}

/// `signal` with its loudness wavering by `depth`. At a depth of 1 it is ring modulation.
pub(super) fn modulated(signal: Signal, hertz: f32, depth: f32) -> Signal {
    let mut phase = 0.0;
    signal.map(|_, sample| {
        phase = (phase + hertz * STEP).fract();
        sample * (1.0 - depth + depth * sin(phase))
    })
}

/// `signal` at full loudness, but for a short fade at each end.
pub(super) fn gated(signal: Signal) -> Signal {
    signal.shaped(&[0.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.0])
}

/// A note like struck glass, by frequency modulation that fades sooner than the note does.
pub(super) fn glass(note: u8, half_life: f32) -> Signal {
    let (hertz, seconds) = (pitch(note), 7.0 * half_life);
    let modulator = Signal::sine(seconds, &[2.0 * hertz]).struck(0.5 * half_life);
    modulator.map(|along, bend| sin(hertz * along * seconds + 0.22 * bend)).struck(half_life)
}

pub(super) fn beep(note: u8, seconds: f32) -> Signal {
    gated(square(seconds, &[pitch(note)]).low(&[3200.0]))
}

/// A chord of saws, not quite in tune, that swells and fades.
pub(super) fn pad(notes: &[u8], seconds: f32) -> Signal {
    let pair = |note| {
        saw(seconds, &[pitch(note) * 0.997]).with(0.0, 1.0, saw(seconds, &[pitch(note) * 1.004]))
    };
    let cutoff = [300.0, 700.0, 1100.0, 600.0, 300.0];
    run(notes, 0.0, pair).low(&cutoff).low(&[1500.0]).shaped(&[0.0, 0.9, 1.0, 1.0, 0.85, 0.0])
}

/// Air that escapes from a valve.
pub(super) fn hiss(seconds: f32) -> Signal {
    Signal::noise(seconds, 40)
        .band(&[4200.0, 2400.0], 1.2)
        .shaped(&[0.0, 1.0, 0.8, 0.6, 0.4, 0.2, 0.0])
}

/// A beam weapon: a pitch that dives from `hertz`.
pub(super) fn zap(hertz: f32, seconds: f32) -> Signal {
    let dive = [1.0, 0.5, 0.3, 0.2, 0.14, 0.1, 0.08, 0.07].map(|ratio| ratio * hertz);
    let second = square(seconds, &dive.map(|hertz| hertz * 0.51));
    saw(seconds, &dive).with(0.0, 0.8, second).low(&[6500.0, 2500.0, 900.0]).struck(seconds / 4.5)
}

/// An explosion that dies away in `seconds`.
pub(super) fn boom(seconds: f32) -> Signal {
    let sweep = [6000.0, 1500.0, 700.0, 400.0, 260.0, 180.0, 120.0];
    let blast = Signal::noise(seconds, 41).low(&sweep).struck(seconds / 8.0).peaking_at(1.0);
    blast.with(0.0, 0.9, thump(44.0, seconds / 9.0)).driven(3.0)
}
