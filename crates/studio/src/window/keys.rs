//! Shortcuts on a keyboard that has no Latin letters.

use imgui::Key;
use winit::event::KeyEvent;
use winit::keyboard::{KeyCode, PhysicalKey};

macro_rules! letters {
    ($($code:ident $key:ident)*) => { [$((KeyCode::$code, Key::$key)),*] };
}

const LETTERS: [(KeyCode, Key); 26] = letters!(
    KeyA A KeyB B KeyC C KeyD D KeyE E KeyF F KeyG G KeyH H KeyI I KeyJ J KeyK K KeyL L KeyM M
    KeyN N KeyO O KeyP P KeyQ Q KeyR R KeyS S KeyT T KeyU U KeyV V KeyW W KeyX X KeyY Y KeyZ Z
);

/// The Latin letter at the place of a key that types another alphabet's. imgui-winit-support goes
/// by what a key types, so it reports nothing for those.
pub(super) fn latin_twin(event: &KeyEvent) -> Option<Key> {
    event.logical_key.to_text().filter(|text| !text.is_ascii())?;
    let is_here = |(code, _): &(KeyCode, Key)| event.physical_key == PhysicalKey::Code(*code);
    LETTERS.into_iter().find(is_here).map(|(_, key)| key)
}
