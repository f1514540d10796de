//! The table, the fountain and the great bell.

use glam::{Vec3, uvec2, vec2, vec3};

use crate::asset::{Asset, SpriteState, cycle};
use crate::camera::{Camera, Quality};
use crate::colour::rgb;
use crate::curve::{bearing, mix, repeat, sin, smoothstep};
use crate::figure::SIDES;
use crate::keep::badge::crescent;
use crate::keep::materials::{CLOTH, GOLD, IRON, LEATHER, STEEL, STONE, oak};
use crate::keep::palette::IVORY;
use crate::material::Material;
use crate::model::{Firelight, Model};
use crate::noise::value_noise;
use crate::solid::{Solid, around};
use crate::transform::Transform;

/// A round table, laid for a supper that was never eaten.
pub(super) fn table() -> Asset {
    const JUG: &[[f32; 2]] = &[[0.0, 0.0], [4.0, 0.0], [5.5, 6.0], [2.5, 12.0], [3.5, 15.0]];
    let mut model = Model::default();
    model.add_painted(Solid::cylinder(Vec3::Y * 40.0, 38.0, 2.6, 1.0), |p| {
        let joint = smoothstep(0.0, 0.8, repeat(p.z, 11.0).abs());
        oak(vec3(p.z, p.x, p.y), 0.5).shaded(0.55 + 0.45 * joint)
    });
    for turn in cycle(4, |turn| turn + 0.1) {
        let leg = Solid::capsule(around(turn, 29.0, 2.0), around(turn, 20.0, 37.0), [2.6, 3.4]);
        model.add_painted(leg, |p| oak(p, 0.25));
        let rail = Solid::capsule(around(turn, 26.0, 13.0), Vec3::Y * 13.0, [1.8; 2]);
        model.add_painted(rail, |p| oak(p, 0.2));
    }
    model
        .add(Material::dull(rgb(0xc08c74), 0.1), Solid::revolved(vec3(-20.0, 44.0, 0.0), JUG, 1.2));
    model.add(STEEL, Solid::cylinder(vec3(16.0, 43.5, 14.0), 11.0, 0.9, 0.6));
    model.add(LEATHER.shaded(1.7), Solid::ellipsoid(vec3(16.0, 47.0, 14.0), vec3(8.0, 4.0, 5.0)));
    model.add(STEEL, Solid::cylinder(vec3(-8.0, 47.0, 20.0), 3.2, 4.5, 0.6));
    let (wick, wax) = (vec3(3.0, 61.0, -8.0), Material::dull(IVORY, 0.04));
    model.add(GOLD, Solid::cylinder(wick.with_y(44.0), 5.0, 1.4, 0.8));
    model.add(wax, Solid::cylinder(wick.with_y(51.0), 2.0, 7.0, 0.6));
    model.add(Material::flame(1.1), Solid::capsule(wick, wick + Vec3::Y * 6.0, [2.2, 0.4]));
    model.lights.push(Firelight { centre: wick, reach: 40.0 });
    Camera { tilt: 0.035, foot: 9.0, ..Camera::new(uvec2(96, 84)) }.on_shadow(&model, 42.0).into()
}

/// Two bowls on a stem. The spray is an effect.
pub(super) fn fountain() -> Asset {
    const LOWER: &[[f32; 2]] = &[[0.0, 0.0], [24.0, 2.0], [40.0, 10.0], [46.0, 20.0]];
    const UPPER: &[[f32; 2]] = &[[0.0, 0.0], [11.0, 2.0], [21.0, 10.0]];
    let water = Material { glow: 0.25, ..Material::metal(rgb(0x8cccdc), 0.5) };
    let mut model = Model::default();
    for (y, bowl, [radius, depth]) in [(14.0, LOWER, [46.0, 20.0]), (66.0, UPPER, [21.0, 10.0])] {
        model.add_painted(Solid::revolved(Vec3::Y * y, bowl, 2.6), |p| {
            STONE.shaded(0.72 + 0.28 * sin(bearing(vec2(p.x, p.z)) * 10.0).abs())
        });
        model.add(STONE, Solid::torus(Vec3::Y * (y + depth), radius, 3.2));
        model.add(water, Solid::cylinder(Vec3::Y * (y + depth + 1.0), radius - 2.0, 1.0, 0.5));
    }
    model.add(STONE, Solid::cylinder(Vec3::Y * 4.0, 26.0, 4.0, 1.5));
    let stem = [(8.0, 12.0), (36.0, 6.0), (46.0, 9.0), (60.0, 4.5), (84.0, 4.0), (94.0, 2.0)];
    model.add_chain(STONE, &stem.map(|(y, radius)| (Vec3::Y * y, radius)));
    model.add(GOLD, Solid::sphere(Vec3::Y * 95.0, 4.0));
    Camera { foot: 7.0, ..Camera::new(uvec2(112, 112)) }.on_shadow(&model, 44.0).into()
}

/// A bronze bell in an oak frame. It has a switch's states: it swings until it is `on`.
pub(super) fn great_bell() -> Asset {
    let camera = Camera { quality: Quality::Fast, tilt: 0.0, ..Camera::new(uvec2(208, 208)) };
    let picture = |swing: f32| {
        let mut model = frame();
        model.place(bell(), Transform::at(Vec3::Y * 158.0).turned(Vec3::Y, Vec3::X, swing));
        vec![camera.on_shadow(&model, 100.0)]
    };
    let swings = [0.0, 0.02, 0.033, -0.02, -0.033].map(picture);
    Asset::sheet(vec![
        SpriteState::looping("idle", 11, swings).in_order(&[0, 1, 2, 2, 1, 0, 3, 4, 4, 3]),
        SpriteState::once("on", 8, [picture(0.0)]),
    ])
}

fn frame() -> Model {
    let mut model = Model::default();
    let beam = Solid::block(Vec3::Y * 174.0, vec3(96.0, 7.0, 7.0), 1.5);
    model.add_painted(beam, |p| oak(vec3(p.y, p.x, p.z), 0.3));
    let roof = Solid::new(Vec3::Y * 181.0, 104.0, |p| {
        ((p.y - 17.0 + 0.16 * p.x.abs()).abs() - 2.8).max(p.x.abs() - 100.0).max(p.z.abs() - 16.0)
    });
    model.add(CLOTH.shaded(0.7), roof);
    model.add(GOLD, Solid::sphere(Vec3::Y * 187.0, 6.0));
    for side in SIDES {
        let at = |x: f32, y| vec3(x * side, y, 0.0);
        let post = Solid::block(at(82.0, 92.0), vec3(7.0, 90.0, 7.0), 1.5);
        model.add_painted(post, |p| oak(p, 0.3));
        let brace = Solid::capsule(at(80.0, 138.0), at(50.0, 170.0), [4.5; 2]);
        model.add_painted(brace, |p| oak(p, 0.2));
        model.add(STONE, Solid::block(at(82.0, 11.0), vec3(13.0, 11.0, 13.0), 2.0));
        for y in [30.0, 128.0, 174.0] {
            model.add(IRON, Solid::block(at(82.0, y), vec3(8.0, 3.0, 8.0), 1.0));
        }
    }
    model
}

/// It hangs from the origin.
fn bell() -> Model {
    const WAIST: &[[f32; 2]] =
        &[[0.0, 38.0], [14.0, 37.0], [23.0, 29.0], [26.0, 8.0], [30.0, -16.0], [42.0, -36.0]];
    let mut model = Model::default();
    let middle = Vec3::Y * -48.0;
    model.add_painted(Solid::revolved(middle, WAIST, 3.0), |p| match p {
        _ if crescent(vec2(p.x, 2.0 - p.y), 13.0) > 0.0 => Material::glowing(rgb(0x9ce8ff)),
        _ => {
            let verdigris = 0.6 * smoothstep(0.2, 0.9, value_noise(p * vec3(0.2, 0.05, 0.2)));
            Material::metal(mix(GOLD.colour * 0.85, rgb(0x62a088), verdigris), 0.7)
        }
    });
    for (y, radius) in [(24.0, 26.0), (-20.0, 34.5), (-36.0, 44.0)] {
        model.add(GOLD, Solid::torus(middle + Vec3::Y * y, radius, 2.0));
    }
    model.add(IRON, Solid::block(Vec3::ZERO, vec3(9.0, 11.0, 5.0), 2.0));
    model.add(IRON, Solid::capsule(middle, Vec3::Y * -91.0, [2.0, 6.0]));
    model
}
