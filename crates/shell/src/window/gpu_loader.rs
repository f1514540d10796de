//! The opening of a GPU in the background, while the CPU draws.

use std::time::Duration;

use twinray_gpu::{Adapter, GpuRenderer, catch_device_panic, catch_device_panic_async};
use twinray_scene::RenderError;
use wgpu::InstanceDescriptor;
use winit::event_loop::OwnedDisplayHandle;

use super::gpu_context::GpuContext;
use crate::gpu_candidates::GpuCandidates;
use crate::renderer::report_fallback;
use crate::{BackgroundTask, RendererPreference, Waker};

/// How long the program's exit waits for a driver that is still at work. Some drivers crash if the
/// process ends under them.
const EXIT_TIMEOUT: Duration = Duration::from_secs(60);

/// What a background job gives: the adapters that are left, and the one that it opened.
type JobResult = Result<(GpuCandidates, Option<GpuContext>), RenderError>;

/// A loader that goes through the adapters of a preference, one at a time, until one is accepted.
pub(super) struct GpuLoader {
    display: OwnedDisplayHandle,
    wake: Waker,
    job: BackgroundTask<JobResult>,
    /// What the last search was for.
    preference: RendererPreference,
    /// What is left of that search, while no job has it.
    candidates: Option<GpuCandidates>,
}

impl GpuLoader {
    /// A loader for the windows of `display`. It calls `wake` when [`poll`](Self::poll) has a result.
    pub(super) fn new(display: OwnedDisplayHandle, wake: Waker) -> Self {
        let (job, preference) = Default::default();
        Self { display, wake, job, preference, candidates: None }
    }

    pub(super) fn is_loading(&self) -> bool {
        self.job.is_running()
    }

    /// Starts a search from the best adapter. If one is under way, [`poll`](Self::poll) decides
    /// whether its result will do.
    pub(super) fn start(&mut self, preference: &RendererPreference) {
        if self.is_loading() {
            return;
        }
        (self.preference, self.candidates) = (preference.clone(), None);
        let (display, preference) = (self.display.clone(), preference.clone());
        self.job.start_async(&self.wake, async move || {
            let descriptor = InstanceDescriptor::new_with_display_handle(Box::new(display));
            let found = catch_device_panic_async(GpuCandidates::find(descriptor, &preference));
            Ok(open_next(found.await?).await)
        });
    }

    /// Notes that `adapter` has failed, and goes on to the next.
    pub(super) fn reject(&mut self, adapter: &Adapter, error: &RenderError) {
        let Some(mut candidates) = self.candidates.take() else { return report_fallback(&error.0) };
        candidates.reject(adapter, error);
        self.job.start_async(&self.wake, async move || Ok(open_next(candidates).await));
    }

    /// Tells the user why `renderer` is taking over, if a better adapter was rejected.
    pub(super) fn accept(&mut self, renderer: &GpuRenderer) {
        self.candidates.iter_mut().for_each(|candidates| candidates.report_choice(renderer));
    }

    /// Takes the GPU that has been opened, if there is one. If the search has ended with none, it
    /// tells the user why. `wanted` is what they ask for by now. It is an error if they named an
    /// adapter that does not exist.
    pub(super) fn poll(
        &mut self,
        wanted: &RendererPreference,
    ) -> Result<Option<GpuContext>, RenderError> {
        let (context, why) = match self.job.poll() {
            None => return Ok(None),
            Some(Err(error)) if self.preference.needs_adapter => return Err(error),
            Some(Err(RenderError(why))) => (None, why),
            Some(Ok((candidates, context))) => {
                let candidates = self.candidates.insert(candidates);
                let why =
                    if context.is_none() { candidates.take_failures() } else { String::new() };
                (context, why)
            }
        };
        if context.is_none() {
            report_fallback(&why);
            if wanted.wants_gpu() && wanted.kind != self.preference.kind {
                self.start(wanted);
            }
        }
        Ok(context)
    }
}

impl Drop for GpuLoader {
    fn drop(&mut self) {
        self.job.finish_within(EXIT_TIMEOUT);
    }
}

async fn open_next(mut candidates: GpuCandidates) -> (GpuCandidates, Option<GpuContext>) {
    while let Some(opened) = candidates.open_next().await {
        let (adapter, instance) =
            (opened.renderer.gpu().adapter().clone(), candidates.instance().clone());
        match catch_device_panic(|| Ok(GpuContext::new(opened, instance))) {
            Ok(context) => return (candidates, Some(context)),
            Err(error) => candidates.reject(&adapter, &error),
        }
    }
    (candidates, None)
}
