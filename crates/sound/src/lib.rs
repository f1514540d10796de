//! Sound: it mixes a game's sound events and plays them on the default device. Internal to Twinray:
//! its API may change in any release.
//!
//! The caller's thread decodes nothing. When a level is loaded, another thread decodes its short
//! sounds into a cache. Music, and any sound that is not cached, is streamed on a thread of its
//! own. Playing never fails or blocks: a sound with no file, no voice or no device is not heard.
//!
//! A browser has one thread, which streams every sound and runs the mix.
#![expect(clippy::float_arithmetic, reason = "sound is no part of the simulation or of rendering")]
// These panic on a closed pipe. Warnings go through a `WarningHandler`.
#![warn(clippy::print_stderr, clippy::print_stdout)]

mod bank;
mod decode;
#[cfg_attr(target_family = "wasm", path = "web_audio.rs")]
mod device;
mod listener;
#[cfg(not(target_family = "wasm"))]
mod metadata;
mod mixer;
mod source;
mod stream;
#[cfg(test)]
mod tests;
mod voice;

use std::collections::BTreeMap;
use std::time::Duration;

use glam::IVec3;
use kira::Tween;
use twinray_game::Event;
use twinray_level::Sound;

use self::bank::SoundBank;
pub use self::decode::{SoundError, SoundInfo, check_sound};
use self::device::OutputDevice;
pub use self::listener::Listener;
#[cfg(not(target_family = "wasm"))]
pub use self::metadata::sound_without_metadata;
pub use self::mixer::Volumes;
use self::mixer::{Bus, Mixer};
use self::stream::WarningLog;
use self::voice::{GainPan, UnderrunPolicy, VoiceHandle};

/// A function that shows the user one line of warning. Any thread may call it.
pub type WarningHandler = fn(std::fmt::Arguments<'_>);

/// How many sounds may begin in one tick. The loudest are taken.
const MAX_STARTS_PER_TICK: usize = 8;
/// How many positional sounds may play. It is half of a bus, so the player's own sounds always get
/// a voice.
const MAX_POSITIONAL_VOICES: usize = 64;
const CROSS_FADE: Duration = Duration::from_millis(400);
/// The short fade that keeps a stopped sound from clicking.
const DECLICK_FADE: Duration = Duration::from_millis(10);

/// The audio engine: the current level's sounds and the voices that are playing.
pub struct Audio {
    mixer: Mixer,
    bank: SoundBank,
    warnings: WarningLog,
    listener: Listener,
    /// The sound effects that are playing, with their positions.
    voices: Vec<(VoiceHandle, Option<IVec3>)>,
    cutscene: Option<VoiceHandle>,
    music: Option<(Sound, VoiceHandle)>,
    preview: Option<VoiceHandle>,
    /// Whether the sound effects, and the music, are paused.
    paused: [bool; 2],
    _device: Option<OutputDevice>,
}

impl Audio {
    /// Opens the default device without blocking. If there is none, or it goes away, `report` is
    /// told once, and sound resumes when there is one again.
    pub fn open(report: WarningHandler) -> Self {
        let (mixer, renderer) = Mixer::new(UnderrunPolicy::Silence);
        Self::new(mixer, Some(OutputDevice::start(renderer, report)), report)
    }

    fn new(mixer: Mixer, device: Option<OutputDevice>, report: WarningHandler) -> Self {
        Self {
            mixer,
            bank: SoundBank::default(),
            warnings: WarningLog::new(report),
            listener: Listener::default(),
            voices: Vec::new(),
            cutscene: None,
            music: None,
            preview: None,
            paused: [false; 2],
            _device: device,
        }
    }

    /// Loads a level's `sounds` and loops its `music`, which continues if it is already playing.
    /// Each sound that cannot be played is reported once.
    pub fn load_level(&mut self, sounds: &BTreeMap<String, Sound>, music: Option<&str>) {
        self.bank.replace(sounds, &self.warnings);
        self.stop_where(|at| at.is_some());
        self.play_music(music.and_then(|name| sounds.get(name)));
    }

    /// Loops `wanted` in place of the music, unless it is that already.
    pub fn play_music(&mut self, wanted: Option<&Sound>) {
        let playing = self.music.as_ref().filter(|(_, voice)| !voice.has_ended());
        if wanted.map(|sound| &sound.data) == playing.map(|(sound, _)| &sound.data) {
            return;
        }
        if let Some((_, old)) = self.music.take() {
            old.stop(CROSS_FADE);
        }
        self.music = wanted.and_then(|sound| {
            let blocks = stream::start(sound, true, &self.warnings);
            Some((sound.clone(), self.mixer.play(Bus::Music, blocks, GainPan::CENTRE)?))
        });
    }

    /// Stops every sound effect, as when a save is loaded. The music continues.
    pub fn stop_effects(&mut self) {
        self.stop_where(|_| true);
    }

    /// Stops the cutscene's sound, and each sound for whose position `ends` returns true.
    fn stop_where(&mut self, ends: impl Fn(Option<IVec3>) -> bool) {
        let ended = self.voices.extract_if(.., |(_, at)| ends(*at)).map(|(voice, _)| voice);
        ended.chain(self.cutscene.take()).for_each(|voice| voice.stop(DECLICK_FADE));
    }

    /// Moves the listener, and starts the sounds among one tick's `events`.
    pub fn update(&mut self, listener: Listener, events: &[Event]) {
        let gain_pan = |at: IVec3| {
            let (gain, pan) = listener.gain_and_pan(at);
            GainPan { gain, pan }
        };
        self.voices.retain(|(voice, _)| !voice.has_ended());
        if std::mem::replace(&mut self.listener, listener) != listener {
            for (voice, at) in &mut self.voices {
                if let Some(at) = *at {
                    voice.move_to(gain_pan(at));
                }
            }
        }
        let mut starting = Vec::new();
        for event in events {
            match event {
                Event::Sound { name, at } => {
                    starting.push((at.map_or(GainPan::CENTRE, gain_pan), name, *at));
                }
                Event::CutsceneSound { name, looping } => {
                    self.play_cutscene_sound(name.as_deref(), *looping);
                }
                _ => {}
            }
        }
        starting.sort_by(|(one, ..), (other, ..)| other.gain.total_cmp(&one.gain));
        for &(gain_pan, name, at) in starting.iter().take(MAX_STARTS_PER_TICK) {
            if gain_pan.gain > 0.0
                && (at.is_none() || self.voices.len() < MAX_POSITIONAL_VOICES)
                && let Some(blocks) = self.bank.blocks(name, false, &self.warnings)
                && let Some(voice) = self.mixer.play(Bus::World, blocks, gain_pan)
            {
                self.voices.push((voice, at));
            }
        }
    }

    fn play_cutscene_sound(&mut self, name: Option<&str>, looping: bool) {
        if let Some(old) = self.cutscene.take() {
            old.stop(DECLICK_FADE);
        }
        let blocks = name.and_then(|name| self.bank.blocks(name, looping, &self.warnings));
        self.cutscene = blocks.and_then(|it| self.mixer.play(Bus::World, it, GainPan::CENTRE));
    }

    /// Plays one of the level's sounds for a menu, even while the others are paused.
    pub fn play_ui_sound(&mut self, name: &str) {
        if let Some(blocks) = self.bank.blocks(name, false, &self.warnings) {
            self.mixer.play(Bus::Interface, blocks, GainPan::CENTRE);
        }
    }

    /// Plays `sound` once for the editor, and stops the previous preview.
    pub fn preview(&mut self, sound: &Sound) {
        if let Some(old) = self.preview.take() {
            old.stop(DECLICK_FADE);
        }
        let blocks = stream::start(sound, false, &self.warnings);
        self.preview = self.mixer.play(Bus::Interface, blocks, GainPan::CENTRE);
    }

    /// Pauses or resumes the sound effects and the music.
    pub fn set_paused(&mut self, world: bool, music: bool) {
        let were = std::mem::replace(&mut self.paused, [world, music]);
        let tracks = [&mut self.mixer.world, &mut self.mixer.music];
        for ((track, was), is) in tracks.into_iter().zip(were).zip(self.paused) {
            match (was, is) {
                (false, true) => track.pause(Tween::default()),
                (true, false) => track.resume(Tween::default()),
                _ => {}
            }
        }
    }

    /// Sets the volumes. All start at 100.
    pub fn set_volumes(&mut self, volumes: Volumes) {
        self.mixer.set_volumes(volumes);
    }
}
