//! The map's toolbar: the tools and the paint types.

use imgui::{Key, Ui};
use lucide_icons::Icon;
use twinray_formats::AssetKind;
use twinray_level::Plane;
use twinray_level::limits::{HEIGHT, MAX_AMOUNT, MAX_HEIGHT};

use super::MapOverlays;
use crate::controls::{divider, icon_button, required_image_field, same_line_or_wrap, tool_button};
use crate::document::{Planes, ReadyMade};
use crate::panels::{PanelContext, shortcuts};
use crate::tools::{HeightMode, PaintType, Placeable, Tool, ToolState};
use crate::widgets::{choice_field, number_field, tooltip};

/// Each tool with its icon, its name and its key.
const TOOLS: [(Tool, Icon, &str, Key); 13] = [
    (Tool::Select, Icon::MousePointer2, "Select", Key::V),
    (Tool::Paint, Icon::Paintbrush, "Paint", Key::B),
    (Tool::Line, Icon::Slash, "Line", Key::L),
    (Tool::Rectangle, Icon::Square, "Rectangle", Key::R),
    (Tool::HollowRectangle, Icon::Frame, "Hollow rectangle", Key::O),
    (Tool::Fill, Icon::PaintBucket, "Fill", Key::G),
    (Tool::Pick, Icon::Pipette, "Pick", Key::I),
    (Tool::Erase, Icon::Eraser, "Erase", Key::E),
    (Tool::Stair, Icon::ChartNoAxesColumnIncreasing, "Stair", Key::U),
    (Tool::Place(Placeable::ReadyMade(ReadyMade::Lift)), Icon::ArrowUpDown, "Lift", Key::J),
    (Tool::Place(Placeable::Light), Icon::Lightbulb, "Light", Key::K),
    (Tool::Place(Placeable::Trigger), Icon::Zap, "Trigger", Key::T),
    (Tool::Place(Placeable::Start), Icon::Flag, "Start", Key::P),
];

const PAINT_TYPES: [(PaintType, &str, &str); 9] = [
    (PaintType::Wall, "Wall", "Paint solid walls"),
    (PaintType::Door, "Door", "Paint sliding doors. Each goes between two walls."),
    (PaintType::Grating, "Grating", "Paint gratings, which block movement but not sight"),
    (PaintType::Portal, "Portal", "Paint portals, which lead to other levels"),
    (PaintType::Floor, "Floor", "Paint and show floors"),
    (PaintType::Ceiling, "Ceiling", "Paint and show ceilings"),
    (PaintType::Side, "Side", "Paint the steps between floors and the drops between ceilings"),
    (PaintType::Height, "Height", "Raise, lower and set floors and ceilings (H)"),
    (
        PaintType::Damage,
        "Damage",
        "Paint floors that hurt, such as acid. They have red stripes on the map.",
    ),
];

const HEIGHT_MODES: [(HeightMode, &str, &str); 3] = [
    (HeightMode::Raise, "Raise", "Raise each cell by the step size, once in a stroke"),
    (HeightMode::Lower, "Lower", "Lower each cell by the step size, once in a stroke"),
    (HeightMode::Set, "Set", "Give each cell the same height"),
];

const PLANES: [(Planes, &str); 3] = [
    (Planes::One(Plane::Floor), "Floors"),
    (Planes::One(Plane::Ceiling), "Ceilings"),
    (Planes::Both, "Both"),
];

/// What `tool` does while `paint_type` is chosen.
pub(in crate::panels) fn hint(tool: &Tool, paint_type: PaintType) -> String {
    let noun = match paint_type {
        PaintType::Damage => "floors that hurt".into(),
        _ => format!("{}s", PAINT_TYPES[paint_type as usize].1.to_lowercase()),
    };
    match tool {
        Tool::Select => {
            "Click to select, and drag to move or to select cells. The right button pans, and the wheel zooms."
        }
        Tool::Paint => return format!("Click or drag to paint {noun}."),
        Tool::Line => "Drag to paint a line.",
        Tool::Rectangle => "Drag to paint a rectangle.",
        Tool::HollowRectangle => "Drag to paint walls around a rectangle and clear its inside.",
        Tool::Fill => "Click to fill the connected cells of the same kind.",
        Tool::Pick if paint_type == PaintType::Height => "Click a cell to paint with its height.",
        Tool::Erase if paint_type == PaintType::Height => "Drag to give cells the default heights.",
        Tool::Pick if paint_type == PaintType::Damage => "Click a cell to paint with its damage.",
        Tool::Erase if paint_type == PaintType::Damage => "Drag to make floors safe.",
        Tool::Stair => "Drag from one floor to another. On a level floor, the stair climbs by the step size.",
        Tool::Pick => "Click a cell to paint with its texture.",
        Tool::Erase if paint_type.is_surface() => return format!("Drag to remove the texture of {noun}."),
        Tool::Erase => "Drag to clear cells, or click an object to delete it.",
        Tool::Place(Placeable::Light) => "Click to place a light, or drag out its radius.",
        Tool::Place(Placeable::Trigger) => "Drag over the cells that activate the trigger.",
        Tool::Place(Placeable::ReadyMade(ready_made)) => ready_made.help(),
        Tool::Place(_) => "Click to place it, and drag to turn it. Hold Alt to turn snapping off.",
        Tool::Paste => "Click to paste. Escape cancels.",
    }
    .into()
}

/// Draws the toolbar. Returns whether the user asked to see the whole level.
pub(super) fn show(ctx: &mut PanelContext<'_>, overlays: &mut MapOverlays) -> bool {
    let ui = ctx.ui;
    for (index, (tool, icon, name, key)) in TOOLS.into_iter().enumerate() {
        if matches!(tool, Tool::Stair | Tool::Place(Placeable::Light)) {
            divider(ui);
        }
        if index > 0 {
            same_line_or_wrap(ui, 30.0);
        }
        let help = format!("{name} ({key:?})\n{}", hint(&tool, ctx.tools.palette.paint_type));
        if tool_button(ui, icon, "", &help, ctx.tools.tool == tool) || shortcuts::is_plain(ui, key)
        {
            ctx.tools.set_tool(tool);
        }
    }
    paint(ctx);
    view_buttons(ui, overlays)
}

/// The buttons at the right of the last row. Returns whether the user asked to see the whole level.
fn view_buttons(ui: &Ui, overlays: &mut MapOverlays) -> bool {
    const WIDTH: f32 = 92.0;
    same_line_or_wrap(ui, WIDTH);
    ui.set_cursor_pos([ui.content_region_max()[0] - WIDTH, ui.cursor_pos()[1]]);
    overlays.lightmap ^= tool_button(ui, Icon::Sun, "", "Show the lightmap", overlays.lightmap);
    ui.same_line_with_spacing(0.0, 2.0);
    overlays.heights ^= tool_button(ui, Icon::Mountain, "", "Show heights", overlays.heights);
    ui.same_line_with_spacing(0.0, 2.0);
    icon_button(ui, Icon::Scan, "Show the whole level (Home)") || shortcuts::is_plain(ui, Key::Home)
}

fn paint(ctx: &mut PanelContext<'_>) {
    let (ui, tools) = (ctx.ui, &mut *ctx.tools);
    for (paint_type, name, help) in PAINT_TYPES {
        if paint_type != PaintType::Wall {
            same_line_or_wrap(ui, 60.0);
        }
        if option_button(ui, name, help, tools.palette.paint_type == paint_type)
            || paint_type == PaintType::Height && shortcuts::is_plain(ui, Key::H)
        {
            tools.set_paint_type(paint_type);
        }
    }
    // The settings always have a row of their own, so that the map stays where it is.
    if tools.palette.paint_type == PaintType::Height {
        return height_brush(ui, tools);
    }
    ui.set_next_item_width(ui.content_region_avail()[0].min(180.0));
    if tools.palette.paint_type == PaintType::Damage {
        number_field(ui, "damage", &mut tools.palette.damage, 0..=MAX_AMOUNT, "a second");
        return tooltip(ui, "The health that standing on the floor costs the player");
    }
    let mut texture = tools.palette.texture().to_owned();
    if required_image_field(ui, ctx.catalogue, AssetKind::Texture, &mut texture) {
        tools.palette.set_texture(&texture);
    }
    if tools.palette.paint_type == PaintType::Ceiling {
        same_line_or_wrap(ui, 90.0);
        ui.checkbox("Open sky", &mut tools.palette.is_sky);
    }
}

/// The row of the height brush's settings.
fn height_brush(ui: &Ui, tools: &mut ToolState) {
    let _id = ui.push_id("heights");
    for (mode, name, help) in HEIGHT_MODES {
        let is_on = tools.palette.heights.mode == mode && tools.tool != Tool::Stair;
        if option_button(ui, name, help, is_on) {
            tools.palette.heights.mode = mode;
            if !tools.tool.paints() {
                tools.set_tool(Tool::Paint);
            }
        }
        same_line_or_wrap(ui, 90.0);
    }
    let brush = &mut tools.palette.heights;
    ui.set_next_item_width(90.0);
    choice_field(ui, &mut brush.planes, &PLANES);
    tooltip(ui, "What the brush moves. With both, the ceiling moves as far as the floor.");
    divider(ui);
    same_line_or_wrap(ui, 150.0);
    let (label, value, range, help) = if brush.mode == HeightMode::Set && tools.tool != Tool::Stair
    {
        ("To", &mut brush.height, HEIGHT, "The height that the brush sets")
    } else {
        let help = "The distance of one stroke, and of one notch of the wheel in the game view";
        ("Step size", &mut brush.step, 1..=MAX_HEIGHT, help)
    };
    ui.text_disabled(label);
    ui.same_line();
    ui.set_next_item_width(84.0);
    number_field(ui, label, value, range, "units");
    tooltip(ui, help);
}

/// A flat button for one of several options, which is grey while it `is_on`.
fn option_button(ui: &Ui, name: &str, help: &str, is_on: bool) -> bool {
    let colour = if is_on { crate::theme::rgb(0x4d4d4d) } else { crate::theme::CLEAR };
    let _colour = ui.push_style_color(imgui::StyleColor::Button, colour);
    let is_pressed = ui.button(name);
    tooltip(ui, help);
    is_pressed
}
