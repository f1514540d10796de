//! The scalar renderer: the specification of every pixel. Internal to Twinray: its API may change
//! in any release.
//!
//! Each stage has a twin of the same name in `shaders/`, and so has each function. The exception is
//! traversal: loops here are often invocations there. The code is written for clarity, not speed.
//! Arithmetic that is not marked as wrapping does not overflow, and the tests run with overflow
//! checks on to prove it, since a GPU would wrap in silence.

pub mod cast;
pub mod draw_list;
pub mod lamp;
pub mod light;
pub mod shade;
pub mod shadow;
pub mod sprites;
pub mod surface;
pub mod texture;
pub mod window;

use glam::IVec2;
use twinray_fixed::Rgb;
use twinray_scene::{
    LampBins, LightPatch, RenderError, Renderer, Run, Scene, Stage, StageBuffers, StageInputs,
    StageTimes,
};

use crate::window::RunList;

/// The scalar renderer, which runs every invocation of every stage in turn on one thread.
#[derive(Debug, Default)]
pub struct ReferenceRenderer {
    lamp_bins: LampBins,
    buffers: StageBuffers,
    pixels: Vec<u32>,
    times: StageTimes,
}

impl ReferenceRenderer {
    /// A renderer that has just drawn `scene`. The reference cannot fail, so this gives no
    /// `Result`.
    pub fn of(scene: &Scene) -> Self {
        let mut renderer = Self::default();
        renderer.draw(scene);
        renderer
    }

    /// The last frame.
    pub fn framebuffer(&self) -> &[u32] {
        &self.pixels
    }

    /// The intermediate results of the last frame.
    pub fn stage_buffers(&self) -> &StageBuffers {
        &self.buffers
    }

    fn draw(&mut self, scene: &Scene) {
        let Self { lamp_bins, buffers, pixels, times } = self;
        let inputs = &lamp_bins.inputs(scene).0;
        buffers.prepare(&inputs.frame);
        *times = StageTimes::default();
        times.count(Stage::Cast, || run_cast(inputs, buffers));
        times.count(Stage::Sprites, || run_sprites(inputs, buffers));
        times.count(Stage::DrawList, || draw_list::bin_commands(inputs, buffers));
        times.count(Stage::Light, || run_light(inputs, buffers));
        times.count(Stage::Shade, || run_shade(inputs, buffers, pixels));
        times.count(Stage::Shade, || run_pick(inputs, buffers));
        times.count(Stage::DrawList, || run_draw_list(inputs, buffers, pixels));
    }
}

impl Renderer for ReferenceRenderer {
    fn name(&self) -> String {
        "reference".into()
    }

    fn render(&mut self, scene: &Scene) -> Result<(), RenderError> {
        self.draw(scene);
        Ok(())
    }

    fn pixels(&mut self) -> Result<&[u32], RenderError> {
        Ok(&self.pixels)
    }

    fn buffers(&mut self) -> Result<&StageBuffers, RenderError> {
        Ok(&self.buffers)
    }

    fn stage_times(&mut self) -> Result<Option<StageTimes>, RenderError> {
        Ok(Some(self.times))
    }
}

/// The `cast` stage.
pub fn run_cast(inputs: &StageInputs<'_>, buffers: &mut StageBuffers) {
    for (x, (column, runs)) in buffers.columns.iter_mut().zip(&mut buffers.runs).enumerate() {
        runs.opaque.clear();
        runs.masked.clear();
        *column = cast::cast_column(inputs, x, |list, run| {
            if let Some(patch) = surface::highest_patch(inputs, run.surface) {
                buffers.light.visible.mark_patch(&inputs.frame, patch);
            }
            if list == RunList::Masked { &mut runs.masked } else { &mut runs.opaque }.push(run);
        });
        runs.opaque.sort_unstable_by_key(Run::top);
    }
}

/// The `sprites` stage.
fn run_sprites(inputs: &StageInputs<'_>, buffers: &mut StageBuffers) {
    for (quad, sprite) in buffers.quads.iter_mut().zip(inputs.sprites) {
        *quad = sprites::project_sprite(inputs, sprite);
    }
    sprites::bin_sprites(inputs, buffers);
}

/// The `light` stage.
fn run_light(inputs: &StageInputs<'_>, buffers: &mut StageBuffers) {
    let (cache, mut lit) = (&mut buffers.light, Vec::new());
    light::count_patches(inputs, cache, &mut lit);
    light::place_patches(cache, &lit);
    for (slot, _) in lit {
        let patches = cache.visible.get(slot).patches(inputs.frame.cached_space(slot));
        for (patch, lit) in patches.zip(&mut cache.patches[cache.first_patches[slot] as usize..]) {
            let samples = std::array::from_fn(|sample| light::light_sample(inputs, patch, sample));
            *lit = LightPatch { place: light::patch_place(slot, patch), samples };
        }
    }
    for (quad, sprite) in buffers.quads.iter_mut().zip(inputs.sprites) {
        light::light_sprite(inputs, cache, sprite, quad);
    }
    for (light, command) in buffers.command_lights.iter_mut().zip(inputs.commands) {
        *light = light::light_command(inputs, cache, command);
    }
}

/// The `shade` stage.
fn run_shade(inputs: &StageInputs<'_>, buffers: &StageBuffers, pixels: &mut Vec<u32>) {
    let size = inputs.frame.world_size();
    pixels.clear();
    pixels.resize(size.element_product() as usize, Rgb::BLACK.0);
    for (x, runs) in (0..).zip(&buffers.runs) {
        for run in &runs.opaque {
            shade::shade_run(inputs, buffers, x, run, |y, Rgb(colour)| {
                pixels[(y * size.x + x) as usize] = colour;
            });
        }
    }
}

/// The part of the `shade` stage that writes picks, if the scene asks for them.
fn run_pick(inputs: &StageInputs<'_>, buffers: &mut StageBuffers) {
    let mut picks = std::mem::take(&mut buffers.picks);
    for (x, runs) in (0..).zip(&buffers.runs).filter(|_| inputs.frame.has_picks != 0) {
        for run in &runs.opaque {
            for y in run.top()..run.bottom() {
                picks[(y * inputs.frame.size.x + x) as usize] =
                    shade::pick_pixel(inputs, buffers, run, IVec2::new(x, y));
            }
        }
    }
    buffers.picks = picks;
}

/// The second half of the `draw_list` stage.
fn run_draw_list(inputs: &StageInputs<'_>, buffers: &StageBuffers, pixels: &mut Vec<u32>) {
    let frame = &inputs.frame;
    if !frame.paints_anywhere() {
        return;
    }
    pixels.resize(frame.size.element_product() as usize, Rgb::BLACK.0);
    for (y, row) in (0..).zip(pixels.chunks_mut(frame.size.x as usize)) {
        for (x, pixel) in (0..).zip(row) {
            *pixel = draw_list::paint_pixel(inputs, buffers, IVec2::new(x, y), Rgb(*pixel)).0;
        }
    }
}
