//! The editor's background tasks: starting a playtest, an export or a sound, and acting on results.

use std::path::PathBuf;

use twinray_bundle::{ExportOptions, ExportReport, RuntimeSearch, Target};
use twinray_sound::check_sound;

use super::Editor;
use crate::document::can_stand_at;
use crate::modals::Modal;
use crate::preview::rounded_pose_of;
use crate::project::{self, Playtest};

pub(super) const NOT_HEARD: &str = "The sound cannot be played";

impl Editor {
    pub(super) fn play_sound(&mut self, name: &str) -> anyhow::Result<()> {
        let Some(open) = &mut self.workspace else { return Ok(()) };
        let sound = open.project.game_files.sound(name)?;
        self.chrome.audio().preview(&sound);
        open.checking_sound.start(&self.options.wake, move || check_sound(&sound).err());
        Ok(())
    }

    pub(super) fn play(&mut self, from_camera: bool) {
        self.commit();
        if let Some(open) = &mut self.workspace {
            let mut snapshot = open.snapshot();
            if from_camera {
                let (level, pose) =
                    (&mut snapshot.content.level, rounded_pose_of(open.preview.viewpoint()));
                if !can_stand_at(level, pose.position) {
                    return self.status.warn("the camera is not in an open cell");
                }
                level.start = pose;
                // These belong to the level's own start.
                level.intro.clear();
                level.cutscenes.iter_mut().for_each(|cutscene| cutscene.autoplay = false);
            }
            open.preparing.start(&self.options.wake, move || Playtest::prepare(&snapshot));
        }
    }

    pub(super) fn export(
        &mut self,
        output: PathBuf,
        target: Target,
        zip: bool,
        runtime: Option<PathBuf>,
    ) {
        let Some(open) = &mut self.workspace else { return };
        // Starting another would lose the report of one that is under way.
        self.modals.extend(open.exporting.finish().map(export_message));
        let (snapshot, exporter) = (open.snapshot(), self.options.program.clone());
        let search = RuntimeSearch { exporter, game_type: None, named: runtime };
        let options = ExportOptions { target, zip, search };
        open.exporting
            .start(&self.options.wake, move || project::export(&snapshot, &output, &options));
    }

    /// Waits for the threads that write to the user's folders.
    pub(super) fn finish_writing(&mut self) {
        self.finish_file_change();
        let Some(open) = &mut self.workspace else { return };
        self.modals.extend(open.exporting.finish().map(export_message));
    }

    /// Collects the results of background tasks and file changes since the last frame.
    pub(super) fn poll(&mut self) {
        self.status.expire();
        self.temp_cleanup.poll();
        self.poll_file_change();
        let Some(open) = &mut self.workspace else { return };
        open.catalogue.poll(self.images.get_mut());
        open.sync_with_document(&self.options.wake);
        if let Err(error) = open.run_autosave(&self.options.wake) {
            self.status.warn(&format!("autosave failed: {error:#}"));
        }
        self.modals.extend(open.exporting.poll().map(export_message));
        let mut tell = |title, lines| self.modals.push_back(Modal::Message(title, lines));
        if let Some(error) = open.checking_sound.poll().flatten() {
            tell(NOT_HEARD, vec![error.to_string()]);
        }
        if let Some(outcome) = open.playtest.as_mut().and_then(Playtest::outcome) {
            open.playtest = None;
            outcome.unwrap_or_else(|stderr| tell("The playtest failed", vec![stderr]));
        }
        let started = open.preparing.poll().map(|prepared| {
            let (mut playtest, options) = (prepared?, &self.options);
            let flags = [&options.player_flags[..], &open.preview.player_flags()].concat();
            let started = playtest.start(&options.program, &flags, &options.wake);
            started.map(|()| playtest).map_err(|error| vec![format!("{error:#}")])
        });
        match started {
            Some(Ok(playtest)) => {
                open.playtest = Some(playtest);
                self.status.info("Playing a copy of the game");
            }
            Some(Err(errors)) => tell("The game cannot be played yet", errors),
            None => {}
        }
        self.status.activity = (open.exporting.is_running().then_some("Exporting…"))
            .or(open.preparing.is_running().then_some("Checking the game…"));
        // Half of a change of its own must not be taken for another program's.
        if !open.file_changes.is_running()
            && let Some(assets) = open.watcher.poll()
        {
            open.reload_catalogue(assets, &self.options.wake);
            self.reload_if_changed();
        }
    }
}

fn export_message(outcome: Result<ExportReport, Vec<String>>) -> Modal {
    match outcome {
        Ok(ExportReport { summary, warnings }) => {
            let warnings = warnings.iter().map(|warning| format!("Warning: {warning}"));
            Modal::Message("The game is exported", [summary].into_iter().chain(warnings).collect())
        }
        Err(errors) => Modal::Message("The game was not exported", errors),
    }
}
