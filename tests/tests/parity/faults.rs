//! The harness can fail, and it blames the right stage.

use twinray_gpu::GpuRenderer;
use twinray_parity::{Oracle, random_scene};
use twinray_scene::{Renderer, Scene, Stage};
use twinray_shaders::COMPUTE;

use crate::adapters::{USUAL, with_gpu};

/// Changes `right` to `wrong` in the shader, and hands `then` the first scene that shows it.
fn plant(right: &str, wrong: &str, stage: Stage, then: impl FnOnce(Oracle, &mut GpuRenderer)) {
    assert_eq!(COMPUTE.matches(right).count(), 1, "{right}");
    with_gpu(USUAL, |gpu| {
        let mut renderer = GpuRenderer::from_source(gpu, &COMPUTE.replace(right, wrong)).unwrap();
        // Where a draw list has painted, a wrong pixel is put down to it.
        let is_fit = |scene: &Scene| stage == Stage::DrawList || !scene.frame().paints_anywhere();
        for scene in (0..100).map(random_scene).filter(is_fit) {
            renderer.render(&scene).unwrap();
            let oracle = Oracle::new(&scene);
            if let Some(mismatch) = oracle.compare(&mut renderer).unwrap() {
                assert_eq!(mismatch.stage, stage, "{mismatch}");
                assert_ne!(mismatch.expected, mismatch.actual);
                return then(oracle, &mut renderer);
            }
        }
        panic!("no scene shows `{wrong}`");
    });
}

#[test]
fn a_fault_in_cast_is_reported_there() {
    plant("SCALE_BITS - 1u", "SCALE_BITS - 2u", Stage::Cast, |_, _| ());
}

#[test]
fn a_fault_in_sprites_is_reported_there() {
    plant("STEP_BITS = 29u", "STEP_BITS = 28u", Stage::Sprites, |_, _| ());
}

#[test]
fn a_fault_in_light_is_reported_there() {
    plant("dda.error)) * 128u", "dda.error)) * 120u", Stage::Light, |_, _| ());
}

#[test]
fn a_fault_in_draw_list_is_reported_there() {
    plant("- 0x8000i", "- 0x8100i", Stage::DrawList, |_, _| ());
}

#[test]
fn a_fault_in_glowing_texels_is_reported_in_shade_with_three_images() {
    plant(
        "texel_glow(texel), quad.light",
        "texel_glow(texel) / 2u, quad.light",
        Stage::Shade,
        |oracle, renderer| {
            let folder = tempfile::tempdir().unwrap();
            let files = oracle.write_images(renderer, folder.path(), "scene").unwrap();
            let [expected, actual, difference] =
                files.map(|file| image::open(file).unwrap().into_rgb8());
            assert_ne!(expected, actual);
            for ((expected, actual), marked) in
                expected.pixels().zip(actual.pixels()).zip(difference.pixels())
            {
                assert_eq!(marked.0 == [255; 3], expected != actual);
            }
        },
    );
}
