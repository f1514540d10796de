//! The glyphs that the theme's font lacks, such as those of Chinese, Japanese and Korean. They are
//! Unifont's, as in a game.
//!
//! imgui's atlas is made before a frame, and all of them would take 64 MiB. So each character starts
//! as a *placeholder*: a glyph that covers no pixel, and has the character in its texture
//! coordinates. When a frame's triangles have one, the atlas is made again with the real glyph.

#![expect(unsafe_code, reason = "adding a glyph to a font has only raw bindings")]

use std::collections::BTreeSet;

use glam::{IVec2, Vec2};
use imgui::internal::RawCast;
use imgui::{DrawData, FontAtlas, sys};
use twinray_font::{Bitmap, Fonts, GlyphSet, Shape};

use crate::ui_render::UiImage;

/// The most real glyphs. Past that, those that are no longer shown become placeholders again.
const MAX_GLYPHS: usize = 8192;
/// With more real glyphs than this, the atlas is made wide so that it is not too tall for a GPU.
const MANY_GLYPHS: usize = 512;
/// The characters that have placeholders. An imgui font holds fewer than 65,535 glyphs.
const RANGES: [[char; 2]; 3] =
    [['\u{a0}', '\u{d7ff}'], ['\u{f900}', '\u{fffc}'], ['\u{1f300}', '\u{1faff}']];

/// The characters whose placeholders have been drawn.
#[derive(Debug, Default)]
pub(crate) struct FallbackGlyphs(BTreeSet<char>);

/// A glyph as imgui takes it, in pixels from the pen at the top of the line.
struct Quad {
    corners: [Vec2; 2],
    uvs: [Vec2; 2],
    advance: f32,
}

impl FallbackGlyphs {
    /// Notes the placeholders in a frame, and returns whether the atlas has to be made again.
    pub(crate) fn note_placeholders(&mut self, drawn: &DrawData) -> bool {
        // imgui-rs cannot list the draw lists of a frame that has none.
        let lists =
            (drawn.draw_lists_count() > 0).then(|| drawn.draw_lists()).into_iter().flatten();
        let corners = lists.flat_map(|list| list.vtx_buffer()).filter(|corner| corner.uv[0] < -1.0);
        let new = BTreeSet::from_iter(corners.filter_map(|it| char::from_u32(-it.uv[0] as u32)));
        if !new.is_empty() && self.0.len() + new.len() > MAX_GLYPHS {
            self.0.clear();
        }
        self.0.extend(&new);
        !new.is_empty()
    }

    /// Builds `atlas`, whose fonts have been added, for a display of `scale` pixels to the point.
    /// Gives each font these glyphs and the placeholders, and returns the atlas's image.
    pub(crate) fn build(&self, atlas: &mut FontAtlas, scale: f32) -> UiImage {
        let zoom = ((scale + 0.25) as i32).clamp(1, 3);
        let unifont = Fonts::unifont().expect("Studio is not built for a browser");
        let bitmap_of = |&character: &char| match unifont.glyph(character)?.shape {
            Shape::Bitmap(bitmap) => Some((character, bitmap)),
            Shape::Outline(_) => None,
        };
        let bitmaps = Vec::from_iter(self.0.iter().filter_map(bitmap_of));
        atlas.tex_desired_width = if bitmaps.len() > MANY_GLYPHS { 4096 } else { 0 };
        let ids = Vec::from_iter(bitmaps.iter().map(|(_, it)| reserve(atlas, it.size * zoom)));
        let texture = atlas.build_rgba32_texture();
        let size = IVec2::new(texture.width as i32, texture.height as i32);
        let mut pixels = texture.data.as_chunks().0.to_vec();
        let mut quads = Vec::new();
        for ((character, bitmap), id) in bitmaps.iter().zip(ids) {
            let (corner, extent) = (corner_of(atlas, id), bitmap.size * zoom);
            paint(&mut pixels[(corner.y * size.x + corner.x) as usize..], size.x, bitmap, zoom);
            let advance = if GlyphSet::is_mark(*character) { 0 } else { extent.x };
            let start = IVec2::new(advance - extent.x, (9.0 * scale) as i32 - extent.y / 2);
            let quad = Quad {
                corners: [start, start + extent].map(|it| it.as_vec2()),
                uvs: [corner, corner + extent].map(|it| it.as_vec2() / size.as_vec2()),
                advance: advance as f32,
            };
            quads.push((*character, quad));
        }
        let all = RANGES.into_iter().flat_map(|[first, last]| first..=last);
        quads.extend(all.filter(|it| !self.0.contains(it)).map(|it| (it, placeholder(it, zoom))));
        add_where_missing(atlas, &quads);
        UiImage::from_rgba(size, &pixels)
    }
}

fn placeholder(character: char, zoom: i32) -> Quad {
    let uv = Vec2::new(-(character as u32 as f32), 0.0);
    let corners = [Vec2::splat(8.0), Vec2::splat(8.01)];
    Quad { corners, uvs: [uv; 2], advance: 16.0 * zoom as f32 }
}

/// Paints `bitmap` from the start of `pixels`, whose rows are `stride` apart.
fn paint(pixels: &mut [[u8; 4]], stride: i32, bitmap: &Bitmap, zoom: i32) {
    for y in 0..bitmap.size.y * zoom {
        for x in 0..bitmap.size.x * zoom {
            let alpha = bitmap.pixel(IVec2::new(x, y) / zoom)[3];
            pixels[(y * stride + x) as usize] = [255, 255, 255, alpha];
        }
    }
}

/// Asks for room for a rectangle of `size` when `atlas` is built, and returns its id.
fn reserve(atlas: &mut FontAtlas, size: IVec2) -> i32 {
    // SAFETY: the atlas is borrowed, so no frame is under way. A glyph's sides are not 0.
    unsafe { sys::ImFontAtlas_AddCustomRectRegular(atlas.raw_mut(), size.x, size.y) }
}

/// Where the rectangle `id` has been put.
fn corner_of(atlas: &mut FontAtlas, id: i32) -> IVec2 {
    // SAFETY: `id` is from `reserve`, and the atlas has not been cleared since.
    let rect = unsafe { *sys::ImFontAtlas_GetCustomRectByIndex(atlas.raw_mut(), id) };
    IVec2::new(rect.X.into(), rect.Y.into())
}

/// Adds to each font of a built `atlas` those of `quads` whose characters it lacks.
fn add_where_missing(atlas: &mut FontAtlas, quads: &[(char, Quad)]) {
    // SAFETY: the atlas is borrowed, and owns the fonts in its list. Adding a glyph leaves the lookup
    // table right for the earlier ones, and the table is made again before the font is used.
    unsafe {
        let fonts = &atlas.raw_mut().Fonts;
        for &font in std::slice::from_raw_parts(fonts.Data, fonts.Size as usize) {
            for &(character, Quad { corners: [a, b], uvs: [u, v], advance }) in quads {
                let (code, config) = (character.into(), std::ptr::null());
                if sys::ImFont_FindGlyphNoFallback(font, code).is_null() {
                    sys::ImFont_AddGlyph(
                        font, config, code, a.x, a.y, b.x, b.y, u.x, u.y, v.x, v.y, advance,
                    );
                }
            }
            sys::ImFont_BuildLookupTable(font);
        }
    }
}
