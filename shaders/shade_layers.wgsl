// The second half of `shade`: see-through walls and sprites, laid from back to front. A run that
// has neither is left alone.

// The rows of one invocation, and its column's opaque wall.
struct Run {
    x: i32,
    top: i32,
    bottom: i32,
    wall_top: i32,
    wall_depth: i32,
}

// Its pixels are kept here and stored once, because on Metal a load may miss an earlier store.
alias Colours = array<u32, ROWS>;

fn lay_veil(colours: ptr<function, Colours>, run: Run, span: Span) {
    for (var y = max(run.top, span.top); y < min(run.bottom, span.bottom); y++) {
        let layer = shade_span(span, y);
        (*colours)[y - run.top] = mix_colours((*colours)[y - run.top], layer.colour, layer.alpha);
    }
}

fn sprite_over(behind: u32, quad: Quad, pixel: vec2i) -> u32 {
    let steps = vec2u(pixel - quad.min);
    let uv = vec2u(quad.uv) + vec2u(quad.uv_across) * steps.x + vec2u(quad.uv_down) * steps.y;
    if any((uv >> vec2u(UV_BITS)) != vec2u(0u)) {
        return behind;
    }
    let texel = texel_at(quad.mip, vec2i(uv >> vec2u(UV_BITS - 16u)));
    let alpha = texel_alpha(texel) * quad.opacity / FULL;
    let colour = lit_by(texel, quad.tint);
    let fog_colour = select(frame.fog_colour, BLACK, quad.additive != 0u);
    let lit = illuminate(colour, texel_glow(texel), quad.light, fog_colour, quad.fog);
    if quad.additive != 0u {
        return saturating_add(behind, dim(lit, alpha));
    }
    return mix_colours(behind, lit, alpha);
}

// The depth test of a towering sprite, above the wall.
fn is_clear_of_roofs(quad: Quad, pixel: vec2i) -> bool {
    let depth = rows[pixel.y].depth;
    let cell = cell_of(plane_point(columns[pixel.x].heading, depth));
    return quad.depth < depth || tiles[cell_at(cell).tile].ceiling == SKY;
}

fn lay_sprite(colours: ptr<function, Colours>, run: Run, index: u32) {
    var y = max(run.top, quads[index].min.y);
    let end = min(run.bottom, quads[index].max.y);
    if y >= end || run.x < quads[index].min.x || run.x >= quads[index].max.x {
        return;
    }
    let quad = quads[index];
    for (; quad.towering != 0u && y < min(end, run.wall_top); y++) {
        if is_clear_of_roofs(quad, vec2i(run.x, y)) {
            (*colours)[y - run.top] = sprite_over((*colours)[y - run.top], quad, vec2i(run.x, y));
        }
    }
    for (; quad.depth < run.wall_depth && y < end; y++) {
        (*colours)[y - run.top] = sprite_over((*colours)[y - run.top], quad, vec2i(run.x, y));
    }
}

fn lay_all(run: Run, bin: i32) {
    var colours = Colours();
    for (var y = run.top; y < run.bottom; y++) {
        colours[y - run.top] = textureLoad(pixels, vec2i(run.x, y)).x;
    }
    // Each turn lays one veil or one sprite, whichever is due first.
    var veils = columns[run.x].count - 1u;
    var left = bins[bin].count;
    while veils + left != 0u {
        var index = 0u;
        var depth = 0i;
        if left != 0u {
            index = bins[bin].sprites[left - 1u];
            depth = quads[index].depth;
        }
        if veils != 0u && columns[run.x].spans[max(veils, 1u) - 1u].depth >= depth {
            veils--;
            lay_veil(&colours, run, columns[run.x].spans[veils]);
        } else {
            left--;
            lay_sprite(&colours, run, index);
        }
    }
    for (var y = run.top; y < run.bottom; y++) {
        store_pixel(run.x, y, colours[y - run.top]);
    }
}

@compute @workgroup_size(ACROSS, DOWN)
fn shade_layers(@builtin(global_invocation_id) id: vec3u) {
    let x = i32(id.x);
    let top = i32(id.y * ROWS);
    let bottom = min(top + i32(ROWS), frame.size.y);
    if x >= frame.size.x || top >= bottom {
        return;
    }
    let bin = top / BIN_SIDE * frame.bins.x + x / BIN_SIDE;
    let veils = columns[x].count - 1u;
    if veils + bins[bin].count != 0u {
        let wall = &columns[x].spans[veils];
        lay_all(Run(x, top, bottom, (*wall).top, (*wall).depth), bin);
    }
}
