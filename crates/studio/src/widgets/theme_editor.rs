//! The page of Game data that edits the theme.

use imgui::Ui;
use twinray_fixed::Rgb;
use twinray_level::Theme;

use super::button::{same_line_or_wrap, toggle};
use super::state::with_state;
use super::{Form, button, set, sheet_preview};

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
        let mut changed = false;
        let mut show_keys = |theme: &mut Theme, keys: &[&str]| {
            let others = SCREENS.iter().flat_map(|screen| screen.2).chain(&["colours"]);
            let hidden = Vec::from_iter(others.copied().filter(|key| !keys.contains(key)));
            changed |= form.without(&hidden).show(theme);
        };
        theme
            .icon
            .iter()
            .filter(|_| keys.contains(&"icon"))
            .for_each(|it| sheet_preview(ui, host, it, Rgb::WHITE));
        show_keys(theme, keys);
        show_keys(theme, &["colours"]);
        ui.separator();
        let same = (theme == built_in).then_some("It has the built-in values.");
        let is_reset = button(ui, "Reset", "Takes the whole theme back to the built-in one.", same);
        is_reset && set(theme, built_in.clone()) || changed
    });
    page == Some(true)
}

/// A row of buttons. Returns the index of the screen that is chosen.
fn choose_screen(ui: &Ui) -> usize {
    let _id = ui.push_id("screen");
    with_state(ui, |selected: &mut usize| {
        for (index, (_, label, _)) in SCREENS.into_iter().enumerate() {
            if index > 0 {
                same_line_or_wrap(ui, ui.calc_text_size(label)[0] / ui.current_font_size() + 1.0);
            }
            if toggle(
                ui,
                label,
                "Edits this screen, and shows it in the game view.",
                index == *selected,
            ) {
                *selected = index;
            }
        }
        *selected
    })
}
