//! The grid that cuts an asset's images into cells.

use glam::UVec2;

use super::file::Header;
use super::settings::{CellOrder, SheetSettings};

/// A value in the settings that does not suit the image.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct SheetProblem {
    /// The keys and indices that lead to it in the file, with dots between.
    pub(super) path: String,
    pub(super) cause: String,
}

impl SheetProblem {
    pub(super) fn new(path: impl Into<String>, cause: impl Into<String>) -> Self {
        Self { path: path.into(), cause: cause.into() }
    }
}

/// The cells of an asset. Each of its images is cut in the same way, and they are counted in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SheetGrid {
    /// The size of a cell.
    pub cell: UVec2,
    /// The columns and rows of each image.
    pub counts: UVec2,
    /// How many cells a frame takes.
    pub drawn_directions: usize,
    /// How many frames there are: at least 1. Any cells after theirs are not used.
    pub frames: usize,
    margin: UVec2,
    spacing: UVec2,
    order: CellOrder,
}

impl SheetGrid {
    pub(super) fn new(settings: &SheetSettings, header: &Header) -> Result<Self, SheetProblem> {
        let &SheetSettings { margin, spacing, order, .. } = settings;
        let (size, drawn) = (header.size, settings.drawn_directions());
        if margin.saturating_mul(UVec2::splat(2)).cmpge(size).any() && settings.cell.is_none() {
            return Err(SheetProblem::new("margin", "the margin leaves nothing of the image"));
        }
        let cell = settings.cell.map_or_else(|| default_cell(settings, header), Ok)?;
        let room = size.saturating_sub(margin) + spacing;
        let counts = room / (cell + spacing);
        // A count or a margin shows that the author meant to leave some of the image unused.
        let must_fill = settings.frames.is_none() && margin.max(spacing) == UVec2::ZERO;
        for (axis, side, lines) in [(0, "wide", "columns"), (1, "high", "rows")] {
            let (whole, part) = (size[axis], cell[axis]);
            let problem = match counts[axis] {
                0 => format!("too little for {lines} of {part}"),
                count if must_fill && count * part != whole => {
                    format!("not a whole number of {lines} of {part}")
                }
                _ => continue,
            };
            let cause = format!("the image is {whole} {side}, which is {problem}");
            return Err(SheetProblem::new("cell", cause));
        }

        let cells = counts.element_product() as usize * header.images;
        let (line, name) = (counts[order as usize] as usize, ["row", "column"][order as usize]);
        let fits_lines = line.is_multiple_of(drawn) || drawn.is_multiple_of(line);
        if !fits_lines || settings.frames.is_none() && !cells.is_multiple_of(drawn) {
            let cause = format!(
                "a frame takes a cell for each direction drawn ({drawn}), but a {name} has {line} \
                 and there are {cells} in all"
            );
            return Err(SheetProblem::new("directions", cause));
        }
        let (most, frames) = (cells / drawn, settings.frames.unwrap_or(cells / drawn));
        if frames > most {
            let cause = format!("there are cells for only {most} of the {frames} frames");
            return Err(SheetProblem::new("frames", cause));
        }
        Ok(Self { cell, counts, drawn_directions: drawn, frames, margin, spacing, order })
    }

    /// How many cells are used.
    pub fn cells(&self) -> usize {
        self.frames * self.drawn_directions
    }

    /// Which image the cell `index` is in, and its top left corner there.
    pub fn place(&self, index: usize) -> (usize, UVec2) {
        let per_image = self.counts.element_product() as usize;
        let (within, UVec2 { x: columns, y: rows }) = ((index % per_image) as u32, self.counts);
        let place = match self.order {
            CellOrder::Rows => UVec2::new(within % columns, within / columns),
            CellOrder::Columns => UVec2::new(within / rows, within % rows),
        };
        (index / per_image, self.margin + place * (self.cell + self.spacing))
    }

    /// Whether each image is one frame, so that an animated file's timing and tags apply.
    pub(super) fn has_a_frame_for_each_image(&self) -> bool {
        self.counts.element_product() as usize == self.drawn_directions
    }
}

/// Each of several images is one cell, and a lone image is a strip of all the cells.
fn default_cell(settings: &SheetSettings, header: &Header) -> Result<UVec2, SheetProblem> {
    let mut cell = header.size - 2 * settings.margin;
    if header.images > 1 {
        return Ok(cell);
    }
    let (axis, drawn) = (settings.order as usize, settings.drawn_directions());
    let (count, gap) = ((settings.frames.unwrap_or(1) * drawn) as u32, settings.spacing[axis]);
    let length = cell[axis] + gap;
    if length.is_multiple_of(count) && length / count > gap {
        cell[axis] = length / count - gap;
        return Ok(cell);
    }
    let (whole, side) = (header.size[axis], ["width", "height"][axis]);
    Err(if drawn == 1 {
        let cause = format!("the image's {side}, {whole}, is not {count} equal frames");
        SheetProblem::new("frames", cause)
    } else {
        let cause = format!(
            "the image's {side}, {whole}, is not {count} equal cells, one for each direction \
             drawn; give the size of a cell"
        );
        SheetProblem::new("directions", cause)
    })
}
