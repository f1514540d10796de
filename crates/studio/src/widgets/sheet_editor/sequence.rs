//! The strip of the chosen state's frames, in the order that they play.

use glam::{Vec2, vec2};
use imgui::{Key, StyleColor, Ui};
use twinray_formats::SheetSettings;
use twinray_level::limits::MAX_PERIOD;

use super::{MAX_STEPS, SheetContext, Step, backdrop, fit_within};
use crate::theme;
use crate::widgets::painter::{Painter, UiRect, dragged, hit_area, mouse};
use crate::widgets::row::same_line_tight;
use crate::widgets::{button, note, number_field, tooltip};

/// The side of a frame's picture, in ems.
const SIDE: f32 = 3.6;

/// A change to the frames of a state.
type StepEdit<'a> = &'a dyn Fn(&mut Vec<Step>);

/// The strip's selection.
#[derive(Default)]
pub(super) struct SequenceStrip {
    /// An index into the state's frames.
    selected: Option<usize>,
}

impl SequenceStrip {
    /// The height of the strip with its buttons.
    pub(super) fn height(ui: &Ui) -> f32 {
        (ui.current_font_size() * (SIDE + 2.5) + ui.frame_height_with_spacing()).round()
    }

    pub(super) fn show(
        &mut self,
        ctx: SheetContext<'_>,
        draft: &mut SheetSettings,
        index: usize,
        playing: usize,
    ) {
        let ui = ctx.ui;
        let state = ctx.played_state(draft, index);
        let ticks = ctx.source.ticks(&state, &ctx.fitted.grid);
        let is_every_frame = ctx.states(draft)[index].frames.is_empty();
        self.selected = self.selected.filter(|&step| step < state.frames.len());
        // Until some are chosen, an edit starts from the frames that are shown.
        let mut edit = |change: StepEdit<'_>| {
            ctx.states_mut(draft)[index].frames.clone_from(&state.frames);
            ctx.edit_steps(draft, index, change);
        };
        self.buttons(ui, &ticks, &mut edit);
        if is_every_frame {
            ui.same_line();
            note(ui, "Every frame plays until you choose some.");
        }
        ui.child_window("frames").horizontal_scrollbar(true).build(|| {
            let em = ui.current_font_size();
            let size = (vec2(SIDE + 0.3, SIDE + 1.2) * em).round();
            let area = hit_area(ui, "frames", size * vec2(ticks.len() as f32, 1.0));
            tooltip(ui, "Click a frame to change its time or remove it. Drag it to move it.");
            let step_at =
                |x: f32| (((x - area.min.x) / size.x).max(0.0) as usize).min(ticks.len() - 1);
            let hovered = step_at(mouse(ui).x);
            if ui.is_item_activated() {
                self.selected = Some(hovered);
            }
            if let Some(from) =
                self.selected.filter(|&from| from != hovered && dragged(ui).is_some())
            {
                edit(&|steps| {
                    let step = steps.remove(from);
                    steps.insert(hovered, step);
                });
                self.selected = Some(hovered);
            }
            let left = ui.window_pos()[0];
            let steps = state.frames.iter().zip(&ticks).enumerate();
            for (step, (&frame, &ticks)) in
                steps.take(step_at(left + ui.window_size()[0]) + 1).skip(step_at(left))
            {
                let corner = area.min + Vec2::X * size.x * step as f32;
                let marks = [self.selected == Some(step), frame == playing];
                draw_step(ctx, corner, frame, ticks, marks);
            }
        });
    }

    fn buttons(&mut self, ui: &Ui, ticks: &[u32], edit: &mut dyn FnMut(StepEdit<'_>)) {
        if button(ui, "Clear", "Removes all the frames, so that you can choose others.", None) {
            edit(&Vec::clear);
            self.selected = None;
        }
        same_line_tight(ui);
        if button(ui, "Reverse", "Plays the frames backward.", None) {
            edit(&|steps| steps.reverse());
        }
        same_line_tight(ui);
        let refusal = match ticks.len() {
            ..3 => Some("It needs three frames or more."),
            count if 2 * count - 2 > MAX_STEPS => Some("The state would have too many frames."),
            _ => None,
        };
        if button(ui, "Ping-pong", "Adds the way back to the first frame.", refusal) {
            edit(&|steps| {
                steps.extend(Vec::from_iter(steps[1..steps.len() - 1].iter().rev().copied()));
            });
        }
        let Some(step) = self.selected else { return };
        ui.same_line();
        ui.set_next_item_width(ui.current_font_size() * 5.5);
        let mut own = ticks[step];
        if number_field(ui, "ticks", &mut own, 1..=MAX_PERIOD, "ticks") {
            edit(&|steps| steps[step].1 = Some(own));
        }
        tooltip(ui, "How long this frame is shown. There are 60 ticks a second.");
        same_line_tight(ui);
        let is_key = ui.is_key_pressed_no_repeat(Key::Delete) && !ui.is_any_item_active();
        if button(ui, "Remove", "Takes this frame out of the state.", None) || is_key {
            edit(&|steps| _ = steps.remove(step));
            self.selected = None;
        }
    }
}

/// Draws a frame with its number and its ticks. One that the grid lacks is only a red number.
fn draw_step(
    ctx: SheetContext<'_>,
    corner: Vec2,
    frame: usize,
    ticks: u32,
    [is_selected, is_playing]: [bool; 2],
) {
    let (painter, grid) = (Painter::new(ctx.ui), &ctx.fitted.grid);
    let rect = UiRect::sized(corner, Vec2::splat((painter.em * SIDE).round()));
    backdrop(painter, rect);
    let mut ink = if is_playing { theme::SELECTED } else { painter.style(StyleColor::Text) };
    if frame < grid.frames {
        let picture = fit_within(rect.inset(Vec2::ONE), grid.cell.as_vec2());
        ctx.draw_cell(painter, frame * grid.drawn_directions, picture, false);
    } else {
        ink = theme::ERROR;
    }
    painter.outline(rect, if is_selected { theme::SELECTED } else { painter.faint() });
    painter.text(rect.at(0.5, 1.0) - Vec2::X * 2.0, [1.0, 0.0], ink, &format!("#{frame}"));
    painter.text(
        rect.at(0.5, 1.0) + Vec2::X * 2.0,
        [0.0; 2],
        painter.style(StyleColor::TextDisabled),
        &format!("{ticks}t"),
    );
}
