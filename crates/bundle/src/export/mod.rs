//! Exporting a game, so that it runs on its own.
//!
//! ```text
//! CheckedGame + Runtime ─desktop, macos or web→ a staging folder ─install→ the output folder
//!                                                                └archive→ a zip file
//! ```
//!
//! A target only fills an empty folder. What may be replaced, and what happens after a failure, is
//! decided once for all targets in `install` and `archive`.

mod archive;
mod checked_game;
mod desktop;
mod erase;
mod install;
mod macho_signature;
mod macos;
mod metadata;
mod names;
mod record;
mod resources;
mod runtime;
mod strip;
mod target;
mod unused;
mod web;

use std::path::{Path, PathBuf};

use twinray_formats::{AssetKind, check_path_names};
use twinray_level::FontSettings;

use self::checked_game::CheckedGame;
pub use self::checked_game::store_default_title;
pub use self::install::holds_export;
use self::record::ExportOrigin;
use self::runtime::Runtime;
pub use self::runtime::RuntimeSearch;
pub use self::target::Target;
use crate::folder::{canonical, files_under, resolved, temporary_folder};
use crate::{Error, LEVELS, Result, cannot_be};

/// The licence notices for the code, art and fonts in the program. `cargo xtask notices` writes
/// them.
const NOTICES: &str = include_str!("../../notices.txt");
const NOTICES_FILE: &str = "ENGINE-LICENCES.txt";

/// The settings of an export.
#[derive(Clone, Debug)]
pub struct ExportOptions {
    /// The system that it is for.
    pub target: Target,
    /// Whether it is one zip archive, and not a folder.
    pub zip: bool,
    /// Where its runtime is found.
    pub search: RuntimeSearch,
}

/// The result of exporting a game.
#[derive(Clone, Debug)]
pub struct ExportReport {
    /// A sentence that says where the export is, and how to play it.
    pub summary: String,
    /// Problems that do not stop play, one line each.
    pub warnings: Vec<String>,
}

/// What a target has put in the staging folder. Its paths are relative to that.
struct StagedExport {
    /// The file that a player opens.
    entry: PathBuf,
    /// The file that needs the permission to run.
    executable: Option<PathBuf>,
}

/// Exports the game at `game` to `output`.
///
/// That is a folder which is new, empty or an earlier export. For an archive it is any folder, or
/// the archive's own name if it ends in `.zip`.
pub fn export(game: &Path, output: &Path, options: &ExportOptions) -> Result<ExportReport> {
    let target = options.target;
    let mut game = CheckedGame::open(game)?;
    check_output(&game.root, output, options)?;
    let runtime = options.search.find(target)?;
    let stage = |game: &mut CheckedGame, folder: &Path| -> Result<StagedExport> {
        game.ensure_id();
        let written = match target {
            Target::Linux | Target::Windows => desktop::write(game, &runtime, folder),
            Target::Macos => macos::write(game, &runtime, folder),
            Target::Web => web::write(game, &runtime, folder),
        }?;
        game.warnings.extend(names::windows_warnings(&files_under(folder)?));
        Ok(written)
    };
    let summary = if options.zip {
        let name = game.file_name();
        let path = archive::path_in(output, &name, target);
        archive::check_replaceable(&path)?;
        let staging = temporary_folder()?;
        let written = stage(&mut game, staging.path())?;
        // itch.io looks for index.html at the top. Any other archive unpacks into one folder.
        let top = if target == Target::Web { Path::new("") } else { Path::new(&name) };
        archive::write(staging.path(), top, written.executable.as_deref(), &path)?;
        format!("Exported the game for {target}, as {}", path.display())
    } else {
        let origin = ExportOrigin { game: game.id.as_str().into(), target: target.word().into() };
        let (written, warnings) = install::install(output, &origin, |folder| {
            let written = stage(&mut game, folder)?;
            desktop::add_fixed_name(target, &written.entry, folder).map(|()| written)
        })?;
        game.warnings.extend(warnings);
        target.how_to_play(output, &written.entry)
    };
    Ok(ExportReport { summary, warnings: game.warnings })
}

/// Refuses an `output` where an export would mix with the files of the game in `root`.
pub fn check_output(root: &Path, output: &Path, options: &ExportOptions) -> Result<()> {
    check_path_names(output).map_err(cannot_be("made", output))?;
    let (root, real) = (canonical(root)?, resolved(output)?);
    let mut own =
        AssetKind::ALL.map(AssetKind::folder).into_iter().chain([LEVELS, FontSettings::FOLDER]);
    let advice = if own.any(|name| real.starts_with(root.join(name))) {
        "is among the game's levels, images, sounds or fonts; name another folder"
    } else if real == root {
        "is the game's own folder; name another"
    } else if root.starts_with(&real) && !options.zip {
        "already has files in it, among them the game itself; name another folder"
    } else {
        return Ok(());
    };
    Err(Error::BadPath(output.into(), advice))
}
