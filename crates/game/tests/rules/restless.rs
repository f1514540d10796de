//! A restless player, who keeps each stride up for a while and presses everything. The fuzz targets
//! use it too.

use twinray_fixed::{Angle, Fixed, Random};
use twinray_game::{Buttons, Input};

/// Its input for each tick, which follows from `seed`.
pub(crate) fn inputs(seed: u64) -> impl Iterator<Item = Input> {
    let (mut random, mut held) = (Random::new(seed), Input::default());
    std::iter::repeat_with(move || {
        if random.one_in(20) {
            held = Input {
                forward: Fixed(random.within(-50_000..=120_000)),
                strafe: Fixed(random.within(-50_000..=50_000)),
                turn: Angle(random.within(-700..=700) as u16),
                pitch: Fixed(random.within(-900..=900)),
                buttons: random.pick(&[Buttons::NONE, Buttons::RUN, Buttons::FIRE]),
                slot: 0,
            };
        }
        let press = match random.below(400) {
            0..60 => Buttons::USE,
            60..64 => Buttons::RESTART,
            64 => Buttons(1 << random.below(16)),
            _ => Buttons::NONE,
        };
        let slot = if random.one_in(90) { random.below(5) as u8 } else { 0 };
        Input { buttons: held.buttons | press, slot, ..held }
    })
}
