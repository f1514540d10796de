//! The preview of a theme: one of the game's screens, with sample contents, over the open level.

use twinray_game::{Modal, Simulation};
use twinray_level::{Dialog, DialogChoice, Level};
use twinray_view::{SimulationPresenter, ViewOptions, VisualState};

use crate::widgets::ThemeScreen;

/// The name of the sample dialog. The preview's level has no other.
const SAMPLE: &str = "sample";

/// Gives the preview's `level` the sample dialog.
pub(super) fn add_sample_dialog(level: &mut Level) {
    let choice = |text: &str| DialogChoice { text: text.into(), ..DialogChoice::default() };
    let dialog = Dialog {
        speaker: "Speaker".into(),
        pages: vec!["This is how a dialog looks in your game.".into()],
        choices: vec![choice("A choice that is selected"), choice("Another choice")],
        ..Dialog::default()
    };
    level.dialogs.insert(SAMPLE.into(), dialog);
}

/// Makes the last scene of `presenter` show `screen`, in the level that `start` has just begun.
pub(super) fn draw(
    presenter: &mut SimulationPresenter,
    start: &Simulation,
    screen: ThemeScreen,
    title: &str,
    options: &ViewOptions<'_>,
) {
    let (mut state, rules) = (start.state().clone(), &start.prepared().rules);
    state.level.playhead = None;
    state.level.modal = match screen {
        ThemeScreen::Dialog => Some(Modal::Dialog { name: Some(SAMPLE.into()), page: 0 }),
        ThemeScreen::Tally => Some(Modal::Tally),
        _ => None,
    };
    state.player.health *= i32::from(screen != ThemeScreen::Death);
    let simulation =
        Simulation::resume(start.prepared().clone(), state).unwrap_or_else(|_| start.clone());
    presenter.set_visual_state(&VisualState::new(&simulation));
    let is_menu = matches!(screen, ThemeScreen::Title | ThemeScreen::Menu);
    presenter.scene(&simulation, &ViewOptions { hud: !is_menu, ..*options });
    if is_menu {
        let title = (screen == ThemeScreen::Title).then_some(title);
        twinray::paint_menu_preview(presenter, rules, title, 0);
    }
}
