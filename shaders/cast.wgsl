// The `cast` stage: the twin of `crates/reference/src/cast.rs`.

const V_ONE = 0x40000000i;
const CLASSIC_DETAIL = 8u;
const RADIAN = 10430i;

fn fog_at(depth: i32) -> u32 {
    let fog = mul_div(max(depth - frame.fog_start, 0i), i32(FULL), frame.fog_range);
    return min(u32(fog), frame.fog_most);
}

fn detail_for(footprint: i32) -> u32 {
    if is_classic() {
        return CLASSIC_DETAIL;
    }
    return min(firstLeadingBit(u32(max(footprint + footprint / 2i, 2i))) - 1u, DETAILS - 1u);
}

fn strip_of(picture: u32, detail: u32, u: i32) -> Strip {
    return strip_at(mip_of(picture, detail), u);
}

@compute @workgroup_size(64)
fn cast_row(@builtin(global_invocation_id) id: vec3u) {
    let y = i32(id.x);
    if y >= frame.size.y {
        return;
    }
    if is_classic() {
        rows[y] = Row();
        return;
    }
    let half_pixels = abs(2i * (y - frame.horizon) + 1i);
    let depth = frame.focal * CELL / half_pixels;
    let footprint = max(depth, CELL) / half_pixels;
    rows[y] = Row(depth, fog_at(depth), detail_for(footprint));
}

fn depth_of(spoke: Spoke, ray: Ray, hit: Hit) -> i32 {
    var range = mul_div(hit.run, UNIT, abs(part_on(ray.heading, hit.axis)));
    if is_classic() {
        range &= ~3i;
    }
    return max(mul_shift(range, spoke.ahead, UNIT_BITS), 1i);
}

fn stand_wall(depth: i32) -> Span {
    let height = frame.focal * CELL / depth;
    let half = select(height + 1i, height, is_classic()) / 2i;
    var span = Span();
    span.depth = depth;
    span.top = max(frame.horizon - half, 0i);
    span.bottom = min(frame.horizon + half, frame.size.y);
    if is_classic() {
        span.v_step = V_ONE / max(height, 1i);
        span.v = (span.top - frame.horizon + half) * span.v_step;
    } else {
        span.v_step = mul_div(depth, V_ONE / CELL, frame.focal);
        span.v = V_ONE / 2i + (((2i * (span.top - frame.horizon) + 1i) * span.v_step) >> 1u);
    }
    span.fog = fog_at(depth);
    return span;
}

fn light_place(walk: Walk, hit: Hit) -> Place {
    let forward = part_on(walk.step, hit.axis) > 0i;
    var cell = walk.cell - step_along(walk, hit.axis);
    var line = CELL - hit.plane;
    if hit.plane != select(CELL, 0i, forward) {
        let before = hit.plane + select(1i << SAMPLE_BITS, -1i, forward);
        cell = walk.cell;
        line = (before >> SAMPLE_BITS) << SAMPLE_BITS;
    }
    return Place(cell, select(vec2i(hit.along, line), vec2i(line, hit.along), hit.axis == 0u));
}

fn span_of(spoke: Spoke, ray: Ray, walk: Walk, hit: Hit) -> Span {
    let tile = cell_at(walk.cell).tile;
    var span = stand_wall(depth_of(spoke, ray, hit));
    span.place = light_place(walk, hit);
    span.shade = select(frame.side_shade, FULL, hit.axis == 0u);

    let forward = part_on(walk.step, hit.axis) > 0i;
    let side = hit.axis + select(0u, 2u, forward);
    var face = tiles[tile].faces[side];
    var overlay = tiles[tile].overlays[side];
    let doorway = cell_at(span.place.cell).tile;
    if tiles[doorway].jamb != NO_PICTURE
        && tiles[doorway].shape.axis != hit.axis
        && tiles[tile].see_through == 0u {
        face = tiles[doorway].jamb;
        overlay = NO_PICTURE;
    }

    let shape = tiles[tile].shape;
    let slide = select(shape.near + shape.far, shape.gap, shape.axis == hit.axis);
    let along = (min(hit.along, CELL - 1i) - slide) & (CELL - 1i);
    let rightward = select(CELL - 1i - along, along, forward == (hit.axis == 0u));
    let u = select(rightward, along, shape.form == PANEL);

    let upright = span.depth / frame.focal;
    let slanted = mul_div(upright, UNIT / 2i, abs(part_on(ray.heading, hit.axis)));
    let detail = detail_for(max(upright, slanted));
    span.strip = strip_of(face, detail, u);
    span.overlay = strip_of(overlay, detail, rightward);
    return span;
}

@compute @workgroup_size(64)
fn cast_column(@builtin(global_invocation_id) id: vec3u) {
    let x = id.x;
    if x >= u32(frame.size.x) {
        return;
    }
    let spoke = spokes[x];
    let forward = frame.forward;
    let heading = vec2i(
        mul_shift(spoke.ahead, forward.x, UNIT_BITS)
            + mul_shift(spoke.aside, -forward.y, UNIT_BITS),
        mul_shift(spoke.ahead, forward.y, UNIT_BITS)
            + mul_shift(spoke.aside, forward.x, UNIT_BITS),
    );
    let ray = Ray(frame.eye, heading);

    let sky_detail = detail_for(RADIAN / frame.focal);
    columns[x].heading = heading;
    columns[x].sky = strip_of(frame.sky, sky_detail, (frame.angle + spoke.angle) & 0xffffi);
    columns[x].sky_step = spoke.cosine / (2i * frame.focal);
    var count = 0u;
    mark_seen(cell_of(frame.eye));

    // Each step is toward an edge of the grid, so there are fewer than 2,048.
    for (var walk = start_walk(ray); is_within(walk.cell, frame.grid_size); walk = advance(walk)) {
        let tile = cell_at(walk.cell).tile;
        let hit = meet(tiles[tile].shape, ray, walk);
        if hit.axis != NO_AXIS {
            let span = span_of(spoke, ray, walk, hit);
            mark_seen(span.place.cell);
            columns[x].spans[count] = span;
            count++;
            if tiles[tile].see_through == 0u || count == MAX_SPANS {
                columns[x].count = count;
                return;
            }
        }
        mark_seen(walk.cell);
    }
    columns[x].spans[count] = stand_wall(HUGE);
    columns[x].count = count + 1u;
}
