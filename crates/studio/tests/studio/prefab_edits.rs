//! Random edits to a level that has prefabs, with no UI. Whatever they do, the files must give back
//! what Studio shows, and undo must give back what it began with.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use glam::IVec2;
use twinray_fixed::{Angle, Random};
use twinray_formats::{GameFiles, game_to_toml, level_to_toml};
use twinray_grid::Rect;
use twinray_level::record::Reference;
use twinray_level::*;
use twinray_studio::document::*;

const GAME: &str = r#"format = 2
first_level = "empty.toml"
[prefabs.torch]
things.post = { sprite = "flame", x = 0, y = 0 }
lights.glow = { x = 9, y = 0, radius = 200, follows = "post" }
emitters.fire = { effect = "smoke", x = 0, y = -20 }
[prefabs.trap]
variables = ["n"]
instances = [{ prefab = "torch", name = "lamp", x = 30, y = 0, angle = 64 }]
things.lever = { kind = "switch", x = 0, y = 0, door = [1, 0] }
things.foe = { kind = "enemy", hidden = true, x = 0, y = 64, patrol = [[20, 20]] }
[prefabs.trap.triggers.pad]
when = "enter"
cell = [0, -1]
size = [2, 1]
toast = "{n}"
actions = [
  { do = "spawn", name = "foe" },
  { do = "add", variable = "n", value = 1 },
  { do = "switch_light", name = "lamp/glow", on = false },
  { do = "teleport", x = -30, y = 10 },
  { do = "open", cell = [1, 0] },
]
"#;

const LEVEL: &str = r#"format = 2
start = { x = 96, y = 96 }
grid = '''
..........
..........
..........
.....D....
..........
..........
..........
..........
'''
legend = { "." = {}, D = { door = "door" } }
things = [{ kind = "switch", x = 300, y = 300 }, { kind = "enemy", name = "boss", x = 200, y = 330 }]
instances = [{ prefab = "trap", name = "a", x = 288, y = 224 }, { prefab = "torch", x = 200, y = 200 }]
triggers = [
  { when = "switch", switch = "a/lever", actions = [{ do = "wake", name = "a/foe" }] },
  { when = "switch", switch = 0, opens = [[5, 3]] },
  { when = "death", thing = "boss", actions = [{ do = "stop_emitter", name = "a/lamp/fire" }] },
]
cutscenes = [{ commands = [{ tick = 0, do = "start_emitter", name = "a/lamp/fire" }] }]
"#;

/// Writes a game into `folder`, and reads it without its art.
fn written(folder: &Path, game: &str, level: &str) -> (Level, Arc<Rules>) {
    std::fs::create_dir_all(folder.join("levels")).unwrap();
    for (file, text) in [("game.toml", game), ("levels/a.toml", level), ("levels/empty.toml", "")] {
        std::fs::write(folder.join(file), text).unwrap();
    }
    let files = GameFiles::open(Some(folder)).unwrap_or_else(|error| panic!("{error}\n{game}"));
    let rules = files.rules().unwrap();
    let level = files.neighbours(&rules).next().map(|it| it.level);
    (level.unwrap_or_else(|| panic!("{:?}", files.load("a.toml").err())), rules)
}

/// Its objects in any order, with the names of what they have the indices of.
fn objects(level: &Level) -> Vec<String> {
    let triggers = level.triggers.iter().map(|trigger| match trigger.cause {
        TriggerEvent::Switch { thing } => {
            let rest = Trigger { cause: TriggerEvent::Run, ..trigger.clone() };
            format!("{:?} {rest:?}", level.things[thing])
        }
        _ => format!("{trigger:?}"),
    });
    let commands = level.cutscenes[0].commands.iter().filter_map(|command| match command.kind {
        CommandKind::Emit { source, .. } => Some(format!("start {:?}", level.emitters[source])),
        _ => None,
    });
    let mut all = Vec::from_iter(triggers.chain(commands));
    all.extend(level.things.iter().map(|it| format!("{it:?}")));
    all.extend(level.lights.iter().map(|it| format!("{it:?}")));
    all.extend(level.emitters.iter().map(|it| format!("{it:?}")));
    all.sort();
    all
}

fn changed(random: &mut Random, mut data: ObjectData, rules: &Rules) -> ObjectData {
    let (name, choice) = (random.pick(&["", "x", "y", "foe"]).to_owned(), random.below(3));
    match (&mut data, choice) {
        (ObjectData::Thing(it), 0) => it.name = name,
        (ObjectData::Thing(it), 1) => it.lift += 1,
        (ObjectData::Thing(it), _) => {
            let new = rules.kinds["barrel"].thing("barrel", it.position);
            *it = Thing { name: it.name.clone(), part: it.part.clone(), ..new };
        }
        (ObjectData::Light(it), 0) => it.name = name,
        (ObjectData::Light(it), _) => (it.radius, it.follows) = (it.radius + 1, None),
        (ObjectData::Emitter(it), 0) => it.name = name,
        (ObjectData::Emitter(it), _) => it.on ^= true,
        (ObjectData::Trigger(it), 0) => {
            (it.cause, it.thing) = (TriggerEvent::Timer { period: 5 }, None);
        }
        (ObjectData::Trigger(it), _) => it.actions.push(Action::Hurt(1)),
        (ObjectData::Instance(it), 0) => it.name = name,
        (ObjectData::Instance(it), 1) => it.angle = Angle::from_512ths(random.within(0..=31) * 16),
        (ObjectData::Instance(it), _) => it.prefab = any_prefab(random, rules),
    }
    data
}

fn any_prefab(random: &mut Random, rules: &Rules) -> String {
    random.pick(&Vec::from_iter(rules.prefabs.keys())).clone()
}

fn any_edit(
    random: &mut Random,
    DocumentContent { level, rules, .. }: &DocumentContent,
) -> Option<Edit> {
    let all = Vec::from_iter(ObjectId::all(level));
    let object = random.pick(&all);
    let mut own = BTreeSet::from_iter((0..3).map(|_| random.pick(&all).whole(level)));
    own.remove(&ObjectId::Start);
    let instance = object.whole(level).instance();
    let cell = IVec2::new(random.within(2..=6), random.within(2..=5));
    let area =
        Rect::from_size(IVec2::new(random.within(2..=5), random.within(2..=4)), IVec2::splat(2));
    let edit = match random.below(18) {
        0..=3 => Edit::Set(object, changed(random, object.data(level)?, rules)),
        4 | 5 => Edit::MoveObject(object, centre_of(cell)),
        6 => Edit::Remove(vec![object]),
        7 => Edit::Prefab(PrefabEdit::Make(own.into_iter().collect())),
        8 => {
            own.remove(&object.whole(level));
            Edit::Prefab(PrefabEdit::AddTo(instance?, own.into_iter().collect()))
        }
        9 => Edit::Prefab(PrefabEdit::Apply(instance?)),
        10 => Edit::Prefab(PrefabEdit::Inherit(instance?)),
        11 => Edit::Prefab(PrefabEdit::Unpack(instance?)),
        12 => Edit::Paste(CopiedRegion::of_area(level, area)?.into(), cell),
        13 => Edit::MoveCells(area, IVec2::ONE),
        14 => Edit::Resize(Rect::new(IVec2::new(random.within(-1..=1), 0), level.cells.size())),
        15 => Edit::Paint(area.iter().collect(), Brush::Kind(TileKind::Open)),
        16 => {
            let prefab = any_prefab(random, rules);
            let instance =
                Instance { name: prefab.clone(), ..Instance::new(prefab, centre_of(cell)) };
            Edit::Add(ObjectData::Instance(instance))
        }
        _ => {
            let (from, mut rules) = (any_prefab(random, rules), Rules::clone(rules));
            let prefab = rules.prefabs.remove(&from)?;
            let to = (random.below(3) > 0 || rules.prefabs.is_empty()).then(|| format!("{from}x"));
            rules.prefabs.extend(to.clone().map(|to| (to, prefab)));
            let renaming = Renaming { table: Reference::Prefab, from, to };
            renaming.follow(&mut rules);
            Edit::Rules(rules.into(), vec![renaming])
        }
    };
    Some(match instance {
        Some(index) if edit.is_to_parts_of(index, level) && random.below(2) == 0 => {
            Edit::InPrefab(index, edit.into())
        }
        _ => edit,
    })
}

#[test]
fn the_files_give_back_any_edits_and_undo_takes_them_back() {
    let (folder, mut done) = (tempfile::tempdir().unwrap(), BTreeSet::new());
    let (level, rules) = written(folder.path(), GAME, LEVEL);
    let first = DocumentContent { level, rules, manifest: GameInfo::default(), shift: IVec2::ZERO };
    for seed in 0..6 {
        let (mut random, mut document) = (Random::new(seed), Document::new(first.clone()));
        let (mut game, mut text) = (GAME.to_owned(), LEVEL.to_owned());
        for _ in 0..25 {
            let Some(edit) = any_edit(&mut random, document.content()) else { continue };
            let shown = format!("seed {seed}: {:.300}", format!("{edit:?}"));
            // The editor commits whatever an edit that was refused has left.
            if document.apply(edit).and(document.commit()).is_ok() {
                done.extend(document.next_steps()[0]);
            }
            let DocumentContent { level, rules, .. } = &document.for_saving();
            game = game_to_toml("", "empty.toml", rules, Some(&game));
            text = level_to_toml(level, rules, Some(&text));
            let (mut read, read_rules) = written(folder.path(), &game, &text);
            read.variable_prefix.clone_from(&level.variable_prefix);
            read.expand_prefabs(rules).unwrap();
            assert_eq!(read_rules.prefabs, rules.prefabs, "{shown}");
            assert_eq!(
                (objects(&read), &read.instances),
                (objects(level), &level.instances),
                "{shown}"
            );
        }
        while document.undo() {}
        assert!(*document.content() == first, "seed {seed}");
    }
    let wanted = ["making a prefab", "changing a prefab", "unpacking", "pasting", "resizing"];
    assert!(wanted.iter().all(|label| done.contains(label)), "{done:?}");
}

#[test]
fn only_the_whole_of_a_group_that_logic_uses_becomes_a_prefab() {
    let pair = LEVEL.replace(r#"{ kind = "switch", x"#, r#"{ kind = "switch", name = "boss", x"#);
    let (level, rules) = written(tempfile::tempdir().unwrap().path(), GAME, &pair);
    let content =
        DocumentContent { level, rules, manifest: GameInfo::default(), shift: IVec2::ZERO };
    let make = |things: &[usize]| {
        let objects = things.iter().map(|&it| ObjectId::Thing(it)).collect();
        Document::new(content.clone()).apply(Edit::Prefab(PrefabEdit::Make(objects))).is_ok()
    };
    assert_eq!([make(&[1]), make(&[0, 1])], [false, true]);
}
