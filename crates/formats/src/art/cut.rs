//! The `NAME.toml` beside a picture, which cuts it into a texture's frames or a sprite's sheet.

use std::collections::BTreeSet;

use glam::IVec2;
use twinray_level::limits::{MAX_DIRECTIONS, MAX_PERIOD, MAX_PICTURE_SIDE, anchor_range};
use twinray_level::{Clip, Picture, Sheet, Texture};

use super::Files;
use crate::document::read_settings;
use crate::error::{Result, quoted};
use crate::value::{Table, Value};

pub(super) const USUAL_TICKS_PER_FRAME: u32 = 8;

/// A texture's picture: equal frames, from left to right.
pub(super) struct StripLayout {
    pub(super) size: [u32; 2],
    pub(super) frames: u32,
    ticks_per_frame: u32,
    pub(super) magenta_key: bool,
}

impl StripLayout {
    pub(super) fn read(files: &Files, size: [u32; 2]) -> Result<Self> {
        let Some(settings) = &files.settings else {
            return Ok(Self { size, frames: 1, ticks_per_frame: 1, magenta_key: true });
        };
        read_settings(settings, &["format", "frames", "ticks_per_frame", "magenta_key"], |table| {
            let frames = table.within_or("frames", 1..=MAX_PICTURE_SIDE, 1)?;
            let [width, _] = size;
            if !width.is_multiple_of(frames) {
                let cause = format!("the picture's width, {width}, is not {frames} equal frames");
                return Err(table.require("frames")?.error(cause));
            }
            let magenta_key = table.or("magenta_key", true)?;
            Ok(Self { size, frames, ticks_per_frame: ticks_per_frame(table)?, magenta_key })
        })
    }

    pub(super) fn cut(self, whole: &Picture) -> Texture {
        let cell = [whole.width / self.frames, whole.height];
        let frames = (0..self.frames).map(|column| crop(whole, cell, column, 0)).collect();
        Texture { frames, ticks_per_frame: self.ticks_per_frame }
    }
}

/// A sprite's picture: a row for each frame, and a column for each direction.
pub(super) struct SheetLayout {
    pub(super) size: [u32; 2],
    cell: [u32; 2],
    directions: usize,
    mirrored: bool,
    anchor: Option<IVec2>,
    clips: Vec<Clip>,
    pub(super) magenta_key: bool,
}

impl SheetLayout {
    pub(super) fn read(files: &Files, size: [u32; 2]) -> Result<Self> {
        const KEYS: &[&str] =
            &["format", "cell", "directions", "mirrored", "anchor", "states", "magenta_key"];
        let Some(settings) = &files.settings else {
            return Ok(Self {
                size,
                cell: size,
                directions: 1,
                mirrored: false,
                anchor: None,
                clips: vec![idle(1, 1)],
                magenta_key: true,
            });
        };
        read_settings(settings, KEYS, |table| {
            let directions = table.within_or("directions", 1..=MAX_DIRECTIONS, 1)?;
            let mirrored = table.or("mirrored", false)?;
            let columns = if mirrored { directions / 2 + 1 } else { directions };
            let cell = cell(table, size, columns as u32)?;
            Ok(Self {
                size,
                cell,
                directions,
                mirrored,
                anchor: table.get("anchor").map(|value| anchor(value, cell)).transpose()?,
                clips: clips(table, (size[1] / cell[1]) as usize)?,
                magenta_key: table.or("magenta_key", true)?,
            })
        })
    }

    fn columns_and_rows(&self) -> [u32; 2] {
        [0, 1].map(|axis| self.size[axis] / self.cell[axis])
    }

    pub(super) fn pictures(&self) -> usize {
        self.columns_and_rows().iter().product::<u32>() as usize
    }

    pub(super) fn cut(self, whole: &Picture) -> Sheet {
        let [columns, rows] = self.columns_and_rows();
        let Self { cell, directions, mirrored, anchor, clips, .. } = self;
        let frame = |row| (0..columns).map(|column| crop(whole, cell, column, row)).collect();
        Sheet { frames: (0..rows).map(frame).collect(), directions, mirrored, anchor, clips }
    }
}

fn ticks_per_frame(table: Table<'_>) -> Result<u32> {
    table.within_or("ticks_per_frame", 1..=MAX_PERIOD, USUAL_TICKS_PER_FRAME)
}

/// The size of a sheet's cells, which must fill its picture exactly. Unless it is given, the sheet
/// is one row.
fn cell(table: Table<'_>, [width, height]: [u32; 2], columns: u32) -> Result<[u32; 2]> {
    let given = table.get("cell");
    let [across, down] = match given {
        Some(value) => {
            let [across, down] = value.pair()?.map(|side| side.within(1..=MAX_PICTURE_SIDE));
            [across?, down?]
        }
        None => [width.div_ceil(columns), height],
    };
    let cause = if across * columns != width {
        format!(
            "the picture is {width} wide, but a column of {across} for each direction drawn \
             ({columns}) makes {}; frames go in rows",
            across * columns
        )
    } else if !height.is_multiple_of(down) {
        format!("the picture is {height} high, which is not a whole number of rows of {down}")
    } else {
        return Ok([across, down]);
    };
    Err(given.or(table.get("directions")).unwrap_or(table.0).error(cause))
}

fn anchor(value: Value<'_>, [width, height]: [u32; 2]) -> Result<IVec2> {
    let [x, y] = value.pair()?;
    Ok(IVec2::new(x.within(anchor_range(width))?, y.within(anchor_range(height))?))
}

fn idle(rows: usize, ticks_per_frame: u32) -> Clip {
    Clip { name: "idle".into(), frames: (0..rows).collect(), ticks_per_frame, looping: true }
}

fn clips(sheet: Table<'_>, rows: usize) -> Result<Vec<Clip>> {
    let mut clips = Vec::new();
    let mut names = BTreeSet::new();
    for state in sheet.get("states").map(Value::list).transpose()?.into_iter().flatten() {
        let state = state.table(&["name", "frames", "ticks_per_frame", "looping"])?;
        let (name, frames) = (state.require("name")?, state.require("frames")?);
        if !names.insert(name.text()?) {
            return Err(name.error(format!("there is already a state {}", quoted(name.text()?))));
        }
        if frames.list()?.len() == 0 {
            return Err(frames.must_be("a list of at least one row, such as [0]"));
        }
        clips.push(Clip {
            name: name.text()?.into(),
            frames: frames.list()?.map(|row| row.within(0..=rows - 1)).collect::<Result<_>>()?,
            ticks_per_frame: ticks_per_frame(state)?,
            looping: state.or("looping", true)?,
        });
    }
    if clips.is_empty() {
        clips.push(idle(rows, USUAL_TICKS_PER_FRAME));
    }
    Ok(clips)
}

/// One cell of `whole`.
fn crop(whole: &Picture, [width, height]: [u32; 2], column: u32, row: u32) -> Picture {
    let lines = (row * height..(row + 1) * height).map(|y| {
        let start = (y * whole.width + column * width) as usize;
        start..start + width as usize
    });
    let pixels: Vec<_> = lines.clone().map(|line| &whole.pixels[line]).collect();
    let mut glow: Vec<_> = lines.filter_map(|line| whole.glow.get(line)).collect();
    if glow.iter().copied().flatten().all(|&amount| amount == 0) {
        glow.clear();
    }
    Picture { width, height, pixels: pixels.concat(), glow: glow.concat() }
}
