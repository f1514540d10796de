//! The choice of a GPU: which adapters are tried, in what order, and the check that each must pass.

use std::collections::VecDeque;

use twinray_gpu::{Adapter, Gpu, GpuRenderer, catch_device_panic_async, one_line};
use twinray_parity::{Oracle, driver_check_scenes};
use twinray_scene::{RenderError, Renderer};
use wgpu::InstanceDescriptor;

use crate::test_hooks::{self, GpuStep};
use crate::{RendererKind, RendererPreference, report};

/// The adapter that `auto` tries first, of `adapters`, which are sorted best first. The error says
/// why it tries none.
pub fn auto_choice(adapters: &[Adapter]) -> Result<&Adapter, String> {
    adapters.iter().find(|adapter| is_hardware(adapter)).ok_or_else(|| match adapters.first() {
        Some(best) => format!("no hardware GPU was found, only the software adapter {best}"),
        None => "no graphics adapter was found".to_owned(),
    })
}

fn is_hardware(adapter: &Adapter) -> bool {
    !adapter.is_software() || test_hooks::counts_as_hardware()
}

/// A GPU whose pipelines are compiled and have run.
pub(crate) struct OpenedGpu {
    pub(crate) renderer: GpuRenderer,
    /// Whether `auto` would have taken it too.
    pub(crate) suits_auto: bool,
}

/// The adapters that have not been tried yet, and why the others were rejected.
pub(crate) struct GpuCandidates {
    instance: wgpu::Instance,
    preference: RendererPreference,
    adapters: VecDeque<Adapter>,
    /// The reasons that the user has not been told yet.
    failures: Vec<String>,
}

impl GpuCandidates {
    /// Loads the drivers, and lists the adapters that `preference` allows. Finding none is an error
    /// only if the preference needs one.
    pub(crate) async fn find(
        descriptor: InstanceDescriptor,
        preference: &RendererPreference,
    ) -> Result<Self, RenderError> {
        let instance = twinray_gpu::instance(descriptor);
        let mut found = Adapter::list(&instance).await;
        let allowed = if preference.kind == RendererKind::Gpu || preference.adapter.is_some() {
            Adapter::select(found, preference.adapter.as_deref())
        } else if let Err(why) = auto_choice(&found) {
            Err(RenderError(why))
        } else {
            found.retain(is_hardware);
            Ok(found)
        };
        let (adapters, failures) = match allowed {
            Ok(adapters) => (adapters.into(), Vec::new()),
            Err(error) if preference.needs_adapter => return Err(error),
            Err(RenderError(why)) => (VecDeque::new(), vec![why]),
        };
        Ok(Self { instance, preference: preference.clone(), adapters, failures })
    }

    /// The instance that the adapters belong to.
    pub(crate) fn instance(&self) -> &wgpu::Instance {
        &self.instance
    }

    /// Opens the next adapter that works, or gives `None` when none is left.
    pub(crate) async fn open_next(&mut self) -> Option<OpenedGpu> {
        while let Some(adapter) = self.adapters.pop_front() {
            match catch_device_panic_async(self.open(&adapter)).await {
                Ok(opened) => return Some(opened),
                Err(error) => self.reject(&adapter, &error),
            }
        }
        None
    }

    /// Under `gpu` a driver that fails the check is used all the same, so that it can be studied.
    async fn open(&self, adapter: &Adapter) -> Result<OpenedGpu, RenderError> {
        let gpu = Gpu::request(adapter).await?;
        test_hooks::inject_fault(GpuStep::Compile, &gpu);
        let source = test_hooks::shader_source(adapter);
        let mut renderer = GpuRenderer::from_source(gpu, &source)?;
        let mismatch = first_mismatch(&mut renderer).await?;
        match &mismatch {
            Some(why) if self.preference.kind == RendererKind::Auto => {
                return Err(RenderError(why.clone()));
            }
            Some(why) => report(format_args!("warning: {adapter}: {why}")),
            None => {}
        }
        let is_allowed = is_hardware(adapter) || self.preference.adapter.is_some();
        Ok(OpenedGpu { renderer, suits_auto: is_allowed && mismatch.is_none() })
    }

    /// Notes that `adapter` has failed, at any step.
    pub(crate) fn reject(&mut self, adapter: &Adapter, RenderError(why): &RenderError) {
        let name = adapter.to_string();
        let is_named = why.starts_with(&name);
        self.failures.push(if is_named {
            why.clone()
        } else {
            format!("{name} cannot be used: {why}")
        });
    }

    /// The reasons for the rejections since the last call.
    pub(crate) fn take_failures(&mut self) -> String {
        one_line(&std::mem::take(&mut self.failures).join("; "))
    }

    /// Tells the user why `renderer` draws, if a better adapter was rejected.
    pub(crate) fn report_choice(&mut self, renderer: &GpuRenderer) {
        if !self.failures.is_empty() {
            report(format_args!(
                "Drawing with {}: {}",
                renderer.gpu().adapter(),
                self.take_failures()
            ));
        }
    }
}

/// The driver check: it says how `renderer` first differs from the reference on a few small scenes.
/// It also makes a driver that compiles at the first dispatch do so now, and not during play.
async fn first_mismatch(renderer: &mut GpuRenderer) -> Result<Option<String>, RenderError> {
    for scene in driver_check_scenes() {
        renderer.render(&scene)?;
        if let Some(mismatch) = Oracle::new(&scene).compare_pixels(renderer.read_pixels().await?) {
            return Ok(Some(format!(
                "its driver draws wrong pixels, so try updating it ({})",
                one_line(&mismatch.to_string())
            )));
        }
    }
    Ok(None)
}
