//! What is drawn is right. Parity shows only that the renderers agree.

#![allow(clippy::float_arithmetic, reason = "floats are the independent check")]

mod canvas;
mod classic;
mod exactness;
mod golden;
mod isometric;
mod leaks;
mod light;
mod scale;
mod sprites;
mod surfaces;
