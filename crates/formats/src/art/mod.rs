//! Finds and decodes the pictures that a level names.
//!
//! It goes through them twice. The first pass reads only headers and settings, so a missing
//! picture or too much art is refused before anything is decoded.

mod cut;
mod library;
mod picture;

use std::collections::BTreeMap;

use twinray_level::limits::{MAX_ART_BYTES, MAX_PICTURES};
use twinray_level::{Art, Body, Item, Level};

use self::cut::{SheetLayout, StripLayout};
pub(crate) use self::library::{Files, Kind, Library};
use crate::error::{Error, Result, quoted, suggestion};
use crate::load::Places;

/// How a level uses one name.
#[derive(Clone, Copy)]
struct Use {
    /// The first part of the level to name it.
    item: Item,
    /// Whether any part shows what is behind it.
    see_through: bool,
}

/// The art that has been found so far, measured against the limits.
#[derive(Default)]
struct Budget {
    bytes: u64,
    pictures: usize,
}

/// Everything that `level` names, whether or not a cell of its grid shows it.
pub(crate) fn gather(
    level: &Level,
    library: &Library,
    places: &dyn Places,
    warnings: &mut Vec<Error>,
) -> Result<Art> {
    let mut budget = Budget::default();
    let (mut strips, mut sheets) = (Vec::new(), Vec::new());
    for ((kind, name), usage) in uses(level) {
        let found = library.find(kind, name, warnings);
        let files = found.map_err(|cause| Error::new(places.of_name(usage.item, name), cause))?;
        let size = picture::measure(&files.picture)?;
        match kind {
            Kind::Texture => {
                let layout = StripLayout::read(&files, size)?;
                budget.spend(&files, size, layout.frames as usize)?;
                strips.push((name, files, layout, usage.see_through));
            }
            Kind::Sprite => {
                let layout = SheetLayout::read(&files, size)?;
                budget.spend(&files, size, layout.pictures())?;
                sheets.push((name, files, layout));
            }
        }
    }

    let mut art = Art::default();
    for (name, files, layout, see_through) in strips {
        let whole = picture::decode(&files, layout.size, layout.magenta_key && see_through)?;
        art.textures.insert(name.into(), layout.cut(&whole));
    }
    for (name, files, layout) in sheets {
        let whole = picture::decode(&files, layout.size, layout.magenta_key)?;
        art.sprites.insert(name.into(), layout.cut(&whole));
    }
    check_states(level, &art, places)?;
    Ok(art)
}

fn uses(level: &Level) -> BTreeMap<(Kind, &str), Use> {
    let mut uses = BTreeMap::new();
    let mut note = |kind, name, item, see_through| {
        let usage = uses.entry((kind, name)).or_insert(Use { item, see_through });
        usage.see_through |= see_through;
    };
    for (index, tile) in level.tiles.iter().enumerate() {
        let (opaque, clear): (Vec<&String>, _) = match &tile.body {
            Body::Open => (Vec::new(), None),
            Body::Wall { faces, .. } => (faces.iter().collect(), None),
            Body::Door { texture, jamb, .. } => (jamb.iter().chain([texture]).collect(), None),
            Body::Grating { texture } | Body::Portal { texture } => (Vec::new(), Some(texture)),
        };
        for name in opaque.into_iter().chain(&tile.floor).chain(&tile.ceiling) {
            note(Kind::Texture, name.as_str(), Item::Tile(index), false);
        }
        for name in tile.overlays.iter().flatten().chain(clear) {
            note(Kind::Texture, name, Item::Tile(index), true);
        }
    }
    if let Some(sky) = &level.sky {
        note(Kind::Texture, sky, Item::Level, false);
    }
    for (index, thing) in level.things.iter().enumerate() {
        note(Kind::Sprite, &thing.sprite, Item::Thing(index), true);
    }
    uses
}

impl Budget {
    fn spend(&mut self, files: &Files, [width, height]: [u32; 2], pictures: usize) -> Result<()> {
        self.bytes += 4 * u64::from(width) * u64::from(height);
        self.pictures += pictures;
        let excess = if self.bytes > MAX_ART_BYTES {
            format!("{} MiB, at 4 bytes a pixel; use smaller pictures", MAX_ART_BYTES >> 20)
        } else if self.pictures > MAX_PICTURES {
            format!("{MAX_PICTURES} pictures, counting every frame and direction; use fewer")
        } else {
            return Ok(());
        };
        Err(Error::new(&files.picture, format!("takes the level's art over the limit of {excess}")))
    }
}

fn check_states(level: &Level, art: &Art, places: &dyn Places) -> Result<()> {
    for (index, thing) in level.things.iter().enumerate() {
        let mut states = art.sprites[&thing.sprite].clips.iter().map(|clip| clip.name.as_str());
        if let Some(state) = &thing.state
            && !states.clone().any(|known| known == state)
        {
            let advice = suggestion(state, &mut states);
            let (sprite, state) = (quoted(&thing.sprite), quoted(state));
            let place = places.of(Item::Thing(index), Some("state"));
            return Err(Error::new(
                place,
                format!("the sprite {sprite} has no state {state}; {advice}"),
            ));
        }
    }
    Ok(())
}
