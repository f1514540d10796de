// The twin of `crates/reference/src/shadow.rs`. An invocation needs the shadow at one height only,
// so it is given that height, and stops as soon as the lamp is hidden from there.

const PENUMBRA = 8i * POINTS_PER_UNIT;
const LIMIT = 2i * NO_ROOF;

struct Shadow {
    visibility: u32,
    lowest: i32,
    highest: i32,
}

struct Passage {
    heights: Heights,
    blocker: Shape,
    is_above: bool,
}

struct RayPlace {
    run: i32,
    rest: i32,
}

struct Tracer {
    lamp: Lamp,
    // The height that the ray starts from.
    height: i32,
}

// The result of `leave_space`.
struct FirstPassage {
    passage: Passage,
    shadow: Shadow,
}

fn blocker_at(cell: vec2i) -> Shape {
    let tile = tile_at(cell);
    if is_closed(tiles[tile].heights) {
        return block();
    }
    var shape = tiles[tile].shape;
    shape.kind = select(shape.kind, EMPTY, shape.shadows == 0u);
    return shape;
}

fn passage_in(lamp: Lamp, space: Space) -> Passage {
    if space.is_above {
        let top = top_at(space.cell);
        return Passage(heights_above(top + between(top - lamp.height, 0i, PENUMBRA)), Shape(), true);
    }
    return Passage(heights_at(space.cell), blocker_at(space.cell), false);
}

// Gives the results for two heights at once.
fn start_height(lamp: Lamp, heights: vec2i, place: RayPlace) -> vec2i {
    var starts = heights;
    if place.run != 0i {
        starts += mul_div_each(heights - lamp.height, place.run, vec2i(place.rest));
    }
    return min(max(starts, vec2i(-LIMIT)), vec2i(LIMIT));
}

fn cross_edge(lamp: Lamp, shadow: Shadow, one: Heights, other: Heights, place: RayPlace) -> Shadow {
    if are_level(one, other) {
        return shadow;
    }
    var gap = opening(one, other);
    gap.ceiling = min(roof(one), roof(other));
    let starts = start_height(lamp, vec2i(gap.floor, gap.ceiling), place);
    let has_drop = gap.sky == 0u && (one.ceiling != other.ceiling || one.sky != other.sky);
    return Shadow(
        select(shadow.visibility, 0u, is_closed(gap)),
        max(select(-LIMIT, starts.x, one.floor != other.floor), shadow.lowest),
        min(select(LIMIT, starts.y, has_drop), shadow.highest),
    );
}

fn is_higher(tracer: Tracer, height: i32, place: RayPlace) -> bool {
    return tracer.height > start_height(tracer.lamp, vec2i(height), place).x;
}

fn may_pass_over(tracer: Tracer, passage: Passage) -> bool {
    return (tracer.lamp.passes_over & passage.heights.sky) != 0u;
}

fn enter(tracer: Tracer, left: Passage, cell: vec2i, place: RayPlace) -> Passage {
    let inside = passage_in(tracer.lamp, Space(cell, false));
    let is_open = inside.heights.sky != 0u && !is_thick(inside.blocker);
    if is_open || !may_pass_over(tracer, left) {
        return inside;
    }
    let above = passage_in(tracer.lamp, Space(cell, true));
    let middle = (inside.heights.ceiling + above.heights.floor) >> 1u;
    if left.is_above || inside.blocker.kind == BLOCK || is_higher(tracer, middle, place) {
        return above;
    }
    return inside;
}

fn corner_passage(a: Passage, b: Passage) -> Passage {
    let is_a_closed = is_thick(a.blocker) || (a.is_above && b.heights.sky == 0u);
    let is_b_closed = is_thick(b.blocker) || (b.is_above && a.heights.sky == 0u);
    if is_a_closed && is_b_closed {
        return Passage(a.heights, block(), a.is_above);
    } else if is_a_closed {
        return b;
    } else if is_b_closed {
        return a;
    }
    let heights = Heights(
        min(a.heights.floor, b.heights.floor),
        max(a.heights.ceiling, b.heights.ceiling),
        a.heights.sky | b.heights.sky,
    );
    return Passage(heights, a.blocker, a.is_above && b.is_above);
}

fn leave_space(tracer: Tracer, space: Space, first: vec2i) -> FirstPassage {
    let own = passage_in(tracer.lamp, space);
    var shadow = Shadow(FULL, -LIMIT, LIMIT);
    if all(first == space.cell) {
        return FirstPassage(own, shadow);
    }
    let start = RayPlace(0i, 1i);
    var passed = own;
    if all(first != space.cell) {
        let a = enter(tracer, own, vec2i(space.cell.x, first.y), start);
        let b = enter(tracer, own, vec2i(first.x, space.cell.y), start);
        passed = corner_passage(a, b);
        if is_thick(passed.blocker) {
            return FirstPassage(own, Shadow());
        }
        shadow = cross_edge(tracer.lamp, shadow, own.heights, passed.heights, start);
    }
    let entered = enter(tracer, passed, first, start);
    return FirstPassage(entered, cross_edge(tracer.lamp, shadow, passed.heights, entered.heights, start));
}

fn pass_corner(tracer: Tracer, visibility: u32, passage: Passage, dda: Dda, to_corner: vec2i, place: RayPlace) -> u32 {
    let passed = dda.cell + step_along(dda, 1u - next_axis(dda));
    if blocker_at(passed).kind != BLOCK || blocker_at(dda.cell + dda.step).kind == BLOCK {
        return visibility;
    }
    if may_pass_over(tracer, passage) && is_higher(tracer, top_at(passed), place) {
        return visibility;
    }
    return min(visibility, u32(abs(dda.error)) * 128u / max(u32(max(to_corner.x, to_corner.y)) / 4u, 1u));
}

fn holds_lamp(tracer: Tracer, passage: Passage) -> bool {
    let lamp = tracer.lamp;
    let has_two_spaces = passage.is_above || (lamp.passes_over != 0u && passage.heights.sky == 0u);
    return !has_two_spaces || passage.is_above == (lamp.height > top_at(cell_of(lamp.position)));
}

// Within a lamp's radius, a ray passes at most 50 cells.
fn trace_shadow(lamp: Lamp, space: Space, start: vec3i) -> Shadow {
    let tracer = Tracer(lamp, start.z);
    let ray = Ray(start.xy, lamp.position - start.xy);
    var dda = dda_new(ray);
    let first = leave_space(tracer, space, dda.cell);
    var passage = first.passage;
    var shadow = first.shadow;
    if contains(passage.blocker, ray.origin - corner_of(dda.cell)) {
        return Shadow();
    }
    while visibility_at(shadow, start.z) != 0u {
        let hit = intersect(passage.blocker, ray, dda);
        if hit.axis != NO_AXIS && hit.run <= abs(component(ray.heading, hit.axis)) {
            if !is_gate(tile_at(dda.cell)) {
                return Shadow();
            }
            let own = passage.heights;
            let gate = Heights(max(own.ceiling, own.floor), own.ceiling, own.sky);
            let rest = abs(component(ray.heading, hit.axis)) - hit.run;
            shadow = cross_edge(lamp, shadow, own, gate, RayPlace(hit.run, max(rest, 1i)));
        }
        if all(dda.cell == cell_of(lamp.position)) {
            break;
        }
        let to_corner = abs(next_corner(dda) - ray.origin);
        let run = component(to_corner, next_axis(dda));
        let place = RayPlace(run, abs(component(ray.heading, next_axis(dda))) - run);
        shadow.visibility = pass_corner(tracer, shadow.visibility, passage, dda, to_corner, place);
        dda = advance(dda);
        let entered = enter(tracer, passage, dda.cell, place);
        shadow = cross_edge(lamp, shadow, passage.heights, entered.heights, place);
        passage = entered;
    }
    // A ray that stopped short of the lamp's cell is dark already.
    shadow.visibility *= u32(holds_lamp(tracer, passage));
    return shadow;
}

fn visibility_at(shadow: Shadow, height: i32) -> u32 {
    let inside = min(height - shadow.lowest, shadow.highest - height) + PENUMBRA;
    let vertical = between(min(inside, shadow.highest - shadow.lowest), 0i, PENUMBRA);
    return shadow.visibility * u32(vertical) / u32(PENUMBRA);
}
