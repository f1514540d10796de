//! What a browser knows of its adapter, and wgpu does not pass on.

use js_sys::{Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "gpu"], js_name = requestAdapter)]
    fn request_adapter() -> Result<Promise, JsValue>;
}

/// Fills in the name in `info`, which must be the default adapter's, and marks a fallback adapter
/// as software.
pub(crate) async fn complete(info: &mut wgpu::AdapterInfo) -> Result<(), JsValue> {
    let adapter = JsFuture::from(request_adapter()?).await?;
    let get = |object: &JsValue, key: &str| Reflect::get(object, &key.into()).unwrap_or_default();
    let details = get(&adapter, "info");
    // The first browsers with WebGPU have this on the adapter itself.
    if [&details, &adapter].iter().any(|object| get(object, "isFallbackAdapter").is_truthy()) {
        info.device_type = wgpu::DeviceType::Cpu;
    }
    let words = ["description", "vendor", "architecture"].map(|key| get(&details, key).as_string());
    let words = Vec::from_iter(words.into_iter().flatten().filter(|word| !word.is_empty()));
    info.name = if words.is_empty() { "the browser's GPU".into() } else { words.join(" ") };
    Ok(())
}
