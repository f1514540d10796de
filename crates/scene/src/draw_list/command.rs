//! One entry of the draw list.

use bytemuck::{Pod, Zeroable};
use glam::IVec2;
use twinray_fixed::{Angle, FULL, Rgb};
use twinray_grid::Rect;

use crate::{CellPoint, MAX_TIERS, TextureId};

/// A draw command's colour, and how it is combined with the pixels that it covers. A texture's
/// alpha scales `Translucent` and `Add`; the other modes treat any alpha above 0 as solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlendMode {
    /// Replaces them.
    Solid(Rgb),
    /// Moves them toward a colour by a weight.
    Translucent(Rgb, u32),
    /// Adds to them, stopping at 255.
    Add(Rgb),
    /// Multiplies them.
    Multiply(Rgb),
    /// Replaces them with a colour under the level's light, through the ramp. Glowing texels keep
    /// their colour.
    Shaded(Rgb, LightProbe),
}

/// The place in the level where a shaded draw command samples its light, half a cell above the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LightProbe {
    /// One point.
    Point(IVec2),
    /// The same, some whole cells higher.
    Raised(IVec2, u32),
    /// All of a cell's floor, pixel by pixel. The texture is that floor as a diamond that touches
    /// its four edges, with the north-west corner at the top and the north-east at the right.
    Floor(IVec2),
    /// In each channel, the brightest light anywhere in a cell or its eight neighbours.
    Around(IVec2),
}

/// A texture and the rectangle of the frame that it is drawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blit {
    /// What is drawn. Texels with no alpha at all are left out.
    pub texture: TextureId,
    /// Its top left pixel, before it is rotated.
    pub corner: IVec2,
    /// The pixels that it is stretched over.
    pub size: IVec2,
    /// Clockwise, about its centre.
    pub rotation: Angle,
    /// Whether left and right are swapped.
    pub mirrored: bool,
}

impl Blit {
    /// A blit that is not rotated or mirrored.
    pub fn new(texture: TextureId, corner: IVec2, size: IVec2) -> Self {
        Self { texture, corner, size, rotation: Angle(0), mirrored: false }
    }
}

/// A command, clipped and ready for the `draw_list` stage.
///
/// At a pixel, a primitive's two *coordinates* are `origin`, plus `across` for each column and
/// `down` for each row past `min`. They may wrap on the way, but their true values fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct DrawCommand {
    /// Its first column and row, within the frame.
    pub min: IVec2,
    /// The column and row after its last.
    pub max: IVec2,
    /// Its coordinates at `min`.
    pub origin: IVec2,
    /// What a step to the right adds to them.
    pub across: IVec2,
    /// What a step down adds to them.
    pub down: IVec2,
    /// For a beam, a glow or a texture, which cover coordinates from 0 to 1: the fraction bits of
    /// each, from 16 to 29.
    pub bits: IVec2,
    /// Where a shaded command samples its light.
    pub light_point: CellPoint,
    /// Its primitive: a constant from [`RECTANGLE`](Self::RECTANGLE) to [`TEXTURE`](Self::TEXTURE).
    pub primitive: u32,
    /// A line covers first coordinates from 0 up to this. For a circle it is the radius squared.
    pub limit: u32,
    /// The texture of a blit.
    pub texture: TextureId,
    /// The mip level of that texture.
    pub mip_level: u32,
    /// Its blend: a constant from [`REPLACE`](Self::REPLACE) to
    /// [`SHADE_AROUND`](Self::SHADE_AROUND).
    pub blend: u32,
    /// The blend mode's colour.
    pub colour: Rgb,
    /// The opacity of a translucent command, as a weight.
    pub weight: u32,
    /// The tier of the [`AIR`](crate::Patch::AIR) patch that lights it.
    pub light_tier: u32,
}

#[expect(missing_docs, reason = "each is a method of `DrawList`, or a form of `BlendMode`")]
impl DrawCommand {
    pub const RECTANGLE: u32 = 0;
    pub const LINE: u32 = 1;
    pub const RING: u32 = 2;
    pub const DISC: u32 = 3;
    pub const BEAM: u32 = 4;
    pub const GLOW: u32 = 5;
    pub const TEXTURE: u32 = 6;

    pub const REPLACE: u32 = 0;
    pub const MIX: u32 = 1;
    pub const ADD: u32 = 2;
    pub const MULTIPLY: u32 = 3;
    pub const SHADE_POINT: u32 = 4;
    pub const SHADE_FLOOR: u32 = 5;
    pub const SHADE_AROUND: u32 = 6;
}

impl DrawCommand {
    /// A command whose coordinates count pixels from `min`.
    pub(super) fn new(Rect { min, max }: Rect, primitive: u32, mode: BlendMode) -> Self {
        let whole = |cell: IVec2| CellPoint { cell, local: IVec2::ZERO };
        let nowhere = CellPoint::default();
        let (blend, colour, weight, light_point) = match mode {
            BlendMode::Solid(colour) => (Self::REPLACE, colour, FULL, nowhere),
            BlendMode::Translucent(colour, weight) => {
                (Self::MIX, colour, weight.min(FULL), nowhere)
            }
            BlendMode::Add(colour) => (Self::ADD, colour, FULL, nowhere),
            BlendMode::Multiply(colour) => (Self::MULTIPLY, colour, FULL, nowhere),
            BlendMode::Shaded(colour, LightProbe::Point(point) | LightProbe::Raised(point, _)) => {
                (Self::SHADE_POINT, colour, FULL, CellPoint::of(point))
            }
            BlendMode::Shaded(colour, LightProbe::Floor(cell)) => {
                (Self::SHADE_FLOOR, colour, FULL, whole(cell))
            }
            BlendMode::Shaded(colour, LightProbe::Around(cell)) => {
                (Self::SHADE_AROUND, colour, FULL, whole(cell))
            }
        };
        let light_tier = match mode {
            BlendMode::Shaded(_, LightProbe::Raised(_, cells)) => cells.min(MAX_TIERS - 1),
            _ => 0,
        };
        let (across, down, bits) = (IVec2::X, IVec2::Y, IVec2::splat(16));
        Self {
            min,
            max,
            across,
            down,
            bits,
            light_point,
            light_tier,
            primitive,
            blend,
            colour,
            weight,
            ..Self::zeroed()
        }
    }
}
