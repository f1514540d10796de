//! A game's icon, for its window and its exported program.

use std::io::Cursor;

use image::{ImageFormat, ImageReader, Limits, RgbaImage};

use twinray_formats::GameFiles;

use crate::{Error, Result};

/// The greatest width and height of an icon's picture, as of any other image.
const MAX_SIDE: u32 = 4096;

/// A game's own picture, or by default Twinray's icon.
#[derive(Clone, Debug, Default)]
pub struct Icon(Option<RgbaImage>);

impl Icon {
    /// The name of a game's own picture, beside `game.toml`.
    pub const FILE: &str = twinray_formats::ICON_FILE;

    /// The icon of a game: the sprite that its theme names, or else its [file](Self::FILE).
    pub fn of_game(game: &GameFiles) -> Result<Self> {
        if let Some(sprite) = &game.rules()?.theme.icon {
            let sheet = game.sprite(sprite)?;
            let first = &sheet.frames[sheet.clips[0].frames[0]][0];
            let pixels = first.pixels.as_flattened().to_vec();
            return Ok(Self(RgbaImage::from_raw(first.width, first.height, pixels)));
        }
        let path = game.game_folder().map(|folder| folder.join(Self::FILE));
        let Some(path) = path.filter(|path| path.is_file()) else { return Ok(Self::default()) };
        let decode = || {
            let (mut reader, mut limits) =
                (ImageReader::open(&path)?.with_guessed_format()?, Limits::default());
            (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
            reader.limits(limits);
            reader.decode()
        };
        decode().map(|picture| Self(Some(picture.into_rgba8()))).map_err(|cause| {
            let advice = format!("save it as a PNG of at most {MAX_SIDE}×{MAX_SIDE}, or delete it");
            Error::Refused(path.clone(), format!("cannot be the game's icon ({cause}); {advice}"))
        })
    }

    /// The icon as RGBA bytes, `side` pixels square. A picture that is not square is centred.
    pub fn rgba(&self, side: u32) -> Vec<u8> {
        match &self.0 {
            Some(picture) => scaled(picture, side),
            None => twinray_resources::builtin_icon(side),
        }
    }

    /// The icon as a PNG file, `side` pixels square.
    pub fn png(&self, side: u32) -> Vec<u8> {
        let picture = RgbaImage::from_raw(side, side, self.rgba(side)).expect("it is that size");
        let mut file = Cursor::new(Vec::new());
        picture.write_to(&mut file, ImageFormat::Png).expect("it is written to memory");
        file.into_inner()
    }
}

/// Scales with a box filter, so that small pixel art stays sharp. Colours are weighted by their
/// alpha, so that those of transparent pixels do not show at the edges.
fn scaled(picture: &RgbaImage, side: u32) -> Vec<u8> {
    let (width, height) = picture.dimensions();
    let square = width.max(height);
    let (left, top) = ((square - width) / 2, (square - height) / 2);
    let covered = |pixel: u32| {
        let start = pixel * square / side;
        start..((pixel + 1) * square / side).max(start + 1)
    };
    let mut rgba = Vec::new();
    for (columns, rows) in (0..side * side).map(|it| (covered(it % side), covered(it / side))) {
        let (mut colour, mut alpha) = ([0_u64; 3], 0_u64);
        for (x, y) in rows.clone().flat_map(|y| columns.clone().map(move |x| (x, y))) {
            if let Some(own) = picture.get_pixel_checked(x.wrapping_sub(left), y.wrapping_sub(top))
            {
                let weight = u64::from(own[3]);
                colour = [0, 1, 2].map(|it| colour[it] + u64::from(own[it]) * weight);
                alpha += weight;
            }
        }
        rgba.extend(colour.map(|channel| (channel / alpha.max(1)) as u8));
        rgba.push((alpha / (columns.len() * rows.len()) as u64) as u8);
    }
    rgba
}

#[cfg(test)]
mod tests {
    use super::*;

    const RED: [u8; 4] = [255, 0, 0, 255];

    #[test]
    fn a_transparent_pixels_colour_never_shows() {
        let pixels = [RED, [0, 255, 0, 0], [0, 255, 0, 0], RED].concat();
        assert_eq!(scaled(&RgbaImage::from_raw(2, 2, pixels).unwrap(), 1), [255, 0, 0, 127]);
    }

    #[test]
    fn a_small_picture_stays_sharp_and_is_centred() {
        let scaled = scaled(&RgbaImage::from_raw(1, 3, RED.repeat(3)).unwrap(), 6);
        assert_eq!(scaled, [[0; 4], [0; 4], RED, RED, [0; 4], [0; 4]].concat().repeat(6));
    }
}
