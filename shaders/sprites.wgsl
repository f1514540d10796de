// The `sprites` stage: the twin of `crates/reference/src/sprites.rs`.

const UV_BITS = 26u;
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

fn half_part(size: i32, part: i32) -> i32 {
    return mul_shift(size, abs(part), UNIT_BITS + 1u);
}

fn turned(step: i32, part: i32) -> i32 {
    return mul_shift(step, part, UNIT_BITS + STEP_BITS - UV_BITS);
}

fn quad_of(sprite: Sprite) -> Quad {
    var quad = Quad();
    let seen_at = resolve(sprite.position - frame.eye, frame.forward);
    let depth = seen_at.x;
    if depth <= NEAR {
        return quad;
    }
    let size = sprite.size;
    let turn = sprite.turn;
    let centre = vec2i(seen_at.y + sprite.centre.x, CELL / 2i - sprite.centre.y);
    let reach = vec2i(
        half_part(size.x, turn.x) + half_part(size.y, turn.y),
        half_part(size.x, turn.y) + half_part(size.y, turn.x),
    );
    let first_pixel = pixel_past(centre - reach, depth);
    let end_pixel = pixel_past(centre + reach, depth);
    let step = mul_div_each(vec2i(depth), (1i << STEP_BITS) / frame.focal, size);
    if any(first_pixel >= end_pixel) || max(step.x, step.y) == HUGE {
        return quad;
    }

    let half_pixels = 2i * first_pixel + 1i - vanishing_point();
    let first = resolve(mul_div_each(half_pixels, depth, vec2i(2i * frame.focal)) - centre, turn);
    quad.min = first_pixel;
    quad.max = end_pixel;
    quad.uv = (1i << (UV_BITS - 1u)) + mul_div_each(first, 1i << UV_BITS, size);
    quad.uv_across = vec2i(turned(step.x, turn.x), turned(step.y, -turn.y));
    quad.uv_down = vec2i(turned(step.x, turn.y), turned(step.y, turn.x));
    quad.mip = mip_of(sprite.picture, detail_for(min(step.x, step.y) >> (STEP_BITS - 16u)));
    quad.depth = depth;
    quad.fog = fog_at(depth);
    quad.tint = sprite.tint;
    quad.opacity = sprite.opacity;
    quad.additive = sprite.flags & ADDITIVE;
    let outdoors = tiles[cell_at(cell_of(sprite.position)).tile].ceiling == SKY;
    quad.towering = u32(outdoors && sprite.centre.y + reach.y > CELL);
    if (sprite.flags & MIRRORED) != 0u {
        quad.uv.x = (1i << UV_BITS) - 1i - quad.uv.x;
        quad.uv_across.x = -quad.uv_across.x;
        quad.uv_down.x = -quad.uv_down.x;
    }
    return quad;
}

@compute @workgroup_size(64)
fn project_sprite(@builtin(global_invocation_id) id: vec3u) {
    if id.x < frame.sprite_count {
        quads[id.x] = quad_of(sprites[id.x]);
    }
}

@compute @workgroup_size(64)
fn fill_bin(@builtin(global_invocation_id) id: vec3u) {
    let index = id.x;
    let across = u32(frame.bins.x);
    if index >= across * u32(frame.bins.y) {
        return;
    }
    let first = i32(index % across) * BIN_SIDE;
    var deepest = 0i;
    for (var x = first; x < min(first + BIN_SIDE, frame.size.x); x++) {
        deepest = max(deepest, columns[x].spans[columns[x].count - 1u].depth);
    }
    list_sprites(index, deepest);
}

fn list_sprites(index: u32, deepest: i32) {
    let across = u32(frame.bins.x);
    let first = vec2i(vec2u(index % across, index / across)) * BIN_SIDE;
    var count = 0u;
    for (var left = frame.sprite_count; left != 0u && count != BIN_SPRITES; left--) {
        let sprite = left - 1u;
        if all(quads[sprite].min < first + BIN_SIDE)
            && all(quads[sprite].max > first)
            && (quads[sprite].depth < deepest || quads[sprite].towering != 0u) {
            mark_seen(cell_of(sprites[sprite].position));
            bins[index].sprites[count] = sprite;
            count++;
        }
    }
    bins[index].count = count;
}
