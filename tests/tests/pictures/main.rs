//! What is drawn is right. Parity shows only that the renderers agree.

#![expect(clippy::float_arithmetic, reason = "floats are the independent check")]

mod classic;
mod exactness;
mod golden;
mod isometric;
mod leaks;
mod light;
mod scale;
mod sprites;
mod surfaces;
