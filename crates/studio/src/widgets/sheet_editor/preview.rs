//! The live preview: a texture side by side with itself, a sprite on the floor, or a weapon in hand.
//! A sprite's anchor is set here.

use glam::{IVec2, Vec2, vec2};
use imgui::StyleColor;
use twinray_formats::SheetSettings;
use twinray_level::Clip;
use twinray_level::limits::anchor_range;

use super::fit::clamp_anchor;
use super::{SheetContext, backdrop, fit_within};
use crate::theme;
use crate::widgets::button::{same_line_or_wrap, toggle};
use crate::widgets::painter::{BLACK, Painter, UiRect, dragged, faded, hit_area, mouse};
use crate::widgets::transport::Transport;
use crate::widgets::{button, row, tooltip};

/// The preview's playhead and point of view.
pub(super) struct SheetPreview {
    transport: Transport,
    direction: usize,
    is_in_hand: bool,
    /// The anchor when the drag of a weapon began.
    drag_start: IVec2,
}

impl Default for SheetPreview {
    fn default() -> Self {
        Self::new(false)
    }
}

impl SheetPreview {
    pub(super) fn new(is_in_hand: bool) -> Self {
        Self { transport: Transport::new(true), direction: 0, is_in_hand, drag_start: IVec2::ZERO }
    }

    pub(super) fn rewind(&mut self) {
        self.transport.tick = 0;
    }

    /// The frame that it shows of the state `index`.
    pub(super) fn frame(&self, ctx: SheetContext<'_>, index: usize) -> usize {
        let clip = clip(ctx, index);
        clip.frames[self.transport.step_in(clip)]
    }

    /// Draws the state `index`, with only its glow lit if it `is_dark`.
    pub(super) fn show(
        &mut self,
        ctx: SheetContext<'_>,
        draft: &mut SheetSettings,
        index: usize,
        is_dark: bool,
        height: f32,
    ) {
        let (ui, clip, grid) = (ctx.ui, clip(ctx, index), &ctx.fitted.grid);
        self.transport.repeat(ui, ctx.host, clip);
        let area = hit_area(ui, "preview", vec2(ui.content_region_avail()[0], height));
        let (painter, front) =
            (Painter::new(ui).within(area), self.frame(ctx, index) * grid.drawn_directions);
        if is_dark {
            painter.fill(area, theme::rgb(0x050508));
        } else {
            backdrop(painter, area);
        }
        let default_anchor = grid.cell.as_ivec2() / IVec2::new(2, 1);
        let mut anchor = ctx.fitted.settings.anchor.unwrap_or(default_anchor);
        let before = anchor;
        if !ctx.is_sprite() {
            let middle = fit_within(area.inset(area.size() * vec2(0.1, 0.15)), grid.cell.as_vec2());
            for place in (-2..=2).flat_map(|x| (-1..=1).map(move |y| IVec2::new(x, y))) {
                let rect =
                    UiRect::sized(middle.min + middle.size() * place.as_vec2(), middle.size());
                ctx.draw_cell(painter, front, rect, is_dark);
            }
        } else if self.is_in_hand {
            let rect = self.in_hand(ctx, area, &mut anchor);
            ctx.draw_cell(painter.within(screen_in(area)), front, rect, is_dark);
        } else {
            self.on_floor(ctx, area, front, is_dark, &mut anchor);
        }
        self.controls(ctx);
        if ctx.is_sprite() {
            let help = "The pixel that stands at a thing's position, or at the middle of the \
                        screen's bottom edge for a weapon. It counts from the top left of a cell.";
            let IVec2 { x, y } = &mut anchor;
            row(ui, "Anchor", help).pair([x, y], grid.cell.to_array().map(anchor_range));
        }
        if anchor != before {
            draft.anchor =
                Some(clamp_anchor(anchor, grid.cell)).filter(|&anchor| anchor != default_anchor);
        }
    }

    /// Draws the frame whose first cell is `front`, with its anchor on the floor.
    fn on_floor(
        &mut self,
        ctx: SheetContext<'_>,
        area: UiRect,
        front: usize,
        is_dark: bool,
        anchor: &mut IVec2,
    ) {
        let (ui, cell) = (ctx.ui, ctx.fitted.grid.cell.as_vec2());
        let painter = Painter::new(ui).within(area);
        let mut rect = fit_within(area.inset(Vec2::splat(painter.em)), cell);
        let directions = ctx.fitted.settings.directions;
        self.direction %= directions;
        let mut side = self.direction;
        if side >= ctx.fitted.grid.drawn_directions {
            (side, rect.min.x, rect.max.x) = (directions - side, rect.max.x, rect.min.x);
        }
        tooltip(ui, "Click or drag to set the anchor.");
        if ui.is_item_active() {
            *anchor = ((mouse(ui) - rect.min) / rect.size() * cell).round().as_ivec2();
        }
        let point = (rect.min + anchor.as_vec2() / cell * rect.size()).round();
        painter.fill(UiRect { min: area.min.with_y(point.y), ..area }, faded(BLACK, 0.45));
        ctx.draw_cell(painter, front + side, rect, is_dark);
        let quiet = painter.style(StyleColor::TextDisabled);
        painter.line(area.min.with_y(point.y), area.max.with_y(point.y), faded(quiet, 0.6));
        painter.diamond(point, painter.em * 0.3, theme::SELECTED);
        if directions > 1 {
            let label = format!("side {}/{directions}", self.direction + 1);
            painter.text(area.min + 4.0, [0.0; 2], quiet, &label);
        }
    }

    /// Draws a screen, and returns where the weapon is on it.
    fn in_hand(&mut self, ctx: SheetContext<'_>, area: UiRect, anchor: &mut IVec2) -> UiRect {
        let (ui, cell, screen) = (ctx.ui, ctx.fitted.grid.cell.as_vec2(), screen_in(area));
        let painter = Painter::new(ui);
        let scale = screen.size().y * twinray_view::WEAPON_HEIGHT_PERCENT as f32 / 100.0 / cell.y;
        tooltip(ui, "Drag the weapon to place it on the screen.");
        if ui.is_item_activated() {
            self.drag_start = *anchor;
        }
        if let Some(offset) = dragged(ui) {
            *anchor = self.drag_start - (offset / scale).round().as_ivec2();
        }
        painter.fill(screen, theme::rgb(0x1c2028));
        painter.fill(UiRect { min: screen.at(0.0, 0.5), ..screen }, theme::rgb(0x2c2a26));
        painter.outline(screen, painter.faint());
        painter.ring(screen.centre(), painter.em * 0.2, painter.style(StyleColor::Text));
        UiRect::sized(screen.at(0.5, 1.0) - anchor.as_vec2() * scale, cell * scale)
    }

    fn controls(&mut self, ctx: SheetContext<'_>) {
        let ui = ctx.ui;
        self.transport.buttons(ui, u32::MAX);
        if !ctx.is_sprite() {
            return;
        }
        same_line_or_wrap(ui, 4.5);
        self.is_in_hand ^=
            toggle(ui, "In hand", "Shows it as the player's weapon.", self.is_in_hand);
        if ctx.fitted.settings.directions > 1 && !self.is_in_hand {
            same_line_or_wrap(ui, 3.0);
            self.direction += usize::from(button(ui, "Turn", "Shows the next side.", None));
        }
    }
}

/// The clip of the state `index`, or the first until one that has just been added has been fitted.
fn clip(ctx: SheetContext<'_>, index: usize) -> &Clip {
    ctx.fitted.clips.get(index).unwrap_or(&ctx.fitted.clips[0])
}

fn screen_in(area: UiRect) -> UiRect {
    fit_within(area, vec2(1600.0, 900.0))
}
