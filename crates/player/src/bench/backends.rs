//! Opening the renderers to benchmark, and timing each on a workload.

use std::io::Write;
use std::time::Duration;

use anyhow::ensure;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use twinray_cpu::CpuRenderer;
use twinray_gpu::{Adapter, Gpu, GpuFill, GpuRenderer, WorkgroupConfig};
use twinray_reference::ReferenceRenderer;
use twinray_shell::{RendererKind, RendererPreference, auto_choice, report};

use super::measurement::{Backend, Measurement};
use super::report::BenchReport;
use super::workload::{BenchTarget, Workload};
use crate::options::RenderOptions;

/// How long a real GPU is kept busy before each run, so that it is timed at its full clock.
const WARM_UP: Duration = Duration::from_millis(500);

/// The renderers and the baselines that are to be timed.
pub(super) struct BenchBackends {
    reference: bool,
    cpu: Option<CpuRenderer>,
    gpu: Option<GpuRenderer>,
    /// The workgroup configurations to time the GPU with.
    workgroups: Vec<WorkgroupConfig>,
    baselines: bool,
}

impl BenchBackends {
    pub(super) fn new(options: &RenderOptions, sweep: bool) -> anyhow::Result<Self> {
        let preference = options.preference();
        let all = !options.has_renderer_flag();
        let adapter = choose_adapter(&preference, all)?;
        ensure!(adapter.is_some() || !sweep, "--sweep needs a GPU; try `--renderer gpu`");
        let reference = preference.kind == RendererKind::Reference;
        let cpu = all || (adapter.is_none() && !reference);
        let open = |adapter: Adapter| GpuRenderer::new(Gpu::open(&adapter)?);
        let gpu = adapter.map(open).transpose()?.map(GpuRenderer::timed);
        let own_config = gpu.iter().map(GpuRenderer::workgroup_config);
        Ok(Self {
            reference: all || reference,
            cpu: cpu.then(|| CpuRenderer::new(preference.threads)).transpose()?,
            workgroups: if sweep { WorkgroupConfig::all().collect() } else { own_config.collect() },
            gpu,
            baselines: all,
        })
    }

    pub(super) fn time(
        &mut self,
        scene: &str,
        mut workload: Workload,
        report: &mut BenchReport<'_, impl Write>,
    ) -> anyhow::Result<()> {
        let size = workload.frame_size();
        let mut time = |workload: &mut Workload, backend: Backend, target: BenchTarget<'_>| {
            let bar = progress_bar(format!("{scene} on {}", backend.renderer));
            let samples = workload.time(target, bar)?;
            anyhow::Ok(report.add(Measurement::new(scene, size, backend, &samples))?)
        };
        if self.reference {
            let reference = &mut ReferenceRenderer::default();
            time(
                &mut workload,
                Backend::on_threads("reference", 1),
                BenchTarget::Renderer(reference),
            )?;
        }
        if let Some(cpu) = &mut self.cpu {
            time(
                &mut workload,
                Backend::on_threads("cpu", cpu.threads()),
                BenchTarget::Renderer(cpu),
            )?;
        }
        if self.baselines {
            time(&mut workload, Backend::on_threads("fill", 1), BenchTarget::Fill)?;
        }
        let Some(renderer) = &mut self.gpu else { return Ok(()) };
        let warm_up = if renderer.gpu().adapter().is_software() { Duration::ZERO } else { WARM_UP };
        let adapter = renderer.gpu().adapter().to_string();
        for &config in &self.workgroups {
            if config != renderer.workgroup_config() {
                renderer.set_workgroup_config(config);
            }
            renderer.warm_up(workload.scene(0, 1), warm_up)?;
            let backend = Backend::on_adapter("gpu", adapter.clone(), Some(config));
            time(&mut workload, backend, BenchTarget::Renderer(renderer))?;
        }
        if self.baselines {
            let fill = GpuFill::new(renderer.gpu().clone(), size);
            renderer.warm_up(workload.scene(0, 1), warm_up)?;
            time(
                &mut workload,
                Backend::on_adapter("gpu-fill", adapter, None),
                BenchTarget::GpuFill(&fill),
            )?;
        }
        Ok(())
    }
}

/// The GPU to time, if any. When `all` renderers are timed, a software adapter will do.
fn choose_adapter(preference: &RendererPreference, all: bool) -> anyhow::Result<Option<Adapter>> {
    if matches!(preference.kind, RendererKind::Cpu | RendererKind::Reference) {
        return Ok(None);
    }
    let adapters = Adapter::list_without_display();
    let free_choice = preference.kind == RendererKind::Auto && preference.adapter.is_none();
    Ok(if free_choice && !all {
        auto_choice(&adapters)
            .inspect_err(|why| report(format_args!("Timing the CPU: {why}")))
            .ok()
            .cloned()
    } else if free_choice && adapters.is_empty() {
        report("Leaving the GPU out: no graphics adapter was found");
        None
    } else {
        Some(Adapter::select(adapters, preference.adapter.as_deref())?.remove(0))
    })
}

/// A progress bar, which shows only on a terminal and clears itself when it is dropped.
fn progress_bar(label: String) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}");
    let bar = ProgressBar::no_length().with_style(style.expect("the template is well formed"));
    bar.with_message(label).with_finish(ProgressFinish::AndClear)
}
