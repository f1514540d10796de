//! The status display: health, ammunition, keys, items, score, enemies' health bars and the
//! crosshair.

use glam::IVec2;
use twinray_fixed::{FULL, Rgb};
use twinray_font::FontFace::{Bold, Plain};
use twinray_game::Player;
use twinray_level::{Rules, Weapon};
use twinray_scene::BlendMode;

use super::icons::{HudIcon, ICON};
use super::painter::{BLOOD, BRONZE, FAINT, GOLD, HudPainter, MARGIN, PARCHMENT, TextStyle};
use crate::assets::sheets::AtlasSheets;

/// The height of the plates in the bottom corners.
const HEIGHT: i32 = 24;
/// The narrowest that they are.
const WIDTH: i32 = 62;
/// The height of the score's plate, and of a key's.
const BADGE: i32 = 15;
const PLATE: u32 = 150;
const BRASS: Rgb = Rgb(0xe8_b870);
/// The most of a weapon's label that is shown.
const WIDEST_LABEL: i32 = 120;
/// The width of an enemy's health bar, and the most of those that are shown.
const BAR_WIDTH: i32 = 160;
const MAX_BARS: usize = 3;

pub(super) fn draw(painter: &mut HudPainter<'_>, player: &Player, rules: &Rules, clock: u64) {
    let size = painter.size();
    let top = size.y - MARGIN - HEIGHT;
    health(painter, IVec2::new(MARGIN, top), player.health, rules.player.max_health, clock);
    keys(painter, IVec2::new(MARGIN, top - BADGE - 2), player, rules);
    if let Some(held) = player.holding(rules) {
        weapon(painter, IVec2::new(size.x - MARGIN, top), player, held, rules);
    }
    let badge = IVec2::new(painter.figure_width(Plain, player.score) + ICON.x + 11, BADGE);
    painter.plate(IVec2::splat(MARGIN), badge, PLATE);
    painter.icon(HudIcon::Coin, MARGIN + IVec2::new(4, 3), GOLD);
    painter.write(MARGIN + IVec2::new(ICON.x + 8, 3), TextStyle::plain(PARCHMENT), player.score);
}

fn health(painter: &mut HudPainter<'_>, corner: IVec2, health: i32, most: i32, clock: u64) {
    let health = health.max(0);
    let is_low = health <= most / 4;
    let beat = if is_low && clock % 40 < 10 { 128 } else { 0 };
    let style = TextStyle::bold(if is_low { BLOOD } else { PARCHMENT });
    meter(painter, corner, [health, most], (HudIcon::Heart, BLOOD.mix(Rgb::WHITE, beat)), style);
}

/// An icon and a figure, over a gauge.
fn meter(
    painter: &mut HudPainter<'_>,
    corner: IVec2,
    amount: [i32; 2],
    (icon, colour): (HudIcon, Rgb),
    style: TextStyle,
) {
    let width = meter_width(painter, amount);
    painter.plate(corner, IVec2::new(width, HEIGHT), PLATE);
    painter.icon(icon, corner + IVec2::new(5, 4), colour);
    painter.write(corner + IVec2::new(width - 5, 2), style.flush_right(), amount[0]);
    painter.gauge(
        corner + IVec2::new(5, 17),
        IVec2::new(width - 10, 3),
        amount.map(i64::from),
        colour,
    );
}

fn meter_width(painter: &HudPainter<'_>, [part, whole]: [i32; 2]) -> i32 {
    WIDTH.max(painter.figure_width(Bold, part.max(whole)) + ICON.x + 14)
}

/// Each kind of key that the player has, in as many rows as they need.
fn keys(painter: &mut HudPainter<'_>, first: IVec2, player: &Player, rules: &Rules) {
    let mut corner = first;
    for (name, kind) in &rules.keys {
        let count = player.keys.iter().filter(|key| *key == name).count() as i32;
        if count == 0 {
            continue;
        }
        let figure = if count > 1 { painter.figure_width(Plain, count) + 2 } else { 0 };
        let size = IVec2::new(BADGE + figure, BADGE);
        if corner.x + size.x > painter.size().x / 3 {
            corner = IVec2::new(first.x, corner.y - BADGE - 1);
        }
        painter.plate(corner, size, PLATE);
        painter.icon(HudIcon::Key, corner + 3, kind.colour);
        if count > 1 {
            painter.write(corner + IVec2::new(BADGE, 3), TextStyle::plain(PARCHMENT), count);
        }
        corner.x += size.x + 1;
    }
}

/// Each item that the player carries, with its count, in columns under the score.
pub(super) fn items(
    painter: &mut HudPainter<'_>,
    player: &Player,
    rules: &Rules,
    sheets: &AtlasSheets,
) {
    let widest =
        player.items.values().map(|&count| painter.figure_width(Plain, count)).max().unwrap_or(0);
    let size = IVec2::new(BADGE + widest + 5, BADGE);
    let (step, rows) = (size + 1, (painter.size().y / 2 / (BADGE + 1)).max(1));
    let places =
        (0..painter.size().x / step.x * rows).map(|at| IVec2::new(at / rows, 1 + at % rows));
    for (place, (name, count)) in places.zip(&player.items) {
        let corner = MARGIN + place * step;
        painter.plate(corner, size, PLATE);
        if let Some((_, sheet)) =
            rules.kinds.get(name).and_then(|kind| sheets.find(kind.sprite.as_deref()?))
        {
            painter.sprite(sheet, corner + 2, BADGE - 4, 0);
        }
        painter.write(corner + IVec2::new(BADGE + 1, 3), TextStyle::plain(PARCHMENT), count);
    }
}

/// Labelled bars at the top. Returns the first row that is free below them and the score.
pub(super) fn health_bars<'a>(
    painter: &mut HudPainter<'_>,
    bars: impl Iterator<Item = (&'a str, [i32; 2])>,
) -> i32 {
    let mut corner = IVec2::new((painter.size().x - BAR_WIDTH) / 2, MARGIN);
    for (label, amount) in bars.take(MAX_BARS) {
        painter.plate(corner, IVec2::new(BAR_WIDTH, HEIGHT), PLATE);
        painter.write_within(
            corner + IVec2::new(BAR_WIDTH / 2, 3),
            TextStyle::plain(PARCHMENT).centred(),
            label,
            BAR_WIDTH - 10,
        );
        painter.gauge(
            corner + IVec2::new(5, 15),
            IVec2::new(BAR_WIDTH - 10, 5),
            amount.map(i64::from),
            BLOOD,
        );
        corner.y += HEIGHT + 1;
    }
    corner.y.max(MARGIN + BADGE + 1) + 2
}

/// The rounds of the weapon in hand, and above them its label and the slots that are filled. `end`
/// is the top right corner of its plate.
fn weapon(
    painter: &mut HudPainter<'_>,
    mut end: IVec2,
    player: &Player,
    held: &Weapon,
    rules: &Rules,
) {
    if let Some(kind) = &held.ammo {
        let amount = [&player.ammo, &rules.ammo].map(|table| table.get(kind).copied().unwrap_or(0));
        let style = TextStyle::bold(if amount[0] < held.cost { BLOOD } else { PARCHMENT });
        meter(
            painter,
            end - IVec2::X * meter_width(painter, amount),
            amount,
            (HudIcon::Rounds, BRASS),
            style,
        );
    } else {
        end.y += HEIGHT + 2;
    }
    let owned = rules.weapons.iter().filter(|(name, _)| player.weapons.contains(*name));
    let slots = owned.fold(0_u32, |slots, (_, weapon)| slots | 1 << weapon.slot.min(9));
    let label = painter.font(Plain).clipped(&held.label, WIDEST_LABEL);
    let slot_width = painter.figure_width(Plain, 0) + 2;
    let figures = slots.count_ones() as i32 * slot_width;
    let size = IVec2::new(WIDTH.max(painter.font(Plain).width(label) + figures + 12), BADGE);
    let corner = end - size - IVec2::Y * 2;
    painter.plate(corner, size, PLATE);
    painter.write(corner + IVec2::new(5, 3), TextStyle::plain(PARCHMENT), label);
    let mut at = corner + IVec2::new(size.x - figures - 2, 3);
    for slot in (0..=9).filter(|slot| slots >> slot & 1 != 0) {
        let colour = if slot == held.slot { GOLD } else { FAINT.mix(BRONZE, 128).dim(170) };
        painter.write(at, TextStyle::plain(colour), slot);
        at.x += slot_width;
    }
}

/// Four ticks, which spread as the weapon fires. It is finer than the rest, and exactly centred.
pub(super) fn crosshair(painter: &mut HudPainter<'_>, swing: Option<u32>) {
    let (unit, size) = (painter.unit, painter.draw_list.size());
    let kick = swing.map_or(0, |age| 12 - age.min(12) as i32);
    let (gap, length) = (unit * (8 + kick) / 4, 3 * unit);
    for (border, blend) in [
        (1, BlendMode::Translucent(Rgb::BLACK, 90)),
        (0, BlendMode::Translucent(PARCHMENT, FULL * 7 / 8)),
    ] {
        for along in IVec2::AXES {
            let thickness = (2 * unit + 1) / 3;
            let (tick, middle) = (along * (length - thickness) + thickness, (size - thickness) / 2);
            for offset in [-gap - length, thickness + gap] {
                painter.draw_list.rectangle(
                    middle + along * offset - border,
                    tick + 2 * border,
                    blend,
                );
            }
        }
    }
}
