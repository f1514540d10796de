//! The station's fixed equipment: lamps, terminals, the beacon and the dish.

use glam::{UVec2, Vec3, Vec3Swizzles, uvec2, vec2, vec3};

use super::parts::*;
use super::strip;
use crate::asset::{Asset, cycle};
use crate::camera::Camera;
use crate::curve::{heading, mix, repeat, smoothstep, wound};
use crate::figure::SIDES;
use crate::material::Material;
use crate::model::Model;
use crate::noise::random;
use crate::relay::font::lettering;
use crate::relay::palette::{ACID, AMBER, CYAN, ORANGE, RED};
use crate::solid::{Solid, around, off_axis};
use crate::transform::Transform;

/// A foot and a post that is `height` tall.
fn pedestal(height: f32) -> Model {
    let mut model = Model::default();
    model.add(CHASSIS, tapered(Vec3::Y * 4.0, 4.0, [[17.0, 13.0], [14.0, 10.0]], 1.5));
    let post =
        tapered(Vec3::Y * (height / 2.0 + 3.0), height / 2.0 - 3.0, [[10.0, 7.0], [7.0, 5.0]], 2.0);
    model.add_painted(post, |p| match p.x.abs() {
        ..3.5 if p.y < 0.0 && p.y > -11.0 => grooved(METAL, p.y, 3.5),
        _ if (p.y - 6.0).abs() < 1.8 => painted(ORANGE),
        _ => PLATING,
    });
    model
}

pub(super) fn lamp() -> Asset {
    let mut model = pedestal(46.0);
    model.add(Material::glowing(CYAN + 0.45), tube(Vec3::Y * 50.0, Vec3::Y * 110.0, 5.0));
    for y in [48.0, 112.0] {
        model.add(CHASSIS, Solid::cylinder(Vec3::Y * y, 10.5, 4.0, 2.0));
    }
    for side in SIDES {
        model.add(METAL, tube(vec3(side * 9.0, 48.0, 0.0), vec3(side * 9.0, 112.0, 0.0), 1.1));
    }
    strip([model.standing(uvec2(48, 128), 22.0, 0.0)])
}

/// It hangs from a ceiling.
pub(super) fn alarm_lamp() -> Asset {
    strip(cycle(4, |phase| {
        let mut model = Model::default();
        model.add(CHASSIS, Solid::cylinder(Vec3::Y * 29.0, 14.0, 3.5, 1.5));
        model.add_painted(Solid::cylinder(Vec3::Y * 17.0, 10.0, 12.0, 7.0), move |p| {
            let facing = p.xz().normalize_or_zero().dot(heading(phase));
            Material::glowing(mix(RED * 0.5, RED + AMBER * 0.5, smoothstep(0.2, 1.0, facing)))
        });
        model.add(METAL, Solid::torus(Vec3::Y * 16.0, 10.2, 0.8));
        Camera { tilt: 0.0, ..Camera::new(UVec2::splat(40)) }.render(&model)
    }))
}

pub(super) fn terminal() -> Asset {
    strip([3.0, 4.0].map(|lines: f32| {
        let mut model = pedestal(48.0);
        let desk =
            slab(vec3(0.0, 45.0, 8.0), vec3(24.0, 2.5, 11.0), 1.5).tilted(Vec3::Y, Vec3::Z, 0.08);
        model.add_painted(desk, |p| {
            let key = repeat(p.x, 5.0).abs() < 1.6 && repeat(p.z, 5.0).abs() < 1.6;
            match p.x.abs() < 19.0 && p.z.abs() < 7.0 {
                true if key => Material::glowing(if p.x > 12.0 { AMBER } else { CYAN * 0.8 }),
                true => RUBBER,
                false => METAL,
            }
        });
        model.add_painted(slab(vec3(0.0, 68.0, -3.0), vec3(27.0, 18.0, 4.0), 3.0), move |p| {
            let line = (12.0 - p.y) / 6.0;
            let written = (0.0..lines).contains(&line)
                && line.fract() < 0.4
                && (-18.0..20.0 * random(370, line as u32)).contains(&p.x)
                && random(line as u32, (p.x / 2.0 + 20.0) as u32) > 0.2;
            match (p.xy().abs() - vec2(21.5, 13.0)).max_element() {
                ..0.0 if written => Material::glowing(CYAN),
                ..0.0 => Material { glow: 0.55, ..Material::glowing(CYAN * 0.16) },
                ..1.5 => RUBBER,
                _ => PLATING,
            }
        });
        model.standing(uvec2(72, 96), 28.0, 0.0)
    }))
}

pub(super) fn switch() -> Asset {
    strip([(RED, "OFF", 47.0), (ACID, "ON", 56.0)].map(|(colour, word, handle)| {
        let mut model = pedestal(44.0);
        model.add_painted(slab(Vec3::Y * 59.0, vec3(19.0, 18.0, 7.0), 3.0), move |p| {
            match (p.x.abs(), p.y) {
                _ if lettering(vec2(p.x, 8.0 - p.y), word, 1.4) > 0.0 => Material::glowing(colour),
                (..14.0, 1.5..14.5) | (3.0..7.0, -14.0..-1.0) => RUBBER,
                (15.0.., _) => striped(p, 8.0),
                _ => METAL,
            }
        });
        model.add(painted(ORANGE), slab(vec3(0.0, handle, 10.0), vec3(11.0, 2.4, 3.0), 1.0));
        model.standing(uvec2(56, 88), 24.0, 0.0)
    }))
}

/// The checkpoint: one frame asleep, and four in which rings of light rise round it.
pub(super) fn beacon() -> Asset {
    let phases = [None].into_iter().chain(cycle(4, Some));
    strip(phases.map(|phase| {
        let mut model = Model::default();
        let light = Material::glowing(if phase.is_some() { ACID } else { AMBER * 0.7 });
        for turns in cycle(3, |turns| turns - 0.25) {
            let leg = [
                (around(turns, 5.0, 26.0), 3.0),
                (around(turns, 16.0, 16.0), 3.0),
                (around(turns, 21.0, 2.0), 1.8),
            ];
            model.add_chain(METAL, &leg);
        }
        model.add_painted(Solid::cylinder(Vec3::Y * 32.0, 9.5, 14.0, 3.0), move |p| {
            match p.y.abs() {
                ..1.6 => light,
                ..4.0 => RUBBER,
                _ => PLATING,
            }
        });
        model.add(CHROME, tube(Vec3::Y * 44.0, Vec3::Y * 78.0, 2.0));
        model.add(painted(ORANGE), Solid::cylinder(Vec3::Y * 76.0, 6.0, 2.4, 1.0));
        model.add(light, Solid::sphere(Vec3::Y * 84.0, if phase.is_some() { 7.5 } else { 4.5 }));
        for rise in phase.into_iter().flat_map(|phase| [phase / 2.0, 0.5 + phase / 2.0]) {
            model.add(light, Solid::torus(Vec3::Y * (48.0 + 28.0 * rise), 19.0 - 9.0 * rise, 1.0));
        }
        model.standing(uvec2(56, 104), 26.0, 0.0)
    }))
}

pub(super) fn dish() -> Asset {
    const BOWL: &[[f32; 2]] = &[[0.0, 0.0], [14.0, 1.0], [28.0, 4.0], [42.0, 9.5], [56.0, 17.0]];
    let mut bowl = Model::default();
    bowl.add_painted(Solid::revolved(Vec3::ZERO, BOWL, 1.4), |p| {
        let seam = wound(p.xz(), 12).x > 0.97 || repeat(off_axis(p), 18.0).abs() < 0.5;
        if seam { METAL } else { PLATING }
    });
    bowl.add(painted(ORANGE), Solid::torus(Vec3::Y * 17.0, 56.0, 2.0));
    for turns in cycle(3, |turns| turns + 0.1) {
        bowl.add(CHASSIS, Solid::capsule(around(turns, 48.0, 13.0), Vec3::Y * 50.0, [1.2, 1.2]));
    }
    bowl.add(METAL, tube(Vec3::Y * 44.0, Vec3::Y * 55.0, 4.5));
    bowl.add(Material::glowing(RED), Solid::sphere(Vec3::Y * 57.0, 2.8));
    let mut model =
        bowl.placed(Transform::raised(vec3(-4.0, 98.0, 4.0), vec3(0.55, 0.62, 0.55), Vec3::Z));
    model.add(CHASSIS, tapered(Vec3::Y * 56.0, 38.0, [[12.0, 12.0], [6.0, 6.0]], 3.0));
    model.add_painted(
        tapered(Vec3::Y * 12.0, 12.0, [[30.0, 22.0], [22.0, 16.0]], 3.0),
        |p| match p.y {
            2.0..5.0 if p.x.abs() < 15.0 => grooved(Material::glowing(CYAN), p.x, 10.0),
            ..-5.0 => striped(p, 10.0),
            _ => METAL,
        },
    );
    for side in SIDES {
        model.add(
            CHROME,
            Solid::capsule(vec3(side * 21.0, 22.0, 0.0), vec3(side * 6.0, 70.0, 0.0), [2.2, 1.6]),
        );
    }
    strip([model.standing(uvec2(160, 176), 46.0, 0.0)])
}
