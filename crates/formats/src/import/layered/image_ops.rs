//! Image operations that turn a top-down tile into a wall, a floor or a sprite.

use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};

/// The side of a texture that is made from a slanted face.
const UNPROJECTED_SIDE: u32 = 64;

/// The red, green, blue and alpha of `#rrggbb` or `#aarrggbb`. The `#` is optional.
pub(super) fn parse_colour(text: &str) -> Option<[u8; 4]> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some([red, green, blue, u8::MAX]),
        8 => Some([red, green, blue, alpha]),
        _ => None,
    }
}

/// Flips a tile as Tiled does, which is diagonally first.
pub(super) fn flipped(mut image: RgbaImage, [across, down, diagonally]: [bool; 3]) -> RgbaImage {
    if diagonally {
        image = RgbaImage::from_fn(image.height(), image.width(), |x, y| *image.get_pixel(y, x));
    }
    if across {
        imageops::flip_horizontal_in_place(&mut image);
    }
    if down {
        imageops::flip_vertical_in_place(&mut image);
    }
    image
}

/// Multiplies each channel by that of `tint`, where 255 is 1.
pub(super) fn tinted(mut image: RgbaImage, tint: [u8; 4]) -> RgbaImage {
    if tint != [u8::MAX; 4] {
        image.pixels_mut().for_each(|Rgba(pixel)| *pixel = product(*pixel, tint));
    }
    image
}

pub(super) fn product(one: [u8; 4], other: [u8; 4]) -> [u8; 4] {
    std::array::from_fn(|index| (u32::from(one[index]) * u32::from(other[index]) / 255) as u8)
}

pub(super) fn resized(image: RgbaImage, (width, height): (u32, u32)) -> RgbaImage {
    if image.dimensions() == (width, height) {
        return image;
    }
    imageops::resize(&image, width, height, FilterType::Nearest)
}

/// Crops the transparent margins.
pub(super) fn trimmed(image: RgbaImage) -> RgbaImage {
    let shown = image.enumerate_pixels().filter(|(.., pixel)| pixel.0[3] > 127);
    let bounds = shown.map(|(x, y, _)| [x, y, x, y]).reduce(|all, one| {
        [all[0].min(one[0]), all[1].min(one[1]), all[2].max(one[2]), all[3].max(one[3])]
    });
    let Some([left, top, right, bottom]) = bounds else { return image };
    imageops::crop_imm(&image, left, top, right - left + 1, bottom - top + 1).to_image()
}

/// The alpha-weighted mean colour, or grey if nothing is visible.
pub(super) fn mean(pixels: impl Iterator<Item = [u8; 4]>) -> [u8; 3] {
    let (mut sums, mut weight) = ([0u64; 3], 0);
    for [red, green, blue, alpha] in pixels.map(|pixel| pixel.map(u64::from)) {
        sums = [sums[0] + red * alpha, sums[1] + green * alpha, sums[2] + blue * alpha];
        weight += alpha;
    }
    sums.map(|sum| sum.checked_div(weight).unwrap_or(96) as u8)
}

/// Composites an image over its own mean colour, since a wall or a floor cannot have holes.
pub(super) fn filled(mut image: RgbaImage) -> RgbaImage {
    let behind = mean(image.pixels().map(|pixel| pixel.0));
    for Rgba(pixel) in image.pixels_mut() {
        let alpha = u32::from(std::mem::replace(&mut pixel[3], u8::MAX));
        for (own, behind) in pixel.iter_mut().zip(behind) {
            *own = ((u32::from(*own) * alpha + u32::from(behind) * (255 - alpha)) / 255) as u8;
        }
    }
    image
}

/// One face of an isometric tile, made square: its left side if `upright` and it is a block, and
/// otherwise its top. `cell` is the size of the map's diamonds.
pub(super) fn unprojected(tile: RgbaImage, cell: [u32; 2], upright: bool) -> RgbaImage {
    let tile = trimmed(tile);
    let [width, height] = [tile.width(), tile.height()].map(u64::from);
    let diamond = (width * u64::from(cell[1]) / u64::from(cell[0])).min(height);
    let side = height - diamond;
    // Places on the face are in halves of a texel, so that they fall on the texels' middles.
    let whole = 2 * u64::from(UNPROJECTED_SIDE);
    RgbaImage::from_fn(UNPROJECTED_SIDE, UNPROJECTED_SIDE, |u, v| {
        let [u, v] = [u, v].map(|texel| 2 * u64::from(texel) + 1);
        let (x, y) = if upright && 2 * side >= diamond {
            (width * u, diamond * (whole + u) + 2 * side * v)
        } else {
            (width * (whole + u - v), diamond * (u + v))
        };
        *tile.get_pixel((x / (2 * whole)) as u32, (y / (2 * whole)) as u32)
    })
}

/// A corpse frame: the image squashed into its lowest quarter.
pub(super) fn corpse(image: &RgbaImage) -> RgbaImage {
    let (width, height) = image.dimensions();
    let heap = resized(image.clone(), (width, height.div_ceil(4)));
    let mut frame = RgbaImage::new(width, height);
    imageops::replace(&mut frame, &heap, 0, (height - heap.height()).into());
    frame
}
