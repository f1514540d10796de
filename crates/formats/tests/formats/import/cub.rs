//! cub3D's scenes.

use glam::IVec2;
use twinray_fixed::Rgb;
use twinray_formats::LoadedLevel;
use twinray_level::TileKind;

use super::typed::{MAP, SETTINGS};
use super::{ascii_map, assert_warns, face, picture, things, tile};
use crate::folder::{TempGame, assert_refused};

const ROOM: &str = "11111\n10001\n10N01\n11111\n";

/// Loads `text`, beside the images that [`SETTINGS`] names.
fn scene(text: &str) -> LoadedLevel {
    let folder = TempGame::with_sample_art();
    for name in ["e", "s", "w", "n", "old wall"] {
        folder.paint(&format!("{name}.png"), [1, 1], |_, _| [1, 2, 3, 255]);
    }
    folder.write("a.cub", text).load("a.cub").unwrap()
}

#[test]
fn settings_come_in_any_order_and_spacing() {
    let folder = TempGame::with_sample_art();
    for (index, name) in (1..).zip(["e", "s", "w", "n"]) {
        folder.paint(&format!("{name}.png"), [1, 1], |_, _| [index, 0, 0, 255]);
    }
    let clean = folder.write("a.cub", format!("{SETTINGS}{MAP}")).load("a.cub").unwrap();
    assert_eq!(ascii_map(&clean), "..#####./###P.D.#/#...###./#####...");
    assert_eq!((clean.level.start.angle.to_512ths(), clean.warnings.len()), (384, 0));
    assert_eq!(
        (clean.level.floor_colour, clean.level.ceiling_colour),
        (Rgb(0xdc_6400), Rgb(0x01_0203))
    );
    let TileKind::Wall { faces, .. } = &tile(&clean, 2, 0).kind else { panic!("no wall") };
    assert_eq!(faces.clone().map(|name| picture(&clean, &name).pixels[0][0]), [1, 2, 3, 4]);

    let untidy = "\u{feff}R 640 480\n\n  C 1 , 2,3 \nEA\t./E.PNG\n# a comment\nF220,100,0\n\
                  we   .\\w.png\nSO s.png  \n\nNO n.png\n";
    let untidy = format!("{untidy}{MAP}\n  \n").replace('\n', "\r\n");
    assert_eq!(folder.write("a.cub", untidy).load("a.cub"), Ok(clean));
}

#[test]
fn a_setting_that_is_not_known_is_no_row() {
    let loaded = TempGame::with_sample_art()
        .write("a.cub", "DARK 1\n3 ./lamp.xpm\nFT a.xpm\n\n111\n1N1")
        .load("a.cub")
        .unwrap();
    assert_eq!(ascii_map(&loaded), "###/#P#");
    let warning = "a.cub:1: this is not a setting that Twinray knows, so it is left out \
                   (also at line 2, line 3)";
    assert_warns(&loaded, warning);
}

#[test]
fn a_row_may_end_in_a_comment() {
    let loaded = TempGame::with_sample_art()
        .write("a.cub", format!("{SETTINGS}111 # top\n1N1 // the start\n111 # end"))
        .load("a.cub");
    assert_eq!(ascii_map(&loaded.unwrap()), "###/#P#/###");
}

#[test]
fn a_row_may_begin_with_a_letter_that_is_also_a_key() {
    let loaded = TempGame::with_sample_art()
        .write("a.cub", format!("{SETTINGS}111\nD01\nS01\n111"))
        .load("a.cub");
    assert_eq!(ascii_map(&loaded.unwrap()), "###/D.#/P.#/###");
}

#[test]
fn an_xpm_is_found_from_the_folder_above_however_its_c_is_laid_out() {
    let xpm = "/* XPM */\r\nstatic char **wall = {\r\n/* \"size\" */\r\n\"2 1 2 1 \",\r\n\
               \"  c #102030\",\r\n\". c white\",\r\n\" .\",\r\n}";
    let folder = TempGame::with_sample_art();
    folder.write("art/wall.xpm", xpm).write("maps/a.cub", format!("EA ./art/wall.xpm\n{MAP}"));
    let loaded = folder.load("maps/a.cub").unwrap();
    assert_eq!(face(&loaded, 2, 0), "a-wall");
    assert_eq!(*picture(&loaded, "a-wall").pixels, [[16, 32, 48, 255], [255; 4]]);
}

#[test]
fn an_image_that_cannot_be_used_gets_a_built_in_one_and_a_warning() {
    let folder = TempGame::with_sample_art();
    folder.write("e.png", "no image").write("a.cub", format!("{}{MAP}", &SETTINGS[9..]));
    let loaded = folder.load("a.cub").unwrap();
    assert_eq!(face(&loaded, 2, 0), "stone");
    assert_warns(&loaded, r#"a.cub:1: "s.png" is missing, so a built-in image stands in"#);
    assert_warns(
        &loaded,
        r#"a.cub:3: "e.png" is not a PNG, JPEG, GIF, WebP, TGA, BMP or XPM image"#,
    );
    assert_warns(&loaded, "a.cub: there is no NO line");
    let warning = "a.cub: there is no EA or SO or WE or NO line, so built-in textures stand in";
    assert_eq!(scene(ROOM).warnings, [warning]);
}

#[test]
fn a_two_is_the_sprite_whose_black_is_transparent() {
    let folder = TempGame::with_sample_art();
    folder.paint("pot.png", [2, 1], |x, _| [x, 0, 0, 255]);
    let loaded = folder.write("a.cub", "S ./pot.png\n1111\n1E21\n1111").load("a.cub").unwrap();
    let sheet = &loaded.art.sprites[&loaded.level.things[0].sprite];
    assert_eq!(*sheet.frames[0][0].pixels, [[0, 0, 0, 0], [1, 0, 0, 255]]);
}

#[test]
fn a_broken_scene_is_refused_by_its_line() {
    let folder = TempGame::with_sample_art();
    let load = |text: &str| folder.write("a.cub", text).load("a.cub");
    assert_refused(load("F 256,0,0\n111\n1N1"), "a.cub:1: F must be three numbers from 0 to 255");
    assert_refused(load("C 1,2\n111\n1N1"), "a.cub:1: C must be three numbers");
    assert_refused(load("111\n\n1N1"), "a.cub:2: a blank line is inside the map");
    assert_refused(load(SETTINGS), "a.cub: has no map");
    folder.write("big.xpm", "/* XPM */\n\"5000 5000 1 1\",\n\". c red\"");
    assert_refused(load("NO big.xpm\n111\n1N1"), "big.xpm: is 5000×5000, and the limit is");
}

#[test]
fn an_unknown_setting_and_a_comment_after_a_colour_do_no_harm() {
    let loaded = TempGame::with_sample_art()
        .write("a.cub", "A 1\nF 1,2,3 # floor\n\n111\n1N1\n111")
        .load("a.cub")
        .unwrap();
    assert_eq!(
        (ascii_map(&loaded).as_str(), loaded.level.floor_colour.0),
        ("###/#P#/###", 0x01_0203)
    );
}

#[test]
fn no_other_symbol_takes_the_start_from_a_compass_letter() {
    for symbol in ["s", "p", "P", "@", ">", "v"] {
        let loaded = scene(&format!("{SETTINGS}\n1111111\n1000{symbol}01\n1E00001\n1111111"));
        assert_eq!(ascii_map(&loaded), "#######/#.....#/#P....#/#######", "{symbol}");
        assert_eq!(things(&loaded), [("decoration", [4, 1])]);
    }
}

#[test]
fn a_row_that_begins_like_a_setting_is_a_row() {
    for row in ["F0000BCG", "C000000A", "R000000A", "NO00000A", "F000000A"] {
        let loaded = scene(&format!("AAAAAAAA\n{row}\nA0>0000A\nAAAAAAAA\n"));
        assert_eq!(loaded.level.cells.size(), IVec2::new(8, 4), "{row}");
    }
    let start = scene("AAAAAAAA\nF0000BCG\nA0>0000A\nAAAAAAAA\n").level.start;
    assert_eq!((start.position, start.angle.to_512ths()), (IVec2::splat(160), 0));
}

#[test]
fn an_unknown_setting_may_begin_like_a_row_or_like_a_known_one() {
    let clean = scene(&format!("{SETTINGS}\n{ROOM}")).level;
    let extras = ["0_ITEM sword", "c_FRAME_12_LOOP TRUE", "F_SPEED 2", "NO_CLIP 1", "2 ./pot.xpm"];
    for extra in extras {
        for (text, line) in [
            (format!("{extra}\n\n{SETTINGS}\n{ROOM}"), 1),
            (format!("{SETTINGS}\n{extra}\n\n{ROOM}"), 8),
            (format!("{SETTINGS}{extra}\n{ROOM}"), 7),
            (format!("{SETTINGS}\n{ROOM}\n{extra}"), 13),
        ] {
            let loaded = scene(&text);
            let cause = "this is not a setting that Twinray knows, so it is left out";
            assert_eq!(loaded.warnings, [format!("a.cub:{line}: {cause}")], "{text}");
            assert_eq!(loaded.level, clean, "{text}");
        }
    }
}

#[test]
fn a_word_that_is_as_long_as_a_row_is_no_row() {
    let loaded = scene(&format!("{SETTINGS}SOUND\n{ROOM}"));
    assert_eq!(ascii_map(&loaded), "#####/#...#/#.P.#/#####");
}

#[test]
fn a_path_may_have_spaces_and_words_after_it() {
    for (value, texture, warnings) in [
        ("w.png 16,16 10", "a-w", 1),
        ("old wall.png", "a-old_wall", 0),
        ("old wall.png\t64 64", "a-old_wall", 1),
        ("\"old wall.png\" 2", "a-old_wall", 1),
    ] {
        let loaded = scene(&format!("{}{ROOM}", SETTINGS.replace("e.png", value)));
        assert_eq!((face(&loaded, 0, 0), loaded.warnings.len()), (texture, warnings), "{value}");
    }
}

#[test]
fn many_like_warnings_are_one_and_hide_no_other() {
    let extras = String::from_iter(('A'..='Z').map(|letter| format!("EXTRA_{letter} a.png\n")));
    let loaded = scene(&format!("{extras}{}{ROOM}", SETTINGS.replace("n.png", "gone.png")));
    assert_eq!(
        loaded.warnings,
        [
            "a.cub:1: this is not a setting that Twinray knows, so it is left out \
             (also at line 2, line 3, line 4 and 22 other places)",
            r#"a.cub:27: "gone.png" is missing, so a built-in image stands in"#
        ]
    );
}
