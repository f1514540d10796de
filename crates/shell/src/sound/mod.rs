//! Sound: a game's events in, and a mix out to the default device.
//!
//! Sounds are decoded when a room is entered, and never in play. Nothing here can fail or block once
//! that is done: a sound with no file, no voice or no device is simply not heard.
#![expect(clippy::float_arithmetic, reason = "sound is no part of the simulation or the picture")]

mod clip;
mod device;
mod listener;
mod mixer;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::time::Duration;

use glam::IVec2;
use kira::Tween;
use kira::sound::PlaybackState;
use kira::sound::static_sound::StaticSoundHandle;
use twinray_game::Event;
use twinray_level::Sound;

pub use self::clip::{Clip, SoundError};
use self::device::Device;
pub use self::listener::Listener;
pub use self::mixer::Volumes;
use self::mixer::{Mixer, decibels};

/// How many frames a room's sounds may come to, which is 512 MiB.
const MAX_FRAMES_IN_ALL: usize = 2 * clip::MAX_FRAMES as usize;
/// How many sounds may begin in one tick. The loudest are taken.
const MOST_AT_ONCE: usize = 8;
/// How many may play from places. It is half of a track, so the player's own always have room.
const MOST_PLACED: usize = 64;
const CROSS_FADE: Duration = Duration::from_millis(400);

/// The sounds of one room, and all that is playing.
pub struct Audio {
    mixer: Mixer,
    bank: BTreeMap<String, (Sound, Clip)>,
    listener: Listener,
    /// What is playing in the world, and where.
    voices: Vec<(StaticSoundHandle, Option<IVec2>)>,
    cutscene: Option<StaticSoundHandle>,
    music: Option<(Sound, StaticSoundHandle)>,
    preview: Option<StaticSoundHandle>,
    /// Whether the world and the music are held.
    held: [bool; 2],
    _device: Option<Device>,
}

impl Audio {
    /// Plays on the default device, and returns at once. If there is none, or it goes away, standard
    /// error says so once, and sound resumes when there is one again.
    pub fn open() -> Self {
        let (mixer, renderer) = Mixer::new();
        Self::new(mixer, Some(Device::start(renderer)))
    }

    fn new(mixer: Mixer, device: Option<Device>) -> Self {
        Self {
            mixer,
            bank: BTreeMap::new(),
            listener: Listener::default(),
            voices: Vec::new(),
            cutscene: None,
            music: None,
            preview: None,
            held: [false; 2],
            _device: device,
        }
    }

    /// Takes a room's `sounds` and loops its `music`, which carries on if it is playing already. It
    /// gives the sounds that cannot be played.
    pub fn enter(
        &mut self,
        sounds: &BTreeMap<String, Sound>,
        music: Option<&str>,
    ) -> Vec<SoundError> {
        let mut old = std::mem::take(&mut self.bank);
        let (mut refusals, mut frames) = (Vec::new(), 0);
        for (name, sound) in sounds {
            let kept = old.remove(name).filter(|(same, _)| same == sound);
            match kept.map_or_else(|| Clip::decode(sound), |(_, clip)| Ok(clip)) {
                Ok(clip) if frames + clip.frames() <= MAX_FRAMES_IN_ALL => {
                    frames += clip.frames();
                    self.bank.insert(name.clone(), (sound.clone(), clip));
                }
                Ok(_) => {
                    let cause = "takes the level's sounds past 512 MiB, once decoded".into();
                    refusals.push(SoundError { file: sound.file.clone(), cause });
                }
                Err(error) => refusals.push(error),
            }
        }
        self.stop_where(|at| at.is_some());
        self.play_music(music);
        refusals
    }

    fn play_music(&mut self, name: Option<&str>) {
        let wanted = name.and_then(|name| self.bank.get(name));
        if wanted.map(|(sound, _)| &sound.bytes) == self.music.as_ref().map(|(it, _)| &it.bytes) {
            return;
        }
        if let Some((_, mut old)) = self.music.take() {
            old.stop(Tween { duration: CROSS_FADE, ..Tween::default() });
        }
        self.music = wanted.and_then(|(sound, clip)| {
            Some((sound.clone(), self.mixer.music.play(clip.data.loop_region(..)).ok()?))
        });
    }

    /// Ends every sound of the world, as when a save is loaded. The music goes on.
    pub fn hush(&mut self) {
        self.stop_where(|_| true);
    }

    /// Ends the cutscene's sound, and those whose place `ends` picks.
    fn stop_where(&mut self, ends: impl Fn(Option<IVec2>) -> bool) {
        let ended = self.voices.extract_if(.., |(_, at)| ends(*at)).map(|(voice, _)| voice);
        ended.chain(self.cutscene.take()).for_each(|mut voice| voice.stop(Tween::default()));
    }

    /// Moves the listener, and starts the sounds among one tick's `events`.
    pub fn hear(&mut self, listener: Listener, events: &[Event]) {
        self.voices.retain(|(voice, _)| voice.state() != PlaybackState::Stopped);
        if std::mem::replace(&mut self.listener, listener) != listener {
            for (voice, at) in &mut self.voices {
                if let Some((gain, side)) = at.map(|source| listener.hear(source)) {
                    voice.set_volume(decibels(gain), Tween::default());
                    voice.set_panning(side, Tween::default());
                }
            }
        }
        let mut begun = Vec::new();
        for event in events {
            match event {
                Event::Sound { name, at } => {
                    begun.push((at.map_or((1.0, 0.0), |at| listener.hear(at)), name, *at));
                }
                Event::CutsceneSound { name, looping } => self.cue(name.as_deref(), *looping),
                _ => {}
            }
        }
        begun.sort_by(|((one, _), ..), ((other, _), ..)| other.total_cmp(one));
        for &((gain, side), name, at) in begun.iter().take(MOST_AT_ONCE) {
            if let Some((_, clip)) = self.bank.get(name)
                && gain > 0.0
                && (at.is_none() || self.voices.len() < MOST_PLACED)
                && let Ok(voice) =
                    self.mixer.world.play(clip.data.volume(decibels(gain)).panning(side))
            {
                self.voices.push((voice, at));
            }
        }
    }

    fn cue(&mut self, name: Option<&str>, looping: bool) {
        if let Some(mut old) = self.cutscene.take() {
            old.stop(Tween::default());
        }
        self.cutscene = name.and_then(|name| {
            let data = &self.bank.get(name)?.1.data;
            self.mixer.world.play(if looping { data.loop_region(..) } else { data.clone() }).ok()
        });
    }

    /// Plays one of the room's sounds for a menu, even while the others are held.
    pub fn chime(&mut self, name: &str) {
        if let Some((_, clip)) = self.bank.get(name) {
            self.mixer.interface.play(clip.data.clone()).ok();
        }
    }

    /// Plays `clip` once in place of the last one, as an editor would. `None` only stops that.
    pub fn preview(&mut self, clip: Option<&Clip>) {
        if let Some(mut old) = self.preview.take() {
            old.stop(Tween::default());
        }
        self.preview = clip.and_then(|clip| self.mixer.interface.play(clip.data.clone()).ok());
    }

    /// Holds the world's sounds and the music where they are, or lets them go on.
    pub fn hold(&mut self, world: bool, music: bool) {
        let were = std::mem::replace(&mut self.held, [world, music]);
        let tracks = [&mut self.mixer.world, &mut self.mixer.music];
        for ((track, was), is) in tracks.into_iter().zip(were).zip(self.held) {
            match (was, is) {
                (false, true) => track.pause(Tween::default()),
                (true, false) => track.resume(Tween::default()),
                _ => {}
            }
        }
    }

    /// All start at 100.
    pub fn set_volumes(&mut self, volumes: Volumes) {
        self.mixer.set_volumes(volumes);
    }
}
