//! The handling of requests, and of the edits among them.

use glam::IVec2;
use twinray_level::Rules;

use super::Editor;
use super::tasks::NOT_HEARD;
use crate::catalogue::OtherLevels;
use crate::document::{Document, DocumentContent, Edit, ObjectId, Renaming, shift_arrival};
use crate::modals::Modal;
use crate::preview::FreeCamera;
use crate::project::FileChange;
use crate::request::{FileRequest, Request};
use crate::tools::Selection;

const NOT_SAVED: &str = "The level was not saved";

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
        if let Some(change) = rename_in_files(&edit, &open.project.saved().rules) {
            return self.perform_file_request(FileRequest::Change(change));
        }
        if let Edit::Rules(_, renamings) = &edit {
            renamings.iter().for_each(|renaming| open.tools.follow(renaming));
        }
        let refusal = match &edit {
            Edit::Rules(rules, _) => check_others(&open.catalogue.other_levels, rules).err(),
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
}

/// The change to make in place of `edit`, if that renames one of the entries of the `saved` rules.
/// Other levels and players' saves may have such a name.
fn rename_in_files(edit: &Edit, saved: &Rules) -> Option<FileChange> {
    let Edit::Rules(_, renamings) = edit else { return None };
    let [Renaming { table, from, to: Some(to) }] = &renamings[..] else { return None };
    let change = FileChange::RenameEntry { table: *table, from: from.clone(), to: to.clone() };
    saved.names(*table).contains(from).then_some(change)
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
