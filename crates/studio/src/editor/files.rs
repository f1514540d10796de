//! Opening, saving and leaving a level, so that no work is lost on the way.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use glam::IVec2;
use twinray_formats::AssetKind;
use twinray_level::Transition;

use super::Editor;
use super::perform::NOT_SAVED;
use super::workspace::Workspace;
use crate::dialogs::{Browser, Dialog};
use crate::document::Edit;
use crate::hand::{Quest, Selection};
use crate::project::{self, Leftover, Project};
use crate::request::Departure;

const NOTHING_OPEN: &str = "no level is open";
const SAVE_FIRST: &str = "save this imported map as a level first";

impl Editor {
    /// Makes `project` the open one. The clipboard, the palette and the way of looking carry over.
    pub(super) fn take_up(&mut self, project: Project) {
        self.memory.note_recent(project.path());
        // This is only in case of a crash. A failure is reported when it is stored on closing.
        self.memory.store(&self.options.home).ok();
        let mut new = Workspace::new(project, &self.options);
        if let Some(mut old) = self.workspace.take() {
            old.catalogue.drop_thumbnails(self.pictures.get_mut());
            (new.preview.look, new.preview.view) = (old.preview.look, old.preview.view);
            new.playtest = old.playtest.take();
            // Another game may lack the textures that these name.
            if old.project.root() == new.project.root() {
                (new.hand.clip, new.hand.palette) = (old.hand.clip, old.hand.palette);
            }
        }
        self.workspace = Some(new);
        self.chrome.show_first_panels(self.memory.views);
    }

    pub(super) fn leave(&mut self, departure: Departure) {
        self.settle();
        match &self.workspace {
            Some(open) if open.is_dirty() => self.dialogs.push_front(Dialog::Unsaved(departure)),
            _ => self.depart(departure),
        }
    }

    /// The open level stays as it is unless the next one opens.
    pub(super) fn depart(&mut self, departure: Departure) {
        match departure {
            Departure::Quit => self.has_quit = true,
            Departure::Open(path) => self.attempt("That cannot be opened", |it| it.open(&path)),
            Departure::NewGame(folder, template) => self.attempt("The game was not made", |it| {
                project::new_game(&folder, template)?;
                it.open(&folder)
            }),
            Departure::Recover(leftover) => match Project::open(leftover.level()) {
                Ok(project) => {
                    self.attempt_recovery(leftover, |it, work| it.recover(work, project));
                }
                Err(error) => {
                    let advice = "The work will be recovered as a new game, with whatever is left of the old one. Choose its folder next.";
                    let lines = vec![format!("{error:#}"), advice.into()];
                    self.dialogs.push_front(Dialog::Browse(Browser::rebuild(leftover)));
                    self.dialogs.push_front(Dialog::Message("That level cannot be opened", lines));
                }
            },
            Departure::Rebuild(leftover, folder) => {
                self.attempt_recovery(leftover, |it, work| it.open(&work.rebuild(&folder)?));
            }
        }
    }

    /// The `leftover` goes only once `work` has put it somewhere else.
    fn attempt_recovery(
        &mut self,
        leftover: Leftover,
        work: impl FnOnce(&mut Self, &Leftover) -> anyhow::Result<()>,
    ) {
        self.attempt("The work was not recovered", |editor| {
            work(editor, &leftover)
                .with_context(|| format!("It is still in {}", leftover.folder.display()))?;
            leftover.discard();
            Ok(())
        });
    }

    /// The recovered work is one step, so undo shows the level as it was saved.
    fn recover(&mut self, leftover: &Leftover, mut project: Project) -> anyhow::Result<()> {
        project.compare_with(leftover);
        let content = leftover.content(&project)?;
        self.take_up(project);
        self.edit(Edit::Restore(Box::new(content)));
        let open = self.workspace.as_mut().context(NOTHING_OPEN)?;
        open.document.settle().map_err(anyhow::Error::msg)?;
        open.autosave_now(&self.options.wake)
    }

    pub(super) fn save(&mut self, then: Option<Departure>, overwrite: bool) {
        self.settle();
        let Some(open) = &mut self.workspace else { return };
        if open.project.is_imported() {
            return self.dialogs.push_front(Dialog::Browse(Browser::save_level(&open.project)));
        }
        let content = open.document.for_saving();
        let conflicts = open.project.conflicts(&content);
        if !overwrite && !conflicts.is_empty() {
            let files = conflicts.into_iter().map(Path::to_owned).collect();
            return self.dialogs.push_front(Dialog::Conflict(files, then));
        }
        self.attempt(NOT_SAVED, |editor| {
            let open = editor.workspace.as_mut().context(NOTHING_OPEN)?;
            open.project.save(&content)?;
            open.mark_saved();
            editor.status.say(&format!("Saved {}", open.project.file()));
            then.into_iter().for_each(|departure| editor.depart(departure));
            Ok(())
        });
    }

    pub(super) fn save_level_as(&mut self, path: PathBuf) -> anyhow::Result<()> {
        let open = self.workspace.as_mut().context(NOTHING_OPEN)?;
        let (content, line) = (open.document.for_saving(), format!("Saved {}", path.display()));
        let is_in_conflict =
            open.project.conflicts(&content).iter().any(|it| it.ends_with(project::MANIFEST));
        ensure!(
            !is_in_conflict,
            "game.toml has changed on disk. Save asks before it writes over that, and Save game as keeps both"
        );
        let is_left_whole = path == open.project.path()
            || open.project.is_imported()
            || open.project.saved().level.validate_against(&content.rules).is_ok();
        ensure!(
            is_left_whole,
            "{} needs something that has been renamed or deleted in the game's data. Save it first, or use Save game as",
            open.project.file()
        );
        let is_beside = path.parent() == Some(open.project.levels_folder());
        if is_beside && path.extension() == open.project.path().extension() {
            open.project.save_as(path, &content)?;
            open.mark_saved();
            open.reread(false, &self.options.wake);
            self.memory.note_recent(open.project.path());
        } else {
            open.project.save_game_data(&content)?;
            open.snapshot().convert(&path)?;
            self.open(&path)?;
        }
        self.status.say(&line);
        Ok(())
    }

    pub(super) fn save_game_as(&mut self, folder: &Path) -> anyhow::Result<()> {
        let snapshot = self.workspace.as_ref().context(NOTHING_OPEN)?.snapshot();
        project::make_empty_folder(folder)?;
        self.open(&snapshot.write_game(folder)?)?;
        self.status.say(&format!("Saved the game in {}", folder.display()));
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
        let (path, level) = project::new_level(open.project.levels_folder(), &file, name, size)?;
        let arrival = level.start;
        open.catalogue.add_level(file.clone(), level);
        match from {
            Some(cell) => {
                open.hand.quest = Some(Quest::Arrival(cell));
                self.edit(Edit::Link(Transition { cell, target: file, arrival, fade: true }));
            }
            None => self.leave(Departure::Open(path)),
        }
        Ok(())
    }

    pub(super) fn import(&mut self, file: &Path) -> anyhow::Result<()> {
        let open = self.workspace.as_mut().context("make or open a game first")?;
        ensure!(!open.project.is_imported(), SAVE_FIRST);
        let picture = if open.panels.content.shows_sprites() {
            AssetKind::Sprite
        } else {
            AssetKind::Texture
        };
        let kind = project::kind_of(file, picture)
            .context("pictures are PNG or BMP, and sounds are WAV or Ogg")?;
        let name = project::import(&open.project, file, kind)?;
        open.reread(true, &self.options.wake);
        open.panels.content.point_at(kind, &name);
        self.status.say(&format!("Imported {name} into {}", kind.folder()));
        Ok(())
    }

    /// Loads the level again if something else has changed it, unless there are unsaved edits.
    pub(super) fn follow_disk(&mut self) {
        let Some(open) = &mut self.workspace else { return };
        let Some(file) = open.project.changed_on_disk().pop().and_then(Path::file_name) else {
            return;
        };
        let file = file.to_string_lossy().into_owned();
        if open.is_dirty() || open.document.is_mid_gesture() {
            return self
                .status
                .object(&format!("{file} has changed on disk; saving will ask first"));
        }
        match Project::open(open.project.path()) {
            Ok(project) => {
                open.document.load(project.saved().clone());
                (open.project, open.hand.quest, open.hand.selection) =
                    (project, None, Selection::Nothing);
                open.mark_saved();
                self.status.say(&format!("Reloaded {file}"));
            }
            Err(error) => {
                self.status.object(&format!("{file} has changed, and cannot be read: {error:#}"));
            }
        }
    }
}
