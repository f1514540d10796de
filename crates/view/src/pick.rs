//! Picking: the part of the level that is under a pixel.

use glam::IVec2;
use twinray_fixed::wide::mul_div;
use twinray_fixed::{FULL, to_local};
use twinray_grid::Side;
use twinray_reference::cast::cast_column;
use twinray_reference::shade::{occluder_of, shows};
use twinray_reference::sprites::project_sprite;
use twinray_reference::window::RunList;
use twinray_scene::{Atlas, FrameUniforms, Run, Scene, Sprite, Surface, TextureId};

use crate::sprites::visible::{SpriteOwner, VisibleSprites};

/// The part of a level that is under a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picked {
    /// One of its things, by index.
    Thing(usize),
    /// A face of the wall, door, grating or portal in a cell.
    Wall(IVec2, Side),
    /// A cell's floor.
    Floor(IVec2),
    /// A cell's ceiling, or the sky above it.
    Ceiling(IVec2),
    /// The face between a cell's floor and a lower one.
    Step(IVec2),
    /// The face between a cell's ceiling and a higher one, or the top of its wall or roof. Both have
    /// its `side` texture.
    Drop(IVec2),
}

/// What is at `pixel` of a first-person `scene`, among its cells and the first `things` things.
/// Gratings and portals count as solid.
pub(crate) fn first_person(
    scene: &Scene,
    visible: &VisibleSprites,
    pixel: IVec2,
    things: usize,
) -> Option<Picked> {
    let inputs = scene.unlit_inputs();
    let (mut opaque, mut masked) = (Run::default(), None);
    let column = cast_column(&inputs, pixel.x as usize, |list, run| match list {
        _ if !(run.top()..run.bottom()).contains(&pixel.y) => {}
        RunList::Masked => masked = masked.or(Some(run)),
        RunList::Upper | RunList::Lower => opaque = run,
    });
    let occluder = occluder_of(&inputs, &column, &opaque, pixel.y);
    let is_seen = |sprite: &Sprite| {
        let quad = project_sprite(&inputs, sprite);
        quad.depth != 0
            && masked.is_none_or(|run| quad.depth <= run.depth)
            && shows(&quad, occluder, column.horizon_depth)
            && covers(&scene.atlas, &inputs.frame, sprite, pixel)
    };
    let thing = visible.sorted().rev().find_map(|entry| match entry.owner {
        SpriteOwner::Thing { index, .. } if index < things => {
            is_seen(&entry.sprite).then_some(index)
        }
        _ => None,
    });
    thing.map(Picked::Thing).or_else(|| picked(scene, masked.unwrap_or(opaque).surface))
}

/// `surface`, unless it is outside the level.
fn picked(scene: &Scene, surface: Surface) -> Option<Picked> {
    let cell = if surface.is_wall() { surface.owner() } else { surface.cell() };
    scene.map.cells.contains(cell).then_some(match surface.kind() {
        Surface::FLOOR if surface.is_above() => Picked::Drop(cell),
        Surface::FLOOR => Picked::Floor(cell),
        Surface::CEILING | Surface::SKY => Picked::Ceiling(cell),
        Surface::STEP => Picked::Step(cell),
        Surface::DROP => Picked::Drop(cell),
        _ => Picked::Wall(cell, Side::ALL[surface.side() as usize ^ 2]),
    })
}

/// Whether `sprite`, which is ahead of the eye, is opaque at `pixel`.
fn covers(atlas: &Atlas, frame: &FrameUniforms, sprite: &Sprite, pixel: IVec2) -> bool {
    let half_pixels = 2 * pixel + 1 - IVec2::new(frame.size.x, 2 * frame.horizon);
    let IVec2 { x: depth, y: aside } = to_local(sprite.position - frame.eye, frame.forward);
    let centre =
        IVec2::new(aside + sprite.centre.x, frame.eye_height - sprite.floor - sprite.centre.y);
    let offset = half_pixels.map(|part| mul_div(part, depth, 2 * frame.focal)) - centre;
    let mirrored = sprite.flags & Sprite::MIRRORED != 0;
    is_opaque_at(atlas, sprite.texture, to_local(offset, sprite.rotation), sprite.size, mirrored)
}

/// Whether `texture`, stretched over `size`, is opaque at `offset` from its centre.
pub(crate) fn is_opaque_at(
    atlas: &Atlas,
    texture: TextureId,
    offset: IVec2,
    size: IVec2,
    mirrored: bool,
) -> bool {
    let mut at = offset + size / 2;
    if at.min_element() < 0 || at.cmpge(size).any() {
        return false;
    }
    if mirrored {
        at.x = size.x - 1 - at.x;
    }
    let mip = atlas.mips()[texture.0 as usize][0];
    let (x, y) =
        (mul_div(at.x, mip.width as i32, size.x), mul_div(at.y, mip.height as i32, size.y));
    atlas.texels()[(mip.start + x as u32 * mip.height + y as u32) as usize].alpha() >= FULL / 8
}
