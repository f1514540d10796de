//! The map's tile layer: all cells, rasterised into one image the size of the panel.
//!
//! Its cost depends on the panel's size and not the level's. It is redrawn only when its inputs
//! change.

use glam::{IVec2, Vec2};
use rayon::prelude::*;
use twinray_fixed::Rgb;
use twinray_grid::{Grid, Side};
use twinray_level::{Level, Plane, Tile, TileKind};

use super::heights::HeightStyle;
use super::transform::MapTransform;
use crate::catalogue::AssetCatalogue;
use crate::panels::PanelContext;
use crate::tools::PaintType;
use crate::ui_render::{UiImage, UiImages, blend_over};

const BACKGROUND: Rgb = Rgb(0x0c_0c0c);
const DAMAGE_STRIPE: u32 = 0xb0ff_3020;
/// Cells of fewer pixels than this have no outlines.
const MIN_OUTLINED_SIDE: f32 = 7.0;

/// The cache of the map's image of the cells.
#[derive(Default)]
pub(super) struct TileLayer {
    drawn: Option<CacheKey>,
}

/// What the map shows of each cell.
#[derive(Clone, Copy, PartialEq)]
struct Layer {
    paint_type: PaintType,
    plane: Plane,
    shows_heights: bool,
}

/// The inputs that the cached image was drawn from.
#[derive(PartialEq)]
struct CacheKey {
    transform: MapTransform,
    scale: f32,
    layer: Layer,
    /// The revisions of the document, the images and the other levels.
    revisions: [u64; 3],
    lightmap_revision: Option<u64>,
    is_other_level: bool,
}

impl TileLayer {
    pub(super) fn show(
        &mut self,
        ctx: &PanelContext<'_>,
        level: &Level,
        transform: &MapTransform,
        lightmap: Option<(&Grid<Rgb>, u64)>,
        shows_heights: bool,
    ) {
        let (scale, palette) = (ctx.ui.io().display_framebuffer_scale[0], &ctx.tools.palette);
        let layer = Layer { paint_type: palette.paint_type, plane: palette.plane(), shows_heights };
        let AssetCatalogue { images_revision, levels_revision, .. } = *ctx.catalogue;
        let key = CacheKey {
            transform: *transform,
            scale,
            layer,
            revisions: [ctx.document.revision(), images_revision, levels_revision],
            lightmap_revision: lightmap.map(|(_, revision)| revision),
            is_other_level: !std::ptr::eq(level, ctx.level()),
        };
        let (corner, size) = (
            (transform.corner * scale).round(),
            (transform.size * scale).as_ivec2().max(IVec2::ONE),
        );
        if self.drawn.as_ref() != Some(&key) {
            let side = transform.zoom * scale;
            let styles = level
                .tiles
                .iter()
                .map(|tile| TileStyle::of(tile, level, layer, ctx.catalogue, side))
                .collect();
            let lightmap = lightmap
                .map(|(lightmap, _)| lightmap)
                .filter(|lightmap| lightmap.size() == level.cells.size());
            let rasteriser = TileRasteriser {
                level,
                styles,
                lightmap,
                origin: transform.origin() * scale - corner,
                side,
            };
            let mut images = ctx.host.images.borrow_mut();
            let pixels = images.remove(UiImages::MAP).map(|old| old.pixels).unwrap_or_default();
            images.set(UiImages::MAP, rasteriser.draw(pixels, size));
            self.drawn = Some(key);
        }
        let [min, max] = [corner, corner + size.as_vec2()].map(|pixel| (pixel / scale).to_array());
        ctx.ui.get_window_draw_list().add_image(UiImages::MAP, min, max).build();
    }
}

/// A colour or a texture that fills part of a cell.
#[derive(Clone, Copy)]
enum CellFill<'a> {
    Plain(Rgb),
    Image(&'a UiImage),
}

impl CellFill<'_> {
    /// Its colour at `place`, in 256ths of the cell.
    fn at(self, place: IVec2) -> u32 {
        match self {
            Self::Plain(colour) => colour.0 | 0xff << 24,
            Self::Image(UiImage { size, pixels, .. }) => {
                let texel = (place * size.x) >> 8_u32;
                pixels[(texel.y * size.x + texel.x) as usize]
            }
        }
    }
}

/// The fills that one tile is drawn with.
struct TileStyle<'a> {
    base: CellFill<'a>,
    /// How bright the base is, in 256ths.
    weight: u32,
    is_wall: bool,
    /// The strip that a door or a grating makes across the cell.
    panel: Option<CellFill<'a>>,
    /// A portal's texture, blended over the whole cell.
    portal: Option<CellFill<'a>>,
    height: Option<HeightStyle>,
    /// Whether it has the stripes of a floor that hurts.
    hurts: bool,
}

impl<'a> TileStyle<'a> {
    fn of(
        tile: &Tile,
        level: &Level,
        layer: Layer,
        catalogue: &'a AssetCatalogue,
        side: f32,
    ) -> Self {
        let fill = |name: Option<&str>, plain: Rgb| {
            let swatch = name.and_then(|name| catalogue.texture_mip(name, (side * 1.3) as i32));
            swatch.map_or(CellFill::Plain(plain), CellFill::Image)
        };
        let surface = match layer.plane {
            Plane::Ceiling if tile.open_to_sky => CellFill::Plain(Rgb(0x2c_4f8a)),
            Plane::Ceiling => fill(tile.ceiling.as_deref(), level.ceiling_colour),
            Plane::Floor if layer.paint_type == PaintType::Side && tile.side.is_some() => {
                fill(tile.side.as_deref(), level.floor_colour)
            }
            Plane::Floor => fill(tile.floor.as_deref(), level.floor_colour),
        };
        let painted = PaintType::of(&tile.kind)
            .map(|(paint_type, name)| (paint_type, fill(Some(name), Rgb(0xa0_a0a0))));
        let only = |wanted: &[PaintType]| {
            painted.filter(|painted| wanted.contains(&painted.0)).map(|painted| painted.1)
        };
        let (wall, shows_walls) = (only(&[PaintType::Wall]), !layer.paint_type.is_surface());
        Self {
            base: wall.unwrap_or(surface),
            weight: match (wall.is_some(), shows_walls) {
                // The textures are dim behind the shades and the numbers.
                (false, _) if layer.paint_type == PaintType::Height => 140,
                (true, true) | (false, false) => 256,
                (true, false) => 70,
                (false, true) => 120,
            },
            is_wall: wall.is_some(),
            panel: only(&[PaintType::Door, PaintType::Grating]),
            portal: only(&[PaintType::Portal]),
            height: HeightStyle::of(tile, layer.plane).filter(|_| layer.shows_heights),
            hurts: tile.damage > 0 && wall.is_none() && layer.plane == Plane::Floor,
        }
    }
}

/// The rasteriser that draws a level's cells into the map's image.
struct TileRasteriser<'a> {
    level: &'a Level,
    styles: Vec<TileStyle<'a>>,
    lightmap: Option<&'a Grid<Rgb>>,
    /// The level's origin and a cell's side, in the image's pixels.
    origin: Vec2,
    side: f32,
}

/// A column or a row of pixels.
#[derive(Clone, Copy)]
struct PixelLine {
    cell: i32,
    /// How far through the cell it is, in 256ths.
    fraction: i32,
    /// Whether it is the cell's first line, and whether it is the last.
    ends: [bool; 2],
}

impl TileRasteriser<'_> {
    fn draw(&self, mut pixels: Vec<u32>, size: IVec2) -> UiImage {
        let columns: Vec<PixelLine> = (0..size.x).map(|x| self.line(0, x)).collect();
        pixels.resize(size.element_product() as usize, 0);
        pixels.par_chunks_mut(columns.len()).enumerate().with_min_len(32).for_each(
            |(y, mut rest)| {
                let row = self.line(1, y as i32);
                for run in columns.chunk_by(|one, next| one.cell == next.cell) {
                    let pixels =
                        rest.split_off_mut(..run.len()).expect("there is a pixel for each column");
                    self.draw_run(pixels, run, row);
                }
            },
        );
        UiImage { size, pixels, is_opaque: true }
    }

    fn line(&self, axis: usize, pixel: i32) -> PixelLine {
        let place = |pixel: i32| {
            ((pixel as f32 + 0.5 - self.origin[axis]) / self.side * 256.0).floor() as i32
        };
        let cell = place(pixel) >> 8;
        let ends = [pixel - 1, pixel + 1]
            .map(|next| self.side >= MIN_OUTLINED_SIDE && place(next) >> 8 != cell);
        PixelLine { cell, fraction: place(pixel) & 255, ends }
    }

    /// Draws the pixels of one row that are in one cell.
    fn draw_run(&self, pixels: &mut [u32], columns: &[PixelLine], row: PixelLine) {
        let cell = IVec2::new(columns[0].cell, row.cell);
        let style_of =
            |cell| self.level.cells.get(cell).map(|&tile| &self.styles[usize::from(tile)]);
        let Some(style) = style_of(cell) else {
            return pixels.fill(BACKGROUND.0 | 0xff << 24);
        };
        // Add some base brightness, so that dark areas stay visible.
        let lightmap = self.lightmap.filter(|_| !style.is_wall).map(|lightmap| lightmap[cell]);
        let shade = match lightmap {
            Some(lightmap) => Rgb::WHITE.dim(style.weight / 3).saturating_add(lightmap.dim(170)),
            None => Rgb::WHITE.dim(style.weight),
        };
        let panel = style.panel.map(|fill| (fill, self.level.panel_axis(cell)));
        let is_open = |side: Side| {
            self.level
                .tile(cell + side.step())
                .is_some_and(|it| !matches!(it.kind, TileKind::Wall { .. }))
        };
        let neighbour = |side: Side| style_of(cell + side.step())?.height;
        let height_shader = style.height.and_then(|height| height.shader(self.side, neighbour));
        for (pixel, column) in pixels.iter_mut().zip(columns) {
            let place = IVec2::new(column.fraction, row.fraction);
            let mut colour = Rgb(style.base.at(place) & 0xff_ffff).modulate(shade).0;
            if let Some(shader) = &height_shader {
                colour = shader(place, colour);
            }
            if style.hurts && (place.x - place.y).rem_euclid(128) < 28 {
                colour = blend_over(DAMAGE_STRIPE, colour);
            }
            if let Some(portal) = style.portal {
                colour = blend_over(portal.at(place), colour);
            }
            if let Some((fill, axis)) = panel.filter(|(_, axis)| (88..168).contains(&place[*axis]))
            {
                let is_edge = !(98..158).contains(&place[axis]);
                colour = if is_edge { 0xe0_c890 } else { blend_over(fill.at(place), colour) };
            }
            let ends = [column.ends[1], row.ends[1], column.ends[0], row.ends[0]];
            if style.is_wall
                && Side::ALL.into_iter().any(|side| ends[side as usize] && is_open(side))
            {
                colour = blend_over(0xd0ff_ffff, colour);
            } else if column.ends[0] || row.ends[0] {
                colour = blend_over(if style.is_wall { 0x7000_0000 } else { 0x30ff_ffff }, colour);
            }
            *pixel = colour | 0xff << 24;
        }
    }
}
