//! The lamps of each tick.

use glam::IVec2;
use twinray_fixed::wide::{mul_div, mul_shift};
use twinray_fixed::{Angle, FULL, Fixed, Random, Rgb, UNIT_BITS};
use twinray_grid::{CELL_BITS, Lamp, POINTS_PER_UNIT};
use twinray_level::{Flashlight, Level, Light, LightKind, LightMode};
use twinray_scene::limits::MAX_LAMPS;
use twinray_scene::{Look, Scene};

use crate::{Flash, FlashKind, RenderSnapshot};

/// The period of a light that has none, in ticks.
const DEFAULT_PERIOD: u64 = 60;
const FLASHLIGHT_COLOUR: Rgb = Rgb(0xff_f6e4);
/// How long an authored flash takes to die out, in ticks.
const SPARK_TICKS: u64 = 14;

/// The lights of a level that are drawn as lamps.
#[derive(Debug)]
pub(crate) struct LevelLamps {
    /// `None` unless the level's lighting is dynamic, which flashes need too.
    flashlight: Option<Flashlight>,
    /// Each with its index in the level, and its lamp at full strength.
    lights: Vec<(usize, Light, Lamp)>,
}

impl LevelLamps {
    pub(crate) fn new(level: &Level, look: Look) -> Self {
        let mode = level.lighting.mode;
        let is_lamp = |(_, light): &(usize, &Light)| match light.kind {
            LightKind::Static => {
                mode != LightMode::Off && (look == Look::Modern || !light.is_bakeable())
            }
            _ => mode == LightMode::Dynamic,
        };
        let lights = level.lights.iter().enumerate().filter(is_lamp);
        Self {
            flashlight: (mode == LightMode::Dynamic).then_some(level.lighting.flashlight),
            lights: lights
                .map(|(index, light)| {
                    (
                        index,
                        light.clone(),
                        lamp_of(light, level.point_in_room(light.position), Angle(0)),
                    )
                })
                .collect(),
        }
    }

    /// Lists the lamps of `scene`, whose camera and heights are in place.
    pub(crate) fn list(&self, snapshot: &RenderSnapshot, scene: &mut Scene) {
        scene.lamps.clear();
        for (index, light, lamp) in &self.lights {
            let changed = snapshot.light_weights.binary_search_by_key(index, |&(index, _)| index);
            let weight =
                changed.map_or(FULL * u32::from(light.on), |at| snapshot.light_weights[at].1);
            if weight != 0 {
                let following = &snapshot.following_lights;
                let found = following.binary_search_by_key(index, |&(index, _)| index);
                let (lamp, floor) = match found.map(|at| following[at].1) {
                    Ok(None) => continue,
                    Ok(Some(pose)) => (lamp_of(light, pose.point, pose.turn), pose.feet),
                    Err(_) => (*lamp, scene.map.tile_at(lamp.position >> CELL_BITS).heights.floor),
                };
                let lamp = lamp.at_height(floor + light.lift * POINTS_PER_UNIT);
                let lamp = lamp.dimmed(brightness(light, snapshot.tick) * weight / FULL);
                scene.lamps.push(apply_curve(light, lamp, snapshot.tick));
            }
        }
        if let Some(beam) = self.flashlight {
            if snapshot.flashlight {
                scene.lamps.push(flashlight_lamp(beam, scene));
            }
            let flashes =
                snapshot.flashes.iter().filter_map(|flash| lamp_of_flash(flash, snapshot.tick));
            let room = MAX_LAMPS - scene.lamps.len();
            scene.lamps.extend(flashes.chain(snapshot.glows.iter().copied()).take(room));
        }
        for lamp in &mut scene.lamps {
            lamp.height = scene.map.tile_at(lamp.position >> CELL_BITS).heights.inside(lamp.height);
        }
    }
}

/// The lamp of a flashlight that is held at the camera of `scene`.
fn flashlight_lamp(beam: Flashlight, scene: &Scene) -> Lamp {
    let (camera, is_classic) = (scene.camera, scene.projection.look() == Look::Classic);
    // Close up, the cone is narrower than the gap between two light samples.
    let lamp = Lamp::new(camera.eye, beam.radius, FLASHLIGHT_COLOUR, beam.intensity)
        .at_height(camera.height)
        .with_cone(camera.angle, beam.half_angle)
        .with_spill(if is_classic { 46 } else { 28 });
    if is_classic || !scene.has_world {
        return lamp;
    }
    // The eye cannot see the shadows of a lamp that is at the eye.
    lamp.pitched(Fixed(mul_div(camera.shear, Fixed::ONE.0, scene.projection.focal())))
        .ignoring_walls()
}

/// `light` at full strength, at `point`, after a `turn`.
fn lamp_of(light: &Light, point: IVec2, turn: Angle) -> Lamp {
    let mut lamp = Lamp::new(point, light.radius, light.colour, light.intensity);
    if light.kind == LightKind::Spot {
        lamp = lamp.with_cone(light.direction + turn, light.half_angle).pitched(light.pitch);
    }
    if light.shadows { lamp } else { lamp.ignoring_walls() }
}

/// How much of its intensity `light` has at `tick`, as a weight.
fn brightness(light: &Light, tick: u64) -> u32 {
    let period = period_of(light);
    match light.kind {
        LightKind::Static | LightKind::Point | LightKind::Spot => FULL,
        LightKind::Pulse => {
            let phase = Angle((tick % period * 65_536 / period) as u16);
            (160 + mul_shift(96, phase.cos(), UNIT_BITS)) as u32
        }
        LightKind::Flicker => {
            let seed = seed_of(light);
            FULL - noise(seed, tick, period.div_ceil(3)) / 5 - noise(!seed, tick, 4) / 6
        }
        LightKind::Flash => decay(tick % period, SPARK_TICKS.min(period)),
    }
}

/// `lamp` with its intensity multiplied by the curve of `light`, if it has one.
fn apply_curve(light: &Light, lamp: Lamp, tick: u64) -> Lamp {
    let curve = light.curve.as_ref().filter(|_| light.kind != LightKind::Static);
    let (Some(curve), period) = (curve, period_of(light)) else { return lamp };
    let time = Fixed((tick % period * Fixed::ONE.0 as u64 / period) as i32);
    let chance = Random::new(seed_of(light) ^ (tick / period)).within(0..=Fixed::ONE.0);
    let intensity = curve.sample(time, Fixed(chance)).of(lamp.intensity);
    Lamp { intensity: intensity.clamp(0, Lamp::MAX_INTENSITY), ..lamp }
}

fn period_of(light: &Light) -> u64 {
    if light.period == 0 { DEFAULT_PERIOD } else { light.period.into() }
}

/// A seed made from its position, so that torches differ and adding one changes no other.
fn seed_of(light: &Light) -> u64 {
    (light.position.x as u64) << 48 ^ (light.position.y as u64) << 32
}

/// A weight that wanders to a new random value every `ticks`.
fn noise(seed: u64, tick: u64, ticks: u64) -> u32 {
    let knot = |index: u64| u64::from(Random::new(seed.wrapping_add(index)).below(FULL));
    let (index, past) = (tick / ticks, tick % ticks);
    ((knot(index) * (ticks - past) + knot(index.wrapping_add(1)) * past) / ticks) as u32
}

/// A weight that falls fast and then slowly, and is 0 from `life` on.
fn decay(age: u64, life: u64) -> u32 {
    (life.saturating_sub(age).pow(2) * u64::from(FULL) / life.pow(2)) as u32
}

/// The lamp of `flash`, if it is alight at `tick`.
pub(crate) fn lamp_of_flash(flash: &Flash, tick: u64) -> Option<Lamp> {
    let (radius, colour, intensity) = match flash.kind {
        FlashKind::Muzzle => (288, Rgb(0xff_d890), 320),
        FlashKind::Explosion => (512, Rgb(0xff_a048), 640),
    };
    let life = flash.kind.life();
    let age = tick.checked_sub(flash.tick).filter(|&age| age < life)?;
    let lamp = Lamp::new(flash.position, radius, colour, intensity);
    Some(lamp.at_height(flash.height).dimmed(decay(age, life)))
}
