//! The page of Game data that edits the theme.

use imgui::Ui;
use twinray_fixed::Rgb;
use twinray_level::Theme;

use super::button::{reset_button, tab_row};
use super::state::with_state;
use super::{Form, sheet_preview};

/// A screen of the game that shows a part of the theme.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ThemeScreen {
    /// The title screen.
    #[default]
    Title,
    /// A page of options.
    Menu,
    /// The HUD, in play.
    Hud,
    /// A dialog with choices.
    Dialog,
    /// The death screen.
    Death,
    /// The tally.
    Tally,
}

/// Each screen, with its label and the keys of the theme that only it shows.
const SCREENS: [(ThemeScreen, &str, &[&str]); 6] = [
    (ThemeScreen::Title, "Title screen", &["icon", "title"]),
    (ThemeScreen::Menu, "Menus", &["menu"]),
    (ThemeScreen::Hud, "HUD", &["hud", "crosshair"]),
    (ThemeScreen::Dialog, "Dialogs", &["dialog"]),
    (ThemeScreen::Death, "Death screen", &["death"]),
    (ThemeScreen::Tally, "Tally screen", &["tally"]),
];

/// The keys of one screen and then the colours, while the game view shows that screen.
pub(super) fn theme_editor(form: Form<'_>, theme: &mut Theme, built_in: &Theme) -> bool {
    let Form { ui, host, .. } = form;
    let (screen, _, keys) = SCREENS[choose_screen(ui)];
    host.preview_theme(screen);
    let page = ui.child_window("theme").build(|| {
        if let Some(icon) = theme.icon.as_ref().filter(|_| keys.contains(&"icon")) {
            sheet_preview(ui, host, icon, Rgb::WHITE);
        }
        let mut changed = false;
        for shown in [keys, &["colours"]] {
            let all = SCREENS.iter().flat_map(|screen| screen.2).chain(&["colours"]);
            let hidden = Vec::from_iter(all.copied().filter(|key| !shown.contains(key)));
            changed |= form.without(&hidden).show(theme);
        }
        ui.separator();
        reset_button(ui, "Takes the whole theme back to the built-in one.", theme, built_in)
            || changed
    });
    page == Some(true)
}

/// A row of buttons. Returns the index of the screen that is chosen.
fn choose_screen(ui: &Ui) -> usize {
    let _id = ui.push_id("screen");
    with_state(ui, |selected: &mut usize| {
        let help = "Edits this screen, and shows it in the game view.";
        tab_row(ui, selected, SCREENS.map(|(_, label, _)| (label, help)));
        *selected
    })
}
