//! The view of the whole image under its grid, where frames and colours are picked.

use glam::{UVec2, Vec2, vec2};
use imgui::{MouseButton, StyleColor};
use twinray_fixed::Rgb;

use super::{Page, SheetContext, backdrop};
use crate::theme;
use crate::widgets::painter::{BLACK, Painter, UiRect, WHITE, faded, hit_area, mouse};

/// The most that a pixel is enlarged by zooming, in points.
const MAX_SCALE: f32 = 48.0;

/// What was clicked in the image.
pub(super) enum ImagePick {
    /// A frame, or a run of them in the order that it was dragged over.
    Frames(Vec<usize>),
    Colour(Rgb),
}

/// The view's zoom and pan.
pub(super) struct ImageView {
    /// How much larger it is than when everything fits.
    zoom: f32,
    /// How far the middle of the images is from the middle of the view, in points.
    pan: Vec2,
    /// The first and the latest frame of the drag that is under way.
    run: Option<[usize; 2]>,
}

/// Where the images are on the screen. Several are laid out in rows.
struct Placement {
    corner: Vec2,
    /// Points a pixel.
    scale: f32,
    columns: usize,
    /// The pixels from one image to the next.
    pitch: Vec2,
}

impl Default for ImageView {
    fn default() -> Self {
        Self { zoom: 1.0, pan: Vec2::ZERO, run: None }
    }
}

impl Placement {
    fn rect(&self, image: usize, corner: UVec2, size: UVec2) -> UiRect {
        let place = vec2((image % self.columns) as f32, (image / self.columns) as f32);
        let at = |pixel: UVec2| {
            (self.corner + (place * self.pitch + pixel.as_vec2()) * self.scale).round()
        };
        UiRect { min: at(corner), max: at(corner + size) }
    }
}

impl ImageView {
    /// Draws it, with the `chosen` frames and the one that is `playing` marked.
    pub(super) fn show(
        &mut self,
        ctx: SheetContext<'_>,
        height: f32,
        page: Page,
        chosen: &[usize],
        playing: usize,
    ) -> Option<ImagePick> {
        let ui = ctx.ui;
        let whole = hit_area(ui, "image", vec2(ui.content_region_avail()[0], height));
        let (painter, size) = (Painter::new(ui).within(whole), ctx.source.size());
        let area = UiRect { max: whole.max - Vec2::Y * painter.em * 1.4, ..whole };
        let placement = self.place(ctx, area);
        let is_seen =
            |rect: UiRect| rect.min.cmplt(area.max).all() && rect.max.cmpgt(area.min).all();
        let is_under_mouse = |rect: UiRect| area.contains(mouse(ui)) && rect.contains(mouse(ui));
        let quiet = painter.style(StyleColor::TextDisabled);
        painter.text(whole.at(0.0, 1.0), [0.0, 1.0], quiet, hint(page));
        painter.text(whole.max, [1.0; 2], quiet, &format!("{}×{}", size.x, size.y));
        let (painter, mut colour) = (painter.within(area), None);
        backdrop(painter, area);
        for (index, image) in ctx.textures.images.iter().enumerate() {
            let rect = placement.rect(index, UVec2::ZERO, size);
            if is_seen(rect) {
                let texture = ctx.textures.id(index, false, ctx.images);
                painter.draw(|list| {
                    list.add_image(texture, rect.min.to_array(), rect.max.to_array()).build();
                });
            }
            if is_under_mouse(rect) {
                let at = (rect.fraction(mouse(ui)) * size.as_vec2()).as_uvec2().min(size - 1);
                let [red, green, blue, alpha] = image.pixels[(at.y * size.x + at.x) as usize];
                colour = (alpha > 0).then(|| Rgb(u32::from_be_bytes([0, red, green, blue])));
            }
        }

        let (grid, mut hovered) = (&ctx.fitted.grid, None);
        let is_one_column =
            grid.counts.x == 1 && grid.counts.y > 1 && ctx.source.image_count() == 1;
        let mut is_chosen = vec![false; grid.frames];
        let marked = chosen.iter().copied().chain(self.run.map(run_of).unwrap_or_default());
        marked.filter(|&frame| frame < grid.frames).for_each(|frame| is_chosen[frame] = true);
        for cell in 0..grid.cells() {
            let ((image, corner), frame) = (grid.place(cell), cell / grid.drawn_directions);
            let rect = placement.rect(image, corner, grid.cell);
            hovered = hovered.or(is_under_mouse(rect).then_some(frame));
            if is_seen(rect) {
                let is_marked = is_chosen[frame] && page != Page::Glow;
                let number = cell.is_multiple_of(grid.drawn_directions).then_some(frame);
                outline_cell(painter, rect, is_marked);
                if let Some(number) = number {
                    draw_number(painter, rect, number, frame == playing, is_one_column);
                }
            }
        }
        match page {
            Page::Grid => None,
            Page::States => self.pick_frames(ctx, hovered),
            Page::Glow => colour.filter(|_| ui.is_item_activated()).map(ImagePick::Colour),
        }
    }

    /// Lays the images out in `area`, after following the wheel and any drag that pans.
    fn place(&mut self, ctx: SheetContext<'_>, area: UiRect) -> Placement {
        let (ui, size, count) = (ctx.ui, ctx.source.size().as_vec2(), ctx.source.image_count());
        let gap = (size.max_element() / 16.0).ceil();
        let extent = |columns: usize| {
            vec2(columns as f32, count.div_ceil(columns) as f32) * (size + gap) - gap
        };
        let fit = |columns| (area.inset(Vec2::splat(6.0)).size() / extent(columns)).min_element();
        let columns =
            (1..=count).max_by(|&one, &other| fit(one).total_cmp(&fit(other))).unwrap_or(1);
        if ui.is_item_hovered() {
            let most = (MAX_SCALE / fit(columns)).max(1.0);
            let zoom = (self.zoom * 1.25_f32.powf(ui.io().mouse_wheel)).clamp(1.0, most);
            let pivot = mouse(ui) - area.centre();
            (self.pan, self.zoom) = (pivot + (self.pan - pivot) * zoom / self.zoom, zoom);
            if [MouseButton::Right, MouseButton::Middle]
                .into_iter()
                .any(|it| ui.is_mouse_dragging(it))
            {
                self.pan += Vec2::from(ui.io().mouse_delta);
            }
        }
        let scale = fit(columns) * self.zoom;
        let slack = ((extent(columns) * scale - area.size()) / 2.0 + 6.0).max(Vec2::ZERO);
        self.pan = self.pan.clamp(-slack, slack);
        let corner = area.centre() + self.pan - extent(columns) * scale / 2.0;
        Placement { corner, scale, columns, pitch: size + gap }
    }

    fn pick_frames(&mut self, ctx: SheetContext<'_>, hovered: Option<usize>) -> Option<ImagePick> {
        if ctx.ui.is_item_activated() {
            self.run = hovered.map(|frame| [frame; 2]);
        }
        let [_, last] = self.run.as_mut()?;
        *last = hovered.unwrap_or(*last);
        self.run.take_if(|_| !ctx.ui.is_item_active()).map(|run| ImagePick::Frames(run_of(run)))
    }
}

fn hint(page: Page) -> &'static str {
    match page {
        Page::Grid => "The wheel zooms, and the right button pans.",
        Page::States => "Click a frame to add it, or drag over several.",
        Page::Glow => "Click a colour to make it glow.",
    }
}

fn run_of([first, last]: [usize; 2]) -> Vec<usize> {
    if first <= last { (first..=last).collect() } else { (last..=first).rev().collect() }
}

fn outline_cell(painter: Painter<'_>, rect: UiRect, is_chosen: bool) {
    painter.outline(rect, faded(WHITE, 0.3));
    if is_chosen {
        painter.fill(rect, faded(theme::ACCENT, 0.14));
        painter.outline(rect, theme::ACCENT);
    }
}

/// Writes a frame's `number` in the corner of its cell, if there is room. If the cells are one
/// column it goes beside the cell, since it would hide much of a small one.
fn draw_number(
    painter: Painter<'_>,
    cell: UiRect,
    number: usize,
    is_playing: bool,
    is_one_column: bool,
) {
    if cell.size().y <= painter.em || !is_one_column && cell.size().x <= painter.em * 1.3 {
        return;
    }
    let (text, ink) = (number.to_string(), if is_playing { theme::SELECTED } else { WHITE });
    let size = vec2(text.len() as f32 * 0.45 + 0.4, 1.0) * painter.em;
    let left = if is_one_column { -size.x - 2.0 } else { 1.0 };
    let plate = UiRect::sized((cell.min + vec2(left, 1.0)).round(), size.round());
    painter.fill(plate, faded(BLACK, 0.65));
    painter.text(plate.centre(), [0.5; 2], ink, &text);
}
