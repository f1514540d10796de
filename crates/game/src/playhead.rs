//! The playback of a cutscene. It depends only on the cutscene and on the pose that it began
//! from, so the state at any tick can be had by running it that far.

use glam::{IVec2, IVec3};
use serde::{Deserialize, Serialize};
use twinray_fixed::{Angle, Fixed};
use twinray_grid::{Heights, POINTS_PER_UNIT};
use twinray_level::limits::{MAX_DARKNESS, MAX_EXTENT};
use twinray_level::{CommandKind, Cutscene, EYE_HEIGHT};

use crate::state::is_default;

/// The height of the eye in a flat level, which a save leaves out.
fn eye_height() -> i32 {
    EYE_HEIGHT * POINTS_PER_UNIT
}

fn is_eye_height(height: &i32) -> bool {
    *height == eye_height()
}

/// A position in a cutscene, with the camera and the fade at that tick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Playhead {
    /// The index of the cutscene in the level.
    pub cutscene: usize,
    /// The ticks since it began.
    pub tick: u32,
    /// The camera's point of the grid.
    pub eye: IVec2,
    /// Its height.
    #[serde(default = "eye_height", skip_serializing_if = "is_eye_height")]
    pub height: i32,
    /// Its line of sight.
    pub angle: Angle,
    /// The slope of that. Positive is up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pitch: Fixed,
    /// How far the screen has faded, from 0 to 16.
    pub darkness: u8,
    /// Whether it is only being watched, so that it neither moves the player nor changes level.
    #[serde(default)]
    pub(crate) is_preview: bool,
    /// The first command that has not run.
    pub(crate) next: usize,
    /// The tick that a wait holds commands back until.
    held_until: u32,
    /// The command that showed the subtitle, and its tick.
    subtitle: Option<(usize, u32)>,
    /// The unfinished move, pan and fade.
    #[serde(rename = "glides")]
    tweens: [Option<Tween>; 3],
}

/// A move, a pan or a fade that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Tween {
    command: usize,
    began: u32,
    /// A point, or in `x` an angle or a darkness.
    from: IVec2,
    /// The first and the last height of a move, less the usual one, or pitch of a pan.
    #[serde(default, skip_serializing_if = "is_default")]
    vertical: [i32; 2],
}

impl Playhead {
    /// At tick 0, before its commands have run.
    pub fn new(cutscene: usize, eye: IVec3, angle: Angle) -> Self {
        let (subtitle, tweens) = (None, [None; 3]);
        Self {
            cutscene,
            tick: 0,
            eye: eye.truncate(),
            height: eye.z,
            angle,
            pitch: Fixed::ZERO,
            darkness: 0,
            is_preview: false,
            next: 0,
            held_until: 0,
            subtitle,
            tweens,
        }
    }

    /// The text that is shown.
    pub fn subtitle<'a>(&self, track: &'a Cutscene) -> Option<&'a str> {
        let (command, began) = self.subtitle?;
        let CommandKind::ShowSubtitle { string, duration } = track.commands[command].kind else {
            return None;
        };
        (duration == 0 || self.tick - began < duration.into()).then(|| &*track.strings[string])
    }

    /// The sound that has been left repeating.
    pub fn looping_sound<'a>(&self, track: &'a Cutscene) -> Option<&'a str> {
        track.commands[..self.next]
            .iter()
            .rev()
            .find_map(|command| match command.kind {
                CommandKind::Sound { string, looping } => Some(string.filter(|_| looping)),
                _ => None,
            })?
            .map(|string| &*track.strings[string])
    }

    /// Goes to the next tick, and advances what is under way.
    pub fn advance(&mut self, track: &Cutscene) {
        self.tick += 1;
        (0..self.tweens.len()).for_each(|channel| self.tween(track, channel));
    }

    /// Runs the next command if it is due, and returns its kind for the caller to finish. A
    /// cutscene with no commands left ends. `floor_at` gives the floor's height at a position.
    pub fn run_due<'a>(
        &mut self,
        track: &'a Cutscene,
        floor_at: impl Fn(IVec2) -> i32,
    ) -> Option<&'a CommandKind> {
        let Some(command) = track.commands.get(self.next) else { return Some(&CommandKind::End) };
        if self.tick < self.held_until.max(command.tick.into()) {
            return None;
        }
        match command.kind {
            CommandKind::Move { to, .. } => {
                let heights = [self.height, floor_at(to) + command.lift * POINTS_PER_UNIT];
                self.begin_tween(track, 0, self.eye, heights.map(|it| it - eye_height()));
            }
            CommandKind::Pan { .. } => {
                let pitches = [self.pitch.0, command.pitch.0];
                self.begin_tween(track, 1, IVec2::X * i32::from(self.angle.0), pitches);
            }
            CommandKind::Fade { .. } => {
                self.begin_tween(track, 2, IVec2::X * i32::from(self.darkness), [0; 2]);
            }
            CommandKind::Wait { duration } => self.held_until = self.tick + u32::from(duration),
            CommandKind::ShowSubtitle { .. } => self.subtitle = Some((self.next, self.tick)),
            CommandKind::HideSubtitle => self.subtitle = None,
            _ => {}
        }
        self.next += 1;
        Some(&command.kind)
    }

    fn begin_tween(&mut self, track: &Cutscene, channel: usize, from: IVec2, vertical: [i32; 2]) {
        self.tweens[channel] = Some(Tween { command: self.next, began: self.tick, from, vertical });
        self.tween(track, channel);
    }

    fn tween(&mut self, track: &Cutscene, channel: usize) {
        let Some(Tween { command, began, from, vertical: [first, goal] }) = self.tweens[channel]
        else {
            return;
        };
        let (command, elapsed) = (&track.commands[command], i64::from(self.tick - began));
        let mut is_over = true;
        // How much of `whole` it has covered. It rounds toward zero, and lands exactly.
        let mut part = |whole: i32, duration: u16| {
            let (whole, duration, one) =
                (i64::from(whole), i64::from(duration), i64::from(Fixed::ONE.0));
            is_over = elapsed >= duration;
            match &command.ease {
                _ if is_over => whole,
                None => whole * elapsed / duration,
                Some(ease) => {
                    whole * i64::from(ease.at(Fixed((elapsed * one / duration) as i32)).0) / one
                }
            }
        };
        match command.kind {
            CommandKind::Move { to, duration } => {
                let last = i64::from(MAX_EXTENT * POINTS_PER_UNIT - 1);
                self.eye = IVec2::from([0, 1].map(|axis| {
                    let way = part(to[axis] * POINTS_PER_UNIT - from[axis], duration);
                    (i64::from(from[axis]) + way).clamp(0, last) as i32
                }));
                let height = i64::from(eye_height() + first) + part(goal - first, duration);
                self.height =
                    height.clamp((-Heights::NO_ROOF).into(), Heights::NO_ROOF.into()) as i32;
            }
            CommandKind::Pan { to, duration } => {
                let from = Angle(from.x as u16);
                self.angle = from + Angle(part((to - from).signed(), duration) as u16);
                let (pitch, most) =
                    (i64::from(first) + part(goal - first, duration), Fixed::HALF.0);
                self.pitch = Fixed(pitch.clamp((-most).into(), most.into()) as i32);
            }
            CommandKind::Fade { darkness, duration } => {
                let reached = i64::from(from.x) + part(i32::from(darkness) - from.x, duration);
                self.darkness = reached.clamp(0, MAX_DARKNESS.into()) as u8;
            }
            _ => {}
        }
        if is_over {
            self.tweens[channel] = None;
        }
    }

    /// Whether it is a valid position in one of `tracks`.
    pub(crate) fn fits(&self, tracks: &[Cutscene]) -> bool {
        let Some(track) = tracks.get(self.cutscene) else { return false };
        let has_run = |command: usize, began: u32| command < self.next && began <= self.tick;
        let is_point =
            |at: IVec2| at.min_element() >= 0 && at.max_element() < MAX_EXTENT * POINTS_PER_UNIT;
        let is_height = |height: i32| height.unsigned_abs() <= 2 * Heights::NO_ROOF as u32;
        self.next <= track.commands.len()
            && is_height(self.height)
            && self.pitch.0.unsigned_abs() <= Fixed::HALF.0 as u32
            && self.tweens.iter().flatten().flat_map(|tween| tween.vertical).all(is_height)
            && self.tick < 1 << 30
            && self.held_until <= self.tick + u32::from(u16::MAX)
            && self.darkness <= MAX_DARKNESS
            && is_point(self.eye)
            && self.subtitle.is_none_or(|(command, began)| has_run(command, began))
            && (self.tweens.iter().flatten())
                .all(|tween| has_run(tween.command, tween.began) && is_point(tween.from))
    }
}
