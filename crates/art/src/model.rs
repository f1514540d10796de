//! Models, which are lists of solids with their materials.

use glam::Vec3;

use super::material::Material;
use super::solid::Solid;
use super::transform::Transform;

/// One solid of a model, with its material.
pub(super) struct ModelPart {
    pub solid: Solid,
    /// Its material at a point that is measured from its centre.
    pub paint: Box<dyn Fn(Vec3) -> Material>,
}

/// A fire's light on the rest of its model.
pub(super) struct Firelight {
    pub centre: Vec3,
    pub reach: f32,
}

/// A list of parts and of the fires that light them. It stands at the origin.
#[derive(Default)]
pub(super) struct Model {
    pub parts: Vec<ModelPart>,
    pub lights: Vec<Firelight>,
}

impl Model {
    pub(super) fn add(&mut self, material: Material, solid: Solid) {
        self.add_painted(solid, move |_| material);
    }

    /// Adds a solid whose material depends on the point, measured from its centre.
    pub(super) fn add_painted(&mut self, solid: Solid, paint: impl Fn(Vec3) -> Material + 'static) {
        self.parts.push(ModelPart { solid, paint: Box::new(paint) });
    }

    /// Adds capsules from each joint to the next. A joint is a place and a radius.
    pub(super) fn add_chain(&mut self, material: Material, joints: &[(Vec3, f32)]) {
        for pair in joints.windows(2) {
            self.add(material, Solid::capsule(pair[0].0, pair[1].0, [pair[0].1, pair[1].1]));
        }
    }

    /// Adds the whole of another model.
    pub(super) fn place(&mut self, other: Self, transform: Transform) {
        for ModelPart { solid, paint } in other.parts {
            self.add_painted(solid.placed(transform), move |p| paint(transform.inward(p)));
        }
        self.lights.extend(other.lights.iter().map(|light| Firelight {
            centre: transform.point(light.centre),
            reach: light.reach * transform.scale,
        }));
    }

    pub(super) fn placed(self, transform: Transform) -> Self {
        let mut model = Self::default();
        model.place(self, transform);
        model
    }

    /// Without whatever has sunk below the ground.
    pub(super) fn above_the_floor(self) -> Self {
        let cut = |ModelPart { solid, paint }: ModelPart| {
            let height = solid.centre.y;
            if height > solid.reach {
                return ModelPart { solid, paint };
            }
            ModelPart { solid: solid.modified(move |p, d| d.max(-height - p.y)), paint }
        };
        Self { parts: self.parts.into_iter().map(cut).collect(), lights: self.lights }
    }
}

/// The parts whose spheres reach something that is `gap` from their centres.
pub(super) fn near<'a>(
    parts: impl IntoIterator<Item = &'a ModelPart>,
    gap: impl Fn(Vec3) -> f32,
) -> Vec<&'a ModelPart> {
    parts.into_iter().filter(|part| gap(part.solid.centre) <= part.solid.reach).collect()
}
