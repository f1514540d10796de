//! The search for the first difference between two renderers' results.

use std::fmt::{self, Debug};

use glam::IVec2;
use twinray_fixed::Rgb;
use twinray_scene::limits::SCREEN_TILE_SIDE;
use twinray_scene::{FrameUniforms, NO_PATCH, Patch, SpriteQuad, Stage, StageBuffers};

/// The first difference between a renderer and the reference.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// The stage that wrote the value.
    pub stage: Stage,
    /// Which value it is, such as `column 12, opaque run 0`.
    pub place: String,
    /// The reference's.
    pub expected: String,
    /// The renderer's.
    pub actual: String,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { stage, place, expected, actual } = self;
        write!(formatter, "stage {stage}, {place}:\n  expected {expected}\n  but got  {actual}")
    }
}

fn agree<T: PartialEq + Debug>(
    stage: Stage,
    expected: T,
    actual: T,
    place: impl FnOnce() -> String,
) -> Result<(), Mismatch> {
    if expected == actual {
        return Ok(());
    }
    let (expected, actual) = (format!("{expected:?}"), format!("{actual:?}"));
    Err(Mismatch { stage, place: place(), expected, actual })
}

/// The items of two lists that `StageBuffers::prepare` has made equally long, with their index.
fn pairs<'a, T>(
    expected: &'a [T],
    actual: &'a [T],
) -> impl Iterator<Item = (usize, (&'a T, &'a T))> {
    assert_eq!(expected.len(), actual.len(), "both renderers drew the same frame");
    expected.iter().zip(actual).enumerate()
}

/// Compares everything but pixels, in the order that it is written.
pub(crate) fn compare_buffers(
    expected: &StageBuffers,
    actual: &StageBuffers,
) -> Result<(), Mismatch> {
    agree(Stage::Cast, expected.frame, actual.frame, || "the frame's uniforms".into())?;
    compare_cast(expected, actual)?;
    compare_sprites(expected, actual)?;
    for (index, (expected, actual)) in
        pairs(&expected.command_masks.masks, &actual.command_masks.masks)
    {
        agree(Stage::DrawList, expected, actual, || format!("command mask {index}"))?;
    }
    // Sprites and commands mark patches too, but nearly all marks are the rays'.
    for slot in 0..expected.light.first_patches.len() {
        let place = || format!("the marks of {}", expected.frame.cached_space(slot));
        agree(
            Stage::Cast,
            expected.light.visible.get(slot),
            actual.light.visible.get(slot),
            place,
        )?;
    }
    compare_light(expected, actual)?;
    let width = expected.frame.size.x as usize;
    pairs(&expected.picks, &actual.picks).try_for_each(|(index, (expected, actual))| {
        agree(Stage::Shade, expected, actual, || {
            format!("the pick of pixel [{}, {}]", index % width, index / width)
        })
    })
}

fn compare_cast(expected: &StageBuffers, actual: &StageBuffers) -> Result<(), Mismatch> {
    for (x, (expected_column, actual_column)) in pairs(&expected.columns, &actual.columns) {
        agree(Stage::Cast, expected_column, actual_column, || format!("column {x}"))?;
        let (expected, actual) = (&expected.runs[x], &actual.runs[x]);
        // Masked runs that share no row may be in any order.
        let masked = [expected, actual].map(|runs| {
            let mut masked = runs.masked.clone();
            masked.sort_by_key(|run| (run.depth, run.rows, run.surface.0));
            masked
        });
        for (list, expected, actual) in
            [("opaque", &expected.opaque, &actual.opaque), ("masked", &masked[0], &masked[1])]
        {
            for run in 0..expected.len().max(actual.len()) {
                agree(Stage::Cast, expected.get(run), actual.get(run), || {
                    format!("column {x}, {list} run {run}")
                })?;
            }
        }
    }
    Ok(())
}

fn compare_sprites(expected: &StageBuffers, actual: &StageBuffers) -> Result<(), Mismatch> {
    let unlit = |quad: &SpriteQuad| SpriteQuad { light: Rgb::BLACK, ..*quad };
    for (sprite, (expected, actual)) in pairs(&expected.quads, &actual.quads) {
        agree(Stage::Sprites, unlit(expected), unlit(actual), || format!("sprite {sprite}"))?;
    }
    for (index, (expected, actual)) in
        pairs(&expected.sprite_masks.masks, &actual.sprite_masks.masks)
    {
        agree(Stage::Sprites, expected, actual, || format!("sprite mask {index}"))?;
    }
    Ok(())
}

fn compare_light(expected: &StageBuffers, actual: &StageBuffers) -> Result<(), Mismatch> {
    for (slot, (&first, &actual_first)) in
        pairs(&expected.light.first_patches, &actual.light.first_patches)
    {
        let space = expected.frame.cached_space(slot);
        agree(Stage::Light, first != NO_PATCH, actual_first != NO_PATCH, || {
            format!("whether {space} is lit")
        })?;
        let patches = expected.light.visible.get(slot).patches(space).filter(|_| first != NO_PATCH);
        for (nth, Patch { face, tier, .. }) in patches.enumerate() {
            let (expected, actual) = (
                expected.light.patches.get(first as usize + nth),
                actual.light.patches.get(actual_first as usize + nth),
            );
            agree(Stage::Light, expected, actual, || {
                format!("the samples of {space}, face {face}, tier {tier}")
            })?;
        }
    }
    for (sprite, (expected, actual)) in pairs(&expected.quads, &actual.quads) {
        agree(Stage::Light, expected.light, actual.light, || format!("sprite {sprite}"))?;
    }
    for (command, (expected, actual)) in pairs(&expected.command_lights, &actual.command_lights) {
        agree(Stage::Light, expected, actual, || format!("command {command}"))?;
    }
    Ok(())
}

/// Compares the frames. `draw_list` writes over `shade`, so it is blamed only if every pixel that
/// it has left alone agrees.
pub(crate) fn compare_pixels(
    frame: &FrameUniforms,
    buffers: &StageBuffers,
    expected: &[u32],
    actual: &[u32],
) -> Result<(), Mismatch> {
    let differences = pairs(expected, actual).filter(|(_, (expected, actual))| expected != actual);
    let blamed = differences.map(|(index, (&expected, &actual))| {
        let pixel = IVec2::new(index as i32 % frame.size.x, index as i32 / frame.size.x);
        let painted = frame.paints_everywhere()
            || buffers.command_masks.items(pixel / SCREEN_TILE_SIDE as i32).next().is_some();
        (painted, pixel, Rgb(expected), Rgb(actual))
    });
    blamed.min_by_key(|&(painted, ..)| painted).map_or(
        Ok(()),
        |(painted, pixel, expected, actual)| {
            let stage = if painted { Stage::DrawList } else { Stage::Shade };
            agree(stage, expected, actual, || format!("pixel {pixel}"))
        },
    )
}
