//! Ready-made triggers: the common ones, each with the things that it needs.

use glam::IVec2;
use twinray_fixed::{Angle, Rgb};
use twinray_grid::{Rect, Side};
use twinray_level::record::Reference;
use twinray_level::{
    Action, Condition, DoorChange, Kind, Level, Rules, Thing, ThingRole, Trigger, TriggerEvent,
};

use super::{Edit, can_stand_at, centre_of, is_door, lift, unique_name};

/// A ready-made trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ReadyMade {
    TwoSwitchDoor,
    Ambush,
    Teleporter,
    Checkpoint,
    BossDoor,
    Lift,
}

impl ReadyMade {
    pub(crate) const ALL: [Self; 6] = [
        Self::TwoSwitchDoor,
        Self::Ambush,
        Self::Teleporter,
        Self::Checkpoint,
        Self::BossDoor,
        Self::Lift,
    ];

    pub(crate) fn label(self) -> &'static str {
        ["Two switches", "Ambush", "Teleporter", "Checkpoint", "Boss door", "Lift"][self as usize]
    }

    /// How it is placed, and what it does.
    pub(crate) fn help(self) -> &'static str {
        match self {
            Self::TwoSwitchDoor => "Click a door. It opens when two new switches are both on.",
            Self::Ambush => "Click a cell. Two hidden enemies appear when the player enters it.",
            Self::Teleporter => "Click a cell, and then where it leads.",
            Self::Checkpoint => "Click a cell. A restart returns to the moment of entering it.",
            Self::BossDoor => "Click a door. It opens when a new enemy dies.",
            Self::Lift => "Click a cell or drag over several, between a low floor and a high one.",
        }
    }

    /// The edits that add it in `area`, or why it cannot go there. Only a lift has several cells.
    pub(crate) fn build(
        self,
        level: &Level,
        rules: &Rules,
        area: Rect,
    ) -> Result<Vec<Edit>, &'static str> {
        let cell = area.min;
        let taken = level.names(Reference::ThingName).unwrap_or_default();
        let name = |stem: &str| unique_name(stem, |name| taken.contains(name));
        let thing = |kind: &str, name: &str, position: IVec2| Thing {
            name: name.into(),
            angle: Angle::of(level.start.position - position),
            ..rules.kinds[kind].thing(kind, position)
        };
        let enemy = first_enemy(rules).ok_or("the game has no enemies; add one in Game data");
        let on_entering = |actions| Trigger {
            actions,
            ..Trigger::new(TriggerEvent::Enter { cell, size: IVec2::ONE })
        };
        let opening = |cause| Trigger {
            actions: vec![Action::Door(DoorChange::Open, Some(cell))],
            ..Trigger::new(cause)
        };
        let (trigger, things) = match self {
            Self::Lift => return lift::build(level, area),
            Self::TwoSwitchDoor | Self::BossDoor if !is_door(level, cell) => {
                return Err("that is not a door");
            }
            Self::TwoSwitchDoor => {
                let (name, front) = (name("switches"), front_of(level, cell)?);
                let aside = (front - cell).perp();
                let switches = [aside, -aside]
                    .map(|side| thing(Kind::SWITCH, &name, switch_place(level, cell, front, side)));
                let conditions = vec![Condition::IsOn(Some(name))];
                (Trigger { conditions, ..opening(TriggerEvent::Condition) }, switches.into())
            }
            Self::BossDoor => {
                let boss = thing(enemy?, &name("boss"), centre_of(front_of(level, cell)?));
                (
                    Trigger { thing: Some(boss.name.clone()), ..opening(TriggerEvent::Death) },
                    vec![boss],
                )
            }
            Self::Ambush => {
                let (enemy, name, cells) = (enemy?, name("ambush"), cells_near(level, cell));
                let hidden =
                    |&cell: &IVec2| Thing { hidden: true, ..thing(enemy, &name, centre_of(cell)) };
                let enemies = Vec::from_iter(cells.iter().rev().take(2).map(hidden));
                if enemies.is_empty() {
                    return Err("there is no room for enemies there");
                }
                (on_entering(vec![Action::Spawn { name: Some(name), revives: false }]), enemies)
            }
            Self::Teleporter => {
                let teleport = Action::Teleport { position: level.start.position, angle: None };
                let flash = Action::Flash { colour: Rgb::WHITE, duration: 20 };
                (Trigger { repeats: true, ..on_entering(vec![teleport, flash]) }, Vec::new())
            }
            Self::Checkpoint => (
                on_entering(vec![Action::Checkpoint, Action::Message("Checkpoint".into())]),
                Vec::new(),
            ),
        };
        Ok(vec![Edit::AddTrigger(Box::new(trigger), things)])
    }
}

/// The built-in guard, or in a game without it the first kind of enemy.
fn first_enemy(rules: &Rules) -> Option<&str> {
    let enemies = rules.kinds.iter().filter(|(_, kind)| matches!(kind.role, ThingRole::Enemy(_)));
    enemies.map(|(name, _)| name.as_str()).min_by_key(|&name| name != Kind::ENEMY)
}

/// The open cell beside a `door` that is nearest to the start.
fn front_of(level: &Level, door: IVec2) -> Result<IVec2, &'static str> {
    let beside = Side::ALL.into_iter().map(|side| door + side.step());
    let open = beside.filter(|&cell| can_stand_at(level, centre_of(cell)));
    let distance = |&cell: &IVec2| (centre_of(cell) - level.start.position).abs().element_sum();
    open.min_by_key(distance).ok_or("the door has no open cell beside it")
}

/// Where a switch goes on one `side` of a `door`, whose `front` is the cell before it. A player who
/// faces the door must not be aiming at it, so it goes in the next cell along the wall or, in a corridor, in
/// the next cell away from the door.
fn switch_place(level: &Level, door: IVec2, front: IVec2, side: IVec2) -> IVec2 {
    /// How far from the middle of its cell a switch is, in units.
    const TO_WALL: i32 = 24;
    let out = front - door;
    let places = [(front + side, -out), (front + out, side)];
    let free = places.into_iter().find(|&(cell, _)| can_stand_at(level, centre_of(cell)));
    let (cell, toward_wall) = free.unwrap_or((front, side));
    centre_of(cell) + toward_wall * TO_WALL
}

/// The cells that are one or two steps from `cell` on foot, nearest first.
fn cells_near(level: &Level, cell: IVec2) -> Vec<IVec2> {
    let mut cells = vec![cell];
    for _ in 0..2 {
        for next in cells.clone().into_iter().flat_map(|it| Side::ALL.map(|side| it + side.step()))
        {
            if can_stand_at(level, centre_of(next)) && !cells.contains(&next) {
                cells.push(next);
            }
        }
    }
    cells.split_off(1)
}
