// What the stages read and write: the twin of `StageInputs` and `StageBuffers` in `crates/scene`,
// numbered as in `crates/gpu/src/resources.rs`. No entry point uses more than 8 of the storage
// buffers, which is why the cells, the tops and the rows' rays are textures.
//
// A buffer that a stage writes is declared twice. Later stages use the read-only declaration, which
// needs no atomics and which a GPU may cache.
//
// A list of structs is always the open end of a buffer. Give one a fixed length, and Mesa's OpenGL
// linker takes minutes to name every field of every element.

const NO_SLOT = 0xffffffffu;
const PAGE_WIDTH = 2048u;
const PAGE_HEIGHT = 256u;
const RINGS = 11u;
const TOPS_BORDER = 2i;

struct CachedSpace {
    marks: u32,
    first_patch: u32,
}

struct LightCache {
    // How many patches the spaces of each ring need.
    rings: array<u32, RINGS>,
    patch_count: u32,
    spaces: array<CachedSpace>,
}

struct AtomicCachedSpace {
    marks: atomic<u32>,
    first_patch: u32,
}

struct AtomicLightCache {
    rings: array<atomic<u32>, RINGS>,
    patch_count: atomic<u32>,
    spaces: array<AtomicCachedSpace>,
}

// The arguments of an indirect dispatch.
struct Workgroups {
    across: atomic<u32>,
    down: atomic<u32>,
    deep: u32,
}

// What the columns under one column of screen tiles have in common.
struct TileColumn {
    deepest: atomic<u32>,
    // How far their masked runs reach up from the bottom of the frame, and down from its top.
    masked_up: atomic<u32>,
    masked_down: atomic<u32>,
}

struct Counters {
    light_patch: Workgroups,
    shade_sprites: Workgroups,
    shade_masked: Workgroups,
    paint_pixel: Workgroups,
    tile_columns: array<TileColumn>,
}

@group(0) @binding(0) var<uniform> frame: FrameUniforms;
@group(0) @binding(1) var<storage, read> column_rays: array<ColumnRay>;
@group(0) @binding(2) var<storage, read> sprites: array<Sprite>;
@group(0) @binding(3) var<storage, read> lamps: array<Lamp>;
@group(0) @binding(4) var<storage, read> lamp_chunks: array<LampChunk>;
@group(0) @binding(5) var<storage, read> chunk_lamps: array<ChunkLamp>;
@group(0) @binding(6) var<storage, read> mips: array<Mip>;
@group(0) @binding(7) var<storage, read> tiles: array<RenderTile>;
@group(0) @binding(8) var<storage, read> commands: array<DrawCommand>;
@group(0) @binding(9) var<storage, read_write> counters: Counters;
@group(0) @binding(10) var<storage, read> columns: array<ScreenColumn>;
@group(0) @binding(10) var<storage, read_write> columns_out: array<ScreenColumn>;
// See `runs.wgsl`.
@group(0) @binding(11) var<storage, read> runs: array<vec4u>;
@group(0) @binding(11) var<storage, read_write> runs_out: array<vec4u>;
@group(0) @binding(12) var<storage, read> quads: array<SpriteQuad>;
@group(0) @binding(12) var<storage, read_write> quads_out: array<SpriteQuad>;
@group(0) @binding(13) var<storage, read> cache: LightCache;
@group(0) @binding(13) var<storage, read_write> cache_out: AtomicLightCache;
@group(0) @binding(14) var<storage, read> patches: array<LightPatch>;
@group(0) @binding(14) var<storage, read_write> patches_out: array<LightPatch>;
@group(0) @binding(15) var<storage, read> command_lights: array<u32>;
@group(0) @binding(15) var<storage, read_write> command_lights_out: array<u32>;
// The sprites' or the commands', whichever the entry point works on. See `tile_masks.wgsl`.
@group(0) @binding(16) var<storage, read> tile_masks: array<u32>;
@group(0) @binding(16) var<storage, read_write> tile_masks_out: array<atomic<u32>>;
@group(0) @binding(18) var cells: texture_2d<u32>;
@group(0) @binding(19) var row_rays: texture_2d<u32>;
@group(0) @binding(20) var texels: texture_2d_array<u32>;
@group(0) @binding(21) var pixels: texture_storage_2d<r32uint, read_write>;
@group(0) @binding(22) var pick_depths: texture_storage_2d<r32uint, write>;
@group(0) @binding(23) var pick_surfaces: texture_storage_2d<r32uint, write>;
// See `crates/gpu/src/tops.rs`.
@group(0) @binding(24) var tops: texture_2d<u32>;

// The width changes nothing, since it is never 0. When much code depends on a uniform alone, Mesa 22's
// lavapipe compiles the shader again for every dispatch, which takes longer than running it.
fn is_classic() -> bool {
    return frame.classic * textureDimensions(cells).x != 0u;
}

fn paints_everywhere() -> bool {
    let has_post = (frame.vignette | frame.flash | frame.lighten | frame.darken) != 0u
        || frame.fade_weight != FULL;
    return frame.has_world == 0u || has_post;
}

fn is_within(place: vec2i, size: vec2i) -> bool {
    return all(vec2u(place) < vec2u(size));
}

fn cache_place(space: Space) -> vec2u {
    return vec2u(space.cell - frame.cache_origin + vec2i(0i, frame.cache_size.y * i32(space.is_above)));
}

fn chunk_index(space: Space) -> u32 {
    let chunk = cache_place(space) / CHUNK_SIDE;
    return chunk.y * (u32(frame.cache_size.x) / CHUNK_SIDE) + chunk.x;
}

fn cache_slot(space: Space) -> u32 {
    let place = cache_place(space);
    let is_cached = is_within(space.cell - frame.cache_origin, frame.cache_size)
        && u32(space.is_above) <= frame.caches_above;
    return select(NO_SLOT, place.y * u32(frame.cache_size.x) + place.x, is_cached);
}

fn cached_space(slot: u32) -> Space {
    let size = vec2u(frame.cache_size);
    let is_above = slot >= size.x * size.y;
    let row = slot / size.x - size.y * u32(is_above);
    return Space(frame.cache_origin + vec2i(vec2u(slot % size.x, row)), is_above);
}

fn mark_patch(which: Patch) {
    let slot = cache_slot(which.space);
    if slot != NO_SLOT && (~atomicLoad(&cache_out.spaces[slot].marks) & patch_mark(which)) != 0u {
        atomicOr(&cache_out.spaces[slot].marks, patch_mark(which));
    }
}

fn cell_at(cell: vec2i) -> MapCell {
    let is_inside = is_within(cell, frame.grid_size);
    let stored = textureLoad(cells, select(vec2i(0i), cell, is_inside), 0i).xy;
    let words = select(vec2u(0u, frame.outside_light), stored, is_inside);
    return MapCell(words.x, words.y);
}

// An index, so that only the fields that are used are read.
fn tile_at(cell: vec2i) -> u32 {
    return cell_at(cell).tile;
}

fn heights_at(cell: vec2i) -> Heights {
    return tiles[tile_at(cell)].heights;
}

fn top_at(cell: vec2i) -> i32 {
    let place = min(max(cell + TOPS_BORDER, vec2i(0i)), frame.grid_size + (2i * TOPS_BORDER - 1i));
    return i32(textureLoad(tops, place, 0i).x);
}

fn heights_in(space: Space) -> Heights {
    if space.is_above {
        return heights_above(top_at(space.cell));
    }
    return heights_at(space.cell);
}

fn shape_in(space: Space) -> Shape {
    var shape = tiles[tile_at(space.cell)].shape;
    shape.kind = select(shape.kind, EMPTY, space.is_above);
    return shape;
}

fn own_light(space: Space) -> u32 {
    return select(cell_at(space.cell).light, frame.outside_light, space.is_above);
}

fn is_wall(tile: u32) -> bool {
    return tiles[tile].shape.kind == BLOCK && (tiles[tile].see_through | (tiles[tile].flags & HAS_HEIGHTS)) == 0u;
}

fn is_covered(tile: u32) -> bool {
    return tiles[tile].heights.sky == 0u || is_wall(tile);
}

fn has_top(tile: u32) -> bool {
    return is_covered(tile) || (is_thick(tiles[tile].shape) && tiles[tile].see_through == 0u);
}

fn is_gate(tile: u32) -> bool {
    return tiles[tile].shape.kind == PANEL && tiles[tile].heights.sky != 0u;
}

fn mip_of(texture: u32, mip_level: u32) -> Mip {
    return mips[texture * MIP_LEVELS + mip_level];
}

// The texels fill the pages of a texture array.
fn load_texel(index: u32) -> u32 {
    let row = index / PAGE_WIDTH;
    return textureLoad(texels, vec2u(index % PAGE_WIDTH, row % PAGE_HEIGHT), row / PAGE_HEIGHT, 0i).x;
}

fn store_pixel(pixel: vec2i, colour: u32) {
    textureStore(pixels, pixel, vec4u(colour));
}
