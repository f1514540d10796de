//! The formats of image files, and which files make up an image.

use std::path::Path;

use image::codecs::gif::GifEncoder;
use image::codecs::jpeg::JpegEncoder;
use image::{Delay, Frame, ImageEncoder, RgbImage, Rgba, RgbaImage};
use twinray_formats::{AssetFolder, AssetKind, GameFiles, Pack, SheetBackup, decode_image_file};
use twinray_level::{DecodedImage, Sheet, Texture};

use crate::art::{marked, with_tile};
use crate::folder::{GREY, MINIMAL_LEVEL, TempGame};

fn sample(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/images");
    std::fs::read(folder.join(name)).unwrap()
}

/// What the samples were made from: 37×21 pixels, in three frames.
fn original(frame: u32) -> Vec<[u8; 4]> {
    let pixel = |x: u32, y: u32| {
        let blue = 255 * ((x / 5 + y / 3 + frame) % 2);
        [x * 7 + frame * 60, y * 11, blue, 255].map(|channel| channel as u8)
    };
    (0..21).flat_map(|y| (0..37).map(move |x| pixel(x, y))).collect()
}

/// The mean difference in brightness between `image` and a frame of the original.
fn mean_error(image: &DecodedImage, frame: u32) -> u32 {
    let luma = |pixel: &[u8; 4]| {
        (77 * u32::from(pixel[0]) + 150 * u32::from(pixel[1]) + 29 * u32::from(pixel[2])) >> 8
    };
    assert_eq!((image.width, image.height), (37, 21));
    let pairs = image.pixels.iter().zip(original(frame));
    pairs.map(|(own, other)| luma(own).abs_diff(luma(&other))).sum::<u32>() / (37 * 21)
}

fn texture(folder: &TempGame, name: &str) -> Result<Texture, String> {
    folder.game_files("a.toml").texture(name).map_err(|error| folder.shorten(error))
}

fn sprite(folder: &TempGame, name: &str) -> Sheet {
    folder.game_files("a.toml").sprite(name).unwrap()
}

fn gif(milliseconds: &[u32]) -> Vec<u8> {
    let frame = |(red, &time): (u8, &u32)| {
        let image = RgbaImage::from_pixel(2, 1, Rgba([red, 0, 0, 255]));
        Frame::from_parts(image, 0, 0, Delay::from_numer_denom_ms(time, 1))
    };
    let mut bytes = Vec::new();
    GifEncoder::new(&mut bytes).encode_frames((0..).zip(milliseconds).map(frame)).unwrap();
    bytes
}

/// The first pixel of each cell, as its `x` and `y`.
fn corners(cells: &[DecodedImage]) -> Vec<[u8; 2]> {
    cells.iter().map(|cell| [cell.pixels[0][0], cell.pixels[0][1]]).collect()
}

#[test]
fn a_file_is_known_by_its_contents_whatever_its_extension() {
    let lossless = ["still.png", "still.bmp", "still.tga", "lossless.webp"];
    let lossy = ["baseline.jpg", "progressive.jpg", "grey.jpg", "lossy.webp"];
    for name in lossless.into_iter().chain(lossy) {
        let own = name.rsplit('.').next().unwrap();
        for extension in [own, &own.to_uppercase(), "png", "jpeg", "tga"] {
            let folder = TempGame::new();
            folder.write(&format!("textures/p.{extension}"), sample(name));
            let image = &texture(&folder, "p").unwrap().frames[0];
            assert!(mean_error(image, 0) < 5, "{name} as {extension}");
            assert_eq!(*image.pixels == original(0), lossless.contains(&name), "{name}");
        }
    }
}

#[test]
fn an_animated_file_brings_its_frames_and_the_time_of_each() {
    for name in ["animated.gif", "animated.webp", "animated.aseprite"] {
        let folder = TempGame::new();
        let sheet = sprite(folder.write(&format!("sprites/{name}"), sample(name)), "animated");
        // 100, 200 and 50 milliseconds.
        let clip = &sheet.clips[0];
        assert_eq!((&clip.frames[..], clip.ticks_per_frame), (&[0, 0, 1, 1, 1, 1, 2][..], 3));
        assert!(clip.looping && sheet.frames.len() == 3, "{name}");
        // The Aseprite sample blends five layers, so it is unlike the original.
        if !name.ends_with("aseprite") {
            assert!((0..3).all(|at| mean_error(&sheet.frames[at as usize][0], at) < 16), "{name}");
        }
    }
}

#[test]
fn a_gif_plays_as_in_a_browser_unless_its_settings_say_otherwise() {
    let folder = TempGame::new();
    let timing = |folder: &TempGame| {
        let Texture { frames, ticks_per_frame } = texture(folder, "p").unwrap();
        (Vec::from_iter(frames.iter().map(|frame| frame.pixels[0][0])), ticks_per_frame)
    };
    assert_eq!(timing(folder.write("textures/p.gif", gif(&[0, 10, 100]))), (vec![0, 1, 2], 6));
    assert_eq!(timing(folder.write("textures/p.gif", gif(&[20, 50]))), (vec![0, 1, 1, 1], 1));
    let (frames, ticks) = timing(folder.write("textures/p.gif", gif(&[20, 600_000])));
    assert!(frames.len() < 1100 && (frames.len() as u32 * ticks).abs_diff(36_001) < 100);

    folder.write("textures/p.gif", gif(&[50, 100, 150]));
    folder.write("textures/p.toml", "format = 2\nsequence = [2, 0]");
    assert_eq!(timing(&folder), (vec![2, 2, 2, 0], 3));
    folder.write("textures/p.toml", "format = 2\nticks_per_frame = [4, 8, 4]");
    assert_eq!(timing(&folder), (vec![0, 1, 1, 2], 4));
    folder.write("textures/p.toml", "format = 1\nticks_per_frame = 5");
    assert_eq!(timing(&folder), (vec![0, 1, 2], 5));
}

#[test]
fn a_glow_map_has_one_frame_or_as_many_as_its_image() {
    let folder = TempGame::new();
    let glows = |folder: &TempGame| -> Result<Vec<u8>, String> {
        let frames = texture(folder, "p")?.frames;
        Ok(frames.iter().map(|frame| frame.glow.first().copied().unwrap_or(0)).collect())
    };
    folder.write("textures/p.gif", gif(&[100; 3]));
    assert_eq!(glows(folder.write("textures/p.glow.gif", gif(&[100; 3]))), Ok(vec![0, 1, 2]));
    let refusal = "textures/p.glow.gif: has 2 frames, but its image has 3";
    assert_eq!(glows(folder.write("textures/p.glow.gif", gif(&[100; 2]))), Err(refusal.into()));
    assert_eq!(glows(folder.paint("textures/p.glow.png", [2, 1], |_, _| GREY)), Ok(vec![9; 3]));
}

#[test]
fn settings_choose_the_pixels_that_glow() {
    let folder = TempGame::new();
    let pixels = [[250, 0, 0, 255], [0, 100, 0, 255], [0, 120, 0, 255], [255, 255, 255, 0]];
    folder.paint("sprites/p.png", [4, 1], |x, _| pixels[usize::from(x)]);
    let glow = |lines: &str| {
        folder.write("sprites/p.toml", format!("format = 2\n{lines}"));
        sprite(&folder, "p").frames[0][0].glow.to_vec()
    };
    assert_eq!(glow("glow_above = 120"), [255, 0, 255, 0]);
    assert_eq!(glow("glow_colours = ['#006000']"), [0, 255, 0, 0]);
    assert_eq!(glow("glow_colours = ['#006000']\nglow_tolerance = 24"), [0, 255, 255, 0]);
    folder.paint("sprites/p.glow.png", [4, 1], |_, _| [100, 100, 100, 255]);
    assert_eq!(glow("glow_above = 200\nglow_percent = 20"), [51, 20, 20, 20]);
    assert!(glow("glow_percent = 0").is_empty());
}

#[test]
fn a_photograph_is_turned_upright_by_its_exif_orientation() {
    let (folder, mut bytes) = (TempGame::new(), Vec::new());
    let mut encoder = JpegEncoder::new(&mut bytes);
    let exif = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    encoder.set_exif_metadata(exif.into()).unwrap();
    let stored = RgbImage::from_fn(16, 8, |x, _| image::Rgb([if x < 8 { 255 } else { 0 }; 3]));
    stored.write_with_encoder(encoder).unwrap();
    let image = &texture(folder.write("textures/p.jpg", bytes), "p").unwrap().frames[0];
    assert_eq!((image.width, image.pixels[7][0], image.pixels[120][0]), (8, 255, 0));
}

#[test]
fn a_file_that_is_cut_off_gives_an_image_or_an_error_that_names_it() {
    let names = "still.tga baseline.jpg progressive.jpg lossy.webp lossless.webp animated.webp \
                 animated.gif animated.aseprite";
    for name in names.split(' ') {
        let whole = sample(name);
        let cut = (0..whole.len()).step_by(whole.len() / 23).map(|length| &whole[..length]);
        let errors = Vec::from_iter(cut.filter_map(|bytes| decode_image_file(name, bytes).err()));
        assert!(errors.len() > 2, "{name}");
        assert!(errors.iter().all(|error| error.to_string().starts_with(name)), "{errors:?}");
    }
}

#[test]
fn too_many_frames_are_refused_before_any_is_decoded() {
    let (folder, mut bytes) = (TempGame::new(), gif(&[100; 5]));
    bytes[6..10].copy_from_slice(&[0, 16, 0, 16]);
    let refusal = texture(folder.write("textures/p.gif", bytes), "p").unwrap_err();
    assert!(refusal.starts_with("textures/p.gif: has frames of over 256 MiB in all"), "{refusal}");
}

#[test]
fn strips_and_grids_run_either_way() {
    let folder = TempGame::new();
    folder.paint("textures/p.png", [6, 4], marked).paint("sprites/p.png", [6, 4], marked);
    let cases: [(&str, &[[u8; 2]]); 7] = [
        ("frames = 3", &[[0, 0], [2, 0], [4, 0]]),
        ("frames = 2\norder = 'columns'", &[[0, 0], [0, 2]]),
        ("cell = [3, 2]", &[[0, 0], [3, 0], [0, 2], [3, 2]]),
        ("cell = [3, 2]\norder = 'columns'", &[[0, 0], [0, 2], [3, 0], [3, 2]]),
        ("cell = [3, 2]\nframes = 3", &[[0, 0], [3, 0], [0, 2]]),
        ("cell = [4, 2]\nframes = 2", &[[0, 0], [0, 2]]),
        ("cell = [2, 1]\nmargin = [1, 1]\nspacing = [1, 1]", &[[1, 1], [4, 1], [1, 3], [4, 3]]),
    ];
    for (lines, expected) in cases {
        for kind in ["textures", "sprites"] {
            folder.write(&format!("{kind}/p.toml"), format!("format = 2\n{lines}"));
        }
        assert_eq!(corners(&texture(&folder, "p").unwrap().frames), expected, "{lines}");
        assert_eq!(corners(&sprite(&folder, "p").frames.concat()), expected, "{lines}");
    }
    folder.write("sprites/p.toml", "format = 2\ncell = [2, 2]\norder = 'columns'\ndirections = 2");
    let frames = Vec::from_iter(sprite(&folder, "p").frames.iter().map(|sides| corners(sides)));
    assert_eq!(frames, [0, 2, 4].map(|x| [[x, 0], [x, 2]]));
}

#[test]
fn numbered_files_are_one_sheet_in_the_order_of_their_numbers() {
    for names in [["walk_0", "walk_2", "walk_10"], ["Walk0001", "walk0002", "WALK0010"]] {
        let folder = TempGame::new();
        for (x, name) in (0..).zip(names) {
            folder.paint(&format!("sprites/{name}.png"), [1, 1], |_, _| marked(x, 0));
        }
        folder.paint("sprites/walker_1.png", [1, 1], |_, _| GREY);
        folder.paint(&format!("sprites/{}.glow.png", names[1]), [1, 1], |_, _| GREY);
        let sheet = sprite(&folder, "walk");
        assert_eq!(corners(&sheet.frames.concat()), [[0, 0], [1, 0], [2, 0]]);
        assert_eq!(Vec::from_iter(sheet.frames.iter().map(|it| it[0].glow.len())), [0, 1, 0]);
        assert_eq!(
            (&sheet.clips[0].frames[..], sheet.clips[0].ticks_per_frame),
            (&[0, 1, 2][..], 8)
        );
    }
}

#[test]
fn trimmed_frames_of_a_sprite_stand_on_one_line_and_those_of_a_texture_are_refused() {
    let folder = TempGame::new();
    for kind in ["textures", "sprites"] {
        folder.paint(&format!("{kind}/p-1.png"), [3, 2], |_, _| [255, 0, 255, 255]);
        folder.paint(&format!("{kind}/p-2.png"), [1, 1], |_, _| GREY);
    }
    let frames = sprite(&folder, "p").frames.concat();
    assert_eq!(frames[0].pixels[0], [255, 0, 255, 0]);
    assert_eq!(*frames[1].pixels, [[0; 4], [0; 4], [0; 4], [0; 4], GREY, [0; 4]]);
    let refusal = texture(&folder, "p").unwrap_err();
    assert!(refusal.starts_with("textures/p-2.png: is 1×1, but p-1.png is 3×2"), "{refusal}");
}

#[test]
fn the_images_of_a_game_from_before_numbered_files_and_new_formats_are_the_same() {
    let folder = TempGame::new();
    for (x, name) in (0..).zip(["wall_1", "wall_2", "brick_1", "brick_2", "slab"]) {
        folder.paint(&format!("textures/{name}.png"), [1, 1], |_, _| marked(x, 0));
    }
    folder.write("textures/slab.jpg", sample("grey.jpg")).write("textures/slab.aseprite", "?");
    let tile = "wall = 'wall_1', north = 'wall_2', east = 'slab', west = 'brick_1'";
    let loaded = with_tile(&folder, tile).unwrap();
    let found = ["wall_1", "wall_2", "slab"].map(|it| corners(&loaded.art.textures[it].frames));
    assert_eq!(found, [[[0, 0]], [[1, 0]], [[4, 0]]]);
    assert!(loaded.art.textures["brick"].frames[0].width > 1 && loaded.warnings.is_empty());

    // Settings show that the numbered files are meant to replace the built-in image.
    folder.write("textures/brick.toml", "format = 1");
    assert_eq!(corners(&texture(&folder, "brick").unwrap().frames), [[2, 0], [3, 0]]);
}

#[test]
fn a_folder_says_which_files_make_up_each_asset() {
    let folder = TempGame::new();
    let files = "a.png a.JPG a.glow.webp a.toml a_1.png a_2.png b_0.gif b_1.gif b_1.glow.png \
                 b.toml c1.tga c2.tga d_2.png d_3.png e.toml f.glow.png notes.txt .g.png";
    files.split(' ').for_each(|name| _ = folder.write(&format!("art/{name}"), "?"));
    let assets = AssetFolder::open(&folder.path("art"), AssetKind::Sprite).unwrap();
    assert_eq!(Vec::from_iter(assets.names()).join(" "), "a a_1 a_2 b c c1 c2 d_2 d_3");
    let files_of = |name| {
        let files = assets.files(name).into_iter();
        Vec::from_iter(files.map(|it| it.file_name().unwrap().to_owned())).join(" ".as_ref())
    };
    assert_eq!(files_of("a"), "a.png a.JPG a.glow.webp a.toml");
    assert_eq!(files_of("b"), "b_0.gif b_1.gif b_1.glow.png b.toml");
    assert_eq!([files_of("c1"), files_of("d"), files_of("e")], ["c1.tga", "", ""]);
    let names = ["a.glow.webp", "b.toml", "c1.tga", "e.toml", "notes.txt"];
    let names = names.map(|file| assets.name_of(Path::new(file)).unwrap_or_default());
    assert_eq!(names, ["a", "b", "c1", "", ""]);
    assert_eq!(["c1", "a_1", "d_2"].map(|it| assets.set_of(it)), [Some("c"), None, None]);
}

#[test]
fn the_format_2_samples_are_read_and_saving_them_changes_no_byte() {
    let folder = TempGame::new();
    let samples = [
        (AssetKind::Texture, include_str!("../samples/texture-v2.toml")),
        (AssetKind::Sprite, include_str!("../samples/sprite-v2.toml")),
    ];
    for (kind, text) in samples {
        let name = |ending| format!("{}/p.{ending}", kind.folder());
        folder.paint(&name("png"), [6, 6], marked).write(&name("toml"), text);
        let game_files = folder.game_files("a.toml");
        let mut source = game_files.sheet_source(kind, "p", &folder.path("")).unwrap();
        let settings = source.settings.clone();
        source.save(&settings, &mut SheetBackup::default()).unwrap();
        assert_eq!(std::fs::read_to_string(source.path()).unwrap(), text);
        std::fs::remove_file(source.path()).unwrap();
        source.save(&settings, &mut SheetBackup::default()).unwrap();
        assert_eq!(std::fs::read_to_string(source.path()).unwrap(), text, "written afresh");
    }
    let Texture { frames, ticks_per_frame } = texture(&folder, "p").unwrap();
    assert_eq!((corners(&frames), ticks_per_frame), (vec![[3, 3], [0, 0], [0, 0]], 2));
    let Sheet { frames, clips, .. } = sprite(&folder, "p");
    assert_eq!(corners(&frames.concat()), [[1, 0], [1, 3], [3, 0], [3, 3]]);
    assert_eq!((&clips[0].frames[..], clips[0].ticks_per_frame), (&[1, 1, 0][..], 3));
    assert_eq!([&*frames[0][0].glow, &*frames[0][1].glow], [[51, 0], [0, 51]]);
}

#[test]
fn an_animation_that_is_too_long_for_a_strip_is_converted_as_a_grid() {
    let folder = TempGame::new();
    for frame in 0..5 {
        folder.paint(&format!("old/textures/p_{frame}.png"), [1024, 1], |_, _| marked(frame, 0));
    }
    folder.write("old/a.toml", format!("{MINIMAL_LEVEL}floor = 'p'"));
    folder.game_files("old/a.toml").convert(&folder.path("new/a.toml")).unwrap();
    let [old, new] = ["old/a.toml", "new/a.toml"].map(|it| folder.load(it).unwrap().art);
    assert!(old.textures["p"].frames.len() == 5 && old.textures == new.textures);
}

#[test]
fn numbered_and_animated_files_are_packed_whole() {
    let folder = TempGame::with_sample_art();
    folder.write("game.toml", "format = 1\nfirst_level = 'a.toml'");
    folder.write("levels/a.toml", format!("{MINIMAL_LEVEL}floor = 'p'\nceiling = 'q'"));
    folder.write("textures/q.GIF", gif(&[50, 100]));
    for name in ["p_1.png", "p_2.tga", "p_2.glow.png"] {
        folder.paint(&format!("textures/{name}"), [1, 1], |_, _| GREY);
    }
    let game_files = folder.game_files("");
    let id = twinray_formats::GameId::of_path(Path::new("a"));
    let pack = Pack::read(&game_files.pack(&id, ["a.toml"]).unwrap()).unwrap();
    let [packed, own] =
        [GameFiles::from_pack(&pack).unwrap(), game_files].map(|it| it.load("a.toml").unwrap().art);
    assert!(packed == own && ["p", "q"].map(|it| own.textures[it].frames.len()) == [2, 3]);
}
