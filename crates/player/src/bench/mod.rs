//! `twinray bench`.

mod report;
mod timing;

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use glam::IVec2;
use twinray_benches::Blizzard;
use twinray_cpu::CpuRenderer;
use twinray_gpu::{Adapter, Gpu, GpuFill, GpuRenderer};
use twinray_reference::ReferenceRenderer;
use twinray_shell::{Preference, RendererKind, auto_choice};
use twinray_view::View;

use self::report::{Entry, Report};
use self::timing::{Course, Subject};
use crate::options::{MapOptions, PictureOptions};

#[derive(Args)]
pub(crate) struct Bench {
    /// A level's file or a game's folder [default: the built-in scenes]
    level: Option<PathBuf>,
    #[command(flatten)]
    map: MapOptions,
    /// Time only this built-in scene; it can be repeated
    #[arg(long, value_enum, conflicts_with = "level")]
    scene: Vec<BuiltIn>,
    /// How many frames to time, spread over the whole camera path
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    picture: PictureOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum BuiltIn {
    /// The demo level
    Demo,
    /// 64 dynamic lights with shadows, and 256 sprites
    Lit,
    /// 1024x1024 cells, 1,024 lights and 16,384 sprites
    Huge,
    /// The same pictures as `huge`, in a level of 32x32 cells
    Small,
    /// `lit` in the isometric view
    Isometric,
    /// 10,000 particles on screen, which move a tick in each frame
    Particles,
    /// 24x24 cells, 64x64 textures, 19 sprites and no lights
    Plain,
    /// `lit` with ten times the sprites, the others out of sight
    MoreSprites,
    /// `lit` with ten times the lights, the others out of sight
    MoreLights,
}

/// What is to be timed.
struct Field {
    reference: bool,
    cpu: Option<CpuRenderer>,
    gpu: Option<GpuRenderer>,
    floors: bool,
}

impl Bench {
    pub(crate) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let scenes = if self.scene.is_empty() { BuiltIn::value_variants() } else { &self.scene };
        let mut field = Field::new(&self.picture)?;
        let mut report = Report::new(out, self.json);
        let size = self.picture.size.unwrap_or(IVec2::new(1920, 1080));
        let look = self.picture.look().unwrap_or_default();
        let mut time = |name: &str, subject: Subject, view: View| {
            field.time(name, Course { subject, view, size, frames: self.frames }, &mut report)
        };
        let view = self.picture.view().unwrap_or_default();
        if let Some(path) = &self.level {
            let loaded = self.map.load(Some(path))?;
            time(&loaded.file, Subject::tour(&loaded.level, &loaded.art, look), view)?;
        } else {
            for scene in scenes {
                let (name, level) = match scene {
                    BuiltIn::Demo => ("demo", self.map.load(None)?.level),
                    BuiltIn::Lit => ("lit", twinray_benches::lit()),
                    BuiltIn::Huge => ("huge", twinray_benches::huge()),
                    BuiltIn::Small => ("small", twinray_benches::small()),
                    BuiltIn::Isometric => ("isometric", twinray_benches::lit()),
                    BuiltIn::Particles => ("particles", Blizzard::level()),
                    BuiltIn::Plain => ("plain", twinray_benches::plain()),
                    BuiltIn::MoreSprites => ("more-sprites", twinray_benches::more_sprites()),
                    BuiltIn::MoreLights => ("more-lights", twinray_benches::more_lights()),
                };
                let art = twinray_formats::builtin_art(&level)?;
                let subject = match scene {
                    BuiltIn::Particles => Subject::Blizzard(Box::new(Blizzard::new(&art, look))),
                    BuiltIn::Plain => Subject::tour(&level, &twinray_benches::plain_art(art), look),
                    _ => Subject::tour(&level, &art, look),
                };
                let view = if matches!(scene, BuiltIn::Isometric) { View::Isometric } else { view };
                time(name, subject, view)?;
            }
        }
        report.finish()
    }
}

impl Field {
    fn new(options: &PictureOptions) -> anyhow::Result<Self> {
        let Preference { kind, adapter: name, threads } = options.preference();
        let all = !options.names_a_renderer();
        let adapters = match kind {
            RendererKind::Auto | RendererKind::Gpu => Adapter::list_without_display(),
            RendererKind::Cpu | RendererKind::Reference => Vec::new(),
        };
        let adapter: Option<Adapter> = match kind {
            RendererKind::Cpu | RendererKind::Reference => None,
            RendererKind::Auto if name.is_none() && !all => auto_choice(&adapters)
                .inspect_err(|why| eprintln!("Timing the CPU: {why}"))
                .ok()
                .cloned(),
            RendererKind::Auto if name.is_none() && adapters.is_empty() => {
                eprintln!("Leaving the GPU out: no graphics adapter was found");
                None
            }
            _ => Some(Adapter::select(adapters, name.as_deref())?.remove(0)),
        };
        let cpu = all || (adapter.is_none() && kind != RendererKind::Reference);
        Ok(Self {
            reference: all || kind == RendererKind::Reference,
            cpu: cpu.then(|| CpuRenderer::new(threads)).transpose()?,
            gpu: adapter.map(|adapter| GpuRenderer::new(Gpu::open(&adapter)?)).transpose()?,
            floors: all,
        })
    }

    fn time(
        &mut self,
        scene: &str,
        mut course: Course,
        report: &mut Report<'_, impl Write>,
    ) -> anyhow::Result<()> {
        let size = course.picture_size();
        let entry = |renderer: &'static str| Entry::new(scene, size, renderer);
        if self.reference {
            let times = course.time_renderer(&mut ReferenceRenderer::default())?;
            report.add(entry("reference").on_threads(1), times)?;
        }
        if let Some(cpu) = &mut self.cpu {
            report.add(entry("cpu").on_threads(cpu.threads()), course.time_renderer(cpu)?)?;
        }
        if self.floors {
            report.add(entry("fill").on_threads(1), course.time_fill()?)?;
        }
        if let Some(renderer) = &mut self.gpu {
            let gpu = renderer.gpu().clone();
            report.add(entry("gpu").on_adapter(gpu.adapter()), course.time_renderer(renderer)?)?;
            if self.floors {
                let fill = GpuFill::new(gpu.clone(), size);
                report.add(
                    entry("gpu-fill").on_adapter(gpu.adapter()),
                    course.time_gpu_fill(&fill)?,
                )?;
            }
        }
        Ok(())
    }
}
