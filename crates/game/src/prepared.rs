//! A level prepared for play. Nothing here changes while it is played.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use glam::IVec2;
use twinray_grid::{CELL_UNITS, Grid, Heights, POINTS_PER_UNIT, row_major};
use twinray_level::limits::MAX_BODY_RADIUS;
use twinray_level::record::Choice;
use twinray_level::{
    Attack, BODY_HEIGHT, DoorBinding, DoorLock, Enemy, Kind, Level, Pickup, Push, Rules, Thing,
    ThingRole, Tile, TileKind, TriggerEvent, Word,
};

use crate::BODY_RADIUS;
use crate::line::Extent;
use crate::logic::{Logic, ProgramId};
use crate::state::Attacker;

/// A valid level, its game's rules, and the look-up tables that the simulation needs.
#[derive(Debug)]
pub struct PreparedLevel {
    /// The name of the level's file.
    pub file: String,
    /// The level as its file has it.
    pub level: Level,
    /// The rules that it is played by.
    pub rules: Arc<Rules>,
    /// Whether a cutscene that the key has started may move the player, as in an EBLN room.
    pub key_cutscene_moves_player: bool,
    /// The variables that its texts show and only other levels use.
    pub other_variables: BTreeSet<String>,
    /// Whether heights play no part: they are the default ones or only scenery, nothing moves them,
    /// and nobody leaves the floor. The pitch then does not change an aim.
    pub is_flat: bool,
    pub(crate) logic: Logic,
    /// The enemies that have a health bar.
    pub(crate) bosses: Vec<usize>,
    /// The level's things, and then one for each that they may drop.
    things: Vec<Thing>,
    kinds: Vec<Kind>,
    resolved: Vec<ResolvedThing>,
    presets: BTreeMap<String, usize>,
    bindings: HashMap<IVec2, DoorBinding>,
    transitions: HashMap<IVec2, usize>,
    /// The cells within two of a thing that is an obstacle.
    near_obstacle: Grid<bool>,
}

/// The indices of a thing's kind, effect and drop.
#[derive(Clone, Copy, Debug)]
struct ResolvedThing {
    kind: usize,
    preset: Option<usize>,
    drop: Option<usize>,
}

impl PreparedLevel {
    /// A thing of a kind that `rules` lack is a decoration.
    pub fn new(file: impl Into<String>, level: Level, rules: Arc<Rules>) -> Self {
        // Of several switches for one door, one that lets a key open it comes last, and so counts.
        let mut bindings = Vec::from_iter(level.things.iter().filter_map(|thing| thing.binding));
        bindings.sort_by_key(|binding| binding.key_opens);
        let mut prepared = Self {
            file: file.into(),
            key_cutscene_moves_player: false,
            things: level.things.clone(),
            kinds: rules
                .kinds
                .values()
                .cloned()
                .chain([Kind::new(ThingRole::Prop(None))])
                .collect(),
            resolved: Vec::new(),
            presets: rules.effects.keys().cloned().zip(0..).collect(),
            bindings: bindings.into_iter().map(|binding| (binding.door, binding)).collect(),
            other_variables: BTreeSet::new(),
            is_flat: true,
            logic: Logic::default(),
            bosses: Vec::new(),
            transitions: level.transitions.iter().map(|exit| exit.cell).zip(0..).collect(),
            near_obstacle: Grid::from_fn(level.cells.size(), |_| false),
            level,
            rules,
        };
        prepared.resolve_things();
        prepared.logic = Logic::new(&prepared.level, &prepared.rules, &prepared.things);
        let (things, size) = (0..prepared.things.len(), prepared.near_obstacle.size());
        let level = &prepared.level;
        let is_flat_tile = |&tile: &u16| level.tiles[usize::from(tile)].is_flat();
        prepared.is_flat = level.vertical_motion(&prepared.rules).is_none()
            && (level.plays_flat || level.cells.values().iter().all(is_flat_tile));
        let has_bar = |&it: &usize| prepared.enemy(it).is_some_and(|it| it.health_bar.is_some());
        prepared.bosses = things.clone().filter(has_bar).collect();
        let obstacles = things.filter(|&index| prepared.is_obstacle(index));
        let places = obstacles.map(|index| &prepared.things[index].position);
        let cells =
            Vec::from_iter(places.chain(&prepared.logic.destinations).map(|it| it / CELL_UNITS));
        for cell in cells.into_iter().filter(|&cell| prepared.level.cells.contains(cell)) {
            row_major((cell - 2).max(IVec2::ZERO), (cell + 3).min(size))
                .for_each(|near| prepared.near_obstacle[near] = true);
        }
        prepared
    }

    fn resolve_things(&mut self) {
        let indices: BTreeMap<&String, usize> = self.rules.kinds.keys().zip(0..).collect();
        while let Some(thing) = self.things.get(self.resolved.len()) {
            let index = indices.get(&thing.kind).copied().unwrap_or(indices.len());
            let kind = &self.kinds[index];
            let is_placed = self.resolved.len() < self.level.things.len();
            let drops = kind.dropped_by(thing).filter(|_| is_placed);
            let dropped = drops
                .and_then(|name| Some(self.rules.kinds.get(name)?.thing(name, thing.position)));
            self.resolved.push(ResolvedThing {
                kind: index,
                preset: self.preset(thing.effect.as_ref().or(kind.effect.as_ref())),
                drop: dropped.is_some().then_some(self.things.len()),
            });
            self.things.extend(dropped);
        }
    }

    /// The level's things, and then one for each that they may drop. An [`Actor`](crate::Actor) has
    /// the index of its thing.
    pub fn things(&self) -> &[Thing] {
        &self.things
    }

    /// The kind of the thing `index`.
    pub fn kind(&self, index: usize) -> &Kind {
        &self.kinds[self.resolved[index].kind]
    }

    /// The key that opens the door in `cell`, if one does.
    pub fn key_to(&self, cell: IVec2) -> Option<&str> {
        let lock = self.latch(cell)?.lock.as_deref();
        match self.bindings.get(&cell) {
            Some(binding) if binding.key_opens => lock.or(Some(twinray_level::KeyKind::PLAIN)),
            _ => lock,
        }
    }

    /// Whether the key that opens the door in `cell` is used up by it.
    pub(crate) fn spends_key(&self, cell: IVec2) -> bool {
        let kind = self.key_to(cell).and_then(|key| self.rules.keys.get(key));
        self.has_switch(cell) || !kind.is_some_and(|kind| kind.kept)
    }

    /// The tiles that actions can give cells.
    pub fn new_tiles(&self) -> &[Tile] {
        &self.logic.tiles
    }

    /// The cells that can get them.
    pub fn changeable_cells(&self) -> impl Iterator<Item = IVec2> {
        self.logic.changeable.iter().map(|&cell| cell.into())
    }

    /// The cells whose floors or ceilings actions can move.
    pub fn movable_cells(&self) -> impl Iterator<Item = IVec2> {
        self.logic.movable.iter().map(|&cell| cell.into())
    }

    /// Whether the thing `index` is an enemy that flies. Its `lift` is then its real altitude.
    pub fn flies(&self, index: usize) -> bool {
        self.enemy(index).is_some_and(|enemy| enemy.flies)
    }

    /// How far above its floor the thing `index` starts, in points.
    pub(crate) fn starting_altitude(&self, index: usize) -> i32 {
        let Some(enemy) = self.enemy(index).filter(|enemy| enemy.flies) else { return 0 };
        let thing = &self.things[index];
        let heights = self.level.heights(thing.position / CELL_UNITS);
        let room = heights.roof() - heights.floor - enemy.height * POINTS_PER_UNIT;
        (thing.lift * POINTS_PER_UNIT).min(room).max(0)
    }

    /// How far above its feet the sprite of the thing `index` starts, in points.
    pub fn sprite_lift(&self, index: usize) -> i32 {
        if self.flies(index) { 0 } else { self.things[index].lift * POINTS_PER_UNIT }
    }

    /// The heights above its feet between which the thing `index` stops shots and bodies. They are
    /// those of its sprite. But what stands on the floor is at least as tall as the player, and an
    /// enemy reaches from its feet to at least its `height`.
    pub(crate) fn extent(&self, index: usize) -> Extent {
        let lift = self.sprite_lift(index);
        let top = self.things[index].scale.0.min(Heights::MAX) + lift;
        match self.enemy(index) {
            Some(enemy) => [0, top.max(enemy.height * POINTS_PER_UNIT)],
            None => [lift.max(0), top.max(BODY_HEIGHT * POINTS_PER_UNIT)],
        }
    }

    /// The index of the new tile that a cell has by its id, unless an update has taken that away.
    pub(crate) fn new_tile(&self, (cell, id): (IVec2, u32)) -> Option<usize> {
        let index = self.logic.tile_indices.get(&id).copied();
        index.filter(|_| self.logic.changeable.contains(&cell.to_array()))
    }

    /// What messages call the trigger `index`: its name, or else its number and its event.
    pub fn trigger_label(&self, index: usize) -> String {
        let trigger = &self.logic.triggers[index].source;
        match trigger.name.as_str() {
            "" => {
                let event = trigger.cause.word();
                self.rules
                    .words
                    .fill(Word::UnnamedTrigger, &[("number", &index), ("event", &event)])
            }
            name => format!("\"{name}\""),
        }
    }

    /// Whether a level of the game or its rules use a variable of this `name`.
    pub(crate) fn has_variable(&self, name: &str) -> bool {
        self.logic.variables.contains(name) || self.other_variables.contains(name)
    }

    /// The program of the thing's kind for the `list` of its `action_lists`.
    pub(crate) fn kind_program(&self, thing: usize, list: usize) -> Option<ProgramId> {
        *self.logic.kinds.get(&self.things[thing].kind)?.get(list)?
    }

    /// The triggers that wait for this `event` of `thing`.
    pub(crate) fn triggers_of(
        &self,
        thing: usize,
        event: TriggerEvent,
    ) -> impl Iterator<Item = usize> {
        let named = self.logic.listeners.get(&self.things[thing].name).into_iter().flatten();
        named.copied().filter(move |&index| self.logic.triggers[index].source.cause == event)
    }

    /// Whether using `thing` starts any actions.
    pub(crate) fn answers_use(&self, thing: usize) -> bool {
        !self.kind(thing).on_use.is_empty()
            || self.triggers_of(thing, TriggerEvent::Use).next().is_some()
    }

    pub(crate) fn pickup(&self, kind: &str) -> Option<&Pickup> {
        match &self.rules.kinds.get(kind)?.role {
            ThingRole::Pickup(pickup) => Some(pickup),
            _ => None,
        }
    }

    /// The index of the cutscene that starts by itself.
    pub(crate) fn autoplay(&self) -> Option<usize> {
        self.level.cutscenes.iter().position(|track| track.autoplay)
    }

    pub(crate) fn enemy(&self, index: usize) -> Option<&Enemy> {
        match &self.kind(index).role {
            ThingRole::Enemy(enemy) => Some(enemy),
            _ => None,
        }
    }

    /// Whether enemies have to plan their way round the thing `index`, while it is active.
    pub(crate) fn is_obstacle(&self, index: usize) -> bool {
        let kind = self.kind(index);
        kind.radius > 0 && !matches!(kind.role, ThingRole::Enemy(_) | ThingRole::Pickup(_))
    }

    pub(crate) fn has_props_near(&self, cell: IVec2) -> bool {
        self.near_obstacle.get(cell) == Some(&true)
    }

    /// How far an attack reaches from the attacker's middle to a body: never short of one that they
    /// are touching, corner to corner.
    pub(crate) fn reach(&self, attacker: &Attacker, attack: &Attack) -> i32 {
        let radius = match attacker {
            Attacker::Weapon(_) => BODY_RADIUS,
            Attacker::Enemy { thing, .. } => self.kind(*thing).radius,
        };
        attack.range.max((3 * radius + MAX_BODY_RADIUS) / 2)
    }

    pub(crate) fn attack(&self, attacker: &Attacker) -> Option<&Attack> {
        match attacker {
            Attacker::Weapon(name) => Some(&self.rules.weapons.get(name)?.attack),
            Attacker::Enemy { thing, attack } => self.enemy(*thing)?.attacks.get(*attack),
        }
    }

    pub(crate) fn preset(&self, effect: Option<&String>) -> Option<usize> {
        self.presets.get(effect?).copied()
    }

    pub(crate) fn preset_on(&self, index: usize) -> Option<usize> {
        self.resolved[index].preset
    }

    pub(crate) fn drop_of(&self, index: usize) -> Option<usize> {
        self.resolved[index].drop
    }

    pub(crate) fn transition_at(&self, cell: IVec2) -> Option<usize> {
        self.transitions.get(&cell).copied()
    }

    /// How the door in `cell` locks and closes, or `None` if there is no door.
    pub(crate) fn latch(&self, cell: IVec2) -> Option<&DoorLock> {
        match &self.level.tile(cell)?.kind {
            TileKind::Door { latch, .. } => Some(latch),
            _ => None,
        }
    }

    /// How the push wall whose tile is at `home` slides, or `None` if there is none.
    pub(crate) fn push(&self, home: IVec2) -> Option<Push> {
        match self.level.tile(home)?.kind {
            TileKind::Wall { push, .. } => push,
            _ => None,
        }
    }

    pub(crate) fn has_switch(&self, door: IVec2) -> bool {
        self.bindings.contains_key(&door)
    }

    /// Whether the door in `cell` needs a key, a switch or an action to open it.
    pub(crate) fn is_locked(&self, cell: IVec2) -> bool {
        self.has_switch(cell)
            || self.logic.opened_doors.contains(&cell)
            || self.key_to(cell).is_some()
    }

    /// The point of the grid for something at `position`, which may be on a wall's face.
    pub(crate) fn point_clear_of_walls(&self, position: IVec2) -> IVec2 {
        self.level.point_in_room(position).min(position * POINTS_PER_UNIT)
    }
}
