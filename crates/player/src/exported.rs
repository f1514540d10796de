//! What an exported program needs at its start: its game, and its name for an error dialog.

use anyhow::bail;
use twinray_formats::GameFiles;

/// Fails in an exported program that has been parted from its game, as one is when it is started
/// from inside an archive.
pub(crate) fn check_game_is_beside_program() -> anyhow::Result<()> {
    let program = twinray_bundle::running_program().unwrap_or_default();
    if twinray_bundle::exported_game().is_none() && !twinray_bundle::is_tool(&program) {
        bail!(
            "the game's files are not beside {}; unpack the whole archive, and keep its files \
             together",
            program.display()
        );
    }
    Ok(())
}

/// The name of the running program, which is an exported game's title.
pub(crate) fn program_name() -> String {
    let program = twinray_bundle::running_program().unwrap_or_default();
    let game = twinray_bundle::exported_game().and_then(|it| GameFiles::open(Some(it)).ok());
    game.map_or_else(
        || program.file_stem().unwrap_or_default().to_string_lossy().into(),
        |game| game.title().into(),
    )
}
