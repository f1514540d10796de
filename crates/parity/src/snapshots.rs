//! Seeded views of a real level.

use glam::IVec2;
use twinray_fixed::{Angle, Fixed, Random};
use twinray_grid::{CELL, CELL_BITS};
use twinray_level::{Level, TileKind};
use twinray_view::{Flash, FlashKind, RenderSnapshot, View};

/// Any tick of `level`, seen from any place that is not in a wall, with its doors and push walls
/// anywhere along their way. One in four is isometric.
pub fn random_snapshot(level: &Level, seed: u64) -> RenderSnapshot {
    let random = &mut Random::new(seed);
    let mut snapshot = RenderSnapshot::start(level);
    let mut places = 0;
    for (cell, &tile) in level.cells.iter() {
        match level.tiles[usize::from(tile)].kind {
            TileKind::Wall { push: None, .. } => {}
            TileKind::Wall { push: Some(push), .. } => {
                snapshot.moved.push((cell, Fixed(random.within(0..=push.cells * CELL))));
            }
            TileKind::Door { .. } => {
                snapshot.moved.push((cell, Fixed(random.within(-CELL / 4..=CELL))));
            }
            _ => {
                places += 1;
                if random.one_in(places) {
                    let local =
                        IVec2::new(random.within(0..=CELL - 1), random.within(0..=CELL - 1));
                    snapshot.eye = (cell << CELL_BITS) + local;
                    snapshot.feet = level.heights(cell).floor;
                    snapshot.eye_height = snapshot.feet + CELL / 2;
                }
            }
        }
    }
    snapshot.tick = u64::from(random.bits());
    snapshot.angle = Angle(random.bits() as u16);
    snapshot.pitch = Fixed(random.within(-Fixed::HALF.0..=Fixed::HALF.0) / 2);
    snapshot.flashlight = random.one_in(2);
    let kind = random.pick(&[FlashKind::Muzzle, FlashKind::Explosion]);
    let tick = snapshot.tick.saturating_sub(random.below(16).into());
    snapshot.flashes.push(Flash {
        kind,
        position: snapshot.eye,
        height: snapshot.eye_height,
        tick,
    });
    snapshot.view = if random.one_in(4) { View::Isometric } else { View::FirstPerson };
    snapshot.camera_lag = IVec2::new(random.within(-CELL..=CELL), random.within(-CELL..=CELL));
    snapshot
}
