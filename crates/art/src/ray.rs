//! Finds where a ray first meets a model's signed distances.

use glam::Vec3;

use super::model::ModelPart;

/// How far in front of a model and behind it rays start and end.
pub(super) const DEPTH: f32 = 90.0;
/// How near to a surface counts as on it.
const TOUCH: f32 = 0.06;

/// A ray from the camera.
pub(super) struct Ray {
    pub origin: Vec3,
    /// Toward the viewer.
    pub back: Vec3,
}

impl Ray {
    /// How near it passes to `p`.
    pub(super) fn gap(&self, p: Vec3) -> f32 {
        (p - self.origin).reject_from_normalized(self.back).length()
    }

    /// Measures every part at every step. Steps are short, since modified solids overstate their
    /// distance.
    pub(super) fn march<'a>(&self, parts: &[&'a ModelPart]) -> Option<(Vec3, &'a ModelPart)> {
        let mut depth = DEPTH;
        while depth > -DEPTH {
            let p = self.origin + self.back * depth;
            let apart = parts.iter().map(|&part| (part.solid.distance(p), part));
            let (clear, nearest) = apart.min_by(|a, b| a.0.total_cmp(&b.0))?;
            if clear < TOUCH {
                return Some((p, nearest));
            }
            depth -= 0.8 * clear.min(DEPTH);
        }
        None
    }

    /// Marches through one part's sphere at a time, and no further than what it has hit already.
    /// With the nearest `parts` first, the hidden ones cost nothing.
    pub(super) fn march_in_order<'a>(
        &self,
        parts: &[&'a ModelPart],
    ) -> Option<(Vec3, &'a ModelPart)> {
        let (mut found, mut front) = (None, -DEPTH);
        for &part in parts {
            let offset = part.solid.centre - self.origin;
            let middle = offset.dot(self.back);
            let spare =
                part.solid.reach * part.solid.reach + middle * middle - offset.length_squared();
            if spare < 0.0 {
                continue;
            }
            let (mut depth, end) = (middle + spare.sqrt(), front.max(middle - spare.sqrt()));
            while depth > end {
                let p = self.origin + self.back * depth;
                let clear = part.solid.distance(p);
                if clear < TOUCH {
                    (found, front) = (Some((p, part)), depth);
                    break;
                }
                depth -= clear;
            }
        }
        found
    }
}
