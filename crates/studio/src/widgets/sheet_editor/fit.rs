//! Fitting settings to their image, so that whatever is edited can be shown and saved.
//!
//! The draft keeps what does not fit. So no state loses its frames while "11" is typed for the number
//! of rows, although that is 1 at first.

use std::collections::BTreeMap;

use glam::{IVec2, UVec2};
use twinray_formats::{AssetKind, SheetGrid, SheetSettings, SheetSource, SheetState};
use twinray_level::Clip;
use twinray_level::limits::{MAX_IMAGES, anchor_range};

/// The most cells that are used, which leaves a level room for its other images.
const MAX_CELLS: usize = MAX_IMAGES / 2;

/// The states that levels or rules name, each with one of the files that does.
pub(crate) type UsedStates = BTreeMap<String, String>;

/// Settings that a game can load, and what they give.
pub(crate) struct FittedSheet {
    pub(crate) settings: SheetSettings,
    pub(super) grid: SheetGrid,
    pub(super) clips: Vec<Clip>,
    /// What was left out of the draft.
    pub(crate) notes: Vec<String>,
}

impl FittedSheet {
    /// The nearest settings to `draft` that suit the image and have all the `used` states.
    pub(crate) fn new(source: &SheetSource, draft: &SheetSettings, used: &UsedStates) -> Self {
        let (mut settings, mut notes) = (draft.clone(), Vec::new());
        let whole = source.grid(draft).ok().filter(|grid| grid.cells() <= MAX_CELLS);
        let grid = whole.unwrap_or_else(|| fit_grid(source, &mut settings, &mut notes));
        settings.anchor = settings.anchor.map(|anchor| clamp_anchor(anchor, grid.cell));
        let own = source.states(&SheetSettings::default(), &grid)[0].frames.len();
        for state in &mut settings.states {
            notes.extend(fit_state(state, &grid, source.kind));
            // A texture may give the times of frames that it does not list.
            if let [_, .., last] = state.ticks[..] {
                state
                    .ticks
                    .resize(if state.frames.is_empty() { own } else { state.frames.len() }, last);
            }
        }
        for name in used.keys() {
            let mut states = source.states(&settings, &grid);
            if states.iter().all(|state| state.name != *name) {
                states.push(SheetState { frames: vec![0], ..SheetState::new(name, &[]) });
                settings.states = states;
            }
        }
        let clips = source.clips(&settings).expect("each value has been made to fit");
        Self { settings, grid, clips, notes }
    }
}

pub(super) fn clamp_anchor(anchor: IVec2, cell: UVec2) -> IVec2 {
    let [x, y] = cell.to_array().map(anchor_range);
    anchor.clamp(IVec2::new(*x.start(), *y.start()), IVec2::new(*x.end(), *y.end()))
}

/// The most frames that the cells of `grid` can give.
pub(super) fn most_frames(source: &SheetSource, grid: &SheetGrid) -> usize {
    let cells = grid.counts.element_product() as usize * source.image_count();
    cells.min(MAX_CELLS) / grid.drawn_directions
}

fn fit_grid(
    source: &SheetSource,
    settings: &mut SheetSettings,
    notes: &mut Vec<String>,
) -> SheetGrid {
    settings.margin = settings.margin.min(source.size() - 1);
    let room = source.size() - settings.margin;
    settings.cell = Some(settings.cell.unwrap_or(room).min(room));
    let wanted = settings.frames.replace(1);
    let grid = source.grid(settings).unwrap_or_else(|_| {
        let (directions, drawn) = (settings.directions, settings.drawn_directions());
        notes.push(format!(
            "{directions} directions take {drawn} cells for each frame, which this grid does not \
             have, so only one is used."
        ));
        (settings.directions, settings.mirrored) = (1, false);
        source.grid(settings).expect("the first cell is within the image")
    });
    let most = most_frames(source, &grid);
    settings.frames = None;
    if wanted.is_some_and(|it| it < most)
        || !source.grid(settings).is_ok_and(|it| it.frames == most)
    {
        settings.frames = Some(wanted.unwrap_or(most).min(most));
    }
    source.grid(settings).expect("there are cells for that many frames")
}

/// Leaves out the frames that `grid` lacks, and says so. A sprite's state with none plays them all.
fn fit_state(state: &mut SheetState, grid: &SheetGrid, kind: AssetKind) -> Option<String> {
    let before = state.frames.len();
    if state.ticks.len() > 1 {
        let mut frames = state.frames.iter();
        state.ticks.retain(|_| frames.next().is_none_or(|&frame| frame < grid.frames));
    }
    state.frames.retain(|&frame| frame < grid.frames);
    let note = (state.frames.len() < before).then(|| {
        let last = grid.frames - 1;
        format!("The last frame is {last}, so later ones are left out of \"{}\".", state.name)
    });
    if state.frames.is_empty() && kind == AssetKind::Sprite {
        state.frames = (0..grid.frames).collect();
        state.ticks.truncate(1);
    }
    note
}
