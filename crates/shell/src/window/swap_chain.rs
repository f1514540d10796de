//! The swap chain, which shows a GPU's textures in the window.

use std::sync::Arc;

use glam::IVec2;
use twinray_gpu::Gpu;
use twinray_scene::RenderError;
use wgpu::{CurrentSurfaceTexture, PresentMode, SurfaceTexture, TextureFormat};
use winit::window::Window;

use crate::test_hooks::{self, GpuStep};

/// The surface formats that hold a frame's bytes exactly, best first.
pub(super) const FORMATS: [TextureFormat; 4] = [
    TextureFormat::Bgra8Unorm,
    TextureFormat::Rgba8Unorm,
    TextureFormat::Bgra8UnormSrgb,
    TextureFormat::Rgba8UnormSrgb,
];
/// How many frames in a row may find the surface lost or outdated before the GPU is given up.
const MAX_RETRIES: u32 = 120;

/// What a swap chain is made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SwapChainConfig {
    pub(super) size: IVec2,
    pub(super) vsync: bool,
}

/// The state of the next frame's texture.
enum NextTexture {
    NotRequested,
    /// There is none to be had, so the frame is skipped.
    Unavailable,
    Acquired(SurfaceTexture),
}

/// A window's surface on one GPU. Any of its methods, and dropping it, may panic if the device is lost.
pub(super) struct SwapChain {
    next: NextTexture,
    surface: wgpu::Surface<'static>,
    format: TextureFormat,
    config: SwapChainConfig,
    /// Whether it has to be configured again before the next texture is requested.
    is_outdated: bool,
    retries: u32,
    /// Whether it has presented any frame.
    pub(super) has_presented: bool,
    gpu: Gpu,
    instance: wgpu::Instance,
    window: Arc<Window>,
}

impl SwapChain {
    /// Creates and configures it. The window keeps its pixels until the first frame is presented.
    pub(super) fn new(
        instance: &wgpu::Instance,
        gpu: &Gpu,
        window: &Arc<Window>,
        config: SwapChainConfig,
    ) -> Result<Self, RenderError> {
        let surface = create_surface(instance, window)?;
        let offered = surface.get_capabilities(gpu.adapter().wgpu()).formats;
        let format = FORMATS.into_iter().find(|format| offered.contains(format));
        let mut swap_chain = Self {
            next: NextTexture::NotRequested,
            surface,
            format: format.ok_or_else(|| RenderError("it cannot present to this window".into()))?,
            config,
            is_outdated: false,
            retries: 0,
            has_presented: false,
            gpu: gpu.clone(),
            instance: instance.clone(),
            window: window.clone(),
        };
        test_hooks::inject_fault(GpuStep::Configure, gpu);
        swap_chain.configure(config)?;
        Ok(swap_chain)
    }

    /// The texture to draw the next frame in, or `None` if that frame has to be skipped. The first
    /// call for a frame waits until one is free.
    pub(super) fn acquire(
        &mut self,
        config: SwapChainConfig,
    ) -> Result<Option<&wgpu::Texture>, RenderError> {
        self.gpu.check()?;
        let needs_texture = match self.next {
            NextTexture::NotRequested => true,
            // On DX12 only presenting signals the latency semaphore, so after a discarded texture the
            // next would take a second to come. Elsewhere a texture of the wrong size may be refused.
            NextTexture::Acquired(_) if self.gpu.adapter().backend() == wgpu::Backend::Dx12 => {
                false
            }
            NextTexture::Acquired(_) | NextTexture::Unavailable => self.config != config,
        };
        if needs_texture {
            if self.config != config || self.is_outdated {
                self.configure(config)?;
            }
            self.next = self.request_texture()?;
        }
        Ok(match &self.next {
            NextTexture::Acquired(frame) => Some(&frame.texture),
            NextTexture::NotRequested | NextTexture::Unavailable => None,
        })
    }

    /// Ends the frame. Returns whether it presented a texture that was made for `config`.
    pub(super) fn present(&mut self, config: SwapChainConfig) -> Result<bool, RenderError> {
        let NextTexture::Acquired(frame) =
            std::mem::replace(&mut self.next, NextTexture::NotRequested)
        else {
            return Ok(false);
        };
        super::notify_before_present(&self.window, self.config.vsync);
        self.has_presented = true;
        frame.present();
        #[cfg(target_family = "wasm")]
        crate::page::show_gpu_canvas();
        self.gpu.check().map(|()| self.config == config)
    }

    fn configure(&mut self, config: SwapChainConfig) -> Result<(), RenderError> {
        self.discard_texture();
        let configuration = wgpu::SurfaceConfiguration {
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            format: self.format,
            width: config.size.x as u32,
            height: config.size.y as u32,
            present_mode: if config.vsync { PresentMode::Fifo } else { PresentMode::AutoNoVsync },
            // Each queued frame delays the mouse by a refresh.
            desired_maximum_frame_latency: 1,
            alpha_mode: wgpu::CompositeAlphaMode::Auto,
            view_formats: Vec::new(),
        };
        self.surface.configure(self.gpu.device(), &configuration);
        (self.config, self.is_outdated) = (config, false);
        self.gpu.check()
    }

    /// Gives up any texture that has been acquired. On a lost device wgpu panics if one is dropped,
    /// but ignores one that is presented.
    fn discard_texture(&mut self) {
        if let NextTexture::Acquired(frame) =
            std::mem::replace(&mut self.next, NextTexture::NotRequested)
            && self.gpu.is_lost()
        {
            frame.present();
        }
    }

    fn request_texture(&mut self) -> Result<NextTexture, RenderError> {
        let frame = match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) => frame,
            CurrentSurfaceTexture::Suboptimal(frame) => {
                self.is_outdated = true;
                frame
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {
                return Ok(NextTexture::Unavailable);
            }
            CurrentSurfaceTexture::Outdated => return self.retry(),
            CurrentSurfaceTexture::Lost => {
                self.surface = create_surface(&self.instance, &self.window)?;
                return self.retry();
            }
            CurrentSurfaceTexture::Validation => {
                self.gpu.check()?;
                return self.retry();
            }
        };
        self.retries = 0;
        Ok(NextTexture::Acquired(frame))
    }

    fn retry(&mut self) -> Result<NextTexture, RenderError> {
        self.is_outdated = true;
        self.retries += 1;
        if self.retries > MAX_RETRIES {
            return Err(RenderError("the window keeps refusing its frames".into()));
        }
        Ok(NextTexture::Unavailable)
    }
}

impl Drop for SwapChain {
    fn drop(&mut self) {
        self.discard_texture();
    }
}

#[cfg(not(target_family = "wasm"))]
fn surface_target(window: &Arc<Window>) -> wgpu::SurfaceTarget<'static> {
    window.clone().into()
}

/// The window's own canvas already has a 2D context, so the GPU has another.
#[cfg(target_family = "wasm")]
fn surface_target(_window: &Arc<Window>) -> wgpu::SurfaceTarget<'static> {
    wgpu::SurfaceTarget::Canvas(crate::page::gpu_canvas())
}

fn create_surface(
    instance: &wgpu::Instance,
    window: &Arc<Window>,
) -> Result<wgpu::Surface<'static>, RenderError> {
    let surface = instance.create_surface(surface_target(window));
    surface.map_err(|error| RenderError(format!("it cannot present to this window: {error}")))
}
