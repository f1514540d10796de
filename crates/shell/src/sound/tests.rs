//! The mix itself, taken from the renderer with no device. Each test's sounds are steady levels.

use kira::backend::Renderer;
use twinray_fixed::Angle;
use twinray_grid::CELL;

use super::clip::tests::sound_of;
use super::*;

struct Rig {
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

impl Rig {
    fn new(music: Option<&str>) -> Self {
        let (mixer, renderer) = Mixer::new();
        let mut audio = Audio::new(mixer, None);
        assert_eq!(audio.enter(&sounds(), music), []);
        Self { audio, renderer }
    }

    /// The left and right levels, in hundredths, after `tenths` of a second more.
    fn after(&mut self, tenths: usize) -> [i32; 2] {
        let mut samples = vec![0.0; 2 * 4_800 * tenths];
        self.renderer.on_start_processing();
        self.renderer.process(&mut samples, 2);
        samples.last_chunk().unwrap().map(|level: f32| (level * 100.0).floor() as i32)
    }

    fn start(&mut self, name: &str, cell: Option<[i32; 2]>) {
        let at = cell.map(|cell| IVec2::from(cell) * CELL);
        self.audio.hear(self.audio.listener, &[Event::Sound { name: name.into(), at }]);
    }
}

#[test]
fn a_sound_is_on_its_side_and_fades_with_distance() {
    let heard = |cell| {
        let mut rig = Rig::new(None);
        rig.start("hum", cell);
        rig.after(1)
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
fn a_sound_changes_sides_as_the_listener_turns() {
    let mut rig = Rig::new(None);
    rig.start("hum", Some([0, 2]));
    let [left, right] = rig.after(1);
    rig.audio.hear(Listener { heading: Angle::HALF, ..Listener::default() }, &[]);
    assert_eq!(rig.after(1), [right, left]);
}

#[test]
fn sounds_add_up_and_a_crowd_leaves_room_for_the_players_own() {
    let mut rig = Rig::new(None);
    rig.start("hum", None);
    rig.start("whisper", None);
    assert_eq!(rig.after(1), [37, 37]);
    rig.audio.hush();
    (0..500).for_each(|_| rig.start("whisper", Some([39, 0])));
    rig.start("hum", None);
    assert!(rig.after(1)[0] >= 25);
}

#[test]
fn music_loops_and_carries_on_into_a_room_that_has_the_same() {
    let mut rig = Rig::new(Some("steps"));
    assert_eq!(rig.after(16), [12, 12]);
    rig.audio.enter(&sounds(), Some("steps"));
    assert_eq!(rig.after(1), [12, 12]);
    rig.audio.enter(&sounds(), Some("hum"));
    assert_eq!(rig.after(6), [25, 25]);
    rig.audio.enter(&sounds(), None);
    assert_eq!(rig.after(6), [0, 0]);
}

#[test]
fn a_cutscene_has_one_channel() {
    let mut rig = Rig::new(None);
    let steps = [(Some("hum"), true, 15, 25), (Some("whisper"), false, 1, 12), (None, false, 1, 0)];
    for (name, looping, tenths, level) in steps {
        let event = Event::CutsceneSound { name: name.map(Into::into), looping };
        rig.audio.hear(Listener::default(), &[event]);
        assert_eq!(rig.after(tenths), [level; 2]);
    }
}

#[test]
fn held_sounds_go_on_from_where_they_were_and_a_menu_is_heard_meanwhile() {
    let mut rig = Rig::new(Some("whisper"));
    rig.start("steps", None);
    assert_eq!(rig.after(1), [37, 37]);
    rig.audio.hold(true, true);
    assert_eq!(rig.after(20), [0, 0]);
    rig.audio.chime("hum");
    assert_eq!([rig.after(1), rig.after(10)], [[25, 25], [0, 0]]);
    rig.audio.hold(false, false);
    assert_eq!(rig.after(1), [37, 37]);
}

#[test]
fn each_volume_turns_down_its_own_sounds() {
    let cases = [([100, 0, 100], 12), ([100, 100, 0], 25), ([50, 100, 100], 9), ([0, 100, 100], 0)];
    for ([master, effects, music], level) in cases {
        let mut rig = Rig::new(Some("whisper"));
        rig.audio.set_volumes(Volumes { master, effects, music });
        rig.start("hum", None);
        assert_eq!(rig.after(1), [level; 2]);
    }
}

#[test]
fn a_sound_that_does_not_decode_is_named_and_the_others_play() {
    let (mut rig, mut sounds) = (Rig::new(None), sounds());
    sounds.insert("hum".into(), Sound { file: "hum.ogg".into(), bytes: [1; 99].into() });
    let refusals = rig.audio.enter(&sounds, None);
    assert!(matches!(&refusals[..], [only] if only.to_string().starts_with("hum.ogg: is not a")));
    rig.start("hum", None);
    rig.start("whisper", None);
    assert_eq!(rig.after(1), [12, 12]);
}
