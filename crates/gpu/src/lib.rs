//! The host side of the compute shaders. Internal to Twinray: its API may change in any release.
//!
//! A frame is one compute pass, and its pixels stay on the GPU unless they are read back. wgpu
//! reports most failures later and elsewhere, and some of its calls panic on a lost device, so
//! [`Gpu::check`] collects every failure and those calls are not used.

mod adapter;
mod blit;
#[cfg(target_family = "wasm")]
mod browser;
mod counters;
mod device;
mod download;
mod entry_points;
mod fill;
mod frame_encoder;
mod pipelines;
mod readback;
mod renderer;
mod resources;
mod textures;
mod timestamps;
mod tops;
mod uploads;
mod work;
mod workgroup_config;

pub use adapter::{Adapter, instance, required_limits};
pub use blit::BlitTarget;
pub use device::{Gpu, catch_device_panic, catch_device_panic_async, one_line};
pub use download::FrameDownload;
pub use fill::GpuFill;
pub use frame_encoder::FrameEncoder;
pub use renderer::GpuRenderer;
pub use work::EntryPointWork;
pub use workgroup_config::WorkgroupConfig;
