//! Uniform access to the settings: each is a whole number in a range, as far as a menu knows.

use twinray_level::{Word, Words};
use twinray_scene::Look;
use twinray_shell::RendererKind;

use super::Settings;

const LOOKS: [Look; 2] = [Look::Modern, Look::Classic];
/// The menu can show `Reference`, but only a flag or the file selects it.
const RENDERERS: [RendererKind; 4] =
    [RendererKind::Auto, RendererKind::Gpu, RendererKind::Cpu, RendererKind::Reference];

/// The name of one setting that a menu can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::play) enum SettingId {
    Look,
    Fullscreen,
    Brightness,
    /// In tenths of a degree.
    FieldOfView,
    RenderScale,
    Renderer,
    Vsync,
    FrameTimes,
    MasterVolume,
    EffectsVolume,
    MusicVolume,
    MouseSensitivity,
    StickSensitivity,
    Invert,
    AlwaysRun,
}

impl SettingId {
    /// The sliders, each with its key in the file.
    pub(super) const SLIDERS: [(Self, &str); 8] = [
        (Self::Brightness, "brightness"),
        (Self::FieldOfView, "field_of_view"),
        (Self::RenderScale, "render_scale"),
        (Self::MasterVolume, "master_volume"),
        (Self::EffectsVolume, "effects_volume"),
        (Self::MusicVolume, "music_volume"),
        (Self::MouseSensitivity, "mouse_sensitivity"),
        (Self::StickSensitivity, "stick_sensitivity"),
    ];

    /// Those that the command line can override for one run.
    pub(super) const SET_BY_FLAGS: [Self; 3] = [Self::Look, Self::Renderer, Self::Fullscreen];

    /// Its minimum, its maximum and its step.
    pub(in crate::play) fn range(self) -> [i32; 3] {
        match self {
            Self::Look
            | Self::Fullscreen
            | Self::Vsync
            | Self::FrameTimes
            | Self::Invert
            | Self::AlwaysRun => [0, 1, 1],
            Self::Brightness => [50, 200, 10],
            Self::Renderer => [0, 2, 1],
            Self::FieldOfView => [450, 1125, 25],
            Self::RenderScale => [25, 100, 5],
            Self::MasterVolume | Self::EffectsVolume | Self::MusicVolume => [0, 100, 5],
            Self::MouseSensitivity => [10, 500, 10],
            Self::StickSensitivity => [20, 300, 10],
        }
    }

    /// Whether it is a slider. The others are choices, which wrap round.
    pub(in crate::play) fn is_slider(self) -> bool {
        self.range()[2] > 1
    }

    #[expect(clippy::float_arithmetic, reason = "people type degrees with a decimal point")]
    pub(in crate::play) fn get(self, settings: &Settings) -> i32 {
        match self {
            Self::Look => (settings.look == LOOKS[1]).into(),
            Self::FieldOfView => (settings.field_of_view * 10.0).round() as i32,
            Self::RenderScale => settings.render_scale.into(),
            Self::Renderer => {
                RENDERERS.iter().take_while(|&&it| it != settings.renderer).count() as i32
            }
            Self::Vsync => settings.vsync.into(),
            Self::FrameTimes => settings.frame_times.into(),
            Self::MasterVolume => settings.master_volume.into(),
            Self::EffectsVolume => settings.effects_volume.into(),
            Self::MusicVolume => settings.music_volume.into(),
            Self::MouseSensitivity => settings.mouse_sensitivity.into(),
            Self::StickSensitivity => settings.stick_sensitivity.into(),
            Self::Invert => settings.invert.into(),
            Self::AlwaysRun => settings.always_run.into(),
            Self::Fullscreen => settings.fullscreen.into(),
            Self::Brightness => settings.brightness.into(),
        }
    }

    /// Sets it to `value`. A slider's is clamped to its range, and a choice's is one of its choices.
    #[expect(clippy::float_arithmetic, reason = "people type degrees with a decimal point")]
    pub(in crate::play) fn set(self, settings: &mut Settings, value: i32) {
        let [min, max, _] = self.range();
        let value = if self.is_slider() { value.clamp(min, max) } else { value } as u16;
        match self {
            Self::Look => settings.look = LOOKS[usize::from(value)],
            Self::FieldOfView => settings.field_of_view = f32::from(value) / 10.0,
            Self::RenderScale => settings.render_scale = value,
            Self::Renderer => settings.renderer = RENDERERS[usize::from(value)],
            Self::Vsync => settings.vsync = value == 1,
            Self::FrameTimes => settings.frame_times = value == 1,
            Self::MasterVolume => settings.master_volume = value as u8,
            Self::EffectsVolume => settings.effects_volume = value as u8,
            Self::MusicVolume => settings.music_volume = value as u8,
            Self::MouseSensitivity => settings.mouse_sensitivity = value,
            Self::StickSensitivity => settings.stick_sensitivity = value,
            Self::Invert => settings.invert = value == 1,
            Self::AlwaysRun => settings.always_run = value == 1,
            Self::Fullscreen => settings.fullscreen = value == 1,
            Self::Brightness => settings.brightness = value,
        }
    }

    /// Moves it one step up or down, as `direction` is 1 or −1.
    pub(in crate::play) fn step(self, settings: &mut Settings, direction: i32) {
        let [_, max, step] = self.range();
        let value = self.get(settings) + direction * step;
        self.set(settings, if self.is_slider() { value } else { value.rem_euclid(max + 1) });
    }

    /// `value` as the player reads it.
    pub(in crate::play) fn text(self, value: i32, words: &Words) -> String {
        let choice = |choices: &[Word]| words[choices[value as usize]].to_owned();
        match self {
            Self::Look => choice(&[Word::Modern, Word::Classic]),
            Self::Renderer => choice(&[Word::Automatic, Word::Gpu, Word::Cpu, Word::Reference]),
            Self::Fullscreen | Self::Vsync | Self::FrameTimes | Self::Invert | Self::AlwaysRun => {
                choice(&[Word::Off, Word::On])
            }
            Self::FieldOfView if value % 10 == 0 => format!("{}°", value / 10),
            Self::FieldOfView => format!("{}.{}°", value / 10, value % 10),
            _ => format!("{value}%"),
        }
    }
}
