//! Conversion of a level from any format to TOML or EBLN, together with its assets.
//!
//! Every file is made in memory and checked against what is on disk before any is written, so a
//! refusal changes nothing. The level is written last.

mod dependencies;

use std::collections::BTreeSet;
use std::path::Path;

use twinray_level::{Level, Rules, Tile, bake_cells};

use crate::assets::AssetKind;
use crate::document::TextDocument;
use crate::error::{Error, Result, advice, quoted};
use crate::import::GRID_PLANES;
use crate::load::{LoadedLevel, MAX_LEVEL_MEBIBYTES, asset_folders};
use crate::manifest::{GameManifest, LEVELS, MANIFEST};
use crate::vfs::{VfsPath, resolve};
use crate::{GameFiles, GameId, OutputFile, OutputKind, ebln, level_to_toml, write_atomically};

/// The result of converting a level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ConvertReport {
    /// The path of each file that was written, the level's last.
    pub written: Vec<String>,
    /// The level's warnings, and the ways in which the new level differs.
    pub warnings: Vec<String>,
}

impl GameFiles {
    /// Writes the first level as `out`, a `.toml` or a `.dat`. Each image and sound that would be
    /// missing or different there is written beside it. A file at `out` is replaced, unless it is
    /// one of the level's own files.
    pub fn convert(&self, out: &Path) -> Result<ConvertReport> {
        self.convert_as(out, OutputKind::Level { replaces: true })
    }

    /// Like [`convert`](Self::convert), but refuses any file at `out`.
    pub fn convert_to_new_file(&self, out: &Path) -> Result<ConvertReport> {
        self.convert_as(out, OutputKind::Level { replaces: false })
    }

    fn convert_as(&self, out: &Path, kind: OutputKind) -> Result<ConvertReport> {
        let (from, to) = (self.first_file().clone(), VfsPath::Disk(out.into()));
        check_name(&from, out)?;
        OutputFile::new(out, kind).made_from(self).check()?;
        let mut loaded = self.load(&self.first())?;
        let rules = GameManifest::for_level(&to)?.rules;
        let mut notes = Vec::from_iter(unpack_foreign_prefabs(&mut loaded, &rules, &to));
        loaded.level.validate_against(&rules).map_err(|problem| {
            let advice = advice(&problem.fault);
            let place = format_args!("{to}: convert it into the levels of its own game; here");
            Error::new(place, format_args!("{problem}{advice}"))
        })?;
        if rules != loaded.rules {
            notes.push(Error::new(&to, format!("does not use the same {MANIFEST} as {from}")));
        }
        let bytes = if to.has_extension("dat") {
            encode_ebln(&mut loaded.level, &from, &to, &mut notes)?
        } else {
            let bytes =
                from.has_extension("toml").then(|| from.read(MAX_LEVEL_MEBIBYTES)).transpose()?;
            let source =
                bytes.as_ref().map(|bytes| TextDocument::decode(&from, bytes)).transpose()?;
            notes.extend(stale_bake(&loaded, &to));
            level_to_toml(&loaded.level, &rules, source.as_ref().map(|it| &*it.text)).into()
        };
        if bytes.len() as u64 > MAX_LEVEL_MEBIBYTES << 20 {
            return Err(Error::new(&to, format!("would be over {MAX_LEVEL_MEBIBYTES} MiB")));
        }
        notes.extend(missing_targets(&loaded.level, &to)?);
        let mut files = dependencies::plan_files(&loaded, out, &mut notes)?;
        files.push((out.into(), bytes));

        for (path, bytes) in &files {
            let folder = path.parent().unwrap_or(Path::new(""));
            std::fs::create_dir_all(folder).map_err(|cause| {
                Error::new(folder.display(), format_args!("cannot be made: {cause}"))
            })?;
            write_atomically(path, bytes)?;
        }
        loaded.warnings.extend(notes.iter().map(Error::to_string));
        let written = files.iter().map(|(path, _)| path.display().to_string()).collect();
        Ok(ConvertReport { written, warnings: loaded.warnings })
    }
}

/// Refuses a path that a level may not have, whether or not a file is there.
fn check_name(from: &VfsPath, out: &Path) -> Result<()> {
    let to = &VfsPath::Disk(out.into());
    let real = to.resolved();
    let holds_assets = |folder| {
        let folder = VfsPath::Disk(folder);
        AssetKind::ALL.iter().any(|kind| folder.join(kind.folder()).resolved() == real.parent())
    };
    let is_in_game = resolve(&out.with_file_name(MANIFEST)).exists();
    let is_reserved = |file: &VfsPath| {
        let is_called = |name| file.name().eq_ignore_ascii_case(name);
        is_called(MANIFEST) || is_in_game && is_called(GameId::FILE)
    };
    let real_path = resolve(out);
    let games = real_path.ancestors().filter(|it| it.join(MANIFEST).exists());
    let games = games.flat_map(|game| [game.to_owned(), game.join(LEVELS)]);
    let cause = if !to.has_extension("toml") && !to.has_extension("dat") {
        "must end in .toml or .dat"
    } else if is_reserved(to) || is_reserved(&real) {
        "is the name of a game's own file; name another"
    } else if asset_folders(from).into_iter().chain(games).any(holds_assets) {
        "is among a game's images or sounds; name another folder"
    } else {
        return Ok(());
    };
    Err(Error::new(to, cause))
}

/// Unpacks the instances whose prefabs are missing or different in `rules`, which apply to the file
/// `to`.
fn unpack_foreign_prefabs(loaded: &mut LoadedLevel, rules: &Rules, to: &VfsPath) -> Option<Error> {
    let names = BTreeSet::from_iter(loaded.level.instances.iter().map(|it| &it.prefab));
    let is_foreign = |name: &&String| {
        to.has_extension("dat")
            || rules.prefabs_used_by([*name]) != loaded.rules.prefabs_used_by([*name])
    };
    let foreign = BTreeSet::from_iter(names.into_iter().filter(is_foreign).cloned());
    let first = quoted(foreign.first()?);
    let chosen =
        Vec::from_iter(loaded.level.instances.iter().map(|it| foreign.contains(&it.prefab)));
    loaded.level.unpack(&loaded.rules, |index| chosen[index]);
    Some(Error::new(to, format!("has the parts of prefabs such as {first} as objects of its own")))
}

/// Encodes `level` as an EBLN room. A room can lead only to another, so portal targets become
/// `.dat`.
fn encode_ebln(
    level: &mut Level,
    from: &VfsPath,
    to: &VfsPath,
    notes: &mut Vec<Error>,
) -> Result<Vec<u8>> {
    if [from, to].iter().any(|file| file.stem() == level.name) {
        level.name.clear();
    }
    for exit in &mut level.transitions {
        let old = VfsPath::Disk(exit.target.as_str().into());
        if !old.has_extension("dat") {
            exit.target = format!("{}.dat", old.stem());
            let (old, new) = (quoted(&old.name()), quoted(&exit.target));
            let note = Error::new(to, format!("a portal to {old} now leads to {new}"));
            notes.extend(Some(note).filter(|note| !notes.contains(note)));
        }
    }
    let is_plain =
        |tile: &Tile| [&tile.floor, &tile.ceiling].map(Option::as_deref) == GRID_PLANES.map(Some);
    let mut open = level.tiles.iter().filter(|tile| tile.floor.is_some()).peekable();
    if !from.has_extension("toml") && open.peek().is_some() && open.all(is_plain) {
        level.tiles.iter_mut().for_each(|tile| (tile.floor, tile.ceiling) = (None, None));
        notes.push(Error::new(to, "has colours in place of the built-in floor and ceiling"));
    }
    let size = level.cells.size();
    if size.min_element() < ebln::SIDE {
        let (side, cause) = (ebln::SIDE, "is filled out with wall to");
        notes.push(Error::new(
            to,
            format!("the grid of {}×{} {cause} {side}×{side}", size.x, size.y),
        ));
    }
    ebln::encode(level).map_err(|cause| Error::new(from, cause))
}

fn stale_bake(LoadedLevel { level, .. }: &LoadedLevel, to: &VfsPath) -> Option<Error> {
    let cause = "the room's stored lightmap did not match its lights, so it is baked again";
    (*level.ebln.lightmap.as_ref()? != bake_cells(level)).then(|| Error::new(to, cause))
}

fn missing_targets(level: &Level, to: &VfsPath) -> Result<Vec<Error>> {
    let beside = to.parent().list()?;
    let targets = level.exits();
    let is_missing = |name: &&String| beside.find_level(name).is_none() && **name != to.name();
    let missing = BTreeSet::from_iter(targets.filter(is_missing));
    let note = |name: &String| {
        Error::new(to, format!("leads to {}, which is not beside it yet", quoted(name)))
    };
    Ok(missing.into_iter().map(note).collect())
}
