//! The player in a real window: each test has its own X server, sends real key and mouse events
//! through it, and reads the pixels back from it. Tests wait for conditions and never for a time.
#![cfg(target_os = "linux")]

mod controls;
mod desktop;
mod files;
mod isometric;
mod menus;
mod no_display;
mod player;
mod renderers;
mod room;
mod sound;
mod windowing;

const GPU: &str = "--renderer gpu --adapter lavapipe";
const CPU: &str = "--renderer cpu";
