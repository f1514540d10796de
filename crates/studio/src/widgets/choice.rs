//! Drop-down lists. Names are drawn as plain text, because imgui would cut a label short at `##`.

use glam::{Vec2, vec2};
use imgui::{ComboBoxFlags, Key, StyleColor, Ui};

use super::button::note;
use super::painter::{Painter, UiRect};
use super::set;
use super::state::with_state;

/// A longer list has a filter.
const SHORT_LIST: usize = 8;
pub(super) const NONE: &str = "(none)";

/// One line of a list. Returns whether it was clicked.
pub(super) fn list_entry(ui: &Ui, index: usize, text: &str, is_selected: bool) -> bool {
    let (_id, corner) = (ui.push_id_usize(index), ui.cursor_screen_pos());
    let width = ui.calc_text_size(text)[0].max(ui.content_region_avail()[0]);
    let is_clicked =
        ui.selectable_config("##entry").selected(is_selected).size([width, 0.0]).build();
    let painter = Painter::new(ui);
    painter.text(corner.into(), [0.0; 2], painter.style(StyleColor::Text), text);
    is_clicked
}

/// A box that shows `shown` and drops down `options`. Returns the index and the text of the one
/// that was picked.
pub(crate) fn drop_down(
    ui: &Ui,
    id: &str,
    shown: &str,
    options: impl FnOnce() -> Vec<String>,
) -> Option<(usize, String)> {
    combo(ui, id, shown, || pick(ui, shown, options()))
}

/// A drop-down list of names, in which a new name can be typed too.
pub(super) fn open_drop_down(
    ui: &Ui,
    shown: &str,
    names: impl FnOnce() -> Vec<String>,
) -> Option<String> {
    combo(ui, "name", shown, || pick_or_type(ui, shown, names(), true)).map(|(_, name)| name)
}

fn combo<T>(ui: &Ui, id: &str, shown: &str, contents: impl FnOnce() -> Option<T>) -> Option<T> {
    let size = vec2(ui.calc_item_width() - ui.frame_height(), ui.frame_height());
    let face = UiRect::sized(ui.cursor_screen_pos().into(), size.max(Vec2::ONE));
    let list = ui.begin_combo_with_flags(format!("##{id}"), "", ComboBoxFlags::HEIGHT_LARGE);
    let picked = list.and_then(|_list| contents());
    let painter = Painter::new(ui).within(face);
    let rgba =
        painter.style(if shown == NONE { StyleColor::TextDisabled } else { StyleColor::Text });
    painter.text(face.at(0.0, 0.5) + Vec2::X * painter.em * 0.4, [0.0, 0.5], rgba, shown);
    picked
}

/// The filter text of a drop-down list.
#[derive(Default)]
struct FilterState {
    text: String,
    frame: i32,
}

/// The filter at the top of a popup, which starts empty and has the keys. Returns its text, and
/// whether Enter was pressed in it.
pub(crate) fn filter_field(ui: &Ui, hint: &str) -> (String, bool) {
    with_state(ui, |filter: &mut FilterState| {
        if std::mem::replace(&mut filter.frame, ui.frame_count()) + 1 != ui.frame_count() {
            filter.text.clear();
            ui.set_keyboard_focus_here();
        }
        ui.set_next_item_width(ui.content_region_avail()[0].max(ui.current_font_size() * 8.0));
        ui.input_text("##filter", &mut filter.text).hint(hint).build();
        (filter.text.trim().to_owned(), was_entered(ui))
    })
}

/// Draws the contents of a popup that offers `options`. Returns the one that was picked.
pub(super) fn pick(ui: &Ui, selected: &str, options: Vec<String>) -> Option<(usize, String)> {
    pick_or_type(ui, selected, options, false)
}

/// The same. If it `takes_new` names, what is typed is offered first, as a variable's name.
fn pick_or_type(
    ui: &Ui,
    selected: &str,
    mut options: Vec<String>,
    takes_new: bool,
) -> Option<(usize, String)> {
    let hint = if takes_new { "Filter, or a new name" } else { "Filter" };
    let has_filter = options.len() > SHORT_LIST || takes_new;
    let (typed, is_entered) = if has_filter { filter_field(ui, hint) } else { Default::default() };
    let typed = if takes_new { variable_name(&typed) } else { typed };
    if takes_new && !typed.is_empty() {
        options.retain(|option| *option != typed);
        options.insert(0, typed.clone());
    }
    let wanted = typed.to_lowercase();
    let mut matches: Vec<_> = options.into_iter().enumerate().collect();
    matches.retain(|(_, option)| option.to_lowercase().contains(&wanted));
    if matches.is_empty() {
        note(ui, "Nothing to choose");
    }
    let exact = matches.iter().find(|(_, option)| !takes_new && option.to_lowercase() == wanted);
    let mut picked = exact.or(matches.first()).filter(|_| is_entered && !wanted.is_empty());
    for entry in &matches {
        if list_entry(ui, entry.0, &entry.1, entry.1 == selected) {
            picked = Some(entry);
        }
    }
    if picked.is_some() {
        ui.close_current_popup();
    }
    picked.cloned()
}

/// A drop-down list of labelled values, with no row label.
pub(crate) fn choice_field<T: PartialEq + Clone>(
    ui: &Ui,
    value: &mut T,
    options: &[(T, &str)],
) -> bool {
    let shown = options.iter().find(|(option, _)| option == value).map_or("", |(_, label)| label);
    let labels = || options.iter().map(|&(_, label)| label.into()).collect();
    drop_down(ui, "choice", shown, labels)
        .is_some_and(|(index, _)| set(value, options[index].0.clone()))
}

/// A drop-down list of names, with no row label.
pub(super) fn name_field(ui: &Ui, name: &mut String, names: impl FnOnce() -> Vec<String>) -> bool {
    drop_down(ui, "name", name, names).is_some_and(|(_, picked)| set(name, picked))
}

/// A drop-down list of names and "(none)", with no row label.
pub(crate) fn optional_name_field(
    ui: &Ui,
    name: &mut Option<String>,
    names: impl FnOnce() -> Vec<String>,
) -> bool {
    let options = || [NONE.into()].into_iter().chain(names()).collect();
    drop_down(ui, "name", name.as_deref().unwrap_or(NONE), options)
        .is_some_and(|(index, picked)| set(name, (index > 0).then_some(picked)))
}

/// Whether the last item, a text field, has just been left with Enter.
pub(crate) fn was_entered(ui: &Ui) -> bool {
    ui.is_item_deactivated() && is_enter_pressed(ui)
}

/// Whether either Enter key has just been pressed.
pub(crate) fn is_enter_pressed(ui: &Ui) -> bool {
    ui.is_key_pressed(Key::Enter) || ui.is_key_pressed(Key::KeypadEnter)
}

/// `typed` as a name that a text's placeholder can have.
pub(crate) fn variable_name(typed: &str) -> String {
    typed.replace(|symbol: char| !symbol.is_alphanumeric(), "_")
}
