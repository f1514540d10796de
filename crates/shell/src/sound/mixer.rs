//! kira's tracks, with no device behind them yet.

use std::convert::Infallible;
use std::time::Duration;

use kira::backend::{Backend, Renderer};
use kira::effect::compressor::CompressorBuilder;
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Tween};

/// How loud each kind of sound is, from 0 to 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Volumes {
    /// All of it.
    pub master: u8,
    /// All but the music.
    pub effects: u8,
    /// The level's music.
    pub music: u8,
}

pub(super) struct Mixer {
    /// What happens in the game.
    pub(super) world: TrackHandle,
    pub(super) music: TrackHandle,
    /// What is heard even while the others are held.
    pub(super) interface: TrackHandle,
    _manager: AudioManager<Handover>,
}

impl Mixer {
    /// A mixer, and the end of it that gives samples.
    pub(super) fn new() -> (Self, Renderer) {
        // A loud fight is turned down instead of clipping.
        let limiter = (CompressorBuilder::new().threshold(-4.0).ratio(8.0))
            .attack_duration(Duration::from_millis(1));
        let main_track_builder = MainTrackBuilder::new().with_effect(limiter);
        let settings = AudioManagerSettings { main_track_builder, ..Default::default() };
        let Ok(mut manager) = AudioManager::<Handover>::new(settings);
        let renderer = manager.backend_mut().0.take().expect("a new manager starts its backend");
        let [world, music, interface] = [(); 3]
            .map(|()| manager.add_sub_track(TrackBuilder::new()).expect("there is room for three"));
        (Self { world, music, interface, _manager: manager }, renderer)
    }

    pub(super) fn set_volumes(&mut self, Volumes { master, effects, music }: Volumes) {
        // Squaring makes a slider's steps sound about alike.
        let level = |own: u8| decibels((f32::from(master) * f32::from(own) / 10_000.0).powi(2));
        self.world.set_volume(level(effects), Tween::default());
        self.interface.set_volume(level(effects), Tween::default());
        self.music.set_volume(level(music), Tween::default());
    }
}

pub(super) fn decibels(gain: f32) -> Decibels {
    Decibels((20.0 * gain.log10()).max(Decibels::SILENCE.0))
}

/// A backend that only passes the renderer on. Whatever plays it sets the true rate.
struct Handover(Option<Renderer>);

impl Backend for Handover {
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
