//! The pictures that imgui's texture numbers stand for.

use std::collections::HashMap;

use glam::IVec2;
use imgui::TextureId;
use twinray_level::Picture;

/// A rectangle of pixels, at least 1×1.
#[derive(Clone, Debug)]
pub struct Bitmap {
    /// In pixels.
    pub size: IVec2,
    /// `0xAARRGGBB`, row by row from the top.
    pub pixels: Vec<u32>,
    /// Whether it hides all that is behind it, whatever its alpha says.
    pub is_opaque: bool,
}

impl Bitmap {
    /// One of red, green, blue and alpha bytes.
    pub fn from_rgba(size: IVec2, pixels: &[[u8; 4]]) -> Self {
        let pixels = pixels.iter().map(|&[r, g, b, a]| u32::from_be_bytes([a, r, g, b]));
        Self { size, pixels: pixels.collect(), is_opaque: false }
    }

    /// `picture` at another size. Each pixel is the mean of those that it covers.
    pub fn scaled(picture: &Picture, size: IVec2) -> Self {
        let whole = IVec2::new(picture.width as i32, picture.height as i32);
        let mean = |place: IVec2| {
            let first = place * whole / size;
            let end = ((place + 1) * whole / size).max(first + 1);
            let mut sums = [0u64; 4];
            for at in twinray_grid::places(first, end) {
                let [r, g, b, a] = picture.pixels[(at.y * whole.x + at.x) as usize].map(u64::from);
                sums = [sums[0] + r * a, sums[1] + g * a, sums[2] + b * a, sums[3] + a];
            }
            let [r, g, b, _] = sums.map(|sum| (sum / sums[3].max(1)) as u8);
            [r, g, b, (sums[3] / (end - first).element_product() as u64) as u8]
        };
        Self::from_rgba(size, &Vec::from_iter(twinray_grid::places(IVec2::ZERO, size).map(mean)))
    }
}

/// Every picture that the interface can show.
#[derive(Default)]
pub struct Pictures {
    /// Each with a number that no other picture has had.
    entries: HashMap<TextureId, (Bitmap, u64)>,
    stamps: u64,
    ids: usize,
}

impl Pictures {
    /// The glyphs.
    pub const FONT: TextureId = TextureId::new(0);
    /// The game view. On the GPU its pixels are never here.
    pub const GAME_VIEW: TextureId = TextureId::new(1);
    /// The map's cells.
    pub const MAP: TextureId = TextureId::new(2);

    /// Keeps `bitmap` under a new number.
    pub fn add(&mut self, bitmap: Bitmap) -> TextureId {
        self.ids += 1;
        let id = TextureId::new(Self::MAP.id() + self.ids);
        self.set(id, bitmap);
        id
    }

    /// Replaces a picture.
    pub fn set(&mut self, id: TextureId, bitmap: Bitmap) {
        self.stamps += 1;
        self.entries.insert(id, (bitmap, self.stamps));
    }

    /// Takes a picture out.
    pub fn remove(&mut self, id: TextureId) -> Option<Bitmap> {
        Some(self.entries.remove(&id)?.0)
    }

    /// A picture.
    pub fn get(&self, id: TextureId) -> Option<&Bitmap> {
        Some(&self.entries.get(&id)?.0)
    }

    /// The game view's picture, at `size`, to be drawn in.
    pub fn game_view(&mut self, size: IVec2) -> &mut Bitmap {
        if self.get(Self::GAME_VIEW).is_none_or(|bitmap| bitmap.size != size) {
            let pixels = vec![0; size.element_product() as usize];
            self.set(Self::GAME_VIEW, Bitmap { size, pixels, is_opaque: true });
        }
        &mut self.entries.get_mut(&Self::GAME_VIEW).expect("it was just set").0
    }

    pub(super) fn stamped(&self) -> impl Iterator<Item = (TextureId, &Bitmap, u64)> {
        self.entries.iter().map(|(&id, (bitmap, stamp))| (id, bitmap, *stamp))
    }
}
