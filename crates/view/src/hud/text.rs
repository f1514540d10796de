//! The HUD's running text: its wrapping, toasts and subtitles.

use glam::IVec2;
use twinray_fixed::{FULL, Rgb};
use twinray_font::{FontFace, GlyphSet};
use twinray_game::Toast;
use twinray_scene::Look;

use super::painter::{HudPainter, MARGIN, TextStyle};

/// A line that is any wider is hard to read.
pub(super) const PREFERRED_WIDTH: i32 = 384;
/// At two commands each, this many characters leave space in the draw list for the rest.
const MAX_CHARACTERS: usize = 2400;
/// Between one line and the next.
pub(super) const LINE_GAP: i32 = 1;
/// The ticks that a toast takes to fade.
const FADE_TICKS: u32 = 20;

/// How long each part of a page that does not fit is shown: this many ticks, and two a character.
const PART_TICKS: u64 = 180;

/// Text that has been wrapped. Its lengths are in units.
pub(super) struct WrappedText<'a> {
    text: &'a str,
    font: GlyphSet,
    /// The width that it was wrapped to.
    pub(super) width: i32,
    /// From one line to the next.
    pub(super) leading: i32,
    /// How far its glyphs reach above their cells.
    pub(super) headroom: i32,
    /// The first line that is shown.
    first: usize,
    /// The number of lines that are shown.
    pub(super) rows: i32,
    pub(super) is_cut: bool,
}

impl<'a> WrappedText<'a> {
    /// Wraps `text` to fit `space`, with `gap` between its lines. It has at least one row. Lines are
    /// wider than preferred only if they must be.
    pub(super) fn new(font: &GlyphSet, text: &'a str, space: IVec2, gap: i32) -> Self {
        let [headroom, height] = font.headroom_and_height(text);
        let leading = height + gap;
        let at = |width: i32| {
            let (width, mut count) = (width - width % font.face().cell().x, 0);
            let fits = |line: &&str| {
                count += line.chars().count();
                count <= MAX_CHARACTERS
            };
            let lines = font.wrap(text, width);
            let rows =
                lines.clone().take((space.y / leading).max(1) as usize).take_while(fits).count();
            let (is_cut, font) = (lines.clone().nth(rows).is_some(), font.clone());
            Self { text, font, width, leading, headroom, first: 0, rows: rows as i32, is_cut }
        };
        Some(at(space.x.min(PREFERRED_WIDTH)))
            .filter(|it| !it.is_cut)
            .unwrap_or_else(|| at(space.x))
    }

    fn lines(&self) -> impl Iterator<Item = &'a str> {
        self.font.wrap(self.text, self.width).skip(self.first).take(self.rows as usize)
    }

    /// The size of the lines that are shown.
    pub(super) fn size(&self) -> IVec2 {
        let widest = self.lines().map(|line| self.font.width(line)).max().unwrap_or(0);
        IVec2::new(if self.is_cut { self.width } else { widest }, self.rows * self.leading)
    }

    /// Splits text that does not fit into parts, and selects the part that is due `ticks` after it
    /// opened.
    pub(super) fn take_turns(&mut self, ticks: u64) -> TextPart {
        let lines = self.font.wrap(self.text, self.width).count();
        let parts = lines.div_ceil(self.rows.max(1) as usize).max(1);
        let length = PART_TICKS + 2 * (self.text.chars().count() / parts) as u64;
        let part = (ticks / length % parts as u64) as usize;
        (self.first, self.is_cut) = (part * self.rows as usize, false);
        TextPart { part, parts, progress: [ticks % length, length].map(|ticks| ticks as i64) }
    }

    /// Writes it down from `top`. If it has been cut short, it ends in an ellipsis.
    pub(super) fn write(&self, painter: &mut HudPainter<'_>, top: IVec2, style: TextStyle) {
        for (row, line) in (0..).zip(self.lines()) {
            let at = top + IVec2::Y * (self.headroom + row * self.leading);
            if self.is_cut && row + 1 == self.rows {
                let start = self.font.clipped(line, self.width - self.font.width("…"));
                painter.write(at, style, format_args!("{start}…"));
            } else {
                painter.write(at, style, line);
            }
        }
    }
}

/// The part of a long text that is shown.
pub(super) struct TextPart {
    part: usize,
    parts: usize,
    /// The ticks that it has been shown for, and will be.
    progress: [i64; 2],
}

impl TextPart {
    /// Draws its number and its progress, if there are other parts.
    pub(super) fn draw(&self, painter: &mut HudPainter<'_>, at: IVec2) {
        let Self { part, parts, progress } = *self;
        if parts > 1 {
            painter.gauge(at + IVec2::Y * 3, IVec2::new(40, 3), progress, painter.colours.faint);
            painter.write(
                at + IVec2::X * 46,
                TextStyle::plain(painter.colours.faint),
                format_args!("{}/{parts}", part + 1),
            );
        }
    }
}

/// Draws `toast` at `top`, and no lower than `bottom`.
pub(super) fn toast(painter: &mut HudPainter<'_>, toast: &Toast, top: i32, bottom: i32) {
    let top = IVec2::new(painter.size().x / 2, top);
    let space = IVec2::new(painter.size().x - 2 * MARGIN - 14, bottom - top.y - 6);
    let wrapped = WrappedText::new(painter.font(FontFace::Plain), &toast.text, space, LINE_GAP);
    let size = wrapped.size() + IVec2::new(14, 6);
    if wrapped.rows > 0 {
        painter.opacity = FULL * toast.left.min(FADE_TICKS) / FADE_TICKS;
        // Text needs a darker background than the HUD's numbers do.
        let (corner, panel) = (top - IVec2::X * size.x / 2, &painter.theme.hud.panel);
        if panel.frame.is_none() {
            painter.fill(corner + 1, size - 2, painter.colours.background, FULL * 3 / 8);
        }
        painter.panel(corner, size, panel);
        wrapped.write(
            painter,
            top + IVec2::Y * 4,
            TextStyle::plain(painter.colours.text).centred(),
        );
        painter.opacity = FULL;
    }
}

/// Draws a subtitle between bars that are `bar` units tall, just above the lower one.
pub(super) fn subtitle(painter: &mut HudPainter<'_>, text: &str, bar: i32, look: Look) {
    let frame_size = painter.size();
    let face = if look == Look::Classic { FontFace::Square } else { FontFace::Plain };
    let font = painter.font(face);
    let wrapped = match look {
        // The lines after the third are dropped, and nothing marks that.
        Look::Classic => {
            let space = IVec2::new(38 * face.cell().x, 3 * (font.line_height(text) + 2));
            WrappedText { is_cut: false, ..WrappedText::new(font, text, space, 2) }
        }
        Look::Modern => {
            let space = frame_size - IVec2::new(2 * MARGIN + 12, 2 * bar + 14);
            WrappedText::new(font, text, space, LINE_GAP)
        }
    };
    let size = wrapped.size() + IVec2::new(12, 5);
    let top = IVec2::new(frame_size.x / 2, frame_size.y - bar - 4 - size.y);
    if wrapped.rows > 0 {
        painter.fill(top - IVec2::X * size.x / 2, size, Rgb::BLACK, 150);
        wrapped.write(painter, top + IVec2::Y * 3, TextStyle::new(face, Rgb::WHITE).centred());
    }
}
