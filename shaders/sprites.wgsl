// The `sprites` stage: the twin of `crates/reference/src/sprites.rs`.

const TOUCH_REACH = 2i * CELL;
const TOUCH_CELLS = 16i;
const UNTOUCHED = vec2i(NO_PLANE, 0x7fffffffi);
const NEAR = 8i * POINTS_PER_UNIT;
const STEP_BITS = 29u;

fn vanishing_point() -> vec2i {
    return vec2i(frame.size.x, 2i * frame.horizon);
}

fn mul_div_each(a: vec2i, b: i32, divisor: vec2i) -> vec2i {
    return vec2i(mul_div(a.x, b, divisor.x), mul_div(a.y, b, divisor.y));
}

fn pixel_past(offset: vec2i, depth: i32) -> vec2i {
    let half_pixels = mul_div_each(offset, 2i * frame.focal, vec2i(depth));
    return min(max((half_pixels + vanishing_point() + 1i) >> vec2u(1u), vec2i(0i)), frame.size);
}

fn sprite_half_extent(sprite: Sprite) -> vec2i {
    let size = sprite.size;
    let rotation = abs(sprite.rotation);
    let bits = UNIT_BITS + 1u;
    return vec2i(
        mul_shift(size.x, rotation.x, bits) + mul_shift(size.y, rotation.y, bits),
        mul_shift(size.x, rotation.y, bits) + mul_shift(size.y, rotation.x, bits),
    );
}

fn rotated_step(step: i32, part: i32) -> i32 {
    return mul_shift(step, part, UNIT_BITS + STEP_BITS - UV_BITS);
}

fn is_clear_for(sprite: Sprite, cell: vec2i) -> bool {
    let tile = tile_at(cell);
    let heights = tiles[tile].heights;
    return tiles[tile].shape.kind == EMPTY && heights.floor <= sprite.floor && !is_closed(heights);
}

fn touched_wall(sprite: Sprite, aside: vec2i, reach: i32) -> vec2i {
    let ray = Ray(sprite.position, aside);
    let range = between(reach, 0i, TOUCH_REACH);
    let way = vec2i(mul_shift(abs(aside.x), range, UNIT_BITS), mul_shift(abs(aside.y), range, UNIT_BITS));
    var dda = dda_new(ray);
    var hit = Hit();
    loop {
        let tile = tile_at(dda.cell);
        let heights = tiles[tile].heights;
        if dda.entered != NO_AXIS && (heights.floor > sprite.floor || is_closed(heights)) {
            hit = on_edge(ray, dda, dda.entered);
        } else {
            hit = intersect(tiles[tile].shape, ray, dda);
        }
        let axis = next_axis(dda);
        let run = abs(component(next_corner(dda) - ray.origin, axis));
        if hit.axis != NO_AXIS || run >= component(way, axis) {
            break;
        }
        dda = advance(dda);
    }
    let axis = hit.axis;
    let plane = component(dda.cell, axis) * CELL + hit.plane;
    let is_behind = (plane - component(frame.eye, axis)) * component(dda.step, axis) <= 0i;
    if axis == NO_AXIS || hit.run >= component(way, axis) || is_behind {
        return UNTOUCHED;
    }
    let back = select(1i, -1i, component(frame.forward.yx, axis) > 0i);
    let toward_eye = select(vec2i(back, 0i), vec2i(0i, back), axis == 0u);
    var last = dda.cell - step_along(dda, axis) * i32(hit.plane == near_edge(dda, axis));
    for (var count = 0i; count < TOUCH_CELLS && is_clear_for(sprite, last + toward_eye); count++) {
        last += toward_eye;
    }
    let corner = corner_of(last + max(toward_eye, vec2i(0i)));
    let end = select(vec2i(corner.x, plane), vec2i(plane, corner.y), axis == 0u);
    return vec2i(plane_id(plane, axis), to_local(end - frame.eye, frame.forward).x);
}

@compute @workgroup_size(64)
fn project_sprite(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= frame.sprite_count {
        return;
    }
    let sprite = sprites[id.x];
    var quad = SpriteQuad();
    quads_out[id.x] = quad;
    let seen_at = to_local(sprite.position - frame.eye, frame.forward);
    let depth = seen_at.x;
    if depth <= NEAR {
        return;
    }
    let size = sprite.size;
    let rotation = sprite.rotation;
    let centre = vec2i(seen_at.y + sprite.centre.x, frame.eye_height - sprite.floor - sprite.centre.y);
    let half_extent = sprite_half_extent(sprite);
    let tile = tile_at(cell_of(sprite.position));
    let top = sprite.floor + sprite.centre.y + half_extent.y;
    var corner = centre - half_extent;
    if tiles[tile].heights.sky == 0u && top > tiles[tile].heights.ceiling {
        let roof_height = top_at(cell_of(sprite.position));
        if !is_classic() || (roof_height < frame.skyline && tiles[0u].heights.sky != 0u) {
            corner.y = max(corner.y, frame.eye_height - roof_height);
        }
    }
    let first_pixel = pixel_past(corner, depth);
    let end_pixel = pixel_past(centre + half_extent, depth);
    let step = mul_div_each(vec2i(depth), (1i << STEP_BITS) / frame.focal, size);
    if any(first_pixel >= end_pixel) || max(step.x, step.y) == HUGE {
        return;
    }

    let half_pixels = 2i * first_pixel + 1i - vanishing_point();
    let offset = mul_div_each(half_pixels, depth, vec2i(2i * frame.focal)) - centre;
    let first = to_local(offset, rotation);
    quad.min = first_pixel;
    quad.max = end_pixel;
    quad.uv = (1i << (UV_BITS - 1u)) + mul_div_each(first, 1i << UV_BITS, size);
    quad.uv_across = vec2i(rotated_step(step.x, rotation.x), rotated_step(step.y, -rotation.y));
    quad.uv_down = vec2i(rotated_step(step.x, rotation.y), rotated_step(step.y, rotation.x));
    quad.mip = mip_of(sprite.texture, mip_level_for(min(step.x, step.y) >> (STEP_BITS - 16u)));
    quad.depth = depth;
    quad.fog = fog_at(depth);
    quad.tint = sprite.tint;
    quad.opacity = sprite.opacity;
    quad.additive = sprite.flags & ADDITIVE;
    quad.above_walls = tiles[tile].heights.sky & u32(top > frame.skyline && !is_classic());
    let ceiling = select(NO_PLANE, plane_id(tiles[tile].heights.ceiling, 3u), is_classic());
    quad.own_planes = vec2i(plane_id(sprite.floor, 2u), ceiling);
    quad.touched_planes = UNTOUCHED.xx;
    quad.touched_depths = UNTOUCHED.yy;
    for (var side = -1i; side <= 1i && !is_classic(); side += 2i) {
        let aside = vec2i(-frame.forward.y, frame.forward.x) * side;
        let touched = touched_wall(sprite, aside, half_extent.x + sprite.centre.x * side);
        quad.touched_planes = vec2i(quad.touched_planes.y, touched.x);
        quad.touched_depths = vec2i(quad.touched_depths.y, touched.y);
    }
    if (sprite.flags & MIRRORED) != 0u {
        quad.uv.x = (1i << UV_BITS) - 1i - quad.uv.x;
        quad.uv_across.x = -quad.uv_across.x;
        quad.uv_down.x = -quad.uv_down.x;
    }
    quads_out[id.x] = quad;
}

fn may_show(quad: SpriteQuad, deepest: i32) -> bool {
    let touched_from = min(quad.touched_depths.x, quad.touched_depths.y);
    return quad.depth < deepest || touched_from <= deepest || quad.above_walls != 0u;
}

@compute @workgroup_size(64)
fn bin_sprites(@builtin(global_invocation_id) id: vec3u) {
    let index = id.x / BINNERS;
    if index >= frame.sprite_count {
        return;
    }
    let quad = quads_out[index];
    let range = tiles_under(quad.min, quad.max);
    var is_binned = false;
    for (var nth = id.x % BINNERS; nth < range.count; nth += BINNERS) {
        let tile = nth_tile(range, nth);
        if may_show(quad, i32(atomicLoad(&counters.tile_columns[tile.x].deepest))) {
            tile_masks_add(tile, frame.sprite_masks, index);
            is_binned = true;
        }
    }
    if is_binned {
        quads_out[index].light = WHITE;
        if quad.additive == 0u {
            mark_patch(sprite_patch(sprites[index]));
        }
    }
}

// Tiles that may have masked runs are listed from the end backward.
@compute @workgroup_size(64)
fn list_layered_tiles(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= tile_count() {
        return;
    }
    let tile = nth_tile(tiles_under(vec2i(0i), frame.size), id.x);
    let first = frame.size.y - i32(atomicLoad(&counters.tile_columns[tile.x].masked_up));
    let end = i32(atomicLoad(&counters.tile_columns[tile.x].masked_down));
    if first < (tile.y + 1i) * SCREEN_TILE_SIDE && end > tile.y * SCREEN_TILE_SIDE {
        list_tile(tile_count() - 1u - atomicAdd(&counters.shade_masked.across, 1u), tile);
    } else if has_items(tile, frame.sprite_masks) {
        list_tile(atomicAdd(&counters.shade_sprites.across, 1u), tile);
    }
}
