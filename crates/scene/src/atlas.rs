//! Every picture of a scene, with its mips, in one run of texels.
//!
//! Pictures are stored column by column, so a wall's column is one stretch of memory. Nothing is
//! padded or packed into rectangles, so any size costs the same and neighbours cannot bleed.

use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;

use crate::limits::DETAILS;
use crate::{Pigment, Revision, Texel, Tracked, mips};

/// Names a picture of an [`Atlas`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct PictureId(pub u32);

impl PictureId {
    /// No picture. If it is drawn all the same, it is one transparent black texel.
    pub const NONE: Self = Self(0);
    /// As a ceiling, the scene's sky. It is not in the atlas.
    pub const SKY: Self = Self(u32::MAX);
}

/// A picture at one size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Mip {
    /// The index of its first texel.
    pub start: u32,
    /// In texels.
    pub width: u32,
    /// In texels.
    pub height: u32,
}

/// The pictures of a scene.
#[derive(Clone, Debug)]
pub struct Atlas {
    texels: Tracked<Vec<Texel>>,
    mips: Tracked<Vec<[Mip; DETAILS]>>,
    /// Each state that the texels have grown from, with how many there were then.
    ancestors: Vec<(Revision, usize)>,
    /// How many texels and pictures are there to stay.
    kept: (usize, usize),
    sweeps: u64,
}

/// How many texels the pictures that are not kept may take before they are swept away.
const MOST_SCRATCH: usize = 1 << 25;
/// What a picture costs besides its texels, in texels. It keeps tiny ones from piling up.
const PICTURE_COST: usize = 1 << 10;

impl Default for Atlas {
    fn default() -> Self {
        let (texels, mips) = (Tracked::new(Vec::new()), Tracked::new(Vec::new()));
        let mut atlas = Self { texels, mips, ancestors: Vec::new(), kept: (0, 0), sweeps: 0 };
        atlas.add(1, 1, |_, _| Pigment::default());
        atlas.keep();
        atlas
    }
}

impl Atlas {
    /// Adds a picture from 1×1 to 4096×4096, asking `pigment` for each x and y.
    pub fn add(
        &mut self,
        width: u32,
        height: u32,
        pigment: impl Fn(u32, u32) -> Pigment,
    ) -> PictureId {
        let (start, size) = (self.texels.len(), [width, height]);
        let texels = self.texels_to_grow();
        texels.resize(start + mips::length(size), Texel::default());
        mips::paint(&mut texels[start..], size, pigment);
        self.push(mips::by_detail(start, size))
    }

    /// Adds pictures of `sizes` on every core. `painter` gives the pigments of each, by its index.
    pub fn add_all<Paint: Fn(u32, u32) -> Pigment>(
        &mut self,
        sizes: &[[u32; 2]],
        painter: impl Fn(usize) -> Paint + Sync,
    ) -> Vec<PictureId> {
        let lengths = Vec::from_iter(sizes.iter().copied().map(mips::length));
        let (mut start, texels) = (self.texels.len(), self.texels_to_grow());
        // Getting fresh memory from the system is a good part of the work, so that is shared too.
        texels.par_extend(rayon::iter::repeat_n(Texel::default(), lengths.iter().sum()));
        let mut rest = &mut texels[start..];
        let places = Vec::from_iter(lengths.iter().filter_map(|&it| rest.split_off_mut(..it)));
        (places.into_par_iter().with_max_len(1).enumerate())
            .for_each(|(index, place)| mips::paint(place, sizes[index], painter(index)));
        let name = |(&size, length)| {
            start += length;
            self.push(mips::by_detail(start - length, size))
        };
        sizes.iter().zip(lengths).map(name).collect()
    }

    /// Drops all but `pictures`, which are in the order that they were added and are no aliases. It
    /// closes them up, and gives their new names.
    pub fn retain(&mut self, pictures: &[PictureId]) -> Vec<PictureId> {
        let wholes = Vec::from_iter(pictures.iter().map(|it| self.mips[it.0 as usize][0]));
        let revision = self.texels.revision();
        self.mips.edit().truncate(1);
        let (mut end, mut unmoved, mut names) = (1, 1, Vec::new());
        for Mip { start, width, height } in wholes {
            let (start, length) = (start as usize, mips::length([width, height]));
            if start == end {
                unmoved += length;
            } else {
                self.texels.edit().copy_within(start..start + length, end);
            }
            names.push(self.push(mips::by_detail(end, [width, height])));
            end += length;
        }
        self.texels.edit().truncate(end);
        self.ancestors = vec![(revision, unmoved)];
        self.keep();
        names
    }

    /// Adds a second name for `picture`, which [`show`](Self::show) can point elsewhere. Tiles that
    /// use it are animated without being touched.
    pub fn alias(&mut self, picture: PictureId) -> PictureId {
        self.push(self.mips[picture.0 as usize])
    }

    /// Makes `alias` show `picture`.
    pub fn show(&mut self, alias: PictureId, picture: PictureId) {
        let wanted = self.mips[picture.0 as usize];
        if self.mips[alias.0 as usize] != wanted {
            self.mips.edit()[alias.0 as usize] = wanted;
        }
    }

    /// Keeps all that has been added so far. Later pictures are *scratch*: made on demand while
    /// playing, by something that can make them again.
    pub fn keep(&mut self) {
        self.kept = (self.texels.len(), self.mips.len());
    }

    /// Drops every scratch picture if together they have grown too large, and says whether it did.
    pub fn sweep(&mut self) -> bool {
        let (texels, pictures) = self.kept;
        let crowded =
            self.texels.len() - texels + (self.mips.len() - pictures) * PICTURE_COST > MOST_SCRATCH;
        if crowded {
            self.texels.edit().truncate(texels);
            self.mips.edit().truncate(pictures);
            self.ancestors.clear();
            self.sweeps += 1;
        }
        crowded
    }

    /// How many times scratch pictures have been dropped.
    pub fn sweeps(&self) -> u64 {
        self.sweeps
    }

    /// How many of the first texels are as they were at `revision`.
    pub fn texels_unchanged_since(&self, revision: Revision) -> usize {
        let found = self.ancestors.binary_search_by_key(&revision, |&(revision, _)| revision);
        found.map_or(0, |index| self.ancestors[index].1)
    }

    /// Every texel.
    pub fn texels(&self) -> &Tracked<Vec<Texel>> {
        &self.texels
    }

    /// For each picture, the mip to use at each *detail*. At detail `d`, a pixel covers about
    /// 2^(d − 15) of the picture's longer side.
    pub fn mips(&self) -> &Tracked<Vec<[Mip; DETAILS]>> {
        &self.mips
    }

    fn texels_to_grow(&mut self) -> &mut Vec<Texel> {
        self.ancestors.push((self.texels.revision(), self.texels.len()));
        self.texels.edit()
    }

    fn push(&mut self, mips: [Mip; DETAILS]) -> PictureId {
        self.mips.edit().push(mips);
        PictureId(self.mips.len() as u32 - 1)
    }
}

#[cfg(test)]
mod tests {
    use twinray_fixed::Rgb;

    use super::*;

    fn chequer(x: u32, y: u32) -> Pigment {
        Pigment::solid(if (x + y).is_multiple_of(2) { Rgb::WHITE } else { Rgb::BLACK }, 0)
    }

    #[test]
    fn the_mip_of_a_detail_has_about_one_texel_a_pixel() {
        let mut atlas = Atlas::default();
        let picture = atlas.add(128, 64, chequer);
        let widths = atlas.mips()[picture.0 as usize].map(|mip| mip.width);
        assert_eq!(widths[7..], [128, 128, 64, 32, 16, 8, 4, 2, 1]);
    }

    #[test]
    fn an_odd_size_loses_no_row_or_column() {
        let mut atlas = Atlas::default();
        let corner = |x, y| Pigment::solid(if (x, y) == (2, 2) { Rgb(0xff) } else { Rgb(0) }, 0);
        let picture = atlas.add(3, 3, corner);
        let smallest = atlas.mips()[picture.0 as usize][DETAILS - 1];
        assert_eq!(atlas.texels()[smallest.start as usize].colour(), Rgb(255 / 9));
    }

    #[test]
    fn only_an_atlas_own_earlier_states_count_as_unchanged() {
        let mut atlas = Atlas::default();
        let (start, mut twin) = (atlas.texels().revision(), atlas.clone());
        twin.add(2, 2, chequer);
        atlas.add(4, 4, chequer);
        assert_eq!(atlas.texels_unchanged_since(start), 1);
        assert_eq!(atlas.texels_unchanged_since(twin.texels().revision()), 0);
    }

    #[test]
    fn keeping_some_pictures_and_adding_many_at_once_gives_what_adding_each_would() {
        let sizes = [[4, 2], [5, 7], [1, 9], [16, 16], [3, 1]];
        let painter = |index: usize| move |x: u32, y: u32| chequer(x / (index as u32 + 1), y);
        let with = |indices: &[usize]| {
            let mut atlas = Atlas::default();
            let add = |&it: &usize| atlas.add(sizes[it][0], sizes[it][1], painter(it));
            (Vec::from_iter(indices.iter().map(add)), atlas)
        };
        let (names, mut atlas) = with(&[0, 1, 2, 1]);
        let before = atlas.texels().revision();
        let mut names = atlas.retain(&[names[0], names[2]]);
        names.extend(atlas.add_all(&sizes[3..], |index| painter(index + 3)));
        let (fresh_names, fresh) = with(&[0, 2, 3, 4]);
        assert_eq!((names, &**atlas.mips()), (fresh_names, &**fresh.mips()));
        assert_eq!(**atlas.texels(), **fresh.texels());
        assert_eq!(atlas.texels_unchanged_since(before), 1 + 8 + 2 + 1);
    }

    #[test]
    fn a_sweep_drops_scratch_pictures_only_when_there_are_too_many() {
        let mut atlas = Atlas::default();
        atlas.add(2, 2, chequer);
        atlas.keep();
        let added = (1..).find(|_| {
            atlas.add(1, 1, chequer);
            atlas.sweep()
        });
        assert_eq!(added, Some(MOST_SCRATCH / (PICTURE_COST + 1) + 1));
        assert_eq!((atlas.texels().len(), atlas.mips().len(), atlas.sweeps()), (6, 2, 1));
    }

    #[test]
    fn showing_the_same_frame_again_is_no_change() {
        let mut atlas = Atlas::default();
        let [first, second] = [2, 4].map(|side| atlas.add(side, side, chequer));
        let alias = atlas.alias(first);
        let before = atlas.mips().revision();
        atlas.show(alias, first);
        assert_eq!(atlas.mips().revision(), before);
        atlas.show(alias, second);
        assert_ne!(atlas.mips().revision(), before);
    }
}
