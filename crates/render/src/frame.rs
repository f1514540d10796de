//! Frames in the caller's memory.

use glam::IVec2;
use twinray_grid::Rect;
use twinray_scene::Surface;

use crate::units::{same_length, to_cells};
use crate::view::frame_size;
use crate::{Error, Id, Sprite};

/// What one pixel shows: the nearest thing there that is at least half opaque.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Pick {
    /// The sky, or what is beyond the edge of the world.
    #[default]
    Nothing,
    /// The floor of this cell.
    Floor([u16; 2]),
    /// Its ceiling.
    Ceiling([u16; 2]),
    /// An upright face of this cell: a wall, a door, a grating, or a side of its floor or ceiling.
    Wall([u16; 2]),
    /// The top of the wall or the roof in this cell, seen from above.
    Top([u16; 2]),
    /// A sprite.
    Sprite(Id<Sprite>),
}

impl Pick {
    /// The pick for `surface`, in a world of `size` whose scene had `sprites`.
    fn of(surface: Surface, size: IVec2, sprites: &[Id<Sprite>]) -> Self {
        let (pick, cell): (fn([u16; 2]) -> Self, IVec2) = match surface.kind() {
            _ if let Some(index) = surface.sprite() => {
                return sprites.get(index).map_or(Self::Nothing, |&id| Self::Sprite(id));
            }
            Surface::SKY => return Self::Nothing,
            Surface::FLOOR if surface.is_above() => (Self::Top, surface.cell()),
            Surface::FLOOR => (Self::Floor, surface.cell()),
            Surface::CEILING => (Self::Ceiling, surface.cell()),
            _ => (Self::Wall, surface.owner()),
        };
        if Rect::new(IVec2::ZERO, size).contains(cell) {
            pick([cell.x as u16, cell.y as u16])
        } else {
            Self::Nothing
        }
    }
}

/// The caller's memory for one picture. Each slice goes row by row from the top, with no padding.
#[derive(Debug)]
pub struct Frame<'a> {
    size: [u32; 2],
    rgba: &'a mut [u8],
    depths: Option<&'a mut [f32]>,
    picks: Option<&'a mut [Pick]>,
}

impl<'a> Frame<'a> {
    /// A frame from 1×1 to 7680×4320, with 4 bytes of `rgba` for each pixel. Alpha is always 255.
    pub fn new(width: u32, height: u32, rgba: &'a mut [u8]) -> Self {
        Self { size: [width, height], rgba, depths: None, picks: None }
    }

    /// Also asks for the depth of each pixel's [`Pick`]: how far it is ahead of the camera, along the
    /// yaw. That of [`Pick::Nothing`] is infinite.
    #[must_use]
    pub fn with_depths(self, depths: &'a mut [f32]) -> Self {
        Self { depths: Some(depths), ..self }
    }

    /// Also asks for what each pixel shows.
    #[must_use]
    pub fn with_picks(self, picks: &'a mut [Pick]) -> Self {
        Self { picks: Some(picks), ..self }
    }

    /// Its size, if that and the lengths of its slices are right.
    pub(crate) fn size(&self) -> Result<IVec2, Error> {
        let size = frame_size(self.size[0], self.size[1])?;
        let area = size.element_product() as usize;
        same_length("bytes of RGBA", 4 * area, self.rgba.len())?;
        same_length("depths", area, self.depths.as_ref().map_or(area, |it| it.len()))?;
        same_length("picks", area, self.picks.as_ref().map_or(area, |it| it.len()))?;
        Ok(size)
    }

    pub(crate) fn needs_picks(&self) -> bool {
        self.depths.is_some() || self.picks.is_some()
    }

    pub(crate) fn write_pixels(&mut self, pixels: &[u32]) {
        for (rgba, pixel) in self.rgba.as_chunks_mut().0.iter_mut().zip(pixels) {
            *rgba =
                ((pixel & 0xff_00ff).rotate_left(16) | pixel & 0xff00 | 0xff00_0000).to_le_bytes();
        }
    }

    /// Writes the depths and the picks, for a world of `size` whose scene had `sprites`.
    pub(crate) fn write_picks(
        &mut self,
        picks: &[twinray_scene::Pick],
        size: IVec2,
        sprites: &[Id<Sprite>],
    ) {
        for (target, pick) in self.depths.iter_mut().flat_map(|it| it.iter_mut()).zip(picks) {
            let is_nothing = pick.depth == twinray_scene::Pick::SKY_DEPTH;
            *target = if is_nothing { f32::INFINITY } else { to_cells(pick.depth) };
        }
        for (target, pick) in self.picks.iter_mut().flat_map(|it| it.iter_mut()).zip(picks) {
            *target = Pick::of(pick.surface, size, sprites);
        }
    }
}
