//! A device of the test's own, with wgpu's defaults: any error on it panics.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use pollster::block_on;
use twinray_render::{Error, GpuRenderer, wgpu};

use crate::{Picture, camera, furnished};

pub(crate) struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) renderer: GpuRenderer,
}

fn open(required_limits: wgpu::Limits) -> (wgpu::Device, wgpu::Queue) {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = block_on(instance.request_adapter(&Default::default())).unwrap();
    block_on(
        adapter.request_device(&wgpu::DeviceDescriptor { required_limits, ..Default::default() }),
    )
    .unwrap()
}

/// The one that the tests share. It has no more than the required limits.
pub(crate) fn gpu() -> MutexGuard<'static, Gpu> {
    static GPU: LazyLock<Mutex<Gpu>> = LazyLock::new(|| {
        let (device, queue) = open(GpuRenderer::required_limits());
        Mutex::new(Gpu { renderer: GpuRenderer::new(&device, &queue).unwrap(), device, queue })
    });
    GPU.lock().unwrap_or_else(PoisonError::into_inner)
}

#[test]
fn the_default_limits_are_enough_and_lower_ones_are_named() {
    assert!(GpuRenderer::required_limits().check_limits(&wgpu::Limits::default()));
    let (device, queue) =
        open(wgpu::Limits { max_storage_buffers_per_shader_stage: 4, ..Default::default() });
    let error = GpuRenderer::new(&device, &queue).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the device's max_storage_buffers_per_shader_stage is 4; open it with 8"
    );
}

#[test]
fn the_device_equals_the_reference() {
    let renderer = &mut gpu().renderer;
    assert_eq!(block_on(renderer.check_device()), Ok(()));
    assert_eq!(block_on(renderer.compare(&furnished().0, &camera(1), 333, 201)), Ok(()));
}

#[test]
fn many_cameras_are_read_back_after_their_world_and_renderer_have_moved_on() {
    let (world, cameras) = (furnished().0, Vec::from_iter((0..24).map(camera)));
    let wanted = Vec::from_iter(cameras.iter().map(|&it| Picture::of(&world, it)));
    let mut pictures = vec![Picture::blank(); 24];
    let mut frames = Vec::from_iter(pictures.iter_mut().map(Picture::frame));
    let reading = gpu().renderer.read(&world, &cameras, &mut frames);
    Picture::by_gpu(&mut gpu().renderer, &world, camera(30));
    drop(world);
    block_on(reading).unwrap();
    assert!(pictures == wanted);
}

#[test]
fn reading_from_a_lost_device_is_an_error_and_the_callers_handler_is_told() {
    let (device, queue) = open(wgpu::Limits::default());
    let (sender, told) = std::sync::mpsc::channel();
    device.set_device_lost_callback(move |reason, _| sender.send(reason).unwrap());
    // wgpu's own handler panics when anything is made on a lost device.
    device.on_uncaptured_error(std::sync::Arc::new(drop));
    let (mut renderer, mut picture) =
        (GpuRenderer::new(&device, &queue).unwrap(), Picture::blank());
    device.destroy();
    let outcome = block_on(renderer.read(&furnished().0, &[camera(0)], &mut [picture.frame()]));
    assert!(matches!(outcome, Err(Error::System(_))), "{outcome:?}");
    assert_eq!(told.try_recv(), Ok(wgpu::DeviceLostReason::Destroyed));
}
