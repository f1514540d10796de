//! Asset loading: finding and decoding the images that a level names.
//!
//! There are two passes. The first reads only headers and settings, so a missing image or too much
//! art is refused before anything is decoded. The second decodes in parallel.

mod cache;
mod decode;
pub(crate) mod export;
pub(crate) mod file;
mod folder;
pub(crate) mod fonts;
mod grid;
mod index;
mod layout;
mod settings;
pub(crate) mod sounds;
mod source;

use rayon::prelude::*;
use twinray_level::limits::{MAX_ART_BYTES, MAX_IMAGES};
use twinray_level::{Art, AssetReferences, Sheet, Texture};

pub use self::file::{decode_image_file, image_without_metadata};
pub use self::folder::AssetFolder;
pub use self::grid::{SheetGrid, SheetProblem};
pub use self::index::AssetKind;
pub(crate) use self::index::{AssetIndex, ImageFiles};
use self::layout::SheetLayout;
pub use self::settings::{CellOrder, GlowSettings, SheetSettings, SheetState};
pub use self::source::{SheetBackup, SheetSource};
use crate::error::{Error, Result, quoted, suggestion};
use crate::manifest::GameManifest;
use crate::source_map::SourceMap;

/// The size of the art that has been found so far, which is checked against the limits.
#[derive(Default)]
struct ArtBudget {
    bytes: u64,
    images: usize,
}

/// Loads every image that the level and its rules need, and adds it to `art`. Names that `art`
/// already has are skipped.
pub(crate) fn load_art(
    needs: &AssetReferences,
    manifest: &GameManifest,
    assets: &AssetIndex,
    mut art: Art,
    source_map: &dyn SourceMap,
    warnings: &mut Vec<Error>,
) -> Result<Art> {
    let mut budget = ArtBudget::spent_on(&art);
    let (mut strips, mut sheets) = (Vec::new(), Vec::new());
    let textures = needs.textures.iter().map(|used| (AssetKind::Texture, used));
    let sprites = needs.sprites.iter().map(|used| (AssetKind::Sprite, used));
    for (kind, (name, &item)) in textures.chain(sprites) {
        let name = name.as_str();
        let is_texture = kind == AssetKind::Texture;
        let is_imported = if is_texture {
            art.textures.contains_key(name)
        } else {
            art.sprites.contains_key(name)
        };
        if is_imported {
            continue;
        }
        let found = assets.find(kind, name, warnings);
        let place = || match item {
            Some(item) => source_map.locate_name(item, name),
            None => manifest.place_of_name("sprite", name),
        };
        let files = found.map_err(|cause| Error::new(place(), cause))?;
        let layout = SheetLayout::read(&files, kind)?;
        budget.spend(&files, &layout)?;
        if is_texture {
            strips.push((name, (files, layout, needs.masked.contains(name))));
        } else {
            sheets.push((name, (files, layout)));
        }
    }

    let (textures, sprites) = rayon::join(
        || load_each(strips, |(files, layout, masked)| layout.load_texture(&files, masked)),
        || load_each(sheets, |(files, layout)| layout.load_sprite(&files)),
    );
    cache::evict_unused();
    art.textures.extend(textures?);
    art.sprites.extend(sprites?);
    for ((sprite, state), &item) in &needs.states {
        let place = || match item {
            Some(item) => source_map.locate(item, Some("state")),
            None => manifest.place_of_name("state", state),
        };
        check_state(&art, sprite, state).map_err(|cause| Error::new(place(), cause))?;
    }
    Ok(art)
}

/// Loads `sources` in parallel. Of several errors it returns the first in order, so the result does
/// not depend on scheduling.
fn load_each<Source: Send, Asset: Send>(
    sources: Vec<(&str, Source)>,
    load: impl Fn(Source) -> Result<Asset> + Sync,
) -> Result<Vec<(String, Asset)>> {
    let each = sources.into_par_iter().with_max_len(1);
    let loaded: Vec<_> = each.map(|(name, source)| Ok((name.into(), load(source)?))).collect();
    loaded.into_iter().collect()
}

pub(crate) fn load_texture(assets: &AssetIndex, name: &str, see_through: bool) -> Result<Texture> {
    let (files, layout) = read_layout(assets, AssetKind::Texture, name)?;
    layout.load_texture(&files, see_through).inspect(|_| cache::evict_unused_when_due())
}

pub(crate) fn load_sprite(assets: &AssetIndex, name: &str) -> Result<Sheet> {
    let (files, layout) = read_layout(assets, AssetKind::Sprite, name)?;
    layout.load_sprite(&files).inspect(|_| cache::evict_unused_when_due())
}

fn read_layout(
    assets: &AssetIndex,
    kind: AssetKind,
    name: &str,
) -> Result<(ImageFiles, SheetLayout)> {
    let files = find_files(assets, kind, name)?;
    let layout = SheetLayout::read(&files, kind)?;
    ArtBudget::default().spend(&files, &layout)?;
    Ok((files, layout))
}

fn find_files(assets: &AssetIndex, kind: AssetKind, name: &str) -> Result<ImageFiles> {
    assets.find(kind, name, &mut Vec::new()).map_err(|cause| Error::new(quoted(name), cause))
}

impl ArtBudget {
    fn spent_on(art: &Art) -> Self {
        let bytes = art.images().map(|image| 4 * image.pixels.len() as u64).sum();
        Self { bytes, images: art.images().count() }
    }

    fn spend(&mut self, files: &ImageFiles, layout: &SheetLayout) -> Result<()> {
        let header = &layout.header;
        self.bytes += 4 * u64::from(header.size.element_product()) * header.images as u64;
        self.images += layout.grid.cells();
        let excess = if self.bytes > MAX_ART_BYTES {
            format!("{} MiB, at 4 bytes a pixel; use smaller images", MAX_ART_BYTES >> 20)
        } else if self.images > MAX_IMAGES {
            format!("{MAX_IMAGES} images, counting every frame and direction; use fewer")
        } else {
            return Ok(());
        };
        Err(Error::new(files.first(), format!("takes the level's art over the limit of {excess}")))
    }
}

fn check_state(art: &Art, sprite: &str, state: &str) -> Result<(), String> {
    let states = art.sprites[sprite].clips.iter().map(|clip| clip.name.as_str());
    if states.clone().any(|known| known == state) {
        return Ok(());
    }
    let advice = suggestion(state, states);
    Err(format!("the sprite {} has no state {}; {advice}", quoted(sprite), quoted(state)))
}
