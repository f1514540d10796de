//! Writing an Aseprite file of one layer.
//!
//! It stays an Aseprite file because no other format has tags, and a sheet's own file may leave its
//! states and timing to the image.

use std::io::Write;

use aseprite_loader::binary::chunks::tags::{AnimationDirection, Tag};
use aseprite_loader::binary::file::parse_file;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use image::RgbaImage;

use crate::assets::file::aseprite::MAGIC;

const HEADER_BYTES: usize = 128;
const FRAME: u16 = 0xf1fa;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;

/// A file with the timing and the tags of `original`, whose blended frames are `frames`.
pub(super) fn write(original: &[u8], frames: &[RgbaImage]) -> Option<Vec<u8>> {
    let original = parse_file(original).ok()?;
    let size = words(&[original.header.width, original.header.height]);
    // After the size come the bits a pixel, and the flag that layers have an opacity.
    let mut header = [&MAGIC[..], &words(&[frames.len() as u16]), &size, &words(&[32, 1])].concat();
    header.resize(HEADER_BYTES - 4, 0);
    let mut parts = vec![header];
    for (index, (frame, image)) in original.frames.iter().zip(frames).enumerate() {
        let mut chunks = if index == 0 { vec![layer(), tags(&original.tags)] } else { Vec::new() };
        chunks.push(cel(&size, image)?);
        let count = chunks.len() as u16;
        parts.push(sized(&[words(&[FRAME, count, frame.duration, 0, count, 0]), chunks.concat()]));
    }
    Some(sized(&parts))
}

/// A visible, opaque layer that blends normally.
fn layer() -> Vec<u8> {
    sized(&[words(&[LAYER, 1, 0, 0, 0, 0, 0, u8::MAX.into(), 0]), text("Flattened")])
}

/// An opaque, compressed cel that covers its frame.
fn cel(size: &[u8], image: &RgbaImage) -> Option<Vec<u8>> {
    let mut pixels = ZlibEncoder::new(Vec::new(), Compression::default());
    pixels.write_all(image).ok()?;
    let (place, kind) = (words(&[CEL, 0, 0, 0]), words(&[2, 0]));
    Some(sized(&[place, vec![u8::MAX], kind, vec![0; 5], size.into(), pixels.finish().ok()?]))
}

fn tags(tags: &[Tag<'_>]) -> Vec<u8> {
    let tag = |tag: &Tag<'_>| {
        let direction = match tag.animation_direction {
            AnimationDirection::Forward | AnimationDirection::Unknown(_) => 0,
            AnimationDirection::Reverse => 1,
            AnimationDirection::PingPong => 2,
            AnimationDirection::PingPongReverse => 3,
        };
        let frames = words(&[*tag.frames.start(), *tag.frames.end()]);
        [frames, vec![direction], words(&[tag.animation_repeat]), vec![0; 10], text(tag.name)]
            .concat()
    };
    sized(&[words(&[TAGS, tags.len() as u16]), vec![0; 8], tags.iter().flat_map(tag).collect()])
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn text(text: &str) -> Vec<u8> {
    [words(&[text.len() as u16]), text.into()].concat()
}

/// `parts`, after a length that counts itself.
fn sized(parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    [&(body.len() as u32 + 4).to_le_bytes()[..], &body].concat()
}
