//! Tests of the mix, read from the renderer with no device. The test sounds have constant
//! amplitudes.

use kira::backend::Renderer;
use twinray_fixed::Angle;
use twinray_grid::CELL;

use super::{sound, sound_of};
use crate::bank::MAX_CACHED_FRAMES;
use crate::decode::{BLOCK_FRAMES, SampleBlock};
use crate::stream::Blocks;
use crate::*;

/// An audio engine whose output the test reads.
struct TestMix {
    audio: Audio,
    renderer: Renderer,
}

/// Each lasts a second. `hum` is at a quarter of full level, `whisper` at an eighth, and `steps`
/// goes from the one to the other half way.
fn sounds() -> BTreeMap<String, Sound> {
    BTreeMap::from([
        ("hum".into(), sound_of([32; 8_000])),
        ("whisper".into(), sound_of([16; 8_000])),
        ("steps".into(), sound_of([[32; 4_000], [16; 4_000]].concat())),
    ])
}

impl TestMix {
    fn new(music: Option<&str>) -> Self {
        let (mixer, renderer) = Mixer::new(UnderrunPolicy::Wait);
        let mut mix = Self { audio: Audio::new(mixer, None, |_| ()), renderer };
        mix.load_level(&sounds(), music);
        mix
    }

    /// Loads a level, and waits until its short sounds are cached.
    fn load_level(&mut self, sounds: &BTreeMap<String, Sound>, music: Option<&str>) {
        self.audio.load_level(sounds, music);
        self.audio.bank.loader.take().unwrap().join().unwrap();
    }

    /// The next `tenths` of a second, with the two sides interleaved.
    fn samples(&mut self, tenths: usize) -> Vec<f32> {
        let mut samples = vec![0.0; 2 * 4_800 * tenths];
        self.renderer.on_start_processing();
        self.renderer.process(&mut samples, 2);
        samples
    }

    /// The left side of the next `tenths` of a second.
    fn left(&mut self, tenths: usize) -> Vec<f32> {
        self.samples(tenths).into_iter().step_by(2).collect()
    }

    /// The left and right levels, in hundredths, after `tenths` of a second more.
    fn after(&mut self, tenths: usize) -> [i32; 2] {
        self.samples(tenths).last_chunk().unwrap().map(|level: f32| (level * 100.0).floor() as i32)
    }

    fn start(&mut self, name: &str, cell: Option<[i32; 2]>) {
        let at = cell.map(|[x, y]| IVec3::new(x, y, 0) * CELL);
        self.audio.update(self.audio.listener, &[Event::Sound { name: name.into(), at }]);
    }
}

#[test]
fn a_sound_is_on_its_side_and_fades_with_distance() {
    let heard = |cell| {
        let mut mix = TestMix::new(None);
        mix.start("hum", cell);
        mix.after(1)
    };
    assert_eq!([heard(None), heard(Some([1, 0]))], [[25, 25]; 2]);
    // Facing east, the south is on the right.
    let ([left, right], mirrored) = (heard(Some([0, 2])), heard(Some([0, -2])));
    assert!(right > 3 * left && left > 0 && mirrored == [right, left], "{left} {right}");
    let ahead = [3, 8, 20, 40].map(|cells| heard(Some([cells, 0]))[0]);
    assert!(ahead.is_sorted_by(|near, far| near > far) && ahead[3] == 0, "{ahead:?}");
    assert!(heard(Some([-3, 0]))[0] < ahead[0]);
}

#[test]
fn a_sound_above_or_below_fades_with_distance_and_is_on_neither_side() {
    let heard = |cells: IVec3| Listener::default().gain_and_pan(cells * CELL);
    let ahead = heard(IVec3::X * 8);
    assert!(ahead.0 < 0.5 && ahead.1 == 0.0, "{ahead:?}");
    for (gain, pan) in [heard(IVec3::Z * 8), heard(IVec3::Z * -8)] {
        assert!(gain <= ahead.0 && gain > ahead.0 / 2.0 && pan == 0.0, "{gain} {pan}");
    }
}

#[test]
fn a_sound_changes_sides_as_the_listener_turns() {
    let mut mix = TestMix::new(None);
    mix.start("hum", Some([0, 2]));
    let [left, right] = mix.after(1);
    mix.audio.update(Listener { heading: Angle::HALF, ..Listener::default() }, &[]);
    assert_eq!(mix.after(1), [right, left]);
}

#[test]
fn sounds_add_up_and_many_positional_ones_leave_a_voice_for_the_player() {
    let mut mix = TestMix::new(None);
    mix.start("hum", None);
    mix.start("whisper", None);
    assert_eq!(mix.after(1), [37, 37]);
    mix.audio.stop_effects();
    (0..500).for_each(|_| mix.start("whisper", Some([39, 0])));
    mix.start("hum", None);
    assert!(mix.after(1)[0] >= 25);
}

#[test]
fn music_loops_and_continues_into_a_level_with_the_same_music() {
    let mut mix = TestMix::new(Some("steps"));
    assert_eq!(mix.after(16), [12, 12]);
    mix.audio.load_level(&sounds(), Some("steps"));
    assert_eq!(mix.after(1), [12, 12]);
    mix.audio.load_level(&sounds(), Some("hum"));
    assert_eq!(mix.after(6), [25, 25]);
    mix.audio.load_level(&sounds(), None);
    assert_eq!(mix.after(6), [0, 0]);
}

#[test]
fn a_cutscene_has_one_channel() {
    let mut mix = TestMix::new(None);
    let steps = [(Some("hum"), true, 15, 25), (Some("whisper"), false, 1, 12), (None, false, 1, 0)];
    for (name, looping, tenths, level) in steps {
        let event = Event::CutsceneSound { name: name.map(Into::into), looping };
        mix.audio.update(Listener::default(), &[event]);
        assert_eq!(mix.after(tenths), [level; 2]);
    }
}

#[test]
fn paused_sounds_resume_where_they_were_and_menu_sounds_still_play() {
    let mut mix = TestMix::new(Some("whisper"));
    mix.start("steps", None);
    assert_eq!(mix.after(1), [37, 37]);
    mix.audio.set_paused(true, true);
    assert_eq!(mix.after(20), [0, 0]);
    mix.audio.play_ui_sound("hum");
    assert_eq!([mix.after(1), mix.after(10)], [[25, 25], [0, 0]]);
    mix.audio.set_paused(false, false);
    assert_eq!(mix.after(1), [37, 37]);
}

#[test]
fn each_volume_turns_down_its_own_sounds() {
    let cases = [([100, 0, 100], 12), ([100, 100, 0], 25), ([50, 100, 100], 9), ([0, 100, 100], 0)];
    for ([master, effects, music], level) in cases {
        let mut mix = TestMix::new(Some("whisper"));
        mix.audio.set_volumes(Volumes { master, effects, music });
        mix.start("hum", None);
        assert_eq!(mix.after(1), [level; 2]);
    }
}

#[test]
fn a_sound_that_does_not_decode_is_named_once_and_the_others_play() {
    let (mut mix, mut sounds) = (TestMix::new(None), sounds());
    sounds.insert("hum".into(), Sound { file: "hum.ogg".into(), ..sound(&[1; 99]) });
    mix.load_level(&sounds, Some("hum"));
    mix.start("hum", None);
    mix.start("whisper", None);
    assert_eq!(mix.after(1), [12, 12]);
    let warnings = mix.audio.warnings.reported.lock().unwrap();
    assert!(matches!(&warnings[..], [only] if only.to_string().starts_with("hum.ogg: is not a")));
}

#[test]
fn music_of_any_length_loops_with_no_gap() {
    for length in [1, 100, BLOCK_FRAMES, BLOCK_FRAMES + 1] {
        let mut mix = TestMix::new(None);
        mix.load_level(
            &BTreeMap::from([("tune".into(), sound_of(vec![32; length]))]),
            Some("tune"),
        );
        mix.after(1);
        assert!(mix.left(22).iter().all(|level| (level - 0.25).abs() < 0.001), "{length}");
    }
}

#[test]
fn music_fades_out_when_a_level_has_none() {
    let mut mix = TestMix::new(Some("hum"));
    mix.after(1);
    mix.load_level(&sounds(), None);
    let levels = [(); 5].map(|()| mix.left(1)[2_400]);
    assert!(levels.is_sorted_by(|one, next| one > next), "{levels:?}");
    assert!(levels[0] < 0.25 && levels[4] == 0.0, "{levels:?}");
}

#[test]
fn a_long_sound_is_streamed_and_is_heard_as_a_cached_one_is() {
    let heard = |length: usize| {
        let saw = sound_of((0..length).map(|index| (index % 61) as i8 - 30));
        let mut mix = TestMix::new(None);
        mix.load_level(&BTreeMap::from([("saw".into(), saw)]), None);
        let blocks = mix.audio.bank.blocks("saw", false, &mix.audio.warnings).unwrap();
        mix.start("saw", Some([2, 2]));
        let first = match blocks {
            Blocks::Channel(blocks) => blocks.recv().ok(),
            Blocks::OnDemand(mut blocks) => blocks.next(),
        };
        (first.unwrap().frames.len(), mix.left(25))
    };
    let ((whole, cached), (part, streamed)) = (heard(30_000), heard(MAX_CACHED_FRAMES + 1));
    assert_eq!((whole, part), (30_000, BLOCK_FRAMES));
    assert!(cached == streamed && cached.iter().any(|&level| level > 0.05));
}

#[test]
fn a_voice_is_silent_while_its_block_is_late_and_ends_after_the_last() {
    let (mixer, renderer) = Mixer::new(UnderrunPolicy::Silence);
    let mut mix = TestMix { audio: Audio::new(mixer, None, |_| ()), renderer };
    let (sender, blocks) = std::sync::mpsc::channel();
    let voice = mix.audio.mixer.play(Bus::World, Blocks::Channel(blocks), GainPan::CENTRE).unwrap();
    assert_eq!((mix.after(1), voice.has_ended()), ([0, 0], false));
    let frames = [kira::Frame::from_mono(0.25); 1_200].into();
    sender.send(SampleBlock { rate: 8_000, frames }).unwrap();
    drop(sender);
    assert_eq!((mix.after(1), voice.has_ended()), ([25, 25], false));
    assert_eq!((mix.after(1), voice.has_ended()), ([0, 0], true));
}
