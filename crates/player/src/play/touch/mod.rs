//! Touch controls, as a plain model: which finger does what.
//!
//! A finger gets its role when it lands and keeps it until it lifts, so several work at once and
//! none presses a button that it slides over. [`TouchLayout`] places the controls, for hit testing
//! and for painting alike. Positions here are pixels of the window.

mod layout;
mod paint;

use glam::IVec2;
use twinray_fixed::Fixed;
use twinray_shell::InputAction;
use winit::event::TouchPhase;

pub(super) use self::layout::{TouchButton, TouchLayout, TouchScreen};

/// How far a finger may stray and still tap, in points.
const TAP_SLOP: i32 = 10;
/// The part of the stick's radius, in hundredths, that does nothing, and that gives a full walk.
/// At its rim the player runs.
const STICK_DEAD_ZONE: i64 = 12;
const STICK_FULL_WALK: i64 = 70;

/// What one finger has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TouchEvent {
    /// The same number for as long as the finger is down.
    pub(super) finger: u64,
    pub(super) phase: TouchPhase,
    pub(super) position: IVec2,
}

impl From<winit::event::Touch> for TouchEvent {
    fn from(touch: winit::event::Touch) -> Self {
        // The limit keeps the squares of distances within 32 bits.
        let position =
            [touch.location.x, touch.location.y].map(|it| (it as i32).clamp(-2048, 16_383));
        Self { finger: touch.id, phase: touch.phase, position: position.into() }
    }
}

/// The meaning of a touch event to the core.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gesture {
    Press(InputAction),
    /// A drag that turns the view, by this many pixels.
    Look(IVec2),
    /// The finger that works the menu has landed.
    MenuTouch,
    /// It has moved, and is this far from where it landed.
    MenuDrag(IVec2),
    /// It has lifted, after a tap or else after a drag.
    MenuLift {
        is_tap: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Stick,
    Look,
    Button(TouchButton),
    TurnPage,
    Menu,
    /// It does nothing, since another finger has the role or its screen has gone.
    Idle,
}

#[derive(Clone, Copy, Debug)]
struct Finger {
    id: u64,
    role: Role,
    start: IVec2,
    position: IVec2,
    /// Whether it has been further than [`TAP_SLOP`] from its start.
    has_moved: bool,
}

impl Finger {
    /// Whether dragging it turns the view. Fire does too, so that one thumb aims and shoots.
    fn looks(&self) -> bool {
        matches!(self.role, Role::Look | Role::Button(TouchButton::Fire))
    }
}

/// The fingers that are on the screen.
#[derive(Debug, Default)]
pub(super) struct TouchControls {
    fingers: Vec<Finger>,
}

impl TouchControls {
    pub(super) fn is_touched(&self) -> bool {
        !self.fingers.is_empty()
    }

    /// Forgets every finger, as when the window loses focus and their lifting may go unreported.
    pub(super) fn release_all(&mut self) {
        self.fingers.clear();
    }

    /// Makes the fingers that are down do nothing more, as when a menu opens or closes.
    pub(super) fn cancel_roles(&mut self) {
        self.fingers.iter_mut().for_each(|finger| finger.role = Role::Idle);
    }

    pub(super) fn handle(&mut self, event: TouchEvent, layout: &TouchLayout) -> Option<Gesture> {
        if event.phase == TouchPhase::Started {
            return self.land(event, layout);
        }
        let index = self.fingers.iter().position(|finger| finger.id == event.finger)?;
        if event.phase == TouchPhase::Moved {
            let finger = &mut self.fingers[index];
            let step = event.position - std::mem::replace(&mut finger.position, event.position);
            let offset = finger.position - finger.start;
            finger.has_moved |= offset.abs().max_element() > layout.pixels(TAP_SLOP);
            return match finger.role {
                Role::Menu if finger.has_moved => Some(Gesture::MenuDrag(offset)),
                _ => finger.looks().then_some(Gesture::Look(step)),
            };
        }
        let finger = self.fingers.remove(index);
        let is_tap = event.phase == TouchPhase::Ended && !finger.has_moved;
        match finger.role {
            Role::Menu => Some(Gesture::MenuLift { is_tap }),
            Role::TurnPage if is_tap => Some(Gesture::Press(InputAction::TurnPage)),
            _ => None,
        }
    }

    fn land(&mut self, event: TouchEvent, layout: &TouchLayout) -> Option<Gesture> {
        let TouchEvent { finger: id, position, .. } = event;
        self.fingers.retain(|finger| finger.id != id);
        let role = match (layout.button_at(position), layout.screen) {
            (Some(button), _) => Role::Button(button),
            (None, TouchScreen::Menu) => Role::Menu,
            (None, TouchScreen::Dialog) => Role::TurnPage,
            (None, _) if layout.is_stick_side(position) => Role::Stick,
            (None, _) => Role::Look,
        };
        let role = if self.finger(role).is_some() { Role::Idle } else { role };
        self.fingers.push(Finger { id, role, start: position, position, has_moved: false });
        match role {
            Role::Button(button) => Some(Gesture::Press(button.action())),
            Role::Menu => Some(Gesture::MenuTouch),
            _ => None,
        }
    }

    fn finger(&self, role: Role) -> Option<&Finger> {
        self.fingers.iter().find(|finger| finger.role == role)
    }

    pub(super) fn is_down(&self, button: TouchButton) -> bool {
        self.finger(Role::Button(button)).is_some()
    }

    /// The stick's deflection, as a gamepad's, and whether it is pushed far enough to run.
    pub(super) fn stick(&self, layout: &TouchLayout) -> (IVec2, bool) {
        let offset = self.finger(Role::Stick).map_or(IVec2::ZERO, |it| it.position - it.start);
        let length = i64::from(offset.length_squared().isqrt());
        let hundredths = 100 * length / i64::from(layout.stick().radius);
        let (past, range) = (hundredths - STICK_DEAD_ZONE, STICK_FULL_WALK - STICK_DEAD_ZONE);
        let pace = i64::from(Fixed::ONE.0) * past.clamp(0, range) / range;
        let deflection = offset.to_array().map(|it| (i64::from(it) * pace / length.max(1)) as i32);
        (deflection.into(), hundredths >= 100)
    }

    /// The way that a looking finger has been dragged, which aims in the isometric view.
    pub(super) fn aim(&self) -> IVec2 {
        let finger = self.fingers.iter().rfind(|finger| finger.looks() && finger.has_moved);
        finger.map_or(IVec2::ZERO, |finger| finger.position - finger.start)
    }
}
