//! The modals that rename, replace and delete an asset or a level.

use imgui::Ui;
use twinray_level::Sound;

use super::paths::file_name_problem;
use super::{buttons, name_row, scrolling_lines};
use crate::document::{DocumentContent, NewName};
use crate::project::{ContentId, ContentKind, FileChange, Project};
use crate::request::{FileRequest, Request};
use crate::theme;
use crate::widgets::{drop_down, row};

/// The longest name that can be typed, in characters.
const NAME_LENGTH: usize = 60;

/// An asset or a level, with what a change to it affects.
struct Subject {
    id: ContentId,
    /// A line for each file that uses it.
    uses: Vec<String>,
    /// What else is affected if its name goes.
    caution: Option<String>,
}

impl Subject {
    fn new(project: &Project, content: &DocumentContent, id: ContentId, deletes: bool) -> Self {
        let is_cue = Sound::CUES.contains(&&*id.name.to_lowercase());
        let caution = match id.kind {
            ContentKind::Level if !project.is_game() => Some(
                "It is in no game, so the saves that were made in it will not be found.".into(),
            ),
            ContentKind::Level => deletes.then(|| {
                "A player who saved in it will go on in the level that they came from.".into()
            }),
            ContentKind::SOUND if is_cue => Some(
                "The engine itself plays the sound of this name, and will no longer play yours."
                    .into(),
            ),
            _ => project
                .set_of(&id)
                .map(|set| format!("It is also a frame of {set}, which will lose it.")),
        };
        Self { uses: project.uses_of(&id, content), id, caution }
    }

    /// Lists its uses, under a `heading` if it has any.
    fn show_uses(&self, ui: &Ui, heading: &str) {
        if self.uses.is_empty() {
            return ui.text_disabled("No level uses it, and nor does the game data.");
        }
        ui.text(heading);
        scrolling_lines(ui, &self.uses);
    }

    fn show_caution(&self, ui: &Ui) {
        self.caution.iter().for_each(|line| ui.text_colored(theme::WARNING, line));
    }
}

/// The modal that asks for a new name.
pub(crate) struct RenameModal {
    subject: Subject,
    typed: String,
    /// The names that it cannot have, in lower case.
    taken: Vec<String>,
}

impl RenameModal {
    pub(crate) fn new(project: &Project, content: &DocumentContent, id: ContentId) -> Self {
        let mut taken = project.taken_names(id.kind);
        taken.retain(|name| *name != id.name.to_lowercase());
        Self {
            typed: id.split_name().0.into(),
            taken,
            subject: Subject::new(project, content, id, false),
        }
    }

    /// Returns whether it stays open.
    pub(super) fn show(&mut self, ui: &Ui, requests: &mut Vec<Request>) -> bool {
        ui.text(format!("Rename {}.", self.subject.id));
        let help = "The name of its file, with no extension.";
        let is_entered = name_row(ui, help, &mut self.typed, NAME_LENGTH, false);
        let name = self.new_name();
        match &name {
            Ok(name) => ui.text_disabled(format!("It will be {name}")),
            Err(refusal) => ui.text_colored(theme::WARNING, refusal),
        }
        self.subject.show_uses(ui, "These uses will follow:");
        if self.subject.id.kind == ContentKind::Level && self.subject.caution.is_none() {
            ui.text_disabled("Players' saves will follow too.");
        }
        self.subject.show_caution(ui);
        let name = name.ok().filter(|name| *name != self.subject.id.name);
        let answer = buttons(ui, &["Rename", "Cancel"], name.is_some());
        match name.filter(|_| answer == Some(0) || is_entered) {
            Some(name) => requests.push(change(FileChange::Rename(self.subject.id.clone(), name))),
            None => return answer.is_none(),
        }
        false
    }

    /// The name that has been typed, or why it cannot be used.
    fn new_name(&self) -> Result<String, String> {
        let (id, typed) = (&self.subject.id, self.typed.trim());
        let (lower_case, extension) = (typed.to_lowercase(), id.split_name().1);
        let ending = lower_case.rsplit_once('.').map_or("", |(_, ending)| ending);
        let name = format!("{typed}{extension}");
        if typed.is_empty() {
            Err("It needs a name.".into())
        } else if let Some(problem) = file_name_problem(typed) {
            Err(problem)
        } else if id.kind.extensions().contains(&ending) || ending == "glow" {
            Err(format!("Leave out the ending .{ending}"))
        } else if self.taken.contains(&name.to_lowercase()) {
            Err(format!("There is a {} of that name already.", id.noun()))
        } else {
            Ok(name)
        }
    }
}

/// The modal that asks what the uses of an asset or a level are to use instead.
pub(crate) struct UsesModal {
    subject: Subject,
    deletes: bool,
    others: Vec<String>,
    /// What happens to the uses if no other is chosen, unless one must be.
    default: Option<String>,
    other: Option<String>,
}

impl UsesModal {
    pub(crate) fn new(
        project: &Project,
        content: &DocumentContent,
        id: ContentId,
        deletes: bool,
    ) -> Self {
        let own = project.retarget(&id, |_| NewName::Kept).names;
        let mut others = project.names_of(id.kind);
        others.retain(|name| !own.contains_key(&name.to_lowercase()));
        let first_levels = [content, project.saved()].map(|it| &it.manifest.first_level);
        let default = match id.kind {
            _ if !deletes => None,
            _ if project.falls_back(&id) => Some(format!("The built-in {}", id.name)),
            ContentKind::Level if first_levels.contains(&&id.name) => None,
            _ => (!id.is_image()).then(|| "Nothing: remove these uses".into()),
        };
        Self {
            subject: Subject::new(project, content, id, deletes),
            deletes,
            others,
            default,
            other: None,
        }
    }

    pub(super) fn title(&self) -> &'static str {
        if self.deletes { "Delete" } else { "Replace its uses" }
    }

    /// Returns whether it stays open.
    pub(super) fn show(&mut self, ui: &Ui, requests: &mut Vec<Request>) -> bool {
        let Self { subject, default, other, .. } = self;
        let verb = if self.deletes { "Delete" } else { "Replace" };
        ui.text(format!("{verb} {}?", subject.id));
        subject.show_uses(ui, "It is used in:");
        if !subject.uses.is_empty() {
            let shown = other.as_deref().or(default.as_deref()).unwrap_or("Choose one");
            let options = || default.iter().chain(&self.others).cloned().collect();
            let row = row(ui, "Use instead", "What those places will use.");
            if let Some((index, name)) = row.with(|| drop_down(ui, "other", shown, options)) {
                *other = (index > 0 || default.is_none()).then_some(name);
            }
        }
        if other.is_some() && subject.id.kind == ContentKind::Level {
            ui.text("Portals keep their arrival positions. Problems lists any that are in a wall.");
        }
        if self.deletes {
            subject.show_caution(ui);
            ui.text_disabled("Its files are kept among the game's backups, so it can be undone.");
        }
        let needs_no_other = self.deletes && (subject.uses.is_empty() || default.is_some());
        let answer = buttons(ui, &[verb, "Cancel"], other.is_some() || needs_no_other);
        if answer == Some(0) {
            requests.push(change(match (subject.id.clone(), other.take()) {
                (id, Some(other)) if !self.deletes => FileChange::ReplaceUses(id, other),
                (id, other) => FileChange::Delete(id, other),
            }));
        }
        answer.is_none()
    }
}

fn change(change: FileChange) -> Request {
    Request::Files(FileRequest::Change(change))
}
