//! The fonts and the words in an export.

use twinray_font::FontFace;
use twinray_formats::{GameFiles, Pack};

use super::*;

/// A game with a font, a word in Japanese, and a web runtime with the stamps of `kinds`.
fn game(kinds: &str) -> GameFolder {
    let folder = folder();
    let text = "format = 2\nfirst_level = 'start.toml'\nfont.file = 'shapes.otf'\n\
                words = { paused = '停止', page_loading = '読込', page_language = 'ja' }";
    folder.write("game/game.toml", text);
    let font = Path::new(env!("CARGO_MANIFEST_DIR")).join("../formats/tests/samples/shapes.otf");
    folder.write("game/fonts/shapes.otf", fs::read(font).unwrap());
    folder.write("game/fonts/OFL.txt", "Its licence");
    folder.write("runtimes/web/twinray_bg.wasm", format!("\0asm{}", stamps(kinds)));
    folder.write("runtimes/web/twinray.js", "");
    folder
}

#[test]
fn every_export_has_the_licences_of_its_fonts_and_only_a_desktop_one_has_their_files() {
    for (target, has_file) in [("windows", true), ("web", false)] {
        let folder = game("player plain");
        export(&folder, &format!("-o out --target {target}"), 0);
        let read = |name: &str| fs::read_to_string(folder.path("out").join(name)).unwrap();
        assert_eq!(read("fonts/OFL.txt"), "Its licence");
        assert!(read("ENGINE-LICENCES.txt").contains("SIL OPEN FONT LICENSE"));
        assert_eq!(folder.path("out/fonts/shapes.otf").exists(), has_file);
    }
}

#[test]
fn a_web_export_has_the_games_words_and_every_glyph_only_if_its_runtime_has_code() {
    for (kinds, has_all) in [("player plain", false), ("player", true)] {
        let folder = game(kinds);
        export(&folder, "-o out --target web", 0);
        let page = fs::read_to_string(folder.path("out/index.html")).unwrap();
        assert!(page.contains("<html lang=\"ja\">") && page.contains(">読込<"));
        let pack = Pack::read(&fs::read(folder.path("out/game.pack")).unwrap()).unwrap();
        let fonts = GameFiles::from_pack(&pack).unwrap().load("start.toml").unwrap().art.fonts;
        assert_eq!(
            ['停', '犬'].map(|it| fonts.face(FontFace::Plain).can_draw(it)),
            [true, has_all]
        );
    }
}
