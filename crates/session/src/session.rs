//! The session: a simulation, the files that it is played from, and its recording.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use twinray_formats::{Error, GameFiles, LoadedLevel, ReplayEntry, ReplayWriter, Save};
use twinray_game::{Event, Hooks, Input, PreparedLevel, RulesVersion, Simulation};
use twinray_level::Difficulty;

use crate::{Result, fallback};

/// A running game: a simulation and its files. A method that fails leaves the game as it was.
#[derive(Debug)]
pub struct Session {
    /// `None` if not even the game's folder could be read.
    game_files: Option<GameFiles>,
    /// The file that a new game begins in.
    first: String,
    loaded: Arc<LoadedLevel>,
    simulation: Simulation,
    /// The recording, or why it has stopped.
    recorder: Option<Result<ReplayWriter>>,
    notices: Vec<String>,
    /// The errors of triggers that have been reported, so that one in every tick is reported once.
    logic_errors: BTreeSet<String>,
}

impl Session {
    /// A new game in the first level of `game_files`.
    pub fn start(game_files: GameFiles, difficulty: Difficulty) -> Result<Self> {
        let loaded = game_files.load(&game_files.first())?;
        Ok(Self::in_level(Some(game_files), loaded, difficulty))
    }

    /// A new game in the fallback level, for when the first level cannot be loaded. It restarts in
    /// the fallback level, and a [`reload`](Self::reload) tries the first level again.
    pub fn fallback(game_files: Option<GameFiles>, difficulty: Difficulty) -> Result<Self> {
        Ok(Self::in_level(game_files, fallback::level()?, difficulty))
    }

    fn in_level(
        game_files: Option<GameFiles>,
        loaded: LoadedLevel,
        difficulty: Difficulty,
    ) -> Self {
        Self {
            game_files,
            first: loaded.file.clone(),
            simulation: Simulation::new(prepare(&loaded), difficulty),
            notices: warnings_of(&loaded),
            loaded: Arc::new(loaded),
            recorder: None,
            logic_errors: BTreeSet::new(),
        }
    }

    /// The game's files.
    pub fn game_files(&self) -> Option<&GameFiles> {
        self.game_files.as_ref()
    }

    /// Sets the files of a session that began with none. The next [`reload`](Self::reload) tries them.
    pub fn set_game_files(&mut self, game_files: GameFiles) {
        self.game_files = Some(game_files);
    }

    /// The simulation.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// The current level with its assets. It is a new `Arc` whenever a level has been entered,
    /// restarted, restored or reloaded, which tells the caller to rebuild its scene.
    pub fn loaded(&self) -> &Arc<LoadedLevel> {
        &self.loaded
    }

    /// Takes the lines for standard error: warnings about the levels that were entered, and errors
    /// from loading, recording and triggers.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// Runs one tick, and loads the level that it asks for.
    pub fn tick(&mut self, input: &Input, hooks: &mut dyn Hooks) {
        // A new game's `start` triggers have run before its first tick.
        self.note_logic_errors();
        self.simulation.tick(input, hooks);
        if let Some(file) = self.simulation.requested_level() {
            let loaded = self.load(file);
            let outcome =
                self.simulation.finish_load(loaded.as_ref().map(prepare).map_err(Error::to_string));
            match (outcome, loaded) {
                (Ok(()), Ok(loaded)) => self.set_loaded(loaded),
                (outcome, _) => {
                    self.notices.extend(outcome.err().map(|why| format!("error: {why}")));
                }
            }
        }
        self.note_logic_errors();
        self.add_to_recording(|recorder, session| {
            recorder.write(&ReplayEntry::tick(*input, &session.simulation))
        });
    }

    /// Stops interpolation, so that frames show the end of the last tick until the next one.
    pub fn reset_interpolation(&mut self) {
        self.simulation.reset_interpolation();
    }

    /// Starts again from the first level, with a fade from black if it `fades_in`.
    pub fn new_game(&mut self, difficulty: Difficulty, fades_in: bool) -> Result<()> {
        let loaded = self.load(&self.first)?;
        self.set_simulation(Simulation::new(prepare(&loaded), difficulty));
        if fades_in {
            self.simulation.fade_in();
        }
        self.set_loaded(loaded);
        self.add_to_recording(|recorder, _| {
            recorder.write(&ReplayEntry::NewGame { difficulty, fades_in })
        });
        Ok(())
    }

    /// A save of the current state. It is never paused.
    pub fn save(&self) -> Save {
        let mut save = self.snapshot();
        save.state.paused = false;
        save
    }

    /// Resumes from `save`. If its level has been deleted from the game, the player goes on in the
    /// level that they came from, or else in the first.
    pub fn restore(&mut self, save: Save) -> Result<()> {
        let (loaded, is_elsewhere) = self.level_for(&save)?;
        let resume = if is_elsewhere { Simulation::resume_elsewhere } else { Simulation::resume };
        let resumed =
            resume(prepare(&loaded), save.state.with_present_names(&loaded.rules.saved_names));
        self.set_simulation(resumed.map_err(|damage| Error::new("the save", damage))?);
        self.set_loaded(loaded);
        self.record_snapshot();
        Ok(())
    }

    /// Reads the present level again after an edit, and returns whether it had changed.
    pub fn reload(&mut self) -> Result<bool> {
        let files_to_retry =
            self.game_files.as_ref().filter(|_| self.loaded.file == Save::FALLBACK_LEVEL);
        if let Some(first) = files_to_retry.map(GameFiles::first) {
            let loaded = self.load(&first)?;
            self.set_simulation(Simulation::new(
                prepare(&loaded),
                self.simulation.state().difficulty,
            ));
            self.first = first;
            self.set_loaded(loaded);
        } else {
            let loaded = self.load(&self.loaded.file)?;
            if loaded == *self.loaded {
                return Ok(false);
            }
            self.simulation.reload(prepare(&loaded));
            self.set_loaded(loaded);
        }
        self.record_snapshot();
        Ok(true)
    }

    /// Writes a replay to `path` from here on, with any new games and restores.
    pub fn record(&mut self, path: &Path) -> Result<()> {
        let (state, prepared) = (self.simulation.state(), self.simulation.prepared());
        let (difficulty, mut recorder) =
            (state.difficulty, ReplayWriter::create(path, self.simulation.version())?);
        let is_new = prepared.file == self.first
            && state == Simulation::new(prepared.clone(), difficulty).state();
        if is_new {
            recorder.write(&ReplayEntry::NewGame { difficulty, fades_in: false })?;
        } else {
            recorder.write_save(&self.snapshot())?;
        }
        recorder.flush()?;
        self.recorder = Some(Ok(recorder));
        Ok(())
    }

    /// Ends the recording, if there is one. Only now does it replace an older replay. It is an
    /// error if the recording has failed at any time.
    pub fn stop_recording(&mut self) -> Result<()> {
        self.recorder.take().map_or(Ok(()), |recorder| recorder?.finish())
    }

    /// Uses the rules of `version` from now on, in this game and in later ones.
    pub(super) fn set_version(&mut self, version: RulesVersion) {
        self.simulation.set_version(version);
    }

    pub(super) fn warn(&mut self, warning: &Error) {
        self.notices.push(format!("warning: {warning}"));
    }

    fn note_logic_errors(&mut self) {
        for event in self.simulation.events() {
            if let Event::LogicError(text) = event
                && self.logic_errors.insert(text.clone())
            {
                self.notices.push(format!("error: {text}"));
            }
        }
    }

    fn set_simulation(&mut self, mut simulation: Simulation) {
        simulation.set_version(self.simulation.version());
        self.simulation = simulation;
    }

    fn snapshot(&self) -> Save {
        let (level, name) = (self.simulation.prepared().saved_name(), &self.loaded.level.name);
        let state = self.simulation.state().clone();
        Save::new(level, name.clone(), state.with_saved_names(&self.loaded.rules.saved_names))
    }

    fn load(&self, file: &str) -> Result<LoadedLevel> {
        match &self.game_files {
            _ if file == Save::FALLBACK_LEVEL => fallback::level(),
            Some(game_files) => game_files.load(file),
            None => Err(Error::new(file, "cannot be loaded, since its game cannot be read")),
        }
    }

    /// The level that `save` goes on in, and whether that is another than it was made in.
    fn level_for(&self, save: &Save) -> Result<(LoadedLevel, bool)> {
        let Some(files) = self.game_files.as_ref().filter(|_| save.level != Save::FALLBACK_LEVEL)
        else {
            return Ok((self.load(&save.level)?, false));
        };
        let loader = files.loader();
        if let Some(file) = loader.saved_level(&save.level)? {
            return Ok((loader.load(&file)?, false));
        }
        if let Some(lone) = self.renamed_lone_level(save) {
            return Ok((lone, false));
        }
        if files.is_lone_level() {
            return Ok((loader.load(&save.level)?, false));
        }
        let previous = save.state.previous_level.as_deref();
        let previous = previous.map_or(Ok(None), |name| loader.saved_level(name))?;
        Ok((loader.load(&previous.unwrap_or_else(|| files.first()))?, true))
    }

    /// The lone level that is being played, if `save` was made in it under another name.
    fn renamed_lone_level(&self, save: &Save) -> Option<LoadedLevel> {
        let first =
            self.game_files.as_ref().filter(|files| !files.is_game())?.load(&self.first).ok()?;
        save.state.level.has_layout_of(&prepare(&first)).then_some(first)
    }

    fn set_loaded(&mut self, loaded: LoadedLevel) {
        if loaded.warnings != self.loaded.warnings {
            self.notices.extend(warnings_of(&loaded));
        }
        self.loaded = Arc::new(loaded);
    }

    fn record_snapshot(&mut self) {
        self.add_to_recording(|recorder, session| recorder.write_save(&session.snapshot()));
    }

    /// Adds to the recording, if there is one. A recording that fails stops, and the game goes on.
    fn add_to_recording(&mut self, add: impl FnOnce(&mut ReplayWriter, &Self) -> Result<()>) {
        if let Some(Ok(mut recorder)) = self.recorder.take_if(|recorder| recorder.is_ok()) {
            let outcome = add(&mut recorder, self);
            if let Err(error) = &outcome {
                self.notices.push(format!("error: {error}; the recording has stopped"));
            }
            self.recorder = Some(outcome.map(|()| recorder));
        }
    }
}

fn prepare(loaded: &LoadedLevel) -> Arc<PreparedLevel> {
    let LoadedLevel { file, level, rules, other_variables, .. } = loaded;
    let mut prepared = PreparedLevel::new(file, level.clone(), rules.clone());
    prepared.other_variables.clone_from(other_variables);
    // Only TOML levels and EBLN rooms have cutscenes, and an EBLN room can have any extension.
    prepared.key_cutscene_moves_player =
        !Path::new(file).extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
    Arc::new(prepared)
}

fn warnings_of(loaded: &LoadedLevel) -> Vec<String> {
    loaded.warnings.iter().map(|warning| format!("warning: {warning}")).collect()
}
