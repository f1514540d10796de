// The twin of `crates/reference/src/lamp.rs`.

const DISTANCE_SHIFT = 6u;
const COSINE_BITS = 14u;
const COSINE_ONE = 0x4000i;
const SHARE_BITS = 15u;
const PENUMBRA = 8i * POINTS_PER_UNIT;
const LIMIT = 2i * NO_ROOF;

struct Shadow {
    visibility: u32,
    lowest: i32,
    highest: i32,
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

fn cross_edge(lamp: Lamp, shadow: Shadow, one: Heights, other: Heights, run: i32, rest: i32) -> Shadow {
    if are_level(one, other) {
        return shadow;
    }
    var gap = opening(one, other);
    gap.ceiling = min(roof(one), roof(other));
    var edges = vec2i(gap.floor, gap.ceiling);
    if run != 0i {
        edges += mul_div_each(edges - lamp.height, run, vec2i(rest));
    }
    let has_drop = gap.sky == 0u && (one.ceiling != other.ceiling || one.sky != other.sky);
    return Shadow(
        select(shadow.visibility, 0u, is_closed(gap)),
        max(select(-LIMIT, min(edges.x, LIMIT), one.floor != other.floor), shadow.lowest),
        min(select(LIMIT, max(edges.y, -LIMIT), has_drop), shadow.highest),
    );
}

fn leave_cell(lamp: Lamp, cell: vec2i, first: vec2i) -> Shadow {
    let own = heights_at(cell);
    var passed = own;
    if all(first != cell) {
        let beside = vec2i(cell.x, first.y);
        let other = vec2i(first.x, cell.y);
        let a = heights_at(beside);
        let b = heights_at(other);
        let are_thick = vec2(is_thick(blocker_at(beside)), is_thick(blocker_at(other)));
        if all(are_thick) {
            return Shadow();
        } else if are_thick.x {
            passed = b;
        } else if are_thick.y {
            passed = a;
        } else {
            passed = Heights(min(a.floor, b.floor), max(a.ceiling, b.ceiling), a.sky | b.sky);
        }
    }
    let shadow = cross_edge(lamp, Shadow(FULL, -LIMIT, LIMIT), own, passed, 0i, 1i);
    return cross_edge(lamp, shadow, passed, heights_at(first), 0i, 1i);
}

// Within a lamp's radius, a ray passes at most 50 cells.
fn trace_shadow(lamp: Lamp, cell: vec2i, point: vec2i) -> Shadow {
    let ray = Ray(point, lamp.position - point);
    var dda = dda_new(ray);
    var shadow = leave_cell(lamp, cell, dda.cell);
    if contains(blocker_at(dda.cell), point - corner_of(dda.cell)) {
        return Shadow();
    }
    var left = heights_at(dda.cell);
    while shadow.visibility != 0u {
        let hit = intersect(blocker_at(dda.cell), ray, dda);
        if hit.axis != NO_AXIS && hit.run <= abs(component(ray.heading, hit.axis)) {
            if !is_gate(tile_at(dda.cell)) {
                return Shadow();
            }
            let gate = Heights(max(left.ceiling, left.floor), left.ceiling, left.sky);
            let rest = abs(component(ray.heading, hit.axis)) - hit.run;
            shadow = cross_edge(lamp, shadow, left, gate, hit.run, max(rest, 1i));
        }
        if all(dda.cell == cell_of(lamp.position)) {
            break;
        }
        let axis = next_axis(dda);
        let to_corner = abs(next_corner(dda) - point);
        let passed = dda.cell + step_along(dda, 1u - axis);
        if blocker_at(passed).kind == BLOCK && blocker_at(dda.cell + dda.step).kind != BLOCK {
            let range = u32(max(to_corner.x, to_corner.y));
            let part = u32(abs(dda.error)) * 128u / max(range / 4u, 1u);
            shadow.visibility = min(shadow.visibility, part);
        }
        dda = advance(dda);
        let entered = heights_at(dda.cell);
        let run = component(to_corner, axis);
        let rest = abs(component(ray.heading, axis)) - run;
        shadow = cross_edge(lamp, shadow, left, entered, run, rest);
        left = entered;
    }
    return shadow;
}

fn visibility_at(shadow: Shadow, height: i32) -> u32 {
    let inside = min(height - shadow.lowest, shadow.highest - height) + PENUMBRA;
    let vertical = between(min(inside, shadow.highest - shadow.lowest), 0i, PENUMBRA);
    return shadow.visibility * u32(vertical) / u32(PENUMBRA);
}

fn open_share(lamp: Lamp, place: vec3i) -> u32 {
    let offset = place - vec3i(lamp.position, lamp.height);
    let apart = min(abs(offset) >> vec3u(DISTANCE_SHIFT), vec3i(lamp.radius));
    let squares = vec3u(apart * apart);
    let range = min(i32(square_root(squares.x + squares.y + squares.z)), lamp.radius);
    let falloff = u32(((lamp.radius - range) * (HUGE / lamp.radius)) >> (30u - SHARE_BITS));
    if lamp.cos_outer < -COSINE_ONE || falloff == 0u {
        return falloff;
    }
    let direction = vec3i(lamp.direction, lamp.rise) >> vec3u(UNIT_BITS - COSINE_BITS);
    let parts = apart * sign(offset) * direction;
    let fading = max(((lamp.cos_inner - lamp.cos_outer) * range) >> 8u, 1i);
    let within = max(parts.x + parts.y + parts.z - lamp.cos_outer * range, 0i) / fading;
    let near = between(2i * lamp.spill - range, 0i, lamp.spill);
    let spill = (near * (UNIT / max(lamp.spill, 1i) + 1i)) >> 16u;
    return falloff * min(u32(max(within, spill)), FULL) / FULL;
}

fn lamp_power(lamp: Lamp) -> vec3u {
    return channels(lamp.colour) * u32(lamp.intensity) / 255u;
}

fn classic_level(lamp: Lamp, point: vec2i) -> u32 {
    let apart = abs(point - lamp.position) >> vec2u(DISTANCE_SHIFT);
    let range = min(max(apart.x, apart.y) + 3i * min(apart.x, apart.y) / 8i, lamp.radius);
    let falloff = u32((lamp.radius - range) * lamp.intensity / lamp.radius);
    if lamp.cos_outer < -COSINE_ONE || range == 0i || range == lamp.radius {
        return falloff;
    }
    let ahead = to_local(point - lamp.position, lamp.direction).x;
    let cosine = ahead * (COSINE_ONE >> DISTANCE_SHIFT) / range;
    let within = max(cosine - lamp.cos_outer, 0i) * i32(FULL) / (lamp.cos_inner - lamp.cos_outer);
    let spill = max(2i * lamp.spill - range, 0i) * i32(FULL) / max(lamp.spill, 1i);
    return falloff * min(u32(max(within, spill)), FULL) / FULL;
}

fn contribution(lamp: Lamp, cell: vec2i, place: vec3i) -> vec3u {
    var open = 0u;
    if is_classic() {
        open = classic_level(lamp, place.xy);
    } else {
        open = open_share(lamp, place);
    }
    var visibility = FULL;
    if open != 0u && lamp.shadows != 0u {
        visibility = visibility_at(trace_shadow(lamp, cell, place.xy), place.z);
    }
    if is_classic() {
        let level = open * min(visibility, 1u);
        return min(channels(lamp.colour) * level / 255u, vec3u(255u)) << vec3u(8u);
    }
    return (open * visibility / FULL * lamp_power(lamp)) >> vec3u(SHARE_BITS - 8u);
}

fn add_contributions(base: u32, sum: vec3u) -> u32 {
    return saturating_add(base, from_channels(min(sum >> vec3u(8u), vec3u(255u))));
}
