//! The editor and its frame loop. Each frame draws the panels, and then carries out their requests.

mod file_changes;
mod files;
mod perform;
mod sheet;
mod tasks;
mod workspace;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Instant;

use glam::{IVec2, Vec2};
use imgui::{ConfigFlags, Context, Key, Ui};
use twinray_scene::Scene;
use twinray_shell::{BackgroundTask, UserDirs, Waker, report};

use self::sheet::SheetWindow;
use self::workspace::Workspace;
use crate::document::Document;
use crate::fallback_glyphs::FallbackGlyphs;
use crate::modals::{FileDialog, Modal};
use crate::panels::{StatusBar, WidgetRequests, WindowChrome};
use crate::preferences::{self, Preferences};
use crate::project::{UnsavedWork, clear_abandoned};
use crate::request::{AfterClose, Request};
use crate::ui_render::UiImages;
use crate::{layout, theme};

/// The settings that the host program gives the editor.
pub struct EditorOptions {
    /// The folders for its preferences and its autosaves.
    pub user_dirs: UserDirs,
    /// The path of its own executable, which is also the player of playtests. An export's runtime
    /// is looked for beside it.
    pub program: PathBuf,
    /// The player's flags for a playtest.
    pub player_flags: Vec<OsString>,
    /// A callback that requests a redraw.
    pub wake: Waker,
}

/// The editor, with no window.
pub struct Editor {
    options: EditorOptions,
    /// Its preferences. The window updates their size and layout.
    pub preferences: Preferences,
    images: RefCell<UiImages>,
    fallback_glyphs: FallbackGlyphs,
    /// The display's pixels to a point.
    scale: f32,
    widget_requests: WidgetRequests,
    workspace: Option<Workspace>,
    chrome: WindowChrome,
    status: StatusBar,
    /// The queue of modals. The first is shown.
    modals: VecDeque<Modal>,
    sheet_window: Option<SheetWindow>,
    requests: Vec<Request>,
    /// The files and folders that have been dropped on the window, and not yet taken.
    dropped: Vec<PathBuf>,
    file_dialog: Option<FileDialog>,
    /// It removes the temporary folders of editors that were killed.
    temp_cleanup: BackgroundTask<()>,
    /// The games whose old backups the user has been asked about. They are not asked twice.
    asked_about_backups: Vec<PathBuf>,
    has_quit: bool,
}

/// The parts of a frame that are not imgui's draw data.
pub struct FrameOutput<'a> {
    /// The game view's scene, if the view is shown.
    pub scene: Option<&'a Scene>,
    /// Whether the scene has changed since the last frame.
    pub is_stale: bool,
    /// The view's size in pixels.
    pub viewport_size: IVec2,
    /// The images that the UI draws.
    pub images: &'a mut UiImages,
}

/// The editor's need for redraws when there is no input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RedrawNeeds {
    /// Whether to redraw continuously: a cutscene is playing, or the camera is flying.
    pub is_moving: bool,
    /// Whether to redraw for a while after input: lights, particles or a preview are animating.
    pub is_animated: bool,
    /// The time of the next single redraw.
    pub deadline: Option<Instant>,
}

impl Editor {
    /// Sets up `context` with the stored layout, and offers to recover any unsaved work.
    pub fn new(context: &mut Context, options: EditorOptions) -> Self {
        let (preferences, mut images) =
            (Preferences::load(&options.user_dirs), UiImages::default());
        context.set_ini_filename(None);
        let layout = layout::sanitise(&preferences.layout);
        // imgui takes a length of 0 to mean that the text ends in a NUL, and reads past it.
        if let Some(layout) = layout.as_ref().ok().filter(|layout| !layout.is_empty()) {
            context.load_ini_settings(layout);
        }
        let io = context.io_mut();
        io.config_flags |= ConfigFlags::DOCKING_ENABLE;
        io.backend_flags |= imgui::BackendFlags::RENDERER_HAS_VTX_OFFSET;
        io.config_windows_move_from_title_bar_only = true;
        io.config_input_text_cursor_blink = false;
        theme::install(context, &mut images, &FallbackGlyphs::default(), 1.0);
        let settings_error = settings_error(&preferences, layout.err(), &options.user_dirs);
        let mut temp_cleanup = BackgroundTask::default();
        temp_cleanup.start(&options.wake, || clear_abandoned(&std::env::temp_dir()));
        let recoveries = UnsavedWork::find(&options.user_dirs).into_iter().map(Modal::Recover);
        Self {
            modals: settings_error.into_iter().chain(recoveries).collect(),
            options,
            preferences,
            images: images.into(),
            fallback_glyphs: FallbackGlyphs::default(),
            scale: 1.0,
            widget_requests: WidgetRequests::default(),
            workspace: None,
            chrome: WindowChrome::default(),
            status: StatusBar::default(),
            sheet_window: None,
            requests: Vec::new(),
            dropped: Vec::new(),
            file_dialog: None,
            temp_cleanup,
            asked_about_backups: Vec::new(),
            has_quit: false,
        }
    }

    /// Opens a level or a game now, in place of anything that is open.
    pub fn open(&mut self, path: &Path) -> anyhow::Result<()> {
        crate::project::Project::open(path).map(|project| self.set_project(project))
    }

    /// Takes a file or a folder that was dropped on the window. Those that come together are
    /// imported together if any is an asset or a plain folder. A level or a game is opened.
    pub fn drop_file(&mut self, path: PathBuf) {
        self.dropped.push(path);
    }

    /// Has imports use the system's file `dialog`. Without one, they use the editor's own browser.
    pub fn set_file_dialog(&mut self, dialog: FileDialog) {
        self.file_dialog = Some(dialog);
    }

    /// Quits, after asking about any unsaved work.
    pub fn ask_to_quit(&mut self) {
        self.modals.retain(|modal| !matches!(modal, Modal::Unsaved(_)));
        self.requests.push(Request::Close(AfterClose::Quit));
    }

    /// Whether the window should close.
    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// Lays out one frame, and acts on its input.
    pub fn frame(&mut self, ui: &Ui) {
        self.poll();
        self.take_dropped_files();
        let mut requests = std::mem::take(&mut self.requests);
        self.widget_requests.begin_frame();
        let has_keys = self.modals.is_empty() && self.sheet_window.is_none();
        match &mut self.workspace {
            Some(open) => {
                let (mut ctx, panels, preview) =
                    open.panel_context(ui, &self.images, &self.widget_requests, &mut requests);
                self.chrome.show_frame(&mut ctx, &self.preferences, &self.status, has_keys);
                panels.show(&mut ctx, preview, &mut self.chrome, &self.preferences);
            }
            None => crate::panels::welcome(ui, &self.preferences, &mut requests, has_keys),
        }
        self.show_sheet_window(ui, &mut requests);
        requests.extend(self.widget_requests.take_sounds().into_iter().map(Request::PlaySound));
        if let Some(modal) = self.modals.pop_front() {
            modal.show(ui, &mut requests).into_iter().for_each(|open| self.modals.push_front(open));
        }
        // Escape first cancels the eyedropper, and leaves its colour picker open.
        if ui.is_key_pressed_no_repeat(Key::Escape) && self.eyedropper_point().is_none() {
            crate::imgui_ffi::close_popups(ui);
        }

        // Moving straight from one field to another commits, as releasing a field does.
        let active = crate::imgui_ffi::active_widget(ui);
        if active != 0 && std::mem::replace(&mut self.chrome.active_widget, active) != active {
            self.commit();
        }
        let needs_another_frame =
            !requests.is_empty() || !self.dropped.is_empty() && self.modals.is_empty();
        requests.into_iter().for_each(|request| self.perform(request));
        if active == 0 {
            self.commit();
        }
        if let Some(open) = &mut self.workspace {
            open.sync_with_document(&self.options.wake);
        }
        if needs_another_frame {
            (self.options.wake)();
        }
    }

    /// The scene and the images of the last frame.
    pub fn frame_output(&mut self) -> FrameOutput<'_> {
        let open = self.workspace.as_mut();
        let size = open.as_ref().and_then(|open| open.panels.game_view.size);
        let scene = open.zip(size).and_then(|(open, size)| open.preview.scene(size));
        FrameOutput {
            scene: scene.map(|(scene, _)| scene),
            is_stale: scene.is_some_and(|(_, is_stale)| is_stale),
            viewport_size: size.unwrap_or(IVec2::ONE),
            images: self.images.get_mut(),
        }
    }

    /// The point whose colour the eyedropper wanted in the last frame.
    pub fn eyedropper_point(&self) -> Option<Vec2> {
        self.widget_requests.eyedropper_point()
    }

    /// Gives the eyedropper the colour at that point.
    pub fn set_eyedropper_colour(&mut self, colour: twinray_fixed::Rgb) {
        self.widget_requests.eyedropper_colour = Some(colour);
    }

    /// When it needs to be redrawn.
    pub fn redraw_needs(&self) -> RedrawNeeds {
        let open = self.workspace.as_ref();
        RedrawNeeds {
            is_moving: open.is_some_and(|open| open.panels.is_moving()),
            is_animated: self.widget_requests.wants_redraw(),
            deadline: open
                .and_then(Workspace::autosave_due)
                .into_iter()
                .chain(self.status.expiry())
                .min(),
        }
    }

    /// Whether any background task is running.
    pub fn is_busy(&self) -> bool {
        self.temp_cleanup.is_running() || self.workspace.as_ref().is_some_and(Workspace::is_busy)
    }

    /// The open document.
    pub fn document(&self) -> Option<&Document> {
        Some(&self.workspace.as_ref()?.document)
    }

    /// Where the map shows a position of the level.
    pub fn on_map(&self, position: IVec2) -> Option<Vec2> {
        Some(self.workspace.as_ref()?.panels.map.transform()?.point(position))
    }

    /// Rebuilds the font atlas for a display of `scale` pixels to the point.
    pub fn set_scale(&mut self, context: &mut Context, scale: f32) {
        self.scale = scale;
        theme::install(context, self.images.get_mut(), &self.fallback_glyphs, scale);
    }

    /// Adds the glyphs that the last frame lacked, and then asks for another. Call it once that frame
    /// has been drawn.
    pub fn add_missing_glyphs(&mut self, context: &mut Context) {
        if self.fallback_glyphs.note_placeholders(context.render()) {
            self.set_scale(context, self.scale);
            (self.options.wake)();
        }
    }

    /// Sets the renderer's name in the status bar.
    pub fn set_renderer_name(&mut self, name: &str) {
        name.clone_into(&mut self.status.renderer);
    }

    /// The window's title.
    pub fn title(&self) -> String {
        let Some(open) = &self.workspace else { return "Twinray Studio".into() };
        let mark = if open.is_dirty() { "*" } else { "" };
        let game = open.project.title(open.document.content());
        format!("{}{mark} – {game} – Twinray Studio", open.project.file())
    }

    /// Saves the preferences, with the layout of `context`.
    pub fn save_preferences(&mut self, context: &mut Context) -> anyhow::Result<()> {
        self.preferences.layout.clear();
        context.save_ini_settings(&mut self.preferences.layout);
        self.preferences.save(&self.options.user_dirs)
    }

    /// Keeps any unsaved work for recovery. It is called when the window fails.
    pub fn keep_unsaved_work(&mut self) {
        self.sheet_window = None;
        self.finish_file_change();
        if let Some(open) = self.workspace.take() {
            open.keep_unsaved_work(&self.options.wake);
        }
    }
}

/// The message for preferences that could not be read, or for the `layout_error` in them.
fn settings_error(
    preferences: &Preferences,
    layout_error: Option<anyhow::Error>,
    user_dirs: &UserDirs,
) -> Option<Modal> {
    let (title, cause, advice) = match &preferences.load_error {
        Some(cause) => {
            let advice = "The defaults are used until that file is fixed or removed.".into();
            ("Studio's settings cannot be read", cause.clone(), advice)
        }
        None => {
            let cause = format!("{}: {:#}", Preferences::path(user_dirs).display(), layout_error?);
            let backup = preferences::BACKUP;
            let advice =
                format!("The default layout is used, and the old file will be kept as {backup}.");
            ("The layout cannot be used", cause, advice)
        }
    };
    report(format_args!("warning: {cause}"));
    Some(Modal::Message(title, vec![cause, advice]))
}
