//! The status display: health, ammunition, the weapon, keys, items, the score and enemies' health
//! bars.

use glam::IVec2;
use twinray_fixed::{FULL, Rgb};
use twinray_font::FontFace::{Bold, Plain};
use twinray_game::Player;
use twinray_level::{HudElement, HudMeter, HudPlace, Rules, Weapon};

use super::icons::{HudIcon, ICON};
use super::layout::HudLayout;
use super::painter::{HudPainter, MARGIN, TextStyle};

/// The height of a panel that has a gauge.
const HEIGHT: i32 = 24;
/// The narrowest that a meter or the weapon's panel is.
const WIDTH: i32 = 62;
/// The height of a badge, which is a panel of one line.
const BADGE: i32 = 15;
/// The side of a sprite that is shown as an icon.
const SPRITE: i32 = 11;
/// The most of a weapon's label that is shown.
const WIDEST_LABEL: i32 = 120;
/// The size of the mark for one filled weapon slot, and the distance from one to the next.
const SLOT: IVec2 = IVec2::new(3, 7);
const SLOT_PITCH: i32 = 5;
/// The width of an enemy's health bar, and the most of those that are shown.
const BAR_WIDTH: i32 = 160;
const MAX_BARS: usize = 3;

/// Draws each element where the theme puts it. The first in a place is nearest to the frame's edge.
pub(super) fn draw(
    painter: &mut HudPainter<'_>,
    layout: &mut HudLayout,
    player: &Player,
    rules: &Rules,
    clock: u64,
) {
    let (hud, held) = (&painter.theme.hud, player.holding(rules));
    let health = [player.health.max(0), rules.player.max_health];
    let is_low = health[0] <= health[1] / 4;
    let beat = if is_low && clock % 40 < 10 { FULL / 2 } else { 0 };
    meter(painter, layout, (&hud.health, HudIcon::Heart), health, is_low, beat);
    if let Some(Weapon { ammo: Some(kind), cost, .. }) = held {
        let rounds = [&player.ammo, &rules.ammo].map(|table| table.get(kind).copied().unwrap_or(0));
        meter(painter, layout, (&hud.ammo, HudIcon::Rounds), rounds, rounds[0] < *cost, 0);
    }
    score(painter, layout, player.score);
    held.into_iter().for_each(|held| weapon(painter, layout, player, held, rules));
    keys(painter, layout, player, rules);
    items(painter, layout, player, rules);
}

/// Draws the panel of `element`, and returns its corner unless it is hidden.
fn panel(
    painter: &mut HudPainter<'_>,
    layout: &mut HudLayout,
    element: HudElement,
    size: IVec2,
) -> Option<IVec2> {
    layout.add(element, size).inspect(|&at| painter.panel(at, size, &painter.theme.hud.panel))
}

/// Draws the sprite of `style`, or else the `built_in` icon in `colour`.
fn icon(
    painter: &mut HudPainter<'_>,
    (style, built_in): (&HudMeter, HudIcon),
    corner: IVec2,
    colour: Rgb,
) {
    match painter.theme.sheet(&style.icon) {
        Some(sheet) => painter.sprite(sheet, corner - 1, SPRITE, painter.theme.tick),
        None => painter.icon(built_in, corner, colour),
    }
}

/// An icon and a figure, over a gauge. `beat` is the weight of white in the icon and the gauge.
fn meter(
    painter: &mut HudPainter<'_>,
    layout: &mut HudLayout,
    (style, built_in): (&HudMeter, HudIcon),
    amount: [i32; 2],
    is_low: bool,
    beat: u32,
) {
    let width = WIDTH.max(painter.figure_width(Bold, amount[0].max(amount[1])) + ICON.x + 14);
    let size = IVec2::new(width, HEIGHT);
    let Some(corner) = panel(painter, layout, style.element, size) else { return };
    let colour = style.colour.mix(Rgb::WHITE, beat);
    icon(painter, (style, built_in), corner + IVec2::new(5, 4), colour);
    let figure =
        TextStyle::bold(if is_low { painter.colours.danger } else { painter.colours.text });
    painter.write(corner + IVec2::new(width - 5, 2), figure.flush_right(), amount[0]);
    let gauge = IVec2::new(width - 10, 3);
    painter.gauge(corner + IVec2::new(5, 17), gauge, amount.map(i64::from), colour);
}

fn score(painter: &mut HudPainter<'_>, layout: &mut HudLayout, score: i32) {
    let style = &painter.theme.hud.score;
    let size = IVec2::new(painter.figure_width(Plain, score) + ICON.x + 11, BADGE);
    let Some(corner) = panel(painter, layout, style.element, size) else { return };
    icon(painter, (style, HudIcon::Coin), corner + IVec2::new(4, 3), style.colour);
    let text = TextStyle::plain(painter.colours.text);
    painter.write(corner + IVec2::new(ICON.x + 8, 3), text, score);
}

/// The label of the weapon in hand and, if there are several, a mark for each filled slot. They are
/// not numbers, which would be read as rounds.
fn weapon(
    painter: &mut HudPainter<'_>,
    layout: &mut HudLayout,
    player: &Player,
    held: &Weapon,
    rules: &Rules,
) {
    let owned = rules.weapons.iter().filter(|(name, _)| player.weapons.contains(*name));
    let slots = owned.fold(0_u32, |slots, (_, weapon)| slots | 1 << weapon.slot.min(9));
    let slots = if slots.is_power_of_two() { 0 } else { slots };
    let label = painter.font(Plain).clipped(&held.label, WIDEST_LABEL);
    let marks = slots.count_ones() as i32 * SLOT_PITCH;
    let size = IVec2::new(WIDTH.max(painter.font(Plain).width(label) + marks + 12), BADGE);
    let Some(corner) = panel(painter, layout, painter.theme.hud.weapon, size) else { return };
    let colours = painter.colours;
    painter.write(corner + IVec2::new(5, 3), TextStyle::plain(colours.text), label);
    for (nth, slot) in (0..).zip((0..=9).filter(|slot| slots >> slot & 1 != 0)) {
        let (colour, weight) =
            if slot == held.slot { (colours.accent, FULL) } else { (colours.faint, FULL * 3 / 8) };
        let at = corner + IVec2::new(size.x - marks - 3 + nth * SLOT_PITCH, 4);
        painter.fill(at, SLOT, colour, weight);
    }
}

/// Draws `count` badges of one `width` in rows of `columns`, and returns the corner of each.
fn badges(
    painter: &mut HudPainter<'_>,
    layout: &mut HudLayout,
    element: HudElement,
    [count, columns]: [i32; 2],
    width: i32,
) -> impl Iterator<Item = IVec2> + use<> {
    let (size, columns) = (IVec2::new(width, BADGE), columns.min(count).max(1));
    let grid = IVec2::new(columns, (count + columns - 1) / columns);
    let first = (count > 0).then(|| layout.add(element, grid * (size + 1) - 1)).flatten();
    let corners = first.into_iter().flat_map(move |first| {
        (0..count).map(move |nth| first + IVec2::new(nth % columns, nth / columns) * (size + 1))
    });
    corners.clone().for_each(|corner| painter.panel(corner, size, &painter.theme.hud.panel));
    corners
}

/// Each kind of key that the player has, in rows that take up to a third of the frame's width.
fn keys(painter: &mut HudPainter<'_>, layout: &mut HudLayout, player: &Player, rules: &Rules) {
    let count_of = |name: &String| player.keys.iter().filter(|key| *key == name).count() as i32;
    let held = rules.keys.iter().map(|(name, kind)| (kind, count_of(name))).filter(|it| it.1 > 0);
    let most = held.clone().map(|(_, count)| count).max().unwrap_or(0);
    let width = BADGE + if most > 1 { painter.figure_width(Plain, most) + 2 } else { 0 };
    let grid = [held.clone().count() as i32, (painter.size().x / 3 - MARGIN) / (width + 1)];
    let corners = badges(painter, layout, painter.theme.hud.keys, grid, width);
    for (corner, (kind, count)) in corners.zip(held) {
        match painter.theme.sheet(&painter.theme.hud.key_icon) {
            Some(sheet) => painter.tinted_sprite(sheet, corner + 2, SPRITE, 0, kind.colour),
            None => painter.icon(HudIcon::Key, corner + 3, kind.colour),
        }
        if count > 1 {
            let text = TextStyle::plain(painter.colours.text);
            painter.write(corner + IVec2::new(BADGE, 3), text, count);
        }
    }
}

/// Each item that the player carries, with its count, in columns that take up to half of the
/// frame's height.
fn items(painter: &mut HudPainter<'_>, layout: &mut HudLayout, player: &Player, rules: &Rules) {
    let most = player.items.values().copied().max().unwrap_or(0);
    let width = BADGE + painter.figure_width(Plain, most) + 5;
    let rows = (painter.size().y / 2 / (BADGE + 1)).max(1);
    let count = (player.items.len() as i32).min(painter.size().x / (width + 1) * rows);
    let grid = [count, (count + rows - 1) / rows];
    let corners = badges(painter, layout, painter.theme.hud.items, grid, width);
    for (corner, (name, count)) in corners.zip(&player.items) {
        if let Some(sheet) = rules.kinds.get(name).and_then(|it| painter.theme.sheet(&it.sprite)) {
            painter.sprite(sheet, corner + 2, SPRITE, 0);
        }
        let text = TextStyle::plain(painter.colours.text);
        painter.write(corner + IVec2::new(BADGE + 1, 3), text, count);
    }
}

/// Labelled bars at the top. Returns the first row that is free below them and a corner's badge.
pub(super) fn health_bars<'a>(
    painter: &mut HudPainter<'_>,
    layout: &mut HudLayout,
    bars: impl Iterator<Item = (&'a str, [i32; 2])>,
) -> i32 {
    let (colours, inner) = (painter.colours, BAR_WIDTH - 10);
    let element = HudElement { place: HudPlace::Top, offset: IVec2::ZERO };
    for (label, amount) in bars.take(MAX_BARS) {
        let size = IVec2::new(BAR_WIDTH, HEIGHT);
        let Some(corner) = panel(painter, layout, element, size) else { continue };
        let text = TextStyle::plain(colours.text).centred();
        painter.write_within(corner + IVec2::new(BAR_WIDTH / 2, 3), text, label, inner);
        let gauge = IVec2::new(inner, 5);
        painter.gauge(corner + IVec2::new(5, 15), gauge, amount.map(i64::from), colours.danger);
    }
    layout.below(HudPlace::Top).max(MARGIN + BADGE + 2) + 1
}
