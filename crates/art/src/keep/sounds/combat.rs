//! Weapons and explosions.

use crate::asset::Asset;
use crate::instruments::{clank, click, crackle, knock, ringing, scattered, thump, whoosh};
use crate::signal::Signal;

pub(super) fn sword() -> Asset {
    let blade = ringing(1870.0, 0.07, &[(1.0, 0.7), (1.51, 1.0), (2.32, 0.8), (3.17, 0.5)]);
    whoosh(0.24, &[500.0, 1500.0, 2400.0, 900.0, 400.0])
        .peaking_at(1.0)
        .with(0.07, 0.22, blade)
        .in_hall(0.4, 0.12)
        .once(0.65)
}

/// The flint, and then the crack and boom of the charge. A larger `bore` is deeper.
fn gunshot(bore: f32) -> Signal {
    let sweep = [7000.0, 2200.0, 1100.0, 600.0, 400.0, 300.0].map(|hertz| hertz / bore);
    let report = Signal::noise(0.5, 20).low(&sweep).struck(0.04 * bore).peaking_at(1.0);
    let charge = report.with(0.0, 0.9, Signal::noise(0.05, 21).high(&[1500.0]).struck(0.006)).with(
        0.0,
        0.7,
        thump(85.0 / bore, 0.04),
    );
    clank(2100.0, 0.008).peaking_at(0.25).with(0.018, 1.0, charge.driven(3.5))
}

pub(super) fn pistol() -> Asset {
    let cocking = clank(1500.0, 0.006).with(0.05, 3.0, clank(1900.0, 0.007));
    gunshot(1.0).with(0.3, 0.12, cocking).in_hall(0.9, 0.16).once(0.9)
}

pub(super) fn guard_shot() -> Asset {
    gunshot(1.35).low(&[4500.0]).in_hall(1.1, 0.28).once(0.8)
}

/// A flint that falls on an empty pan.
pub(super) fn empty() -> Asset {
    click(2500.0)
        .peaking_at(0.4)
        .with(0.035, 1.0, clank(1650.0, 0.009))
        .with(0.035, 0.5, knock(520.0))
        .once(0.45)
}

pub(super) fn fireball() -> Asset {
    let swell = [0.0, 1.0, 0.95, 0.8, 0.65, 0.5, 0.35, 0.2, 0.1, 0.0];
    let roar = Signal::noise(0.8, 22).low(&[350.0, 1700.0, 900.0, 500.0, 250.0]).shaped(&swell);
    roar.driven(2.0)
        .with(0.0, 0.7, thump(70.0, 0.06))
        .with(0.0, 0.5, whoosh(0.45, &[700.0, 2600.0, 1200.0, 500.0]))
        .with(0.06, 0.4, crackle(0.7, 22))
        .in_hall(0.7, 0.14)
        .once(0.75)
}

pub(super) fn explosion() -> Asset {
    let sweep = [5000.0, 1200.0, 650.0, 420.0, 300.0, 220.0, 160.0, 120.0];
    let blast = Signal::noise(1.7, 23).low(&sweep).struck(0.2).peaking_at(1.0);
    let debris = scattered(1.0, 16, &[1.0, 0.6, 0.15], |kind| knock(220.0 + 700.0 * kind));
    blast
        .with(0.0, 0.8, thump(46.0, 0.16))
        .with(0.03, 0.5, Signal::noise(1.8, 24).low(&[110.0]).struck(0.35))
        .driven(3.5)
        .with(0.25, 0.22, debris)
        .with(0.05, 0.3, crackle(1.3, 45))
        .in_hall(1.4, 0.16)
        .once(0.95)
}
