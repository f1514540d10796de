//! The places of the touch controls, in a window of any size and scale factor.
//!
//! Lengths are given in points, which are about as long on every screen. The controls keep to the
//! frame, since nothing is drawn in the bars around it, and shrink where that is too small for them.

use glam::IVec2;
use twinray_grid::Rect;
use twinray_level::Word;
use twinray_scene::fit;
use twinray_shell::InputAction;

/// The side, in points, of the smallest square that the controls fit in.
const MIN_SIDE: i32 = 320;
/// How far outside a button a finger still presses it, in points.
const REACH: i32 = 6;
const STICK_RADIUS: i32 = 52;

/// What the player is looking at, which decides the controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::play) enum TouchScreen {
    Playing {
        can_jump: bool,
        can_crouch: bool,
    },
    /// A dialog or the tally.
    Dialog,
    Cutscene,
    Dead {
        can_load: bool,
    },
    Replay,
    Menu,
}

/// A button on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::play) enum TouchButton {
    Fire,
    Use,
    Weapon,
    Light,
    Map,
    Menu,
    Skip,
    Retry,
    Load,
    Jump,
    Crouch,
}

impl TouchButton {
    pub(in crate::play) fn label(self) -> Word {
        match self {
            Self::Fire => Word::TouchFire,
            Self::Use => Word::TouchUse,
            Self::Weapon => Word::TouchNext,
            Self::Light => Word::TouchLight,
            Self::Map => Word::TouchMap,
            Self::Menu => Word::TouchMenu,
            Self::Skip => Word::Skip,
            Self::Retry => Word::TouchRetry,
            Self::Load => Word::Load,
            Self::Jump => Word::TouchJump,
            Self::Crouch => Word::TouchCrouch,
        }
    }

    pub(super) fn action(self) -> InputAction {
        match self {
            Self::Fire => InputAction::Fire,
            Self::Use | Self::Load => InputAction::Use,
            Self::Jump => InputAction::Jump,
            Self::Crouch => InputAction::Crouch,
            Self::Weapon => InputAction::NextWeapon,
            Self::Light => InputAction::Flashlight,
            Self::Map => InputAction::Automap,
            Self::Menu => InputAction::Pause,
            Self::Skip => InputAction::Skip,
            Self::Retry => InputAction::Restart,
        }
    }
}

/// A round control, in pixels of the window.
#[derive(Clone, Copy, Debug)]
pub(in crate::play) struct Circle {
    pub(in crate::play) centre: IVec2,
    pub(in crate::play) radius: i32,
}

/// The controls of one screen, in one window.
#[derive(Clone, Copy, Debug)]
pub(in crate::play) struct TouchLayout {
    pub(in crate::play) screen: TouchScreen,
    /// The part of the window that shows the frame.
    pub(super) shown: Rect,
    frame_size: IVec2,
    /// Pixels to 100 points.
    scale: i32,
}

impl TouchLayout {
    /// `scale` is the window's scale factor, in hundredths.
    pub(in crate::play) fn new(
        screen: TouchScreen,
        frame_size: IVec2,
        window_size: IVec2,
        scale: i32,
    ) -> Self {
        let shown = fit(frame_size, window_size);
        let scale = scale.min(100 * shown.size().min_element() / MIN_SIDE).max(1);
        Self { screen, shown, frame_size, scale }
    }

    /// A length in points, as pixels of the window.
    pub(in crate::play) fn pixels(&self, points: i32) -> i32 {
        points * self.scale / 100
    }

    /// A length in pixels of the window, as pixels of the frame.
    pub(in crate::play) fn in_frame(&self, pixels: i32) -> i32 {
        pixels * self.frame_size.y / self.shown.size().y
    }

    pub(in crate::play) fn buttons(&self) -> &'static [TouchButton] {
        use TouchButton::*;
        match self.screen {
            TouchScreen::Playing { can_jump, can_crouch } => {
                let all = &[Jump, Fire, Use, Weapon, Light, Map, Menu, Crouch];
                &all[usize::from(!can_jump)..all.len() - usize::from(!can_crouch)]
            }
            TouchScreen::Dialog | TouchScreen::Cutscene => &[Skip, Menu],
            TouchScreen::Dead { can_load: true } => &[Retry, Load, Menu],
            TouchScreen::Dead { can_load: false } => &[Retry, Menu],
            TouchScreen::Replay => &[Map, Menu],
            TouchScreen::Menu => &[],
        }
    }

    /// The lower buttons stay above the HUD's corners. Those for after death are far from Fire,
    /// which may still be being tapped.
    pub(in crate::play) fn button(&self, button: TouchButton) -> Circle {
        let Rect { min, max } = self.shown;
        let (top_right, bottom) = (min.with_x(max.x), self.shown.centre().with_y(max.y));
        match button {
            TouchButton::Fire => self.circle(max, [-60, -116], 38),
            TouchButton::Use => self.circle(max, [-140, -96], 28),
            TouchButton::Weapon => self.circle(max, [-44, -194], 26),
            TouchButton::Jump => self.circle(max, [-112, -166], 26),
            TouchButton::Crouch => self.circle(max, [-112, -228], 28),
            TouchButton::Menu => self.circle(top_right, [-34, 32], 26),
            TouchButton::Map | TouchButton::Skip => self.circle(top_right, [-90, 32], 26),
            TouchButton::Light => self.circle(top_right, [-146, 32], 26),
            TouchButton::Retry => self.circle(bottom, [-40, -72], 30),
            TouchButton::Load => self.circle(bottom, [40, -72], 30),
        }
    }

    /// Where the stick rests. It moves to wherever a finger takes it.
    pub(in crate::play) fn stick(&self) -> Circle {
        self.circle(self.shown.min.with_y(self.shown.max.y), [84, -128], STICK_RADIUS)
    }

    /// The button that a finger at `position` presses: the nearest of those that it reaches.
    pub(super) fn button_at(&self, position: IVec2) -> Option<TouchButton> {
        let gap = |button: TouchButton| {
            let Circle { centre, radius } = self.button(button);
            (position - centre).length_squared().isqrt() - radius
        };
        let nearest = self.buttons().iter().copied().min_by_key(|&button| gap(button));
        nearest.filter(|&button| gap(button) <= self.pixels(REACH))
    }

    pub(super) fn is_stick_side(&self, position: IVec2) -> bool {
        position.x < self.shown.centre().x
    }

    fn circle(&self, anchor: IVec2, offset: [i32; 2], radius: i32) -> Circle {
        let centre = anchor + IVec2::from(offset.map(|points| self.pixels(points)));
        Circle { centre, radius: self.pixels(radius).max(1) }
    }
}
