//! The division of `shade` into workgroups, which changes its speed and never its pixels.

use std::fmt;

/// The shape of a workgroup of `shade`, and how much each of its invocations draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WorkgroupConfig {
    pub(crate) across: u32,
    pub(crate) down: u32,
    pub(crate) rows: u32,
}

impl WorkgroupConfig {
    /// For a real GPU, which has thousands of threads to keep busy.
    pub const HARDWARE: Self = Self { across: 32, down: 4, rows: 8 };
    /// For a software adapter, which has few threads and slow loads.
    const SOFTWARE: Self = Self { across: 64, down: 1, rows: 64 };

    /// The configuration for an adapter of `device_type`.
    pub fn for_device_type(device_type: wgpu::DeviceType) -> Self {
        if device_type == wgpu::DeviceType::Cpu { Self::SOFTWARE } else { Self::HARDWARE }
    }

    /// The configurations that are worth timing on an adapter.
    pub fn all() -> impl Iterator<Item = Self> {
        let groups = [(16, 4), (32, 4), (64, 1)].into_iter();
        groups.flat_map(|(across, down)| [2, 8, 16, 64].map(|rows| Self { across, down, rows }))
    }

    /// The WGSL of the `stages`, with this configuration's constants added.
    pub fn declare(self, stages: &str) -> String {
        let Self { across, down, rows } = self;
        format!("{stages}const ACROSS = {across}u;\nconst DOWN = {down}u;\nconst ROWS = {rows}u;\n")
    }
}

impl fmt::Display for WorkgroupConfig {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}, {} rows", self.across, self.down, self.rows)
    }
}
