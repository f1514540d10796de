//! The committed files are what the code makes, and are fit for the engine.

use std::collections::BTreeSet;

use flac_codec::decode::FlacSampleReader;
use image::RgbaImage;

use super::asset::FileContents;
use super::*;

const WALLS: [&str; 10] =
    ["brick", "stone", "moss", "wood", "metal", "marble", "books", "runes", "slate", "ossuary"];
const GROUNDS: [&str; 7] = ["cobbles", "flagstone", "planks", "grass", "tiles", "beams", "vault"];

fn committed(path: &str) -> PathBuf {
    repository().join(path)
}

fn open(path: &str) -> RgbaImage {
    image::open(committed(path)).unwrap().into_rgba8()
}

/// The samples of a committed sound. An encoder's bytes may differ between platforms, but these do not.
fn decode_sound(path: &str) -> Vec<i32> {
    let mut samples = Vec::new();
    FlacSampleReader::open(committed(path)).unwrap().read_to_end(&mut samples).unwrap();
    samples
}

fn first_frame((folder, _): Folder, texture: &str) -> RgbaImage {
    image::imageops::crop_imm(&open(&format!("{folder}/{texture}.png")), 0, 0, 128, 128).to_image()
}

/// Asserts that the files that a folder's generators make are committed, and gives their names.
fn assert_up_to_date((folder, generators): Folder) -> BTreeSet<String> {
    let mut made = BTreeSet::new();
    for (file, contents) in generators.iter().flat_map(|(name, make)| make().files(name)) {
        let path = format!("{folder}/{file}");
        let same = match contents {
            FileContents::Image(picture) => image::open(committed(&path)).unwrap() == picture,
            FileContents::Sound(samples) => {
                decode_sound(&path).into_iter().eq(samples.into_iter().map(i32::from))
            }
            FileContents::Text(text) => std::fs::read_to_string(committed(&path)).unwrap() == text,
        };
        assert!(same, "{path} is out of date; run `cargo xtask art`");
        made.insert(file);
    }
    made
}

/// The same, for a folder that must hold nothing else because all of it is built in.
fn assert_all_generated(set @ (folder, _): Folder) {
    let made = assert_up_to_date(set);
    let found = std::fs::read_dir(committed(folder)).unwrap();
    let found = found.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    assert_eq!(made, found.collect(), "{folder} holds a file that the generator does not make");
}

#[test]
fn the_demos_committed_textures_are_what_the_generator_makes() {
    assert_all_generated(keep::TEXTURES);
}

#[test]
fn the_demos_committed_sprites_are_what_the_generator_makes() {
    assert_all_generated(keep::SPRITES);
}

#[test]
fn the_demos_committed_sounds_are_what_the_generator_makes() {
    assert_all_generated(keep::SOUNDS);
}

#[test]
fn relays_committed_textures_are_what_the_generator_makes() {
    assert_up_to_date(relay::TEXTURES);
}

#[test]
fn relays_committed_sprites_font_and_icon_are_what_the_generator_makes() {
    assert_up_to_date(relay::SPRITES);
    assert_up_to_date(relay::THEME);
    assert_up_to_date(relay::FONTS);
    assert_up_to_date(relay::ICON);
}

#[test]
fn relays_committed_sounds_are_what_the_generator_makes() {
    assert_up_to_date(relay::SOUNDS);
}

#[test]
fn an_asset_is_selected_by_its_name_the_end_of_its_path_or_a_folder() {
    let selected = |wanted| selects(wanted, Path::new("examples/relay/sounds"), "alarm");
    for wanted in ["alarm", "relay/sounds/alarm", "examples/relay", "examples/relay/sounds/"] {
        assert!(selected(wanted), "{wanted}");
    }
    for wanted in ["", "arm", "assets", "sprites/alarm"] {
        assert!(!selected(wanted), "{wanted}");
    }
}

#[test]
fn an_unknown_name_is_refused_before_anything_is_written() {
    let error = write(Path::new("nowhere"), &["bell".into(), "bel".into()]).unwrap_err();
    assert_eq!(error.to_string(), "no asset or folder of assets is called 'bel'");
}

/// The path of each sound of both games.
fn sounds() -> impl Iterator<Item = String> {
    [keep::SOUNDS, relay::SOUNDS].into_iter().flat_map(|(folder, generators)| {
        generators.iter().map(move |(name, _)| format!("{folder}/{name}.flac"))
    })
}

#[test]
fn every_sound_is_audible_and_centred_and_does_not_clip() {
    for name in sounds() {
        let samples = decode_sound(&name);
        let peak = samples.iter().map(|sample| sample.abs()).max().unwrap();
        assert!((8_000..32_000).contains(&peak), "{name} peaks at {peak}");
        let mean = samples.iter().sum::<i32>() / samples.len() as i32;
        assert!(mean.abs() < 30, "{name} is centred on {mean}");
    }
}

fn is_music(sound: &str) -> bool {
    sound.ends_with("_theme.flac")
}

#[test]
fn effects_start_and_end_on_silence() {
    for name in sounds().filter(|name| !is_music(name)) {
        let samples = decode_sound(&name);
        assert_eq!([samples[0], samples[samples.len() - 1]], [0, 0], "{name}");
    }
}

#[test]
fn the_music_steps_no_further_at_its_seam_than_just_before_it() {
    for name in sounds().filter(|name| is_music(name)) {
        let music = decode_sound(&name);
        let last = &music[music.len() - 200..];
        let steepest = last.windows(2).map(|pair| pair[0].abs_diff(pair[1])).max().unwrap();
        assert!(last[199].abs_diff(music[0]) <= steepest, "{name}");
        assert!(last.iter().any(|sample| sample.abs() > 1000), "{name} falls silent");
    }
}

/// How far the last column is from the first, and the most that any other neighbours differ.
fn seam_and_sharpest_edge(picture: &RgbaImage) -> (u32, u32) {
    let step = |x: u32| -> u32 {
        let green = |x, y| picture[(x % picture.width(), y)][1];
        (0..picture.height()).map(|y| u32::from(green(x, y).abs_diff(green(x + 1, y)))).sum()
    };
    (step(picture.width() - 1), (0..picture.width() - 1).map(step).max().unwrap())
}

#[test]
fn a_seam_is_no_sharper_than_the_edges_within_a_texture() {
    let across = WALLS.map(|name| (name, first_frame(keep::TEXTURES, name)));
    let both_ways = GROUNDS.into_iter().chain(["water", "lava"]).flat_map(|name| {
        [
            (name, first_frame(keep::TEXTURES, name)),
            (name, image::imageops::rotate90(&first_frame(keep::TEXTURES, name))),
        ]
    });
    let skies = ["night", "dawn"].map(|name| (name, open(&format!("assets/textures/{name}.png"))));
    for (name, picture) in across.into_iter().chain(both_ways).chain(skies) {
        let (seam, sharpest) = seam_and_sharpest_edge(&picture);
        assert!(seam <= sharpest, "{name}: {seam} against {sharpest}");
    }
}

#[test]
fn surfaces_are_bright_enough_to_take_coloured_light() {
    for name in WALLS.into_iter().chain(GROUNDS) {
        let brightest = |pixel: &image::Rgba<u8>| u32::from(pixel[0].max(pixel[1]).max(pixel[2]));
        let mean =
            first_frame(keep::TEXTURES, name).pixels().map(brightest).sum::<u32>() / (128 * 128);
        assert!((90..=200).contains(&mean), "{name}: {mean}");
    }
}

/// The size of one frame of a sprite that has a description.
fn cell(sprite: &str) -> Option<(u32, u32)> {
    let description =
        std::fs::read_to_string(committed(&format!("assets/sprites/{sprite}.toml"))).ok()?;
    let line = description.lines().find_map(|line| line.strip_prefix("cell = [")).unwrap();
    let (width, height) = line.trim_end_matches(']').split_once(", ").unwrap();
    Some((width.parse().unwrap(), height.parse().unwrap()))
}

#[test]
fn no_frame_of_a_sprite_is_cut_off_at_the_top_or_sides() {
    for (name, _) in keep::SPRITES.1 {
        let sheet = open(&format!("assets/sprites/{name}.png"));
        assert_eq!(drawn_on_rim(&sheet, cell(name).unwrap_or(sheet.dimensions())), None, "{name}");
    }
}

/// The first pixel that is drawn on the top, left or right edge of a cell.
fn drawn_on_rim(sheet: &RgbaImage, (width, height): (u32, u32)) -> Option<(u32, u32)> {
    let on_rim = |x, y| x % width == 0 || y % height == 0 || x % width == width - 1;
    let mut drawn = sheet.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0);
    drawn.find(|&(x, y, _)| on_rim(x, y)).map(|(x, y, _)| (x, y))
}

/// The columns and rows that the files of Relay's sheets count on.
fn relay_grid(sprite: &str) -> (u32, u32) {
    match sprite {
        "sentry" => (5, 14),
        "crawler" => (5, 11),
        "drone" => (5, 8),
        "overseer" | "overseer_bare" => (4, 3),
        "explosion" => (8, 1),
        "beacon" | "scatter_in_hand" | "shuttle" => (5, 1),
        "alarm_lamp" | "data_core" | "hologram" | "pistol_in_hand" => (4, 1),
        "bolt_amber" | "bolt_cyan" | "bolt_red" => (4, 1),
        "switch" | "terminal" => (2, 1),
        _ => (1, 1),
    }
}

#[test]
fn no_frame_of_a_sprite_of_relay_is_cut_off_at_the_top_or_sides() {
    let (folder, sprites) = relay::SPRITES;
    // A portrait fills its square.
    let cut_off =
        sprites.iter().filter(|(name, _)| !name.ends_with("portrait")).filter_map(|(name, _)| {
            let (sheet, (columns, rows)) =
                (open(&format!("{folder}/{name}.png")), relay_grid(name));
            Some((*name, drawn_on_rim(&sheet, (sheet.width() / columns, sheet.height() / rows))?))
        });
    assert_eq!(Vec::from_iter(cut_off), []);
}

#[test]
fn relays_walls_and_floors_repeat_both_ways() {
    let walls = [
        "hull",
        "hull_light",
        "hull_vent",
        "ribs",
        "ribs_light",
        "pipes",
        "servers",
        "console",
        "reactor",
        "ice",
    ];
    let others = ["hazard", "trim", "deck", "grate", "tiles", "snow", "acid", "ceiling"];
    for name in walls.into_iter().chain(others) {
        let upright = first_frame(relay::TEXTURES, name);
        for picture in [image::imageops::rotate90(&upright), upright] {
            let (seam, sharpest) = seam_and_sharpest_edge(&picture);
            assert!(seam <= sharpest, "{name}: {seam} against {sharpest}");
        }
    }
}

#[test]
fn a_weapon_in_hand_has_hard_edges_and_an_arm_that_leaves_by_the_bottom() {
    for name in ["pistol_in_hand", "staff_in_hand", "sword_in_hand"] {
        let sheet = open(&format!("assets/sprites/{name}.png"));
        assert!(sheet.pixels().all(|pixel| matches!(pixel[3], 0 | 255)), "{name}");
        let height = cell(name).unwrap().1 as usize;
        for (frame, row) in sheet.rows().skip(height - 1).step_by(height).enumerate() {
            assert!(row.filter(|pixel| pixel[3] > 0).count() > 30, "{name}, frame {frame}");
        }
    }
}
