use std::collections::BTreeSet;
use std::path::PathBuf;

use image::RgbaImage;

use super::asset::Contents;
use super::*;

const WALLS: [&str; 8] = ["brick", "stone", "moss", "wood", "metal", "marble", "books", "runes"];
const GROUNDS: [&str; 6] = ["flagstone", "planks", "grass", "tiles", "beams", "vault"];

fn committed(path: &str) -> PathBuf {
    crate::checkout().join("assets").join(path)
}

fn open(path: &str) -> RgbaImage {
    image::open(committed(path)).unwrap().into_rgba8()
}

fn first_frame(texture: &str) -> RgbaImage {
    image::imageops::crop_imm(&open(&format!("textures/{texture}.png")), 0, 0, 128, 128).to_image()
}

fn assert_up_to_date(folder: &str, recipes: &[Recipe]) {
    let mut made = BTreeSet::new();
    for (file, contents) in recipes.iter().flat_map(|(name, make)| make().files(name)) {
        let path = format!("{folder}/{file}");
        let same = match contents {
            Contents::Picture(picture) => open(&path) == picture.into_rgba8(),
            Contents::Text(text) => std::fs::read_to_string(committed(&path)).unwrap() == text,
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
    let sky = ("night", open("textures/night.png"));
    for (name, picture) in across.into_iter().chain(both_ways).chain([sky]) {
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

#[test]
fn no_sprite_is_cut_off_at_the_top_or_sides() {
    for (name, _) in sprites::ALL {
        let sheet = open(&format!("sprites/{name}.png"));
        for (x, y, pixel) in sheet.enumerate_pixels() {
            let on_rim = x == 0 || y == 0 || x == sheet.width() - 1;
            assert!(!on_rim || pixel[3] == 0, "{name} at {x}, {y}");
        }
    }
}
