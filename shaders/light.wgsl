// The `light` stage: the twin of `crates/reference/src/light.rs`.

const LAST = 4i;
// The workgroups of `light_patch` along the first axis of its dispatch.
const PATCHES_ACROSS = 1024u;

// The source of a patch's light: the cache if it has an `index` there, or else its space's `own`.
struct PatchLight {
    index: u32,
    own: u32,
}

fn ring_of(cell: vec2i) -> u32 {
    let apart = abs(cell - cell_of(frame.eye));
    return firstLeadingBit(u32(max(apart.x, apart.y) + 1i));
}

fn patches_needed(slot: u32) -> u32 {
    let space = cached_space(slot);
    let is_reached = has_cell(lamp_chunks[chunk_index(space)].cells, space.cell);
    return patches_before(atomicLoad(&cache_out.spaces[slot].marks), FACES) * u32(is_reached);
}

@compute @workgroup_size(64)
fn count_patches(@builtin(global_invocation_id) id: vec3u) {
    let count = patches_needed(id.x);
    if count != 0u {
        atomicAdd(&cache_out.rings[ring_of(cached_space(id.x).cell)], count);
    }
}

@compute @workgroup_size(64)
fn place_patches(@builtin(global_invocation_id) id: vec3u) {
    let slot = id.x;
    let count = patches_needed(slot);
    var nearer = 0u;
    for (var ring = 0u; count != 0u && ring <= ring_of(cached_space(slot).cell); ring++) {
        nearer += atomicLoad(&cache_out.rings[ring]);
    }
    if count == 0u || nearer > frame.max_patches {
        cache_out.spaces[slot].first_patch = NO_PATCH;
        return;
    }
    var index = atomicAdd(&cache_out.patch_count, count);
    cache_out.spaces[slot].first_patch = index;
    let marks = atomicLoad(&cache_out.spaces[slot].marks);
    for (var faces = marks & 0xffu; faces != 0u; faces &= faces - 1u) {
        let face = firstTrailingBit(faces);
        for (var tier = 0u; tier < select(marks_tiers(marks), 1u, face < AIR_FACE); tier++) {
            patches_out[index].place = patch_place(slot, Patch(Space(vec2i(0i), false), face, tier));
            index++;
        }
    }
    atomicMax(&counters.light_patch.across, min(index, PATCHES_ACROSS));
    atomicMax(&counters.light_patch.down, (index + PATCHES_ACROSS - 1u) / PATCHES_ACROSS);
}

fn patch_place(slot: u32, which: Patch) -> u32 {
    return (slot << 11u) | (which.face << 8u) | which.tier;
}

fn viewer_of(cell: vec2i) -> vec2i {
    return select(vec2i(CELL / 2i), frame.eye - corner_of(cell), frame.has_world != 0u);
}

fn air_height(heights: Heights, tier: u32) -> i32 {
    let highest = max(roof(heights) - CELL / 2i, (heights.floor + roof(heights)) >> 1u);
    return min(heights.floor + CELL / 2i + i32(tier) * CELL, highest);
}

// Returns the axis in x, and the line in y.
fn patch_line(which: Patch) -> vec2i {
    if which.face >= EDGE_FACE {
        let side = which.face - EDGE_FACE;
        return vec2i(i32(side & 1u), select(0i, LAST, side < 2u));
    }
    let shape = shape_in(which.space);
    let is_before = component(viewer_of(which.space.cell), shape.axis) <= shape.near;
    let place = select(shape.far + (1i << SAMPLE_BITS), shape.near - 1i, is_before);
    return vec2i(i32(shape.axis), between(place >> SAMPLE_BITS, 0i, LAST));
}

fn sample_height(heights: Heights, which: Patch, row: i32) -> i32 {
    if which.face < AIR_FACE {
        return select(heights.ceiling, heights.floor, which.face == FLOOR_FACE);
    }
    if which.face == AIR_FACE {
        return air_height(heights, which.tier);
    }
    let top = ((heights.floor >> CELL_BITS) + i32(which.tier) + 1i) * CELL;
    return max(min(top - (row << SAMPLE_BITS), roof(heights)), heights.floor);
}

fn sample_point(space: Space, lines: vec2i) -> vec2i {
    let local = lines << vec2u(SAMPLE_BITS);
    return corner_of(space.cell) + unblocked_point(shape_in(space), local, viewer_of(space.cell));
}

fn sample_place(which: Patch, sample: u32) -> vec3i {
    let heights = heights_in(which.space);
    var lines = vec2i(vec2u(sample % SAMPLES_ACROSS, sample / SAMPLES_ACROSS));
    var height = sample_height(heights, which, lines.y);
    if is_classic() {
        lines = vec2i(LAST / 2i);
        height = air_height(heights, 0u);
    } else if which.face >= INNER_FACE {
        let line = patch_line(which);
        lines = select(vec2i(lines.x, line.y), vec2i(line.y, lines.x), line.x == 0i);
    }
    return vec3i(sample_point(which.space, lines), height);
}

fn faces_away(which: Patch, lamp: Lamp) -> bool {
    if which.face < INNER_FACE || lamp.shadows == 0u || is_classic() {
        return false;
    }
    let cell = which.space.cell;
    let local = lamp.position - corner_of(cell);
    if which.face == INNER_FACE {
        let shape = shape_in(which.space);
        let place = component(local, shape.axis);
        let is_before = component(viewer_of(cell), shape.axis) <= shape.near;
        return select(shape.far - place, place - shape.near, is_before) > 0i && shape.shadows != 0u;
    }
    let side = which.face - EDGE_FACE;
    let outward = select(vec2i(0i, 1i), vec2i(1i, 0i), (side & 1u) == 0u) * select(-1i, 1i, side < 2u);
    let beyond = (local - CELL / 2i) * outward;
    let shape = tiles[tile_at(cell + outward)].shape;
    let is_portal = shape.kind == BLOCK && shape.shadows == 0u;
    return beyond.x + beyond.y > CELL / 2i && !is_portal;
}

fn light_sample(which: Patch, sample: u32) -> u32 {
    let place = sample_place(which, sample);
    let chunk = lamp_chunks[chunk_index(which.space)];
    var sum = vec3u(0u);
    for (var listed = chunk.first; listed < chunk.first + chunk.count; listed++) {
        if has_cell(chunk_lamps[listed].cells, which.space.cell) {
            let lamp = lamps[chunk_lamps[listed].lamp];
            if !faces_away(which, lamp) {
                sum += contribution(lamp, which.space, place);
            }
        }
    }
    return add_contributions(own_light(which.space), sum);
}

// A workgroup is a patch, so its invocations have the same lamps and nearly the same rays.
@compute @workgroup_size(32)
fn light_patch(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) sample: u32) {
    let index = group.y * PATCHES_ACROSS + group.x;
    if index < cache.patch_count && sample < SAMPLES {
        let place = patches_out[index].place;
        let which = Patch(cached_space(place >> 11u), (place >> 8u) & 7u, place & 255u);
        patches_out[index].samples[sample] = light_sample(which, sample);
    }
}

fn patch_index(which: Patch) -> u32 {
    let slot = cache_slot(which.space);
    if slot == NO_SLOT {
        return NO_PATCH;
    }
    let cached = cache.spaces[slot];
    let index = cached.first_patch + patches_before(cached.marks, which.face) + which.tier;
    return select(index, NO_PATCH, cached.first_patch == NO_PATCH);
}

fn patch_light(which: Patch) -> PatchLight {
    return PatchLight(patch_index(which), own_light(which.space));
}

// The four samples around `local`, in the patch that is `tier` above that of `light`.
fn corners_around(light: PatchLight, tier: u32, local: vec2i) -> vec4u {
    if light.index == NO_PATCH {
        return vec4u(light.own);
    }
    let square = vec2u(local) >> vec2u(SAMPLE_BITS);
    let first = square.y * SAMPLES_ACROSS + square.x;
    let samples = &patches[light.index + tier].samples;
    let below = first + SAMPLES_ACROSS;
    return vec4u((*samples)[first], (*samples)[first + 1u], (*samples)[below], (*samples)[below + 1u]);
}

fn corner_weights(local: vec2i) -> vec4u {
    let part = (vec2u(local) >> vec2u(SAMPLE_BITS - 8u)) & vec2u(255u);
    let both = (part.x * part.y) >> 8u;
    return vec4u(256u + both - part.x - part.y, part.x - both, part.y - both, both);
}

// Red and blue share a multiplication: neither sum passes 16 bits.
fn light_between(corners: vec4u, local: vec2i) -> u32 {
    let red_blue = (corners & vec4u(0xff00ffu)) * corner_weights(local);
    let green = (corners & vec4u(0xff00u)) * corner_weights(local);
    let sums = vec2u(red_blue.x + red_blue.y + red_blue.z + red_blue.w, green.x + green.y + green.z + green.w);
    return ((sums.x & 0xff00ff00u) | (sums.y & 0xff0000u)) >> 8u;
}

fn light_at(which: Patch, local: vec2i) -> u32 {
    return light_between(corners_around(patch_light(which), 0u, local), local);
}

fn sprite_space(sprite: Sprite) -> Space {
    let cell = cell_of(sprite.position);
    let tile = tile_at(cell);
    let is_above = tiles[tile].heights.sky != 0u && has_top(tile) && sprite.floor + sprite.centre.y > top_at(cell);
    return Space(cell, is_above);
}

fn sprite_lift(sprite: Sprite) -> i32 {
    let heights = heights_in(sprite_space(sprite));
    let highest = min(roof(heights) - heights.floor - CELL, (i32(MAX_TIERS) - 1i) * CELL);
    return max(min(sprite.floor + sprite.centre.y - heights.floor - CELL / 2i, highest), 0i);
}

fn sprite_patch(sprite: Sprite) -> Patch {
    let tier = u32((sprite_lift(sprite) + CELL - 1i) >> CELL_BITS);
    return Patch(sprite_space(sprite), AIR_FACE, tier);
}

@compute @workgroup_size(64)
fn light_sprite(@builtin(global_invocation_id) id: vec3u) {
    let index = id.x;
    if index >= frame.sprite_count || quads_out[index].light == BLACK || quads_out[index].additive != 0u {
        return;
    }
    let sprite = sprites[index];
    let lift = u32(sprite_lift(sprite));
    let upper = sprite_patch(sprite);
    let light = patch_light(Patch(upper.space, AIR_FACE, 0u));
    let local = sprite.position & vec2i(CELL - 1i);
    let below = light_between(corners_around(light, lift >> CELL_BITS, local), local);
    let above = light_between(corners_around(light, upper.tier, local), local);
    quads_out[index].light = rgb_mix(below, above, (lift >> 8u) & 255u);
}

fn command_patch_count(command: DrawCommand) -> u32 {
    let is_shaded = command.blend == SHADE_POINT || command.blend == SHADE_FLOOR;
    return select(u32(is_shaded), 9u, command.blend == SHADE_AROUND);
}

fn command_patch(command: DrawCommand, nth: u32) -> Patch {
    let offset = vec2i(vec2u((nth + 4u) % 3u, (nth + 4u) / 3u % 3u)) - 1i;
    return Patch(Space(command.light_point.cell + offset, false), AIR_FACE, command.light_tier);
}

@compute @workgroup_size(64)
fn light_command(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= frame.command_count {
        return;
    }
    let command = commands[id.x];
    var brightest = vec3u(0u);
    if command.blend == SHADE_POINT {
        brightest = channels(light_at(command_patch(command, 0u), command.light_point.local));
    }
    for (var nth = 0u; command.blend == SHADE_AROUND && nth < 9u; nth++) {
        // No sample is darker than its space's own light.
        let light = patch_light(command_patch(command, nth));
        brightest = max(brightest, channels(light.own));
        for (var sample = 0u; light.index != NO_PATCH && sample < SAMPLES; sample++) {
            brightest = max(brightest, channels(patches[light.index].samples[sample]));
        }
    }
    command_lights_out[id.x] = from_channels(brightest);
}
