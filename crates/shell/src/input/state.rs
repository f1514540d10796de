//! The input state, which turns device events into one [`Input`] per tick.
//!
//! No event is lost or used twice. A press is latched until the next tick, and the remainder of the
//! mouse's motion after rounding is carried over to the tick after that.

use std::collections::{BTreeSet, HashMap};

use glam::IVec2;
use twinray_fixed::{Angle, Fixed, UNIT_BITS};
use twinray_game::{Buttons, Input, LookDelta};

use super::{Bindings, Control, InputAction};

/// The turn (in 65,536ths of a circle) for one mouse count to the right, and the pitch (a 16.16
/// slope) for one count down. 4,096 counts are a full turn, and both axes turn by the same angle.
const PER_COUNT: [i64; 2] = [16, -100];
/// The mouse counts per tick that a fully deflected stick equals, horizontally and vertically.
const STICK_COUNTS: [i64; 2] = [40, 16];
/// The subdivisions of a mouse count. Some systems report fractions of a count.
const SUBCOUNTS: i64 = 1 << 16;
/// The buttons that are set for one tick by each press.
const PRESSES: [(InputAction, Buttons); 8] = [
    (InputAction::Use, Buttons::USE),
    (InputAction::Fire, Buttons::FIRE),
    (InputAction::NextWeapon, Buttons::NEXT_WEAPON),
    (InputAction::PreviousWeapon, Buttons::PREVIOUS_WEAPON),
    (InputAction::Flashlight, Buttons::FLASHLIGHT),
    (InputAction::Restart, Buttons::RESTART),
    (InputAction::Cutscene, Buttons::CUTSCENE),
    (InputAction::Skip, Buttons::SKIP),
];

/// The state that an event reports for a key or a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ButtonState {
    /// It went down.
    Press,
    /// It is still down: it repeated, or the window gained focus while it was held.
    Hold,
    /// It came up.
    Release,
}

/// The look settings of the mouse and the right stick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sensitivity {
    /// The mouse's sensitivity, in hundredths.
    pub mouse: u16,
    /// The right stick's sensitivity, in hundredths.
    pub stick: u16,
    /// Whether the vertical axis is inverted.
    pub inverted: bool,
}

impl Default for Sensitivity {
    fn default() -> Self {
        Self { mouse: 100, stick: 100, inverted: false }
    }
}

/// The state of all input devices between ticks.
#[derive(Clone, Debug, Default)]
pub struct InputState {
    /// What each control does.
    pub bindings: Bindings,
    /// The look settings.
    pub sensitivity: Sensitivity,
    /// Whether the player runs unless the run key is held.
    pub always_run: bool,
    /// The deflection of the left and right sticks, as in [`PadEvent`](super::PadEvent).
    pub sticks: [IVec2; 2],
    /// The controls that are down, and whether each was pressed during play. One that was pressed
    /// earlier moves the player but does not fire.
    held: HashMap<Control, bool>,
    /// The actions that are held with no control, as by a button on a touch screen.
    held_actions: BTreeSet<InputAction>,
    pressed: Vec<InputAction>,
    /// Turn and pitch that no tick has used yet, multiplied by [`SUBCOUNTS`].
    look: [i64; 2],
}

impl InputState {
    /// Records the state of a control. Returns whether it is a new press.
    pub fn set_button(&mut self, control: Control, state: ButtonState) -> bool {
        if state == ButtonState::Release {
            self.held.remove(&control);
            return false;
        }
        // X11 reports the first key repeat after a change of focus as a press.
        let is_new = state == ButtonState::Press && !self.held.contains_key(&control);
        self.held.entry(control).or_insert(is_new);
        if is_new {
            self.pressed.extend(self.bindings.action(control));
        }
        is_new
    }

    /// Records a press of `action` that comes from no control.
    pub fn press(&mut self, action: InputAction) {
        self.pressed.push(action);
    }

    /// Holds `action` with no control, or lets go of it.
    pub fn hold(&mut self, action: InputAction, is_held: bool) {
        if is_held {
            self.held_actions.insert(action);
        } else {
            self.held_actions.remove(&action);
        }
    }

    /// Discards pending input, such as input that a menu has used. Held controls still move the
    /// player, but other actions need a new press.
    pub fn discard_pending(&mut self) {
        self.held.values_mut().for_each(|is_from_play| *is_from_play = false);
        self.pressed.clear();
        self.look = [0; 2];
    }

    /// Releases the keyboard and the mouse when the window loses focus. Gamepads still report their
    /// releases.
    pub fn release_all(&mut self) {
        self.held.retain(|control, _| control.is_pad());
        self.discard_pending();
    }

    /// Records raw mouse motion, in the device's counts, to the right and down.
    #[expect(clippy::float_arithmetic, reason = "the system gives counts as floats")]
    pub fn add_mouse_motion(&mut self, (right, down): (f64, f64)) {
        let parts = |counts: f64| (counts.clamp(-1e6, 1e6) * SUBCOUNTS as f64).round() as i64;
        self.add_look([right, down].map(parts), self.sensitivity.mouse);
    }

    fn add_look(&mut self, [right, down]: [i64; 2], hundredths: u16) {
        let travel = [right, if self.sensitivity.inverted { -down } else { down }];
        for ((look, parts), per_count) in self.look.iter_mut().zip(travel).zip(PER_COUNT) {
            *look = look.saturating_add(parts * per_count * i64::from(hundredths) / 100);
        }
    }

    /// The turn and pitch that the next tick will take from the mouse's motion so far.
    pub fn pending_look(&self) -> LookDelta {
        let [turn, pitch] = self.look.map(|parts| parts / SUBCOUNTS);
        let pitch = Fixed(pitch.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
        LookDelta { turn: Angle(turn as u16), pitch }
    }

    /// The input of the next tick. It consumes the presses and the mouse's motion. In a dialog, the
    /// controls that turn a page press Use.
    pub fn take_input(&mut self, is_in_dialog: bool) -> Input {
        // Squaring the deflection gives finer aim near the stick's centre.
        let deflection =
            self.sticks[1].to_array().map(|part| i64::from(part) * i64::from(part.abs()));
        let counts = [0, 1].map(|axis| deflection[axis] / SUBCOUNTS * STICK_COUNTS[axis]);
        self.add_look(counts, self.sensitivity.stick);
        let LookDelta { turn, pitch } = self.pending_look();
        self.look = self.look.map(|parts| parts % SUBCOUNTS);
        let key_turn =
            self.axis(InputAction::TurnRight, InputAction::TurnLeft) * Input::KEY_TURN.signed();
        let walk = self.walk(0);
        Input {
            forward: Fixed(-walk.y),
            strafe: Fixed(walk.x),
            turn: turn + Angle(key_turn as u16),
            pitch,
            ..self.take_presses(is_in_dialog)
        }
    }

    /// The input of the next tick in the isometric view, where movement follows the screen's axes.
    /// The player turns from `facing` to the right stick's direction, or else to `aim`, or else to
    /// the walking direction.
    pub fn take_isometric_input(&mut self, facing: Angle, aim: Option<Angle>) -> Input {
        self.look = [0; 2];
        let angle_of = |IVec2 { x: right, y: down }| {
            ((right, down) != (0, 0)).then(|| Angle::of(IVec2::new(down + right, down - right)))
        };
        let walk = self.walk(self.axis(InputAction::TurnRight, InputAction::TurnLeft));
        let angle = angle_of(self.sticks[1]).or(aim).or(angle_of(walk)).unwrap_or(facing);
        let pace = Fixed((4 * (walk / 4).length_squared().isqrt()).min(Fixed::ONE.0));
        let stride = angle_of(walk).map_or(IVec2::ZERO, |heading| (heading - angle).direction());
        let [forward, strafe] =
            stride.to_array().map(|part| Fixed(pace.of(part / (1 << (UNIT_BITS - 16)))));
        Input { forward, strafe, turn: angle - facing, ..self.take_presses(false) }
    }

    /// The movement to the right and back, each from −1 to 1. `more` is extra key input to the
    /// right.
    fn walk(&self, more: i32) -> IVec2 {
        let right = self.axis(InputAction::Right, InputAction::Left) + more;
        let keys = IVec2::new(right, self.axis(InputAction::Back, InputAction::Forward));
        let most = IVec2::splat(Fixed::ONE.0);
        (keys * most + self.sticks[0]).clamp(-most, most)
    }

    fn take_presses(&mut self, is_in_dialog: bool) -> Input {
        let is_pressed = |action| self.pressed.contains(&action);
        let others = [
            (self.is_on(InputAction::Run) != self.always_run, Buttons::RUN),
            (self.held_controls(InputAction::Fire).any(|is_from_play| is_from_play), Buttons::FIRE),
            (self.is_on(InputAction::Crouch), Buttons::CROUCH),
            (is_in_dialog && is_pressed(InputAction::TurnPage), Buttons::USE),
            (
                is_pressed(InputAction::Jump),
                if is_in_dialog { Buttons::USE } else { Buttons::JUMP },
            ),
        ];
        let buttons = (PRESSES.iter().map(|&(action, button)| (is_pressed(action), button)))
            .chain(others)
            .fold(Buttons::NONE, |all, (is_set, button)| if is_set { all | button } else { all });
        let slot = self.pressed.drain(..).rev().find_map(InputAction::slot).unwrap_or(0);
        Input { buttons, slot, ..Input::default() }
    }

    /// For each held control of `action`, whether it was pressed during play.
    fn held_controls(&self, action: InputAction) -> impl Iterator<Item = bool> {
        let bound =
            self.held.iter().filter(move |(it, _)| self.bindings.action(**it) == Some(action));
        bound
            .map(|(_, &is_from_play)| is_from_play)
            .chain(self.held_actions.get(&action).map(|_| true))
    }

    fn is_on(&self, action: InputAction) -> bool {
        self.pressed.contains(&action) || self.held_controls(action).next().is_some()
    }

    fn axis(&self, plus: InputAction, minus: InputAction) -> i32 {
        i32::from(self.is_on(plus)) - i32::from(self.is_on(minus))
    }
}
