//! The theme's fonts and colours: dark greys, sunken fields, and one blue for the selection.

use imgui::{Context, FontConfig, FontGlyphRanges, FontSource, Style, StyleColor, Ui};
use lucide_icons::{Icon, LUCIDE_FONT_BYTES};

use crate::fallback_glyphs::FallbackGlyphs;
use crate::ui_render::UiImages;

/// A colour as red, green, blue and alpha, from 0 to 1.
pub(crate) type Colour = [f32; 4];

pub(crate) const fn rgb(hex: u32) -> Colour {
    let [_, r, g, b] = hex.to_be_bytes();
    [r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0, 1.0]
}

pub(crate) const fn colour_of(colour: twinray_fixed::Rgb) -> Colour {
    rgb(colour.0)
}

pub(crate) const fn with_alpha([r, g, b, _]: Colour, alpha: f32) -> Colour {
    [r, g, b, alpha]
}

pub(crate) const ACCENT: Colour = rgb(0x0070e0);
pub(crate) const SELECTED: Colour = rgb(0xffa726);
pub(crate) const GOOD: Colour = rgb(0x8bc24a);
pub(crate) const WARNING: Colour = rgb(0xffb800);
pub(crate) const ERROR: Colour = rgb(0xef5350);
pub(crate) const TEXT: Colour = rgb(0xd4d4d4);
pub(crate) const DIM: Colour = rgb(0x8a8a8a);
pub(crate) const FRAME: Colour = rgb(0x151515);
pub(crate) const FIELD: Colour = rgb(0x0f0f0f);
pub(crate) const CLEAR: Colour = [0.0; 4];
const PANEL: Colour = rgb(0x242424);
const BUTTON: Colour = rgb(0x383838);
const HOVER: Colour = rgb(0x4d4d4d);

/// Latin with Romanian and Vietnamese, accents, Greek, Cyrillic, and punctuation.
#[rustfmt::skip]
const LETTERS: &[u32] = &[
    0x20, 0x17f, 0x1a0, 0x1b0, 0x218, 0x21b, 0x300, 0x328, 0x370, 0x52f, 0x1ea0, 0x1ef9,
    0x2010, 0x2027, 0x20ab, 0x20ac, 0x2116, 0x2116, 0x2212, 0x2212, 0,
];
/// The icons that the editor shows. The font has too many to put them all in the atlas.
#[rustfmt::skip]
const ICONS: &[Icon] = {
    use Icon::*;
    &[
        ArrowUpDown, Box, BrickWall, ChartNoAxesColumnIncreasing, CircleCheck, CircleX, Clapperboard,
        Columns2, Crosshair, Eraser, Eye, File, FilePlus, Flag, Folder, FolderOpen, FolderUp, Frame,
        Gamepad2, Gem, House, Image, KeyRound, Lightbulb, Map, MessageSquare, Mountain,
        MousePointer2, Music, Orbit, Package,
        PaintBucket, Paintbrush, Pipette, Play, Plus, Redo2, Save, Scan, Settings, Skull, Slash,
        Sparkles, Square, Star, Sun, ToggleLeft, Trash2, TriangleAlert, Type, Undo2, Upload, Video, Volume2, X, Zap,
    ]
};

/// Gives `context` the theme, with glyphs for a display of `scale` pixels to the point.
pub(crate) fn install(
    context: &mut Context,
    images: &mut UiImages,
    fallback: &FallbackGlyphs,
    scale: f32,
) {
    static ICON_RANGES: std::sync::LazyLock<Vec<u32>> = std::sync::LazyLock::new(|| {
        let mut codes: Vec<u32> = ICONS.iter().map(|icon| icon.unicode().into()).collect();
        codes.sort_unstable();
        codes.into_iter().flat_map(|code| [code, code]).chain([0]).collect()
    });
    let source = |data, size: f32, ranges: &'static [u32], drop: f32| FontSource::TtfData {
        data,
        size_pixels: (size * scale).round(),
        config: Some(FontConfig {
            oversample_h: 1,
            pixel_snap_h: true,
            rasterizer_multiply: 1.15,
            glyph_offset: [0.0, (drop * scale).round()],
            glyph_ranges: FontGlyphRanges::from_slice(ranges),
            ..FontConfig::default()
        }),
    };
    let fonts = context.fonts();
    fonts.clear();
    for letters in [ttf_noto_sans::REGULAR, ttf_noto_sans::BOLD] {
        let icons = source(LUCIDE_FONT_BYTES, 15.0, &ICON_RANGES, 2.0);
        fonts.add_font(&[source(letters, 18.0, LETTERS, 0.0), icons]);
    }
    images.set(UiImages::FONT, fallback.build(fonts, scale));
    fonts.tex_id = UiImages::FONT;
    context.io_mut().font_global_scale = 18.0 / (18.0 * scale).round();
    set_sizes(context.style_mut());
    set_colours(context.style_mut());
}

/// Writes `text` in the bold face.
pub(crate) fn bold(ui: &Ui, text: impl AsRef<str>) {
    let _font = ui.push_font(ui.fonts().fonts()[1]);
    ui.text(text);
}

fn set_sizes(style: &mut Style) {
    style.window_padding = [8.0, 8.0];
    style.frame_padding = [7.0, 3.0];
    style.item_spacing = [6.0, 4.0];
    style.indent_spacing = 14.0;
    style.scrollbar_size = 11.0;
    style.window_border_size = 0.0;
    style.popup_border_size = 1.0;
    style.frame_rounding = 3.0;
    style.popup_rounding = 3.0;
    style.grab_rounding = 3.0;
    style.tab_rounding = 3.0;
    style.window_menu_button_position = imgui::Direction::None;
    // Textured line anti-aliasing needs a filtered texture, and the UI samples the nearest texel.
    style.anti_aliased_lines_use_tex = false;
}

fn set_colours(style: &mut Style) {
    use StyleColor::*;
    let colours: [(Colour, &[StyleColor]); 14] = [
        (TEXT, &[Text]),
        (DIM, &[TextDisabled, ScrollbarGrabActive]),
        (PANEL, &[WindowBg, TabActive, TabUnfocusedActive]),
        (rgb(0x2b2b2b), &[PopupBg, TableHeaderBg]),
        (FRAME, &[MenuBarBg, TitleBg, TitleBgActive, TitleBgCollapsed, Tab, TabUnfocused]),
        (FRAME, &[DockingEmptyBg, Separator, TableBorderLight, TableBorderStrong]),
        (FIELD, &[FrameBg, FrameBgActive]),
        (rgb(0x1b1b1b), &[FrameBgHovered]),
        (BUTTON, &[Button, TabHovered, Header, Border]),
        (HOVER, &[ButtonHovered, HeaderHovered, ScrollbarGrab, ScrollbarGrabHovered]),
        (ACCENT, &[ButtonActive, HeaderActive, SliderGrab, SeparatorHovered, SeparatorActive]),
        (rgb(0x26bbff), &[CheckMark, SliderGrabActive, NavHighlight, ResizeGripActive]),
        (with_alpha(ACCENT, 0.5), &[TextSelectedBg, DockingPreview, ResizeGripHovered]),
        (CLEAR, &[ScrollbarBg, ResizeGrip, ChildBg]),
    ];
    for (colour, uses) in colours {
        uses.iter().for_each(|&part| style[part] = colour);
    }
    style[ModalWindowDimBg] = [0.0, 0.0, 0.0, 0.55];
}
