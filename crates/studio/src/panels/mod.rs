//! The panels. Each reads the document through a [`PanelContext`], and changes it only through
//! requests.

mod chrome;
mod content;
mod content_menu;
mod game_data;
mod game_view;
mod host;
mod inspector;
mod labels;
mod map;
mod menu;
mod outliner;
mod prefabs;
mod problems;
mod shortcuts;
mod status;
mod timeline;
mod toolbar;
mod welcome;

use imgui::{StyleVar, Ui, WindowFlags};
use twinray_level::{Level, Rules};

pub(crate) use self::chrome::WindowChrome;
pub(crate) use self::host::{EditorServices, WidgetRequests};
pub(crate) use self::status::StatusBar;
pub(crate) use self::welcome::welcome;
use crate::catalogue::AssetCatalogue;
use crate::document::{Document, Edit};
use crate::panel_names;
use crate::preferences::{Preferences, ViewLayout};
use crate::preview::LevelPreview;
use crate::project::Project;
use crate::request::Request;
use crate::tools::ToolState;
use crate::widgets::WidgetHost;

/// The context that a panel gets for one frame: the document, the tools and the request queue.
pub(crate) struct PanelContext<'a> {
    pub(crate) ui: &'a Ui,
    pub(crate) document: &'a Document,
    pub(crate) project: &'a Project,
    pub(crate) catalogue: &'a AssetCatalogue,
    pub(crate) host: EditorServices<'a>,
    pub(crate) is_dirty: bool,
    pub(crate) tools: &'a mut ToolState,
    pub(crate) requests: &'a mut Vec<Request>,
}

impl<'a> PanelContext<'a> {
    fn level(&self) -> &'a Level {
        self.document.level()
    }

    fn rules(&self) -> &'a Rules {
        &self.document.content().rules
    }

    /// The level in `file`, if it has been read.
    fn find_level(&self, file: &str) -> Option<&'a Level> {
        let other = || self.catalogue.other_levels.get(file)?.as_ref().ok();
        if file == self.project.file() { Some(self.level()) } else { other() }
    }

    fn request(&mut self, request: Request) {
        self.requests.push(request);
    }

    fn edit(&mut self, edit: Edit) {
        let edited = self.tools.edited_prefab.filter(|&it| edit.is_to_parts_of(it, self.level()));
        self.request(Request::Edit(match edited {
            Some(instance) => Edit::InPrefab(instance, edit.into()),
            None => edit,
        }));
    }

    /// Starts the pick on the map that a field of `panel` has just asked for, if one has.
    fn sync_map_pick(&mut self, panel: &'static str) {
        if self.host.widget_requests.sync_map_pick(panel, &mut self.tools.pick_request) {
            self.request(Request::ShowPanel(panel_names::MAP));
        }
    }

    /// Shows a warning in the status bar.
    fn warn(&mut self, reason: &str) {
        self.request(Request::Warn(reason.into()));
    }
}

/// The state of all panels, which is kept between frames.
#[derive(Default)]
pub(crate) struct Panels {
    pub(crate) map: map::MapPanel,
    pub(crate) game_view: game_view::GameView,
    pub(crate) content: content::ContentBrowser,
    outliner: outliner::Outliner,
    inspector: inspector::Inspector,
    timeline: timeline::TimelinePanel,
}

impl Panels {
    pub(crate) fn show(
        &mut self,
        ctx: &mut PanelContext<'_>,
        preview: &mut LevelPreview,
        chrome: &mut WindowChrome,
        preferences: &Preferences,
    ) {
        let (ui, views) = (ctx.ui, preferences.views);
        let panel = |name: &'static str| ui.window(name).focus_on_appearing(false);
        let bare_panel = |name| {
            let _padding = ui.push_style_var(StyleVar::WindowPadding([4.0, 4.0]));
            panel(name).scroll_bar(false).scrollable(false).begin()
        };
        ctx.tools.hovered = None;
        let selected = ctx.tools.selection.instance(ctx.level());
        ctx.tools.edited_prefab.take_if(|instance| selected != Some(*instance));
        let wants_map = views != ViewLayout::Game || ctx.tools.pick_request.is_some();
        let map = wants_map.then(|| bare_panel(panel_names::MAP)).flatten();
        let shows_map = map.map(|_window| self.map.show(ctx, preview)).is_some();
        self.game_view.hide();
        // In the default layout, a panel that is in front of the map is beside the game view.
        let gives_room = ctx.host.widget_requests.take_room_request() && !shows_map;
        preview.theme_screen = ctx.host.widget_requests.theme_screen.take();
        let wants_game = views != ViewLayout::Map && !gives_room || preview.theme_screen.is_some();
        if let Some(_window) = wants_game.then(|| bare_panel(panel_names::GAME_VIEW)).flatten() {
            self.game_view.show(ctx, preview, preferences.animate);
        }
        panel(panel_names::OUTLINER).build(|| self.outliner.show(ctx));
        panel(panel_names::INSPECTOR).build(|| self.inspector.show(ctx, preview));
        ctx.sync_map_pick(panel_names::INSPECTOR);
        panel(panel_names::CONTENT).build(|| self.content.show(ctx));
        problems::window(ctx, preview);
        if chrome.shows_game_data {
            panel(panel_names::GAME_DATA)
                .opened(&mut chrome.shows_game_data)
                .build(|| game_data::rules(ctx));
            ctx.sync_map_pick(panel_names::GAME_DATA);
        }
        if preview.theme_screen != ctx.host.widget_requests.theme_screen.get() {
            ctx.host.request_redraw();
        }
        if chrome.shows_dialogs {
            panel(panel_names::DIALOGS)
                .opened(&mut chrome.shows_dialogs)
                .build(|| game_data::dialogs(ctx));
            ctx.sync_map_pick(panel_names::DIALOGS);
        }
        let timeline = chrome.shows_timeline.then(|| {
            let window = panel(panel_names::TIMELINE).flags(WindowFlags::NO_SCROLLBAR);
            window.opened(&mut chrome.shows_timeline).build(|| self.timeline.show(ctx, preview))
        });
        ctx.sync_map_pick(panel_names::TIMELINE);
        chrome.is_timeline_visible = timeline.flatten().is_some();
        if !chrome.is_timeline_visible {
            self.timeline.hide(ctx, preview);
        }
        self.timeline.sound(preview, chrome);
        chrome.bring_forward(ui);
    }

    /// Whether a panel needs to be redrawn continuously.
    pub(crate) fn is_moving(&self) -> bool {
        self.game_view.is_flying || self.timeline.is_playing()
    }
}
