//! The editor's file operations: open, save, close, import and recover.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use glam::IVec2;
use twinray_level::Transition;

use super::Editor;
use super::workspace::Workspace;
use crate::document::Edit;
use crate::modals::{FileBrowser, Modal};
use crate::project::{self, Project, UnsavedWork};
use crate::request::AfterClose;
use crate::tools::{PickRequest, Selection};

const NOTHING_OPEN: &str = "no level is open";
const GAME_CHANGED: &str = "game.toml has changed on disk. Use Save to overwrite it, or Save game as to keep both versions";
pub(super) const SAVE_FIRST: &str = "save this imported map as a level first";

impl Editor {
    /// Opens `project`. The clipboard, the palette, the look and the view carry over.
    pub(super) fn set_project(&mut self, project: Project) {
        self.preferences.add_recent(project.path());
        // This save is only in case of a crash. The save on exit reports any failure.
        self.preferences.save(&self.options.user_dirs).ok();
        let mut new = Workspace::new(project, &self.options);
        if let Some(mut old) = self.workspace.take() {
            old.catalogue.drop_thumbnails(self.images.get_mut());
            (new.preview.look, new.preview.view) = (old.preview.look, old.preview.view);
            new.playtest = old.playtest.take();
            // The clipboard and the palette name textures that another game may lack.
            if old.project.root() == new.project.root() {
                (new.tools.clipboard, new.tools.palette) = (old.tools.clipboard, old.tools.palette);
            }
        }
        self.workspace = Some(new);
        self.chrome.show_first_panels(self.preferences.views);
    }

    pub(super) fn close(&mut self, after_close: AfterClose) {
        self.finish_file_change();
        self.commit();
        match &self.workspace {
            Some(open) if open.is_dirty() => self.modals.push_front(Modal::Unsaved(after_close)),
            _ => self.force_close(after_close),
        }
    }

    /// Does `after_close` without asking. If that fails, the current level stays open.
    pub(super) fn force_close(&mut self, after_close: AfterClose) {
        // An interrupted import or export would leave half of its files.
        self.finish_writing();
        match after_close {
            AfterClose::Quit => self.has_quit = true,
            AfterClose::Open(path) => {
                self.try_or_report("That cannot be opened", |it| it.open(&path));
            }
            AfterClose::NewGame(folder, template) => {
                self.try_or_report("The game was not made", |it| {
                    project::new_game(&folder, template)?;
                    it.open(&folder)
                });
            }
            AfterClose::Recover(unsaved) => match unsaved
                .level()
                .context("the level's original path is unknown")
                .and_then(Project::open)
            {
                Ok(project) => {
                    self.attempt_recovery(unsaved, |it, work| it.recover(work, project));
                }
                Err(error) => {
                    let advice = "The work will be recovered as a new game, with whatever is left of the old one. Choose its folder next.";
                    let lines = vec![format!("{error:#}"), advice.into()];
                    self.modals.push_front(Modal::Browse(FileBrowser::rebuild(unsaved)));
                    self.modals.push_front(Modal::Message("That level cannot be opened", lines));
                }
            },
            AfterClose::Rebuild(unsaved, folder) => {
                self.attempt_recovery(unsaved, |it, work| it.open(&work.rebuild(&folder)?));
            }
        }
    }

    /// Runs `work`, and deletes the `unsaved` copy only if that succeeds.
    fn attempt_recovery(
        &mut self,
        unsaved: UnsavedWork,
        work: impl FnOnce(&mut Self, &UnsavedWork) -> anyhow::Result<()>,
    ) {
        self.try_or_report("The work was not recovered", |editor| {
            work(editor, &unsaved)
                .with_context(|| format!("It is still in {}", unsaved.folder.display()))?;
            unsaved.discard();
            Ok(())
        });
    }

    /// Applies the recovered work as one undo step, so undo shows the level as it was saved.
    fn recover(&mut self, unsaved: &UnsavedWork, mut project: Project) -> anyhow::Result<()> {
        project.compare_with(unsaved);
        let content = unsaved.content(&project)?;
        self.set_project(project);
        self.edit(Edit::Restore(Box::new(content)));
        let open = self.workspace.as_mut().context(NOTHING_OPEN)?;
        open.document.commit().map_err(anyhow::Error::msg)?;
        open.autosave_now(&self.options.wake)
    }

    /// Saves. It asks first if that would replace a file that has changed on disk and is not in
    /// `overwrite`.
    pub(super) fn save(
        &mut self,
        then: Option<AfterClose>,
        overwrite: &[PathBuf],
    ) -> anyhow::Result<()> {
        self.commit();
        let Some(open) = &mut self.workspace else { return Ok(()) };
        if open.project.is_imported() {
            self.modals.push_front(Modal::Browse(FileBrowser::save_level(&open.project)));
            return Ok(());
        }
        let content = open.document.for_saving();
        let plan = open.project.plan_save(open.project.path(), &content)?;
        if plan.conflict.files.iter().any(|file| !overwrite.contains(file)) {
            self.modals.push_front(Modal::Conflict(plan.conflict, then));
            return Ok(());
        }
        let has_moved = open.project.unsaved_shift(&content) != IVec2::ZERO;
        open.project.save(plan, &content)?;
        open.mark_saved();
        if has_moved {
            open.reload_catalogue(false, &self.options.wake);
        }
        self.status.info(&format!("Saved {}", open.project.file()));
        then.into_iter().for_each(|after_close| self.force_close(after_close));
        Ok(())
    }

    pub(super) fn save_level_as(&mut self, path: &Path) -> anyhow::Result<()> {
        let open = self.workspace.as_mut().context(NOTHING_OPEN)?;
        let (content, format) = (open.document.for_saving(), open.project.format_for(path)?);
        ensure!(!open.project.has_game_conflict(&content), GAME_CHANGED);
        let is_left_whole = path == open.project.path()
            || open.project.is_imported()
            || open.project.saved().level.validate_against(&content.rules).is_ok();
        ensure!(
            is_left_whole,
            "{} needs something that has been renamed or deleted in the game's data. Save it first, or use Save game as",
            open.project.file()
        );
        if path.parent() == Some(open.project.levels_folder()) && format == open.project.format() {
            let plan = open.project.plan_save(path, &content)?;
            ensure!(plan.conflict.files.iter().all(|file| file == path), GAME_CHANGED);
            open.project.save(plan, &content)?;
            open.mark_saved();
            open.reload_catalogue(false, &self.options.wake);
            self.preferences.add_recent(open.project.path());
        } else {
            open.project.save_game_data(&content)?;
            open.snapshot().convert(path)?;
            self.open(path)?;
        }
        self.status.info(&format!("Saved {}", path.display()));
        Ok(())
    }

    pub(super) fn save_game_as(&mut self, folder: &Path) -> anyhow::Result<()> {
        self.finish_writing();
        let snapshot = self.workspace.as_ref().context(NOTHING_OPEN)?.snapshot();
        project::make_empty_folder(folder)?;
        match self.open(&snapshot.write_game(folder)?) {
            Ok(()) => self.status.info(&format!("Saved the game in {}", folder.display())),
            // The copy is kept: it has replaced nothing, and may be the only way to get the work
            // onto a disk.
            Err(error) => {
                let kept = format!("Your work is in {}, and is still open here.", folder.display());
                let lines = vec![format!("{error:#}"), kept];
                self.modals.push_front(Modal::Message("The copy cannot be opened yet", lines));
            }
        }
        Ok(())
    }

    pub(super) fn new_level(
        &mut self,
        file: String,
        name: &str,
        size: IVec2,
        from: Option<IVec2>,
    ) -> anyhow::Result<()> {
        let open = self.workspace.as_mut().context(NOTHING_OPEN)?;
        ensure!(!open.project.is_imported(), SAVE_FIRST);
        let (path, level) = project::new_level(
            open.project.levels_folder(),
            &file,
            name,
            size,
            &open.document.content().rules,
        )?;
        let arrival = level.start;
        open.catalogue.add_level(file.clone(), level);
        match from {
            Some(cell) => {
                open.tools.pick_request = Some(PickRequest::Arrival(cell));
                self.edit(Edit::Link(Transition { cell, target: file, arrival, fade: true }));
            }
            None => self.close(AfterClose::Open(path)),
        }
        Ok(())
    }

    /// Reloads the level if another program has changed it, unless there are unsaved edits.
    pub(super) fn reload_if_changed(&mut self) {
        let Some(open) = &mut self.workspace else { return };
        let Some(&path) = open.project.changed_on_disk().first() else { return };
        let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if open.is_dirty() || open.document.in_transaction() {
            let is_conflict = path == open.project.path()
                || open.project.has_game_conflict(open.document.content());
            let condition = if is_conflict { "" } else { " if the level no longer fits it" };
            let line = format!("{file} has changed on disk; saving will ask first{condition}");
            return self.status.warn(&line);
        }
        match Project::open(open.project.path()) {
            Ok(project) => {
                open.document.load(project.saved().clone());
                open.document.keep_tiles(project.commented_tiles());
                open.file_changes.clear_steps();
                (open.project, open.tools.pick_request, open.tools.selection) =
                    (project, None, Selection::Nothing);
                open.mark_saved();
                self.status.info(&format!("Reloaded {file}"));
            }
            Err(error) => {
                self.status.warn(&format!("{file} has changed, and cannot be read: {error:#}"));
            }
        }
    }
}
