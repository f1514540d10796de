//! The small checks that the others are made of.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use glam::IVec2;
use twinray_effects::Curve;
use twinray_fixed::Rgb;
use twinray_grid::{CELL_UNITS, Grid};

use crate::limits::MAX_TEXT;
use crate::{Body, Fault, Item, Level, Problem, Role, Rules};

/// Whether `name` can only mean a file in the folder where it is looked up, on every system.
pub fn is_bare_name(name: &str) -> bool {
    !matches!(name, "" | "." | "..")
        && !name.contains(|symbol: char| matches!(symbol, '/' | '\\' | ':') || symbol.is_control())
}

/// Checks the length of `list`, and then each of its entries.
pub(super) fn each<T>(
    list: &[T],
    item: impl Fn(usize) -> Item,
    limit: usize,
    mut check: impl FnMut(&T) -> Result<(), Fault>,
) -> Result<(), Problem> {
    if list.len() > limit {
        return Err(Fault::TooMany { limit }.of(item(limit)));
    }
    (0..list.len()).try_for_each(|index| check(&list[index]).map_err(|fault| fault.of(item(index))))
}

pub(super) fn require(holds: bool, fault: Fault) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(fault) }
}

pub(super) fn within<T: Copy + Into<i64>>(
    field: &'static str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), Fault> {
    let [value, min, max] = [value, *range.start(), *range.end()].map(T::into);
    require((min..=max).contains(&value), Fault::OutOfRange { field, value, min, max })
}

pub(super) fn check_colour(field: &'static str, colour: Rgb) -> Result<(), Fault> {
    within(field, colour.0, 0..=Rgb::WHITE.0)
}

pub(super) fn check_index(field: &'static str, index: usize, count: usize) -> Result<(), Fault> {
    require(index < count, Fault::NoSuchIndex { field, index, count })
}

fn cell_of(position: IVec2) -> IVec2 {
    position.div_euclid(IVec2::splat(CELL_UNITS))
}

pub(super) fn check_inside<T>(grid: &Grid<T>, position: IVec2) -> Result<(), Fault> {
    let size = grid.size() * CELL_UNITS;
    require(grid.contains(cell_of(position)), Fault::Outside { position, size })
}

pub(super) fn check_standing(obstacles: &Grid<bool>, position: IVec2) -> Result<(), Fault> {
    check_inside(obstacles, position)?;
    let cell = cell_of(position);
    require(!obstacles[cell], Fault::Obstructed { cell })
}

pub(super) fn check_door(level: &Level, field: &'static str, cell: IVec2) -> Result<(), Fault> {
    let is_door = level.tile(cell).is_some_and(|tile| matches!(tile.body, Body::Door { .. }));
    require(is_door, Fault::NotADoor { field, cell })
}

pub(super) fn check_length(
    field: &'static str,
    count: usize,
    units: &'static str,
    range: RangeInclusive<usize>,
) -> Result<(), Fault> {
    let (min, max) = (*range.start(), *range.end());
    require(range.contains(&count), Fault::Length { field, units, count, min, max })
}

pub(super) fn check_text(field: &'static str, text: Option<&String>) -> Result<(), Fault> {
    check_length(field, text.map_or(0, |text| text.chars().count()), "characters", 0..=MAX_TEXT)
}

pub(super) fn check_file_name(field: &'static str, name: Option<&String>) -> Result<(), Fault> {
    let wanted = "the name of a file, with no folder";
    require(name.is_none_or(|name| is_bare_name(name)), Fault::Needs { field, wanted })
}

pub(super) fn check_curve(field: &'static str, curve: Option<&Curve>) -> Result<(), Fault> {
    curve.map_or(Ok(()), Curve::validate).map_err(|flaw| Fault::Flawed { field, flaw })
}

/// Checks that `name`, if there is one, is among `entries`.
pub(super) fn check_name<T>(
    field: &'static str,
    name: Option<&String>,
    noun: &'static str,
    entries: &BTreeMap<String, T>,
) -> Result<(), Fault> {
    check_name_where(field, name, noun, entries, |_| true)
}

pub(super) fn check_drops(rules: &Rules, name: Option<&String>) -> Result<(), Fault> {
    let kinds = &rules.kinds;
    check_name_where("drops", name, "pickup", kinds, |kind| matches!(kind.role, Role::Pickup(_)))
}

fn check_name_where<T>(
    field: &'static str,
    name: Option<&String>,
    noun: &'static str,
    entries: &BTreeMap<String, T>,
    suits: impl Fn(&T) -> bool,
) -> Result<(), Fault> {
    let Some(name) = name.filter(|name| !entries.get(*name).is_some_and(&suits)) else {
        return Ok(());
    };
    let choices = entries.iter().filter(|(_, entry)| suits(entry)).map(|(name, _)| name.clone());
    Err(Fault::Unknown { field, noun, name: name.clone(), choices: choices.collect() })
}
