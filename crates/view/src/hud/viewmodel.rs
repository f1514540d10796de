//! The viewmodel, which is the weapon in hand, and the screen flashes of a wound or a pickup.

use glam::IVec2;
use twinray_fixed::{Fixed, Rgb};
use twinray_game::{Player, Simulation};
use twinray_level::ThemeColours;
use twinray_scene::{BlendMode, Blit, DrawList, LightProbe};

use crate::assets::sheets::AtlasSheets;
use crate::lighting::cell_light::ambient;

/// The weapon's height, in hundredths of the frame's.
pub const WEAPON_HEIGHT_PERCENT: i32 = 55;
/// The least light on the weapon, so that the player can tell what they hold in the dark.
const MIN_LIGHT: Rgb = Rgb(0x58_5860);
/// How many bands the edge of a flash is made of.
const BANDS: i32 = 32;

/// Draws the weapon offset by `sway`, in the light at `eye`.
pub(super) fn weapon(
    draw_list: &mut DrawList,
    simulation: &Simulation,
    sheets: &AtlasSheets,
    eye: IVec2,
    sway: IVec2,
) {
    let (state, frame_size) = (simulation.state(), draw_list.size());
    let held = state.player.holding(&simulation.prepared().rules);
    let Some((_, sheet)) = held.and_then(|weapon| sheets.find(&weapon.sprite)) else { return };
    let firing = sheet.clip("fire").zip(state.player.attack_age.map(u64::from));
    let (clip, age) = firing.unwrap_or((sheet.clip_or_first(Some("idle")), state.level.clock));
    let placed = sheet.standing(frame_size.y.min(frame_size.x) * WEAPON_HEIGHT_PERCENT / 100);
    let anchor =
        frame_size.with_x(frame_size.x / 2) + sway.map(|part| Fixed(part).of(placed.size.y));
    let corner = anchor + placed.centre * IVec2::new(1, -1) - placed.size / 2;
    let blit = Blit::new(sheet.front(clip, age), corner, placed.size);
    let emissive = emissive_light(ambient(&simulation.prepared().level));
    draw_list.blit(blit, BlendMode::Shaded(Rgb(Rgb::WHITE.0 - emissive.0), LightProbe::Point(eye)));
    if emissive != Rgb::BLACK {
        draw_list.blit(blit, BlendMode::Add(emissive));
    }
}

/// The share of the weapon's colours that needs no light: how far the ambient light is below
/// [`MIN_LIGHT`].
fn emissive_light(ambient: Rgb) -> Rgb {
    Rgb(MIN_LIGHT.max(ambient).0 - ambient.0)
}

/// Colours the screen from its edges inward.
pub(super) fn flashes(draw_list: &mut DrawList, player: &Player, colours: &ThemeColours) {
    for (ticks, colour, [middle, edge]) in [
        (player.pickup_flash, colours.pickup_flash, [28, 140]),
        (player.damage_flash, colours.hurt_flash, [26, 160]),
    ] {
        if ticks != 0 {
            let weights =
                [middle, edge].map(|it| it * ticks.min(Player::FLASH_TICKS) / Player::FLASH_TICKS);
            border(draw_list, colour, weights);
        }
    }
}

/// Moves the frame toward `colour`, by one weight in its middle and by another at its edge.
pub(super) fn border(draw_list: &mut DrawList, colour: Rgb, [middle, edge]: [u32; 2]) {
    let size = draw_list.size();
    let inset = |band: i32| size * band / (4 * BANDS);
    for band in 0..BANDS {
        let (outer, inner, depth) = (inset(band), inset(band + 1), (BANDS - band) as u32);
        let weight = middle + (edge - middle) * depth.pow(2) / (BANDS * BANDS) as u32;
        let (blend, thickness) = (BlendMode::Translucent(colour, weight), inner - outer);
        for y in [outer.y, size.y - inner.y] {
            draw_list.rectangle(outer.with_y(y), thickness.with_x(size.x - 2 * outer.x), blend);
        }
        for x in [outer.x, size.x - inner.x] {
            draw_list.rectangle(inner.with_x(x), thickness.with_y(size.y - 2 * inner.y), blend);
        }
    }
    draw_list.rectangle(
        inset(BANDS),
        size - 2 * inset(BANDS),
        BlendMode::Translucent(colour, middle),
    );
}
