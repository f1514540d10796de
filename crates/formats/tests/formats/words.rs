//! `[words]`.

use twinray_formats::{builtin_rules, game_to_toml};
use twinray_level::{Rules, Word};

use crate::folder::{MINIMAL_LEVEL, TempGame, assert_refused};

fn game(text: &str) -> TempGame {
    let folder = TempGame::with_sample_art();
    folder.write("game.toml", text).write("levels/a.toml", MINIMAL_LEVEL);
    folder
}

#[test]
fn only_the_words_that_differ_are_written_and_they_read_back() {
    let mut rules = Rules::clone(&builtin_rules());
    rules.words.set(Word::DoorNeedsKey, "{key}が必要だ");
    rules.words.set(Word::EasyHint, "");
    rules.words.controls.insert("Space".into(), "Пробел".into());
    let text = game_to_toml("", "a.toml", &rules, None);
    assert!(text.starts_with("format = 2\n") && !text.contains("you_died"), "{text}");
    let words = game(&text).load("").unwrap().rules.words.clone();
    assert_eq!(words, rules.words);
    assert_eq!(words.fill(Word::DoorNeedsKey, &[("key", &"{key}鍵")]), "{key}鍵が必要だ");
}

#[test]
fn the_label_of_a_control_has_the_same_limit_as_other_text() {
    let with_label = |length| {
        let label = "x".repeat(length);
        game(&format!("format = 2\nfirst_level = 'a.toml'\n[words.controls]\nE = '{label}'"))
            .load("")
    };
    with_label(2000).unwrap();
    assert_refused(with_label(2001), "game.toml:4:5: words.controls has more than 2000 characters");
}

#[test]
fn a_wrong_key_placeholder_or_control_is_refused_with_the_right_one() {
    for (line, start) in [
        (
            "you_dead = 'x'",
            "game.toml:4:1: unknown key \"you_dead\" in \"words\"; did you mean \"you_died\"?",
        ),
        (
            "door_needs_key = 'x {kay}'",
            "game.toml:4:18: words has {kay} in `door_needs_key`, which has only {key}",
        ),
        (
            "paused = '{score}'",
            "game.toml:4:10: words has {score} in `paused`, which has no placeholders",
        ),
        (
            "controls.space = 'x'",
            "game.toml:4:10: unknown key \"space\" in \"controls\"; did you mean \"Space\"?",
        ),
    ] {
        assert_refused(
            game(&format!("format = 2\nfirst_level = 'a.toml'\n[words]\n{line}")).load(""),
            start,
        );
    }
}

#[test]
fn the_manual_gives_every_word_in_full() {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/words.md"))
        .unwrap();
    for word in Word::ALL {
        let row = format!("| `{}` | {} |", word.key(), word.english());
        assert!(page.contains(&row), "docs/words.md needs the row {row}");
    }
    assert_eq!(page.matches("\n| `").count(), Word::ALL.len());
}
