//! The tiles that a map uses, and the textures and sprites that they become.

use std::collections::HashMap;
use std::path::PathBuf;

use image::{RgbaImage, imageops};
use tiled::{Frame, Image, LayerTileData, Map, ObjectTile, Orientation, TileData, Tileset};
use twinray_level::limits::{MAX_ART_BYTES, MAX_PERIOD, MAX_PICTURE_SIDE};
use twinray_level::{Clip, Sheet, Texture};

use super::paint;
use crate::error::{Error, Result, quoted};
use crate::import::album::{self, Album, is_opaque, key_out, name_part, picture};
use crate::import::draft::{Warnings, stand_in};
use crate::import::finder::Finder;
use crate::location::Location;

/// The longest side of a tileset's picture, which is only ever used in pieces.
const MAX_SHEET_SIDE: u32 = 16_384;
const MAX_FRAMES: u32 = 32;
/// Pixels that are cut out in all. A tile is cut once for each pile of tiles that it is in.
const MAX_CUT: u64 = MAX_ART_BYTES / 2;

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

/// A tileset's picture, and whether it had no transparency.
type Source = (RgbaImage, bool);

pub(super) struct Tiles<'a> {
    file: &'a Location,
    map: &'a Map,
    /// The map's, and then those of its templates.
    sets: Vec<&'a Tileset>,
    finder: Finder<'a>,
    pub(super) album: Album<'a>,
    sources: HashMap<(PathBuf, Option<[u8; 3]>), Option<Source>>,
    /// Whether magenta is transparent in a sprite or a grating whose picture has no transparency.
    magenta_key: bool,
    cut: u64,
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
    pub(super) fn new(
        file: &'a Location,
        map: &'a Map,
        finder: Finder<'a>,
        magenta_key: bool,
    ) -> Self {
        let sets = map.tilesets().iter().map(|set| &**set).collect();
        let (sources, textures, sprites) = Default::default();
        Self {
            file,
            map,
            sets,
            finder,
            album: Album::new(file),
            sources,
            magenta_key,
            cut: 0,
            textures,
            sprites,
        }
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
            Some(&top) => Some(self.album.add_texture(&self.label(top), texture)?),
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
        let name =
            (!sheet.frames.is_empty()).then(|| self.album.add_sprite(&label, sheet)).transpose()?;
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
            let Some(tile) = self.cut(Stamp { id, ..stamp }, !is_solid, warnings)? else {
                continue;
            };
            let mut tile =
                surface.into_iter().fold(tile, |tile, surface| self.squared(tile, surface));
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

    fn squared(&self, tile: RgbaImage, surface: Surface) -> RgbaImage {
        let cell = [self.map.tile_width, self.map.tile_height];
        match self.map.orientation {
            Orientation::Isometric | Orientation::Staggered => {
                paint::unslanted(tile, cell, surface != Surface::Plane)
            }
            Orientation::Hexagonal => paint::trimmed(tile),
            Orientation::Orthogonal | Orientation::Oblique => tile,
        }
    }

    /// The picture of one tile.
    fn cut(
        &mut self,
        stamp: Stamp,
        see_through: bool,
        warnings: &mut Warnings,
    ) -> Result<Option<RgbaImage>> {
        let (set, data) = (self.sets[stamp.set], self.data(stamp));
        let image = data.as_ref().and_then(|tile| tile.image.as_ref()).or(set.image.as_ref());
        let (file, magenta_key, spent) = (self.file, self.magenta_key, self.cut);
        let missing = |warnings: &mut Warnings| {
            let cause = match set.name.as_str() {
                "" => "some tiles are in no tileset".into(),
                name => format!("the tileset {} has no tile {}", quoted(name), stamp.id),
            };
            warnings.add(file, format_args!("{cause}, so a built-in picture stands in"));
            Ok(None)
        };
        let Some(image) = image else {
            // A tileset that is missing has had its warning.
            return if set.name.is_empty() && stamp.set > 0 { Ok(None) } else { missing(warnings) };
        };
        let Some((source, was_opaque)) = self.source(image, warnings)? else { return Ok(None) };
        let Some([x, y, width, height]) = rectangle(set, stamp.id, data.as_deref(), source) else {
            return missing(warnings);
        };
        if width.max(height) > MAX_PICTURE_SIDE {
            let limit = format!("the limit is {MAX_PICTURE_SIDE}×{MAX_PICTURE_SIDE}");
            return Err(Error::new(
                file,
                format!("a tile of {} is {width}×{height}, and {limit}", quoted(&set.name)),
            ));
        }
        // Even the smallest costs something, so that deep piles of them have an end.
        let spent = spent + u64::from(width * height).max(64);
        if spent > MAX_CUT {
            return Err(album::too_much(file));
        }
        let mut tile = imageops::crop_imm(source, x, y, width, height).to_image();
        if see_through && magenta_key && *was_opaque {
            key_out(&mut tile, [255, 0, 255]);
        }
        self.cut = spent;
        Ok(Some(paint::flipped(tile, stamp.flips)))
    }

    fn source(&mut self, image: &Image, warnings: &mut Warnings) -> Result<Option<&Source>> {
        let colour = image.transparent_colour.map(|colour| [colour.red, colour.green, colour.blue]);
        let key = (image.source.clone(), colour);
        if !self.sources.contains_key(&key) {
            let mut decoded =
                self.album.decode(self.finder.find(&image.source)?, MAX_SHEET_SIDE)?;
            match (&mut decoded, colour) {
                (Ok(decoded), Some(colour)) => key_out(decoded, colour),
                (Ok(_), None) => {}
                (Err(flaw), _) => {
                    let name = quoted(&self.finder.shown(&image.source));
                    warnings.add(
                        self.file,
                        format_args!("{name} {flaw}, so built-in pictures stand in"),
                    );
                }
            }
            let source = decoded.ok().map(|image| (is_opaque(&image) && colour.is_none(), image));
            self.sources.insert(key.clone(), source.map(|(was_opaque, image)| (image, was_opaque)));
        }
        Ok(self.sources[&key].as_ref())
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

/// The left, top, width and height of the tile `id`, if it is all within `source`.
fn rectangle(
    set: &Tileset,
    id: u32,
    data: Option<&TileData>,
    source: &RgbaImage,
) -> Option<[u32; 4]> {
    let [across, down] = [source.width(), source.height()].map(u64::from);
    let [x, y, width, height] = match data.and_then(|tile| tile.image_rect) {
        Some(part) if part.width > 0 && part.height > 0 => {
            [part.x, part.y, part.width, part.height].map(|number| number.max(0) as u64)
        }
        Some(_) => [0, 0, across, down],
        None => {
            let [id, width, height, margin, spacing] =
                [id, set.tile_width, set.tile_height, set.margin, set.spacing].map(u64::from);
            let columns = (across + spacing).saturating_sub(margin).checked_div(width + spacing)?;
            let (column, row) = (id.checked_rem(columns)?, id / columns);
            [margin + column * (width + spacing), margin + row * (height + spacing), width, height]
        }
    };
    (x + width <= across && y + height <= down)
        .then(|| [x, y, width, height].map(|number| number as u32))
}
