//! Sprite sheets whose images are in the atlas.

use std::collections::BTreeMap;

use glam::IVec2;
use twinray_fixed::wide::mul_div;
use twinray_fixed::{Angle, Rgb, to_local};
use twinray_grid::Rect;
use twinray_level::{Art, Clip, Sheet};
use twinray_scene::{Blit, Sprite, TextureId};

use crate::assets::atlas_cache::AtlasCache;

/// A sprite sheet whose frames are textures in the atlas.
#[derive(Debug)]
pub(crate) struct AtlasSheet {
    frames: Vec<Vec<TextureId>>,
    clips: Vec<Clip>,
    /// For each direction, where its viewer stands when the figure faces east.
    viewpoints: Vec<IVec2>,
    /// The size of its textures.
    pub(crate) pixels: IVec2,
    /// The part of its first texture that is not transparent, or all of it if that is tiny.
    opaque: Rect,
    /// The point that stands on the floor, in half pixels.
    anchor: IVec2,
    /// The mean colour of its first texture, made as bright as it can be.
    pub(crate) hue: Rgb,
}

/// All the sheets of a level's art.
#[derive(Debug, Default)]
pub(crate) struct AtlasSheets {
    pub(crate) all: Vec<AtlasSheet>,
    indices: BTreeMap<String, usize>,
}

impl AtlasSheets {
    pub(crate) fn new(art: &Art, atlas_cache: &AtlasCache) -> Self {
        Self {
            all: art.sprites.values().map(|sheet| AtlasSheet::new(sheet, atlas_cache)).collect(),
            indices: art.sprites.keys().cloned().zip(0..).collect(),
        }
    }

    /// The sheet called `name` with its index, if the art has it.
    pub(crate) fn find(&self, name: &str) -> Option<(usize, &AtlasSheet)> {
        self.indices.get(name).map(|&index| (index, &self.all[index]))
    }
}

impl AtlasSheet {
    fn new(sheet: &Sheet, atlas_cache: &AtlasCache) -> Self {
        let viewpoint =
            |side: usize| (-Angle((side * 65_536 / sheet.directions) as u16)).direction();
        let first = &sheet.frames[0][0];
        let pixels = IVec2::new(first.width as i32, first.height as i32);
        let sums = [0, 1, 2].map(|channel| {
            first
                .pixels
                .iter()
                .map(|rgba| u64::from(rgba[channel]) * u64::from(rgba[3]))
                .sum::<u64>()
        });
        let greatest = sums.into_iter().fold(1, u64::max);
        let shown = (0..).zip(first.pixels.iter()).filter(|(_, rgba)| rgba[3] != 0);
        let (min, max) = shown.fold((pixels, IVec2::ZERO), |(min, max), (at, _)| {
            let pixel = IVec2::new(at % pixels.x, at / pixels.x);
            (min.min(pixel), max.max(pixel + 1))
        });
        let is_tiny = (max - min).max_element() * 8 < pixels.max_element();
        Self {
            opaque: if is_tiny { Rect::from_size(IVec2::ZERO, pixels) } else { Rect { min, max } },
            hue: Rgb::from_channels(sums.map(|sum| (sum * 255 / greatest) as u32)),
            frames: (sheet.frames.iter())
                .map(|sides| sides.iter().map(|texture| atlas_cache.id(texture)).collect())
                .collect(),
            clips: sheet.clips.clone(),
            viewpoints: (0..sheet.directions).map(viewpoint).collect(),
            pixels,
            anchor: sheet.anchor.map_or(pixels * IVec2::new(1, 2), |anchor| 2 * anchor),
        }
    }

    /// The index of the clip called `state`.
    pub(crate) fn clip(&self, state: &str) -> Option<usize> {
        self.clips.iter().position(|clip| clip.name == state)
    }

    /// The same, or else the first.
    pub(crate) fn clip_or_first(&self, state: Option<&str>) -> usize {
        state.and_then(|state| self.clip(state)).unwrap_or(0)
    }

    /// How many ticks `clip` takes to show each of its frames once.
    pub(crate) fn duration(&self, clip: usize) -> u64 {
        self.clips[clip].frames.len() as u64 * u64::from(self.clips[clip].ticks_per_frame)
    }

    pub(crate) fn loops(&self, clip: usize) -> bool {
        self.clips[clip].looping
    }

    pub(crate) fn is_directional(&self) -> bool {
        self.viewpoints.len() > 1
    }

    /// The front view of `clip`, `age` ticks into it.
    pub(crate) fn front(&self, clip: usize, age: u64) -> TextureId {
        self.sides(clip, age)[0]
    }

    /// Gives `sprite` the texture of `clip` that is seen from `viewer`, whose x is ahead of the
    /// figure.
    pub(crate) fn set_texture(&self, sprite: &mut Sprite, clip: usize, age: u64, viewer: IVec2) {
        let sides = self.sides(clip, age);
        let nearness = |&side: &usize| to_local(viewer, self.viewpoints[side]).x;
        let side = (0..self.viewpoints.len()).max_by_key(nearness).unwrap_or(0);
        if let Some(&texture) = sides.get(side) {
            sprite.texture = texture;
        } else {
            sprite.texture = sides[self.viewpoints.len() - side];
            sprite.flags |= Sprite::MIRRORED;
            sprite.centre.x = -sprite.centre.x;
        }
    }

    /// Its first clip at `tick`, as large as fits in the middle of `area`. If it `is_cropped`, its
    /// transparent margins may lie outside.
    pub(crate) fn fitted(&self, area: Rect, tick: u64, is_cropped: bool) -> Blit {
        let part = if is_cropped { self.opaque } else { Rect::from_size(IVec2::ZERO, self.pixels) };
        let (room, size) = (area.size(), part.size());
        let axis = usize::from(room.x * size.y > room.y * size.x);
        let scaled = |pixels: IVec2| pixels.map(|it| mul_div(it, room[axis], size[axis]));
        let corner = area.min + (room - scaled(size)) / 2 - scaled(part.min);
        Blit::new(self.front(0, tick), corner, scaled(self.pixels).max(IVec2::ONE))
    }

    /// A sprite of `height` with its anchor on the floor, and as yet no place or texture.
    pub(crate) fn standing(&self, height: i32) -> Sprite {
        let (pixels, anchor) = (self.pixels, self.anchor);
        // An anchor can be one and a half times the texture's size from the centre, which must stay
        // within the limit. A sprite this large shows only the few texels around its anchor,
        // whatever its exact scale.
        let height = height.min(mul_div(Sprite::MAX_SIZE / 2, pixels.y, pixels.max_element()));
        let measure = |half_pixels: i32| mul_div(half_pixels, height, 2 * pixels.y);
        let size = IVec2::new(measure(2 * pixels.x), height).max(IVec2::ONE);
        Sprite {
            centre: IVec2::new(measure(pixels.x - anchor.x), measure(anchor.y - pixels.y)),
            ..Sprite::standing(TextureId::NONE, IVec2::ZERO, size)
        }
    }

    fn sides(&self, clip: usize, age: u64) -> &[TextureId] {
        let clip = &self.clips[clip];
        let (step, steps) = (age / u64::from(clip.ticks_per_frame), clip.frames.len() as u64);
        let step = if clip.looping { step % steps } else { step.min(steps - 1) };
        &self.frames[clip.frames[step as usize]]
    }
}
