//! The part of a file browser that shows one folder: its path and its entries.

use std::path::{Path, PathBuf};

use imgui::{ListClipper, MouseButton, StyleColor, Ui};
use lucide_icons::Icon;

use super::WIDTH;
use super::paths::{expand_typed_path, home_folder};
use crate::project::MANIFEST;
use crate::widgets::was_entered;
use crate::{controls, theme};

/// A folder's path, which can be typed, above a list of its entries.
#[derive(Clone)]
pub(super) struct FolderView {
    folder: PathBuf,
    /// The text in the path field.
    typed: String,
    /// Whether that text names a folder. While it does not, the last that it named is listed.
    is_found: bool,
    /// The folder's entries, subfolders first, or the error from listing it.
    entries: Result<Vec<FolderEntry>, String>,
    shows_file: fn(&Path) -> bool,
}

/// A file or a subfolder in the list. The field order is the sort order.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FolderEntry {
    pub(super) is_file: bool,
    lower_case: String,
    /// The name for display. It is lossy if the real name is not Unicode.
    pub(super) name: String,
    pub(super) path: PathBuf,
    pub(super) is_game: bool,
}

/// What the user did in a [`FolderView`] in one frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FolderEvent {
    /// They went to another folder.
    Moved,
    /// They pressed Enter in the path field.
    Entered,
    /// They clicked the entry of this index.
    Clicked(usize),
    DoubleClicked(usize),
}

impl FolderView {
    /// A view of `folder`, or else of the home folder. It lists the files that pass `shows_file`.
    pub(super) fn new(folder: Option<&Path>, shows_file: fn(&Path) -> bool) -> Self {
        let (typed, entries) = (String::new(), Ok(Vec::new()));
        let mut view = Self { folder: PathBuf::new(), typed, is_found: true, entries, shows_file };
        view.go_to(folder.map_or_else(home_folder, Path::to_owned));
        view
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(super) fn entries(&self) -> &[FolderEntry] {
        self.entries.as_deref().unwrap_or_default()
    }

    /// The path that `name` stands for: an entry's name, or a typed path. The error says why there
    /// is none.
    pub(super) fn path_of(&self, name: &str) -> Result<PathBuf, String> {
        let typed = expand_typed_path(name);
        if !self.is_found && !typed.is_absolute() {
            return Err("The folder at the top does not exist.".into());
        }
        let listed = self.entries().iter().find(|entry| entry.name == name);
        Ok(listed.map_or_else(|| self.folder.join(typed), |entry| entry.path.clone()))
    }

    pub(super) fn go_to(&mut self, folder: PathBuf) {
        self.typed = folder.to_string_lossy().into();
        self.list(folder);
    }

    fn list(&mut self, folder: PathBuf) {
        let entry = |path: PathBuf| {
            let (name, is_file) =
                (path.file_name()?.to_string_lossy().into_owned(), !path.is_dir());
            let is_shown = !name.starts_with('.') && (!is_file || (self.shows_file)(&path));
            let (lower_case, is_game) = (name.to_lowercase(), path.join(MANIFEST).is_file());
            is_shown.then_some(FolderEntry { is_file, lower_case, name, path, is_game })
        };
        let entries =
            std::fs::read_dir(&folder).map_err(|error| error.to_string()).map(|listing| {
                let mut entries =
                    Vec::from_iter(listing.flatten().filter_map(|it| entry(it.path())));
                entries.sort();
                entries
            });
        (self.entries, self.folder, self.is_found) = (entries, folder, true);
    }

    pub(super) fn show(
        &mut self,
        ui: &Ui,
        is_selected: impl Fn(usize, &FolderEntry) -> bool,
    ) -> Option<FolderEvent> {
        self.path_bar(ui).or(self.listing(ui, is_selected))
    }

    fn path_bar(&mut self, ui: &Ui) -> Option<FolderEvent> {
        let before = self.folder.clone();
        if controls::icon_button(ui, Icon::FolderUp, "Parent folder") {
            self.go_to(self.folder.parent().unwrap_or(&self.folder).into());
        }
        ui.same_line();
        if controls::icon_button(ui, Icon::House, "Your home folder") {
            self.go_to(home_folder());
        }
        ui.same_line();
        ui.set_next_item_width(WIDTH - ui.cursor_pos()[0]);
        if ui.input_text("##folder", &mut self.typed).build() {
            match expand_typed_path(&self.typed) {
                folder if folder.is_dir() => {
                    self.list(folder);
                    return Some(FolderEvent::Moved);
                }
                _ => self.is_found = false,
            }
        }
        let entered = was_entered(ui).then_some(FolderEvent::Entered);
        entered.or((self.folder != before).then_some(FolderEvent::Moved))
    }

    fn listing(
        &self,
        ui: &Ui,
        is_selected: impl Fn(usize, &FolderEntry) -> bool,
    ) -> Option<FolderEvent> {
        let _colour = ui.push_style_color(StyleColor::ChildBg, theme::FIELD);
        let _child = ui.child_window("entries").size([WIDTH - 16.0, 250.0]).border(true).begin()?;
        if let Err(error) = &self.entries {
            ui.text_colored(theme::WARNING, error);
        }
        // The release that ends a double click on a folder must not click what is in it.
        let _folder = ui.push_id(format!("in {}", self.folder.display()));
        let (entries, mut event) = (self.entries(), None);
        for index in ListClipper::new(entries.len() as i32).begin(ui).iter() {
            let (_id, index) = (ui.push_id_int(index), index as usize);
            let entry = &entries[index];
            let icon = match entry {
                FolderEntry { is_file: true, .. } => Icon::File,
                FolderEntry { is_game: true, .. } => Icon::Gamepad2,
                _ => Icon::Folder,
            };
            if controls::entry(ui, icon, &entry.name, is_selected(index, entry)) {
                event = Some(FolderEvent::Clicked(index));
            }
            if ui.is_item_hovered() && ui.is_mouse_double_clicked(MouseButton::Left) {
                event = Some(FolderEvent::DoubleClicked(index));
            }
        }
        event
    }
}
