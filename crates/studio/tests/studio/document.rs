//! Tests of the document and its undo history, with no UI.

use std::sync::Arc;

use glam::IVec2;
use proptest::prelude::*;
use twinray_fixed::{Fixed, Rgb};
use twinray_formats::builtin_rules;
use twinray_grid::{Grid, Rect, Side};
use twinray_level::record::Reference;
use twinray_level::*;
use twinray_studio::document::{CopiedRegion, *};

fn at(x: i32, y: i32) -> IVec2 {
    IVec2::new(x, y)
}

fn wall() -> TileKind {
    TileKind::Wall { faces: std::array::from_fn(|_| "brick".into()), push: None }
}

fn door() -> TileKind {
    TileKind::Door {
        texture: "door".into(),
        jamb: None,
        open: Fixed::ZERO,
        latch: DoorLock::default(),
    }
}

fn portal() -> TileKind {
    TileKind::Portal { texture: "portal".into() }
}

fn paint(cells: &[IVec2], body: TileKind) -> Edit {
    Edit::Paint(cells.into(), Brush::Kind(body))
}

fn thing(kind: &str, cell: IVec2) -> Thing {
    builtin_rules().kinds[kind].thing(kind, centre_of(cell))
}

fn link(cell: IVec2) -> Edit {
    Edit::Link(Transition { cell, target: "b.toml".into(), arrival: Pose::default(), fade: true })
}

fn empty(side: i32) -> Document {
    let start = Pose { position: centre_of(at(1, 1)), ..Pose::default() };
    let level = Level::new(Grid::from_fn(IVec2::splat(side), |_| 0), vec![Tile::default()], start);
    let (rules, manifest) = (builtin_rules(), GameInfo::default());
    Document::new(DocumentContent { level, rules, manifest, shift: IVec2::ZERO })
}

fn step(document: &mut Document, edit: Edit) {
    document.apply(edit).unwrap();
    document.commit().unwrap();
}

/// A 12×12 level with one of every kind of link.
fn linked_document() -> Document {
    let mut document = empty(12);
    let binding = Some(DoorBinding { door: at(5, 5), key_opens: false });
    let trigger =
        Trigger { opens: vec![at(5, 5)], ..Trigger::new(TriggerEvent::Switch { thing: 1 }) };
    let (effect, name) = ("smoke".into(), "vent".into());
    let source = PlacedEffect { effect, name, position: at(300, 90), ..PlacedEffect::default() };
    let actions = [
        CommandKind::Move { to: centre_of(at(3, 8)), duration: 10 },
        CommandKind::Emit { source: 0, on: true },
        CommandKind::ChangeRoom { transition: 0 },
        CommandKind::ChangeRoom { transition: 1 },
        CommandKind::End,
    ];
    let commands = actions.map(|action| Command::new(0, action)).into();
    for edit in [
        paint(&[at(5, 5)], door()),
        paint(&[at(8, 2), at(8, 4)], portal()),
        link(at(8, 2)),
        link(at(8, 4)),
        Edit::Add(ObjectData::Thing(thing("enemy", at(2, 6)))),
        Edit::Add(ObjectData::Thing(Thing { binding, ..thing("switch", at(4, 4)) })),
        Edit::Add(ObjectData::Trigger(trigger)),
        Edit::Add(ObjectData::Emitter(source)),
        Edit::Add(ObjectData::Light(Light::new(at(200, 200), 200))),
        Edit::Cutscene(0, Cutscene { name: "intro".into(), commands, ..Cutscene::default() }),
    ] {
        step(&mut document, edit);
    }
    Document::new(document.content().clone())
}

/// An arbitrary edit of `content`, generated from numbers.
fn any_edit(content: &DocumentContent, (kind, a, b, n): (u8, IVec2, IVec2, usize)) -> Edit {
    let (level, area) = (&content.level, Rect::between(a, b));
    let objects = Vec::from_iter(ObjectId::all(level));
    let object = objects[n % objects.len()];
    let push = Some(Push { toward: Side::ALL[n % 4], cells: 2, offset: Fixed::ZERO });
    let pushed = TileKind::Wall { faces: std::array::from_fn(|_| "moss".into()), push };
    let body = [wall(), door(), portal(), TileKind::Open][n % 4].clone();
    match kind {
        0 => paint(&shapes::line(a, b), body),
        1 => paint(&shapes::outline(area), body),
        2 => Edit::Paint(
            shapes::flood_fill(level, a, |one, other| one == other),
            Brush::Floor(Some("grass".into())),
        ),
        3 => Edit::Paint(area.iter().collect(), Brush::Sky),
        4 => paint(&[a], pushed),
        5 => Edit::Add(ObjectData::Thing(thing(["enemy", "switch", "key"][n % 3], a))),
        6 => Edit::Add(ObjectData::Light(Light::new(centre_of(a), n as i32))),
        7 => Edit::Add(ObjectData::Trigger(Trigger::new(TriggerEvent::Enter {
            cell: a,
            size: area.size(),
        }))),
        8 => Edit::MoveObject(object, centre_of(a)),
        9 => Edit::Remove(objects.into_iter().step_by(2 + n % 3).collect()),
        10 => link(a),
        11 => Edit::Unlink(a),
        12 => Edit::Clear(area),
        13 => Edit::MoveCells(area, at(n as i32 % 5 - 2, n as i32 % 3 - 1)),
        14 => CopiedRegion::of_area(level, area)
            .map_or(link(a), |clip| Edit::Paste(Arc::new(clip), b - 2)),
        15 => Edit::Resize(Rect { min: a / 3 - 1, max: b + 6 }),
        16 => Edit::settings(level, |it| (it.lighting.ambient, it.sky) = (Rgb(n as u32), None)),
        17 => Edit::RemoveCutscene(0),
        18 => {
            let dialog = Dialog { pages: vec![n.to_string()], ..Dialog::default() };
            Edit::Dialogs([(format!("talk{}", n % 2), dialog)].into(), Vec::new())
        }
        20.. => {
            let planes =
                [Planes::One(Plane::Floor), Planes::One(Plane::Ceiling), Planes::Both][n % 3];
            let height = (n as i32 - 250) * [1, 10][n % 2];
            let changes = [
                HeightChange::By(planes, height),
                HeightChange::To(planes, height),
                HeightChange::FloorWithHeadroom(height),
            ];
            Edit::Paint(area.iter().collect(), Brush::Height(changes[usize::from(kind - 20)]))
        }
        _ => {
            let mut rules = Rules::clone(&content.rules);
            rules.kinds.get_mut("enemy").unwrap().lift = n as i32;
            Edit::Rules(rules.into(), Vec::new())
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_edits_stay_valid_and_undo_and_redo_pass_through_every_document(
        transactions in prop::collection::vec(
            prop::collection::vec((0..23_u8, (-1..13, -1..13), (-1..13, -1..13), 0..500_usize), 1..4),
            1..25,
        ),
    ) {
        let mut document = linked_document();
        let mut seen = vec![document.content().clone()];
        for transaction in transactions {
            for (kind, a, b, n) in transaction {
                let edit = any_edit(document.content(), (kind, a.into(), b.into(), n));
                document.apply(edit).ok();
            }
            document.commit().ok();
            prop_assert_eq!(document.content().validate().err(), None);
            seen.push(document.content().clone());
            seen.dedup();
            prop_assert_eq!(document.steps(), seen.len() - 1);
        }
        for earlier in seen.iter().rev().skip(1) {
            prop_assert!(document.undo() && document.content() == earlier);
        }
        prop_assert!(!document.undo());
        for later in &seen[1..] {
            prop_assert!(document.redo() && document.content() == later);
        }
        prop_assert!(!document.redo());
    }
}

#[test]
fn a_transaction_that_changes_nothing_adds_no_undo_step() {
    let mut document = linked_document();
    let home = document.level().things[0].position;
    for edit in [Edit::MoveObject(ObjectId::Thing(0), at(500, 500)), paint(&[at(9, 9)], wall())] {
        document.apply(edit).unwrap();
    }
    document.apply(Edit::MoveObject(ObjectId::Thing(0), home)).unwrap();
    step(&mut document, paint(&[at(9, 9)], TileKind::Open));
    assert_eq!((document.steps(), document.content()), (0, linked_document().content()));
}

#[test]
fn history_grows_with_the_edits_and_not_with_the_level() {
    let cost = |side: i32, crowd: usize| {
        let mut content = empty(side).content().clone();
        content.level.things = (0..crowd).map(|n| Thing::new("tree", at(n as i32, 9))).collect();
        let mut document = Document::new(content);
        step(&mut document, paint(&shapes::line(at(3, 3), at(30, 20)), wall()));
        step(&mut document, Edit::Remove(vec![ObjectId::Thing(0), ObjectId::Thing(crowd - 1)]));
        document.history_bytes()
    };
    assert_eq!(cost(1024, 2000), cost(32, 4));
    assert!(cost(32, 4) < 4096);
}

#[test]
fn hundreds_of_steps_can_be_undone() {
    let mut document = empty(32);
    (0..300).for_each(|n| step(&mut document, paint(&[at(2 + n % 30, 2 + n / 30)], wall())));
    assert_eq!(std::iter::from_fn(|| document.undo().then_some(())).count(), 300);
    assert_eq!(document.content(), empty(32).content());
}

#[test]
fn painting_over_a_portal_removes_and_renumbers_what_refers_to_it() {
    let mut document = linked_document();
    step(&mut document, paint(&[at(8, 2)], wall()));
    let level = document.level();
    assert_eq!(Vec::from_iter(level.transitions.iter().map(|exit| exit.cell)), [at(8, 4)]);
    let actions =
        Vec::from_iter(level.cutscenes[0].commands.iter().map(|command| command.kind.clone()));
    assert_eq!(actions[2..], [CommandKind::ChangeRoom { transition: 0 }, CommandKind::End]);
}

#[test]
fn links_follow_what_is_moved_or_renumbered_and_go_with_what_is_deleted() {
    let mut document = linked_document();
    step(&mut document, Edit::MoveCells(Rect::between(at(5, 5), at(5, 5)), at(1, 2)));
    step(&mut document, Edit::Remove(vec![ObjectId::Thing(0)]));
    let level = document.level();
    assert_eq!(level.things[0].binding.unwrap().door, at(6, 7));
    assert_eq!(
        (level.triggers[0].cause, &*level.triggers[0].opens),
        (TriggerEvent::Switch { thing: 0 }, &[at(6, 7)][..])
    );
    step(&mut document, paint(&[at(6, 7)], TileKind::Open));
    assert!(
        document.level().things[0].binding.is_none()
            && document.level().triggers[0].opens.is_empty()
    );
    step(&mut document, Edit::Remove(vec![ObjectId::Thing(0)]));
    assert_eq!(document.level().triggers, []);
}

#[test]
fn painting_skips_the_start_and_a_paste_over_it_is_rolled_back() {
    let mut document = linked_document();
    let refusal = document.apply(paint(&shapes::line(at(0, 1), at(2, 1)), wall())).unwrap_err();
    assert_eq!(refusal, "cell 1, 1 must stay clear: the player starts there");
    document.commit().unwrap();
    let bodies = [0, 1, 2].map(|x| document.level().tile(at(x, 1)).unwrap().kind.clone());
    assert_eq!(bodies, [wall(), TileKind::Open, wall()]);

    let before = document.content().clone();
    let clip = CopiedRegion::of_area(document.level(), Rect::between(at(0, 1), at(0, 1))).unwrap();
    document.apply(Edit::Paste(Arc::new(clip), at(1, 1))).unwrap();
    assert!(document.commit().unwrap_err().starts_with("the start is in cell"));
    assert_eq!((document.steps(), document.content()), (1, &before));
}

#[test]
fn a_stored_bake_goes_in_the_step_that_makes_it_stale() {
    let mut content = linked_document().content().clone();
    content.level.ebln.lightmap = Some(bake_cells(&content.level));
    let mut document = Document::new(content);
    let is_baked = |document: &Document| document.level().ebln.lightmap.is_some();
    step(&mut document, Edit::MoveObject(ObjectId::Thing(0), at(99, 400)));
    assert!(is_baked(&document));
    let ambient = Edit::settings(document.level(), |level| level.lighting.ambient = Rgb(9));
    for edit in
        [paint(&[at(3, 3)], wall()), Edit::MoveObject(ObjectId::Light(0), at(9, 9)), ambient]
    {
        step(&mut document, edit);
        assert!(!is_baked(&document) && document.undo() && is_baked(&document));
    }
}

#[test]
fn resizing_moves_everything_together() {
    let mut document = linked_document();
    step(&mut document, Edit::Resize(Rect { min: at(-2, 0), max: at(7, 12) }));
    let level = document.level();
    assert_eq!((level.cells.size(), level.start.position), (at(9, 12), centre_of(at(3, 1))));
    assert_eq!(
        (&level.tile(at(7, 5)).unwrap().kind, level.things[1].binding.unwrap().door),
        (&door(), at(7, 5))
    );
    assert_eq!(level.transitions, []);
    assert_eq!(
        level.cutscenes[0].commands[0].kind,
        CommandKind::Move { to: centre_of(at(5, 8)), duration: 10 }
    );
}

#[test]
fn things_follow_their_kind_when_it_is_renamed_and_restyled() {
    let mut document = linked_document();
    let mut rules = Rules::clone(&document.content().rules);
    rules.kinds.get_mut("enemy").unwrap().tint = Rgb(0xff_0000);
    step(&mut document, Edit::Rules(rules.clone().into(), Vec::new()));
    rules.kinds.insert("ogre".into(), rules.kinds["enemy"].clone());
    let renaming =
        Renaming { table: Reference::Kind, from: "enemy".into(), to: Some("ogre".into()) };
    step(&mut document, Edit::Rules(rules.into(), vec![renaming]));
    let ogre = &document.level().things[0];
    assert_eq!((&*ogre.kind, ogre.tint), ("ogre", Rgb(0xff_0000)));
}
