//! The 2D drawing API for a game's own code.

use std::fmt;

use glam::IVec2;
use twinray_font::FontFace;
use twinray_game::{Mode, State};
use twinray_grid::{CELL_BITS, POINTS_PER_UNIT};
use twinray_scene::{BlendMode, Scene};
use twinray_view::{Font, SimulationPresenter, WorldToScreen};

use super::colour::weight;
use super::texture_cache::TextureCache;
use super::{Blit, Colour, Image};

/// One frame's 2D drawing, which goes over the world in the order that it is given.
///
/// Places and sizes are `[x, y]` in pixels of the frame, from its top left. Anything may lie
/// partly or wholly outside it, and what has no size draws nothing. A frame holds at least
/// 3,000 calls that touch the frame, counting each character. Those past its limit are dropped.
///
/// [`vignette`](Self::vignette), [`flash`](Self::flash) and [`fade`](Self::fade) last for one frame,
/// and the last call of each counts. They do nothing while a menu is open, so that it can be read.
pub struct Canvas<'a> {
    scene: &'a mut Scene,
    textures: &'a mut TextureCache,
    font: Font,
    projector: WorldToScreen,
    state: &'a State,
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(
        presenter: &'a mut SimulationPresenter,
        textures: &'a mut TextureCache,
        state: &'a State,
    ) -> Self {
        let (font, projector) = (presenter.font(FontFace::Plain), presenter.projector());
        Self { scene: presenter.last_scene(), textures, font, projector, state }
    }

    /// The frame's width and height. In `classic` and the isometric view it is smaller than the
    /// window, and is scaled up afterwards.
    pub fn size(&self) -> [i32; 2] {
        self.scene.draw_list.size().into()
    }

    /// The level's clock, in ticks. Unlike [`World::ticks`](crate::World::ticks), it also runs in
    /// cutscenes.
    pub fn clock(&self) -> u64 {
        self.state.level.clock
    }

    /// False while the game is paused, and in a dialog, a fade, a cutscene or death.
    pub fn is_playing(&self) -> bool {
        self.state.mode() == Mode::Playing
    }

    /// A number that the game has [stored](crate::World::set_variable), or else 0.
    pub fn variable(&self, name: &str) -> i64 {
        self.state.variables.get(name).copied().unwrap_or(0)
    }

    /// The pixel that shows what is `height` above the floor at `position`, in world units and in
    /// either view. It may be outside the frame or behind a wall. It is `None` behind the eye, or far off any level.
    pub fn project(&self, position: [i32; 2], height: i32) -> Option<[i32; 2]> {
        let points = |units: i32| units.saturating_mul(POINTS_PER_UNIT);
        let point: IVec2 = position.map(points).into();
        let floor = self.scene.map.tile_at(point >> CELL_BITS).heights.floor;
        self.projector.project(point, floor, points(height)).map(Into::into)
    }

    /// Fills the whole frame.
    pub fn clear(&mut self, colour: Colour) {
        self.scene.draw_list.clear(colour.0);
    }

    /// Sets one pixel.
    pub fn put(&mut self, at: [i32; 2], colour: Colour) {
        self.fill_rectangle(at, [1, 1], colour);
    }

    /// Fills a rectangle.
    pub fn fill_rectangle(&mut self, corner: [i32; 2], size: [i32; 2], colour: Colour) {
        self.rectangle(corner, size, BlendMode::Solid(colour.0));
    }

    /// Lays a translucent rectangle, where an `opacity` of 255 is solid.
    pub fn plate(&mut self, corner: [i32; 2], size: [i32; 2], colour: Colour, opacity: u8) {
        self.rectangle(corner, size, BlendMode::Translucent(colour.0, weight(opacity)));
    }

    /// Adds `colour` to a rectangle. Each channel stops at 255.
    pub fn add(&mut self, corner: [i32; 2], size: [i32; 2], colour: Colour) {
        self.rectangle(corner, size, BlendMode::Add(colour.0));
    }

    /// Scales each channel of a rectangle by that of `factor`, where 255 changes nothing.
    pub fn multiply(&mut self, corner: [i32; 2], size: [i32; 2], factor: Colour) {
        self.rectangle(corner, size, BlendMode::Multiply(factor.0));
    }

    /// Draws Bresenham's line, with both ends.
    pub fn line(&mut self, from: [i32; 2], to: [i32; 2], colour: Colour) {
        self.scene.draw_list.line(from.into(), to.into(), BlendMode::Solid(colour.0));
    }

    /// Draws the midpoint algorithm's circle. A radius past 32,767 counts as that.
    pub fn circle(&mut self, centre: [i32; 2], radius: i32, colour: Colour) {
        self.scene.draw_list.ring(centre.into(), radius, BlendMode::Solid(colour.0));
    }

    /// Draws the same circle, filled.
    pub fn fill_circle(&mut self, centre: [i32; 2], radius: i32, colour: Colour) {
        self.scene.draw_list.disc(centre.into(), radius, BlendMode::Solid(colour.0));
    }

    /// Adds a band of light that is full along the line and fades to nothing at its sides.
    pub fn beam(&mut self, from: [i32; 2], to: [i32; 2], width: i32, colour: Colour) {
        self.scene.draw_list.beam(from.into(), to.into(), width, colour.0);
    }

    /// Adds a disc of light that is full at its centre and fades to nothing at its rim.
    pub fn glow(&mut self, centre: [i32; 2], radius: i32, colour: Colour) {
        self.scene.draw_list.glow(centre.into(), radius, colour.0);
    }

    /// Draws an image.
    pub fn blit(&mut self, image: &Image, how: Blit) {
        let (blit, blend) =
            how.to_command(image, self.textures.texture(image, &mut self.scene.atlas));
        self.scene.draw_list.blit(blit, blend);
    }

    /// Writes text in the game's font from its top left `corner`. In the built-in font, a letter takes
    /// 6×10 pixels times `scale`, and an ideograph 12×12. A line break starts a new line, and a
    /// character with no glyph is a question mark.
    pub fn text(&mut self, corner: [i32; 2], scale: i32, colour: Colour, text: &str) {
        let Scene { atlas, draw_list, .. } = self.scene;
        self.font.draw_lines(
            atlas,
            draw_list,
            corner.into(),
            scale,
            BlendMode::Solid(colour.0),
            text,
        );
    }

    /// The width and height that [`text`](Self::text) would take.
    pub fn text_size(&self, scale: i32, text: &str) -> [i32; 2] {
        self.font.measure(text).saturating_mul(IVec2::splat(scale.max(0))).into()
    }

    /// After all drawing, darkens the frame toward its corners. At 255 they are black.
    pub fn vignette(&mut self, strength: u8) {
        self.scene.draw_list.post.vignette = weight(strength);
    }

    /// After the vignette, moves the frame toward `colour`. At 255 it is all that colour.
    pub fn flash(&mut self, colour: Colour, strength: u8) {
        let post = &mut self.scene.draw_list.post;
        (post.flash_colour, post.flash) = (colour.0, weight(strength));
    }

    /// Last of all, darkens the frame by `steps` sixteenths. From 16 it is black.
    pub fn fade(&mut self, steps: u8) {
        self.scene.draw_list.post.fade = steps.into();
    }

    fn rectangle(&mut self, corner: [i32; 2], size: [i32; 2], blend: BlendMode) {
        self.scene.draw_list.rectangle(corner.into(), size.into(), blend);
    }
}

impl fmt::Debug for Canvas<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Canvas").field("size", &self.size()).finish_non_exhaustive()
    }
}
