//! The search for GPUs that can run the shaders.

use std::fmt;

use twinray_scene::RenderError;
use twinray_scene::limits::MAX_WIDTH;
use wgpu::{Backend, DeviceType, DownlevelFlags};

/// Starts wgpu. `WGPU_BACKEND` and wgpu's other environment variables apply.
pub fn instance(mut descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
    // Checking an indirect dispatch takes a dispatch of its own. Ours count screen tiles and rows of
    // patches, which the caps keep below the least limit of 65,535.
    descriptor.flags.remove(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL);
    wgpu::Instance::new(descriptor.with_env())
}

/// What the shaders need, which is less than wgpu asks for by default.
pub fn required_limits() -> wgpu::Limits {
    wgpu::Limits {
        max_texture_dimension_2d: MAX_WIDTH as u32,
        max_storage_buffers_per_shader_stage: 8,
        max_compute_invocations_per_workgroup: 128,
        max_compute_workgroup_size_x: 64,
        max_compute_workgroup_size_y: 4,
        max_compute_workgroup_size_z: 1,
        ..wgpu::Limits::downlevel_defaults()
    }
}

/// One GPU, through one graphics API.
#[derive(Clone, Debug)]
pub struct Adapter {
    adapter: wgpu::Adapter,
    info: wgpu::AdapterInfo,
}

impl Adapter {
    /// Every adapter that can run the shaders, best first.
    pub async fn list(instance: &wgpu::Instance) -> Vec<Self> {
        let found = instance.enumerate_adapters(wgpu::Backends::all()).await;
        let mut adapters: Vec<Self> = (found.into_iter())
            .filter(|adapter| {
                let flags = adapter.get_downlevel_capabilities().flags;
                flags.contains(DownlevelFlags::COMPUTE_SHADERS | DownlevelFlags::INDIRECT_EXECUTION)
                    && required_limits().check_limits(&adapter.limits())
                    && !is_old_opengl(&adapter.get_info())
            })
            .map(|adapter| Self { info: adapter.get_info(), adapter })
            .collect();
        #[cfg(target_family = "wasm")]
        for adapter in &mut adapters {
            crate::browser::complete(&mut adapter.info).await.ok();
        }
        adapters.sort_by_key(|Self { info, .. }| {
            let kind = info.device_type;
            (kind == DeviceType::Cpu, info.backend == Backend::Gl, kind != DeviceType::DiscreteGpu)
        });
        adapters
    }

    /// The same, for drawing with no window. It blocks until the drivers have loaded.
    pub fn list_without_display() -> Vec<Self> {
        let instance = instance(wgpu::InstanceDescriptor::new_without_display_handle());
        pollster::block_on(Self::list(&instance))
    }

    /// Those of `adapters` that `name` picks, or all of them with no name. There is at least one.
    pub fn select(adapters: Vec<Self>, name: Option<&str>) -> Result<Vec<Self>, RenderError> {
        if adapters.is_empty() {
            let advice = match cfg!(target_family = "wasm") {
                true => "the page needs HTTPS and a browser with WebGPU",
                false => "install a Vulkan or OpenGL driver, such as Mesa's",
            };
            return Err(RenderError(format!("no GPU adapter was found; {advice}")));
        }
        let Some(name) = name else { return Ok(adapters) };
        let (chosen, others): (Vec<Self>, Vec<Self>) =
            adapters.into_iter().partition(|adapter| adapter.answers_to(name));
        if chosen.is_empty() {
            let others: Vec<String> = others.iter().map(Self::to_string).collect();
            let others = others.join("; ");
            return Err(RenderError(format!("no adapter matches '{name}'; there are: {others}")));
        }
        Ok(chosen)
    }

    /// Whether `name` is part of its name or backend, in any letter case, or its nickname.
    pub fn answers_to(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        self.nickname() == Some(&name) || self.to_string().to_lowercase().contains(&name)
    }

    /// The well-known name of lavapipe or WARP, neither of which reports that name.
    pub fn nickname(&self) -> Option<&'static str> {
        match self.info.backend {
            Backend::Vulkan if self.info.name.starts_with("llvmpipe") => Some("lavapipe"),
            Backend::Dx12 if self.is_software() => Some("warp"),
            _ => None,
        }
    }

    /// Whether it is a software adapter, which runs on the CPU.
    pub fn is_software(&self) -> bool {
        self.info.device_type == DeviceType::Cpu
    }

    pub(crate) fn device_type(&self) -> DeviceType {
        self.info.device_type
    }

    /// Its graphics API.
    pub fn backend(&self) -> Backend {
        self.info.backend
    }

    /// wgpu's own handle.
    pub fn wgpu(&self) -> &wgpu::Adapter {
        &self.adapter
    }
}

/// Whether an adapter is desktop OpenGL before 4.3. wgpu asks for 3.3, and NVIDIA's driver gives
/// exactly that, with compute shaders as an extension. wgpu then reports them, but naga writes them
/// only for 4.3 and later.
fn is_old_opengl(info: &wgpu::AdapterInfo) -> bool {
    info.backend == Backend::Gl && is_before_4_3(&info.driver_info)
}

/// `version` is OpenGL's `GL_VERSION`, which starts with a number unless it is OpenGL ES.
fn is_before_4_3(version: &str) -> bool {
    let mut numbers = version.split(['.', ' ']).map(str::parse::<u32>);
    matches!((numbers.next(), numbers.next()), (Some(Ok(major)), Some(Ok(minor))) if (major, minor) < (4, 3))
}

impl fmt::Display for Adapter {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let backend = match self.info.backend {
            Backend::Vulkan => "Vulkan",
            Backend::Gl => "OpenGL",
            Backend::Dx12 => "DX12",
            Backend::Metal => "Metal",
            Backend::BrowserWebGpu => "WebGPU",
            other => other.to_str(),
        };
        write!(formatter, "{} ({backend})", self.info.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_desktop_opengl_before_4_3_is_too_old() {
        let versions = [
            "3.3.0 NVIDIA 580.178.04",
            "4.2 Mesa",
            "4.5 (Core Profile) Mesa",
            "OpenGL ES 3.2 Mesa",
        ];
        assert_eq!(versions.map(is_before_4_3), [true, true, false, false]);
    }
}
