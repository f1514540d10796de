// The `draw_list` stage: the twin of `crates/reference/src/draw_list.rs`.

fn coordinates(command: DrawCommand, pixel: vec2i) -> vec2i {
    let steps = vec2u(pixel - command.min);
    let added = vec2u(command.across) * steps.x + vec2u(command.down) * steps.y;
    return vec2i(vec2u(command.origin) + added);
}

fn extent(command: DrawCommand) -> vec2i {
    let whole = vec2i(1i << (u32(command.bits.x) & 31u), 1i << (u32(command.bits.y) & 31u));
    return select(whole, vec2i(i32(command.limit), 0x7fffffffi), command.primitive == LINE);
}

// Coordinates that run from 0 to 1, in 65,536ths.
fn to_uv(command: DrawCommand, at: vec2i) -> vec2i {
    let extra = vec2u(command.bits - 16i);
    return vec2i(at.x >> (extra.x & 31u), at.y >> (extra.y & 31u));
}

fn is_in_circle(command: DrawCommand, offset: vec2i, outward: i32) -> bool {
    let major = max(abs(offset.x), abs(offset.y)) + outward;
    let minor = min(abs(offset.x), abs(offset.y));
    return u32(major * (major - 1i)) + u32(minor * minor) < command.limit;
}

fn touches(command: DrawCommand, tile: vec2i) -> bool {
    let first = max(command.min, tile * SCREEN_TILE_SIDE);
    let last = min(command.max, (tile + 1i) * SCREEN_TILE_SIDE) - 1i;
    let a = coordinates(command, first);
    let b = coordinates(command, vec2i(last.x, first.y));
    let c = coordinates(command, vec2i(first.x, last.y));
    let d = coordinates(command, last);
    let least = min(min(a, b), min(c, d));
    let greatest = max(max(a, b), max(c, d));
    if command.primitive == RECTANGLE {
        return true;
    }
    if command.primitive == DISC || command.primitive == RING {
        let furthest = max(abs(least), abs(greatest));
        let hollow = command.primitive == RING && is_in_circle(command, furthest, 1i);
        return is_in_circle(command, min(max(vec2i(0i), least), greatest), 0i) && !hollow;
    }
    return all(greatest >= vec2i(0i)) && all(least < extent(command));
}

@compute @workgroup_size(64)
fn bin_commands(@builtin(global_invocation_id) id: vec3u) {
    let index = id.x / BINNERS;
    if index >= frame.command_count {
        return;
    }
    let command = commands[index];
    let range = tiles_under(command.min, command.max);
    for (var nth = id.x % BINNERS; nth < range.count; nth += BINNERS) {
        if touches(command, nth_tile(range, nth)) {
            tile_masks_add(nth_tile(range, nth), frame.command_masks, index);
        }
    }
    if id.x % BINNERS < command_patch_count(command) {
        mark_patch(command_patch(command, id.x % BINNERS));
    }
}

@compute @workgroup_size(64)
fn list_painted_tiles(@builtin(global_invocation_id) id: vec3u) {
    let tile = nth_tile(tiles_under(vec2i(0i), frame.size), id.x);
    if id.x < tile_count() && (paints_everywhere() || has_items(tile, frame.command_masks)) {
        list_tile(atomicAdd(&counters.paint_pixel.across, 1u), tile);
    }
}

fn coverage(command: DrawCommand, at: vec2i) -> u32 {
    if command.primitive == RECTANGLE {
        return FULL;
    }
    if command.primitive == DISC || command.primitive == RING {
        let hollow = command.primitive == RING && is_in_circle(command, at, 1i);
        return FULL * u32(is_in_circle(command, at, 0i) && !hollow);
    }
    if !is_within(at, extent(command)) {
        return 0u;
    }
    let from_middle = vec2u(abs(to_uv(command, at) - 0x8000i)) >> vec2u(7u);
    if command.primitive == BEAM {
        return FULL - from_middle.y;
    }
    if command.primitive == GLOW {
        let squares = from_middle * from_middle;
        let inward = FULL - min((squares.x + squares.y) / FULL, FULL);
        return inward * inward / FULL;
    }
    return FULL;
}

fn ramp(colour: u32, light: u32) -> u32 {
    let weight = ((channels(light) >> vec3u(3u)) * 265u) >> vec3u(5u);
    let sum = channels(frame.ramp_black) * (FULL - weight) + channels(colour) * weight;
    return from_channels(sum >> vec3u(8u));
}

fn paint(command: DrawCommand, index: u32, pixel: vec2i, behind: u32) -> u32 {
    if any(pixel < command.min) || any(pixel >= command.max) {
        return behind;
    }
    let at = coordinates(command, pixel);
    var covered = coverage(command, at);
    var colour = command.colour;
    var glow = 0u;
    let uv = to_uv(command, at) & vec2i(0xffffi);
    if command.primitive == TEXTURE && covered != 0u {
        let texel = texel_at(mip_of(command.texture, command.mip_level), uv);
        covered = texel_alpha(texel);
        colour = modulate(texel, colour);
        glow = texel_glow(texel);
    }
    if covered == 0u {
        return behind;
    }
    if command.blend == REPLACE {
        return colour;
    } else if command.blend == MIX {
        return rgb_mix(behind, colour, covered * command.weight / FULL);
    } else if command.blend == ADD {
        return saturating_add(behind, dim(colour, covered));
    } else if command.blend == MULTIPLY {
        return modulate(behind, colour);
    }
    var light = command_lights[index];
    if command.blend == SHADE_FLOOR {
        let local = vec2i(uv.x - CELL / 2i, CELL / 2i - uv.x) + uv.y;
        let clamped = min(max(local, vec2i(0i)), vec2i(CELL - 1i));
        light = light_at(command_patch(command, 0u), clamped);
    }
    return rgb_mix(ramp(colour, light), colour, glow);
}

fn shift_midtones(colour: u32) -> u32 {
    let inverse = colour ^ 0xffffffu;
    let lighter = rgb_mix(colour, modulate(inverse, inverse) ^ 0xffffffu, frame.lighten);
    return rgb_mix(lighter, modulate(colour, colour), frame.darken);
}

fn post_process(pixel: vec2i, colour: u32) -> u32 {
    let outward = vec2u(abs(2i * pixel + 1i - frame.size) * frame.to_edge) >> vec2u(16u);
    let to_corner = (outward.x * outward.x + outward.y * outward.y) / (2u * FULL);
    let vignetted = dim(colour, FULL - to_corner * to_corner / FULL * frame.vignette / FULL);
    let flashed = rgb_mix(vignetted, frame.flash_colour, frame.flash);
    return shift_midtones(dim(flashed, frame.fade_weight));
}

fn next_command(items: ptr<function, TileItems>, pixel: vec2i) -> u32 {
    var index = NO_ITEM;
    while index == NO_ITEM {
        index = next_item(items);
        if index < NO_ITEM && !may_cover(commands[index].min, commands[index].max, pixel) {
            index = NO_ITEM;
        }
    }
    return index;
}

@compute @workgroup_size(32, 4)
fn paint_pixel(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
    let pixel = listed_pixel(group.x, group, local);
    if !is_within(pixel, frame.size) {
        return;
    }
    var colour = select(BLACK, textureLoad(pixels, pixel).x, frame.has_world != 0u);
    var items = tile_masks_items(pixel, frame.command_masks);
    var index = next_command(&items, pixel);
    while index != NO_MORE_ITEMS {
        colour = paint(commands[index], index, pixel, colour);
        index = next_command(&items, pixel);
    }
    store_pixel(pixel, post_process(pixel, colour));
}
