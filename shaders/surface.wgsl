// The twin of `crates/reference/src/surface.rs`.

const LOCAL_BITS = 31u;
const DESCENT_BITS = 15u;
const SKY_PLANE = 0x7fffffffi;
const NO_PLANE = -0x7fffffffi;
const TOP_PLANE = SKY_PLANE - 1i;

struct Wall {
    texture: u32,
    overlay: u32,
    slide: i32,
    flip: i32,
    overlay_flip: i32,
    first: i32,
    last: i32,
    texture_top: i32,
    stretch: u32,
    floor: i32,
    shade: u32,
}

struct WallScale {
    half_rows: i32,
    descent: i32,
    mip_level: u32,
}

struct WallColumn {
    strip: TextureStrip,
    overlay: TextureStrip,
    scale: WallScale,
    fog: u32,
}

struct Plane {
    texture: u32,
    distance: i32,
    eye: vec2i,
    light_patch: Patch,
    shade: u32,
}

fn plane_id(place: i32, orientation: u32) -> i32 {
    return place * 4i + i32(orientation);
}

fn plane_id_of(surface: u32) -> i32 {
    let tile = tile_at(surface_cell(surface));
    let kind = surface_kind(surface);
    if kind == FLOOR {
        return select(plane_id(tiles[tile].heights.floor, 2u), TOP_PLANE, surface_is_above(surface));
    }
    if !surface_is_wall(surface) {
        let ceiling = plane_id(tiles[tile].heights.ceiling, 3u);
        return select(ceiling, SKY_PLANE, kind == SKY && !is_classic());
    }
    let is_forward = surface_side(surface) < 2u;
    var local = CELL * i32(is_forward);
    if kind == INNER {
        local = select(tiles[tile].shape.far, tiles[tile].shape.near, is_forward);
    }
    let axis = surface_axis(surface);
    return plane_id(component(surface_cell(surface), axis) * CELL + local, axis);
}

fn space_of(surface: u32) -> Space {
    return Space(surface_cell(surface), surface_is_above(surface));
}

fn wall_heights(surface: u32, front: Heights) -> vec2i {
    let owner = tile_at(surface_owner(surface));
    let own = tiles[owner].heights;
    var heights = vec2i(front.floor, front.ceiling);
    if surface_kind(surface) == STEP {
        heights.y = own.floor;
    } else if surface_kind(surface) != DROP && tiles[owner].see_through != 0u {
        heights = vec2i(own.floor, own.ceiling);
    } else if front.sky != 0u {
        heights.y = top_at(surface_owner(surface));
    }
    heights.x = select(heights.x, max(own.ceiling, front.floor), surface_kind(surface) == DROP);
    return vec2i(heights.x, max(heights.y, heights.x + 1i));
}

fn eye_patch() -> Patch {
    return Patch(Space(cell_of(frame.eye), false), AIR_FACE, 0u);
}

fn wall_patch(surface: u32, wall_floor: i32, down: i32) -> Patch {
    if surface_is_above(surface) && is_classic() {
        return eye_patch();
    }
    let tier = (~down >> CELL_BITS) - (-wall_floor >> CELL_BITS);
    let face = select(EDGE_FACE + surface_side(surface), INNER_FACE, surface_kind(surface) == INNER);
    return Patch(space_of(surface), face, u32(between(tier, 0i, i32(MAX_TIERS) - 1i)));
}

fn plane_patch(surface: u32) -> Patch {
    if is_classic() {
        return eye_patch();
    }
    let face = select(CEILING_FACE, FLOOR_FACE, surface_kind(surface) == FLOOR);
    return Patch(space_of(surface), face, 0u);
}

// `surface` must be lit, so it is the sky only in `classic`.
fn highest_patch(surface: u32) -> Patch {
    if surface_is_wall(surface) {
        let front = heights_in(space_of(surface));
        return wall_patch(surface, -front.floor, -wall_heights(surface, front).y);
    }
    return plane_patch(surface);
}

fn wall_of(surface: u32) -> Wall {
    let front = tile_at(surface_cell(surface));
    let tile = tile_at(surface_owner(surface));
    let axis = surface_axis(surface);
    let side = surface_side(surface);
    let around = heights_in(space_of(surface));
    let heights = wall_heights(surface, around);
    var wall = Wall();
    wall.flip = select(0xffffi, 0i, side == 0u || side == 3u);
    wall.overlay_flip = wall.flip;
    wall.first = -heights.y;
    wall.last = -heights.x - 1i;
    wall.stretch = u32(CELL);
    wall.floor = -around.floor;
    wall.shade = select(frame.side_shade, FULL, axis == 0u);
    let is_side = surface_kind(surface) >= STEP;
    let flags = tiles[tile].flags;
    if is_side {
        let is_step = surface_kind(surface) == STEP;
        wall.texture = select(tiles[tile].drop, tiles[tile].step, is_step);
        wall.texture_top = -select(tiles[tile].ceiling_travel, tiles[tile].floor_travel, is_step);
    } else {
        let shape = tiles[tile].shape;
        wall.texture = tiles[tile].faces[side ^ 2u];
        wall.overlay = select(tiles[tile].overlays[side ^ 2u], NO_TEXTURE, surface_is_above(surface));
        wall.slide = select(shape.near + shape.far, shape.gap, shape.axis == axis);
        if shape.kind == PANEL && (flags & READS_BOTH_WAYS) == 0u {
            wall.flip = 0i;
        }
    }
    let jamb = select(tiles[front].jamb, NO_TEXTURE, surface_is_above(surface));
    if jamb != NO_TEXTURE && tiles[front].shape.axis != axis && (is_side || tiles[tile].see_through == 0u) {
        wall.texture = jamb;
        wall.overlay = NO_TEXTURE;
        wall.texture_top = wall.floor;
    } else if !is_side && (flags & STANDS_ON_FLOOR) != 0u {
        let own = tiles[tile].heights;
        let height = max((own.ceiling - own.floor) * i32((flags & STRETCHED) != 0u), CELL);
        wall.texture_top = -own.floor - height;
        wall.stretch = u32(HUGE) / ((u32(height) + 3u) / 4u);
    }
    return wall;
}

fn wall_origin() -> i32 {
    return -frame.eye_height - CELL / 2i * i32(frame.classic);
}

fn wall_scale(run: Run, heading: vec2i) -> WallScale {
    var half_rows = 1i - 2i * frame.horizon;
    var descent = mul_shift(min(run.depth, frame.focal * CELL), frame.per_focal, 16u);
    if is_classic() {
        let height = frame.focal * CELL / max(run.depth, 1i);
        half_rows = 2i * (height / 2i - frame.horizon);
        descent = HUGE / max(height, 1i);
    }
    let upright = descent >> (DESCENT_BITS - 1u);
    let slanted = mul_div(upright, UNIT / 2i, abs(component(heading, surface_axis(run.surface))));
    return WallScale(half_rows, descent, mip_level_for(max(upright, slanted)));
}

fn wall_column(wall: Wall, run: Run, scale: WallScale) -> WallColumn {
    let u = (run.along - wall.slide) & (CELL - 1i);
    return WallColumn(
        strip_at(mip_of(wall.texture, scale.mip_level), u ^ wall.flip),
        strip_at(mip_of(wall.overlay, scale.mip_level), u ^ wall.overlay_flip),
        scale,
        fog_at(run.depth),
    );
}

fn wall_down(wall: Wall, scale: WallScale, y: i32) -> i32 {
    let half_rows = 2i * y + scale.half_rows;
    let whole = half_rows * (scale.descent >> DESCENT_BITS);
    let part = (half_rows * (scale.descent & 0x7fffi)) >> DESCENT_BITS;
    return between(wall_origin() + whole + part, wall.first, wall.last);
}

fn plane_of(surface: u32) -> Plane {
    let tile = tile_at(surface_cell(surface));
    let is_floor = surface_kind(surface) == FLOOR;
    var height = select(tiles[tile].heights.ceiling, tiles[tile].heights.floor, is_floor);
    var texture = select(tiles[tile].ceiling, tiles[tile].floor, is_floor);
    if surface_is_above(surface) {
        height = top_at(surface_cell(surface));
        texture = select(tiles[tile].drop, texture, is_classic());
    }
    let eighths = u32(abs(height - select(CELL, 0i, is_floor))) / u32(8i * POINTS_PER_UNIT) % 14u;
    let is_shaded = is_classic() && surface_kind(surface) != SKY;
    let from_middle = frame.eye - (corner_of(surface_cell(surface)) + CELL / 2i);
    return Plane(
        texture,
        max(abs(height - frame.eye_height), 1i),
        vec2i(vec2u(from_middle) << vec2u(LOCAL_BITS - CELL_BITS)),
        plane_patch(surface),
        FULL - 14u * min(eighths, 14u - eighths) * u32(is_shaded),
    );
}

fn row_ray(y: i32) -> RowRay {
    let below = y - frame.horizon;
    let words = textureLoad(row_rays, vec2i(max(below, ~below), 0i), 0i);
    return RowRay(i32(words.x), i32(words.y));
}

fn plane_depth(away: i32, row: RowRay) -> i32 {
    let limit = 1i << (min(29u + COTANGENT_BITS - firstLeadingBit(u32(away)), 27u) & 31u);
    return mul_shift(away, min(row.cotangent, limit), COTANGENT_BITS);
}

fn plane_mip_level(depth: i32, row: RowRay) -> u32 {
    return mip_level_for(mul_shift(depth, row.footprint, UNIT_BITS));
}

fn plane_step(plane: Plane, heading: i32) -> i32 {
    return mul_shift(heading, plane.distance, UNIT_BITS + CELL_BITS + COTANGENT_BITS - LOCAL_BITS);
}

fn plane_point(plane: Plane, way: vec2i, row: RowRay) -> vec2i {
    let point = vec2i(vec2u(plane.eye) + vec2u(way) * u32(row.cotangent)) >> vec2u(16u);
    return min(max(point, vec2i(-0x4000i)), vec2i(0x3fffi)) * 2i + CELL / 2i;
}
