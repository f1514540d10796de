use glam::IVec2;
use twinray_effects::{Curve, CurveKey};
use twinray_fixed::{Angle, Fixed};
use twinray_level::*;

use crate::folder::{TempGame, assert_refused};

pub(crate) const SCRIPT: &str = include_str!("../samples/script-v1.toml");

fn sample() -> Level {
    let loaded = TempGame::with_sample_art().level(SCRIPT).unwrap();
    assert_eq!(loaded.warnings, Vec::<String>::new());
    loaded.level
}

#[test]
fn the_format_1_sample_gives_its_doors_things_and_emitters() {
    let level = sample();
    assert_eq!(
        (level.music.as_deref(), level.next_level.as_deref()),
        (Some("keep_theme"), Some("cellar.dat"))
    );
    let latches = [3, 6].map(|x| match &level.tile(IVec2::new(x, 1)).unwrap().kind {
        TileKind::Door { latch, .. } => (latch.lock.as_deref(), latch.closes_after),
        other => panic!("{other:?}"),
    });
    assert_eq!(latches, [(None, Some(240)), (Some("red"), None)]);
    assert_eq!(level.tile(IVec2::new(7, 1)).unwrap().floor, None);

    let [hound, lever, hermit] = &level.things[..] else { panic!() };
    assert_eq!((&*hound.sprite, hound.from_difficulty), ("hound", Difficulty::Normal));
    assert_eq!((hound.drops.as_deref(), hound.effect.as_deref()), (Some("red_key"), Some("smoke")));
    assert_eq!(hound.patrol, [IVec2::new(300, 96), IVec2::new(350, 96)]);
    assert_eq!((&*lever.name, &*lever.sprite), ("lever", "switch"));
    assert_eq!((hermit.dialog.as_deref(), &*hermit.sprite), (Some("hermit"), "hermit"));

    let (effect, name, position) = ("smoke".into(), "vent".into(), IVec2::new(200, 96));
    assert_eq!(
        level.emitters,
        [PlacedEffect {
            effect,
            name,
            position,
            lift: 8,
            angle: Angle(1 << 13),
            on: false,
            ..PlacedEffect::default()
        }]
    );
    let key = CurveKey {
        time: Fixed::HALF,
        value: Fixed(1 << 14),
        spread: Fixed(1 << 13),
        slope: Some(Fixed(-1 << 16)),
    };
    assert_eq!(level.lights[0].curve.as_ref().unwrap().keys[1], key);
    assert_eq!(
        level.ebln.spare_bytes,
        [SpareBytes { record: "sprite".into(), index: 0, bytes: vec![0, 7] }]
    );
}

#[test]
fn the_format_1_sample_gives_its_dialogs_and_triggers() {
    let level = sample();
    let pages = vec!["Mind the dog.".into(), "It has\nthe key.".into()];
    assert_eq!(
        level.dialogs["hermit"],
        Dialog { speaker: "The hermit".into(), pages, ..Dialog::default() }
    );
    let entering = Trigger {
        cause: TriggerEvent::Enter { cell: IVec2::new(6, 1), size: IVec2::new(2, 1) },
        repeats: true,
        opens: vec![IVec2::new(3, 1)],
        toast: Some("Something stirs".into()),
        dialog: Some("hermit".into()),
        cutscene: Some(1),
        ends_level: true,
        ..Trigger::default()
    };
    let pulling = Trigger { cutscene: Some(0), ..Trigger::new(TriggerEvent::Switch { thing: 1 }) };
    assert_eq!(level.triggers, [entering, pulling, Trigger::new(TriggerEvent::KillAll)]);
}

#[test]
fn the_format_1_sample_gives_its_cutscenes() {
    let opening = &sample().cutscenes[0];
    assert_eq!((&*opening.name, opening.autoplay), ("opening", true));
    assert_eq!(opening.strings, ["Ночь.\nNight.", "bell.wav"]);
    let eases = [Curve::ease_in_out(), Curve::line(Fixed::ZERO, Fixed::ONE)];
    assert!(opening.commands.iter().filter_map(|command| command.ease.as_ref()).eq(&eases));
    assert_eq!(
        Vec::from_iter(opening.commands.iter().map(|one| (one.tick, one.kind.clone()))),
        [
            (0, CommandKind::Move { to: IVec2::new(160, 96), duration: 120 }),
            (0, CommandKind::Pan { to: Angle::from_512ths(64), duration: 60 }),
            (0, CommandKind::ShowSubtitle { string: 0, duration: 90 }),
            (10, CommandKind::Wait { duration: 30 }),
            (60, CommandKind::HideSubtitle),
            (60, CommandKind::Fade { darkness: 16, duration: 30 }),
            (60, CommandKind::Sound { string: Some(1), looping: true }),
            (70, CommandKind::Sound { string: None, looping: false }),
            (70, CommandKind::Emit { source: 0, on: true }),
            (80, CommandKind::Emit { source: 0, on: false }),
            (90, CommandKind::ChangeRoom { transition: 0 }),
            (120, CommandKind::End),
        ]
    );
}

#[test]
fn a_cutscene_with_no_end_ends_when_all_its_commands_have() {
    let commands = &sample().cutscenes[1].commands;
    assert_eq!(commands[1].kind, CommandKind::ShowSubtitle { string: 2, duration: 50 });
    assert_eq!(commands[2..], [Command::new(30 + 50, CommandKind::End)]);
}

#[test]
fn text_that_spans_lines_is_the_same_with_any_line_ending() {
    let windows = format!("\u{feff}{}", SCRIPT.replace('\n', "\r\n"));
    assert_eq!(TempGame::with_sample_art().level(windows).unwrap().level, sample());
}

#[test]
#[expect(clippy::too_many_lines, reason = "it is one table of cases")]
fn a_mistake_in_a_script_gives_its_line_and_what_to_do() {
    let folder = TempGame::with_sample_art();
    let long = format!("\"{}\"", "a".repeat(2001));
    for (right, wrong, message) in [
        (
            "kind = \"hound\"",
            "kind = \"hond\"",
            "the game has no kind of thing \"hond\"; did you mean \"hound\"?",
        ),
        (
            "lock = \"red\"",
            "lock = \"redd\"",
            "the tile names the key \"redd\", but there is none of that name; did you mean \"red\"?",
        ),
        ("closes_after = 240", "closes_after = 65536", "the tile has closes_after 65536"),
        ("[350, 96]", "[350, 960]", "the thing needs `patrol` to be places inside the grid"),
        (
            "name = \"lever\"",
            "patrol = [[1, 1]]\nname = \"lever\"",
            "\"patrol\" is only for an enemy",
        ),
        ("name = \"lever\"", "drops = \"key\"\nname = \"lever\"", "\"drops\" is only for"),
        (
            "name = \"lever\"",
            "dialog = \"hermit\"\nname = \"lever\"",
            "\"dialog\" is only for a talker",
        ),
        ("drops = \"red_key\"", "drops = \"tree\"", "the thing names the pickup \"tree\""),
        ("effect = \"smoke\"\n\n", "effect = \"smok\"\n\n", "the thing names the effect \"smok\""),
        ("effect = \"smoke\"\nx", "effect = \"smok\"\nx", "the emitter names the effect \"smok\""),
        ("x = 200", "x = 2000", "the emitter is at [2000, 96], outside"),
        (
            "dialog = \"hermit\"\nx",
            "dialog = \"hermet\"\nx",
            "the thing names the dialog \"hermet\"",
        ),
        (
            "dialog = \"hermit\"\nc",
            "dialog = \"hermet\"\nc",
            "the trigger names the dialog \"hermet\"",
        ),
        ("\"Mind the dog.\"", &long, "the dialog has more than 2000 characters in `pages`"),
        (
            "cell = [6, 1]",
            "cell = [9, 1]",
            "the trigger has `cell` [9, 1], which is outside the grid",
        ),
        ("size = [2, 1]", "size = [2147483647, 1]", "the trigger has size 2147483647"),
        ("size = [2, 1]", "size = [4, 1]", "the trigger needs `size` to be small enough"),
        (
            "opens = [[3, 1]]",
            "opens = [[2, 1]]",
            "the trigger names cell [2, 1], which is not a door",
        ),
        (
            "switch = \"lever\"",
            "switch = \"leaver\"",
            "no thing has name = \"leaver\"; did you mean \"lever\"?",
        ),
        (
            "switch = \"lever\"",
            "switch = 0",
            "the trigger needs `switch` to be a thing of the kind",
        ),
        ("cutscene = 0", "cutscene = 2", "the trigger refers to cutscene 2"),
        ("cutscene = 0", "cell = [1, 1]", "\"cell\" is only for when = \"enter\""),
        (
            "next_level = \"c",
            "next_level = \"../c",
            "the level needs `next_level` to be the name of a file",
        ),
        ("time = 0.5", "time = 0", "the light has a mistake in `curve`"),
        ("do = \"pan\"", "do = \"pans\"", "\"do\" cannot be \"pans\"; did you mean \"pan\"?"),
        (
            "do = \"hide_subtitle\"",
            "do = \"hide_subtitle\", x = 1",
            "\"x\" is only for do = \"move\"",
        ),
        (
            "do = \"move\", x = 160",
            "do = \"move\", x = 10",
            "the command is in cell [0, 1], where a body cannot stand",
        ),
        (
            "tick = 10, do = \"subtitle\", text = 2",
            "tick = 10, do = \"subtitle\", text = 3",
            "\"text\" must be text",
        ),
        ("tick = 80", "tick = 8", "the command is due at tick 8, before the previous one"),
        ("transition = 0", "transition = 1", "the command refers to transition 1"),
        ("\"bell.wav\"", "\"a/bell.wav\"", "the command needs `name` to be the name of a file"),
        (
            "text = 2",
            &format!("text = {long}"),
            "the command has more than 2000 characters in `text`",
        ),
    ] {
        let line = SCRIPT[..SCRIPT.find(right).unwrap()].matches('\n').count() + 1;
        let refused = folder.level(SCRIPT.replacen(right, wrong, 1));
        assert!(
            refused.as_ref().is_err_and(|text| text.contains(message)),
            "{:?}\n{message}",
            refused.err()
        );
        assert_refused(refused, &format!("a.toml:{line}:"));
    }
}
