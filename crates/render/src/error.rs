//! The errors of every call.

use twinray_scene::RenderError;

/// The reason that a call did nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is outside its range, or is NaN.
    #[error("{what} is {}; it must be {}", number(*.value), range(*.min, *.max))]
    OutOfRange {
        /// Which number, such as `a light's radius`.
        what: &'static str,
        /// The number.
        value: f64,
        /// The least that it can be.
        min: f64,
        /// The most that it can be.
        max: f64,
    },
    /// A slice has the wrong length.
    #[error("there are {actual} {what}; there must be {expected}")]
    WrongLength {
        /// What it holds, such as `bytes of RGBA`.
        what: &'static str,
        /// The length that it needs.
        expected: usize,
        /// The length that it has.
        actual: usize,
    },
    /// An [`Id`](crate::Id) is from another world, or what it named has been removed.
    #[error("this world has no such {0}")]
    UnknownId(&'static str),
    /// The world has as many of something as it can.
    #[error("this world has no room for another {0}")]
    Full(&'static str),
    /// A `Target` cannot be drawn to.
    #[error("the target cannot be drawn to: {0}")]
    BadTarget(&'static str),
    /// The device was opened with lower limits than `GpuRenderer::required_limits`.
    #[error("the device's {name} is {actual}; open it with {required}")]
    Limit {
        /// The field of `wgpu::Limits`.
        name: &'static str,
        /// What the renderer needs.
        required: u64,
        /// What the device has.
        actual: u64,
    },
    /// The device's picture differs from the reference's.
    #[error("the device differs from the reference at pixel {pixel:?}: {details}")]
    Mismatch {
        /// The first column and row that differ.
        pixel: [u32; 2],
        /// Both values.
        details: String,
    },
    /// The device was lost, or threads would not start.
    #[error("{0}")]
    System(String),
}

impl Error {
    pub(crate) fn system(RenderError(reason): RenderError) -> Self {
        Self::System(reason)
    }
}

/// `value` as the `f32` or the whole number that it was.
fn number(value: f64) -> String {
    if f64::from(value as f32) == value { (value as f32).to_string() } else { value.to_string() }
}

fn range(min: f64, max: f64) -> String {
    if min == max {
        number(min)
    } else if max == f64::from(f32::MAX) {
        "finite".into()
    } else {
        format!("from {} to {}", number(min), number(max))
    }
}
