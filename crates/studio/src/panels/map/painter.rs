//! The drawing primitives of the map's gizmos.

use glam::Vec2;
use imgui::{DrawListMut, Ui};
use lucide_icons::Icon;
use twinray_fixed::Angle;
use twinray_grid::Rect;

use super::transform::MapTransform;
use crate::catalogue::Thumbnail;
use crate::theme::{self, Colour, with_alpha};

const SHADOW: Colour = [0.05, 0.05, 0.05, 0.85];

/// A painter of gizmos on the map.
pub(super) struct MapPainter<'a> {
    pub(super) ui: &'a Ui,
    pub(super) list: &'a DrawListMut<'a>,
    pub(super) transform: MapTransform,
}

/// The unit vector of `angle` on the map.
pub(super) fn direction_of(angle: Angle) -> Vec2 {
    angle.direction().as_vec2().normalize()
}

impl MapPainter<'_> {
    pub(super) fn line(&self, from: Vec2, to: Vec2, colour: Colour, thickness: f32) {
        self.list.add_line(from.to_array(), to.to_array(), colour).thickness(thickness).build();
    }

    pub(super) fn ring(&self, centre: Vec2, radius: f32, colour: Colour, thickness: f32) {
        if self.transform.shows(centre, radius) {
            self.list.add_circle(centre.to_array(), radius, colour).thickness(thickness).build();
        }
    }

    pub(super) fn disc(&self, centre: Vec2, radius: f32, colour: Colour) {
        self.list.add_circle(centre.to_array(), radius, colour).filled(true).build();
    }

    pub(super) fn fill(&self, [min, max]: [Vec2; 2], colour: Colour) {
        self.list.add_rect(min.to_array(), max.to_array(), colour).filled(true).build();
    }

    /// Outlines `area`, and fills it with an opacity of `alpha`.
    pub(super) fn area(&self, area: Rect, colour: Colour, alpha: f32) {
        let [min, max] = self.transform.corners(area);
        self.fill([min, max], with_alpha(colour, alpha));
        self.list.add_rect(min.to_array(), max.to_array(), colour).thickness(1.5).build();
    }

    /// A triangle with its point at `tip`.
    pub(super) fn arrowhead(&self, tip: Vec2, direction: Vec2, size: f32, colour: Colour) {
        let [left, right] =
            [1.0, -1.0].map(|side| tip - direction * size + direction.perp() * size * 0.6 * side);
        self.list
            .add_triangle(tip.to_array(), left.to_array(), right.to_array(), colour)
            .filled(true)
            .build();
    }

    /// An arrow that stops short of the gizmos at its ends.
    pub(super) fn link(&self, from: Vec2, to: Vec2, colour: Colour) {
        let (direction, gap) = (
            (to - from).normalize_or_zero(),
            self.transform.gizmo_radius().min(from.distance(to) / 4.0),
        );
        if self.transform.shows(from.midpoint(to), from.distance(to)) {
            self.line(from + direction * gap, to - direction * gap, SHADOW, 3.5);
            self.line(from + direction * gap, to - direction * gap, colour, 1.5);
            self.arrowhead(to - direction * (gap - 2.0), direction, 9.0, colour);
        }
    }

    /// An icon on a dark disc, or a dot when the map is zoomed out.
    pub(super) fn badge(&self, centre: Vec2, icon: Icon, colour: Colour) {
        if self.transform.zoom < 20.0 {
            let radius = self.transform.gizmo_radius().min(3.0);
            self.fill([centre - radius - 1.0, centre + radius + 1.0], SHADOW);
            return self.fill([centre - radius, centre + radius], colour);
        }
        self.disc(centre, 10.0, SHADOW);
        let glyph = icon.unicode().to_string();
        let corner = centre - Vec2::from(self.ui.calc_text_size(&glyph)) / 2.0;
        self.list.add_text(corner.round().to_array(), colour, glyph);
    }

    /// A thumbnail on a dark disc with a rim of `colour`.
    pub(super) fn sprite_badge(
        &self,
        centre: Vec2,
        thumbnail: Thumbnail,
        tint: Colour,
        colour: Colour,
    ) {
        let radius = self.transform.gizmo_radius();
        self.disc(centre, radius, SHADOW);
        self.ring(centre, radius, colour, 1.5);
        let half = thumbnail.size.as_vec2() * radius * 0.85 / thumbnail.size.max_element() as f32;
        self.list
            .add_image(thumbnail.id, (centre - half).to_array(), (centre + half).to_array())
            .col(tint)
            .build();
    }

    /// Text on a dark band of its own width, which can be read on any texture.
    pub(super) fn banded_text(&self, corner: Vec2, text: &str, colour: Colour) {
        let (corner, inset) = (corner.round(), Vec2::new(-1.0, 3.0));
        let end = corner + Vec2::from(self.ui.calc_text_size(text));
        self.fill([corner + inset, end - inset + Vec2::Y], with_alpha(SHADOW, 0.55));
        self.list.add_text(corner.to_array(), colour, text);
    }

    /// Text in a dark box.
    pub(super) fn caption(&self, corner: Vec2, text: &str) {
        self.label_box(corner, text, SHADOW);
    }

    pub(super) fn label_box(&self, corner: Vec2, text: &str, colour: Colour) {
        let (corner, padding) = (corner.round(), Vec2::new(6.0, 2.0));
        let end = corner + Vec2::from(self.ui.calc_text_size(text)) + 2.0 * padding;
        self.list
            .add_rect(corner.to_array(), end.to_array(), colour)
            .rounding(3.0)
            .filled(true)
            .build();
        self.list.add_text((corner + padding).to_array(), theme::rgb(0xf0f0f0), text);
    }

    /// The view cone of a camera at `eye`.
    pub(super) fn camera(&self, eye: Vec2, angle: Angle, colour: Colour) {
        let reach = self.transform.zoom.clamp(20.0, 60.0) * 1.3;
        let [left, right] = [-0.6, 0.6]
            .map(|turn| eye + direction_of(angle).rotate(Vec2::from_angle(turn)) * reach);
        self.list
            .add_triangle(
                eye.to_array(),
                left.to_array(),
                right.to_array(),
                with_alpha(colour, 0.16),
            )
            .filled(true)
            .build();
        [left, right].into_iter().for_each(|end| self.line(eye, end, with_alpha(colour, 0.6), 1.0));
        self.disc(eye, 3.0, colour);
    }
}
