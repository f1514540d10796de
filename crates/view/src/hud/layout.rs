//! The placing of the HUD's elements at the frame's corners and edges.

use glam::IVec2;
use twinray_level::{HudElement, HudPlace};

use super::painter::MARGIN;

/// Between two elements in the same place.
const GAP: i32 = 2;

/// The room that the elements so far have taken, in units. Each new one is stacked further from the
/// top or the bottom edge.
pub(super) struct HudLayout {
    frame: IVec2,
    /// Indexed by [`HudPlace`].
    heights: [i32; 6],
}

impl HudLayout {
    pub(super) fn new(frame: IVec2) -> Self {
        Self { frame, heights: [MARGIN; 6] }
    }

    /// Takes room for `element`, and returns its top left corner unless it is hidden. No offset
    /// moves it out of the frame.
    pub(super) fn add(&mut self, element: HudElement, size: IVec2) -> Option<IVec2> {
        let index = element.place as usize;
        let taken = self.heights.get_mut(index)?;
        let spare = self.frame - size;
        let x = [MARGIN, spare.x / 2, spare.x - MARGIN][index % 3];
        let y = if index < HudPlace::BottomLeft as usize { *taken } else { spare.y - *taken };
        *taken += size.y + GAP;
        Some((IVec2::new(x, y) + element.offset).min(spare).max(IVec2::ZERO))
    }

    /// The first free row below the elements at `place`, which is at the top.
    pub(super) fn below(&self, place: HudPlace) -> i32 {
        self.heights[place as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn elements_stack_away_from_their_edge_and_stay_in_the_frame() {
        let mut layout = HudLayout::new(IVec2::new(320, 240));
        let mut add = |place, offset: [i32; 2]| {
            let element = HudElement { place, offset: offset.into() };
            layout.add(element, IVec2::new(60, 20)).map(|it| it.to_array())
        };
        assert_eq!(add(HudPlace::BottomRight, [0, 0]), Some([254, 214]));
        assert_eq!(add(HudPlace::BottomRight, [0, 0]), Some([254, 192]));
        assert_eq!(add(HudPlace::Top, [3, 0]), Some([133, 6]));
        assert_eq!(add(HudPlace::Top, [0, 0]), Some([130, 28]));
        assert_eq!(add(HudPlace::TopLeft, [-50, 320]), Some([0, 220]));
        assert_eq!(add(HudPlace::Hidden, [0, 0]), None);
    }
}
