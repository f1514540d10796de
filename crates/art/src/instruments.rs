//! The struck, plucked and bowed instruments that both games' sounds are put together from.

use crate::noise::random;
use crate::signal::{STEP, Signal, decay, follow};

/// The frequency of a note, numbered as in MIDI: 60 is middle C.
pub(super) fn pitch(note: u8) -> f32 {
    (0..note).fold(8.175_799, |hertz, _| hertz * 1.059_463_1)
}

/// Notes that begin `step` seconds apart.
pub(super) fn run(notes: &[u8], step: f32, voice: impl Fn(u8) -> Signal) -> Signal {
    let notes = notes.iter().enumerate();
    notes.fold(Signal::default(), |run, (nth, &note)| run.with(nth as f32 * step, 1.0, voice(note)))
}

/// Overtones of `base`, each a ratio and a level. The higher they are, the sooner they die.
pub(super) fn ringing(base: f32, half_life: f32, overtones: &[(f32, f32)]) -> Signal {
    let audible = overtones.iter().filter(|(ratio, _)| base * ratio < 10_000.0);
    audible.fold(Signal::default(), |sum, &(ratio, level)| {
        let half_life = half_life / ratio.sqrt();
        sum.with(0.0, level, Signal::sine(8.0 * half_life, &[base * ratio]).struck(half_life))
    })
}

/// A blow on iron, whose overtones are out of tune with each other.
pub(super) fn clank(base: f32, half_life: f32) -> Signal {
    const PLATE: &[(f32, f32)] =
        &[(1.0, 0.8), (1.47, 0.7), (2.09, 1.0), (2.56, 0.6), (3.39, 0.7), (4.71, 0.4), (6.13, 0.3)];
    ringing(base, half_life, PLATE).with(0.0, 2.0, click(4000.0))
}

/// A small, sweet bell.
pub(super) fn chime(note: u8, half_life: f32) -> Signal {
    ringing(pitch(note), half_life, &[(1.0, 1.0), (1.004, 0.4), (2.76, 0.3), (5.4, 0.1)])
}

pub(super) fn click(centre: f32) -> Signal {
    Signal::noise(0.03, centre as u32).band(&[centre], 1.5).struck(0.003)
}

/// A blow on wood.
pub(super) fn knock(base: f32) -> Signal {
    ringing(base, 0.022, &[(1.0, 1.0), (1.62, 0.7), (2.71, 0.6), (4.3, 0.4)]).with(
        0.0,
        1.2,
        Signal::noise(0.1, 1).low(&[2500.0, 500.0]).struck(0.01),
    )
}

/// Something heavy and dull, whose pitch sags as a drum's does.
pub(super) fn thump(base: f32, half_life: f32) -> Signal {
    let seconds = 7.0 * half_life;
    let sag = [1.9, 1.15, 1.05, 1.0, 1.0, 0.97, 0.95, 0.95].map(|ratio| ratio * base);
    let skin = Signal::noise(seconds, 2).low(&[8.0 * base, 2.0 * base]).struck(0.5 * half_life);
    Signal::sine(seconds, &sag).struck(half_life).with(0.0, 0.6, skin)
}

/// Air rushing past, with its pitch following a contour.
pub(super) fn whoosh(seconds: f32, centre: &[f32]) -> Signal {
    Signal::noise(seconds, 3)
        .band(centre, 2.5)
        .low(&[5000.0])
        .shaped(&[0.0, 0.6, 1.0, 0.6, 0.25, 0.0])
}

/// `count` small sounds at uneven times over `seconds`, with their levels following a contour.
/// `grain` is given a random number from 0 to 1.
pub(super) fn scattered(
    seconds: f32,
    count: u32,
    levels: &[f32],
    grain: impl Fn(f32) -> Signal,
) -> Signal {
    (0..count).fold(Signal::default(), |sum, nth| {
        let [late, loud, kind] = [0, 1, 2].map(|which| random(count + 1000 * which, nth));
        let along = (nth as f32 + 0.9 * late) / count as f32;
        sum.with(along * seconds, follow(levels, along) * (0.4 + 0.6 * loud), grain(kind))
    })
}

/// Burning wood, or falling grit.
pub(super) fn crackle(seconds: f32, count: u32) -> Signal {
    scattered(seconds, count, &[1.0, 0.6, 0.25, 0.05], |kind| click(900.0 + 4000.0 * kind))
}

/// Stone dragged over stone.
pub(super) fn grinding(seconds: f32, centre: &[f32]) -> Signal {
    let mut judder = Signal::noise(seconds, 4).low(&[45.0]).peaking_at(1.0).0.into_iter();
    let grit = Signal::noise(seconds, 5).band(centre, 1.2).low(&[2500.0]);
    let rumble = Signal::noise(seconds, 6).low(&[130.0]);
    grit.map(|_, sample| sample * (0.2 + judder.next().unwrap_or(0.0).abs()))
        .peaking_at(0.8)
        .with(0.0, 1.0, rumble)
        .shaped(&[0.0, 0.95, 1.0, 0.9, 1.0, 0.95, 1.0, 0.9, 0.0])
}

/// A dry hinge, which sticks and slips at a rate that follows a contour.
pub(super) fn creak(seconds: f32, rate: &[f32]) -> Signal {
    let (mut strain, mut count) = (0.0, 0);
    let slips = Signal::of(seconds, |along| {
        strain += follow(rate, along) * STEP;
        if strain < 1.0 {
            return 0.0;
        }
        count += 1;
        strain = 0.12 * random(7, count);
        0.6 + 0.4 * random(8, count)
    });
    let body = [(430.0, 1.0), (790.0, 0.9), (1370.0, 0.6), (2250.0, 0.3)];
    body.into_iter()
        .fold(Signal::default(), |sum, (centre, level)| {
            sum.with(0.0, level, slips.clone().band(&[centre], 16.0))
        })
        .shaped(&[0.0, 0.9, 1.0, 0.7, 0.9, 0.0])
}

/// A gut string, by Karplus and Strong's method: a burst of noise goes round a delay of one period,
/// and is a little duller each time.
pub(super) fn pluck(hertz: f32, half_life: f32, brightness: f32) -> Signal {
    // The averaging below delays by half a sample.
    let period = 1.0 / (hertz * STEP) - 0.5;
    let (whole, part) = (period as usize, period.fract());
    let finger = Signal::noise(1.0 / hertz, hertz as u32).low(&[brightness]).peaking_at(0.5);
    // It is drawn aside a fifth of the way along, which gives every note a firm fundamental.
    let mut string =
        finger.map(|along, rough| rough + (along / 0.2).min((1.0 - along) / 0.8) - 0.5).0;
    let mean = string.iter().sum::<f32>() / string.len() as f32;
    string.iter_mut().for_each(|sample| *sample -= mean);
    let (plucked, loss) = (string.len(), decay(1.0 / hertz, half_life));
    string.resize((7.0 * half_life / STEP) as usize, 0.0);
    for nth in plucked.min(whole)..string.len() {
        let back = |by: usize| nth.checked_sub(whole + by).map_or(0.0, |then| string[then]);
        string[nth] += loss * 0.5 * ((1.0 - part) * back(0) + back(1) + part * back(2));
    }
    Signal(string).struck(100.0)
}

/// A sawtooth at `phase`, with its corner rounded over `stride` so that it does not alias.
pub(super) fn sawtooth(phase: f32, stride: f32) -> f32 {
    let before = (1.0 - (1.0 - phase) / stride).max(0.0);
    let after = (1.0 - phase / stride).max(0.0);
    2.0 * phase - 1.0 + after * after - before * before
}

/// Three bowed strings, not quite in tune, that swell and fade.
pub(super) fn bowed(hertz: f32, seconds: f32) -> Signal {
    let strides = [0.997, 1.0, 1.0035].map(|detune| hertz * detune * STEP);
    let mut phases = [0.0, 0.3, 0.7];
    let strings = Signal::of(seconds, |_| {
        let each = phases.iter_mut().zip(strides).map(|(phase, stride)| {
            *phase = (*phase + stride).fract();
            sawtooth(*phase, stride)
        });
        each.sum()
    });
    strings.low(&[250.0, 750.0, 550.0, 250.0]).shaped(&[0.0, 0.9, 1.0, 1.0, 0.95, 0.8, 0.0])
}
