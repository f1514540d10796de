//! The output device. It has its own thread, because opening a device can take seconds.
//!
//! kira's cpal backend supports only float devices, and panics if one cannot be reopened. This one
//! supports any sample format. While there is no device it discards the mix, so that sounds still
//! end on time, and it keeps looking for one.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use kira::backend::Renderer;
use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use kira::backend::cpal::cpal::{self, ErrorKind, FromSample, SampleFormat, SizedSample, Stream};

use crate::WarningHandler;

/// With no device, the mix is run in steps of a quarter of a second, at a rate that costs little.
const STEP: Duration = Duration::from_millis(250);
const FRAMES_PER_STEP: usize = 250;
const STEPS_BETWEEN_TRIES: u32 = 12;

/// kira's renderer, shared between the device's thread and its audio callback.
type SharedRenderer = Arc<Mutex<Renderer>>;

/// A message to the device's thread.
enum DeviceMessage {
    Failed(cpal::Error),
    Close,
}

/// A handle to the thread that plays the mix. Dropping it stops the thread.
pub(crate) struct OutputDevice(Sender<DeviceMessage>);

impl OutputDevice {
    pub(crate) fn start(renderer: Renderer, report: WarningHandler) -> Self {
        let (sender, messages) = mpsc::channel();
        let failures = sender.clone();
        std::thread::spawn(move || {
            play_until_closed(&Arc::new(Mutex::new(renderer)), &failures, &messages, report);
        });
        Self(sender)
    }
}

impl Drop for OutputDevice {
    fn drop(&mut self) {
        self.0.send(DeviceMessage::Close).ok();
    }
}

fn play_until_closed(
    renderer: &SharedRenderer,
    failures: &Sender<DeviceMessage>,
    messages: &Receiver<DeviceMessage>,
    report: WarningHandler,
) {
    let mut has_warned = false;
    loop {
        // Left to itself, ALSA prints a dozen lines at each attempt.
        #[cfg(target_os = "linux")]
        alsa::Output::local_error_handler().ok();
        let error = match open(renderer, failures).map(|_playing| messages.recv()) {
            Ok(Ok(DeviceMessage::Failed(error))) | Err(error) => error,
            Ok(_) => return,
        };
        let is_transient = error.kind() == ErrorKind::StreamInvalidated;
        if !is_transient && !std::mem::replace(&mut has_warned, true) {
            report(format_args!("Playing without sound: {error}"));
        }
        let steps = if is_transient { 1 } else { STEPS_BETWEEN_TRIES };
        for _ in 0..steps {
            if !matches!(messages.recv_timeout(STEP), Err(RecvTimeoutError::Timeout)) {
                return;
            }
            if let Ok(mut renderer) = renderer.lock() {
                renderer.on_change_sample_rate(4 * FRAMES_PER_STEP as u32);
                renderer.on_start_processing();
                renderer.process(&mut [0.0; FRAMES_PER_STEP], 1);
            }
        }
    }
}

fn open(
    renderer: &SharedRenderer,
    failures: &Sender<DeviceMessage>,
) -> Result<Stream, cpal::Error> {
    let device = cpal::default_host().default_output_device();
    let device = device.ok_or(ErrorKind::DeviceNotAvailable)?;
    let format = device.default_output_config()?;
    let build = match format.sample_format() {
        SampleFormat::F32 => build::<f32>,
        SampleFormat::F64 => build::<f64>,
        SampleFormat::I8 => build::<i8>,
        SampleFormat::I16 => build::<i16>,
        SampleFormat::I24 => build::<cpal::I24>,
        SampleFormat::I32 => build::<i32>,
        SampleFormat::U8 => build::<u8>,
        SampleFormat::U16 => build::<u16>,
        SampleFormat::U24 => build::<cpal::U24>,
        SampleFormat::U32 => build::<u32>,
        _ => return Err(ErrorKind::UnsupportedConfig.into()),
    };
    let stream = build(&device, format.config(), renderer.clone(), failures.clone())?;
    stream.play()?;
    Ok(stream)
}

fn build<Sample: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: cpal::StreamConfig,
    renderer: SharedRenderer,
    failures: Sender<DeviceMessage>,
) -> Result<Stream, cpal::Error> {
    if let Ok(mut renderer) = renderer.lock() {
        renderer.on_change_sample_rate(config.sample_rate);
    }
    let mut mix = Vec::new();
    // Nothing else takes the lock while a stream is open, so this never waits.
    let fill = move |output: &mut [Sample], _: &cpal::OutputCallbackInfo| {
        let Ok(mut renderer) = renderer.lock() else { return };
        mix.resize(output.len(), 0.0);
        renderer.on_start_processing();
        renderer.process(&mut mix, config.channels);
        // A full 1.0 is one past the largest 24-bit sample.
        let convert = |&level: &f32| Sample::from_sample(level.min(0.999_999));
        output.iter_mut().zip(&mix).for_each(|(sample, level)| *sample = convert(level));
    };
    let mut failures = Some(failures);
    let on_error = move |error: cpal::Error| {
        let harmless = [ErrorKind::Xrun, ErrorKind::DeviceChanged, ErrorKind::RealtimeDenied];
        if let Some(failures) = failures.take_if(|_| !harmless.contains(&error.kind())) {
            failures.send(DeviceMessage::Failed(error)).ok();
        }
    };
    device.build_output_stream(config, fill, on_error, None)
}
