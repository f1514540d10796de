//! The additive highlights that are drawn over everything: eyes, flashes, tracers and the arcs of
//! blades.

use glam::{IVec2, IVec3};
use twinray_fixed::{Angle, FULL, Fixed, Rgb, to_local};
use twinray_game::{AttackTrace, AttackTraceKind, Simulation};
use twinray_scene::{BlendMode, DrawList};

use super::projection::{Viewport, pixels};
use super::sprites::Eyes;
use crate::lighting::lamps::lamp_of_flash;
use crate::{FlashKind, RenderSnapshot};

const EMBER: Rgb = Rgb(0xff_5020);
const TRACER: Rgb = Rgb(0xff_d080);
const STEEL: Rgb = Rgb(0xc0_e0ff);
/// How many straight pieces an arc is made of.
const PIECES: i32 = 8;

pub(super) fn draw_eyes(Eyes { middle, faces_away }: Eyes, draw_list: &mut DrawList) {
    draw_list.glow(middle, 3, EMBER.dim(FULL / 3));
    if !faces_away {
        for eye in [middle - IVec2::X, middle + IVec2::X] {
            draw_list.rectangle(eye, IVec2::ONE, BlendMode::Add(EMBER));
        }
    }
}

/// The pixel of a shot at `point` and `height`. Things are drawn larger than heights, so it is
/// measured from the feet of whoever could have fired it there.
fn shot_pixel(viewport: &Viewport, point: IVec2, height: i32) -> IVec2 {
    viewport.pixel_at(point, height - Simulation::SHOT_HEIGHT)
        - pixels(IVec2::Y * Simulation::SHOT_HEIGHT)
}

pub(super) fn draw_flashes(
    snapshot: &RenderSnapshot,
    viewport: &Viewport,
    draw_list: &mut DrawList,
) {
    for flash in &snapshot.flashes {
        let Some(lamp) = lamp_of_flash(flash, snapshot.tick) else { continue };
        let centre = shot_pixel(viewport, flash.position, flash.height);
        let radius = match flash.kind {
            FlashKind::Muzzle => 10,
            FlashKind::Explosion => 40,
        };
        let weight = (lamp.intensity as u32).min(FULL);
        draw_list.glow(centre, radius, lamp.colour.dim(weight));
        draw_list.glow(centre, radius / 3, Rgb::WHITE.dim(weight));
    }
}

pub(super) fn draw_traces(
    snapshot: &RenderSnapshot,
    viewport: &Viewport,
    draw_list: &mut DrawList,
) {
    for &AttackTrace { kind, from, to, from_height, to_height, tick } in &snapshot.traces {
        let Some(age) = snapshot.tick.checked_sub(tick).filter(|&age| age < AttackTrace::LIFE)
        else {
            continue;
        };
        let weight = (u64::from(FULL) * (AttackTrace::LIFE - age) / AttackTrace::LIFE) as u32;
        let pixel = |way: IVec3| shot_pixel(viewport, from + way.truncate(), from_height + way.z);
        let way = (to - from).extend(to_height - from_height);
        match kind {
            AttackTraceKind::Tracer => {
                // Its tail runs after the shot.
                let gone = Fixed((age * Fixed::ONE.0 as u64 / (AttackTrace::LIFE + 2)) as i32);
                let (tail, head) = (pixel(way.map(|part| gone.of(part))), pixel(way));
                draw_list.beam(tail, head, 4, TRACER.dim(weight / 2));
                draw_list.line(tail, head, BlendMode::Add(Rgb::WHITE.mix(TRACER, 128).dim(weight)));
            }
            AttackTraceKind::Arc(half) => {
                let end_of = |piece: i32| {
                    let turn = Angle((i32::from(half.0) * (2 * piece - PIECES) / PIECES) as u16);
                    pixel(to_local(to - from, turn.direction()).extend(way.z))
                };
                for piece in 0..PIECES {
                    let colour = STEEL.dim(weight * (piece as u32 + 2) / (PIECES as u32 + 1));
                    draw_list.beam(end_of(piece), end_of(piece + 1), 2 + piece / 3, colour);
                }
            }
        }
    }
}
