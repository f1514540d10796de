//! The bot's pathfinding and line of sight.

use std::collections::VecDeque;

use glam::IVec2;
use twinray_game::{BODY_RADIUS, Simulation};
use twinray_grid::{CELL_UNITS, Grid, Side, row_major};
use twinray_level::{EYE_HEIGHT, STEP_HEIGHT, ThingRole, TileKind};

/// How many steps a cell counts as if its floor hurts.
const HARM: u32 = 10;

pub(super) fn cell_centre(cell: IVec2) -> IVec2 {
    cell * CELL_UNITS + CELL_UNITS / 2
}

/// Whether no wall, door or ledge is between the player and `point`.
pub(super) fn is_in_view(simulation: &Simulation, point: IVec2) -> bool {
    let eye = simulation.state().player.position.whole;
    let distance = (point - eye).abs().max_element();
    let steps = distance / 8;
    let [from, to] = [eye, point].map(|end| floor(simulation, end / CELL_UNITS) + EYE_HEIGHT);
    // The bot never looks up or down, and the game aims for it only so steeply.
    if 5 * (to - from).abs() > 2 * distance.max(CELL_UNITS) {
        return false;
    }
    (1..steps).all(|step| {
        let cell = (eye + (point - eye) * step / steps) / CELL_UNITS;
        !simulation.particle_cell(cell).is_solid
            && floor(simulation, cell) < from + (to - from) * step / steps
    })
}

/// The shortest paths from the player's cell to every other, in the current state. They keep off
/// floors that hurt, where they can.
pub(super) struct PathMap {
    /// For each cell that can be reached: how many steps away it is, and the first of them.
    steps: Grid<Option<(u32, IVec2)>>,
}

impl PathMap {
    pub(super) fn new(simulation: &Simulation) -> Self {
        let (start, blocked_points) =
            (simulation.state().player.position.cell(), blocked_points(simulation));
        let mut steps = Grid::from_fn(simulation.prepared().level.cells.size(), |_| None);
        steps[start] = Some((0, start));
        let mut queue = VecDeque::from([(start, 0, None)]);
        // Cells that hurt wait until all others have been tried.
        let mut harmful = VecDeque::new();
        while let Some((cell, count, first)) = queue.pop_front().or_else(|| harmful.pop_front()) {
            for next in Side::ALL.map(|side| cell + side.step()) {
                if steps.get(next) == Some(&None)
                    && !blocked_points[cell + next + 1]
                    && !blocked_points[2 * next + 1]
                    && is_passable(simulation, next)
                    && can_climb(simulation, cell, next)
                {
                    let first = first.unwrap_or(next);
                    let (cost, queue) = if hurts(simulation, next) {
                        (HARM, &mut harmful)
                    } else {
                        (1, &mut queue)
                    };
                    steps[next] = Some((count + cost, first));
                    queue.push_back((next, count + cost, Some(first)));
                }
            }
        }
        Self { steps }
    }

    /// How many steps away `cell` is, and the first of them.
    pub(super) fn to(&self, cell: IVec2) -> Option<(u32, IVec2)> {
        *self.steps.get(cell)?
    }

    /// The same for the nearest cell beside `cell`.
    pub(super) fn beside(&self, cell: IVec2) -> Option<(u32, IVec2)> {
        Side::ALL.iter().filter_map(|side| self.to(cell + side.step())).min_by_key(|path| path.0)
    }
}

/// A grid of points half a cell apart, which says where a prop keeps a body from standing on it.
fn blocked_points(simulation: &Simulation) -> Grid<bool> {
    let (prepared, half) = (simulation.prepared(), CELL_UNITS / 2);
    let mut blocked_points = Grid::from_fn(2 * prepared.level.cells.size() + 1, |_| false);
    for (index, actor) in simulation.state().level.actors.iter().enumerate() {
        let kind = prepared.kind(index);
        if kind.radius > 0 && actor.is_active() && !matches!(kind.role, ThingRole::Enemy(_)) {
            let (point, reach) = (actor.position.whole, kind.radius + BODY_RADIUS);
            row_major((point - reach) / half + 1, (point + reach - 1) / half + 1)
                .for_each(|point| blocked_points[point] = true);
        }
    }
    blocked_points
}

pub(super) fn hurts(simulation: &Simulation, cell: IVec2) -> bool {
    simulation.prepared().level.tile(cell).is_some_and(|tile| tile.damage > 0)
}

/// The height that a cell's floor starts at.
fn floor(simulation: &Simulation, cell: IVec2) -> i32 {
    simulation.prepared().level.tile(cell).map_or(0, |tile| tile.floor_height)
}

/// Whether `to` is at most a step above `from`. A lift counts as level with both of its ends.
fn can_climb(simulation: &Simulation, from: IVec2, to: IVec2) -> bool {
    floor(simulation, to) - floor(simulation, from) <= STEP_HEIGHT
        || simulation.prepared().movable_cells().any(|lift| lift == from || lift == to)
}

/// A closed door counts if the player could open it.
fn is_passable(simulation: &Simulation, cell: IVec2) -> bool {
    let (prepared, level) = (simulation.prepared(), &simulation.prepared().level);
    match level.tile(cell).map(|tile| &tile.kind) {
        Some(TileKind::Door { .. }) if simulation.particle_cell(cell).is_solid => match prepared
            .key_to(cell)
        {
            Some(key) => simulation.state().player.keys.iter().any(|held| held == key),
            None => {
                !level.triggers.iter().any(|trigger| trigger.opens.contains(&cell))
                    && !level.things.iter().any(|it| it.binding.is_some_and(|it| it.door == cell))
            }
        },
        Some(TileKind::Grating { .. }) => false,
        _ => !simulation.particle_cell(cell).is_solid,
    }
}
