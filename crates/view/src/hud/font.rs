//! Drawing text. A glyph is added to the atlas when it is first drawn, so text is a row of tinted
//! blits.

use std::collections::{BTreeSet, HashMap};
use std::ops::Deref;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::IVec2;
use twinray_fixed::FULL;
use twinray_font::{FittedGlyph, GlyphSet, SUBUNITS};
use twinray_scene::{Atlas, BlendMode, Blit, DrawList, TextureId, UnpackedTexel};

/// One face of a game's font, with its glyphs' textures in one atlas. A clone shares them. It
/// measures and wraps text as its [`GlyphSet`] does.
#[derive(Clone, Debug, Default)]
pub struct Font {
    glyphs: GlyphSet,
    textures: Arc<Mutex<GlyphTextures>>,
}

/// A cache from a character and its detail to its texture.
#[derive(Debug, Default)]
struct GlyphTextures {
    known: HashMap<(char, i32), GlyphTexture>,
    /// The atlas's count of evictions when they were added.
    evictions: u64,
}

/// A rasterised glyph. Its corner is in texels from the pen, at the top of the line.
#[derive(Clone, Copy, Debug, Default)]
struct GlyphTexture {
    id: TextureId,
    corner: IVec2,
    size: IVec2,
}

impl Font {
    /// A font that has added nothing to an atlas yet.
    pub fn new(glyphs: &GlyphSet) -> Self {
        Self { glyphs: glyphs.clone(), textures: Arc::default() }
    }

    /// Draws one line with the top left of its first cell at `corner`, at `scale` pixels to a unit.
    /// It must always be given the same `atlas`.
    pub fn draw(
        &self,
        atlas: &mut Atlas,
        draw_list: &mut DrawList,
        corner: IVec2,
        scale: i32,
        blend: BlendMode,
        line: &str,
    ) {
        // A solid blit would ignore the alpha of a smooth edge.
        let blend = match blend {
            BlendMode::Solid(colour) => BlendMode::Translucent(colour, FULL),
            other => other,
        };
        let mut textures = self.textures();
        if std::mem::replace(&mut textures.evictions, atlas.evictions()) != atlas.evictions() {
            textures.known.clear();
        }
        let scaled = |length: i64, steps: i32| {
            let pixels =
                (length.saturating_mul(scale.into()) / i64::from(steps)).max(i32::MIN.into());
            pixels.min(i32::MAX.into()) as i32
        };
        self.glyphs.lay_out(line, |character, glyph, pen| {
            if glyph.is_blank() || scale <= 0 {
                return;
            }
            let detail = glyph.detail(scale);
            let add = || add_glyph(glyph, detail, atlas);
            let texture = *textures.known.entry((character, detail)).or_insert_with(add);
            let [offset, size] =
                [texture.corner, texture.size].map(|it| it.map(|part| scaled(part.into(), detail)));
            let at = corner.saturating_add(IVec2::X * scaled(pen, SUBUNITS)).saturating_add(offset);
            if texture.id != TextureId::NONE {
                draw_list.blit(Blit::new(texture.id, at, size), blend);
            }
        });
    }

    /// Draws `text` within the rectangle that [`measure`](GlyphSet::measure) gives, times `scale`.
    pub fn draw_lines(
        &self,
        atlas: &mut Atlas,
        draw_list: &mut DrawList,
        corner: IVec2,
        scale: i32,
        blend: BlendMode,
        text: &str,
    ) {
        let [headroom, height] = self.headroom_and_height(text);
        for (row, line) in (0..).zip(text.lines()) {
            let down = height.saturating_mul(row).saturating_add(headroom).saturating_mul(scale);
            self.draw(atlas, draw_list, corner.saturating_add(IVec2::Y * down), scale, blend, line);
        }
    }

    /// The characters whose glyphs it has added to the atlas.
    pub fn characters_drawn(&self) -> BTreeSet<char> {
        self.textures().known.keys().map(|&(character, _)| character).collect()
    }

    fn textures(&self) -> MutexGuard<'_, GlyphTextures> {
        self.textures.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Deref for Font {
    type Target = GlyphSet;

    fn deref(&self) -> &GlyphSet {
        &self.glyphs
    }
}

fn add_glyph(glyph: &FittedGlyph, detail: i32, atlas: &mut Atlas) -> GlyphTexture {
    let bitmap = glyph.rasterise(detail);
    let [width, height] = bitmap.size.as_uvec2().to_array();
    if bitmap.pixels.is_empty() || !atlas.has_room_for([width, height]) {
        return GlyphTexture::default();
    }
    let texel =
        |x, y| UnpackedTexel { rgba: bitmap.pixel(IVec2::new(x as i32, y as i32)), glow: 0 };
    GlyphTexture { id: atlas.add(width, height, texel), corner: bitmap.corner, size: bitmap.size }
}
