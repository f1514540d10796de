//! The entry points, in the order that they run, and how many workgroups each needs.

use twinray_scene::Frame;

use crate::Gpu;

/// The invocations in a workgroup of every entry point but `light_samples`.
pub(crate) const WORKGROUP: u32 = 64;

/// How many workgroups to run across and down, given the rows that `shade` does an invocation.
type Groups = fn(&Frame, u32) -> [u32; 2];

const ENTRY_POINTS: [(&str, Groups); 9] = [
    ("cast_row", |frame, _| each(frame.size.y as u32)),
    ("cast_column", |frame, _| each(frame.size.x as u32)),
    ("project_sprite", |frame, _| each(frame.sprite_count)),
    ("fill_bin", |frame, _| each(frame.bins.element_product() as u32)),
    ("choose_lamps", |frame, _| each(frame.cache_size.element_product() as u32)),
    ("light_samples", |frame, _| {
        [frame.cache_size.element_product() as u32, frame.lamp_count.min(1)]
    }),
    ("light_spans", |frame, _| each(frame.size.x as u32)),
    ("light_sprite", |frame, _| each(frame.sprite_count)),
    ("shade_rows", |frame, rows| {
        [each(frame.size.x as u32)[0], (frame.size.y as u32).div_ceil(rows)]
    }),
];

fn each(invocations: u32) -> [u32; 2] {
    [invocations.div_ceil(WORKGROUP), 1]
}

#[derive(Debug)]
pub(crate) struct Passes {
    pipelines: [wgpu::ComputePipeline; ENTRY_POINTS.len()],
    rows: u32,
}

impl Passes {
    pub(crate) fn new(gpu: &Gpu, source: &str, bindings: &wgpu::BindGroupLayout) -> Self {
        // A software adapter has few threads and slow loads, so it gains from long runs. A real
        // GPU has thousands of threads to keep busy.
        let rows: u32 = if gpu.adapter().is_software() { 64 } else { 8 };
        let module = shader_module(gpu, source);
        let layout = gpu.device().create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(bindings)],
            ..Default::default()
        });
        let pipelines = ENTRY_POINTS.map(|(name, _)| {
            gpu.device().create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(name),
                layout: Some(&layout),
                module: &module,
                entry_point: Some(name),
                compilation_options: wgpu::PipelineCompilationOptions {
                    constants: &[("ROWS", rows.into())],
                    ..Default::default()
                },
                cache: None,
            })
        });
        Self { pipelines, rows }
    }

    pub(crate) fn record(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        group: &wgpu::BindGroup,
        frame: &Frame,
    ) {
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor::default());
        pass.set_bind_group(0, group, &[]);
        for (pipeline, (_, groups)) in self.pipelines.iter().zip(ENTRY_POINTS) {
            let [across, down] = groups(frame, self.rows);
            if across * down != 0 {
                pass.set_pipeline(pipeline);
                pass.dispatch_workgroups(across, down, 1);
            }
        }
    }
}

pub(crate) fn shader_module(gpu: &Gpu, source: &str) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    gpu.device().create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
}
