// The twin of `crates/scene/src/map/tops.rs`.

const NO_CEILING = -0x7fffffffi;

struct Neighbour {
    ceilings: vec2i,
    is_outdoors: bool,
}

fn neighbour_at(cell: vec2i) -> Neighbour {
    let tile = tile_at(cell);
    let heights = tiles[tile].heights;
    let counts = is_within(cell, frame.grid_size) && !is_wall(tile);
    let has_space = heights.ceiling > heights.floor;
    let given = vec2(counts) & vec2(has_space, !has_space);
    let ceilings = select(vec2i(NO_CEILING), vec2i(heights.ceiling, heights.floor), given);
    return Neighbour(ceilings, counts && heights.sky != 0u);
}

// The highest ceilings of the side neighbour `one`, and of the `diagonal` one between it and `other`.
fn quarter_ceilings(one: Neighbour, other: Neighbour, diagonal: vec2i) -> vec2i {
    let both = max(one.ceilings, neighbour_at(diagonal).ceilings);
    return select(both, one.ceilings, one.is_outdoors || other.is_outdoors);
}

// `cast` may call this for every cell, so it has no loop to add to that count of iterations.
fn top_at(cell: vec2i) -> i32 {
    let tile = tile_at(cell);
    let own = max(tiles[tile].heights.ceiling, tiles[tile].heights.floor);
    if !is_covered(tile) {
        return own;
    }
    let east = neighbour_at(cell + vec2i(1i, 0i));
    let south = neighbour_at(cell + vec2i(0i, 1i));
    let west = neighbour_at(cell + vec2i(-1i, 0i));
    let north = neighbour_at(cell + vec2i(0i, -1i));
    var highest = quarter_ceilings(east, south, cell + vec2i(1i, 1i));
    highest = max(highest, quarter_ceilings(south, west, cell + vec2i(-1i, 1i)));
    highest = max(highest, quarter_ceilings(west, north, cell + vec2i(-1i, -1i)));
    highest = max(highest, quarter_ceilings(north, east, cell + vec2i(1i, -1i)));
    let fallback = select(highest.y, own, highest.y == NO_CEILING);
    return select(max(highest.x, own), select(highest.x, fallback, highest.x == NO_CEILING), is_wall(tile));
}
