//! The culling of textures that are wholly unlit.
//!
//! With no light, a texture is drawn in the colour that the frame was cleared to. It matters only
//! if it covers something that is not dark, so it is left out unless it may.

use glam::IVec2;
use twinray_fixed::Rgb;
use twinray_grid::Rect;
use twinray_scene::{Blit, CellPoint, DrawList, LightProbe, Scene};

/// The side in pixels of the blocks in which drawing is tracked.
const BLOCK_SIDE: i32 = 8;

/// One flag for each cell or block of a rectangle.
#[derive(Debug, Default)]
struct FlagGrid {
    bounds: Rect,
    flags: Vec<bool>,
}

impl FlagGrid {
    fn reset(&mut self, bounds: Rect) {
        self.bounds = bounds;
        self.flags.clear();
        self.flags.resize(bounds.size().element_product() as usize, false);
    }

    /// Its coordinates that are inside `rect`, each with the index of its flag.
    fn within(&self, rect: Rect) -> impl Iterator<Item = (IVec2, usize)> + use<> {
        let (first, width) = (self.bounds.min, self.bounds.size().x);
        (rect.intersection(self.bounds).iter())
            .map(move |at| (at, ((at.y - first.y) * width + at.x - first.x) as usize))
    }

    fn any(&self, rect: Rect) -> bool {
        self.within(rect).any(|(_, index)| self.flags[index])
    }
}

/// The record of which cells have light and which parts of the frame have been drawn on.
#[derive(Debug, Default)]
pub(super) struct UnlitCuller {
    /// The cells that may have light.
    lit: FlagGrid,
    /// The blocks that may be other than dark so far.
    drawn: FlagGrid,
}

impl UnlitCuller {
    /// Starts a frame of `scene`, whose lamps are listed, among `cells`.
    pub(super) fn begin(&mut self, scene: &Scene, cells: Rect) {
        let (map, lit) = (&scene.map, &mut self.lit);
        self.drawn.reset(Rect::inclusive(IVec2::ZERO, scene.projection.size() / BLOCK_SIDE));
        lit.reset(cells);
        let shows = |light: &Rgb| light.channels().iter().any(|it| it * DrawList::RAMP_STEPS > 255);
        for (cell, index) in lit.within(cells) {
            lit.flags[index] =
                shows(map.cells.get(cell).map_or(&map.outside_light, |cell| &cell.light));
        }
        for lamp in scene.lamps.iter().filter(|lamp| lamp.intensity != 0) {
            for (cell, index) in lit.within(lamp.bounds()) {
                lit.flags[index] = lit.flags[index] || lamp.is_near(cell);
            }
        }
    }

    /// Whether `blit` could change a pixel. `light` is `None` if it shows without any.
    pub(super) fn may_show(&mut self, blit: &Blit, light: Option<LightProbe>) -> bool {
        let swing = if blit.rotation.0 == 0 { 0 } else { blit.size.max_element() };
        let pixels = Rect::new(blit.corner - swing, blit.corner + blit.size + swing);
        if light.is_some_and(|light| self.is_dark(light)) {
            return self.drawn.any(blocks_of(pixels));
        }
        self.mark_drawn(pixels);
        true
    }

    /// Notes that `pixels` may no longer be dark.
    pub(super) fn mark_drawn(&mut self, pixels: Rect) {
        for (_, index) in self.drawn.within(blocks_of(pixels)) {
            self.drawn.flags[index] = true;
        }
    }

    fn is_dark(&self, light: LightProbe) -> bool {
        let (cell, reach) = match light {
            LightProbe::Point(point) | LightProbe::Raised(point, _) => {
                (CellPoint::of(point).cell, 0)
            }
            LightProbe::Floor(cell) => (cell, 0),
            LightProbe::Around(cell) => (cell, 1),
        };
        let cells = Rect::around(cell, reach);
        cells.intersection(self.lit.bounds) == cells && !self.lit.any(cells)
    }
}

/// The blocks that `pixels` touch.
fn blocks_of(pixels: Rect) -> Rect {
    let side = IVec2::splat(BLOCK_SIDE);
    Rect::inclusive(pixels.min.div_euclid(side), (pixels.max - 1).div_euclid(side))
}
