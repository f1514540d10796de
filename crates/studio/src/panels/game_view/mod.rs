//! The game view panel: the level as the player sees it, from a free camera.

mod flying;
mod surfaces;

use glam::{IVec2, Vec2};
use imgui::{ButtonFlags, Ui};
use lucide_icons::Icon;
use twinray_game::TICKS_PER_SECOND;
use twinray_scene::{Look, Projection};
use twinray_view::View;

use self::surfaces::SurfaceEditor;
use super::{PanelContext, shortcuts};
use crate::controls;
use crate::preview::{FreeCamera, LevelPreview};
use crate::request::Request;
use crate::theme::{self, Colour};
use crate::ui_render::UiImages;
use crate::widgets::{WidgetHost, choice_field, tooltip};

/// The game view panel's state.
#[derive(Default)]
pub(crate) struct GameView {
    /// Its size in pixels, while it is shown.
    pub(crate) size: Option<IVec2>,
    pub(super) is_flying: bool,
    surfaces: SurfaceEditor,
    /// The part of a tick that has passed.
    tick_fraction: f32,
}

impl GameView {
    pub(super) fn hide(&mut self) {
        (self.size, self.is_flying) = (None, false);
    }

    pub(super) fn show(
        &mut self,
        ctx: &mut PanelContext<'_>,
        preview: &mut LevelPreview,
        animate: bool,
    ) {
        let ui = ctx.ui;
        Self::bar(ctx, preview, animate);
        // Align it to whole pixels, so that the frame is not resampled.
        let scale = ui.io().display_framebuffer_scale[0];
        let corner = (Vec2::from(ui.cursor_screen_pos()) * scale).ceil();
        let size = (Vec2::from(ui.content_region_avail()) * scale)
            .as_ivec2()
            .clamp(IVec2::ONE, Projection::MAX_SIZE);
        let [min, max] = [corner, corner + size.as_vec2()].map(|pixel| pixel / scale);
        let buttons = ButtonFlags::MOUSE_BUTTON_LEFT | ButtonFlags::MOUSE_BUTTON_RIGHT;
        ui.invisible_button_flags("view", (max - min).to_array(), buttons);
        if preview.revision > 0 {
            self.size = Some(size);
            ui.get_window_draw_list()
                .add_image(UiImages::GAME_VIEW, min.to_array(), max.to_array())
                .build();
        }
        let pixel = (Vec2::from(ui.io().mouse_pos) * scale - corner).as_ivec2();
        let picked = ui.is_item_hovered().then(|| preview.pick(pixel)).flatten();
        if let Some(surface) = self.surfaces.edit(ctx, picked, preview.viewpoint()) {
            ctx.tools.hovered = surfaces::cell_of(surface);
            if let Some(hint) = surfaces::wheel_hint(ctx.level(), surface) {
                caption(ui, Vec2::new(min.x, max.y - 38.0).round(), &hint, theme::TEXT);
            }
        }
        self.is_flying = flying::fly(ctx, preview);
        shortcuts::handle_delete(ctx);
        if animate && preview.cutscene_time.is_none() {
            self.animate(ctx, preview);
        }
        let notice = match &preview.failure {
            Some(_) if !ctx.document.in_transaction() => "This is out of date: see Problems",
            _ if preview.is_slow() || preview.revision == 0 => "Baking light…",
            _ => return,
        };
        caption(ui, min, notice, theme::WARNING);
    }

    fn bar(ctx: &mut PanelContext<'_>, preview: &mut LevelPreview, animate: bool) {
        let ui = ctx.ui;
        let choice = |id: &str, width: f32, help: &str, field: &mut dyn FnMut() -> bool| {
            let _id = ui.push_id(id);
            ui.set_next_item_width(width);
            field();
            tooltip(ui, help);
        };
        let looks = [(Look::Modern, "Modern"), (Look::Classic, "Classic")];
        choice("look", 96.0, "The look: modern or classic", &mut || {
            choice_field(ui, &mut preview.look, &looks)
        });
        controls::same_line_or_wrap(ui, 120.0);
        let views = [(View::FirstPerson, "First person"), (View::Isometric, "Isometric")];
        choice("view", 120.0, "The view: first person or isometric", &mut || {
            choice_field(ui, &mut preview.view, &views)
        });
        controls::same_line_or_wrap(ui, 30.0);
        let help = "Animate lights, particles and textures";
        if controls::tool_button(ui, Icon::Sparkles, "", help, animate) {
            ctx.request(Request::Animate(!animate));
        }
        controls::same_line_or_wrap(ui, 30.0);
        if controls::icon_button(ui, Icon::Flag, "Move the camera to the start") {
            *preview.free_camera() = FreeCamera::standing(ctx.level(), ctx.level().start);
        }
        controls::same_line_or_wrap(ui, 120.0);
        ui.text_disabled(if preview.cutscene_time.is_some() {
            "  Cutscene camera"
        } else {
            "  Free camera"
        });
        tooltip(ui, flying::HELP);
    }

    fn animate(&mut self, ctx: &PanelContext<'_>, preview: &mut LevelPreview) {
        ctx.host.request_redraw();
        self.tick_fraction += ctx.ui.io().delta_time.min(0.1) * TICKS_PER_SECOND as f32;
        (0..self.tick_fraction as u32).for_each(|_| preview.step());
        self.tick_fraction = self.tick_fraction.fract();
    }
}

/// Text in a dark box, inset from `corner`.
fn caption(ui: &Ui, corner: Vec2, text: &str, colour: Colour) {
    let (list, end) = (ui.get_window_draw_list(), corner + Vec2::from(ui.calc_text_size(text)));
    list.add_rect((corner + 6.0).to_array(), (end + 14.0).to_array(), theme::FRAME)
        .filled(true)
        .build();
    list.add_text((corner + 10.0).to_array(), colour, text);
}
