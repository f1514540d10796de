//! The editor's side of importing, renaming, replacing and deleting assets and levels, and of
//! renaming entries of `game.toml` and variables.
//!
//! The files are changed on another thread, while a modal keeps the document as it is. Each change
//! then becomes a step of the document's history, and undoing that step undoes the files too.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, ensure};
use twinray_formats::AssetKind;
use twinray_level::record::Reference;
use twinray_shell::BackgroundTask;

use super::Editor;
use super::files::SAVE_FIRST;
use super::workspace::Workspace;
use crate::document::{Document, DocumentContent};
use crate::modals::{
    ClashModal, ImportBrowser, Modal, OldBackupsModal, RenameModal, SystemChooser, UsesModal,
};
use crate::project::{
    Backup, ChangeReport, ContentId, ContentKind, FileChange, ImportBatch, ImportTarget, MANIFEST,
    is_same_name, kind_of, prune_backups,
};
use crate::request::{AfterClose, ContentCommand, FileRequest, Request};
use crate::tools::{Placeable, Selection, Tool};

const NOT_IMPORTED: &str = "Nothing was imported";

/// The change to a game's files that is under way, and those that the history has.
#[derive(Default)]
pub(super) struct FileChanges {
    job: BackgroundTask<JobResult>,
    /// The modal that blocks the editor during the job stays until this is dropped.
    blocker: Option<Arc<()>>,
    /// The backup that takes each step's files to their other state, by the step's version.
    steps: BTreeMap<u64, Backup>,
}

enum JobResult {
    Checked(anyhow::Result<ImportBatch>),
    /// The title for an error, and the change.
    Changed(&'static str, HistoryEffect, anyhow::Result<Box<ChangeReport>>),
}

/// What a change does to the document's history.
enum HistoryEffect {
    /// It adds a step with this label.
    Adds(&'static str),
    /// It undoes or redoes, with this function, the step of this version.
    Travels(fn(&mut Document) -> bool, u64),
}

impl FileChanges {
    pub(super) fn is_running(&self) -> bool {
        self.job.is_running()
    }

    /// Forgets the steps, when the document's history is cleared.
    pub(super) fn clear_steps(&mut self) {
        self.steps.clear();
    }
}

impl Editor {
    pub(super) fn perform_file_request(&mut self, request: FileRequest) {
        let title = match &request {
            FileRequest::Change(change) => change.failure(),
            FileRequest::Ask(..) => "That cannot be changed",
            _ => NOT_IMPORTED,
        };
        self.finish_file_change();
        self.commit();
        self.try_or_report(title, |editor| {
            let open = editor.workspace.as_ref().context("Make or open a game first.")?;
            ensure!(!open.project.is_imported(), SAVE_FIRST);
            match request {
                FileRequest::Choose { is_folder } => editor.choose(open.import_target(), is_folder),
                FileRequest::Import(paths, target) => editor.check_import(paths, target),
                FileRequest::Ask(command, id) => editor.ask(command, id),
                FileRequest::Change(change) => editor.start_change(change),
            }
            Ok(())
        });
    }

    /// Imports the files that have been dropped, or opens a lone level or game.
    pub(super) fn take_dropped_files(&mut self) {
        let is_for_import = |path: &PathBuf| {
            let is_folder = path.is_dir() && !path.join(MANIFEST).exists();
            kind_of(path, ContentKind::TEXTURE).is_some() || is_folder && self.workspace.is_some()
        };
        let request = match &self.dropped[..] {
            [] => return,
            // They wait, since a question that is on the screen is about the game as it is now.
            _ if !self.modals.is_empty() => return,
            all if all.iter().any(is_for_import) => {
                let target = self.workspace.as_ref().map(Workspace::import_target);
                let target = target.unwrap_or(ImportTarget::New(ContentKind::TEXTURE));
                Request::Files(FileRequest::Import(all.into(), target))
            }
            [first, ..] => Request::Close(AfterClose::Open(first.clone())),
        };
        self.dropped.clear();
        self.requests.insert(0, request);
    }

    /// Has the user choose what to import, in the system's dialog if there is one.
    fn choose(&mut self, target: ImportTarget, is_folder: bool) {
        let folder = self.preferences.import_folder();
        let browser = ImportBrowser::new(folder, target, is_folder);
        self.modals.push_back(match &self.file_dialog {
            Some(dialog) => Modal::Choose(SystemChooser::open(dialog, browser, &self.options.wake)),
            None => Modal::Import(browser),
        });
    }

    fn ask(&mut self, command: ContentCommand, id: ContentId) {
        let Some(open) = &self.workspace else { return };
        let (project, content) = (&open.project, open.document.for_saving());
        let modal = match command {
            ContentCommand::ReplaceFile => return self.choose(ImportTarget::Replacing(id), false),
            ContentCommand::Rename => Modal::Rename(RenameModal::new(project, &content, id)),
            ContentCommand::ReplaceUses | ContentCommand::Delete => {
                let deletes = command == ContentCommand::Delete;
                Modal::Uses(UsesModal::new(project, &content, id, deletes))
            }
        };
        self.modals.push_back(modal);
    }

    fn check_import(&mut self, paths: Vec<PathBuf>, target: ImportTarget) {
        let Some(project) = self.workspace.as_ref().map(|it| it.project.clone()) else { return };
        if let Some(folder) = paths.first().and_then(|path| path.parent()) {
            self.preferences.set_import_folder(folder);
            // This save is only in case of a crash. The save on exit reports any failure.
            self.preferences.save(&self.options.user_dirs).ok();
        }
        self.start_job(move || JobResult::Checked(project.prepare_import(&paths, &target)));
    }

    fn start_change(&mut self, change: FileChange) {
        let Some(open) = &self.workspace else { return };
        let effect = HistoryEffect::Adds(change.label());
        self.start_change_with(change, open.document.content().clone(), effect);
    }

    fn start_change_with(
        &mut self,
        change: FileChange,
        content: DocumentContent,
        effect: HistoryEffect,
    ) {
        let Some(project) = self.workspace.as_ref().map(|it| it.project.clone()) else { return };
        self.start_job(move || {
            let title = change.failure();
            JobResult::Changed(title, effect, project.change_files(change, content).map(Box::new))
        });
    }

    fn start_job(&mut self, job: impl FnOnce() -> JobResult + Send + 'static) {
        // An export copies the game's files, and must not see half of a change.
        self.finish_writing();
        let Some(open) = &mut self.workspace else { return };
        let blocker = open.file_changes.blocker.insert(Arc::new(()));
        self.modals.push_front(Modal::Wait(Arc::downgrade(blocker)));
        open.file_changes.job.start(&self.options.wake, job);
    }

    /// Starts to take the next step of the history, if that is a change to files, and returns whether
    /// it is. `step` undoes or redoes it, and `back` does the opposite.
    pub(super) fn travel_over_files(
        &mut self,
        step: fn(&mut Document) -> bool,
        back: fn(&mut Document) -> bool,
    ) -> bool {
        self.finish_file_change();
        let Some(Workspace { document, file_changes, .. }) = &mut self.workspace else {
            return false;
        };
        let start = document.version();
        if file_changes.steps.is_empty() || !step(document) {
            return false;
        }
        // A step is known by the later of the versions on its two sides.
        let version = start.max(document.version());
        let found = file_changes.steps.get(&version);
        let found = found.map(|backup| (backup.clone(), document.content().clone()));
        back(document);
        let Some((backup, content)) = found else { return false };
        let effect = HistoryEffect::Travels(step, version);
        self.start_change_with(FileChange::Undo(backup), content, effect);
        true
    }

    /// Acts on the job's result, if that is ready.
    pub(super) fn poll_file_change(&mut self) {
        let Some(open) = &mut self.workspace else { return };
        let result = open.file_changes.job.poll();
        open.file_changes.blocker.take_if(|_| !open.file_changes.job.is_running());
        result.into_iter().for_each(|result| self.end_job(result));
    }

    /// Waits for the job, and for any that follows it with no question.
    pub(super) fn finish_file_change(&mut self) {
        while let Some(open) = self.workspace.as_mut().filter(|it| it.file_changes.is_running()) {
            open.file_changes.blocker = None;
            open.file_changes.job.finish().into_iter().for_each(|result| self.end_job(result));
        }
    }

    fn end_job(&mut self, result: JobResult) {
        match result {
            JobResult::Checked(batch) => self.try_or_report(NOT_IMPORTED, |editor| {
                match batch? {
                    batch if batch.items.is_empty() => {
                        editor.modals.push_back(Modal::Message(NOT_IMPORTED, batch.refusals));
                    }
                    batch if batch.items.iter().any(|item| item.clash.is_some()) => {
                        editor.modals.push_back(Modal::Clash(ClashModal::new(batch)));
                    }
                    batch => editor.start_change(FileChange::Import(batch)),
                }
                Ok(())
            }),
            JobResult::Changed(title, effect, report) => {
                self.try_or_report(title, |editor| report.map(|it| editor.adopt(effect, *it)));
            }
        }
    }

    /// Brings the document and the panels up to date with a change that has been made.
    fn adopt(&mut self, effect: HistoryEffect, report: ChangeReport) {
        let Some(open) = &mut self.workspace else { return };
        let was_saved = !open.is_dirty();
        open.follow_in_tools(&report);
        let ChangeReport { backup, used_up, project, content, notes, .. } = report;
        let (document, line) = (&mut open.document, backup.description().to_owned());
        let version = match effect {
            HistoryEffect::Adds(label) => {
                document.push_step(content, label);
                // Restoring files may have put back an earlier text of the level.
                if was_saved && !project.holds(&document.for_saving()) {
                    document.undo();
                    document.push_step(project.saved().clone(), label);
                }
                self.status.info(&format!("{line}. Ctrl+Z undoes it."));
                document.version()
            }
            HistoryEffect::Travels(step, version) => {
                step(document);
                used_up.into_iter().for_each(Backup::discard);
                self.status.info(&line);
                version
            }
        };
        open.file_changes.steps.insert(version, backup);
        open.project = project;
        if open.project.holds(&open.document.for_saving()) {
            open.mark_saved();
        }
        open.reload_catalogue(true, &self.options.wake);
        let levels = open.project.levels_folder();
        self.preferences.recent.retain(|path| path.parent() != Some(levels) || path.exists());
        self.preferences.add_recent(open.project.path());
        if !notes.is_empty() {
            let lines = [format!("{line}.")].into_iter().chain(notes).collect();
            self.modals.push_back(Modal::Message("Done, in part", lines));
        }
        self.prune_backups();
    }

    /// Keeps the game's backups within their limits. Those that the history needs stay.
    fn prune_backups(&mut self) {
        let Some(open) = &self.workspace else { return };
        let root = open.project.root();
        let old = prune_backups(root, &Vec::from_iter(open.file_changes.steps.values()));
        if !old.is_empty() && !self.asked_about_backups.iter().any(|game| game == root) {
            self.asked_about_backups.push(root.into());
            self.modals.push_back(Modal::OldBackups(OldBackupsModal::new(old)));
        }
    }
}

impl Workspace {
    /// What a file that is imported now becomes.
    fn import_target(&self) -> ImportTarget {
        ImportTarget::New(self.panels.content.image_kind())
    }

    /// Leaves no tool with the name of an asset that has gone, and shows what has been imported.
    fn follow_in_tools(&mut self, report: &ChangeReport) {
        let tools = &mut self.tools;
        let textures = report.project.game_files.asset_names(AssetKind::Texture);
        for name in tools.palette.textures_mut() {
            report.retargets.iter().for_each(|it| _ = it.follow_name(Reference::Texture, name));
            if !textures.iter().any(|known| is_same_name(known, name)) {
                *name = textures.first().cloned().unwrap_or_default();
            }
        }
        if let Some(renaming) = &report.renaming {
            tools.follow(renaming);
            tools.clipboard = None;
            if tools.tool == Tool::Paste {
                tools.set_tool(Tool::Select);
            }
        } else if report.added.is_empty() || !report.retargets.is_empty() {
            (tools.clipboard, tools.pick_request) = (None, None);
            tools.selection = Selection::Nothing;
            if matches!(tools.tool, Tool::Paste | Tool::Place(Placeable::Decoration(_))) {
                tools.set_tool(Tool::Select);
            }
        }
        self.panels.content.reveal(&report.added);
    }
}
