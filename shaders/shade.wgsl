// The `shade` stage: the twin of `crates/reference/src/shade.rs`.
//
// The reference asks of each pixel what it shows. Here an invocation has a run of rows in one
// column, and takes each surface in turn to the rows that show it, so that a surface is read once.
// `shade_opaque.wgsl` draws the opaque ones, and `shade_layers.wgsl` lays the rest over them.
//
// The host declares ACROSS and DOWN, the shape of a workgroup, and ROWS, the length of a run.

struct Layer {
    colour: u32,
    alpha: u32,
}

fn down_strip(strip: Strip, v: i32) -> u32 {
    return strip.start + ((u32(v) * strip.length) >> 16u);
}

fn strip_at(mip: Mip, u: i32) -> Strip {
    return Strip(mip.start + ((u32(u) * mip.width) >> 16u) * mip.height, mip.height);
}

fn texel_at(mip: Mip, uv: vec2i) -> u32 {
    return load_texel(down_strip(strip_at(mip, uv.x), uv.y));
}

fn illuminate(colour: u32, glow: u32, light: u32, fog_colour: u32, fog: u32) -> u32 {
    return mix_colours(mix_colours(lit_by(colour, light), fog_colour, fog), colour, glow);
}

fn shade_strip(span: Span, strip: Strip, y: i32) -> Layer {
    let v = min((span.v + (y - span.top) * span.v_step) >> 14u, 0xffffi);
    let texel = load_texel(down_strip(strip, v));
    let colour = illuminate(texel, texel_glow(texel), span.light, frame.fog_colour, span.fog);
    return Layer(colour, texel_alpha(texel));
}

fn shade_span(span: Span, y: i32) -> Layer {
    let face = shade_strip(span, span.strip, y);
    if span.overlay.start == 0u {
        return face;
    }
    let over = shade_strip(span, span.overlay, y);
    return Layer(mix_colours(face.colour, over.colour, over.alpha), max(face.alpha, over.alpha));
}

fn plane_point(heading: vec2i, depth: i32) -> vec2i {
    let way = vec2i(mul_shift(heading.x, depth, UNIT_BITS), mul_shift(heading.y, depth, UNIT_BITS));
    return frame.eye + way;
}

fn store_pixel(x: i32, y: i32, colour: u32) {
    textureStore(pixels, vec2i(x, y), vec4u(colour));
}
