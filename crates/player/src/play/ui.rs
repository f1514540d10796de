//! The colours and the drawing primitives that menus and messages share.

use glam::IVec2;
use twinray_fixed::{FULL, Rgb};
use twinray_font::{FontFace, GlyphSet};
use twinray_grid::Rect;
use twinray_level::{PanelTheme, ThemeColours};
use twinray_scene::{Atlas, BlendMode, DrawList, Projection, Scene};
use twinray_view::{AtlasTheme, Font, SimulationPresenter};

/// What UI is drawn with: a presenter's font and theme.
#[derive(Default)]
pub(super) struct UiStyle {
    pub(super) font: Font,
    pub(super) theme: AtlasTheme,
}

impl UiStyle {
    /// With the theme's animations at `tick`.
    pub(super) fn of(presenter: &SimulationPresenter, tick: u64) -> Self {
        Self { font: presenter.font(FontFace::Plain), theme: presenter.theme().at(tick) }
    }
}

/// A theme's colours, with the shades of them that menus need.
#[derive(Clone, Copy)]
pub(super) struct UiColours {
    pub(super) background: Rgb,
    pub(super) edge: Rgb,
    pub(super) accent: Rgb,
    /// The text of what is selected.
    pub(super) bright: Rgb,
    pub(super) text: Rgb,
    pub(super) faint: Rgb,
    pub(super) disabled: Rgb,
    pub(super) danger: Rgb,
}

impl From<ThemeColours> for UiColours {
    fn from(
        ThemeColours { text, faint, accent, edge, background, danger, .. }: ThemeColours,
    ) -> Self {
        Self {
            background,
            edge: edge.mix(background, FULL / 5),
            accent,
            bright: text,
            text: text.mix(faint, FULL / 2),
            faint,
            disabled: faint.mix(background, FULL / 2),
            danger,
        }
    }
}

/// Pixels to a UI unit: the most that leave a frame of `size` at least 320×240 units.
pub(super) fn ui_scale(size: IVec2) -> i32 {
    (size / Projection::CLASSIC_SIZE).min_element().max(1)
}

/// A scale that is smaller on large frames, for long text.
pub(super) fn small_ui_scale(size: IVec2) -> i32 {
    ui_scale(size).min(2).max((2 * ui_scale(size) + 1) / 3)
}

/// Horizontal alignment. The discriminant is how many halves of the spare width go before the text.
#[derive(Clone, Copy)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
}

/// A painter of UI on a draw list. A line, or a pixel of the font, is `unit` pixels wide.
pub(super) struct UiPainter<'a> {
    pub(super) draw_list: &'a mut DrawList,
    atlas: &'a mut Atlas,
    pub(super) font: &'a Font,
    pub(super) theme: &'a AtlasTheme,
    pub(super) colours: UiColours,
    pub(super) unit: i32,
}

impl<'a> UiPainter<'a> {
    /// `style` must be that of the scene's presenter.
    pub(super) fn new(scene: &'a mut Scene, style: &'a UiStyle, unit: i32) -> Self {
        let (UiStyle { font, theme }, colours) = (style, style.theme.colours.into());
        Self {
            draw_list: &mut scene.draw_list,
            atlas: &mut scene.atlas,
            font,
            theme,
            colours,
            unit,
        }
    }

    pub(super) fn fill(&mut self, area: Rect, colour: Rgb) {
        self.draw_list.rectangle(area.min, area.size(), BlendMode::Solid(colour));
    }

    pub(super) fn tint(&mut self, area: Rect, colour: Rgb, weight: u32) {
        self.draw_list.rectangle(area.min, area.size(), BlendMode::Translucent(colour, weight));
    }

    /// A tint that is at `weight` down the middle and fades toward both sides.
    pub(super) fn tint_faded(&mut self, area: Rect, colour: Rgb, weight: u32) {
        const STRIPS: i32 = 32;
        for strip in 0..STRIPS {
            let [left, right] = [strip, strip + 1].map(|edge| area.size().x * edge / STRIPS);
            let from_edge = (1 + strip.min(STRIPS - 1 - strip)).min(12) as u32;
            let strip = area.translated(IVec2::X * left).with_width(right - left);
            self.tint(strip, colour, weight * from_edge / 12);
        }
    }

    /// A line along the inside of each edge.
    pub(super) fn outline(&mut self, area: Rect, colour: Rgb) {
        for size in [area.size().with_x(self.unit), area.size().with_y(self.unit)] {
            self.fill(Rect::from_size(area.min, size), colour);
            self.fill(Rect::from_size(area.max - size, size), colour);
        }
    }

    /// A plain panel with a shadow and an edge.
    pub(super) fn panel(&mut self, area: Rect, edge: Rgb) {
        self.translucent_panel(area, edge, FULL * 13 / 16);
    }

    /// Draws the frame of `panel` and returns true, or else a plain panel.
    pub(super) fn themed_panel(&mut self, area: Rect, panel: &PanelTheme) -> bool {
        let is_framed = self.theme.frame(self.draw_list, panel, area, self.unit, FULL);
        if !is_framed {
            self.translucent_panel(area, self.colours.edge, panel.opacity * FULL / 100);
        }
        is_framed
    }

    fn translucent_panel(&mut self, area: Rect, edge: Rgb, weight: u32) {
        self.tint(area.inset(-2 * self.unit, -2 * self.unit), Rgb::BLACK, weight * 6 / 13);
        self.tint(area, self.colours.background, weight);
        self.outline(area, edge);
    }

    /// A small arrowhead that points left or right, as `direction` is −1 or 1.
    pub(super) fn arrow(&mut self, centre: IVec2, direction: i32, colour: Rgb) {
        for step in -1..=1 {
            let size = IVec2::new(1, 3 - 2 * step) * self.unit;
            self.fill(
                Rect::centred(centre + IVec2::X * step * direction * self.unit, size),
                colour,
            );
        }
    }

    /// How many units of text fit across `area`.
    pub(super) fn room(&self, area: Rect) -> i32 {
        (area.size().x / self.unit).max(0)
    }

    /// The width of one line, in pixels.
    pub(super) fn width(&self, line: &str) -> i32 {
        self.font.width(line) * self.unit
    }

    /// One line with a shadow, half way down `area` and truncated to fit across it.
    pub(super) fn text(&mut self, area: Rect, align: Align, colour: Rgb, text: &str) {
        let text = truncated(self.font, text, self.room(area));
        let corner = self.text_corner(area, align, &text);
        self.draw_text(corner + (self.unit + 1) / 2, Rgb::BLACK, &text);
        self.draw_text(corner, colour, &text);
    }

    /// `lines` in the middle of `area`, `pitch` units apart, each drawn by `draw`.
    pub(super) fn lines(
        &mut self,
        area: Rect,
        pitch: i32,
        lines: &[&str],
        mut draw: impl FnMut(&mut Self, Rect, &str),
    ) {
        let size = area.size().with_y(pitch * self.unit);
        let top = area.min.y + (area.size().y - size.y * lines.len() as i32) / 2;
        for (index, line) in (0..).zip(lines) {
            draw(self, Rect::from_size(area.min.with_y(top + index * size.y), size), line);
        }
    }

    /// Large lettering in the accent colour, with an outline and a bevel.
    pub(super) fn heading(&mut self, area: Rect, text: &str) {
        let text = &truncated(self.font, text, self.room(area));
        let (corner, edge) = (self.text_corner(area, Align::Centre, text), (self.unit + 3) / 4);
        for [x, y] in [[2, 3], [-1, -1], [1, -1], [-1, 2], [1, 2]] {
            self.draw_text(corner + IVec2::new(x, y) * edge, self.colours.background, text);
        }
        self.draw_text(corner + IVec2::Y * edge, self.colours.edge, text);
        if self.unit > 2 {
            self.draw_text(corner - IVec2::Y * (edge + 1) / 2, self.colours.bright, text);
        }
        self.draw_text(corner, self.colours.accent, text);
    }

    fn text_corner(&self, area: Rect, align: Align, text: &str) -> IVec2 {
        let spare = area.size() - FontFace::Plain.cell().with_x(self.font.width(text)) * self.unit;
        area.min + spare * IVec2::new(align as i32, 1) / 2
    }

    fn draw_text(&mut self, corner: IVec2, colour: Rgb, text: &str) {
        self.font.draw(
            self.atlas,
            self.draw_list,
            corner,
            self.unit,
            BlendMode::Solid(colour),
            text,
        );
    }
}

/// `text` as one line that fits `width` units.
fn truncated(font: &GlyphSet, text: &str, width: i32) -> String {
    let text = text.replace('…', "...").replace(char::is_control, " ");
    match font.cut(&text, width).len() == text.len() {
        true => text,
        false => format!("{}..", font.cut(&text, width - font.width(".."))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_is_one_line_that_fits() {
        let labels = ["a\nlong name", "Замок!", "古い城の地下"];
        let cut = labels.map(|label| truncated(&GlyphSet::default(), label, 36));
        assert_eq!(cut, ["a lo..", "Замок!", "古い.."]);
    }
}
