//! The panels. Each reads the document through a [`Desk`], and changes it only by asking.

mod chrome;
mod content;
mod cutscenes;
pub(crate) mod form;
mod game_data;
mod game_view;
mod host;
mod inspector;
mod map;
mod menu;
mod naming;
mod outliner;
mod problems;
mod shortcuts;
mod status;
mod toolbar;
mod welcome;

use imgui::{StyleVar, Ui, WindowFlags};
use twinray_level::{Level, Rules};

pub(crate) use self::chrome::Chrome;
pub(crate) use self::host::{Services, Wishes};
pub(crate) use self::status::Status;
pub(crate) use self::welcome::welcome;
use crate::catalogue::Catalogue;
use crate::document::{Document, Edit};
use crate::hand::Hand;
use crate::memory::{Memory, Views};
use crate::preview::Preview;
use crate::project::Project;
use crate::raw;
use crate::request::Request;

/// What a panel is lent for a frame.
pub(crate) struct Desk<'a> {
    pub(crate) ui: &'a Ui,
    pub(crate) document: &'a Document,
    pub(crate) project: &'a Project,
    pub(crate) catalogue: &'a Catalogue,
    pub(crate) host: Services<'a>,
    pub(crate) is_dirty: bool,
    pub(crate) hand: &'a mut Hand,
    pub(crate) requests: &'a mut Vec<Request>,
}

impl<'a> Desk<'a> {
    fn level(&self) -> &'a Level {
        self.document.level()
    }

    fn rules(&self) -> &'a Rules {
        &self.document.content().rules
    }

    /// The level in `file`, if it has been read.
    fn room(&self, file: &str) -> Option<&'a Level> {
        let other = || self.catalogue.rooms.get(file)?.as_ref().ok();
        if file == self.project.file() { Some(self.level()) } else { other() }
    }

    fn ask(&mut self, request: Request) {
        self.requests.push(request);
    }

    fn edit(&mut self, edit: Edit) {
        self.ask(Request::Edit(edit));
    }

    /// Says in the status bar why something was not done.
    fn object(&mut self, reason: &str) {
        self.ask(Request::Object(reason.into()));
    }
}

/// What the panels keep between frames.
#[derive(Default)]
pub(crate) struct Panels {
    pub(crate) map: map::Map,
    pub(crate) game_view: game_view::GameView,
    pub(crate) content: content::Content,
    outliner: outliner::Outliner,
    inspector: inspector::Inspector,
    cutscenes: cutscenes::Cutscenes,
}

impl Panels {
    pub(crate) fn show(
        &mut self,
        desk: &mut Desk<'_>,
        preview: &mut Preview,
        chrome: &mut Chrome,
        memory: &Memory,
    ) {
        let (ui, views) = (desk.ui, memory.views);
        let panel = |name: &'static str| ui.window(name).focus_on_appearing(false);
        let canvas = |name| {
            let _padding = ui.push_style_var(StyleVar::WindowPadding([4.0, 4.0]));
            panel(name).scroll_bar(false).scrollable(false).begin()
        };
        let wants_map = views != Views::Game || desk.hand.quest.is_some();
        if let Some(_window) = wants_map.then(|| canvas(raw::MAP)).flatten() {
            self.map.show(desk, preview);
        }
        self.game_view.hide();
        if let Some(_window) = (views != Views::Map).then(|| canvas(raw::GAME_VIEW)).flatten() {
            self.game_view.show(desk, preview, memory.animate);
        }
        panel(raw::OUTLINER).build(|| self.outliner.show(desk));
        panel(raw::INSPECTOR).build(|| self.inspector.show(desk, preview));
        panel(raw::CONTENT).build(|| self.content.show(desk));
        problems::window(desk, preview);
        if chrome.shows_game_data {
            panel(raw::GAME_DATA)
                .opened(&mut chrome.shows_game_data)
                .build(|| game_data::rules(desk));
        }
        if chrome.shows_dialogs {
            panel(raw::DIALOGS)
                .opened(&mut chrome.shows_dialogs)
                .build(|| game_data::dialogs(desk));
        }
        let timeline = chrome.shows_timeline.then(|| {
            let window = panel(raw::TIMELINE).flags(WindowFlags::NO_SCROLLBAR);
            window.opened(&mut chrome.shows_timeline).build(|| self.cutscenes.show(desk, preview))
        });
        chrome.is_timeline_seen = timeline.flatten().is_some();
        if !chrome.is_timeline_seen {
            self.cutscenes.hide(desk, preview);
        }
        self.cutscenes.sound(preview, chrome);
        chrome.bring_forward(ui);
    }

    /// Whether the picture changes on every frame, with no input.
    pub(crate) fn is_moving(&self) -> bool {
        self.game_view.is_flying || self.cutscenes.is_playing()
    }
}
