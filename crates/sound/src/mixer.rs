//! The mixer, with a kira track for each bus.

use std::convert::Infallible;
use std::time::Duration;

use kira::backend::{Backend, Renderer};
use kira::effect::compressor::CompressorBuilder;
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Tween};

use crate::stream::Blocks;
use crate::voice::{GainPan, UnderrunPolicy, VoiceData, VoiceHandle, decibels};

/// The volume settings, each from 0 to 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Volumes {
    /// The volume of everything.
    pub master: u8,
    /// The volume of everything but the music.
    pub effects: u8,
    /// The volume of the music.
    pub music: u8,
}

/// A mixer bus.
#[derive(Clone, Copy)]
pub(crate) enum Bus {
    World,
    Music,
    Interface,
}

/// The mixer's three buses.
pub(crate) struct Mixer {
    /// The game's sound effects.
    pub(crate) world: TrackHandle,
    pub(crate) music: TrackHandle,
    /// Menu and editor sounds, which play even while the other buses are paused.
    interface: TrackHandle,
    underrun: UnderrunPolicy,
    _manager: AudioManager<DetachedBackend>,
}

impl Mixer {
    /// A mixer, and the renderer that produces its samples.
    pub(crate) fn new(underrun: UnderrunPolicy) -> (Self, Renderer) {
        // A limiter keeps a loud fight from clipping.
        let limiter = (CompressorBuilder::new().threshold(-4.0).ratio(8.0))
            .attack_duration(Duration::from_millis(1));
        let main_track_builder = MainTrackBuilder::new().with_effect(limiter);
        let settings = AudioManagerSettings { main_track_builder, ..Default::default() };
        let Ok(mut manager) = AudioManager::<DetachedBackend>::new(settings);
        let renderer = manager.backend_mut().0.take().expect("a new manager starts its backend");
        let [world, music, interface] = [(); 3].map(|()| {
            manager.add_sub_track(TrackBuilder::new()).expect("the default capacity is over three")
        });
        (Self { world, music, interface, underrun, _manager: manager }, renderer)
    }

    /// Plays `blocks` in order. `None` if the bus has no free voice.
    pub(crate) fn play(
        &mut self,
        bus: Bus,
        blocks: Blocks,
        gain_pan: GainPan,
    ) -> Option<VoiceHandle> {
        let track = match bus {
            Bus::World => &mut self.world,
            Bus::Music => &mut self.music,
            Bus::Interface => &mut self.interface,
        };
        track.play(VoiceData { blocks, gain_pan, underrun: self.underrun }).ok()
    }

    pub(crate) fn set_volumes(&mut self, Volumes { master, effects, music }: Volumes) {
        // Squaring makes a slider's steps sound about alike.
        let level = |own: u8| decibels((f32::from(master) * f32::from(own) / 10_000.0).powi(2));
        self.world.set_volume(level(effects), Tween::default());
        self.interface.set_volume(level(effects), Tween::default());
        self.music.set_volume(level(music), Tween::default());
    }
}

/// A kira backend with no device. It only hands over the renderer, whose user sets the real sample
/// rate.
struct DetachedBackend(Option<Renderer>);

impl Backend for DetachedBackend {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), 48_000))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}
