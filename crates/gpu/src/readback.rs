//! The reading back of what the stages have written, for parity.

use std::ops::Range;

use bytemuck::{Pod, cast_slice_mut};
use twinray_scene::{FrameUniforms, RenderError, Run, ScreenColumn, StageBuffers};

use crate::Gpu;
use crate::resources::{Binding, CACHE_HEADER, Resources};

/// A reader of the buffers that the stages have written for one frame.
pub(crate) struct BufferReader<'a> {
    pub(crate) gpu: &'a Gpu,
    pub(crate) resources: &'a Resources,
    pub(crate) frame: &'a FrameUniforms,
}

impl BufferReader<'_> {
    pub(crate) async fn read_all(&self, buffers: &mut StageBuffers) -> Result<(), RenderError> {
        buffers.prepare(self.frame);
        let list = self.frame.screen_tiles.element_product() as usize * size_of::<u32>();
        self.fill(Binding::Columns, 0, &mut buffers.columns).await?;
        self.fill(Binding::Quads, 0, &mut buffers.quads).await?;
        self.fill(Binding::CommandLights, 0, &mut buffers.command_lights).await?;
        self.fill(Binding::SpriteMasks, list, &mut buffers.sprite_masks.masks).await?;
        self.fill(Binding::CommandMasks, list, &mut buffers.command_masks.masks).await?;
        self.read_runs(buffers).await?;

        let light = &mut buffers.light;
        let mut words = vec![0_u32; CACHE_HEADER + 2 * light.first_patches.len()];
        self.fill(Binding::LightCache, 0, &mut words).await?;
        let cells = light.visible.words().zip(&mut light.first_patches);
        for ((marks, first_patch), read) in cells.zip(words[CACHE_HEADER..].chunks(2)) {
            (*marks, *first_patch) = (read[0], read[1]);
        }
        light.patches.resize(words[CACHE_HEADER - 1] as usize, Default::default());
        self.fill(Binding::Patches, 0, &mut light.patches).await
    }

    /// Reads the runs of the columns in `buffers`. `shaders/runs.wgsl` has their layout.
    async fn read_runs(&self, buffers: &mut StageBuffers) -> Result<(), RenderError> {
        let (columns, end) = (&buffers.columns, self.frame.max_runs);
        let most = |count: fn(&ScreenColumn) -> u32| columns.iter().map(count).max().unwrap_or(0);
        let first_lower = end.saturating_sub(most(|it| it.lower_runs));
        let upper = self.read_lines(0..most(|it| it.upper_runs)).await?;
        let rest = self.read_lines(first_lower..end + 2 * most(|it| it.masked_runs)).await?;
        for (x, (column, runs)) in columns.iter().zip(&mut buffers.runs).enumerate() {
            let at = |lines: &[Run], line: u32| lines[line as usize * columns.len() + x];
            let lower = (end.saturating_sub(column.lower_runs)..end)
                .map(|line| at(&rest, line - first_lower));
            runs.opaque =
                (0..column.upper_runs).map(|line| at(&upper, line)).chain(lower).collect();
            runs.masked =
                (0..column.masked_runs).map(|nth| at(&rest, end - first_lower + 2 * nth)).collect();
        }
        Ok(())
    }

    async fn read_lines(&self, lines: Range<u32>) -> Result<Vec<Run>, RenderError> {
        let width = self.frame.world_size().x as usize;
        let mut runs = vec![Run::default(); lines.len() * width];
        self.fill(Binding::Runs, lines.start as usize * width * size_of::<Run>(), &mut runs)
            .await?;
        Ok(runs)
    }

    /// Fills `list` from the buffer of `binding`, starting `offset` bytes in.
    async fn fill(
        &self,
        binding: Binding,
        offset: usize,
        list: &mut [impl Pod],
    ) -> Result<(), RenderError> {
        let (source, size) = (self.resources.buffer(binding), size_of_val(list));
        if size != 0 {
            let bytes = self.gpu.download(size, |encoder, target| {
                encoder.copy_buffer_to_buffer(source, offset as u64, target, 0, size as u64);
            });
            cast_slice_mut(list).copy_from_slice(&bytes.await?);
        }
        Ok(())
    }
}
