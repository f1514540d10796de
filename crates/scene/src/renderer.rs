//! What the three renderers have in common.

use crate::{Scene, StageTimes, Work};

/// Why a frame was not drawn. Only a GPU can fail, and one that has failed stays failed.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct RenderError(pub String);

/// Turns scenes into pixels. Every renderer gives the same bytes.
pub trait Renderer {
    /// What to call it in a message, such as `cpu: AVX2, 4 threads`.
    fn name(&self) -> String;

    /// Draws `scene` and waits until it is done. The picture stays where it was drawn.
    fn render(&mut self, scene: &Scene) -> Result<(), RenderError>;

    /// The last picture, as `0x00RRGGBB`, row by row from the top.
    fn pixels(&mut self) -> Result<&[u32], RenderError>;

    /// What the stages wrote on the way to it.
    fn work(&mut self) -> Result<&Work, RenderError>;

    /// How long they took, if it knows.
    fn stage_times(&mut self) -> Result<Option<StageTimes>, RenderError> {
        Ok(None)
    }
}
