//! The HUD's drawing primitives: panels, text, icons and prompts.
//!
//! Everything is laid out in *units*. A unit is a whole number of pixels, so glyphs stay sharp, and
//! a frame of 320×240 or more is at least that many units.

use std::fmt::{Display, Write};

use glam::IVec2;
use twinray_fixed::{FULL, Rgb};
use twinray_font::{FontFace, Fonts, GlyphSet};
use twinray_grid::Rect;
use twinray_level::{PanelTheme, ThemeColours, Word, Words};
use twinray_scene::{Atlas, BlendMode, Blit, DrawList, Projection, TextureId};

use super::icons::{self, HudIcon, ICON};
use crate::assets::sheets::AtlasSheet;
use crate::{AtlasTheme, Font};

/// Between the frame's edge and what is drawn there.
pub(super) const MARGIN: i32 = 6;
/// The height of a prompt.
pub(super) const PROMPT_HEIGHT: i32 = 12;
/// The most of a key's name that a prompt shows.
const WIDEST_KEY: i32 = 120;

/// The fonts and icons that the HUD is drawn with.
#[derive(Debug)]
pub(super) struct HudAssets {
    /// Indexed by [`FontFace`].
    pub(super) fonts: [Font; 3],
    icons: [TextureId; 5],
    /// A scratch buffer for formatting.
    text: String,
}

impl HudAssets {
    pub(super) fn new(atlas: &mut Atlas, fonts: &Fonts) -> Self {
        Self {
            fonts: FontFace::ALL.map(|face| Font::new(fonts.face(face))),
            icons: icons::add_to_atlas(atlas),
            text: String::with_capacity(64),
        }
    }
}

/// The face, colour, scale and alignment of a line of text.
#[derive(Clone, Copy, Debug)]
pub(super) struct TextStyle {
    face: FontFace,
    colour: Rgb,
    scale: i32,
    /// Its alignment: 0 is left, 1 is centred and 2 is right.
    halves: i32,
}

impl TextStyle {
    pub(super) const fn new(face: FontFace, colour: Rgb) -> Self {
        Self { face, colour, scale: 1, halves: 0 }
    }

    pub(super) const fn plain(colour: Rgb) -> Self {
        Self::new(FontFace::Plain, colour)
    }

    pub(super) const fn bold(colour: Rgb) -> Self {
        Self::new(FontFace::Bold, colour)
    }

    pub(super) const fn doubled(self) -> Self {
        Self { scale: 2, ..self }
    }

    pub(super) const fn centred(self) -> Self {
        Self { halves: 1, ..self }
    }

    pub(super) const fn flush_right(self) -> Self {
        Self { halves: 2, ..self }
    }
}

/// A writer of HUD elements to a draw list, in HUD units.
pub(super) struct HudPainter<'a> {
    pub(super) draw_list: &'a mut DrawList,
    atlas: &'a mut Atlas,
    assets: &'a mut HudAssets,
    pub(super) words: &'a Words,
    pub(super) theme: &'a AtlasTheme,
    pub(super) colours: ThemeColours,
    /// The size of a unit, in pixels.
    pub(super) unit: i32,
    /// The opacity of what it draws, as a weight.
    pub(super) opacity: u32,
}

impl<'a> HudPainter<'a> {
    pub(super) fn new(
        atlas: &'a mut Atlas,
        draw_list: &'a mut DrawList,
        assets: &'a mut HudAssets,
        words: &'a Words,
        theme: &'a AtlasTheme,
    ) -> Self {
        // A large frame has about 360 rows of units.
        let (size, most) =
            (draw_list.size(), (draw_list.size() / Projection::CLASSIC_SIZE).min_element());
        let unit = most.min((size.y + 270) / 360).max(1);
        Self { unit, draw_list, atlas, assets, words, theme, colours: theme.colours, opacity: FULL }
    }

    /// The frame's size in units.
    pub(super) fn size(&self) -> IVec2 {
        self.draw_list.size() / self.unit
    }

    /// What measures and wraps text in `face`.
    pub(super) fn font(&self, face: FontFace) -> &GlyphSet {
        &self.assets.fonts[face as usize]
    }

    /// The width of `number` if each of its digits were the widest, so that the layout does not
    /// shift as the number changes.
    pub(super) fn figure_width(&self, face: FontFace, number: i32) -> i32 {
        let count = number.unsigned_abs().max(1).ilog10() as i32 + 1 + i32::from(number < 0);
        let widths = (0..10).map(|digit| self.font(face).width(&"0123456789"[digit..=digit]));
        count * widths.max().unwrap_or(0)
    }

    pub(super) fn texture(&self, icon: HudIcon) -> TextureId {
        self.assets.icons[icon as usize]
    }

    /// Moves the whole frame toward `colour`.
    pub(super) fn tint_frame(&mut self, colour: Rgb, weight: u32) {
        if weight != 0 {
            let size = self.draw_list.size();
            self.draw_list.rectangle(IVec2::ZERO, size, BlendMode::Translucent(colour, weight));
        }
    }

    pub(super) fn fill(&mut self, corner: IVec2, size: IVec2, colour: Rgb, weight: u32) {
        let blend = self.blend(colour, weight);
        self.draw_list.rectangle(corner * self.unit, size * self.unit, blend);
    }

    /// The frame of `panel`, or else a plain panel with an edge and clipped corners.
    pub(super) fn panel(&mut self, corner: IVec2, size: IVec2, panel: &PanelTheme) {
        let area = self.pixels(corner, size);
        if self.theme.frame(self.draw_list, panel, area, self.unit, self.opacity) {
            return;
        }
        let weight = panel.opacity * FULL / 100;
        self.fill(corner + 1, size - 2, self.colours.background, weight);
        for (axis, along) in [IVec2::Y, IVec2::X].into_iter().enumerate() {
            for (offset, edge_weight) in [(0, weight), (size[axis] - 1, weight * 5 / 8)] {
                let start = corner + along + (1 - along) * offset;
                self.fill(start, (size - 3) * along + 1, self.colours.edge, edge_weight);
            }
        }
    }

    /// A bar that is `part` of `whole` full.
    pub(super) fn gauge(
        &mut self,
        corner: IVec2,
        size: IVec2,
        [part, whole]: [i64; 2],
        colour: Rgb,
    ) {
        let whole = whole.max(1);
        let full = ((part.clamp(0, whole) * i64::from(size.x) + whole - 1) / whole) as i32;
        self.fill(corner, size, colour.dim(48), FULL);
        self.fill(corner, size.with_x(full), colour.dim(208), FULL);
        self.fill(corner, IVec2::new(full, 1), colour.mix(Rgb::WHITE, 64), FULL);
    }

    pub(super) fn icon(&mut self, icon: HudIcon, corner: IVec2, colour: Rgb) {
        for (offset, blend) in [(1, self.blend(Rgb::BLACK, 200)), (0, self.blend(colour, FULL))] {
            let blit =
                Blit::new(self.texture(icon), (corner + offset) * self.unit, ICON * self.unit);
            self.draw_list.blit(blit, blend);
        }
    }

    /// The pixels of an area that is given in units.
    pub(super) fn pixels(&self, corner: IVec2, size: IVec2) -> Rect {
        Rect::from_size(corner * self.unit, size * self.unit)
    }

    /// A sprite at `tick`, unlit and without its margins, as large as fits in a square.
    pub(super) fn sprite(&mut self, sheet: &AtlasSheet, corner: IVec2, side: i32, tick: u64) {
        self.tinted_sprite(sheet, corner, side, tick, Rgb::WHITE);
    }

    pub(super) fn tinted_sprite(
        &mut self,
        sheet: &AtlasSheet,
        corner: IVec2,
        side: i32,
        tick: u64,
        tint: Rgb,
    ) {
        let blit = sheet.fitted(self.pixels(corner, IVec2::splat(side)), tick, true);
        self.draw_list.blit(blit, self.blend(tint, FULL));
    }

    /// One line with its top at `at`, over its shadow.
    pub(super) fn write(&mut self, at: IVec2, style: TextStyle, text: impl Display) {
        let blends =
            [(style.scale, self.blend(Rgb::BLACK, 200)), (0, self.blend(style.colour, FULL))];
        let HudAssets { fonts, text: line, .. } = &mut *self.assets;
        line.clear();
        write!(line, "{text}").expect("a string takes any text");
        let font = &fonts[style.face as usize];
        let left = font.width(line) * style.scale * style.halves / 2;
        for (offset, blend) in blends {
            let corner = (at - IVec2::X * left + offset) * self.unit;
            font.draw(self.atlas, self.draw_list, corner, style.scale * self.unit, blend, line);
        }
    }

    /// The start of `text` that fits `width`, as one line.
    pub(super) fn write_within(&mut self, at: IVec2, style: TextStyle, text: &str, width: i32) {
        let line = self.font(style.face).clipped(text, width / style.scale);
        self.write(at, style, line);
    }

    /// A centred heading with its top at `at`. It is doubled if that fits `width`.
    pub(super) fn heading(&mut self, at: IVec2, colour: Rgb, word: Word, width: i32) {
        let (style, text) = (TextStyle::bold(colour).centred(), &self.words[word]);
        if 2 * self.font(FontFace::Bold).width(text) <= width {
            self.write_within(at, style.doubled(), text, width);
        } else {
            self.write_within(at + IVec2::Y * FontFace::Bold.cell().y / 2, style, text, width);
        }
    }

    /// Draws a key's cap and what pressing it does. `halves` aligns it on `at`, as in
    /// [`TextStyle`].
    pub(super) fn prompt(&mut self, at: IVec2, halves: i32, key: &str, action: Word) {
        let font = self.font(FontFace::Plain);
        let key = font.clipped(key, WIDEST_KEY);
        if key.is_empty() {
            return;
        }
        let [headroom, height] = font.headroom_and_height(key);
        let cap = IVec2::new(font.width(key) + 5, height + 1);
        let action = font.clipped(&self.words[action], self.size().x - 2 * MARGIN - cap.x - 4);
        let corner = at - IVec2::X * ((cap.x + 4 + font.width(action)) * halves / 2);
        let top = corner - IVec2::Y * headroom;
        self.fill(top + 1, cap - IVec2::new(2, 0), self.colours.edge, FULL);
        self.fill(top + IVec2::X, cap - IVec2::new(2, 0), self.colours.text, FULL);
        self.fill(top + IVec2::Y, cap - IVec2::new(0, 2), self.colours.text, FULL);
        let (start, blend) =
            ((corner + IVec2::new(3, 1)) * self.unit, self.blend(self.colours.background, FULL));
        let font = &self.assets.fonts[FontFace::Plain as usize];
        font.draw(self.atlas, self.draw_list, start, self.unit, blend, key);
        self.write(corner + IVec2::new(cap.x + 4, 1), TextStyle::plain(self.colours.faint), action);
    }

    pub(super) fn blend(&self, colour: Rgb, weight: u32) -> BlendMode {
        BlendMode::Translucent(colour, weight * self.opacity / FULL)
    }
}
