//! Gamepad input. All connected gamepads act as one, and they can be plugged in or out at any time.
//!
//! A thread blocks on their events, so a paused game does not have to poll.
#![expect(clippy::float_arithmetic, reason = "gilrs gives a stick's position as floats")]

use std::time::Duration;

use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{Axis, Event, EventType, Gilrs, GilrsBuilder};
use glam::IVec2;
use twinray_fixed::Fixed;
use web_time::Instant;

use super::{ButtonState, PadButton};

/// The deflection below which a stick counts as centred. Worn sticks rest well off centre.
const DEAD_ZONE: f32 = 0.18;
/// The deflection that starts menu navigation, and the smaller one that keeps it repeating.
const NAVIGATE_THRESHOLDS: [f32; 2] = [0.6, 0.4];
const FIRST_REPEAT: Duration = Duration::from_millis(400);
const REPEAT: Duration = Duration::from_millis(110);
const DIRECTIONS: [(PadButton, IVec2); 4] = [
    (PadButton::DPadUp, IVec2::NEG_Y),
    (PadButton::DPadDown, IVec2::Y),
    (PadButton::DPadLeft, IVec2::NEG_X),
    (PadButton::DPadRight, IVec2::X),
];

/// A gamepad event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadEvent {
    /// A button or a trigger went down or came up.
    Button(PadButton, ButtonState),
    /// The deflection of the left and right sticks: to the right and down, in 16.16, at most 1
    /// long.
    Sticks([IVec2; 2]),
    /// One step for a menu, from the D-pad or the left stick. It repeats while that is held, and
    /// comes before the D-pad's own press.
    Navigate(IVec2),
}

/// Starts a thread that passes each gamepad event to `report`, until that returns `false`. A system
/// with no gamepad support gives no events.
#[cfg(not(target_family = "wasm"))]
pub fn watch_gamepads(mut report: impl FnMut(PadEvent) -> bool + Send + 'static) {
    std::thread::spawn(move || {
        let Some(mut gilrs) = open_gilrs() else { return };
        let mut pads = Gamepads::default();
        loop {
            let wait = pads.repeat.map(|(_, due)| due.saturating_duration_since(Instant::now()));
            let event = gilrs.next_event_blocking(wait);
            let event = filter(event, &mut gilrs);
            if !pads.handle(event, Instant::now()).into_iter().all(&mut report) {
                return;
            }
        }
    });
}

/// Starts a timer that passes each gamepad event to `report`. A browser's gamepads must be polled.
#[cfg(target_family = "wasm")]
pub fn watch_gamepads(mut report: impl FnMut(PadEvent) -> bool + 'static) {
    const POLL_MILLISECONDS: u32 = 8;
    let Some(mut gilrs) = crate::page::has_gamepads().then(open_gilrs).flatten() else { return };
    let mut pads = Gamepads::default();
    let poll = move || {
        loop {
            let event = filter(gilrs.next_event(), &mut gilrs);
            pads.handle(event, Instant::now()).into_iter().all(&mut report);
            if event.is_none() {
                return;
            }
        }
    };
    gloo_timers::callback::Interval::new(POLL_MILLISECONDS, poll).forget();
}

/// Opens gilrs without its default filters, whose dead zone would come on top of [`DEAD_ZONE`].
/// Each event must go through [`filter`].
fn open_gilrs() -> Option<Gilrs> {
    let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
    let gilrs = builder.with_force_feedback(false).set_axis_to_btn(0.5, 0.35).build();
    gilrs.inspect_err(|error| log::warn!("no gamepads: {error}")).ok()
}

/// Applies the one default filter that is needed: some D-pads are reported as two axes.
fn filter(event: Option<Event>, gilrs: &mut Gilrs) -> Option<EventType> {
    let event = event.filter_ev(&axis_dpad_to_button, gilrs)?;
    // The filter reads this state to tell which direction has been released.
    gilrs.update(&event);
    Some(event.event)
}

/// The combined state of all gamepads.
#[derive(Default)]
pub(super) struct Gamepads {
    held: Vec<PadButton>,
    /// Each stick's raw position, to the right and down.
    sticks: [[f32; 2]; 2],
    /// The direction of menu navigation, and when it next repeats.
    repeat: Option<(IVec2, Instant)>,
}

impl Gamepads {
    /// The events that follow from `event`. With `None`, only a repeat can be due.
    pub(super) fn handle(&mut self, event: Option<EventType>, now: Instant) -> Vec<PadEvent> {
        let (before, mut events) = (self.sticks.map(deflection), Vec::new());
        match event {
            Some(EventType::ButtonPressed(button, _)) if button != PadButton::Unknown => {
                self.held.push(button);
                events.push(PadEvent::Button(button, ButtonState::Press));
            }
            Some(EventType::ButtonReleased(button, _)) => {
                self.held.retain(|&other| other != button);
                events.push(PadEvent::Button(button, ButtonState::Release));
            }
            Some(EventType::AxisChanged(axis, value, _)) => match axis {
                Axis::LeftStickX => self.sticks[0][0] = value,
                Axis::LeftStickY => self.sticks[0][1] = -value,
                Axis::RightStickX => self.sticks[1][0] = value,
                Axis::RightStickY => self.sticks[1][1] = -value,
                _ => {}
            },
            Some(EventType::Disconnected) => {
                events.extend(
                    self.held.drain(..).map(|it| PadEvent::Button(it, ButtonState::Release)),
                );
                self.sticks = Default::default();
            }
            _ => {}
        }
        let after = self.sticks.map(deflection);
        events.extend((after != before).then_some(PadEvent::Sticks(after)));
        self.step(now).map(PadEvent::Navigate).into_iter().chain(events).collect()
    }

    fn step(&mut self, now: Instant) -> Option<IVec2> {
        let [x, y] = self.sticks[0];
        let along = |direction: IVec2| x * direction.x as f32 + y * direction.y as f32;
        let pressed = DIRECTIONS.into_iter().find(|(button, _)| self.held.contains(button));
        let kept = self
            .repeat
            .map(|(direction, _)| direction)
            .filter(|&direction| along(direction) > NAVIGATE_THRESHOLDS[1]);
        let deflected = DIRECTIONS
            .into_iter()
            .find(|&(_, direction)| along(direction) > NAVIGATE_THRESHOLDS[0]);
        let direction = pressed
            .map(|(_, direction)| direction)
            .or(kept)
            .or(deflected.map(|(_, direction)| direction));
        let wait = match self.repeat {
            Some((same, due)) if Some(same) == direction && now < due => return None,
            Some((same, _)) if Some(same) == direction => REPEAT,
            _ => FIRST_REPEAT,
        };
        self.repeat = direction.map(|direction| (direction, now + wait));
        direction
    }
}

/// Applies a round dead zone. The result grows from 0 at its edge, so slow movement is still
/// possible.
fn deflection([x, y]: [f32; 2]) -> IVec2 {
    let length = x.hypot(y).max(DEAD_ZONE);
    let scale = (length.min(1.0) - DEAD_ZONE) / (1.0 - DEAD_ZONE) / length * Fixed::ONE.0 as f32;
    IVec2::new((x * scale).round() as i32, (y * scale).round() as i32)
}
