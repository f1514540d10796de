//! Things to be picked up.

use glam::{Vec3, ivec3, uvec2, vec2, vec3};

use super::fire::blaze;
use super::{SQUARE, weapons};
use crate::asset::{Asset, cycle};
use crate::colour::FIRE;
use crate::curve::{bearing, mix, ramp, repeat, sin, smoothstep};
use crate::keep::materials::{BONE, CLOTH, GOLD, IRON, LEATHER, STEEL, oak};
use crate::keep::palette::{AZURE, CRIMSON, EMERALD, IVORY, SOOT};
use crate::material::Material;
use crate::model::Model;
use crate::noise::{random, scatter, value_noise};
use crate::outline::diamond;
use crate::solid::{Solid, around};
use crate::transform::Transform;

fn gem(colour: Vec3) -> Material {
    Material { glow: 0.35, ..Material::metal(colour * 1.2, 0.7) }
}

/// A healer's case with a heart on it, and a flask.
pub(super) fn medkit() -> Asset {
    let mut model = Model::default();
    let case = vec3(-7.0, 16.0, 0.0);
    model.add_painted(Solid::block(case, vec3(24.0, 16.0, 11.0), 3.5), |p| {
        let lobes = 4.7 - vec2(p.x.abs() - 3.9, p.y - 0.6).length();
        let heart = lobes.max(diamond(vec2(p.x, p.y + 2.0), 8.2).min(-p.y - 1.0));
        match p {
            _ if heart > 0.0 => CLOTH.shaded(1.2),
            _ if (p.x.abs() - 16.0).abs() < 2.4 || (p.y - 9.0).abs() < 0.7 => LEATHER,
            _ => Material::dull(IVORY, 0.06),
        }
    });
    model
        .add(LEATHER, Solid::torus(case + Vec3::Y * 15.0, 8.0, 1.8).tilted(Vec3::Y, Vec3::Z, 0.25));
    for x in [-16.0, 16.0] {
        model.add(GOLD, Solid::block(case + vec3(x, 7.0, 11.0), vec3(3.0, 3.4, 1.2), 0.8));
    }
    let flask = vec3(27.0, 9.5, 7.0);
    model.add(gem(CRIMSON), Solid::sphere(flask, 9.5));
    model.add(Material::metal(IVORY, 0.7), Solid::cylinder(flask + Vec3::Y * 12.0, 3.0, 5.0, 1.0));
    model.add(Material::metal(IVORY, 0.7), Solid::torus(flask + Vec3::Y * 16.5, 3.2, 1.1));
    model.add(LEATHER.shaded(1.4), Solid::cylinder(flask + Vec3::Y * 19.0, 2.5, 2.5, 0.8));
    model.standing(SQUARE, 46.0, 0.05).into()
}

/// A gold key with a trefoil bow, hovering upright.
pub(super) fn key() -> Asset {
    key_of(GOLD, CRIMSON)
}

/// The same in a metal that is nearly white, to take any tint.
pub(super) fn silver_key() -> Asset {
    key_of(Material { glow: 0.3, ..Material::metal(Vec3::splat(1.05), 0.7) }, Vec3::ONE)
}

fn key_of(metal: Material, stone: Vec3) -> Asset {
    let mut model = Model::default();
    let bow = Vec3::Y * 58.0;
    for leaf in [vec3(0.0, 7.5, 0.0), vec3(-7.0, -2.5, 0.0), vec3(7.0, -2.5, 0.0)] {
        model.add(metal, Solid::torus(bow + leaf, 5.6, 2.1).tilted(Vec3::Y, Vec3::Z, 0.25));
    }
    model.add(gem(stone), Solid::sphere(bow + vec3(0.0, 0.8, 1.0), 3.6));
    model.add(metal, Solid::capsule(Vec3::Y * 52.0, Vec3::Y * 12.0, [2.6, 2.3]));
    for y in [47.0, 43.0, 30.0] {
        model.add(metal, Solid::torus(Vec3::Y * y, 2.6, 1.5));
    }
    for (y, length) in [(15.0, 6.5), (19.5, 3.8), (24.0, 6.5)] {
        model.add(metal, Solid::block(vec3(length, y, 0.0), vec3(length, 2.0, 1.5), 0.8));
    }
    model.render(SQUARE, 0.0, 0.03).into()
}

/// An open chest that overflows with coins.
pub(super) fn treasure() -> Asset {
    let banded = |p: Vec3| match p {
        _ if (p.x.abs() - 19.0).abs() < 3.0 || p.x.abs() > 32.0 => IRON,
        _ => oak(vec3(p.y, p.x, p.z), 0.35)
            .shaded(0.5 + 0.5 * smoothstep(0.0, 0.9, repeat(p.y + 5.0, 10.0).abs())),
    };
    let mut model = Model::default();
    model.add_painted(Solid::block(Vec3::Y * 16.0, vec3(35.0, 16.0, 20.0), 1.5), banded);
    let lid = Solid::cylinder(vec3(0.0, 51.0, -22.0), 20.0, 35.0, 1.5)
        .modified(|p, d| d.max(p.z).max(-(d + 3.0)))
        .tilted(Vec3::Y, Vec3::X, 0.25);
    model.add_painted(
        lid,
        move |p| if p.z < -1.0 && p.x.abs() < 32.5 { CLOTH.shaded(1.2) } else { GOLD },
    );
    for y in [2.0, 30.5] {
        model.add(IRON, Solid::block(Vec3::Y * y, vec3(35.8, 2.0, 20.8), 0.8));
    }
    model.add_painted(Solid::block(vec3(0.0, 22.0, 20.5), vec3(5.0, 6.5, 1.4), 1.2), |p| {
        if p.x.abs() < 1.0 && p.y.abs() < 2.6 { Material::dull(SOOT, 0.0) } else { GOLD }
    });
    let hoard = Material { glow: 0.2, ..GOLD };
    model.add(
        hoard,
        Solid::ellipsoid(Vec3::Y * 31.0, vec3(32.0, 14.0, 18.0))
            .modified(|p, d| (d + value_noise(p * 0.4)) * 0.7),
    );
    for nth in 0..44 {
        let spot = scatter(nth) * vec2(0.8, 0.6);
        let heaped = vec3(
            32.0 * spot.x,
            32.0 + 14.0 * (1.0 - spot.length_squared()).sqrt(),
            18.0 * spot.y.abs(),
        );
        let spilt = around(0.1 + 0.35 * random(nth, 0), 30.0, 1.5 + 2.0 * random(nth, 1))
            * vec3(1.5, 1.0, 1.0);
        let coin = Solid::cylinder(if nth < 32 { heaped } else { spilt }, 3.6, 0.8, 0.5);
        model.add(
            hoard,
            coin.tilted(Vec3::Y, Vec3::Z, 0.2 * random(nth, 2)).tilted(
                Vec3::Y,
                Vec3::X,
                0.1 * spot.y,
            ),
        );
    }
    for (colour, place) in [
        (CRIMSON, vec3(-14.0, 42.0, 12.0)),
        (EMERALD, vec3(17.0, 40.0, 13.0)),
        (AZURE, vec3(3.0, 47.0, 6.0)),
    ] {
        model.add(gem(colour), Solid::new(place, 5.0, |p| (p.abs().element_sum() - 5.0) * 0.57));
    }
    model.standing(SQUARE, 56.0, 0.06).into()
}

/// A powder horn, a pouch and a pile of lead balls.
pub(super) fn shot() -> Asset {
    let mut model = Model::default();
    let spine = |t: f32| vec3(-30.0 + 62.0 * t, 20.0 - 34.0 * t + 62.0 * t * t, -8.0);
    let onward = (spine(0.02) - spine(0.0)).normalize();
    let girth = |t: f32| 14.0 - 11.0 * t;
    for t in cycle(10, |t| t) {
        let length = Solid::capsule(spine(t), spine(t + 0.1), [girth(t), girth(t + 0.1)]);
        let centre = length.centre;
        model.add_painted(
            length.modified(move |p, d| d.max((spine(0.0) - p - centre).dot(onward))),
            move |p| {
                let streak = value_noise((p + centre) * vec3(0.06, 0.4, 0.4));
                let dark = smoothstep(-8.0, 30.0, (p + centre).x + 12.0 * streak);
                Material { polish: 0.3, colour: mix(IVORY, LEATHER.colour * 0.7, dark), ..BONE }
            },
        );
    }
    for t in [0.0, 0.14, 0.72, 0.98] {
        let mut band = Model::default();
        band.add(GOLD, Solid::cylinder(Vec3::ZERO, girth(t) + 0.9, 2.2, 1.0));
        model.place(band, Transform::raised(spine(t), spine(t + 0.02) - spine(t), Vec3::Z));
    }
    model.add(LEATHER.shaded(1.3), Solid::capsule(spine(1.0), spine(1.06), [2.2, 2.8]));
    let strap = [(-22.0, 30.0), (-16.0, 43.0), (-4.0, 48.0), (7.0, 43.0), (12.0, 33.0)];
    model.add_chain(CLOTH, &strap.map(|(x, y)| (vec3(x, y, -8.0), 1.5)));
    let pouch = Solid::blend(
        [
            Solid::ellipsoid(vec3(30.0, 11.0, 4.0), vec3(13.0, 11.0, 11.0)),
            Solid::capsule(vec3(30.0, 20.0, 4.0), vec3(32.0, 27.0, 4.0), [3.0, 5.0]),
        ],
        4.0,
    );
    let gathered =
        |p: Vec3, d| d + 0.5 * smoothstep(-12.0, 4.0, p.y) * sin(bearing(vec2(p.x, p.z)) * 9.0);
    model.add(LEATHER.shaded(1.2), pouch.modified(move |p, d| gathered(p, d) * 0.8));
    model.add(GOLD, Solid::torus(vec3(30.5, 22.5, 4.0), 5.0, 1.0));
    for (x, y, z) in [(-8, 5, 15), (2, 5, 17), (12, 5, 15), (-3, 13, 13), (7, 13, 13), (-23, 5, 16)]
    {
        model.add(STEEL.shaded(0.8), Solid::sphere(ivec3(x, y, z).as_vec3(), 5.0));
    }
    model.standing(SQUARE, 52.0, 0.0).into()
}

/// A jar of live coals in an iron cage.
pub(super) fn embers() -> Asset {
    const JAR: &[[f32; 2]] =
        &[[0.0, 0.0], [13.0, 0.0], [20.0, 12.0], [21.0, 26.0], [17.0, 37.0], [10.0, 43.0]];
    let jar = |phase: f32| {
        let mut model = Model::default();
        model.add_painted(Solid::revolved(Vec3::Y * 3.0, JAR, 2.0), move |p| {
            let coals = value_noise(p * 0.24) + 0.5 * value_noise(p * 0.6);
            let air = 0.75 - 0.02 * (p.y - 20.0) + 0.1 * sin(phase + value_noise(p * 0.15));
            let heat = 0.5 + 0.4 * coals + 0.15 * sin(phase + value_noise(p * 0.1));
            let heat = mix(heat, air, smoothstep(20.0, 25.0, p.y + 3.0 * coals));
            Material::glowing(ramp(&FIRE, heat * (0.55 + 0.028 * p.z)))
        });
        for (y, radius) in [(3.0, 16.0), (16.0, 22.6), (46.0, 12.0)] {
            model.add(IRON, Solid::torus(Vec3::Y * y, radius, 1.8));
        }
        for turn in cycle(6, |turn| turn) {
            let rib = JAR[1..].iter().map(|&[out, y]| (around(turn, out + 2.2, y + 3.0), 1.3));
            model.add_chain(IRON, &Vec::from_iter(rib));
        }
        model.add(GOLD, Solid::cylinder(Vec3::Y * 50.0, 12.0, 3.0, 2.0));
        model.add(GOLD, Solid::torus(Vec3::Y * 58.0, 6.0, 1.5).tilted(Vec3::Y, Vec3::Z, 0.25));
        model.standing(uvec2(80, 112), 30.0, 0.0)
    };
    Asset::flipbook(10, cycle(4, jar))
}

/// A flintlock, hovering side on.
pub(super) fn pistol() -> Asset {
    let transform = Transform::aimed(vec3(30.0, 26.0, 0.0), vec3(-1.0, 0.22, 0.1)).scaled(1.7);
    weapons::pistol(true).placed(transform).render(SQUARE, 0.0, 0.0).into()
}

/// The fire staff, hovering aslant.
pub(super) fn staff() -> Asset {
    let transform = Transform::raised(vec3(3.0, 60.0, 0.0), vec3(0.35, 1.0, 0.0), Vec3::Z);
    Asset::flipbook(
        7,
        Vec::from_iter((0..4).map(|seed| {
            let mut model = weapons::staff();
            model.place(blaze(5.0, Vec3::Y * 0.9, seed), Transform::at(weapons::STAFF_FIRE));
            model.placed(transform.scaled(1.1)).render(uvec2(80, 128), 0.0, 0.0)
        })),
    )
}
