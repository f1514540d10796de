//! The file browser, for choosing a file or a new folder. It needs no native file dialog.

use std::path::{Path, PathBuf};

use imgui::Ui;
use twinray_bundle::{Target, holds_export};

use super::folder_view::{FolderEvent, FolderView};
use super::paths::{expand_typed_path, file_name_problem};
use super::{buttons, is_enter_pressed, name_row};
use crate::project::{GameTemplate, MANIFEST, Project, UnsavedWork, has_extension};
use crate::request::{AfterClose, Request};
use crate::theme;
use crate::widgets::row;

/// The operation that a file browser chooses a path for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum BrowserMode {
    Open,
    NewGame(GameTemplate),
    SaveLevel,
    SaveGame,
    Export { target: Target, zip: bool },
    Rebuild,
}

impl BrowserMode {
    /// What the first button does with a path that is nothing special.
    fn usual_confirmation(self) -> Confirmation {
        match self {
            Self::Open => Confirmation::Open,
            Self::NewGame(_) | Self::Rebuild => Confirmation::Create,
            Self::SaveLevel | Self::SaveGame => Confirmation::Save,
            Self::Export { .. } => Confirmation::Export,
        }
    }

    /// The test of whether a file is listed.
    fn file_filter(self) -> fn(&Path) -> bool {
        const LEVELS: [&str; 10] =
            ["toml", "dat", "tmx", "tmj", "ldtk", "ldtkl", "json", "cub", "txt", "map"];
        match self {
            Self::Open => |file| LEVELS.iter().any(|it| has_extension(file, it)),
            Self::SaveLevel => |file| has_extension(file, "toml") || has_extension(file, "dat"),
            _ => |_| false,
        }
    }
}

/// What the first button does with the path that has been chosen.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Confirmation {
    Open,
    EnterFolder,
    Create,
    Save,
    ReplaceFile,
    Export,
    UpdateExport,
}

impl Confirmation {
    fn label(self) -> &'static str {
        match self {
            Self::Open => "Open",
            Self::EnterFolder => "Open folder",
            Self::Create => "Create",
            Self::Save => "Save",
            Self::ReplaceFile => "Replace",
            Self::Export => "Export",
            Self::UpdateExport => "Update",
        }
    }
}

/// The modal for choosing a file or a new folder.
pub(crate) struct FileBrowser {
    mode: BrowserMode,
    view: FolderView,
    name: String,
    /// The text in the field for runtimes, in `Export` mode.
    runtimes: String,
    /// The work to recover, in `Rebuild` mode.
    unsaved: Option<UnsavedWork>,
}

impl FileBrowser {
    pub(crate) fn open(near: Option<&Project>) -> Self {
        Self::new(BrowserMode::Open, near.map(Project::levels_folder), "")
    }

    pub(crate) fn new_game(near: Option<&Project>) -> Self {
        Self::new(
            BrowserMode::NewGame(GameTemplate::Empty),
            near.and_then(|it| it.root().parent()),
            "My game",
        )
    }

    pub(crate) fn save_level(project: &Project) -> Self {
        let file = Path::new(&project.file()).with_extension("toml");
        Self::new(BrowserMode::SaveLevel, Some(project.levels_folder()), &file.to_string_lossy())
    }

    pub(crate) fn save_game(project: &Project) -> Self {
        Self::beside_game(BrowserMode::SaveGame, project.root(), "copy")
    }

    pub(crate) fn export(project: &Project) -> Self {
        let mode = BrowserMode::Export { target: Target::HOST, zip: false };
        Self::beside_game(mode, project.root(), Target::HOST.word())
    }

    pub(crate) fn rebuild(unsaved: UnsavedWork) -> Self {
        let root = unsaved.root().unwrap_or(Path::new("My game"));
        let browser = Self::beside_game(BrowserMode::Rebuild, root, "recovered");
        Self { unsaved: Some(unsaved), ..browser }
    }

    fn beside_game(mode: BrowserMode, root: &Path, ending: &str) -> Self {
        let name = root.file_name().unwrap_or_default().to_string_lossy();
        Self::new(mode, root.parent().filter(|it| it.is_dir()), &format!("{name} {ending}"))
    }

    fn new(mode: BrowserMode, folder: Option<&Path>, name: &str) -> Self {
        let view = FolderView::new(folder, mode.file_filter());
        Self { mode, view, name: name.into(), runtimes: String::new(), unsaved: None }
    }

    pub(super) fn title(&self) -> &'static str {
        match self.mode {
            BrowserMode::Open => "Open a game or a level",
            BrowserMode::NewGame(_) => "New game",
            BrowserMode::SaveLevel => "Save the level as",
            BrowserMode::SaveGame => "Save the game as",
            BrowserMode::Export { .. } => "Export the game",
            BrowserMode::Rebuild => "Recover as a new game",
        }
    }

    /// Whether it chooses something that exists, and not a new name.
    fn picks_existing(&self) -> bool {
        self.mode == BrowserMode::Open
    }

    fn go_to(&mut self, folder: PathBuf) {
        self.view.go_to(folder);
        if self.picks_existing() {
            self.name.clear();
        }
    }

    /// Acts on an `event` of the folder's view. Returns whether it confirms the choice.
    fn handle(&mut self, event: FolderEvent) -> bool {
        match event {
            FolderEvent::Moved if self.picks_existing() => self.name.clear(),
            FolderEvent::Moved | FolderEvent::Entered => {}
            FolderEvent::Clicked(index) => {
                let entry = &self.view.entries()[index];
                if self.picks_existing() || entry.is_file {
                    self.name = entry.name.clone();
                }
            }
            FolderEvent::DoubleClicked(index) => {
                let entry = &self.view.entries()[index];
                if entry.is_file || entry.is_game && self.picks_existing() {
                    return self.picks_existing();
                }
                self.go_to(entry.path.clone());
            }
        }
        false
    }

    /// Returns whether it stays open.
    pub(super) fn show(&mut self, ui: &Ui, requests: &mut Vec<Request>) -> bool {
        let event = self.view.show(ui, |_, entry| entry.name == self.name);
        let is_selected = event.is_some_and(|event| self.handle(event));
        let takes_keys = event == Some(FolderEvent::Entered);
        let is_entered = name_row(ui, "A name, or a full path.", &mut self.name, 4096, takes_keys);
        self.option_rows(ui);
        let (path, confirmation) = (self.path(), self.confirmation());
        match &confirmation {
            Err(refusal) => ui.text_colored(theme::WARNING, refusal),
            Ok(Confirmation::ReplaceFile) => {
                ui.text_colored(theme::WARNING, "That file exists, and will be replaced.");
            }
            Ok(Confirmation::UpdateExport) => {
                ui.text_disabled("That holds an earlier export, which will be updated.");
            }
            Ok(_) => ui.text_disabled(path.to_string_lossy()),
        }
        let confirmation = confirmation.ok();
        let label = confirmation.unwrap_or(self.mode.usual_confirmation()).label();
        let answer = buttons(ui, &[label, "Cancel"], confirmation.is_some());
        let is_confirmed = answer == Some(0) || is_entered || is_selected;
        match confirmation.filter(|_| is_confirmed) {
            None => return answer.is_none(),
            // Enter must not replace a file, since a name may be typed in haste.
            Some(Confirmation::ReplaceFile) if is_enter_pressed(ui) => {}
            Some(Confirmation::EnterFolder) => self.go_to(path),
            Some(_) => {
                requests.push(self.request(path));
                return false;
            }
        }
        true
    }

    /// The rows for a new game's template, or for an export's options.
    fn option_rows(&mut self, ui: &Ui) {
        if let BrowserMode::NewGame(template) = &mut self.mode {
            let choices = [
                (GameTemplate::Empty, "An empty level"),
                (GameTemplate::Blank, "A blank game"),
                (GameTemplate::Starter, "A small game"),
                (GameTemplate::Demo, "The demo"),
            ];
            row(
                ui,
                "Start from",
                "A blank game has none of the built-in enemies, weapons, art or sounds.",
            )
            .choice(template, &choices);
        }
        if let BrowserMode::Export { target, zip } = &mut self.mode {
            let labels = ["Linux", "Windows", "macOS", "The web"];
            let choices = Vec::from_iter(Target::ALL.into_iter().zip(labels));
            let earlier = *target;
            row(ui, "For", "The system that players have.").choice(target, &choices);
            // Each target gets a folder of its own.
            if let Some(game) = self.name.strip_suffix(earlier.word()) {
                self.name = format!("{game}{}", target.word());
            }
            row(ui, "Zip archive", "One file in that folder, to upload or to send.").flag(zip);
            let help =
                "A folder of runtimes, or one runtime's file. Leave it empty for Studio's own.";
            row(ui, "Runtime", help).text(&mut self.runtimes, 4096);
        }
    }

    fn path(&self) -> PathBuf {
        let path = self.view.path_of(&self.name).unwrap_or_default();
        let is_level = has_extension(&path, "toml") || has_extension(&path, "dat");
        if self.mode == BrowserMode::SaveLevel && !is_level {
            path.with_added_extension("toml")
        } else {
            path
        }
    }

    /// What the first button would do, or the reason why it is disabled.
    fn confirmation(&self) -> Result<Confirmation, String> {
        self.view.path_of(&self.name)?;
        let path = self.path();
        let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        match self.mode {
            BrowserMode::Open if path.is_file() || path.join(MANIFEST).is_file() => {
                Ok(Confirmation::Open)
            }
            BrowserMode::Open if path.is_dir() && !self.name.is_empty() => {
                Ok(Confirmation::EnterFolder)
            }
            BrowserMode::Open => Err("Choose a game's folder or a level's file.".into()),
            _ if self.name.trim().is_empty() => Err("That is not a valid file name.".into()),
            _ if let Some(problem) = file_name_problem(name) => Err(problem),
            BrowserMode::SaveLevel if name.eq_ignore_ascii_case(MANIFEST) => {
                Err("That name is reserved for the game's data.".into())
            }
            BrowserMode::SaveLevel if path.exists() => Ok(Confirmation::ReplaceFile),
            BrowserMode::SaveLevel => Ok(Confirmation::Save),
            // The export itself refuses to replace a file that is not an earlier archive.
            BrowserMode::Export { zip: true, .. } => Ok(Confirmation::Export),
            BrowserMode::Export { .. } if holds_export(&path) => Ok(Confirmation::UpdateExport),
            _ if path.exists() && !path.read_dir().is_ok_and(|mut it| it.next().is_none()) => {
                Err("That exists already; choose a new name.".into())
            }
            mode => Ok(mode.usual_confirmation()),
        }
    }

    fn request(&mut self, path: PathBuf) -> Request {
        match self.mode {
            BrowserMode::Open => Request::Close(AfterClose::Open(path)),
            BrowserMode::NewGame(template) => Request::Close(AfterClose::NewGame(path, template)),
            BrowserMode::SaveLevel => Request::SaveLevelAs(path),
            BrowserMode::SaveGame => Request::SaveGameAs(path),
            BrowserMode::Export { target, zip } => {
                let typed = Some(self.runtimes.trim()).filter(|text| !text.is_empty());
                let runtime = typed.map(|text| self.view.folder().join(expand_typed_path(text)));
                Request::Export { output: path, target, zip, runtime }
            }
            BrowserMode::Rebuild => {
                let unsaved = self.unsaved.take().expect("it is asked for once, as it closes");
                Request::Close(AfterClose::Rebuild(unsaved, path))
            }
        }
    }
}
