//! The committed files are what the code makes, and are fit for the engine.

use std::collections::BTreeSet;
use std::path::PathBuf;

use flac_codec::decode::FlacSampleReader;
use image::RgbaImage;

use super::asset::FileContents;
use super::*;

const WALLS: [&str; 10] =
    ["brick", "stone", "moss", "wood", "metal", "marble", "books", "runes", "slate", "ossuary"];
const GROUNDS: [&str; 7] = ["cobbles", "flagstone", "planks", "grass", "tiles", "beams", "vault"];

fn committed(path: &str) -> PathBuf {
    assets().join(path)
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

fn first_frame(texture: &str) -> RgbaImage {
    image::imageops::crop_imm(&open(&format!("textures/{texture}.png")), 0, 0, 128, 128).to_image()
}

fn assert_up_to_date(folder: &str, generators: &[Generator]) {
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
        assert!(same, "assets/{path} is out of date; run `cargo xtask art`");
        made.insert(file);
    }
    let found = std::fs::read_dir(committed(folder)).unwrap();
    let found = found.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    assert_eq!(made, found, "assets/{folder} holds a file that the generator does not make");
}

#[test]
fn the_committed_textures_are_what_the_generator_makes() {
    assert_up_to_date("textures", textures::ALL);
}

#[test]
fn the_committed_sprites_are_what_the_generator_makes() {
    assert_up_to_date("sprites", sprites::ALL);
}

#[test]
fn the_committed_sounds_are_what_the_generator_makes() {
    assert_up_to_date("sounds", sounds::ALL);
}

#[test]
fn an_unknown_name_is_refused_before_anything_is_written() {
    let error = write(Path::new("nowhere"), &["bell".into(), "bel".into()]).unwrap_err();
    assert_eq!(error.to_string(), "no built-in art is called 'bel'");
}

fn listen(sound: &str) -> Vec<i32> {
    decode_sound(&format!("sounds/{sound}.flac"))
}

#[test]
fn every_sound_is_audible_and_centred_and_does_not_clip() {
    for (name, _) in sounds::ALL {
        let samples = listen(name);
        let peak = samples.iter().map(|sample| sample.abs()).max().unwrap();
        assert!((8_000..32_000).contains(&peak), "{name} peaks at {peak}");
        let mean = samples.iter().sum::<i32>() / samples.len() as i32;
        assert!(mean.abs() < 30, "{name} is centred on {mean}");
    }
}

fn is_music(sound: &str) -> bool {
    sound.ends_with("_theme")
}

#[test]
fn effects_start_and_end_on_silence() {
    for (name, _) in sounds::ALL.iter().filter(|(name, _)| !is_music(name)) {
        let samples = listen(name);
        assert_eq!([samples[0], samples[samples.len() - 1]], [0, 0], "{name}");
    }
}

#[test]
fn the_music_steps_no_further_at_its_seam_than_just_before_it() {
    for (name, _) in sounds::ALL.iter().filter(|(name, _)| is_music(name)) {
        let music = listen(name);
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
    let across = WALLS.map(|name| (name, first_frame(name)));
    let both_ways = GROUNDS.into_iter().chain(["water", "lava"]).flat_map(|name| {
        [(name, first_frame(name)), (name, image::imageops::rotate90(&first_frame(name)))]
    });
    let skies = ["night", "dawn"].map(|name| (name, open(&format!("textures/{name}.png"))));
    for (name, picture) in across.into_iter().chain(both_ways).chain(skies) {
        let (seam, sharpest) = seam_and_sharpest_edge(&picture);
        assert!(seam <= sharpest, "{name}: {seam} against {sharpest}");
    }
}

#[test]
fn surfaces_are_bright_enough_to_take_coloured_light() {
    for name in WALLS.into_iter().chain(GROUNDS) {
        let brightest = |pixel: &image::Rgba<u8>| u32::from(pixel[0].max(pixel[1]).max(pixel[2]));
        let mean = first_frame(name).pixels().map(brightest).sum::<u32>() / (128 * 128);
        assert!((90..=200).contains(&mean), "{name}: {mean}");
    }
}

/// The size of one frame of a sprite that has a description.
fn cell(sprite: &str) -> Option<(u32, u32)> {
    let description = std::fs::read_to_string(committed(&format!("sprites/{sprite}.toml"))).ok()?;
    let line = description.lines().find_map(|line| line.strip_prefix("cell = [")).unwrap();
    let (width, height) = line.trim_end_matches(']').split_once(", ").unwrap();
    Some((width.parse().unwrap(), height.parse().unwrap()))
}

#[test]
fn no_frame_of_a_sprite_is_cut_off_at_the_top_or_sides() {
    for (name, _) in sprites::ALL {
        let sheet = open(&format!("sprites/{name}.png"));
        let (width, height) = cell(name).unwrap_or(sheet.dimensions());
        for (x, y, pixel) in sheet.enumerate_pixels() {
            let on_rim = x % width == 0 || y % height == 0 || x % width == width - 1;
            assert!(!on_rim || pixel[3] == 0, "{name} at {x}, {y}");
        }
    }
}

#[test]
fn a_weapon_in_hand_has_hard_edges_and_an_arm_that_leaves_by_the_bottom() {
    for name in ["pistol_in_hand", "staff_in_hand", "sword_in_hand"] {
        let sheet = open(&format!("sprites/{name}.png"));
        assert!(sheet.pixels().all(|pixel| matches!(pixel[3], 0 | 255)), "{name}");
        let height = cell(name).unwrap().1 as usize;
        for (frame, row) in sheet.rows().skip(height - 1).step_by(height).enumerate() {
            assert!(row.filter(|pixel| pixel[3] > 0).count() > 30, "{name}, frame {frame}");
        }
    }
}
