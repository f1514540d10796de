//! Tests of the core, with no window and a fake clock.

mod logic;
mod theme;
mod touch;
mod words;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Parser;
use tempfile::TempDir;
use twinray_formats::GameId;
use twinray_level::Difficulty;
use twinray_shell::{ButtonState, UserDirs};

use super::*;
use crate::hooks::GameHooks;
use crate::play::PlayArgs;

const MANIFEST: &str = "format = 1\ntitle = 'Trial'\nfirst_level = 'hall.toml'";
/// Ahead is a talker, to the right the end of the level, and behind a door.
const HALL: &str = r##"format = 1
name = "Hall"
start = { x = 224, y = 96, angle = 0 }
grid = '''
########
#.D....#
###.####
########
'''
things = [{ kind = "talker", dialog = "hi", x = 290, y = 120 }]
dialogs.hi = { pages = ["One.", "Two."] }
triggers = [{ when = "enter", cell = [3, 2], ends_level = true }]
[legend]
"#" = { wall = "brick" }
"D" = { door = "door" }
"." = {}
"##;

#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    play: PlayArgs,
}

struct NoCode;

impl crate::Game for NoCode {}

/// A temporary folder, with a game in `game` and the user's files in `home`.
struct TestFolder(TempDir);

impl TestFolder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::create_dir_all(folder.path("game/levels")).unwrap();
        folder.write("game/game.toml", MANIFEST);
        folder.write("game/levels/hall.toml", HALL);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// Arguments that start with `@` are paths in the folder.
    fn play(&self, arguments: &str) -> CoreDriver {
        self.play_with(NoCode, arguments)
    }

    fn play_with(&self, game: impl crate::Game + 'static, arguments: &str) -> CoreDriver {
        let words = format!("play --size 64x48 {arguments}");
        let words =
            words.split(' ').map(|it| it.strip_prefix('@').map_or(it.into(), |it| self.path(it)));
        let play = Arguments::parse_from(words).play;
        let home = UserDirs::at(self.path("home"));
        let mut core = play.new_core(GameHooks::new(game), &home).unwrap();
        play.begin(&mut core).unwrap();
        core.set_active(true);
        CoreDriver { core, now: Instant::now() }
    }
}

/// A core, driven by scripted input and a fake clock.
struct CoreDriver {
    core: PlayerCore,
    now: Instant,
}

impl CoreDriver {
    fn frame(&mut self, micros: u64) -> Result<(), Error> {
        self.now += Duration::from_micros(micros);
        self.core.advance(self.now)?;
        self.core.scene();
        Ok(())
    }

    /// Each word is a number of frames at 60 a second, or a control to tap, or one to hold with `+`
    /// before it and to let go with `-`.
    fn run(&mut self, script: &str) -> &mut Self {
        for word in script.split(' ') {
            match (word.parse::<u32>(), word.split_at(1)) {
                (_, ("+", name)) => self.core.set_button(name.parse().unwrap(), ButtonState::Press),
                (_, ("-", name)) => {
                    self.core.set_button(name.parse().unwrap(), ButtonState::Release);
                }
                (Ok(frames), _) => (0..frames).for_each(|_| self.frame(16_667).unwrap()),
                _ => self.core.tap(word.parse().unwrap()),
            }
        }
        self
    }

    fn state(&self) -> &State {
        self.core.state()
    }

    fn menu(&self) -> String {
        self.core.menu().map(Menu::selection_text).unwrap_or_default()
    }

    fn message(&self) -> &str {
        self.core.banner.text().map_or("", |(text, _)| text)
    }
}

const LEVEL: &str = "@game/levels/hall.toml";

#[test]
fn a_game_opens_with_its_title_and_a_fade_and_a_named_level_with_neither() {
    let folder = TestFolder::new();
    let mut level = folder.play(&format!("{LEVEL} --difficulty easy"));
    assert_eq!((level.menu().as_str(), level.state().mode()), ("", Mode::Playing));
    assert_eq!((level.run("4").state().tick, level.state().difficulty), (3, Difficulty::Easy));

    let mut game = folder.play("@game --difficulty hard");
    assert_eq!((game.run("30").menu().as_str(), game.state().tick), ("Title: New game", 0));
    assert_ne!(game.core.presentation.presenter.snapshot().angle.0, 0);
    assert_eq!(game.run("Enter Enter").state().darkness(), 16);
    assert_eq!(
        (game.run("20").state().mode(), game.state().difficulty),
        (Mode::Playing, Difficulty::Hard)
    );
}

#[test]
fn a_pause_is_two_ticks_however_long_and_its_presses_do_not_reach_the_simulation() {
    let folder = TestFolder::new();
    let mut driver = folder.play(LEVEL);
    let mut before = driver.run("5").state().clone();
    assert!(driver.run("Esc 9 F +Ctrl 3").state().paused && !driver.core.is_animating());
    driver.core.tap("Esc".parse().unwrap());
    driver.frame(200_000).unwrap();
    before.tick += 2;
    assert_eq!(*driver.state(), before);
    assert_eq!(driver.run("9").state().player, before.player);
}

#[test]
fn a_dialog_drops_the_tick_debt_and_a_press_in_it_is_used_once() {
    let folder = TestFolder::new();
    let mut driver = folder.play(LEVEL);
    let before = driver.run("+W 10 -W E").state().tick;
    driver.frame(120_000).unwrap();
    assert_eq!((driver.state().mode(), driver.state().tick), (Mode::Dialog, before + 1));
    assert_eq!(driver.run("F Enter 9").state().mode(), Mode::Dialog);
    assert_eq!(driver.run("Space 9").state().mode(), Mode::Playing);
    assert!(!driver.state().player.flashlight);
}

#[test]
fn a_restart_from_the_menu_that_fails_changes_nothing_and_says_why() {
    let folder = TestFolder::new();
    let mut driver = folder.play(LEVEL);
    let start = driver.state().player.position;
    folder.write("game/levels/hall.toml", "format = ");
    driver.run("+W 9 -W Esc Up Up Enter Up Enter");
    assert!(
        driver.message().contains("hall.toml:1") && driver.state().paused,
        "{}",
        driver.message()
    );
    assert_ne!(driver.state().player.position, start);
    folder.write("game/levels/hall.toml", HALL);
    assert_eq!(driver.run("Enter").state().player.position, start);
    assert!(driver.core.is_playing() && !driver.state().paused);
}

#[test]
fn the_end_goes_back_to_the_title_or_starts_a_lone_level_again() {
    let folder = TestFolder::new();
    let mut game = folder.play("@game");
    assert_eq!(game.run("Enter Enter +D 40 -D E 2").menu(), "Title: New game");
    let mut level = folder.play(LEVEL);
    let start = level.state().clone();
    assert_eq!(*level.run("+D 20 -D E 1").state(), start);
    assert!(level.message().starts_with("The end") && level.core.is_playing());
}

#[test]
fn saving_changes_nothing_and_continue_takes_the_game_that_was_left_or_else_the_newest_save() {
    let folder = TestFolder::new();
    let mut driver = folder.play("@game");
    assert_eq!(driver.run("Enter Enter 20 F8").message(), "There is no quick save yet.");
    let saved = driver.run("+W 9 -W Ctrl 2").state().clone();
    assert_eq!((driver.run("F5").state().clone(), driver.message()), (saved.clone(), "Saved."));
    assert_eq!(*driver.run("+W 9 -W F8").state(), saved);

    let left = driver.run("+S 9 -S").state().player.clone();
    assert_eq!(driver.run("Esc Up Up Enter 9").menu(), "Title: Continue");
    assert_eq!(driver.run("Enter").state().player, left);
    assert_eq!(*folder.play("@game").run("Enter").state(), saved);
    assert_eq!(folder.play(LEVEL).run("F8").message(), "There is no quick save yet.");
}

#[test]
fn a_save_that_cannot_be_written_or_read_is_shown_and_the_game_goes_on() {
    let folder = TestFolder::new();
    let mut driver = folder.play(LEVEL);
    folder.write("home", "a file in the folder's place");
    assert!(driver.run("5 F5").message().starts_with("The game was not saved: "));
    fs::remove_file(folder.path("home")).unwrap();
    let before = driver.run("F5 5").state().clone();
    fs::write(driver.core.slots.path(0), "{\"format\":1,").unwrap();
    assert!(driver.run("F8").message().starts_with("The game was not loaded: "));
    assert_eq!(*driver.state(), before);
    assert_eq!(driver.run("800").message(), "");
}

/// The hall, whose end leads to a yard with a guard.
fn with_a_yard() -> TestFolder {
    let folder = TestFolder::new();
    folder.write("game/levels/hall.toml", &HALL.replace("grid", "next_level = 'yard.toml'\ngrid"));
    let guarded =
        HALL.replace("things = [", "things = [{ kind = 'enemy', x = 300, y = 96, angle = 256 }, ");
    folder.write("game/levels/yard.toml", &guarded.replace("Hall", "Yard"));
    folder
}

#[test]
fn entering_a_level_autosaves_and_a_new_game_does_not() {
    let folder = with_a_yard();
    let mut driver = folder.play("@game");
    assert!(!driver.run("Enter Enter 20").core.slots.path(slots::AUTO).exists());
    driver.run("+D 40 -D E 40");
    folder.play("@game").run("Enter Enter 40");
    let mut next = folder.play("@game");
    assert_eq!(next.menu(), "Title: Continue");
    assert_eq!(next.run("Enter").core.presentation.simulation().prepared().file, "yard.toml");
}

#[test]
fn the_newest_save_is_offered_after_death() {
    let folder = with_a_yard();
    let mut driver = folder.play("@game");
    driver.run("Enter Enter +D 40 -D E 40");
    let autosave =
        fs::File::options().write(true).open(driver.core.slots.path(slots::AUTO)).unwrap();
    autosave.set_modified(std::time::SystemTime::now() - Duration::from_secs(60)).unwrap();
    let saved = driver.run("+S 5 -S F5").state().clone();
    (0..9000).find(|_| driver.run("1").state().mode() == Mode::Dead).unwrap();
    assert_eq!(driver.run("E 2").state().mode(), Mode::Dead, "a press as they die is not taken");
    assert_eq!(*driver.run("40 E").state(), saved);
}

#[test]
fn saves_follow_a_game_that_is_moved_with_or_without_an_id() {
    for has_id in [true, false] {
        let folder = TestFolder::new();
        if has_id {
            GameId::random(Path::new("game")).write(&folder.path("game")).unwrap();
        }
        let saved = folder.play("@game").run("Enter Enter 20 +W 9 -W F5").state().clone();
        fs::rename(folder.path("game"), folder.path("moved")).unwrap();
        assert_eq!(*folder.play("@moved").run("Enter").state(), saved);
    }
}

#[test]
fn saves_follow_a_lone_level_that_is_renamed() {
    let folder = TestFolder::new();
    folder.write("one.toml", HALL);
    let saved = folder.play("@one.toml").run("+W 9 -W F5").state().clone();
    fs::rename(folder.path("one.toml"), folder.path("two.toml")).unwrap();
    assert_eq!(*folder.play("@two.toml").run("F8").state(), saved);
}

#[test]
fn the_generated_level_is_not_saved_over_a_real_save() {
    let folder = TestFolder::new();
    let saved = folder.play("@game").run("Enter Enter 20 F5").state().clone();
    folder.write("game/levels/hall.toml", "broken");
    assert!(folder.play("@game").run("5 F5").message().starts_with("The game was not saved"));
    folder.write("game/levels/hall.toml", HALL);
    assert_eq!(*folder.play("@game").run("Enter").state(), saved);
}

#[test]
fn options_take_effect_at_once_and_are_there_next_time() {
    let folder = TestFolder::new();
    let mut driver = folder.play(LEVEL);
    driver.run("Esc Down Down Enter Enter Enter Up Up Up Up Left Esc Up Up Enter Enter WheelUp");
    assert_eq!(driver.core.scene().projection.size(), IVec2::new(320, 240));
    assert!(driver.core.requests.contains(&WindowRequest::ApplyRendererSetting));
    let mut next = folder.play(LEVEL);
    assert_eq!(next.core.settings(), driver.core.settings());
    assert_eq!(next.run("W 3 WheelUp 3").state().player.position.whole.x, 224 + 3);
}

#[test]
fn the_key_and_the_option_for_frame_times_are_one_setting() {
    let folder = TestFolder::new();
    let mut driver = folder.play(&format!("{LEVEL} --look classic"));
    let commands = |driver: &mut CoreDriver| driver.core.scene().draw_list.commands().len();
    let plain = commands(&mut driver);
    assert!(commands(driver.run("F3")) > plain + 100);
    assert!(folder.play(LEVEL).core.settings().frame_times);
    assert_eq!(driver.run("Esc Down Down Enter Enter Up Up").menu(), "Picture: Frame times");
    assert!(!driver.run("F3 Up Down").core.settings().frame_times);
    assert!(driver.run("Enter").core.settings().frame_times);
    assert_eq!(commands(driver.run("F3 Esc Esc Esc")), plain);
}

#[test]
fn an_unreadable_game_starts_in_a_generated_level_until_it_is_fixed() {
    for (file, text) in [("game/levels/hall.toml", HALL), ("game/game.toml", MANIFEST)] {
        let folder = TestFolder::new();
        folder.write(file, "format = 1\n[");
        let mut driver = folder.play("@game");
        assert!(
            driver.run("900").message().contains(".toml:2") && driver.core.is_playing(),
            "{}",
            driver.message()
        );
        assert!(driver.core.watched_folders().iter().any(|it| it.ends_with("levels")));
        folder.write(file, text);
        driver.core.reload();
        assert_eq!(
            (driver.message(), &*driver.core.presentation.simulation().prepared().level.name),
            ("Reloaded.", "Hall")
        );
    }
}

/// It begins a game, opens the door, fights, saves, pauses, changes view, loads and restarts.
fn record(folder: &TestFolder) -> State {
    let guarded = HALL.replace("things = [", "things = [{ kind = 'enemy', x = 96, y = 96 }, ");
    folder.write("game/levels/hall.toml", &guarded);
    let mut driver = folder.play("@game --record @run");
    driver.run("9 Enter Enter 20 +Left 85 -Left E 50 F5 +Ctrl 60 -Ctrl Esc 9 Esc V +D 20 -D V");
    assert!(
        driver
            .core
            .presentation
            .simulation()
            .door_opening(IVec2::new(2, 1))
            .is_some_and(|it| it.0 > 0)
    );
    assert!(
        driver.state().player.rounds(&driver.core.presentation.simulation().prepared().rules) < 24
    );
    driver.run("F8 Q +W 30 -W Esc Up Up Up Enter Up Enter +S 20");
    driver.core.close().unwrap();
    driver.state().clone()
}

#[test]
fn one_recording_gives_the_same_states_at_any_frame_rate_whatever_is_pressed() {
    let folder = TestFolder::new();
    let last = record(&folder);
    let rates: [&[u64]; 4] = [&[16_667], &[33_333], &[6_944], &[900, 48_000, 7, 300_000, 21_000]];
    // By the place in the recording, since loading turns the game's own count of ticks back.
    let mut hashes = BTreeMap::new();
    for gaps in rates {
        let mut driver = folder.play("@game --replay @run");
        let (mut shared, mut loads, mut tick) = (0, 0, 0);
        for &gap in gaps.iter().cycle() {
            driver.run("+W Ctrl F8 R").frame(gap).unwrap();
            loads +=
                u32::from(driver.state().tick < std::mem::replace(&mut tick, driver.state().tick));
            let hash = driver.state().state_hash();
            let earlier = hashes.insert((loads, tick), hash);
            assert!(earlier.is_none_or(|earlier| earlier == hash), "tick {tick} of {gaps:?}");
            shared += u32::from(earlier.is_some());
            if driver.core.requests.contains(&WindowRequest::Quit) {
                break;
            }
        }
        assert_eq!(*driver.state(), last);
        assert!(shared > 100 || gaps == rates[0], "{shared}");
    }
}

#[test]
fn a_games_own_fade_does_not_hide_a_menu() {
    struct Dark;
    impl crate::Game for Dark {
        fn draw(&mut self, canvas: &mut crate::Canvas<'_>) {
            canvas.fade(16);
        }
    }
    let folder = TestFolder::new();
    let mut driver = folder.play_with(Dark, "@game/levels/hall.toml");
    assert_eq!(driver.run("1").core.scene().draw_list.post.fade, 16);
    assert_eq!(driver.run("Esc 1").core.scene().draw_list.post.fade, 0);
}

#[test]
fn a_replay_that_no_longer_fits_says_at_which_tick() {
    let folder = TestFolder::new();
    record(&folder);
    folder.write("game/game.toml", &format!("{MANIFEST}\n[player]\nhealth = 50"));
    let mut driver = folder.play("@game --replay @run");
    let error = (0..9).find_map(|_| driver.frame(16_667).err()).unwrap().to_string();
    assert!(error.contains("no longer fits at tick 1,"), "{error}");
}

/// The angle and the pitch of the last frame.
fn shown_look(driver: &CoreDriver) -> (u16, i32) {
    let shown = driver.core.presentation.presenter.snapshot();
    (shown.angle.0, shown.pitch.0)
}

#[test]
fn each_frame_shows_all_of_the_mouse_s_motion_so_far() {
    let folder = TestFolder::new();
    for look in ["modern", "classic"] {
        let mut driver = folder.play(&format!("@game/levels/hall.toml --look {look}"));
        // About four frames a tick. The pitch reaches its limit.
        for frame in 1..=60 {
            driver.core.mouse_moved((3.0, -10.0));
            driver.frame(4_000).unwrap();
            assert_eq!(shown_look(&driver), (48 * frame as u16, (1000 * frame).min(0x8000)));
        }
        driver.run("2");
        assert_eq!(shown_look(&driver), (48 * 60, 0x8000));
        assert_eq!(driver.core.state().player.angle.0, 48 * 60);
    }
}

#[test]
fn among_heights_the_aim_is_level_wherever_the_picture_does_not_show_the_pitch() {
    let folder = TestFolder::new();
    let level =
        "format = 2\nstart = { x = 32, y = 32 }\nceiling_height = 99\ngrid = '.'\nlegend.'.' = {}";
    folder.write("tall.toml", level);
    for (look, pitch) in [("modern", 10_000), ("classic", 0)] {
        let mut driver = folder.play(&format!("@tall.toml --look {look}"));
        driver.core.mouse_moved((0.0, -100.0));
        assert_eq!(driver.run("3").state().player.pitch.0, pitch, "{look}");
        assert_eq!(driver.run("V 3").state().player.pitch.0, 0, "{look}, isometric");
    }
}

#[test]
fn turning_with_keys_stays_smooth_while_the_mouse_moves() {
    let folder = TestFolder::new();
    let angles = |counts: f64| -> Vec<u16> {
        let mut driver = folder.play("@game/levels/hall.toml");
        driver.run("+Right");
        let frame = |_| {
            driver.core.mouse_moved((counts, 0.0));
            driver.frame(4_000).unwrap();
            shown_look(&driver).0
        };
        (0..40).map(frame).collect()
    };
    let (keys, both) = (angles(0.0), angles(1.0));
    assert!(keys[10..].is_sorted_by(|a, b| a < b), "{keys:?}");
    assert_eq!(both, (1..).zip(keys).map(|(frame, keys)| keys + 16 * frame).collect::<Vec<_>>());
}

#[test]
fn the_mouse_does_not_move_the_view_during_a_dialog() {
    let folder = TestFolder::new();
    let mut driver = folder.play("@game/levels/hall.toml");
    assert!(driver.run("2 +W 10 -W E 2").core.in_dialog());
    for _ in 0..10 {
        driver.core.mouse_moved((30.0, 30.0));
        driver.frame(4_000).unwrap();
        assert_eq!(shown_look(&driver), (0, 0));
    }
}
