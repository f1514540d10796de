//! The renderer's use of memory.

use twinray_cpu::CpuRenderer;
use twinray_fixed::Angle;
use twinray_parity::random_scene;
use twinray_scene::Renderer;

/// Only the caller's allocations are counted, and with one thread the caller does all the work.
#[test]
fn only_the_first_frame_of_a_scene_allocates() {
    for seed in 0..100 {
        let (mut scene, mut renderer) = (random_scene(seed), CpuRenderer::new(Some(1)).unwrap());
        let first = allocation_counter::measure(|| renderer.render(&scene).unwrap());
        assert_ne!(first.count_total, 0, "seed {seed}");
        for _ in 0..4 {
            scene.camera.angle = scene.camera.angle + Angle::from_512ths(100);
            let later = allocation_counter::measure(|| renderer.render(&scene).unwrap());
            assert_eq!(later.count_total, 0, "seed {seed}");
        }
    }
}
