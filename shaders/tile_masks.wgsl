// The twin of `TileMasks` in `crates/scene/src/buffers.rs`.
//
// The buffer starts with a word for each screen tile. Those hold the list of the tiles that have
// anything to draw, in any order. The masks follow.

// How many invocations share the screen tiles of one sprite or command.
const BINNERS = 16u;
const MASK_WORDS = 33u;
// What `next_item` gives while it is between items, and after the last.
const NO_ITEM = 0xfffffffeu;
const NO_MORE_ITEMS = 0xffffffffu;
// The pixels of a row that skip items together. See `may_cover`.
const SEGMENT = 8i;

struct TileItems {
    first_mask: u32,
    mask_count: u32,
    next_mask: u32,
    words: u32,
    first: u32,
    bits: u32,
}

// A rectangle of screen tiles.
struct TileRange {
    first: vec2i,
    width: u32,
    count: u32,
}

fn tile_count() -> u32 {
    return u32(frame.screen_tiles.x * frame.screen_tiles.y);
}

fn first_of(tile: vec2i, per_tile: u32) -> u32 {
    return tile_count() + u32(tile.y * frame.screen_tiles.x + tile.x) * per_tile * MASK_WORDS;
}

fn tiles_under(first_pixel: vec2i, end_pixel: vec2i) -> TileRange {
    let first = first_pixel / SCREEN_TILE_SIDE;
    let size = vec2u((end_pixel + SCREEN_TILE_SIDE - 1i) / SCREEN_TILE_SIDE - first);
    return TileRange(first, size.x, size.x * size.y);
}

fn nth_tile(range: TileRange, nth: u32) -> vec2i {
    return range.first + vec2i(vec2u(nth % range.width, nth / range.width));
}

fn tile_masks_add(tile: vec2i, per_tile: u32, index: u32) {
    let mask = first_of(tile, per_tile) + index / MASK_ITEMS * MASK_WORDS;
    let word = index % MASK_ITEMS / 32u;
    if atomicOr(&tile_masks_out[mask + 1u + word], 1u << (index & 31u)) == 0u {
        atomicOr(&tile_masks_out[mask], 1u << (word & 31u));
    }
}

fn has_items(tile: vec2i, per_tile: u32) -> bool {
    var summaries = 0u;
    for (var mask = 0u; mask < per_tile; mask++) {
        summaries |= atomicLoad(&tile_masks_out[first_of(tile, per_tile) + mask * MASK_WORDS]);
    }
    return summaries != 0u;
}

fn list_tile(place: u32, tile: vec2i) {
    atomicStore(&tile_masks_out[place], u32(tile.x | (tile.y << 16u)));
}

// The pixel of an invocation of the tile that is at `place` in the list. Each workgroup has 4 rows.
fn listed_pixel(place: u32, group: vec3u, local: vec3u) -> vec2i {
    let tile = vec2u(tile_masks[place] & 0xffffu, tile_masks[place] >> 16u);
    return vec2i(tile * u32(SCREEN_TILE_SIDE) + local.xy + vec2u(0u, 4u * group.y));
}

fn tile_masks_items(pixel: vec2i, per_tile: u32) -> TileItems {
    return TileItems(first_of(pixel / SCREEN_TILE_SIDE, per_tile), per_tile, 0u, 0u, 0u, 0u);
}

// Takes one step toward the next item. It has no loop of its own, so its caller's is not nested.
fn next_item(items: ptr<function, TileItems>) -> u32 {
    let old = *items;
    if old.bits != 0u {
        (*items).bits &= old.bits - 1u;
        return old.first + firstTrailingBit(old.bits);
    }
    if old.words != 0u {
        let word = firstTrailingBit(old.words);
        (*items).words &= old.words - 1u;
        (*items).first = (old.next_mask - 1u) * MASK_ITEMS + word * 32u;
        (*items).bits = tile_masks[old.first_mask + (old.next_mask - 1u) * MASK_WORDS + 1u + word];
        return NO_ITEM;
    }
    if old.next_mask == old.mask_count {
        return NO_MORE_ITEMS;
    }
    (*items).words = tile_masks[old.first_mask + old.next_mask * MASK_WORDS];
    (*items).next_mask++;
    return NO_ITEM;
}

// Whether a rectangle covers any of the segment that `pixel` is in. If each pixel skipped items by
// itself, neighbouring invocations would diverge, and exceed llvmpipe's 65,535 iterations.
fn may_cover(first: vec2i, end: vec2i, pixel: vec2i) -> bool {
    let start = vec2i(pixel.x & -SEGMENT, pixel.y);
    return all(start + vec2i(SEGMENT, 1i) > first) && all(start < end);
}
