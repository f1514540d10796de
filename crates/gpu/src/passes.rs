//! The entry points, in the order that they run.

use twinray_scene::Frame;

use crate::Gpu;
use crate::resources::Binding::{
    self, Baked, Bins, Cache, Cells, Columns, CommandLights, Commands, Dispatch, Lamps, Mips,
    Pixels, Quads, Rows, Sheaves, Spokes, Sprites, Texels, Tiles,
};
use crate::resources::Resources;

/// The invocations in a workgroup of every entry point but `light_samples`.
pub(crate) const WORKGROUP: u32 = 64;
/// The rows that one invocation of `paint_rows` does.
const PAINTED_ROWS: u32 = 4;

/// What an entry point has one invocation for.
#[derive(Clone, Copy, Debug)]
enum Each {
    Row,
    Column,
    Sprite,
    Bin,
    CachedCell,
    LightSample,
    RunOfPixels,
    Sheaf,
    Command,
    PaintedRun,
}

/// Each entry point, with what it binds besides the frame.
const ENTRY_POINTS: [(&str, Each, &[Binding]); 13] = [
    ("cast_row", Each::Row, &[Rows]),
    ("cast_column", Each::Column, &[Spokes, Mips, Cells, Tiles, Columns, Cache]),
    ("project_sprite", Each::Sprite, &[Sprites, Mips, Cells, Tiles, Quads]),
    ("fill_bin", Each::Bin, &[Sprites, Columns, Quads, Bins, Cache]),
    ("fill_sheaf", Each::Sheaf, &[Commands, Sheaves]),
    ("mark_command", Each::Command, &[Commands, Cache]),
    ("choose_lamps", Each::CachedCell, &[Lamps, Cells, Tiles, Cache, Dispatch]),
    ("light_samples", Each::LightSample, &[Lamps, Cells, Tiles, Cache, Baked]),
    ("light_spans", Each::Column, &[Cells, Columns, Cache, Baked]),
    ("light_sprite", Each::Sprite, &[Sprites, Cells, Quads, Cache, Baked]),
    ("light_command", Each::Command, &[Commands, Cells, Cache, Baked, CommandLights]),
    (
        "shade_rows",
        Each::RunOfPixels,
        &[Mips, Cells, Tiles, Rows, Columns, Quads, Bins, Cache, Texels, Baked, Pixels],
    ),
    (
        "paint_rows",
        Each::PaintedRun,
        &[Commands, CommandLights, Sheaves, Mips, Cells, Cache, Texels, Baked, Pixels],
    ),
];

#[derive(Debug)]
pub(crate) struct Passes {
    pipelines: [wgpu::ComputePipeline; ENTRY_POINTS.len()],
    groups: Vec<wgpu::BindGroup>,
    /// How many rows one invocation of `shade` draws.
    rows: u32,
}

impl Passes {
    pub(crate) fn new(gpu: &Gpu, source: &str, rows: u32) -> Self {
        let module = shader_module(gpu, source);
        let constants = [("ROWS", rows.into())];
        let pipelines = ENTRY_POINTS.map(|(name, ..)| pipeline(gpu, &module, name, &constants));
        Self { pipelines, groups: Vec::new(), rows }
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

    pub(crate) fn record(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        resources: &Resources,
        frame: &Frame,
    ) {
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor::default());
        let [width, height] = frame.world_size().to_array().map(|side| side as u32);
        for ((pipeline, group), (_, each, _)) in
            self.pipelines.iter().zip(&self.groups).zip(ENTRY_POINTS)
        {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, group, &[]);
            let (invocations, down) = match each {
                Each::Row => (height, 1),
                Each::Column => (width, 1),
                Each::Sprite => (frame.sprite_count, 1),
                Each::Bin => (frame.bins.element_product() as u32, 1),
                Each::CachedCell => (frame.cache_size.element_product() as u32, 1),
                Each::RunOfPixels => (width, height.div_ceil(self.rows)),
                Each::Sheaf => (frame.sheaf_count() as u32, 1),
                Each::Command => (frame.command_count, 1),
                Each::PaintedRun if !frame.paints_anywhere() => {
                    continue;
                }
                Each::PaintedRun => {
                    (frame.size.x as u32, (frame.size.y as u32).div_ceil(PAINTED_ROWS))
                }
                Each::LightSample => {
                    pass.dispatch_workgroups_indirect(resources.buffer(Dispatch), 0);
                    continue;
                }
            };
            pass.dispatch_workgroups(invocations.div_ceil(WORKGROUP), down, 1);
        }
    }
}

pub(crate) fn shader_module(gpu: &Gpu, source: &str) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    gpu.device().create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
}

/// A pipeline whose layout is whatever its entry point uses.
pub(crate) fn pipeline(
    gpu: &Gpu,
    module: &wgpu::ShaderModule,
    entry_point: &str,
    constants: &[(&str, f64)],
) -> wgpu::ComputePipeline {
    gpu.device().create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(entry_point),
        layout: None,
        module,
        entry_point: Some(entry_point),
        compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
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
