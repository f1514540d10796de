//! The ready-made lift: a floor that carries the player between a lower floor and a higher one.
//!
//! Two triggers cover the lift, one that takes it up and one that takes it down. A trigger on each
//! landing calls the lift, and enables the one of those two that leads away from that landing.
//! They use no variable, so a copy of a lift works apart from the first.

use glam::IVec2;
use twinray_grid::{Rect, Side};
use twinray_level::limits::MAX_CHANGED_SIDE;
use twinray_level::record::Reference;
use twinray_level::{
    Action, HeightMove, Level, Plane, STEP_HEIGHT, Tile, TileKind, Trigger, TriggerEvent,
};

use super::heights::has_headroom;
use super::{Brush, Edit, HeightChange, unique_name};

/// The speed of a ride, in units a second.
const RIDE_SPEED: u32 = 96;
/// How long the lift takes to come when it is called, in ticks. A player crosses the landing in
/// about that time.
const CALL_DURATION: u32 = 15;

/// The edits that make a lift of `area`, or why it cannot go there.
pub(super) fn build(level: &Level, area: Rect) -> Result<Vec<Edit>, &'static str> {
    if area.size().max_element() > MAX_CHANGED_SIDE {
        return Err("that is too large for a lift");
    }
    if !area.iter().all(|cell| level.tile(cell).is_some_and(|it| it.kind == TileKind::Open)) {
        return Err("a lift needs cells that hold nothing");
    }
    let stops = stops(level, area)?;
    let taken = level.names(Reference::TriggerName).unwrap_or_default();
    let name = |stem: &str| unique_name(stem, |name| taken.contains(name));
    let rides = ["lift_up", "lift_down"].map(name);
    let move_to = |to, duration| {
        let movement =
            HeightMove { cell: Some(area.min), size: area.size(), to, duration, damage: 0 };
        Action::MoveHeight(Plane::Floor, movement)
    };
    let on_entering = |area: Rect, name: String, actions| Trigger {
        name,
        actions,
        repeats: true,
        ..Trigger::new(TriggerEvent::Enter { cell: area.min, size: area.size() })
    };
    let duration = stops[0].abs_diff(stops[1]) * twinray_game::TICKS_PER_SECOND / RIDE_SPEED;
    let mut triggers = Vec::from_iter([0, 1].map(|from| Trigger {
        enabled: from == 0,
        ..on_entering(area, rides[from].clone(), vec![move_to(stops[1 - from], duration)])
    }));
    for (stop, stem) in ["lift_bottom", "lift_top"].into_iter().enumerate() {
        let enable =
            |ride: usize| Action::Enable { name: Some(rides[ride].clone()), on: ride == stop };
        let call = vec![move_to(stops[stop], CALL_DURATION), enable(0), enable(1)];
        let is_at_stop = |floor: i32| {
            let [own, other] = [stop, 1 - stop].map(|stop| (floor - stops[stop]).abs());
            own <= STEP_HEIGHT && own < other
        };
        let landings = landings(level, area, is_at_stop).into_iter();
        triggers.extend(landings.map(|landing| on_entering(landing, name(stem), call.clone())));
    }
    // Moving the floor to the top first raises the ceiling of the shaft.
    let shaft = [stops[1], stops[0]].map(|floor| {
        Edit::Paint(area.iter().collect(), Brush::Height(HeightChange::FloorWithHeadroom(floor)))
    });
    let triggers = triggers.into_iter().map(|it| Edit::AddTrigger(Box::new(it), Vec::new()));
    Ok(triggers.chain(shaft).collect())
}

/// The heights of the bottom and the top. The lift's own floor is the bottom if the player can walk
/// onto it and cannot climb from it to the top. Otherwise the lowest floor beside it is.
fn stops(level: &Level, area: Rect) -> Result<[i32; 2], &'static str> {
    let beside = Side::ALL.into_iter().flat_map(|side| cells_beside(area, side));
    let floors = Vec::from_iter(beside.filter_map(|cell| landing_floor(level, cell)));
    let own = level.tile(area.min).map_or(0, |tile| tile.floor_height);
    let top = floors.iter().copied().max().unwrap_or(own);
    let bottoms = floors.iter().copied().filter(|floor| top - floor > STEP_HEIGHT);
    let is_own_bottom =
        top - own > STEP_HEIGHT && bottoms.clone().any(|floor| (floor - own).abs() <= STEP_HEIGHT);
    let bottom = if is_own_bottom { Some(own) } else { bottoms.min() };
    Ok([bottom.ok_or("a lift needs a low floor on one side and a high floor on another")?, top])
}

/// The runs of cells beside `area` whose floors are `wanted`.
fn landings(level: &Level, area: Rect, wanted: impl Fn(i32) -> bool) -> Vec<Rect> {
    let is_landing = |cell: &IVec2| landing_floor(level, *cell).is_some_and(&wanted);
    let mut landings = Vec::new();
    for cells in Side::ALL.map(|side| cells_beside(area, side)) {
        let runs = cells.split(|cell| !is_landing(cell));
        landings.extend(runs.filter_map(|run| Some(Rect::between(*run.first()?, *run.last()?))));
    }
    landings
}

fn cells_beside(area: Rect, side: Side) -> Vec<IVec2> {
    area.translated(side.step()).iter().filter(|&cell| !area.contains(cell)).collect()
}

/// The height of the floor of `cell`, if the player can ever be there.
fn landing_floor(level: &Level, cell: IVec2) -> Option<i32> {
    let is_passable = |tile: &&Tile| {
        has_headroom(tile) && !matches!(tile.kind, TileKind::Wall { .. } | TileKind::Grating { .. })
    };
    level.tile(cell).filter(is_passable).map(|tile| tile.floor_height)
}
