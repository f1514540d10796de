//! Printing the results, as a table that grows during the run or as JSON at the end.

use std::io::Write;

use twinray_scene::Stage;
use twinray_shell::{escaped, print_json, report};

use super::earlier_run::EarlierRun;
use super::measurement::Measurement;

/// The results so far, and where they are printed.
pub(super) struct BenchReport<'a, W> {
    out: &'a mut W,
    json: bool,
    earlier: Option<EarlierRun>,
    results: Vec<Measurement>,
}

impl<'a, W: Write> BenchReport<'a, W> {
    pub(super) fn new(out: &'a mut W, json: bool, earlier: Option<EarlierRun>) -> Self {
        Self { out, json, earlier, results: Vec::new() }
    }

    pub(super) fn add(&mut self, mut result: Measurement) -> std::io::Result<()> {
        result.ratio = self.earlier.as_ref().and_then(|earlier| earlier.ratio(&result));
        if !self.json {
            if self.results.is_empty() {
                let stages = Stage::ALL.map(|stage| stage.to_string());
                self.row(
                    ["scene", "size", "renderer", "median ms", "p99 ms", "ratio"],
                    stages,
                    "on",
                )?;
            }
            let Measurement { scene, width, height, backend, stages_ms, .. } = &result;
            let size = format!("{width}x{height}");
            let [median, p99] = [result.median_ms, result.p99_ms].map(format_ms);
            let stages = Stage::ALL.map(|stage| {
                stages_ms
                    .as_ref()
                    .map_or_else(String::new, |all| format_ms(all[&stage.to_string()]))
            });
            let ratio = result.ratio.map_or_else(|| "-".into(), |ratio| format!("{ratio:.2}"));
            let first = [scene, &size, backend.renderer, &median, &p99, &ratio];
            self.row(first, stages, &backend.hardware())?;
        }
        self.results.push(result);
        Ok(())
    }

    fn row(&mut self, first: [&str; 6], stages: [String; 5], on: &str) -> std::io::Result<()> {
        let [scene, size, renderer, median, p99, ratio] = first;
        let ratio = if self.earlier.is_some() { format!(" {ratio:>6}") } else { String::new() };
        let stages = stages.map(|stage| format!("{stage:>8}")).concat();
        let scene = escaped(scene);
        writeln!(
            self.out,
            "{scene:13} {size:9} {renderer:9} {median:>9} {p99:>7}{ratio} {stages}  {on}"
        )
    }

    pub(super) fn finish(self) -> std::io::Result<Vec<Measurement>> {
        if self.earlier.is_some() && self.results.iter().all(|result| result.ratio.is_none()) {
            report("warning: the earlier run has no result with the same scene, size and renderer");
        }
        if self.json {
            print_json(self.out, &serde_json::json!({ "results": self.results }))?;
        }
        Ok(self.results)
    }
}

/// Formats milliseconds to about three significant digits.
pub(super) fn format_ms(milliseconds: f64) -> String {
    let decimals = [100.0, 10.0, 1.0].into_iter().filter(|&step| milliseconds < step).count();
    format!("{milliseconds:.decimals$}")
}

#[cfg(test)]
mod tests {
    #[test]
    fn times_keep_three_significant_digits() {
        assert_eq!(
            [887.4, 31.26, 2.346, 0.1234].map(super::format_ms),
            ["887", "31.3", "2.35", "0.123"]
        );
    }
}
