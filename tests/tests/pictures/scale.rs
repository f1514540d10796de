//! The largest level.

use glam::IVec2;
use twinray_benches::{ParticleBenchmark, Tour, huge, lit, small};
use twinray_level::{Level, LightKind};
use twinray_reference::ReferenceRenderer;
use twinray_scene::{Look, Scene, StageBuffers};
use twinray_tests::{Screenshot, TestSetup, centre};
use twinray_view::{SceneBuilder, View};

fn tour(level: &Level) -> Vec<Screenshot> {
    assert_eq!(level.validate(), Ok(Vec::new()));
    let mut builder =
        SceneBuilder::new(level, &twinray_formats::builtin_art(level).unwrap(), Look::Modern);
    let tour = Tour::new(level);
    let render = |frame| {
        let scene = builder.scene(&tour.snapshot(frame, 6), IVec2::new(320, 180));
        assert!(scene.sprites.len() <= 256, "sprites far behind walls are not listed");
        Screenshot::of(scene)
    };
    (0..6).map(render).collect()
}

#[test]
fn the_huge_and_small_benchmarks_draw_the_same_frames() {
    let level = huge();
    assert_eq!(
        (level.cells.size(), level.lights.len(), level.things.len()),
        (IVec2::splat(1024), 1024, 16_384)
    );
    let pictures = tour(&level);
    assert_eq!(pictures, tour(&small()));
    assert!(pictures.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn no_wall_is_ever_drawn_beyond_the_bound_on_sight() {
    let mut bounded = 0;
    for seed in 0..3000 {
        let scene = Scene { caps: Default::default(), ..twinray_parity::random_scene(seed) };
        let Some(max_depth) = scene.max_visible_depth() else { continue };
        let (inputs, mut work) = (scene.unlit_inputs(), StageBuffers::default());
        work.prepare(&inputs.frame);
        twinray_reference::run_cast(&inputs, &mut work);
        let is_classic = inputs.frame.is_classic();
        let runs = work.runs.iter().flat_map(|runs| runs.opaque.iter().chain(&runs.masked));
        let mut walls = runs.filter(|run| run.surface.is_wall());
        assert!(walls.all(|run| run.depth <= max_depth), "seed {seed}");
        // In `classic`, the end of a ray that passes over walls is known only to the nearest row.
        assert!(is_classic || work.columns.iter().all(|it| it.depth <= max_depth), "seed {seed}");
        bounded += 1;
    }
    assert!(bounded > 250, "{bounded}");
}

#[test]
fn the_lit_benchmark_has_64_dynamic_lights_with_shadows_and_256_sprites() {
    let level = lit();
    assert_eq!(
        level
            .lights
            .iter()
            .filter(|light| light.shadows && light.kind != LightKind::Static)
            .count(),
        64
    );
    assert_eq!(level.things.len(), 256);
    assert!(tour(&level).iter().all(|shot| shot.brightness() > 0));
}

#[test]
fn the_particles_benchmark_has_10000_on_screen_and_drops_none() {
    let art = twinray_formats::builtin_art(&ParticleBenchmark::level()).unwrap();
    let mut particles = ParticleBenchmark::new(&art, Look::Modern);
    let mut sprites =
        |frame| particles.scene(frame, View::FirstPerson, IVec2::ONE * 8).sprites.clone();
    let [first, later, again] = [0, 59, 0].map(&mut sprites);
    assert!(first != later && first == again);
    let drawn =
        ReferenceRenderer::of(particles.scene(30, View::FirstPerson, IVec2::new(1920, 1080)));
    let buffers = drawn.stage_buffers();
    let tiles = twinray_grid::row_major(IVec2::ZERO, buffers.frame.screen_tiles);
    assert_eq!(
        tiles
            .flat_map(|tile| buffers.sprite_masks.items(tile))
            .collect::<std::collections::HashSet<_>>()
            .len(),
        10_000
    );
}

#[test]
fn a_light_beside_a_door_shows_from_any_distance() {
    for (kind, cells) in [LightKind::Point, LightKind::Static]
        .into_iter()
        .flat_map(|kind| [100, 200, 1000].map(|cells| (kind, cells)))
    {
        let mut setup = TestSetup::dark(&[
            "#".repeat(cells + 2),
            format!("@{}D", ".".repeat(cells)),
            "#".repeat(cells + 2),
        ]);
        setup.size = IVec2::new(1, 2160);
        setup.add_light(centre(cells as i32, 1), 200).kind = kind;
        assert!(setup.render().middle().channels()[0] > 150, "{kind:?} {cells}");
    }
}
