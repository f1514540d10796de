//! Copies of PNG, JPEG, GIF and WebP files with only the parts that affect their pixels.
//!
//! The decoders accept some files that are cut off, so each function keeps what there is of one.

use image::metadata::Orientation;

/// Splits off the first `length` bytes of `rest`, or all of it if it is shorter.
fn take<'a>(rest: &mut &'a [u8], length: usize) -> &'a [u8] {
    let (taken, after) = rest.split_at(length.min(rest.len()));
    *rest = after;
    taken
}

/// Exif data with only the orientation of `exif`, unless that is upright.
fn orientation_only(exif: &[u8]) -> Option<Vec<u8>> {
    let turn = Orientation::from_exif_chunk(exif).filter(|it| *it != Orientation::NoTransforms)?;
    // A little-endian TIFF header, and a directory of one entry: tag 0x112, with one short.
    let start = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0";
    Some([&start[..], &[turn.to_exif()], &[0; 7]].concat())
}

/// The later frames of an animated PNG are dropped too, since they are never shown.
pub(super) fn png(mut rest: &[u8]) -> Vec<u8> {
    let mut file = take(&mut rest, 8).to_vec();
    while let Some(&[a, b, c, d, ref kind @ ..]) = rest.first_chunk::<8>() {
        let length = u32::from_be_bytes([a, b, c, d]) as usize;
        let chunk = take(&mut rest, length.saturating_add(12));
        match kind {
            b"IHDR" | b"PLTE" | b"tRNS" | b"IDAT" => file.extend(chunk),
            b"eXIf" if let Some(exif) = orientation_only(&chunk[8..]) => {
                let (body, mut crc) = ([kind, &exif[..]].concat(), flate2::Crc::new());
                crc.update(&body);
                let [length, crc] = [exif.len() as u32, crc.sum()].map(u32::to_be_bytes);
                file.extend([&length, &body[..], &crc].concat());
            }
            b"IEND" => break,
            _ => {}
        }
    }
    file.extend(b"\0\0\0\0IEND\xae\x42\x60\x82");
    file
}

/// It stops at the end of the image, after which a phone may have put a video or more pictures.
pub(super) fn jpeg(mut rest: &[u8]) -> Vec<u8> {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: u8 = 0xd9;
    const EXIF: &[u8] = b"Exif\0\0";
    // Within a scan, 0xff is followed by 0 or by a restart marker.
    let is_marker = |pair: &[u8]| pair[0] == 0xff && !matches!(pair[1], 0 | 0xd0..=0xd8 | 0xff);
    let (mut file, mut is_in_scan) = (take(&mut rest, 2).to_vec(), false);
    loop {
        let distance = rest.windows(2).position(is_marker).unwrap_or(rest.len());
        let before = take(&mut rest, distance);
        if is_in_scan {
            file.extend(before);
        }
        let &[_, marker] = take(&mut rest, 2) else { return file };
        let (false, &[high, low]) = (marker == END_OF_IMAGE, take(&mut rest, 2)) else {
            file.extend([0xff, END_OF_IMAGE]);
            return file;
        };
        let body = take(&mut rest, usize::from(u16::from_be_bytes([high, low])).saturating_sub(2));
        let start = |length: usize| &body[..length.min(body.len())];
        let kept = match marker {
            // These three say how the samples are coded. JFIF's header ends with a thumbnail's size.
            0xe0 if body.starts_with(b"JFIF\0") => Some([start(12), &[0, 0]].concat()),
            0xe0 if body.starts_with(b"AVI1\0") => Some(start(5).into()),
            0xee if body.starts_with(b"Adobe") => Some(start(12).into()),
            0xe1 => (body.strip_prefix(EXIF).and_then(orientation_only))
                .map(|exif| [EXIF, &exif].concat()),
            // The headers of frames and scans, and their tables.
            0xc0..=0xdf => Some(body.into()),
            _ => None,
        };
        if let Some(body) = kept {
            file.extend(
                [&[0xff, marker], &(body.len() as u16 + 2).to_be_bytes(), &body[..]].concat(),
            );
        }
        is_in_scan = marker == START_OF_SCAN;
    }
}

pub(super) fn gif(mut rest: &[u8]) -> Vec<u8> {
    const EXTENSION: u8 = b'!';
    const IMAGE: u8 = b',';
    /// The extension with a frame's time and transparency.
    const GRAPHIC_CONTROL: u8 = 0xf9;
    let palette_length = |flags: Option<&u8>| {
        flags.filter(|&flags| flags & 0x80 != 0).map_or(0, |flags| 6 << (flags & 7))
    };
    let header_length = 13 + palette_length(rest.get(10));
    let mut file = take(&mut rest, header_length).to_vec();
    loop {
        let (mut length, is_kept) = match *rest {
            [IMAGE, ..] => (11 + palette_length(rest.get(9)), true),
            [EXTENSION, label, ..] => (2, label == GRAPHIC_CONTROL),
            _ => break,
        };
        // Its data is in sub-blocks, each after its size. An empty one ends them.
        while let Some(&size @ 1..) = rest.get(length) {
            length += 1 + usize::from(size);
        }
        let block = take(&mut rest, length + 1);
        if is_kept {
            file.extend(block);
        }
    }
    // This is the trailer, unless the file is cut off.
    file.extend(rest.first());
    file
}

pub(super) fn webp(file: &[u8]) -> Vec<u8> {
    /// The flags in the `VP8X` chunk that say that the file has a colour profile, Exif data or XMP.
    const METADATA_FLAGS: u8 = 0x2c;
    const EXIF_FLAG: u8 = 0x08;
    let chunks = || {
        let (_, form) = riff_chunks(file).next().unwrap_or_default();
        riff_chunks(form.get(4..).unwrap_or_default())
    };
    let exif = chunks().find(|(kind, _)| kind == b"EXIF");
    let exif = exif.and_then(|(_, exif)| orientation_only(exif));
    let mut form = b"WEBP".to_vec();
    for (kind, mut body) in chunks() {
        let kept = match (&kind, body) {
            (b"VP8X", [flags, others @ ..]) => {
                let kept_flag = if exif.is_some() { flags & EXIF_FLAG } else { 0 };
                [&[flags & !METADATA_FLAGS | kept_flag], others].concat()
            }
            // A frame of an animation is a header, and chunks of its own.
            (b"ANMF", _) => {
                let header = take(&mut body, 16).iter().copied();
                let pixels = riff_chunks(body).filter(|(kind, _)| holds_webp_pixels(kind));
                header.chain(pixels.flat_map(|(kind, body)| riff_chunk(kind, body))).collect()
            }
            _ if &kind == b"ANIM" || holds_webp_pixels(&kind) => body.into(),
            _ => continue,
        };
        form.extend(riff_chunk(kind, &kept));
    }
    form.extend(exif.iter().flat_map(|exif| riff_chunk(*b"EXIF", exif)));
    riff_chunk(*b"RIFF", &form)
}

fn holds_webp_pixels(kind: &[u8; 4]) -> bool {
    matches!(kind, b"VP8 " | b"VP8L" | b"ALPH")
}

/// The kind and the body of each chunk.
fn riff_chunks(mut rest: &[u8]) -> impl Iterator<Item = ([u8; 4], &[u8])> {
    std::iter::from_fn(move || {
        let &[kind, length] = take(&mut rest, 8).as_chunks().0 else { return None };
        let body = take(&mut rest, u32::from_le_bytes(length) as usize);
        take(&mut rest, body.len() % 2);
        Some((kind, body))
    })
}

fn riff_chunk(kind: [u8; 4], body: &[u8]) -> Vec<u8> {
    [&kind, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
}
