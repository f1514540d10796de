//! The editor for Twinray's games. Internal to Twinray: its API may change in any release.
//!
//! ```text
//! files ─project→ Document ─panels→ Requests ─editor→ Document
//!                    └─preview→ Scene ───┐
//!            imgui's draw data ─ui_render┴→ window
//! ```
//!
//! A panel reads the [`document`] and asks for changes. The [`Editor`] alone makes them, after
//! every panel has been drawn. It needs no window, so tests drive it with events of their own.

#![expect(clippy::float_arithmetic, reason = "imgui lays an interface out in floats")]
// These panic on a closed pipe and escape nothing. `report` is the way to print a message.
#![warn(clippy::print_stderr, clippy::print_stdout)]

mod catalogue;
mod command;
mod controls;
pub mod document;
mod editor;
mod fallback_glyphs;
mod imgui_ffi;
mod layout;
mod lint;
mod modals;
mod panel_names;
mod panels;
mod preferences;
mod preview;
mod project;
mod request;
mod theme;
mod tools;
pub mod ui_render;
pub mod widgets;
mod window;

pub use command::run;
pub use editor::{Editor, EditorOptions, FrameOutput, RedrawNeeds};
pub use modals::{FileDialog, FileDialogOptions};
pub use preferences::{Preferences, ViewLayout};
