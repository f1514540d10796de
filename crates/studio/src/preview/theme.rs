//! The preview of a theme: one of the game's screens, with sample contents, over the open level.

use twinray_game::Simulation;
use twinray_level::limits::MAX_AMOUNT;
use twinray_level::{Action, Dialog, DialogChoice, Level};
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
    let (mut simulation, rules) = (start.clone(), &start.prepared().rules);
    let action = match screen {
        ThemeScreen::Title | ThemeScreen::Menu | ThemeScreen::Hud => None,
        ThemeScreen::Dialog => Some(Action::Dialog(Some(SAMPLE.into()))),
        ThemeScreen::Death => Some(Action::Hurt(MAX_AMOUNT)),
        ThemeScreen::Tally => Some(Action::EndLevel),
    };
    if let Some(action) = &action {
        simulation.perform(action, None);
    }
    presenter.set_visual_state(&VisualState::new(&simulation));
    let is_menu = matches!(screen, ThemeScreen::Title | ThemeScreen::Menu);
    presenter.scene(&simulation, &ViewOptions { hud: !is_menu, ..*options });
    if is_menu {
        let title = (screen == ThemeScreen::Title).then_some(title);
        twinray::paint_menu_preview(presenter, rules, title, 0);
    }
}
