use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use gilrs::{Axis, EventType};
use glam::IVec2;
use twinray_fixed::{Angle, Fixed};
use twinray_game::{Buttons, Input};
use winit::event::{MouseButton, MouseScrollDelta};

use super::gamepad::Gamepads;
use super::*;

fn named(name: &str) -> Control {
    name.parse().unwrap()
}

fn holding(names: &str) -> InputState {
    let mut controls = InputState::default();
    for name in names.split_whitespace() {
        assert!(controls.set_button(named(name), ButtonState::Press));
    }
    controls
}

fn two_ticks(controls: &mut InputState) -> [Input; 2] {
    [controls.take_input(false), controls.take_input(false)]
}

fn pressing(buttons: Buttons) -> Input {
    Input { buttons, ..Input::default() }
}

#[test]
fn held_keys_move_run_and_fire_on_every_tick() {
    let mut controls = holding("W A Left MouseLeft");
    controls.set_button(Control::Key(winit::keyboard::KeyCode::ShiftRight), ButtonState::Press);
    let expected = Input {
        forward: Fixed::ONE,
        strafe: Fixed(-65_536),
        turn: -Input::KEY_TURN,
        ..pressing(Buttons::RUN | Buttons::FIRE)
    };
    assert_eq!(two_ticks(&mut controls), [expected; 2]);
}

#[test]
fn every_other_button_is_set_once_however_long_it_is_held() {
    let expected = Input { slot: 3, ..pressing(Buttons(0b11_1011_0110)) };
    let mut controls = holding("E F Q WheelUp R C Tab 9 3");
    assert_eq!(two_ticks(&mut controls), [expected, Input::default()]);
}

#[test]
fn enter_and_space_turn_a_page_but_open_no_door() {
    for (key, in_play) in [("Enter", Buttons::NONE), ("Space", Buttons::JUMP)] {
        assert_eq!(holding(key).take_input(true), pressing(Buttons::USE));
        assert_eq!(holding(key).take_input(false), pressing(in_play));
    }
}

#[test]
fn a_jump_is_one_press_and_a_crouch_lasts_while_it_is_held() {
    let expected = [Buttons::JUMP | Buttons::CROUCH, Buttons::CROUCH].map(pressing);
    assert_eq!(two_ticks(&mut holding("Space X")), expected);
}

#[test]
fn isometric_keys_walk_along_the_screen_whatever_the_aim() {
    let ways = [("W", 320), ("D", 448), ("S", 64), ("Left A", 192), ("W D", 384), ("S Right", 0)];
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
    assert_eq!(holding("").take_isometric_input(Angle(777), None), Input::default());
}

#[test]
fn opposite_keys_cancel_however_many_are_on_each_side() {
    assert_eq!(holding("W Up S A D Left Right").take_input(false), Input::default());
}

#[test]
fn letting_go_of_one_of_two_keys_for_an_action_does_not_stop_it() {
    let mut controls = holding("W Up");
    controls.take_input(false);
    controls.set_button(named("W"), ButtonState::Release);
    assert_eq!(controls.take_input(false).forward, Fixed::ONE);
}

#[test]
fn a_tap_between_ticks_is_used_once() {
    let mut controls = holding("W Ctrl");
    controls.set_button(named("W"), ButtonState::Release);
    controls.set_button(named("Ctrl"), ButtonState::Release);
    let once = Input { forward: Fixed::ONE, ..pressing(Buttons::FIRE) };
    assert_eq!(two_ticks(&mut controls), [once, Input::default()]);
}

#[test]
fn a_key_held_from_before_resumes_movement_but_an_action_needs_a_new_press() {
    let walking = Input { forward: Fixed::ONE, ..Input::default() };
    let mut controls = InputState::default();
    for state in [ButtonState::Hold, ButtonState::Press] {
        assert!(["W", "F", "Ctrl"].iter().all(|key| !controls.set_button(named(key), state)));
        assert_eq!(controls.take_input(false), walking);
    }
    let mut controls = holding("W F PadRT");
    controls.discard_pending();
    assert_eq!(controls.take_input(false), walking);
    controls.release_all();
    assert_eq!(controls.take_input(false), Input::default());
}

#[test]
fn the_mouse_turns_as_far_however_its_travel_falls_among_ticks() {
    for reports_a_tick in [1, 3, 17, 4096] {
        let (mut controls, mut turn, mut pitch) = (InputState::default(), Angle(0), 0);
        for report in 1..=4096 {
            controls.add_mouse_motion((-0.015_625, 0.007_812_5));
            if report % reports_a_tick == 0 || report == 4096 {
                let input = controls.take_input(false);
                (turn, pitch) = (turn + input.turn, pitch + input.pitch.0);
            }
        }
        assert_eq!((turn.signed(), pitch), (-64 * 16, -32 * 100));
    }
}

#[test]
fn sensitivity_scales_the_look_and_invert_flips_only_the_pitch() {
    let mut controls = InputState::default();
    controls.sensitivity = Sensitivity { mouse: 250, stick: 50, inverted: true };
    controls.add_mouse_motion((2.0, 2.0));
    let input = controls.take_input(false);
    assert_eq!((input.turn, input.pitch), (Angle(80), Fixed(500)));
    controls.sticks = [IVec2::new(0, -32_768), IVec2::new(32_768, 0)];
    let expected = Input { forward: Fixed::HALF, turn: Angle(80), ..Input::default() };
    assert_eq!(two_ticks(&mut controls), [expected; 2]);
    let input = controls.take_isometric_input(Angle(0), Some(Angle(5)));
    assert_eq!((input.turn, input.strafe), (Angle::from_512ths(448), Fixed(-32_768)));
}

#[test]
fn every_control_is_read_back_from_its_name() {
    assert!(Control::all().count() > 200);
    for control in Control::all().chain([Control::Mouse(MouseButton::Other(12))]) {
        assert_eq!(named(&control.to_string()), control.bound_as());
    }
    assert_eq!(["keyw", "Mouse Left", "Escape"].map(named), ["W", "MouseLeft", "Esc"].map(named));
    assert!("Wheel".parse::<Control>().is_err());
}

#[test]
fn no_default_is_lost_to_another_action() {
    for &action in InputAction::ALL {
        let shown = [0, 1, 2].map(|column| Bindings::default().shown(action, column));
        let names: Vec<_> = shown.iter().flatten().map(Control::to_string).collect();
        assert_eq!(names.join(" "), action.defaults());
    }
}

#[test]
fn a_binding_takes_its_control_from_another_action_and_goes_in_its_devices_column() {
    let mut controls = InputState::default();
    let bindings = &mut controls.bindings;
    assert_eq!(
        bindings.bind(InputAction::Use, 0, named("WheelUp")),
        Some(InputAction::PreviousWeapon)
    );
    assert_eq!(bindings.bind(InputAction::Use, 0, named("PadLT")), Some(InputAction::Run));
    assert_eq!(bindings.bind(InputAction::Use, 2, named("Z")), None);
    let shown = [0, 1, 2].map(|column| bindings.shown(InputAction::Use, column).unwrap());
    assert_eq!(shown, ["WheelUp", "Z", "PadLT"].map(named));
    bindings.unbind(named("Esc"));
    assert_eq!(
        ["E", "Esc"].map(|key| bindings.action(named(key))),
        [None, Some(InputAction::Pause)]
    );
    controls.set_button(named("PadLT"), ButtonState::Press);
    assert_eq!(controls.take_input(false), pressing(Buttons::USE));
}

#[test]
fn small_scrolls_add_up_to_notches() {
    let mut wheel = WheelAccumulator::default();
    let turns =
        [0.5, 0.25, 0.25, 0.75, -1.0].map(|it| wheel.turn(MouseScrollDelta::LineDelta(0.0, it)));
    assert_eq!(turns, [None, None, Some(Control::WheelUp), None, Some(Control::WheelDown)]);
}

fn axis_event(axis: Axis, value: f32) -> Option<EventType> {
    Some(EventType::AxisChanged(axis, value, PadButton::South.to_nec().unwrap()))
}

#[test]
fn a_stick_has_a_dead_zone_and_a_pad_that_is_unplugged_releases_everything() {
    let (mut pads, now, trigger) = (Gamepads::default(), Instant::now(), PadButton::RightTrigger2);
    assert_eq!(pads.handle(axis_event(Axis::RightStickY, 0.17), now), []);
    let up = PadEvent::Sticks([IVec2::ZERO, IVec2::new(0, -65_536)]);
    assert_eq!(pads.handle(axis_event(Axis::RightStickY, 1.0), now), [up]);
    let press = EventType::ButtonPressed(trigger, trigger.to_nec().unwrap());
    assert_eq!(pads.handle(Some(press), now), [PadEvent::Button(trigger, ButtonState::Press)]);
    let release_all =
        [PadEvent::Button(trigger, ButtonState::Release), PadEvent::Sticks([IVec2::ZERO; 2])];
    assert_eq!(pads.handle(Some(EventType::Disconnected), now), release_all);
}

#[test]
fn a_held_stick_navigates_once_and_then_repeats() {
    let (mut pads, start) = (Gamepads::default(), Instant::now());
    let deflections = [(0, -0.7), (50, -0.5), (90, -0.7), (400, -0.7), (510, -0.7), (900, -0.3)];
    let steps = deflections.map(|(time, deflection)| {
        let events = pads
            .handle(axis_event(Axis::LeftStickY, deflection), start + Duration::from_millis(time));
        events.contains(&PadEvent::Navigate(IVec2::Y))
    });
    assert_eq!(steps, [true, false, false, true, true, false]);
}

#[test]
fn a_game_can_rename_exactly_the_controls_that_can_be_bound() {
    let bindable = Control::all().map(|control| control.bound_as().to_string());
    let listed = twinray_level::control_names().map(String::from);
    assert_eq!(BTreeSet::from_iter(bindable), BTreeSet::from_iter(listed));
}
