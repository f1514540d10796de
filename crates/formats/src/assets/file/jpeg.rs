//! A JPEG decoder that gives the same pixels on every machine.
//!
//! The `image` crate lets zune-jpeg choose AVX2 or NEON routines, whose constants and widths are
//! not those of its scalar ones. This is the same decoder, held to the scalar routines.

use image::{ColorType, ImageDecoder, ImageError, ImageFormat, ImageResult};
use zune_core::bytestream::ZCursor;
use zune_core::colorspace::ColorSpace;
use zune_core::options::DecoderOptions;
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;

/// A JPEG whose header has been read.
pub(super) struct ScalarDecoder(JpegDecoder<ZCursor<Vec<u8>>>);

impl ScalarDecoder {
    pub(super) fn new(bytes: Vec<u8>) -> Result<Self, DecodeErrors> {
        let options = DecoderOptions::default()
            .set_use_unsafe(false)
            .set_strict_mode(false)
            .set_max_width(usize::MAX)
            .set_max_height(usize::MAX)
            .jpeg_set_out_colorspace(ColorSpace::RGB);
        let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
        decoder.decode_headers()?;
        Ok(Self(decoder))
    }
}

impl ImageDecoder for ScalarDecoder {
    fn dimensions(&self) -> (u32, u32) {
        self.0.info().map_or((0, 0), |info| (info.width.into(), info.height.into()))
    }

    fn color_type(&self) -> ColorType {
        ColorType::Rgb8
    }

    fn exif_metadata(&mut self) -> ImageResult<Option<Vec<u8>>> {
        Ok(self.0.exif().cloned())
    }

    fn read_image(mut self, samples: &mut [u8]) -> ImageResult<()> {
        self.0.decode_into(samples).map_err(|cause| {
            ImageError::Decoding(image::error::DecodingError::new(ImageFormat::Jpeg.into(), cause))
        })
    }

    fn read_image_boxed(self: Box<Self>, samples: &mut [u8]) -> ImageResult<()> {
        (*self).read_image(samples)
    }
}
