//! Lays frames and samples out as the files of a game folder.

use std::io::Cursor;

use anyhow::Result;
use flac_codec::encode::{FlacSampleWriter, Options};
use glam::{UVec2, uvec2};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, GrayImage, Luma, Rgba, RgbaImage};

use super::float_image::{FloatImage, Pixel};
use super::signal::RATE;

/// A finished texture, sprite or sound.
pub(super) enum Asset {
    Sheet(Sheet),
    Sound(Vec<i16>),
}

/// A texture or a sprite sheet.
pub(super) struct Sheet {
    /// Rows of frames, all of one size.
    rows: Vec<Vec<FloatImage>>,
    /// The lines of `NAME.toml` that follow its format, if it needs one.
    description: Option<String>,
}

/// One state of a sprite.
pub(super) struct SpriteState {
    name: &'static str,
    ticks_per_frame: u32,
    /// For each frame, its picture from each direction.
    frames: Vec<Vec<FloatImage>>,
    /// Which of the frames is shown at each step. One is held by being named again.
    order: Vec<usize>,
    looping: bool,
}

impl SpriteState {
    pub(super) fn looping(
        name: &'static str,
        ticks_per_frame: u32,
        frames: impl IntoIterator<Item = Vec<FloatImage>>,
    ) -> Self {
        let frames = Vec::from_iter(frames);
        Self { name, ticks_per_frame, order: (0..frames.len()).collect(), frames, looping: true }
    }

    /// One that stays on its last frame.
    pub(super) fn once(
        name: &'static str,
        ticks_per_frame: u32,
        frames: impl IntoIterator<Item = Vec<FloatImage>>,
    ) -> Self {
        Self { looping: false, ..Self::looping(name, ticks_per_frame, frames) }
    }

    pub(super) fn in_order(self, order: &[usize]) -> Self {
        Self { order: order.to_vec(), ..self }
    }
}

/// How many sides a figure is seen from.
pub(super) const DIRECTIONS: u32 = 8;

/// The contents of one of an asset's files.
pub(super) enum FileContents {
    Image(DynamicImage),
    Sound(Vec<i16>),
    Text(String),
}

/// Calls `frame` at `count` even steps through a loop that runs from 0 to 1.
pub(super) fn cycle<T>(count: u32, frame: impl Fn(f32) -> T) -> Vec<T> {
    (0..count).map(|step| frame(step as f32 / count as f32)).collect()
}

impl From<FloatImage> for Asset {
    fn from(image: FloatImage) -> Self {
        Self::Sheet(Sheet { rows: vec![vec![image]], description: None })
    }
}

impl Asset {
    /// Rows of frames with no sheet's file, for a game whose sheets are cut in Studio.
    pub(super) fn grid(rows: Vec<Vec<FloatImage>>) -> Self {
        Self::Sheet(Sheet { rows, description: None })
    }

    /// An animated texture.
    pub(super) fn strip(ticks_per_frame: u32, frames: Vec<FloatImage>) -> Self {
        let description =
            format!("frames = {}\nticks_per_frame = {ticks_per_frame}\n", frames.len());
        let frames = frames.into_iter().map(|frame| frame.quantised(64.0)).collect();
        Self::Sheet(Sheet { rows: vec![frames], description: Some(description) })
    }

    /// An animated sprite that looks the same from every side.
    pub(super) fn flipbook(ticks_per_frame: u32, frames: Vec<FloatImage>) -> Self {
        let frames = frames.into_iter().map(|frame| vec![frame]);
        Self::sheet(vec![SpriteState::looping("idle", ticks_per_frame, frames)])
    }

    /// A sprite with several states or directions. Fewer sides than [`DIRECTIONS`] are mirrored.
    pub(super) fn sheet(states: Vec<SpriteState>) -> Self {
        let first = &states[0].frames[0];
        let sides = match first.len() as u32 {
            drawn @ (1 | DIRECTIONS) => format!("directions = {drawn}"),
            _ => format!("directions = {DIRECTIONS}\nmirrored = true"),
        };
        let mut description = format!("cell = {}\n{sides}\n", first[0].size);
        let mut rows = Vec::new();
        for SpriteState { name, ticks_per_frame, frames, order, looping } in states {
            let numbers = Vec::from_iter(order.iter().map(|frame| rows.len() + frame));
            description += &format!(
                "\n[[states]]\nname = \"{name}\"\nframes = {numbers:?}\n\
                 ticks_per_frame = {ticks_per_frame}\nlooping = {looping}\n"
            );
            rows.extend(frames);
        }
        Self::Sheet(Sheet { rows, description: Some(description) })
    }

    /// The name and contents of each of its files.
    pub(super) fn files(self, name: &str) -> Vec<(String, FileContents)> {
        match self {
            Self::Sheet(sheet) => sheet.files(name),
            Self::Sound(samples) => vec![(format!("{name}.flac"), FileContents::Sound(samples))],
        }
    }
}

impl Sheet {
    /// The picture, and its glow map and description if it has them.
    fn files(&self, name: &str) -> Vec<(String, FileContents)> {
        let size = self.rows[0][0].size * uvec2(self.rows[0].len() as u32, self.rows.len() as u32);
        let picture = RgbaImage::from_fn(size.x, size.y, |x, y| {
            let Pixel { colour, alpha, .. } = self.at(uvec2(x, y));
            Rgba([colour.x, colour.y, colour.z, alpha].map(byte))
        });
        let glow =
            GrayImage::from_fn(size.x, size.y, |x, y| Luma([byte(self.at(uvec2(x, y)).glow)]));

        let mut files = vec![(format!("{name}.png"), FileContents::Image(picture.into()))];
        if glow.iter().any(|&glow| glow > 0) {
            files.push((format!("{name}.glow.png"), FileContents::Image(glow.into())));
        }
        if let Some(lines) = &self.description {
            files
                .push((format!("{name}.toml"), FileContents::Text(format!("format = 1\n{lines}"))));
        }
        files
    }

    fn at(&self, place: UVec2) -> Pixel {
        let cell = self.rows[0][0].size;
        let pixel =
            self.rows[(place.y / cell.y) as usize][(place.x / cell.x) as usize].at(place % cell);
        if byte(pixel.alpha) == 0 { Pixel::default() } else { pixel }
    }
}

fn byte(share: f32) -> u8 {
    (share * 255.0).round() as u8
}

/// A FLAC file of `samples`. It is lossless, and under half the size of a compressed WAV.
fn flac(samples: &[i16]) -> Result<Vec<u8>> {
    let (mut bytes, options) =
        (Cursor::new(Vec::new()), Options::best().no_padding().no_seektable());
    let mut writer = FlacSampleWriter::new(&mut bytes, options, RATE, 16, 1, None)?;
    writer.write(&Vec::from_iter(samples.iter().copied().map(i32::from)))?;
    writer.finalize()?;
    Ok(bytes.into_inner())
}

impl FileContents {
    /// The bytes of the file.
    pub(super) fn encode(self) -> Result<Vec<u8>> {
        match self {
            Self::Text(text) => Ok(text.into_bytes()),
            Self::Sound(samples) => flac(&samples),
            Self::Image(picture) => {
                // Which filter gives the smallest file varies, by up to a fifth.
                let filters =
                    [FilterType::NoFilter, FilterType::Sub, FilterType::Up, FilterType::Adaptive];
                let files = filters.into_iter().map(|filter| {
                    let mut bytes = Vec::new();
                    let encoder =
                        PngEncoder::new_with_quality(&mut bytes, CompressionType::Best, filter);
                    picture.write_with_encoder(encoder).map(|()| bytes)
                });
                let files = files.collect::<Result<Vec<_>, _>>()?;
                Ok(files.into_iter().min_by_key(Vec::len).unwrap_or_default())
            }
        }
    }
}
