//! Triggers: what a level does when something happens.

use glam::IVec2;
use twinray_grid::Rect;

use crate::limits::{MAX_SIDE, MAX_TIMER};
use crate::record::{Property, Reference, Tag, Visitor, record, words};
use crate::{Action, Condition, PartId};

record! {
    /// An event, and what the level does when it happens.
    pub struct Trigger as trigger {
        /// The name that actions use for it. It may be empty, or shared with others.
        name: String = String::new(), since(2);
        /// The event that fires it.
        cause as "when": TriggerEvent = TriggerEvent::KillAll, required(), via(TriggerEvent::describe)
            => _ = trigger.thing.take_if(|_| !trigger.cause.has_thing());
        /// The name of the things that fire it. For a death, all of them must die.
        thing: Option<String> = None, required_if(trigger.cause.has_thing()),
            refers_to(Reference::ThingName), since(2),
            only_for("a use, a pickup or a death", trigger.cause.has_thing());
        /// Whether it can fire more than once.
        repeats: bool = false;
        /// Whether it can fire from the start. Otherwise it waits for an action to enable it.
        enabled: bool = true, since(2);
        /// The conditions that must all hold. If one fails, the trigger does not fire, and can fire
        /// later.
        conditions as "if": Vec<Condition> = Vec::new(), conditions(), section("Conditions");
        /// The cells of the doors that it opens. Until then, only a key or a switch opens them.
        opens: Vec<IVec2> = Vec::new(), refers_to(Reference::Door), section("Shorthand");
        /// A line of text that is shown for a few seconds.
        toast: Option<String> = None, prose(), keeps_empty(), section("Shorthand");
        /// The dialog that it opens. The game stops until the player has read it.
        dialog: Option<String> = None, refers_to(Reference::Dialog), keeps_empty(),
            section("Shorthand");
        /// The cutscene that it starts.
        cutscene: Option<usize> = None, refers_to(Reference::Cutscene), section("Shorthand");
        /// Whether it ends the level. The tally is shown, and then the next level starts.
        ends_level: bool = false, section("Shorthand");
        /// The actions that it runs, in order.
        actions: Vec<Action> = Vec::new(), actions(), section("Actions");
        /// The instance of a prefab that it is a part of, unless it is the level's own.
        part: Option<PartId> = None, no_key();
    }
}

impl Trigger {
    /// A trigger that fires once and has no actions.
    pub fn new(cause: TriggerEvent) -> Self {
        Self { cause, ..Self::default() }
    }
}

/// The event that fires a trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TriggerEvent {
    /// The middle of the player's body comes into a rectangle of cells.
    Enter {
        /// Its top left cell.
        cell: IVec2,
        /// At least one cell each way.
        size: IVec2,
    },
    /// The middle of the player's body leaves a rectangle of cells.
    Leave {
        /// Its top left cell.
        cell: IVec2,
        /// At least one cell each way.
        size: IVec2,
    },
    /// The player uses a switch.
    Switch {
        /// The index of the switch among the level's things.
        thing: usize,
    },
    /// The player uses a thing that the trigger names.
    Use,
    /// The player picks up a thing that the trigger names.
    Pickup,
    /// The last of the things that the trigger names dies.
    Death,
    /// The last enemy dies.
    KillAll,
    /// The player arrives in the level.
    Start,
    /// Some ticks of play have passed.
    Timer {
        /// The number of ticks.
        period: u32,
    },
    /// The trigger's conditions become true.
    Condition,
    /// An action runs it.
    Run,
}

words!(TriggerEvent {
    "enter": Self::Enter { .. } => Self::Enter { cell: IVec2::ZERO, size: IVec2::ONE },
    "leave": Self::Leave { .. } => Self::Leave { cell: IVec2::ZERO, size: IVec2::ONE },
    "switch": Self::Switch { .. } => Self::Switch { thing: 0 },
    "use": Self::Use => Self::Use,
    "pickup": Self::Pickup => Self::Pickup,
    "death": Self::Death => Self::Death,
    "kill_all": Self::KillAll => Self::KillAll,
    "start": Self::Start => Self::Start,
    "timer": Self::Timer { .. } => Self::Timer { period: 60 },
    "condition": Self::Condition => Self::Condition,
    "run": Self::Run => Self::Run,
});

impl TriggerEvent {
    /// The cells that the player enters or leaves.
    pub fn area(mut self) -> Option<Rect> {
        self.area_mut().map(|(cell, size)| Rect::from_size(*cell, *size))
    }

    /// Mutable references to the top left cell and the size of its rectangle, if it has one.
    pub fn area_mut(&mut self) -> Option<(&mut IVec2, &mut IVec2)> {
        match self {
            Self::Enter { cell, size } | Self::Leave { cell, size } => Some((cell, size)),
            _ => None,
        }
    }

    /// Whether it happens to the things that the trigger names.
    pub fn has_thing(self) -> bool {
        matches!(self, Self::Use | Self::Pickup | Self::Death)
    }

    fn describe(&mut self, tag: Property, visitor: &mut Visitor<'_>) -> bool {
        let is_other = tag.tag(Tag::Word, self, visitor);
        match self {
            Self::Enter { cell, size } | Self::Leave { cell, size } => {
                Property::new("cell", "The top left cell of the rectangle that fires it.")
                    .required()
                    .refers_to(Reference::Cell)
                    .range(0..=MAX_SIDE - 1)
                    .visit(cell, visitor);
                Property::new("size", "The width and the height of that rectangle, in cells.")
                    .range(1..=MAX_SIDE)
                    .visit(size, visitor);
            }
            Self::Switch { thing } => {
                Property::new("switch", "The switch that fires it.")
                    .required()
                    .refers_to(Reference::Thing)
                    .visit(thing, visitor);
            }
            Self::Timer { period } => {
                Property::new(
                    "period",
                    "The time until it fires, from its start or from when it last fired.",
                )
                .required()
                .range(1..=MAX_TIMER)
                .unit("ticks")
                .since(2)
                .visit(period, visitor);
            }
            _ => {}
        }
        is_other
    }
}
