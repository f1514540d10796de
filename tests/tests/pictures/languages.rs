//! Text in many languages.

use std::collections::BTreeSet;

use twinray_font::{Bitmap, FontFace, Fonts};

/// Each glyph of `text` in `face`, with the pen's place.
fn glyphs(face: FontFace, text: &str) -> Vec<(i64, Bitmap)> {
    let mut glyphs = Vec::new();
    Fonts::default()
        .face(face)
        .lay_out(text, |_, glyph, pen| glyphs.push((pen, glyph.rasterise(1))));
    glyphs
}

#[test]
fn each_letter_of_six_languages_has_a_glyph_of_its_own() {
    let vietnamese = String::from_iter(('Ạ'..='ỹ').chain("aàáâãăeèéêiìíĩoòóôõơuùúũưyýđƠƯ".chars()));
    let alphabets = [
        "αβγδεζηθικλμνξοπρστυφχψωςάέήίόύώϊϋΐΰΓΔΘΛΞΠΣΦΨΩΆΈΉ",
        "aăâiîsștțAĂÂÎȘȚ",
        &vietnamese,
        "门被锁住了你需要钥匙門鎖鑰，。",
        "あいうえおかがはばぱアイウカガ鍵扉「」",
        "문이잠겨있습니다열쇠가필요",
    ];
    for (face, letters) in [FontFace::Plain, FontFace::Bold]
        .into_iter()
        .flat_map(|face| alphabets.map(|it| (face, it)))
    {
        let mut seen = BTreeSet::new();
        for letter in letters.chars().chain(['?']) {
            let (_, Bitmap { corner, size, pixels }) = glyphs(face, &letter.to_string()).remove(0);
            let is_inked = !pixels.is_empty();
            assert!(is_inked && seen.insert((corner.y, size.x, pixels)), "{letter} in {face:?}");
        }
    }
}

#[test]
fn decomposed_text_is_drawn_as_composed_text_is() {
    let decomposed =
        "Vie\u{302}\u{323}t s\u{326} α\u{301} か\u{3099} \u{1112}\u{1161}\u{11ab}\u{fe0f}";
    assert!(
        glyphs(FontFace::Plain, decomposed) == glyphs(FontFace::Plain, "Việt ș ά が 한\u{200b}")
    );
}

#[test]
fn only_text_with_tall_glyphs_has_taller_lines() {
    let fonts = Fonts::default();
    let heights = ["Ég, Ψυχή", "漢字", "Ế ỵ"].map(|it| fonts.face(FontFace::Plain).line_height(it));
    assert_eq!(heights, [10, 12, 15]);
}
