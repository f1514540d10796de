//! The web page that the runtime plays in. Its script, `crates/bundle/web/page.js`, has the other
//! side of each function here, and says what it does.

use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use winit::platform::web::WindowAttributesExtWebSys;
use winit::window::WindowAttributes;

#[wasm_bindgen(js_namespace = twinrayPage)]
extern "C" {
    /// The packed game. It can be taken once.
    #[wasm_bindgen(js_name = takePack)]
    pub fn take_pack() -> Vec<u8>;

    /// The value of `name` in the query of the page's address.
    pub fn parameter(name: &str) -> Option<String>;

    /// Covers the game with the message that it could not start, and why.
    pub fn refuse(error: &str);

    /// Covers the game with the message that it has stopped, and why.
    pub fn stop(error: &str);

    /// Offers the user a file to save.
    #[wasm_bindgen(js_name = offerFile)]
    pub fn offer_file(name: &str, bytes: &[u8]);

    pub(crate) fn log(line: &str);

    #[wasm_bindgen(js_name = inputCanvas)]
    fn input_canvas() -> HtmlCanvasElement;

    #[wasm_bindgen(js_name = gpuCanvas)]
    pub(crate) fn gpu_canvas() -> HtmlCanvasElement;

    #[wasm_bindgen(js_name = showPixels)]
    pub(crate) fn show_pixels(rgba: &[u8], width: u32, height: u32);

    #[wasm_bindgen(js_name = showGpuCanvas)]
    pub(crate) fn show_gpu_canvas();

    #[wasm_bindgen(js_name = isFullscreen)]
    pub(crate) fn is_fullscreen() -> bool;

    #[wasm_bindgen(js_name = toggleFullscreen)]
    pub(crate) fn toggle_fullscreen();

    #[wasm_bindgen(js_name = hasGamepads)]
    pub(crate) fn has_gamepads() -> bool;

    #[wasm_bindgen(js_name = lockPointer)]
    pub(crate) fn lock_pointer() -> bool;

    #[wasm_bindgen(js_name = unlockPointer)]
    pub(crate) fn unlock_pointer();

    #[wasm_bindgen(js_name = onPointerUnlock)]
    fn on_pointer_unlock(callback: JsValue);
}

/// The attributes of a window that is the page's canvas. The page's style gives it its size.
pub fn window_attributes() -> WindowAttributes {
    WindowAttributes::default().with_canvas(Some(input_canvas()))
}

/// Calls `report` whenever the browser frees the mouse, with `true`, or refuses to capture it.
pub fn watch_mouse_capture(report: impl FnMut(bool) + 'static) {
    on_pointer_unlock(Closure::<dyn FnMut(bool)>::new(report).into_js_value());
}

/// Shows any panic on the page, and sends the log to the console, as far as `?log=LEVEL` asks.
pub fn install_hooks() {
    std::panic::set_hook(Box::new(|panic| stop(&format!("it {panic}"))));
    // This fails only if the game has set its own logger, which is then kept.
    if let Some(Ok(level)) = parameter("log").map(|level| level.parse())
        && log::set_logger(&ConsoleLogger).is_ok()
    {
        log::set_max_level(level);
    }
}

/// A logger that writes to the browser's console.
struct ConsoleLogger;

impl log::Log for ConsoleLogger {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        crate::report(record.args());
    }

    fn flush(&self) {}
}
