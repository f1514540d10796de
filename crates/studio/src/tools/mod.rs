//! The editing tools' state: the current tool, the palette, the selection and the clipboard. None
//! of it is saved or undone.

mod height_brush;
mod palette;

use std::sync::Arc;

use glam::IVec2;
use twinray_grid::Rect;
use twinray_level::Level;
use twinray_level::record::Reference;

pub(crate) use self::height_brush::{HeightBrush, HeightMode};
pub(crate) use self::palette::{PaintType, Palette};
use crate::document::{CopiedRegion, LogicLinks, ObjectId, ReadyMade, Renaming, clip_to_level};

/// The current tool, the palette, the selection, the clipboard and any pick request.
#[derive(Default)]
pub(crate) struct ToolState {
    pub(crate) tool: Tool,
    pub(crate) palette: Palette,
    pub(crate) selection: Selection,
    pub(crate) pick_request: Option<PickRequest>,
    /// The instance whose prefab takes the changes that are made to its parts.
    pub(crate) edited_prefab: Option<usize>,
    pub(crate) clipboard: Option<Arc<CopiedRegion>>,
    /// The cell that was under the mouse in the last frame, on the map or in the game view.
    pub(crate) hovered: Option<IVec2>,
    /// A cell that the map should scroll to.
    pub(crate) reveal: Option<IVec2>,
    /// The position that was clicked for [`PickRequest::Camera`].
    pub(crate) picked_position: Option<IVec2>,
    /// The camera's path in the cutscene that the timeline has open.
    pub(crate) camera_path: Vec<crate::widgets::Waypoint>,
    /// The links that the map draws.
    pub(crate) logic_links: Vec<LogicLinks>,
}

impl ToolState {
    /// Selects `tool`. The hollow rectangle always paints walls. If a door or a portal is chosen,
    /// the line, rectangle and fill tools switch back to walls. The stair tool paints heights.
    pub(crate) fn set_tool(&mut self, tool: Tool) {
        let is_wide = tool.paints() && tool != Tool::Paint;
        if tool == Tool::HollowRectangle || is_wide && self.palette.paint_type.is_single() {
            self.palette.paint_type = PaintType::Wall;
        }
        if tool == Tool::Stair {
            self.palette.paint_type = PaintType::Height;
        }
        (self.tool, self.pick_request) = (tool, None);
    }

    /// Has the place tool go on placing an entry that has been renamed.
    pub(crate) fn follow(&mut self, renaming: &Renaming) {
        let (table, name) = match &mut self.tool {
            Tool::Place(Placeable::Thing(name)) => (Reference::Kind, name),
            Tool::Place(Placeable::Emitter(name)) => (Reference::Effect, name),
            Tool::Place(Placeable::Instance(name)) => (Reference::Prefab, name),
            _ => return,
        };
        if let Some(to) = &renaming.to
            && (table, &*name) == (renaming.table, &renaming.from)
        {
            name.clone_from(to);
        }
    }

    /// Selects what to paint. If the current tool cannot paint that, it switches to the paint tool.
    pub(crate) fn set_paint_type(&mut self, paint_type: PaintType) {
        self.palette.paint_type = paint_type;
        let suits = match self.tool {
            _ if paint_type.is_single() => false,
            Tool::HollowRectangle => paint_type == PaintType::Wall,
            _ => self.tool.paints() || self.tool == Tool::Erase,
        };
        if !suits {
            self.set_tool(Tool::Paint);
        }
    }
}

/// A tool, which decides what the left button does on the map.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tool {
    #[default]
    Select,
    Paint,
    Line,
    Rectangle,
    /// Walls around a rectangle, and nothing inside.
    HollowRectangle,
    Fill,
    Pick,
    Erase,
    Stair,
    Place(Placeable),
    Paste,
}

impl Tool {
    pub(crate) fn paints(&self) -> bool {
        matches!(
            self,
            Self::Paint | Self::Line | Self::Rectangle | Self::HollowRectangle | Self::Fill
        )
    }
}

/// A kind of object that the place tool can add.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Placeable {
    /// A thing, by its kind.
    Thing(String),
    /// A decoration, by its sprite.
    Decoration(String),
    Light,
    /// An emitter, by its effect.
    Emitter(String),
    Trigger,
    /// An instance, by its prefab.
    Instance(String),
    ReadyMade(ReadyMade),
    Start,
}

/// The selected objects or cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Selection {
    /// The inspector shows the level's settings.
    #[default]
    Nothing,
    /// One or more objects.
    Objects(Vec<ObjectId>),
    Cells(Rect),
}

impl Selection {
    pub(crate) fn of(object: ObjectId) -> Self {
        Self::Objects(vec![object])
    }

    pub(crate) fn cell(cell: IVec2) -> Self {
        Self::Cells(Rect::between(cell, cell))
    }

    pub(crate) fn objects(&self) -> &[ObjectId] {
        if let Self::Objects(objects) = self { objects } else { &[] }
    }

    /// Adds `object`, or removes it if it is already selected.
    pub(crate) fn toggle(&mut self, object: ObjectId) {
        let mut objects = self.objects().to_vec();
        if objects.extract_if(.., |it| *it == object).count() == 0 {
            objects.push(object);
        }
        *self = if objects.is_empty() { Self::Nothing } else { Self::Objects(objects) };
    }

    /// The instance that it is, or that all of it is a part of.
    pub(crate) fn instance(&self, level: &Level) -> Option<usize> {
        let mut wholes = self.objects().iter().map(|object| object.whole(level));
        let first = wholes.next()?;
        first.instance().filter(|_| wholes.all(|whole| whole == first))
    }

    /// Deselects anything that is no longer in `level`.
    pub(crate) fn trim(&mut self, level: &Level) {
        match self {
            Self::Objects(all) if all.iter().any(|it| !it.exists(level)) => *self = Self::Nothing,
            Self::Cells(area) => {
                *self = clip_to_level(*area, level).map_or(Self::Nothing, Self::Cells);
            }
            _ => {}
        }
    }
}

/// A request for the user to pick something with the next click on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PickRequest {
    /// The door of a switch, by the thing's index.
    SwitchDoor(usize),
    /// The doors that a trigger opens.
    TriggerDoors(usize),
    /// The switch that activates a trigger.
    TriggerSwitch(usize),
    /// More patrol points for a thing.
    Patrol(usize),
    /// The arrival of the portal in a cell. The map shows the target level meanwhile.
    Arrival(IVec2),
    /// The position that the timeline's command moves to or looks at.
    Camera,
    /// What a field of a form refers to.
    Field(Reference),
    /// A field's position in another level, by its index in the catalogue. The map shows that level.
    FieldIn(usize),
    /// Where a new teleporter leads, by its trigger's index.
    Destination(usize),
}
