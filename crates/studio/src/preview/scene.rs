//! The slow part of the preview: the level's art, lightmap and diagnostics. It is built on a
//! background thread, from a copy of the content.

use std::collections::BTreeMap;
use std::sync::Arc;

use twinray_effects::{MemorySize, SeekCache};
use twinray_fixed::Rgb;
use twinray_formats::GameFiles;
use twinray_game::{Input, PreparedLevel, Simulation};
use twinray_grid::Grid;
use twinray_level::{
    Action, Art, AssetReferences, Command, CommandKind, Cutscene, Difficulty, FontSettings, Level,
    LightMode, Rules, Sound,
};
use twinray_scene::Look;
use twinray_view::{SimulationPresenter, VisualState};

use crate::catalogue::OtherLevels;
use crate::document::DocumentContent;
use crate::lint::{Diagnostic, Lint};

/// The memory budget for a cutscene's snapshots.
const SNAPSHOT_BYTES: usize = 128 << 20;

/// The inputs for building a [`PreviewScene`].
pub(super) struct BuildJob {
    pub(super) game_files: GameFiles,
    /// The game's title.
    pub(super) title: String,
    pub(super) content: DocumentContent,
    pub(super) other_levels: Arc<OtherLevels>,
    /// How many cells the level has moved by since it was saved.
    pub(super) shift: glam::IVec2,
    pub(super) look: Look,
    /// The previous build's assets, unless files have changed since.
    pub(super) assets: Option<Arc<PreviewAssets>>,
}

/// A level's decoded art and its sounds. Most edits reuse them.
pub(super) struct PreviewAssets {
    key: AssetKey,
    art: Art,
    pub(super) sounds: BTreeMap<String, Sound>,
}

/// The cache key of [`PreviewAssets`]: everything that decides which art and sounds a level needs.
#[derive(PartialEq)]
struct AssetKey([Vec<String>; 4], Vec<(String, String)>, FontSettings);

impl AssetKey {
    fn of(DocumentContent { level, rules, .. }: &DocumentContent) -> Self {
        let AssetReferences { textures, masked, sprites, states, sounds, .. } = level.needs(rules);
        let [textures, sprites, sounds] =
            [textures, sprites, sounds].map(|names| names.into_keys().collect());
        let names = [textures, Vec::from_iter(masked), sprites, sounds];
        Self(names, states.into_keys().collect(), rules.font.clone())
    }
}

/// A level that is ready to render, with its diagnostics and its simulation.
pub(super) struct PreviewScene {
    pub(super) presenter: SimulationPresenter,
    pub(super) assets: Arc<PreviewAssets>,
    pub(super) lightmap: Option<Grid<Rgb>>,
    pub(super) diagnostics: Vec<Diagnostic>,
    /// The level's state outside cutscenes, where only lights and particles move.
    pub(super) idle: SimulationSnapshot,
    /// The index and the snapshots of the cutscene that was last shown.
    timeline: Option<(usize, SeekCache<SimulationSnapshot>)>,
    /// The level at its first tick.
    pub(super) start: Simulation,
    /// The game's title.
    pub(super) title: String,
}

/// A copy of the simulation and its particles at one tick.
#[derive(Clone)]
pub(super) struct SimulationSnapshot {
    pub(super) simulation: Simulation,
    pub(super) visual_state: VisualState,
}

impl SimulationSnapshot {
    fn of_cutscene(start: &Simulation, index: usize) -> Self {
        let mut snapshot =
            Self { simulation: start.clone(), visual_state: VisualState::new(start) };
        snapshot.simulation.start_cutscene(index);
        snapshot
    }

    /// Runs a tick, unless the cutscene is over.
    fn step(&mut self) {
        if self.simulation.state().level.playhead.is_some() {
            self.simulation.tick(&Input::default(), &mut ());
            self.visual_state.follow(&self.simulation);
        }
    }
}

impl MemorySize for SimulationSnapshot {
    fn bytes(&self) -> usize {
        let prepared = self.simulation.prepared();
        self.visual_state.bytes()
            + 32 * prepared.level.cells.values().len()
            + 128 * prepared.things().len()
    }
}

impl PreviewScene {
    pub(super) fn build(job: BuildJob) -> Result<Self, String> {
        let BuildJob { game_files, title, content, other_levels, shift, look, assets } = job;
        let warnings = content.validate()?;
        let (key, file) = (AssetKey::of(&content), game_files.first());
        let DocumentContent { mut level, rules, .. } = content;
        let assets = match assets.filter(|assets| assets.key == key) {
            Some(assets) => assets,
            None => {
                let loaded = game_files.load_assets(&file, level.clone(), rules.clone());
                let loaded = loaded.map_err(|error| error.to_string())?;
                Arc::new(PreviewAssets { key, art: loaded.art, sounds: loaded.sounds })
            }
        };
        let has_sound = &|name: &str| assets.sounds.contains_key(name);
        let lint = Lint {
            file: &file,
            level: &level,
            rules: &rules,
            other_levels: &other_levels,
            shift,
            has_sound,
            title: &title,
            fonts: &assets.art.fonts,
        };
        let (diagnostics, lightmap) = (lint.diagnostics(&warnings), bake_lightmap(&level));

        let rules = stop_logic(&mut level, rules);
        super::theme::add_sample_dialog(&mut level);
        // The idle view is an empty cutscene, because in a cutscene lights and particles move while
        // enemies stand still.
        let commands = vec![Command::new(u16::MAX, CommandKind::End)];
        level.cutscenes.push(Cutscene { commands, ..Cutscene::default() });
        let start =
            Simulation::new(Arc::new(PreparedLevel::new(file, level, rules)), Difficulty::Hard);
        let (presenter, idle) =
            (SimulationPresenter::new(&start, &assets.art, look), idle_snapshot(&start));
        Ok(Self { presenter, assets, lightmap, diagnostics, idle, timeline: None, start, title })
    }

    pub(super) fn step_idle(&mut self) {
        self.idle.step();
        if self.idle.simulation.state().level.playhead.is_none() {
            self.idle = idle_snapshot(&self.start);
        }
    }

    /// Seeks to `tick` of a cutscene. The result does not depend on earlier seeks.
    pub(super) fn seek(&mut self, cutscene: usize, tick: u32) -> &SimulationSnapshot {
        self.timeline.take_if(|(shown, _)| *shown != cutscene);
        let first = || {
            (
                cutscene,
                SeekCache::new(
                    SimulationSnapshot::of_cutscene(&self.start, cutscene),
                    SNAPSHOT_BYTES,
                ),
            )
        };
        self.timeline.get_or_insert_with(first).1.seek(tick.into(), SimulationSnapshot::step)
    }

    /// The presenter, with the cutscene's current snapshot or else the idle one.
    pub(super) fn parts(
        &mut self,
        in_cutscene: bool,
    ) -> (&mut SimulationPresenter, &SimulationSnapshot) {
        let timeline = self.timeline.as_ref().filter(|_| in_cutscene);
        (&mut self.presenter, timeline.map_or(&self.idle, |(_, timeline)| timeline.state()))
    }
}

/// Takes out the triggers, so that the level is shown as it was made, and all that would wait for a
/// key in a cutscene.
fn stop_logic(level: &mut Level, mut rules: Arc<Rules>) -> Arc<Rules> {
    level.triggers.clear();
    level.intro.clear();
    level.dialogs.clear();
    for command in level.cutscenes.iter_mut().flat_map(|cutscene| &mut cutscene.commands) {
        if let CommandKind::Action(action) = &mut command.kind
            && Action::all_in(std::slice::from_ref(action))
                .any(|it| matches!(it, Action::Screen(_)))
        {
            **action = Action::Wait(0);
        }
    }
    if !rules.triggers.is_empty() {
        Arc::make_mut(&mut rules).triggers.clear();
    }
    rules
}

/// The view outside cutscenes, which shows the hidden things too.
fn idle_snapshot(start: &Simulation) -> SimulationSnapshot {
    let (level, mut start) = (&start.prepared().level, start.clone());
    let spawn = Action::Spawn { name: Some(Action::SUBJECT.into()), revives: false };
    for index in (0..level.things.len()).filter(|&index| level.things[index].hidden) {
        start.perform(&spawn, Some(index));
    }
    SimulationSnapshot::of_cutscene(&start, level.cutscenes.len() - 1)
}

fn bake_lightmap(level: &Level) -> Option<Grid<Rgb>> {
    (level.lighting.mode != LightMode::Off).then(|| twinray_level::bake_cells(level))
}
