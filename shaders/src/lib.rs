//! The WGSL. Internal to Twinray: its API may change in any release.
//!
//! WGSL has no imports, so the compute files are joined into one module. Each has a Rust twin,
//! named in its first comment, which is where its functions and fields are explained.

/// Every compute stage, with what they share. It lacks the constants of a
/// `twinray_gpu::WorkgroupConfig`.
pub const COMPUTE: &str = concat!(
    include_str!("../fixed.wgsl"),
    include_str!("../grid.wgsl"),
    include_str!("../scene.wgsl"),
    include_str!("../bindings.wgsl"),
    include_str!("../runs.wgsl"),
    include_str!("../window.wgsl"),
    include_str!("../tile_masks.wgsl"),
    include_str!("../texture.wgsl"),
    include_str!("../surface.wgsl"),
    include_str!("../shadow.wgsl"),
    include_str!("../lamp.wgsl"),
    include_str!("../cast.wgsl"),
    include_str!("../sprites.wgsl"),
    include_str!("../light.wgsl"),
    include_str!("../shade.wgsl"),
    include_str!("../shade_opaque.wgsl"),
    include_str!("../shade_layers.wgsl"),
    include_str!("../draw_list.wgsl"),
);

/// Copies a finished frame to a window.
pub const BLIT: &str = include_str!("../blit.wgsl");

/// Stores one word a pixel, as a baseline for benchmarks.
pub const FILL: &str = include_str!("../fill.wgsl");
