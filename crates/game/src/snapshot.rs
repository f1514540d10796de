//! What the view reads from the simulation, interpolated between ticks. None of it is fed back.

use std::borrow::Cow;

use glam::{IVec2, IVec3};
use twinray_effects::{ActiveEffect, EffectPose, ParticleCell};
use twinray_fixed::{Angle, Fixed};
use twinray_grid::{POINTS_PER_UNIT, Rect};
use twinray_level::record::Reference;
use twinray_level::{AttackKind, Projectile, ThingRole};

use crate::collision_map::CellContents;
use crate::rules::Target;
use crate::state::ProjectileState;
use crate::{Activity, Actor, FollowerPose, MouseLook, Simulation, Viewpoint};

/// The positions a tick ago, to interpolate from.
#[derive(Clone, Debug, Default)]
pub(crate) struct PreviousTick {
    pub(crate) viewpoint: Viewpoint,
    /// The point of each thing, and the height of its feet.
    pub(crate) places: Vec<IVec3>,
    /// The floors and ceilings that had moved, in order of cell.
    heights: Vec<(IVec2, [i32; 2])>,
    /// The offsets of the doors and push walls that had moved, in order of cell.
    offsets: Vec<(IVec2, Fixed)>,
    /// Whether projectiles have moved since.
    pub(crate) projectiles_moved: bool,
}

/// A thing's interpolated position and its animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ThingSnapshot {
    /// Its index among [`PreparedLevel::things`](crate::PreparedLevel::things), which has its looks.
    pub thing: usize,
    /// Its point of the grid.
    pub point: IVec2,
    /// The height of its feet.
    pub feet: i32,
    /// The way that it faces.
    pub angle: Angle,
    /// The states of its sheet to show, best first. If the sheet has none of them, the thing uses
    /// its default animation, or is hidden if it [is dead](Self::is_dead).
    pub states: &'static [&'static str],
    /// How many ticks into that state it is.
    pub age: u64,
    /// Whether it is a corpse or wreckage.
    pub is_dead: bool,
    /// Whether it is a living enemy.
    pub is_live_enemy: bool,
    /// Whether it has [left its place](Simulation::has_moved) in the level.
    pub has_moved: bool,
}

impl Simulation {
    /// Stops interpolating until the next tick, so that the view does not jump back when the clock
    /// starts again.
    pub fn reset_interpolation(&mut self) {
        let mut before = std::mem::take(&mut self.previous);
        before.viewpoint = Viewpoint::of(self);
        before.places.clear();
        let things = 0..self.state.level.actors.len();
        before.places.extend(things.map(|index| self.place_of(Target::Thing(index))));
        before.heights.clear();
        before.heights.extend(self.moved_heights());
        before.offsets.clear();
        before.offsets.extend(self.offsets());
        before.offsets.sort_unstable_by_key(|(cell, _)| cell.to_array());
        before.projectiles_moved = false;
        self.previous = before;
    }

    /// The player's or the cutscene's view, `fraction` of the way through the last tick.
    /// [`Fixed::ONE`] is the state itself, here and below.
    pub fn viewpoint(&self, fraction: Fixed) -> Viewpoint {
        Viewpoint::between(&self.previous.viewpoint, &Viewpoint::of(self), fraction)
    }

    /// The [viewpoint](Self::viewpoint), turned by all of the mouse's motion so far.
    pub fn viewpoint_with_mouse(&self, fraction: Fixed, mouse: MouseLook) -> Viewpoint {
        if mouse == MouseLook::default() || !self.is_player_in_control() {
            return self.viewpoint(fraction);
        }
        let before = self.previous.viewpoint.turned(mouse.applied);
        Viewpoint::between(&before, &Viewpoint::of(self), fraction).turned(mouse.pending)
    }

    /// Doors with how far they are open, and push walls with how many cells they have gone, each by
    /// the cell where the level has it. The others are as the level has them.
    pub fn moved(&self, fraction: Fixed) -> impl Iterator<Item = (IVec2, Fixed)> {
        let before = &self.previous.offsets;
        self.offsets().map(move |(cell, now)| {
            let found = before.binary_search_by_key(&cell.to_array(), |(at, _)| at.to_array());
            let was = found.map_or(now, |index| before[index].1);
            (cell, Fixed(was.0 + fraction.of(now.0 - was.0)))
        })
    }

    /// The cells whose floors or ceilings have moved, in order, each with the heights of the two.
    /// As in a level's file, a floor that is above the ceiling takes the ceiling up with it.
    pub fn changed_heights(&self, fraction: Fixed) -> impl Iterator<Item = (IVec2, [i32; 2])> {
        let before = &self.previous.heights;
        self.moved_heights().map(move |(cell, now)| {
            let found = before.binary_search_by_key(&cell.to_array(), |(at, _)| at.to_array());
            let authored = self.prepared.level.heights(cell);
            let was = found.map_or([authored.floor, authored.ceiling], |index| before[index].1);
            let [floor, ceiling] = [0, 1].map(|it| was[it] + fraction.of(now[it] - was[it]));
            (cell, [floor, ceiling.max(floor)])
        })
    }

    fn offsets(&self) -> impl Iterator<Item = (IVec2, Fixed)> {
        let level_state = &self.state.level;
        let doors = level_state.doors.iter().map(|door| (door.cell, door.open));
        doors.chain(level_state.walls.iter().map(|wall| (wall.home, wall.offset)))
    }

    /// The things that are neither absent nor hidden, in order.
    pub fn thing_snapshots(&self, fraction: Fixed) -> impl Iterator<Item = ThingSnapshot> {
        self.thing_snapshots_in(Rect::ALL, fraction)
    }

    /// The things that are within `near`, in order. The others cost next to nothing.
    pub fn thing_snapshots_in(
        &self,
        near: Rect,
        fraction: Fixed,
    ) -> impl Iterator<Item = ThingSnapshot> {
        let is_there = move |(_, actor): &(usize, &Actor)| {
            near.contains(actor.position.whole * POINTS_PER_UNIT)
                && !matches!(actor.activity, Activity::Absent | Activity::Hidden)
        };
        let things = self.state.level.actors.iter().enumerate().filter(is_there);
        things.map(move |(thing, _)| self.thing_snapshot(thing, fraction))
    }

    #[inline]
    pub(crate) fn thing_snapshot(&self, thing: usize, fraction: Fixed) -> ThingSnapshot {
        let actor = &self.state.level.actors[thing];
        let is_enemy = matches!(self.prepared.kind(thing).role, ThingRole::Enemy(_));
        let states: &[&str] = match actor.activity {
            Activity::On => &["on"],
            Activity::Attacking(1) => &["attack2", "attack"],
            Activity::Attacking(_) => &["attack"],
            Activity::Flinching => &["pain"],
            Activity::Dead => &["die"],
            _ if actor.walking => &["walk"],
            Activity::Chasing => &["idle"],
            _ => &[],
        };
        let (was, now) = (self.previous.places[thing], self.place_of(Target::Thing(thing)));
        let between = was + (now - was).map(|way| fraction.of(way));
        ThingSnapshot {
            thing,
            point: match actor.position.whole {
                _ if is_enemy && actor.walking => between.truncate(),
                _ if actor.position.remainder != IVec2::ZERO => now.truncate(),
                whole => self.prepared.point_clear_of_walls(whole),
            },
            feet: between.z + self.scenery_floor(actor.position.whole),
            angle: actor.angle,
            states,
            age: if states.is_empty() { self.state.level.clock } else { actor.age.into() },
            is_dead: actor.activity == Activity::Dead,
            is_live_enemy: is_enemy && actor.is_active(),
            has_moved: self.has_moved(thing),
        }
    }

    /// Whether the thing `index` is anywhere but where the level puts it.
    pub fn has_moved(&self, index: usize) -> bool {
        self.state.level.actors[index].position.whole != self.prepared.things()[index].position
    }

    /// The projectiles in the air, each with its point of the grid and its height.
    pub fn projectiles(&self, fraction: Fixed) -> impl Iterator<Item = (&Projectile, IVec3)> {
        let lag = if self.previous.projectiles_moved { Fixed::ONE.0 - fraction.0 } else { 0 };
        self.live_projectiles().map(move |(projectile, definition)| {
            let step = definition.speed.min(projectile.flown) * POINTS_PER_UNIT;
            let line = projectile.line();
            (definition, line.at(-line.length_of(Fixed(lag).of(step))))
        })
    }

    fn live_projectiles(&self) -> impl Iterator<Item = (&ProjectileState, &Projectile)> {
        self.state.level.projectiles.iter().filter_map(|projectile| {
            match &self.prepared.attack(&projectile.attacker)?.delivery {
                AttackKind::Projectile(definition) => Some((projectile, definition)),
                _ => None,
            }
        })
    }

    /// The effects that should be emitting, in order of id: the level's emitters, and those that are
    /// attached to things and projectiles. A preset is an index among the rules' effects.
    pub fn running_effects(&self) -> impl Iterator<Item = ActiveEffect> {
        let (prepared, level_state) = (&self.prepared, &self.state.level);
        let running = |id: [u64; 3], preset: Option<usize>, point, height, angle| {
            let (id, place) =
                (id[0] << 56 | id[1] << 16 | id[2], EffectPose { point, height, angle });
            Some(ActiveEffect { id, preset: preset?, pose: place })
        };
        let emitters = (0..).zip(prepared.level.emitters.iter().zip(&level_state.emitters));
        let placed = emitters.filter(|(_, (_, emitter))| emitter.on).map(
            move |(index, (source, emitter))| {
                let (id, preset) =
                    ([0, index, emitter.starts.into()], prepared.preset(Some(&source.effect)));
                let FollowerPose { point, feet, turn } = match &source.follows {
                    Some(name) => self.follower_pose(name, source.position, Fixed::ONE)?,
                    None => FollowerPose {
                        point: prepared.point_clear_of_walls(source.position),
                        feet: self.floor_at(source.position) + self.scenery_floor(source.position),
                        turn: Angle(0),
                    },
                };
                running(
                    id,
                    preset,
                    point,
                    feet + source.lift * POINTS_PER_UNIT,
                    source.angle + turn,
                )
            },
        );
        let active = level_state.actors.iter().enumerate().filter(|(_, actor)| actor.is_active());
        let attached = active.map(move |(index, actor)| {
            let preset = Some(prepared.preset_on(index)?);
            let floor = self.scenery_floor(actor.position.whole);
            let height =
                self.place_of(Target::Thing(index)).z + floor + prepared.sprite_lift(index);
            let point = prepared.point_clear_of_walls(actor.position.whole);
            running([1, index as u64, 0], preset, point, height, actor.angle)
        });
        let trails = self.live_projectiles().map(move |(projectile, definition)| {
            let (id, preset) = ([2, projectile.serial.into(), 0], definition.trail.as_ref());
            running(
                id,
                prepared.preset(preset),
                projectile.point,
                projectile.height,
                projectile.heading,
            )
        });
        placed.chain(attached).chain(trails).flatten()
    }

    /// `cell` as particles meet it. They meet the heights that are only scenery too.
    pub fn particle_cell(&self, cell: IVec2) -> ParticleCell {
        let is_open =
            matches!(self.collision.contents(cell), CellContents::Open | CellContents::Grating);
        let heights =
            if self.has_scenery() { self.prepared.level.heights(cell) } else { self.heights(cell) };
        ParticleCell { is_solid: !is_open, heights }
    }

    /// Whether the level may have heights that are drawn, but that the rules ignore.
    fn has_scenery(&self) -> bool {
        self.prepared.is_flat && self.prepared.level.plays_flat
    }

    /// How much higher the floor at `position` is drawn than the rules have it.
    fn scenery_floor(&self, position: IVec2) -> i32 {
        if self.has_scenery() { self.prepared.level.floor_at(position) } else { 0 }
    }

    /// The running cutscene's subtitle.
    pub fn subtitle(&self) -> Option<Cow<'_, str>> {
        let playhead = self.state.level.playhead.as_ref()?;
        Some(self.fill_in(playhead.subtitle(&self.prepared.level.cutscenes[playhead.cutscene])?))
    }

    /// Calls `each` with the index of every light that an action has changed, and its weight.
    pub fn light_weights(&self, mut each: impl FnMut(usize, u32)) {
        let level_state = &self.state.level;
        for (name, fade) in &level_state.changes.lights {
            let lights = self.prepared.logic.group(Reference::LightName, Some(name));
            lights.iter().for_each(|&index| each(index, fade.weight(level_state.clock)));
        }
    }

    /// The name of the sound that should be looping.
    pub fn music(&self) -> Option<&str> {
        let music = self.state.level.changes.music.as_ref().or(self.prepared.level.music.as_ref());
        music.map(String::as_str).filter(|name| !name.is_empty())
    }

    /// The label, the health and the full health of each enemy that shows a health bar.
    pub fn health_bars(&self) -> impl Iterator<Item = (&str, [i32; 2])> {
        self.prepared.bosses.iter().filter_map(|&index| {
            let (actor, label) =
                (&self.state.level.actors[index], &self.prepared.enemy(index)?.health_bar);
            let full = Actor::new(&self.prepared, index, self.state.difficulty).health;
            let is_awake = actor.is_active() && actor.activity != Activity::Resting;
            Some((label.as_deref().filter(|_| is_awake)?, [actor.health, full]))
        })
    }
}
