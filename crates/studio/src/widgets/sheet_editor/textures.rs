//! The images of the sheet that is being edited, as the UI's textures.

use std::cell::RefCell;
use std::collections::HashMap;

use glam::IVec2;
use imgui::TextureId;
use twinray_formats::{GlowSettings, SheetSettings, SheetSource};
use twinray_level::DecodedImage;

use crate::ui_render::{UiImage, UiImages};

/// How bright a pixel with no glow is in the dark, in 255ths.
const DARK: u32 = 40;

/// The whole images with their magenta key and their glow. Each is made a texture when it is drawn.
#[derive(Default)]
pub(crate) struct SheetTextures {
    /// The key and the glow that `images` were made with.
    made_with: Option<(bool, GlowSettings)>,
    pub(super) images: Vec<DecodedImage>,
    /// By image, and whether it is in the dark.
    ids: RefCell<HashMap<(usize, bool), TextureId>>,
}

impl SheetTextures {
    /// Follows `settings`. It is called before anything of a frame is drawn with the textures.
    pub(crate) fn update(
        &mut self,
        source: &SheetSource,
        settings: &SheetSettings,
        all: &mut UiImages,
    ) {
        let wanted = Some((settings.magenta_key, settings.glow.clone()));
        if self.made_with != wanted {
            self.clear(all);
            (self.images, self.made_with) = (source.images(settings), wanted);
        }
    }

    /// Removes the textures.
    pub(crate) fn clear(&mut self, all: &mut UiImages) {
        self.ids.take().into_values().for_each(|id| drop(all.remove(id)));
        self.made_with = None;
    }

    pub(super) fn id(&self, index: usize, is_dark: bool, all: &RefCell<UiImages>) -> TextureId {
        let add = || {
            let DecodedImage { width, height, pixels, glow } = &self.images[index];
            let size = IVec2::new(*width as i32, *height as i32);
            let darken = |(at, &[red, green, blue, alpha]): (usize, &[u8; 4])| {
                let light = DARK + (255 - DARK) * u32::from(*glow.get(at).unwrap_or(&0)) / 255;
                let [red, green, blue] =
                    [red, green, blue].map(|it| (u32::from(it) * light / 255) as u8);
                [red, green, blue, alpha]
            };
            let dark = is_dark.then(|| Vec::from_iter(pixels.iter().enumerate().map(darken)));
            all.borrow_mut().add(UiImage::from_rgba(size, dark.as_deref().unwrap_or(pixels)))
        };
        *self.ids.borrow_mut().entry((index, is_dark)).or_insert_with(add)
    }
}
