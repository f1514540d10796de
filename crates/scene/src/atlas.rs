//! The texture atlas: every texture of a scene, with its mips, in one array of texels.
//!
//! Textures are stored column by column, so a wall's column is one stretch of memory. Nothing is
//! padded or packed into rectangles, so any size costs the same and neighbours cannot bleed.

use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;

use crate::limits::{MAX_TEXELS, MAX_TEXTURES, MIP_LEVELS};
use crate::{Mip, Texel, Tracked, UnpackedTexel, mips};

/// A handle to a texture of an [`Atlas`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct TextureId(pub u32);

impl TextureId {
    /// No texture. If it is drawn all the same, it is one transparent black texel.
    pub const NONE: Self = Self(0);
}

/// The textures of a scene.
#[derive(Clone, Debug)]
pub struct Atlas {
    texels: Tracked<Vec<Texel>>,
    mips: Tracked<Vec<[Mip; MIP_LEVELS]>>,
    /// The numbers of texels and of textures that are never evicted.
    permanent: (usize, usize),
    evictions: u64,
}

/// The most texels that scratch textures may take before they are evicted.
const MAX_SCRATCH: usize = 1 << 25;
/// A texture's overhead, counted in texels, so that tiny textures cannot pile up.
const TEXTURE_COST: usize = 1 << 10;

impl Default for Atlas {
    fn default() -> Self {
        let (texels, mips) = (Tracked::new(Vec::new()), Tracked::new(Vec::new()));
        let mut atlas = Self { texels, mips, permanent: (0, 0), evictions: 0 };
        atlas.add(1, 1, |_, _| UnpackedTexel::default());
        atlas.mark_permanent();
        atlas
    }
}

impl Atlas {
    /// Adds a texture from 1×1 to 4096×4096, calling `texel` for each x and y.
    pub fn add(
        &mut self,
        width: u32,
        height: u32,
        texel: impl Fn(u32, u32) -> UnpackedTexel,
    ) -> TextureId {
        let (start, size) = (self.texels.len(), [width, height]);
        let end = start + mips::length(size);
        let texels = self.texels.edit_items(start..end);
        texels.resize(end, Texel::default());
        mips::paint(&mut texels[start..], size, texel);
        self.push(mips::by_mip_level(start, size))
    }

    /// Paints `texture` again at the same size. It must not be an alias.
    pub fn repaint(&mut self, texture: TextureId, texel: impl Fn(u32, u32) -> UnpackedTexel) {
        let (start, size) = (self.mips[texture.0 as usize][0].start as usize, self.size(texture));
        let items = start..start + mips::length(size);
        mips::paint(&mut self.texels.edit_items(items.clone())[items], size, texel);
    }

    /// The width and height of `texture`.
    pub fn size(&self, texture: TextureId) -> [u32; 2] {
        let whole = self.mips[texture.0 as usize][0];
        [whole.width, whole.height]
    }

    /// Whether a texture of `size` can be added within [`MAX_TEXELS`] and [`MAX_TEXTURES`].
    pub fn has_room_for(&self, size: [u32; 2]) -> bool {
        self.texels.len() + mips::length(size) <= MAX_TEXELS && self.mips.len() < MAX_TEXTURES
    }

    /// Adds textures of `sizes` on every core. `painter` gives the texels of each, by its index.
    pub fn add_all<Paint: Fn(u32, u32) -> UnpackedTexel>(
        &mut self,
        sizes: &[[u32; 2]],
        painter: impl Fn(usize) -> Paint + Sync,
    ) -> Vec<TextureId> {
        let lengths = Vec::from_iter(sizes.iter().copied().map(mips::length));
        let (mut start, added) = (self.texels.len(), lengths.iter().sum::<usize>());
        let texels = self.texels.edit_items(start..start + added);
        // Page faults on fresh memory are much of the work, so the zeroing is parallel too.
        texels.par_extend(rayon::iter::repeat_n(Texel::default(), added));
        let mut rest = &mut texels[start..];
        let places = Vec::from_iter(lengths.iter().filter_map(|&it| rest.split_off_mut(..it)));
        (places.into_par_iter().with_max_len(1).enumerate())
            .for_each(|(index, place)| mips::paint(place, sizes[index], painter(index)));
        let register = |(&size, length)| {
            start += length;
            self.push(mips::by_mip_level(start - length, size))
        };
        sizes.iter().zip(lengths).map(register).collect()
    }

    /// Drops all but `textures`, compacts the atlas and returns their new ids. They must be in the
    /// order that they were added, and must not be aliases.
    pub fn retain(&mut self, textures: &[TextureId]) -> Vec<TextureId> {
        let full_sizes = Vec::from_iter(textures.iter().map(|it| self.mips[it.0 as usize][0]));
        self.mips.edit().truncate(1);
        let (mut end, mut ids) = (1, Vec::new());
        for Mip { start, width, height } in full_sizes {
            let (start, length) = (start as usize, mips::length([width, height]));
            if start != end {
                self.texels.edit_items(end..end + length).copy_within(start..start + length, end);
            }
            ids.push(self.push(mips::by_mip_level(end, [width, height])));
            end += length;
        }
        self.texels.edit_items(0..0).truncate(end);
        self.mark_permanent();
        ids
    }

    /// Adds a second id for `texture`, which [`set_alias`](Self::set_alias) can point elsewhere.
    /// That animates the tiles that use it without changing them.
    pub fn alias(&mut self, texture: TextureId) -> TextureId {
        self.push(self.mips[texture.0 as usize])
    }

    /// Makes `alias` show `texture`.
    pub fn set_alias(&mut self, alias: TextureId, texture: TextureId) {
        let (wanted, index) = (self.mips[texture.0 as usize], alias.0 as usize);
        if self.mips[index] != wanted {
            self.mips.edit_items(index..index + 1)[index] = wanted;
        }
    }

    /// Protects the present textures from eviction. Later ones are *scratch*: they are made on
    /// demand during play, and can be made again.
    pub fn mark_permanent(&mut self) {
        self.permanent = (self.texels.len(), self.mips.len());
    }

    /// Drops every scratch texture if together they are over their budget, and returns whether it
    /// did.
    pub fn evict_scratch(&mut self) -> bool {
        let (texels, textures) = self.permanent;
        let is_full =
            self.texels.len() - texels + (self.mips.len() - textures) * TEXTURE_COST > MAX_SCRATCH;
        if is_full {
            self.texels.edit_items(0..0).truncate(texels);
            self.mips.edit_items(0..0).truncate(textures);
            self.evictions += 1;
        }
        is_full
    }

    /// How many times scratch textures have been dropped.
    pub fn evictions(&self) -> u64 {
        self.evictions
    }

    /// Every texel.
    pub fn texels(&self) -> &Tracked<Vec<Texel>> {
        &self.texels
    }

    /// The mip table: each texture's mip for each *mip level*. Mip levels do not depend on a
    /// texture's size: at level `d`, a pixel covers about 2^(d − 15) of the texture's longer side.
    pub fn mips(&self) -> &Tracked<Vec<[Mip; MIP_LEVELS]>> {
        &self.mips
    }

    fn push(&mut self, mips: [Mip; MIP_LEVELS]) -> TextureId {
        let index = self.mips.len();
        self.mips.edit_items(index..index + 1).push(mips);
        TextureId(index as u32)
    }
}

#[cfg(test)]
mod tests {
    use twinray_fixed::Rgb;

    use super::*;

    fn checkerboard(x: u32, y: u32) -> UnpackedTexel {
        UnpackedTexel::solid(if (x + y).is_multiple_of(2) { Rgb::WHITE } else { Rgb::BLACK }, 0)
    }

    #[test]
    fn the_mip_of_a_mip_level_has_about_one_texel_a_pixel() {
        let mut atlas = Atlas::default();
        let texture = atlas.add(128, 64, checkerboard);
        let widths = atlas.mips()[texture.0 as usize].map(|mip| mip.width);
        assert_eq!(widths[7..], [128, 128, 64, 32, 16, 8, 4, 2, 1]);
    }

    #[test]
    fn an_odd_size_loses_no_row_or_column() {
        let mut atlas = Atlas::default();
        let corner =
            |x, y| UnpackedTexel::solid(if (x, y) == (2, 2) { Rgb(0xff) } else { Rgb(0) }, 0);
        let texture = atlas.add(3, 3, corner);
        let smallest = atlas.mips()[texture.0 as usize][MIP_LEVELS - 1];
        assert_eq!(atlas.texels()[smallest.start as usize].colour(), Rgb(255 / 9));
    }

    #[test]
    fn keeping_some_textures_and_adding_many_at_once_gives_what_adding_each_would() {
        let sizes = [[4, 2], [5, 7], [1, 9], [16, 16], [3, 1]];
        let painter = |index: usize| move |x: u32, y: u32| checkerboard(x / (index as u32 + 1), y);
        let with = |indices: &[usize]| {
            let mut atlas = Atlas::default();
            let add = |&it: &usize| atlas.add(sizes[it][0], sizes[it][1], painter(it));
            (Vec::from_iter(indices.iter().map(add)), atlas)
        };
        let (ids, mut atlas) = with(&[0, 1, 2, 1]);
        let before = atlas.texels().revision();
        let mut ids = atlas.retain(&[ids[0], ids[2]]);
        ids.extend(atlas.add_all(&sizes[3..], |index| painter(index + 3)));
        let (fresh_ids, fresh) = with(&[0, 2, 3, 4]);
        assert_eq!((ids, &**atlas.mips()), (fresh_ids, &**fresh.mips()));
        assert_eq!(**atlas.texels(), **fresh.texels());
        let written = atlas.texels().edits_since(Some(before)).unwrap().flatten();
        assert_eq!(written.min(), Some(1 + 8 + 2 + 1));
    }

    #[test]
    fn an_eviction_drops_scratch_textures_only_when_there_are_too_many() {
        let mut atlas = Atlas::default();
        atlas.add(2, 2, checkerboard);
        atlas.mark_permanent();
        let added = (1..).find(|_| {
            atlas.add(1, 1, checkerboard);
            atlas.evict_scratch()
        });
        assert_eq!(added, Some(MAX_SCRATCH / (TEXTURE_COST + 1) + 1));
        assert_eq!((atlas.texels().len(), atlas.mips().len(), atlas.evictions()), (6, 2, 1));
    }

    #[test]
    fn showing_the_same_frame_again_is_no_change() {
        let mut atlas = Atlas::default();
        let [first, second] = [2, 4].map(|side| atlas.add(side, side, checkerboard));
        let alias = atlas.alias(first);
        let before = atlas.mips().revision();
        atlas.set_alias(alias, first);
        assert_eq!(atlas.mips().revision(), before);
        atlas.set_alias(alias, second);
        assert_ne!(atlas.mips().revision(), before);
    }
}
