//! `bench --count`: the work that each entry point would give a GPU.

use std::io::Write;

use serde::Serialize;
use twinray_cpu::CpuRenderer;
use twinray_gpu::{EntryPointWork, WorkgroupConfig};
use twinray_scene::{LampBins, Renderer};
use twinray_shell::{escaped, print_json};

use super::workload::Workload;

/// The most work of one entry point in any frame of one scene.
#[derive(Serialize)]
struct Count {
    scene: String,
    entry_point: &'static str,
    invocations: u64,
    longest_loop: u32,
}

/// The counts so far.
#[derive(Default)]
pub(super) struct CountReport(Vec<Count>);

impl CountReport {
    /// Counts the frames of `workload`. The CPU renderer's stages write what a GPU's would.
    pub(super) fn add(&mut self, scene: &str, mut workload: Workload) -> anyhow::Result<()> {
        let (mut renderer, mut lamp_bins, first) =
            (CpuRenderer::new(None)?, LampBins::default(), self.0.len());
        for frame in 0..workload.frames {
            let drawn = workload.scene(frame, workload.frames);
            renderer.render(drawn)?;
            let work = EntryPointWork::count(
                &lamp_bins.inputs(drawn).0,
                renderer.buffers()?,
                WorkgroupConfig::HARDWARE,
            );
            for (index, EntryPointWork { name, invocations, longest_loop }) in (first..).zip(work) {
                if index == self.0.len() {
                    self.0.push(Count {
                        scene: scene.into(),
                        entry_point: name,
                        invocations: 0,
                        longest_loop: 0,
                    });
                }
                let most = &mut self.0[index];
                (most.invocations, most.longest_loop) =
                    (most.invocations.max(invocations), most.longest_loop.max(longest_loop));
            }
        }
        Ok(())
    }

    pub(super) fn print(&self, out: &mut impl Write, json: bool) -> std::io::Result<()> {
        if json {
            return print_json(out, &serde_json::json!({ "counts": self.0 }));
        }
        writeln!(
            out,
            "{:13} {:18} {:>11} {:>12}",
            "scene", "entry point", "invocations", "longest loop"
        )?;
        for Count { scene, entry_point, invocations, longest_loop } in &self.0 {
            writeln!(
                out,
                "{:13} {entry_point:18} {invocations:11} {longest_loop:12}",
                escaped(scene)
            )?;
        }
        Ok(())
    }
}
