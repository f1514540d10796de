//! Images with floating-point pixels, as they are while being made.

use glam::{IVec2, UVec2, Vec2, Vec3, uvec2};

/// A colour with straight alpha, and how much it glows. All are from 0 to 1.
#[derive(Clone, Copy, Default)]
pub(super) struct Pixel {
    pub colour: Vec3,
    pub alpha: f32,
    pub glow: f32,
}

impl Pixel {
    /// A pixel that ignores light.
    pub(super) fn glowing(colour: Vec3, alpha: f32) -> Self {
        Self { colour, alpha, glow: 1.0 }
    }

    /// This laid over `below`.
    pub(super) fn over(self, below: Self) -> Self {
        Self::sum([self, Self { alpha: below.alpha * (1.0 - self.alpha), ..below }].into_iter())
    }

    /// Adds up alpha, and averages the rest by it, so that what is clear leaves no fringe.
    fn sum(parts: impl Iterator<Item = Self>) -> Self {
        let total = parts.fold(Self::default(), |total, part| Self {
            colour: total.colour + part.colour.min(Vec3::ONE) * part.alpha,
            alpha: total.alpha + part.alpha,
            glow: total.glow + part.glow * part.alpha,
        });
        let weight = total.alpha.max(1e-6);
        Self { colour: total.colour / weight, alpha: total.alpha, glow: total.glow / weight }
    }
}

/// An image with floating-point pixels, row by row from the top.
#[derive(Clone)]
pub(super) struct FloatImage {
    pub size: UVec2,
    pixels: Vec<Pixel>,
}

/// Every place in a rectangle, row by row.
pub(super) fn row_major(size: UVec2) -> impl Iterator<Item = UVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| uvec2(x, y)))
}

impl FloatImage {
    /// Averages `brush` at `samples` × `samples` points in each pixel.
    pub(super) fn paint(size: UVec2, samples: u32, brush: impl Fn(Vec2) -> Pixel) -> Self {
        let pixel = |place: UVec2| {
            let point = |sample: UVec2| place.as_vec2() + (sample.as_vec2() + 0.5) / samples as f32;
            let total = Pixel::sum(row_major(UVec2::splat(samples)).map(point).map(&brush));
            Pixel { alpha: total.alpha / (samples * samples) as f32, ..total }
        };
        Self { size, pixels: row_major(size).map(pixel).collect() }
    }

    /// This laid over `below`, which is of the same size.
    pub(super) fn over(&self, below: &Self) -> Self {
        let pixels = self.pixels.iter().zip(&below.pixels).map(|(top, &below)| top.over(below));
        Self { size: self.size, pixels: pixels.collect() }
    }

    /// With every pixel either solid or clear.
    pub(super) fn hard_edged(mut self) -> Self {
        for pixel in &mut self.pixels {
            pixel.alpha = pixel.alpha.round();
        }
        self
    }

    /// With `steps` of each colour from none to full, which makes a large picture's file far smaller.
    pub(super) fn quantised(mut self, steps: f32) -> Self {
        for pixel in &mut self.pixels {
            pixel.colour = (pixel.colour * steps).round() / steps;
        }
        self
    }

    /// With `change` made to every pixel, given its place.
    pub(super) fn map(&self, change: impl Fn(UVec2, Pixel) -> Pixel) -> Self {
        let pixels = row_major(self.size).map(|place| change(place, self.at(place)));
        Self { size: self.size, pixels: pixels.collect() }
    }

    /// The light of what glows, blurred over `radius` pixels. It wraps round the edges if `tiles`.
    pub(super) fn bloom(&self, radius: i32, tiles: bool) -> Self {
        let size = self.size.as_ivec2();
        let blur = |image: Self, axis: IVec2| {
            image.map(|place, _| {
                Pixel::sum((-radius..=radius).filter_map(|step| {
                    let from = place.as_ivec2() + axis * step;
                    let inside = from.cmpge(IVec2::ZERO).all() && from.cmplt(size).all();
                    let from = if inside { from } else { tiles.then(|| from.rem_euclid(size))? };
                    let pixel = image.at(from.as_uvec2());
                    let weight = (radius + 1 - step.abs()) as f32 / (radius + 1).pow(2) as f32;
                    Some(Pixel { alpha: pixel.alpha * weight, ..pixel })
                }))
            })
        };
        let light = self.map(|_, pixel| Pixel::glowing(pixel.colour, pixel.alpha * pixel.glow));
        IVec2::AXES.into_iter().fold(light, blur)
    }

    /// The pixel at `place`.
    pub(super) fn at(&self, place: UVec2) -> Pixel {
        self.pixels[(place.y * self.size.x + place.x) as usize]
    }
}
