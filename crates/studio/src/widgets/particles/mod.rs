//! The editor for an effect and its emitters. An edit is made on a copy, and kept only if that is
//! still valid: every field has its own range, but together they could still make too many
//! particles.

mod orbit_view;
mod preview;

use imgui::Ui;
use twinray_effects::{Effect, Emitter, limits};

use super::button::{button, note, same_line_or_wrap, show_tooltip, tab_row};
use super::list::add_button;
use super::state::with_state;
use super::{Form, WidgetHost, set};
use preview::effect_preview;

/// From this width in ems, the preview is beside the fields and not above them.
const WIDE: f32 = 34.0;

/// A preset's emitters, with a live preview. It fills what is left of the window.
pub fn effect_editor(ui: &Ui, host: &dyn WidgetHost, effect: &mut Effect) -> bool {
    host.request_room();
    let (em, [width, height]) = (ui.current_font_size(), ui.content_region_avail());
    let is_wide = width >= WIDE * em;
    let size =
        if is_wide { [width * 0.45, height] } else { [width, (height * 0.4).min(em * 18.0)] };
    let size = [size[0], size[1].max(em * 8.0)];
    // In a child of its own, the wheel zooms and scrolls nothing.
    let preview = ui.child_window("preview").size(size).scroll_bar(false).scrollable(false);
    preview.build(|| effect_preview(ui, host, effect));
    if is_wide {
        ui.same_line();
    }
    let mut edited = effect.clone();
    let height = ui.content_region_avail()[1].max(em * 8.0);
    ui.child_window("emitters").size([0.0, height]).build(|| {
        with_state(ui, |selected: &mut usize| {
            emitter_bar(ui, host, &mut edited.emitters, selected);
            match edited.emitters.get_mut(*selected) {
                Some(emitter) => {
                    _ = ui.child_window("fields").build(|| emitter_form(ui, host, emitter));
                }
                None => note(ui, "An effect is made of emitters. Add one."),
            }
        });
    });
    edited != *effect && accept(ui, effect, edited)
}

fn emitter_bar(ui: &Ui, host: &dyn WidgetHost, emitters: &mut Vec<Emitter>, selected: &mut usize) {
    let most = *limits::EMITTERS.end();
    if add_button(ui, "Add emitter", emitters.len(), most)
        && let Some(sprite) = first_sprite(host, "spark")
    {
        *selected = emitters.len();
        emitters.push(Emitter::new(sprite));
    }
    *selected = (*selected).min(emitters.len().saturating_sub(1));
    if emitters.is_empty() {
        return;
    }
    same_line_or_wrap(ui, 7.5);
    if add_button(ui, "Copy emitter", emitters.len(), most) {
        emitters.insert(*selected + 1, emitters[*selected].clone());
        *selected += 1;
    }
    same_line_or_wrap(ui, 8.5);
    if button(ui, "Delete emitter", "", None) {
        emitters.remove(*selected);
        *selected = selected.saturating_sub(1);
    }
    let labels = (1..).zip(&*emitters).map(|(number, it)| format!("{number} {}", it.sprite));
    tab_row(ui, selected, labels.map(|label| (label, "")));
}

fn emitter_form(ui: &Ui, host: &dyn WidgetHost, emitter: &mut Emitter) {
    let (alive, most) = (emitter.capacity(), limits::EFFECT_PARTICLES);
    note(ui, &format!("Up to {alive} alive at once; an effect may have {most}."));
    // Every burst must come before the emitter stops.
    let shortest = emitter.bursts.iter().map(|burst| burst.tick.saturating_add(1)).max();
    let (form, last) = (Form::new(ui, host), emitter.emits_for.map(|end| end.saturating_sub(1)));
    form.show_with(emitter, |property, value| match property.key {
        "emits_for" => Some(form.key(&property.at_least(shortest?), value)),
        "tick" => Some(form.key(&property.at_most(last?), value)),
        _ => None,
    });
}

/// `wanted` if there is such a sprite, or else any.
pub(super) fn first_sprite(host: &dyn WidgetHost, wanted: &str) -> Option<String> {
    host.sprites().into_iter().min_by_key(|sprite| sprite != wanted)
}

/// Keeps `edited`, unless that would make a valid effect invalid.
fn accept(ui: &Ui, effect: &mut Effect, edited: Effect) -> bool {
    match edited.validate() {
        Err(problem) if effect.validate().is_ok() => {
            show_tooltip(ui, &problem.to_string());
            false
        }
        _ => set(effect, edited),
    }
}
