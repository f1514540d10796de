// The `shade` stage: the twin of `crates/reference/src/shade.rs`.
//
// `shade_opaque.wgsl` draws the opaque runs, and `shade_layers.wgsl` blends the rest over them. They
// read a patch's light once for many pixels, so the functions here are given it.

const UV_BITS = 26u;

struct Fragment {
    colour: u32,
    alpha: u32,
}

struct Occluder {
    depth: i32,
    plane: i32,
}

// `corners` are the light samples around `down`.
fn shade_wall(run: Run, wall: Wall, column: WallColumn, corners: vec4u, down: i32) -> Fragment {
    let light = dim(light_between(corners, vec2i(run.along, down)), wall.shade);
    let texel = texel_in(column.strip, i32((u32(down - wall.texture_top) * wall.stretch) >> 16u));
    let colour = shade_texel(texel, light, column.fog);
    let overlay_v = down - wall.floor + CELL;
    if column.overlay.start == 0u || u32(overlay_v) >= u32(CELL) {
        return Fragment(colour, texel_alpha(texel));
    }
    let over = texel_in(column.overlay, overlay_v);
    let blended = rgb_mix(colour, shade_texel(over, light, column.fog), texel_alpha(over));
    return Fragment(blended, max(texel_alpha(texel), texel_alpha(over)));
}

// `corners` are the light samples around `point`.
fn shade_plane(plane: Plane, mip: Mip, corners: vec4u, point: vec2i, depth: i32) -> u32 {
    let light = dim(light_between(corners, point), plane.shade);
    return shade_texel(texel_at(mip, point), light, select(fog_at(depth), 0u, is_classic()));
}

fn ground_colour() -> u32 {
    return texel_at(mip_of(frame.sky, 0u), vec2i(0i, 0xffffi)) & WHITE;
}

// `ground` is the colour below the horizon.
fn shade_sky(column: ScreenColumn, ground: u32, y: i32) -> u32 {
    let half_rows = max(2i * (frame.horizon - y) - 1i, 1i);
    let rise = min((half_rows * column.sky_step) >> 8u, 0xffffi);
    return select(texel_in(column.sky, 0xffffi - rise) & WHITE, ground, y >= frame.horizon);
}

fn occluder_of(column: ScreenColumn, run: Run, y: i32) -> Occluder {
    var depth = run.depth;
    if surface_kind(run.surface) < SKY {
        depth = min(plane_depth(plane_of(run.surface).distance, row_ray(y)), column.depth);
    }
    return Occluder(depth, plane_id_of(run.surface));
}

fn shows(quad: SpriteQuad, occluder: Occluder, horizon_depth: i32) -> bool {
    let planes = vec2i(occluder.plane);
    let are_touched = (planes == quad.touched_planes) & (vec2i(occluder.depth) >= quad.touched_depths);
    return quad.depth < occluder.depth
        || (any(planes == quad.own_planes) && quad.depth < horizon_depth)
        || any(are_touched)
        || (occluder.plane == SKY_PLANE && quad.above_walls != 0u);
}

// `line` is where the run is in its buffer.
fn blend_masked_run(behind: u32, run: Run, line: u32, pixel: vec2i) -> Fragment {
    let divided = runs[run_address(pixel.x, line + 1u)];
    let scale = WallScale(i32(divided.x), i32(divided.y), divided.z);
    var wall = wall_of(run.surface);
    wall.stretch = divided.w;
    let down = wall_down(wall, scale, pixel.y);
    let light = patch_light(wall_patch(run.surface, wall.floor, down));
    let corners = corners_around(light, 0u, vec2i(run.along, down & 0xffffi));
    let fragment = shade_wall(run, wall, wall_column(wall, run, scale), corners, down);
    return Fragment(rgb_mix(behind, fragment.colour, fragment.alpha), fragment.alpha);
}

fn blend_sprite(behind: u32, quad: SpriteQuad, pixel: vec2i) -> Fragment {
    let steps = vec2u(pixel - quad.min);
    let uv = vec2u(quad.uv) + vec2u(quad.uv_across) * steps.x + vec2u(quad.uv_down) * steps.y;
    if any((uv >> vec2u(UV_BITS)) != vec2u(0u)) {
        return Fragment(behind, 0u);
    }
    let texel = texel_at(quad.mip, vec2i(uv >> vec2u(UV_BITS - 16u)));
    let alpha = texel_alpha(texel) * quad.opacity / FULL;
    let colour = modulate(texel, quad.tint);
    let fog_colour = select(frame.fog_colour, BLACK, quad.additive != 0u);
    let lit = illuminate(colour, texel_glow(texel), quad.light, fog_colour, quad.fog);
    if quad.additive != 0u {
        return Fragment(saturating_add(behind, dim(lit, alpha)), 0u);
    }
    return Fragment(rgb_mix(behind, lit, alpha), alpha);
}
