//! Timestamp queries, which time the entry points by the GPU's own clock.

use std::time::Duration;

use bytemuck::pod_collect_to_vec;
use twinray_scene::{RenderError, Stage, StageTimes};
use wgpu::BufferUsages;

use crate::Gpu;
use crate::resources::buffer;

/// The timestamps of a frame: one at its start, and one after each dispatch.
#[derive(Debug)]
pub(crate) struct Timestamps {
    queries: wgpu::QuerySet,
    /// The stage of each dispatch of the last frame.
    stages: Vec<Stage>,
}

impl Timestamps {
    /// The features that a device needs. The timestamps are written inside the frame's one pass,
    /// since a pass for each dispatch would make a real GPU's frame much slower than it is in play.
    pub(crate) const FEATURES: wgpu::Features =
        wgpu::Features::TIMESTAMP_QUERY.union(wgpu::Features::TIMESTAMP_QUERY_INSIDE_PASSES);

    /// With room for `dispatches`, if `gpu` has the features.
    pub(crate) fn new(gpu: &Gpu, dispatches: usize) -> Option<Self> {
        let (ty, count) = (wgpu::QueryType::Timestamp, dispatches as u32 + 1);
        let descriptor = wgpu::QuerySetDescriptor { label: None, ty, count };
        gpu.device().features().contains(Self::FEATURES).then(|| Self {
            queries: gpu.device().create_query_set(&descriptor),
            stages: Vec::new(),
        })
    }

    pub(crate) fn begin_frame(&mut self, pass: &mut wgpu::ComputePass<'_>) {
        self.stages.clear();
        pass.write_timestamp(&self.queries, 0);
    }

    /// Times the dispatch that `pass` has just recorded, as a part of `stage`.
    pub(crate) fn end_dispatch(&mut self, pass: &mut wgpu::ComputePass<'_>, stage: Stage) {
        self.stages.push(stage);
        pass.write_timestamp(&self.queries, self.stages.len() as u32);
    }

    /// The times of the last frame. A dispatch is counted from the end of the one before, so that
    /// the wait between them is not lost.
    pub(crate) async fn read(&self, gpu: &Gpu) -> Result<StageTimes, RenderError> {
        let mut times = StageTimes::default();
        if self.stages.is_empty() {
            return Ok(times);
        }
        let count = self.stages.len() + 1;
        let size = count * size_of::<u64>();
        let resolved =
            buffer(gpu.device(), size, BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC);
        let bytes = gpu
            .download(size, |encoder, target| {
                encoder.resolve_query_set(&self.queries, 0..count as u32, &resolved, 0);
                encoder.copy_buffer_to_buffer(&resolved, 0, target, 0, size as u64);
            })
            .await?;
        let stamps: Vec<u64> = pod_collect_to_vec(&bytes);
        let nanoseconds_per_tick = gpu.queue().get_timestamp_period();
        let mut last = stamps[0];
        for (&stage, &end) in self.stages.iter().zip(&stamps[1..]) {
            let ticks = Duration::from_nanos(end.saturating_sub(last));
            times[stage] += ticks.mul_f32(nanoseconds_per_tick);
            last = last.max(end);
        }
        Ok(times)
    }
}
