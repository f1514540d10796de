// The first half of `shade`: walls, steps, floors, ceilings and the sky.
//
// An invocation has some rows of one column. Down a run, the pixels mostly stay between the same
// four light samples and in the same mip, so those are read only when they change.
//
// The host declares ACROSS and DOWN, the shape of a workgroup, and ROWS, the rows of an invocation.

// Where a row meets a plane.
struct PlanePixel {
    point: vec2i,
    depth: i32,
    mip_level: u32,
}

fn draw_wall(run: Run, heading: vec2i, first: vec2i, end: i32) {
    let wall = wall_of(run.surface);
    let column = wall_column(wall, run, wall_scale(run, heading));
    let light = patch_light(wall_patch(run.surface, wall.floor, wall.floor));
    var pixel = first;
    var down = wall_down(wall, column.scale, pixel.y);
    while pixel.y < end {
        let tier = wall_patch(run.surface, wall.floor, down).tier;
        let corners = corners_around(light, tier, vec2i(run.along, down & 0xffffi));
        let square = down >> SAMPLE_BITS;
        while pixel.y < end && down >> SAMPLE_BITS == square {
            store_pixel(pixel, shade_wall(run, wall, column, corners, down).colour);
            pixel.y++;
            down = wall_down(wall, column.scale, pixel.y);
        }
    }
}

fn plane_pixel(plane: Plane, way: vec2i, y: i32) -> PlanePixel {
    let row = row_ray(min(y, frame.size.y - 1i));
    let depth = plane_depth(plane.distance, row);
    let point = select(plane_point(plane, way, row), vec2i(0i), is_classic());
    return PlanePixel(point, depth, plane_mip_level(depth, row));
}

// Pixels with the same key have the same mip and light samples.
fn square_key(at: PlanePixel) -> vec3i {
    return vec3i(at.point >> vec2u(SAMPLE_BITS), i32(at.mip_level));
}

fn draw_plane(run: Run, heading: vec2i, first: vec2i, end: i32) {
    let plane = plane_of(run.surface);
    let way = vec2i(plane_step(plane, heading.x), plane_step(plane, heading.y));
    let light = patch_light(plane.light_patch);
    var pixel = first;
    var at = plane_pixel(plane, way, pixel.y);
    while pixel.y < end {
        let mip = mip_of(plane.texture, at.mip_level);
        let corners = corners_around(light, 0u, at.point);
        let square = square_key(at);
        while pixel.y < end && all(square_key(at) == square) {
            store_pixel(pixel, shade_plane(plane, mip, corners, at.point, at.depth));
            pixel.y++;
            at = plane_pixel(plane, way, pixel.y);
        }
    }
}

@compute @workgroup_size(ACROSS, DOWN)
fn shade_run(@builtin(global_invocation_id) id: vec3u) {
    var pixel = vec2i(i32(id.x), i32(id.y * ROWS));
    if !is_within(pixel, frame.size) {
        return;
    }
    let bottom = min(pixel.y + i32(ROWS), frame.size.y);
    let column = columns[pixel.x];
    for (var nth = find_run(column, pixel); pixel.y < bottom; nth++) {
        let run = load_run(pixel.x, opaque_line(column, nth));
        let end = min(run_bottom(run), bottom);
        if surface_is_wall(run.surface) {
            draw_wall(run, column.heading, pixel, end);
        } else if surface_kind(run.surface) != SKY || is_classic() {
            draw_plane(run, column.heading, pixel, end);
        } else {
            let ground = ground_colour();
            for (var y = pixel.y; y < end; y++) {
                store_pixel(vec2i(pixel.x, y), shade_sky(column, ground, y));
            }
        }
        pixel.y = end;
    }
}
