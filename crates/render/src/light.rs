//! Lights, as a caller describes them.

use std::f32::consts::PI;

use glam::IVec2;
use twinray_fixed::Rgb;
use twinray_grid::{CELL_UNITS, Lamp};

use crate::Error;
use crate::units::{angle, angle_in, colour, point, scaled, slope};

/// A point light or a spotlight. Walls, doors, floors and ceilings cast its shadows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    position: [f32; 3],
    radius: f32,
    colour: Rgb,
    intensity: f32,
    /// Its yaw, its pitch and its half angle.
    cone: Option<[f32; 3]>,
    has_shadows: bool,
}

impl Light {
    /// A white light within the world, which fades to nothing at `radius`: from 0 to 32.
    pub fn new(position: [f32; 3], radius: f32) -> Self {
        Self { position, radius, colour: Rgb::WHITE, intensity: 1.0, cone: None, has_shadows: true }
    }

    /// Sets its colour.
    #[must_use]
    pub fn with_colour(self, rgb: [u8; 3]) -> Self {
        Self { colour: colour(rgb), ..self }
    }

    /// Sets how bright its middle is, from 0 to 16. It starts at 1, which is just full.
    #[must_use]
    pub fn with_intensity(self, intensity: f32) -> Self {
        Self { intensity, ..self }
    }

    /// Narrows it to a cone toward `yaw` and `pitch`. A positive pitch points up. `half_angle` is
    /// from its axis to its edge, up to half a turn, and the outer half of that fades out. The
    /// pitch is within a quarter turn.
    #[must_use]
    pub fn with_cone(self, yaw: f32, pitch: f32, half_angle: f32) -> Self {
        Self { cone: Some([yaw, pitch, half_angle]), ..self }
    }

    /// Lets it shine through everything.
    #[must_use]
    pub fn without_shadows(self) -> Self {
        Self { has_shadows: false, ..self }
    }

    /// Its lamp, in a world of `size`.
    pub(crate) fn lamp(&self, size: IVec2) -> Result<Lamp, Error> {
        let position = point(["a light's x", "a light's y", "a light's z"], self.position, size)?;
        let radius = scaled(
            "a light's radius",
            self.radius,
            0.0..=(Lamp::MAX_RADIUS / CELL_UNITS) as f32,
            CELL_UNITS,
        )?;
        let intensity = scaled(
            "a light's intensity",
            self.intensity,
            0.0..=(Lamp::MAX_INTENSITY / 255) as f32,
            255,
        )?;
        let mut lamp =
            Lamp::new(position.truncate(), radius, self.colour, intensity).at_height(position.z);
        if let Some([yaw, pitch, half_angle]) = self.cone {
            let half_angle = angle_in("a cone's half angle", half_angle, 0.0..=PI)?;
            lamp = lamp
                .with_cone(angle("a cone's yaw", yaw)?, half_angle)
                .pitched(slope("a cone's pitch", pitch)?);
        }
        Ok(if self.has_shadows { lamp } else { lamp.ignoring_walls() })
    }
}
