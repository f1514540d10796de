//! The light that each cell has without any lamp: the ambient light, and in `classic` the static
//! lights too.

use glam::IVec2;
use twinray_fixed::{Fixed, Rgb};
use twinray_grid::{Grid, Side};
use twinray_level::{Level, LightMode, TileKind};
use twinray_scene::MapCell;

/// The light that is everywhere in `level`.
pub(crate) fn ambient(level: &Level) -> Rgb {
    if level.lighting.mode == LightMode::Off { Rgb::WHITE } else { level.lighting.ambient }
}

/// Gives `cells` the static light of `classic`. `changeable` are the cells whose tiles an action
/// can replace.
pub(crate) fn bake_classic(
    level: &Level,
    changeable: impl Iterator<Item = IVec2>,
    cells: &mut Grid<MapCell>,
) {
    let mut copy =
        |colours: &Grid<Rgb>| colours.iter().for_each(|(cell, &colour)| cells[cell].light = colour);
    match (level.lighting.mode, &level.ebln.lightmap) {
        (LightMode::Off, _) => return,
        (_, Some(stored)) => copy(stored),
        (_, None) => copy(&twinray_level::bake_cells(level)),
    }
    // A wall that an action may take away is given the light beside it.
    let is_wall = |cell: IVec2| {
        level.tile(cell).is_none_or(|tile| matches!(tile.kind, TileKind::Wall { push: None, .. }))
    };
    for cell in changeable.filter(|&cell| is_wall(cell)) {
        if let Some(open) =
            Side::ALL.map(|side| cell + side.step()).into_iter().find(|&it| !is_wall(it))
        {
            cells[cell].light = cells[open].light;
        }
    }
    // The bake treats a push wall's cell as solid, though part of it may be in the open.
    for (home, push) in level.push_walls() {
        let (cell, step) = (push.cell_reached(home), push.toward.step());
        let open = if push.offset.0 & Fixed::HALF.0 == 0 { cell - step } else { cell + step };
        cells[cell].light = cells.get(open).map_or(ambient(level), |open| open.light);
    }
}
