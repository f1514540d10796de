//! The host side of `shaders/blit.wgsl`.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};
use glam::IVec2;
use twinray_grid::Rect;
use twinray_scene::fit;
use wgpu::{Device, LoadOp, StoreOp, TextureFormat, TextureView};

use crate::resources::{Binding, Resources, buffer};
use crate::textures::size_of_view;

/// The twin of the shader's struct.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Placement {
    corner: IVec2,
    extent: IVec2,
    source: IVec2,
    depth_terms: [f32; 2],
    is_linear: u32,
    padding: u32,
}

/// Where a frame is shown. It is scaled to fit, between black bars.
#[derive(Clone, Copy, Debug)]
pub struct BlitTarget<'a> {
    /// A view of the first mip level and one layer of a texture.
    pub view: &'a TextureView,
    /// The view's format.
    pub format: TextureFormat,
    /// The pixels that are drawn. The others are kept.
    pub viewport: Rect,
    /// A depth buffer of the same size, and two terms: at a depth of `d` cells, it gets the first
    /// plus the second divided by `d`.
    pub depth: Option<(&'a TextureView, [f32; 2])>,
}

impl<'a> BlitTarget<'a> {
    /// All of `view`, which has its texture's format.
    pub fn whole(view: &'a TextureView) -> Self {
        let viewport = Rect::new(IVec2::ZERO, size_of_view(view));
        Self { view, format: view.texture().format(), viewport, depth: None }
    }
}

/// The key of a blit pipeline: the formats and the sample count of its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Attachments {
    colour: TextureFormat,
    depth: Option<TextureFormat>,
    samples: u32,
}

/// The render pass that puts a frame in a texture of any format.
#[derive(Debug)]
pub(crate) struct BlitPass {
    device: Device,
    pipelines: HashMap<Attachments, wgpu::RenderPipeline>,
    placement: wgpu::Buffer,
    /// The last bind group, and what it was made for.
    bound: Option<((Attachments, [TextureView; 2]), wgpu::BindGroup)>,
}

impl BlitPass {
    pub(crate) fn new(device: &Device) -> Self {
        let placement = buffer(
            device,
            size_of::<Placement>().next_multiple_of(16),
            wgpu::BufferUsages::UNIFORM,
        );
        Self { device: device.clone(), pipelines: HashMap::new(), placement, bound: None }
    }

    pub(crate) fn prepare(&mut self, colour: TextureFormat) {
        self.pipeline(Attachments { colour, depth: None, samples: 1 });
    }

    pub(crate) fn record(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        resources: &mut Resources,
        target: &BlitTarget<'_>,
    ) {
        let BlitTarget { view, format, viewport, depth } = *target;
        let source = resources.frame_size;
        let shown = fit(source, viewport.size());
        let placement = Placement {
            corner: viewport.min + shown.min,
            extent: shown.size(),
            source,
            depth_terms: depth.map_or([0.0; 2], |(_, terms)| terms),
            is_linear: is_linear(format).into(),
            padding: 0,
        };
        resources.uploads.write_buffer(encoder, &self.placement, 0, &[placement]);
        resources.uploads.flush(encoder);

        let attachments = Attachments {
            colour: format,
            depth: depth.map(|(view, _)| view.texture().format()),
            samples: view.texture().sample_count(),
        };
        let (pipeline, is_whole) =
            (self.pipeline(attachments), viewport.size() == size_of_view(view));
        let load = if is_whole { LoadOp::Clear(wgpu::Color::BLACK) } else { LoadOp::Load };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("blit"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store: StoreOp::Store },
            })],
            depth_stencil_attachment: depth.map(|(view, _)| {
                wgpu::RenderPassDepthStencilAttachment {
                    view,
                    depth_ops: Some(wgpu::Operations { load: LoadOp::Load, store: StoreOp::Store }),
                    stencil_ops: None,
                }
            }),
            ..Default::default()
        });
        let (corner, size) = (viewport.min.as_uvec2(), viewport.size().as_uvec2());
        pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, self.bind_group(&pipeline, attachments, resources), &[]);
        pass.draw(0..3, 0..1);
    }

    fn pipeline(&mut self, attachments: Attachments) -> wgpu::RenderPipeline {
        self.pipelines
            .entry(attachments)
            .or_insert_with(|| compile(&self.device, attachments))
            .clone()
    }

    fn bind_group(
        &mut self,
        pipeline: &wgpu::RenderPipeline,
        attachments: Attachments,
        resources: &Resources,
    ) -> &wgpu::BindGroup {
        let key = (
            attachments,
            [Binding::Pixels, Binding::PickDepths].map(|it| resources.texture(it).clone()),
        );
        self.bound.take_if(|(old, _)| *old != key);
        let (_, group) = self.bound.get_or_insert_with(|| {
            let views = key.1.iter().take(1 + usize::from(attachments.depth.is_some()));
            let all = [self.placement.as_entire_binding()]
                .into_iter()
                .chain(views.map(wgpu::BindingResource::TextureView));
            let entries = (0..)
                .zip(all)
                .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
            let group = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some("blit"),
                layout: &pipeline.get_bind_group_layout(0),
                entries: &Vec::from_iter(entries),
            });
            (key, group)
        });
        group
    }
}

/// Whether a shader writes linear light to `format`. The others take the frame's sRGB values.
fn is_linear(format: TextureFormat) -> bool {
    use TextureFormat::{
        R16Float, R32Float, Rg11b10Ufloat, Rg16Float, Rg32Float, Rgba16Float, Rgba32Float,
    };
    format.is_srgb()
        || matches!(
            format,
            R16Float | Rg16Float | Rgba16Float | R32Float | Rg32Float | Rgba32Float | Rg11b10Ufloat
        )
}

fn compile(
    device: &Device,
    Attachments { colour, depth, samples }: Attachments,
) -> wgpu::RenderPipeline {
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some("blit"),
        source: wgpu::ShaderSource::Wgsl(twinray_shaders::BLIT.into()),
    });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("blit"),
        layout: None,
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: Some("cover"),
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: Some(if depth.is_some() { "blit_with_depth" } else { "blit" }),
            compilation_options: Default::default(),
            targets: &[Some(colour.into())],
        }),
        primitive: Default::default(),
        depth_stencil: depth.map(|format| wgpu::DepthStencilState {
            format,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Always),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
        multiview_mask: None,
        cache: None,
    })
}
