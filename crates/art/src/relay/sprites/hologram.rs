//! The crew's assistant: a small round robot, which is only ever seen as a projection.

use glam::{UVec2, Vec3, Vec3Swizzles, uvec2, vec2, vec3};

use super::parts::*;
use super::strip;
use crate::asset::{Asset, cycle};
use crate::camera::Camera;
use crate::colour::rgb;
use crate::curve::{ramp, sin, smoothstep};
use crate::figure::SIDES;
use crate::float_image::{FloatImage, Pixel};
use crate::material::Material;
use crate::model::Model;
use crate::outline::{rectangle, ring};
use crate::relay::palette::CYAN;
use crate::solid::Solid;
use crate::transform::Transform;

pub(super) fn sheet() -> Asset {
    const CELL: UVec2 = uvec2(72, 128);
    let mut projector = Model::default();
    projector.add(CHASSIS, Solid::cylinder(Vec3::Y * 3.5, 22.0, 3.5, 1.5));
    projector.add(PLATING, Solid::cylinder(Vec3::Y * 8.0, 17.0, 2.5, 1.5));
    projector.add(Material::glowing(CYAN), Solid::cylinder(Vec3::Y * 10.5, 12.0, 1.0, 0.5));
    let beam = FloatImage::paint(CELL, 1, |p| {
        let up = 112.0 - p.y;
        let inside =
            smoothstep(0.0, 4.0, 12.0 + 0.4 * up - (p.x - 36.0).abs()) * f32::from(up > 0.0);
        Pixel::glowing(CYAN, 0.45 * inside * smoothstep(44.0, 0.0, up))
    });
    let base = beam.over(&projector.standing(CELL, 30.0, 0.0));
    strip(cycle(4, |phase| {
        let figure = figure(phase).placed(Transform::at(Vec3::Y * (94.0 + 1.2 * sin(phase))));
        projected(&figure.render(CELL, 5.0, 0.02), phase).over(&base)
    }))
}

pub(super) fn portrait() -> Asset {
    let camera = Camera { foot: 52.0, zoom: 1.7, turned: -0.03, ..Camera::new(UVec2::splat(96)) };
    let mut bust = head();
    bust.add(PLATING, Solid::ellipsoid(Vec3::Y * -35.0, vec3(19.0, 19.0, 12.0)));
    strip([projected(&camera.render(&bust), 0.0)])
}

/// A picture as light of one colour, with scan lines that move as `phase` goes from 0 to 1.
fn projected(picture: &FloatImage, phase: f32) -> FloatImage {
    const LIGHT: [Vec3; 4] = [rgb(0x042040), rgb(0x0c70b0), rgb(0x28c0f0), rgb(0xc0faff)];
    picture.map(|place, pixel| {
        let line = f32::from((place.y + (4.0 * phase) as u32) % 4 < 2);
        let colour = ramp(&LIGHT, pixel.colour.y * (0.84 + 0.09 * line) + 0.3 * pixel.glow);
        // Short of a full glow, so that its halo does not whiten it.
        Pixel { colour, alpha: pixel.alpha * 0.9, glow: 0.86 }
    })
}

fn head() -> Model {
    let mut model = Model::default();
    model.add_painted(Solid::block(Vec3::ZERO, vec3(18.0, 14.5, 13.0), 11.0), |p| {
        let eye = (vec2(p.x.abs() - 6.5, p.y - 1.5) / vec2(2.8, 4.0)).length() < 1.0;
        let smile = ring(p.xy() - vec2(0.0, 0.5), 7.0, 0.8) > 0.0 && p.y < -5.0;
        match p.z > 0.0 && rectangle(p.xy(), vec2(14.0, 10.0), 7.0) > 0.0 {
            true if eye || smile => Material::glowing(Vec3::ONE),
            true => RUBBER,
            false => PLATING,
        }
    });
    model.add(METAL, tube(Vec3::X * -21.5, Vec3::X * 21.5, 5.5));
    model.add(METAL, Solid::capsule(Vec3::Y * 13.0, vec3(2.0, 20.0, 0.0), [1.2, 0.8]));
    model.add(Material::glowing(Vec3::ONE), Solid::sphere(vec3(2.0, 21.0, 0.0), 2.4));
    model
}

/// It waves. Its head is at the origin.
fn figure(phase: f32) -> Model {
    let mut model = head();
    let body = Solid::capsule(Vec3::Y * -29.0, Vec3::Y * -53.0, [13.5, 5.0]);
    model.add_painted(body, |p| {
        let badge = ring(p.xy() - vec2(0.0, 11.0), 4.0, 1.2) > 0.0;
        if badge || (p.y + 1.0).abs() < 0.9 { CHASSIS } else { PLATING }
    });
    for side in SIDES {
        let shoulder = vec3(side * 16.0, -25.0, 0.0);
        let (elbow, hand) = if side > 0.0 {
            (vec3(24.0, -27.0, 4.0), vec3(26.0 + 2.5 * sin(phase), -14.0, 8.0))
        } else {
            (vec3(-21.0, -35.0, 0.0), vec3(-20.0, -45.0, 5.0))
        };
        model.add_chain(PLATING, &[(shoulder, 3.6), (elbow, 2.6), (hand, 3.8)]);
    }
    model
}
