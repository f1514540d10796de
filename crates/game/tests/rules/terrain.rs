//! Typed levels that have heights, and the heights of what is in them, in world units.

use glam::IVec2;
use twinray_fixed::Fixed;
use twinray_game::Input;
use twinray_grid::POINTS_PER_UNIT;
use twinray_level::Difficulty;

use crate::play::{Play, level};

/// More symbols for [`level`]. A digit is that many steps of 24 units up.
const LEGEND: &str = r#"
"1" = { floor_height = 24 }
"2" = { floor_height = 48 }
"3" = { floor_height = 72 }
"4" = { floor_height = 96 }
"h" = { floor_height = 25 }
"_" = { floor_height = -100 }
"m" = { ceiling_height = 40 }
"l" = { ceiling_height = 39 }
"c" = { ceiling_height = 24 }
"G" = { ceiling_height = 0 }
"W" = { floor_height = 200, ceiling_height = 244 }
"U" = { door = "door", floor_height = 96 }
"~" = { damage = 60 }
"S" = { sky = true, ceiling_height = 30 }
"#;

const KINDS: &str = r#"
[enemies.bat]
sprite = "spark"
scale = 0.25
lift = 60
height = 16
flies = true
speed = 2
health = 30
drops = "gold"
attacks = [{ type = "melee", damage = [10, 10], range = 40, windup = 10, cooldown = 40 }]
"#;

pub(crate) const JUMPS: &str = "jump = 40\ncrouch = true";

pub(crate) type Things<'a> = &'a [((i32, i32), &'a str)];

/// A [`level`] whose ceiling is at 400.
pub(crate) fn terrain(rows: &[&str], things: Things<'_>, more: &str) -> String {
    level(rows, things, &format!("ceiling_height = 400\nsky = 'night'\n{more}")) + LEGEND
}

/// `rules.toml`, with a kind that flies and with more keys for the `player`.
pub(crate) fn rules(player: &str) -> String {
    include_str!("rules.toml").replace("[player]", &format!("[player]\n{player}")) + KINDS
}

/// A trigger that runs `actions` as the level starts.
pub(crate) fn at_start(actions: &str) -> String {
    format!("triggers = [{{ when = 'start', actions = [{actions}] }}]")
}

pub(crate) fn units(points: i32) -> i32 {
    points.div_euclid(POINTS_PER_UNIT)
}

impl Play {
    /// A game in a [`terrain`] of one `row`.
    pub(crate) fn on(row: &str, things: Things<'_>, more: &str) -> Self {
        Self::moving("", &terrain(&[row], things, more))
    }

    /// A game of `level`, with more keys for the `player`.
    pub(crate) fn moving(player: &str, level: &str) -> Self {
        Self::in_game(&rules(player), level, Difficulty::Normal)
    }

    /// The player's `x`, and the height of their feet.
    pub(crate) fn stance(&self) -> [i32; 2] {
        [self.place().x, self.feet()]
    }

    pub(crate) fn feet(&self) -> i32 {
        units(self.simulation().feet())
    }

    pub(crate) fn eye(&self) -> i32 {
        units(self.simulation().viewpoint(Fixed::ONE).height)
    }

    pub(crate) fn feet_of(&self, thing: usize) -> i32 {
        let mut things = self.simulation().thing_snapshots(Fixed::ONE);
        units(things.find(|it| it.thing == thing).unwrap().feet)
    }

    /// The floor and the ceiling of a cell of the top row.
    pub(crate) fn heights(&self, x: i32) -> [i32; 2] {
        let heights = self.simulation().heights(IVec2::new(x, 0));
        [heights.floor, heights.ceiling].map(units)
    }

    /// Changes the pitch by `hundredths` of a slope of 1.
    pub(crate) fn look_up(&mut self, hundredths: i32) -> &mut Self {
        let pitch = Fixed(Fixed::ONE.0 * hundredths / 100);
        self.session.tick(&Input { pitch, ..Input::default() }, &mut ());
        self
    }
}
