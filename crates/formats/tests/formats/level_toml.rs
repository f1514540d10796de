use glam::IVec2;
use proptest::prelude::*;
use proptest::sample::Index;
use twinray_fixed::{Angle, Fixed, Rgb};
use twinray_grid::Side;
use twinray_level::*;

use crate::folder::{MINIMAL_LEVEL, TempGame, assert_refused};

const SAMPLE: &str = include_str!("../samples/level-v1.toml");

fn level(text: impl AsRef<[u8]>) -> Level {
    TempGame::with_sample_art().level(text).unwrap().level
}

fn with_grid(grid: &str) -> String {
    MINIMAL_LEVEL.replace("####\n#..#\n####\n", grid)
}

#[track_caller]
fn refuses(text: impl AsRef<[u8]>, start: &str) {
    assert_refused(TempGame::with_sample_art().level(text), start);
}

#[test]
fn the_format_1_sample_gives_its_settings() {
    let level = level(SAMPLE);
    assert_eq!((level.name.as_str(), level.sky.as_deref()), ("Every key", Some("night")));
    assert_eq!(level.start, Pose { position: IVec2::new(96, 160), angle: Angle::QUARTER });
    assert_eq!((level.floor_colour, level.ceiling_colour), (Rgb(0x10_2030), Rgb(0x40_5060)));
    assert_eq!(level.fog, Some(Fog { colour: Rgb(0x0a_0c14), start: 128, end: 1400 }));
    let half_angle = Angle::from_512ths(40);
    let flashlight = Flashlight { on: true, radius: 300, intensity: 150, half_angle };
    let (mode, ambient) = (LightMode::Baked, Rgb(0x20_2020));
    assert_eq!(level.lighting, Lighting { mode, ambient, flashlight });
    let arrival = Pose { position: IVec2::new(160, 170), angle: Angle::from_512ths(64) };
    let (cell, target) = (IVec2::new(5, 2), "cellar.dat".into());
    assert_eq!(level.transitions, [Transition { cell, target, arrival, fade: false }]);
}

#[test]
fn the_format_1_sample_gives_its_tiles() {
    let level = level(SAMPLE);
    assert_eq!(level.cells.size(), IVec2::new(7, 4));
    let tile = |x, y| level.tile(IVec2::new(x, y)).unwrap().clone();
    let some = |name: &str| Some(name.to_owned());
    let plain = Tile { floor: some("flagstone"), ceiling: some("beams"), ..Tile::default() };
    assert_eq!(tile(1, 2), plain);
    let outdoors =
        Tile { floor: some("grass"), ceiling: some("vault"), open_to_sky: true, ..plain };
    assert_eq!(tile(1, 1), outdoors);
    let faces = ["wood", "moss", "metal", "stone"].map(String::from);
    assert_eq!(tile(1, 0).kind, TileKind::Wall { faces, push: None });
    assert_eq!(tile(2, 0).overlays, ["sign", "lever", "sign", "banner"].map(some));
    let push = Some(Push { toward: Side::East, cells: 2, offset: Fixed::HALF });
    assert_eq!(tile(2, 1).kind, TileKind::Wall { faces: ["brick"; 4].map(String::from), push });
    let door = TileKind::Door {
        texture: "door".into(),
        jamb: some("jamb"),
        open: Fixed(0x4000),
        latch: Default::default(),
    };
    assert_eq!(tile(3, 2).kind, door);
    assert_eq!(tile(5, 1).kind, TileKind::Grating { texture: "bars".into() });
    assert_eq!(tile(5, 2).kind, TileKind::Portal { texture: "portal".into() });
}

#[test]
fn the_format_1_sample_gives_its_lights_and_things() {
    let level = level(SAMPLE);
    let spot = Light {
        kind: LightKind::Spot,
        position: IVec2::new(150, 160),
        radius: 200,
        intensity: 400,
        colour: Rgb(0xff_8000),
        shadows: false,
        direction: Angle::HALF,
        half_angle: Angle::from_512ths(16),
        period: 90,
        ..Light::default()
    };
    assert_eq!(level.lights, [Light::new(IVec2::new(100, 110), 300), spot]);
    let switch = Thing {
        kind: "switch".into(),
        binding: Some(DoorBinding { door: IVec2::new(3, 2), key_opens: true }),
        sprite: "switch".into(),
        state: Some("idle".into()),
        position: IVec2::new(140, 150),
        angle: Angle::from_512ths(64),
        scale: Fixed(0xc000),
        lift: 12,
        tint: Rgb(0x80_ff80),
        opacity: 128,
        rotation: Angle::from_512ths(32),
        additive: true,
        ..Thing::new("", IVec2::ZERO)
    };
    assert_eq!(level.things, [Thing::new("barrel", IVec2::splat(100)), switch]);
}

#[test]
fn a_bare_level_is_unlit_and_named_after_its_file() {
    let bare = level(MINIMAL_LEVEL);
    let plain = Level::new(bare.cells.clone(), bare.tiles.clone(), bare.start);
    assert_eq!(bare, Level { name: "a".into(), default_name: "a".into(), ..plain });
}

#[test]
fn placing_a_light_turns_lighting_on() {
    let lit = level(format!("{MINIMAL_LEVEL}lights = [{{ x = 96, y = 96, radius = 99 }}]"));
    assert_eq!(lit.lighting.mode, LightMode::Dynamic);
}

#[test]
fn however_a_level_is_saved_or_typed_it_is_the_same_level() {
    let utf16 = "\u{feff}".encode_utf16().chain(SAMPLE.encode_utf16()).flat_map(u16::to_le_bytes);
    assert_eq!(level(utf16.collect::<Vec<u8>>()), level(SAMPLE));
    for text in [
        format!("\u{feff}{SAMPLE}"),
        SAMPLE.replace('\n', "\r\n"),
        SAMPLE.replace('\n', " \t\n"),
        SAMPLE.replace('\n', "\n    "),
        SAMPLE.replace('\n', "\n\t"),
        SAMPLE.replace("= '''\n", "= '''\n\n  \n").replace("\n'''", "\n\n\n'''"),
        SAMPLE.replace("'''", "\"\"\""),
        SAMPLE.replace('|', "╫"),
        SAMPLE.replace("#ff8000", "#FF8000").replace("\"spot\"", "\"Spot\""),
        SAMPLE.replace("x = 100", "x = 100.0").replace("angle = 128", "angle = -384"),
    ] {
        assert_eq!(level(&text), level(SAMPLE), "{text}");
    }
}

#[test]
fn short_colours_and_whole_numbers_mean_what_long_ones_and_decimals_do() {
    let thing = "things = [{ sprite = 'key', x = 96, y = 96, scale = 2, tint = '#F80' }]";
    let thing = &level(format!("{MINIMAL_LEVEL}{thing}")).things[0];
    assert_eq!((thing.scale, thing.tint), (Fixed(2 << 16), Rgb(0xff_8800)));
}

#[test]
fn a_short_row_ends_in_spaces_which_are_open_unless_the_legend_says_otherwise() {
    let walls = |level: Level| {
        level.solid_cells().values().iter().map(|&wall| u8::from(wall)).collect::<Vec<_>>()
    };
    let ragged = with_grid("  ###\n #.#\n  #\n");
    assert_eq!(walls(level(&ragged)), [0, 1, 1, 1, 1, 0, 1, 0, 0, 1, 0, 0]);
    let filled = level(format!("{ragged}legend.' ' = {{ wall = 'moss' }}"));
    assert_eq!(walls(filled), [1, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1, 1]);
}

#[test]
fn an_unknown_symbol_is_found_by_line_and_column() {
    let message = "a.toml:6:5: 'X' is not in the legend; add it under [legend]";
    let text = with_grid("\n  ####\n  #█X#\n") + "legend.'█' = {}";
    refuses(&text, message);
    refuses(format!("\u{feff}{}", text.replace('\n', "\r\n")), message);
    refuses(MINIMAL_LEVEL.replace("'''\n####\n#..#\n####\n'''", "'#X'"), "a.toml:3:10: 'X'");
}

#[test]
fn a_grid_whose_shape_is_in_doubt_is_refused() {
    refuses(with_grid("####\n\n#..#\n"), "a.toml:5:1: a blank line is inside the grid");
    refuses(with_grid("    ####\n\t#..#\n"), "a.toml:5:1: a tab has no width in cells");
    refuses(with_grid(" \n"), "a.toml:3:8: the grid is empty");
}

#[test]
fn a_mistake_gives_its_place_and_what_to_do() {
    for (line, message) in [
        ("skye = 'night'", "10:1: unknown key \"skye\"; did you mean \"sky\"?"),
        (
            "fog = { color = '#000' }",
            "10:9: unknown key \"color\" in \"fog\"; did you mean \"colour\"?",
        ),
        (
            "fog = { z = 1 }",
            "10:9: unknown key \"z\" in \"fog\"; the choices are colour, start, end",
        ),
        ("fog = {}", "10:7: \"end\" is missing from \"fog\"; add it"),
        ("fog = { end = '9' }", "10:15: \"end\" must be a number, without quotes"),
        ("fog = { end = 9.5 }", "10:15: \"end\" must be a whole number"),
        ("fog = { end = 9e99 }", "10:15: \"end\" must be much nearer to 0"),
        ("fog = { end = 0 }", "10:15: the fog has end 0; it must be from 1 to 131072"),
        ("floor_colour = '#+12345'", "10:16: \"floor_colour\" must be a colour in quotes"),
        ("lighting.mode = 'bakd'", "10:17: \"mode\" cannot be \"bakd\"; did you mean \"baked\"?"),
        ("lighting.flashlight.radius = -1", "10:30: the flashlight has radius -1"),
        ("[lights]", "10:1: \"lights\" must be a list; put [[lights]], in double brackets"),
        ("[[lights]]\nx = 9\ny = 999\nradius = 9", "12:5: the light is at [9, 999], outside"),
        ("legend.ab = {}", "10:8: \"ab\" is in the legend, but is not one character"),
        ("legend.a = 'brick'", "10:12: \"a\" must be a table"),
        (
            "legend.a = { wall = 'a', door = 'b' }",
            "10:26: \"wall\" and \"door\" cannot go together",
        ),
        ("legend.a = { open = 1 }", "10:14: \"open\" is only for a door"),
        (
            "triggers = [{ when = 'run', if = [{ has_key = 'key', above = 1 }] }]",
            "10:54: \"above\" is only for \"variable\" or \"has_item\" or \"has_ammo\"",
        ),
        (
            "triggers = [{ when = 'run', if = [{ not = {} }] }]",
            "10:43: this table needs one of the keys variable, has_key",
        ),
        ("legend.a = { door = 'door', open = nan }", "10:36: \"open\" must be a number"),
        ("legend.a = { sky = true }", "10:20: the tile is open to the sky, but the level has none"),
        ("things = [{ sprite = 'key', x = 9, y = 9, door = [1, 1] }]", "10:43: \"door\" is only"),
        ("name = 'unclosed", "10:17: this is not TOML"),
        ("\"a\\nb\" = 1", "10:1: unknown key \"a"),
    ] {
        refuses(format!("{MINIMAL_LEVEL}{line}"), &format!("a.toml:{message}"));
    }
}

#[test]
fn a_fault_in_a_cell_is_shown_in_the_grid() {
    let text = with_grid("####\n#.?#\n") + "legend.'?' = { wall = 'brick', push.toward = 'east' }";
    refuses(text, "a.toml:5:3: cell [2, 1] is a push wall whose track needs cell [3, 1]");
    refuses(with_grid("####\n####\n"), "a.toml:2:9: the start is in cell [1, 1], where a body");
}

#[test]
fn a_newer_format_says_so_before_anything_else() {
    let newer = "a.toml:1:10: format 3 is newer than this Twinray";
    refuses("format = 3\nanything = 1", newer);
    refuses("format = 3\nnot even TOML", newer);
    refuses(MINIMAL_LEVEL.replace("format = 1", "format = 0"), "a.toml:1:10: \"format\" must be");
    refuses(MINIMAL_LEVEL.replace("format = 1", ""), "a.toml:1:1: the file must start with");
}

#[test]
fn a_pasted_symbol_that_looks_like_toml_is_named() {
    for (line, symbol) in [("name = “Keep”", "'“'"), ("name =\u{a0}'Keep'", "'\\u{a0}'")] {
        let message = TempGame::new().level(format!("{MINIMAL_LEVEL}{line}")).unwrap_err();
        let hint = format!("{symbol} may stand only between straight quotes");
        assert!(message.ends_with(&hint), "{message}");
    }
}

#[test]
fn quotes_that_end_the_grid_early_are_named() {
    let message = TempGame::new().level(with_grid(".''''.\n")).unwrap_err();
    assert!(message.starts_with("a.toml:4:6: "), "{message}");
    assert!(message.ends_with("three ' in a row end the text"), "{message}");
}

#[test]
fn text_in_another_encoding_is_refused_where_it_goes_wrong() {
    refuses(
        [MINIMAL_LEVEL.as_bytes(), b"name = 'caf\xe9'"].concat(),
        "a.toml:10:12: this is not UTF-8",
    );
}

#[test]
fn warnings_have_places_and_do_not_go_on_for_ever() {
    let buried = "[[things]]\nsprite = 'key'\nx = 1\ny = 1\n".repeat(25);
    let warnings =
        TempGame::with_sample_art().level(format!("{MINIMAL_LEVEL}{buried}")).unwrap().warnings;
    assert!(warnings[1].starts_with("a.toml:14:1: the thing is inside the wall at cell [0, 0]"));
    assert_eq!(warnings[20..], ["a.toml: and 5 more warnings"]);
}

#[test]
fn the_largest_level_loads_and_a_larger_one_is_refused() {
    let grid = |width, height| with_grid(&(".".repeat(width) + "\n").repeat(height));
    let things = "[[things]]\nsprite = 'key'\nx = 65535\ny = 65535\n".repeat(16_384);
    let lights = "[[lights]]\nx = 0\ny = 0\nradius = 2048\n".repeat(1024);
    let largest = level(grid(1024, 1024) + &things + &lights);
    assert_eq!(largest.cells.size(), IVec2::splat(1024));
    assert_eq!((largest.things.len(), largest.lights.len()), (16_384, 1024));
    let one_more = grid(2, 2) + &things + "[[things]]";
    let refusal = TempGame::new().level(one_more).unwrap_err();
    assert!(refusal.ends_with("\"things\" has 16385 entries; the limit is 16384"), "{refusal}");
    let long_name = format!("{MINIMAL_LEVEL}floor = '{}'", "é".repeat(256));
    refuses(long_name, "a.toml:10:9: the name of an image has at most 255 characters");
    refuses(grid(1025, 2), "a.toml:4:1025: the grid has more than 1024 columns");
    refuses(grid(2, 1025), "a.toml:1028:1: the grid has more than 1024 rows");
    refuses(vec![b' '; (8 << 20) + 1], "a.toml: is over the limit of 8 MiB");
}

#[test]
fn deep_nesting_is_refused_without_overflowing_the_stack() {
    for nest in ["a = [".to_owned() + &"[".repeat(99_999), "a.".repeat(99_999) + "a = 1"] {
        refuses(format!("{MINIMAL_LEVEL}{nest}"), "a.toml:");
    }
}

#[test]
fn a_garbled_level_is_refused_or_valid() {
    let folder = TempGame::with_sample_art();
    let typo = (any::<Index>(), 0..3_usize, "[-0-9a-z#.?'\" \t\r\n=,\\[\\]{}\\\\é]{0,3}");
    proptest!(|(typos in prop::collection::vec(typo, 1..4))| {
        let mut text: Vec<char> = SAMPLE.chars().collect();
        for (place, dropped, added) in typos {
            let place = place.index(text.len() - dropped);
            text.splice(place..place + dropped, added.chars());
        }
        match folder.level(String::from_iter(text)) {
            Ok(loaded) => prop_assert!(loaded.level.validate().is_ok()),
            Err(message) => prop_assert!(message.starts_with("a.toml:"), "{message}"),
        }
    });
}

#[test]
fn many_warnings_of_one_kind_do_not_hide_another() {
    let buried = "[[things]]\nsprite = 'key'\nx = 1\ny = 1\n".repeat(25);
    let exit = "[[transitions]]\ncell = [2, 1]\ntarget = 'a.toml'\narrival = { x = 96, y = 96 }";
    let loaded =
        TempGame::with_sample_art().level(format!("{MINIMAL_LEVEL}{buried}{exit}")).unwrap();
    assert!(loaded.warnings[21].contains("portal"), "{:#?}", loaded.warnings);
}
