//! A game's images and the font, put in the atlas when they are first drawn.
//!
//! An atlas can only be cut short at its end. So when dropped images waste enough of it, all of
//! these are cut off, and those that are still drawn come back.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Weak};

use twinray_scene::{Atlas, PictureId, Pigment};
use twinray_view::Font;

use super::Image;
use super::image::Pixels;

/// The texels that dropped images may waste.
const MOST_WASTE: usize = 1 << 22;
/// What a picture costs besides its texels, in texels. It keeps tiny ones from piling up.
const OVERHEAD: usize = 1 << 12;

struct Upload {
    /// It keeps the address, which is the key, from being used again.
    image: Weak<Pixels>,
    picture: PictureId,
    cost: usize,
}

#[derive(Default)]
pub(super) struct Uploads {
    font: Option<Font>,
    images: HashMap<*const Pixels, Upload>,
    /// The run of pictures at the atlas's end that were all added here.
    tail: Range<usize>,
}

impl Uploads {
    pub(super) fn font(&mut self, atlas: &mut Atlas) -> &Font {
        self.font.get_or_insert_with(|| extend(&mut self.tail, atlas, Font::new))
    }

    pub(super) fn picture(&mut self, Image(pixels): &Image, atlas: &mut Atlas) -> PictureId {
        let Pixels { width, height, ref rgba } = **pixels;
        let pigment = |x: u32, y: u32| Pigment { rgba: rgba[(y * width + x) as usize], glow: 0 };
        let upload = self.images.entry(Arc::as_ptr(pixels)).or_insert_with(|| Upload {
            image: Arc::downgrade(pixels),
            picture: extend(&mut self.tail, atlas, |atlas| atlas.add(width, height, pigment)),
            cost: rgba.len() + OVERHEAD,
        });
        upload.picture
    }

    /// Frees what dropped images take, if that is much. No command may name one of these pictures.
    pub(super) fn tidy(&mut self, atlas: &mut Atlas) {
        let dropped = self.images.values().filter(|upload| upload.image.strong_count() == 0);
        if dropped.map(|upload| upload.cost).sum::<usize>() > MOST_WASTE {
            if self.tail.end == atlas.mips().len() {
                atlas.truncate(PictureId(self.tail.start as u32));
            }
            *self = Self::default();
        }
    }
}

/// Runs `add`, and notes the pictures that it adds.
fn extend<T>(tail: &mut Range<usize>, atlas: &mut Atlas, add: impl FnOnce(&mut Atlas) -> T) -> T {
    if tail.end != atlas.mips().len() {
        tail.start = atlas.mips().len();
    }
    let added = add(atlas);
    tail.end = atlas.mips().len();
    added
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_image_every_frame_does_not_grow_the_atlas_for_ever() {
        let (mut uploads, mut atlas) = (Uploads::default(), Atlas::default());
        let kept = Image::from_rgba(1, 1, &[1, 2, 3, 255]).unwrap();
        for frame in 0..5000 {
            uploads.tidy(&mut atlas);
            // Something else adds to the atlas once, as the isometric view does.
            if frame == 10 {
                atlas.add(7, 7, |_, _| Pigment::default());
            }
            uploads.picture(&Image::from_rgba(1, 1, &[0; 4]).unwrap(), &mut atlas);
            let picture = uploads.picture(&kept, &mut atlas);
            let texel = atlas.texels()[atlas.mips()[picture.0 as usize][0].start as usize];
            assert_eq!(texel.colour().channels(), [1, 2, 3]);
            assert!(atlas.mips().len() < 1100);
        }
        assert!(atlas.mips().iter().any(|mips| mips[0].width == 7));
    }
}
