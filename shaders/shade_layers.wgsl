// The second half of `shade`: masked runs and sprites, blended from back to front. An invocation is
// a pixel of a screen tile that has any.

// A sprite's index, and the least depth of it and all that were skipped before it.
struct NextSprite {
    index: u32,
    depth: i32,
}

struct LayeredPixel {
    colour: u32,
    pick: Pick,
}

fn add_layer(behind: LayeredPixel, layer: Pick, blended: Fragment) -> LayeredPixel {
    let is_picked = blended.alpha >= MIN_ALPHA;
    let depth = select(behind.pick.depth, layer.depth, is_picked);
    return LayeredPixel(blended.colour, Pick(depth, select(behind.pick.surface, layer.surface, is_picked)));
}

fn is_distant(surface: u32) -> bool {
    return surface_kind(surface) == SKY || !is_within(surface_cell(surface), frame.grid_size);
}

// The next sprite that may cover `pixel`. After the last, the result has a depth of 0.
fn next_sprite(items: ptr<function, TileItems>, pixel: vec2i) -> NextSprite {
    var next = NextSprite(NO_ITEM, HUGE);
    loop {
        next.index = next_item(items);
        if next.index == NO_MORE_ITEMS {
            next.depth = 0i;
            break;
        }
        if next.index != NO_ITEM {
            next.depth = min(next.depth, quads[next.index].depth);
            if may_cover(quads[next.index].min, quads[next.index].max, pixel) {
                break;
            }
        }
    }
    return next;
}

// An entry point uses the colour or the pick, and its compiler drops the other.
fn shade_layers(pixel: vec2i, colour: u32, has_masked: bool) -> LayeredPixel {
    let column = columns[pixel.x];
    let opaque = load_run(pixel.x, opaque_line(column, find_run(column, pixel)));
    let occluder = occluder_of(column, opaque, pixel.y);
    let depth = select(occluder.depth, SKY_DEPTH, is_distant(opaque.surface));
    var layered = LayeredPixel(colour, Pick(depth, opaque.surface));
    var items = tile_masks_items(pixel, frame.sprite_masks);
    var masked_left = column.masked_runs;
    loop {
        let next = next_sprite(&items, pixel);
        for (; has_masked && masked_left != 0u; masked_left--) {
            let line = masked_line(masked_left - 1u);
            let run = load_run(pixel.x, line);
            if pixel.y >= run_top(run) && pixel.y < run_bottom(run) {
                if run.depth < next.depth {
                    break;
                }
                let blended = blend_masked_run(layered.colour, run, line, pixel);
                layered = add_layer(layered, Pick(run.depth, run.surface), blended);
            }
        }
        if next.index == NO_MORE_ITEMS {
            break;
        }
        let quad = quads[next.index];
        if is_within(pixel - quad.min, quad.max - quad.min) && shows(quad, occluder, column.horizon_depth) {
            let layer = Pick(quad.depth, surface_of_sprite(next.index));
            layered = add_layer(layered, layer, blend_sprite(layered.colour, quad, pixel));
        }
    }
    return layered;
}

fn draw_layers(pixel: vec2i, has_masked: bool) {
    if is_within(pixel, frame.size) {
        store_pixel(pixel, shade_layers(pixel, textureLoad(pixels, pixel).x, has_masked).colour);
    }
}

// For the screen tiles with no masked run. Leaving that code out saves registers.
@compute @workgroup_size(32, 4)
fn shade_sprites(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
    draw_layers(listed_pixel(group.x, group, local), false);
}

@compute @workgroup_size(32, 4)
fn shade_masked(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
    draw_layers(listed_pixel(tile_count() - 1u - group.x, group, local), true);
}

@compute @workgroup_size(32, 4)
fn pick_pixel(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    if is_within(pixel, frame.size) {
        let pick = shade_layers(pixel, BLACK, true).pick;
        textureStore(pick_depths, pixel, vec4u(u32(pick.depth)));
        textureStore(pick_surfaces, pixel, vec4u(pick.surface));
    }
}
