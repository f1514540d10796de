// The twin of `crates/grid/src/lamp.rs`.

const COARSE = 6u;
const COSINE_ONE = 0x4000i;

struct Lamp {
    position: vec2i,
    aim: vec2i,
    radius: i32,
    intensity: i32,
    colour: u32,
    rim: i32,
    core: i32,
    spill: i32,
    shadows: u32,
    padding: u32,
}

fn lamp_strength(lamp: Lamp, cell: vec2i) -> u32 {
    let corner = corner_of(cell);
    let nearest = min(max(lamp.position, corner), corner + CELL);
    let colour = channels(lamp.colour);
    return lamp_level(lamp, lamp_distance(lamp, nearest)) * max(max(colour.x, colour.y), colour.z);
}

fn shine(lamp: Lamp, cell: vec2i, local: vec2i) -> u32 {
    let point = corner_of(cell) + local;
    let range = lamp_distance(lamp, point);
    var level = lamp_level(lamp, range) * lamp_cone(lamp, point, range) / FULL;
    if level != 0u && lamp.shadows != 0u {
        let exposure = lamp_exposure(lamp, cell, point);
        level = select(level * exposure / FULL, level * min(exposure, 1u), is_classic());
    }
    return from_channels(min(channels(lamp.colour) * level / 255u, vec3u(255u)));
}

fn lamp_distance(lamp: Lamp, point: vec2i) -> i32 {
    let apart = abs(point - lamp.position) >> vec2u(COARSE);
    if max(apart.x, apart.y) >= lamp.radius {
        return lamp.radius;
    }
    if is_classic() {
        return min(max(apart.x, apart.y) + 3i * min(apart.x, apart.y) / 8i, lamp.radius);
    }
    return min(i32(square_root(u32(apart.x * apart.x + apart.y * apart.y))), lamp.radius);
}

fn lamp_level(lamp: Lamp, range: i32) -> u32 {
    return u32((lamp.radius - range) * lamp.intensity / lamp.radius);
}

fn lamp_cone(lamp: Lamp, point: vec2i, range: i32) -> u32 {
    if lamp.rim < -COSINE_ONE || range == 0i || range == lamp.radius {
        return FULL;
    }
    let ahead = resolve(point - lamp.position, lamp.aim).x;
    let cosine = ahead * (COSINE_ONE >> COARSE) / range;
    let within = max(cosine - lamp.rim, 0i) * i32(FULL) / (lamp.core - lamp.rim);
    let spilt = max(2i * lamp.spill - range, 0i) * i32(FULL) / max(lamp.spill, 1i);
    return min(u32(max(within, spilt)), FULL);
}

fn blocker_at(cell: vec2i) -> Shape {
    let tile = cell_at(cell).tile;
    if tiles[tile].shape.shadows == 0u {
        return Shape();
    }
    return tiles[tile].shape;
}

fn lamp_exposure(lamp: Lamp, cell: vec2i, point: vec2i) -> u32 {
    let ray = Ray(point, lamp.position - point);
    var walk = start_walk(ray);
    let pinched = all(walk.cell != cell)
        && is_thick(blocker_at(vec2i(cell.x, walk.cell.y)))
        && is_thick(blocker_at(vec2i(walk.cell.x, cell.y)));
    if pinched || contains(blocker_at(walk.cell), point - corner_of(walk.cell)) {
        return 0u;
    }

    var exposure = FULL;
    // The lamp is within 33 cells along each axis.
    for (var steps = 0u; steps <= 66u; steps++) {
        let hit = meet(blocker_at(walk.cell), ray, walk);
        if hit.axis != NO_AXIS && hit.run <= abs(part_on(ray.heading, hit.axis)) {
            return 0u;
        }
        if all(walk.cell == cell_of(lamp.position)) {
            break;
        }
        let passed = walk.cell + step_along(walk, 1u - next_axis(walk));
        if blocker_at(passed).form == BLOCK && blocker_at(walk.cell + walk.step).form != BLOCK {
            let apart = abs(next_corner(walk) - point);
            let range = u32(max(apart.x, apart.y));
            exposure = min(exposure, u32(abs(walk.error)) * 128u / max(range / 4u, 1u));
        }
        walk = advance(walk);
    }
    return exposure;
}
