//! The page that chooses the pixels that glow.

use twinray_fixed::Rgb;
use twinray_formats::GlowSettings;

use super::SheetContext;
use crate::widgets::button::{DrawnIcon, icon_button};
use crate::widgets::row::{reserve_buttons, same_line_tight};
use crate::widgets::{colour_field, note, row};

/// The brightness that is offered first.
const BRIGHT: u8 = 200;

pub(super) fn show(ctx: SheetContext<'_>, glow: &mut GlowSettings) {
    let ui = ctx.ui;
    note(ui, "What glows ignores light and fog. Click the image to make a colour glow.");
    let mut removed = None;
    for (index, colour) in glow.colours.iter_mut().enumerate() {
        let _id = ui.push_id_usize(index);
        row(ui, "Colour", "Pixels of about this colour glow.").with(|| {
            reserve_buttons(ui, 1);
            colour_field(ui, ctx.host, colour, None);
            same_line_tight(ui);
            if icon_button(ui, DrawnIcon::Remove, "Remove the colour", true) {
                removed = Some(index);
            }
        });
    }
    removed.map(|index| glow.colours.remove(index));
    if !glow.colours.is_empty() {
        let help = "How far a pixel's red, green and blue may each be from a colour's.";
        row(ui, "Tolerance", help).number(&mut glow.tolerance, 0..=u8::MAX);
    }
    let mut by_brightness = glow.above.is_some();
    if row(ui, "Bright pixels", "Every pixel that is bright enough glows.").flag(&mut by_brightness)
    {
        glow.above = by_brightness.then_some(BRIGHT);
    }
    if let Some(above) = &mut glow.above {
        let help = "The least brightness that glows. At 0, the whole image does.";
        row(ui, "From", help).number(above, 0..=u8::MAX);
    }
    let help = "How strong all the glow is.";
    row(ui, "Strength", help).unit("%").number(&mut glow.percent, 0..=100);
    if ctx.source.has_glow_map() {
        note(ui, "It has a glow map too, which these add to.");
    }
}

pub(super) fn add_colour(glow: &mut GlowSettings, colour: Rgb) {
    if !glow.colours.contains(&colour) && glow.colours.len() < GlowSettings::MAX_COLOURS {
        glow.colours.push(colour);
    }
}
