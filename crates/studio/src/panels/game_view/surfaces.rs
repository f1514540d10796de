//! Editing in the game view: the wheel moves a floor or a ceiling, and a click uses the tool.

use glam::{IVec2, Vec2};
use imgui::MouseButton;
use twinray_game::Viewpoint;
use twinray_level::{Level, Plane, Tile, TileKind};
use twinray_view::Picked;

use crate::document::{Brush, Edit, HeightChange, ObjectId, Planes, height_of, shapes};
use crate::panels::PanelContext;
use crate::request::Request;
use crate::tools::{PaintType, Palette, Selection, Tool};

/// How far the mouse can slip, in points, while the wheel goes on moving the same cells.
const WHEEL_SLIP: f32 = 6.0;

/// The state of the gestures that edit surfaces.
#[derive(Default)]
pub(super) struct SurfaceEditor {
    wheel: Option<WheelGesture>,
    /// The surface that the stroke in progress painted last.
    painted: Option<Picked>,
}

/// The turns of the wheel while the mouse and the camera stay still. They are one undo step, and
/// they move the same cells even when those are no longer under the mouse.
struct WheelGesture {
    surface: Picked,
    plane: Plane,
    cells: Vec<IVec2>,
    mouse: Vec2,
    camera: Viewpoint,
    /// The document's version before it.
    version: u64,
    /// The part of a notch that has not been used. A touchpad turns by less than a notch.
    remainder: f32,
}

impl SurfaceEditor {
    /// Acts on the mouse over the last item. `picked` is what is under it. Returns the surface that
    /// the wheel would move or a click would paint.
    pub(super) fn edit(
        &mut self,
        ctx: &mut PanelContext<'_>,
        picked: Option<Picked>,
        camera: Viewpoint,
    ) -> Option<Picked> {
        let (ui, mouse) = (ctx.ui, Vec2::from(ctx.ui.io().mouse_pos));
        let is_held = ui.is_item_active() && ui.is_mouse_down(MouseButton::Left);
        self.wheel.take_if(|it| {
            ui.is_item_active() || it.camera != camera || it.mouse.distance(mouse) > WHEEL_SLIP
        });
        self.painted.take_if(|_| !is_held);
        if ui.is_item_clicked() {
            self.click(ctx, picked);
        } else if let (Some(last), Some(surface)) = (self.painted, picked) {
            // A stroke keeps to one sort of surface, so that one along a floor spares the walls.
            if surface != last && std::mem::discriminant(&surface) == std::mem::discriminant(&last)
            {
                self.paint(ctx, surface);
            }
        } else if ui.is_item_hovered() && !ui.is_item_active() && ui.io().mouse_wheel != 0.0 {
            self.wheel = self.wheel.take().or_else(|| WheelGesture::new(ctx, picked?, camera));
            self.wheel.iter_mut().for_each(|gesture| gesture.turn(ctx));
        }
        self.wheel.as_ref().map(|gesture| gesture.surface).or(picked)
    }

    fn click(&mut self, ctx: &mut PanelContext<'_>, picked: Option<Picked>) {
        let tools = &mut *ctx.tools;
        if !tools.tool.paints() && tools.tool != Tool::Pick {
            return select(ctx, picked);
        }
        let Some((surface, cell)) = picked.and_then(|it| Some((it, cell_of(it)?))) else { return };
        // The frame may show an older revision of the level.
        let Some(tile) = ctx.document.level().tile(cell) else { return };
        match (&tools.tool, tools.palette.paint_type) {
            (Tool::Pick, _) => {
                pick(&mut tools.palette, tile, surface);
                tools.set_tool(Tool::Paint);
            }
            (
                _,
                PaintType::Door
                | PaintType::Grating
                | PaintType::Portal
                | PaintType::Height
                | PaintType::Damage,
            ) => {
                let brush = tools.palette.brush();
                ctx.edit(Edit::Paint(vec![cell], brush));
            }
            _ => self.paint(ctx, surface),
        }
    }

    /// Gives `surface` the palette's texture. The fill tool spreads it to those that are like it.
    fn paint(&mut self, ctx: &mut PanelContext<'_>, surface: Picked) {
        let (palette, Some(cell)) = (&ctx.tools.palette, cell_of(surface)) else { return };
        let texture = palette.texture().to_owned();
        let brush = match surface {
            Picked::Wall(_, side) => Brush::Face(side, texture),
            Picked::Floor(_) => Brush::Floor(Some(texture)),
            Picked::Ceiling(_) if palette.brush() == Brush::Sky => Brush::Sky,
            Picked::Ceiling(_) => Brush::Ceiling(Some(texture)),
            Picked::Step(_) | Picked::Drop(_) | Picked::Thing(_) => Brush::Side(Some(texture)),
        };
        let cells = if ctx.tools.tool == Tool::Fill {
            shapes::flood_fill(ctx.level(), cell, |one, other| {
                is_level_with(one, other, plane_of(surface))
                    && texture_of(one, surface) == texture_of(other, surface)
            })
        } else {
            self.painted = Some(surface);
            vec![cell]
        };
        ctx.edit(Edit::Paint(cells, brush));
    }
}

impl WheelGesture {
    /// One for the cell of `surface`, or for the selection if that has the cell. With Shift it is
    /// for all the connected cells whose plane is at the same height.
    fn new(ctx: &PanelContext<'_>, surface: Picked, camera: Viewpoint) -> Option<Self> {
        let (cell, plane, io) = (cell_of(surface)?, plane_of(surface)?, ctx.ui.io());
        let cells = match ctx.tools.selection {
            _ if io.key_shift => shapes::flood_fill(ctx.level(), cell, |one, other| {
                is_level_with(one, other, Some(plane))
            }),
            Selection::Cells(area) if area.contains(cell) => area.iter().collect(),
            _ => vec![cell],
        };
        let (mouse, version) = (io.mouse_pos.into(), ctx.document.version());
        Some(Self { surface, plane, cells, mouse, camera, version, remainder: 0.0 })
    }

    fn turn(&mut self, ctx: &mut PanelContext<'_>) {
        let notches = self.remainder + ctx.ui.io().mouse_wheel;
        self.remainder = notches.fract();
        let step = if ctx.ui.io().key_alt { 1 } else { ctx.tools.palette.heights.step };
        let by = (notches as i32).saturating_mul(step);
        if by != 0 {
            let change = HeightChange::By(Planes::One(self.plane), by);
            ctx.request(Request::Reopen { version: self.version });
            ctx.edit(Edit::Paint(self.cells.clone(), Brush::Height(change)));
        }
    }
}

/// The cell that has `surface`. A thing has none.
pub(super) fn cell_of(surface: Picked) -> Option<IVec2> {
    match surface {
        Picked::Thing(_) => None,
        Picked::Wall(cell, _)
        | Picked::Floor(cell)
        | Picked::Ceiling(cell)
        | Picked::Step(cell)
        | Picked::Drop(cell) => Some(cell),
    }
}

/// A line that says what the wheel does to `surface`, if it does anything.
pub(super) fn wheel_hint(level: &Level, surface: Picked) -> Option<String> {
    let plane = plane_of(surface)?;
    let height = height_of(level.tile(cell_of(surface)?)?, plane);
    let name = if plane == Plane::Floor { "Floor" } else { "Ceiling" };
    Some(format!("{name} at {height}. The wheel moves it."))
}

fn plane_of(surface: Picked) -> Option<Plane> {
    match surface {
        Picked::Floor(_) | Picked::Step(_) => Some(Plane::Floor),
        Picked::Ceiling(_) | Picked::Drop(_) => Some(Plane::Ceiling),
        Picked::Thing(_) | Picked::Wall(..) => None,
    }
}

/// Whether two tiles hold the same sort of thing, and have `plane` at the same height.
fn is_level_with(one: &Tile, other: &Tile, plane: Option<Plane>) -> bool {
    let is_same = |plane| {
        height_of(one, plane) == height_of(other, plane)
            && (plane == Plane::Floor || one.open_to_sky == other.open_to_sky)
    };
    std::mem::discriminant(&one.kind) == std::mem::discriminant(&other.kind)
        && plane.is_none_or(is_same)
}

/// The texture that `tile` shows on a surface of this sort.
fn texture_of(tile: &Tile, surface: Picked) -> Option<&str> {
    match (surface, &tile.kind) {
        (Picked::Wall(_, side), TileKind::Wall { faces, .. }) => Some(&faces[side as usize]),
        (Picked::Wall(..), kind) => PaintType::of(kind).map(|(_, texture)| texture),
        (Picked::Floor(_), _) => tile.floor.as_deref(),
        (Picked::Ceiling(_), _) => tile.ceiling.as_deref(),
        (Picked::Step(_), _) => tile.side.as_deref().or(tile.floor.as_deref()),
        (Picked::Drop(_), _) => tile.drop_texture(),
        (Picked::Thing(_), _) => None,
    }
}

/// Copies the texture of `surface` into the palette, or its height or damage while those are painted.
fn pick(palette: &mut Palette, tile: &Tile, surface: Picked) {
    match (palette.paint_type, plane_of(surface)) {
        (PaintType::Height, Some(plane)) => palette.heights.pick(tile, plane),
        (PaintType::Damage, _) => palette.damage = tile.damage,
        _ => texture_of(tile, surface).into_iter().for_each(|name| palette.set_texture(name)),
    }
}

fn select(ctx: &mut PanelContext<'_>, picked: Option<Picked>) {
    ctx.tools.selection = match picked {
        Some(Picked::Thing(index)) => {
            let (thing, level) = (ObjectId::Thing(index), ctx.level());
            let is_opened = ctx.ui.is_mouse_double_clicked(MouseButton::Left);
            Selection::of(if is_opened { thing } else { thing.whole(level) })
        }
        _ => picked.and_then(cell_of).map_or(Selection::Nothing, Selection::cell),
    };
    // The frame may show an older revision of the level.
    ctx.tools.selection.trim(ctx.level());
    ctx.tools.set_tool(Tool::Select);
}
