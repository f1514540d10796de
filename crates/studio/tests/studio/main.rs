//! The editor's tests, in one binary. They use the real widgets through [`driver`].

#![expect(clippy::float_arithmetic, reason = "imgui's coordinates are floats")]

pub mod driver;
mod widgets;
