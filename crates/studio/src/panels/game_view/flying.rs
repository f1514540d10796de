//! The keys and the mouse motion that move the game view's free camera.

use glam::{IVec2, Vec2};
use imgui::{Key, MouseButton, Ui};
use twinray_fixed::{Angle, Fixed};
use twinray_game::Viewpoint;
use twinray_grid::CELL;

use crate::controls::has_command;
use crate::panels::PanelContext;
use crate::preview::LevelPreview;

pub(super) const HELP: &str = "Click the view, then fly with W, A, S, D and the arrows. Q rises and Z falls. \
    Shift is faster, and the right button looks around.";

/// The camera's speed without Shift, in cells a second and turns a second.
const SPEED: f32 = 3.0;
const RISE: f32 = 1.5;
const TURN: f32 = 0.35;
/// The turn and the change of slope for one point of mouse motion.
const MOUSE_TURN: f32 = 1.0 / 1400.0;
const MOUSE_PITCH: f32 = 1.0 / 400.0;

/// Moves the camera by one frame's input. Returns whether a key is moving it.
pub(super) fn fly(ctx: &PanelContext<'_>, preview: &mut LevelPreview) -> bool {
    let (ui, io) = (ctx.ui, ctx.ui.io());
    let is_looking = ui.is_item_active() && ui.is_mouse_down(MouseButton::Right);
    let has_keys = ui.is_window_focused() && !has_command(ui) && !io.want_text_input;
    let axis = |less: &[Key], more: &[Key]| {
        if has_keys { held(ui, more) - held(ui, less) } else { 0.0 }
    };
    let ahead = axis(&[Key::S, Key::DownArrow], &[Key::W, Key::UpArrow]);
    let direction = Vec2::new(ahead, axis(&[Key::A], &[Key::D])).normalize_or_zero();
    let turn = axis(&[Key::LeftArrow], &[Key::RightArrow]);
    let rise = axis(&[Key::Z, Key::PageDown], &[Key::Q, Key::PageUp]);
    let mouse =
        if is_looking && !ui.is_item_activated() { io.mouse_delta.into() } else { Vec2::ZERO };
    let is_flying = direction != Vec2::ZERO || turn != 0.0 || rise != 0.0;
    if !is_flying && mouse == Vec2::ZERO {
        return false;
    }
    let seconds = io.delta_time.min(0.1) * if io.key_shift { 3.0 } else { 1.0 };
    let camera = preview.free_camera();
    camera.is_raised |= rise > 0.0;
    let Viewpoint { eye, height, angle, pitch } = &mut camera.viewpoint;
    *angle =
        *angle + Angle(((turn * TURN * seconds + mouse.x * MOUSE_TURN) * 65536.0) as i32 as u16);
    let slope = pitch.0 - (mouse.y * MOUSE_PITCH * Fixed::ONE.0 as f32) as i32;
    *pitch = Fixed(slope.clamp(-Fixed::HALF.0, Fixed::HALF.0));
    let step =
        angle.direction().as_vec2().normalize().rotate(direction) * SPEED * seconds * CELL as f32;
    *eye = (*eye + step.as_ivec2()).clamp(IVec2::ZERO, ctx.level().cells.size() * CELL - 1);
    *height += (rise * RISE * seconds * CELL as f32) as i32;
    is_flying
}

fn held(ui: &Ui, keys: &[Key]) -> f32 {
    keys.iter().any(|&key| ui.is_key_down(key)).into()
}
