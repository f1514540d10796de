//! The compute pipelines, and the recording of a frame.

use std::sync::{Mutex, OnceLock};
use std::thread;

use twinray_scene::FrameUniforms;

use crate::entry_points::{ENTRY_POINTS, EntryPoint, Workgroups};
use crate::resources::{Binding, Resources};
use crate::timestamps::Timestamps;
use crate::{Gpu, WorkgroupConfig};

/// The compute pipeline and bind group of each entry point.
#[derive(Debug)]
pub(crate) struct Pipelines {
    source: String,
    config: WorkgroupConfig,
    pipelines: [wgpu::ComputePipeline; ENTRY_POINTS.len()],
    groups: Vec<wgpu::BindGroup>,
}

impl Pipelines {
    pub(crate) fn new(gpu: &Gpu, source: &str, config: WorkgroupConfig) -> Self {
        let module = shader_module(gpu, &config.declare(source));
        let pipelines = compile_all(gpu, &module);
        Self { source: source.to_owned(), config, pipelines, groups: Vec::new() }
    }

    pub(crate) fn workgroup_config(&self) -> WorkgroupConfig {
        self.config
    }

    /// Compiles `shade_run` again.
    pub(crate) fn set_workgroup_config(&mut self, gpu: &Gpu, config: WorkgroupConfig) {
        self.config = config;
        self.groups.clear();
        let module = shader_module(gpu, &config.declare(&self.source));
        for (old, (entry_point, _, name, _)) in self.pipelines.iter_mut().zip(ENTRY_POINTS) {
            if entry_point == EntryPoint::ShadeRun {
                *old = pipeline(gpu, &module, name);
            }
        }
    }

    pub(crate) fn is_bound(&self) -> bool {
        !self.groups.is_empty()
    }

    /// Points every entry point at `resources`.
    pub(crate) fn bind(&mut self, gpu: &Gpu, resources: &Resources) {
        self.groups.clear();
        for (pipeline, (.., bindings)) in self.pipelines.iter().zip(ENTRY_POINTS) {
            let bindings = bindings.iter().copied().chain([Binding::Frame]);
            let entries: Vec<wgpu::BindGroupEntry<'_>> =
                bindings.map(|binding| resources.entry(binding)).collect();
            self.groups.push(bind_group(gpu, pipeline, &entries));
        }
    }

    /// Records a frame as one pass or, since only a pass can have `timestamps`, as one for each
    /// entry point.
    pub(crate) fn record(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        resources: &Resources,
        frame: &FrameUniforms,
        timestamps: Option<&mut Timestamps>,
    ) {
        let due =
            ENTRY_POINTS.iter().enumerate().filter_map(|(index, &(entry_point, stage, ..))| {
                Some((index, stage, entry_point.workgroups(frame, self.config)?))
            });
        let dispatch = |pass: &mut wgpu::ComputePass<'_>, index: usize, workgroups: Workgroups| {
            pass.set_pipeline(&self.pipelines[index]);
            pass.set_bind_group(0, &self.groups[index], &[]);
            match workgroups {
                Workgroups::Grid([across, down]) => pass.dispatch_workgroups(across, down, 1),
                Workgroups::Counted(counted) => {
                    pass.dispatch_workgroups_indirect(
                        resources.buffer(Binding::Counters),
                        counted.offset(),
                    );
                }
            }
        };
        let Some(timestamps) = timestamps else {
            let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor::default());
            return due.for_each(|(index, _, workgroups)| dispatch(&mut pass, index, workgroups));
        };
        timestamps.begin_frame();
        for (index, stage, workgroups) in due {
            let timestamp_writes = Some(timestamps.next(stage));
            let descriptor = wgpu::ComputePassDescriptor { label: None, timestamp_writes };
            dispatch(&mut encoder.begin_compute_pass(&descriptor), index, workgroups);
        }
    }
}

/// Compiles every entry point, on half of the cores. The rest are left to a game that the CPU is
/// drawing meanwhile.
fn compile_all(
    gpu: &Gpu,
    module: &wgpu::ShaderModule,
) -> [wgpu::ComputePipeline; ENTRY_POINTS.len()] {
    let slots = ENTRY_POINTS.map(|(_, _, name, _)| (name, OnceLock::new()));
    // The last entry points take the longest, so they start first.
    let queue = Mutex::new(slots.iter().rev());
    let next = || queue.lock().ok()?.next();
    let work = || {
        while let Some((name, slot)) = next() {
            slot.get_or_init(|| pipeline(gpu, module, name));
        }
    };
    let threads = match thread::available_parallelism() {
        Ok(cores) if gpu.adapter().compiles_in_parallel() => (cores.get() / 2).min(slots.len()),
        _ => 1,
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            scope.spawn(work);
        }
        work();
    });
    slots.map(|(_, slot)| slot.into_inner().expect("the queue was emptied"))
}

/// Compiles `source`. A module that holds the built-in stages is spared naga's counter in each loop.
pub(crate) fn shader_module(gpu: &Gpu, source: &str) -> wgpu::ShaderModule {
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
        gpu.device().create_shader_module_trusted(descriptor, checks)
    }
}

/// A pipeline whose layout is whatever its entry point uses.
pub(crate) fn pipeline(
    gpu: &Gpu,
    module: &wgpu::ShaderModule,
    entry_point: &str,
) -> wgpu::ComputePipeline {
    gpu.device().create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(entry_point),
        layout: None,
        module,
        entry_point: Some(entry_point),
        compilation_options: wgpu::PipelineCompilationOptions::default(),
        cache: None,
    })
}

pub(crate) fn bind_group(
    gpu: &Gpu,
    pipeline: &wgpu::ComputePipeline,
    entries: &[wgpu::BindGroupEntry<'_>],
) -> wgpu::BindGroup {
    let layout = &pipeline.get_bind_group_layout(0);
    gpu.device().create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
}
