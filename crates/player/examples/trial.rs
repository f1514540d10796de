//! A time trial, with all three hooks: throwing a lever starts a countdown, and when that runs out
//! the player starts to burn. Scoring stops it.
//!
//! `cargo run --release --example trial` plays the demo with it, and takes every argument that
//! `twinray` does.

use std::process::ExitCode;

use twinray::{Canvas, Colour, Game, Gradient, KeysError, Thing, World};

const ALLOWED: i32 = 30 * 60;

struct Trial {
    urgency: Gradient,
}

impl Game for Trial {
    fn on_use(&mut self, world: &mut World<'_>, _switch: &Thing) {
        // Variables go into saves and replays, which the fields of `Trial` would not.
        world.set_variable("ticks left", ALLOWED.into());
        world.set_variable("score to beat", world.score().into());
        world.toast("Score within thirty seconds");
    }

    fn tick(&mut self, world: &mut World<'_>) {
        match world.variable("ticks left") {
            0 => {}
            _ if i64::from(world.score()) > world.variable("score to beat") => {
                world.set_variable("ticks left", 0);
                world.heal(50);
            }
            1 if world.ticks().is_multiple_of(30) => world.hurt(5),
            1 => {}
            left => world.set_variable("ticks left", left - 1),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let (left, [width, height]) = (canvas.variable("ticks left") as i32, canvas.size());
        let (colour, opacity) = self.urgency.at(left);
        canvas.plate([0, 0], [width * left / ALLOWED, height / 60], colour, opacity);
    }
}

fn main() -> Result<ExitCode, KeysError> {
    let stops = [(0, Colour::rgb(255, 40, 20), 255), (ALLOWED, Colour::rgb(90, 255, 120), 140)];
    Ok(twinray::run(Trial { urgency: Gradient::new(&stops)? }))
}
