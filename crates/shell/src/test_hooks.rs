//! The environment variables with which tests control a running program. They do nothing without the
//! `test-hooks` feature, which only dev-dependencies turn on.
//!
//! The file named by `TWINRAY_TEST_GPU_FAULT` may hold a fault and the adapter that has it, such as
//! `configure lavapipe`. With no adapter, all have it.
//!
//! | fault | what happens |
//! |---|---|
//! | `compile`, `configure`, `draw` | the device is lost at that step, and the file is emptied |
//! | `hang` | compiling waits until the file is changed |
//! | `wrong` | the shaders have a mistake |
//! | `slow` | each frame that the shaders draw takes a quarter of a second |

use std::borrow::Cow;
use std::ffi::OsString;
use std::time::Duration;
use std::{env, fs, thread};

use twinray_gpu::{Adapter, Gpu};

/// What the names of the variables start with. `cargo xtask installs` looks for it in a program.
const PREFIX: &str = if cfg!(feature = "test-hooks") { "TWINRAY_TEST_" } else { "" };
const FAULT_FILE: &str = "GPU_FAULT";
const DELAY: Duration = Duration::from_millis(250);

/// A step in the use of a GPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GpuStep {
    Compile,
    Configure,
    Draw,
}

fn variable(name: &str) -> Option<OsString> {
    cfg!(feature = "test-hooks").then(|| env::var_os([PREFIX, name].concat())).flatten()
}

fn has_fault(adapter: &Adapter, fault: &str) -> bool {
    let text = variable(FAULT_FILE).and_then(|file| fs::read_to_string(file).ok());
    let name = text.as_deref().and_then(|text| text.strip_prefix(fault));
    name.is_some_and(|name| adapter.answers_to(name.trim()))
}

/// Gives `gpu` the fault that a test has asked for at `step`, if there is one.
pub(crate) fn inject_fault(step: GpuStep, gpu: &Gpu) {
    let (name, adapter) = (["compile", "configure", "draw"][step as usize], gpu.adapter());
    while step == GpuStep::Compile && has_fault(adapter, "hang") {
        thread::sleep(DELAY);
    }
    if has_fault(adapter, name) && variable(FAULT_FILE).is_some_and(|it| fs::write(it, "").is_ok())
    {
        gpu.device().destroy();
    }
}

/// Sleeps if `gpu` is to be slow at drawing a scene.
pub(crate) fn delay_if_slow(gpu: &Gpu) {
    if has_fault(gpu.adapter(), "slow") {
        thread::sleep(DELAY);
    }
}

/// The compute shaders for `adapter`.
pub(crate) fn shader_source(adapter: &Adapter) -> Cow<'static, str> {
    match has_fault(adapter, "wrong") {
        // Glowing texels become a little darker.
        true => twinray_shaders::COMPUTE.replace("* 293u", "* 292u").into(),
        false => twinray_shaders::COMPUTE.into(),
    }
}

/// Whether `TWINRAY_TEST_HARDWARE` is set, so that `auto` treats software adapters as real GPUs.
pub(crate) fn counts_as_hardware() -> bool {
    variable("HARDWARE").is_some()
}

/// The factor that `TWINRAY_TEST_SPEED` multiplies the game's clock by.
pub(crate) fn clock_speed() -> u64 {
    variable("SPEED").and_then(|it| it.to_str()?.parse::<u8>().ok()).map_or(1, u64::from)
}
