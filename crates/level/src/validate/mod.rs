//! Validation of levels and rules, in time that is linear in their size.
//!
//! The simulation and the renderers index and multiply without checking, so what comes from a file
//! must pass here before they see it. [`values`] checks each single value against its description.
//! This file has the rules that concern several values at once.

mod actions;
mod flat;
mod values;

use std::collections::HashSet;

use glam::IVec2;
use twinray_grid::{CELL_BITS, CELL_UNITS, Grid};

pub use self::values::is_bare_name;
use self::values::{Checker, check_colour, check_inside, check_text, require};
use crate::limits::MAX_ENTRIES;
use crate::record::{Property, Step};
use crate::{
    CommandKind, Cutscene, Level, LevelPart, Problem, ProblemKind, RuleProblem, Rules, ThingRole,
    Tile, TileKind, TriggerEvent,
};

impl Level {
    /// Finds the first problem that makes the level unusable or, failing that, lists what is odd
    /// but harmless in it. It does not check the names of entries of the game's rules.
    pub fn validate(&self) -> Result<Vec<Problem>, Problem> {
        self.check(None)
    }

    /// Like [`validate`](Self::validate), but every kind, effect and key must also be in `rules`,
    /// and suit its use. Its instances are checked with the parts that `rules` give them.
    pub fn validate_against(&self, rules: &Rules) -> Result<Vec<Problem>, Problem> {
        if self.instances.is_empty() {
            self.check(Some(rules))
        } else {
            self.expanded_by(rules)?.check(Some(rules))
        }
    }

    fn check(&self, rules: Option<&Rules>) -> Result<Vec<Problem>, Problem> {
        // The other checks look into the grid.
        let count = self.tiles.len();
        if let Some((cell, &tile)) = self.cells.iter().find(|(_, tile)| **tile as usize >= count) {
            let fault =
                ProblemKind::NoSuchIndex { field: "tile", noun: "tile", index: tile.into(), count };
            return Err(fault.of(LevelPart::Cell(cell)));
        }
        check_inside(self, self.start.position).map_err(|fault| fault.of(LevelPart::Start))?;
        let checked = Checker::new(Some(self), rules).check(&mut self.clone());
        checked.map_err(|(path, fault)| problem_at(&path, fault))?;

        each(&self.tiles, LevelPart::Tile, |tile| {
            require(!tile.open_to_sky || self.sky.is_some(), ProblemKind::NoSky)
        })?;
        check_tracks(self)?;
        check_lightmap(self).map_err(|fault| fault.of(LevelPart::Lighting))?;
        let obstacles = self.obstacles();
        check_standing(&obstacles, self.start.position)
            .map_err(|fault| fault.of(LevelPart::Start))?;
        let mut exits = HashSet::new();
        each(&self.transitions, LevelPart::Transition, |transition| {
            require(exits.insert(transition.cell), ProblemKind::CellTaken { cell: transition.cell })
        })?;
        each(&self.triggers, LevelPart::Trigger, |trigger| {
            check_cause(self, rules, trigger.cause)
        })?;
        for (index, cutscene) in self.cutscenes.iter().enumerate() {
            check_cutscene(cutscene, index, &obstacles)?;
        }
        let flat = Vec::from_iter(flat::warning(self, rules));
        Ok([warnings(self), flat, actions::check(self, &obstacles)?].concat())
    }
}

impl Rules {
    /// Finds the first number that is out of range, or name that is unknown. With valid rules, none
    /// of the simulation's arithmetic overflows.
    pub fn validate(&self) -> Result<(), RuleProblem> {
        let checked = Checker::new(None, Some(self)).check(&mut self.clone());
        checked.map_err(|(path, fault)| RuleProblem { path: table_of(&path), fault })?;
        self.words.validate()?;
        for (index, (name, kind)) in self.kinds.iter().enumerate() {
            // A pickup that is dropped has no other way to get a sprite.
            let is_shown = kind.sprite.is_some() || !matches!(kind.role, ThingRole::Pickup(_));
            require(index < MAX_ENTRIES, ProblemKind::TooMany { limit: MAX_ENTRIES })
                .and(require(
                    is_shown,
                    ProblemKind::MustBe { field: "sprite", wanted: "a sprite's name" },
                ))
                .map_err(|fault| RuleProblem {
                    path: vec![kind.role.table().into(), name.clone()],
                    fault,
                })?;
        }
        self.check_prefabs()?;
        if let Some(fault) = self.actions().find_map(actions::tile_fault) {
            return Err(RuleProblem { path: Vec::new(), fault });
        }
        self.effects.iter().try_for_each(|(name, effect)| {
            effect.validate().map_err(|flaw| {
                let mut path = vec!["effects".into(), name.clone()];
                path.extend(
                    flaw.emitter().iter().flat_map(|at| ["emitters".into(), at.to_string()]),
                );
                RuleProblem { path, fault: ProblemKind::Flawed { field: flaw.field(), flaw } }
            })
        })
    }
}

/// The `fault` of the value at `path` from a level.
fn problem_at(path: &[Step], fault: ProblemKind) -> Problem {
    let holds_actions = matches!(path, [Step::Key("triggers" | "dialogs" | "cutscenes"), ..]);
    let deep = if holds_actions { table_of(path) } else { Vec::new() };
    Problem { path: deep.into(), ..fault.of(LevelPart::at(path)) }
}

/// The keys that lead to the table which holds the value at `path`, or to the entry of a map.
fn table_of(path: &[Step]) -> Vec<String> {
    let table = match path {
        [table @ .., Step::Key(_)] | [table @ .., Step::Key(_), Step::Index(_)] => table,
        entry => entry,
    };
    let text = |step: &Step| match step {
        Step::Key(key) => (*key).into(),
        Step::Index(index) => index.to_string(),
        Step::Name(_, name) => name.clone(),
    };
    table.iter().map(text).collect()
}

fn each<T>(
    list: &[T],
    item: impl Fn(usize) -> LevelPart,
    mut check: impl FnMut(&T) -> Result<(), ProblemKind>,
) -> Result<(), Problem> {
    (0..list.len()).try_for_each(|index| check(&list[index]).map_err(|fault| fault.of(item(index))))
}

fn check_tracks(level: &Level) -> Result<(), Problem> {
    let mut tracks = Grid::from_fn(level.cells.size(), |_| false);
    for (home, push) in level.push_walls() {
        for cell in (1..=push.cells).map(|steps| home + push.toward.step() * steps) {
            if !level.tile(cell).is_some_and(|tile| tile.kind == TileKind::Open) {
                return Err(ProblemKind::TrackBlocked { cell }.of(LevelPart::Cell(home)));
            }
            if std::mem::replace(&mut tracks[cell], true) {
                return Err(ProblemKind::TrackShared { cell }.of(LevelPart::Cell(home)));
            }
        }
    }
    Ok(())
}

fn check_lightmap(level: &Level) -> Result<(), ProblemKind> {
    let Some(lightmap) = &level.ebln.lightmap else { return Ok(()) };
    require(lightmap.size() == level.cells.size(), ProblemKind::LightmapSize)?;
    lightmap.values().iter().try_for_each(|colour| check_colour("baked colour", colour.0))
}

/// Checks a `position` that is known to be inside the level.
fn check_standing(obstacles: &Grid<bool>, position: IVec2) -> Result<(), ProblemKind> {
    let cell = position / CELL_UNITS;
    require(!obstacles[cell], ProblemKind::Obstructed { cell })
}

fn check_cause(
    level: &Level,
    rules: Option<&Rules>,
    cause: TriggerEvent,
) -> Result<(), ProblemKind> {
    match (cause, rules) {
        (TriggerEvent::Enter { cell, size } | TriggerEvent::Leave { cell, size }, _) => {
            let fault = ProblemKind::MustBe {
                field: "size",
                wanted: "small enough to end inside the grid",
            };
            require(level.cells.contains(cell + size - 1), fault)
        }
        (TriggerEvent::Switch { thing }, Some(rules)) => {
            let fault =
                ProblemKind::MustBe { field: "switch", wanted: "a thing of the kind \"switch\"" };
            require(rules.kinds[&level.things[thing].kind].role == ThingRole::Switch, fault)
        }
        _ => Ok(()),
    }
}

fn check_cutscene(cutscene: &Cutscene, at: usize, obstacles: &Grid<bool>) -> Result<(), Problem> {
    let (Cutscene { commands, strings, .. }, mut previous) = (cutscene, 0);
    let command = |index| LevelPart::Command(at, index);
    each(commands, command, |command| {
        require(
            command.tick >= previous,
            ProblemKind::OutOfOrder { tick: command.tick, previous },
        )?;
        previous = command.tick;
        match command.kind {
            CommandKind::Move { to, .. } => check_standing(obstacles, to),
            _ => Ok(()),
        }
    })?;
    // A string that a command uses has been checked, with that command to blame.
    let unused = Property::new("strings", "").prose();
    each(strings, |index| LevelPart::String(at, index), |string| check_text(&unused, string))?;
    match commands.last() {
        Some(last) if last.kind != CommandKind::End => {
            Err(ProblemKind::NoEnd.of(command(commands.len() - 1)))
        }
        _ => Ok(()),
    }
}

fn warnings(level: &Level) -> Vec<Problem> {
    let walls = level.walls();
    let things = level.things.iter().enumerate();
    // A light that ignores walls shines just as well from inside one.
    let lights = level.lights.iter().enumerate().filter(|(_, light)| light.shadows);
    let buried = things
        .map(|(index, thing)| (LevelPart::Thing(index), thing.position))
        .chain(lights.map(|(index, light)| (LevelPart::Light(index), light.position)))
        .map(|(item, position)| (item, level.point_in_room(position) >> CELL_BITS))
        .filter(|&(_, cell)| walls[cell])
        .map(|(item, cell)| ProblemKind::Buried { cell }.of(item));

    let is_portal = |tile: &Tile| matches!(tile.kind, TileKind::Portal { .. });
    let unmarked = (level.transitions.iter().enumerate())
        .filter(|(_, transition)| !level.tile(transition.cell).is_some_and(is_portal))
        .map(|(index, exit)| {
            ProblemKind::NotAPortal { cell: exit.cell }.of(LevelPart::Transition(index))
        });

    let unreachable = level.cutscenes.iter().enumerate().filter_map(|(at, cutscene)| {
        let end = cutscene.commands.windows(2).position(|pair| pair[0].kind == CommandKind::End)?;
        Some(ProblemKind::AfterEnd.of(LevelPart::Command(at, end + 1)))
    });
    let off_the_wall = (level.things.iter().enumerate())
        .filter(|(_, thing)| thing.on_wall.is_some() && level.wall_beside(thing.position).is_none())
        .map(|(index, _)| ProblemKind::NoWall.of(LevelPart::Thing(index)));
    let closed = level.tiles.iter().enumerate().filter_map(|(index, tile)| {
        let (floor, ceiling) = (tile.floor_height, tile.ceiling_height);
        (floor > ceiling && !tile.open_to_sky && !matches!(tile.kind, TileKind::Wall { .. }))
            .then(|| ProblemKind::FloorAboveCeiling { floor, ceiling }.of(LevelPart::Tile(index)))
    });
    buried.chain(closed).chain(off_the_wall).chain(unmarked).chain(unreachable).collect()
}
