//! All the fonts of one game.

use std::fmt;
use std::sync::{Arc, LazyLock};

use crate::{FontFace, GlyphSet, Typeface};

/// A game's own font, and how it is to be drawn.
#[derive(Clone)]
pub struct OwnFont {
    /// Its glyphs.
    pub typeface: Arc<dyn Typeface>,
    /// The units to its em. With `None`, it suits the HUD.
    pub size: Option<i32>,
    /// Whether outlines are anti-aliased at the frame's resolution, or drawn in whole units.
    pub smooth: bool,
}

/// The glyphs that a game has, in each [`FontFace`]. Clones share them. The default has no font of
/// a game's own.
#[derive(Clone)]
pub struct Fonts {
    faces: [GlyphSet; 3],
    /// What they are compared by.
    source_hash: u64,
}

impl Fonts {
    /// The fonts of a game that may have its own for `text` and for `headings`. `fallback` has what
    /// those and the built-in faces lack, in the metrics of [Unifont](Self::unifont). `source_hash`
    /// is the same only for the same files and settings.
    pub fn new(
        text: Option<OwnFont>,
        headings: Option<OwnFont>,
        fallback: Option<Arc<dyn Typeface>>,
        source_hash: u64,
    ) -> Self {
        let faces = FontFace::ALL.map(|face| {
            let own = match face {
                FontFace::Bold => [headings.clone(), text.as_ref().map(OwnFont::for_headings)],
                _ => [text.clone(), None],
            };
            GlyphSet::new(face, own.into_iter().flatten(), fallback.clone())
        });
        Self { faces, source_hash }
    }

    /// GNU Unifont. A browser's runtime does not have it, and nor do most exported programs.
    pub fn unifont() -> Option<Arc<dyn Typeface>> {
        #[cfg(not(target_family = "wasm"))]
        return crate::unifont::is_in_program().then(|| Arc::new(crate::unifont::Unifont) as _);
        #[cfg(target_family = "wasm")]
        None
    }

    /// The glyphs of one face.
    pub fn face(&self, face: FontFace) -> &GlyphSet {
        &self.faces[face as usize]
    }
}

impl OwnFont {
    /// The size of an outline font that matches the built-in one.
    const USUAL_SIZE: i32 = 10;
    /// A bitmap font that is any taller is scaled down to this.
    const TALLEST_BITMAP: i32 = 16;

    pub(crate) fn size(&self) -> i32 {
        let is_bitmap = self.typeface.is_bitmap();
        let usual =
            if is_bitmap { self.typeface.em().min(Self::TALLEST_BITMAP) } else { Self::USUAL_SIZE };
        self.size.unwrap_or(usual)
    }

    /// The same at the size of headings, unless that would blur it.
    fn for_headings(&self) -> Self {
        let can_grow = self.smooth && !self.typeface.is_bitmap();
        Self { size: Some(self.size() + if can_grow { 3 } else { 0 }), ..self.clone() }
    }
}

impl Default for Fonts {
    fn default() -> Self {
        static DEFAULT: LazyLock<Fonts> =
            LazyLock::new(|| Fonts::new(None, None, Fonts::unifont(), 0));
        DEFAULT.clone()
    }
}

impl PartialEq for Fonts {
    fn eq(&self, other: &Self) -> bool {
        self.source_hash == other.source_hash
    }
}

impl Eq for Fonts {}

impl fmt::Debug for Fonts {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Fonts").field("source_hash", &self.source_hash).finish()
    }
}
