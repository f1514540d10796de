// The twin of `crates/reference/src/lamp.rs`.

const DISTANCE_SHIFT = 6u;
const COSINE_BITS = 14u;
const COSINE_ONE = 0x4000i;
const SHARE_BITS = 15u;

fn open_share(lamp: Lamp, place: vec3i) -> u32 {
    let offset = place - vec3i(lamp.position, lamp.height);
    let apart = min(abs(offset) >> vec3u(DISTANCE_SHIFT), vec3i(lamp.radius));
    let squares = vec3u(apart * apart);
    let range = min(i32(square_root(squares.x + squares.y + squares.z)), lamp.radius);
    let falloff = u32(((lamp.radius - range) * (HUGE / lamp.radius)) >> (30u - SHARE_BITS));
    if lamp.cos_outer < -COSINE_ONE || falloff == 0u {
        return falloff;
    }
    let direction = vec3i(lamp.direction, lamp.rise) >> vec3u(UNIT_BITS - COSINE_BITS);
    let parts = apart * sign(offset) * direction;
    let fading = max(((lamp.cos_inner - lamp.cos_outer) * range) >> 8u, 1i);
    let within = max(parts.x + parts.y + parts.z - lamp.cos_outer * range, 0i) / fading;
    let near = between(2i * lamp.spill - range, 0i, lamp.spill);
    let spill = (near * (UNIT / max(lamp.spill, 1i) + 1i)) >> 16u;
    return falloff * min(u32(max(within, spill)), FULL) / FULL;
}

fn lamp_power(lamp: Lamp) -> vec3u {
    return channels(lamp.colour) * u32(lamp.intensity) / 255u;
}

fn classic_level(lamp: Lamp, point: vec2i) -> u32 {
    let apart = abs(point - lamp.position) >> vec2u(DISTANCE_SHIFT);
    let range = min(max(apart.x, apart.y) + 3i * min(apart.x, apart.y) / 8i, lamp.radius);
    let falloff = u32((lamp.radius - range) * lamp.intensity / lamp.radius);
    if lamp.cos_outer < -COSINE_ONE || range == 0i || range == lamp.radius {
        return falloff;
    }
    let ahead = to_local(point - lamp.position, lamp.direction).x;
    let cosine = ahead * (COSINE_ONE >> DISTANCE_SHIFT) / range;
    let within = max(cosine - lamp.cos_outer, 0i) * i32(FULL) / (lamp.cos_inner - lamp.cos_outer);
    let spill = max(2i * lamp.spill - range, 0i) * i32(FULL) / max(lamp.spill, 1i);
    return falloff * min(u32(max(within, spill)), FULL) / FULL;
}

fn contribution(lamp: Lamp, space: Space, place: vec3i) -> vec3u {
    var open = 0u;
    if is_classic() {
        open = classic_level(lamp, place.xy);
    } else {
        open = open_share(lamp, place);
    }
    var visibility = FULL;
    if open != 0u && lamp.shadows != 0u {
        visibility = visibility_at(trace_shadow(lamp, space, place), place.z);
    }
    if is_classic() {
        let level = open * min(visibility, 1u);
        return min(channels(lamp.colour) * level / 255u, vec3u(255u)) << vec3u(8u);
    }
    return (open * visibility / FULL * lamp_power(lamp)) >> vec3u(SHARE_BITS - 8u);
}

fn add_contributions(base: u32, sum: vec3u) -> u32 {
    return saturating_add(base, from_channels(min(sum >> vec3u(8u), vec3u(255u))));
}
