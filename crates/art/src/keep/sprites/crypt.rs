//! The crypt's props: bones, candles, mushrooms, a statue and a tomb.

use glam::{Vec3, uvec2, vec2, vec3};

use super::guard::knight;
use super::pose::BipedPose;
use crate::asset::{Asset, SpriteState, cycle};
use crate::curve::{mix, repeat, sin, smoothstep};
use crate::figure::Turntable;
use crate::keep::badge::crescent;
use crate::keep::materials::{BONE, GOLD, IRON, SHADOW, STONE};
use crate::keep::palette::{EMERALD, GREENS, IVORY};
use crate::material::Material;
use crate::model::{Firelight, Model};
use crate::noise::{random, scatter, value_noise};
use crate::outline::arch;
use crate::solid::{Solid, around};
use crate::transform::Transform;

pub(super) fn skull() -> Model {
    let mut model = Model::default();
    let socket =
        |p: Vec3| vec3(p.x.abs() - 2.6, p.y - 2.4 - 0.25 * p.x.abs(), p.z - 4.4).length() - 2.2;
    let cranium = Solid::ellipsoid(vec3(0.0, 0.5, 2.5), vec3(5.6, 5.8, 5.6));
    let jaw = Solid::ellipsoid(vec3(0.0, -5.0, 4.5), vec3(3.4, 3.6, 3.4));
    model.add_painted(
        Solid::blend([cranium, jaw], 1.5).modified(move |p, d| d.max(-socket(p))),
        move |p| {
            let nose = vec2(1.6 * p.x, p.y + 0.2).length() < 1.2;
            let teeth = (p.y + 3.2).abs() < 1.3 && repeat(p.x, 1.6).abs() < 0.35;
            if socket(p) < 0.3 || nose || teeth { SHADOW } else { BONE.shaded(1.25) }
        },
    );
    model
}

/// A skull on a heap of long bones and ribs.
pub(super) fn bones() -> Asset {
    let mut model = Model::default();
    for nth in 0..9 {
        let middle = (scatter(nth) * vec2(24.0, 12.0)).extend(2.5 + 4.0 * random(nth, 0));
        let middle = vec3(middle.x, middle.z, middle.y);
        let half = around(0.3 * random(nth, 1) - 0.15, 14.0, 3.0 * random(nth, 2));
        model.add(BONE, Solid::capsule(middle - half, middle + half, [1.7; 2]));
        for knuckle in [-half, half].into_iter().flat_map(|end| [end + 1.1, end - 1.1]) {
            model.add(BONE, Solid::sphere(middle + knuckle, 2.3));
        }
    }
    for nth in 0..4 {
        let rib = Solid::torus(vec3(12.0 + 6.0 * nth as f32, 5.0, -4.0), 14.0 - nth as f32, 1.3);
        model.add(BONE, rib.tilted(Vec3::Y, Vec3::X, 0.23).tilted(Vec3::X, Vec3::Z, 0.08));
    }
    model.place(skull(), Transform::aimed(vec3(-12.0, 17.0, 8.0), vec3(0.3, 0.1, 1.0)).scaled(1.7));
    model.above_the_floor().standing(uvec2(96, 48), 44.0, 0.0).into()
}

/// Five candles on an iron stand.
pub(super) fn candles() -> Asset {
    let wax = Material { glow: 0.5, ..Material::dull(IVORY, 0.04) };
    let stand = |phase: f32| {
        let mut model = Model::default();
        model.add(IRON, Solid::capsule(Vec3::Y * 10.0, Vec3::Y * 92.0, [2.2, 1.6]));
        for y in [14.0, 44.0, 70.0] {
            model.add(GOLD, Solid::ellipsoid(Vec3::Y * y, vec3(4.2, 3.0, 4.2)));
        }
        for turn in cycle(3, |turn| turn + 0.25) {
            let leg = [(0.0, 16.0), (10.0, 10.0), (16.0, 2.0)];
            model.add_chain(IRON, &leg.map(|(out, y)| (around(turn, out, y), 1.7)));
        }
        for x in [-22.0_f32, -11.0, 0.0, 11.0, 22.0] {
            let cup = vec3(x, 92.0 - 0.4 * x.abs(), 0.0);
            let elbow = vec3(0.85 * x, cup.y - 10.0, 0.0);
            model.add_chain(IRON, &[(Vec3::Y * 70.0, 1.3), (elbow, 1.3), (cup, 1.3)]);
            model.add(GOLD, Solid::cylinder(cup, 4.4, 1.0, 0.8));
            model.add(wax, Solid::cylinder(cup + Vec3::Y * 8.0, 2.3, 7.0, 0.8));
            let (wick, waver) = (cup + Vec3::Y * 18.5, sin(phase + 0.037 * x));
            let tip = wick + vec3(waver, 6.5 + waver, 0.0);
            model.add(Material::flame(1.1), Solid::capsule(wick, tip, [2.4, 0.4]));
        }
        model.lights.push(Firelight { centre: Vec3::Y * 108.0, reach: 60.0 });
        model.standing(uvec2(64, 128), 22.0, 0.0)
    };
    Asset::flipbook(8, cycle(4, stand))
}

/// A clump of toadstools that shine.
pub(super) fn mushrooms() -> Asset {
    let stalk = Material { glow: 0.45, ..Material::dull(mix(IVORY, EMERALD, 0.35), 0.1) };
    let mut model = Model::default();
    for (x, z, height) in [
        (-3.0, -4.0, 44.0),
        (17.0, 0.0, 30.0),
        (-21.0, 2.0, 24.0),
        (5.0, 9.0, 16.0),
        (27.0, 8.0, 11.0),
    ] {
        let (top, width) = (vec3(1.15 * x, height, z), 5.0 + 0.26 * height);
        model.add(stalk, Solid::capsule(vec3(0.8 * x, 2.0, z), top, [0.24 * width, 0.15 * width]));
        let cap =
            Solid::ellipsoid(top, vec3(width, 0.62 * width, width)).modified(|p, d| d.max(-p.y));
        model.add_painted(cap, move |p| {
            let spots = smoothstep(0.35, 0.55, value_noise((p + top) * 0.5));
            let colour = mix(EMERALD * (1.0 - 0.7 * p.y / width), IVORY, spots);
            Material { glow: 0.75, ..Material::dull(colour, 0.0) }
        });
    }
    model.standing(uvec2(88, 64), 34.0, 0.0).into()
}

/// All of `model` in mossy stone.
fn carved(model: Model) -> Model {
    let mut carving = Model::default();
    for part in model.parts {
        let centre = part.solid.centre;
        carving.add_painted(part.solid, move |p| {
            let moss = 0.45 * smoothstep(0.2, 0.8, value_noise((p + centre) * 0.13));
            Material { colour: mix(STONE.colour, GREENS[1], moss), ..STONE }
        });
    }
    carving
}

/// A knight at his vigil, with his sword's point on the ground.
fn effigy() -> Model {
    let vigil = BipedPose {
        hands: [vec3(-2.0, -12.0, 17.0), vec3(16.0, -20.0, 2.0)],
        aims: [vec3(0.03, -1.0, 0.05), vec3(0.0, -1.0, 0.1)],
        nod: 0.02,
        ..BipedPose::STANDING
    };
    carved(knight(&vigil, None))
}

pub(super) fn statue() -> Asset {
    let mut plinth = Model::default();
    for (y, half, height) in [(3.0, 26.0, 3.0), (14.0, 21.0, 9.0), (25.0, 24.0, 2.5)] {
        plinth.add(STONE, Solid::block(Vec3::Y * y, vec3(half, height, half), 1.2));
    }
    let mut model = carved(plinth);
    model.place(effigy(), Transform::at(Vec3::Y * 26.0));
    let turntable = Turntable { cell: uvec2(96, 160), zoom: 1.0, shadow: 42.0, mirrored: false };
    Asset::sheet(vec![SpriteState::looping("idle", 8, [turntable.sides(model, 0.0)])])
}

/// A stone chest with an arcade round it, and a knight on its lid.
pub(super) fn tomb() -> Asset {
    let mut model = Model::default();
    let sunk = |p: Vec3| {
        let (along, half) = if p.z.abs() < 39.0 { (repeat(p.z, 16.0), 5.5) } else { (p.x, 10.0) };
        arch(vec2(along, 1.0 - p.y), half, 2.0).min(p.y + 11.0)
    };
    model.add_painted(
        Solid::block(Vec3::Y * 20.0, vec3(19.0, 15.0, 43.0), 1.0),
        move |p| match p {
            _ if p.z.abs() > 42.0 && crescent(vec2(p.x, -p.y), 6.5) > 0.0 => GOLD,
            _ => STONE.shaded(1.0 - 0.42 * smoothstep(-0.6, 0.6, sunk(p))),
        },
    );
    for y in [3.0, 37.0] {
        let slab = Solid::block(Vec3::Y * y, vec3(22.0, 3.0, 46.0), 1.5);
        model.add(STONE, slab.modified(|p, d| d + 0.3 * value_noise(p * 0.3)));
    }
    let lying = Transform::raised(vec3(0.0, 46.0, 38.0), Vec3::NEG_Z, Vec3::Y).scaled(0.64);
    model.place(effigy(), lying);
    // Raised, so that its near end stays in the picture.
    let model = model.placed(Transform::at(Vec3::Y * 2.5));
    let turntable = Turntable { cell: uvec2(120, 72), zoom: 1.0, shadow: 46.0, mirrored: true };
    Asset::sheet(vec![SpriteState::looping("idle", 8, [turntable.sides(model, 0.0)])])
}
