// The twin of `crates/fixed`. WGSL has no 64-bit integers, so wide products are built from halves.

const HUGE = 0x40000000i;
const UNIT_BITS = 24u;
const UNIT = 0x1000000i;
const FULL = 256u;
const BLACK = 0u;
const WHITE = 0xffffffu;

struct WideProduct {
    high: u32,
    low: u32,
}

struct Quotient {
    whole: u32,
    remainder: u32,
}

fn mul_wide(a: u32, b: u32) -> WideProduct {
    let lows = (a & 0xffffu) * (b & 0xffffu);
    let first = (a >> 16u) * (b & 0xffffu) + (lows >> 16u);
    let second = (a & 0xffffu) * (b >> 16u) + (first & 0xffffu);
    return WideProduct((a >> 16u) * (b >> 16u) + (first >> 16u) + (second >> 16u), a * b);
}

// One 16-bit digit of long division. The divisor has its top bit set and exceeds `carried`, so a
// guess from its upper half is at most 2 too large.
fn divide_digit(carried: u32, digit: u32, divisor: u32) -> Quotient {
    let upper = divisor >> 16u;
    var guess = min(carried / upper, 0xffffu);
    guess -= u32(is_too_large(guess, carried, digit, divisor));
    guess -= u32(is_too_large(guess, carried, digit, divisor));
    return Quotient(guess, ((carried << 16u) | digit) - guess * divisor);
}

fn is_too_large(guess: u32, carried: u32, digit: u32, divisor: u32) -> bool {
    let spare = carried - guess * (divisor >> 16u);
    return spare <= 0xffffu && guess * (divisor & 0xffffu) > ((spare << 16u) | digit);
}

fn mul_shift(a: i32, b: i32, bits: u32) -> i32 {
    let product = mul_wide(u32(a), u32(b));
    let high = product.high - u32((a >> 31u) & b) - u32((b >> 31u) & a);
    return i32((product.low >> (bits & 31u)) | (high << ((32u - bits) & 31u)));
}

// It has no loop, because llvmpipe allows an invocation only 65,535 iterations in all.
fn mul_div(a: i32, b: i32, divisor: i32) -> i32 {
    let product = mul_wide(u32(abs(a)), u32(abs(b)));
    let negative = (a < 0i) != (b < 0i);
    if product.high >= u32(divisor) {
        return select(HUGE, -HUGE, negative);
    }
    // The divisor is positive, so this is at least 1.
    let shift = 31u - firstLeadingBit(u32(divisor));
    let scaled = u32(divisor) << (shift & 31u);
    let high = (product.high << (shift & 31u)) | (product.low >> ((32u - shift) & 31u));
    let low = product.low << (shift & 31u);
    let first = divide_digit(high, low >> 16u, scaled);
    let second = divide_digit(first.remainder, low & 0xffffu, scaled);
    let whole = i32(min((first.whole << 16u) | second.whole, u32(HUGE)));
    return select(whole, -min(whole + i32(second.remainder != 0u), HUGE), negative);
}

// `root` with `bit` set, unless that would pass the root of `square`.
fn root_bit(square: u32, root: u32, bit: u32) -> u32 {
    let trial = root | bit;
    return select(root, trial, trial * trial <= square);
}

// The same for `bit` and the three below it.
fn root_digit(square: u32, root: u32, bit: u32) -> u32 {
    let upper = root_bit(square, root_bit(square, root, bit), bit / 2u);
    return root_bit(square, root_bit(square, upper, bit / 4u), bit / 8u);
}

// The root, rounded down. It has no loop either.
fn square_root(square: u32) -> u32 {
    let upper = root_digit(square, root_digit(square, 0u, 0x8000u), 0x800u);
    return root_digit(square, root_digit(square, upper, 0x80u), 0x8u);
}

fn between(value: i32, least: i32, most: i32) -> i32 {
    return min(max(value, least), most);
}

fn to_local(vector: vec2i, axis: vec2i) -> vec2i {
    return vec2i(
        mul_shift(vector.x, axis.x, UNIT_BITS) + mul_shift(vector.y, axis.y, UNIT_BITS),
        mul_shift(vector.y, axis.x, UNIT_BITS) - mul_shift(vector.x, axis.y, UNIT_BITS),
    );
}

fn from_channels(parts: vec3u) -> u32 {
    return (parts.x << 16u) | (parts.y << 8u) | parts.z;
}

fn channels(colour: u32) -> vec3u {
    return vec3u(colour >> 16u, colour >> 8u, colour) & vec3u(255u);
}

fn modulate(colour: u32, light: u32) -> u32 {
    return from_channels((channels(colour) * (channels(light) + 1u)) >> vec3u(8u));
}

// Red and blue share a multiplication: neither sum passes 16 bits.
fn rgb_mix(own: u32, other: u32, weight: u32) -> u32 {
    let red_blue = (own & 0xff00ffu) * (FULL - weight) + (other & 0xff00ffu) * weight;
    let green = (own & 0xff00u) * (FULL - weight) + (other & 0xff00u) * weight;
    return ((red_blue & 0xff00ff00u) | (green & 0xff0000u)) >> 8u;
}

fn dim(colour: u32, weight: u32) -> u32 {
    return rgb_mix(BLACK, colour, weight);
}

fn saturating_add(own: u32, other: u32) -> u32 {
    return from_channels(min(channels(own) + channels(other), vec3u(255u)));
}
