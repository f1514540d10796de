//! Drawing the touch controls.

use glam::IVec2;
use twinray_fixed::{FULL, Rgb};
use twinray_font::FontFace;
use twinray_grid::Rect;
use twinray_level::Words;
use twinray_scene::{BlendMode, Scene};

use super::layout::Circle;
use super::{Role, TouchControls, TouchLayout, TouchScreen};
use crate::play::ui::{Align, UiPainter, UiStyle};

/// The width in points of a pixel of a label's font, in hundredths.
const LABEL_SCALE: i32 = 135;

impl TouchControls {
    pub(in crate::play) fn paint(
        &self,
        scene: &mut Scene,
        style: &UiStyle,
        words: &Words,
        layout: &TouchLayout,
    ) {
        let unit = ((layout.in_frame(layout.pixels(LABEL_SCALE)) + 25) / 100).max(1);
        let ui = &mut UiPainter::new(scene, style, unit);
        for &button in layout.buttons() {
            let centre = round_control(ui, layout, layout.button(button), self.is_down(button));
            let label = &words[button.label()];
            let area = Rect::centred(
                centre,
                (FontFace::Plain.cell().with_x(style.font.width(label)) + 1) * unit,
            );
            ui.text(area, Align::Centre, ui.colours.bright, label);
        }
        if matches!(layout.screen, TouchScreen::Playing { .. }) {
            let (rest, finger) = (layout.stick(), self.finger(Role::Stick));
            let (centre, offset) =
                finger.map_or((rest.centre, IVec2::ZERO), |it| (it.start, it.position - it.start));
            let reach = offset * rest.radius / offset.length_squared().isqrt().max(rest.radius);
            round_control(ui, layout, Circle { centre, ..rest }, self.stick(layout).1);
            let knob = Circle { centre: centre + reach, radius: rest.radius * 2 / 5 };
            round_control(ui, layout, knob, finger.is_some());
        }
    }
}

/// Draws a translucent disc with a rim, and returns its centre in the frame.
fn round_control(
    ui: &mut UiPainter<'_>,
    layout: &TouchLayout,
    circle: Circle,
    is_lit: bool,
) -> IVec2 {
    let centre = (circle.centre - layout.shown.min).map(|part| layout.in_frame(part));
    let radius = layout.in_frame(circle.radius);
    let (rim, inside): (Rgb, Rgb) = if is_lit {
        (ui.colours.accent, ui.colours.accent)
    } else {
        (ui.colours.bright, ui.colours.background)
    };
    ui.draw_list.disc(centre, radius, BlendMode::Translucent(inside, FULL * 5 / 16));
    for inset in 0..ui.unit.min(radius) {
        ui.draw_list.ring(centre, radius - inset, BlendMode::Translucent(rim, FULL / 2));
    }
    centre
}
