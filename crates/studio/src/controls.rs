//! The controls that panels and modals share: icon buttons, list entries, cards and image pickers.

use glam::{Vec2, vec2};
use imgui::{StyleColor, Ui};
use lucide_icons::Icon;
use twinray_formats::AssetKind;

use crate::catalogue::{AssetCatalogue, Thumbnail};
use crate::theme::{self, Colour};
use crate::widgets::{filter_field, note, tooltip};

/// The size of a card.
pub(crate) const CARD: Vec2 = vec2(84.0, 92.0);

/// Whether Ctrl, or on a Mac Command, is down.
pub(crate) fn has_command(ui: &Ui) -> bool {
    ui.io().key_ctrl || ui.io().key_super
}

pub(crate) fn icon_button(ui: &Ui, icon: Icon, help: &str) -> bool {
    tool_button(ui, icon, "", help, false)
}

/// A flat button with an icon and perhaps a label, which is blue while it `is_on`.
pub(crate) fn tool_button(ui: &Ui, icon: Icon, label: &str, help: &str, is_on: bool) -> bool {
    let colour = if is_on { theme::ACCENT } else { theme::CLEAR };
    let _face = ui.push_style_color(StyleColor::Button, colour);
    let _hover = is_on.then(|| ui.push_style_color(StyleColor::ButtonHovered, colour));
    let is_pressed = ui.button(captioned(icon, label));
    tooltip(ui, help);
    is_pressed
}

/// A button label with an icon in front.
pub(crate) fn captioned(icon: Icon, label: &str) -> String {
    format!("{}  {label}", icon.unicode()).trim_end().into()
}

/// Stays on the line if `width` more fits there.
pub(crate) fn same_line_or_wrap(ui: &Ui, width: f32) {
    ui.same_line_with_spacing(0.0, 2.0);
    if ui.content_region_avail()[0] < width {
        ui.new_line();
    }
}

/// A vertical separator between groups of buttons.
pub(crate) fn divider(ui: &Ui) {
    ui.same_line_with_spacing(0.0, 2.0);
    let corner = Vec2::from(ui.cursor_screen_pos()) + vec2(4.0, 3.0);
    fill(ui, corner, vec2(1.0, ui.frame_height() - 6.0), theme::rgb(0x484848), 0.0);
    ui.dummy([9.0, ui.frame_height()]);
}

fn fill(ui: &Ui, corner: Vec2, size: Vec2, colour: Colour, rounding: f32) {
    let list = ui.get_window_draw_list();
    list.add_rect(corner.to_array(), (corner + size).to_array(), colour)
        .rounding(rounding)
        .filled(true)
        .build();
}

/// A list entry. Its text is drawn separately, because imgui would cut a label short at `##`.
pub(crate) fn entry(ui: &Ui, icon: Icon, text: &str, is_selected: bool) -> bool {
    tinted_entry(ui, icon, theme::DIM, text, is_selected)
}

pub(crate) fn tinted_entry(
    ui: &Ui,
    icon: Icon,
    tint: Colour,
    text: &str,
    is_selected: bool,
) -> bool {
    let [x, y] = ui.cursor_screen_pos();
    let _selected = ui.push_style_color(StyleColor::Header, theme::ACCENT);
    let _hovered =
        is_selected.then(|| ui.push_style_color(StyleColor::HeaderHovered, theme::ACCENT));
    let is_clicked =
        ui.selectable_config("##entry").selected(is_selected).close_popups(false).build();
    let list = ui.get_window_draw_list();
    list.add_text(
        [x + 2.0, y],
        if is_selected { theme::TEXT } else { tint },
        icon.unicode().to_string(),
    );
    list.add_text([x + 26.0, y], theme::TEXT, text.lines().next().unwrap_or_default());
    is_clicked
}

/// Draws `thumbnail` as large as fits a square.
fn draw_thumbnail(ui: &Ui, thumbnail: Thumbnail, corner: Vec2, side: f32, tint: Colour) {
    let size = thumbnail.size.as_vec2() * side / thumbnail.size.max_element() as f32;
    let min = (corner + (side - size) / 2.0).round();
    let list = ui.get_window_draw_list();
    list.add_image(thumbnail.id, min.to_array(), (min + size).to_array()).col(tint).build();
}

/// The thumbnail or icon on a card.
#[derive(Clone, Copy)]
pub(crate) enum CardFace {
    Image(Thumbnail, Colour),
    Icon(Icon, Colour),
}

impl CardFace {
    pub(crate) fn of(
        catalogue: &AssetCatalogue,
        kind: AssetKind,
        name: &str,
        tint: Colour,
    ) -> Self {
        let missing = Self::Icon(Icon::Image, theme::DIM);
        catalogue.thumbnail(kind, name).map_or(missing, |thumbnail| Self::Image(thumbnail, tint))
    }
}

/// A card: a thumbnail with a name under it. Cards wrap onto the next line.
pub(crate) fn card(ui: &Ui, index: usize, face: CardFace, name: &str, is_selected: bool) -> bool {
    if index > 0 {
        ui.same_line();
        if ui.content_region_avail()[0] < CARD.x {
            ui.new_line();
        }
    }
    let (_id, corner) = (ui.push_id_usize(index), Vec2::from(ui.cursor_screen_pos()));
    let is_clicked = ui.invisible_button("card", CARD.to_array());
    if !ui.is_item_visible() {
        return false;
    }
    let plain = theme::rgb(if ui.is_item_hovered() { 0x4d4d4d } else { 0x343434 });
    fill(ui, corner, CARD, if is_selected { theme::ACCENT } else { plain }, 4.0);
    fill(ui, corner + 2.0, vec2(CARD.x - 4.0, 68.0), theme::rgb(0x1a1a1a), 3.0);
    let centred = |text: &str, y: f32| {
        (corner + vec2(((CARD.x - ui.calc_text_size(text)[0]) / 2.0).max(3.0), y))
            .round()
            .to_array()
    };
    match face {
        CardFace::Image(thumbnail, tint) => {
            draw_thumbnail(ui, thumbnail, corner + vec2(10.0, 4.0), 64.0, tint);
        }
        CardFace::Icon(icon, tint) => {
            let glyph = icon.unicode().to_string();
            ui.get_window_draw_list().add_text(centred(&glyph, 27.0), tint, &glyph);
        }
    }
    let list = ui.get_window_draw_list();
    list.with_clip_rect_intersect(corner.to_array(), (corner + CARD - 2.0).to_array(), || {
        list.add_text(centred(name, 71.0), theme::TEXT, name);
    });
    is_clicked
}

/// An image picker, which shows the current image and opens a grid of the others. If `none` is
/// given, it labels the choice of no image.
pub(crate) fn image_field(
    ui: &Ui,
    catalogue: &AssetCatalogue,
    kind: AssetKind,
    name: &mut Option<String>,
    none: Option<&str>,
) -> bool {
    let (corner, size) =
        (Vec2::from(ui.cursor_screen_pos()), vec2(ui.calc_item_width(), ui.frame_height()));
    let face = ui.push_style_color(StyleColor::Button, theme::FIELD);
    if ui.button_with_size("##image", size.to_array()) {
        ui.open_popup("images");
    }
    face.pop();
    let thumbnail = name.as_ref().and_then(|name| catalogue.thumbnail(kind, name));
    thumbnail
        .into_iter()
        .for_each(|it| draw_thumbnail(ui, it, corner + 2.0, size.y - 4.0, [1.0; 4]));
    {
        let list = ui.get_window_draw_list();
        let (text, colour) =
            name.as_deref().map_or((none.unwrap_or(""), theme::DIM), |it| (it, theme::TEXT));
        let at = corner + vec2(if name.is_some() { size.y + 4.0 } else { 7.0 }, 3.0);
        list.with_clip_rect_intersect(corner.to_array(), (corner + size).to_array(), || {
            list.add_text(at.to_array(), colour, text);
        });
    }
    let Some(_popup) = ui.begin_popup("images") else { return false };
    let picked = pick_image(ui, catalogue, kind, name.as_ref(), none);
    if picked.is_some() {
        ui.close_current_popup();
    }
    picked.is_some_and(|picked| std::mem::replace(name, picked) != *name)
}

/// Draws a filter above a grid of the images that pass it. Returns the choice that was made.
fn pick_image(
    ui: &Ui,
    catalogue: &AssetCatalogue,
    kind: AssetKind,
    current: Option<&String>,
    none: Option<&str>,
) -> Option<Option<String>> {
    let (typed, is_entered) = filter_field(ui, "Filter");
    let wanted = typed.to_lowercase();
    let label = |option: Option<&String>| option.map_or(none.unwrap_or(""), |it| it).to_owned();
    let all = none.map(|_| None).into_iter().chain(catalogue.usable(kind).map(Some));
    let mut options = Vec::from_iter(all.filter(|&it| label(it).to_lowercase().contains(&wanted)));
    // Enter takes the first, so that is the one whose whole name has been typed.
    options.sort_by_key(|&option| label(option).to_lowercase() != wanted);
    let mut picked = options.first().copied().filter(|_| is_entered && !wanted.is_empty());
    ui.child_window("cards").size([5.0 * (CARD.x + 6.0) + 10.0, 340.0]).build(|| {
        if options.is_empty() {
            note(ui, "Nothing to choose");
        }
        for (index, &option) in options.iter().enumerate() {
            let face = option.map_or(CardFace::Icon(Icon::X, theme::DIM), |it| {
                CardFace::of(catalogue, kind, it, [1.0; 4])
            });
            if card(ui, index, face, &label(option), option == current) {
                picked = Some(option);
            }
        }
    });
    picked.map(Option::<&String>::cloned)
}

/// An image picker with no choice of none.
pub(crate) fn required_image_field(
    ui: &Ui,
    catalogue: &AssetCatalogue,
    kind: AssetKind,
    name: &mut String,
) -> bool {
    let mut selected = Some(name.clone());
    let changed = image_field(ui, catalogue, kind, &mut selected, None);
    *name = selected.unwrap_or_default();
    changed
}
