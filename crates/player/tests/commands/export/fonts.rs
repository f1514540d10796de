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
fn every_export_has_the_licences_of_its_fonts_and_not_their_files() {
    for target in ["windows", "web"] {
        let folder = game("player plain");
        export(&folder, &format!("-o out --target {target}"), 0);
        let read = |name: &str| fs::read_to_string(folder.path("out").join(name)).unwrap();
        assert_eq!(read("fonts/OFL.txt"), "Its licence");
        assert!(read("ENGINE-LICENCES.txt").contains("SIL OPEN FONT LICENSE"));
        assert_eq!(folder.files("out/fonts"), ["OFL.txt"]);
    }
}

#[test]
fn a_desktop_export_with_its_own_code_has_whole_fonts_unless_it_lists_its_characters() {
    let folder = game("player");
    folder.write("runtimes/windows/twinray.exe", windows_program(&stamps("player unifont")));
    // A font is known by its content.
    fs::rename(folder.path("game/fonts/shapes.otf"), folder.path("game/fonts/shapes.bin")).unwrap();
    for (characters, is_whole) in [("", true), ("font.characters = '猫'", false)] {
        let rules = "format = 2\nfirst_level = 'start.toml'\nfont.file = 'shapes.bin'";
        folder.write("game/game.toml", format!("{rules}\n{characters}"));
        export(&folder, "-o out --target windows", 0);
        let program = fs::read(folder.path("out/play.exe")).unwrap();
        assert_eq!(holds(&program, &stamps("unifont")), is_whole);
        assert_eq!(folder.path("out/fonts/shapes.bin").exists(), is_whole);
        assert_eq!(folder.path("out/glyphs/fallback").exists(), !is_whole);
    }
}

#[test]
fn a_desktop_program_draws_its_games_texts_alike_without_unifont() {
    let folder = game("player plain");
    let toast = "[[triggers]]\nwhen = 'start'\ntoast = 'HO 門が開く'";
    folder.write("game/levels/start.toml", format!("{}{toast}", LEVEL.replace("= 1", "= 2")));
    export(&folder, "-o out", 0);
    let program = format!("out/play{}", std::env::consts::EXE_SUFFIX);
    let frame = |program: &str, game: &str| {
        let flags = "--hud --tick=30 --renderer=cpu --size=320x240 -o frame.png".split(' ');
        folder.run(program, &Vec::from_iter(["render", game].into_iter().chain(flags)), 0);
        fs::read(folder.path("frame.png")).unwrap()
    };
    let wanted = frame(TWINRAY, "game");
    assert!(frame(&program, "out") == wanted && frame(TWINRAY, "out") == wanted);

    // These are the first bytes of the font's data.
    let start = b"\0\0\x05\x47\x78\xda\xed\x55\x7b\x88\x54\x65\x14\x3f\x7b\xe7";
    let has_unifont = |path: &Path| memchr::memmem::find(&fs::read(path).unwrap(), start).is_some();
    assert!(has_unifont(TWINRAY.as_ref()) && !has_unifont(&folder.path(&program)));
    assert!(fs::metadata(folder.path("out/glyphs/fallback")).unwrap().len() < 1_000);
    fs::remove_file(folder.path("out/glyphs/fallback")).unwrap();
    assert!(frame(&program, "out") != wanted);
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

#[test]
fn a_maps_images_are_exported_even_from_the_folders_that_the_glyphs_replace() {
    let folder = game("player plain");
    let image = Path::new(env!("CARGO_MANIFEST_DIR")).join("../formats/tests/samples/images");
    let paths = ["glyphs/runes.png", "fonts/letters.png"];
    for path in paths {
        folder.write(&format!("game/{path}"), fs::read(image.join("still.png")).unwrap());
    }
    let faces = format!("NO ../{0}\nSO ../{0}\nWE ../{1}\nEA ../{1}\n", paths[0], paths[1]);
    folder.write("game/levels/maze.cub", faces + "F 0,0,0\nC 9,9,9\n\n111\n1N1\n111\n");
    export(&folder, "-o out --target windows", 0);
    assert_eq!(paths.map(|path| folder.path("out").join(path).is_file()), [true; 2]);
}
