//! Vertical aim: the part of a target that can be seen, and the player's auto-aim.

use glam::IVec3;
use twinray_fixed::Fixed;
use twinray_grid::{CELL_UNITS, POINTS_PER_UNIT};
use twinray_level::limits::MAX_BODY_RADIUS;

use super::attacks::chord_of;
use super::damage::Target;
use crate::Simulation;
use crate::line::Line;
use crate::state::Attacker;

/// How far auto-aim turns a shot from the pitch, as a slope. It is a little less than half of the
/// default view's height.
const AUTO_AIM: i32 = Fixed::ONE.0 * 45 / 100;
/// The most lines that auto-aim tries, nearest target first. Each costs as much as a shot.
const MAX_TRIES: usize = 48;
/// How far inside the top and the bottom of a body a line is aimed.
const MARGIN: i32 = 3 * POINTS_PER_UNIT;

impl Simulation {
    /// The places on `target` that are worth aiming at, best first: its chest, head and feet.
    fn aim_points(&self, target: Target) -> impl Iterator<Item = IVec3> + use<> {
        let (chest, [bottom, top]) = (self.muzzle_of(target), self.extent_of(target));
        let count = if self.prepared.is_flat { 1 } else { 3 };
        [chest, chest.with_z(top - MARGIN), chest.with_z(bottom + MARGIN)].into_iter().take(count)
    }

    /// The line from `from` to a part of `target` that nothing but bodies hides.
    pub(super) fn line_to(&self, from: IVec3, target: Target) -> Option<Line> {
        let seen = self.aim_points(target).find(|&to| self.collision.is_clear(from, to));
        seen.map(|to| Line::between(from, to))
    }

    /// The line of an attack of the enemy `index` on the player, seen or not.
    pub(super) fn enemy_aim(&self, index: usize) -> Line {
        let from = self.muzzle_of(Target::Thing(index));
        let seen = (!self.prepared.is_flat).then(|| self.line_to(from, Target::Player));
        seen.flatten().unwrap_or_else(|| Line::between(from, self.muzzle_of(Target::Player)))
    }

    /// Whether the enemy `index` has the player in plain view, at any distance.
    pub(super) fn sees_player(&self, index: usize) -> bool {
        let (from, [_, top]) = (Target::Thing(index), self.extent_of(Target::Thing(index)));
        let eye = self.place_of(from).with_z(top - MARGIN);
        self.line_to(eye, Target::Player).is_some()
    }

    /// The line of the player's attack. It follows the pitch, unless that misses everything that
    /// can be hurt and a little more or less slope would not.
    pub(super) fn player_aim(&self, attacker: &Attacker, range: i32) -> Line {
        let player = &self.state.player;
        let origin = self.muzzle_of(Target::Player);
        if self.prepared.is_flat {
            return Line { origin, heading: player.angle, slope: Fixed::ZERO };
        }
        let (line, length) =
            (Line { origin, heading: player.angle, slope: player.pitch }, range * POINTS_PER_UNIT);
        let hurts = |line: Line| {
            let hit = self.trace_shot(attacker, line, length).and_then(|impact| impact.target);
            hit.is_some_and(|target| self.can_be_damaged(target))
        };
        if hurts(line) {
            return line;
        }
        let mut ahead = Vec::new();
        self.collision.trace_walls(line.point(), line.heading, length, |walk| {
            let middle = walk.cell * CELL_UNITS + CELL_UNITS / 2;
            let near = self.spatial_index.near(middle, CELL_UNITS / 2 + MAX_BODY_RADIUS + 1, true);
            ahead.extend(self.targets(attacker, near).filter_map(|(target, point, radius)| {
                Some((chord_of(line, point, radius)?[0], target))
            }));
            true
        });
        ahead.retain(|&(_, target)| self.can_be_damaged(target));
        ahead.sort_unstable();
        ahead.dedup();
        (ahead.into_iter().flat_map(|(_, target)| self.aim_points(target)))
            .map(|to| Line { slope: Line::between(origin, to).slope, ..line })
            .filter(|tried| (tried.slope.0 - line.slope.0).abs() <= AUTO_AIM)
            .take(MAX_TRIES)
            .find(|&tried| hurts(tried))
            .unwrap_or(line)
    }
}
