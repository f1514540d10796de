//! The renderer's use of memory.

use twinray_cpu::CpuRenderer;
use twinray_fixed::Angle;
use twinray_parity::random_scene;
use twinray_scene::Renderer;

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
