//! Tests of what painting does to a level's legend.

use glam::IVec2;
use imgui::Key;
use twinray_grid::{Grid, Rect};
use twinray_level::limits::MAX_TILES;
use twinray_level::{Tile, TileKind};
use twinray_studio::document::{Brush, CopiedRegion, Document, Edit};

use super::{HALL, TestFolder, TestStudio};

const TYPED: &str = "\"~\" = { floor = \"brick\" } # for the yard\n";
const DOOR: IVec2 = IVec2::new(4, 1);

fn with_typed_tile() -> String {
    HALL.replace("\"O\" =", &format!("{TYPED}\"O\" ="))
}

fn document(temp: &TestFolder) -> Document {
    Document::new(TestStudio::open(temp).state.document().unwrap().content().clone())
}

fn paint(document: &mut Document, cell: IVec2, brush: Brush) {
    document.apply(Edit::Paint(vec![cell], brush)).unwrap();
    document.commit().unwrap();
}

fn text_of(document: &Document, previous: &str) -> String {
    twinray_formats::level_to_toml(document.level(), &document.content().rules, Some(previous))
}

#[test]
fn a_tile_goes_with_its_last_cell_and_comes_back_with_undo() {
    let typed = with_typed_tile();
    let temp = TestFolder::new(&typed);
    let mut studio = TestStudio::open(&temp);
    studio.keys(&[Key::B]);
    studio.click_cell(4, 1);
    studio.command(Key::S);
    assert!(!temp.level().contains("door =") && temp.level().contains(TYPED), "{}", temp.level());
    studio.undo();
    studio.command(Key::S);
    let lines = |text: &str| std::collections::BTreeSet::from_iter(text.lines().map(String::from));
    assert_eq!(lines(&temp.level()), lines(&typed));
}

#[test]
fn a_tile_with_a_comment_stays_when_its_last_cell_goes() {
    let line = HALL.lines().find(|line| line.contains("door =")).unwrap();
    for commented in [format!("{line} # the way out"), format!("# The way out\n{line}")] {
        let temp = TestFolder::new(&HALL.replace(line, &commented));
        let mut studio = TestStudio::open(&temp);
        studio.keys(&[Key::B]);
        studio.click_cell(4, 1);
        studio.command(Key::S);
        assert_ne!(temp.level(), HALL.replace(line, &commented));
        assert!(temp.level().contains(&commented), "{}", temp.level());
    }
}

#[test]
fn repainting_a_cell_in_one_session_after_another_adds_one_entry() {
    let temp = TestFolder::new(HALL);
    for floor in ["brick", "stone", "door"] {
        let mut document = document(&temp);
        paint(&mut document, IVec2::new(2, 2), Brush::Floor(Some(floor.into())));
        temp.write("game/levels/hall.toml", text_of(&document, &temp.level()));
    }
    assert_eq!(temp.level().matches("floor =").count(), 1, "{}", temp.level());
}

#[test]
fn a_typed_tile_stays_when_painting_passes_through_it() {
    let typed = with_typed_tile();
    let mut document = document(&TestFolder::new(&typed));
    for floor in [Some("brick"), Some("stone"), None] {
        paint(&mut document, IVec2::new(2, 2), Brush::Floor(floor.map(String::from)));
    }
    assert_eq!(text_of(&document, &typed), typed);
}

#[test]
fn a_tile_that_is_changed_in_all_its_cells_keeps_its_symbol_and_its_comment() {
    let typed = HALL.replace("\"door\" }", "\"door\" } # it creaks");
    let mut document = document(&TestFolder::new(&typed));
    paint(&mut document, DOOR, Brush::Face(twinray_grid::Side::East, "brick".into()));
    assert_eq!(text_of(&document, &typed), typed.replace("\"door\"", "\"brick\""));
}

#[test]
fn a_full_legend_refuses_new_tiles_until_painting_frees_one() {
    let mut content = document(&TestFolder::new(HALL)).content().clone();
    let (level, symbols) = (&mut content.level, MAX_TILES - 1);
    let (hall, mut next) = (level.cells.clone(), level.tiles.len() as u16..symbols as u16);
    level.tiles.extend(next.clone().map(|it| Tile { damage: it.into(), ..Tile::default() }));
    let plain = hall[IVec2::ONE];
    level.cells = Grid::from_fn(IVec2::splat(257), |cell| {
        hall.get(cell).copied().or_else(|| next.next()).unwrap_or(plain)
    });
    let mut document = Document::new(content.clone());

    let hurting = Rect::from_size(IVec2::new(20, 0), IVec2::ONE);
    let mut elsewhere = content.level.clone();
    elsewhere.tiles[usize::from(elsewhere.cells[hurting.min])].floor = Some("brick".into());
    let copied = CopiedRegion::of_area(&elsewhere, Rect::between(IVec2::new(19, 0), hurting.min));
    for edit in [
        Edit::Paint(vec![DOOR], Brush::Floor(Some("brick".into()))),
        Edit::Paste(copied.unwrap().into(), IVec2::new(30, 0)),
    ] {
        assert!(document.apply(edit).unwrap_err().contains("the legend is full, with 65535"));
        document.commit().unwrap();
        assert!(*document.content() == content);
    }
    paint(&mut document, DOOR, Brush::Kind(TileKind::Open));
    paint(&mut document, DOOR, Brush::Floor(Some("brick".into())));
    assert_eq!(document.level().tiles.len(), symbols);

    let full = text_of(&document, HALL);
    let read = twinray_formats::level_from_bytes("full.toml".as_ref(), full.as_bytes()).unwrap();
    assert_eq!(read.tiles.len(), symbols);
    let all = Rect::from_size(IVec2::ZERO, read.cells.size());
    document.apply(Edit::Paint(all.iter().collect(), Brush::Damage(0))).unwrap();
    document.commit().unwrap();
    assert!(!text_of(&document, &full).contains("damage"));
}
