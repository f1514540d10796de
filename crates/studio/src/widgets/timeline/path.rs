//! A cutscene's camera path, for the map. It is computed with the game's own playhead.

use std::collections::BTreeSet;

use twinray_game::Playhead;
use twinray_grid::POINTS_PER_UNIT;
use twinray_level::{Command, CommandKind, Level, Pose};

/// The ticks between the waypoints that are not keys.
const STRIDE: u32 = 15;

/// A pose that the camera passes through. It goes straight from one to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Waypoint {
    /// When it is there.
    pub tick: u32,
    /// Where it is, and which way it looks.
    pub pose: Pose,
    /// Whether a move or a pan starts or finishes there.
    pub is_key: bool,
}

/// The camera's path through a cutscene, beginning at the level's start. Consecutive waypoints have
/// different poses.
pub fn camera_path(level: &Level, index: usize) -> Vec<Waypoint> {
    let Some(cutscene) = level.cutscenes.get(index) else { return Vec::new() };
    let times = cutscene.commands.iter().zip(Command::schedule(&cutscene.commands));
    let camera = times.filter(|(command, _)| {
        matches!(command.kind, CommandKind::Move { .. } | CommandKind::Pan { .. })
    });
    let keys: BTreeSet<u32> = camera.flat_map(|(_, times)| times).collect();

    let mut playhead =
        Playhead::new(index, (level.start.position * POINTS_PER_UNIT).extend(0), level.start.angle);
    let mut path = vec![Waypoint { tick: 0, pose: level.start, is_key: true }];
    loop {
        let is_over = std::iter::from_fn(|| playhead.run_due(cutscene, |to| level.floor_at(to)))
            .any(|kind| matches!(kind, CommandKind::End | CommandKind::ChangeRoom { .. }));
        let (tick, is_key) = (playhead.tick, is_over || keys.contains(&playhead.tick));
        let pose = Pose { position: playhead.eye / POINTS_PER_UNIT, angle: playhead.angle };
        match path.last_mut() {
            Some(last) if last.pose == pose => last.is_key |= is_key,
            _ if is_key || tick.is_multiple_of(STRIDE) => {
                path.push(Waypoint { tick, pose, is_key });
            }
            _ => {}
        }
        if is_over {
            return path;
        }
        playhead.advance(cutscene);
    }
}
