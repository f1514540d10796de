//! What is drawn is right. Parity shows only that the renderers agree.

#![allow(clippy::float_arithmetic, reason = "floats are the independent check")]

mod automap;
mod classic;
mod cutscenes;
mod draw_list;
mod exactness;
mod golden;
mod heights;
mod hud;
mod isometric;
mod languages;
mod leaks;
mod light;
mod logic;
mod particles;
mod picking;
mod presenter;
mod scale;
mod sprites;
mod surfaces;
mod theme;
