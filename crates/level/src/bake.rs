//! The lightmap of the `classic` look, which has one colour for each cell.
//!
//! EBLN rooms store this map, so every rounding here is part of that format. That is why it works
//! in whole world units and does not use [`Lamp`](twinray_grid::Lamp), which is more precise. Each
//! light visits only the cells within its radius.

use glam::IVec2;
use twinray_fixed::Rgb;
use twinray_grid::{CELL_BITS, CELL_UNITS, Dda, Grid, POINTS_PER_UNIT, Ray, Side};

use crate::{Level, Light};

/// The ambient colour plus the static lights of a valid `level`, smoothed. It ignores the light
/// mode and any stored bake.
pub fn bake_cells(level: &Level) -> Grid<Rgb> {
    let solid = level.solid_cells();
    let mut sums = Grid::from_fn(solid.size(), |_| level.lighting.ambient);
    for light in level.lights.iter().filter(|light| light.is_bakeable()) {
        add_light(&mut sums, light, level.point_in_room(light.position) >> CELL_BITS, &solid);
    }
    Grid::from_fn(solid.size(), |cell| smooth(&sums, cell, &solid))
}

fn add_light(sums: &mut Grid<Rgb>, light: &Light, home: IVec2, solid: &Grid<bool>) {
    let first = ((light.position - light.radius) / CELL_UNITS).max(IVec2::ZERO);
    let last = ((light.position + light.radius) / CELL_UNITS).min(solid.size() - 1);
    for y in first.y..=last.y {
        for x in first.x..=last.x {
            let cell = IVec2::new(x, y);
            let centre = cell * CELL_UNITS + CELL_UNITS / 2;
            let apart = (centre - light.position).abs();
            let distance = apart.max_element() + 3 * apart.min_element() / 8;
            if solid[cell]
                || distance >= light.radius
                || light.shadows && is_hidden(light.position, home, centre, solid)
            {
                continue;
            }
            let level = ((light.radius - distance) * light.intensity / light.radius) as u32;
            let gain = light.colour.channels().map(|channel| (channel * level / 255).min(255));
            sums[cell] = sums[cell].saturating_add(Rgb::from_channels(gain));
        }
    }
}

/// Whether the segment from `light` to a cell's `centre`, both in world units, enters a solid cell
/// or passes exactly through a corner of one. The light belongs to the cell `home`.
fn is_hidden(light: IVec2, home: IVec2, centre: IVec2, solid: &Grid<bool>) -> bool {
    let is_solid = |cell| solid.get(cell) == Some(&true);
    let (origin, end) = (light * POINTS_PER_UNIT, centre * POINTS_PER_UNIT);
    let mut walk = Dda::new(Ray { origin, heading: end - origin });
    // A light on the very corner where two walls touch is on one side of them only.
    let sides = [IVec2::new(home.x, walk.cell.y), IVec2::new(walk.cell.x, home.y)];
    if sides.into_iter().all(is_solid) {
        return true;
    }
    while walk.cell != end >> CELL_BITS {
        // At a corner the walk itself visits the neighbour along x.
        if is_solid(walk.cell) || walk.error == 0 && is_solid(walk.cell + walk.step_along(1)) {
            return true;
        }
        walk.advance();
    }
    false
}

fn smooth(sums: &Grid<Rgb>, cell: IVec2, solid: &Grid<bool>) -> Rgb {
    if solid[cell] {
        return sums[cell];
    }
    let mut total = sums[cell].channels().map(|channel| 2 * channel);
    let mut weight = 2;
    for neighbour in Side::ALL.map(|side| cell + side.step()) {
        if solid.get(neighbour) == Some(&false) {
            let channels = sums[neighbour].channels();
            total = std::array::from_fn(|channel| total[channel] + channels[channel]);
            weight += 1;
        }
    }
    Rgb::from_channels(total.map(|channel| channel / weight))
}
