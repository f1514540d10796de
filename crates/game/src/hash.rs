//! Hashes of the state and of the layout of a level.
//!
//! Replays and saves hold them, so what goes in, and in what order, is fixed for ever. That is why
//! they are spelt out here and not derived: a field that is added to the state must not change them.
//! Text that is only shown is left out, so that a maker may reword or translate it.

use std::collections::BTreeMap;

use glam::IVec2;
use twinray_level::record::{Choice, Reference, Reflect, Scope, ValueMut};
use twinray_level::{Action, Level, SavedNames, ThingRole, TileKind};

use crate::state::DoorState;
use crate::{
    Activity, Elevation, LevelState, Modal, Player, Position, PreparedLevel, Simulation, State,
};

/// A hasher that gives the same result on every machine and in every release.
pub(crate) struct StableHasher(u64);

impl StableHasher {
    pub(crate) fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    pub(crate) fn finish(self) -> u64 {
        self.0
    }

    pub(crate) fn add<const N: usize>(&mut self, numbers: [i64; N]) {
        for number in numbers {
            let mixed = (self.0 ^ number as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            self.0 = mixed ^ mixed >> 32;
        }
    }

    pub(crate) fn pair(&mut self, pair: IVec2) {
        self.add([pair.x.into(), pair.y.into()]);
    }

    fn position(&mut self, position: Position) {
        self.pair(position.whole);
        self.pair(position.remainder);
    }

    pub(crate) fn name(&mut self, name: &str) {
        name.bytes().for_each(|byte| self.add([byte.into()]));
        self.add([-1]);
    }

    pub(crate) fn list<T>(
        &mut self,
        list: impl IntoIterator<Item = T>,
        mut add: impl FnMut(&mut Self, T),
    ) {
        let count = list.into_iter().map(|entry| add(self, entry)).count();
        self.add([count as i64]);
    }
}

impl State {
    /// A hash that is equal for states that play on alike, on every machine and in every release.
    pub fn state_hash(&self) -> u64 {
        self.hash_with(&self.player, &self.variables)
    }

    /// The same, with another `player` and other `variables`. Those hold all the names in the hash.
    pub(crate) fn hash_with(&self, player: &Player, variables: &BTreeMap<String, i64>) -> u64 {
        let (mut hasher, level_state) = (StableHasher::new(), &self.level);
        hasher.add([self.tick as i64, self.difficulty as i64, self.mode() as i64]);
        hasher.add([
            self.random.clone().bits().into(),
            level_state.clock as i64,
            self.darkness().into(),
        ]);
        hasher.position(player.position);
        hasher.add([player.angle.0.into(), player.pitch.0.into(), player.flashlight.into()]);
        hasher.add([player.health.into(), player.score.into(), player.cooldown.into()]);
        for names in [&Vec::from_iter(&player.weapons), &Vec::from_iter(&player.keys)] {
            hasher.list(names, |hasher, name| hasher.name(name));
        }
        hasher.list(&player.weapon, |hasher, name| hasher.name(name));
        let ammo = player.ammo.iter().map(|(name, &rounds)| (name, rounds.into()));
        let variables = variables.iter().map(|(name, &value)| (name, value));
        let variables = variables.filter(|&(_, value)| value != 0);
        hasher.list(ammo.chain(variables), |hasher, (name, value)| {
            hasher.name(name);
            hasher.add([value]);
        });
        hasher.list(player.attack_age, |hasher, age| hasher.add([age.into()]));
        hasher.things(level_state);
        hasher.script_state(level_state);
        hasher.logic_state(player, level_state);
        hasher.heights(self);
        hasher.0
    }
}

impl StableHasher {
    /// Where the walls, doors and push walls of `level` are.
    pub(crate) fn grid(&mut self, level: &Level) {
        self.pair(level.cells.size());
        self.list(level.cells.values(), |hasher, &tile| {
            hasher.add([match level.tiles[usize::from(tile)].kind {
                TileKind::Open | TileKind::Portal { .. } => 0,
                TileKind::Wall { push: None, .. } | TileKind::Grating { .. } => 1,
                TileKind::Door { .. } => 2,
                TileKind::Wall { push: Some(push), .. } => {
                    4 * i64::from(push.cells) + push.toward as i64
                }
            }]);
        });
    }

    fn things(&mut self, level_state: &LevelState) {
        self.list(&level_state.actors, |hasher, actor| {
            hasher.position(actor.position);
            hasher.add([code(actor.activity), actor.angle.0.into(), actor.health.into()]);
            hasher.add([
                actor.age.into(),
                actor.cooldown.into(),
                actor.waypoint as i64,
                actor.stuck.into(),
            ]);
            hasher
                .list(actor.detour, |hasher, (way, left)| hasher.add([way.0.into(), left.into()]));
        });
        self.list(&level_state.doors, |hasher, &DoorState { cell, open, goal, unlocked, held }| {
            hasher.pair(cell);
            hasher.add([open.0.into(), goal.0.into(), unlocked.into(), held.into()]);
        });
        self.list(&level_state.walls, |hasher, wall| {
            hasher.pair(wall.home);
            hasher.add([wall.offset.0.into()]);
        });
        self.list(&level_state.projectiles, |hasher, projectile| {
            hasher.pair(projectile.point);
            hasher.add([projectile.heading.0.into(), projectile.flown.into()]);
        });
    }

    fn script_state(&mut self, level_state: &LevelState) {
        self.list(&level_state.triggers, |hasher, trigger_state| {
            hasher.add([trigger_state.held, trigger_state.due, trigger_state.fired].map(i64::from));
        });
        self.list(&level_state.playhead, |hasher, playhead| {
            hasher.pair(playhead.eye);
            hasher.add([playhead.cutscene as i64, playhead.tick.into(), playhead.angle.0.into()]);
        });
        self.list(&level_state.modal, |hasher, modal| match modal {
            Modal::Dialog { page, .. } => hasher.add([*page as i64]),
            Modal::Tally => hasher.add([-1]),
            Modal::Story { screens, .. } => hasher.add([-2, screens.len() as i64]),
        });
        self.list(level_state.disarmed_portal, Self::pair);
        self.list(level_state.queued_cutscene, |hasher, cutscene| hasher.add([cutscene as i64]));
        self.add([level_state.is_over.into()]);
    }

    /// What only actions, items and damaging floors bring about. Each adds nothing until it has.
    fn logic_state(&mut self, player: &Player, level_state: &LevelState) {
        let LevelState { changes, conversation, .. } = level_state;
        for (name, &count) in &player.items {
            self.name(name);
            self.add([count.into()]);
        }
        for script in &changes.scripts {
            self.add([script.step as i64, script.resumes_at as i64]);
        }
        changes.locked.iter().for_each(|&cell| self.pair(cell.into()));
        changes.tiles.iter().for_each(|&(cell, _)| self.pair(cell));
        for (index, trigger) in (0..).zip(&level_state.triggers) {
            if trigger.enabled.is_some() || trigger.timer_start != 0 {
                self.add([
                    index,
                    trigger.enabled.map_or(-1, i64::from),
                    trigger.timer_start as i64,
                ]);
            }
        }
        conversation
            .offered
            .iter()
            .for_each(|&at| self.add([at as i64, conversation.selected as i64]));
        if level_state.floor_damage != 0 || level_state.ends_game {
            self.add([level_state.floor_damage as i64, level_state.ends_game.into()]);
        }
    }

    /// What only heights bring about. Each adds nothing in a flat level.
    fn heights(&mut self, State { player, level: level_state, .. }: &State) {
        let elevations = level_state.actors.iter().map(|actor| actor.elevation);
        for (index, elevation) in (-1..).zip([player.elevation].into_iter().chain(elevations)) {
            if elevation != Elevation::default() {
                self.add([index, elevation.altitude.into(), elevation.speed.into()]);
            }
        }
        if player.is_crouching {
            self.add([1]);
        }
        for projectile in &level_state.projectiles {
            if (projectile.height, projectile.slope.0) != (Simulation::SHOT_HEIGHT, 0) {
                self.add([projectile.height.into(), projectile.slope.0.into()]);
            }
        }
        for &(cell, heights) in &level_state.changes.heights {
            self.pair(cell);
            self.add(heights.map(|height| height.map_or(i64::MIN, i64::from)));
        }
        for moving in &level_state.changes.moving_planes {
            self.add([moving.plane as i64, moving.to.into(), moving.left.into()]);
        }
    }

    /// What `actions` are and what they act on, without their words and numbers.
    pub(crate) fn actions(&mut self, actions: &[Action], names: &SavedNames) {
        for action in Action::all_in(actions) {
            self.name(action.word());
            if let Action::If { then, otherwise, .. } = action {
                self.add([then.len() as i64, otherwise.len() as i64]);
            }
        }
        self.targets(&mut actions.to_vec(), names);
    }

    /// The cells, things and variables that `record` refers to. A variable counts by its saved name.
    pub(crate) fn targets(&mut self, record: &mut dyn Reflect, names: &SavedNames) {
        use Reference::{Cell, Door, ThingName, Variable, WrittenVariable};
        Scope::default().edit_references(record, |reference, value| {
            match (reference, value) {
                (Cell | Door, ValueMut::Pair(cell)) => self.pair(*cell),
                (ThingName, ValueMut::Text(name)) => self.name(name),
                (Variable | WrittenVariable, ValueMut::Text(name)) => {
                    self.name(&names.saved(Variable, name));
                }
                _ => {}
            }
            true
        });
    }
}

fn code(activity: Activity) -> i64 {
    match activity {
        Activity::Absent => 0,
        Activity::Resting => 1,
        Activity::On => 2,
        Activity::Chasing => 3,
        Activity::Flinching => 4,
        Activity::Breaking => 5,
        Activity::Dead => 6,
        Activity::Hidden => 7,
        Activity::Attacking(attack) => !(attack as i64),
    }
}

impl PreparedLevel {
    /// A hash of what a [`LevelState`] indexes. It leaves out looks, words and numbers.
    pub(crate) fn layout(&self) -> u64 {
        let (mut hasher, level) = (StableHasher::new(), &self.level);
        hasher.grid(level);
        hasher.list(0..self.things().len(), |hasher, index| {
            hasher.pair(self.things()[index].position);
            hasher.add([match &self.kind(index).role {
                ThingRole::Prop(_) => 0,
                ThingRole::Pickup(_) => 1,
                ThingRole::Switch => 2,
                ThingRole::Talker => 3,
                ThingRole::Enemy(enemy) => 4 + enemy.attacks.len() as i64,
            }]);
        });
        hasher.list(&level.cutscenes, |hasher, track| hasher.add([track.commands.len() as i64]));
        hasher.add([self.logic.triggers.len() as i64, level.emitters.len() as i64]);
        hasher.0
    }
}
