// The twin of `crates/grid/src/walk.rs` and `shape.rs`. Points are in 16.16 cells.

const CELL_BITS = 16u;
const CELL = 0x10000i;
const POINTS_PER_UNIT = 1024i;
const NO_AXIS = 2u;

const EMPTY = 0u;
const BLOCK = 1u;
const SLAB = 2u;
const PANEL = 3u;

struct Ray {
    origin: vec2i,
    heading: vec2i,
}

struct Walk {
    cell: vec2i,
    step: vec2i,
    entered: u32,
    error: i32,
    pace: vec2i,
}

struct Shape {
    form: u32,
    axis: u32,
    near: i32,
    far: i32,
    gap: i32,
    shadows: u32,
}

// Its axis is NO_AXIS if nothing was hit.
struct Hit {
    axis: u32,
    plane: i32,
    along: i32,
    run: i32,
}

// Stands in for indexing a vector at run time, which some compilers get wrong.
fn part_on(vector: vec2i, axis: u32) -> i32 {
    return select(vector.y, vector.x, axis == 0u);
}

fn cell_of(point: vec2i) -> vec2i {
    return point >> vec2u(CELL_BITS);
}

fn corner_of(cell: vec2i) -> vec2i {
    return cell * CELL;
}

fn start_walk(ray: Ray) -> Walk {
    let step = select(vec2i(1i), vec2i(-1i), ray.heading < vec2i(0i));
    let cell = cell_of(ray.origin + min(step, vec2i(0i)));
    var walk = Walk(cell, step, NO_AXIS, 0i, abs(ray.heading));

    let to_corner = abs(next_corner(walk) - ray.origin);
    let whole = mul_shift(to_corner.x, walk.pace.y, CELL_BITS)
        - mul_shift(to_corner.y, walk.pace.x, CELL_BITS);
    let remainder = i32((u32(to_corner.x) * u32(walk.pace.y)) & 0xffffu)
        - i32((u32(to_corner.y) * u32(walk.pace.x)) & 0xffffu);
    walk.error = 2i * whole + sign(remainder);
    if to_corner.x == CELL && walk.pace.x != 0i {
        walk.entered = 0u;
    } else if to_corner.y == CELL && walk.pace.y != 0i {
        walk.entered = 1u;
    }
    return walk;
}

fn next_corner(walk: Walk) -> vec2i {
    return corner_of(walk.cell + max(walk.step, vec2i(0i)));
}

fn next_axis(walk: Walk) -> u32 {
    return u32(walk.error > 0i);
}

fn step_along(walk: Walk, axis: u32) -> vec2i {
    return select(vec2i(0i, walk.step.y), vec2i(walk.step.x, 0i), axis == 0u);
}

fn advance(walk: Walk) -> Walk {
    let axis = next_axis(walk);
    let error = walk.error + select(-2i * walk.pace.x, 2i * walk.pace.y, axis == 0u);
    return Walk(walk.cell + step_along(walk, axis), walk.step, axis, error, walk.pace);
}

fn is_thick(shape: Shape) -> bool {
    return shape.form == BLOCK || shape.form == SLAB;
}

fn contains(shape: Shape, local: vec2i) -> bool {
    let place = part_on(local, shape.axis);
    return is_thick(shape) && shape.near <= place && place <= shape.far;
}

fn clear_point(shape: Shape, local: vec2i, viewer: vec2i) -> vec2i {
    var place = part_on(local, shape.axis);
    if shape.form == SLAB && contains(shape, local) {
        place = select(shape.far + 1i, shape.near - 1i, shape.near > 0i);
    } else if shape.form == PANEL && place == shape.near {
        place += sign(part_on(viewer, shape.axis) - shape.near);
    }
    return select(vec2i(local.x, place), vec2i(place, local.y), shape.axis == 0u);
}

fn meet(shape: Shape, ray: Ray, walk: Walk) -> Hit {
    let miss = Hit(NO_AXIS, 0i, 0i, 0i);
    if shape.form == EMPTY {
        return miss;
    }
    if walk.entered != NO_AXIS && is_thick(shape) {
        let edge = select(CELL, 0i, part_on(walk.step, walk.entered) > 0i);
        let hit = cross_plane(ray, walk.cell, walk.entered, edge);
        let place = select(hit.along, hit.plane, walk.entered == shape.axis);
        if shape.near <= place && place <= shape.far {
            return hit;
        }
    }
    if part_on(ray.heading, shape.axis) == 0i {
        return miss;
    }
    let face = select(shape.far, shape.near, part_on(walk.step, shape.axis) > 0i);
    let hit = cross_plane(ray, walk.cell, shape.axis, face);
    if hit.run >= 0i && shape.gap <= hit.along && hit.along <= CELL {
        return hit;
    }
    return miss;
}

fn cross_plane(ray: Ray, cell: vec2i, axis: u32, plane: i32) -> Hit {
    let origin = ray.origin - corner_of(cell);
    let heading = part_on(ray.heading, axis);
    let run = (plane - part_on(origin, axis)) * sign(heading);
    let drift = mul_div(run, part_on(ray.heading, 1u - axis), abs(heading));
    return Hit(axis, plane, part_on(origin, 1u - axis) + drift, run);
}
