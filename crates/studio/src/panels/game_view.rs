//! The game view panel: the level as the player sees it, from a free camera.

use glam::{IVec2, Vec2};
use imgui::{ButtonFlags, Key, MouseButton, Ui};
use lucide_icons::Icon;
use twinray_fixed::{Angle, Fixed};
use twinray_game::{TICKS_PER_SECOND, Viewpoint};
use twinray_grid::CELL;
use twinray_scene::{Look, Projection};
use twinray_view::{Picked, View};

use super::{PanelContext, shortcuts};
use crate::controls;
use crate::document::ObjectId;
use crate::preview::LevelPreview;
use crate::request::Request;
use crate::theme;
use crate::tools::{Selection, Tool};
use crate::ui_render::UiImages;
use crate::widgets::{WidgetHost, choice_field, tooltip};

/// The camera's speed without Shift, in cells a second and turns a second.
const SPEED: f32 = 3.0;
const TURN: f32 = 0.35;
/// The turn and the change of slope for one point of mouse motion.
const MOUSE_TURN: f32 = 1.0 / 1400.0;
const MOUSE_PITCH: f32 = 1.0 / 400.0;

/// The game view panel's state.
#[derive(Default)]
pub(crate) struct GameView {
    /// Its size in pixels, while it is shown.
    pub(crate) size: Option<IVec2>,
    pub(super) is_flying: bool,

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
        if ui.is_item_clicked() {
            select(ctx, preview.pick((Vec2::from(ui.io().mouse_pos) * scale - corner).as_ivec2()));
        }
        self.fly(ctx, preview);
        shortcuts::handle_delete(ctx);
        if animate && preview.cutscene_time.is_none() {
            self.animate(ctx, preview);
        }
        let notice = match &preview.failure {
            Some(_) if !ctx.document.in_transaction() => "This is out of date: see Problems",
            _ if preview.is_slow() || preview.revision == 0 => "Baking light…",
            _ => return,
        };
        let (list, end) = (ui.get_window_draw_list(), min + Vec2::from(ui.calc_text_size(notice)));
        list.add_rect((min + 6.0).to_array(), (end + 14.0).to_array(), theme::FRAME)
            .filled(true)
            .build();
        list.add_text((min + 10.0).to_array(), theme::WARNING, notice);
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
            *preview.free_camera() = Viewpoint::standing(ctx.level(), ctx.level().start);
        }
        controls::same_line_or_wrap(ui, 120.0);
        ui.text_disabled(if preview.cutscene_time.is_some() {
            "  Cutscene camera"
        } else {
            "  Free camera"
        });
        tooltip(
            ui,
            "Click the view, then fly with W, A, S, D and the arrows. Shift is faster, and the right button looks around.",
        );
    }

    fn fly(&mut self, ctx: &PanelContext<'_>, preview: &mut LevelPreview) {
        let (ui, io) = (ctx.ui, ctx.ui.io());
        let is_looking = ui.is_item_active() && ui.is_mouse_down(MouseButton::Right);
        let has_keys =
            ui.is_window_focused() && !(io.key_ctrl || io.key_super || io.want_text_input);
        let axis = |less: &[Key], more: &[Key]| {
            if has_keys { held(ui, more) - held(ui, less) } else { 0.0 }
        };
        let ahead = axis(&[Key::S, Key::DownArrow], &[Key::W, Key::UpArrow]);
        let direction = Vec2::new(ahead, axis(&[Key::A], &[Key::D])).normalize_or_zero();
        let turn = axis(&[Key::LeftArrow], &[Key::RightArrow]);
        let mouse =
            if is_looking && !ui.is_item_activated() { io.mouse_delta.into() } else { Vec2::ZERO };
        self.is_flying = direction != Vec2::ZERO || turn != 0.0;
        if !self.is_flying && mouse == Vec2::ZERO {
            return;
        }
        let seconds = io.delta_time.min(0.1) * if io.key_shift { 3.0 } else { 1.0 };
        let Viewpoint { eye, height, angle, pitch } = preview.free_camera();
        *angle = *angle
            + Angle(((turn * TURN * seconds + mouse.x * MOUSE_TURN) * 65536.0) as i32 as u16);
        let slope = pitch.0 - (mouse.y * MOUSE_PITCH * Fixed::ONE.0 as f32) as i32;
        *pitch = Fixed(slope.clamp(-Fixed::HALF.0, Fixed::HALF.0));
        let step = angle.direction().as_vec2().normalize().rotate(direction)
            * SPEED
            * seconds
            * CELL as f32;
        *eye = (*eye + step.as_ivec2()).clamp(IVec2::ZERO, ctx.level().cells.size() * CELL - 1);
        *height = ctx.level().heights(*eye / CELL).floor + CELL / 2;
    }

    fn animate(&mut self, ctx: &PanelContext<'_>, preview: &mut LevelPreview) {
        ctx.host.request_redraw();
        self.tick_fraction += ctx.ui.io().delta_time.min(0.1) * TICKS_PER_SECOND as f32;
        (0..self.tick_fraction as u32).for_each(|_| preview.step());
        self.tick_fraction = self.tick_fraction.fract();
    }
}

fn held(ui: &Ui, keys: &[Key]) -> f32 {
    keys.iter().any(|&key| ui.is_key_down(key)).into()
}

fn select(ctx: &mut PanelContext<'_>, picked: Option<Picked>) {
    ctx.tools.selection = match picked {
        Some(Picked::Thing(index)) => Selection::of(ObjectId::Thing(index)),
        Some(
            Picked::Wall(cell, _)
            | Picked::Floor(cell)
            | Picked::Ceiling(cell)
            | Picked::Step(cell)
            | Picked::Drop(cell),
        ) => Selection::cell(cell),
        None => Selection::Nothing,
    };
    // The frame may show an older revision of the level.
    ctx.tools.selection.trim(ctx.level());
    ctx.tools.set_tool(Tool::Select);
}
