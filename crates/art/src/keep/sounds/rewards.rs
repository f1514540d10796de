//! What the player picks up, and the small sounds of menus and dialogs. Notes are of D major.

use crate::asset::Asset;
use crate::instruments::{chime, clank, click, knock, pitch, pluck, run, scattered, whoosh};
use crate::signal::Signal;

/// Lead balls dropped into a pouch.
pub(super) fn pickup() -> Asset {
    let balls = scattered(0.16, 6, &[1.0, 0.5], |kind| clank(1300.0 + 700.0 * kind, 0.009));
    whoosh(0.13, &[700.0, 1600.0])
        .peaking_at(0.5)
        .with(0.04, 1.0, balls)
        .with(0.05, 0.7, knock(260.0))
        .in_hall(0.3, 0.08)
        .once(0.55)
}

/// Three gulps, and a warm chord.
pub(super) fn heal() -> Asset {
    let bubble = |note| Signal::sine(0.1, &[pitch(note), 2.2 * pitch(note)]).struck(0.02);
    let glow = run(&[74, 78, 81], 0.07, |note| chime(note, 0.13));
    run(&[57, 60, 64], 0.09, bubble).with(0.24, 0.7, glow).in_hall(0.8, 0.18).once(0.55)
}

pub(super) fn treasure() -> Asset {
    let coins = scattered(0.36, 13, &[1.0, 0.8, 0.3], |kind| clank(2300.0 + 1300.0 * kind, 0.035));
    coins
        .peaking_at(1.0)
        .with(0.05, 0.7, run(&[86, 93], 0.09, |note| chime(note, 0.11)))
        .in_hall(0.7, 0.15)
        .once(0.55)
}

/// A flourish on a harp.
pub(super) fn key() -> Asset {
    let harp = run(&[62, 69, 74, 78, 81], 0.065, |note| pluck(pitch(note), 0.2, 4000.0));
    harp.with(0.0, 0.5, clank(2600.0, 0.03))
        .with(0.33, 0.8, chime(86, 0.17))
        .in_hall(1.0, 0.2)
        .once(0.6)
}

pub(super) fn page() -> Asset {
    let rustle = scattered(0.16, 24, &[0.4, 1.0, 0.3], |kind| click(2200.0 + 3500.0 * kind));
    whoosh(0.22, &[1200.0, 3200.0, 2000.0]).peaking_at(1.0).with(0.01, 0.7, rustle).once(0.3)
}

/// One short tick, as the tally comes up.
pub(super) fn tally() -> Asset {
    chime(93, 0.012).with(0.0, 0.6, click(3500.0)).once(0.3)
}

pub(super) fn menu() -> Asset {
    pluck(pitch(69), 0.03, 3000.0).peaking_at(1.0).with(0.0, 0.5, knock(440.0)).once(0.35)
}
