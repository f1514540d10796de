//! Removing the metadata of image files.

use std::path::Path;

use twinray_formats::{decode_image_file, image_without_metadata};

use crate::damage::assert_image_survives;

const SECRET: &[u8] = b"SECRET";

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/images").join(name))
        .unwrap()
}

/// Exif data that turns the image a quarter, with [`SECRET`] after its one entry.
fn exif() -> Vec<u8> {
    [b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0", SECRET].concat()
}

/// `file` with `parts` put in at `offset`, and [`SECRET`] after its end.
fn with(file: &[u8], offset: usize, parts: &[Vec<u8>]) -> Vec<u8> {
    [&file[..offset], &parts.concat(), &file[offset..], SECRET].concat()
}

/// Checks that `file` loses [`SECRET`] and no pixel, and that damage to it is safe. Returns what is
/// left.
fn assert_cleaned(name: &str, file: &[u8]) -> Vec<u8> {
    let cleaned = image_without_metadata(Path::new(name), file).unwrap().unwrap();
    assert!(!cleaned.windows(SECRET.len()).any(|window| window == SECRET), "{name}");
    assert!(cleaned.len() < file.len(), "{name}");
    assert!(decode_image_file(name, &cleaned).unwrap() == decode_image_file(name, file).unwrap());
    assert_image_survives(name, file);
    cleaned
}

fn is_turned(name: &str, file: &[u8]) -> bool {
    decode_image_file(name, file).unwrap() != decode_image_file(name, &sample(name)).unwrap()
}

#[test]
fn a_png_loses_its_text_and_its_exif_data_but_is_still_turned() {
    let chunk = |kind: &[u8], body: &[u8]| {
        let mut crc = flate2::Crc::new();
        crc.update(&[kind, body].concat());
        [&(body.len() as u32).to_be_bytes(), kind, body, &crc.sum().to_be_bytes()].concat()
    };
    let chunks = [chunk(b"tEXt", b"By\0SECRET"), chunk(b"prVt", SECRET), chunk(b"eXIf", &exif())];
    let cleaned = assert_cleaned("still.png", &with(&sample("still.png"), 33, &chunks));
    assert!(is_turned("still.png", &cleaned));
}

#[test]
fn a_jpeg_loses_its_exif_data_xmp_comments_and_thumbnails_but_is_still_turned() {
    let segment = |marker: u8, body: &[u8]| {
        [&[0xff, marker], &(body.len() as u16 + 2).to_be_bytes(), body].concat()
    };
    let segments = [
        segment(0xe0, b"JFIF\0\x01\x01\0\0\x01\0\x01\x02\x01SECRET"),
        segment(0xe1, &[b"Exif\0\0", &exif()[..], b"\xff\xd8\xff\xd9"].concat()),
        segment(0xe1, b"http://ns.adobe.com/xap/1.0/\0SECRET"),
        segment(0xed, SECRET),
        segment(0xfe, SECRET),
    ];
    for name in ["baseline.jpg", "progressive.jpg", "grey.jpg"] {
        assert!(is_turned(name, &assert_cleaned(name, &with(&sample(name), 2, &segments))));
    }
    let file = sample("progressive.jpg");
    let last_scan = file.windows(2).rposition(|marker| marker == b"\xff\xda").unwrap();
    assert_cleaned("progressive.jpg", &with(&file, last_scan, &segments[4..]));
}

#[test]
fn a_gif_loses_its_comments_and_its_applications_data() {
    let file = sample("animated.gif");
    let blocks = [b"!\xfe\x06SECRET\0".to_vec(), b"!\xff\x0bXMP DataXMP\x06SECRET\0".to_vec()];
    assert_cleaned("animated.gif", &with(&file, file.len() - 1, &blocks));
}

#[test]
fn a_webp_loses_its_exif_data_and_xmp() {
    let chunk =
        |kind: &[u8], body: &[u8]| [kind, &(body.len() as u32).to_le_bytes(), body].concat();
    for name in ["lossy.webp", "lossless.webp", "animated.webp"] {
        let (file, image) = (sample(name), &decode_image_file(name, &sample(name)).unwrap()[0]);
        let mut chunks = file[12..].to_vec();
        if !chunks.starts_with(b"VP8X") {
            let [width, height] = [image.width - 1, image.height - 1].map(u32::to_le_bytes);
            let header = [&[0x10, 0, 0, 0], &width[..3], &height[..3]].concat();
            let has_alpha = chunks.starts_with(b"VP8L");
            chunks.splice(..0, chunk(b"VP8X", &header));
            chunks[8] *= u8::from(has_alpha);
        }
        chunks[8] |= 0x0c;
        let form =
            [b"WEBP", &chunks[..], &chunk(b"EXIF", &exif()), &chunk(b"XMP ", SECRET)].concat();
        let cleaned = assert_cleaned(name, &chunk(b"RIFF", &form));
        assert_eq!(is_turned(name, &cleaned), name != "animated.webp");
    }
}

#[test]
fn a_tga_and_a_bmp_lose_all_but_their_pixels() {
    let mut tga = sample("still.tga");
    tga[0] += SECRET.len() as u8;
    assert_cleaned("still.tga", &with(&tga, 18, &[SECRET.into()]));
    assert_cleaned("still.bmp", &with(&sample("still.bmp"), 0, &[]));
}

#[test]
fn a_file_that_is_cut_off_anywhere_keeps_its_pixels_or_is_no_image() {
    let mut decoded = 0;
    for name in ["still.png", "grey.jpg", "animated.gif", "animated.webp", "lossless.webp"] {
        let file = sample(name);
        for length in (0..file.len()).step_by(7).chain(file.len() - 14..file.len()) {
            let cleaned = image_without_metadata(Path::new(name), &file[..length]).unwrap();
            if let Ok(images) = decode_image_file(name, &file[..length]) {
                assert!(decode_image_file(name, &cleaned.unwrap()).unwrap() == images);
                decoded += 1;
            }
        }
    }
    assert!(decoded > 0, "no file that was cut off could be decoded");
}
