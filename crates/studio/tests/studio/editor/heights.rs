//! Tests of editing heights on the map: the brushes, the stair tool and the lift.

use std::sync::Arc;

use glam::{IVec2, ivec2};
use imgui::Key;
use twinray_fixed::Fixed;
use twinray_game::{Input, PreparedLevel, Simulation};
use twinray_grid::{POINTS_PER_UNIT, Rect};
use twinray_level::{Action, Difficulty, Level, Plane};
use twinray_studio::document::{Brush, Document, Edit, HeightChange, Planes};

use super::{HALL, PROGRAM, TestFolder, TestStudio};

/// A hall with a gallery along its east wall, which is too high to climb.
pub(super) const GALLERY: &str = r##"format = 2
start = { x = 96, y = 160, angle = 0 }
grid = '''
##########
#......gg#
#......gg#
#......gg#
##########
'''

[legend]
"#" = { wall = "stone" }
"." = {}
"g" = { floor_height = 96, ceiling_height = 160 }
"##;

impl TestStudio {
    /// The floor heights and the ceiling heights of the row `y`, without its first and last cell.
    pub(super) fn heights(&self, y: i32) -> [Vec<i32>; 2] {
        let row = || (1..9).map(|x| self.level().tile(ivec2(x, y)).unwrap());
        [row().map(|it| it.floor_height).collect(), row().map(|it| it.ceiling_height).collect()]
    }

    fn floors(&self, y: i32) -> Vec<i32> {
        self.heights(y)[0].clone()
    }

    fn set_height(&mut self, height: i32) {
        self.click_on("Set");
        let field = self.beside("To").1;
        self.enter(field, &height.to_string());
    }
}

fn saved_level(temp: &TestFolder) -> Level {
    twinray_formats::load(Some(&temp.path("game"))).unwrap().level
}

/// The saved game, played by someone who walks east and west.
struct Walker(Simulation);

impl Walker {
    fn new(temp: &TestFolder) -> Self {
        let game = twinray_formats::load(Some(&temp.path("game"))).unwrap();
        let prepared = PreparedLevel::new("hall.toml".to_owned(), game.level, game.rules);
        Self(Simulation::new(Arc::new(prepared), Difficulty::Hard))
    }

    /// Walks until the middle of the column `x`, waits there, and gives the height of the feet.
    #[track_caller]
    fn walk_to(&mut self, x: i32, wait: u32) -> i32 {
        let way_left = |it: &Self| x * 64 + 32 - it.0.viewpoint(Fixed::ONE).eye.x / POINTS_PER_UNIT;
        for _ in 0..600 {
            if way_left(self).abs() > 4 {
                let forward = Fixed(way_left(self).signum() * Fixed::ONE.0);
                self.0.tick(&Input { forward, ..Input::default() }, &mut ());
            }
        }
        assert!(way_left(self).abs() <= 4, "the way to {x} is blocked");
        (0..wait).for_each(|_| self.0.tick(&Input::default(), &mut ()));
        self.0.viewpoint(Fixed::ONE).height / POINTS_PER_UNIT - twinray_level::EYE_HEIGHT
    }
}

#[test]
fn a_stroke_raises_each_cell_once_in_one_step_and_spares_walls() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    studio.keys(&[Key::H]);
    studio.click_cell(2, 2);
    let [from, to] = [2, 6].map(|x| studio.cell(x, 2));
    studio.press(from);
    [to, from, to].into_iter().for_each(|point| studio.glide_to(point));
    studio.release();
    assert_eq!((studio.floors(2), studio.steps()), (vec![0, 32, 16, 0, 16, 16, 0, 0], 2));
    assert!(studio.shows("Floor 16, ceiling 64"), "{:?}", studio.texts());
    assert_eq!(studio.find_all("16").len(), 3, "the map shows each height");

    studio.click_on("Lower");
    let field = studio.beside("Step size").1;
    studio.enter(field, "40");
    studio.keys(&[Key::R]);
    studio.drag_cells((6, 2), (8, 3));
    assert_eq!(studio.floors(2), [0, 32, 16, 0, 16, -24, -40, -40]);
    studio.command(Key::Z);
    studio.command(Key::Z);
    assert_eq!(studio.floors(2), [0, 16, 0, 0, 0, 0, 0, 0]);
}

#[test]
fn heights_are_set_filled_picked_and_erased() {
    let temp = TestFolder::new(GALLERY);
    let mut studio = TestStudio::open(&temp);
    studio.click_on("Height");
    studio.click_on("Floors");
    studio.click_on("Ceilings");
    studio.set_height(200);
    studio.keys(&[Key::G]);
    studio.click_cell(3, 2);
    assert_eq!(studio.heights(3)[1], [200, 200, 200, 200, 200, 200, 160, 160]);
    studio.click_on("Ceilings");
    studio.click_on("Both");
    studio.keys(&[Key::I]);
    studio.click_cell(7, 2);
    studio.click_cell(6, 3);
    studio.keys(&[Key::E]);
    studio.click_cell(8, 3);
    assert_eq!(
        studio.heights(3),
        [[0, 0, 0, 0, 0, 96, 96, 0], [200, 200, 200, 200, 200, 296, 160, 64]]
    );
}

#[test]
fn a_floor_stops_at_its_ceiling_and_the_start_keeps_its_headroom() {
    let temp = TestFolder::new(GALLERY);
    let mut studio = TestStudio::open(&temp);
    studio.keys(&[Key::H]);
    (0..5).for_each(|_| studio.drag_cells((2, 2), (1, 2)));
    assert_eq!((&studio.floors(2)[..3], studio.steps()), (&[16, 64, 0][..], 4));
    assert!(studio.shows("Cell 1, 2 must stay clear: the player starts there"));
}

#[test]
fn painting_keeps_heights_and_an_opening_in_a_wall_takes_those_of_its_room() {
    let temp = TestFolder::new(GALLERY);
    let mut studio = TestStudio::open(&temp);
    let before = studio.heights(2);
    studio.keys(&[Key::B]);
    studio.click_cell(7, 2);
    studio.keys(&[Key::E]);
    studio.click_cell(7, 2);
    studio.click_cell(9, 2);
    studio.click_on("Side");
    studio.keys(&[Key::B]);
    studio.click_cell(8, 2);
    assert_eq!((studio.heights(2), studio.steps()), (before, 4));
    let [painted, opening] = [8, 9].map(|x| studio.level().tile(ivec2(x, 2)).unwrap());
    assert_eq!(painted.side.as_deref(), Some("stone"));
    assert_eq!((opening.floor_height, opening.ceiling_height), (96, 160));
    assert_eq!(opening.side.as_deref(), Some("stone"), "it has the wall's texture");
}

#[test]
fn a_stair_joins_two_floors_with_headroom_and_can_be_walked() {
    let temp = TestFolder::new(GALLERY);
    let mut studio = TestStudio::open(&temp);
    studio.keys(&[Key::U]);
    studio.drag_cells((5, 1), (7, 1));
    assert!(studio.shows("Its steps are 48 units high"));
    studio.command(Key::Z);
    studio.drag_cells((7, 3), (1, 2));
    let stair = [vec![0, 16, 32, 48, 64, 80, 96, 96], vec![64, 80, 96, 112, 128, 144, 160, 160]];
    assert_eq!([studio.heights(2), studio.heights(3)], [stair.clone(), stair]);
    assert_eq!((studio.floors(1), studio.steps()), (vec![0, 0, 0, 0, 0, 0, 96, 96], 1));
    studio.command(Key::S);
    let mut walker = Walker::new(&temp);
    assert_eq!([8, 1].map(|x| walker.walk_to(x, 60)), [96, 0]);

    studio.drag_cells((1, 1), (4, 1));
    assert_eq!(studio.floors(1), [0, 16, 32, 48, 0, 0, 96, 96], "on a level floor it climbs");
    studio.drag_cells((5, 1), (5, 0));
    assert!(studio.shows("cannot start or end in a wall") && studio.steps() == 2);
}

#[test]
fn a_lift_is_one_step_and_is_ridden_and_called_from_the_bottom_and_the_top() {
    let temp = TestFolder::new(&GALLERY.replace("{}", "{ ceiling_height = 160 }"));
    let mut studio = TestStudio::open(&temp);
    studio.keys(&[Key::J]);
    studio.click_cell(3, 2);
    assert!(studio.shows("A lift needs a low floor") && studio.steps() == 0);
    studio.drag_cells((6, 1), (6, 2));
    assert_eq!(studio.steps(), 1);
    studio.command(Key::S);
    studio.wait_idle();
    assert!(!studio.shows("Problems ("), "{:?}", studio.texts());

    let mut walker = Walker::new(&temp);
    assert_eq!([6, 8, 6, 4].map(|x| walker.walk_to(x, 120)), [96, 96, 0, 0]);
    assert_eq!([8, 4, 8].map(|x| walker.walk_to(x, 120)), [96, 0, 96], "with no stop on it");
    let teleport = |x| Action::Teleport { position: ivec2(x, 160), angle: None };
    walker.0.perform(&teleport(96), None);
    assert_eq!([5, 6, 8, 6, 1].map(|x| walker.walk_to(x, 120)), [0, 96, 96, 0, 0]);
    walker.0.perform(&teleport(544), None);
    assert_eq!([(7, 60), (6, 0)].map(|(x, wait)| walker.walk_to(x, wait) > 64), [true; 2]);
    assert_eq!(walker.walk_to(6, 120), 0);
}

#[test]
fn a_lift_raises_a_low_ceiling_and_its_copy_has_triggers_of_its_own() {
    let temp = TestFolder::new(GALLERY);
    let mut studio = TestStudio::open(&temp);
    studio.click_on("Triggers");
    studio.click_on("Lift");
    studio.click_cell(6, 2);
    assert_eq!(studio.heights(2).map(|row| row[5]), [0, 160]);
    studio.drag_cells((5, 1), (7, 3));
    studio.command(Key::C);
    studio.command(Key::V);
    studio.click_cell(3, 2);
    let Some([Action::MoveHeight(_, movement), Action::Enable { name, .. }, _]) =
        studio.level().triggers.last().map(|trigger| &trigger.actions[..])
    else {
        panic!("the last trigger does not call a lift")
    };
    assert_eq!((movement.cell, name.as_deref()), (Some(ivec2(3, 2)), Some("lift_up_2")));
}

#[test]
fn the_cells_that_an_action_moves_are_picked_on_the_map_and_follow_a_resize() {
    let trigger = "[[triggers]]\nwhen = \"enter\"\ncell = [2, 2]\n\
        actions = [{ do = \"move_ceiling\", cell = [3, 1], to = 128 }]\n";
    let temp = TestFolder::new(&format!("{GALLERY}{trigger}"));
    let mut studio = TestStudio::open_scaled(&temp, [1440.0, 2000.0], 1.0);
    studio.click_cell(2, 2);
    studio.click_on("3, 1");
    studio.click_cell(5, 3);
    let mut document = Document::new(studio.state.document().unwrap().content().clone());
    document.apply(Edit::Resize(Rect { min: ivec2(-2, -1), max: ivec2(10, 5) })).unwrap();
    document.commit().unwrap();
    let Action::MoveHeight(Plane::Ceiling, movement) = document.level().triggers[0].actions[0]
    else {
        panic!("the action has changed its kind")
    };
    assert_eq!(movement.cell, Some(ivec2(7, 4)));
}

#[test]
fn a_saved_legend_has_no_heights_that_are_no_longer_used() {
    let temp = TestFolder::new(GALLERY);
    let mut studio = TestStudio::open(&temp);
    studio.keys(&[Key::H]);
    studio.keys(&[Key::G]);
    (0..3).for_each(|_| studio.click_cell(7, 2));
    studio.command(Key::S);
    let floors = Vec::from_iter(saved_level(&temp).tiles.iter().map(|tile| tile.floor_height));
    assert_eq!(floors, [0, 0, 144]);
}

#[test]
fn a_level_with_a_thousand_heights_is_saved_and_read_back() {
    let temp = TestFolder::new(GALLERY);
    let content = TestStudio::open(&temp).state.document().unwrap().content().clone();
    let mut document = Document::new(content);
    let area = Rect::from_size(IVec2::ZERO, IVec2::splat(34));
    document.apply(Edit::Resize(area)).unwrap();
    for (cell, height) in area.iter().zip(0..) {
        let brush = Brush::Height(HeightChange::To(Planes::Both, height));
        document.apply(Edit::Paint(vec![cell], brush)).unwrap();
    }
    document.commit().unwrap();
    let content = document.for_saving();
    let text = twinray_formats::level_to_toml(&content.level, &content.rules, Some(GALLERY));
    temp.write("game/levels/hall.toml", text);
    let read = saved_level(&temp);
    assert!(read.tiles.len() > 1000);
    assert!(area.iter().all(|cell| read.tile(cell) == content.level.tile(cell)));
}

#[test]
fn an_ebln_room_refuses_heights_by_name() {
    let temp = TestFolder::new(&HALL.replace("name = \"Hall\"\n", ""));
    temp.write(
        "game/levels/cave.dat",
        twinray_formats::level_to_ebln(&saved_level(&temp)).unwrap(),
    );
    let mut studio = TestStudio::open_with(&temp, "game/levels/cave.dat", PROGRAM.as_ref());
    studio.keys(&[Key::H]);
    studio.click_cell(2, 2);
    let is_refusal =
        |text: &&str| text.contains("EBLN room cannot hold") && text.contains("height");
    assert!(studio.texts().iter().any(is_refusal), "{:?}", studio.texts());
    assert_eq!((studio.floors(2), studio.steps()), (vec![0; 8], 0));
}
