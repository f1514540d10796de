//! The asset catalogue: the game's textures, sprites, sounds and other levels.
//!
//! Images and levels are loaded on other threads, and appear when they are ready.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use glam::IVec2;
use imgui::TextureId;
use twinray_formats::{AssetKind, GameFiles};
use twinray_level::{Level, Sheet};
use twinray_shell::{BackgroundTask, Waker};

use crate::project::is_same_name;
use crate::ui_render::{UiImage, UiImages};

/// The longer side of a thumbnail, in pixels.
const THUMBNAIL: i32 = 64;

/// A small image of an asset.
#[derive(Clone, Copy)]
pub(crate) struct Thumbnail {
    pub(crate) id: TextureId,
    pub(crate) size: IVec2,
}

/// The game's other levels by file name, or the error for each that cannot be loaded.
pub(crate) type OtherLevels = BTreeMap<String, Result<Level, String>>;

/// The textures and sprite sheets that the loading thread has decoded.
#[derive(Default)]
struct DecodedAssets {
    /// Each texture's mip chain, from 1×1 up to a thumbnail's size.
    texture_mips: BTreeMap<String, Vec<UiImage>>,
    sheets: BTreeMap<String, Sheet>,
    sprite_thumbnails: Vec<(String, UiImage)>,
    failures: Vec<String>,
}

/// The names, thumbnails and sheets of the game's assets, and its other levels.
#[derive(Default)]
pub(crate) struct AssetCatalogue {
    /// Indexed by [`AssetKind`].
    names: [Vec<String>; 3],
    pub(crate) fonts: Vec<String>,
    pub(crate) levels: Vec<String>,
    pub(crate) other_levels: Arc<OtherLevels>,
    /// How many times the images have been loaded.
    pub(crate) images_revision: u64,
    /// How many times `other_levels` has changed.
    pub(crate) levels_revision: u64,
    decoded: DecodedAssets,
    /// Those of the textures, and those of the sprites.
    thumbnails: [BTreeMap<String, Thumbnail>; 2],
    /// The sprite images that widgets have asked for, by sprite, frame and side.
    sprite_images: RefCell<BTreeMap<(String, usize, usize), TextureId>>,
    decoding: BackgroundTask<DecodedAssets>,
    loading_levels: BackgroundTask<OtherLevels>,
}

impl AssetCatalogue {
    pub(crate) fn read_assets(&mut self, game_files: &GameFiles, wake: &Waker) {
        let loader = game_files.loader();
        self.names = AssetKind::ALL.map(|kind| loader.asset_names(kind));
        self.fonts = game_files.font_names();
        let (game_files, [textures, sprites, _]) = (game_files.clone(), self.names.clone());
        self.decoding.start(wake, move || DecodedAssets::read(&game_files, textures, sprites));
    }

    /// Lists the game's levels, and starts to load them and the levels that `open_level` leads to.
    pub(crate) fn read_levels(&mut self, game_files: &GameFiles, open_level: &Level, wake: &Waker) {
        self.levels = game_files.levels();
        self.levels.sort();
        let files: Vec<String> = self.levels.iter().chain(open_level.exits()).cloned().collect();
        let game_files = game_files.clone();
        self.loading_levels.start(wake, move || {
            let (mut other_levels, loader) = (OtherLevels::new(), game_files.loader());
            for file in files.into_iter().filter(|file| *file != game_files.first()) {
                let read = |file: &String| loader.load(file).map(|loaded| loaded.level);
                other_levels
                    .entry(file)
                    .or_insert_with_key(|file| read(file).map_err(|it| it.to_string()));
            }
            other_levels
        });
    }

    /// Adds a level that has just been created.
    pub(crate) fn add_level(&mut self, file: String, level: Level) {
        Arc::make_mut(&mut self.other_levels).insert(file.clone(), Ok(level));
        self.levels.push(file);
        self.levels_revision += 1;
    }

    /// Collects the results of the loading threads.
    pub(crate) fn poll(&mut self, images: &mut UiImages) {
        if let Some(other_levels) = self.loading_levels.poll() {
            self.other_levels = Arc::new(other_levels);
            self.levels_revision += 1;
        }
        let Some(mut decoded) = self.decoding.poll() else { return };
        self.drop_thumbnails(images);
        let mut keep = |name: &String, image: UiImage| {
            (name.clone(), Thumbnail { size: image.size, id: images.add(image) })
        };
        let largest =
            decoded.texture_mips.iter().filter_map(|(name, sizes)| Some((name, sizes.last()?)));
        self.thumbnails[0] = largest.map(|(name, image)| keep(name, image.clone())).collect();
        self.thumbnails[1] =
            decoded.sprite_thumbnails.drain(..).map(|(name, image)| keep(&name, image)).collect();
        self.decoded = decoded;
        self.images_revision += 1;
    }

    pub(crate) fn drop_thumbnails(&mut self, images: &mut UiImages) {
        for thumbnail in std::mem::take(&mut self.thumbnails).iter().flat_map(BTreeMap::values) {
            images.remove(thumbnail.id);
        }
        for id in self.sprite_images.take().into_values() {
            images.remove(id);
        }
    }

    pub(crate) fn is_reading(&self) -> bool {
        self.decoding.is_running() || self.loading_levels.is_running()
    }

    /// The names of the sounds, or of the images that have been loaded.
    pub(crate) fn usable(&self, kind: AssetKind) -> impl Iterator<Item = &String> {
        let thumbnails = self.thumbnails.get(kind as usize);
        let is_usable = move |name: &&String| thumbnails.is_none_or(|all| all.contains_key(*name));
        self.names[kind as usize].iter().filter(is_usable)
    }

    pub(crate) fn thumbnail(&self, kind: AssetKind, name: &str) -> Option<Thumbnail> {
        find(self.thumbnails.get(kind as usize)?, name).copied()
    }

    /// The largest mip of a texture whose side is at most `side` pixels.
    pub(crate) fn texture_mip(&self, name: &str, side: i32) -> Option<&UiImage> {
        find(&self.decoded.texture_mips, name)?.get(side.clamp(1, THUMBNAIL).ilog2() as usize)
    }

    pub(crate) fn sheet(&self, name: &str) -> Option<&Sheet> {
        find(&self.decoded.sheets, name)
    }

    /// One image of a sprite sheet, at full size.
    pub(crate) fn sprite_image(
        &self,
        sprite: &str,
        frame: usize,
        side: usize,
        images: &mut UiImages,
    ) -> Option<TextureId> {
        let image = self.sheet(sprite)?.frames.get(frame)?.get(side)?;
        let size = IVec2::new(image.width as i32, image.height as i32);
        let add = || images.add(UiImage::from_rgba(size, &image.pixels));
        Some(
            *self
                .sprite_images
                .borrow_mut()
                .entry((sprite.into(), frame, side))
                .or_insert_with(add),
        )
    }

    /// The errors of the images that could not be loaded.
    pub(crate) fn failures(&self) -> &[String] {
        &self.decoded.failures
    }
}

/// Looks an asset up. A level may spell its name in another letter case.
fn find<'a, T>(assets: &'a BTreeMap<String, T>, name: &str) -> Option<&'a T> {
    let alike = || assets.iter().find(|(known, _)| is_same_name(known, name));
    assets.get(name).or_else(|| Some(alike()?.1))
}

impl DecodedAssets {
    fn read(game_files: &GameFiles, textures: Vec<String>, sprites: Vec<String>) -> Self {
        let (mut decoded, loader) = (Self::default(), game_files.loader());
        for name in textures {
            match loader.texture(&name) {
                Ok(texture) => {
                    let first = &texture.frames[0];
                    let whole = [IVec2::ZERO, IVec2::new(first.width as i32, first.height as i32)];
                    let largest = UiImage::scaled(first, whole, IVec2::splat(THUMBNAIL));
                    let mut sizes =
                        Vec::from_iter(std::iter::successors(Some(largest), UiImage::halved));
                    sizes.reverse();
                    decoded.texture_mips.insert(name, sizes);
                }
                Err(error) => decoded.failures.push(error.to_string()),
            }
        }
        for name in sprites {
            match loader.sprite(&name) {
                Ok(sheet) => {
                    decoded.sprite_thumbnails.push((name.clone(), sprite_thumbnail(&sheet)));
                    decoded.sheets.insert(name, sheet);
                }
                Err(error) => decoded.failures.push(error.to_string()),
            }
        }
        decoded
    }
}

/// A thumbnail of a sheet's first image, cropped to its visible pixels.
fn sprite_thumbnail(sheet: &Sheet) -> UiImage {
    let whole = &sheet.frames[sheet.clips[0].frames[0]][0];
    let is_visible = |pixel: &[u8; 4]| pixel[3] > 16;
    let rows = (0..).zip(whole.pixels.chunks(whole.width as usize)).filter_map(|(y, row)| {
        let (first, last) = (row.iter().position(is_visible)?, row.iter().rposition(is_visible)?);
        Some([IVec2::new(first as i32, y), IVec2::new(last as i32, y) + 1])
    });
    let bounds = rows.reduce(|all, row| [all[0].min(row[0]), all[1].max(row[1])]);
    let [min, max] = bounds.unwrap_or([IVec2::ZERO, IVec2::ONE]);
    let size = (max - min) * THUMBNAIL / (max - min).max_element();
    UiImage::scaled(whole, [min, max], size.max(IVec2::ONE))
}
