//! Monkey tests, which click, drag and type at random. The harness checks every frame.

use glam::Vec2;
use imgui::{Key, StyleColor};
use twinray_fixed::Random;
use twinray_formats::{GameFiles, builtin_rules, game_to_toml, level_to_toml};
use twinray_level::record::{Choice, Reflect};
use twinray_level::{Action, CommandKind, Condition, Level, Rules, Trigger};

use super::{WidgetDriver, curves, particles, rules, timeline};

const TYPED: [&str; 9] = ["0", "-1", "1", "0.5", "77", "999999999999", "-1e30", "", "я##"];

/// A random point, usually on something that is drawn, so that few gestures are wasted.
fn target<T>(user: &mut WidgetDriver<T>, random: &mut Random) -> Vec2 {
    let size = Vec2::from(user.context().io().display_size);
    let places = match random.below(6) {
        0 => Vec::new(),
        1 => user.shapes([0.0, 0.0, 0.0, 0.7]),
        2 => user.styled(StyleColor::Button),
        3 => user.styled(StyleColor::FrameBg),
        _ => user.text_places(),
    };
    let anywhere = size * Vec2::from([0; 2].map(|_| random.below(1000) as f32)) / 1000.0;
    if places.is_empty() { anywhere } else { random.pick(&places).centre() }
}

/// Runs the monkey once for each seed, and returns the final values.
fn run_monkey<T: Clone>(
    seeds: u64,
    make_default: impl Fn(&mut Random) -> WidgetDriver<T>,
) -> Vec<T> {
    let (mut steps, mut values) = (0, Vec::new());
    for seed in 0..seeds {
        println!("seed {seed}");
        let random = &mut Random::new(seed);
        let mut user = make_default(random);
        for _ in 0..80 {
            let place = target(&mut user, random);
            let reach = random.pick(&[20, 200, 5000]);
            let way = Vec2::from([0; 2].map(|_| random.within(-reach..=reach) as f32));
            match random.below(12) {
                0..=4 => user.click(place),
                5..=7 => user.drag(place, place + way),
                8 | 9 => user.enter(place, random.pick(&TYPED)),
                10 => user.right_click(place),
                _ if random.one_in(2) => user.scroll(way.y / 100.0),
                _ => user.keys(&[random.pick(&[Key::Escape, Key::Tab, Key::Enter])]),
            }
        }
        steps += user.state.steps as u64;
        values.push(user.value().clone());
    }
    assert!(steps > 4 * seeds, "only {steps} gestures changed anything");
    values
}

/// Saves a game, and checks that it opens as it was.
fn assert_kept(level: &Level, rules: &Rules) {
    let folder = tempfile::tempdir().unwrap();
    let write = |file, text: String| std::fs::write(folder.path().join(file), text).unwrap();
    std::fs::create_dir(folder.path().join("levels")).unwrap();
    write("game.toml", game_to_toml("Test", "level.toml", rules, None));
    write("levels/level.toml", level_to_toml(level, rules, None));
    let game_files = GameFiles::open(Some(folder.path())).unwrap();
    assert_eq!(*game_files.rules().unwrap(), *rules);
    assert_eq!(game_files.load("level.toml").unwrap().level.cutscenes, level.cutscenes);
}

#[test]
fn nothing_makes_a_curve_invalid() {
    run_monkey(8, |_| curves::hill());
}

#[test]
fn nothing_makes_a_gradient_invalid() {
    run_monkey(6, |_| curves::flag());
}

#[test]
fn nothing_makes_an_effect_invalid() {
    for effect in run_monkey(4, |_| particles::fountain()) {
        let mut rules = Rules::clone(&builtin_rules());
        rules.effects.insert("unused".into(), effect);
        assert_kept(&timeline::level_with(&[], 1), &rules);
    }
}

#[test]
fn nothing_makes_the_rules_invalid() {
    let all = run_monkey(8, |random| {
        let (mut user, _) = rules::editor(rules::rules_with(Some("a")));
        user.click_on(random.pick(&["Player", "Weapons", "Enemies", "Pickups", "Props"]));
        user
    });
    all.iter().for_each(|rules| assert_kept(&timeline::level_with(&[], 1), rules));
}

#[test]
fn nothing_makes_an_action_or_a_condition_invalid() {
    /// Every eighth variant of `T` from `first` on, as it is when it has just been added.
    fn some<T: Choice + Reflect>(first: usize) -> Vec<T> {
        let words = T::blank().words().iter().skip(first).step_by(8);
        Vec::from_iter(words.map(|word| {
            let mut value = T::blank();
            value.choose(word);
            value
        }))
    }
    let first = std::cell::Cell::new(0);
    let all = run_monkey(8, |_| {
        let (mut rules, first) = (rules::rules_with(Some("a")), first.replace(first.get() + 1));
        let (actions, conditions) = (some::<Action>(first), some::<Condition>(first));
        let branch = Action::If { conditions, then: Vec::new(), otherwise: Vec::new() };
        rules
            .triggers
            .push(Trigger { actions: [actions, vec![branch]].concat(), ..Trigger::default() });
        let (mut user, _) = rules::editor(rules);
        user.click_on("Triggers");
        user
    });
    all.iter().for_each(|rules| assert_kept(&timeline::level_with(&[], 1), rules));
}

#[test]
fn nothing_makes_a_cutscene_invalid() {
    let commands = [
        (0, timeline::MOVE),
        (0, CommandKind::Wait { duration: 20 }),
        (10, CommandKind::Sound { string: None, looping: false }),
        (10, CommandKind::Fade { darkness: 3, duration: 0 }),
        (50, CommandKind::End),
        (60, CommandKind::Emit { source: 1, on: false }),
    ];
    let all = run_monkey(10, |_| timeline::editor(timeline::level_with(&commands, 120)).0);
    all.iter().for_each(|level| assert_kept(level, &builtin_rules()));
}
