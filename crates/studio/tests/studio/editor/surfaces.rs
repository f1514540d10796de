//! Tests of editing in the game view, and of its camera among heights.

use glam::{Vec2, ivec2};
use imgui::{Key, MouseButton};
use twinray_grid::{POINTS_PER_UNIT, Side};
use twinray_level::TileKind;

use super::heights::GALLERY;
use super::view::still;
use super::{TestFolder, TestStudio};

impl TestStudio {
    /// Draws the game view, and gives the height of its camera.
    fn draw_view(&mut self) -> i32 {
        self.wait_idle();
        self.state.frame_output().scene.unwrap().unlit_inputs().frame.eye_height / POINTS_PER_UNIT
    }

    /// Moves the mouse to this many points below the middle of the game view, and gives its place.
    fn point_at(&mut self, below: f32) -> Vec2 {
        self.draw_view();
        let point = self.game_view() + Vec2::new(0.0, below);
        self.move_to(point);
        point
    }

    fn fly(&mut self, key: Key, frames: usize) -> i32 {
        self.hold(key, true);
        self.frames(frames);
        self.hold(key, false);
        self.draw_view()
    }
}

#[test]
fn the_wheel_keeps_to_one_floor_and_is_one_step_until_the_mouse_moves() {
    let temp = TestFolder::new(GALLERY);
    let mut studio = still(&temp);
    studio.point_at(130.0);
    assert!(studio.shows("Floor at 0"), "{:?}", studio.texts());
    for notches in [-1.0, -2.0, -0.5, -0.5, 1.0] {
        studio.scroll(notches);
        studio.draw_view();
    }
    let lowered = Vec::from_iter(studio.heights(2)[0].iter().copied().filter(|&it| it != 96));
    assert_eq!((lowered.iter().sum::<i32>(), lowered.iter().min()), (-48, Some(&-48)));
    assert_eq!((studio.steps(), studio.level().tiles.len()), (1, 4));

    studio.point_at(-130.0);
    studio.hold(Key::ModShift, true);
    studio.scroll(2.0);
    studio.hold(Key::ModShift, false);
    assert_eq!(studio.heights(1)[1], [96, 96, 96, 96, 96, 96, 160, 160]);
    studio.command(Key::Z);
    studio.command(Key::Z);
    assert_eq!(studio.heights(2), [[0, 0, 0, 0, 0, 0, 96, 96], [64, 64, 64, 64, 64, 64, 160, 160]]);
}

#[test]
fn a_click_paints_the_floor_the_step_or_the_face_that_is_under_it() {
    let temp = TestFolder::new(&GALLERY.replace("#......gg#", "#...gggg.#"));
    let mut studio = still(&temp);
    studio.keys(&[Key::B]);
    let step = studio.point_at(0.0);
    studio.click(step);
    let sides = [1, 2].map(|y| studio.level().tile(ivec2(4, y)).unwrap().side.as_deref());
    assert_eq!(sides, [None, Some("brick")]);

    studio.keys(&[Key::G]);
    let floor = studio.point_at(150.0);
    studio.click(floor);
    let floors = [1, 3, 4].map(|x| studio.level().tile(ivec2(x, 3)).unwrap().floor.as_deref());
    assert_eq!(floors, [Some("brick"), Some("brick"), None]);

    studio.keys(&[Key::B]);
    studio.fly(Key::LeftArrow, 42);
    let wall = studio.point_at(0.0);
    studio.click(wall);
    let TileKind::Wall { faces, .. } = &studio.level().tile(ivec2(1, 0)).unwrap().kind else {
        panic!("the wall has gone")
    };
    assert_eq!(*faces, Side::ALL.map(|side| if side == Side::South { "brick" } else { "stone" }));
    assert_eq!((studio.heights(2)[0][3], studio.steps()), (96, 3));
}

#[test]
fn the_free_camera_follows_the_floor_and_rises_and_falls() {
    let temp = TestFolder::new(&GALLERY.replace("{}", "{ ceiling_height = 160 }"));
    let mut studio = still(&temp);
    studio.keys(&[Key::H]);
    studio.click_cell(1, 2);
    assert_eq!(studio.draw_view(), 48, "its floor has been raised");
    studio.point_at(0.0);
    [true, false].into_iter().for_each(|down| studio.button(MouseButton::Right, down));
    assert_eq!(studio.fly(Key::W, 20), 32);
    assert_eq!(studio.fly(Key::Q, 120), 156, "it stops under the ceiling");
    assert_eq!(studio.fly(Key::W, 20), 156);
    assert_eq!(studio.fly(Key::Z, 120), 32);
    assert_eq!(studio.fly(Key::W, 80), 128);
}
