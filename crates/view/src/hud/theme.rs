//! A game's theme with its images in the atlas, and the drawing of those images.

use std::ops::Deref;
use std::sync::Arc;

use glam::IVec2;
use twinray_fixed::wide::mul_div;
use twinray_fixed::{FULL, Rgb};
use twinray_grid::Rect;
use twinray_level::{PanelTheme, Theme};
use twinray_scene::{BlendMode, Blit, DrawList};

use crate::assets::sheets::{AtlasSheet, AtlasSheets};

const OPAQUE: BlendMode = BlendMode::Translucent(Rgb::WHITE, FULL);

/// A [`Theme`] whose sprites are in a scene's atlas. A clone shares them. A method that draws an
/// optional sprite returns whether there was one.
#[derive(Clone, Debug, Default)]
pub struct AtlasTheme {
    theme: Arc<Theme>,
    pub(super) sheets: Arc<AtlasSheets>,
    /// The time that its sprites' animations are shown at.
    pub(super) tick: u64,
}

impl Deref for AtlasTheme {
    type Target = Theme;

    fn deref(&self) -> &Theme {
        &self.theme
    }
}

impl AtlasTheme {
    pub(crate) fn new(theme: &Theme, sheets: Arc<AtlasSheets>) -> Self {
        Self { theme: theme.clone().into(), sheets, tick: 0 }
    }

    /// The same, with its animations at `tick`.
    #[must_use]
    pub fn at(self, tick: u64) -> Self {
        Self { tick, ..self }
    }

    pub(super) fn sheet(&self, sprite: &Option<String>) -> Option<&AtlasSheet> {
        self.sheets.find(sprite.as_deref()?).map(|(_, sheet)| sheet)
    }

    /// Covers the whole frame with `sprite`, on black. It keeps its shape, so two of its sides may
    /// be cut off.
    pub fn cover(&self, draw_list: &mut DrawList, sprite: &Option<String>) -> bool {
        let Some(sheet) = self.sheet(sprite) else { return false };
        let (frame, pixels) = (draw_list.size(), sheet.pixels);
        let axis = usize::from(frame.x * pixels.y < frame.y * pixels.x);
        let size = pixels.map(|side| mul_div(side, frame[axis], pixels[axis])).max(frame);
        draw_list.clear(Rgb::BLACK);
        draw_list.blit(Blit::new(sheet.front(0, self.tick), (frame - size) / 2, size), OPAQUE);
        true
    }

    /// Draws `sprite` as large as fits in the middle of `area`.
    pub fn fit(&self, draw_list: &mut DrawList, sprite: &Option<String>, area: Rect) -> bool {
        let blit = self.sheet(sprite).map(|sheet| sheet.fitted(area, self.tick, false));
        blit.map(|blit| draw_list.blit(blit, OPAQUE)).is_some()
    }

    /// Fills `area` with the frame of `panel`, in nine slices, at the weight `opacity`. A texel of a
    /// corner is `unit` pixels wide, or less if the corners would otherwise overlap.
    pub fn frame(
        &self,
        draw_list: &mut DrawList,
        panel: &PanelTheme,
        area: Rect,
        unit: i32,
        opacity: u32,
    ) -> bool {
        let Some(sheet) = self.sheet(&panel.frame) else { return false };
        let (texture, texels) = (sheet.front(0, self.tick), sheet.pixels);
        let source_corner = texels.min_element() / 3;
        let corner = (source_corner * unit).min(area.size().min_element() / 2);
        let cuts = |min: IVec2, max: IVec2, inset: i32| [min, min + inset, max - inset, max];
        let (from, to) =
            (cuts(IVec2::ZERO, texels, source_corner), cuts(area.min, area.max, corner));
        for slice in Rect::from_size(IVec2::ZERO, IVec2::splat(3)).iter() {
            let cut = |cuts: [IVec2; 4]| {
                let point = |at: IVec2| IVec2::new(cuts[at.x as usize].x, cuts[at.y as usize].y);
                Rect::new(point(slice), point(slice + 1))
            };
            let (source, target) = (cut(from), cut(to));
            if !source.is_empty() && !target.is_empty() {
                // The whole texture is stretched so that this slice falls on its target.
                let scaled = |part: IVec2| part * target.size() / source.size();
                let blit = Blit::new(texture, target.min - scaled(source.min), scaled(texels));
                draw_list.blit_within(blit, target, BlendMode::Translucent(Rgb::WHITE, opacity));
            }
        }
        true
    }
}
