// The twin of `crates/grid/src/dda.rs`, `shape.rs` and `heights.rs`. Points are in 16.16 cells.

const CELL_BITS = 16u;
const CELL = 0x10000i;
const POINTS_PER_UNIT = 1024i;
const NO_AXIS = 2u;
const MAX_HEIGHT = 32i * CELL;
const NO_ROOF = 4i * MAX_HEIGHT;

const EMPTY = 0u;
const BLOCK = 1u;
const SLAB = 2u;
const PANEL = 3u;

struct Ray {
    origin: vec2i,
    heading: vec2i,
}

struct Dda {
    cell: vec2i,
    step: vec2i,
    entered: u32,
    error: i32,
    abs_heading: vec2i,
}

struct Shape {
    kind: u32,
    axis: u32,
    near: i32,
    far: i32,
    gap: i32,
    shadows: u32,
}

struct Heights {
    floor: i32,
    ceiling: i32,
    sky: u32,
}

// Its axis is NO_AXIS if nothing was hit.
struct Hit {
    axis: u32,
    plane: i32,
    along: i32,
    run: i32,
}

// Stands in for indexing a vector at run time, which some compilers get wrong.
fn component(vector: vec2i, axis: u32) -> i32 {
    return select(vector.y, vector.x, axis == 0u);
}

fn cell_of(point: vec2i) -> vec2i {
    return point >> vec2u(CELL_BITS);
}

fn corner_of(cell: vec2i) -> vec2i {
    return cell * CELL;
}

fn dda_new(ray: Ray) -> Dda {
    let step = select(vec2i(1i), vec2i(-1i), ray.heading < vec2i(0i));
    let cell = cell_of(ray.origin + min(step, vec2i(0i)));
    var dda = Dda(cell, step, NO_AXIS, 0i, abs(ray.heading));

    let to_corner = abs(next_corner(dda) - ray.origin);
    let whole = mul_shift(to_corner.x, dda.abs_heading.y, CELL_BITS)
        - mul_shift(to_corner.y, dda.abs_heading.x, CELL_BITS);
    let remainder = i32((u32(to_corner.x) * u32(dda.abs_heading.y)) & 0xffffu)
        - i32((u32(to_corner.y) * u32(dda.abs_heading.x)) & 0xffffu);
    dda.error = 2i * whole + sign(remainder);
    if to_corner.x == CELL && dda.abs_heading.x != 0i {
        dda.entered = 0u;
    } else if to_corner.y == CELL && dda.abs_heading.y != 0i {
        dda.entered = 1u;
    }
    return dda;
}

fn next_corner(dda: Dda) -> vec2i {
    return corner_of(dda.cell + max(dda.step, vec2i(0i)));
}

fn next_axis(dda: Dda) -> u32 {
    return u32(dda.error > 0i);
}

fn step_along(dda: Dda, axis: u32) -> vec2i {
    return select(vec2i(0i, dda.step.y), vec2i(dda.step.x, 0i), axis == 0u);
}

fn advance(dda: Dda) -> Dda {
    let axis = next_axis(dda);
    let error = dda.error + select(-2i * dda.abs_heading.x, 2i * dda.abs_heading.y, axis == 0u);
    return Dda(dda.cell + step_along(dda, axis), dda.step, axis, error, dda.abs_heading);
}

fn is_thick(shape: Shape) -> bool {
    return shape.kind == BLOCK || shape.kind == SLAB;
}

fn contains(shape: Shape, local: vec2i) -> bool {
    let place = component(local, shape.axis);
    return is_thick(shape) && shape.near <= place && place <= shape.far;
}

fn unblocked_point(shape: Shape, local: vec2i, viewer: vec2i) -> vec2i {
    var place = component(local, shape.axis);
    if shape.kind == SLAB && contains(shape, local) {
        place = select(shape.far + 1i, shape.near - 1i, shape.near > 0i);
    } else if shape.kind == PANEL && place == shape.near {
        place += sign(component(viewer, shape.axis) - shape.near);
    }
    return select(vec2i(local.x, place), vec2i(place, local.y), shape.axis == 0u);
}

fn intersect(shape: Shape, ray: Ray, dda: Dda) -> Hit {
    let miss = Hit(NO_AXIS, 0i, 0i, 0i);
    if shape.kind == EMPTY {
        return miss;
    }
    if dda.entered != NO_AXIS && is_thick(shape) {
        let hit = on_edge(ray, dda, dda.entered);
        let place = select(hit.along, hit.plane, dda.entered == shape.axis);
        if shape.near <= place && place <= shape.far {
            return hit;
        }
    }
    if component(ray.heading, shape.axis) == 0i {
        return miss;
    }
    let face = select(shape.far, shape.near, component(dda.step, shape.axis) > 0i);
    let hit = cross_plane(ray, dda.cell, shape.axis, face);
    if hit.run >= 0i && shape.gap <= hit.along && hit.along <= CELL {
        return hit;
    }
    return miss;
}

// The offset within a cell, on `axis`, of the edge that the ray enters by.
fn near_edge(dda: Dda, axis: u32) -> i32 {
    return select(CELL, 0i, component(dda.step, axis) > 0i);
}

fn on_edge(ray: Ray, dda: Dda, axis: u32) -> Hit {
    return cross_plane(ray, dda.cell, axis, near_edge(dda, axis));
}

fn cross_plane(ray: Ray, cell: vec2i, axis: u32, plane: i32) -> Hit {
    let origin = ray.origin - corner_of(cell);
    let heading = component(ray.heading, axis);
    let run = (plane - component(origin, axis)) * sign(heading);
    let drift = mul_div(run, component(ray.heading, 1u - axis), abs(heading));
    return Hit(axis, plane, component(origin, 1u - axis) + drift, run);
}

fn block() -> Shape {
    return Shape(BLOCK, 0u, 0i, CELL, 0i, 1u);
}

fn are_level(one: Heights, other: Heights) -> bool {
    return one.floor == other.floor && one.ceiling == other.ceiling && one.sky == other.sky;
}

fn heights_above(top: i32) -> Heights {
    return Heights(top, top, 1u);
}

fn roof(heights: Heights) -> i32 {
    return select(heights.ceiling, NO_ROOF, heights.sky != 0u);
}

fn is_closed(heights: Heights) -> bool {
    return heights.floor >= roof(heights);
}

fn opening(one: Heights, other: Heights) -> Heights {
    let ceiling = min(one.ceiling, other.ceiling);
    return Heights(max(one.floor, other.floor), ceiling, one.sky & other.sky);
}
