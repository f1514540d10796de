//! What an asset's settings mean for its images: the grid, and the states with their timing.

use glam::IVec2;
use twinray_level::limits::anchor_range;
use twinray_level::{Clip, Sheet, Texture};

use super::AssetKind;
use super::decode::{self, Slicing};
use super::file::Header;
use super::grid::{SheetGrid, SheetProblem};
use super::index::ImageFiles;
use super::settings::{SheetSettings, SheetState};
use crate::document::read_settings;
use crate::error::{Error, Result, quoted};

pub(super) const DEFAULT_TICKS_PER_FRAME: u32 = 8;
/// The most repeats in a clip. All its frames have one duration, so a longer frame is repeated.
/// Beyond this many repeats, the durations are rounded.
const MAX_REPEATS: u64 = 1024;

/// The layout of a texture or a sprite sheet.
pub(super) struct SheetLayout {
    pub(super) header: Header,
    pub(super) grid: SheetGrid,
    settings: SheetSettings,
    pub(super) clips: Vec<Clip>,
}

impl SheetLayout {
    /// Reads the headers and the settings of `files`.
    pub(super) fn read(files: &ImageFiles, kind: AssetKind) -> Result<Self> {
        let header = decode::measure(files, kind)?;
        let Some(file) = &files.settings else {
            let layout = Self::new(SheetSettings::default(), header, kind);
            let mut layout = layout.map_err(|problem| Error::new(files.first(), problem))?;
            if layout.header.images == 1 {
                // This makes it equal to a texture or a sheet that is made from one image.
                layout.clips.iter_mut().for_each(|clip| clip.ticks_per_frame = 1);
            }
            return Ok(layout);
        };
        read_settings(file, &SheetSettings::keys(kind), |table| {
            Self::new(SheetSettings::read(table, kind)?, header, kind).map_err(|problem| {
                let steps = problem.path.split('.');
                steps
                    .fold(table.0, |value, key| value.step(key).unwrap_or(value))
                    .error(problem.cause)
            })
        })
    }

    pub(super) fn new(
        settings: SheetSettings,
        header: Header,
        kind: AssetKind,
    ) -> Result<Self, SheetProblem> {
        let grid = SheetGrid::new(&settings, &header)?;
        settings.anchor.map_or(Ok(()), |anchor| check_anchor(anchor, &grid))?;
        let states = states(&settings, &header, &grid, kind).into_iter().enumerate();
        let clips = states.map(|(index, state)| {
            check_state(&state, index, &grid, kind)?;
            Ok(clip(&state, &ticks_of(&state, &header, &grid)))
        });
        Ok(Self { clips: clips.collect::<Result<_, _>>()?, header, grid, settings })
    }

    /// The way to cut the images. The magenta key applies only to what is `see_through`.
    fn slicing(&self, see_through: bool) -> Slicing<'_> {
        let keyed = self.settings.magenta_key && see_through;
        Slicing { grid: self.grid, keyed, glow: &self.settings.glow }
    }

    pub(super) fn load_texture(self, files: &ImageFiles, see_through: bool) -> Result<Texture> {
        let cells = decode::load(files, &self.header, self.slicing(see_through))?;
        let clip = &self.clips[0];
        let frames = clip.frames.iter().map(|&frame| cells[frame].clone()).collect();
        Ok(Texture { frames, ticks_per_frame: clip.ticks_per_frame })
    }

    pub(super) fn load_sprite(self, files: &ImageFiles) -> Result<Sheet> {
        let cells = decode::load(files, &self.header, self.slicing(true))?;
        let SheetSettings { directions, mirrored, anchor, .. } = self.settings;
        let frames = cells.chunks(self.grid.drawn_directions).map(Vec::from).collect();
        Ok(Sheet { frames, directions, mirrored, anchor, clips: self.clips })
    }
}

/// The states that `settings` give, or else the image's tags, or else one of every frame. A texture
/// has only the first.
pub(super) fn states(
    settings: &SheetSettings,
    header: &Header,
    grid: &SheetGrid,
    kind: AssetKind,
) -> Vec<SheetState> {
    let is_usable = |tag: &&SheetState| {
        grid.has_a_frame_for_each_image() && tag.frames.iter().all(|&frame| frame < grid.frames)
    };
    let mut own = Vec::from_iter(header.tags.iter().filter(is_usable).cloned());
    if own.is_empty() {
        own.push(SheetState { frames: (0..grid.frames).collect(), ..SheetState::new("idle", &[]) });
    }
    match (kind, &settings.states[..]) {
        (AssetKind::Texture, given) => {
            let mut state = given.first().cloned().unwrap_or(SheetState::new("idle", &[]));
            if state.frames.is_empty() {
                state.frames = own.swap_remove(0).frames;
            }
            vec![state]
        }
        (_, []) => own,
        (_, given) => given.into(),
    }
}

/// The ticks that each of the frames of `state` is shown for.
pub(super) fn ticks_of(state: &SheetState, header: &Header, grid: &SheetGrid) -> Vec<u32> {
    let own = |frame| header.delays.get(frame).filter(|_| grid.has_a_frame_for_each_image());
    let ticks = |(step, &frame): (usize, &usize)| {
        let given = state.ticks.get(step).or(state.ticks.last());
        *given.or(own(frame)).unwrap_or(&DEFAULT_TICKS_PER_FRAME)
    };
    state.frames.iter().enumerate().map(ticks).collect()
}

fn check_anchor(anchor: IVec2, grid: &SheetGrid) -> Result<(), SheetProblem> {
    let ranges = grid.cell.to_array().map(anchor_range);
    let Some(axis) = (0..2).find(|&axis| !ranges[axis].contains(&anchor[axis])) else {
        return Ok(());
    };
    let (least, most) = ranges[axis].clone().into_inner();
    let cause = format!("\"anchor\" must be a whole number from {least} to {most}");
    Err(SheetProblem::new(format!("anchor.{axis}"), cause))
}

fn check_state(
    state: &SheetState,
    index: usize,
    grid: &SheetGrid,
    kind: AssetKind,
) -> Result<(), SheetProblem> {
    let (path, list, name) = match kind {
        AssetKind::Texture => (String::new(), "sequence", "the animation".into()),
        _ => (format!("states.{index}."), "frames", format!("the state {}", quoted(&state.name))),
    };
    let (steps, times, last) = (state.frames.len(), state.ticks.len(), grid.frames - 1);
    if let Some(step) = state.frames.iter().position(|&frame| frame > last) {
        let cause = format!("{name} has frame {}, but the last is {last}", state.frames[step]);
        Err(SheetProblem::new(format!("{path}{list}.{step}"), cause))
    } else if steps == 0 {
        Err(SheetProblem::new(path, format!("{name} has no frames")))
    } else if times > 1 && times != steps {
        let cause =
            format!("{name} has {times} times for {steps} frames; give one, or one for each");
        Err(SheetProblem::new(format!("{path}ticks_per_frame"), cause))
    } else {
        Ok(())
    }
}

/// The clip that shows each frame of `state` for its `ticks`.
fn clip(state: &SheetState, ticks: &[u32]) -> Clip {
    let total: u64 = ticks.iter().copied().map(u64::from).sum();
    let mut unit = ticks.iter().copied().fold(0, greatest_common_divisor);
    let most_steps = ticks.len() as u64 + MAX_REPEATS;
    if total / u64::from(unit) > most_steps {
        unit = total.div_ceil(most_steps) as u32;
    }
    let held = |(&frame, &ticks): (&usize, &u32)| {
        std::iter::repeat_n(frame, ((ticks + unit / 2) / unit).max(1) as usize)
    };
    let frames = state.frames.iter().zip(ticks).flat_map(held).collect();
    Clip { name: state.name.clone(), frames, ticks_per_frame: unit, looping: state.looping }
}

fn greatest_common_divisor(one: u32, other: u32) -> u32 {
    if other == 0 { one } else { greatest_common_divisor(other, one % other) }
}
