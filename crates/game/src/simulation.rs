//! The simulation, and the order of a tick.

use std::sync::Arc;

use glam::{IVec2, IVec3};
use twinray_effects::EffectPose;
use twinray_fixed::{Angle, Random};
use twinray_grid::{CELL_BITS, POINTS_PER_UNIT};
use twinray_level::{Difficulty, DifficultyScale, Word};

use crate::colliders::Colliders;
use crate::collision_map::CollisionMap;
use crate::distance_field::DistanceField;
use crate::rules::{LoadRequest, PathClass};
use crate::snapshot::PreviousTick;
use crate::spatial_index::SpatialIndex;
use crate::{
    Buttons, Event, Hooks, Input, LevelState, Mode, Player, PreparedLevel, RulesVersion, State,
    Toast,
};

/// The tick rate of the simulation, whatever the frame rate.
pub const TICKS_PER_SECOND: u32 = 60;
/// Every game starts from the same seed. The player's own inputs soon make it differ.
const SEED: u64 = 0x7477_696e_7261_7921;

/// A game in play: its level, its state, and the tables that are derived from them.
#[derive(Clone, Debug)]
pub struct Simulation {
    pub(crate) prepared: Arc<PreparedLevel>,
    pub(crate) state: State,
    pub(crate) version: RulesVersion,
    pub(crate) collision: CollisionMap,
    pub(crate) spatial_index: SpatialIndex,
    pub(crate) colliders: Colliders,
    /// The distances to the player for each class of enemy, computed on demand.
    pub(crate) paths: Vec<(PathClass, DistanceField)>,
    /// How far the last noise carried. It is kept only to reuse its allocation.
    pub(crate) noise_field: DistanceField,
    /// The values of the variables that conditions read, by slot.
    pub(crate) values: Vec<i64>,
    /// How much of its budget `run` has used in this tick.
    pub(crate) run_steps: usize,
    /// Whether it has said in this tick that actions were stopped.
    pub(crate) has_reported: bool,
    pub(crate) load_request: Option<LoadRequest>,
    pub(crate) events: Vec<Event>,
    pub(crate) previous: PreviousTick,
}

impl Simulation {
    /// A new game at the start of `prepared`.
    pub fn new(prepared: Arc<PreparedLevel>, difficulty: Difficulty) -> Self {
        let mut state = State {
            tick: 0,
            difficulty,
            random: Random::new(SEED),
            paused: false,
            player: Player::new(&prepared.rules),
            variables: Default::default(),
            level: LevelState::default(),
            remembered: Default::default(),
            checkpoint: None,
            tallies: Default::default(),
            previous_level: None,
        };
        state.enter(&prepared, None);
        state.set_checkpoint();
        let mut simulation = Self::assemble(prepared, state);
        simulation.fit_bodies();
        simulation.begin_visit(true);
        simulation
    }

    /// A game in a `state` that fits `prepared`.
    pub(crate) fn assemble(prepared: Arc<PreparedLevel>, state: State) -> Self {
        let mut simulation = Self {
            version: RulesVersion::CURRENT,
            collision: CollisionMap::new(&prepared),
            spatial_index: SpatialIndex::new(&prepared),
            colliders: Colliders::new(prepared.level.cells.size()),
            paths: Default::default(),
            noise_field: DistanceField::default(),
            values: Vec::new(),
            run_steps: 0,
            has_reported: false,
            load_request: None,
            events: Vec::new(),
            previous: PreviousTick::default(),
            prepared,
            state,
        };
        simulation.apply_level_state();
        simulation
    }

    /// Computes again everything that is derived from the level and the state.
    pub(crate) fn rebuild(&mut self) {
        self.collision = CollisionMap::new(&self.prepared);
        self.spatial_index = SpatialIndex::new(&self.prepared);
        self.colliders = Colliders::new(self.prepared.level.cells.size());
        self.load_request = None;
        self.invalidate_paths();
        self.apply_level_state();
    }

    /// Puts the tiles, doors, push walls and things where the level state has them.
    fn apply_level_state(&mut self) {
        self.fill_slots();
        let (prepared, level_state) = (&self.prepared, &self.state.level);
        for &change in &level_state.changes.tiles {
            if let Some(index) = prepared.new_tile(change) {
                self.collision.set_tile(&prepared.level, change.0, &prepared.logic.tiles[index]);
            }
        }
        for door in &level_state.doors {
            self.collision.slide_door(&prepared.level, door.cell, door.open);
        }
        for wall in &level_state.walls {
            let push = prepared.push(wall.home).expect("only push walls are pushed");
            self.collision.slide_wall(wall.home, push, wall.offset);
        }
        self.apply_moved_heights();
        for index in 0..self.state.level.actors.len() {
            if self.state.level.actors[index].is_active() {
                self.link(index);
            }
        }
        self.reset_interpolation();
    }

    /// The version of the rules that it is played under.
    pub fn version(&self) -> RulesVersion {
        self.version
    }

    /// Plays on under the rules of `version`, as a replay asks.
    pub fn set_version(&mut self, version: RulesVersion) {
        self.version = version;
    }

    /// The level that is being played. Entering one, even the same again, gives another `Arc`
    /// unless the owner hands the old one back.
    pub fn prepared(&self) -> &Arc<PreparedLevel> {
        &self.prepared
    }

    /// The state after the last tick.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Runs one tick. If it [requests a level](Self::requested_level), load that before the next.
    pub fn tick(&mut self, input: &Input, hooks: &mut dyn Hooks) {
        self.events.clear();
        (self.run_steps, self.has_reported) = (0, false);
        self.reset_interpolation();
        self.state.tick += 1;
        let pressed = |button| input.buttons.contains(button);
        if pressed(Buttons::RESTART) && matches!(self.state.mode(), Mode::Paused | Mode::Dead) {
            self.load_request =
                Some(LoadRequest::Restart { from_entry: pressed(Buttons::FROM_ENTRY) });
            return;
        }
        if pressed(Buttons::PAUSE) {
            self.state.paused ^= true;
            return;
        }
        self.start_queued_cutscene();
        match self.state.mode() {
            Mode::Paused | Mode::Dead => {}
            Mode::Dialog => self.run_modal(input),
            Mode::Transition => self.fade(),
            Mode::Cutscene => {
                self.run_cutscene(input);
                self.run_lights();
            }
            Mode::Playing => self.play(input, hooks),
        }
    }

    fn play(&mut self, input: &Input, hooks: &mut dyn Hooks) {
        type Phase = fn(&mut Simulation, &Input, &mut dyn Hooks);
        const PHASES: [Phase; 6] = [
            |simulation, input, hooks| simulation.run_player(input, hooks),
            |simulation, _, _| simulation.run_things(),
            |simulation, input, _| simulation.run_combat(input),
            |simulation, _, hooks| hooks.tick(simulation),
            |simulation, _, _| simulation.run_lights(),
            |simulation, _, _| simulation.run_toast(),
        ];
        self.state.level.played += 1;
        for phase in PHASES {
            if self.is_playing() {
                phase(self, input, hooks);
            }
        }
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.state.mode() == Mode::Playing
    }

    fn run_things(&mut self) {
        self.run_triggers();
        if self.is_playing() {
            self.run_doors();
            self.run_push_walls();
            self.run_moving_planes();
            self.run_actors();
        }
    }

    fn run_lights(&mut self) {
        let State { level: level_state, player, .. } = &mut self.state;
        level_state.clock += 1;
        let clock = level_state.clock;
        level_state.flashes.retain(|flash| clock < flash.tick + flash.kind.life());
        level_state.traces.retain(|trace| clock < trace.tick + crate::AttackTrace::LIFE);
        player.damage_flash = player.damage_flash.saturating_sub(1);
        player.pickup_flash = player.pickup_flash.saturating_sub(1);
    }

    fn run_toast(&mut self) {
        self.state.level.toast.take_if(|toast| {
            toast.left = toast.left.saturating_sub(1);
            toast.left == 0
        });
    }

    /// Shows a message for long enough to read it.
    pub fn toast(&mut self, text: impl Into<String>) {
        self.state.level.toast = Some(Toast::new(text.into()));
    }

    /// Shows one of the engine's own messages, in the game's words.
    pub(crate) fn toast_word(&mut self, word: Word) {
        self.toast(self.prepared.rules.words[word].to_owned());
    }

    /// Reports a sound at a point of the grid, or with none at the listener.
    pub fn sound(&mut self, name: impl Into<String>, at: Option<IVec2>) {
        let floor = |point: IVec2| self.collision.heights(point >> CELL_BITS).floor;
        self.sound_at(name, at.map(|point| point.extend(floor(point) + Self::SHOT_HEIGHT)));
    }

    fn sound_at(&mut self, name: impl Into<String>, at: Option<IVec3>) {
        self.events.push(Event::Sound { name: name.into(), at });
    }

    pub(crate) fn sound_if_any(&mut self, name: &Option<String>, at: Option<IVec3>) {
        if let Some(name) = name {
            self.sound_at(name, at);
        }
    }

    /// Starts a one-off effect at a point of the grid and a height, facing `angle`.
    pub(crate) fn effect(&mut self, name: &Option<String>, at: IVec3, angle: Angle) {
        if let Some(preset) = self.prepared.preset(name.as_ref()) {
            let place = EffectPose { point: at.truncate(), height: at.z, angle };
            let seed = self.state.tick << 16 | self.events.len() as u64 & 0xffff;
            self.events.push(Event::Effect { preset, place, seed });
        }
    }

    /// How far above the feet shots and projectiles start, in points.
    pub const SHOT_HEIGHT: i32 = 26 * POINTS_PER_UNIT;

    pub(crate) fn difficulty_scale(&self) -> DifficultyScale {
        self.prepared.rules.difficulties[self.state.difficulty as usize]
    }
}

/// `hundredths` of `value`, rounded up so that nothing is scaled away.
pub(crate) fn percent(value: i32, hundredths: i32) -> i32 {
    ((i64::from(value) * i64::from(hundredths) + 99) / 100).clamp(0, i32::MAX.into()) as i32
}
