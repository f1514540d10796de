//! The results, as a table that grows while they come or as JSON at the end.

use std::io::Write;
use std::time::Duration;

use glam::IVec2;
use serde::Serialize;
use twinray_gpu::Adapter;

/// One row of results.
#[derive(Serialize)]
pub(super) struct Entry {
    scene: String,
    width: i32,
    height: i32,
    renderer: &'static str,
    adapter: Option<String>,
    threads: Option<usize>,
    median_ms: f64,
    p99_ms: f64,
}

impl Entry {
    pub(super) fn new(
        scene: &str,
        IVec2 { x: width, y: height }: IVec2,
        renderer: &'static str,
    ) -> Self {
        let scene = scene.to_owned();
        Self {
            scene,
            width,
            height,
            renderer,
            adapter: None,
            threads: None,
            median_ms: 0.0,
            p99_ms: 0.0,
        }
    }

    pub(super) fn on_threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    pub(super) fn on_adapter(self, adapter: &Adapter) -> Self {
        Self { adapter: Some(adapter.to_string()), ..self }
    }
}

pub(super) struct Report<'a, W> {
    out: &'a mut W,
    json: bool,
    results: Vec<Entry>,
}

impl<'a, W: Write> Report<'a, W> {
    pub(super) fn new(out: &'a mut W, json: bool) -> Self {
        Self { out, json, results: Vec::new() }
    }

    pub(super) fn add(&mut self, mut entry: Entry, mut times: Vec<Duration>) -> anyhow::Result<()> {
        times.sort_unstable();
        (entry.median_ms, entry.p99_ms) = (percentile(&times, 50), percentile(&times, 99));
        if !self.json {
            if self.results.is_empty() {
                writeln!(self.out, "scene       size       renderer   median ms     p99 ms  on")?;
            }
            let Entry { scene, width, height, renderer, median_ms, p99_ms, .. } = &entry;
            let size = format!("{width}x{height}");
            let on = match entry.threads {
                Some(1) => "1 thread".to_owned(),
                Some(threads) => format!("{threads} threads"),
                None => entry.adapter.clone().unwrap_or_default(),
            };
            writeln!(
                self.out,
                "{scene:11} {size:10} {renderer:9} {median_ms:10.2} {p99_ms:10.2}  {on}"
            )?;
        }
        self.results.push(entry);
        Ok(())
    }

    pub(super) fn finish(self) -> anyhow::Result<()> {
        if self.json {
            writeln!(self.out, "{:#}", serde_json::json!({ "results": self.results }))?;
        }
        Ok(())
    }
}

/// The least of the `sorted` times that `percent` of them do not exceed, in milliseconds.
fn percentile(sorted: &[Duration], percent: usize) -> f64 {
    sorted[(sorted.len() * percent).div_ceil(100) - 1].div_duration_f64(Duration::from_millis(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentile_is_a_time_that_was_measured() {
        let times: Vec<Duration> = (1..=200).map(Duration::from_millis).collect();
        assert_eq!([percentile(&times, 50), percentile(&times, 99)], [100.0, 198.0]);
        assert_eq!(percentile(&times[..1], 99), 1.0);
    }
}
