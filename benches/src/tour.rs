//! A camera path that any level has.

use std::collections::{HashMap, VecDeque};

use glam::{IVec2, IVec3};
use twinray_fixed::wide::mul_shift;
use twinray_fixed::{Angle, Fixed, UNIT_BITS};
use twinray_grid::{CELL, CELL_BITS, Side};
use twinray_level::{Level, TileKind};
use twinray_view::{Flash, FlashKind, RenderSnapshot};

/// The most cells that a tour walks.
const LONGEST: usize = 64;
/// The ticks that a whole tour takes.
const TICKS: u64 = 1200;

/// The shortest walk from a level's start to the furthest cell that can be reached, looking from
/// side to side, with the flashlight on for the second half and a shot every second. It flies
/// up and down any step.
#[derive(Debug)]
pub struct Tour {
    start: RenderSnapshot,
    /// The centres of the cells on the way, at the height of the eye.
    route: Vec<IVec3>,
}

impl Tour {
    /// Finds the way through `level`.
    pub fn new(level: &Level) -> Self {
        let start = RenderSnapshot::start(level);
        let passable = |cell: IVec2| match level.tile(cell).map(|tile| &tile.kind) {
            _ if level.heights(cell).is_closed() => false,
            Some(TileKind::Open) => true,
            Some(TileKind::Door { open, .. }) => *open == Fixed::ONE,
            _ => false,
        };
        let mut last = start.eye >> CELL_BITS;
        let mut came_from: HashMap<IVec2, Option<IVec2>> = HashMap::from([(last, None)]);
        let mut queue = VecDeque::from([(last, 1)]);
        while let Some((cell, length)) = queue.pop_front() {
            last = cell;
            for next in Side::ALL.map(|side| cell + side.step()) {
                if length < LONGEST && passable(next) && !came_from.contains_key(&next) {
                    came_from.insert(next, Some(cell));
                    queue.push_back((next, length + 1));
                }
            }
        }
        let cells = std::iter::successors(Some(last), |cell| came_from[cell]);
        let mut route: Vec<IVec3> = cells
            .map(|cell| (cell << CELL_BITS).extend(level.heights(cell).floor) + CELL / 2)
            .collect();
        route.reverse();
        Self { start, route }
    }

    /// Frame `frame` of `frames`. However many there are, they are spread over the whole tour.
    pub fn snapshot(&self, frame: u32, frames: u32) -> RenderSnapshot {
        let share = |whole: u64| whole * u64::from(frame) / u64::from(frames);
        let walked = share((self.route.len() as u64 - 1) * CELL as u64) as i32;
        let (place, tick) = (self.point(walked), share(TICKS));
        let (eye, height) = (place.truncate(), place.z);
        let sway = mul_shift(1 << 13, Angle(share(5 << 16) as u16).sin(), UNIT_BITS);
        let way = self.point(walked + 2 * CELL) - self.point(walked - CELL);
        RenderSnapshot {
            tick,
            eye,
            eye_height: height,
            feet: height - CELL / 2,
            angle: Angle::of(way.truncate()) + Angle(sway as u16),
            flashlight: tick >= TICKS / 2,
            flashes: vec![Flash {
                kind: FlashKind::Muzzle,
                position: eye,
                height,
                tick: tick / 60 * 60,
            }],
            ..self.start.clone()
        }
    }

    /// The point that is `walked` along the route, or one of its ends.
    fn point(&self, walked: i32) -> IVec3 {
        let last = self.route.len() - 1;
        let walked = walked.clamp(0, last as i32 * CELL);
        let leg = (walked >> CELL_BITS) as usize;
        let (from, to) = (self.route[leg], self.route[(leg + 1).min(last)]);
        from + (to - from).map(|way| Fixed(walked & (CELL - 1)).of(way))
    }
}
