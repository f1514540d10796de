//! The colour picker, and the swatch that opens it.

mod eyedropper;
mod shade;

use glam::{Vec2, vec2};
use imgui::{StyleColor, Ui};
use twinray_fixed::Rgb;

use super::button::tip;
use super::memory::remember;
use super::paint::{BLACK, Ink, Pen, Rect, WHITE, faded, ink, mouse, surface};
use super::row::abreast;
use super::{Host, number_field, set};
use eyedropper::Eyedropper;
use shade::{Shade, hex, parse_hex};

const PRESETS: [(u32, &str); 16] = [
    (0xff_ffff, "White"),
    (0xb0_b0b0, "Light grey"),
    (0x58_5858, "Dark grey"),
    (0x00_0000, "Black"),
    (0xff_9329, "Candle"),
    (0xff_b060, "Torch"),
    (0xff_f1d8, "Daylight"),
    (0x9c_b4e8, "Moonlight"),
    (0xf0_4838, "Red"),
    (0x80_1010, "Blood"),
    (0xf0_c850, "Gold"),
    (0x48_d060, "Green"),
    (0x40_d8d0, "Turquoise"),
    (0x48_88f8, "Blue"),
    (0xa8_60f0, "Violet"),
    (0x70_5038, "Earth"),
];
/// The sides of the square and the length of a slider, in ems.
const SQUARE: f32 = 12.0;
const SLIDER: f32 = 11.0;

/// A bare swatch that opens the picker.
pub fn colour_field(ui: &Ui, host: &dyn Host, colour: &mut Rgb, alpha: Option<&mut u8>) -> bool {
    let pen = Pen::new(ui);
    let rect = surface(ui, "swatch", vec2(ui.calc_item_width(), ui.frame_height()));
    if ui.is_item_deactivated() && ui.is_item_hovered() {
        ui.open_popup("picker");
    }
    let opacity = alpha.as_deref().copied();
    let ground =
        if ui.is_item_hovered() { StyleColor::FrameBgHovered } else { StyleColor::FrameBg };
    pen.fill(rect, pen.style(ground));
    let chip = Rect::sized(rect.min, rect.size().min(vec2((pen.em * 3.5).round(), f32::MAX)));
    swatch(pen, chip.inset(Vec2::splat(2.0)), *colour, opacity.unwrap_or(u8::MAX));
    let start = chip.at(1.0, 0.5) + Vec2::X * pen.em * 0.4;
    pen.within(rect).text(start, [0.0, 0.5], pen.style(StyleColor::Text), &hex(*colour, opacity));
    ui.begin_popup("picker").is_some_and(|_popup| colour_picker(ui, host, colour, alpha))
}

/// Solid on the left, and as transparent as it is on the right.
fn swatch(pen: Pen<'_>, rect: Rect, colour: Rgb, alpha: u8) {
    pen.fill(rect, ink(colour, u8::MAX));
    if alpha < u8::MAX {
        let right = Rect { min: rect.at(0.6, 0.0).round(), ..rect };
        pen.chequers(right);
        pen.fill(right, ink(colour, alpha));
    }
    pen.outline(rect, pen.faint());
}

#[derive(Default)]
struct Picker {
    shade: Shade,
    eyedropper: Eyedropper,
    /// The colour when it came into sight.
    first: (Rgb, u8),
    frame: i32,
}

/// Every way to choose a colour, and its alpha if it has one.
fn colour_picker(ui: &Ui, host: &dyn Host, colour: &mut Rgb, mut alpha: Option<&mut u8>) -> bool {
    let before = (*colour, alpha.as_deref().copied().unwrap_or(u8::MAX));
    remember(ui, |picker: &mut Picker| {
        if std::mem::replace(&mut picker.frame, ui.frame_count()) + 1 != ui.frame_count() {
            (picker.first, picker.eyedropper) = (before, Eyedropper::default());
        }
        picker.shade.follow(*colour);
        // The eyedropper's click must not also work what it lands on, nor may that be dimmed.
        let solid = ui.push_style_var(imgui::StyleVar::Alpha(1.0));
        let disabled = ui.begin_disabled(picker.eyedropper.is_in_hand);
        ui.group(|| {
            if square(ui, &mut picker.shade) {
                *colour = picker.shade.rgb();
            }
            comparison(ui, picker.first, colour, alpha.as_deref_mut());
        });
        ui.same_line();
        let _right = ui.begin_group();
        rgba_sliders(ui, colour, alpha.as_deref_mut());
        picker.shade.follow(*colour);
        ui.spacing();
        if hsl_sliders(ui, &mut picker.shade, before.1) {
            *colour = picker.shade.rgb();
        }
        ui.spacing();
        presets(ui, colour);
        hex_field(ui, colour, alpha.as_deref_mut());
        disabled.end();
        solid.pop();
        ui.same_line();
        *colour = picker.eyedropper.show(ui, host).unwrap_or(*colour);
    });
    before != (*colour, alpha.map_or(u8::MAX, |alpha| *alpha))
}

fn square(ui: &Ui, shade: &mut Shade) -> bool {
    let pen = Pen::new(ui);
    let rect = surface(ui, "square", Vec2::splat((pen.em * SQUARE).round()));
    if ui.is_item_active() {
        let part = rect.part(mouse(ui));
        shade.set_square(vec2(part.x, 1.0 - part.y));
    }
    let pure = ink(Shade::of_hsl([shade.hsl[0], 1.0, 0.5]).rgb(), u8::MAX);
    pen.blend(rect, [WHITE, pure, pure, WHITE]);
    pen.blend(rect, [[0.0; 4], [0.0; 4], BLACK, BLACK]);
    let place = rect.at(shade.square().x, 1.0 - shade.square().y);
    pen.ring(place, pen.em * 0.35 + 1.5, BLACK);
    pen.ring(place, pen.em * 0.35, WHITE);
    ui.is_item_active()
}

fn comparison(ui: &Ui, first: (Rgb, u8), colour: &mut Rgb, alpha: Option<&mut u8>) {
    let pen = Pen::new(ui);
    let size = vec2((pen.em * SQUARE / 2.0).round(), ui.frame_height() * 1.5);
    let mut opacity = alpha.as_deref().copied().unwrap_or(u8::MAX);
    swatch(pen, surface(ui, "before", size), first.0, first.1);
    tip(ui, "The colour that it was. Click to go back to it.");
    if ui.is_item_activated() {
        (*colour, opacity) = first;
        alpha.map(|alpha| set(alpha, opacity));
    }
    ui.same_line_with_spacing(0.0, 0.0);
    ui.dummy(size.to_array());
    swatch(pen, Rect::of_item(ui), *colour, opacity);
}

fn rgba_sliders(ui: &Ui, colour: &mut Rgb, alpha: Option<&mut u8>) {
    let opacity = alpha.as_deref().copied().unwrap_or(u8::MAX);
    let level = |part: f32| (part * 255.0).round() as u8;
    for (index, name) in ["R", "G", "B"].into_iter().enumerate() {
        let channels = colour.channels();
        let with = |part: f32| {
            let mut channels = channels;
            channels[index] = level(part).into();
            Rgb::from_channels(channels)
        };
        let part = channels[index] as f32 / 255.0;
        *colour = slider(ui, name, part, (255, ""), |part| ink(with(part), opacity))
            .map_or(*colour, with);
    }
    if let Some(alpha) = alpha {
        let part = f32::from(*alpha) / 255.0;
        *alpha = slider(ui, "A", part, (255, ""), |part| ink(*colour, level(part)))
            .map_or(*alpha, level);
    }
}

fn hsl_sliders(ui: &Ui, shade: &mut Shade, opacity: u8) -> bool {
    let mut is_moved = false;
    let sliders = [("H", (360, "°")), ("S", (100, "%")), ("L", (100, "%"))];
    for (index, (name, scale)) in sliders.into_iter().enumerate() {
        let ink_at = |part: f32| {
            let mut hsl = shade.hsl;
            hsl[index] = part;
            ink(Shade::of_hsl(hsl).rgb(), opacity)
        };
        if let Some(part) = slider(ui, name, shade.hsl[index], scale, ink_at) {
            (shade.hsl[index], is_moved) = (part, true);
        }
    }
    is_moved
}

/// A track painted with what it would give, and a number from 0 to `top`. Returns a new `part`.
fn slider(
    ui: &Ui,
    name: &str,
    part: f32,
    (top, unit): (i32, &str),
    ink_at: impl Fn(f32) -> Ink,
) -> Option<f32> {
    let (_id, pen) = (ui.push_id(name), Pen::new(ui));
    ui.dummy([pen.em * 0.8, ui.frame_height()]);
    pen.text(Rect::of_item(ui).at(0.0, 0.5), [0.0, 0.5], pen.style(StyleColor::Text), name);
    abreast(ui);
    let whole = surface(ui, "track", vec2((pen.em * SLIDER).round(), ui.frame_height()));
    let track = whole.inset(vec2(0.0, (pen.em * 0.15).round()));
    let slid = ui.is_item_active().then(|| track.part(mouse(ui)).x);
    pen.chequers(track);
    // Twelve steps put a corner on each turn of the hue and of the lightness.
    pen.ramp(track, 12, ink_at);
    let part = slid.unwrap_or(part);
    let thumb = Rect::around(whole.at(part, 0.5).round(), vec2(2.0, whole.size().y / 2.0 - 1.0));
    pen.fill(thumb.inset(Vec2::NEG_ONE), faded(BLACK, 0.8));
    pen.fill(thumb, WHITE);
    ui.same_line();
    ui.set_next_item_width(pen.em * 3.6);
    let mut number = (part * top as f32).round() as i32;
    number_field(ui, "number", &mut number, 0..=top, unit)
        .then(|| number as f32 / top as f32)
        .or(slid)
}

fn presets(ui: &Ui, colour: &mut Rgb) {
    let pen = Pen::new(ui);
    for (index, (preset, name)) in PRESETS.into_iter().enumerate() {
        if index > 0 {
            ui.same_line_with_spacing(0.0, 0.0);
        }
        let rect = surface(ui, name, vec2(pen.em.round(), ui.frame_height())).inset(Vec2::ONE);
        tip(ui, name);
        if ui.is_item_activated() {
            *colour = Rgb(preset);
        }
        swatch(pen, rect, Rgb(preset), u8::MAX);
    }
}

fn hex_field(ui: &Ui, colour: &mut Rgb, alpha: Option<&mut u8>) {
    let mut text = hex(*colour, alpha.as_deref().copied());
    ui.set_next_item_width(ui.current_font_size() * 7.0);
    if ui.input_text("##hex", &mut text).auto_select_all(true).build()
        && let Some((typed, opacity)) = parse_hex(&text)
    {
        *colour = typed;
        alpha.zip(opacity).map(|(alpha, opacity)| set(alpha, opacity));
    }
    tip(ui, "Three, six or eight hexadecimal digits");
}
