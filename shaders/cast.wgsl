// The `cast` stage: the twin of `crates/reference/src/cast.rs`.

const SCALE_BITS = 10u;
const RADIAN = 10430i;
// In place of the depth at which a ray ended.
const GOES_ON = -1i;
// In place of the top of a cell that the ray cannot go above.
const NO_TOP = -0x7fffffffi;

// Its window is a variable of its own, since a function can take a pointer only to a whole one.
struct Caster {
    column_ray: ColumnRay,
    ray: Ray,
    dda: Dda,
    front: Heights,
    scale: i32,
    is_above: bool,
    has_sky_cell: bool,
    sky_cell: vec2i,
    splits: u32,
    set_aside_count: u32,
}

// A part of a window, and the state of the ray at its doorway.
struct SetAside {
    part: LowerPart,
    cell: vec2i,
    entered: u32,
    error: i32,
    scale: i32,
}

var<private> set_aside: array<SetAside, MAX_SPLITS> = array<SetAside, MAX_SPLITS>();

fn heading_of(column_ray: ColumnRay) -> vec2i {
    return vec2i(
        mul_shift(column_ray.forward, frame.forward.x, UNIT_BITS)
            + mul_shift(column_ray.right, -frame.forward.y, UNIT_BITS),
        mul_shift(column_ray.forward, frame.forward.y, UNIT_BITS)
            + mul_shift(column_ray.right, frame.forward.x, UNIT_BITS),
    );
}

fn row_of(height: i32, scale: i32) -> i32 {
    let above = height - frame.eye_height;
    let half_rows = mul_shift(abs(above), scale, 16u + SCALE_BITS - 1u);
    return frame.horizon - sign(above) * ((half_rows + i32(!is_classic())) >> 1u);
}

fn wall_surface(dda: Dda, axis: u32, kind: u32) -> u32 {
    let back = step_along(dda, axis) * i32(kind != INNER);
    return surface_new(dda.cell - back, kind, axis + select(2u, 0u, component(dda.step, axis) > 0i));
}

fn depth_of(caster: Caster, run: i32, axis: u32) -> i32 {
    let range = mul_div(run, UNIT, abs(component(caster.ray.heading, axis)));
    let rounded = select(range, range & ~3i, is_classic());
    return max(mul_shift(rounded, caster.column_ray.forward, UNIT_BITS), 1i);
}

fn scale_of(caster: Caster, run: i32, axis: u32) -> i32 {
    if is_classic() {
        let height = frame.focal * CELL / depth_of(caster, run, axis);
        return min(height, HUGE >> SCALE_BITS) << SCALE_BITS;
    }
    let heading = abs(component(caster.ray.heading, axis));
    return mul_div(frame.focal << (SCALE_BITS - 8u), heading, max(run, 1i));
}

fn scale_past(caster: Caster, shape: Shape) -> i32 {
    let dda = caster.dda;
    let face = corner_of(dda.cell) + select(vec2i(shape.near), vec2i(shape.far), dda.step > vec2i(0i));
    let run = abs(select(next_corner(dda), face, vec2u(shape.axis) == vec2u(0u, 1u)) - caster.ray.origin);
    var scale = 0i;
    for (var axis = 0u; axis < 2u; axis++) {
        if component(caster.ray.heading, axis) != 0i {
            scale = max(scale, scale_of(caster, component(run, axis), axis));
        }
    }
    return scale;
}

fn heights_before(dda: Dda) -> Heights {
    return heights_at(dda.cell - step_along(dda, dda.entered) * i32(dda.entered != NO_AXIS));
}

fn plane_run(cell: vec2i, kind: u32, depth: i32) -> Run {
    return Run(0u, surface_new(cell, kind, 0u), depth, 0i);
}

fn seen_kind(caster: Caster, kind: u32) -> u32 {
    return kind + ABOVE * u32(caster.is_above);
}

fn wall_at(caster: Caster, hit: Hit, kind: u32) -> Run {
    let surface = wall_surface(caster.dda, hit.axis, kind);
    return Run(0u, surface, depth_of(caster, hit.run, hit.axis), between(hit.along, 0i, CELL - 1i));
}

fn is_done(caster: Caster, window: ClipWindow) -> bool {
    return max(row_of(frame.skyline, caster.scale), window.top) >= window.bottom;
}

fn has_room(window: ClipWindow) -> bool {
    return window.column.upper_runs + window.column.lower_runs + CELL_RUNS <= frame.max_runs;
}

fn add_planes(caster: Caster, window: ptr<function, ClipWindow>) {
    let heights = caster.front;
    if heights.floor < frame.eye_height {
        let run = plane_run(caster.dda.cell, seen_kind(caster, FLOOR), 0i);
        add_lower(window, run, row_of(heights.floor, caster.scale));
    }
    if heights.ceiling > frame.eye_height && heights.sky == 0u {
        add_upper(window, plane_run(caster.dda.cell, CEILING, 0i), row_of(heights.ceiling, caster.scale));
    }
}

// `opening` is the first row of the cell's opening, or HUGE.
fn add_outer_face(
    caster: ptr<function, Caster>,
    window: ptr<function, ClipWindow>,
    face: Run,
    top: i32,
    opening: i32,
) {
    let cell = surface_cell(face.surface);
    let top_row = row_of(top, (*caster).scale);
    if max(opening, (*window).top) < (*window).bottom {
        let may_see_more = max(row_of(frame.skyline, (*caster).scale), (*window).top) < top_row;
        if !may_see_more || (*caster).splits == frame.max_splits {
            add_upper(window, plane_run(cell, SKY, face.depth), top_row);
            add_upper(window, face, opening);
            return;
        }
        let dda = (*caster).dda;
        let part = split(window, max(opening, (*window).top));
        set_aside[(*caster).set_aside_count] = SetAside(part, dda.cell, dda.entered, dda.error, (*caster).scale);
        (*caster).set_aside_count++;
        (*caster).splits++;
    }
    add_lower(window, face, top_row);
    (*caster).is_above = true;
    (*caster).sky_cell = select(cell, (*caster).sky_cell, (*caster).has_sky_cell);
    (*caster).has_sky_cell = true;
}

// `top` is NO_TOP where the reference has none.
fn add_edge(caster: ptr<function, Caster>, window: ptr<function, ClipWindow>, tile: u32, top: i32) -> i32 {
    let dda = (*caster).dda;
    let entered = tiles[tile].heights;
    var run = wall_at(*caster, on_edge((*caster).ray, dda, dda.entered), seen_kind(*caster, STEP));
    if !is_wall(tile) && entered.floor > (*caster).front.floor {
        add_lower(window, run, row_of(entered.floor, (*caster).scale));
    }
    run.surface = wall_surface(dda, dda.entered, seen_kind(*caster, select(DROP, EDGE, is_wall(tile))));
    let opening = row_of(entered.ceiling, (*caster).scale);
    if top != NO_TOP {
        add_outer_face(caster, window, run, top, select(opening, HUGE, is_wall(tile) || (*caster).is_above));
    } else if entered.sky == 0u && entered.ceiling < (*caster).front.ceiling {
        add_upper(window, run, opening);
    }
    return run.depth;
}

fn add_shape(
    caster: ptr<function, Caster>,
    window: ptr<function, ClipWindow>,
    tile: u32,
    hit: Hit,
    edge: u32,
) -> i32 {
    let heights = tiles[tile].heights;
    let is_on_edge = hit.plane == near_edge((*caster).dda, hit.axis);
    let wall = wall_at(*caster, hit, select(INNER, edge, is_on_edge));
    if !is_on_edge {
        (*caster).scale = scale_of(*caster, hit.run, hit.axis);
    }
    let scale = (*caster).scale;
    if tiles[tile].see_through != 0u {
        add_masked(window, wall, row_of(heights.ceiling, scale), row_of(heights.floor, scale));
        return wall.depth;
    }
    if !is_on_edge {
        add_planes(*caster, window);
    }
    if is_covered(tile) {
        add_upper(window, wall, (*window).bottom);
        return wall.depth;
    }
    let top = max(heights.ceiling, heights.floor);
    add_lower(window, wall, row_of(top, scale));
    if is_thick(tiles[tile].shape) && top < frame.eye_height {
        let run = plane_run((*caster).dda.cell, FLOOR + ABOVE, 0i);
        add_lower(window, run, row_of(top, scale_past(*caster, tiles[tile].shape)));
    }
    return wall.depth;
}

// Takes the ray through its next cell, and any after it that are alike. It returns how deep the ray
// ended, or GOES_ON.
//
// This is the body of the reference's loop. `cast_column` has one loop for all the parts of the window,
// because FXC fails on a second loop around that one: it tries to unroll it.
fn follow(caster: ptr<function, Caster>, window: ptr<function, ClipWindow>) -> i32 {
    if !has_room(*window) || ((*caster).has_sky_cell && is_done(*caster, *window)) {
        return mul_div(frame.focal << SCALE_BITS, CELL, max((*caster).scale, 1i));
    }
    let ray = (*caster).ray;
    if (*caster).is_above && !is_within((*caster).dda.cell, frame.grid_size) {
        return HUGE;
    }
    let tile = tile_at((*caster).dda.cell);
    let edge = seen_kind(*caster, EDGE);
    var top = NO_TOP;
    if (*caster).front.sky != 0u && is_covered(tile) {
        top = top_at((*caster).dda.cell);
    }
    let has_steps = !are_level(tiles[tile].heights, (*caster).front) && !is_wall(tile);
    if (*caster).dda.entered != NO_AXIS && (top != NO_TOP || has_steps) {
        let depth = add_edge(caster, window, tile, top);
        if is_done(*caster, *window) {
            return depth;
        }
    }
    (*caster).is_above = (*caster).is_above && top != NO_TOP;
    (*caster).front = heights_above(top);
    if !(*caster).is_above {
        (*caster).front = tiles[tile].heights;
        let hit = intersect(tiles[tile].shape, ray, (*caster).dda);
        if hit.axis != NO_AXIS {
            let depth = add_shape(caster, window, tile, hit, edge);
            if is_done(*caster, *window) {
                return depth;
            }
        }
    }
    // Most cells are empty and have the heights of the last, and need none of the code above.
    loop {
        let dda = (*caster).dda;
        let is_inside = is_within(dda.cell, frame.grid_size);
        let run = abs(component(next_corner(dda) - ray.origin, next_axis(dda)));
        (*caster).scale = select(0i, scale_of(*caster, run, next_axis(dda)), is_inside);
        add_planes(*caster, window);
        if !is_inside {
            return HUGE;
        }
        (*caster).dda = advance(dda);
        let next = tile_at((*caster).dda.cell);
        let is_alike = tiles[next].shape.kind == EMPTY && are_level(tiles[next].heights, (*caster).front);
        if !is_alike || (*caster).has_sky_cell || !has_room(*window) {
            break;
        }
    }
    return GOES_ON;
}

// Marks the patches that light the runs of column `x`, and prepares the runs for `shade`.
fn finish_column(x: i32, column: ScreenColumn) {
    let tile_column = &counters.tile_columns[x / SCREEN_TILE_SIDE];
    atomicMax(&(*tile_column).deepest, u32(column.depth));
    let opaque_runs = column.upper_runs + column.lower_runs;
    for (var nth = 0u; nth < opaque_runs + column.masked_runs; nth++) {
        let is_masked = nth >= opaque_runs;
        let line = select(opaque_line(column, nth), masked_line(nth - opaque_runs), is_masked);
        let run = unpack_run(runs_out[run_address(x, line)]);
        if surface_kind(run.surface) != SKY || is_classic() {
            mark_patch(highest_patch(run.surface));
        }
        if is_masked {
            let scale = wall_scale(run, column.heading);
            let stretch = wall_of(run.surface).stretch;
            let words = vec4u(u32(scale.half_rows), u32(scale.descent), scale.mip_level, stretch);
            runs_out[run_address(x, line + 1u)] = words;
            atomicMax(&(*tile_column).masked_up, u32(frame.size.y - run_top(run)));
            atomicMax(&(*tile_column).masked_down, u32(run_bottom(run)));
        }
    }
}

@compute @workgroup_size(64)
fn cast_column(@builtin(global_invocation_id) id: vec3u) {
    let x = i32(id.x);
    if x >= frame.size.x {
        return;
    }
    let column_ray = column_rays[x];
    let sky = mip_of(frame.sky, mip_level_for(mul_shift(RADIAN, frame.per_focal, 30u)));
    var column = ScreenColumn();
    column.heading = heading_of(column_ray);
    column.sky = strip_at(sky, (frame.angle + column_ray.angle) & 0xffffi);
    column.sky_step = mul_shift(column_ray.cosine, frame.per_focal, 31u);
    column.horizon_depth = HUGE;
    var window = ClipWindow(x, column, 0i, frame.size.y);
    let ray = Ray(frame.eye, column.heading);
    let dda = dda_new(ray);
    let is_above = frame.starts_above != 0u;
    var caster = Caster(column_ray, ray, dda, heights_before(dda), HUGE, is_above, is_above, dda.cell, 0u, 0u);
    if is_above {
        caster.front = heights_above(-MAX_HEIGHT);
    }
    // Each step is toward an edge of the grid, so a part of the window takes at most 2,049.
    loop {
        let depth = follow(&caster, &window);
        if depth == GOES_ON {
            continue;
        }
        let cell = select(caster.dda.cell, caster.sky_cell, caster.has_sky_cell);
        add_upper(&window, plane_run(cell, SKY, depth), frame.size.y);
        window.column.depth = max(window.column.depth, depth);
        if caster.set_aside_count == 0u {
            break;
        }
        caster.set_aside_count--;
        let last = set_aside[caster.set_aside_count];
        resume(&window, last.part);
        caster.dda = Dda(last.cell, dda.step, last.entered, last.error, dda.abs_heading);
        caster.scale = last.scale;
        caster.is_above = false;
        caster.front = heights_before(caster.dda);
    }
    window.column.horizon_depth = min(window.column.horizon_depth, window.column.depth);
    columns_out[x] = window.column;
    finish_column(x, window.column);
}
