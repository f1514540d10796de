//! The window, input devices and the choice of renderer. Internal to Twinray: its API may change in
//! any release.
//!
//! A program owns its event loop, and passes events to the parts that it uses. Only
//! [`RenderWindow`] and [`MouseCapture`] need a window. The rest take the time and the input as
//! arguments, so they are tested without one.

// These panic on a closed pipe and escape nothing. `report` is the way to print a message.
#![warn(clippy::print_stderr, clippy::print_stdout)]

mod clock;
mod completions;
mod console;
#[cfg(any(unix, windows))]
mod error_dialog;
mod flags;
mod frame_rate;
mod gpu_candidates;
mod icon;
mod input;
mod letterbox;
mod mouse_capture;
#[cfg(target_family = "wasm")]
pub mod page;
mod renderer;
mod signals;
#[cfg_attr(target_family = "wasm", path = "local_task.rs")]
mod task;
mod test_hooks;
mod user_dirs;
mod watcher;
mod window;

pub use clock::TickClock;
pub use completions::{Shell, print_completions};
pub use console::{escaped, print_json, report};
#[cfg(any(unix, windows))]
pub use error_dialog::{run_as_error_dialog, show_error_without_console};
pub use flags::RendererFlags;
pub use frame_rate::{FpsCounter, FramePacer};
pub use gpu_candidates::auto_choice;
pub use icon::attributes_with_icon;
pub use input::{
    Bindings, ButtonState, Control, InputAction, InputState, PadButton, PadEvent, Sensitivity,
    WheelAccumulator, watch_gamepads,
};
pub use letterbox::letterbox;
pub use mouse_capture::MouseCapture;
pub use renderer::{RendererKind, RendererPreference};
pub use signals::block_file_size_signal;
pub use task::{BackgroundTask, Waker};
pub use user_dirs::UserDirs;
pub use watcher::FileWatcher;
pub use window::{DrawTimes, RenderWindow, UiCompositor, WindowError, room_for_window};
