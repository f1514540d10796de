//! The functions that the tests call in the page.

use std::path::Path;

use twinray_cpu::CpuRenderer;
use twinray_formats::{GameFiles, Pack, ReplayReader};
use twinray_gpu::{Adapter, Gpu, GpuRenderer};
use twinray_reference::ReferenceRenderer;
use twinray_scene::Renderer;
use twinray_session::{Playback, Session};
use twinray_tests::{frame_hashes, pixel_hash};
use wasm_bindgen::prelude::*;

/// The name of the renderer `kind` on a line, and then the text of `hashes.txt` as it draws them.
#[wasm_bindgen(js_name = frameHashes)]
pub async fn draw_hashed_frames(kind: String) -> Result<String, JsError> {
    let mut renderer: Box<dyn Renderer> = match kind.as_str() {
        "reference" => Box::new(ReferenceRenderer::default()),
        "cpu" => Box::new(CpuRenderer::new(None)?),
        _ => return draw_on_gpu().await,
    };
    let hashes = frame_hashes(async |scene| {
        or_throw(renderer.render(scene));
        pixel_hash(or_throw(renderer.pixels()))
    });
    let hashes = hashes.await;
    Ok(format!("{}\n{hashes}", renderer.name()))
}

async fn draw_on_gpu() -> Result<String, JsError> {
    let instance = twinray_gpu::instance(wgpu::InstanceDescriptor::new_without_display_handle());
    let adapters = Adapter::select(Adapter::list(&instance).await, None)?;
    let mut renderer = GpuRenderer::new(Gpu::request(&adapters[0]).await?)?;
    let hashes = frame_hashes(async |scene| {
        or_throw(renderer.render(scene));
        pixel_hash(or_throw(renderer.read_pixels().await))
    });
    let hashes = hashes.await;
    renderer.gpu().check()?;
    Ok(format!("{}\n{hashes}", renderer.name()))
}

/// Unlike a panic, the exception carries the error's message.
fn or_throw<T>(result: Result<T, impl ToString>) -> T {
    result.unwrap_or_else(|error| wasm_bindgen::throw_str(&error.to_string()))
}

/// Plays `replay` in the game `pack`, and gives the last state's hash.
#[wasm_bindgen(js_name = replayHash)]
pub fn replay_hash(pack: &[u8], replay: Vec<u8>) -> Result<String, JsError> {
    let mut session =
        Session::start(GameFiles::from_pack(&Pack::read(pack)?)?, Default::default())?;
    let (reader, version) = ReplayReader::from_bytes(Path::new("the replay"), replay)?;
    let mut playback = Playback::begin_with(reader, version, &mut session)?;
    while playback.tick(&mut session, &mut ())? {}
    Ok(format!("{:016x}", session.simulation().state_hash()))
}

/// [`frame_time`](crate::frame_time) for the game `pack`, as text.
#[wasm_bindgen(js_name = frameTime)]
pub fn frame_time(pack: &[u8]) -> Result<String, JsError> {
    let (name, time) = or_throw(crate::frame_time(&GameFiles::from_pack(&Pack::read(pack)?)?));
    Ok(format!("{name}: {time:.2?}"))
}
