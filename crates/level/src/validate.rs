//! Checks everything that the level's types promise, in time that follows the level's size.
//!
//! The simulation and the renderers index and multiply without checking, so a level from a file
//! must pass here before they see it. The grid comes first, since the other checks look into it.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use glam::IVec2;
use twinray_fixed::{Fixed, Rgb};
use twinray_grid::{CELL_BITS, CELL_UNITS, Grid};

use crate::limits::*;
use crate::{
    Action, Body, Cutscene, DoorBinding, Fault, Item, Level, Light, Problem, Thing, Tile,
    Transition,
};

impl Level {
    /// Finds the first problem that makes the level unusable or, failing that, lists what is odd
    /// but harmless in it.
    pub fn validate(&self) -> Result<Vec<Problem>, Problem> {
        each(&self.tiles, Item::Tile, MAX_TILES, |tile| check_tile(self, tile))?;
        check_cells(self)?;
        check_settings(self)?;

        let obstacles = self.obstacles();
        check_standing(&obstacles, self.start.position).map_err(|fault| fault.of(Item::Start))?;
        let mut doors = HashSet::new();
        each(&self.things, Item::Thing, MAX_THINGS, |thing| check_thing(self, thing, &mut doors))?;
        each(&self.lights, Item::Light, MAX_LIGHTS, |light| check_light(self, light))?;
        let mut exits = HashSet::new();
        each(&self.transitions, Item::Transition, self.cells.values().len(), |transition| {
            check_transition(self, transition, &mut exits)
        })?;
        self.cutscenes
            .iter()
            .try_for_each(|cutscene| check_cutscene(self, cutscene, &obstacles))?;
        Ok(warnings(self))
    }
}

/// Whether `name` can only mean a file in the folder where it is looked up, on every system.
pub fn is_bare_name(name: &str) -> bool {
    !matches!(name, "" | "." | "..")
        && !name.contains(|symbol: char| matches!(symbol, '/' | '\\' | ':') || symbol.is_control())
}

/// Checks the length of `list`, and then each of its entries.
fn each<T>(
    list: &[T],
    item: fn(usize) -> Item,
    limit: usize,
    mut check: impl FnMut(&T) -> Result<(), Fault>,
) -> Result<(), Problem> {
    if list.len() > limit {
        return Err(Fault::TooMany { limit }.of(item(limit)));
    }
    (0..list.len()).try_for_each(|index| check(&list[index]).map_err(|fault| fault.of(item(index))))
}

fn require(holds: bool, fault: Fault) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(fault) }
}

fn within<T: Copy + Into<i64>>(
    field: &'static str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), Fault> {
    let [value, min, max] = [value, *range.start(), *range.end()].map(T::into);
    require((min..=max).contains(&value), Fault::OutOfRange { field, value, min, max })
}

fn check_colour(field: &'static str, colour: Rgb) -> Result<(), Fault> {
    within(field, colour.0, 0..=Rgb::WHITE.0)
}

fn check_index(field: &'static str, index: usize, count: usize) -> Result<(), Fault> {
    require(index < count, Fault::NoSuchIndex { field, index, count })
}

fn cell_of(position: IVec2) -> IVec2 {
    position.div_euclid(IVec2::splat(CELL_UNITS))
}

fn check_inside<T>(grid: &Grid<T>, position: IVec2) -> Result<(), Fault> {
    let size = grid.size() * CELL_UNITS;
    require(grid.contains(cell_of(position)), Fault::Outside { position, size })
}

fn check_standing(obstacles: &Grid<bool>, position: IVec2) -> Result<(), Fault> {
    check_inside(obstacles, position)?;
    let cell = cell_of(position);
    require(!obstacles[cell], Fault::Obstructed { cell })
}

fn check_tile(level: &Level, tile: &Tile) -> Result<(), Fault> {
    require(!tile.open_to_sky || level.sky.is_some(), Fault::NoSky)?;
    match tile.body {
        Body::Door { open, .. } => {
            require((Fixed::ZERO..=Fixed::ONE).contains(&open), Fault::DoorOpening)
        }
        Body::Wall { push: Some(push), .. } => {
            within("cells", push.cells, 1..=MAX_SIDE - 1)?;
            let travel = Fixed::ZERO..=Fixed(push.cells * Fixed::ONE.0);
            require(travel.contains(&push.offset), Fault::PushOffset { cells: push.cells })
        }
        _ => Ok(()),
    }
}

fn check_cells(level: &Level) -> Result<(), Problem> {
    for (cell, &tile) in level.cells.iter() {
        check_index("tile", tile.into(), level.tiles.len())
            .map_err(|fault| fault.of(Item::Cell(cell)))?;
    }
    let mut tracks = Grid::from_fn(level.cells.size(), |_| false);
    for (home, push) in level.push_walls() {
        for cell in (1..=push.cells).map(|steps| home + push.toward.step() * steps) {
            if !level.tile(cell).is_some_and(|tile| tile.body == Body::Open) {
                return Err(Fault::TrackBlocked { cell }.of(Item::Cell(home)));
            }
            if std::mem::replace(&mut tracks[cell], true) {
                return Err(Fault::TrackShared { cell }.of(Item::Cell(home)));
            }
        }
    }
    Ok(())
}

fn check_settings(level: &Level) -> Result<(), Problem> {
    check_colour("floor_colour", level.floor_colour)
        .and(check_colour("ceiling_colour", level.ceiling_colour))
        .map_err(|fault| fault.of(Item::Level))?;
    if let Some(fog) = level.fog {
        check_colour("colour", fog.colour)
            .and(within("start", fog.start, 0..=MAX_FOG_END - 1))
            .and_then(|()| within("end", fog.end, fog.start + 1..=MAX_FOG_END))
            .map_err(|fault| fault.of(Item::Fog))?;
    }
    let lighting = &level.lighting;
    check_beam(lighting.flashlight.radius, lighting.flashlight.intensity)
        .map_err(|fault| fault.of(Item::Flashlight))?;
    let check_bake = |bake: &Grid<Rgb>| {
        require(bake.size() == level.cells.size(), Fault::BakeSize)?;
        bake.values().iter().try_for_each(|&colour| check_colour("baked colour", colour))
    };
    check_colour("ambient", lighting.ambient)
        .and(lighting.stored_bake.as_ref().map_or(Ok(()), check_bake))
        .map_err(|fault| fault.of(Item::Lighting))
}

fn check_beam(radius: i32, intensity: i32) -> Result<(), Fault> {
    within("radius", radius, 0..=MAX_RADIUS)?;
    within("intensity", intensity, 0..=MAX_INTENSITY)
}

fn check_light(level: &Level, light: &Light) -> Result<(), Fault> {
    check_inside(&level.cells, light.position)?;
    check_beam(light.radius, light.intensity)?;
    check_colour("colour", light.colour)?;
    within("period", light.period, 0..=MAX_PERIOD)
}

fn check_thing(level: &Level, thing: &Thing, bound: &mut HashSet<IVec2>) -> Result<(), Fault> {
    check_inside(&level.cells, thing.position)?;
    require(thing.scale > Fixed::ZERO, Fault::Scale)?;
    within("lift", thing.lift, -MAX_LIFT..=MAX_LIFT)?;
    check_colour("tint", thing.tint)?;
    if let Some(DoorBinding { door: cell, .. }) = thing.binding {
        let is_door = level.tile(cell).is_some_and(|tile| matches!(tile.body, Body::Door { .. }));
        require(is_door, Fault::NotADoor { cell })?;
        require(bound.insert(cell), Fault::DoorBoundTwice { cell })?;
    }
    Ok(())
}

fn check_transition(
    level: &Level,
    transition: &Transition,
    taken: &mut HashSet<IVec2>,
) -> Result<(), Fault> {
    let cell = transition.cell;
    require(level.cells.contains(cell), Fault::CellOutside { cell })?;
    require(taken.insert(cell), Fault::CellTaken { cell })?;
    require(is_bare_name(&transition.target), Fault::Target)?;
    // The other room is not at hand, so the arrival need only fit the largest.
    within("x", transition.arrival.position.x, 0..=MAX_EXTENT - 1)?;
    within("y", transition.arrival.position.y, 0..=MAX_EXTENT - 1)
}

fn check_cutscene(
    level: &Level,
    cutscene: &Cutscene,
    obstacles: &Grid<bool>,
) -> Result<(), Problem> {
    each(&cutscene.strings, Item::String, MAX_STRINGS, |string| {
        within("length", string.chars().count() as i64, 0..=MAX_STRING_LENGTH as i64)
    })?;
    let mut previous = 0;
    each(&cutscene.commands, Item::Command, MAX_COMMANDS, |command| {
        require(command.tick >= previous, Fault::OutOfOrder { tick: command.tick, previous })?;
        previous = command.tick;
        check_action(level, &cutscene.strings, command.action, obstacles)
    })?;
    match cutscene.commands.last() {
        Some(last) if last.action != Action::End => {
            Err(Fault::NoEnd.of(Item::Command(cutscene.commands.len() - 1)))
        }
        _ => Ok(()),
    }
}

fn check_action(
    level: &Level,
    strings: &[String],
    action: Action,
    obstacles: &Grid<bool>,
) -> Result<(), Fault> {
    let lasts = |duration| within("duration", duration, 0..=MAX_DURATION);
    match action {
        Action::End | Action::HideSubtitle | Action::Sound { string: None, .. } => Ok(()),
        Action::Move { to, duration } => check_standing(obstacles, to).and(lasts(duration)),
        Action::Pan { duration, .. } | Action::Wait { duration } => lasts(duration),
        Action::ShowSubtitle { string, duration } => {
            check_index("string", string, strings.len()).and(lasts(duration))
        }
        Action::Fade { darkness, duration } => {
            within("darkness", darkness, 0..=MAX_DARKNESS).and(lasts(duration))
        }
        Action::Sound { string: Some(string), .. } => {
            check_index("string", string, strings.len())?;
            require(is_sound_name(&strings[string]), Fault::SoundName { string })
        }
        Action::Emit { source, .. } => check_index("emitter", source, level.sources.len()),
        Action::ChangeRoom { transition } => {
            check_index("transition", transition, level.transitions.len())
        }
    }
}

fn is_sound_name(name: &str) -> bool {
    is_bare_name(name)
        && name.is_ascii()
        && name.len() <= MAX_SOUND_NAME_LENGTH
        && name.to_ascii_lowercase().ends_with(".wav")
}

fn warnings(level: &Level) -> Vec<Problem> {
    let walls = level.walls();
    let things = level.things.iter().enumerate();
    // A light that ignores walls shines just as well from inside one.
    let lights = level.lights.iter().enumerate().filter(|(_, light)| light.shadows);
    let buried = things
        .map(|(index, thing)| {
            (Item::Thing(index), level.point_in_room(thing.position) >> CELL_BITS)
        })
        .chain(lights.map(|(index, light)| {
            (Item::Light(index), level.point_in_room(light.position) >> CELL_BITS)
        }))
        .filter(|&(_, cell)| walls[cell])
        .map(|(item, cell)| Fault::Buried { cell }.of(item));

    let is_portal = |tile: &Tile| matches!(tile.body, Body::Portal { .. });
    let unmarked = (level.transitions.iter().enumerate())
        .filter(|(_, transition)| !level.tile(transition.cell).is_some_and(is_portal))
        .map(|(index, exit)| Fault::NotAPortal { cell: exit.cell }.of(Item::Transition(index)));

    let commands = level.cutscenes.first().map_or(&[][..], |cutscene| &cutscene.commands);
    let unreachable = (1..commands.len())
        .find(|&index| commands[index - 1].action == Action::End)
        .map(|index| Fault::AfterEnd.of(Item::Command(index)));
    buried.chain(unmarked).chain(unreachable).collect()
}
