// The `shade` stage: the twin of `crates/reference/src/shade.rs`.
//
// An invocation runs down a few rows of one column, so that it reads the column once.

// How many rows. It divides BIN_SIDE, so that they are all in one bin.
override ROWS: u32 = 8u;

// What the rows of one invocation share.
struct Run {
    wall: Span,
    heading: vec2i,
    sky: Strip,
    sky_step: i32,
    veils: u32,
    bin: u32,
    sprites: u32,
}

struct Layer {
    colour: u32,
    alpha: u32,
}

fn texel_down(strip: Strip, v: i32) -> u32 {
    return load_texel(strip.start + ((u32(v) * strip.length) >> 16u));
}

fn texel_at(mip: Mip, uv: vec2i) -> u32 {
    let start = mip.start + ((u32(uv.x) * mip.width) >> 16u) * mip.height;
    return texel_down(Strip(start, mip.height), uv.y);
}

fn illuminate(colour: u32, glow: u32, light: u32, fog_colour: u32, fog: u32) -> u32 {
    return mix_colours(mix_colours(lit_by(colour, light), fog_colour, fog), colour, glow);
}

fn shade_span(span: Span, y: i32) -> Layer {
    let v = min((span.v + (y - span.top) * span.v_step) >> 14u, 0xffffi);
    let face = texel_down(span.strip, v);
    let colour = illuminate(face, texel_glow(face), span.light, frame.fog_colour, span.fog);
    if span.overlay.start == 0u {
        return Layer(colour, texel_alpha(face));
    }
    let overlay = texel_down(span.overlay, v);
    let over = illuminate(overlay, texel_glow(overlay), span.light, frame.fog_colour, span.fog);
    let alpha = texel_alpha(overlay);
    return Layer(mix_colours(colour, over, alpha), max(texel_alpha(face), alpha));
}

fn plane_place(heading: vec2i, depth: i32) -> Place {
    let way = vec2i(mul_shift(heading.x, depth, UNIT_BITS), mul_shift(heading.y, depth, UNIT_BITS));
    return place_of(frame.eye + way);
}

fn shade_plane(run: Run, y: i32) -> u32 {
    let row = rows[y];
    let place = plane_place(run.heading, row.depth);
    let tile = cell_at(place.cell).tile;
    let picture = select(tiles[tile].floor, tiles[tile].ceiling, y < frame.horizon);
    if picture == SKY {
        let rise = ((2i * (frame.horizon - y) - 1i) * run.sky_step) >> 8u;
        return texel_down(run.sky, 0xffffi - min(rise, 0xffffi)) & WHITE;
    }
    let texel = texel_at(mip_of(picture, row.detail), place.local);
    return illuminate(texel, texel_glow(texel), light_at(place), frame.fog_colour, row.fog);
}

fn lay_veil(behind: u32, veil: u32, pixel: vec2i) -> u32 {
    let span = columns[pixel.x].spans[veil];
    if pixel.y < span.top || pixel.y >= span.bottom {
        return behind;
    }
    let layer = shade_span(span, pixel.y);
    return mix_colours(behind, layer.colour, layer.alpha);
}

fn lay_sprite(behind: u32, index: u32, pixel: vec2i) -> u32 {
    if any(pixel < quads[index].min) || any(pixel >= quads[index].max) {
        return behind;
    }
    let quad = quads[index];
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

fn is_in_front(run: Run, index: u32, y: i32) -> bool {
    if quads[index].towering == 0u || y >= run.wall.top {
        return quads[index].depth < run.wall.depth;
    }
    let depth = rows[y].depth;
    return quads[index].depth < depth
        || tiles[cell_at(plane_place(run.heading, depth).cell).tile].ceiling == SKY;
}

fn shade_pixel(run: Run, pixel: vec2i) -> u32 {
    var colour = BLACK;
    if run.wall.top <= pixel.y && pixel.y < run.wall.bottom {
        colour = shade_span(run.wall, pixel.y).colour;
    } else {
        colour = shade_plane(run, pixel.y);
    }

    // Each turn lays one veil or one sprite, whichever is due first.
    var veils = run.veils;
    var left = run.sprites;
    while veils + left != 0u {
        var index = 0u;
        var depth = 0i;
        if left != 0u {
            index = bins[run.bin].sprites[left - 1u];
            depth = quads[index].depth;
        }
        if veils != 0u && columns[pixel.x].spans[max(veils, 1u) - 1u].depth >= depth {
            veils--;
            colour = lay_veil(colour, veils, pixel);
            continue;
        }
        left--;
        if is_in_front(run, index, pixel.y) {
            colour = lay_sprite(colour, index, pixel);
        }
    }
    return colour;
}

@compute @workgroup_size(64)
fn shade_rows(@builtin(global_invocation_id) id: vec3u) {
    let x = i32(id.x);
    let top = i32(id.y * ROWS);
    if x >= frame.size.x {
        return;
    }
    let veils = columns[x].count - 1u;
    let bin = u32(top / BIN_SIDE * frame.bins.x + x / BIN_SIDE);
    let run = Run(
        columns[x].spans[veils],
        columns[x].heading,
        columns[x].sky,
        columns[x].sky_step,
        veils,
        bin,
        bins[bin].count,
    );
    for (var y = top; y < min(top + i32(ROWS), frame.size.y); y++) {
        textureStore(pixels, vec2i(x, y), vec4u(shade_pixel(run, vec2i(x, y))));
    }
}
