//! Eight pixels of floor, with the eight of ceiling or sky above them.
//!
//! Between four light samples, the tile and the samples are the same for every pixel. They are
//! looked up once for such a *square*, and a block that crosses squares is drawn once for each.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, mask32x8, u32x8};
use glam::IVec2;
use twinray_grid::{CELL, CELL_BITS};
use twinray_reference::light::{Cache, samples_of};
use twinray_scene::{Inputs, Mip, PictureId, Row, SAMPLE_BITS, SAMPLES_ACROSS, Work};

use crate::blocks::Block;
use crate::lanes::{Air, Colours, Texels, Weights};

#[derive(Clone, Copy)]
struct Square<S: Simd> {
    /// Its points, shifted down by [`SAMPLE_BITS`].
    place: IVec2,
    floor: Mip,
    /// `None` is the sky.
    ceiling: Option<Mip>,
    /// North-west, north-east, south-west and south-east.
    corners: [Colours<S>; 4],
    evenly_lit: bool,
}

/// Draws along one pair of rows.
pub(crate) struct Planes<'a, S: Simd> {
    simd: S,
    inputs: &'a Inputs<'a>,
    cache: Cache<'a>,
    row: Row,
    /// How far the rows are from the horizon, in half pixels.
    half_pixels: u32,
    square: Square<S>,
}

impl<'a, S: Simd> Planes<'a, S> {
    /// For the two rows that are `distance` from the horizon, one of which is in the picture.
    #[inline(always)]
    pub(crate) fn new(simd: S, inputs: &'a Inputs<'a>, work: &'a Work, distance: usize) -> Self {
        let horizon = inputs.frame.horizon as usize;
        let row =
            work.rows[if distance < horizon { horizon - 1 - distance } else { horizon + distance }];
        let nowhere = Square {
            place: IVec2::MAX,
            floor: Mip::default(),
            ceiling: None,
            corners: [Colours::unpack(u32x8::splat(simd, 0)); 4],
            evenly_lit: true,
        };
        let cache = Cache::of(work);
        Self { simd, inputs, cache, row, half_pixels: 2 * distance as u32 + 1, square: nowhere }
    }

    /// Replaces the `wanted` lanes of `pixels`: the ceiling's, then the floor's.
    #[inline(always)]
    pub(crate) fn draw(
        &mut self,
        block: &Block,
        mut wanted: mask32x8<S>,
        pixels: &mut [u32x8<S>; 2],
    ) {
        let eye = self.inputs.frame.eye;
        let x = travel(block.heading[0].simd_into(self.simd), self.row.depth) + eye.x;
        let y = travel(block.heading[1].simd_into(self.simd), self.row.depth) + eye.y;
        let (square_x, square_y) = (x >> SAMPLE_BITS, y >> SAMPLE_BITS);
        loop {
            let place = self.square.place;
            let here = wanted & square_x.simd_eq(place.x) & square_y.simd_eq(place.y);
            if here.any_true() {
                let [ceiling, floor] = self.shade(block, x.bitcast(), y.bitcast());
                *pixels = [here.select(ceiling, pixels[0]), here.select(floor, pixels[1])];
                wanted &= !here;
            }
            if !wanted.any_true() {
                return;
            }
            let lane = wanted.to_bitmask().trailing_zeros() as usize;
            self.enter(IVec2::new(square_x[lane], square_y[lane]));
        }
    }

    #[inline(always)]
    fn enter(&mut self, place: IVec2) {
        let (simd, inputs) = (self.simd, self.inputs);
        let cell = place >> (CELL_BITS - SAMPLE_BITS);
        let within = place - (cell << (CELL_BITS - SAMPLE_BITS));
        let samples = samples_of(inputs, self.cache, cell);
        let first = within.y as usize * SAMPLES_ACROSS + within.x as usize;
        let [a, b, c, d] = if inputs.frame.is_classic() {
            [samples[0]; 4]
        } else {
            [0, 1, SAMPLES_ACROSS, SAMPLES_ACROSS + 1].map(|offset| samples[first + offset])
        };
        let (tile, detail) = (inputs.tile_at(cell), self.row.detail);
        self.square = Square {
            place,
            floor: inputs.mip(tile.floor, detail),
            ceiling: (tile.ceiling != PictureId::SKY).then(|| inputs.mip(tile.ceiling, detail)),
            corners: [
                Colours::splat(simd, a),
                Colours::splat(simd, b),
                Colours::splat(simd, c),
                Colours::splat(simd, d),
            ],
            evenly_lit: a == b && b == c && c == d,
        };
    }

    /// The ceiling and the floor at eight points, as if all were in the present square.
    #[inline(always)]
    fn shade(&self, block: &Block, x: u32x8<S>, y: u32x8<S>) -> [u32x8<S>; 2] {
        let (simd, square, atlas) = (self.simd, &self.square, self.inputs.texels);
        let [north_west, north_east, south_west, south_east] = square.corners;
        let mut light = north_west;
        if !square.evenly_lit {
            let eastward = Weights::new(x >> (SAMPLE_BITS - 8) & 255);
            let southward = Weights::new(y >> (SAMPLE_BITS - 8) & 255);
            let south = south_west.mix(south_east, eastward);
            light = north_west.mix(north_east, eastward).mix(south, southward);
        }
        let fog_colour = Colours::splat(simd, self.inputs.frame.fog_colour);
        let air = Air { light, fog_colour, fog: Weights::splat(simd, self.row.fog) };

        let (u, v) = (x & (CELL as u32 - 1), y & (CELL as u32 - 1));
        let floor = Texels::at(atlas, square.floor, u, v);
        let ceiling = if let Some(mip) = square.ceiling {
            let ceiling = Texels::at(atlas, mip, u, v);
            ceiling.illuminate(ceiling.colours(), air)
        } else {
            let rise = (u32x8::load_array(simd, block.sky_step) * self.half_pixels) >> 8;
            let (start, length) =
                (block.sky_start.simd_into(simd), block.sky_length.simd_into(simd));
            Texels::down(atlas, start, length, rise.min(0xffff) ^ 0xffff).colours()
        };
        [ceiling.pack(), floor.illuminate(floor.colours(), air).pack()]
    }
}

/// `mul_shift(heading, depth, 24)`, from 12-bit pieces. A heading is below 2^26 and a depth below
/// 2^29, so no partial product overflows.
#[inline(always)]
fn travel<S: Simd>(heading: i32x8<S>, depth: i32) -> i32x8<S> {
    let (upper, lower) = (heading >> 12, heading & 0xfff);
    let (far, near) = (depth >> 12, depth & 0xfff);
    upper * far + ((upper * near + lower * far + ((lower * near) >> 12)) >> 12)
}
