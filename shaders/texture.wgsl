// The twin of `crates/reference/src/texture.rs`.

const CLASSIC_MIP_LEVEL = 8u;

fn fog_at(depth: i32) -> u32 {
    let within = between(depth - frame.fog_start, 0i, frame.fog_range);
    return min(u32(mul_shift(within, frame.fog_scale, 31u)), frame.fog_max_weight);
}

fn mip_level_for(footprint: i32) -> u32 {
    let level = firstLeadingBit(u32(max(footprint + (footprint >> 1u), 2i))) - 1u;
    return select(min(level, MIP_LEVELS - 1u), CLASSIC_MIP_LEVEL, is_classic());
}

fn strip_at(mip: Mip, u: i32) -> TextureStrip {
    return TextureStrip(mip.start + ((u32(u) * mip.width) >> 16u) * mip.height, mip.height);
}

fn texel_in(strip: TextureStrip, v: i32) -> u32 {
    return load_texel(strip.start + ((u32(v) * strip.length) >> 16u));
}

fn texel_at(mip: Mip, uv: vec2i) -> u32 {
    return texel_in(strip_at(mip, uv.x), uv.y);
}

fn illuminate(colour: u32, glow: u32, light: u32, fog_colour: u32, fog: u32) -> u32 {
    return rgb_mix(rgb_mix(modulate(colour, light), fog_colour, fog), colour, glow);
}

fn shade_texel(texel: u32, light: u32, fog: u32) -> u32 {
    return illuminate(texel, texel_glow(texel), light, frame.fog_colour, fog);
}
