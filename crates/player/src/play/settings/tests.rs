//! Tests of reading and writing the settings files.

use std::fs;

use tempfile::TempDir;
use twinray_shell::InputAction;

use super::*;

const SAMPLE: &str = include_str!("../../../tests/samples/settings-v1.toml");

fn opened(bytes: impl AsRef<[u8]>) -> (SettingsStore, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("settings.toml"), bytes).unwrap();
    (SettingsStore::open(folder.path(), "keep"), folder)
}

#[test]
fn a_file_of_format_1_opens_however_it_was_saved() {
    let typed = SAMPLE.replace("90.0", "90").replace("WheelUp", "wheel up");
    for text in [SAMPLE.into(), format!("\u{feff}{}", SAMPLE.replace('\n', " \r\n")), typed] {
        let (store, _) = opened(text);
        let settings = &store.current;
        assert_eq!(store.load_error(), None);
        assert_eq!((settings.look, settings.renderer), (Look::Classic, RendererKind::Cpu));
        assert_eq!((settings.fov(), settings.vsync), (Angle::QUARTER, false));
        assert!(settings.frame_times);
        assert_eq!(settings.volumes(), Volumes { master: 80, effects: 60, music: 0 });
        assert_eq!(settings.sensitivity(), Sensitivity { mouse: 150, stick: 70, inverted: true });
        assert_eq!(settings.scaled(IVec2::new(1920, 1080)), IVec2::new(960, 540));
        let actions =
            ["F", "WheelUp", "E", "C", "W"].map(|it| settings.bindings.action(it.parse().unwrap()));
        assert_eq!(
            actions,
            [
                Some(InputAction::Use),
                Some(InputAction::Use),
                None,
                None,
                Some(InputAction::Forward)
            ]
        );
    }
}

#[test]
fn the_defaults_draw_the_usual_picture_and_scaling_leaves_room_for_menus() {
    let (mut settings, window) = (Settings::default(), IVec2::new(640, 480));
    assert_eq!((settings.fov(), settings.scaled(window)), (Projection::DEFAULT_FOV, window));
    settings.render_scale = 25;
    assert_eq!([window, IVec2::ONE].map(|it| settings.scaled(it)), [window / 2, IVec2::ONE]);
}

#[test]
fn a_change_is_there_next_time_but_a_flag_is_not() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("not/made/yet");
    let mut store = SettingsStore::open(&folder, "keep");
    (store.current.look, store.current.renderer) = (Look::Classic, RendererKind::Reference);
    store.write().unwrap();
    assert!(!folder.exists());

    let mut settings = store.current.clone();
    SettingId::SLIDERS.iter().for_each(|(setting, _)| setting.step(&mut settings, -1));
    settings.bindings.bind(InputAction::Fire, 1, "E".parse().unwrap());
    settings.renderer = RendererKind::Gpu;
    store.change(settings.clone());
    store.write().unwrap();
    assert_eq!(
        SettingsStore::open(&folder, "keep").current,
        Settings { look: Look::Modern, ..settings }
    );
}

#[test]
fn a_file_that_is_damaged_or_newer_gives_a_message_and_defaults_and_is_left_alone() {
    let cases: [(&[u8], &str); 10] = [
        (b"format = 0", "settings.toml: has format 0"),
        (b"format = 2\nhue = 3", "settings.toml: has format 2, which is newer"),
        (b"", "settings.toml:1: missing field `format`"),
        (b"format = 1\nvsync = ", "settings.toml:2: "),
        (b"format = 1\n\nvsync = 'yes'", "settings.toml:3: invalid type"),
        (b"format = 1\nmusic_volume = 101", "music_volume runs from 0% to 100%"),
        (b"format = 1\nfield_of_view = nan", "field_of_view runs from 45° to 112.5°"),
        (b"format = 1\n[bindings]\nuse = ['Spce']", "settings.toml:3: \"Spce\" is no key"),
        (b"format = 1\n[bindings]\nuse = ['X']\nrun = ['x']", "X is bound to both Run and Use"),
        (b"format = 1 # caf\xe9", "settings.toml: is not UTF-8"),
    ];
    for (bytes, message) in cases {
        let (mut store, folder) = opened(bytes);
        assert!(store.load_error().unwrap().contains(message), "{:?}", store.load_error());
        assert_eq!(store.current, Settings::default());
        store.change(Settings { invert: true, ..Settings::default() });
        assert!(store.write().is_err() && store.current.invert);
        assert_eq!(fs::read(folder.path().join("settings.toml")).unwrap(), bytes);
    }
}

/// The text of the file after `change`.
fn changed(
    store: &mut SettingsStore,
    folder: &TempDir,
    change: impl FnOnce(&mut Settings),
) -> String {
    let mut settings = store.current.clone();
    change(&mut settings);
    store.change(settings);
    store.write().unwrap();
    fs::read_to_string(folder.path().join("settings.toml")).unwrap()
}

#[test]
fn a_change_keeps_the_comments_and_the_layout_of_a_typed_file() {
    let typed = "# Mine\nframe_times = false  # F3\nformat = 1\nfield_of_view = 90\n\n\
                 [bindings] # left hand\nuse = [\n  'f', # near\n]\n# The end\n";
    for ending in ["\n", "\r\n"] {
        let (mut store, folder) = opened(typed.replace('\n', ending));
        assert_eq!(store.current.fov(), Angle::QUARTER);
        let expected = typed.replace("false", "true");
        let text = changed(&mut store, &folder, |it| it.frame_times = true);
        assert_eq!(text, expected.replace('\n', ending));

        let text = changed(&mut store, &folder, |it| {
            it.invert = true;
            it.bindings.bind(InputAction::Use, 1, "J".parse().unwrap());
        });
        let expected = expected
            .replace("90\n", "90\ninvert = true\n")
            .replace("'f', # near\n", "\"F\", # near\n  \"J\",\n");
        assert_eq!(text, expected.replace('\n', ending));
    }
}

#[test]
fn a_control_that_is_freed_does_not_go_back_to_an_action_that_the_file_leaves_out() {
    for typed in ["format = 1\nbindings.use = ['W']", "format = 1\nbindings = { use = ['W'] }"] {
        let (mut store, folder) = opened(typed);
        changed(&mut store, &folder, |it| {
            it.bindings.bind(InputAction::Use, 0, "J".parse().unwrap());
        });
        assert_eq!(store.current.bindings.action("W".parse().unwrap()), None);
        assert_eq!(SettingsStore::open(folder.path(), "keep").current, store.current);
    }
}

#[test]
fn what_is_saved_in_the_file_while_the_game_runs_is_not_lost() {
    let (mut store, folder) = opened("format = 1\n");
    let path = folder.path().join("settings.toml");
    fs::write(&path, "format = 1\nvsync = false # new\n").unwrap();
    let text = changed(&mut store, &folder, |it| it.invert = true);
    assert_eq!(text, "format = 1\nvsync = false # new\ninvert = true\n");

    fs::write(&path, "format = 9").unwrap();
    store.change(Settings::default());
    assert!(store.write().is_err());
    assert_eq!(fs::read_to_string(path).unwrap(), "format = 9");
}

#[test]
fn a_key_from_another_version_is_passed_over_with_a_warning_and_stays_in_the_file() {
    let typed = "format = 1\nvsync = false\nhue = 3\n\n[bindings]\nswim = ['Fin']\nuse = ['J']\n\n\
                 [haptics]\nstrength = 2\n";
    let (mut store, folder) = opened(typed);
    assert_eq!((store.load_error(), store.current.vsync), (None, false));
    assert_eq!(store.current.bindings.action("J".parse().unwrap()), Some(InputAction::Use));
    let text = changed(&mut store, &folder, |it| it.vsync = true);
    assert_eq!(text, typed.replace("false", "true"));
    let file = file::SettingsFile::read(&folder.path().join("settings.toml")).unwrap();
    for place in ["toml:3: \"hue\"", "toml:6: \"swim\"", "toml:9: \"haptics\""] {
        assert!(file.unknown_keys.iter().any(|it| it.contains(place)), "{:?}", file.unknown_keys);
    }
}

#[test]
fn what_belongs_to_one_game_is_in_its_own_file_and_changes_no_other_game() {
    let (mut store, folder) = opened(SAMPLE);
    let before = store.current.clone();
    let text = changed(&mut store, &folder, |it| {
        (it.fullscreen, it.brightness, it.always_run) = (true, 150, true);
        it.bindings.bind(InputAction::Jump, 0, "F".parse().unwrap());
        it.bindings.bind(InputAction::Crouch, 0, "Z".parse().unwrap());
    });
    assert_eq!(text, SAMPLE);
    assert_eq!(SettingsStore::open(folder.path(), "keep").current, store.current);
    assert_eq!(SettingsStore::open(folder.path(), "relay").current, before);

    // The shared file still gives F to Use, which must not come back or be bound twice.
    let text = changed(&mut store, &folder, |it| {
        it.bindings.bind(InputAction::Fire, 0, "F".parse().unwrap());
    });
    assert!(!text.contains("jump") && text.contains("fire = [\"F\""), "{text}");
    assert_eq!(SettingsStore::open(folder.path(), "keep").current, store.current);
}

#[test]
fn a_key_that_is_typed_in_either_file_works_and_is_changed_where_it_is() {
    let (_, folder) = opened("format = 1\nbrightness = 120\nmusic_volume = 10\n");
    let own = folder.path().join("games/keep.toml");
    fs::create_dir(own.parent().unwrap()).unwrap();
    fs::write(&own, "format = 1\nmusic_volume = 20\n").unwrap();
    let mut store = SettingsStore::open(folder.path(), "keep");
    assert_eq!((store.current.brightness, store.current.music_volume), (120, 20));
    let text = changed(&mut store, &folder, |it| (it.brightness, it.music_volume) = (130, 30));
    assert_eq!(text, "format = 1\nbrightness = 130\nmusic_volume = 10\n");
    assert_eq!(fs::read_to_string(&own).unwrap(), "format = 1\nmusic_volume = 30\n");

    fs::write(&own, "format = 1\nmusic_volume =").unwrap();
    let store = SettingsStore::open(folder.path(), "keep");
    assert!(store.load_error().unwrap().contains("keep.toml:2: "));
    assert_eq!((store.current.brightness, store.current.music_volume), (130, 10));
}

#[test]
fn a_damaged_file_holds_back_only_the_changes_that_belong_in_it() {
    const DAMAGED: &str = "format = 1\nvsync =";
    let (_, folder) = opened("format = 1\n");
    let (shared, own) =
        (folder.path().join("settings.toml"), folder.path().join("games/keep.toml"));
    fs::create_dir(own.parent().unwrap()).unwrap();
    fs::write(&own, DAMAGED).unwrap();
    let mut store = SettingsStore::open(folder.path(), "keep");
    assert_eq!(changed(&mut store, &folder, |it| it.invert = true), "format = 1\ninvert = true\n");

    store.change(Settings { brightness: 150, vsync: false, ..store.current.clone() });
    assert!(format!("{:#}", store.write().unwrap_err()).contains("keep.toml:2: "));
    assert_eq!(fs::read_to_string(&shared).unwrap(), "format = 1\ninvert = true\nvsync = false\n");
    assert_eq!((store.current.brightness, &*fs::read_to_string(&own).unwrap()), (150, DAMAGED));
    fs::remove_file(&own).unwrap();
    changed(&mut store, &folder, |it| it.music_volume = 10);
    assert_eq!(SettingsStore::open(folder.path(), "keep").current, store.current);

    fs::write(&shared, DAMAGED).unwrap();
    let mut store = SettingsStore::open(folder.path(), "keep");
    assert_eq!(changed(&mut store, &folder, |it| it.brightness = 120), DAMAGED);
    assert_eq!(SettingsStore::open(folder.path(), "keep").current.brightness, 120);

    // Jump's key is in the game's file, and Forward's is in the damaged one.
    let mut settings = store.current.clone();
    settings.bindings.bind(InputAction::Forward, 0, "Space".parse().unwrap());
    store.change(settings);
    assert!(store.write().is_err());
    assert_eq!(
        SettingsStore::open(folder.path(), "keep").current.bindings,
        Settings::default().bindings
    );
}

#[test]
fn the_reference_renderer_stays_in_the_file_when_another_setting_is_changed() {
    let (mut store, folder) = opened("format = 1\nrenderer = 'reference'\n");
    let text = changed(&mut store, &folder, |it| it.invert = true);
    assert_eq!(text, "format = 1\nrenderer = 'reference'\ninvert = true\n");
}

#[test]
fn space_jumps_even_if_a_file_that_leaves_jump_out_gives_it_to_turn_page() {
    let (mut store, folder) = opened("format = 1\n[bindings]\nturn_page = ['Enter', 'Space']\n");
    let space = "Space".parse().unwrap();
    assert_eq!(store.current.bindings.action(space), Some(InputAction::Jump));
    changed(&mut store, &folder, |it| _ = it.bindings.bind(InputAction::TurnPage, 1, space));
    let bindings = SettingsStore::open(folder.path(), "keep").current.bindings;
    assert_eq!(bindings.action(space), Some(InputAction::TurnPage));
}

fn opened_with_the_games_sample(shared: &str) -> SettingsStore {
    let (_, folder) = opened(shared);
    let sample = include_str!("../../../tests/samples/game-settings-v1.toml");
    fs::create_dir(folder.path().join("games")).unwrap();
    fs::write(folder.path().join("games/keep.toml"), sample).unwrap();
    SettingsStore::open(folder.path(), "keep")
}

#[test]
fn a_games_file_of_format_1_opens() {
    let store = opened_with_the_games_sample(SAMPLE);
    let Settings { fullscreen, brightness, always_run, ref bindings, .. } = store.current;
    assert_eq!((store.load_error(), fullscreen, brightness, always_run), (None, true, 120, true));
    let actions = ["J", "K"].map(|it| bindings.action(it.parse().unwrap()));
    assert_eq!(actions, [Some(InputAction::Jump), Some(InputAction::Crouch)]);
}

#[test]
fn space_that_is_bound_twice_is_reported_whatever_jumps() {
    let shared = "format = 1\n[bindings]\nfire = ['Space']\nturn_page = ['Space', 'Enter']";
    let error = opened_with_the_games_sample(shared).load_error().unwrap();
    assert!(error.contains("Space is bound to both"), "{error}");
}
