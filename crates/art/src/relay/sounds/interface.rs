//! The beeps of menus, locks and pickups.

use super::synth::{beep, glass, hiss, pad};
use crate::asset::Asset;
use crate::instruments::{clank, click, run};
use crate::signal::Signal;

pub(super) fn menu() -> Asset {
    glass(88, 0.014).once(0.3)
}

pub(super) fn page() -> Asset {
    run(&[83, 90, 86], 0.04, |note| glass(note, 0.012)).once(0.3)
}

pub(super) fn tally() -> Asset {
    run(&[64, 71, 76, 78, 83], 0.1, |note| glass(note, 0.13))
        .with(0.0, 0.6, pad(&[52, 59, 68], 1.3))
        .once(0.55)
}

pub(super) fn locked() -> Asset {
    run(&[47, 46], 0.16, |note| beep(note, 0.13)).once(0.4)
}

pub(super) fn unlock() -> Asset {
    run(&[79, 86], 0.09, |note| beep(note, 0.08)).with(0.22, 1.6, clank(340.0, 0.03)).once(0.5)
}

pub(super) fn pickup() -> Asset {
    let charge = Signal::sine(0.16, &[500.0, 1100.0, 1900.0]).shaped(&[0.0, 1.0, 0.9, 0.0]);
    click(1800.0)
        .peaking_at(1.0)
        .with(0.03, 0.8, clank(950.0, 0.01))
        .with(0.04, 0.5, charge)
        .once(0.5)
}

pub(super) fn heal() -> Asset {
    run(&[72, 76, 79], 0.07, |note| glass(note, 0.06)).with(0.0, 0.4, hiss(0.22)).once(0.5)
}

pub(super) fn keycard() -> Asset {
    run(&[81, 88, 81, 93], 0.065, |note| glass(note, 0.05)).once(0.5)
}

pub(super) fn data_core() -> Asset {
    run(&[76, 83, 78, 85, 88, 95], 0.055, |note| glass(note, 0.08)).in_hall(0.5, 0.2).once(0.55)
}

pub(super) fn checkpoint() -> Asset {
    run(&[69, 76, 81], 0.17, |note| glass(note, 0.14)).once(0.5)
}
