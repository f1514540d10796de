//! Prefabs in files: what they expand to, how they are written, and what is refused.

use glam::IVec2;
use twinray_fixed::{Angle, Rgb};
use twinray_formats::{LoadedLevel, game_schema, game_to_toml, level_schema, level_to_toml};
use twinray_level::*;

use crate::folder::{TempGame, assert_refused};
use crate::rules::HEAD;
use crate::schema::accepts;

/// A level with a door at 4, 1. Its fourteenth line is free for more.
const HALL: &str = r##"format = 2
start = { x = 96, y = 96 }
grid = '''
#########
#...D...#
#.......#
#.......#
#.......#
#########
'''
legend."#" = { wall = "brick" }
legend."." = {}
legend."D" = { door = "door" }
"##;

/// The blocks of TOML in the manual's page.
fn manual() -> Vec<&'static str> {
    let blocks = include_str!("../../../../docs/prefabs.md").split("```toml").skip(1);
    blocks.map(|block| block.split("```").next().unwrap()).collect()
}

/// A game whose third line starts `prefabs`, and whose level ends with `placed`.
fn game(prefabs: &str, placed: &str) -> TempGame {
    let folder = TempGame::with_sample_art();
    folder.paint("sprites/torch.png", [1, 1], |_, _| [9; 4]);
    folder.write("game.toml", format!("{HEAD}{prefabs}"));
    folder.write("levels/hall.toml", format!("{HALL}{placed}"));
    folder
}

fn load(prefabs: &str, placed: &str) -> LoadedLevel {
    game(prefabs, placed).load("").unwrap()
}

fn at(x: i32, y: i32) -> IVec2 {
    IVec2::new(x, y)
}

#[test]
fn the_manuals_prefabs_nest_inherit_turn_and_are_overridden() {
    let [prefabs, placed, more] = manual()[..] else { panic!("the page has three blocks") };
    let LoadedLevel { level, warnings, .. } = load(&format!("{prefabs}{more}"), placed);
    assert_eq!((warnings, level.lighting.mode), (vec![], LightMode::Dynamic));
    let lights = level.lights.iter().map(|it| (&*it.name, it.position, it.radius, it.colour));
    let expected = [
        ("torch@96,224/glow", at(96, 224), 256, Rgb(0xff_b060)),
        ("east/left/glow", at(288, 112), 400, Rgb(0xff_b060)),
        ("east/right/glow", at(288, 208), 256, Rgb(0x60_a0ff)),
    ];
    assert_eq!(Vec::from_iter(lights), expected);
    let [.., guard] = &level.things[..] else { panic!() };
    assert_eq!((level.things.len(), level.emitters.len()), (4, 3));
    assert_eq!(
        (&*guard.name, &*guard.sprite, guard.position, guard.angle),
        ("cellar/guards", "guard", at(160, 160), Angle::QUARTER)
    );
    let spawn = Action::Spawn { name: Some("cellar/guards".into()), revives: false };
    assert_eq!(level.triggers[0].cause, TriggerEvent::Enter { cell: at(2, 1), size: IVec2::ONE });
    assert_eq!(level.triggers[0].actions, [spawn]);
    assert!(accepts(&game_schema(), &format!("{HEAD}{prefabs}{more}")));
    assert!(accepts(&level_schema(), &format!("{HALL}{placed}")));
}

const MACHINE: &str = r#"
[prefabs.machine]
things.lever = { kind = "switch", x = 0, y = 0, door = [1, 0] }
things.walker = { kind = "enemy", x = 0, y = 0, patrol = [[10, -20]], effect = "smoke" }
lights.lamp = { x = 0, y = 0, radius = 99, curve = 1 }
emitters.puff = { effect = "smoke", x = 0, y = 0 }
[prefabs.machine.triggers.pad]
when = "enter"
cell = [-1, -1]
size = [2, 1]
toast = "Hm"
if = [{ not = { is_open = [1, 0] } }]
actions = [
  { do = "if", if = [], then = [{ do = "move_floor", cell = [-2, 0], size = [1, 3], to = 8 }] },
  { do = "teleport", x = -64, y = 0, angle = 0 },
]
"#;

#[test]
fn every_place_turns_with_its_instance() {
    let placed = "instances = [{ prefab = 'machine', x = 288, y = 160, angle = 384 }]";
    let level = load(MACHINE, placed).level;
    assert!(accepts(&game_schema(), &format!("{HEAD}{MACHINE}")));
    assert_eq!(level.things[0].binding.unwrap().door, at(4, 1));
    assert_eq!(level.things[1].patrol, [at(268, 150)]);
    let Trigger { cause, conditions, actions, .. } = &level.triggers[0];
    assert_eq!(*cause, TriggerEvent::Enter { cell: at(3, 2), size: at(1, 2) });
    assert_eq!(*conditions, [Condition::Not(Condition::IsOpen(Some(at(4, 1))).into())]);
    let Some(Action::MoveHeight(_, lift)) = Action::all_in(actions).nth(1) else { panic!() };
    assert_eq!((lift.cell, lift.size), (Some(at(4, 4)), at(3, 1)));
    let angle = Some(Angle::from_512ths(384));
    assert_eq!(actions[1], Action::Teleport { position: at(288, 224), angle });
}

const OVERRIDDEN: &str = r#"
# By the door.
[[instances]]
prefab = "machine"
name = "m"
x = 160
y = 160
overrides.things.lever = { door = [4, 1], x = 8 } # the level's door
overrides.things.walker = { effect = false, hidden = false }
overrides.lights.lamp.curve = false
overrides.triggers.pad = { when = "timer", period = 9, toast = false, if = [], actions = [] }

[[triggers]]
when = "switch"
switch = "m/lever"

[[cutscenes]]
commands = [{ tick = 0, do = "start_emitter", name = "m/puff" }]

[[things]]
sprite = "key"
x = 96
y = 96
"#;

#[test]
fn an_override_has_the_levels_doors_and_can_take_any_value_away() {
    let level = load(MACHINE, OVERRIDDEN).level;
    assert!(accepts(&level_schema(), &format!("{HALL}{OVERRIDDEN}")));
    let [_, lever, walker] = &level.things[..] else { panic!() };
    assert_eq!((lever.binding.unwrap().door, lever.position), (at(4, 1), at(168, 160)));
    assert_eq!((&walker.effect, &level.lights[0].curve), (&None, &None));
    let [own, pad] = &level.triggers[..] else { panic!() };
    assert_eq!(own.cause, TriggerEvent::Switch { thing: 1 });
    assert_eq!((pad.cause, &pad.toast), (TriggerEvent::Timer { period: 9 }, &None));
    assert_eq!(level.cutscenes[0].commands[0].kind, CommandKind::Emit { source: 0, on: true });
}

#[test]
fn a_file_has_only_the_instances_and_keeps_its_comments() {
    let (folder, text) = (game(MACHINE, OVERRIDDEN), format!("{HALL}{OVERRIDDEN}"));
    let LoadedLevel { mut level, rules, .. } = folder.load("").unwrap();
    assert_eq!(level_to_toml(&level, &rules, Some(&text)), text);
    let manifest = format!("{HEAD}# A note.{MACHINE}").replace("format = 1", "format = 2");
    assert_eq!(game_to_toml("", "hall.toml", &rules, Some(&manifest)), manifest);

    let fresh = level_to_toml(&level, &rules, None);
    assert!(fresh.starts_with("format = 2") && !fresh.contains("patrol"), "{fresh}");
    folder.write("game.toml", game_to_toml("", "hall.toml", &rules, None));
    let again = folder.write("levels/hall.toml", fresh).load("").unwrap();
    assert_eq!((&again.level, &again.rules), (&level, &rules));

    level.instances[0].overrides.retain_keys(|key, _| !["x", "hidden", "curve"].contains(&key));
    let expected = text.replace(", x = 8", "").replace(", hidden = false", "");
    let expected = expected.replace("overrides.lights.lamp.curve = false\n", "");
    assert_eq!(level_to_toml(&level, &rules, Some(&text)), expected);
}

#[test]
fn a_static_light_is_baked_unless_an_action_names_it() {
    let prefab = "prefabs.a.lights.lamp = { x = 0, y = 0, radius = 99 }";
    let placed = "instances = [{ prefab = 'a', x = 96, y = 96 }, { prefab = 'a', name = 'b', x = 96, y = 96 }]
        triggers = [{ when = 'start', actions = [{ do = 'switch_light', name = 'b/lamp', on = false }] }]";
    let lights = load(prefab, placed).level.lights;
    assert_eq!(Vec::from_iter(lights.iter().map(Light::is_bakeable)), [true, false]);
}

const POST: &str = "prefabs.a.things.post = { sprite = 'key', x = 0, y = 0 }";

#[test]
fn a_mistake_in_a_prefab_is_refused_at_its_line() {
    for (mistake, message) in [
        (
            "prefabs.b.inherits = 'aa'",
            "4:22: prefabs.b names the prefab \"aa\", but there is none of that name; did you mean \"a\"?",
        ),
        ("prefabs.b.inherits = 'b'", "4:22: prefabs.b makes a prefab contain itself: b > b"),
        (
            "prefabs.a.inherits = 'b'\nprefabs.b.instances = [{ prefab = 'a', x = 0, y = 0 }]",
            "5:35: prefabs.b.instances.0 makes a prefab contain itself: a > b > a",
        ),
        (
            "prefabs.a.lights.post = { x = 0, y = 0, radius = 1 }",
            "4:25: prefabs.a.lights.post is called \"post\", as another part",
        ),
        (
            "prefabs.a.lights.'x/y' = { x = 0, y = 0, radius = 1 }",
            "4:26: prefabs.a.lights.x/y has a name that cannot be used",
        ),
        (
            "prefabs.a.lights.b = { x = 0, y = 0, radius = -1 }",
            "4:47: prefabs.a.lights.b has radius -1",
        ),
        (
            "prefabs.a.lights.b = { x = 99999, y = 0, radius = 1 }",
            "4:28: prefabs.a.lights.b has x 99999; it must be from -65536 to 65536",
        ),
        (
            "prefabs.a.things.b = { kind = 'enemi', x = 0, y = 0 }",
            "4:31: the game has no kind of thing \"enemi\"",
        ),
        (
            "prefabs.a.triggers.b = { when = 'switch', switch = 'post' }",
            "4:43: \"switch\" is only for a level's own trigger",
        ),
        (
            "prefabs.b = { inherits = 'a', overrides.things.pots.lift = 1 }",
            "4:48: prefabs.b.overrides.things.pots names the thing \"pots\", but there is none of that name; did you mean \"post\"?",
        ),
        (
            "prefabs.b = { inherits = 'a', overrides.things.post.lift = 9999 }",
            "4:60: prefabs.b.overrides.things.post has lift 9999",
        ),
    ] {
        assert_refused(
            game(&format!("{POST}\n{mistake}"), "").load(""),
            &format!("game.toml:{message}"),
        );
    }
}

#[test]
fn a_mistake_in_an_instance_is_refused_at_its_line() {
    let part = "in the part \"post\" of the prefab \"a\", the thing";
    for (keys, message) in [
        ("prefab = 'b'", "16:10: the instance names the prefab \"b\"".to_owned()),
        ("prefab = 'a'\nname = 'a/b'", "17:8: the instance needs `name` to be from 1 to 48".into()),
        (
            "prefab = 'a'\noverrides.removed = ['x']",
            "17:21: the instance names the part \"x\"".into(),
        ),
        (
            "prefab = 'a'\noverrides.lights.post = {}",
            "17:25: the instance names the light \"post\"".into(),
        ),
        (
            "prefab = 'a'\noverrides.things.post.tnit = 1",
            "17:23: unknown key \"tnit\" in \"post\"; did you mean \"tint\"?".into(),
        ),
        (
            "prefab = 'a'\noverrides.things.post.drops = 'key'",
            "17:31: the instance has `drops`, which is only for an enemy".into(),
        ),
        ("prefab = 'a'\noverrides.things.post.lift = 9999", format!("17:30: {part} has lift 9999")),
        ("prefab = 'a'\noverrides.things.post.x = 2147483647", format!("17:27: {part} is at")),
        (
            "prefab = 'a'\nname = 'n'\ny = 96\n[[instances]]\nprefab = 'a'\nname = 'n'\nx = 9",
            "19:1: the instance is called \"n\", as another".into(),
        ),
    ] {
        let placed = format!("[[instances]]\nx = 96\n{keys}\ny = 96");
        assert_refused(game(POST, &placed).load(""), &format!("levels/hall.toml:{message}"));
    }
}

#[test]
fn prefabs_past_a_limit_are_refused_before_they_are_expanded() {
    let chain = |count: usize, copies: usize| {
        let link = |at: usize| {
            let inner = if at == 0 { "a".into() } else { format!("p{:02}", at - 1) };
            let instance = format!("{{ prefab = '{inner}', x = 0, y = 0 }},");
            format!("\nprefabs.p{at:02}.instances = [{}]", instance.repeat(copies))
        };
        POST.to_owned() + &String::from_iter((0..count).map(link))
    };
    let placed = |count| {
        format!("instances = [\n{}]", "{ prefab = 'p01', x = 96, y = 96 },\n".repeat(count))
    };
    assert_eq!(load(&chain(15, 1), &placed(1).replace("p01", "p14")).level.things.len(), 1);
    let too_deep = "game.toml:19:37: prefabs.p15.instances.0 makes a chain of more than 16 prefabs";
    assert_refused(game(&chain(16, 1), "").load(""), too_deep);
    // These would be 10^15 things.
    let message = game(&chain(15, 10), "").load("").unwrap_err();
    assert!(
        message.starts_with("game.toml:8:") && message.contains("more than 1000000 values"),
        "{message}"
    );
    let message = game(&chain(2, 10), &placed(9000)).load("").unwrap_err();
    assert!(
        message.starts_with("levels/hall.toml:") && message.contains("1000000 values"),
        "{message}"
    );
    let too_many = "levels/hall.toml:178:1: in the part \"p00@0,0#9/a@0,0#5/post\" of the prefab \"p01\", the thing is one too many";
    assert_refused(game(&chain(2, 10), &placed(164)).load(""), too_many);
}

#[test]
fn converting_keeps_an_instance_only_where_its_prefab_is() {
    let prefab = "prefabs.a.things.b = { kind = 'health', x = 8, y = 0 }";
    let folder = game(prefab, "instances = [{ prefab = 'a', x = 96, y = 96 }]");
    for (file, instances) in
        [("levels/copy.toml", 1), ("away/far/lone.toml", 0), ("levels/room.dat", 0)]
    {
        let report = folder.game_files("").convert(&folder.path(file)).unwrap();
        let level = folder.load(file).unwrap().level;
        assert_eq!((level.instances.len(), level.things.len()), (instances, 1), "{file}");
        assert_eq!(level.things[0].position, at(104, 96));
        assert_eq!(report.warnings.iter().any(|it| it.contains("prefabs")), instances == 0);
    }
}

#[test]
fn a_change_of_rules_that_takes_away_a_part_that_a_cutscene_starts_is_a_problem() {
    let LoadedLevel { level, rules, .. } = load(MACHINE, OVERRIDDEN);
    let mut rules = Rules::clone(&rules);
    rules.prefabs.get_mut("machine").unwrap().emitters.clear();
    let problem = level.validate_against(&rules).unwrap_err().to_string();
    assert!(problem.starts_with("the level names the emitter \"m/puff\""), "{problem}");
}

#[test]
fn names_that_grow_in_each_instance_count_towards_the_limit() {
    let (name, text) = ("n".repeat(48), "{v}".repeat(600));
    let prefabs = format!(
        "[prefabs.{name}]\nvariables = ['v']\ntriggers.t = {{ when = 'start', toast = '{text}' }}"
    );
    let instance = format!("{{ prefab = '{name}', x = 96, y = 96 }},\n");
    let placed = format!("instances = [\n{}]", instance.repeat(1000));
    let message = game(&prefabs, &placed).load("").unwrap_err();
    assert!(message.contains("more than 1000000 values"), "{message}");
}
