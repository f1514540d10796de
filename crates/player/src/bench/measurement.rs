//! The measurements of a benchmark, and their statistics.

use std::collections::BTreeMap;
use std::time::Duration;

use glam::IVec2;
use serde::Serialize;
use twinray_gpu::WorkgroupConfig;
use twinray_scene::Stage;

use super::workload::FrameSample;

/// A renderer or a baseline, with the hardware that it ran on.
#[derive(Clone, Default, Serialize)]
pub(super) struct Backend {
    pub(super) renderer: &'static str,
    pub(super) adapter: Option<String>,
    pub(super) threads: Option<usize>,
    pub(super) workgroup: Option<String>,
}

impl Backend {
    pub(super) fn on_threads(renderer: &'static str, threads: usize) -> Self {
        Self { renderer, threads: Some(threads), ..Self::default() }
    }

    pub(super) fn on_adapter(
        renderer: &'static str,
        name: String,
        config: Option<WorkgroupConfig>,
    ) -> Self {
        let workgroup = config.as_ref().map(WorkgroupConfig::to_string);
        Self { renderer, adapter: Some(name), threads: None, workgroup }
    }

    /// The threads or the adapter, as text for a table.
    pub(super) fn hardware(&self) -> String {
        let plural = if self.threads == Some(1) { "" } else { "s" };
        let threads = self.threads.map(|count| format!("{count} thread{plural}"));
        let parts = [threads, self.adapter.clone(), self.workgroup.clone()];
        Vec::from_iter(parts.into_iter().flatten()).join(", ")
    }
}

/// The times of one scene on one backend: a row of the table, or an object of the JSON.
#[derive(Serialize)]
pub(super) struct Measurement {
    pub(super) scene: String,
    pub(super) width: i32,
    pub(super) height: i32,
    #[serde(flatten)]
    pub(super) backend: Backend,
    pub(super) median_ms: f64,
    pub(super) p99_ms: f64,
    /// The median of each stage, if the renderer times them.
    pub(super) stages_ms: Option<BTreeMap<String, f64>>,
    /// The median over that of an earlier run, if one was given and has it.
    pub(super) ratio: Option<f64>,
}

impl Measurement {
    /// Summarises `samples`, of which there is at least one.
    pub(super) fn new(scene: &str, size: IVec2, backend: Backend, samples: &[FrameSample]) -> Self {
        let totals = || samples.iter().map(|sample| sample.total).collect();
        let median_of = |stage: Stage| {
            let times = samples.iter().map(|sample| Some(sample.stages?[stage]));
            Some((stage.to_string(), percentile(times.collect::<Option<_>>()?, 50)))
        };
        Self {
            scene: scene.to_owned(),
            width: size.x,
            height: size.y,
            backend,
            median_ms: percentile(totals(), 50),
            p99_ms: percentile(totals(), 99),
            stages_ms: Stage::ALL.into_iter().map(median_of).collect(),
            ratio: None,
        }
    }
}

/// The least of `times` that `percent` of them do not exceed, in milliseconds.
fn percentile(mut times: Vec<Duration>, percent: usize) -> f64 {
    times.sort_unstable();
    times[(times.len() * percent).div_ceil(100) - 1].div_duration_f64(Duration::from_millis(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentile_is_a_time_that_was_measured() {
        let times = || (1..=200).rev().map(Duration::from_millis).collect();
        assert_eq!([percentile(times(), 50), percentile(times(), 99)], [100.0, 198.0]);
        assert_eq!(percentile(vec![Duration::from_millis(1)], 99), 1.0);
    }
}
