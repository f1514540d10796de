//! The editor's event loop. It draws only while something can change, and otherwise sleeps.

mod clipboard;
mod editor_window;
mod file_dialog;
mod input;
mod scheduler;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context as _;
use imgui::Context;
use twinray_shell::{RendererPreference, UserDirs, Waker, report};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::WindowId;

use self::editor_window::EditorWindow;
use crate::{Editor, EditorOptions};

/// Runs the editor on `path`, or on the welcome screen, until the window is closed.
pub(crate) fn run(
    path: Option<PathBuf>,
    preference: RendererPreference,
    program: PathBuf,
    player_flags: Vec<OsString>,
) -> anyhow::Result<()> {
    let mut builder = EventLoop::with_user_event();
    // The default menu's Cmd+Q would end the process without asking about unsaved work.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    let event_loop = builder.build().ok().context("there is no display to open the editor on")?;
    let proxy = event_loop.create_proxy();
    // It fails only once the loop has ended.
    let wake: Waker = Arc::new(move || proxy.send_event(()).unwrap_or(()));
    let mut context = Context::create();
    context.set_clipboard_backend(clipboard::Clipboard::default());
    let options =
        EditorOptions { user_dirs: UserDirs::find(), program, player_flags, wake: wake.clone() };
    let mut editor = Editor::new(&mut context, options);
    editor.set_file_dialog(Arc::new(file_dialog::show));
    path.map_or(Ok(()), |path| editor.open(&path))?;

    let mut studio =
        StudioApp { editor_window: None, editor, context, preference, wake, failure: None };
    let outcome = event_loop.run_app(&mut studio);
    studio.failure.map_or(Ok(outcome?), Err)
}

/// The winit application.
struct StudioApp {
    editor_window: Option<EditorWindow>,
    editor: Editor,
    context: Context,
    preference: RendererPreference,
    wake: Waker,
    failure: Option<anyhow::Error>,
}

impl StudioApp {
    fn exit_if_done(&mut self, event_loop: &ActiveEventLoop, outcome: anyhow::Result<()>) {
        self.failure = self.failure.take().or(outcome.err());
        if self.failure.is_some() || self.editor.has_quit() {
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for StudioApp {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.editor_window.is_none() {
            let editor_window = EditorWindow::open(
                event_loop,
                self.preference.clone(),
                self.wake.clone(),
                &mut self.context,
                &self.editor,
            );
            let outcome =
                editor_window.map(|editor_window| self.editor_window = Some(editor_window));
            self.exit_if_done(event_loop, outcome);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        if let Some(editor_window) = self.editor_window.as_mut().filter(|_| !event_loop.exiting()) {
            let outcome = editor_window.handle(
                event_loop,
                window,
                event,
                &mut self.context,
                &mut self.editor,
            );
            self.exit_if_done(event_loop, outcome);
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        self.editor_window.iter_mut().for_each(EditorWindow::wake);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(editor_window) = self.editor_window.as_mut().filter(|_| !event_loop.exiting()) {
            let outcome = editor_window.schedule(event_loop, &self.editor);
            self.exit_if_done(event_loop, outcome);
        }
    }

    /// Work is stored here, and not after the loop, because on macOS quitting from the Dock or
    /// logging out ends the process as soon as this returns.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if !self.editor.has_quit() {
            self.editor.keep_unsaved_work();
        }
        if let Err(error) = self.editor.save_preferences(&mut self.context) {
            report(format_args!("warning: the layout was not stored: {error:#}"));
        }
        // The surface must be dropped while the connection to the display is still open.
        self.editor_window = None;
    }
}
