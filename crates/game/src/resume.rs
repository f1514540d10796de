//! Resuming from a save. The state comes from a file, and its level may have been edited since, so
//! everything that the rules index or multiply by is checked first.

use std::sync::Arc;

use glam::{IVec2, IVec3};
use thiserror::Error;
use twinray_fixed::Fixed;
use twinray_grid::{CELL, CELL_UNITS, MAX_SIDE};
use twinray_level::Word;
use twinray_level::limits::{MAX_DARKNESS, MAX_EXTENT};

use crate::line::MAX_SLOPE;
use crate::rules::MAX_EYE_DROP;
use crate::state::Attacker;
use crate::{
    Activity, Event, LevelState, Player, Position, PreparedLevel, SeenCells, Simulation, State,
};

/// Far more ticks than anyone plays, and far fewer than overflow.
const MAX_TICK: u64 = 1 << 40;

/// A stored state that no play could have led to.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("is damaged: what it says of {0} is impossible")]
pub struct DamagedState(&'static str);

impl Simulation {
    /// Goes on from `state`, in a level that may have been updated since. If the level has been
    /// rebuilt, it is entered afresh with what the player carried, and a toast says so.
    pub fn resume(prepared: Arc<PreparedLevel>, mut state: State) -> Result<Self, DamagedState> {
        check_state(&state)?;
        if state.level.ids.is_none() {
            state.level.ids = state.level.infer_ids(&prepared);
            state.level.spent_keys = state.level.infer_spent_keys(&prepared);
        }
        let mut simulation = if state.level.is_of(&prepared) {
            check_level_state(&state.level, &prepared)?;
            require(is_inside(state.player.position, &prepared), "the player's place")?;
            let mut simulation = Self::assemble(prepared, state);
            simulation.give_bodies_headroom();
            simulation
        } else {
            state.follow_update(&prepared);
            let mut simulation = Self::assemble(prepared, state);
            simulation.unstick_bodies();
            simulation
        };
        if simulation.state.checkpoint.is_none() {
            simulation.state.checkpoint = Some(simulation.infer_checkpoint());
        }
        if let Some(playhead) = &simulation.state.level.playhead
            && let Some(name) =
                playhead.looping_sound(&simulation.prepared.level.cutscenes[playhead.cutscene])
        {
            simulation.events.push(Event::CutsceneSound { name: Some(name.into()), looping: true });
        }
        Ok(simulation)
    }

    /// Goes on from a `state` whose level has been deleted, at the start of `prepared`. The player
    /// keeps what they carried and the keys that they spent in the deleted level, and a toast says so.
    pub fn resume_elsewhere(
        prepared: Arc<PreparedLevel>,
        mut state: State,
    ) -> Result<Self, DamagedState> {
        check_state(&state)?;
        let is_first_visit = !state.tallies.contains_key(&prepared.saved_name());
        state.player.keys.append(&mut state.level.spent_keys);
        state.previous_level = None;
        state.enter(&prepared, None);
        state.set_checkpoint();
        let mut simulation = Self::assemble(prepared, state);
        simulation.unstick_bodies();
        simulation.rearm_ways_onward();
        simulation.begin_visit(is_first_visit);
        simulation.toast_word(Word::LevelDeleted);
        Ok(simulation)
    }
}

fn require(holds: bool, subject: &'static str) -> Result<(), DamagedState> {
    if holds { Ok(()) } else { Err(DamagedState(subject)) }
}

fn within(pair: IVec2, min: i32, end: IVec2) -> bool {
    pair.min_element() >= min && pair.cmplt(end).all()
}

pub(crate) fn is_inside(position: Position, prepared: &PreparedLevel) -> bool {
    is_within(position, prepared.level.cells.size() * CELL_UNITS)
}

fn is_within(position: Position, extent: IVec2) -> bool {
    within(position.whole, 0, extent)
        && within(position.remainder, 1 - Fixed::ONE.0, IVec2::splat(Fixed::ONE.0))
}

/// A blade's arc may reach past the level's edge, but not this far.
fn is_near_the_level(place: IVec3) -> bool {
    within(place.truncate(), -MAX_SIDE * CELL, IVec2::splat(2 * MAX_SIDE * CELL))
        && place.z.unsigned_abs() <= (MAX_SIDE * CELL) as u32
}

fn check_player(player: &Player) -> Result<(), DamagedState> {
    require(is_within(player.position, IVec2::splat(MAX_EXTENT)), "the player's place")?;
    require(
        player.elevation.is_possible() && (0..=MAX_EYE_DROP).contains(&player.eye_drop),
        "the player's height",
    )?;
    require((-Fixed::HALF.0..=Fixed::HALF.0).contains(&player.pitch.0), "the player's pitch")?;
    require(
        player.health >= 0 && player.damage_flash.max(player.pickup_flash) <= Player::FLASH_TICKS,
        "health",
    )?;
    require(player.ammo.values().all(|&rounds| rounds >= 0), "ammunition")
}

/// Checks what does not depend on the level. A remembered level is checked when it is entered.
fn check_state(
    State { tick, player, level: level_state, checkpoint, .. }: &State,
) -> Result<(), DamagedState> {
    require(*tick < MAX_TICK, "the time")?;
    check_player(player)?;
    let mut checkpoints = std::iter::successors(checkpoint.as_ref(), |it| it.entry.as_deref());
    checkpoints.try_for_each(|checkpoint| check_player(&checkpoint.player))?;
    let arrival = level_state.transition.as_ref().and_then(|way| way.destination.as_ref()?.arrival);
    let mut poses = level_state.entry.into_iter().chain(arrival);
    require(poses.all(|pose| within(pose.position, 0, IVec2::splat(MAX_EXTENT))), "an entrance")
}

pub(crate) fn check_level_state(
    level_state: &LevelState,
    prepared: &PreparedLevel,
) -> Result<(), DamagedState> {
    require(level_state.clock.max(level_state.played) < MAX_TICK, "the time")?;
    let (level, size) = (&prepared.level, prepared.level.cells.size());
    let things_fit = level_state.actors.len() == prepared.things().len()
        && level_state.actors.iter().enumerate().all(|(index, actor)| {
            let attacks = prepared.enemy(index).map(|enemy| enemy.attacks.len());
            is_inside(actor.position, prepared)
                && actor.elevation.is_possible()
                && match actor.activity {
                    Activity::Attacking(attack) => attacks.is_some_and(|count| attack < count),
                    _ => true,
                }
        });
    require(things_fit, "a thing")?;

    let is_part = |part: Fixed| (Fixed::ZERO..=Fixed::ONE).contains(&part);
    let doors_fit =
        level_state.doors.is_sorted_by(|one, next| one.cell.to_array() < next.cell.to_array())
            && (level_state.doors.iter()).all(|door| {
                prepared.latch(door.cell).is_some() && is_part(door.open) && is_part(door.goal)
            });
    require(doors_fit, "a door")?;
    let walls_fit = level_state.walls.iter().all(|wall| {
        prepared
            .push(wall.home)
            .is_some_and(|push| (0..=push.cells * CELL).contains(&wall.offset.0))
    });
    require(walls_fit, "a push wall")?;
    let moved = &level_state.changes.heights;
    require(moved.is_sorted_by(|one, next| one.0.to_array() < next.0.to_array()), "a floor")?;
    let projectiles_fit = level_state.projectiles.is_sorted_by(|one, next| one.serial < next.serial)
        && level_state.projectiles.iter().all(|projectile| {
            !matches!(projectile.attacker, Attacker::Enemy { thing, .. } if thing >= level_state.actors.len())
                && is_near_the_level(projectile.line().origin)
                && projectile.slope.0.unsigned_abs() <= MAX_SLOPE as u32
                && (0..=MAX_EXTENT).contains(&projectile.flown)
        });
    require(projectiles_fit, "a projectile")?;

    let flashes = level_state
        .flashes
        .iter()
        .map(|flash| (flash.tick, [flash.position.extend(flash.height); 2]));
    let traces = level_state.traces.iter().map(|trace| {
        (trace.tick, [trace.from.extend(trace.from_height), trace.to.extend(trace.to_height)])
    });
    let mut traces = flashes.chain(traces);
    let traces_fit = traces
        .all(|(tick, ends)| tick <= level_state.clock && ends.into_iter().all(is_near_the_level));
    require(traces_fit, "a flash")?;
    require(
        level_state.portal.is_none_or(|cell| prepared.transition_at(cell).is_some()),
        "a portal",
    )?;
    require(level_state.triggers.len() == prepared.logic.triggers.len(), "the triggers")?;
    let subjects = level_state.changes.scripts.iter().map(|script| script.subject);
    let mut subjects = subjects.chain([level_state.conversation.subject]).flatten();
    require(subjects.all(|thing| thing < level_state.actors.len()), "an action's thing")?;
    require(level_state.emitters.len() == level.emitters.len(), "the emitters")?;
    require(level_state.seen.is_like(&SeenCells::new(size)), "the automap")?;
    require(
        level_state.transition.as_ref().is_none_or(|way| way.darkness <= MAX_DARKNESS),
        "the fade",
    )?;
    require(
        level_state.playhead.as_ref().is_none_or(|at| at.fits(&level.cutscenes)),
        "the cutscene",
    )
}
