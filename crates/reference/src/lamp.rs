//! The light that one lamp adds at one place: falloff, cone and shadows.

use glam::{IVec2, IVec3};
use twinray_fixed::wide::mul_div;
use twinray_fixed::{FULL, Rgb, UNIT_BITS, to_local};
use twinray_grid::{
    CELL_BITS, COSINE_ONE, DISTANCE_SHIFT, Dda, Heights, Lamp, POINTS_PER_UNIT, Ray, Shape,
};
use twinray_scene::StageInputs;

/// The fraction bits of the share of a lamp's light that reaches a place.
pub const SHARE_BITS: u32 = 15;
/// The height over which the shadow of a ledge fades in.
pub const PENUMBRA: i32 = 8 * POINTS_PER_UNIT;

/// The occlusion of one lamp, for every height above one point of the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shadow {
    /// How much of the lamp walls leave visible, as a weight.
    pub visibility: u32,
    /// The lowest height from which no floor hides the lamp.
    pub lowest: i32,
    /// The highest height from which no ceiling hides it.
    pub highest: i32,
}

impl Shadow {
    /// No occlusion.
    pub const NONE: Self = Self { visibility: FULL, lowest: -LIMIT, highest: LIMIT };
}

/// A height that is beyond every sample.
const LIMIT: i32 = 2 * Heights::NO_ROOF;

/// The shape in `cell` if it casts shadows, and otherwise an empty one. A floor that meets its
/// ceiling is a block.
#[inline]
pub fn blocker_at(inputs: &StageInputs<'_>, cell: IVec2) -> Shape {
    let tile = inputs.tile_at(cell);
    if tile.heights.is_closed() {
        return Shape::block();
    }
    if tile.shape.shadows != 0 { tile.shape } else { Shape::default() }
}

/// Narrows `shadow` by the edge between two cells. That edge is `run` from the shadow's point along
/// one axis, and `rest` from the lamp.
#[inline]
fn cross_edge(
    lamp: &Lamp,
    shadow: Shadow,
    one: Heights,
    other: Heights,
    run: i32,
    rest: i32,
) -> Shadow {
    if one == other {
        return shadow;
    }
    let opening = Heights { ceiling: one.roof().min(other.roof()), ..one.opening(other) };
    let project = |edge: i32| (edge + mul_div(edge - lamp.height, run, rest)).clamp(-LIMIT, LIMIT);
    let has_drop = opening.sky == 0 && (one.ceiling != other.ceiling || one.sky != other.sky);
    Shadow {
        visibility: if opening.is_closed() { 0 } else { shadow.visibility },
        lowest: if one.floor != other.floor { project(opening.floor) } else { -LIMIT }
            .max(shadow.lowest),
        highest: if has_drop { project(opening.ceiling) } else { LIMIT }.min(shadow.highest),
    }
}

/// The shadow of the edge between `cell` and `first`. A ray from a sample on the edge of `cell`
/// starts in the neighbour `first`, so the DDA never crosses that edge.
#[inline]
fn leave_cell(inputs: &StageInputs<'_>, lamp: &Lamp, cell: IVec2, first: IVec2) -> Shadow {
    let (own, beside, other) =
        (inputs.heights_at(cell), cell.with_y(first.y), cell.with_x(first.x));
    let mut between = own;
    // At a corner, light passes through the more open of the two cells beside it. Walls that touch
    // there let none through.
    if first.cmpne(cell).all() {
        let (a, b) = (inputs.heights_at(beside), inputs.heights_at(other));
        between = match [beside, other].map(|cell| blocker_at(inputs, cell).is_thick()) {
            [true, true] => return Shadow::default(),
            [true, false] => b,
            [false, true] => a,
            [false, false] => Heights {
                floor: a.floor.min(b.floor),
                ceiling: a.ceiling.max(b.ceiling),
                sky: a.sky | b.sky,
            },
        };
    }
    let shadow = cross_edge(lamp, Shadow::NONE, own, between, 0, 1);
    cross_edge(lamp, shadow, between, inputs.heights_at(first), 0, 1)
}

/// The shadow of `lamp` at `point` of `cell`, which is within its radius. Cells that share the
/// point get the same answer unless something is between them, so light has no seams.
#[inline]
pub fn trace_shadow(inputs: &StageInputs<'_>, lamp: &Lamp, cell: IVec2, point: IVec2) -> Shadow {
    let ray = Ray { origin: point, heading: lamp.position - point };
    let mut dda = Dda::new(ray);
    if blocker_at(inputs, dda.cell).contains(point - (dda.cell << CELL_BITS)) {
        return Shadow::default();
    }
    let mut shadow = leave_cell(inputs, lamp, cell, dda.cell);
    while shadow.visibility != 0 {
        if let Some(hit) = blocker_at(inputs, dda.cell).intersect(ray, &dda)
            && hit.run <= ray.heading[hit.axis].abs()
        {
            if !inputs.tile_at(dda.cell).is_gate() {
                return Shadow::default();
            }
            // Light passes over a gate, as over a floor at its top.
            let (own, rest) = (inputs.heights_at(dda.cell), ray.heading[hit.axis].abs() - hit.run);
            let gate = Heights { floor: own.ceiling.max(own.floor), ..own };
            shadow = cross_edge(lamp, shadow, own, gate, hit.run, rest.max(1));
        }
        if dda.cell == lamp.position >> CELL_BITS {
            break;
        }
        // A wall that ends at the corner being passed hides part of the lamp, which is taken to be
        // a quarter of a cell wide. This only ever darkens, so it cannot leak.
        let (axis, to_corner) = (dda.next_axis(), (dda.next_corner() - point).abs());
        if blocker_at(inputs, dda.cell + dda.step_along(1 - axis)).kind == Shape::BLOCK
            && blocker_at(inputs, dda.cell + dda.step).kind != Shape::BLOCK
        {
            let range = to_corner.max_element() as u32;
            // The error is below 2^23 within the greatest radius.
            shadow.visibility =
                shadow.visibility.min(dda.error.unsigned_abs() * 128 / (range / 4).max(1));
        }
        let (left, run) = (inputs.heights_at(dda.cell), to_corner[axis]);
        dda.advance();
        let rest = ray.heading[axis].abs() - run;
        shadow = cross_edge(lamp, shadow, left, inputs.heights_at(dda.cell), run, rest);
    }
    shadow
}

/// How much of the lamp `shadow` leaves visible from `height`, as a weight.
#[inline]
fn visibility_at(shadow: Shadow, height: i32) -> u32 {
    let inside = (height - shadow.lowest).min(shadow.highest - height) + PENUMBRA;
    let vertical = inside.min(shadow.highest - shadow.lowest).clamp(0, PENUMBRA) as u32;
    shadow.visibility * vertical / PENUMBRA as u32
}

/// The share of the light of `lamp` that would reach `place` if nothing were in the way.
#[inline]
fn open_share(lamp: &Lamp, place: IVec3) -> u32 {
    let offset = place - lamp.position.extend(lamp.height);
    let apart = (offset.abs() >> DISTANCE_SHIFT).min(IVec3::splat(lamp.radius));
    let squares = apart.to_array().map(|part| (part * part) as u32);
    let distance = ((squares[0] + squares[1] + squares[2]).isqrt() as i32).min(lamp.radius);
    let falloff =
        (((lamp.radius - distance) * ((1 << 30) / lamp.radius)) >> (30 - SHARE_BITS)) as u32;
    if lamp.cos_outer < -COSINE_ONE || falloff == 0 {
        return falloff;
    }
    let direction = lamp.direction.extend(lamp.rise) >> (UNIT_BITS - COSINE_ONE.ilog2());
    let ahead = (apart * offset.signum() * direction).element_sum();
    let fading = (((lamp.cos_inner - lamp.cos_outer) * distance) >> 8).max(1);
    let within = (ahead - lamp.cos_outer * distance).max(0) / fading;
    let near = (2 * lamp.spill - distance).clamp(0, lamp.spill);
    let spill = (near * ((1 << 24) / lamp.spill.max(1) + 1)) >> 16;
    falloff * (within.max(spill) as u32).min(FULL) / FULL
}

/// The colour of `lamp` times its intensity, before falloff and shadows.
#[inline]
pub fn lamp_power(lamp: &Lamp) -> [u32; 3] {
    lamp.colour.channels().map(|channel| channel * lamp.intensity as u32 / 255)
}

/// How bright `lamp` would be at `point` in `classic`, which ignores height and uses an octagonal
/// distance.
#[inline]
fn classic_level(lamp: &Lamp, point: IVec2) -> u32 {
    let apart = (point - lamp.position).abs() >> DISTANCE_SHIFT;
    let distance = (apart.max_element() + 3 * apart.min_element() / 8).min(lamp.radius);
    let falloff = ((lamp.radius - distance) * lamp.intensity / lamp.radius) as u32;
    if lamp.cos_outer < -COSINE_ONE || distance == 0 || distance == lamp.radius {
        return falloff;
    }
    // Within the radius, `ahead` is below 2^22.
    let ahead = to_local(point - lamp.position, lamp.direction).x;
    let cosine = ahead * (COSINE_ONE >> DISTANCE_SHIFT) / distance;
    let within = (cosine - lamp.cos_outer).max(0) * FULL as i32 / (lamp.cos_inner - lamp.cos_outer);
    let spill = (2 * lamp.spill - distance).max(0) * FULL as i32 / lamp.spill.max(1);
    falloff * (within.max(spill) as u32).min(FULL) / FULL
}

/// What `lamp` adds to each channel at `place`, which is in `cell` or on its edge, in 256ths.
/// `shadow_at` gives the shadow there, if it is needed.
#[inline]
pub fn contribution(
    inputs: &StageInputs<'_>,
    lamp: &Lamp,
    place: IVec3,
    shadow_at: impl FnOnce() -> Shadow,
) -> [u32; 3] {
    let is_classic = inputs.frame.is_classic();
    let open =
        if is_classic { classic_level(lamp, place.truncate()) } else { open_share(lamp, place) };
    let shadow = if open != 0 && lamp.shadows != 0 { shadow_at() } else { Shadow::NONE };
    let visibility = visibility_at(shadow, place.z);
    if is_classic {
        let level = open * visibility.min(1);
        return lamp.colour.channels().map(|channel| (channel * level / 255).min(255) << 8);
    }
    let share = open * visibility / FULL;
    lamp_power(lamp).map(|power| (share * power) >> (SHARE_BITS - 8))
}

/// `base` plus the `sum` of some contributions.
#[inline]
pub fn add_contributions(base: Rgb, sum: [u32; 3]) -> Rgb {
    base.saturating_add(Rgb::from_channels(sum.map(|channel| (channel >> 8).min(255))))
}
