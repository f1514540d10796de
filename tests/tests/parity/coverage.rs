//! Agreement about a feature means nothing unless the scenes show it.

use std::collections::BTreeMap;

use twinray_fixed::wide::HUGE;
use twinray_fixed::{Angle, FULL, Rgb};
use twinray_grid::{CELL, Heights, Shape};
use twinray_parity::{HARD_CASES, driver_check_scene, driver_check_scenes, random_scene};
use twinray_reference::ReferenceRenderer;
use twinray_reference::lamp::contribution;
use twinray_reference::light::{faces_away, lamps_of, sample_place};
use twinray_reference::shadow::trace_shadow;
use twinray_scene::limits::{
    CELL_RUNS, Caps, MAX_LAMPS, MAX_PATCHES, MAX_RUNS, MAX_SPLITS, MAX_SPRITES,
};
use twinray_scene::{
    Fog, LampBins, LightPatch, Look, NO_PATCH, Patch, Projection, RenderTile, SAMPLES, Scene,
    Space, Sprite, SpriteQuad, StageBuffers, Surface, TextureId,
};

use crate::agreement::RANDOM_SCENES;

/// Each feature must show in at least this many of the random scenes.
const ENOUGH: usize = 10;

fn each_tile(scene: &mut Scene, change: impl FnMut(&mut RenderTile)) {
    scene.map.tiles.edit().iter_mut().for_each(change);
}

fn each_sprite(scene: &mut Scene, change: impl FnMut(&mut Sprite)) {
    scene.sprites.iter_mut().for_each(change);
}

fn remove_shape(scene: &mut Scene, kind: u32) {
    each_tile(scene, |tile| tile.shape.kind *= u32::from(tile.shape.kind != kind));
}

type Feature = (&'static str, fn(&mut Scene));

/// A feature, and how to take it out of a scene.
const FEATURES: [Feature; 50] = [
    ("classic", |scene| scene.projection = Projection::new(Look::Modern, scene.projection.size())),
    ("fog", |scene| scene.fog = Fog::NONE),
    ("shear", |scene| scene.camera.shear = 0),
    ("sky", |scene| scene.sky = TextureId::NONE),
    ("panels", |scene| remove_shape(scene, Shape::PANEL)),
    ("push walls", |scene| remove_shape(scene, Shape::SLAB)),
    ("open doors", |scene| each_tile(scene, |tile| tile.shape.gap = 0)),
    ("jambs", |scene| each_tile(scene, |tile| tile.jamb = TextureId::NONE)),
    ("overlays", |scene| each_tile(scene, |tile| tile.overlays = [TextureId::NONE; 4])),
    ("faces", |scene| each_tile(scene, |tile| tile.faces = [tile.faces[0]; 4])),
    ("see-through walls", |scene| each_tile(scene, |tile| tile.see_through = 0)),
    ("shadows", |scene| each_tile(scene, |tile| tile.shape.shadows = 0)),
    ("floor heights", |scene| {
        each_tile(scene, |tile| tile.heights.floor = tile.heights.floor.min(0));
    }),
    ("ceiling heights", |scene| {
        each_tile(scene, |tile| tile.heights.ceiling = tile.heights.ceiling.max(2 * CELL));
    }),
    ("steps", |scene| each_tile(scene, |tile| tile.step = TextureId::NONE)),
    ("drops", |scene| each_tile(scene, |tile| tile.drop = TextureId::NONE)),
    ("moving floors", |scene| each_tile(scene, |tile| tile.floor_travel = 0)),
    ("moving ceilings", |scene| each_tile(scene, |tile| tile.ceiling_travel = 0)),
    ("reading both ways", |scene| {
        each_tile(scene, |tile| tile.flags &= !RenderTile::READS_BOTH_WAYS);
    }),
    ("textures on the floor", |scene| {
        each_tile(scene, |tile| tile.flags &= !RenderTile::STANDS_ON_FLOOR);
    }),
    ("stretched textures", |scene| each_tile(scene, |tile| tile.flags &= !RenderTile::STRETCHED)),
    ("seeing over walls", |scene| scene.map.highest = -Heights::MAX),
    ("seeing over doorways", |scene| scene.caps.splits = 0),
    ("the cap on splits", |scene| scene.caps.splits = Caps::default().splits),
    ("steps before doors", |scene| each_tile(scene, |tile| tile.flags &= !RenderTile::HAS_HEIGHTS)),
    ("the eye's height", |scene| scene.camera.height = CELL / 2),
    ("the cap on runs", |scene| scene.caps.runs = Caps::default().runs),
    ("the cap on masked runs", |scene| scene.caps.masked_runs = Caps::default().masked_runs),
    ("the cap on patches", |scene| scene.caps.patches = Caps::default().patches),
    ("light outside the grid", |scene| scene.map.outside_light = Rgb::BLACK),
    ("lamps", |scene| scene.lamps.iter_mut().for_each(|lamp| *lamp = lamp.dimmed(0))),
    ("lamps' heights", |scene| scene.lamps.iter_mut().for_each(|lamp| lamp.height = CELL / 2)),
    ("pitched cones", |scene| scene.lamps.iter_mut().for_each(|lamp| lamp.rise = 0)),
    ("sprites' floors", |scene| each_sprite(scene, |sprite| sprite.floor = 0)),
    ("cones", |scene| scene.lamps.iter_mut().for_each(|lamp| lamp.cos_outer = i32::MIN)),
    ("spill", |scene| scene.lamps.iter_mut().for_each(|lamp| lamp.spill = 0)),
    ("no world", |scene| scene.has_world = true),
    ("ramp", |scene| scene.draw_list.ramp_black = Rgb::WHITE),
    ("vignette", |scene| scene.draw_list.post.vignette = 0),
    ("flash", |scene| scene.draw_list.post.flash = 0),
    ("fade", |scene| scene.draw_list.post.fade = 0),
    ("lighter tones", |scene| scene.draw_list.post.midtones = scene.draw_list.post.midtones.min(0)),
    ("darker tones", |scene| scene.draw_list.post.midtones = scene.draw_list.post.midtones.max(0)),
    ("sprites", |scene| scene.sprites.clear()),
    ("sprite order", |scene| scene.sprites.reverse()),
    ("rotation", |scene| each_sprite(scene, |sprite| sprite.rotation = Angle(0).direction())),
    ("tint", |scene| each_sprite(scene, |sprite| sprite.tint = Rgb::WHITE)),
    ("opacity", |scene| each_sprite(scene, |sprite| sprite.opacity = FULL)),
    ("mirroring", |scene| each_sprite(scene, |sprite| sprite.flags &= !Sprite::MIRRORED)),
    ("addition", |scene| each_sprite(scene, |sprite| sprite.flags &= !Sprite::ADDITIVE)),
];

/// The surfaces that are seen from above a top. No change to a scene takes out only one of them.
const SURFACES_ABOVE: [(&str, u32); 4] = [
    ("tops", Surface::FLOOR),
    ("walls above tops", Surface::EDGE),
    ("steps above tops", Surface::STEP),
    ("roofs above tops", Surface::DROP),
];

/// The faces that lamps light above a top, as bits of their marks.
const FACES_LIT_ABOVE: [(&str, u32); 3] = [
    ("lamplight on tops", 1 << Patch::FLOOR),
    ("lamplight on sprites above tops", 1 << Patch::AIR),
    ("lamplight on walls above tops", 15 << Patch::EDGE),
];

/// The patches of the light cache, each with its samples.
fn lit_patches(buffers: &StageBuffers) -> impl Iterator<Item = (Patch, &LightPatch)> {
    let (frame, light) = (&buffers.frame, &buffers.light);
    let slots = light.first_patches.iter().enumerate().filter(|&(_, &first)| first != NO_PATCH);
    slots.flat_map(|(slot, &first)| {
        light
            .visible
            .get(slot)
            .patches(frame.cached_space(slot))
            .zip(&light.patches[first as usize..])
    })
}

/// The faces above a top to which a lamp has added light, as bits of their marks.
fn faces_lit_above(buffers: &StageBuffers) -> u32 {
    let unlit = [buffers.frame.outside_light; _];
    let lit =
        lit_patches(buffers).filter(|(patch, lit)| patch.space.is_above && lit.samples != unlit);
    lit.fold(0, |faces, (patch, _)| faces | 1 << patch.face)
}

/// The `wanted` features whose removal changes the pixels of `scene`, and the `wanted` surfaces in it.
fn features_of(scene: &Scene, wanted: &[&str]) -> Vec<&'static str> {
    let drawn = ReferenceRenderer::of(scene);
    let features =
        FEATURES.iter().filter(|(name, _)| wanted.contains(name)).filter(|(_, remove)| {
            let mut without = scene.clone();
            remove(&mut without);
            ReferenceRenderer::of(&without).framebuffer() != drawn.framebuffer()
        });
    let runs = drawn.stage_buffers().runs.iter().flat_map(|runs| &runs.opaque);
    let surfaces = SURFACES_ABOVE.iter().filter(|(name, kind)| {
        wanted.contains(name)
            && runs.clone().any(|run| run.surface.is_above() && run.surface.kind() == *kind)
    });
    let lit = faces_lit_above(drawn.stage_buffers());
    let faces =
        FACES_LIT_ABOVE.iter().filter(|(name, faces)| wanted.contains(name) && lit & faces != 0);
    features.map(|it| it.0).chain(surfaces.chain(faces).map(|it| it.0)).collect()
}

/// The features and surfaces that show in fewer than `enough` of the `scenes`.
fn rare_features(scenes: impl Iterator<Item = Scene>, enough: usize) -> Vec<&'static str> {
    let mut rare = [
        &FEATURES.map(|it| it.0)[..],
        &SURFACES_ABOVE.map(|it| it.0),
        &FACES_LIT_ABOVE.map(|it| it.0),
    ]
    .concat();
    let mut counts = BTreeMap::new();
    for scene in scenes {
        if rare.is_empty() {
            break;
        }
        for name in features_of(&scene, &rare) {
            *counts.entry(name).or_insert(0) += 1;
        }
        rare.retain(|name| counts.get(name) != Some(&enough));
    }
    rare
}

#[test]
fn every_feature_shows_in_many_random_scenes() {
    assert_eq!(rare_features((0..RANDOM_SCENES).map(random_scene), ENOUGH), [""; 0]);
}

#[test]
fn every_feature_shows_in_the_scenes_that_check_a_driver() {
    let missing = rare_features(driver_check_scenes(), 1);
    let seeds =
        (0..RANDOM_SCENES).map(|seed| (seed, features_of(&driver_check_scene(seed), &missing)));
    assert!(
        missing.is_empty(),
        "no scene shows {missing:?}; add some of these to DRIVER_CHECK_SEEDS: {:?}",
        Vec::from_iter(seeds.filter(|(_, features)| !features.is_empty()).take(200))
    );
}

#[test]
fn few_random_scenes_are_blank_and_many_have_sprites_that_touch_walls() {
    let (mut touching, mut blank) = (0, 0);
    for scene in (0..RANDOM_SCENES).map(random_scene) {
        let drawn = ReferenceRenderer::of(&scene);
        let touches =
            |quad: &SpriteQuad| quad.depth != 0 && quad.touched_depths.min_element() != i32::MAX;
        touching += usize::from(drawn.stage_buffers().quads.iter().any(touches));
        blank +=
            u64::from(drawn.framebuffer().iter().all(|&pixel| pixel == drawn.framebuffer()[0]));
    }
    assert!(touching >= ENOUGH, "{touching}");
    assert!(blank < RANDOM_SCENES / 20, "{blank}");
}

#[test]
fn random_scenes_have_sprites_above_walls_and_every_primitive_in_every_blend_mode() {
    let (mut above_walls, mut commands) = (0, BTreeMap::new());
    for scene in (0..RANDOM_SCENES).map(random_scene) {
        let drawn = ReferenceRenderer::of(&scene);
        above_walls +=
            usize::from(drawn.stage_buffers().quads.iter().any(|quad| quad.above_walls != 0));
        // The last commands are on top.
        for command in scene.draw_list.commands().iter().rev().take(30) {
            *commands.entry((command.primitive, command.blend)).or_insert(0) += 1;
        }
    }
    assert!(above_walls >= ENOUGH);
    // Beams and glows only add. The five other forms take all seven blends.
    assert!(
        commands.len() == 2 + 5 * 7 && commands.values().all(|&count| count >= ENOUGH),
        "{commands:?}"
    );
}

#[test]
fn random_scenes_have_walls_and_doors_that_only_their_facing_keeps_dark() {
    let mut counts = [0; 2];
    for scene in (0..RANDOM_SCENES).map(random_scene) {
        let (drawn, mut bins) = (ReferenceRenderer::of(&scene), LampBins::default());
        let (inputs, mut found) = (bins.inputs(&scene).0, [false; 2]);
        for (patch, _) in lit_patches(drawn.stage_buffers()) {
            let lamps = lamps_of(&inputs, patch.space).map(|index| &inputs.lamps[index]);
            for lamp in lamps.filter(|lamp| faces_away(&inputs, patch, lamp)) {
                found[usize::from(patch.face == Patch::INNER)] |= (0..SAMPLES).any(|sample| {
                    let place = sample_place(&inputs, patch, sample);
                    let is_higher = |height| place.z > height;
                    let shadow =
                        || trace_shadow(&inputs, lamp, patch.space, place.truncate(), is_higher);
                    contribution(&inputs, lamp, place, shadow) != [0; 3]
                });
            }
        }
        counts = [0, 1].map(|index| counts[index] + usize::from(found[index]));
    }
    assert!(counts.iter().all(|&count| count >= ENOUGH), "{counts:?}");
}

fn hard_case(wanted: &str) -> (Scene, ReferenceRenderer) {
    let (_, scenes) = HARD_CASES.into_iter().find(|(name, _)| *name == wanted).unwrap();
    let scene = scenes().swap_remove(0);
    let drawn = ReferenceRenderer::of(&scene);
    (scene, drawn)
}

#[test]
fn the_longest_loops_have_every_sprite_and_lamp_in_one_place() {
    let (scene, drawn) = hard_case("longest-loops");
    let (buffers, mut bins) = (drawn.stage_buffers(), LampBins::default());
    assert!(buffers.columns.iter().any(|column| column.masked_runs > 30));
    assert_eq!(buffers.sprite_masks.items([0, 4].into()).count(), MAX_SPRITES);
    let inputs = bins.inputs(&scene).0;
    assert_eq!(lamps_of(&inputs, Space::default()).count(), MAX_LAMPS);
    assert_ne!(buffers.light.first_patches[0], NO_PATCH);
}

#[test]
fn a_hard_case_passes_the_real_cap_on_splits() {
    let (_, drawn) = hard_case("most-splits");
    let skies = drawn.stage_buffers().runs.iter().map(|runs| {
        let skies = runs.opaque.iter().filter(|run| run.surface.kind() == Surface::SKY);
        (skies.clone().filter(|run| run.depth == HUGE).count(), skies.count())
    });
    // Each split adds a ray that leaves the grid. Above a further beam, the sky is as near as it is.
    let (distant, all) = skies.max().unwrap();
    assert!(distant == MAX_SPLITS + 1 && all > distant, "{distant} of {all}");
}

#[test]
fn hard_cases_pass_the_real_caps_on_runs_and_patches() {
    let (_, drawn) = hard_case("most-runs");
    let most = drawn.stage_buffers().runs.iter().map(|runs| runs.opaque.len()).max();
    assert!(most > Some(MAX_RUNS - CELL_RUNS as usize), "{most:?}");
    let (_, drawn) = hard_case("most-patches");
    let light = &drawn.stage_buffers().light;
    let marked =
        (0..light.first_patches.len()).map(|slot| light.visible.get(slot).patches_before(8));
    let (marked, lit) = (marked.sum::<u32>() as usize, light.patches.len());
    assert!(
        marked > MAX_PATCHES && (MAX_PATCHES / 8..=MAX_PATCHES).contains(&lit),
        "{marked} {lit}"
    );
}
