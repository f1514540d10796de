//! Timestamp queries, which time the entry points by the GPU's own clock.

use std::time::Duration;

use bytemuck::pod_collect_to_vec;
use twinray_scene::{RenderError, Stage, StageTimes};
use wgpu::BufferUsages;

use crate::Gpu;
use crate::resources::buffer;

/// The start and end timestamp queries of each pass of a frame.
#[derive(Debug)]
pub(crate) struct Timestamps {
    queries: wgpu::QuerySet,
    /// The stage of each pass of the last frame.
    stages: Vec<Stage>,
}

impl Timestamps {
    /// With room for `passes`, if `gpu` has a clock.
    pub(crate) fn new(gpu: &Gpu, passes: usize) -> Option<Self> {
        let (ty, count) = (wgpu::QueryType::Timestamp, 2 * passes as u32);
        gpu.device().features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            queries: (gpu.device()).create_query_set(&wgpu::QuerySetDescriptor {
                label: None,
                ty,
                count,
            }),
            stages: Vec::new(),
        })
    }

    pub(crate) fn begin_frame(&mut self) {
        self.stages.clear();
    }

    /// Times the frame's next pass, as a part of `stage`.
    pub(crate) fn next(&mut self, stage: Stage) -> wgpu::ComputePassTimestampWrites<'_> {
        let start = 2 * self.stages.len() as u32;
        self.stages.push(stage);
        wgpu::ComputePassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(start),
            end_of_pass_write_index: Some(start + 1),
        }
    }

    /// The times of the last frame. A pass is counted from the end of the one before, so that the
    /// wait between them is not lost.
    pub(crate) async fn read(&self, gpu: &Gpu) -> Result<StageTimes, RenderError> {
        let mut times = StageTimes::default();
        if self.stages.is_empty() {
            return Ok(times);
        }
        let size = self.stages.len() * size_of::<[u64; 2]>();
        let resolved =
            buffer(gpu.device(), size, BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC);
        let bytes = gpu
            .download(size, |encoder, target| {
                encoder.resolve_query_set(
                    &self.queries,
                    0..2 * self.stages.len() as u32,
                    &resolved,
                    0,
                );
                encoder.copy_buffer_to_buffer(&resolved, 0, target, 0, size as u64);
            })
            .await?;
        let passes: Vec<[u64; 2]> = pod_collect_to_vec(&bytes);
        let nanoseconds_per_tick = gpu.queue().get_timestamp_period();
        let mut last = passes[0][0];
        for (&stage, [_, end]) in self.stages.iter().zip(passes) {
            let ticks = Duration::from_nanos(end.saturating_sub(last));
            times[stage] += ticks.mul_f32(nanoseconds_per_tick);
            last = last.max(end);
        }
        Ok(times)
    }
}
