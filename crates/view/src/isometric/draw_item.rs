//! One texture of the isometric view, with its place in the frame and in the drawing order.

use glam::IVec2;
use twinray_fixed::{Rgb, to_local};
use twinray_grid::Side;
use twinray_scene::{Atlas, BlendMode, Blit, DrawList, LightProbe};

use super::bitmap::AnchoredTexture;
use super::projection::Viewport;
use super::sprites::IsoSprite;
use super::unlit_culler::UnlitCuller;
use crate::Picked;
use crate::pick::is_opaque_at;

/// One texture to draw.
#[derive(Clone, Copy, Debug)]
pub(super) struct DrawItem {
    /// `wx + wy`, then its rank among equals: cells row by row, the level's things, the player.
    pub(super) order: (i32, usize),
    pub(super) blit: Blit,
    blend: BlendMode,
    glows: bool,
    /// The part of the level that it shows, for picking. A wall has either of its faces.
    pub(super) subject: Option<Picked>,
}

impl DrawItem {
    /// `anchored`, with its anchor on `pixel`.
    pub(super) fn new(
        anchored: AnchoredTexture,
        pixel: IVec2,
        light: LightProbe,
        order: (i32, usize),
    ) -> Self {
        Self {
            order,
            blit: Blit::new(anchored.texture, pixel - anchored.anchor, anchored.size),
            blend: BlendMode::Shaded(Rgb::WHITE, light),
            glows: anchored.glows,
            subject: None,
        }
    }

    pub(super) fn of(viewport: &Viewport, iso_sprite: &IsoSprite, rank: usize) -> Self {
        let &IsoSprite { position, base, anchored, rotation, mirrored, tint, additive, .. } =
            iso_sprite;
        let (light, pixel) = (LightProbe::Point(position), viewport.pixel_at(position, base));
        let item = Self::new(anchored, pixel, light, (position.element_sum(), rank));
        let blend = if additive { BlendMode::Add(tint) } else { BlendMode::Shaded(tint, light) };
        Self { blit: Blit { rotation, mirrored, ..item.blit }, blend, ..item }
    }

    pub(super) fn showing(self, subject: Picked) -> Self {
        Self { subject: Some(subject), ..self }
    }

    pub(super) fn draw(&self, culler: &mut UnlitCuller, draw_list: &mut DrawList) {
        let light = match self.blend {
            BlendMode::Shaded(_, light) if !self.glows => Some(light),
            _ => None,
        };
        if culler.may_show(&self.blit, light) {
            draw_list.blit(self.blit, self.blend);
        }
    }

    /// The part of the level that it shows at `pixel`, if it is opaque there.
    pub(super) fn pick(&self, atlas: &Atlas, pixel: IVec2) -> Option<Picked> {
        let Blit { texture, corner, size, rotation, mirrored } = self.blit;
        let half_pixels = 2 * (pixel - corner) + 1 - size;
        let subject = match self.subject? {
            Picked::Wall(cell, _) if half_pixels.x < 0 => Picked::Wall(cell, Side::South),
            subject => subject,
        };
        let offset = to_local(half_pixels, rotation.direction());
        is_opaque_at(atlas, texture, offset, 2 * size, mirrored).then_some(subject)
    }
}
