//! Small bitmaps, which are painted on the CPU and then added to the atlas.

use glam::IVec2;
use twinray_fixed::{FULL, Rgb};
use twinray_grid::{Side, row_major};
use twinray_scene::{Atlas, Mip, Texel, TextureId, UnpackedTexel};

/// A pixel of a [`Bitmap`]. The default is transparent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pixel {
    pub(super) colour: Rgb,
    /// A weight.
    pub(super) alpha: u32,
    /// A weight.
    pub(super) glow: u32,
}

impl Pixel {
    pub(super) fn solid(colour: Rgb) -> Self {
        Self { colour, alpha: FULL, glow: 0 }
    }

    /// With its brightness multiplied by a weight, which may be more than full.
    pub(super) fn scaled(self, weight: u32) -> Self {
        let channels = self.colour.channels().map(|channel| (channel * weight / FULL).min(255));
        Self { colour: Rgb::from_channels(channels), ..self }
    }

    /// The alpha test: solid if its alpha is above `threshold`, and otherwise transparent.
    pub(super) fn tested(self, threshold: u32) -> Self {
        if self.alpha > threshold { Self { alpha: FULL, ..self } } else { Self::default() }
    }

    /// With `over` laid on it.
    pub(super) fn under(self, over: Self) -> Self {
        Self {
            colour: self.colour.mix(over.colour, over.alpha),
            alpha: self.alpha.max(over.alpha),
            glow: (self.glow * (FULL - over.alpha) + over.glow * over.alpha) / FULL,
        }
    }

    /// The mean of at least one pixel. Colour and glow are weighted by alpha.
    fn mean(pixels: impl Iterator<Item = Self>) -> Self {
        let (mut sums, mut weights, mut alphas, mut count) = ([0_u64; 4], 0, 0, 0);
        for Self { colour, alpha, glow } in pixels {
            let ([red, green, blue], weight) = (colour.channels(), u64::from(alpha) * 4096 + 1);
            for (sum, value) in sums.iter_mut().zip([red, green, blue, glow]) {
                *sum += u64::from(value) * weight;
            }
            (weights, alphas, count) = (weights + weight, alphas + alpha, count + 1);
        }
        let [red, green, blue, glow] = sums.map(|sum| ((sum + weights / 2) / weights) as u32);
        Self { colour: Rgb::from_channels([red, green, blue]), alpha: alphas / count, glow }
    }
}

impl From<Texel> for Pixel {
    fn from(texel: Texel) -> Self {
        Self { colour: texel.colour(), alpha: texel.alpha(), glow: texel.glow() }
    }
}

/// The alpha that a pixel must pass for a dither to show it.
pub(super) fn dither(at: IVec2) -> u32 {
    [[32, 160], [224, 96]][at.y as usize & 1][at.x as usize & 1]
}

/// An editable image of a few hundred pixels.
#[derive(Clone, Debug)]
pub(super) struct Bitmap {
    size: IVec2,
    pixels: Vec<Pixel>,
}

impl Bitmap {
    pub(super) fn paint(size: IVec2, pixel: impl FnMut(IVec2) -> Pixel) -> Self {
        Self { size, pixels: row_major(IVec2::ZERO, size).map(pixel).collect() }
    }

    /// `texture` at `size`, each pixel the mean of what it covers.
    pub(super) fn of(atlas: &Atlas, texture: TextureId, size: IVec2) -> Self {
        let mips = &atlas.mips()[texture.0 as usize];
        let ample = |mip: &&Mip| size_of(mip).cmpge(4 * size).all();
        let mip = mips.iter().rfind(ample).unwrap_or(&mips[0]);
        let (texels, whole) = (texels_of(atlas, mip), size_of(mip));
        Self::paint(size, |at| {
            let min = at * whole / size;
            let covered = row_major(min, ((at + 1) * whole / size).max(min + 1));
            Pixel::mean(covered.map(|place| texels[(place.x * whole.y + place.y) as usize].into()))
        })
    }

    /// The pixel at `at`, which is transparent outside it.
    pub(super) fn at(&self, at: IVec2) -> Pixel {
        let inside = at.min_element() >= 0 && at.cmplt(self.size).all();
        if inside { self.pixels[(at.y * self.size.x + at.x) as usize] } else { Pixel::default() }
    }

    pub(super) fn pixels(&self) -> impl Iterator<Item = (IVec2, Pixel)> {
        row_major(IVec2::ZERO, self.size).zip(self.pixels.iter().copied())
    }

    pub(super) fn mean(&self) -> Pixel {
        Pixel::mean(self.pixels.iter().copied())
    }

    pub(super) fn map(&self, change: impl Fn(IVec2, Pixel) -> Pixel) -> Self {
        Self::paint(self.size, |at| change(at, self.at(at)))
    }

    /// Applies an unsharp mask of one half, which restores the mortar and grain that shrinking
    /// blurs.
    pub(super) fn sharpened(&self) -> Self {
        self.map(|at, pixel| {
            let around = row_major((at - 1).max(IVec2::ZERO), (at + 2).min(self.size));
            let blurred = Pixel::mean(around.map(|at| self.at(at))).colour.channels();
            let own = pixel.colour.channels();
            let sharp =
                [0, 1, 2].map(|it| ((3 * own[it]).saturating_sub(blurred[it]) / 2).min(255));
            Pixel { colour: Rgb::from_channels(sharp), ..pixel }
        })
    }

    /// Keeps `weight` of the brightness of the pixels that have a transparent one beside them.
    pub(super) fn outlined(&self, weight: u32) -> Self {
        self.map(|at, pixel| {
            let on_edge = self.neighbours(at).any(|pixel| pixel.alpha == 0);
            if on_edge { pixel.scaled(weight) } else { pixel }
        })
    }

    /// With `border` in the transparent pixels that have a solid one beside them.
    pub(super) fn bordered(&self, border: Pixel) -> Self {
        self.map(|at, pixel| {
            let touches = self.neighbours(at).any(|pixel| pixel.alpha != 0);
            if pixel.alpha == 0 && touches { border } else { pixel }
        })
    }

    fn neighbours(&self, at: IVec2) -> impl Iterator<Item = Pixel> {
        Side::ALL.into_iter().map(move |side| self.at(at + side.step()))
    }

    /// Puts it in the atlas.
    pub(super) fn add_to_atlas(&self, atlas: &mut Atlas, anchor: IVec2) -> AnchoredTexture {
        let texture = atlas.add(self.size.x as u32, self.size.y as u32, |x, y| {
            let Pixel { colour, alpha, glow } = self.at(IVec2::new(x as i32, y as i32));
            let mut texel = UnpackedTexel::solid(colour, glow.min(255) as u8);
            texel.rgba[3] = alpha.min(255) as u8;
            texel
        });
        let glows = self.pixels.iter().any(|pixel| pixel.glow != 0);
        AnchoredTexture { texture, size: self.size, anchor, glows }
    }
}

/// A texture in the atlas, with its size and anchor.
#[derive(Clone, Copy, Debug)]
pub(super) struct AnchoredTexture {
    pub(super) texture: TextureId,
    pub(super) size: IVec2,
    /// The offset, in pixels, of the point that is drawn at its place in the level.
    pub(super) anchor: IVec2,
    /// Whether any of it may show with no light.
    pub(super) glows: bool,
}

/// The one colour of `texture`, if it is solid and uniform.
pub(super) fn plain_pixel(atlas: &Atlas, texture: TextureId) -> Option<Pixel> {
    let texels = texels_of(atlas, &atlas.mips()[texture.0 as usize][0]);
    let is_plain = texels[0].alpha() == FULL && texels.iter().all(|&texel| texel == texels[0]);
    is_plain.then(|| texels[0].into())
}

fn size_of(mip: &Mip) -> IVec2 {
    IVec2::new(mip.width as i32, mip.height as i32)
}

fn texels_of<'a>(atlas: &'a Atlas, mip: &Mip) -> &'a [Texel] {
    &atlas.texels()[mip.start as usize..][..(mip.width * mip.height) as usize]
}
