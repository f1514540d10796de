// Puts the finished frame in the window: scaled to the nearest pixel, between black bars.
//
// It picks pixels with the same integers as `letterbox` in `crates/shell`, so a window looks the
// same whichever renderer fills it. Floats only carry the chosen bytes to the surface.

struct Placement {
    // The frame's top left corner in the window, in the window's pixels.
    corner: vec2<u32>,
    // Its size there. Neither side is 0.
    extent: vec2<u32>,
    // Its own size.
    source: vec2<u32>,
    // A depth buffer gets the first, plus the second divided by the depth in cells.
    depth_terms: vec2<f32>,
    // 1 if the target takes linear light, so that the frame's sRGB curve must be undone.
    is_linear: u32,
    padding: u32,
}

struct ColourAndDepth {
    @location(0) colour: vec4<f32>,
    @builtin(frag_depth) depth: f32,
}

const SKY_DEPTH = 0x7fffffffu;

@group(0) @binding(0) var<uniform> placement: Placement;
@group(0) @binding(1) var framebuffer: texture_2d<u32>;
@group(0) @binding(2) var depths: texture_2d<u32>;

// One triangle that covers the window.
@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    let corner = vec2<f32>(f32(index & 1u), f32(index >> 1u));
    return vec4<f32>(corner * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn blit(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    return colour_at(position.xy);
}

// The frame fills the viewport.
@fragment
fn blit_with_depth(@builtin(position) position: vec4<f32>) -> ColourAndDepth {
    let depth = textureLoad(depths, nearest(vec2<u32>(position.xy) - placement.corner), 0i).x;
    let per_cell = select(65536.0 / f32(max(depth, 1u)), 0.0, depth == SKY_DEPTH);
    let terms = placement.depth_terms;
    return ColourAndDepth(colour_at(position.xy), saturate(terms.x + terms.y * per_cell));
}

fn colour_at(position: vec2<f32>) -> vec4<f32> {
    // Left of the frame or above it, this wraps to a huge number.
    let place = vec2<u32>(position) - placement.corner;
    if any(place >= placement.extent) {
        return vec4<f32>(0.0, 0.0, 0.0, 1.0);
    }
    let pixel = textureLoad(framebuffer, nearest(place), 0i).x;
    var colour = unpack4x8unorm(pixel).zyx;
    if placement.is_linear == 1u {
        colour = decode_srgb(colour);
    }
    return vec4<f32>(colour, 1.0);
}

// The pixel of the frame that is under `place`. A GPU divides integers slowly, so this takes the
// quotient of floats, which is at most 1 off, and corrects it.
fn nearest(place: vec2<u32>) -> vec2<i32> {
    let dividend = vec2<i32>((2u * place + 1u) * placement.source);
    let divisor = vec2<i32>(2u * placement.extent);
    let guess = vec2<i32>(vec2<f32>(dividend) / vec2<f32>(divisor));
    let remainder = dividend - guess * divisor;
    return guess + vec2<i32>(remainder >= divisor) - vec2<i32>(remainder < vec2<i32>(0i));
}

fn decode_srgb(colour: vec3<f32>) -> vec3<f32> {
    let curve = pow((colour + 0.055) / 1.055, vec3<f32>(2.4));
    return select(curve, colour / 12.92, colour <= vec3<f32>(0.04045));
}
