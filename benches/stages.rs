//! Times the parts of a frame of the demo, and of loading it.

use criterion::Criterion;
use glam::IVec2;
use twinray_benches::Tour;
use twinray_cpu::CpuRenderer;
use twinray_reference::{run_cast, run_light, run_shade, run_sprites};
use twinray_scene::{Look, Renderer, Work};
use twinray_view::Viewer;

const SIZE: IVec2 = IVec2::new(1920, 1080);

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let demo = twinray_formats::load(None).expect("the demo loads");
    let prepare = || Viewer::new(&demo.level, &demo.art, Look::Modern);
    criterion.bench_function("view/load", |bencher| bencher.iter(prepare));

    let (mut viewer, moment) = (prepare(), Tour::new(&demo.level).moment(0, 1));
    criterion.bench_function("view/frame", |bencher| {
        bencher.iter(|| viewer.scene(&moment, SIZE).sprites.len());
    });

    let scene = viewer.scene(&moment, SIZE);
    let (inputs, mut work, mut pixels) = (scene.inputs(), Work::default(), Vec::new());
    work.prepare(&inputs.frame);
    let stages = [run_cast, run_sprites, run_light];
    for (name, stage) in ["cast", "sprites", "light"].into_iter().zip(stages) {
        // A filter may skip a stage's benchmark, and the next stage needs its results.
        stage(&inputs, &mut work);
        criterion.bench_function(&format!("reference/{name}"), |bencher| {
            bencher.iter(|| stage(&inputs, &mut work));
        });
    }
    criterion.bench_function("reference/shade", |bencher| {
        bencher.iter(|| run_shade(&inputs, &work, &mut pixels));
    });

    let mut cpu = CpuRenderer::new(None).expect("threads start");
    criterion.bench_function("cpu/frame", |bencher| bencher.iter(|| cpu.render(scene)));
    criterion.final_summary();
}
