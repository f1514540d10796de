//! A window on a device of the program's own. Twinray draws the world and its depth, and the
//! program draws a triangle that goes behind the pillar. The left and right arrows turn.
#![expect(clippy::float_arithmetic, reason = "the library takes floats")]

use std::error::Error;
use std::sync::Arc;

use twinray_render::wgpu::util::DeviceExt;
use twinray_render::{Camera, Cell, GpuRenderer, Light, Target, Texture, World, wgpu};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{Key, NamedKey};
use winit::window::{Window, WindowId};

type Fallible<T> = Result<T, Box<dyn Error>>;

const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
const TRIANGLE: &str = "
@group(0) @binding(0) var<uniform> view_projection: mat4x4f;

@vertex
fn place(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    var corners = array(vec3f(6.0, 2.0, 0.2), vec3f(6.0, 7.0, 0.2), vec3f(6.0, 4.5, 1.8));
    return view_projection * vec4f(corners[index], 1.0);
}

@fragment
fn paint() -> @location(0) vec4f {
    return vec4f(1.0, 0.0, 1.0, 1.0);
}
";

fn main() -> Fallible<()> {
    let mut app = App { world: hall()?, yaw: 0.0, graphics: None, outcome: Ok(()) };
    EventLoop::new()?.run_app(&mut app)?;
    app.outcome
}

/// A hall with a pillar in it.
fn hall() -> Fallible<World> {
    let mut world = World::new(9, 9)?;
    let checks = world.add_texture(&Texture::from_fn(4, 4, |x, y| {
        if (x + y) % 2 == 0 { [220, 210, 190, 255] } else { [150, 140, 130, 255] }
    })?)?;
    world.fill([0, 0], [9, 9], Cell::wall(checks))?;
    world.fill(
        [1, 1],
        [7, 7],
        Cell::open(checks, checks).with_heights(0.0, 2.0).with_light([50; 3]),
    )?;
    world.set_cell([4, 4], Cell::wall(checks))?;
    world.add_light(Light::new([2.5, 3.0, 1.5], 8.0))?;
    Ok(world)
}

struct App {
    world: World,
    yaw: f32,
    graphics: Option<Graphics>,
    outcome: Fallible<()>,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match pollster::block_on(Graphics::new(event_loop)) {
            Ok(graphics) => self.graphics = Some(graphics),
            Err(error) => self.end(event_loop, Err(error)),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(graphics) = &mut self.graphics else { return };
        match event {
            WindowEvent::CloseRequested => self.end(event_loop, Ok(())),
            WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() => {
                match event.logical_key {
                    Key::Named(NamedKey::ArrowLeft) => self.yaw -= 0.05,
                    Key::Named(NamedKey::ArrowRight) => self.yaw += 0.05,
                    _ => {}
                }
                graphics.window.request_redraw();
            }
            WindowEvent::RedrawRequested => {
                if let Err(error) =
                    graphics.draw(&self.world, &Camera::new([1.2, 4.5, 0.9], self.yaw))
                {
                    self.end(event_loop, Err(error));
                }
            }
            _ => {}
        }
    }
}

impl App {
    fn end(&mut self, event_loop: &ActiveEventLoop, outcome: Fallible<()>) {
        (self.outcome, self.graphics) = (outcome, None);
        event_loop.exit();
    }
}

/// The window, with all that draws in it.
struct Graphics {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// There is none until the surface has been configured.
    depth: Option<wgpu::TextureView>,
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: GpuRenderer,
    triangle: wgpu::RenderPipeline,
}

impl Graphics {
    async fn new(event_loop: &ActiveEventLoop) -> Fallible<Self> {
        let window = Arc::new(
            event_loop.create_window(Window::default_attributes().with_title("Own device"))?,
        );
        let display = Box::new(event_loop.owned_display_handle());
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(display),
        );
        let surface = instance.create_surface(window.clone())?;
        let options = wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await?;
        let (device, queue) = adapter.request_device(&Default::default()).await?;
        let config =
            surface.get_default_config(&adapter, 1, 1).ok_or("the adapter cannot present")?;
        let (renderer, triangle) =
            (GpuRenderer::new(&device, &queue)?, triangle_pipeline(&device, config.format));
        Ok(Self { window, surface, config, depth: None, device, queue, renderer, triangle })
    }

    fn draw(&mut self, world: &World, camera: &Camera) -> Fallible<()> {
        let (width, height) = self.window.inner_size().into();
        if width == 0 || height == 0 {
            return Ok(());
        }
        let depth = self.resize(width, height);
        let wgpu::CurrentSurfaceTexture::Success(frame) = self.surface.get_current_texture() else {
            self.depth = None;
            self.window.request_redraw();
            return Ok(());
        };
        let view = frame.texture.create_view(&Default::default());
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.renderer.draw(&mut encoder, world, camera, &Target::new(&view).with_depth(&depth))?;
        self.draw_triangle(
            &mut encoder,
            &view,
            &depth,
            camera.view_projection(world, width, height)?,
        );
        self.queue.submit([encoder.finish()]);
        frame.present();
        Ok(())
    }

    /// Gives the surface this size, and returns a depth buffer to match.
    fn resize(&mut self, width: u32, height: u32) -> wgpu::TextureView {
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        self.depth.take_if(|depth| depth.texture().size() != size);
        let depth = self.depth.get_or_insert_with(|| {
            (self.config.width, self.config.height) = (width, height);
            self.surface.configure(&self.device, &self.config);
            let texture = self.device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size,
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: DEPTH_FORMAT,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                view_formats: &[],
            });
            texture.create_view(&Default::default())
        });
        depth.clone()
    }

    fn draw_triangle(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        view: &wgpu::TextureView,
        depth: &wgpu::TextureView,
        view_projection: [[f32; 4]; 4],
    ) {
        let matrix = self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents: bytemuck::bytes_of(&view_projection),
            usage: wgpu::BufferUsages::UNIFORM,
        });
        let group = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.triangle.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: matrix.as_entire_binding() }],
        });
        // Both attachments are loaded, to keep what Twinray has drawn.
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Load,
                    store: wgpu::StoreOp::Store,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(&self.triangle);
        pass.set_bind_group(0, &group, &[]);
        pass.draw(0..3, 0..1);
    }
}

fn triangle_pipeline(device: &wgpu::Device, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    let source = wgpu::ShaderSource::Wgsl(TRIANGLE.into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(format.into())],
        }),
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        primitive: Default::default(),
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
