//! Drawing into the caller's textures.

use twinray_render::wgpu::{self, TextureFormat, TextureUsages};
use twinray_render::{Cell, Error, Target};

use crate::device::{Gpu, gpu};
use crate::{HEIGHT, Picture, WIDTH, camera, furnished};

const USAGE: TextureUsages = TextureUsages::RENDER_ATTACHMENT.union(TextureUsages::COPY_SRC);

impl Gpu {
    fn texture(
        &self,
        format: TextureFormat,
        change: impl FnOnce(&mut wgpu::TextureDescriptor<'_>),
    ) -> wgpu::TextureView {
        let mut descriptor = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: WIDTH, height: HEIGHT, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: USAGE,
            view_formats: &[],
        };
        change(&mut descriptor);
        self.device.create_texture(&descriptor).create_view(&Default::default())
    }

    fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    /// Submits `encoder`, and reads `view`.
    fn bytes(&self, mut encoder: wgpu::CommandEncoder, view: &wgpu::TextureView) -> Vec<u8> {
        let texture = view.texture();
        let row = texture.width() * texture.format().block_copy_size(None).unwrap();
        let buffer = &self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (row * texture.height()).into(),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..Default::default() };
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer, layout },
            texture.size(),
        );
        encoder.map_buffer_on_submit(buffer, wgpu::MapMode::Read, .., |mapped| mapped.unwrap());
        self.queue.submit([encoder.finish()]);
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        buffer.get_mapped_range(..).to_vec()
    }
}

fn linear(byte: u8) -> f32 {
    let value = f32::from(byte) / 255.0;
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

#[test]
fn each_usual_format_gets_the_frame() {
    use TextureFormat::*;
    let (world, gpu) = (furnished().0, &mut *gpu());
    let wanted = Picture::of(&world, camera(1)).rgba;
    let mut draw = |format: TextureFormat| {
        let (view, mut encoder) = (gpu.texture(format, |_| {}), gpu.encoder());
        gpu.renderer.draw(&mut encoder, &world, &camera(1), &Target::new(&view)).unwrap();
        gpu.bytes(encoder, &view)
    };
    assert!(draw(Rgba8Unorm) == wanted && draw(Rgba8UnormSrgb) == wanted);
    let swapped = Vec::from_iter(wanted.chunks(4).flat_map(|it| [it[2], it[1], it[0], it[3]]));
    assert!(draw(Bgra8Unorm) == swapped && draw(Bgra8UnormSrgb) == swapped);
    for (word, wanted) in draw(Rgb10a2Unorm).as_chunks().0.iter().zip(wanted.chunks(4)) {
        assert_eq!(((u32::from_le_bytes(*word) & 1023) * 255 + 511) / 1023, u32::from(wanted[0]));
    }
    for (half, &wanted) in draw(Rgba16Float).as_chunks().0.iter().zip(&wanted) {
        let value = f32::from_bits(u32::from(u16::from_le_bytes(*half)) << 13) * 2_f32.powi(112);
        assert!((value - linear(wanted)).abs() < 0.001, "{value} for {wanted}");
    }
}

#[test]
fn one_submission_takes_several_cameras_and_changes_between_them() {
    let ((mut world, [a, _]), gpu) = (furnished(), &mut *gpu());
    let (view, mut encoder) =
        (gpu.texture(TextureFormat::Rgba8Unorm, |it| it.size.height *= 4), gpu.encoder());
    let target = |nth: u32| Target::new(&view).with_viewport(0, nth * HEIGHT, WIDTH, HEIGHT);
    gpu.renderer
        .draw_many(&mut encoder, &world, &[camera(1), camera(2)], &[target(0), target(1)])
        .unwrap();
    let mut wanted = [1, 2].map(|nth| Picture::of(&world, camera(nth)).rgba).concat();
    world.fill([1, 1], [10, 5], Cell::open(a, a)).unwrap();
    gpu.renderer.draw(&mut encoder, &world, &camera(1), &target(2)).unwrap();
    wanted.extend(Picture::of(&world, camera(1)).rgba);
    wanted.resize(wanted.len() / 3 * 4, 0);
    assert!(gpu.bytes(encoder, &view) == wanted);
}

#[test]
fn the_changes_in_a_dropped_encoder_are_sent_again() {
    let (world, gpu) = (furnished().0, &mut *gpu());
    let (view, mut dropped) = (gpu.texture(TextureFormat::Rgba8Unorm, |_| {}), gpu.encoder());
    gpu.renderer.draw(&mut dropped, &world, &camera(1), &Target::new(&view)).unwrap();
    drop(dropped);
    assert!(
        Picture::by_gpu(&mut gpu.renderer, &world, camera(1)) == Picture::of(&world, camera(1))
    );
}

#[test]
fn the_depth_buffer_agrees_with_the_matrix_either_way_round() {
    let (world, gpu) = (furnished().0, &mut *gpu());
    for (at_0, at_1) in [(0.1, 100.0), (100.0, 0.1)] {
        let camera = camera(2).with_depth_range(at_0, at_1);
        let ([view, depth], mut encoder) = (
            [TextureFormat::Rgba8Unorm, TextureFormat::Depth32Float]
                .map(|it| gpu.texture(it, |_| {})),
            gpu.encoder(),
        );
        gpu.renderer
            .draw(&mut encoder, &world, &camera, &Target::new(&view).with_depth(&depth))
            .unwrap();
        let (matrix, wanted) = (
            camera.view_projection(&world, WIDTH, HEIGHT).unwrap(),
            Picture::of(&world, camera).depths,
        );
        // Clip z is a multiple of w, plus a constant.
        let multiple = matrix[0][2] / matrix[0][3];
        let constant = matrix[3][2] - multiple * matrix[3][3];
        assert!(
            (multiple + constant / at_0).abs() < 1e-4
                && (multiple + constant / at_1 - 1.0).abs() < 1e-4
        );
        assert!(wanted.contains(&f32::INFINITY));
        for (word, depth) in gpu.bytes(encoder, &depth).as_chunks().0.iter().zip(wanted) {
            let (held, wanted) =
                (f32::from_le_bytes(*word), (multiple + constant / depth).clamp(0.0, 1.0));
            assert!((held - wanted).abs() < 1e-4, "{held} at a depth of {depth}, not {wanted}");
        }
    }
}

#[test]
fn a_multisampled_target_with_a_stencil_is_drawn() {
    let (world, gpu) = (furnished().0, &mut *gpu());
    let [view, depth] =
        [TextureFormat::Rgba8Unorm, TextureFormat::Depth24PlusStencil8].map(|format| {
            gpu.texture(format, |it| {
                (it.sample_count, it.usage) = (4, TextureUsages::RENDER_ATTACHMENT);
            })
        });
    let (resolved, mut encoder) = (gpu.texture(TextureFormat::Rgba8Unorm, |_| {}), gpu.encoder());
    gpu.renderer
        .draw(&mut encoder, &world, &camera(1), &Target::new(&view).with_depth(&depth))
        .unwrap();
    let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
    let attachment = wgpu::RenderPassColorAttachment {
        view: &view,
        depth_slice: None,
        resolve_target: Some(&resolved),
        ops,
    };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(attachment)],
        ..Default::default()
    });
    assert!(gpu.bytes(encoder, &resolved) == Picture::of(&world, camera(1)).rgba);
}

#[test]
fn a_target_that_wgpu_would_refuse_is_an_error() {
    use TextureFormat::*;
    let (world, gpu) = (furnished().0, &mut *gpu());
    let [good, integers, depth, stencil] =
        [Rgba8Unorm, R32Uint, Depth32Float, Stencil8].map(|it| gpu.texture(it, |_| {}));
    let sampled = gpu.texture(Rgba8Unorm, |it| it.usage = TextureUsages::TEXTURE_BINDING);
    let mipped = gpu.texture(Rgba8Unorm, |it| it.mip_level_count = 2);
    let layered = gpu.texture(Rgba8Unorm, |it| it.size.depth_or_array_layers = 2);
    let narrow = gpu.texture(Depth32Float, |it| it.size.width = 9);
    let (whole, mut encoder) = (Target::new(&good), gpu.encoder());
    let mut error = |target: Target<'_>| {
        gpu.renderer.draw(&mut encoder, &world, &camera(0), &target).unwrap_err()
    };
    let views = [&integers, &depth, &sampled, &mipped, &layered].map(Target::new);
    for target in views
        .into_iter()
        .chain([&good, &stencil, &narrow].map(|it| whole.with_depth(it)))
        .chain([whole.with_format(Bgra8Unorm)])
    {
        assert!(matches!(error(target), Error::BadTarget(_)), "{target:?}");
    }
    for [x, y, width, height] in
        [[0, 0, 0, 1], [1, 0, WIDTH, 1], [0, HEIGHT, 1, 1], [9, 9, 1, u32::MAX], [u32::MAX; 4]]
    {
        assert!(matches!(
            error(whole.with_viewport(x, y, width, height)),
            Error::OutOfRange { .. }
        ));
    }
    gpu.queue.submit([encoder.finish()]);
}
