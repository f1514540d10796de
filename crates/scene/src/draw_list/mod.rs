//! The ordered 2D draw list, and the post pass that follows it.
//!
//! Every command is a *primitive*, which says what it covers, and a [`BlendMode`], which says what
//! happens there. Commands are clipped as they are added, in 128-bit arithmetic, so any coordinates
//! will do and the stage's 32 bits are enough.

mod command;
mod geometry;

use glam::IVec2;
use twinray_fixed::Rgb;
use twinray_grid::Rect;

pub use self::command::{BlendMode, Blit, DrawCommand, LightProbe};
use self::geometry::OrientedRect;

use crate::limits::MAX_COMMANDS;

/// The effects that are applied to every pixel after the draw list, in this order. The default does
/// nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PostProcess {
    /// How dark the corners get, as a weight.
    pub vignette: u32,
    /// The colour of the flash.
    pub flash_colour: Rgb,
    /// The strength of the flash, as a weight.
    pub flash: u32,
    /// From 0 to [`FADE_STEPS`](Self::FADE_STEPS), which is black.
    pub fade: u32,
    /// How far the middle tones move toward white, as a weight, or if it is negative toward black.
    /// Black and white stay as they are.
    pub midtones: i32,
}

impl PostProcess {
    /// The steps from no fade to black.
    pub const FADE_STEPS: u32 = 16;
}

/// An ordered list of 2D commands, which are drawn over the world or in place of it.
#[derive(Clone, Debug, Default)]
pub struct DrawList {
    size: IVec2,
    commands: Vec<DrawCommand>,
    /// Step 0 of the light ramp: what [`BlendMode::Shaded`] gives where there is no light.
    pub ramp_black: Rgb,
    /// The post pass.
    pub post: PostProcess,
}

impl DrawList {
    /// The steps of the light ramp. A channel of light is at step `channel / 8`.
    pub const RAMP_STEPS: u32 = 32;
    /// The greatest radius of a circle. A greater one is drawn at this one.
    pub const MAX_RADIUS: i32 = 32_767;

    /// Empties it for a frame of `size`, keeping its memory.
    pub fn begin(&mut self, size: IVec2) {
        self.commands.clear();
        (self.size, self.ramp_black, self.post) = (size, Rgb::BLACK, PostProcess::default());
    }

    /// The size that it clips to.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// The commands that cover anything, in order. Those past [`MAX_COMMANDS`] are dropped.
    pub fn commands(&self) -> &[DrawCommand] {
        &self.commands
    }

    /// Fills the frame, and forgets the commands that this hides.
    pub fn clear(&mut self, colour: Rgb) {
        self.commands.clear();
        self.rectangle(IVec2::ZERO, self.size, BlendMode::Solid(colour));
    }

    /// A filled rectangle.
    pub fn rectangle(&mut self, corner: IVec2, size: IVec2, blend: BlendMode) {
        self.add(Rect::from_size(corner, size), DrawCommand::RECTANGLE, blend, |_| Some(()));
    }

    /// Bresenham's line, with both ends. Past 131,071 pixels long, it may be one pixel off.
    pub fn line(&mut self, from: IVec2, to: IVec2, blend: BlendMode) {
        self.add(Rect::between(from, to), DrawCommand::LINE, blend, |command| {
            geometry::set_up_line(command, from, to)
        });
    }

    /// The midpoint algorithm's circle.
    pub fn ring(&mut self, centre: IVec2, radius: i32, blend: BlendMode) {
        self.circle(DrawCommand::RING, centre, radius, blend);
    }

    /// The same circle, with all that is inside it.
    pub fn disc(&mut self, centre: IVec2, radius: i32, blend: BlendMode) {
        self.circle(DrawCommand::DISC, centre, radius, blend);
    }

    /// Adds a band of light that is full along the line and fades to nothing at its sides.
    pub fn beam(&mut self, from: IVec2, to: IVec2, width: i32, colour: Rgb) {
        self.add_light(&OrientedRect::along(from, to, width), DrawCommand::BEAM, colour);
    }

    /// Adds a disc of light that is full at its centre and fades to nothing at its rim.
    pub fn glow(&mut self, centre: IVec2, radius: i32, colour: Rgb) {
        self.add_light(&OrientedRect::around(centre, radius), DrawCommand::GLOW, colour);
    }

    /// A texture, whose colours are multiplied by the colour of `blend`.
    pub fn blit(&mut self, blit: Blit, blend: BlendMode) {
        self.blit_within(blit, Rect::new(IVec2::ZERO, self.size), blend);
    }

    /// Draws only the part of `blit` that is within `clip`.
    pub fn blit_within(&mut self, blit: Blit, clip: Rect, blend: BlendMode) {
        let oriented = OrientedRect::of(&blit);
        self.add(oriented.bounds().intersection(clip), DrawCommand::TEXTURE, blend, |command| {
            oriented.map(command)?;
            command.texture = blit.texture;
            // The mip has at least one texel a pixel, so a texture at its own size is exact.
            command.mip_level = (65_536 / blit.size.max_element()).max(2).ilog2() - 1;
            Some(())
        });
    }

    fn circle(&mut self, primitive: u32, centre: IVec2, radius: i32, blend: BlendMode) {
        let radius = radius.min(Self::MAX_RADIUS);
        self.add(Rect::around(centre, radius), primitive, blend, |command| {
            (command.origin, command.limit) = (command.min - centre, (radius * radius) as u32);
            command.primitive = if radius == 0 { DrawCommand::RECTANGLE } else { primitive };
            Some(())
        });
    }

    fn add_light(&mut self, area: &OrientedRect, primitive: u32, colour: Rgb) {
        self.add(area.bounds(), primitive, BlendMode::Add(colour), |command| area.map(command));
    }

    /// Adds a command for the part of `bounds` that is in the frame, unless `set_up` returns `None`
    /// because it covers no pixel.
    fn add(
        &mut self,
        bounds: Rect,
        primitive: u32,
        blend: BlendMode,
        set_up: impl FnOnce(&mut DrawCommand) -> Option<()>,
    ) {
        let clipped = bounds.intersection(Rect::new(IVec2::ZERO, self.size));
        if clipped.is_empty() {
            return;
        }
        let mut command = DrawCommand::new(clipped, primitive, blend);
        if self.commands.len() < MAX_COMMANDS && set_up(&mut command).is_some() {
            self.commands.push(command);
        }
    }
}
