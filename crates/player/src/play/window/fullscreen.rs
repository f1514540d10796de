//! Keeping the window and the fullscreen setting equal. The options change the setting, and
//! Alt+Enter or the system changes the window.

/// Which of the two has to be changed, so that it follows the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FullscreenChange {
    Window,
    Setting,
}

/// The state of the window and of the setting, as they were last seen.
#[derive(Default)]
pub(super) struct FullscreenSync {
    window: bool,
    setting: bool,
}

impl FullscreenSync {
    /// Takes their present states. The caller makes the change that it returns.
    pub(super) fn update(&mut self, window: bool, setting: bool) -> Option<FullscreenChange> {
        let last = std::mem::replace(self, Self { window, setting });
        if window == setting {
            None
        } else if setting != last.setting {
            Some(FullscreenChange::Window)
        } else if window != last.window {
            self.setting = window;
            Some(FullscreenChange::Setting)
        } else {
            // The system has not answered yet, or has refused.
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::FullscreenChange::{Setting, Window};
    use super::*;

    #[test]
    fn the_one_that_changed_is_followed_once_however_slow_the_system_is() {
        let mut sync = FullscreenSync::default();
        let states = [(false, true), (false, true), (true, true), (false, true), (false, false)];
        let changes = states.map(|(window, setting)| sync.update(window, setting));
        assert_eq!(changes, [Some(Window), None, None, Some(Setting), None]);
    }
}
