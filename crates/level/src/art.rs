//! The decoded images that a level names.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::IVec2;
use twinray_font::Fonts;

/// A rectangle of pixels, from 1×1 to 4096×4096. Copies share the pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DecodedImage {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Red, green, blue and straight alpha, row by row from the top.
    pub pixels: Arc<[[u8; 4]]>,
    /// How emissive each pixel is: at 255 it ignores light and fog. Empty if no pixel glows.
    pub glow: Arc<[u8]>,
}

/// The still or animated image on a wall, a floor, a ceiling or the sky.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Texture {
    /// The frames, which loop. There is at least one.
    pub frames: Vec<DecodedImage>,
    /// How long each frame is shown: at least 1.
    pub ticks_per_frame: u32,
}

/// One state of a sprite, such as walking.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip {
    /// The name that things use to choose it.
    pub name: String,
    /// Indices of [`Sheet::frames`], shown in turn. There is at least one.
    pub frames: Vec<usize>,
    /// How long each frame is shown: at least 1.
    pub ticks_per_frame: u32,
    /// Whether it loops. Otherwise it stays on its last frame.
    pub looping: bool,
}

/// A sprite from every side and in every state. A plain image is a sheet of one frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    /// For each frame, its image from each side that is drawn; all are of one size. The first is
    /// the front, and in each next one the figure has turned further toward the image's left.
    pub frames: Vec<Vec<DecodedImage>>,
    /// How many sides it can be seen from: at least 1.
    pub directions: usize,
    /// If set, a frame holds only the `directions / 2 + 1` sides from front to back, and the others
    /// are their mirror images.
    pub mirrored: bool,
    /// The point that stands at the thing's position, in pixels from an image's top left corner.
    /// `None` is the middle of the bottom edge.
    pub anchor: Option<IVec2>,
    /// There is at least one.
    pub clips: Vec<Clip>,
}

/// All the images that one level needs, by the names that it uses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Art {
    /// For walls, doors, overlays, floors, ceilings and the sky.
    pub textures: BTreeMap<String, Texture>,
    /// For things.
    pub sprites: BTreeMap<String, Sheet>,
    /// For text.
    pub fonts: Fonts,
}

impl Art {
    /// Every frame of every texture, and then of every sprite from every side.
    pub fn images(&self) -> impl Iterator<Item = &DecodedImage> {
        let frames = self.textures.values().flat_map(|texture| &texture.frames);
        frames.chain(self.sprites.values().flat_map(|sheet| sheet.frames.iter().flatten()))
    }
}

impl From<DecodedImage> for Texture {
    fn from(image: DecodedImage) -> Self {
        Self { frames: vec![image], ticks_per_frame: 1 }
    }
}

impl From<DecodedImage> for Sheet {
    fn from(image: DecodedImage) -> Self {
        let idle = Clip { name: "idle".into(), frames: vec![0], ticks_per_frame: 1, looping: true };
        Self {
            frames: vec![vec![image]],
            directions: 1,
            mirrored: false,
            anchor: None,
            clips: vec![idle],
        }
    }
}
