//! Eight pixels of wall.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;
use twinray_scene::Inputs;

use crate::blocks::Spans;
use crate::lanes::{Air, Colours, Texels, Weights};

/// The colours and alphas of `spans` in row `y`. A lane whose span lacks that row gets some texel
/// of its strip, for the caller to leave out.
#[inline(always)]
pub(crate) fn shade_spans<S: Simd>(
    simd: S,
    inputs: &Inputs<'_>,
    spans: &Spans,
    y: u32,
) -> (Colours<S>, u32x8<S>) {
    let v = ((u32x8::load_array(simd, spans.v_step) * y + u32x8::load_array(simd, spans.v)) >> 14)
        .min(0xffff);
    let air = Air {
        light: Colours::unpack(spans.light.simd_into(simd)),
        fog_colour: Colours::splat(simd, inputs.frame.fog_colour),
        fog: Weights::new(spans.fog.simd_into(simd)),
    };
    let face =
        Texels::down(inputs.texels, spans.start.simd_into(simd), spans.length.simd_into(simd), v);
    let colours = face.illuminate(face.colours(), air);
    if !spans.has_overlay {
        return (colours, face.alpha());
    }
    // A lane with no overlay reads the atlas's first texel, which is transparent.
    let (start, length) =
        (spans.overlay_start.simd_into(simd), spans.overlay_length.simd_into(simd));
    let overlay = Texels::down(inputs.texels, start, length, v);
    let over = overlay.illuminate(overlay.colours(), air);
    (colours.mix(over, Weights::new(overlay.alpha())), face.alpha().max(overlay.alpha()))
}
