//! The projection from points of the level to pixels of the frame.

use glam::IVec2;
use twinray_fixed::to_local;
use twinray_fixed::wide::mul_div;
use twinray_grid::{CELL, MAX_SIDE};
use twinray_scene::Scene;

use crate::RenderSnapshot;
use crate::isometric::{self, Viewport};

/// The projection from the level to the frame of one scene, in either view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WorldToScreen(ViewProjection);

/// The parameters of the projection for each view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ViewProjection {
    /// `vanishing` is where the line of sight meets the frame, in half pixels.
    FirstPerson {
        eye: IVec2,
        eye_height: i32,
        forward: IVec2,
        focal: i32,
        vanishing: IVec2,
    },
    Isometric(Viewport),
}

impl WorldToScreen {
    pub(crate) fn new(scene: &Scene, snapshot: &RenderSnapshot) -> Self {
        let frame = scene.frame();
        Self(if scene.has_world {
            let vanishing = IVec2::new(frame.size.x, 2 * frame.horizon);
            ViewProjection::FirstPerson {
                eye: frame.eye,
                eye_height: frame.eye_height,
                forward: frame.forward,
                focal: frame.focal,
                vanishing,
            }
        } else {
            ViewProjection::Isometric(snapshot.viewport(frame.size))
        })
    }

    /// The pixel that shows what is `height` above a `floor` at `point`, all in 16.16 cells. It may
    /// be outside the frame, or hidden by a wall. It is `None` behind the eye, and far beyond any
    /// level.
    pub fn project(&self, point: IVec2, floor: i32, height: i32) -> Option<IVec2> {
        let is_near = |part: i32| part.unsigned_abs() <= (4 * MAX_SIDE * CELL) as u32;
        if ![point.x, point.y, height].into_iter().all(is_near) {
            return None;
        }
        match self.0 {
            ViewProjection::FirstPerson { eye, eye_height, forward, focal, vanishing } => {
                let IVec2 { x: depth, y: aside } = to_local(point - eye, forward);
                let offset = IVec2::new(aside, eye_height - floor - height);
                (depth > 0)
                    .then(|| (offset.map(|part| mul_div(part, 2 * focal, depth)) + vanishing) >> 1)
            }
            ViewProjection::Isometric(viewport) => {
                Some(viewport.pixel_at(point, floor) - isometric::pixels(IVec2::new(0, height)))
            }
        }
    }
}
