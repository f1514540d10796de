// The twin of `crates/scene`: the same structs, byte for byte.

const CELL_RUNS = 7u;
const MAX_SPLITS = 7u;
const CHUNK_SIDE = 8u;
const SCREEN_TILE_SIDE = 32i;
const MASK_ITEMS = 1024u;
const MIP_LEVELS = 16u;
const COTANGENT_BITS = 13u;

const SAMPLE_BITS = 14u;
const SAMPLES_ACROSS = 5u;
const SAMPLES = 25u;
const MAX_TIERS = 65u;
const NO_PATCH = 0xffffffffu;

const NO_TEXTURE = 0u;
const MIRRORED = 1u;
const ADDITIVE = 2u;

const READS_BOTH_WAYS = 1u;
const STANDS_ON_FLOOR = 2u;
const STRETCHED = 4u;
const HAS_HEIGHTS = 8u;

// The kinds of surface.
const FLOOR = 0u;
const CEILING = 1u;
const SKY = 2u;
const EDGE = 3u;
const INNER = 4u;
const STEP = 5u;
const DROP = 6u;
const SPRITE = 7u;
const ABOVE = 8u;

const SKY_DEPTH = 0x7fffffffi;
const MIN_ALPHA = FULL / 2u;

const FLOOR_FACE = 0u;
const CEILING_FACE = 1u;
const AIR_FACE = 2u;
const INNER_FACE = 3u;
const EDGE_FACE = 4u;
const FACES = 8u;

const RECTANGLE = 0u;
const LINE = 1u;
const RING = 2u;
const DISC = 3u;
const BEAM = 4u;
const GLOW = 5u;
const TEXTURE = 6u;

const REPLACE = 0u;
const MIX = 1u;
const ADD = 2u;
const MULTIPLY = 3u;
const SHADE_POINT = 4u;
const SHADE_FLOOR = 5u;
const SHADE_AROUND = 6u;

struct FrameUniforms {
    size: vec2i,
    screen_tiles: vec2i,
    to_edge: vec2i,
    grid_size: vec2i,
    cache_origin: vec2i,
    cache_size: vec2i,
    eye: vec2i,
    forward: vec2i,
    eye_height: i32,
    skyline: i32,
    starts_above: u32,
    angle: i32,
    focal: i32,
    per_focal: i32,
    horizon: i32,
    classic: u32,
    side_shade: u32,
    fog_colour: u32,
    fog_start: i32,
    fog_range: i32,
    fog_scale: i32,
    fog_max_weight: u32,
    sky: u32,
    outside_light: u32,
    max_runs: u32,
    max_masked_runs: u32,
    max_patches: u32,
    max_splits: u32,
    sprite_count: u32,
    sprite_masks: u32,
    has_world: u32,
    command_count: u32,
    command_masks: u32,
    ramp_black: u32,
    vignette: u32,
    flash_colour: u32,
    flash: u32,
    fade_weight: u32,
    lighten: u32,
    darken: u32,
    has_picks: u32,
    caches_above: u32,
}

struct ColumnRay {
    forward: i32,
    right: i32,
    angle: i32,
    cosine: i32,
}

struct Mip {
    start: u32,
    width: u32,
    height: u32,
}

struct RowRay {
    cotangent: i32,
    footprint: i32,
}

struct MapCell {
    tile: u32,
    light: u32,
}

struct RenderTile {
    shape: Shape,
    heights: Heights,
    faces: array<u32, 4>,
    overlays: array<u32, 4>,
    jamb: u32,
    floor: u32,
    ceiling: u32,
    step: u32,
    drop: u32,
    floor_travel: i32,
    ceiling_travel: i32,
    see_through: u32,
    flags: u32,
}

struct Sprite {
    position: vec2i,
    centre: vec2i,
    size: vec2i,
    rotation: vec2i,
    floor: i32,
    padding: u32,
    texture: u32,
    tint: u32,
    opacity: u32,
    flags: u32,
}

struct Lamp {
    position: vec2i,
    direction: vec2i,
    rise: i32,
    height: i32,
    radius: i32,
    intensity: i32,
    colour: u32,
    cos_outer: i32,
    cos_inner: i32,
    spill: i32,
    shadows: u32,
    passes_over: u32,
}

struct LampChunk {
    cells: vec2u,
    first: u32,
    count: u32,
}

struct ChunkLamp {
    cells: vec2u,
    lamp: u32,
    padding: u32,
}

struct DrawCommand {
    min: vec2i,
    max: vec2i,
    origin: vec2i,
    across: vec2i,
    down: vec2i,
    bits: vec2i,
    light_point: CellPoint,
    primitive: u32,
    limit: u32,
    texture: u32,
    mip_level: u32,
    blend: u32,
    colour: u32,
    weight: u32,
    light_tier: u32,
}

struct TextureStrip {
    start: u32,
    length: u32,
}

struct CellPoint {
    cell: vec2i,
    local: vec2i,
}

struct Run {
    rows: u32,
    surface: u32,
    depth: i32,
    along: i32,
}

struct ScreenColumn {
    heading: vec2i,
    sky: TextureStrip,
    sky_step: i32,
    depth: i32,
    horizon_depth: i32,
    upper_runs: u32,
    lower_runs: u32,
    masked_runs: u32,
}

struct SpriteQuad {
    min: vec2i,
    max: vec2i,
    uv: vec2i,
    uv_across: vec2i,
    uv_down: vec2i,
    touched_planes: vec2i,
    touched_depths: vec2i,
    own_planes: vec2i,
    mip: Mip,
    depth: i32,
    fog: u32,
    tint: u32,
    opacity: u32,
    additive: u32,
    above_walls: u32,
    light: u32,
}

struct Pick {
    depth: i32,
    surface: u32,
}

struct Space {
    cell: vec2i,
    is_above: bool,
}

struct Patch {
    space: Space,
    face: u32,
    tier: u32,
}

struct LightPatch {
    place: u32,
    samples: array<u32, SAMPLES>,
}

fn texel_alpha(texel: u32) -> u32 {
    return ((texel >> 27u) * 265u) >> 5u;
}

fn texel_glow(texel: u32) -> u32 {
    return (((texel >> 24u) & 7u) * 293u) >> 3u;
}

fn surface_new(cell: vec2i, kind: u32, side: u32) -> u32 {
    return (u32(cell.x + 1i) << 21u) | (u32(cell.y + 1i) << 10u) | (kind << 2u) | side;
}

fn surface_of_sprite(index: u32) -> u32 {
    return (index << 10u) | (SPRITE << 2u);
}

fn surface_cell(surface: u32) -> vec2i {
    return vec2i(vec2u(surface >> 21u, (surface >> 10u) & 0x7ffu)) - 1i;
}

fn surface_kind(surface: u32) -> u32 {
    return (surface >> 2u) & (ABOVE - 1u);
}

fn surface_is_above(surface: u32) -> bool {
    return ((surface >> 2u) & ABOVE) != 0u;
}

fn surface_side(surface: u32) -> u32 {
    return surface & 3u;
}

fn surface_axis(surface: u32) -> u32 {
    return surface & 1u;
}

fn surface_is_wall(surface: u32) -> bool {
    return surface_kind(surface) >= EDGE;
}

fn surface_owner(surface: u32) -> vec2i {
    let beyond = i32(surface_kind(surface) != INNER) * (1i - i32(surface & 2u));
    let way = select(vec2i(0i, beyond), vec2i(beyond, 0i), surface_axis(surface) == 0u);
    return surface_cell(surface) + way;
}

fn run_top(run: Run) -> i32 {
    return i32(run.rows & 0xffffu);
}

fn run_bottom(run: Run) -> i32 {
    return i32(run.rows >> 16u);
}

fn patch_mark(which: Patch) -> u32 {
    return (1u << (which.face & 31u)) | (1u << (min(FACES + which.tier, 31u) & 31u));
}

fn marks_tiers(marks: u32) -> u32 {
    return select(firstLeadingBit((marks >> FACES) | 1u) + 1u, MAX_TIERS, marks >> 31u != 0u);
}

fn patches_before(marks: u32, face: u32) -> u32 {
    let earlier = marks & ((1u << (face & 31u)) - 1u);
    return countOneBits(earlier & 3u) + countOneBits(earlier >> AIR_FACE) * marks_tiers(marks);
}

fn has_cell(chunk_cells: vec2u, cell: vec2i) -> bool {
    let local = vec2u(cell) % CHUNK_SIDE;
    let bit = local.y * CHUNK_SIDE + local.x;
    return ((select(chunk_cells.x, chunk_cells.y, bit >= 32u) >> (bit & 31u)) & 1u) != 0u;
}
