//! The modals for creating and resizing a level.

use glam::IVec2;
use imgui::Ui;
use twinray_grid::{MAX_SIDE, Rect};

use super::paths::file_name_problem;
use super::{buttons, name_row};
use crate::document::Edit;
use crate::project::{MANIFEST, is_same_name};
use crate::request::Request;
use crate::theme;
use crate::widgets::row;

/// The modal that asks for a new level's name and size.
pub(crate) struct NewLevelModal {
    name: String,
    size: IVec2,
    /// The file names of the game's levels.
    taken: Vec<String>,
    /// The cell of the portal that will lead to the new level.
    from: Option<IVec2>,
}

impl NewLevelModal {
    pub(crate) fn new(taken: &[String], from: Option<IVec2>) -> Self {
        let mut names = (taken.len() + 1..).map(|number| format!("Level {number}"));
        let name = names.find(|name| !is_taken(taken, &file_for(name))).unwrap_or_default();
        Self { name, size: IVec2::new(16, 12), taken: taken.to_vec(), from }
    }

    /// Returns whether it stays open.
    pub(super) fn show(&mut self, ui: &Ui, requests: &mut Vec<Request>) -> bool {
        let is_entered = name_row(ui, "The name that players see.", &mut self.name, 60, false);
        size_row(ui, &mut self.size, 3);
        let file = file_for(&self.name);
        let refusal = if file == ".toml" || file == MANIFEST {
            Some("That is not a valid level name.".into())
        } else {
            let is_taken = is_taken(&self.taken, &file);
            file_name_problem(&file)
                .or_else(|| is_taken.then(|| "There is a level of that name already.".into()))
        };
        match &refusal {
            Some(refusal) => ui.text_colored(theme::WARNING, refusal),
            None => ui.text_disabled(format!("Its file will be {file}")),
        }
        let answer = buttons(ui, &["Create", "Cancel"], refusal.is_none());
        let answer = answer.or((is_entered && refusal.is_none()).then_some(0));
        if answer == Some(0) {
            let (name, size, from) = (self.name.trim().into(), self.size, self.from);
            requests.push(Request::NewLevel { file, name, size, from });
        }
        answer.is_none()
    }
}

/// The name of the file of a new level that is called `name`.
fn file_for(name: &str) -> String {
    let words = name.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    format!("{}.toml", Vec::from_iter(words).join("_").to_lowercase())
}

fn is_taken(levels: &[String], file: &str) -> bool {
    levels.iter().any(|level| is_same_name(level, file))
}

/// The modal that asks for a level's new size and anchor.
pub(crate) struct ResizeModal {
    old: IVec2,
    size: IVec2,
    /// The anchor of the old cells, from 0 to 2 on each axis.
    anchor: IVec2,
}

impl ResizeModal {
    pub(crate) fn new(size: IVec2) -> Self {
        Self { old: size, size, anchor: IVec2::ZERO }
    }

    /// Returns whether it stays open.
    pub(super) fn show(&mut self, ui: &Ui, requests: &mut Vec<Request>) -> bool {
        size_row(ui, &mut self.size, 1);
        row(ui, "Keep in place", "The side or corner that stays as it is.").with(|| {
            for anchor in twinray_grid::row_major(IVec2::ZERO, IVec2::splat(3)) {
                if anchor.x > 0 {
                    ui.same_line();
                }
                ui.radio_button(format!("##{anchor}"), &mut self.anchor, anchor);
            }
        });
        if self.size.cmplt(self.old).any() {
            ui.text_colored(theme::WARNING, "Anything outside the new size is deleted.");
        }
        let answer = buttons(ui, &["Resize", "Cancel"], self.size != self.old);
        if answer == Some(0) {
            let min = (self.old - self.size) * self.anchor / 2;
            requests.push(Request::Edit(Edit::Resize(Rect::from_size(min, self.size))));
        }
        answer.is_none()
    }
}

fn size_row(ui: &Ui, size: &mut IVec2, least: i32) {
    let range = || least..=MAX_SIDE;
    let row = row(ui, "Size", "Width and height. Drag, or double-click to type.").unit("cells");
    row.pair([&mut size.x, &mut size.y], [range(), range()]);
}
