//! Shadows: how much of one lamp is hidden from one point of the map.
//!
//! A ray is traced on the map from the point to the lamp, and each edge that it crosses narrows the
//! range of heights from which the lamp shows. So one trace serves many heights. The height matters
//! only where a ray comes from under the sky to a roof, and may go either above it or under it.

use glam::IVec2;
use twinray_fixed::FULL;
use twinray_fixed::wide::mul_div;
use twinray_grid::{CELL_BITS, Dda, Heights, Lamp, POINTS_PER_UNIT, Ray, Shape};
use twinray_scene::{Space, StageInputs};

/// The height over which the shadow of a ledge fades in.
pub const PENUMBRA: i32 = 8 * POINTS_PER_UNIT;
/// A height that is beyond every sample.
const LIMIT: i32 = 2 * Heights::NO_ROOF;

/// The occlusion of one lamp, for the heights above one point whose rays take the same spaces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shadow {
    /// How much of the lamp walls leave visible, as a weight.
    pub visibility: u32,
    /// The lowest height from which no floor or top hides the lamp.
    pub lowest: i32,
    /// The highest height from which no ceiling hides it.
    pub highest: i32,
}

impl Shadow {
    /// No occlusion.
    pub const NONE: Self = Self { visibility: FULL, lowest: -LIMIT, highest: LIMIT };
}

/// What a ray meets in one space.
#[derive(Clone, Copy)]
struct Passage {
    heights: Heights,
    blocker: Shape,
    is_above: bool,
}

/// A place on a ray, as its distances along one axis from the ray's start and from the lamp.
#[derive(Clone, Copy)]
struct RayPlace {
    run: i32,
    rest: i32,
}

/// The place where a ray starts.
const RAY_START: RayPlace = RayPlace { run: 0, rest: 1 };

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

/// The passage through `space`, for the rays to `lamp`. A top is made a little higher for a lamp
/// that is below it. Otherwise its penumbra would let that lamp's light over the wall.
#[inline(always)]
fn passage_in(inputs: &StageInputs<'_>, lamp: &Lamp, space: Space) -> Passage {
    let Space { cell, is_above } = space;
    if !is_above {
        return Passage {
            heights: inputs.heights_at(cell),
            blocker: blocker_at(inputs, cell),
            is_above,
        };
    }
    let top = inputs.top_at(cell);
    let heights = Heights::above(top + (top - lamp.height).clamp(0, PENUMBRA));
    Passage { heights, blocker: Shape::default(), is_above }
}

/// The height that a ray to `lamp` starts from, if it is at `height` at `place`.
#[inline]
fn start_height(lamp: &Lamp, height: i32, place: RayPlace) -> i32 {
    (height + mul_div(height - lamp.height, place.run, place.rest)).clamp(-LIMIT, LIMIT)
}

/// Narrows `shadow` by the edge between two spaces, which the ray crosses at `place`.
#[inline(always)]
fn cross_edge(
    lamp: &Lamp,
    shadow: Shadow,
    one: Heights,
    other: Heights,
    place: RayPlace,
) -> Shadow {
    if one == other {
        return shadow;
    }
    let opening = Heights { ceiling: one.roof().min(other.roof()), ..one.opening(other) };
    let has_drop = opening.sky == 0 && (one.ceiling != other.ceiling || one.sky != other.sky);
    let lowest =
        if one.floor != other.floor { start_height(lamp, opening.floor, place) } else { -LIMIT };
    let highest = if has_drop { start_height(lamp, opening.ceiling, place) } else { LIMIT };
    Shadow {
        visibility: if opening.is_closed() { 0 } else { shadow.visibility },
        lowest: lowest.max(shadow.lowest),
        highest: highest.min(shadow.highest),
    }
}

/// The tracer of one ray.
struct Tracer<'a, IsHigher> {
    inputs: &'a StageInputs<'a>,
    lamp: &'a Lamp,
    /// Says whether the ray starts higher than a given height.
    is_higher: IsHigher,
}

impl<IsHigher: FnMut(i32) -> bool> Tracer<'_, IsHigher> {
    /// Whether a ray that is in `passage` may go on above a top.
    #[inline]
    fn may_pass_over(&self, passage: Passage) -> bool {
        self.lamp.passes_over & passage.heights.sky != 0
    }

    /// The passage that the ray takes through `cell`, when it comes there `from` another at `place`.
    #[inline(always)]
    fn enter(&mut self, from: Passage, cell: IVec2, place: RayPlace) -> Passage {
        let inside = passage_in(self.inputs, self.lamp, Space::inside(cell));
        let is_open = inside.heights.sky != 0 && !inside.blocker.is_thick();
        if !self.may_pass_over(from) || is_open {
            return inside;
        }
        let above = passage_in(self.inputs, self.lamp, Space::above(cell));
        if from.is_above || inside.blocker.kind == Shape::BLOCK {
            return above;
        }
        // The rays divide half way up the face over the opening.
        let middle =
            start_height(self.lamp, (inside.heights.ceiling + above.heights.floor) >> 1, place);
        if (self.is_higher)(middle) { above } else { inside }
    }

    /// The passage through the cell `first`, and the shadow of the edge between `space` and that. A
    /// ray from a sample on the edge of `space` starts in a neighbour, so the DDA never crosses that
    /// edge.
    #[inline(always)]
    fn leave_space(&mut self, space: Space, first: IVec2) -> (Passage, Shadow) {
        let (own, cell) = (passage_in(self.inputs, self.lamp, space), space.cell);
        if first == cell {
            return (own, Shadow::NONE);
        }
        let mut between = own;
        if first.cmpne(cell).all() {
            let sides = [cell.with_y(first.y), cell.with_x(first.x)];
            let [a, b] = sides.map(|side| self.enter(own, side, RAY_START));
            between = corner_passage(a, b);
            if between.blocker.is_thick() {
                return (own, Shadow::default());
            }
        }
        let entered = self.enter(between, first, RAY_START);
        let shadow = cross_edge(self.lamp, Shadow::NONE, own.heights, between.heights, RAY_START);
        (entered, cross_edge(self.lamp, shadow, between.heights, entered.heights, RAY_START))
    }

    /// Lowers the `visibility` by a wall that ends at the corner which `dda` is passing. That hides
    /// part of the lamp, which is taken to be a quarter of a cell wide. This only ever darkens, so it
    /// cannot leak.
    #[inline(always)]
    fn pass_corner(
        &mut self,
        visibility: u32,
        passage: Passage,
        dda: &Dda,
        to_corner: IVec2,
        place: RayPlace,
    ) -> u32 {
        let passed = dda.cell + dda.step_along(1 - dda.next_axis());
        let is_block = |cell: IVec2| blocker_at(self.inputs, cell).kind == Shape::BLOCK;
        if !is_block(passed) || is_block(dda.cell + dda.step) {
            return visibility;
        }
        // The error is below 2^23 within the greatest radius.
        let part = dda.error.unsigned_abs() * 128 / (to_corner.max_element() as u32 / 4).max(1);
        let is_unchanged = part >= visibility
            || self.may_pass_over(passage)
                && (self.is_higher)(start_height(self.lamp, self.inputs.top_at(passed), place));
        if is_unchanged { visibility } else { part }
    }

    /// Whether the lamp is in the space of `passage`, which goes through the lamp's own cell.
    #[inline]
    fn holds_lamp(&self, passage: Passage) -> bool {
        let Self { inputs, lamp, .. } = *self;
        let has_two_spaces = passage.is_above || lamp.passes_over != 0 && passage.heights.sky == 0;
        !has_two_spaces
            || passage.is_above == (lamp.height > inputs.top_at(lamp.position >> CELL_BITS))
    }
}

/// The passage through the corner where `a` and `b` touch. Light takes the more open of the two, so
/// the result has a thick blocker only if neither lets any through.
#[inline]
fn corner_passage(a: Passage, b: Passage) -> Passage {
    let is_closed = |side: Passage, other: Passage| {
        side.blocker.is_thick() || side.is_above && other.heights.sky == 0
    };
    match [is_closed(a, b), is_closed(b, a)] {
        [true, true] => Passage { blocker: Shape::block(), ..a },
        [true, false] => b,
        [false, true] => a,
        [false, false] => {
            let heights = Heights {
                floor: a.heights.floor.min(b.heights.floor),
                ceiling: a.heights.ceiling.max(b.heights.ceiling),
                sky: a.heights.sky | b.heights.sky,
            };
            Passage { heights, is_above: a.is_above && b.is_above, ..a }
        }
    }
}

/// The shadow of `lamp` at `point` of `space`, which is within its radius. Spaces that share the
/// point get the same answer unless something is between them, so light has no seams.
///
/// `is_higher` says whether the ray starts higher than a given height. The result holds for every
/// start that would have had the same answers.
#[inline]
pub fn trace_shadow(
    inputs: &StageInputs<'_>,
    lamp: &Lamp,
    space: Space,
    point: IVec2,
    is_higher: impl FnMut(i32) -> bool,
) -> Shadow {
    let ray = Ray { origin: point, heading: lamp.position - point };
    let (mut tracer, mut dda) = (Tracer { inputs, lamp, is_higher }, Dda::new(ray));
    let (mut passage, mut shadow) = tracer.leave_space(space, dda.cell);
    if passage.blocker.contains(point - (dda.cell << CELL_BITS)) {
        return Shadow::default();
    }
    while shadow.visibility != 0 {
        if let Some(hit) = passage.blocker.intersect(ray, &dda)
            && hit.run <= ray.heading[hit.axis].abs()
        {
            if !inputs.tile_at(dda.cell).is_gate() {
                return Shadow::default();
            }
            // Light passes over a gate, as over a floor at its top.
            let (own, rest) = (passage.heights, ray.heading[hit.axis].abs() - hit.run);
            let gate = Heights { floor: own.ceiling.max(own.floor), ..own };
            shadow =
                cross_edge(lamp, shadow, own, gate, RayPlace { run: hit.run, rest: rest.max(1) });
        }
        if dda.cell == lamp.position >> CELL_BITS {
            return if tracer.holds_lamp(passage) { shadow } else { Shadow::default() };
        }
        let (axis, to_corner) = (dda.next_axis(), (dda.next_corner() - point).abs());
        let place =
            RayPlace { run: to_corner[axis], rest: ray.heading[axis].abs() - to_corner[axis] };
        shadow.visibility = tracer.pass_corner(shadow.visibility, passage, &dda, to_corner, place);
        dda.advance();
        let entered = tracer.enter(passage, dda.cell, place);
        shadow = cross_edge(lamp, shadow, passage.heights, entered.heights, place);
        passage = entered;
    }
    shadow
}

/// How much of the lamp `shadow` leaves visible from `height`, as a weight.
#[inline]
pub(crate) fn visibility_at(shadow: Shadow, height: i32) -> u32 {
    let inside = (height - shadow.lowest).min(shadow.highest - height) + PENUMBRA;
    let vertical = inside.min(shadow.highest - shadow.lowest).clamp(0, PENUMBRA) as u32;
    shadow.visibility * vertical / PENUMBRA as u32
}
