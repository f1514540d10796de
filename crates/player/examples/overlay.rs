//! Draws a radar, a crosshair and a caption over any level.
//!
//! `cargo run --release --example overlay` plays the demo with them, and takes every argument that
//! `twinray` does.

use std::process::ExitCode;

use twinray::{Blit, Canvas, Colour, Game, Image, ImageError};

const GREEN: Colour = Colour::rgb(110, 255, 150);
const CAPTION: &str = "The gate is shut. Find the lever.\nВорота закрыты. Найди рычаг.";

struct Overlay {
    needle: Image,
}

impl Game for Overlay {
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let [width, height] = canvas.size();
        let scale = (height / 240).max(1);

        let (radius, middle) = (28 * scale, 36 * scale);
        canvas.fill_circle([middle; 2], radius, Colour::rgb(6, 24, 14));
        canvas.circle([middle; 2], radius, GREEN);
        canvas.glow(
            [middle + radius / 2, middle - radius / 3],
            5 * scale,
            Colour::rgb(255, 90, 60),
        );
        let needle = Blit::at([middle - scale, middle - radius]).size([2 * scale, 2 * radius]);
        canvas.blit(&self.needle, needle.turn((canvas.clock() % 256) as i32 * 2).tint(GREEN));

        let [x, y] = [width / 2, height / 2];
        canvas.line([x - 4 * scale, y], [x + 4 * scale, y], Colour::WHITE);
        canvas.line([x, y - 4 * scale], [x, y + 4 * scale], Colour::WHITE);

        let [text_width, text_height] = canvas.text_size(scale, CAPTION);
        let ([left, top], margin) =
            ([x - text_width / 2, height - text_height - 12 * scale], 4 * scale);
        let plate = [text_width + 2 * margin, text_height + 2 * margin];
        canvas.plate([left - margin, top - margin], plate, Colour::BLACK, 170);
        canvas.text([left, top], scale, Colour::rgb(255, 226, 160), CAPTION);
        canvas.vignette(110);
    }
}

fn main() -> Result<ExitCode, ImageError> {
    // Solid above the pivot, and clear below it.
    let needle = Image::from_rgba(1, 2, &[255, 255, 255, 255, 0, 0, 0, 0])?;
    Ok(twinray::run(Overlay { needle }))
}
