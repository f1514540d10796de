//! The size that the player's window opens at.

use glam::IVec2;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::WindowEvent;

/// The `--size` flag, for as long as the window still has that size.
pub(in crate::play) struct SizeInPixels(Option<PhysicalSize<u32>>);

impl SizeInPixels {
    pub(in crate::play) fn new(flag: Option<IVec2>) -> Self {
        Self(flag.map(|size| size.as_uvec2().to_array().into()))
    }

    /// The size to open at: the flag's pixels, or else `default` points, shrunk to fit in `room`
    /// with the same shape.
    pub(in crate::play) fn or_points(
        &self,
        default: IVec2,
        room: Option<LogicalSize<u32>>,
    ) -> Size {
        let [width, height] = default.as_uvec2().to_array();
        let room = room.unwrap_or(LogicalSize { width, height });
        let fitted = LogicalSize {
            width: width.min(room.width).min(room.height * width / height),
            height: height.min(room.height).min(room.width * height / width),
        };
        self.0.map_or(fitted.into(), Into::into)
    }

    /// Keeps the size in pixels when the scale changes. Wayland gives a window its scale only after
    /// it has opened.
    pub(in crate::play) fn keep_through_scale_change(&mut self, event: &mut WindowEvent) {
        match (event, self.0) {
            (WindowEvent::ScaleFactorChanged { inner_size_writer, .. }, Some(size)) => {
                inner_size_writer
                    .request_inner_size(size)
                    .unwrap_or_else(|error| log::warn!("{error}"));
            }
            (WindowEvent::Resized(new), Some(size)) if *new != size => self.0 = None,
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_is_in_points_and_fits_the_monitor_and_the_flag_is_in_pixels() {
        let size = |flag: Option<(i32, i32)>, room: Option<(u32, u32)>| {
            SizeInPixels::new(flag.map(IVec2::from))
                .or_points(IVec2::new(1280, 720), room.map(Into::into))
        };
        assert_eq!(size(None, None), LogicalSize::new(1280, 720).into());
        assert_eq!(size(None, Some((1904, 984))), LogicalSize::new(1280, 720).into());
        assert_eq!(size(None, Some((1350, 672))), LogicalSize::new(1194, 672).into());
        assert_eq!(size(None, Some((640, 1000))), LogicalSize::new(640, 360).into());
        assert_eq!(size(Some((4000, 9)), Some((640, 480))), PhysicalSize::new(4000, 9).into());
    }
}
