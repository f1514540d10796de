//! The handling of requests, and of the results of background tasks.

use std::path::PathBuf;

use glam::IVec2;
use twinray_bundle::{ExportOptions, ExportReport, RuntimeSearch, Target};
use twinray_level::record::Reference;
use twinray_level::{Level, NameUse, Rules};
use twinray_sound::check_sound;

use super::Editor;
use crate::catalogue::OtherLevels;
use crate::document::{
    Document, DocumentContent, Edit, ObjectId, Renaming, can_stand_at, shift_arrival,
};
use crate::modals::Modal;
use crate::preview::{FreeCamera, rounded_pose_of};
use crate::project::{self, FileChange, Playtest};
use crate::request::{FileRequest, Request};
use crate::tools::Selection;

const NOT_SAVED: &str = "The level was not saved";
const NOT_HEARD: &str = "The sound cannot be played";

impl Editor {
    pub(super) fn perform(&mut self, request: Request) {
        match request {
            Request::Edit(edit) => self.edit(edit),
            Request::Rollback => {
                self.workspace.iter_mut().for_each(|open| open.document.rollback());
            }
            Request::Reopen { version } => {
                self.workspace.iter_mut().for_each(|open| open.document.reopen(version));
            }
            Request::Undo => self.undo_or_redo(Document::undo, Document::redo),
            Request::Redo => self.undo_or_redo(Document::redo, Document::undo),
            Request::Warn(line) => self.status.warn(&line),
            Request::OpenModal(modal) => self.modals.push_back(modal),
            Request::ShowPanel(panel) => self.chrome.show(panel),
            Request::SetViews(views) => {
                self.preferences.views = views;
                self.chrome.show_views(views);
            }
            Request::Animate(is_on) => self.preferences.animate = is_on,
            Request::ToggleTimeline => self.chrome.toggle_timeline(),
            Request::ResetLayout => self.chrome.reset_layout(),
            Request::LookFrom(pose) => {
                if let Some(open) = &mut self.workspace {
                    *open.preview.free_camera() = FreeCamera::standing(open.document.level(), pose);
                }
            }
            Request::PlaySound(name) => {
                self.try_or_report(NOT_HEARD, |it| it.play_sound(&name));
            }
            Request::Playtest { from_camera } => self.play(from_camera),
            Request::Close(after_close) => self.close(after_close),
            Request::ForceClose(after_close) => self.force_close(after_close),
            Request::Save { then, overwrite } => {
                self.try_or_report(NOT_SAVED, |it| it.save(then, &overwrite));
            }
            Request::SaveLevelAs(path) => {
                self.try_or_report(NOT_SAVED, |it| it.save_level_as(&path));
            }
            Request::SaveGameAs(folder) => {
                self.try_or_report(NOT_SAVED, |it| it.save_game_as(&folder));
            }
            Request::Export { output, target, zip, runtime } => {
                self.export(output, target, zip, runtime);
            }
            Request::EditSheet(kind, name) => self.edit_sheet(kind, &name),
            Request::Files(request) => self.perform_file_request(request),
            Request::NewLevel { file, name, size, from } => {
                self.try_or_report("The level was not made", |it| {
                    it.new_level(file, &name, size, from)
                });
            }
        }
    }

    /// Runs `work`, and shows any error in a modal called `title`.
    pub(super) fn try_or_report(
        &mut self,
        title: &'static str,
        work: impl FnOnce(&mut Self) -> anyhow::Result<()>,
    ) {
        if let Err(error) = work(self) {
            self.modals.push_front(Modal::Message(title, vec![format!("{error:#}")]));
        }
    }

    pub(super) fn edit(&mut self, edit: Edit) {
        let Some(open) = &mut self.workspace else { return };
        if let Some(change) = rename_in_files(&edit, &open.catalogue.other_levels) {
            return self.perform_file_request(FileRequest::Change(change));
        }
        let refusal = match &edit {
            Edit::Rules(rules, _) => check_others(&open.catalogue.other_levels, rules).err(),
            Edit::RenameVariable { from, .. } => {
                check_variable_is_unshared(&open.catalogue.other_levels, from).err()
            }
            _ => None,
        };
        let shift = if let Edit::Resize(area) = &edit { Some(-area.min) } else { None };
        if let Err(reason) = refusal.map_or_else(|| open.document.apply(edit), Err) {
            self.status.warn(&reason);
        } else if let Some(shift) = shift {
            self.move_own_arrivals(shift);
        }
    }

    /// Shifts the arrivals of the portals that lead back into the open level, by `shift` cells.
    fn move_own_arrivals(&mut self, shift: IVec2) {
        let Some(open) = &self.workspace else { return };
        let mut content = open.document.content().clone();
        content.level.edit_arrivals(|target, arrival| {
            if open.project.game_files.leads_to_first(target) {
                arrival.position = shift_arrival(arrival.position, shift);
            }
        });
        self.edit(Edit::Restore(Box::new(content)));
    }

    /// Commits the open transaction, and reports if it is rolled back.
    pub(super) fn commit(&mut self) {
        let Some(open) = &mut self.workspace else { return };
        let before = open.document.committed_rules().clone();
        let fits = |content: &DocumentContent| {
            if content.rules.prefabs != before.prefabs {
                check_others(&open.catalogue.other_levels, &content.rules)?;
            }
            open.project.can_hold(content)
        };
        match open.document.commit_if(fits).as_deref() {
            Ok([]) => {}
            Ok([first, others @ ..]) => self.status.warn(&match others.len() {
                0 => format!("{first}. Select the part to fill it in"),
                1 => format!("{first}, and so is 1 more. The parts are marked with *"),
                more => format!("{first}, and so are {more} more. The parts are marked with *"),
            }),
            Err(reason) => self.status.warn(&format!("that was undone: {reason}")),
        }
    }

    fn undo_or_redo(&mut self, step: fn(&mut Document) -> bool, back: fn(&mut Document) -> bool) {
        self.commit();
        if self.travel_over_files(step, back) {
            return;
        }
        let Some(open) = &mut self.workspace else { return };
        let count = |document: &Document| ObjectId::all(document.level()).count();
        let before = count(&open.document);
        step(&mut open.document);
        open.tools.pick_request = None;
        // An object's id is a list index, so the selected ids may now mean other objects.
        if count(&open.document) != before {
            open.tools.selection = Selection::Nothing;
        }
    }

    fn play_sound(&mut self, name: &str) -> anyhow::Result<()> {
        let Some(open) = &mut self.workspace else { return Ok(()) };
        let sound = open.project.game_files.sound(name)?;
        self.chrome.audio().preview(&sound);
        open.checking_sound.start(&self.options.wake, move || check_sound(&sound).err());
        Ok(())
    }

    fn play(&mut self, from_camera: bool) {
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
            self.status.info("Checking the game…");
        }
    }

    fn export(&mut self, output: PathBuf, target: Target, zip: bool, runtime: Option<PathBuf>) {
        let Some(open) = &mut self.workspace else { return };
        // Starting another would lose the report of one that is under way.
        self.modals.extend(open.exporting.finish().map(export_message));
        let (snapshot, exporter) = (open.snapshot(), self.options.program.clone());
        let search = RuntimeSearch { exporter, game_type: None, named: runtime };
        let options = ExportOptions { target, zip, search };
        open.exporting
            .start(&self.options.wake, move || project::export(&snapshot, &output, &options));
        self.status.info("Exporting…");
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
            Some(Err(faults)) => tell("The game cannot be played yet", faults),
            None => {}
        }
        // Half of a change of its own must not be taken for another program's.
        if !open.file_changes.is_running()
            && let Some(assets) = open.watcher.poll()
        {
            open.reload_catalogue(assets, &self.options.wake);
            self.reload_if_changed();
        }
    }
}

/// The change to make in place of `edit`, if that renames a prefab that other `levels` place.
fn rename_in_files(edit: &Edit, levels: &OtherLevels) -> Option<FileChange> {
    let Edit::Rules(_, renamings) = edit else { return None };
    let [Renaming { table: Reference::Prefab, from, to: Some(to) }] = &renamings[..] else {
        return None;
    };
    let mut instances = levels.values().flatten().flat_map(|level| &level.instances);
    let is_placed = instances.any(|instance| instance.prefab == *from);
    is_placed.then(|| FileChange::RenamePrefab { from: from.clone(), to: to.clone() })
}

/// Checks that the levels which are not open are valid by `rules`.
fn check_others(levels: &OtherLevels, rules: &Rules) -> Result<(), String> {
    levels.iter().try_for_each(|(file, level)| {
        match level.as_ref().map(|it| it.validate_against(rules)) {
            Ok(Err(problem)) => Err(format!("that change would break {file}: {problem}")),
            _ => Ok(()),
        }
    })
}

/// Checks that none of the `levels` which are not open uses the variable `name`.
fn check_variable_is_unshared(levels: &OtherLevels, name: &str) -> Result<(), String> {
    let is_use = |it: &NameUse| it.reference.noun() == "variable" && it.name == name;
    let uses_it = |level: &Level| level.name_uses().iter().any(is_use);
    match levels.iter().find(|(_, level)| level.as_ref().is_ok_and(uses_it)) {
        Some((file, _)) => {
            Err(format!("that change would break {file}, which uses the variable too"))
        }
        None => Ok(()),
    }
}

fn export_message(outcome: Result<ExportReport, Vec<String>>) -> Modal {
    match outcome {
        Ok(ExportReport { summary, warnings }) => {
            let warnings = warnings.iter().map(|warning| format!("Warning: {warning}"));
            Modal::Message("The game is exported", [summary].into_iter().chain(warnings).collect())
        }
        Err(faults) => Modal::Message("The game was not exported", faults),
    }
}
