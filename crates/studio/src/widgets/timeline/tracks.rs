//! Mouse input on the tracks. A drag is applied to the cutscene as it was when the button went
//! down, so dragging away and back changes nothing, not even the end.

use glam::{Vec2, vec2};
use imgui::{MouseButton, MouseCursor, StyleColor, Ui};
use twinray_level::Level;
use twinray_level::limits::MAX_DURATION;

use super::Timeline;
use super::draft::{CutsceneDraft, length};
use super::lanes::{LANES, NewCommand, TRACKS, describe};
use super::track_view::{CommandHandle, TrackView};
use crate::widgets::WidgetHost;
use crate::widgets::button::{show_tooltip, tooltip};
use crate::widgets::painter::{Painter, UiRect, dragged, hit_area, mouse};
use crate::widgets::transport::{SECOND, seconds};

/// The fewest and the most ticks that can be in view.
const ZOOM: [f32; 2] = [20.0, 200_000.0];

/// A drag in progress, with the state at its start.
pub(super) struct TimelineDrag {
    /// The dragged handle, or `None` for the playhead.
    handle: Option<CommandHandle>,
    draft: CutsceneDraft,
    view: [f32; 2],
}

impl Timeline {
    /// Draws the tracks and handles the mouse. Returns the command that the user chose to add, if
    /// any.
    pub(super) fn tracks(
        &mut self,
        ui: &Ui,
        host: &dyn WidgetHost,
        level: &Level,
        draft: &mut CutsceneDraft,
    ) -> Option<NewCommand> {
        let (painter, corner) = (Painter::new(ui), Vec2::from(ui.cursor_screen_pos()));
        let [width, height] = ui.content_region_avail();
        let (margin, rows) = ((painter.em * 7.0).round(), (LANES + 1) as f32);
        let height = height.clamp(painter.em * 1.1 * rows, painter.em * 1.8 * rows);
        ui.set_cursor_screen_pos((corner + Vec2::X * margin).to_array());
        let rect = hit_area(ui, "tracks", vec2(width - margin, height));
        self.drag.take_if(|_| !ui.is_item_active());
        let whole = [0.0, length(&draft.cutscene).max(2 * SECOND) as f32 * 1.1];
        let view = self.drag.as_ref().map(|drag| drag.view).or(self.view).unwrap_or(whole);
        let track_view = TrackView { rect, view, em: painter.em, scroll: ui.scroll_y() };
        // Over the tracks, the wheel zooms. Over their names, it scrolls.
        if ui.is_window_hovered() && mouse(ui).x < rect.min.x && ui.io().mouse_wheel != 0.0 {
            ui.set_scroll_y(ui.scroll_y() - ui.io().mouse_wheel * painter.em * 2.0);
        }

        let hot = track_view.handle_at(draft, mouse(ui)).filter(|_| ui.is_item_hovered());
        explain(ui, level, draft, hot);
        let is_asked = ui.is_item_activated()
            && hot.is_none()
            && !track_view.ruler_strip().contains(mouse(ui))
            && ui.is_mouse_double_clicked(MouseButton::Left);
        if ui.is_item_activated() {
            if let Some(CommandHandle::Start(index) | CommandHandle::Finish(index)) = hot {
                draft.selected = Some(index);
            }
            self.drag = Some(TimelineDrag { handle: hot, draft: draft.clone(), view });
        }
        self.update_drag(ui, track_view, draft);
        self.handle_mouse(ui, track_view);
        track_view.draw(painter, level, draft, self.transport.tick);

        let mut new_command = None;
        for track in &TRACKS {
            let (_id, strip) = (ui.push_id(track.name), track_view.strip(track.lanes.clone()));
            let head = UiRect {
                min: vec2(corner.x, strip.min.y + 1.0),
                max: vec2(strip.min.x - 2.0, strip.max.y),
            };
            ui.set_cursor_screen_pos(head.min.to_array());
            if heading(ui, head, track.name, track.rgba) || is_asked && strip.contains(mouse(ui)) {
                ui.open_popup("add");
            }
            if let Some(_popup) = ui.begin_popup("add") {
                new_command = track.menu(ui, host, level, &draft.cutscene);
            }
        }
        new_command
    }

    fn update_drag(&mut self, ui: &Ui, track_view: TrackView, draft: &mut CutsceneDraft) {
        let Some(drag) = &self.drag else { return };
        let Some(handle) = drag.handle else {
            return self.seek(track_view.tick_at(mouse(ui).x).round() as u32);
        };
        let Some(offset) = dragged(ui) else { return };
        let shift = |ticks: &mut u16| {
            *ticks = (f32::from(*ticks) + offset.x / track_view.pixels_per_tick()).round() as u16;
        };
        *draft = drag.draft.clone();
        let Some(command) = draft.command() else { return };
        let shown = match (handle, command.kind.duration_mut()) {
            (CommandHandle::Finish(_), Some(duration)) => {
                shift(duration);
                // A subtitle with a duration of 0 would stay for ever, and there would be no bar
                // left to drag.
                *duration = (*duration).clamp(1, MAX_DURATION);
                *duration
            }
            _ => {
                shift(&mut command.tick);
                command.tick
            }
        };
        show_tooltip(ui, &format!("{shown} ticks ({})", seconds(shown.into())));
        if draft.cutscene != drag.draft.cutscene {
            draft.finish(&drag.draft.cutscene);
        }
    }

    /// Zooms and pans, and keeps a running playhead in sight.
    fn handle_mouse(&mut self, ui: &Ui, track_view: TrackView) {
        let (io, [first, last]) = (ui.io(), track_view.view);
        let (mut start, mut span) = (first, last - first);
        if ui.is_item_hovered() && self.drag.is_none() {
            let (zoom, slide) =
                if io.key_shift { (0.0, io.mouse_wheel) } else { (io.mouse_wheel, 0.0) };
            let pivot = track_view.tick_at(mouse(ui).x);
            if zoom != 0.0 {
                span = (span * 0.8_f32.powf(zoom)).clamp(ZOOM[0], ZOOM[1]);
                start = pivot - (pivot - first) * span / (last - first);
            }
            start -= (slide + io.mouse_wheel_h) * span * 0.1;
            if ui.is_mouse_down(MouseButton::Right) || ui.is_mouse_down(MouseButton::Middle) {
                start -= io.mouse_delta[0] / track_view.pixels_per_tick();
            }
        }
        let tick = self.transport.tick as f32;
        if self.transport.is_playing && !(start..=start + span).contains(&tick) {
            start = tick;
        }
        if (start, span) != (first, last - first) {
            start = start.clamp(0.0, ZOOM[1]);
            self.view = Some([start, start + span]);
        }
    }
}

fn explain(
    ui: &Ui,
    level: &Level,
    CutsceneDraft { cutscene, .. }: &CutsceneDraft,
    hot: Option<CommandHandle>,
) {
    match hot {
        Some(CommandHandle::Start(index)) => {
            let command = &cutscene.commands[index];
            tooltip(
                ui,
                &format!("{}\nOn tick {}", describe(level, cutscene, &command.kind), command.tick),
            );
        }
        Some(CommandHandle::Finish(_)) => ui.set_mouse_cursor(Some(MouseCursor::ResizeEW)),
        None => {}
    }
}

/// A track's name, which is the button that adds to it.
fn heading(ui: &Ui, head: UiRect, name: &str, rgba: [f32; 4]) -> bool {
    let painter = Painter::new(ui);
    let is_pressed = ui.invisible_button("heading", head.size().max(Vec2::ONE).to_array());
    tooltip(ui, "Add a command at the playhead, or double-click a place on the track.");
    painter.fill(
        head,
        if ui.is_item_hovered() {
            painter.style(StyleColor::ButtonHovered)
        } else {
            painter.faint()
        },
    );
    painter.fill(UiRect { max: head.at(0.0, 1.0) + Vec2::X * 3.0, ..head }, rgba);
    let (inner, text) = (head.inset(Vec2::X * painter.em * 0.5), painter.style(StyleColor::Text));
    painter.text(inner.at(0.0, 0.5), [0.0, 0.5], text, name);
    painter.text(inner.at(1.0, 0.5), [1.0, 0.5], text, "+");
    is_pressed
}
