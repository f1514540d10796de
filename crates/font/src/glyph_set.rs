//! The glyphs of one face: choosing each from the fonts, and laying out a line of them.

use std::fmt;
use std::sync::{Arc, OnceLock};

use glam::IVec2;

use crate::clusters::{clusters, composed, is_invisible, is_mark};
use crate::fitted::Fit;
use crate::raster::Ratio;
use crate::{FittedGlyph, FontFace, Fonts, Glyph, OwnFont, SUBUNITS, Shape, Typeface, builtin};

/// The glyphs of 256 characters, each fitted when it is first asked for.
type Page = Box<[OnceLock<Option<Box<FittedGlyph>>>]>;

/// The glyphs of one face of a game's [`Fonts`], with the measuring of text in them. Lengths are
/// in units. Clones share the glyphs.
#[derive(Clone)]
pub struct GlyphSet(Arc<Sources>);

struct Sources {
    face: FontFace,
    /// The game's fonts, in the order that they are tried.
    own: Vec<(Arc<dyn Typeface>, Fit)>,
    fallback: Option<Arc<dyn Typeface>>,
    pages: Box<[OnceLock<Page>]>,
}

impl GlyphSet {
    pub(crate) fn new(
        face: FontFace,
        own: impl IntoIterator<Item = OwnFont>,
        fallback: Option<Arc<dyn Typeface>>,
    ) -> Self {
        let own = own.into_iter().map(|own| (own.typeface.clone(), fit_of(&own, face))).collect();
        let pages = (0..=char::MAX as u32 / 256).map(|_| OnceLock::new()).collect();
        Self(Arc::new(Sources { face, own, fallback, pages }))
    }

    /// Which face it is.
    pub fn face(&self) -> FontFace {
        self.0.face
    }

    /// The width of one line.
    pub fn width(&self, line: &str) -> i32 {
        let mut pen = Pen::default();
        clusters(line).for_each(|(_, cluster)| pen.write(self, cluster, |_, _, _| ()));
        pen.width()
    }

    /// How far `text` reaches above the top of the face's cell, and the height of its lines. That
    /// is the cell's, unless a glyph needs more.
    pub fn headroom_and_height(&self, text: &str) -> [i32; 2] {
        let [mut top, mut bottom] = [0, self.face().cell().y];
        self.lay_out(text, |_, glyph, _| {
            if let Some(rows) = glyph.rows {
                [top, bottom] = [top.min(rows[0]), bottom.max(rows[1])];
            }
        });
        [-top, bottom - top]
    }

    /// The height of each line of `text`.
    pub fn line_height(&self, text: &str) -> i32 {
        self.headroom_and_height(text)[1]
    }

    /// The width and height of `text`, in which a line break starts a new line.
    pub fn measure(&self, text: &str) -> IVec2 {
        let width = text.lines().map(|line| self.width(line)).max().unwrap_or(0);
        IVec2::new(width, (text.lines().count() as i32).saturating_mul(self.line_height(text)))
    }

    /// Calls `each` with every glyph of one line: its character, the glyph, and the pen's place in
    /// [subunits](SUBUNITS). A character that no font has is a question mark.
    pub fn lay_out(&self, line: &str, mut each: impl FnMut(char, &FittedGlyph, i64)) {
        let mut pen = Pen::default();
        clusters(line).for_each(|(_, cluster)| pen.write(self, cluster, &mut each));
    }

    /// The characters whose glyphs `text` needs, with its accents composed.
    pub fn characters(text: &str) -> impl Iterator<Item = char> {
        clusters(text).flat_map(|(_, cluster)| composed(cluster))
    }

    /// Whether some font has `character`, or it needs no glyph.
    pub fn can_draw(&self, character: char) -> bool {
        self.glyph(character).is_some()
    }

    /// Whether `character` is of a script that is written from right to left, or whose letters join
    /// or change places. Such text is not laid out rightly.
    pub fn needs_shaping(character: char) -> bool {
        matches!(
            character,
            '\u{590}'..='\u{dff}' | '\u{f00}'..='\u{109f}' | '\u{1780}'..='\u{18af}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}'
        )
    }

    /// Whether `character` is an accent, which is drawn over the letter before it.
    pub fn is_mark(character: char) -> bool {
        is_mark(character)
    }

    /// Whether neither the game's fonts nor the built-in face has `character`.
    pub fn needs_fallback(&self, character: char) -> bool {
        self.0.own_glyph(character).or_else(|| self.0.builtin_glyph(character)).is_none()
    }

    fn glyph(&self, character: char) -> Option<&FittedGlyph> {
        let new_page = || (0..256).map(|_| OnceLock::new()).collect();
        let page = self.0.pages[character as usize / 256].get_or_init(new_page);
        let fit = || {
            let own = self.0.own_glyph(character);
            let found = own.or_else(|| self.0.builtin_glyph(character));
            found.or_else(|| self.0.fallback_glyph(character)).map(Box::new)
        };
        page[character as usize % 256].get_or_init(fit).as_deref()
    }
}

/// The state of laying out one line.
#[derive(Default)]
pub(crate) struct Pen {
    /// In subunits.
    x: i64,
    /// The last character and its font, if that is one of the game's.
    last: Option<(char, usize)>,
}

impl Pen {
    /// Moves past `cluster`, and calls `each` as [`GlyphSet::lay_out`] does.
    pub(crate) fn write(
        &mut self,
        set: &GlyphSet,
        cluster: &str,
        mut each: impl FnMut(char, &FittedGlyph, i64),
    ) {
        for character in composed(cluster) {
            let (character, glyph) = match set.glyph(character) {
                Some(glyph) => (character, glyph),
                None => ('?', set.glyph('?').expect("the built-in faces have it")),
            };
            let this = glyph.own_font.map(|font| (character, font));
            if let Some((previous, font)) = std::mem::replace(&mut self.last, this)
                && glyph.own_font == Some(font)
            {
                let (typeface, fit) = &set.0.own[font];
                self.x += i64::from(fit.subunits(typeface.kerning([previous, character])));
            }
            each(character, glyph, self.x);
            self.x += i64::from(glyph.advance);
        }
    }

    /// How far it has gone, in whole units.
    pub(crate) fn width(&self) -> i32 {
        ((self.x + i64::from(SUBUNITS) - 1) / i64::from(SUBUNITS)).clamp(0, i32::MAX.into()) as i32
    }
}

impl Sources {
    fn own_glyph(&self, character: char) -> Option<FittedGlyph> {
        if is_invisible(character) || character.is_control() && !character.is_whitespace() {
            return None;
        }
        // Fonts often lack the rarer spaces.
        let is_space = character.is_whitespace() && character != builtin::WIDE_SPACE;
        self.own.iter().enumerate().find_map(|(index, (typeface, fit))| {
            let glyph = typeface.glyph(if is_space { ' ' } else { character })?;
            FittedGlyph::new(glyph, Fit { baseline: self.baseline(), ..*fit }, Some(index))
        })
    }

    fn builtin_glyph(&self, character: char) -> Option<FittedGlyph> {
        let fit = Fit { scale: Ratio::ONE, baseline: self.baseline(), is_sharp: true };
        FittedGlyph::new(builtin::glyph(self.face, character)?, fit, None)
    }

    fn fallback_glyph(&self, character: char) -> Option<FittedGlyph> {
        let found = self.fallback.as_ref().and_then(|it| Some((it.glyph(character)?, it.em())));
        #[cfg(not(target_family = "wasm"))]
        let found = found.or_else(|| {
            let is_needed = !crate::unifont::is_in_program() && !character.is_control();
            is_needed.then(|| crate::system::glyph(character))?
        });
        let ((mut glyph, em), side) = (found?, self.face.wide());
        let scale = Ratio(side, em);
        let mut baseline = self.baseline();
        if is_mark(character) {
            glyph.shape.translate(IVec2::NEG_X * std::mem::take(&mut glyph.advance));
        } else if let Glyph { shape: Shape::Bitmap(bitmap), advance } = &mut glyph
            && *advance == em
        {
            // An ideograph fills a square, which is centred on the line.
            bitmap.corner.y = 0;
            baseline += (self.face.cell().y - side).div_euclid(2) - self.face.baseline();
        }
        FittedGlyph::new(glyph, Fit { scale, baseline, is_sharp: scale.is_whole() }, None)
    }

    fn baseline(&self) -> i32 {
        self.own.first().map_or(self.face.baseline(), |(_, fit)| fit.baseline)
    }
}

/// Scales a font to its size, and centres its capitals where those of `face` are.
fn fit_of(own: &OwnFont, face: FontFace) -> Fit {
    let (typeface, size) = (&own.typeface, own.size());
    let scale = Ratio(size, typeface.em());
    let capital = typeface.glyph('H').and_then(|glyph| glyph.shape.bounds());
    let height = capital.map_or(size * 7 / 10, |[top, _]| scale.round(-top.y).clamp(0, 2 * size));
    Fit {
        scale,
        baseline: face.baseline() + (height - face.capital_height()).div_euclid(2),
        is_sharp: if typeface.is_bitmap() { scale.is_whole() } else { !own.smooth },
    }
}

/// The plain face, with no font of a game's own.
impl Default for GlyphSet {
    fn default() -> Self {
        Fonts::default().face(FontFace::Plain).clone()
    }
}

impl fmt::Debug for GlyphSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("GlyphSet").field(&self.face()).finish()
    }
}
