//! Aseprite files, which are built here from the parts that each test needs.

use std::io::Write;

use flate2::write::ZlibEncoder;
use twinray_level::Sheet;

use crate::folder::TempGame;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const VISIBLE: u16 = 1;
const GROUP: u16 = 1;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// `parts`, after a length that counts itself.
fn sized(parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    [&(body.len() as u32 + 4).to_le_bytes()[..], &body].concat()
}

fn text(text: &str) -> Vec<u8> {
    [words(&[text.len() as u16]), text.into()].concat()
}

fn layer(flags: u16, kind: u16, depth: u16) -> Vec<u8> {
    sized(&[words(&[0x2004, flags, kind, depth, 0, 0, 0, 255, 0]), text("paint"), vec![0; 4]])
}

/// A cel of one pixel.
fn cel(layer: u16, pixel: &[u8], opacity: u8, z_index: i16) -> Vec<u8> {
    let mut pixels = ZlibEncoder::new(Vec::new(), Default::default());
    pixels.write_all(pixel).unwrap();
    let start = [words(&[0x2005, layer, 0, 0]), vec![opacity], words(&[2, z_index as u16])];
    sized(&[start.concat(), vec![0; 5], words(&[1, 1]), pixels.finish().unwrap()])
}

/// Each tag is a name, its first and last frames, a direction, and a number of repeats.
fn tags(all: &[(&str, [u16; 2], u8, u16)]) -> Vec<u8> {
    let tag = |(name, range, direction, repeats): &(&str, [u16; 2], u8, u16)| {
        [words(range), vec![*direction], words(&[*repeats]), vec![0; 10], text(name)].concat()
    };
    sized(&[words(&[0x2018, all.len() as u16]), vec![0; 8], all.iter().flat_map(tag).collect()])
}

/// A file of one pixel. Each frame is its milliseconds and its chunks.
fn file(bits: u16, frames: &[(u16, Vec<Vec<u8>>)]) -> Vec<u8> {
    let mut header = words(&[0xa5e0, frames.len() as u16, 1, 1, bits, 1]);
    header.resize(124, 0);
    let frame = |(time, chunks): &(u16, Vec<Vec<u8>>)| {
        let count = chunks.len() as u16;
        sized(&[words(&[0xf1fa, count, *time, 0, count, 0]), chunks.concat()])
    };
    sized(&[header, frames.iter().flat_map(frame).collect()])
}

/// A file whose frames have these times, and are as red as their numbers.
fn tagged(times: &[u16], tags: Vec<u8>) -> Vec<u8> {
    let frame = |(red, &time): (u8, &u16)| (time, vec![cel(0, &[red, 0, 0, 255], 255, 0)]);
    let mut frames = Vec::from_iter((0..).zip(times).map(frame));
    frames[0].1.extend([layer(VISIBLE, 0, 0), tags]);
    file(32, &frames)
}

fn load(bytes: &[u8]) -> Result<Sheet, String> {
    let folder = TempGame::new();
    let sheet = folder.write("sprites/p.aseprite", bytes).game_files("a.toml").sprite("p");
    sheet.map_err(|error| folder.shorten(error))
}

fn pixel_of(bits: u16, chunks: &[Vec<u8>]) -> [u8; 4] {
    load(&file(bits, &[(100, chunks.into())])).unwrap().frames[0][0].pixels[0]
}

#[test]
fn tags_become_states_that_play_as_they_do_in_aseprite() {
    let all = tags(&[
        ("Walk", [1, 3], 0, 0),
        ("back", [1, 3], 1, 0),
        ("sway", [0, 3], 2, 0),
        ("sway", [0, 3], 3, 0),
        ("thrice", [0, 2], 2, 3),
        ("twice", [0, 1], 0, 2),
        ("die", [2, 9], 0, 0),
        ("Idle", [0, 0], 2, 0),
        ("outside", [7, 9], 0, 0),
    ]);
    let clips = load(&tagged(&[100; 4], all)).unwrap().clips;
    let expected: [(&str, &[usize], bool); 8] = [
        ("idle", &[0], true),
        ("walk", &[1, 2, 3], true),
        ("back", &[3, 2, 1], true),
        ("sway", &[0, 1, 2, 3, 2, 1], true),
        ("sway_2", &[3, 2, 1, 0, 1, 2], true),
        ("thrice", &[0, 1, 2, 1, 0, 1, 2], false),
        ("twice", &[0, 1, 0, 1], false),
        ("die", &[2, 3], false),
    ];
    let found = clips.iter().map(|clip| (&clip.name[..], &clip.frames[..], clip.looping));
    assert_eq!(Vec::from_iter(found), expected);
    assert!(clips.iter().all(|clip| clip.ticks_per_frame == 6));
}

#[test]
fn fire_plays_once_for_a_weapon_and_loops_for_a_flame() {
    let (idle, fire) = (("idle", [0, 0], 0, 0), ("fire", [0, 1], 0, 0));
    assert!(!load(&tagged(&[100; 2], tags(&[idle, fire]))).unwrap().clips[1].looping);
    assert!(load(&tagged(&[100; 2], tags(&[fire]))).unwrap().clips[0].looping);
}

#[test]
fn a_texture_plays_its_first_tag_with_the_time_of_each_frame() {
    let folder = TempGame::new();
    folder.write("textures/p.ase", tagged(&[50, 100, 50, 900], tags(&[("flow", [0, 2], 2, 0)])));
    let texture = folder.game_files("a.toml").texture("p").unwrap();
    let reds = Vec::from_iter(texture.frames.iter().map(|frame| frame.pixels[0][0]));
    assert_eq!((reds, texture.ticks_per_frame), (vec![0, 1, 1, 2, 1, 1], 3));
}

#[test]
fn only_what_aseprite_shows_is_blended() {
    let over_red = |layers: &[Vec<u8>], opacity, z_index| {
        let cels = [cel(0, &RED, 255, 0), cel(layers.len() as u16, &GREEN, opacity, z_index)];
        pixel_of(32, &[&[layer(VISIBLE, 0, 0)], layers, &cels].concat())
    };
    assert_eq!(over_red(&[layer(VISIBLE, 0, 0)], 255, 0), GREEN);
    assert_eq!(over_red(&[layer(VISIBLE, GROUP, 0), layer(VISIBLE, 0, 1)], 255, 0), GREEN);
    assert_eq!(over_red(&[layer(0, GROUP, 0), layer(VISIBLE, 0, 0)], 255, 0), GREEN);
    assert_eq!(over_red(&[layer(0, 0, 0)], 255, 0), RED, "hidden");
    assert_eq!(over_red(&[layer(0, GROUP, 0), layer(VISIBLE, 0, 1)], 255, 0), RED, "hidden group");
    assert_eq!(over_red(&[layer(VISIBLE | 64, 0, 0)], 255, 0), RED, "reference layer");
    assert_eq!(over_red(&[layer(VISIBLE, 0, 0)], 255, -1), RED, "z-index");
    assert_eq!(over_red(&[layer(VISIBLE, 0, 0)], 51, 0), [204, 51, 0, 255], "cel opacity");
}

#[test]
fn a_palettes_transparent_entry_is_a_colour_on_a_background_layer() {
    let palette = sized(&[words(&[0x0004, 1]), vec![0, 1, 10, 20, 30]]);
    let with = |flags| pixel_of(8, &[palette.clone(), layer(flags, 0, 0), cel(0, &[0], 255, 0)]);
    assert_eq!((with(VISIBLE)[3], with(VISIBLE | 8)), (0, [10, 20, 30, 255]));
}

#[test]
fn what_cannot_be_drawn_rightly_is_refused_by_name() {
    let refusal = |chunks: &[Vec<u8>]| load(&file(32, &[(100, chunks.into())])).unwrap_err();
    assert_eq!(
        refusal(&[layer(VISIBLE, 2, 0)]),
        "sprites/p.aseprite: the layer \"paint\" is a tilemap; convert it to a layer"
    );
    let mut hue = layer(VISIBLE, 0, 0);
    hue[16] = 12;
    assert!(refusal(&[hue]).ends_with("blends by Hue, which cannot be read; merge it down"));
    let message = refusal(&[layer(VISIBLE, 0, 0), cel(1, &RED, 255, 0)]);
    assert!(message.ends_with("this Aseprite file is damaged or cut off"), "{message}");
}

#[test]
fn an_exported_file_has_no_hidden_layer_but_the_same_frames_timing_and_tags() {
    let hidden =
        [layer(0, 0, 0), cel(1, &GREEN, 255, 0), sized(&[words(&[0x2020, 1, 0]), text("note")])];
    let first = [layer(VISIBLE, 0, 0), cel(0, &RED, 128, 0), tags(&[("sway", [0, 2], 3, 2)])];
    let later = |time, red| (time, vec![cel(0, &[red, 0, 0, 255], 255, 0)]);
    let made = file(32, &[(50, [first, hidden.clone()].concat()), later(100, 1), later(300, 2)]);
    for original in [&made[..], include_bytes!("../samples/images/animated.aseprite")] {
        let flat =
            twinray_formats::image_without_metadata("p".as_ref(), original).unwrap().unwrap();
        assert!(load(&flat).unwrap() == load(original).unwrap());
        let holds = |part: &[u8]| flat.windows(part.len()).any(|window| window == part);
        // A cel's pixels follow 26 bytes of its own header.
        assert!(!holds(&hidden[1][26..]) && !holds(b"note") && !holds(b"paint"));
    }
}
