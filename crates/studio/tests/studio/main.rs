//! The editor's tests, in one binary. They use the real widgets through [`driver`].

#![expect(clippy::float_arithmetic, reason = "imgui's coordinates are floats")]

mod document;
pub mod driver;
mod editor;
mod prefab_edits;
mod widgets;
