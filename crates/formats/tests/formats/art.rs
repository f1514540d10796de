use std::sync::Arc;

use glam::IVec2;
use image::codecs::png::PngEncoder;
use image::{ImageEncoder, Rgba, RgbaImage};
use twinray_formats::LoadedLevel;
use twinray_level::{Clip, DecodedImage, Sheet, Texture};

use crate::folder::{GREY, MINIMAL_LEVEL, TempGame, assert_refused};

const MAGENTA: [u8; 4] = [255, 0, 255, 255];
const KEYED: [u8; 4] = [255, 0, 255, 0];

/// A pixel that tells where it is.
pub(crate) fn marked(x: u8, y: u8) -> [u8; 4] {
    [x, y, 0, 255]
}

/// Loads a level whose legend has `tile`.
pub(crate) fn with_tile(folder: &TempGame, tile: &str) -> Result<LoadedLevel, String> {
    folder.level(format!("{MINIMAL_LEVEL}legend.a = {{ {tile} }}"))
}

fn with_thing(folder: &TempGame, keys: &str) -> Result<LoadedLevel, String> {
    folder.level(format!("{MINIMAL_LEVEL}things = [{{ {keys}, x = 96, y = 96 }}]"))
}

fn texture(folder: &TempGame, role: &str) -> Texture {
    with_tile(folder, &format!("{role} = 'p'")).unwrap().art.textures["p"].clone()
}

fn sheet(folder: &TempGame) -> Sheet {
    with_thing(folder, "sprite = 'p'").unwrap().art.sprites["p"].clone()
}

#[test]
fn a_png_or_bmp_of_any_size_gives_its_pixels_from_the_top() {
    for name in ["textures/p.png", "textures/p.bmp", "textures/P.PNG"] {
        let pixels = [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1)].map(|(x, y)| marked(x, y));
        let picture = DecodedImage { width: 3, height: 2, pixels: pixels.into(), glow: [].into() };
        assert_eq!(texture(TempGame::new().paint(name, [3, 2], marked), "wall"), picture.into());
    }
}

#[test]
fn a_png_is_turned_upright_by_its_exif_orientation() {
    // Which stored pixel is the upright image's first, for each orientation from 1.
    let firsts = [(0, 0), (2, 0), (2, 1), (0, 1), (0, 0), (0, 1), (2, 1), (2, 0)];
    for (orientation, (x, y)) in (1..).zip(firsts) {
        let exif =
            [b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0", &[orientation][..], &[0; 6]];
        let mut bytes = Vec::new();
        let mut encoder = PngEncoder::new(&mut bytes);
        encoder.set_exif_metadata(exif.concat()).unwrap();
        let stored = RgbaImage::from_fn(3, 2, |x, y| Rgba(marked(x as u8, y as u8)));
        stored.write_with_encoder(encoder).unwrap();

        let folder = TempGame::new();
        folder.write("textures/p.png", bytes).write("a.cub", "EA textures/p.png\n111\n1N1\n111");
        let imported = folder.load("a.cub").unwrap().art.textures["a-p"].clone();
        for texture in [texture(&folder, "wall"), imported] {
            let DecodedImage { width, pixels, .. } = &texture.frames[0];
            let expected = (if orientation < 5 { 3 } else { 2 }, marked(x, y));
            assert_eq!((*width, pixels[0]), expected, "{orientation}");
        }
    }
}

#[test]
fn magenta_is_a_key_only_where_one_can_see_through() {
    let folder = TempGame::new();
    for name in ["textures/p.png", "sprites/p.png"] {
        folder.paint(name, [2, 1], |x, _| [MAGENTA, [254, 0, 255, 255]][usize::from(x)]);
    }
    for role in ["grating", "portal", "overlay", "wall = 'p', overlay_west"] {
        assert_eq!(*texture(&folder, role).frames[0].pixels, [KEYED, [254, 0, 255, 255]], "{role}");
    }
    for role in ["wall", "door", "floor"] {
        assert_eq!(texture(&folder, role).frames[0].pixels[0], MAGENTA, "{role}");
    }
    assert_eq!(sheet(&folder).frames[0][0].pixels[0], KEYED);
}

#[test]
fn magenta_stays_in_an_image_with_transparency_or_with_the_key_turned_off() {
    let folder = TempGame::new();
    folder.paint("sprites/p.png", [2, 1], |x, _| [MAGENTA, [0, 0, 0, 254]][usize::from(x)]);
    assert_eq!(sheet(&folder).frames[0][0].pixels[0], MAGENTA);
    folder.paint("sprites/p.png", [1, 1], |_, _| MAGENTA);
    folder.write("sprites/p.toml", "format = 1\nmagenta_key = false");
    assert_eq!(*sheet(&folder).frames[0][0].pixels, [MAGENTA]);
}

#[test]
fn the_format_1_strip_is_cut_from_left_to_right_with_its_glow() {
    let folder = TempGame::new();
    let glow = [[0, 0, 0, 255], [0, 200, 100, 255], [255, 255, 255, 50]];
    folder
        .write("textures/p.toml", include_str!("../samples/texture-v1.toml"))
        .paint("textures/p.png", [3, 2], |x, y| if y == 0 { marked(x, y) } else { MAGENTA })
        .paint("textures/p.glow.png", [3, 2], |x, _| glow[usize::from(x)]);
    let frame = |x, glow: &[u8]| DecodedImage {
        width: 1,
        height: 2,
        pixels: [marked(x, 0), MAGENTA].into(),
        glow: glow.into(),
    };
    let frames = vec![frame(0, &[]), frame(1, &[200; 2]), frame(2, &[50; 2])];
    assert_eq!(texture(&folder, "grating"), Texture { frames, ticks_per_frame: 5 });
}

#[test]
fn the_format_1_sheet_has_a_row_for_each_frame_and_a_column_for_each_direction() {
    let folder = TempGame::new();
    folder.write("sprites/p.toml", include_str!("../samples/sprite-v1.toml"));
    let sheet = sheet(folder.paint("sprites/p.png", [6, 6], marked));
    let corners =
        |row: &Vec<DecodedImage>| row.iter().map(|cell| cell.pixels[5]).collect::<Vec<_>>();
    let expected = [2, 5].map(|y| [1, 3, 5].map(|x| marked(x, y)));
    assert_eq!(sheet.frames.iter().map(corners).collect::<Vec<_>>(), expected);
    assert_eq!((sheet.directions, sheet.mirrored, sheet.anchor), (4, true, Some(IVec2::new(1, 2))));
    let walk =
        Clip { name: "walk".into(), frames: vec![0, 1, 0], ticks_per_frame: 6, looping: true };
    let fall = Clip { name: "fall".into(), frames: vec![1], ticks_per_frame: 8, looping: false };
    assert_eq!(sheet.clips, [walk, fall]);
    let message = "a.toml:10:35: the sprite \"p\" has no state \"wlak\"; did you mean \"walk\"?";
    assert_refused(with_thing(&folder, "sprite = 'p', state = 'wlak'"), message);
}

#[test]
fn a_sheet_with_no_states_shows_every_row_in_turn() {
    let folder = TempGame::new();
    let plain = sheet(folder.paint("sprites/p.png", [1, 3], marked));
    assert_eq!(plain, plain.frames[0][0].clone().into());
    let idle =
        Clip { name: "idle".into(), frames: vec![0, 1, 2], ticks_per_frame: 8, looping: true };
    assert_eq!(sheet(folder.write("sprites/p.toml", "format = 1\ncell = [1, 1]")).clips, [idle]);
}

#[test]
fn settings_that_do_not_fit_their_image_are_refused() {
    let folder = TempGame::new();
    folder.paint("sprites/p.png", [4, 4], marked).paint("textures/p.png", [4, 4], marked);
    for (line, message) in [
        ("cell = [3, 4]", "2:8: the image is 4 wide, which is not a whole number of columns of 3"),
        ("directions = 3", "2:14: the image's width, 4, is not 3 equal cells"),
        (
            "directions = 3\ncell = [2, 1]",
            "2:14: a frame takes a cell for each direction drawn (3)",
        ),
        ("frames = 5\ncell = [2, 2]", "2:10: there are cells for only 4 of the 5 frames"),
        ("cell = [5, 4]\nframes = 1", "2:8: the image is 4 wide, which is too little for columns"),
        ("margin = [2, 0]", "2:10: the margin leaves nothing of the image"),
        ("order = 'colums'", "2:9: \"order\" cannot be \"colums\"; did you mean \"columns\"?"),
        (
            "states = [{ name = 'a', frames = [0], ticks_per_frame = [1, 2] }]",
            "2:57: the state \"a\" has 2 times for 1 frames",
        ),
        ("directions = 0", "2:14: \"directions\" must be a whole number from 1 to 512"),
        ("cell = [4, 3]", "2:8: the image is 4 high"),
        ("cell = [4, 0]", "2:12: \"cell\" must be a whole number from 1"),
        ("cell = 4", "2:8: \"cell\" must be two numbers"),
        ("anchor = [-4, 9]", "2:15: \"anchor\" must be a whole number from -4 to 8"),
        ("states = [{ name = 'a', frames = [1] }]", "2:35: the state \"a\" has frame 1, but"),
        ("states = [{ name = 'a', frames = [] }]", "2:34: \"frames\" must be a list of at least"),
        ("states = [{name='a', frames=[0]}, {name='a', frames=[0]}]", "2:41: there is already"),
    ] {
        folder.write("sprites/p.toml", format!("format = 1\n{line}"));
        assert_refused(with_thing(&folder, "sprite = 'p'"), &format!("sprites/p.toml:{message}"));
    }
    for (line, message) in [
        ("frames = 3", "2:10: the image's width, 4, is not 3 equal frames"),
        ("sequence = [0, 1]", "2:16: the animation has frame 1, but the last is 0"),
        ("ticks_per_frame = 0", "2:19: \"ticks_per_frame\" must be a whole number from 1"),
    ] {
        folder.write("textures/p.toml", format!("format = 1\n{line}"));
        assert_refused(with_tile(&folder, "wall = 'p'"), &format!("textures/p.toml:{message}"));
    }
}

#[test]
fn an_image_is_decoded_once_while_it_is_in_use_and_again_after_any_edit() {
    let folder = TempGame::new();
    let first_frame = |role| texture(&folder, role).frames.remove(0);
    folder.paint("textures/p.png", [2, 1], |x, _| [MAGENTA, [71, 72, 73, 255]][usize::from(x)]);
    let mut held = vec![first_frame("wall")];
    assert!(Arc::ptr_eq(&held[0].pixels, &first_frame("floor").pixels));
    held.push(first_frame("grating"));
    folder.paint("textures/p.glow.png", [2, 1], |_, _| GREY);
    held.push(first_frame("wall"));
    folder.write("textures/p.toml", "format = 1\nframes = 2");
    held.push(first_frame("wall"));
    folder.paint("textures/p.png", [2, 1], |_, _| [71, 72, 74, 255]);
    held.push(first_frame("wall"));
    assert!((1..held.len()).all(|index| !held[..index].contains(&held[index])), "{held:?}");

    let left = Arc::downgrade(&held[0].pixels);
    drop(held);
    first_frame("wall");
    assert!(left.upgrade().is_none());
}

#[test]
fn a_file_that_is_no_usable_image_is_refused_by_name() {
    let folder = TempGame::new();
    let refuses = |message| assert_refused(with_tile(&folder, "wall = 'p'"), message);
    folder.paint("textures/p.png", [2, 2], marked).paint("textures/p.glow.png", [2, 1], marked);
    refuses("textures/p.glow.png: is 2×1, but its image is 2×2");
    let whole = std::fs::read(folder.path("textures/p.png")).unwrap();
    folder.write("textures/p.png", &whole[..whole.len() - 24]);
    refuses("textures/p.png: the image cannot be decoded");
    folder.write("textures/p.png", "<html>");
    refuses("textures/p.png: does not hold a PNG, JPEG, GIF, WebP, TGA, BMP or Aseprite image");
    folder.paint("textures/p.png", [1, 4097], marked);
    refuses("textures/p.png: is 1×4097, and the limit is 4096×4096");
}

#[test]
fn too_much_art_is_refused_from_the_headers_alone() {
    let folder = TempGame::new();
    let mut header = std::fs::read(folder.paint("p.bmp", [1, 1], marked).path("p.bmp")).unwrap();
    header[18..26].copy_from_slice([4096_u32.to_le_bytes(); 2].as_flattened());
    for name in ["brick", "p", "q", "r", "s"] {
        folder.write(&format!("textures/{name}.bmp"), &header);
    }
    let five = with_tile(&folder, "wall = 'p', north = 'q', east = 'r', west = 's'");
    assert_refused(five, "textures/s.bmp: takes the level's art over the limit of 256 MiB");
}

#[test]
fn every_frame_and_direction_counts_as_an_image() {
    let folder = TempGame::with_sample_art();
    let others = folder.level(MINIMAL_LEVEL).unwrap().art.sprites.len() as u32;
    folder.paint("sprites/p.png", [8, 1990], marked);
    folder.write("sprites/p.toml", "format = 1\ncell = [1, 1]\ndirections = 8");
    let with_frames = |frames| {
        folder.paint("textures/brick.png", [frames, 1], marked);
        folder.write("textures/brick.toml", format!("format = 1\nframes = {frames}"));
        with_thing(&folder, "sprite = 'p'")
    };
    assert!(with_frames(80 - others).is_ok());
    let message = with_frames(81 - others).unwrap_err();
    assert!(message.contains("takes the level's art over the limit of 16000 images"), "{message}");
}

#[test]
fn a_name_is_found_beside_the_level_then_in_its_game_then_built_in() {
    let folder = TempGame::new();
    let brick = || folder.load("levels/a.toml").unwrap().art.textures["brick"].frames[0].clone();
    folder.write("levels/a.toml", MINIMAL_LEVEL);
    assert!(brick().width > 1);
    folder.paint("textures/brick.png", [1, 1], |_, _| GREY);
    folder.paint("textures/brick.glow.png", [1, 1], |_, _| GREY);
    assert_eq!((brick().pixels, brick().glow), ([GREY].into(), [9].into()));
    folder.paint("levels/textures/brick.png", [1, 1], marked);
    assert_eq!((brick().pixels, brick().glow), ([marked(0, 0)].into(), [].into()));

    let elsewhere = folder.write("other/a.toml", MINIMAL_LEVEL).load("other/a.toml").unwrap();
    assert!(elsewhere.art.textures["brick"].frames[0].width > 1);
}

#[test]
fn a_name_found_nowhere_gives_its_place_and_a_suggestion() {
    let folder = TempGame::new();
    let missing = "there is no texture \"brik\" in textures/ or built in; did you mean \"brick\"?";
    assert_refused(with_tile(&folder, "door = 'brik'"), &format!("a.toml:10:21: {missing}"));
    assert_refused(
        folder.level(format!("{MINIMAL_LEVEL}floor = 'brik'")),
        &format!("a.toml:10:9: {missing}"),
    );
    assert_refused(with_thing(&folder, "sprite = 'brick'"), "a.toml:10:22: there is no sprite");
}

#[test]
fn an_image_in_another_format_is_not_passed_over_in_silence() {
    let folder = TempGame::new();
    let warnings = folder.write("textures/brick.tif", "?").level(MINIMAL_LEVEL).unwrap().warnings;
    let used = "(built in) textures/brick.png";
    assert_eq!(
        warnings,
        [format!("textures/brick.tif: is not used: the texture \"brick\" is {used}")]
    );
    let message = with_tile(folder.write("textures/p.tif", "?"), "wall = 'p'").unwrap_err();
    assert!(message.contains("textures/p.tif is not a PNG, JPEG, GIF, WebP,"), "{message}");
}

#[test]
fn a_name_cannot_leave_the_folder() {
    let folder = TempGame::new();
    folder.paint("p.png", [1, 1], marked).paint("textures/q.png", [1, 1], marked);
    for name in ["../p", "..\\p", "", folder.path("p").to_str().unwrap()] {
        let message = with_tile(&folder, &format!("wall = '{name}'")).unwrap_err();
        assert!(message.ends_with("an image in textures/, with no path"), "{message}");
    }
}
