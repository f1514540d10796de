//! Things as sprites: which picture each shows, and in what order they are drawn.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use glam::IVec2;
use twinray_fixed::wide::mul_div;
use twinray_fixed::{Angle, FULL, resolve};
use twinray_grid::{CELL, POINTS_PER_UNIT};
use twinray_level::{Art, Clip, Kind, Level, Sheet, Thing};
use twinray_scene::{Atlas, Look, PictureId, Scene, Sprite};

use crate::gallery::hang;

/// A sheet whose pictures are in the atlas.
#[derive(Debug)]
struct Wardrobe {
    frames: Vec<Vec<PictureId>>,
    clips: Vec<Clip>,
    /// For each direction, where its viewer stands when the figure faces east.
    viewpoints: Vec<IVec2>,
}

#[derive(Debug)]
struct Figure {
    /// All but its picture.
    sprite: Sprite,
    facing: IVec2,
    wardrobe: usize,
    clip: usize,
    is_enemy: bool,
}

/// The things of one level.
#[derive(Debug)]
pub(crate) struct Figures {
    wardrobes: Vec<Wardrobe>,
    figures: Vec<Figure>,
    /// How far each visible figure is, with its index. It is kept only for its memory.
    order: Vec<(Reverse<i64>, u32)>,
}

impl Figures {
    pub(crate) fn new(level: &Level, art: &Art, atlas: &mut Atlas) -> Self {
        let indices: BTreeMap<&String, usize> = art.sprites.keys().zip(0..).collect();
        let figure = |thing: &Thing| {
            let sheet = &art.sprites[&thing.sprite];
            let named = |clip: &Clip| Some(&clip.name) == thing.state.as_ref();
            Figure {
                sprite: sprite_of(level, thing, sheet),
                facing: thing.angle.direction(),
                wardrobe: indices[&thing.sprite],
                clip: sheet.clips.iter().position(named).unwrap_or(0),
                is_enemy: thing.kind == Kind::ENEMY,
            }
        };
        Self {
            wardrobes: art.sprites.values().map(|sheet| Wardrobe::new(sheet, atlas)).collect(),
            figures: level.things.iter().map(figure).collect(),
            order: Vec::with_capacity(level.things.len()),
        }
    }

    /// Lists the sprites that may be in the picture of `scene`, whose camera is in place. Of two
    /// that are equally far, the level's later thing is in front.
    pub(crate) fn list(&mut self, tick: u64, scene: &mut Scene) {
        let (camera, lens) = (scene.camera, &scene.lens);
        let (forward, sight) = (camera.angle.direction(), scene.sight().unwrap_or(i32::MAX));
        let under_sky = scene.sky != PictureId::NONE;
        self.order.clear();
        for (index, Figure { sprite, .. }) in (0..).zip(&self.figures) {
            let apart = sprite.position - camera.eye;
            let IVec2 { x: depth, y: aside } = resolve(apart, forward);
            let reach = sprite.centre.x.abs() + sprite.size.element_sum() / 2;
            let in_field = i64::from(aside.abs() - reach) * 2 * i64::from(lens.focal())
                < i64::from(depth) * i64::from(lens.size().x + 2);
            let may_tower = || under_sky && sprite.centre.y + sprite.reach().y > CELL;
            if depth > 0 && in_field && (depth <= sight || may_tower()) {
                let far = match lens.look() {
                    Look::Classic => i64::from(apart.x).pow(2) + i64::from(apart.y).pow(2),
                    Look::Modern => i64::from(depth),
                };
                self.order.push((Reverse(far), index));
            }
        }
        self.order.sort_unstable();
        scene.sprites.clear();
        scene.sprites.extend(self.order.iter().map(|&(_, index)| {
            let figure = &self.figures[index as usize];
            self.wardrobes[figure.wardrobe].dress(figure, camera.eye, tick)
        }));
    }

    pub(crate) fn len(&self) -> usize {
        self.figures.len()
    }

    pub(crate) fn position(&self, index: usize) -> IVec2 {
        self.figures[index].sprite.position
    }

    pub(crate) fn is_enemy(&self, index: usize) -> bool {
        self.figures[index].is_enemy
    }

    /// Whether the figure `index` has a back, and is seen from behind from `offset` away.
    pub(crate) fn has_its_back_to(&self, index: usize, offset: IVec2) -> bool {
        let figure = &self.figures[index];
        let ahead = resolve(offset, figure.facing);
        self.wardrobes[figure.wardrobe].viewpoints.len() > 1 && -2 * ahead.x > ahead.y.abs()
    }

    /// The sprite of the figure `index` at `tick`, as it is seen from `offset` away.
    pub(crate) fn seen_along(&self, index: usize, offset: IVec2, tick: u64) -> Sprite {
        let figure = &self.figures[index];
        self.wardrobes[figure.wardrobe].dress(figure, figure.sprite.position + offset, tick)
    }
}

impl Wardrobe {
    fn new(sheet: &Sheet, atlas: &mut Atlas) -> Self {
        let viewpoint =
            |side: usize| (-Angle((side * 65_536 / sheet.directions) as u16)).direction();
        Self {
            frames: (sheet.frames.iter())
                .map(|sides| sides.iter().map(|picture| hang(atlas, picture)).collect())
                .collect(),
            clips: sheet.clips.clone(),
            viewpoints: (0..sheet.directions).map(viewpoint).collect(),
        }
    }

    /// The sprite of `figure`, as it is seen from `eye` at `tick`.
    fn dress(&self, figure: &Figure, eye: IVec2, tick: u64) -> Sprite {
        let clip = &self.clips[figure.clip];
        let (step, steps) = (tick / u64::from(clip.ticks_per_frame), clip.frames.len() as u64);
        let step = if clip.looping { step % steps } else { step.min(steps - 1) };
        let sides = &self.frames[clip.frames[step as usize]];

        let mut sprite = figure.sprite;
        let viewer = resolve(eye - sprite.position, figure.facing);
        let nearness = |&side: &usize| resolve(viewer, self.viewpoints[side]).x;
        let side = (0..self.viewpoints.len()).max_by_key(nearness).unwrap_or(0);
        if let Some(&picture) = sides.get(side) {
            sprite.picture = picture;
        } else {
            sprite.picture = sides[self.viewpoints.len() - side];
            sprite.flags |= Sprite::MIRRORED;
            sprite.centre.x = -sprite.centre.x;
        }
        sprite
    }
}

fn sprite_of(level: &Level, thing: &Thing, sheet: &Sheet) -> Sprite {
    let picture = &sheet.frames[0][0];
    let pixels = IVec2::new(picture.width as i32, picture.height as i32);
    // An anchor can be a picture and a half from the centre, which must stay within the limit. A
    // sprite this large shows only the few texels around its anchor, whatever its exact scale.
    let greatest = mul_div(Sprite::MAX_SIZE / 2, pixels.y, pixels.max_element());
    let height = thing.scale.0.min(greatest);
    let measure = |half_pixels: i32| mul_div(half_pixels, height, 2 * pixels.y);
    let anchor = sheet.anchor.map_or(pixels * IVec2::new(1, 2), |anchor| 2 * anchor);
    Sprite {
        // Only one that is on the west or north face of a wall needs to move out of it.
        position: level.point_in_room(thing.position).min(thing.position * POINTS_PER_UNIT),
        centre: IVec2::new(
            measure(pixels.x - anchor.x),
            measure(anchor.y - pixels.y) + thing.lift * POINTS_PER_UNIT,
        ),
        size: IVec2::new(measure(2 * pixels.x).max(1), height),
        turn: thing.rotation.direction(),
        picture: PictureId::NONE,
        tint: thing.tint,
        opacity: u32::from(thing.opacity) * FULL / 255,
        flags: if thing.additive { Sprite::ADDITIVE } else { 0 },
    }
}
