//! The sprites of things, projectiles and particles: the texture and size of each.

use std::sync::Arc;

use glam::{IVec2, IVec3};
use twinray_effects::Particle;
use twinray_fixed::{FULL, Fixed, to_local};
use twinray_game::{PreparedLevel, ThingSnapshot};
use twinray_grid::{CELL_BITS, Lamp, POINTS_PER_UNIT, Side};
use twinray_level::{Kind, Level, Projectile, Rules, Thing};
use twinray_scene::{Sprite, TileMap};

use crate::assets::sheets::AtlasSheets;
use crate::sprites::visible::{SpriteOwner, VisibleSprites};

/// The radius and the intensity of a projectile's light.
const GLOW: (i32, i32) = (176, 230);

/// The parts of a thing's or an emitter's sprite that never change.
#[derive(Clone, Copy, Debug)]
struct SpriteTemplate {
    /// All but its place and its texture.
    sprite: Sprite,
    sheet: usize,
    clip: usize,
    /// The face of a wall that shows it as an overlay, until it is moved.
    wall_face: Option<Side>,
}

/// The sprite templates of a level's things and emitters. One whose sheet the art lacks is `None`,
/// and is not drawn.
#[derive(Debug)]
pub(crate) struct ThingSprites {
    pub(crate) sheets: Arc<AtlasSheets>,
    things: Vec<Option<SpriteTemplate>>,
    /// A template for each emitter of each effect.
    emitters: Vec<Vec<Option<SpriteTemplate>>>,
    /// The level's things in their starting state.
    resting: Vec<ThingSnapshot>,
    /// No part of a thing's sprite is further than this from its point.
    pub(crate) reach: i32,
}

impl ThingSprites {
    /// A level that is `prepared` for play has drops and emitters too.
    pub(crate) fn new(
        level: &Level,
        prepared: Option<&PreparedLevel>,
        sheets: AtlasSheets,
    ) -> Self {
        let no_rules = Rules::default();
        let (things, rules) =
            prepared.map_or((&level.things[..], &no_rules), |it| (it.things(), &it.rules));
        let template = |name: &str, state: &Option<String>, height: i32, additive: bool| {
            let (index, sheet) = sheets.find(name)?;
            let flags = if additive { Sprite::ADDITIVE } else { 0 };
            let sprite = Sprite { flags, ..sheet.standing(height) };
            Some(SpriteTemplate {
                sprite,
                sheet: index,
                clip: sheet.clip_or_first(state.as_deref()),
                wall_face: None,
            })
        };
        let of_thing = |(index, thing): (usize, &Thing)| {
            let mut template =
                template(&thing.sprite, &thing.state, thing.scale.0, thing.additive)?;
            let sprite = &mut template.sprite;
            sprite.centre.y +=
                prepared.map_or(thing.lift * POINTS_PER_UNIT, |it| it.sprite_lift(index));
            (sprite.rotation, sprite.tint) = (thing.rotation.direction(), thing.tint);
            sprite.opacity = weight_of(thing.opacity);
            Some(template)
        };
        let emitters = rules.effects.values().map(|effect| {
            let emitters = effect.emitters.iter();
            emitters.map(|it| template(&it.sprite, &it.state, Fixed::ONE.0, it.additive)).collect()
        });
        let at_rest = |(index, thing): (usize, &Thing)| ThingSnapshot {
            thing: index,
            // Only a thing on the west or north face of a wall needs to be moved out of it.
            point: level.point_in_room(thing.position).min(thing.position * POINTS_PER_UNIT),
            feet: level.floor_at(thing.position),
            angle: thing.angle,
            states: &[],
            age: 0,
            is_dead: false,
            is_live_enemy: thing.kind == Kind::ENEMY,
            has_moved: false,
        };
        let things: Vec<Option<SpriteTemplate>> = things.iter().enumerate().map(of_thing).collect();
        let reach =
            |it: &SpriteTemplate| (it.sprite.centre.abs() + it.sprite.size / 2).element_sum();
        Self {
            reach: things.iter().flatten().map(reach).max().unwrap_or(0),
            things,
            emitters: emitters.collect(),
            resting: level
                .things
                .iter()
                .enumerate()
                .filter(|(_, it)| !it.hidden)
                .map(at_rest)
                .collect(),
            sheets: sheets.into(),
        }
    }

    /// Notes that the thing `index` is an overlay on this `face` of a wall.
    pub(crate) fn put_on_wall(&mut self, index: usize, face: Side) {
        if let Some(template) = &mut self.things[index] {
            template.wall_face = Some(face);
        }
    }

    /// Adds the level's things where they start, animated to `tick`.
    pub(crate) fn add_resting(&self, tick: u64, visible: &mut VisibleSprites) {
        for snapshot in &self.resting {
            self.add_thing(&ThingSnapshot { age: tick, ..*snapshot }, visible);
        }
    }

    #[inline]
    pub(crate) fn add_thing(&self, snapshot: &ThingSnapshot, visible: &mut VisibleSprites) {
        let Some(Some(template)) = self.things.get(snapshot.thing) else { return };
        // The isometric view cannot see a west or a north face, so it needs the sprite there.
        let is_seen =
            |face: Side| !visible.is_isometric() || matches!(face, Side::East | Side::South);
        if template.wall_face.is_some_and(is_seen) && !snapshot.has_moved {
            return;
        }
        let mut sprite =
            Sprite { position: snapshot.point, floor: snapshot.feet, ..template.sprite };
        let Some(sort_key) = visible.sort_key(&sprite) else { return };
        let sheet = &self.sheets.all[template.sheet];
        let wanted = snapshot.states.iter().find_map(|state| sheet.clip(state));
        let Some(clip) = wanted.or((!snapshot.is_dead).then_some(template.clip)) else { return };
        let viewer = to_local(visible.to_viewer(snapshot.point), snapshot.angle.direction());
        sheet.set_texture(&mut sprite, clip, snapshot.age, viewer);
        let faces_away = sheet.is_directional() && -2 * viewer.x > viewer.y.abs();
        let owner = SpriteOwner::Thing {
            index: snapshot.thing,
            is_live_enemy: snapshot.is_live_enemy,
            faces_away,
        };
        visible.add(sprite, sort_key, owner);
    }

    /// The light that a projectile casts, in the colour of its texture.
    pub(crate) fn glow(&self, (projectile, place): (&Projectile, IVec3)) -> Option<Lamp> {
        let (_, sheet) = self.sheets.find(&projectile.sprite)?;
        Some(Lamp::new(place.truncate(), GLOW.0, sheet.hue, GLOW.1).at_height(place.z))
    }

    pub(crate) fn add_projectile(
        &self,
        (projectile, place): (&Projectile, IVec3),
        tick: u64,
        map: &TileMap,
        visible: &mut VisibleSprites,
    ) {
        let Some((_, sheet)) = self.sheets.find(&projectile.sprite) else { return };
        let sprite = Sprite {
            texture: sheet.front(0, tick),
            flags: Sprite::ADDITIVE,
            ..in_air(sheet.standing(projectile.scale.0), place, map)
        };
        if let Some(sort_key) = visible.sort_key(&sprite) {
            visible.add(sprite, sort_key, SpriteOwner::Projectile);
        }
    }

    /// Adds `particle` as it was `lag` of a tick ago.
    #[inline]
    pub(crate) fn add_particle(
        &self,
        particle: &Particle,
        lag: Fixed,
        map: &TileMap,
        visible: &mut VisibleSprites,
    ) {
        let templates = self.emitters.get(particle.preset);
        let Some(Some(template)) = templates.and_then(|all| all.get(particle.emitter)) else {
            return;
        };
        if particle.size == 0 || particle.alpha == 0 {
            return;
        }
        let back = particle.motion.map(|way| lag.of(way));
        let width = i64::from(template.sprite.size.x) * i64::from(particle.size) / 65_536;
        let mut sprite = Sprite {
            size: IVec2::new(width.clamp(1, i64::from(Sprite::MAX_SIZE / 2)) as i32, particle.size),
            tint: particle.colour,
            opacity: weight_of(particle.alpha),
            ..in_air(template.sprite, particle.point.extend(particle.height) - back, map)
        };
        let Some(sort_key) = visible.sort_key(&sprite) else { return };
        let (sheet, clip) = (&self.sheets.all[template.sheet], template.clip);
        let mut age = u64::from(particle.age);
        if !sheet.loops(clip) {
            age = age * sheet.duration(clip) / u64::from(particle.life);
        }
        (sprite.texture, sprite.rotation) = (sheet.front(clip, age), particle.rotation.direction());
        visible.add(sprite, sort_key, SpriteOwner::Particle);
    }
}

/// `sprite` with its centre at `place`, over the floor that `map` has there.
#[inline]
fn in_air(sprite: Sprite, place: IVec3, map: &TileMap) -> Sprite {
    let floor = map.tile_at(place.truncate() >> CELL_BITS).heights.floor;
    Sprite { position: place.truncate(), centre: IVec2::new(0, place.z - floor), floor, ..sprite }
}

fn weight_of(opacity: u8) -> u32 {
    u32::from(opacity) * FULL / 255
}
