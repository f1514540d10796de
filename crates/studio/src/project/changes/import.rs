//! The import of images and sounds into a game. Each is first loaded from a temporary copy, so a
//! bad one leaves the game unchanged.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use twinray_font::OpenTypeFont;
use twinray_formats::{AssetKind, GameFiles, windows_name_problem};
use twinray_level::DecodedImage;

use super::backup::NewContents;
use super::sources::{SourceAsset, find_assets};
use super::{ChangePlan, ContentId, ContentKind};
use crate::document::unique_name;
use crate::project::{Project, ScratchFolder};

const SETTINGS: &str = ".toml";
/// More than any asset's file may have. A larger one is refused before it is copied.
const MAX_FILE_BYTES: u64 = 1 << 30;

/// What chosen files are imported as.
#[derive(Clone)]
pub(crate) enum ImportTarget {
    /// New assets. An image is of this kind.
    New(ContentKind),
    /// The replacement of one asset, whatever the file is called.
    Replacing(ContentId),
}

/// Assets that have been found and checked, and can now be imported.
#[derive(Default)]
pub(crate) struct ImportBatch {
    pub(crate) items: Vec<ImportItem>,
    /// Why each of the other files cannot be.
    pub(crate) refusals: Vec<String>,
}

/// One asset of a batch.
pub(crate) struct ImportItem {
    pub(crate) id: ContentId,
    /// The file that messages name.
    pub(crate) source: PathBuf,
    parts: Parts,
    /// What has its name, until the user has said what to do about that.
    pub(crate) clash: Option<Clash>,
    /// Whether it takes the place of an asset of its name. Otherwise it gets a name that is free.
    pub(crate) replaces: bool,
}

/// An asset's files, by what their names have after the asset's name, in lower case.
type Parts = BTreeMap<String, PathBuf>;

/// The asset that has the name of one that is being imported.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Clash {
    Own,
    BuiltIn,
}

/// The names of a game's assets in lower case, with their own spellings.
struct KnownNames(BTreeMap<(ContentKind, String), String>);

impl KnownNames {
    fn of(project: &Project) -> Self {
        let of_kind = |kind| {
            let taken = project.taken_names(kind);
            let all = taken.into_iter().chain(project.names_of(kind));
            all.map(move |name| ((kind, name.to_lowercase()), name))
        };
        Self(ContentKind::IMPORTED.into_iter().flat_map(of_kind).collect())
    }

    fn find(&self, kind: ContentKind, name: &str) -> Option<&String> {
        self.0.get(&(kind, name.to_lowercase()))
    }

    /// Whether `item` would meet another asset or its files, if it were called `name`.
    fn clashes(&self, item: &ImportItem, name: &str) -> bool {
        item.stems(name).any(|stem| self.find(item.id.kind, &stem).is_some())
    }
}

impl ImportItem {
    /// `name`, and what its files would be called without their extensions.
    fn stems(&self, name: &str) -> impl Iterator<Item = String> {
        let endings = self.parts.keys().filter_map(|ending| Some(ending.rsplit_once('.')?.0));
        endings.chain([""]).map(move |ending| format!("{name}{ending}"))
    }
}

impl Project {
    /// Finds and checks the assets among `paths`, which may be folders. It changes nothing.
    pub(crate) fn prepare_import(
        &self,
        paths: &[PathBuf],
        target: &ImportTarget,
    ) -> anyhow::Result<ImportBatch> {
        let image_kind = match target {
            ImportTarget::New(kind) => *kind,
            ImportTarget::Replacing(id) => id.kind,
        };
        let mut batch = ImportBatch::default();
        for asset in find_assets(paths, image_kind, &mut batch.refusals)? {
            if asset.id.kind == ContentKind::Font && !self.is_game() {
                let cause = "only a game can have a font. First use Save game as";
                batch.refusals.push(format!("{}: {cause}", asset.id.name));
            } else {
                batch.add(asset);
            }
        }
        if let ImportTarget::Replacing(id) = target {
            let fits = matches!(&batch.items[..], [item] if item.id.kind == id.kind);
            ensure!(fits || batch.items.is_empty(), "Choose the files of one {}", id.noun());
            let extension = id.split_name().1;
            ensure!(
                batch.items.iter().all(|it| it.id.split_name().1.eq_ignore_ascii_case(extension)),
                "Choose a {extension} file. To use another type, import it and use Replace its uses"
            );
            batch.items.iter_mut().for_each(|item| (item.id, item.replaces) = (id.clone(), true));
            return Ok(batch);
        }
        let (known, mut seen) = (KnownNames::of(self), BTreeSet::new());
        for item in &mut batch.items {
            // Of two that have one name, the second gets another.
            let is_first = seen.insert((item.id.kind, item.id.name.to_lowercase()));
            if is_first && known.clashes(item, &item.id.name) {
                let is_built_in = self.falls_back(&item.id) && self.files_of(&item.id).is_empty();
                item.clash = Some(if is_built_in { Clash::BuiltIn } else { Clash::Own });
            }
        }
        Ok(batch)
    }

    pub(super) fn plan_import(&self, mut batch: ImportBatch) -> anyhow::Result<ChangePlan> {
        let mut plan = ChangePlan { keeps_name: true, only_adds: true, ..ChangePlan::default() };
        let mut known = KnownNames::of(self);
        for item in &mut batch.items {
            let (kind, wanted) = (item.id.kind, item.id.name.clone());
            let mut folder = self.root().join(kind.folder());
            if item.replaces {
                item.id.name = known.find(kind, &wanted).unwrap_or(&wanted).clone();
                folder = self.plan_replacing(item, &mut plan)?.unwrap_or(folder);
            } else if known.clashes(item, &wanted) {
                // A number alone could make it one of some numbered files.
                let (stem, extension) = item.id.split_name();
                let is_taken = |stem: &str| known.clashes(item, &format!("{stem}{extension}"));
                item.id.name = unique_name(&format!("{stem}_new"), is_taken) + extension;
            }
            known.0.extend(item.stems(&item.id.name).map(|it| ((kind, it.to_lowercase()), it)));
            let in_folder = |(name, contents)| (folder.join::<String>(name), contents);
            plan.edits.writes.extend(new_files(&item.id, &item.parts).into_iter().map(in_folder));
        }
        plan.description = match &batch.items[..] {
            [item] if item.replaces => format!("Replaced {}", item.id),
            [item] => format!("Imported {}", item.id),
            items => format!("Imported {} assets", items.len()),
        };
        plan.added = batch.items.into_iter().map(|item| item.id).collect();
        plan.notes.extend(batch.refusals.into_iter().map(|line| format!("Not imported: {line}")));
        self.follow_in_files(&mut plan)?;
        Ok(plan)
    }

    /// Gives `item` the settings and the glow maps of the asset that it replaces, unless it brings
    /// its own or they do not fit its picture. Returns a note if any do not.
    fn keep_old_parts(&self, item: &mut ImportItem, old_files: &[PathBuf]) -> Option<String> {
        let (id, has_settings) = (&item.id, item.parts.contains_key(SETTINGS));
        let old_shape = shape(&self.game_files, id).ok();
        if old_files.is_empty() {
            let had_frames = old_shape.is_some_and(|[.., frames]| frames > 1);
            let note = format!("The built-in frames of {id} were left out; see Edit sheet.");
            return (had_frames && !has_settings).then_some(note);
        }
        let sort_of = |ending: &str| match ending {
            SETTINGS => "frames",
            _ if ending.contains(".glow.") => "glow",
            _ => "picture",
        };
        let mut left_out = Vec::new();
        for sort in ["frames", "glow"] {
            let mut parts = parts_of(id, old_files);
            parts.retain(|ending, _| sort_of(ending) == sort);
            if parts.is_empty() || item.parts.keys().any(|ending| sort_of(ending) == sort) {
                continue;
            }
            parts.extend(item.parts.clone());
            let new = stage(id, &parts).ok().and_then(|(_copy, files)| shape(&files, id).ok());
            // New settings may cut the same picture into other frames.
            if new.is_some() && (new == old_shape || has_settings) {
                item.parts = parts;
            } else {
                left_out.push(sort);
            }
        }
        let nouns = left_out.join(" and ");
        (!nouns.is_empty()).then(|| {
            format!("The new picture of {id} does not fit the old {nouns}, which it has lost.")
        })
    }

    /// Plans to remove the asset that `item` replaces, and returns the folder of its files.
    fn plan_replacing(
        &self,
        item: &mut ImportItem,
        plan: &mut ChangePlan,
    ) -> anyhow::Result<Option<PathBuf>> {
        let old_files = self.files_of(&item.id);
        plan.notes.extend(self.keep_old_parts(item, &old_files));
        let id = &item.id;
        let (_copy, files) = stage(id, &item.parts)?;
        let mut retarget = self.new_files_of(id, &files)?;
        // A use of one of its numbered files can stay, if there is still such a file.
        let stems = BTreeSet::from_iter(item.stems(&id.name).map(|stem| stem.to_lowercase()));
        retarget.names.retain(|name, _| *name == id.name.to_lowercase() || !stems.contains(name));
        plan.retargets.push(retarget);
        plan.only_adds = false;
        let folder = old_files.first().map(|file| file.with_file_name(""));
        plan.edits.removals.extend(old_files);
        Ok(folder)
    }
}

impl ImportBatch {
    /// Adds `asset` if it loads. Numbered files that make no sheet are added one by one.
    fn add(&mut self, asset: SourceAsset) {
        let parts = parts_of(&asset.id, &asset.files);
        let id = ContentId { name: portable_name(&asset.id.name), ..asset.id };
        let checked = stage(&id, &parts).and_then(|(copy, files)| {
            if id.kind == ContentKind::Font {
                return check_font(&id, fs::read(&asset.files[0])?);
            }
            let place = copy.path().join(id.kind.folder()).join("");
            let tidy = |text: String| text.replace(&*place.to_string_lossy(), "");
            shape(&files, &id)
                .map(drop)
                .map_err(|error| anyhow::Error::msg(tidy(error.to_string())))
        });
        match checked {
            Ok(()) => {
                let source = asset.files[0].clone();
                self.items.push(ImportItem { id, source, parts, clash: None, replaces: false });
            }
            Err(error) if asset.frames.is_empty() => self.refusals.push(format!("{error:#}")),
            Err(_) => asset.frames.into_iter().for_each(|frame| self.add(frame)),
        }
    }
}

fn parts_of(id: &ContentId, files: &[PathBuf]) -> Parts {
    files.iter().map(|file| (id.ending_of(file).to_lowercase(), file.clone())).collect()
}

/// The names and the contents of the files of `id`.
fn new_files(id: &ContentId, parts: &Parts) -> Vec<(String, NewContents)> {
    let file = |(ending, source): (&String, &PathBuf)| {
        (format!("{}{ending}", id.split_name().0), NewContents::CopyOf(source.clone()))
    };
    let mut files = Vec::from_iter(parts.iter().map(file));
    // Numbered files replace a built-in image only if they have settings.
    let is_numbered = parts.keys().any(|ending| !ending.starts_with('.'));
    if is_numbered && !parts.contains_key(SETTINGS) && id.has_built_in() {
        files.push((format!("{}{SETTINGS}", id.name), NewContents::Bytes(b"format = 1\n".into())));
    }
    files
}

/// Makes a temporary game that has only the asset `id`.
fn stage(id: &ContentId, parts: &Parts) -> anyhow::Result<(ScratchFolder, GameFiles)> {
    let copy = ScratchFolder::new()?;
    let folder = copy.path().join(id.kind.folder());
    fs::create_dir(&folder)?;
    for (name, contents) in new_files(id, parts) {
        match contents {
            NewContents::Bytes(bytes) => fs::write(folder.join(name), bytes)?,
            NewContents::CopyOf(source) => {
                let unreadable = || format!("{} cannot be read", source.display());
                let size = source.metadata().with_context(unreadable)?.len();
                ensure!(source.is_file(), unreadable());
                ensure!(size <= MAX_FILE_BYTES, "{name}: is over {} MiB", MAX_FILE_BYTES >> 20);
                fs::copy(&source, folder.join(name)).with_context(unreadable)?;
            }
        }
    }
    let files = GameFiles::open(Some(&copy.path().join("level.toml")))?;
    Ok((copy, files))
}

/// Loads the asset `id`, and returns the width, the height and the number of its images.
fn shape(files: &GameFiles, id: &ContentId) -> anyhow::Result<[usize; 3]> {
    let of = |first: &DecodedImage, count| [first.width as usize, first.height as usize, count];
    Ok(match id.kind {
        ContentKind::TEXTURE => {
            files.texture(&id.name).map(|it| of(&it.frames[0], it.frames.len()))?
        }
        ContentKind::SPRITE => {
            files.sprite(&id.name).map(|it| of(&it.frames[0][0], it.frames.len()))?
        }
        ContentKind::SOUND => {
            twinray_sound::check_sound(&files.sound(&id.name)?).map(|_| [0; 3])?
        }
        ContentKind::Font | ContentKind::Level => [0; 3],
    })
}

/// Checks a font's file. How a picture is cut into characters is only known once it is in use.
fn check_font(id: &ContentId, bytes: Vec<u8>) -> anyhow::Result<()> {
    let fault = |cause: String| anyhow::anyhow!("{}: {cause}", id.name);
    if OpenTypeFont::is_one(&bytes) {
        return OpenTypeFont::read(bytes).map(drop).map_err(fault);
    }
    ensure!(AssetKind::Texture.accepts(id.name.as_ref()), fault("is not a TTF or an OTF".into()));
    let copy = ScratchFolder::new()?;
    let folder = copy.path().join(AssetKind::Texture.folder());
    fs::create_dir(&folder).and_then(|()| fs::write(folder.join(&id.name), bytes))?;
    let picture =
        GameFiles::open(Some(&copy.path().join("level.toml")))?.texture(id.split_name().0);
    picture.map(drop).map_err(|_| fault("is not a picture that can be read".into()))
}

/// `name`, changed as little as it takes for every system to have files of that name.
fn portable_name(name: &str) -> String {
    let is_allowed = |symbol: char| windows_name_problem(&format!("a{symbol}a")).is_none();
    let name = name.replace(|symbol| !is_allowed(symbol), "_");
    let name = name.trim_matches(['.', ' ']);
    let has_problem = name.is_empty() || windows_name_problem(&format!("{name}.png")).is_some();
    if has_problem { format!("_{name}") } else { name.into() }
}
