//! A glyph at the size of a face.

use glam::IVec2;

use crate::raster::{Ratio, rasterise};
use crate::{Bitmap, Glyph};

/// The steps of the pen to a unit.
pub const SUBUNITS: i32 = 64;
/// The greatest scale that a glyph is rasterised at. Past it, its pixels are magnified.
const MAX_DETAIL: i32 = 16;
/// How far a glyph may reach from the pen, in units. It bounds the size of a texture.
const MAX_REACH: i32 = 64;

/// How a font's glyphs are fitted to a face.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fit {
    /// Units to a font unit.
    pub(crate) scale: Ratio,
    /// How far the glyphs' origin is below the top of the line, in units.
    pub(crate) baseline: i32,
    /// Whether its pixels are whole units, which are magnified with the HUD.
    pub(crate) is_sharp: bool,
}

impl Fit {
    /// A length in font units as subunits. A sharp font keeps to whole units.
    pub(crate) fn subunits(self, length: i32) -> i32 {
        let subunits = match self.is_sharp {
            true => self.scale.round(length).saturating_mul(SUBUNITS),
            false => self.scale.times(SUBUNITS).round(length),
        };
        subunits.clamp(-MAX_REACH * SUBUNITS, MAX_REACH * SUBUNITS)
    }
}

/// A glyph at the size of one face.
#[derive(Debug)]
pub struct FittedGlyph {
    glyph: Glyph,
    fit: Fit,
    /// In subunits.
    pub(crate) advance: i32,
    /// The first row that it draws and the one after its last, in units from the top of the line.
    pub(crate) rows: Option<[i32; 2]>,
    /// The index of the game's font that it is from, unless it is built in.
    pub(crate) own_font: Option<usize>,
}

impl FittedGlyph {
    /// `None` if it would be absurdly large.
    pub(crate) fn new(glyph: Glyph, fit: Fit, own_font: Option<usize>) -> Option<Self> {
        let Fit { scale, baseline, .. } = fit;
        let bounds = glyph.shape.bounds();
        let is_near = |at: &IVec2| scale.ceil(at.abs().max_element()) <= MAX_REACH;
        let rows = bounds.map(|[min, max]| [scale.floor(min.y), scale.ceil(max.y)]);
        glyph.shape.extent().iter().flatten().all(is_near).then(|| Self {
            advance: fit.subunits(glyph.advance).max(0),
            rows: rows.map(|rows| rows.map(|row| baseline + row)),
            glyph,
            fit,
            own_font,
        })
    }

    /// Whether it draws nothing, as a space does.
    pub fn is_blank(&self) -> bool {
        self.rows.is_none()
    }

    /// The scale to rasterise it at, for text of `scale` pixels to a unit.
    pub fn detail(&self, scale: i32) -> i32 {
        if self.fit.is_sharp { 1 } else { scale.clamp(1, MAX_DETAIL) }
    }

    /// Its pixels at a [`detail`](Self::detail), placed from the pen at the top of the line.
    pub fn rasterise(&self, detail: i32) -> Bitmap {
        let Fit { scale, baseline, is_sharp } = self.fit;
        let bitmap = rasterise(&self.glyph.shape, scale.times(detail), !is_sharp);
        Bitmap { corner: bitmap.corner + IVec2::Y * baseline * detail, ..bitmap }
    }
}
