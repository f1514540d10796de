//! The tiles that a map uses, and the textures and sprites that they become.

use std::collections::HashMap;

use image::{RgbaImage, imageops};
use tiled::{Frame, LayerTileData, Map, ObjectTile, Orientation, TileData, Tileset};
use twinray_level::limits::{MAX_PERIOD, MAX_PICTURE_SIDE};
use twinray_level::{Clip, Sheet, Texture};

use super::paint;
use super::sheets::Sheets;
use crate::error::Result;
use crate::import::album::{is_opaque, name_part, picture};
use crate::import::draft::{Warnings, stand_in};

const MAX_FRAMES: u32 = 32;

/// One tile, one way round.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Stamp {
    /// An index of [`Tiles::sets`].
    pub(super) set: usize,
    pub(super) id: u32,
    flips: [bool; 3],
}

/// What a texture covers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Surface {
    Wall,
    Grating,
    /// A floor or a ceiling.
    Plane,
}

pub(super) struct Tiles<'a> {
    map: &'a Map,
    /// The map's, and then those of its templates.
    sets: Vec<&'a Tileset>,
    pub(super) sheets: Sheets<'a>,
    textures: HashMap<(Vec<Stamp>, Surface), Option<String>>,
    sprites: HashMap<(Stamp, bool), Option<String>>,
}

impl From<&LayerTileData> for Stamp {
    fn from(tile: &LayerTileData) -> Self {
        Self {
            set: tile.tileset_index(),
            id: tile.id(),
            flips: [tile.flip_h, tile.flip_v, tile.flip_d],
        }
    }
}

impl Stamp {
    /// The built-in texture that shows if it has no picture.
    pub(super) fn stand_in(self) -> String {
        stand_in(self.id as usize).into()
    }
}

impl<'a> Tiles<'a> {
    pub(super) fn new(map: &'a Map, sheets: Sheets<'a>) -> Self {
        let sets = map.tilesets().iter().map(|set| &**set).collect();
        Self { map, sets, sheets, textures: HashMap::new(), sprites: HashMap::new() }
    }

    pub(super) fn stamp(&mut self, tile: ObjectTile<'a>) -> Stamp {
        let own = tile.get_tileset();
        let set = self.sets.iter().position(|set| std::ptr::eq(*set, own)).unwrap_or_else(|| {
            self.sets.push(own);
            self.sets.len() - 1
        });
        Stamp { set, id: tile.id(), flips: [tile.flip_h, tile.flip_v, tile.flip_d] }
    }

    /// What its tileset says of a tile, if anything.
    pub(super) fn data(&self, stamp: Stamp) -> Option<tiled::Tile<'a>> {
        self.sets[stamp.set].get_tile(stamp.id)
    }

    /// The texture for a `pile` of tiles, from the top down, unless none has a picture.
    pub(super) fn texture(
        &mut self,
        pile: &[Stamp],
        surface: Surface,
        warnings: &mut Warnings,
    ) -> Result<Option<String>> {
        let key = (pile.to_vec(), surface);
        if let Some(name) = self.textures.get(&key) {
            return Ok(name.clone());
        }
        let (frames, ticks_per_frame) = self.frames(pile, Some(surface), warnings)?;
        let texture = Texture { frames: frames.iter().map(picture).collect(), ticks_per_frame };
        let name = match pile.first().filter(|_| !frames.is_empty()) {
            Some(&top) => Some(self.sheets.album.add_texture(&self.label(top), texture)?),
            None => None,
        };
        self.textures.insert(key, name.clone());
        Ok(name)
    }

    /// The sprite for a tile, unless it has no picture. A `mortal` one can also lie dead.
    pub(super) fn sprite(
        &mut self,
        stamp: Stamp,
        mortal: bool,
        warnings: &mut Warnings,
    ) -> Result<Option<String>> {
        if let Some(name) = self.sprites.get(&(stamp, mortal)) {
            return Ok(name.clone());
        }
        let (mut frames, ticks_per_frame) = self.frames(&[stamp], None, warnings)?;
        let clip = |name: &str, frames, looping| Clip {
            name: name.into(),
            frames,
            ticks_per_frame,
            looping,
        };
        let mut clips = vec![clip("idle", (0..frames.len()).collect(), true)];
        if let Some(first) =
            frames.first().filter(|first| mortal && 2 * first.height() <= MAX_PICTURE_SIDE)
        {
            clips.push(clip("die", vec![frames.len()], false));
            frames.push(paint::fallen(first));
        }
        let frames: Vec<_> = frames.iter().map(|frame| vec![picture(frame)]).collect();
        let sheet = Sheet { frames, directions: 1, mirrored: false, anchor: None, clips };
        let label = self.label(stamp);
        let name = (!sheet.frames.is_empty())
            .then(|| self.sheets.album.add_sprite(&label, sheet))
            .transpose()?;
        self.sprites.insert((stamp, mortal), name.clone());
        Ok(name)
    }

    fn label(&self, Stamp { set, id, flips }: Stamp) -> String {
        let flips: String =
            "hvd".chars().zip(flips).filter_map(|(letter, on)| on.then_some(letter)).collect();
        format!("{}-{id}{flips}", name_part(&self.sets[set].name))
    }

    /// The frames of a `surface` or a sprite, and how long each shows. Tiled gives each frame a
    /// time of its own, so the topmost animation is sampled at the pace of its shortest.
    fn frames(
        &mut self,
        pile: &[Stamp],
        surface: Option<Surface>,
        warnings: &mut Warnings,
    ) -> Result<(Vec<RgbaImage>, u32)> {
        let tiles: Vec<_> = pile.iter().map(|&stamp| self.data(stamp)).collect();
        let animations: Vec<_> = tiles.iter().map(|tile| animation(tile.as_deref())).collect();
        let lead = animations.iter().find(|frames| !frames.is_empty()).copied().unwrap_or_default();
        let Some(first) = self.frame(pile, &animations, 0, surface, warnings)? else {
            return Ok((Vec::new(), 1));
        };
        let size = first.dimensions();
        let total = duration(lead);
        let shortest = lead.iter().map(|frame| u64::from(frame.duration).max(1)).min().unwrap_or(1);
        // All the frames, and a fallen one, must fit one picture when they are written out.
        let most = (MAX_PICTURE_SIDE / size.0.max(size.1)).saturating_sub(1).clamp(1, MAX_FRAMES);
        let count = (total / shortest).clamp(1, most.into());
        let mut frames = vec![first];
        for time in (1..count).map(|index| (2 * index + 1) * total / (2 * count)) {
            let frame = self.frame(pile, &animations, time, surface, warnings)?;
            frames.extend(frame.map(|frame| paint::resized(frame, size)));
        }
        let ticks = if frames.len() > 1 { (total / count * 60 + 500) / 1000 } else { 1 };
        Ok((frames, ticks.clamp(1, MAX_PERIOD.into()) as u32))
    }

    /// How a pile looks at `time`, in milliseconds.
    fn frame(
        &mut self,
        pile: &[Stamp],
        animations: &[&[Frame]],
        time: u64,
        surface: Option<Surface>,
        warnings: &mut Warnings,
    ) -> Result<Option<RgbaImage>> {
        let is_solid = matches!(surface, Some(Surface::Wall | Surface::Plane));
        let mut shown: Option<RgbaImage> = None;
        for (&stamp, frames) in pile.iter().zip(animations) {
            let id = tile_at(frames, time).unwrap_or(stamp.id);
            let Some(tile) = self.sheets.cut(self.sets[stamp.set], id, !is_solid, warnings)? else {
                continue;
            };
            let mut tile = self.squared(paint::flipped(tile, stamp.flips), surface);
            if let Some(above) = shown.take() {
                tile = paint::resized(tile, above.dimensions());
                imageops::overlay(&mut tile, &above, 0, 0);
            }
            if is_opaque(shown.insert(tile)) {
                break;
            }
        }
        Ok(shown.map(|image| match surface {
            Some(Surface::Wall) => paint::filled(paint::trimmed(image)),
            Some(Surface::Plane) => paint::filled(image),
            _ => image,
        }))
    }

    fn squared(&self, tile: RgbaImage, surface: Option<Surface>) -> RgbaImage {
        let Some(surface) = surface else { return tile };
        let cell = [self.map.tile_width, self.map.tile_height];
        match self.map.orientation {
            Orientation::Isometric | Orientation::Staggered => {
                paint::unslanted(tile, cell, surface != Surface::Plane)
            }
            Orientation::Hexagonal => paint::trimmed(tile),
            Orientation::Orthogonal | Orientation::Oblique => tile,
        }
    }
}

fn animation(tile: Option<&TileData>) -> &[Frame] {
    let frames = tile.and_then(|tile| tile.animation.as_deref()).unwrap_or_default();
    &frames[..frames.len().min(8 * MAX_FRAMES as usize)]
}

fn duration(frames: &[Frame]) -> u64 {
    frames.iter().map(|frame| u64::from(frame.duration)).sum()
}

fn tile_at(frames: &[Frame], time: u64) -> Option<u32> {
    let mut left = time.checked_rem(duration(frames))?;
    let is_showing =
        |frame: &&Frame| left.checked_sub(frame.duration.into()).map(|rest| left = rest).is_none();
    frames.iter().find(is_showing).map(|frame| frame.tile_id)
}
