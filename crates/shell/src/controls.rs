//! From keys and mouse counts, which come at any time, to one [`Input`] a tick.
//!
//! Nothing between two ticks is lost or used twice: a press is latched until the next tick, and
//! what is left of the mouse's travel after rounding is carried to the one after.

use std::collections::HashSet;

use glam::IVec2;
use twinray_fixed::{Angle, Fixed, UNIT_BITS};
use twinray_game::{Buttons, Input};
use winit::keyboard::KeyCode;

/// 65,536ths of a turn for each mouse count: 4,096 counts go once round.
const TURN_PER_COUNT: i64 = 16;
/// The 16.16 slope of that same angle.
const PITCH_PER_COUNT: i64 = 100;
/// The parts that a count is kept in. Some systems report fractions of one.
const PARTS: i64 = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Action {
    Forward,
    Back,
    Left,
    Right,
    TurnLeft,
    TurnRight,
    Run,
    Flashlight,
}

/// Keys are places on the keyboard, so WASD is the same cluster in every layout.
fn action(key: KeyCode) -> Option<Action> {
    Some(match key {
        KeyCode::KeyW | KeyCode::ArrowUp => Action::Forward,
        KeyCode::KeyS | KeyCode::ArrowDown => Action::Back,
        KeyCode::KeyA => Action::Left,
        KeyCode::KeyD => Action::Right,
        KeyCode::ArrowLeft => Action::TurnLeft,
        KeyCode::ArrowRight => Action::TurnRight,
        KeyCode::ShiftLeft | KeyCode::ShiftRight => Action::Run,
        KeyCode::KeyF => Action::Flashlight,
        _ => return None,
    })
}

/// What a key did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    /// It went down.
    Press,
    /// It is still down: it repeated, or the window gained focus while it was held.
    Hold,
    /// It came up.
    Release,
}

/// The keyboard and the mouse. A new one has nothing held and nothing pending.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    held: HashSet<KeyCode>,
    pressed: HashSet<Action>,
    /// Turn and pitch that no tick has taken yet, in [`PARTS`] of their units.
    look: [i64; 2],
}

impl Controls {
    /// Notes a key's stroke, and says whether it was a new press.
    pub fn key(&mut self, key: KeyCode, stroke: Stroke) -> bool {
        if stroke == Stroke::Release {
            self.held.remove(&key);
            return false;
        }
        // X11 passes off the first repeat after a change of focus as a press.
        let is_new = self.held.insert(key) && stroke == Stroke::Press;
        if is_new {
            self.pressed.extend(action(key));
        }
        is_new
    }

    /// Notes raw mouse travel, in the device's counts, to the right and down.
    #[expect(clippy::float_arithmetic, reason = "the system gives counts as floats")]
    pub fn mouse(&mut self, (right, down): (f64, f64)) {
        let parts = |counts: f64| (counts.clamp(-1e6, 1e6) * PARTS as f64).round() as i64;
        self.look[0] += parts(right) * TURN_PER_COUNT;
        self.look[1] -= parts(down) * PITCH_PER_COUNT;
    }

    /// The input of the next tick. It uses up the presses and the mouse's travel.
    pub fn take_input(&mut self) -> Input {
        let [turn, pitch] = self.look.map(|parts| parts / PARTS);
        self.look = self.look.map(|parts| parts % PARTS);
        let is_on = |wanted| {
            self.pressed.contains(&wanted)
                || self.held.iter().any(|&key| action(key) == Some(wanted))
        };
        let axis = |plus, minus| i32::from(is_on(plus)) - i32::from(is_on(minus));
        let button = |is_set, button| if is_set { button } else { Buttons::NONE };
        let key_turn = axis(Action::TurnRight, Action::TurnLeft) * Input::KEY_TURN.signed();
        let input = Input {
            slot: 0,
            forward: Fixed(axis(Action::Forward, Action::Back) * Fixed::ONE.0),
            strafe: Fixed(axis(Action::Right, Action::Left) * Fixed::ONE.0),
            turn: Angle(turn as u16) + Angle(key_turn as u16),
            pitch: Fixed(pitch.clamp(i32::MIN.into(), i32::MAX.into()) as i32),
            buttons: button(is_on(Action::Run), Buttons::RUN)
                | button(self.pressed.contains(&Action::Flashlight), Buttons::FLASHLIGHT),
        };
        self.pressed.clear();
        input
    }

    /// The same for the isometric view, where the keys move along the screen's axes. The player,
    /// who is `facing` one way, turns to `aim`, or with none to the way that they walk.
    pub fn take_isometric_input(&mut self, facing: Angle, aim: Option<Angle>) -> Input {
        self.look = [0; 2];
        let Input { forward, strafe, turn, buttons, .. } = self.take_input();
        let (right, down) =
            ((strafe.0.signum() + turn.signed().signum()).signum(), -forward.0.signum());
        let way = IVec2::new(down + right, down - right);
        let heading = (way != IVec2::ZERO).then(|| Angle::of(way));
        let angle = aim.or(heading).unwrap_or(facing);
        let stride = heading.map_or(IVec2::ZERO, |heading| (heading - angle).direction());
        let [forward, strafe] = stride.to_array().map(|part| Fixed(part / (1 << (UNIT_BITS - 16))));
        Input { slot: 0, forward, strafe, turn: angle - facing, pitch: Fixed::ZERO, buttons }
    }
}

#[cfg(test)]
mod tests {
    use KeyCode::{ArrowLeft, ArrowRight, ArrowUp, KeyA, KeyD, KeyF, KeyS, KeyW, ShiftRight};

    use super::*;

    fn holding(keys: &[KeyCode]) -> Controls {
        let mut controls = Controls::default();
        for &key in keys {
            assert!(controls.key(key, Stroke::Press));
        }
        controls
    }

    #[test]
    fn held_keys_act_on_every_tick() {
        let mut controls = holding(&[KeyW, KeyA, ArrowLeft, ShiftRight]);
        let expected = Input {
            slot: 0,
            forward: Fixed::ONE,
            strafe: Fixed(-65_536),
            turn: -Input::KEY_TURN,
            pitch: Fixed::ZERO,
            buttons: Buttons::RUN,
        };
        assert_eq!([controls.take_input(), controls.take_input()], [expected; 2]);
    }

    #[test]
    fn isometric_keys_walk_along_the_screen_whatever_the_aim() {
        let ways: [(&[KeyCode], i32); 6] = [
            (&[KeyW], 320),
            (&[KeyD], 448),
            (&[KeyS], 64),
            (&[ArrowLeft, KeyA], 192),
            (&[KeyW, KeyD], 384),
            (&[KeyS, ArrowRight], 0),
        ];
        for (keys, way) in ways {
            for aim in [None, Some(Angle(0)), Some(Angle(12_345)), Some(Angle(50_000))] {
                let (facing, way) = (Angle(777), Angle::from_512ths(way));
                let input = holding(keys).take_isometric_input(facing, aim);
                assert_eq!(facing + input.turn, aim.unwrap_or(way));
                let stride = IVec2::new(input.forward.0, input.strafe.0);
                assert!((facing + input.turn + Angle::of(stride) - way).signed().abs() <= 1);
                assert!((16_382..=16_384).contains(&(stride / 4).length_squared().isqrt()));
            }
        }
        assert_eq!(holding(&[]).take_isometric_input(Angle(777), None), Input::default());
    }

    #[test]
    fn opposite_keys_cancel_however_many_are_on_each_side() {
        let mut controls = holding(&[KeyW, ArrowUp, KeyS, KeyA, KeyD, ArrowLeft, ArrowRight]);
        assert_eq!(controls.take_input(), Input::default());
    }

    #[test]
    fn letting_go_of_one_of_two_keys_for_an_action_does_not_stop_it() {
        let mut controls = holding(&[KeyW, ArrowUp]);
        controls.take_input();
        controls.key(KeyW, Stroke::Release);
        assert_eq!(controls.take_input().forward, Fixed::ONE);
    }

    #[test]
    fn a_tap_between_ticks_is_used_once() {
        let mut controls = holding(&[KeyW, KeyF]);
        controls.key(KeyW, Stroke::Release);
        let once = Input { forward: Fixed::ONE, buttons: Buttons::FLASHLIGHT, ..Input::default() };
        assert_eq!([controls.take_input(), controls.take_input()], [once, Input::default()]);
    }

    #[test]
    fn a_key_held_from_before_resumes_movement_but_an_action_needs_a_new_press() {
        let mut controls = Controls::default();
        for stroke in [Stroke::Hold, Stroke::Press] {
            assert!(!controls.key(KeyW, stroke) && !controls.key(KeyF, stroke));
            assert_eq!(controls.take_input(), Input { forward: Fixed::ONE, ..Input::default() });
        }
    }

    #[test]
    fn the_mouse_turns_as_far_however_its_travel_falls_among_ticks() {
        for reports_a_tick in [1, 3, 17, 4096] {
            let (mut controls, mut turn, mut pitch) = (Controls::default(), Angle(0), 0);
            for report in 1..=4096 {
                controls.mouse((-0.015_625, 0.007_812_5));
                if report % reports_a_tick == 0 || report == 4096 {
                    let input = controls.take_input();
                    (turn, pitch) = (turn + input.turn, pitch + input.pitch.0);
                }
            }
            assert_eq!((turn.signed(), pitch), (-64 * 16, -32 * 100));
        }
    }
}
