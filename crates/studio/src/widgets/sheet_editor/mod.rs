//! The sheet editor's widgets: the image with its grid, the chosen state's frames, a preview, and
//! pages of fields. They edit a draft of the settings, and show what [`fit`] makes of it.

mod fit;
mod glow_page;
mod grid_page;
mod guess;
mod image_view;
mod preview;
mod sequence;
mod states_page;
mod textures;

use std::cell::RefCell;

use glam::Vec2;
use imgui::Ui;
use twinray_formats::{AssetKind, SheetSettings, SheetSource, SheetState};

pub(crate) use self::fit::{FittedSheet, UsedStates};
use self::image_view::{ImagePick, ImageView};
use self::preview::SheetPreview;
use self::sequence::SequenceStrip;
pub(crate) use self::textures::SheetTextures;
use super::WidgetHost;
use super::button::toggle;
use super::painter::{Painter, UiRect, faded};
use super::row::same_line_tight;
use crate::ui_render::UiImages;

/// The width of the preview and the pages, in ems.
const SIDE_WIDTH: f32 = 23.0;
/// The most frames that an edit makes a state play.
const MAX_STEPS: usize = 1024;

/// What the sheet editor's widgets read in one frame.
#[derive(Clone, Copy)]
pub(crate) struct SheetContext<'a> {
    pub(crate) ui: &'a Ui,
    pub(crate) host: &'a dyn WidgetHost,
    pub(crate) source: &'a SheetSource,
    pub(crate) fitted: &'a FittedSheet,
    pub(crate) used: &'a UsedStates,
    pub(crate) textures: &'a SheetTextures,
    pub(crate) images: &'a RefCell<UiImages>,
}

/// A page of fields.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Grid,
    States,
    Glow,
}

/// The state of the sheet editor's widgets, none of which is saved.
#[derive(Default)]
pub(crate) struct SheetEditor {
    page: Page,
    /// The index of the chosen state.
    state: usize,
    image_view: ImageView,
    sequence: SequenceStrip,
    preview: SheetPreview,
}

impl SheetEditor {
    /// An editor whose preview starts as a weapon if the sheet `is_in_hand`.
    pub(crate) fn new(is_in_hand: bool) -> Self {
        Self { preview: SheetPreview::new(is_in_hand), ..Self::default() }
    }

    /// Fills the width of the window, and `height`.
    pub(crate) fn show(&mut self, ctx: SheetContext<'_>, draft: &mut SheetSettings, height: f32) {
        let (ui, em) = (ctx.ui, ctx.ui.current_font_size());
        self.state = self.state.min(ctx.states(draft).len() - 1);
        let playing = self.preview.frame(ctx, self.state);
        ui.child_window("image")
            .size([-(SIDE_WIDTH + 0.4) * em, height])
            .scroll_bar(false)
            .scrollable(false)
            .build(|| {
                let height = ui.content_region_avail()[1] - SequenceStrip::height(ui);
                let frames = ctx.states(draft).swap_remove(self.state).frames;
                match self.image_view.show(ctx, height, self.page, &frames, playing) {
                    Some(ImagePick::Frames(picked)) => {
                        ctx.edit_steps(draft, self.state, |steps| {
                            steps.extend(picked.into_iter().map(|frame| (frame, None)));
                        });
                    }
                    Some(ImagePick::Colour(colour)) => {
                        glow_page::add_colour(&mut draft.glow, colour);
                    }
                    None => {}
                }
                self.sequence.show(ctx, draft, self.state, playing);
            });
        ui.same_line_with_spacing(0.0, em * 0.7);
        ui.child_window("side").size([0.0, height]).scroll_bar(false).scrollable(false).build(
            || {
                let height = (height * 0.36).min(em * 17.0).round();
                self.preview.show(ctx, draft, self.state, self.page == Page::Glow, height);
                ui.separator();
                self.pages(ctx, draft);
            },
        );
    }

    fn pages(&mut self, ctx: SheetContext<'_>, draft: &mut SheetSettings) {
        let ui = ctx.ui;
        let states = if ctx.is_sprite() { "States" } else { "Animation" };
        for (page, name) in [(Page::Grid, "Grid"), (Page::States, states), (Page::Glow, "Glow")] {
            if page != Page::Grid {
                same_line_tight(ui);
            }
            if toggle(ui, name, "", self.page == page) {
                self.page = page;
            }
        }
        let _id = ui.push_id_usize(self.page as usize);
        ui.child_window("page").build(|| match self.page {
            Page::Grid => grid_page::show(ctx, draft),
            Page::States => {
                if states_page::show(ctx, draft, &mut self.state) {
                    self.preview.rewind();
                    self.sequence = SequenceStrip::default();
                }
            }
            Page::Glow => glow_page::show(ctx, &mut draft.glow),
        });
    }
}

impl SheetContext<'_> {
    fn is_sprite(self) -> bool {
        self.source.kind == AssetKind::Sprite
    }

    /// The draft's states, or else the image's own. One that has no frames yet plays them all.
    fn states(self, draft: &SheetSettings) -> Vec<SheetState> {
        if !draft.states.is_empty() {
            return draft.states.clone();
        }
        let mut own = self.source.states(draft, &self.fitted.grid);
        let plays_all = |it: &SheetState| it.frames.iter().copied().eq(0..self.fitted.grid.frames);
        if let [only] = &mut own[..]
            && plays_all(only)
        {
            only.frames.clear();
        }
        own
    }

    /// The draft's states to change. From then on, they do not follow the image's tags.
    fn states_mut(self, draft: &mut SheetSettings) -> &mut Vec<SheetState> {
        draft.states = self.states(draft);
        &mut draft.states
    }

    /// The state `index` with the frames that it plays, even if none has been chosen.
    fn played_state(self, draft: &SheetSettings, index: usize) -> SheetState {
        let mut state = self.states(draft).swap_remove(index);
        if state.frames.is_empty() {
            let mut fitted = self.source.states(&self.fitted.settings, &self.fitted.grid);
            state.frames = match index < fitted.len() {
                true => fitted.swap_remove(index).frames,
                false => (0..self.fitted.grid.frames).collect(),
            };
        }
        state
    }

    /// Edits the chosen frames of a state, each with its ticks if they are not the usual ones.
    fn edit_steps(
        self,
        draft: &mut SheetSettings,
        index: usize,
        edit: impl FnOnce(&mut Vec<Step>),
    ) {
        let state = &mut self.states_mut(draft)[index];
        let own = |step| state.ticks.get(step).copied().filter(|_| state.ticks.len() > 1);
        let frames = state.frames.iter().enumerate();
        let mut steps = Vec::from_iter(frames.map(|(step, &frame)| (frame, own(step))));
        let limit = MAX_STEPS.max(steps.len());
        edit(&mut steps);
        steps.truncate(limit);
        state.frames = steps.iter().map(|&(frame, _)| frame).collect();
        state.ticks.truncate(1);
        if steps.iter().any(|(_, ticks)| ticks.is_some()) {
            let usual = self.source.ticks(state, &self.fitted.grid);
            state.ticks =
                steps.iter().zip(usual).map(|((_, own), usual)| own.unwrap_or(usual)).collect();
            if state.ticks.iter().all(|&ticks| ticks == state.ticks[0]) {
                state.ticks.truncate(1);
            }
        }
    }

    /// Draws the cell `index` over `rect`. A rectangle whose sides are swapped mirrors it.
    fn draw_cell(self, painter: Painter<'_>, index: usize, rect: UiRect, is_dark: bool) {
        let (grid, size) = (&self.fitted.grid, self.source.size().as_vec2());
        let (image, corner) = grid.place(index);
        let [from, to] = [corner, corner + grid.cell].map(|it| it.as_vec2() / size);
        let is_mirrored = rect.min.x > rect.max.x;
        let [left, right] = if is_mirrored { [to.x, from.x] } else { [from.x, to.x] };
        let [min, max] =
            [rect.min.min(rect.max), rect.min.max(rect.max)].map(|it| it.round().to_array());
        let texture = self.textures.id(image, is_dark, self.images);
        painter.draw(|list| {
            list.add_image(texture, min, max).uv_min([left, from.y]).uv_max([right, to.y]).build();
        });
    }
}

/// One frame of a state, and its ticks if they are its own.
type Step = (usize, Option<u32>);

/// The largest rectangle of the shape `size` in the middle of `area`. Pixel art is enlarged by a whole
/// number, so that its pixels stay even.
fn fit_within(area: UiRect, size: Vec2) -> UiRect {
    let scale = (area.size() / size).min_element();
    UiRect::around(area.centre(), size * if scale > 2.0 { scale.floor() } else { scale } / 2.0)
}

/// Draws the quiet checkerboard that is behind images.
fn backdrop(painter: Painter<'_>, area: UiRect) {
    let colours = [painter.style(imgui::StyleColor::FrameBg), faded(painter.faint(), 0.5)];
    painter.checkerboard_with(area, 1.5, colours);
}
