//! The `shade` stage: the colour of each pixel.
//!
//! A pixel gathers. It starts with its column's opaque wall, or the floor, ceiling or sky, and lays
//! the see-through walls and its bin's sprites over that from back to front.

use glam::IVec2;
use twinray_fixed::wide::mul_shift;
use twinray_fixed::{FULL, Rgb, UNIT_BITS};
use twinray_scene::limits::BIN_SIDE;
use twinray_scene::{Column, Frame, Inputs, Mip, PictureId, Place, Quad, Span, Strip, Texel, Work};

use crate::light::{Cache, light_at};
use crate::sprites::UV_BITS;

/// The texel that is `v` 65,536ths of the way down `strip`.
#[inline]
fn texel_down(inputs: &Inputs<'_>, strip: Strip, v: i32) -> Texel {
    inputs.texels[(strip.start + ((v as u32 * strip.length) >> 16)) as usize]
}

/// The texel at `uv`, in 65,536ths of `mip`.
#[inline]
pub(crate) fn texel_at(inputs: &Inputs<'_>, mip: Mip, uv: IVec2) -> Texel {
    let start = mip.start + ((uv.x as u32 * mip.width) >> 16) * mip.height;
    texel_down(inputs, Strip { start, length: mip.height }, uv.y)
}

/// `colour` under light and fog, which its `glow` takes it back out of.
#[inline]
fn illuminate(colour: Rgb, glow: u32, light: Rgb, fog_colour: Rgb, fog: u32) -> Rgb {
    colour.lit_by(light).mix(fog_colour, fog).mix(colour, glow)
}

/// The colour and alpha of `span` in row `y`, which is one of its own.
#[inline]
fn shade_span(inputs: &Inputs<'_>, span: &Span, y: i32) -> (Rgb, u32) {
    let v = ((span.v + (y - span.top) * span.v_step) >> 14).min(0xffff);
    let lit = |texel: Texel| {
        illuminate(texel.colour(), texel.glow(), span.light, inputs.frame.fog_colour, span.fog)
    };
    let face = texel_down(inputs, span.strip, v);
    if span.overlay.start == 0 {
        return (lit(face), face.alpha());
    }
    let overlay = texel_down(inputs, span.overlay, v);
    (lit(face).mix(lit(overlay), overlay.alpha()), face.alpha().max(overlay.alpha()))
}

/// Where the ray along `heading` is at `depth`.
#[inline]
fn plane_place(frame: &Frame, heading: IVec2, depth: i32) -> Place {
    Place::of(frame.eye + heading.map(|part| mul_shift(part, depth, UNIT_BITS)))
}

/// The floor, ceiling or sky in row `y` of `column`.
#[inline]
fn shade_plane(inputs: &Inputs<'_>, work: &Work, column: &Column, y: i32) -> Rgb {
    let frame = &inputs.frame;
    let row = work.rows[y as usize];
    let place = plane_place(frame, column.heading, row.depth);
    let tile = inputs.tile_at(place.cell);
    let picture = if y < frame.horizon { tile.ceiling } else { tile.floor };
    if picture == PictureId::SKY {
        let rise = ((2 * (frame.horizon - y) - 1) * column.sky_step) >> 8;
        return texel_down(inputs, column.sky, 0xffff - rise.min(0xffff)).colour();
    }
    let texel = texel_at(inputs, inputs.mip(picture, row.detail), place.local);
    let cache = Cache::of(work);
    illuminate(
        texel.colour(),
        texel.glow(),
        light_at(inputs, cache, place),
        frame.fog_colour,
        row.fog,
    )
}

/// Lays a see-through `span` over `behind`.
#[inline]
fn lay_veil(inputs: &Inputs<'_>, behind: Rgb, span: &Span, y: i32) -> Rgb {
    if y < span.top || y >= span.bottom {
        return behind;
    }
    let (colour, alpha) = shade_span(inputs, span, y);
    behind.mix(colour, alpha)
}

/// Lays a sprite over `behind`, where it covers `pixel`.
#[inline]
fn lay_sprite(inputs: &Inputs<'_>, behind: Rgb, quad: &Quad, pixel: IVec2) -> Rgb {
    if pixel.cmplt(quad.min).any() || pixel.cmpge(quad.max).any() {
        return behind;
    }
    let steps = pixel - quad.min;
    let uv = (quad.uv)
        .wrapping_add(quad.uv_across.wrapping_mul(IVec2::splat(steps.x)))
        .wrapping_add(quad.uv_down.wrapping_mul(IVec2::splat(steps.y)));
    if uv >> UV_BITS != IVec2::ZERO {
        return behind;
    }
    let texel = texel_at(inputs, quad.mip, uv >> (UV_BITS - 16));
    let alpha = texel.alpha() * quad.opacity / FULL;
    let colour = texel.colour().lit_by(quad.tint);
    // Added light fades to nothing. Fading it to the fog's colour would add the fog twice.
    let fog_colour = if quad.additive != 0 { Rgb::BLACK } else { inputs.frame.fog_colour };
    let lit = illuminate(colour, texel.glow(), quad.light, fog_colour, quad.fog);
    if quad.additive != 0 { behind.saturating_add(lit.dim(alpha)) } else { behind.mix(lit, alpha) }
}

/// The depth test: whether `quad` is before what is opaque in row `y` of `column`.
#[inline]
pub fn is_in_front(inputs: &Inputs<'_>, work: &Work, column: &Column, quad: &Quad, y: i32) -> bool {
    if quad.towering == 0 || y >= column.wall().top {
        return quad.depth < column.wall().depth;
    }
    let depth = work.rows[y as usize].depth;
    quad.depth < depth
        || inputs.tile_at(plane_place(&inputs.frame, column.heading, depth).cell).ceiling
            == PictureId::SKY
}

/// The colour of `pixel`. A sprite at the very depth of a wall is hidden by an opaque one, and in
/// front of a see-through one.
#[inline]
pub fn shade_pixel(inputs: &Inputs<'_>, work: &Work, pixel: IVec2) -> Rgb {
    let column = &work.columns[pixel.x as usize];
    let wall = column.wall();
    let mut colour = if (wall.top..wall.bottom).contains(&pixel.y) {
        shade_span(inputs, wall, pixel.y).0
    } else {
        shade_plane(inputs, work, column, pixel.y)
    };

    let bin = pixel / BIN_SIDE as i32;
    let mut veils = column.veils().iter().rev().peekable();
    for &index in work.bins[(bin.y * inputs.frame.bins.x + bin.x) as usize].sprites().iter().rev() {
        let quad = &work.quads[index as usize];
        while let Some(veil) = veils.next_if(|veil| veil.depth >= quad.depth) {
            colour = lay_veil(inputs, colour, veil, pixel.y);
        }
        if is_in_front(inputs, work, column, quad, pixel.y) {
            colour = lay_sprite(inputs, colour, quad, pixel);
        }
    }
    veils.fold(colour, |colour, veil| lay_veil(inputs, colour, veil, pixel.y))
}
