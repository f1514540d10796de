//! The scenes whose frames have committed hashes. None uses the demo.

use glam::IVec2;
use twinray_fixed::Rgb;
use twinray_formats::decode_image_file;
use twinray_level::LightKind;
use twinray_parity::{random_scene, random_snapshot};
use twinray_scene::{Look, Scene};

use crate::{TestSetup, centre, make_image};

const RANDOM_SCENES: u64 = 100;
const VIEWS: u64 = 16;

macro_rules! samples {
    ($($name:literal),+) => {
        [$(($name, include_bytes!(concat!("../../crates/formats/tests/samples/images/", $name)))),+]
    };
}

/// An image file for each decoder, and for each of a decoder's main paths.
const IMAGE_FILES: [(&str, &[u8]); 11] = samples![
    "still.png",
    "still.bmp",
    "still.tga",
    "baseline.jpg",
    "progressive.jpg",
    "grey.jpg",
    "lossy.webp",
    "lossless.webp",
    "animated.webp",
    "animated.gif",
    "animated.aseprite"
];

/// Random scenes are made directly, so it takes a level to reach the view's lamps and the isometric
/// view.
fn hall() -> TestSetup {
    let mut set =
        TestSetup::dark(&["#########", "#...#...#", "#.@.D...P", "#...|.#.#", "#########"]);
    set.add_image(
        "white",
        make_image(64, 64, |x, y| Some(Rgb((x * 4) << 16 | (y * 4) << 8 | 160))),
    );
    set.tile('.').floor = Some("white".into());
    set.level.lighting.ambient = Rgb(0x30_3040);
    set.add_thing("railing", centre(2, 1));
    set.add_thing("red", centre(7, 3));
    set.add_light(centre(1, 1), 300).colour = Rgb(0xff_c080);
    set.add_light(centre(5, 2), 250).kind = LightKind::Flicker;
    set.add_light(centre(3, 3), 200).kind = LightKind::Spot;
    set
}

/// FNV-1a, a pixel at a time. The standard library's hash may change between releases.
pub fn pixel_hash(pixels: &[u32]) -> u64 {
    let step = |hash: u64, &pixel: &u32| (hash ^ u64::from(pixel)).wrapping_mul(0x100_0000_01b3);
    pixels.iter().fold(0xcbf2_9ce4_8422_2325, step)
}

/// The text of `hashes.txt`, given a function that draws a scene and returns its [`pixel_hash`]. It
/// is async for a browser's GPU.
pub async fn frame_hashes(mut draw: impl AsyncFnMut(&Scene) -> u64) -> String {
    let mut text = String::new();
    for seed in 0..RANDOM_SCENES {
        text += &format!("{:016x} seed {seed}\n", draw(&random_scene(seed)).await);
    }
    for look in [Look::Modern, Look::Classic] {
        let set = TestSetup { look, ..hall() };
        let mut builder = set.builder();
        for seed in 0..VIEWS {
            let scene = builder.scene(&random_snapshot(&set.level, seed), IVec2::new(333, 217));
            text += &format!("{:016x} hall {look:?} {seed}\n", draw(scene).await);
        }
    }
    for (name, bytes) in IMAGE_FILES {
        let images = decode_image_file(name, bytes).expect("the samples are whole");
        // A frame need not show every pixel, so they are hashed too.
        let pixels = images.iter().flat_map(|image| image.pixels.iter().copied());
        let decoded = pixel_hash(&Vec::from_iter(pixels.map(u32::from_be_bytes)));
        let mut set = TestSetup::new(&["####", "#@.#", "####"]);
        set.add_image("white", images[images.len() - 1].clone());
        let mut builder = set.builder();
        let drawn = draw(builder.scene(&set.snapshot, IVec2::new(96, 64))).await;
        text += &format!("{drawn:016x} {name}, decoded as {decoded:016x}\n");
    }
    for (name, fonts) in crate::text::fonts() {
        let mut builder = hall().builder();
        let scene = builder.scene(&random_snapshot(&hall().level, 0), IVec2::new(480, 270));
        crate::text::write(scene, &fonts);
        text += &format!("{:016x} text {name}\n", draw(scene).await);
    }
    text
}
