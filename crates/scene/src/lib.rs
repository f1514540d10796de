//! The input and output of a renderer, as plain data. Internal to Twinray: its API may change in
//! any release.
//!
//! A renderer sees a [`Scene`] and nothing else, and keeps its [`StageBuffers`] for the parity
//! tests to compare. Every `#[repr(C)]` struct here has the same layout in the shaders. Positions
//! and depths are in 16.16 cells, and the ranges that fields state are what keeps the stages inside
//! 32 bits.

mod atlas;
mod buffers;
mod draw_list;
mod fit;
mod inputs;
mod lamp_bins;
mod lamp_reach;
pub mod limits;
mod look;
mod map;
mod mips;
mod patch;
mod pick;
mod projection;
mod renderer;
mod run;
mod scene;
mod space;
mod sprite;
mod stage;
mod texel;
mod tracked;
mod visibility;

pub use atlas::{Atlas, TextureId};
pub use buffers::{
    ColumnRuns, LightCache, ScreenColumn, SpriteQuad, StageBuffers, TextureStrip, TileItems,
    TileMask, TileMasks,
};
pub use draw_list::{BlendMode, Blit, DrawCommand, DrawList, LightProbe, PostProcess};
pub use fit::{fit, pixel_under};
pub use inputs::{FrameUniforms, StageInputs};
pub use lamp_bins::{ChunkLamp, LampBins, LampChunk, LampId, LampIds, has_cell};
pub use look::Look;
pub use map::{CellPoint, MapCell, RenderTile, TileMap};
pub use mips::Mip;
pub use patch::{
    LightPatch, MAX_TIERS, Marks, NO_PATCH, Patch, SAMPLE_BITS, SAMPLES, SAMPLES_ACROSS,
    VisiblePatches,
};
pub use pick::Pick;
pub use projection::{COTANGENT_BITS, ColumnRay, Projection, RowRay};
pub use renderer::{RenderError, Renderer};
pub use run::{Run, Surface};
pub use scene::{Camera, Fog, Scene};
pub use space::Space;
pub use sprite::Sprite;
pub use stage::{Stage, StageTimes};
pub use texel::{Texel, UnpackedTexel};
pub use tracked::{Revision, Tracked};
