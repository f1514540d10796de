// The `cast` stage: the twin of `crates/reference/src/cast.rs`.

const SCALE_BITS = 10u;
const RADIAN = 10430i;

struct Caster {
    x: i32,
    column_ray: ColumnRay,
    ray: Ray,
    column: ScreenColumn,
    top: i32,
    bottom: i32,
}

// The last cell of a ray, and how deep it ended.
struct RayEnd {
    cell: vec2i,
    depth: i32,
}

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

fn add_upper(caster: ptr<function, Caster>, run: Run, row: i32) {
    let end = min(row, (*caster).bottom);
    if end > (*caster).top {
        store_run((*caster).x, (*caster).column.upper_runs, run, (*caster).top, end);
        (*caster).top = end;
        (*caster).column.upper_runs++;
    }
}

fn add_lower(caster: ptr<function, Caster>, run: Run, row: i32) {
    let first = max(row, (*caster).top);
    if first < (*caster).bottom {
        (*caster).column.lower_runs++;
        let line = frame.max_runs - (*caster).column.lower_runs;
        store_run((*caster).x, line, run, first, (*caster).bottom);
        (*caster).bottom = first;
    }
}

fn add_masked(caster: ptr<function, Caster>, run: Run, heights: Heights, scale: i32) {
    let top = max(row_of(heights.ceiling, scale), (*caster).top);
    let bottom = min(row_of(heights.floor, scale), (*caster).bottom);
    if top < bottom && (*caster).column.masked_runs < frame.max_masked_runs {
        store_run((*caster).x, masked_line((*caster).column.masked_runs), run, top, bottom);
        (*caster).column.masked_runs++;
    }
}

fn add_planes(caster: ptr<function, Caster>, cell: vec2i, heights: Heights, scale: i32) {
    if heights.floor < frame.eye_height {
        let run = Run(0u, surface_new(cell, FLOOR, 0u), 0i, 0i);
        add_lower(caster, run, row_of(heights.floor, scale));
    }
    if heights.ceiling > frame.eye_height && heights.sky == 0u {
        let run = Run(0u, surface_new(cell, CEILING, 0u), 0i, 0i);
        add_upper(caster, run, row_of(heights.ceiling, scale));
    }
}

fn add_sky(caster: ptr<function, Caster>, cell: vec2i, heights: Heights, depth: i32, scale: i32) {
    if heights.sky != 0u {
        let run = Run(0u, surface_new(cell, SKY, 0u), depth, 0i);
        add_upper(caster, run, row_of(max(heights.ceiling, heights.floor), scale));
    }
}

fn wall_at(caster: Caster, dda: Dda, hit: Hit, kind: u32) -> Run {
    let surface = wall_surface(dda, hit.axis, kind);
    return Run(0u, surface, depth_of(caster, hit.run, hit.axis), between(hit.along, 0i, CELL - 1i));
}

fn add_steps(
    caster: ptr<function, Caster>,
    dda: Dda,
    front: Heights,
    entered: Heights,
    scale: i32,
) -> i32 {
    var run = wall_at(*caster, dda, on_edge((*caster).ray, dda, dda.entered), STEP);
    let cell = surface_cell(run.surface);
    if entered.floor > front.floor {
        add_lower(caster, run, row_of(entered.floor, scale));
    }
    if (front.sky & entered.sky) == 0u {
        add_sky(caster, cell, front, run.depth, scale);
        if entered.ceiling < front.ceiling && entered.sky == 0u {
            run.surface = surface_new(cell, DROP, surface_side(run.surface));
            add_upper(caster, run, row_of(entered.ceiling, scale));
        }
    }
    return run.depth;
}

fn add_opaque(caster: ptr<function, Caster>, wall: Run, seen_over: bool, front: Heights, scale: i32) {
    add_planes(caster, surface_cell(wall.surface), front, scale);
    if seen_over {
        add_lower(caster, wall, row_of(max(front.ceiling, front.floor), scale));
    } else {
        add_sky(caster, surface_cell(wall.surface), front, wall.depth, scale);
        add_upper(caster, wall, (*caster).bottom);
    }
}

fn has_room(caster: Caster) -> bool {
    return caster.column.upper_runs + caster.column.lower_runs + CELL_RUNS <= frame.max_runs;
}

// Each step is toward an edge of the grid, so there are at most 2,049.
fn follow(caster: ptr<function, Caster>) -> RayEnd {
    let ray = (*caster).ray;
    var dda = dda_new(ray);
    var front = heights_at(dda.cell - step_along(dda, dda.entered) * i32(dda.entered != NO_AXIS));
    var scale = HUGE;
    while has_room(*caster) {
        let tile = tile_at(dda.cell);
        let heights = tiles[tile].heights;
        let hit = intersect(tiles[tile].shape, ray, dda);
        let is_on_edge = hit.axis != NO_AXIS && hit.plane == near_edge(dda, hit.axis);
        if dda.entered != NO_AXIS && !are_level(heights, front) && !(is_on_edge && hides_steps(tile)) {
            let depth = add_steps(caster, dda, front, heights, scale);
            if (*caster).top == (*caster).bottom {
                return RayEnd(dda.cell, depth);
            }
        }
        if hit.axis != NO_AXIS {
            let wall = wall_at(*caster, dda, hit, select(INNER, EDGE, is_on_edge));
            if !is_on_edge {
                front = heights;
                scale = scale_of(*caster, hit.run, hit.axis);
            }
            if tiles[tile].see_through != 0u {
                add_masked(caster, wall, heights, scale);
            } else {
                add_opaque(caster, wall, is_seen_over(tile), front, scale);
                if (*caster).top == (*caster).bottom {
                    return RayEnd(dda.cell, wall.depth);
                }
            }
        }
        front = heights;
        // Most cells are empty and have the heights of the last, and need none of the code above.
        loop {
            let is_inside = is_within(dda.cell, frame.grid_size);
            let run = abs(component(next_corner(dda) - ray.origin, next_axis(dda)));
            scale = select(0i, scale_of(*caster, run, next_axis(dda)), is_inside);
            add_planes(caster, dda.cell, front, scale);
            if !is_inside {
                return RayEnd(dda.cell, HUGE);
            }
            dda = advance(dda);
            let next = tile_at(dda.cell);
            if tiles[next].shape.kind != EMPTY || !are_level(tiles[next].heights, front) || !has_room(*caster) {
                break;
            }
        }
    }
    return RayEnd(dda.cell, mul_div(frame.focal << SCALE_BITS, CELL, max(scale, 1i)));
}

// Marks the patches that light the runs of column `x`, and prepares the masked ones for `shade`.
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
    var caster = Caster(x, column_ray, Ray(frame.eye, column.heading), column, 0i, frame.size.y);
    let end = follow(&caster);
    add_upper(&caster, Run(0u, surface_new(end.cell, SKY, 0u), end.depth, 0i), frame.size.y);
    caster.column.depth = end.depth;
    columns_out[x] = caster.column;
    finish_column(x, caster.column);
}
