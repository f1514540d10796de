//! The compute pipelines, and the recording of a frame.

use std::sync::{Mutex, OnceLock};
use std::thread;

use twinray_scene::FrameUniforms;
use wgpu::Device;

use crate::WorkgroupConfig;
use crate::entry_points::{ENTRY_POINTS, EntryPoint, Workgroups};
use crate::resources::{Binding, Resources};
use crate::timestamps::Timestamps;

/// The compute pipeline and bind group of each entry point. Each is made when it is first needed.
#[derive(Debug)]
pub(crate) struct Pipelines {
    device: Device,
    source: String,
    config: WorkgroupConfig,
    module: wgpu::ShaderModule,
    pipelines: [OnceLock<wgpu::ComputePipeline>; ENTRY_POINTS.len()],
    groups: [OnceLock<wgpu::BindGroup>; ENTRY_POINTS.len()],
}

impl Pipelines {
    /// Compiles all but `pick_pixel`, which few programs need.
    pub(crate) fn new(device: &Device, source: &str, config: WorkgroupConfig) -> Self {
        let module = shader_module(device, &config.declare(source));
        let (device, source, pipelines, groups) =
            (device.clone(), source.to_owned(), Default::default(), Default::default());
        let pipelines = Self { device, source, config, module, pipelines, groups };
        pipelines.compile_usual();
        pipelines
    }

    pub(crate) fn workgroup_config(&self) -> WorkgroupConfig {
        self.config
    }

    /// Compiles `shade_run` again.
    pub(crate) fn set_workgroup_config(&mut self, config: WorkgroupConfig) {
        (self.config, self.module) =
            (config, shader_module(&self.device, &config.declare(&self.source)));
        self.pipelines[EntryPoint::ShadeRun as usize].take();
        self.pipeline(EntryPoint::ShadeRun);
        self.unbind();
    }

    /// Drops the bind groups, when a resource has been replaced.
    pub(crate) fn unbind(&mut self) {
        self.groups = Default::default();
    }

    fn pipeline(&self, entry_point: EntryPoint) -> &wgpu::ComputePipeline {
        let (_, _, name, _) = ENTRY_POINTS[entry_point as usize];
        self.pipelines[entry_point as usize]
            .get_or_init(|| pipeline(&self.device, &self.module, name))
    }

    fn group(&self, entry_point: EntryPoint, resources: &Resources) -> &wgpu::BindGroup {
        self.groups[entry_point as usize].get_or_init(|| {
            let (.., bindings) = ENTRY_POINTS[entry_point as usize];
            let bindings = bindings.iter().copied().chain([Binding::Frame]);
            let entries = Vec::from_iter(bindings.map(|binding| resources.entry(binding)));
            bind_group(&self.device, self.pipeline(entry_point), &entries)
        })
    }

    /// Compiles on half of the cores. The rest are left to a game that the CPU is drawing meanwhile.
    fn compile_usual(&self) {
        // The last entry points take the longest, so they start first.
        let usual = ENTRY_POINTS.iter().rev().map(|entry| entry.0);
        let queue = Mutex::new(usual.filter(|&entry_point| entry_point != EntryPoint::PickPixel));
        let next = || queue.lock().ok()?.next();
        let work =
            || std::iter::from_fn(next).for_each(|entry_point| _ = self.pipeline(entry_point));
        let threads = match thread::available_parallelism() {
            // An OpenGL context has one lock, and wgpu panics if a thread waits long for it.
            Ok(cores) if self.device.adapter_info().backend != wgpu::Backend::Gl => {
                (cores.get() / 2).min(ENTRY_POINTS.len())
            }
            _ => 1,
        };
        thread::scope(|scope| {
            for _ in 1..threads {
                scope.spawn(work);
            }
            work();
        });
    }

    /// Records a frame, as one pass.
    pub(crate) fn record(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        resources: &Resources,
        frame: &FrameUniforms,
        mut timestamps: Option<&mut Timestamps>,
    ) {
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor::default());
        timestamps.iter_mut().for_each(|it| it.begin_frame(&mut pass));
        for (entry_point, stage, ..) in ENTRY_POINTS {
            let Some(workgroups) = entry_point.workgroups(frame, self.config) else { continue };
            pass.set_pipeline(self.pipeline(entry_point));
            pass.set_bind_group(0, self.group(entry_point, resources), &[]);
            match workgroups {
                Workgroups::Grid([across, down]) => pass.dispatch_workgroups(across, down, 1),
                Workgroups::Counted(counted) => {
                    let counters = resources.buffer(Binding::Counters);
                    pass.dispatch_workgroups_indirect(counters, counted.offset());
                }
            }
            timestamps.iter_mut().for_each(|it| it.end_dispatch(&mut pass, stage));
        }
    }
}

/// Compiles `source`. A module that holds the built-in stages is spared naga's counter in each loop.
pub(crate) fn shader_module(device: &Device, source: &str) -> wgpu::ShaderModule {
    let force_loop_bounding = !source.starts_with(twinray_shaders::COMPUTE);
    let checks =
        wgpu::ShaderRuntimeChecks { force_loop_bounding, ..wgpu::ShaderRuntimeChecks::checked() };
    let descriptor = wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(source.into()),
    };
    // SAFETY: bounds checks stay on, and the only promise is that no loop is endless. Each loop of
    // the stages has a bound, which `docs/architecture.md` lists. Only constants follow the stages.
    #[expect(unsafe_code, reason = "wgpu has no safe way to say that loops end")]
    unsafe {
        device.create_shader_module_trusted(descriptor, checks)
    }
}

/// A pipeline whose layout is whatever its entry point uses.
pub(crate) fn pipeline(
    device: &Device,
    module: &wgpu::ShaderModule,
    entry_point: &str,
) -> wgpu::ComputePipeline {
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(entry_point),
        layout: None,
        module,
        entry_point: Some(entry_point),
        compilation_options: wgpu::PipelineCompilationOptions::default(),
        cache: None,
    })
}

pub(crate) fn bind_group(
    device: &Device,
    pipeline: &wgpu::ComputePipeline,
    entries: &[wgpu::BindGroupEntry<'_>],
) -> wgpu::BindGroup {
    let layout = &pipeline.get_bind_group_layout(0);
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
}
