//! Scenes of text, for the frame hashes. A browser reads no font file, so the fonts are made here.

use std::sync::Arc;

use glam::IVec2;
use twinray_fixed::{Random, Rgb};
use twinray_font::{Bitmap, FontFace, Fonts, Glyph, OwnFont, Shape, Typeface};
use twinray_scene::{BlendMode, Scene};
use twinray_view::Font;

const TEXT: &str = "Away, Ψυχή! Știu. Tiếng Việt… 漢字かな한 ᚠa\u{30b}";

/// A font whose glyphs are random, by their characters.
struct RandomFont {
    is_bitmap: bool,
}

impl Typeface for RandomFont {
    fn em(&self) -> i32 {
        if self.is_bitmap { 16 } else { 1000 }
    }

    fn is_bitmap(&self) -> bool {
        self.is_bitmap
    }

    fn glyph(&self, character: char) -> Option<Glyph> {
        let mut random = Random::new(character.into());
        if self.is_bitmap {
            let size = IVec2::new(if character < '\u{3000}' { 8 } else { 16 }, 16);
            let pixel = |_| random.pick(&[[0; 4], [0; 4], [255; 4], [255, 128, 0, 160]]);
            let pixels = (0..size.element_product()).map(pixel).collect();
            let shape = Shape::Bitmap(Bitmap { corner: IVec2::new(0, -14), size, pixels });
            return Some(Glyph { advance: size.x, shape });
        }
        let advance = random.within(300..=900);
        let point = |_| IVec2::new(random.within(-50..=advance), random.within(-750..=150));
        let shape = Shape::Outline(vec![(0..7).map(point).collect()]);
        character.is_ascii().then_some(Glyph { advance, shape })
    }

    fn characters(&self) -> Vec<char> {
        TEXT.chars().collect()
    }

    fn kerning(&self, [first, second]: [char; 2]) -> i32 {
        (first as i32 % 3 - second as i32 % 3) * self.em() / 16
    }
}

/// The built-in font, a smooth and a sharp one of outlines, and one of bitmaps that is scaled down.
pub(crate) fn fonts() -> [(&'static str, Fonts); 4] {
    let typeface = |is_bitmap| Arc::new(RandomFont { is_bitmap });
    let own =
        |is_bitmap, smooth| Some(OwnFont { typeface: typeface(is_bitmap), size: Some(11), smooth });
    let all = [
        ("built-in", None),
        ("smooth", own(false, true)),
        ("sharp", own(false, false)),
        ("bitmap", own(true, true)),
    ];
    all.map(|(name, own)| (name, Fonts::new(own, None, Some(typeface(true)), 0)))
}

/// Writes in each face of `fonts`, at three scales, over `scene`.
pub(crate) fn write(scene: &mut Scene, fonts: &Fonts) {
    let (Scene { atlas, draw_list, .. }, mut top) = (scene, 0);
    for (face, scale) in FontFace::ALL.into_iter().flat_map(|face| [1, 2, 3].map(|it| (face, it))) {
        let (font, blend) = (Font::new(fonts.face(face)), BlendMode::Solid(Rgb(0xff_e0a0)));
        font.draw_lines(atlas, draw_list, IVec2::new(1, top), scale, blend, TEXT);
        top += font.line_height(TEXT) * scale;
    }
}
