//! A converted level's dependencies: the images and sounds that must be copied with it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use twinray_level::Sound;

use crate::assets::export::{self, AssetFiles};
use crate::assets::{self, AssetIndex, AssetKind};
use crate::ebln;
use crate::error::{Error, MAX_REPORTED, Result, quoted};
use crate::load::LoadedLevel;
use crate::manifest::GameManifest;
use crate::vfs::{FolderListing, VfsPath};
use crate::windows_names::check_path_names;

/// The files to be written to one of the asset folders beside the new level.
struct FolderPlan<'a> {
    kind: AssetKind,
    folder: PathBuf,
    /// What is in the folder already.
    listing: FolderListing,
    assets: &'a AssetIndex,
    /// By name in lower case, since some systems do not tell cases apart.
    files: BTreeMap<String, (PathBuf, Vec<u8>)>,
    /// Existing files that have a needed name but other contents.
    conflicts: Vec<VfsPath>,
    notes: Vec<Error>,
}

/// The asset files to write so that a level at `out` finds the same images and sounds as `loaded`.
pub(super) fn plan_files(
    loaded: &LoadedLevel,
    out: &Path,
    notes: &mut Vec<Error>,
) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let to = VfsPath::Disk(out.into());
    let is_blank = GameManifest::for_level(&to).is_ok_and(|it| it.rules.is_blank);
    let mut assets = AssetIndex::for_level(&to, is_blank)?;
    if to.has_extension("dat") {
        ebln::use_texture_pack(&mut assets);
    }
    let [textures, sprites, sounds] =
        AssetKind::ALL.map(|kind| FolderPlan::new(kind, out, &assets));
    let (mut textures, mut sprites, mut sounds) = (textures?, sprites?, sounds?);
    let see_through = loaded.level.needs(&loaded.rules).masked;
    for (name, texture) in &loaded.art.textures {
        let found = assets::load_texture(&assets, name, see_through.contains(name));
        if found.as_ref() != Ok(texture) {
            textures.add_image(name, found.is_ok(), export::texture(texture))?;
        }
    }
    for (name, sheet) in &loaded.art.sprites {
        let found = assets::load_sprite(&assets, name);
        if found.as_ref() != Ok(sheet) {
            sprites.add_image(name, found.is_ok(), export::sprite(sheet))?;
        }
    }
    for (name, sound) in &loaded.sounds {
        sounds.add_sound(name, sound)?;
    }
    let (mut files, mut conflicts) = (Vec::new(), Vec::new());
    for plan in [textures, sprites, sounds] {
        notes.extend(plan.notes);
        conflicts.extend(plan.conflicts);
        files.extend(plan.files.into_values());
    }
    conflicts.split_first().map_or(Ok(files), |(first, others)| Err(conflict_error(first, others)))
}

impl<'a> FolderPlan<'a> {
    fn new(kind: AssetKind, out: &Path, assets: &'a AssetIndex) -> Result<Self> {
        let folder = out.with_file_name(kind.folder());
        let listing = VfsPath::Disk(folder.clone()).list()?;
        let (files, conflicts, notes) = Default::default();
        Ok(Self { kind, folder, listing, assets, files, conflicts, notes })
    }

    fn add_image(
        &mut self,
        name: &str,
        replaces: bool,
        files: Result<AssetFiles, String>,
    ) -> Result<()> {
        let place = self.folder.join(format!("{name}.png"));
        let files = files.map_err(|cause| Error::new(place.display(), cause))?;
        if let Some(slot) = self.assets.replacement(self.kind, name) {
            self.conflicts.push(slot.first().clone());
            return Ok(());
        }
        for suffix in export::suffixes() {
            let bytes = files.iter().find(|(own, _)| *own == suffix).map(|(_, bytes)| &bytes[..]);
            self.add(&format!("{name}{suffix}"), bytes)?;
        }
        self.note(name, replaces);
        Ok(())
    }

    fn add_sound(&mut self, name: &str, sound: &Sound) -> Result<()> {
        let found = self.assets.sound(name).ok().map(assets::sounds::read);
        let bytes = sound.bytes().map_err(|cause| Error::unreadable(&sound.file, &cause))?;
        if matches!(&found, Some(Ok(found)) if found.bytes().is_ok_and(|found| found == bytes)) {
            return Ok(());
        }
        let source = VfsPath::Disk(sound.file.as_str().into());
        for extension in self.kind.extensions() {
            let bytes = source.has_extension(extension).then_some(&bytes[..]);
            self.add(&format!("{}.{extension}", source.stem()), bytes)?;
        }
        self.note(name, found.is_some());
        Ok(())
    }

    /// Plans for `file` to hold `bytes`. With no `bytes`, it checks that there is no such file.
    fn add(&mut self, file: &str, bytes: Option<&[u8]>) -> Result<()> {
        let path = self.folder.join(file);
        let planned = self.files.get(&file.to_lowercase());
        match (self.listing.find(file), planned, bytes) {
            (Some(VfsPath::Disk(old)), _, Some(bytes))
                if std::fs::read(old).is_ok_and(|old| old == bytes) => {}
            (Some(old), ..) => self.conflicts.push(old.clone()),
            (None, Some((_, other)), _) if Some(&other[..]) != bytes => {
                let cause = "two names differ only in letter case; rename one";
                return Err(Error::new(path.display(), cause));
            }
            (None, None, Some(bytes)) => {
                check_path_names(&path).map_err(|cause| Error::unwritable(&path, cause))?;
                self.assets.ensure_within(&VfsPath::Disk(self.folder.clone()))?;
                self.files.insert(file.to_lowercase(), (path, bytes.into()));
            }
            (None, ..) => {}
        }
        Ok(())
    }

    fn note(&mut self, name: &str, replaces: bool) {
        if replaces {
            let cause = format!("has a new {}, which every level beside it gets too", quoted(name));
            self.notes.push(Error::new(self.folder.display(), cause));
        }
    }
}

/// The error for conflicting files. It lists them all, since one change to a tileset changes many
/// images.
fn conflict_error(first: &VfsPath, others: &[VfsPath]) -> Error {
    let mut names = Vec::from_iter(others.iter().take(MAX_REPORTED).map(VfsPath::to_string));
    if others.len() > MAX_REPORTED {
        names.push(format!("and {} more", others.len() - MAX_REPORTED));
    }
    let likewise = if names.is_empty() { "" } else { "; likewise " };
    let cause = "differs from what the level has by that name, and is never written over; \
                 delete it to take the level's, or convert to another folder";
    Error::new(first, format_args!("{cause}{likewise}{}", names.join(", ")))
}
