//! Tests of choices, checkpoints and playtests.

use twinray_shell::{PadButton, PadEvent};
use twinray_view::View;
use winit::event::TouchPhase::{Ended, Started};

use super::*;
use crate::play::touch::TouchEvent;

/// The hall, whose talker asks a question. The answer goes to the variable `answer`.
fn asking() -> TestFolder {
    let choice = |value| {
        format!(
            "{{ text = 'x', actions = [{{ do = 'set', variable = 'answer', value = {value} }}] }},"
        )
    };
    let folder = TestFolder::new();
    let dialog = format!("['Well?'], choices = [{}]", String::from_iter((1..=3).map(choice)));
    folder.write("game/levels/hall.toml", &HALL.replace(r#"["One.", "Two."]"#, &dialog));
    folder
}

fn answer(driver: &CoreDriver) -> i64 {
    driver.core.presentation.simulation().variable("answer")
}

#[test]
fn the_keys_move_through_the_choices_in_either_view() {
    for view in ["", "V "] {
        let folder = asking();
        assert_eq!(
            answer(folder.play(LEVEL).run(&format!("1 E 3 {view}3 S 3 Down 3 E 3"))),
            3,
            "{view}"
        );
    }
}

#[test]
fn the_d_pad_moves_through_the_choices_and_leaves_the_view_alone() {
    for (button, chosen) in [(PadButton::DPadDown, 2), (PadButton::DPadUp, 3)] {
        let folder = asking();
        let mut driver = folder.play(LEVEL);
        driver.run("1 E 3");
        for state in [ButtonState::Press, ButtonState::Release] {
            driver.core.pad(PadEvent::Button(button, state));
        }
        assert_eq!(answer(driver.run("3 E 3")), chosen);
        assert_eq!(driver.core.presentation.view, View::FirstPerson);
    }
}

#[test]
fn a_tap_or_a_click_picks_the_choice_under_it_and_no_other() {
    for is_touch in [true, false] {
        let folder = asking();
        let mut driver = folder.play(LEVEL);
        driver.core.size = IVec2::new(480, 270);
        driver.run("1 E 3 V 3");
        let mut column = (0..270).map(|y| IVec2::new(240, y));
        let second = column.find(|&it| driver.core.presentation.presenter.choice_at(it) == Some(1));
        for (position, expected) in [(IVec2::new(240, 60), 0), (second.unwrap(), 2)] {
            if is_touch {
                [Started, Ended].into_iter().for_each(|phase| {
                    driver.core.touch(TouchEvent { finger: 1, phase, position }, 1.0);
                });
            } else {
                driver.core.pointer_moved(position);
                driver.run("MouseLeft");
            }
            assert_eq!(answer(driver.run("3")), expected);
        }
    }
}

#[test]
fn a_checkpoint_autosaves_and_the_title_runs_no_logic() {
    let folder = TestFolder::new();
    let trigger = "[[triggers]]\nwhen = 'timer'\nperiod = 5\nactions = [{ do = 'checkpoint' }, { do = 'screen' }]";
    folder.write("game/game.toml", &format!("{MANIFEST}\n{trigger}"));
    let mut title = folder.play("@game");
    let before = title.run("20").core.presentation.presenter.snapshot().angle;
    assert_ne!(title.run("5").core.presentation.presenter.snapshot().angle, before);
    assert_eq!(title.menu(), "Title: New game");
    title.run("Enter Enter 40");
    assert_eq!(folder.play("@game").menu(), "Title: Continue");
}

#[test]
fn a_playtest_lists_variables_and_triggers_and_ends_with_one_key() {
    let folder = TestFolder::new();
    let trigger = "[[triggers]]\nname = 'clock'\nwhen = 'timer'\nperiod = 40\nrepeats = true\nactions = [{ do = 'add', variable = 'n', value = 2 }]";
    folder.write("game/game.toml", &format!("{MANIFEST}\n{trigger}"));
    assert_eq!(folder.play(LEVEL).run("F4 F10").core.requests, []);
    let mut driver = folder.play(&format!("{LEVEL} --playtest"));
    let overlay = driver.run("F4 90").core.playtest.as_ref().unwrap();
    assert!(overlay.is_shown);
    assert_eq!(overlay.lines(), ["Variables", " n = 4", "Triggers", " 0:01 \"clock\" x2"]);
    assert_eq!(driver.run("F10").core.requests, [WindowRequest::Quit]);
}

#[test]
fn the_toast_about_a_loop_of_triggers_is_in_the_games_words_and_has_no_banner() {
    let folder = TestFolder::new();
    let tables = "words.loop_too_long = 'Boucle ({count}) : {triggers}'
        words.unnamed_trigger = 'numéro {number}'
        triggers = [
          { when = 'timer', period = 2, actions = [{ do = 'run', name = 'a' }] },
          { when = 'run', name = 'a', repeats = true, actions = [{ do = 'run', name = 'a' }] },
        ]";
    folder.write("game/game.toml", &format!("{MANIFEST}\n{tables}"));
    let mut driver = folder.play(LEVEL);
    let toast = driver.run("6").state().level.toast.clone().unwrap();
    assert_eq!((&*toast.text, driver.message()), ("Boucle (16384) : numéro 1, \"a\"", ""));
}
