//! The results of an earlier run, which `--compare` reads.

use std::path::Path;

use anyhow::anyhow;
use serde::Deserialize;

use super::measurement::Measurement;

/// The most mebibytes in its file.
const MAX_MEBIBYTES: u64 = 4;

/// What is needed of the output of `bench --json`.
#[derive(Deserialize)]
pub(super) struct EarlierRun {
    results: Vec<EarlierResult>,
}

#[derive(Deserialize)]
struct EarlierResult {
    scene: String,
    width: i32,
    height: i32,
    renderer: String,
    threads: Option<usize>,
    workgroup: Option<String>,
    median_ms: f64,
}

impl EarlierRun {
    pub(super) fn read(path: &Path) -> anyhow::Result<Self> {
        serde_json::from_str(&twinray_formats::read_text(path, MAX_MEBIBYTES)?).map_err(|cause| {
            anyhow!("{}: this is not the output of `bench --json`: {cause}", path.display())
        })
    }

    /// The median of `now` over that of the same scene, size and renderer here. Of several such,
    /// one with the same threads and workgroup is taken if there is one.
    #[expect(clippy::float_arithmetic, reason = "it compares times, and draws no frame")]
    pub(super) fn ratio(&self, now: &Measurement) -> Option<f64> {
        let backend = &now.backend;
        let alike = self.results.iter().filter(|it| {
            (&it.scene, it.width, it.height, &*it.renderer)
                == (&now.scene, now.width, now.height, backend.renderer)
                && it.median_ms > 0.0
        });
        let closest = alike.min_by_key(|it| {
            (it.threads, &it.workgroup) != (backend.threads, &backend.workgroup)
        })?;
        Some(now.median_ms / closest.median_ms)
    }
}
