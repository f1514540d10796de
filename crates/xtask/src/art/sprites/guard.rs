//! A knight in plate, with a sword in his right hand and a shield on his left arm.

use glam::{Vec3, vec2, vec3};

use super::SQUARE;
use crate::art::asset::{Asset, State, cycle};
use crate::art::camera::Model;
use crate::art::curve::{cos, heading, repeat, sin};
use crate::art::material::{CLOTH, GOLD, IRON, LEATHER, Material, STEEL};
use crate::art::outline::{arch, crescent};
use crate::art::palette::{AZURE, FIRE, SOOT};
use crate::art::solid::{Solid, off_axis, spin};

const BONE: f32 = 24.0;

/// One instant of a movement.
#[derive(Clone, Copy)]
struct Pose {
    /// How far through its cycle it is.
    phase: f32,
    /// 0 is standing and 1 is a full stride.
    stride: f32,
}

pub(super) fn sheet() -> Asset {
    let state = |name, count, ticks_per_frame, stride| {
        let frames = cycle(count, |phase| {
            let knight = knight(Pose { phase, stride });
            cycle(8, |turned| knight.standing(SQUARE, 30.0, turned))
        });
        State { name, ticks_per_frame, frames }
    };
    Asset::sheet(vec![state("idle", 2, 40, 0.0), state("walk", 6, 8, 1.0)])
}

fn knight(pose: Pose) -> Model {
    let mut model = Model::default();
    // The hips ride at whatever height puts the lower foot on the ground.
    let drop = [-1.0, 1.0].map(|side| leg_joints(pose, side)[1].y).into_iter().fold(0.0, f32::min);
    let hips = vec3(0.0, 5.5 - drop, 0.0);
    let chest = hips + vec3(0.0, 24.0 + 0.5 * cos(pose.phase) * (1.0 - pose.stride), pose.stride);
    for side in [-1.0, 1.0] {
        leg(&mut model, hips, leg_joints(pose, side), side);
    }
    body(&mut model, hips, chest, pose);
    helm(&mut model, chest + vec3(0.0, 25.5, 0.5));
    let swing = pose.stride * sin(pose.phase);
    let right = arm(&mut model, chest, -1.0, vec3(-22.0, -14.0 + swing, 13.0 + 5.0 * swing));
    let left = arm(&mut model, chest, 1.0, vec3(18.0, -10.0, 11.0 - 2.0 * swing));
    sword(&mut model, right, vec3(-0.2, 1.0, 0.35 - 0.1 * swing).normalize());
    shield(&mut model, left + vec3(3.0, 0.0, 5.0));
    model
}

/// A knee and an ankle, from the hips.
fn leg_joints(pose: Pose, side: f32) -> [Vec3; 2] {
    let phase = pose.phase + 0.25 - 0.25 * side;
    let thigh = 0.012 + 0.068 * pose.stride * sin(phase);
    let shin = thigh - 0.02 - 0.13 * pose.stride * cos(phase + 0.08).max(0.0);
    let bone = |turns| vec3(1.2 * side, -BONE * cos(turns), BONE * sin(turns));
    let knee = vec3(7.0 * side, 0.0, 0.0) + bone(thigh);
    [knee, knee + bone(shin)]
}

fn leg(model: &mut Model, hips: Vec3, joints: [Vec3; 2], side: f32) {
    let [knee, ankle] = joints.map(|joint| hips + joint);
    model.add(IRON, Solid::rod(hips + Vec3::X * 6.5 * side, knee, [7.0, 5.0]));
    model.add(STEEL, Solid::egg(knee + Vec3::Z * 1.8, vec3(5.4, 5.0, 5.2)));
    model.add(STEEL, Solid::rod(knee.lerp(ankle, 0.28), ankle, [5.4, 3.6]));
    let toe = ankle + vec3(2.0 * side, -3.4, 10.0);
    model.add(
        STEEL,
        Solid::rod(ankle - Vec3::Y * 1.5, toe, [4.2, 2.2]).worked(|p, d| d + 0.15 * sin(p.z / 3.0)),
    );
}

fn body(model: &mut Model, hips: Vec3, chest: Vec3, pose: Pose) {
    let breastplate = Solid::egg(chest, vec3(15.0, 16.5, 11.0));
    model.add_painted(breastplate, |p| match p {
        _ if p.z > 0.0 && crescent(vec2(p.x, 1.0 - p.y), 5.5) > 0.0 => GOLD,
        _ if p.x.abs() < 7.5 => CLOTH,
        _ if p.x.abs() < 8.8 => GOLD,
        _ => STEEL,
    });
    let oval = |p: Vec3| off_axis(p * vec3(1.0, 1.0, 1.25));
    let skirt = Solid::new(hips, 24.0, move |p| {
        let lames = 0.15 * repeat(p.y, 4.5);
        ((oval(p) - 14.5 + 0.26 * p.y + lames) * 0.75).max(p.y.abs() - 11.0)
    });
    model.add(STEEL, skirt);
    let tabard = Solid::new(hips - Vec3::Y * 5.0, 27.0, move |p| {
        let hang = 13.6 - 0.17 * p.y + 0.5 * sin(p.x / 6.0) - 0.02 * p.x * p.x;
        ((p.z - hang).abs() * 0.8 - 0.8).max(p.x.abs() - 7.5).max(p.y.abs() - 15.0)
    });
    model.add_painted(tabard, |p| if p.x.abs() > 6.2 || p.y < -13.4 { GOLD } else { CLOTH });
    model.add(
        LEATHER,
        Solid::new(hips + Vec3::Y * 10.5, 14.0, move |p| {
            ((oval(p) - 13.0) * 0.8).max(p.y.abs() - 2.0)
        }),
    );
    model.add(GOLD, Solid::block(hips + vec3(0.0, 10.5, 11.5), vec3(2.8, 2.6, 1.5), 0.8));

    let cape = Solid::new(chest + vec3(0.0, -20.0, -12.0), 46.0, move |p| {
        let fall = (32.0 - p.y) / 64.0;
        let folds = 1.6 * fall * sin(p.x / 9.0 + pose.phase * pose.stride);
        let hang = 3.0 - (9.0 + 7.0 * pose.stride) * fall + 0.014 * p.x * p.x + folds;
        ((p.z - hang).abs() * 0.6 - 0.6).max(p.x.abs() - 13.0 - 6.0 * fall).max(p.y.abs() - 32.0)
    });
    model.add_painted(cape, |p| if p.y < -29.5 { GOLD } else { CLOTH.shaded(0.9) });
    model.add(IRON, Solid::hoop(chest + Vec3::Y * 14.5, 6.5, 3.0));
}

/// A great helm with a plume, and two embers where eyes should be.
fn helm(model: &mut Model, head: Vec3) {
    let slit = |p: Vec3| ((p.y - 1.0).abs() - 1.4).max(3.0 - p.z);
    let shell = Solid::drum(head, 8.4, 10.0, 5.0).worked(move |p, d| {
        let prow = 1.6 * (1.0 - p.x.abs() / 6.0).max(0.0) * (p.z / 8.0).max(0.0);
        (d - prow).max(-slit(p).max(6.2 - off_axis(p))) * 0.85
    });
    model.add_painted(shell, move |p| {
        let breath = vec2(repeat(p.x, 2.4), p.y + 4.0).abs();
        match p {
            _ if slit(p) < 0.2 && off_axis(p) < 7.6 => Material::dull(SOOT * 0.5, 0.0),
            _ if (p.y - 3.6).abs() < 1.1 || (p.x.abs() < 1.0 && p.z > 0.0) => GOLD,
            _ if p.z > 5.5 && breath.x < 0.5 && breath.y < 1.6 => Material::dull(SOOT, 0.0),
            _ => STEEL,
        }
    });
    for side in [-1.0, 1.0] {
        model.add(
            Material::glowing(FIRE[2] * 1.2),
            Solid::egg(head + vec3(3.3 * side, 1.0, 6.3), vec3(1.9, 1.2, 1.4)),
        );
    }
    let plume = [
        (9.5, 1.0, 1.8),
        (13.0, -2.0, 3.0),
        (13.0, -8.0, 3.4),
        (10.0, -13.5, 3.0),
        (2.0, -16.0, 1.0),
    ];
    for pair in plume.windows(2) {
        let [from, to] = [pair[0], pair[1]].map(|(y, z, _)| head + vec3(0.0, y, z));
        let feathers = Solid::rod(from, to, [pair[0].2, pair[1].2]);
        model.add(CLOTH.shaded(1.15), feathers.worked(|p, d| d + 0.2 * sin(p.x / 1.8)));
    }
}

/// Adds an arm that reaches to `hand` from the chest, and gives the hand's place.
fn arm(model: &mut Model, chest: Vec3, side: f32, hand: Vec3) -> Vec3 {
    let (shoulder, hand) = (chest + vec3(16.5 * side, 9.0, 0.0), chest + hand);
    let elbow = vec3(21.0 * side, chest.y - 8.0, 0.4 * hand.z - 6.0);
    model.add(IRON, Solid::rod(shoulder, elbow, [4.8, 4.0]));
    model.add(STEEL, Solid::ball(elbow, 4.7));
    model.add(STEEL, Solid::rod(elbow.lerp(hand, 0.25), elbow.lerp(hand, 0.75), [3.6, 4.2]));
    model.add(IRON, Solid::ball(hand, 3.8));
    for (lame, radius) in [(0.0, 8.4), (1.0, 7.2), (2.0, 6.0)] {
        let plate = Solid::ball(shoulder + vec3(1.7 * side, -3.4, 0.0) * lame - Vec3::Y, radius);
        let paint = move |p: Vec3| if lame == 0.0 && p.y < 0.2 { GOLD } else { STEEL };
        model.add_painted(plate.worked(|p, d| d.max(-1.2 - p.y)), paint);
    }
    hand
}

fn sword(model: &mut Model, hand: Vec3, along: Vec3) {
    let edge = vec3(1.0, 0.0, 0.6).reject_from_normalized(along).normalize();
    let flat = along.cross(edge);
    let blade = Solid::new(hand + along * 27.0, 24.0, move |p| {
        let width = 2.7_f32.min((23.0 - p.dot(along)) * 0.4);
        ((p.dot(edge).abs() + 2.2 * p.dot(flat).abs() - width) * 0.4).max(-22.0 - p.dot(along))
    });
    model.add(STEEL.shaded(1.25), blade);
    let guard = hand + along * 5.0;
    model.add(GOLD, Solid::rod(guard - edge * 7.0, guard + edge * 7.0, [1.4; 2]));
    model.add(GOLD, Solid::ball(hand - along * 6.0, 2.2));
}

fn shield(model: &mut Model, centre: Vec3) {
    let outline = |p: Vec3| arch(vec2(p.x, p.y - 2.0), 12.5, 16.0).min(15.0 - p.y);
    let bow = |p: Vec3| p.z + 0.018 * p.x * p.x;
    let facing = heading(-0.09);
    let own = move |p| spin(p, Vec3::Z, Vec3::X, facing);
    let board = Solid::new(centre, 24.0, move |p| {
        let p = own(p);
        let thickness = if outline(p) < 1.8 { 1.5 } else { 1.1 };
        (bow(p).abs() * 0.85 - thickness).max(-outline(p))
    });
    model.add_painted(board, move |p| match own(p) {
        p if outline(p) < 1.9 => STEEL,
        p if bow(p) < 0.0 => Material::oak(p, 0.2),
        p if crescent(vec2(p.x, 1.5 - p.y), 7.5) > 0.0 => GOLD.shaded(1.2),
        _ => Material { polish: 0.2, ..Material::dull(AZURE, 0.1) },
    });
}
