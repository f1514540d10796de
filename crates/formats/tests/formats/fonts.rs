//! A game's fonts: loading them, the characters that they lack, and their glyphs in a pack.

use std::collections::BTreeSet;
use std::path::Path;

use glam::IVec2;
use twinray_font::{Bitmap, FontFace, FontSubset, Fonts, GlyphSet, OpenTypeFont, Typeface};
use twinray_formats::{GameFiles, GameId, Pack, stable_hash};

use crate::folder::{MINIMAL_LEVEL, TempGame, assert_refused};

/// It has cubic curves for `H`, `O`, a space and a diamond at U+E000, and kerns `HO` by a fifth of an em.
const SHAPES: &[u8] = include_bytes!("../samples/shapes.otf");

/// A game with more lines in its `game.toml` and in its level.
fn game(rules: &str, level: &str) -> TempGame {
    let folder = TempGame::with_sample_art();
    folder.write("game.toml", format!("format = 2\nfirst_level = 'a.toml'\n{rules}"));
    folder.write("levels/a.toml", format!("{MINIMAL_LEVEL}{level}"));
    folder.write("fonts/shapes.otf", SHAPES).write("fonts/noto.ttf", ttf_noto_sans::REGULAR);
    folder
}

fn plain(folder: &TempGame) -> GlyphSet {
    folder.load("").unwrap().art.fonts.face(FontFace::Plain).clone()
}

/// The place of each glyph of `text`, and its pixels at `scale`.
fn glyphs(font: &GlyphSet, text: &str, scale: i32) -> Vec<(i64, Bitmap)> {
    let mut glyphs = Vec::new();
    font.lay_out(text, |_, glyph, pen| glyphs.push((pen, glyph.rasterise(glyph.detail(scale)))));
    glyphs
}

/// One glyph as rows of `#`, `.` and `+` for a partly covered pixel.
fn sketch(font: &GlyphSet, text: &str) -> Vec<String> {
    let (_, bitmap) = glyphs(font, text, 1).remove(0);
    let symbol =
        |pixel: &[u8; 4]| ['.', '+', '#'][usize::from(pixel[3] > 0) + usize::from(pixel[3] / 255)];
    bitmap
        .pixels
        .chunks(bitmap.size.x as usize)
        .map(|row| row.iter().map(symbol).collect())
        .collect()
}

#[test]
fn an_otf_is_proportional_and_kerned_and_what_it_lacks_is_built_in() {
    let font = plain(&game("font.file = 'shapes.otf'", ""));
    assert_eq!(
        ["H", "O", "OH", "HO", "H H", "x", "漢"].map(|it| font.width(it)),
        [6, 9, 15, 13, 15, 6, 12]
    );
    assert_eq!(sketch(&font, "H"), ["#...#", "#...#", "#...#", "#####", "#...#", "#...#", "#...#"]);
    assert_eq!(glyphs(&font, "x", 1), glyphs(&GlyphSet::default(), "x", 1));
    assert_eq!(glyphs(&font, "H", 3)[0].1.size, IVec2::new(15, 21));
}

#[test]
fn a_font_that_is_not_smooth_has_whole_pixels_at_every_scale() {
    let smooth = plain(&game("font.file = 'shapes.otf'", ""));
    let sharp = plain(&game("font = { file = 'shapes.otf', smooth = false }", ""));
    assert!(sketch(&smooth, "O").concat().contains('+'));
    assert!(!sketch(&sharp, "O").concat().contains('+'));
    assert_eq!(glyphs(&sharp, "O", 4), glyphs(&sharp, "O", 1));
}

#[test]
fn headings_try_their_own_font_and_then_that_of_the_text() {
    let rules = "font = { file = 'noto.ttf', headings = { file = 'shapes.otf', size = 16 } }";
    let bold = game(rules, "").load("").unwrap().art.fonts.face(FontFace::Bold).clone();
    assert_eq!(["O", "iiii"].map(|text| bold.width(text)), [15, 14]);
}

/// The parser's floats and Unifont's pages give the same glyphs on every platform. The frame hashes
/// show the same for drawing them.
#[test]
fn font_files_give_the_same_glyphs_everywhere() {
    let characters = BTreeSet::from_iter("AVHO&gßΩЖệ\u{e000}漢あ한".chars());
    let hash = |typeface: &dyn Typeface| stable_hash(&FontSubset::write(typeface, &characters));
    let [noto, shapes] =
        [ttf_noto_sans::REGULAR, SHAPES].map(|it| OpenTypeFont::read(it.into()).unwrap());
    let hashes = [hash(&noto), hash(&shapes), hash(&*Fonts::unifont().unwrap())];
    assert_eq!(
        hashes.map(|it| format!("{it:016x}")),
        ["8459c68da6eb77c7", "cbbc465e422a3653", "8448e74e4d824339"]
    );
}

#[test]
fn a_picture_is_cut_into_its_rows_whatever_its_background_and_ink() {
    // An `I` and an `É` in cells of 4×6.
    let is_ink =
        |x: u8, y: u8| y < 5 && (x == 1 || x == 4 || (5..7).contains(&x) && y.is_multiple_of(2));
    let [clear, black, white] = [[9, 9, 9, 0], [0, 0, 0, 255], [255; 4]];
    for [background, ink] in [[clear, white], [clear, black], [white, black], [black, white]] {
        let folder = game("font = { file = 'grid.png', rows = ['IE\u{301}'] }", "");
        folder.paint("fonts/grid.png", [8, 6], |x, y| if is_ink(x, y) { ink } else { background });
        let font = plain(&folder);
        assert_eq!(["I", "É", "é", " "].map(|text| font.width(text)), [2, 4, 4, 2]);
        assert_eq!(sketch(&font, "É"), ["###", "#..", "###", "#..", "###"]);
        assert_eq!(glyphs(&font, "I", 1)[0].1.pixels, [[255; 4]; 5]);
    }
}

#[test]
fn a_font_that_cannot_be_used_is_refused_with_the_cause() {
    for (file, bytes, start) in [
        (
            "shape.otf",
            None,
            "game.toml:3:13: there is no font \"shape.otf\" in fonts/; did you mean \"shapes.otf\"?",
        ),
        ("../a.ttf", None, "game.toml:3:13: font needs `file` to be the name of a file"),
        ("a.ttf", Some(&b"<html>"[..]), "fonts/a.ttf: is not a TTF, an OTF or a picture"),
        ("a.ttf", Some(b"wOF2...."), "fonts/a.ttf: is a WOFF font"),
        ("a.ttf", Some(&SHAPES[..100]), "fonts/a.ttf: is a damaged font"),
        (
            "grid.png",
            None,
            "fonts/grid.png: is 100x60 pixels, which is not 6 rows of 16 equal cells",
        ),
        ("blank.png", None, "fonts/blank.png: has nothing drawn"),
    ] {
        let folder = game(&format!("font.file = '{file}'"), "");
        folder.paint("fonts/grid.png", [100, 60], |x, y| [x, y, 0, 255]);
        folder.paint("fonts/blank.png", [16, 6], |_, _| [0; 4]);
        bytes.into_iter().for_each(|bytes| _ = folder.write(&format!("fonts/{file}"), bytes));
        assert_refused(folder.load(""), start);
    }
}

#[test]
fn no_damage_to_a_font_or_a_subset_causes_a_panic() {
    let characters = BTreeSet::from_iter("HO ".chars());
    let subset = FontSubset::write(&OpenTypeFont::read(SHAPES.into()).unwrap(), &characters);
    let mut drawn = 0;
    for (whole, is_subset) in [(SHAPES, false), (&subset[..], true)] {
        for (at, byte) in (0..whole.len()).flat_map(|at| [(at, 0), (at, 0x7f), (at, 0xff)]) {
            let mut bytes = whole.to_vec();
            bytes[at] = byte;
            let typeface: Option<std::sync::Arc<dyn Typeface>> = match is_subset {
                true => FontSubset::read(bytes.into()).map(|it| std::sync::Arc::new(it) as _),
                false => OpenTypeFont::read(bytes).ok().map(|it| std::sync::Arc::new(it) as _),
            };
            let Some(typeface) = typeface else { continue };
            let own = twinray_font::OwnFont { typeface, size: None, smooth: true };
            drawn +=
                glyphs(Fonts::new(Some(own), None, None, 0).face(FontFace::Plain), "HO", 1).len();
        }
    }
    assert!(drawn > 4000);
}

#[test]
fn each_character_that_cannot_be_drawn_is_named_once_with_its_place() {
    let level =
        "name = \"Ψ ș ệ 漢 あ 한 \\uE000\"\ndialogs.hi.pages = [\"\\uE000\\n\\u0007\", 'שלום']";
    let warnings = |rules: &str| game(rules, level).load("").unwrap().warnings;
    let found = warnings("words.paused = \"a\\uE001\"");
    let expected = [
        "game.toml:3:16: the character '\\u{e001}' (U+E001) of \"a\u{e001}\" is in no font",
        "levels/a.toml:10:8: the character '\\u{e000}' (U+E000) of \"Ψ ș ệ",
        "levels/a.toml:11:20: the character '\\u{7}' (U+0007) of",
        "levels/a.toml:11:20: the character 'ש' (U+05E9) of \"שלום\" is of a script that",
    ];
    assert!(
        found.len() == 4 && found.iter().zip(expected).all(|(it, start)| it.starts_with(start)),
        "{found:#?}"
    );
    assert!(!warnings("font.file = 'shapes.otf'").concat().contains("U+E000"));
}

/// The fonts of a game once it is packed, and the pack.
fn packed(files: &GameFiles) -> (Fonts, Pack) {
    let pack =
        Pack::read(&files.pack(&GameId::of_path(Path::new("a")), ["a.toml"]).unwrap()).unwrap();
    (GameFiles::from_pack(&pack).unwrap().load("a.toml").unwrap().art.fonts, pack)
}

#[test]
fn a_pack_draws_the_games_texts_alike_and_has_no_other_glyphs() {
    let rules = "title = '城'\nwords = { paused = '一時停止', page_loading = '', page_starting = '', \
                 controls.Space = '한' }\n\
                 font = { file = 'noto.ttf', headings.file = 'shapes.otf' }";
    let level = "name = 'AVΩ'\ndialogs.hi.pages = [\"あe\\u0323\\u0302\"]\n\
                 cutscenes = [{ commands = [{ tick = 0, do = 'subtitle', text = '門', duration = 9 }, \
                 { tick = 9, do = 'end' }] }]";
    let folder = game(rules, level);
    let (own, (packed, pack)) =
        (folder.load("").unwrap().art.fonts, packed(&folder.game_files("")));
    for face in FontFace::ALL {
        let text = "城一時停止한AVΩあệ門 HO 100% ?·°…";
        assert!(glyphs(own.face(face), text, 2) == glyphs(packed.face(face), text, 2), "{face:?}");
        assert!(own.face(face).can_draw('犬') && !packed.face(face).can_draw('犬'));
    }
    assert!(!pack.paths().any(|path| path.starts_with("fonts/")));
}

#[test]
fn a_game_with_its_own_code_packs_every_glyph_unless_it_lists_its_characters() {
    let can_draw = |rules: &str| {
        let (fonts, _) = packed(&game(rules, "").game_files("").with_own_code(true));
        ['犬', '猫'].map(|character| fonts.face(FontFace::Plain).can_draw(character))
    };
    assert_eq!(can_draw(""), [true, true]);
    assert_eq!(can_draw("font.characters = '猫'"), [false, true]);
    assert_eq!(can_draw("font.characters = ''"), [false, false]);
}
