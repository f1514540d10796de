//! Times the parts of a frame of the demo, and of loading it.

use criterion::Criterion;
use glam::IVec2;
use twinray_benches::{Blizzard, Tour};
use twinray_cpu::CpuRenderer;
use twinray_fixed::Rgb;
use twinray_reference::{run_cast, run_light, run_shade, run_sprites};
use twinray_scene::{Ink, Look, Renderer, Work};
use twinray_view::{View, Viewer};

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

    let art = twinray_formats::builtin_art(&Blizzard::level()).expect("the art is built in");
    let mut blizzard = Blizzard::new(&art, Look::Modern);
    criterion.bench_function("view/frame-with-10000-particles", |bencher| {
        bencher.iter(|| blizzard.scene(0, View::FirstPerson, SIZE).sprites.len());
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

    let mut overlaid = scene.clone();
    for index in 0..10_000 {
        let corner = IVec2::new(index % 125 * 15, index / 125 * 13);
        overlaid.canvas.rectangle(corner, IVec2::new(20, 16), Ink::Translucent(Rgb::WHITE, 64));
    }

    let mut cpu = CpuRenderer::new(None).expect("threads start");
    criterion.bench_function("cpu/frame", |bencher| bencher.iter(|| cpu.render(scene)));
    criterion.bench_function("cpu/frame-with-10000-commands", |bencher| {
        bencher.iter(|| cpu.render(&overlaid));
    });
    criterion.final_summary();
}
