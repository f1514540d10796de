//! Tests of a game that replaces every word.

use std::collections::BTreeSet;

use twinray_font::FontFace;
use twinray_formats::{builtin_rules, game_to_toml};
use twinray_level::{Rules, Word, control_names};
use winit::event::TouchPhase::{Ended, Started};

use super::*;
use crate::play::touch::TouchEvent;

/// East of the start is a talker, west a locked door, north acid, and south the end.
const LEVEL_TEXT: &str = r##"format = 2
name = "Αίθουσα"
start = { x = 224, y = 160, angle = 0 }
grid = '''
########
###!####
#.D....#
###.####
########
'''
things = [{ kind = "talker", x = 280, y = 160 }]
triggers = [{ when = "enter", cell = [3, 3], ends_level = true }]
[legend]
"#" = { wall = "brick" }
"D" = { door = "door", lock = "red" }
"!" = { damage = 1000 }
"." = {}
"##;

/// The ideograph that stands for `word`.
fn sign(word: Word) -> char {
    char::from_u32(0x4e00 + word as u32).unwrap()
}

/// A game in which each word is its sign and its placeholders, and all else is Greek.
fn translated() -> TestFolder {
    let mut rules = Rules::clone(&builtin_rules());
    for &word in Word::ALL {
        let values = twinray_level::placeholders(word.english()).map(|name| format!("{{{name}}}"));
        rules.words.set(word, format!("{}{}", sign(word), String::from_iter(values)));
    }
    rules.words.controls = control_names().map(|name| (name.into(), "Π".into())).collect();
    rules.weapons.values_mut().for_each(|weapon| weapon.label = "Όπλο".into());
    rules.keys.values_mut().for_each(|key| key.label = "κλειδί".into());
    let folder = TestFolder::new();
    folder.write("game/game.toml", &game_to_toml("Δοκιμή", "hall.toml", &rules, None));
    folder.write("game/levels/hall.toml", LEVEL_TEXT);
    folder
}

/// A core, and every character that it has drawn.
struct Tour {
    driver: CoreDriver,
    drawn: BTreeSet<char>,
}

impl Tour {
    /// Runs a script, with a frame after each of its words.
    fn run(&mut self, script: &str) {
        for word in script.split(' ') {
            let presenter = &self.driver.run(word).run("1").core.presentation.presenter;
            self.drawn
                .extend(FontFace::ALL.iter().flat_map(|&it| presenter.font(it).characters_drawn()));
        }
    }

    fn is_on(&self, word: Word) -> bool {
        self.driver.menu().contains(sign(word))
    }

    fn choose(&mut self, word: Word) {
        for _ in 0..50 {
            if self.is_on(word) {
                return self.run("Enter");
            }
            self.run("Down");
        }
        panic!("{word:?} is not on the page of {}", self.driver.menu());
    }

    /// Selects each row of the page and of those that it opens, and steps each value there and back.
    fn visit_rows(&mut self) {
        use Word::*;
        let first = self.driver.menu();
        let is_pause = first.starts_with("Pause");
        loop {
            let opens =
                [NewGame, Load, Save, Options, Picture, Sound, Controls, Bindings, ResetToDefaults];
            if opens.iter().any(|&it| self.is_on(it))
                || is_pause && (self.is_on(Restart) || self.is_on(Quit))
            {
                self.run("Enter");
                self.visit_rows();
                self.run("Esc");
            } else if !self.is_on(FrameTimes) {
                self.run("Right Left Left Right");
            }
            self.run("Down");
            if self.driver.menu() == first {
                return;
            }
        }
    }
}

#[test]
fn a_game_that_replaces_every_word_shows_no_english() {
    let folder = translated();
    let mut tour = Tour { driver: folder.play("@game"), drawn: BTreeSet::new() };
    tour.driver.core.size = IVec2::new(640, 480);
    tour.visit_rows();
    tour.choose(Word::NewGame);
    tour.run("Enter 60 F8 F5 F8 60 F3 2 F3 M M E 3 E 3 Esc");
    tour.visit_rows();
    tour.choose(Word::Options);
    tour.choose(Word::Bindings);
    tour.run("Down Down Down Down Down Down Enter X Esc Esc");
    tour.choose(Word::Save);
    tour.run("Enter Esc");
    tour.choose(Word::Save);
    tour.run("Up Enter Esc Esc Esc +S 15 -S +Left");
    while tour.driver.state().player.angle.0.abs_diff(1 << 15) > 2000 {
        tour.run("1");
    }
    tour.run("-Left E 3 F8 60 +A 90 -A 60 F5 R 60 +D 90 -D 60");
    tour.run("E 3");
    tour.choose(Word::NewGame);
    tour.run("Enter 60");
    for phase in [Started, Ended] {
        tour.driver.core.touch(TouchEvent { finger: 1, phase, position: IVec2::splat(9) }, 1.0);
    }
    tour.run("1");

    let english = String::from_iter(tour.drawn.iter().filter(|it| it.is_ascii_alphabetic()));
    assert_eq!(english, "");
    let unseen = Word::ALL.iter().filter(|&&word| !tour.drawn.contains(&sign(word)));
    let unseen =
        Vec::from_iter(unseen.map(|word| word.key()).filter(|key| !key.starts_with("page_")));
    // These need another level, an old save, jumping, a failure or a window. The tour reaches
    // all the rest.
    let unreached = "hint_use level_cleared whole_game tally_enemies tally_secrets tally_treasure \
        go_on more choose skip door_locked \
        door_needs_switch_or_key door_needs_switch door_stays_shut doorway_blocked secret_found \
        level_changed level_deleted loop_too_long loop_too_many unnamed_trigger \
        replay from_checkpoint from_checkpoint_hint from_start \
        slot_unreadable slot_unreadable_hint \
        minute_ago minutes_ago hour_ago hours_ago day_ago days_ago reference \
        action_jump \
        tap touch_retry touch_jump touch_crouch click_to_look starting_gpu drawing_with \
        screenshot_saved not_saved not_autosaved not_loaded not_started settings_not_saved \
        screenshot_not_saved";
    assert_eq!(unseen.join(" "), unreached);
}

#[test]
fn a_games_words_change_no_state_hash() {
    let [own, english] = [translated(), TestFolder::new()].map(|folder| {
        folder.write("game/levels/hall.toml", &LEVEL_TEXT.replace("angle = 0", "angle = 256"));
        let mut driver = folder.play(LEVEL);
        let state = driver.run("+W 15 -W E 3").state();
        (state.level.toast.clone().unwrap().text, state.state_hash())
    });
    assert_eq!(own, (format!("{}κλειδί", sign(Word::DoorNeedsKey)), english.1));
    assert_eq!(english.0, "This door needs the red key");
}
