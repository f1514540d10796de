//! What is drawn around the middle of the view: the crosshair, the use hint and the directions of
//! hits.

use glam::IVec2;
use twinray_fixed::wide::mul_shift;
use twinray_fixed::{Angle, FULL, Rgb, UNIT_BITS};
use twinray_font::FontFace;
use twinray_game::{Simulation, Usable};
use twinray_grid::Rect;
use twinray_level::{CrosshairShape, Word};
use twinray_scene::{BlendMode, Blit};

use super::icons::HudIcon;
use super::painter::{HudPainter, PROMPT_HEIGHT};

/// The ticks that the crosshair takes to close after a shot.
const KICK_TICKS: u32 = 12;
/// The ticks that the direction of a hit is shown for. It fades in the second half of them.
const HIT_TICKS: u64 = 60;
/// The distance of a hit's arrow from the middle, and its size.
const HIT_RADIUS: i32 = 56;
const HIT_ARROW: IVec2 = IVec2::new(14, 28);
/// How far below the middle the use hint is.
const HINT_DROP: i32 = 34;

/// Draws the crosshair, `attack_age` ticks after a shot. It is exactly centred, and has a dark
/// outline so that it shows against anything.
pub(super) fn crosshair(painter: &mut HudPainter<'_>, attack_age: Option<u32>) {
    let (unit, frame, theme) = (painter.unit, painter.draw_list.size(), painter.theme);
    let (style, side) = (&theme.crosshair, theme.crosshair.size * unit);
    let centred = |size: IVec2| Rect::from_size((frame - size) / 2, size);
    if theme.fit(painter.draw_list, &style.picture, centred(IVec2::splat(side))) {
        return;
    }
    let kick = attack_age.map_or(0, |age| KICK_TICKS.saturating_sub(age) as i32) * unit / 4;
    let (length, outline) = ((side / 4).max(1), BlendMode::Translucent(Rgb::BLACK, FULL * 3 / 4));
    for (border, blend) in [((unit + 1) / 2, outline), (0, BlendMode::Solid(style.colour))] {
        match style.shape {
            CrosshairShape::Hidden => {}
            CrosshairShape::Dot => {
                painter.draw_list.disc(frame / 2, (side / 8).max(1) + border, blend);
            }
            CrosshairShape::Cross => {
                let reach = (side - length) / 2 + kick;
                let lines = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
                    .map(|way| centred(way.abs() * (length - unit) + unit).translated(way * reach));
                for line in lines.into_iter().chain([centred(IVec2::splat(unit))]) {
                    painter.draw_list.rectangle(line.min - border, line.size() + 2 * border, blend);
                }
            }
        }
    }
}

/// Draws an arrow toward each recent one of `hits`, where up is the direction `facing`.
pub(super) fn hit_directions(
    painter: &mut HudPainter<'_>,
    hits: &[(Angle, u64)],
    facing: Angle,
    clock: u64,
) {
    let (size, middle) = (HIT_ARROW * painter.unit, painter.draw_list.size() / 2);
    for &(from, tick) in hits.iter().filter(|_| painter.theme.hud.hit_direction) {
        let left = (tick + HIT_TICKS).saturating_sub(clock);
        let weight = (2 * left * u64::from(FULL) / HIT_TICKS).min(FULL.into()) as u32;
        let rotation = from - facing - Angle::QUARTER;
        let outward = |part: i32| mul_shift(part, HIT_RADIUS * painter.unit, UNIT_BITS);
        let corner = middle + rotation.direction().map(outward) - size / 2;
        if weight != 0 {
            let arrow = Blit::new(painter.texture(HudIcon::Arrow), corner, size);
            let blend = painter.blend(painter.colours.danger, weight);
            painter.draw_list.blit(Blit { rotation, ..arrow }, blend);
        }
    }
}

/// Says what `key` would do, if something that can be used is in reach.
pub(super) fn use_hint(painter: &mut HudPainter<'_>, simulation: &Simulation, key: &str) {
    let action = match simulation.usable().filter(|_| painter.theme.hud.use_hint && !key.is_empty())
    {
        Some(Usable::Door) => Word::HintOpen,
        Some(Usable::Talker) => Word::HintTalk,
        Some(Usable::Thing) => Word::HintUse,
        None => return,
    };
    let (at, font) = (painter.size() / 2 + IVec2::Y * HINT_DROP, painter.font(FontFace::Plain));
    let width = font.width(key) + font.width(&painter.words[action]) + 17;
    let size = IVec2::new(width, PROMPT_HEIGHT + 5);
    painter.panel(at - IVec2::new(size.x / 2, 3), size, &painter.theme.hud.panel);
    painter.prompt(at, 1, key, action);
}
