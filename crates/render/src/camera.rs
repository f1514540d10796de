//! The camera, and the matrix that matches it.

use glam::IVec2;
use twinray_fixed::wide::mul_shift;
use twinray_fixed::{Angle, UNIT};
use twinray_scene::{Projection, Scene};

use crate::units::{angle, angle_in, checked, point, slope, to_cells};
use crate::view::{ProjectionCache, frame_size};
use crate::{Error, World};

/// The narrowest and the widest vertical field of view. Both are just within
/// `Projection::FOV_RANGE`.
const FOV_RANGE: [f32; 2] = [35_f32.to_radians(), 96_f32.to_radians()];

/// A viewpoint. The frame that it is drawn into gives it its size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    position: [f32; 3],
    yaw: f32,
    pitch: f32,
    fov: Option<f32>,
    depth_range: [f32; 2],
}

impl Camera {
    /// A camera at `position`, which must be within the world, that looks horizontally toward
    /// `yaw`. If it is under the floor of its cell or over the ceiling, it is moved just inside.
    /// From within a wall, it sees out.
    pub fn new(position: [f32; 3], yaw: f32) -> Self {
        Self { position, yaw, pitch: 0.0, fov: None, depth_range: [0.01, 2048.0] }
    }

    /// Looks up or down by as much as a quarter turn. The picture is sheared, not tilted, so
    /// walls stay upright, and it stops when the horizon reaches the edge of the frame.
    #[must_use]
    pub fn with_pitch(self, pitch: f32) -> Self {
        Self { pitch, ..self }
    }

    /// Sets the vertical field of view, in radians: from 35° to 96°. It starts at about 53°. A very
    /// wide frame narrows it, so as to show at most 127° across.
    #[must_use]
    pub fn with_fov(self, fov: f32) -> Self {
        Self { fov: Some(fov), ..self }
    }

    /// Sets the depths that a GPU's depth buffer holds as 0 and as 1: two different numbers from
    /// 0.0001 to a million. They start as 0.01 and 2,048. For reversed Z, give the far one first.
    #[must_use]
    pub fn with_depth_range(self, at_0: f32, at_1: f32) -> Self {
        Self { depth_range: [at_0, at_1], ..self }
    }

    /// The matrix from a point of `world` to wgpu's clip space, column by column, for a frame of
    /// `width` by `height`. Meshes that are drawn with it line up with the frame and its depth buffer.
    /// The world is left-handed, so a right-handed mesh needs an axis flipped.
    #[expect(clippy::float_arithmetic, reason = "the caller's meshes are in floats")]
    pub fn view_projection(
        &self,
        world: &World,
        width: u32,
        height: u32,
    ) -> Result<[[f32; 4]; 4], Error> {
        let scene = self.scene(world, frame_size(width, height)?, &ProjectionCache::default())?;
        let (frame, [constant, per_cell]) = (scene.frame(), self.depth_terms()?);
        let [x, y] = frame.forward.to_array().map(|part| part as f32 / UNIT as f32);
        let [eye_x, eye_y, eye_z] = frame.eye.extend(frame.eye_height).to_array().map(to_cells);
        // Each of these is a row that is applied to the point.
        let (ahead, right) =
            ([x, y, 0.0, -x * eye_x - y * eye_y], [-y, x, 0.0, y * eye_x - x * eye_y]);
        let (up, one) = ([0.0, 0.0, 1.0, -eye_z], [0.0, 0.0, 0.0, 1.0]);
        let [across, down] =
            frame.size.to_array().map(|side| 2.0 * frame.focal as f32 / side as f32);
        let horizon = 1.0 - 2.0 * frame.horizon as f32 / height as f32;
        Ok(std::array::from_fn(|it| {
            [
                across * right[it],
                down * up[it] + horizon * ahead[it],
                constant * ahead[it] + per_cell * one[it],
                ahead[it],
            ]
        }))
    }

    /// At a depth of `d`, a depth buffer holds the first of these plus the second divided by `d`.
    #[expect(clippy::float_arithmetic, reason = "a depth buffer holds floats")]
    pub(crate) fn depth_terms(&self) -> Result<[f32; 2], Error> {
        let [at_0, at_1] =
            self.depth_range.map(|depth| checked("an end of the depth range", depth, 1e-4..=1e6));
        let (at_0, at_1) = (at_0?, at_1?);
        checked("the length of the depth range", (at_1 - at_0).abs(), 1e-4..=1e6)?;
        Ok([at_1 / (at_1 - at_0), at_0 * at_1 / (at_0 - at_1)])
    }

    /// The field of view of a 4:3 frame, and the camera of a frame whose focal length is 65,536.
    pub(crate) fn resolve(
        &self,
        world_size: IVec2,
    ) -> Result<(Angle, twinray_scene::Camera), Error> {
        let eye = point(
            ["the camera's x", "the camera's y", "the camera's z"],
            self.position,
            world_size,
        )?;
        let (angle, shear) =
            (angle("the camera's yaw", self.yaw)?, slope("the camera's pitch", self.pitch)?.0);
        self.depth_terms()?;
        let mut fov = Projection::DEFAULT_FOV;
        if let Some(vertical) = self.fov {
            let half = Angle(
                angle_in("the field of view, in radians,", vertical, FOV_RANGE[0]..=FOV_RANGE[1])?
                    .0
                    / 2,
            );
            fov = Angle(2 * Angle::of(half.direction() * IVec2::new(3, 4)).0);
        }
        Ok((fov, twinray_scene::Camera { eye: eye.truncate(), height: eye.z, angle, shear }))
    }

    /// The cells of `world` as it sees them in a frame of `size`.
    pub(crate) fn scene(
        &self,
        world: &World,
        size: IVec2,
        projections: &ProjectionCache,
    ) -> Result<Scene, Error> {
        let (fov, camera) = self.resolve(world.map.cells.size())?;
        let projection = projections.get(size, fov);
        let shear = mul_shift(camera.shear.abs(), projection.focal(), 16) * camera.shear.signum();
        let scene = Scene::new(projection, world.map.clone(), world.atlas.clone());
        Ok(Scene { camera: twinray_scene::Camera { shear, ..camera }, ..scene })
    }
}
