//! The renderer's use of memory.

use glam::IVec2;
use twinray_cpu::CpuRenderer;
use twinray_fixed::Angle;
use twinray_parity::{random_scene, random_scene_in};
use twinray_scene::{Look, Renderer};

/// Only the caller's allocations are counted, and with one thread the caller does all the work.
#[test]
fn a_view_that_has_been_drawn_before_allocates_nothing() {
    for seed in 0..100 {
        let (mut scene, mut renderer) = (random_scene(seed), CpuRenderer::new(Some(1)).unwrap());
        let mut turn_round = || {
            for _ in 0..4 {
                scene.camera.angle = scene.camera.angle + Angle::QUARTER;
                renderer.render(&scene).unwrap();
            }
        };
        // A lamp's shadows are kept from its second frame on, so the second turn may add some.
        let [first, _, third] = [(); 3].map(|()| allocation_counter::measure(&mut turn_round));
        assert_ne!(first.count_total, 0, "seed {seed}");
        assert_eq!(third.count_total, 0, "seed {seed}");
    }
}

/// Entering a level replaces the cells, and every lamp then has to cast its shadows again.
#[test]
fn the_shadows_of_earlier_levels_do_not_pile_up() {
    let (mut at_first, mut later) = (0, 0);
    for seed in 0..20 {
        let mut scene = random_scene_in(seed, Some(Look::Modern), Some(IVec2::new(32, 24)));
        let mut renderer = CpuRenderer::new(Some(1)).unwrap();
        let mut enter_levels = |count| {
            let play = || {
                for _ in 0..count {
                    scene.map.cells.edit();
                    // Shadows are kept when a lamp that has not moved is lit again, as a flame is.
                    for intensity in [200, 256] {
                        scene.lamps.iter_mut().for_each(|lamp| lamp.intensity = intensity);
                        renderer.render(&scene).unwrap();
                    }
                }
            };
            allocation_counter::measure(play).bytes_current
        };
        at_first += enter_levels(20);
        later += enter_levels(100);
    }
    assert!(later < at_first / 4, "{at_first} bytes for 20 levels, and {later} for 100 more");
}
