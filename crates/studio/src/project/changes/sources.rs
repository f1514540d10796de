//! The search for the assets among the files and folders that are chosen for import.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use twinray_formats::{AssetFolder, AssetKind};

use super::{ContentId, ContentKind};
use crate::project::has_extension;

/// The most files and folders that are looked at, and the most that can be of an asset's type.
const MAX_ENTRIES: usize = 50_000;
const MAX_FILES: usize = 5_000;

/// An asset outside the game.
pub(super) struct SourceAsset {
    pub(super) id: ContentId,
    /// Its images or its sound, and then its glow maps and its settings.
    pub(super) files: Vec<PathBuf>,
    /// If it is made of numbered files that could be images of their own, those.
    pub(super) frames: Vec<Self>,
}

/// The kind of asset that `file` would be imported as. An image is of `image_kind`.
pub(crate) fn kind_of(file: &Path, image_kind: ContentKind) -> Option<ContentKind> {
    let accepts = |kind: &ContentKind| kind.extensions().iter().any(|it| has_extension(file, it));
    std::iter::once(image_kind).chain(ContentKind::IMPORTED).find(accepts)
}

/// The assets among `paths`, with folders searched to any depth. An image is of `image_kind`, unless
/// it is found in a folder that is named after another kind. A chosen file that is no part of an
/// asset gets a line in `refusals`.
pub(super) fn find_assets(
    paths: &[PathBuf],
    image_kind: ContentKind,
    refusals: &mut Vec<String>,
) -> anyhow::Result<Vec<SourceAsset>> {
    let mut search = Search::default();
    for path in paths {
        let before = search.files;
        if path.is_dir() {
            search.add_folder(path, image_kind)?;
            let none = || format!("{} has no pictures, sounds or fonts in it", path.display());
            refusals.extend((search.files == before).then(none));
        } else {
            search.add_file(path.clone(), image_kind)?;
        }
    }
    let mut assets = Vec::new();
    for ((folder, kind), files) in &search.chosen {
        match kind.asset() {
            Some(kind) => assets.extend(assets_in(&AssetFolder::open(folder, kind)?, kind, files)),
            None => assets.extend(files.iter().filter_map(|file| {
                let id = ContentId::new(*kind, file.file_name()?.to_str()?);
                Some(SourceAsset { id, files: vec![file.clone()], frames: Vec::new() })
            })),
        }
    }
    let taken = BTreeSet::from_iter(assets.iter().flat_map(|asset| &asset.files));
    for path in paths.iter().filter(|path| !path.is_dir() && !taken.contains(path)) {
        let [images, sounds] = [AssetKind::Texture, AssetKind::Sound].map(AssetKind::formats);
        let cause = match kind_of(path, image_kind) {
            _ if !path.exists() => "there is no such file".into(),
            Some(_) => "it is a glow map with no picture, or has a name that is not text".into(),
            None => format!(
                "a picture is a {images} file, a sound is {sounds}, and a font is TTF or OTF"
            ),
        };
        refusals.push(format!("{}: {cause}", path.display()));
    }
    Ok(assets)
}

/// The files that have been found so far.
#[derive(Default)]
struct Search {
    /// The files of each kind in each folder.
    chosen: BTreeMap<(PathBuf, ContentKind), BTreeSet<PathBuf>>,
    files: usize,
    entries: usize,
}

impl Search {
    fn add_file(&mut self, file: PathBuf, image_kind: ContentKind) -> anyhow::Result<()> {
        if let Some(kind) = kind_of(&file, image_kind).filter(|_| file.is_file()) {
            self.files += 1;
            ensure!(self.files <= MAX_FILES, "That is over {MAX_FILES} files; choose fewer");
            self.chosen.entry((file.with_file_name(""), kind)).or_default().insert(file);
        }
        Ok(())
    }

    fn add_folder(&mut self, folder: &Path, image_kind: ContentKind) -> anyhow::Result<()> {
        let name = folder.file_name().unwrap_or_default();
        let mut kinds = ContentKind::IMPORTED.into_iter();
        let image_kind =
            kinds.find(|it| name.eq_ignore_ascii_case(it.folder())).unwrap_or(image_kind);
        let unreadable = || format!("{} cannot be read", folder.display());
        for entry in folder.read_dir().with_context(unreadable)? {
            let entry = entry.with_context(unreadable)?;
            self.entries += 1;
            ensure!(self.entries <= MAX_ENTRIES, "That is over {MAX_ENTRIES} files; choose fewer");
            // A link to a folder is not followed, since it may lead round in a circle.
            match entry.file_type() {
                _ if entry.file_name().as_encoded_bytes().starts_with(b".") => {}
                Ok(kind) if kind.is_dir() => self.add_folder(&entry.path(), image_kind)?,
                _ => self.add_file(entry.path(), image_kind)?,
            }
        }
        Ok(())
    }
}

/// The assets that the `chosen` files of `folder` belong to. Numbered files are one asset if they
/// have settings, or are a sprite's and have all been chosen.
fn assets_in(
    folder: &AssetFolder,
    kind: AssetKind,
    chosen: &BTreeSet<PathBuf>,
) -> Vec<SourceAsset> {
    let asset = |name: &str| {
        let mut files = folder.files(name);
        // Of `wall.png` and `wall.jpg`, only the one that was chosen is wanted.
        let stems = BTreeSet::from_iter(
            files.iter().filter(|file| chosen.contains(*file)).map(|file| file.with_extension("")),
        );
        files.retain(|file| {
            chosen.contains(file)
                || !kind.accepts(file)
                || !stems.contains(&file.with_extension(""))
        });
        SourceAsset {
            id: ContentId::new(ContentKind::Asset(kind), name),
            files,
            frames: Vec::new(),
        }
    };
    let mut sets: BTreeMap<Option<String>, Vec<SourceAsset>> = BTreeMap::new();
    for name in BTreeSet::from_iter(chosen.iter().filter_map(|file| folder.name_of(file))) {
        let set = folder.set_of(&name).or(folder.is_numbered(&name).then_some(&name));
        let frames = sets.entry(set.map(String::from)).or_default();
        frames.extend((!folder.is_numbered(&name)).then(|| asset(&name)));
    }
    let together = |(set, frames): (Option<String>, Vec<SourceAsset>)| {
        let Some(whole) = set.map(|name| asset(&name)) else { return frames };
        let is_frame = |file: &&PathBuf| !file.to_string_lossy().to_lowercase().contains(".glow.");
        if whole.files.iter().any(|file| has_extension(file, "toml")) {
            vec![whole]
        } else if kind == AssetKind::Sprite
            && whole.files.iter().filter(is_frame).all(|file| chosen.contains(file))
        {
            vec![SourceAsset { frames, ..whole }]
        } else {
            frames
        }
    };
    sets.into_iter().flat_map(together).filter(|asset| !asset.files.is_empty()).collect()
}
