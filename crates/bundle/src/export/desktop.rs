//! The exports for Linux and Windows: a game folder with the program in it.

use std::fs;
use std::path::{Path, PathBuf};

use super::{CheckedGame, Runtime, StagedExport, Target, erase, resources, strip};
use crate::folder::{entries, lower_case_name, write_program};
use crate::{Result, cannot_be, is_tool};

/// The name that the program has in every exported folder, whatever the game is called.
pub(super) const FIXED_NAME: &str = "play";

pub(super) fn write(
    game: &mut CheckedGame,
    runtime: &Runtime,
    folder: &Path,
) -> Result<StagedExport> {
    game.write_game_folder(folder, runtime)?;
    let name = program_name(game, runtime.target, folder)?;
    let mut program = match runtime.target {
        Target::Windows => strip::pe(&runtime.bytes)
            .map_err(|cause| runtime.damaged(cause))
            .and_then(|it| resources::set(it, game, &name).map_err(|it| runtime.damaged(it)))?,
        _ => strip::elf(&runtime.bytes).map_err(|cause| runtime.damaged(cause))?,
    };
    erase::unused_parts(&mut program, game, runtime)?;
    write_program(&folder.join(&name), &program)?;
    Ok(StagedExport { entry: PathBuf::from(&name), executable: Some(name.into()) })
}

/// The game's name, unless one of its files has that or it would make the program one of Twinray's.
fn program_name(game: &CheckedGame, target: Target, folder: &Path) -> Result<String> {
    let [own, fixed] =
        [&game.file_name(), FIXED_NAME].map(|name| format!("{name}{}", target.program_suffix()));
    let mut taken = entries(folder)?.into_iter().map(|entry| lower_case_name(&entry));
    let lower_case = own.to_lowercase();
    let is_free = !taken.any(|name| name == lower_case) && lower_case != fixed;
    Ok(if is_free && !is_tool(Path::new(&own)) { own } else { fixed })
}

/// Gives `program`, in `folder`, its [`FIXED_NAME`] too, by which a script runs any export.
pub(super) fn add_fixed_name(target: Target, program: &Path, folder: &Path) -> Result<()> {
    let link = folder.join(format!("{FIXED_NAME}{}", target.program_suffix()));
    if !matches!(target, Target::Linux | Target::Windows) || link.exists() {
        return Ok(());
    }
    let program = folder.join(program);
    // Some file systems have no links.
    let linked = fs::hard_link(&program, &link).or_else(|_| fs::copy(&program, &link).map(drop));
    linked.map_err(cannot_be("written", &link))
}
