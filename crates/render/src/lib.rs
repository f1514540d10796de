//! Twinray's raycasting renderer, for a program with a loop of its own.
//!
//! Build a [`World`], set a [`Camera`] and draw. [`CpuRenderer`] draws into your bytes, and
//! `GpuRenderer` into your texture, on your wgpu device. Both give exactly the pixels of the
//! [reference](CpuRenderer::reference), on every machine.
//!
//! ```
//! use twinray_render::{Camera, Cell, CpuRenderer, Frame, Light, Pick, Texture, World};
//!
//! let mut world = World::new(8, 8)?;
//! let grey = world.add_texture(&Texture::from_fn(1, 1, |_, _| [200, 200, 200, 255])?)?;
//! world.fill([0, 0], [8, 8], Cell::wall(grey))?;
//! world.fill([1, 1], [6, 6], Cell::open(grey, grey).with_light([40, 40, 40]))?;
//! world.add_light(Light::new([4.0, 4.0, 0.5], 5.0))?;
//!
//! let (mut rgba, mut picks) = (vec![0; 64 * 48 * 4], vec![Pick::Nothing; 64 * 48]);
//! let mut frame = Frame::new(64, 48, &mut rgba).with_picks(&mut picks);
//! CpuRenderer::new()?.draw(&world, &Camera::new([2.5, 4.5, 0.5], 0.0), &mut frame)?;
//! assert_eq!(picks[24 * 64 + 32], Pick::Wall([7, 4]));
//! # Ok::<(), twinray_render::Error>(())
//! ```
//!
//! # Units
//!
//! Lengths are in cells. On the map, x goes east and y goes south, and z goes up, which is
//! left-handed. A camera, a light or a sprite is within the map, at a z from −64 to 64. Angles are in
//! radians: a yaw of 0 looks east, and a quarter turn looks south. Colours are sRGB bytes.
//!
//! Each float is rounded once, to 1/65,536 of a cell or of a turn, and all else is done with
//! integers. A number that is out of its range, infinite or NaN is an [`Error`] where it is used,
//! and a call that fails changes nothing.
//!
//! # Caps
//!
//! A sprite that is an eighth of a cell from the camera or nearer is left out. So is the 65th grating
//! along a ray. Twinray's manual has the caps that only a contrived world reaches.
//!
//! # The `gpu` feature
//!
//! It is on by default, and adds `GpuRenderer`, `Target` and the re-export `wgpu`. A new major
//! version of wgpu comes only with a breaking version of this crate.

mod camera;
mod cell;
mod cpu;
mod error;
mod frame;
#[cfg(feature = "gpu")]
mod gpu;
mod id;
mod light;
mod sprite;
#[cfg(feature = "gpu")]
mod target;
mod texture;
mod tile_table;
mod units;
mod view;
mod world;

/// The manual's page, so that its code is tested.
#[cfg(all(doctest, feature = "gpu"))]
#[doc = include_str!("../../../docs/renderer.md")]
struct Manual;

#[cfg(feature = "gpu")]
pub use wgpu;

pub use crate::camera::Camera;
pub use crate::cell::{Axis, Cell};
pub use crate::cpu::CpuRenderer;
pub use crate::error::Error;
pub use crate::frame::{Frame, Pick};
#[cfg(feature = "gpu")]
pub use crate::gpu::GpuRenderer;
pub use crate::id::Id;
pub use crate::light::Light;
pub use crate::sprite::Sprite;
#[cfg(feature = "gpu")]
pub use crate::target::Target;
pub use crate::texture::Texture;
pub use crate::world::World;
