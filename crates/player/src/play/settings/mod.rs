//! The player's settings, and the files that store them.

mod file;
mod id;
mod layers;
mod store;
#[cfg(test)]
mod tests;

use glam::IVec2;
use serde::{Deserialize, Serialize};
use twinray_fixed::{Angle, FULL};
use twinray_scene::{Look, Projection};
use twinray_shell::{Bindings, RendererKind, Sensitivity};
use twinray_sound::Volumes;

pub(super) use self::id::SettingId;
pub(super) use self::store::SettingsStore;

const FORMAT: u64 = 1;

/// All the settings. A key that the files leave out has its default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    format: u64,
    #[serde(with = "LookName")]
    pub(super) look: Look,
    pub(super) fullscreen: bool,
    brightness: u16,
    /// In degrees, across a 4:3 frame.
    field_of_view: f32,
    render_scale: u16,
    pub(super) renderer: RendererKind,
    pub(super) vsync: bool,
    pub(super) frame_times: bool,
    master_volume: u8,
    effects_volume: u8,
    music_volume: u8,
    mouse_sensitivity: u16,
    stick_sensitivity: u16,
    invert: bool,
    pub(super) always_run: bool,
    pub(super) bindings: Bindings,
}

/// The serialised form of a [`Look`].
#[derive(Serialize, Deserialize)]
#[serde(remote = "Look", rename_all = "lowercase")]
enum LookName {
    Classic,
    Modern,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: FORMAT,
            look: Look::Modern,
            fullscreen: false,
            brightness: 100,
            field_of_view: 67.5,
            render_scale: 100,
            renderer: RendererKind::Auto,
            vsync: true,
            frame_times: false,
            master_volume: 100,
            effects_volume: 100,
            music_volume: 70,
            mouse_sensitivity: 100,
            stick_sensitivity: 100,
            invert: false,
            always_run: false,
            bindings: Bindings::default(),
        }
    }
}

impl Settings {
    fn to_table(&self) -> toml::Table {
        toml::Table::try_from(self).expect("settings are a table whose keys are text")
    }

    pub(super) fn volumes(&self) -> Volumes {
        Volumes {
            master: self.master_volume,
            effects: self.effects_volume,
            music: self.music_volume,
        }
    }

    pub(super) fn sensitivity(&self) -> Sensitivity {
        Sensitivity {
            mouse: self.mouse_sensitivity,
            stick: self.stick_sensitivity,
            inverted: self.invert,
        }
    }

    /// The post pass's shift of the middle tones, which scales dark colours by the brightness.
    pub(super) fn midtones(&self) -> i32 {
        (i32::from(self.brightness) - 100) * FULL as i32 / 100
    }

    pub(super) fn fov(&self) -> Angle {
        Angle((SettingId::FieldOfView.get(self) * 65_536 / 3_600) as u16)
    }

    /// The size to draw at for `window`. Scaling stops where the menus would no longer fit.
    pub(super) fn scaled(&self, window: IVec2) -> IVec2 {
        let min = ((100 * Projection::CLASSIC_SIZE + window - 1) / window).max_element();
        window * min.max(self.render_scale.into()).min(100) / 100
    }
}
