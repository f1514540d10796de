//! Columns turned on their side, eight at a time, so that a field of all eight is one load.

use std::array::from_fn;

use rayon::prelude::*;
use twinray_scene::limits::MAX_SPANS;
use twinray_scene::{Column, Frame, Span};

use crate::lanes::{LANES, Words};

/// One span of each column. A column that has none has an empty one, at depth 0.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub(crate) struct Spans {
    /// How many rows it reaches from the horizon, either way.
    pub(crate) half: Words,
    /// What `v` would be in row 0, wrapping.
    pub(crate) v: Words,
    pub(crate) v_step: Words,
    pub(crate) start: Words,
    pub(crate) length: Words,
    pub(crate) light: Words,
    pub(crate) fog: Words,
    pub(crate) depth: Words,
    pub(crate) overlay_start: Words,
    pub(crate) overlay_length: Words,
    pub(crate) least_half: u32,
    pub(crate) greatest_half: u32,
    pub(crate) has_overlay: bool,
}

/// Eight columns. Past the picture's edge, the last column is repeated.
#[derive(Clone, Debug, Default)]
#[repr(C, align(32))]
pub(crate) struct Block {
    pub(crate) heading: [[i32; LANES]; 2],
    pub(crate) wall: Spans,
    pub(crate) sky_start: Words,
    pub(crate) sky_length: Words,
    pub(crate) sky_step: Words,
    /// Nearest first.
    pub(crate) veils: Vec<Spans>,
}

/// Fills `blocks` from `columns`.
pub(crate) fn pack(frame: &Frame, columns: &[Column], blocks: &mut Vec<Block>) {
    let fresh = || Block { veils: Vec::with_capacity(MAX_SPANS - 1), ..Block::default() };
    blocks.resize_with(columns.len().div_ceil(LANES), fresh);
    let nothing = Span { top: frame.horizon, bottom: frame.horizon, ..Span::default() };
    let pairs = blocks.par_iter_mut().zip(columns.par_chunks(LANES)).with_min_len(32);
    pairs.for_each(|(block, columns)| {
        let lanes: [&Column; LANES] = from_fn(|lane| &columns[lane.min(columns.len() - 1)]);
        block.heading = [0, 1].map(|axis| lanes.map(|column| column.heading[axis]));
        block.wall = Spans::new(frame, lanes.map(Column::wall));
        block.sky_start = lanes.map(|column| column.sky.start);
        block.sky_length = lanes.map(|column| column.sky.length);
        block.sky_step = lanes.map(|column| column.sky_step as u32);
        let veils = columns.iter().fold(0, |most, column| column.veils().len().max(most));
        block.veils.clear();
        block.veils.extend((0..veils).map(|veil| {
            Spans::new(frame, lanes.map(|column| column.veils().get(veil).unwrap_or(&nothing)))
        }));
    });
}

impl Spans {
    fn new(frame: &Frame, spans: [&Span; LANES]) -> Self {
        // A span is cut short only by the picture's edge, so its longer side serves for both.
        let half =
            spans.map(|span| (frame.horizon - span.top).max(span.bottom - frame.horizon) as u32);
        Self {
            half,
            v: spans.map(|span| span.v.wrapping_sub(span.top.wrapping_mul(span.v_step)) as u32),
            v_step: spans.map(|span| span.v_step as u32),
            start: spans.map(|span| span.strip.start),
            length: spans.map(|span| span.strip.length),
            light: spans.map(|span| span.light.0),
            fog: spans.map(|span| span.fog),
            depth: spans.map(|span| span.depth as u32),
            overlay_start: spans.map(|span| span.overlay.start),
            overlay_length: spans.map(|span| span.overlay.length),
            least_half: half.into_iter().fold(u32::MAX, u32::min),
            greatest_half: half.into_iter().fold(0, u32::max),
            has_overlay: spans.iter().any(|span| span.overlay.start != 0),
        }
    }
}
