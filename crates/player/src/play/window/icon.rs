//! The window's icon.

use twinray_bundle::Icon;
use twinray_shell::report;
use winit::window::WindowAttributes;

use crate::play::player_core::PlayerCore;

/// A window's attributes, with the icon of the game that `core` plays or else with Twinray's.
pub(in crate::play) fn attributes_with_icon(core: &PlayerCore) -> WindowAttributes {
    let game = core.presentation.session.game_files().filter(|_| !core.banner.has_file_error());
    let icon = game.map_or_else(|| Ok(Icon::default()), Icon::of_game).unwrap_or_else(|error| {
        report(format_args!("warning: {error}"));
        Icon::default()
    });
    twinray_shell::attributes_with_icon(|side| icon.rgba(side))
}
