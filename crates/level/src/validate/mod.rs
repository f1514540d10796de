//! Checks everything that the level's types promise, in time that follows the level's size.
//!
//! The simulation and the renderers index and multiply without checking, so a level from a file
//! must pass here before they see it. The grid comes first, since the other checks look into it.

mod against;
mod checks;
mod rules;
mod script;

use std::collections::HashSet;

use glam::IVec2;
use twinray_fixed::{Fixed, Rgb};
use twinray_grid::{CELL_BITS, Grid};

pub use self::checks::is_bare_name;
use self::checks::*;
use crate::limits::*;
use crate::{Body, DoorBinding, Fault, Item, Level, Light, Problem, Thing, Tile, Transition};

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
        script::check(self, &obstacles)?;
        Ok(warnings(self))
    }
}

fn check_tile(level: &Level, tile: &Tile) -> Result<(), Fault> {
    require(!tile.open_to_sky || level.sky.is_some(), Fault::NoSky)?;
    match tile.body {
        Body::Door { open, ref latch, .. } => {
            within("closes_after", latch.closes_after.unwrap_or(0), 0..=MAX_TICKS)?;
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
        .and(check_text("name", Some(&level.name)))
        .and(check_file_name("music", level.music.as_ref()))
        .and(check_file_name("next_level", level.next_level.as_ref()))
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
    check_curve("curve", light.curve.as_ref())?;
    within("period", light.period, 0..=MAX_PERIOD)
}

fn check_thing(level: &Level, thing: &Thing, bound: &mut HashSet<IVec2>) -> Result<(), Fault> {
    check_inside(&level.cells, thing.position)?;
    require(thing.scale > Fixed::ZERO, Fault::Scale)?;
    within("lift", thing.lift, -MAX_LIFT..=MAX_LIFT)?;
    check_colour("tint", thing.tint)?;
    check_length("patrol", thing.patrol.len(), "places", 0..=MAX_WAYPOINTS)?;
    let is_inside = thing.patrol.iter().all(|&place| check_inside(&level.cells, place).is_ok());
    let wanted = "places inside the grid, in units (64 to a cell)";
    require(is_inside, Fault::Needs { field: "patrol", wanted })?;
    check_name("dialog", thing.dialog.as_ref(), "dialog", &level.dialogs)?;
    if let Some(DoorBinding { door: cell, .. }) = thing.binding {
        check_door(level, "door", cell)?;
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

    buried.chain(unmarked).chain(script::unreachable(level)).collect()
}
