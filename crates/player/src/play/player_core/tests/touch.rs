//! Tests of playing by touch alone.

use twinray_fixed::Angle;
use twinray_grid::Rect;
use twinray_scene::fit;
use winit::event::TouchPhase::{self, Cancelled, Ended, Moved, Started};

use super::*;
use crate::play::touch::{TouchEvent, TouchScreen};

/// A phone's window on its side and upright, which has three pixels to a point.
const PHONE: [IVec2; 2] = [IVec2::new(2532, 1170), IVec2::new(1170, 2532)];
/// Places on its left and its right, when on its side, that are on no button.
const LEFT: IVec2 = IVec2::new(400, 700);
const RIGHT: IVec2 = IVec2::new(1500, 500);

fn phone(folder: &TestFolder, arguments: &str, size: IVec2) -> CoreDriver {
    let mut driver = folder.play(arguments);
    driver.core.size = size;
    driver.run("1");
    driver
}

impl CoreDriver {
    fn finger(&mut self, finger: u64, phase: TouchPhase, position: IVec2) -> &mut Self {
        self.core.touch(TouchEvent { finger, phase, position }, 3.0);
        self.run("1")
    }

    fn tap_at(&mut self, position: IVec2) -> &mut Self {
        self.finger(9, Started, position).finger(9, Ended, position)
    }

    fn drag(&mut self, from: IVec2, to: IVec2) -> &mut Self {
        self.finger(9, Started, from).finger(9, Moved, to).finger(9, Ended, to)
    }

    /// The centre of `button`, which must be shown.
    fn place_of(&self, button: TouchButton) -> IVec2 {
        let layout = self.core.touch_layout();
        assert!(layout.buttons().contains(&button), "{button:?} on {:?}", layout.screen);
        layout.button(button).centre
    }

    fn tap_button(&mut self, button: TouchButton) -> &mut Self {
        self.tap_at(self.place_of(button))
    }

    /// The areas in the window of the row called `label` and of its value, after scrolling to it.
    fn find_row(&mut self, label: &str) -> [Rect; 2] {
        let (frame, shown) = (self.core.frame_size, fit(self.core.frame_size, self.core.size));
        let in_window = |pixel: IVec2| shown.min + pixel * shown.size() / frame;
        for _ in 0..40 {
            if let Some(areas) = self.core.menu().unwrap().row_areas(label) {
                return areas.map(|area| Rect::new(in_window(area.min), in_window(area.max)));
            }
            self.drag(shown.centre(), shown.centre() - IVec2::Y * 240);
        }
        panic!("no drag shows {label} on {}", self.menu());
    }

    fn tap_rows(&mut self, labels: &str) -> &mut Self {
        for label in labels.split(", ") {
            let [row, _] = self.find_row(label);
            self.tap_at(row.centre());
        }
        self
    }
}

#[test]
fn three_fingers_walk_look_and_fire_at_once_and_each_stops_when_it_lifts() {
    let folder = TestFolder::new();
    let mut driver = phone(&folder, LEVEL, PHONE[0]);
    let start = driver.tap_at(RIGHT).state().player.clone();
    let fire = driver.place_of(TouchButton::Fire);
    driver.finger(1, Started, LEFT).finger(2, Started, RIGHT).finger(3, Started, fire);
    driver.finger(2, Moved, RIGHT + IVec2::X * 3 * 256).finger(1, Moved, LEFT - IVec2::Y * 120);
    let now = driver.run("4").state().player.clone();
    assert_eq!(now.angle, Angle::from_512ths(128));
    assert_eq!(now.position.whole - start.position.whole, IVec2::new(0, 5 * 3));
    assert!(now.ammo != start.ammo);

    driver.finger(1, Ended, LEFT).finger(2, Ended, RIGHT);
    let held = driver.run("90").state().player.clone();
    assert!(held.position == now.position && held.ammo != now.ammo);
    let lifted = driver.finger(3, Cancelled, fire).run("90").state().player.clone();
    assert_eq!(driver.run("90").state().player.ammo, lifted.ammo);
}

#[test]
fn the_stick_has_a_dead_zone_and_runs_at_its_rim() {
    let folder = TestFolder::new();
    let paces = [10, 120, 156, 900].map(|push| {
        let mut driver = phone(&folder, LEVEL, PHONE[0]);
        let start = driver.finger(1, Started, LEFT).state().player.position.whole;
        driver.finger(1, Moved, LEFT - IVec2::Y * push).state().player.position.whole.x - start.x
    });
    assert_eq!(paces, [0, 3, 6, 6]);
}

#[test]
fn with_always_run_the_stick_runs_at_its_rim_too() {
    let folder = TestFolder::new();
    fs::create_dir(folder.path("home")).unwrap();
    folder.write("home/settings.toml", "format = 1\nalways_run = true");
    for push in [120, 900] {
        let mut driver = phone(&folder, LEVEL, PHONE[0]);
        let start = driver.finger(1, Started, LEFT).state().player.position.whole;
        let end = driver.finger(1, Moved, LEFT - IVec2::Y * push).state().player.position.whole;
        assert_eq!(end.x - start.x, 6, "{push}");
    }
}

#[test]
fn a_key_the_mouse_or_losing_focus_lets_go_and_only_a_finger_shows_the_controls() {
    let folder = TestFolder::new();
    let interruptions: [fn(&mut PlayerCore); 2] = [
        |core| core.tap("F".parse().unwrap()),
        |core| [false, true].into_iter().for_each(|is_active| core.set_active(is_active)),
    ];
    for (interrupt, stays) in interruptions.into_iter().zip([false, true]) {
        let mut driver = phone(&folder, LEVEL, PHONE[0]);
        assert!(!driver.core.uses_touch() && driver.core.wants_mouse());
        driver.finger(1, Started, LEFT).finger(1, Moved, LEFT - IVec2::Y * 120);
        driver.core.pointer_moved(LEFT);
        assert!(driver.core.uses_touch() && !driver.core.wants_mouse());
        interrupt(&mut driver.core);
        let stopped = driver.state().player.position;
        assert_eq!(driver.finger(1, Moved, IVec2::ZERO).run("9").state().player.position, stopped);
        assert_eq!(driver.core.uses_touch(), stays);
        driver.core.pointer_moved(RIGHT);
        assert!(!driver.core.uses_touch());
    }
}

#[test]
fn a_game_is_played_from_its_title_to_its_end() {
    let folder = TestFolder::new();
    let scene = "cutscenes = [{ autoplay = true, commands = [{ tick = 900, do = 'subtitle', \
                 text = 'Late', duration = 9 }] }]\ngrid";
    folder.write("game/levels/hall.toml", &HALL.replace("grid", scene));
    for (size, look) in PHONE.into_iter().flat_map(|size| [(size, "modern"), (size, "classic")]) {
        let mut driver = phone(&folder, &format!("@game --look {look}"), size);
        assert_eq!(driver.tap_rows("New game, Easy").run("20").state().mode(), Mode::Cutscene);
        assert_eq!(driver.tap_button(TouchButton::Skip).run("20").state().mode(), Mode::Playing);
        assert!(driver.tap_button(TouchButton::Light).state().player.flashlight);
        assert!(driver.tap_button(TouchButton::Map).core.automap);
        let weapon = driver.state().player.weapon.clone();
        assert!(driver.tap_button(TouchButton::Weapon).run("40").state().player.weapon != weapon);

        let (left, middle) = (size / IVec2::new(8, 2), size / 2);
        let walk = |driver: &mut CoreDriver, way: IVec2, frames: &str| {
            driver.finger(1, Started, left).finger(1, Moved, left + way * 110).run(frames);
            driver.finger(1, Ended, left);
        };
        walk(&mut driver, IVec2::NEG_Y, "9");
        driver.tap_button(TouchButton::Use).drag(middle, left).tap_at(middle);
        assert!(driver.core.in_dialog(), "a drag turns no page");
        assert!(!driver.tap_at(middle).core.in_dialog());
        walk(&mut driver, IVec2::Y, "9");
        walk(&mut driver, IVec2::X, "40");
        assert!(driver.core.in_dialog(), "the tally is open");
        assert_eq!(driver.tap_at(middle).menu(), "Title: New game");
    }
}

#[test]
fn menus_have_rows_for_fingers_and_scroll_and_slide() {
    let folder = TestFolder::new();
    for size in PHONE {
        let mut driver = phone(&folder, LEVEL, size);
        driver.tap_at(RIGHT).tap_button(TouchButton::Menu).tap_rows("Options, Sound");
        let [row, slider] = driver.find_row("Music");
        assert!(row.size().y >= 3 * 40, "{row:?}");
        driver.drag(slider.centre(), slider.centre().with_x(0));
        assert_eq!(folder.play(LEVEL).core.settings().volumes().music, 0);

        driver.tap_rows("Back, Bindings, Screenshot");
        assert!(driver.core.menu().unwrap().is_rebinding());
        assert!(!driver.tap_at(size / 2).core.menu().unwrap().is_rebinding());
        assert_eq!(driver.tap_rows("Back").tap_at(IVec2::ONE).menu(), "Pause: Options");
        assert!(driver.tap_at(IVec2::ONE).core.is_playing());
    }
}

#[test]
fn after_death_one_button_restarts_and_another_loads() {
    let folder = with_a_yard();
    let mut driver = folder.play("@game/levels/yard.toml");
    let saved = driver.run("+S 5 -S F5").state().player.position;
    for (button, is_loaded) in [(TouchButton::Load, true), (TouchButton::Retry, false)] {
        (0..9000).find(|_| driver.run("1").state().mode() == Mode::Dead).unwrap();
        driver.run("40").core.size = PHONE[0];
        let player = &driver.tap_at(RIGHT).tap_button(button).state().player;
        assert!(player.health > 0 && (player.position == saved) == is_loaded);
    }
}

#[test]
fn a_drag_aims_in_the_isometric_view() {
    let folder = TestFolder::new();
    let mut driver = phone(&folder, &format!("{LEVEL} --view isometric"), PHONE[0]);
    let angle = driver.drag(RIGHT, RIGHT - IVec2::Y * 200).state().player.angle;
    assert_eq!(angle, Angle::from_512ths(320));
}

#[test]
fn only_an_upright_touch_screen_widens_the_view() {
    let folder = TestFolder::new();
    let is_widened = PHONE.map(|size| {
        let mut driver = phone(&folder, LEVEL, size);
        let fov =
            |driver: &CoreDriver| driver.core.presentation.presenter.snapshot().field_of_view.0;
        fov(&driver) < fov(driver.tap_at(size / 2))
    });
    assert_eq!(is_widened, [false, true]);
}

#[test]
fn the_controls_are_apart_and_inside_the_frame_at_every_size() {
    let windows = [[2532, 1170], [1170, 2532], [568, 320], [320, 568], [2736, 1824], [200, 150]];
    for (window, scale) in windows.iter().flat_map(|&it| [100, 150, 300].map(|scale| (it, scale))) {
        let window = IVec2::from(window);
        for frame in [window, IVec2::new(320, 240)] {
            let playing = TouchScreen::Playing { can_jump: true, can_crouch: true };
            for screen in [playing, TouchScreen::Dead { can_load: true }] {
                let layout = TouchLayout::new(screen, frame, window, scale);
                let mut all = Vec::from_iter(layout.buttons().iter().map(|&it| layout.button(it)));
                all.extend((screen == playing).then(|| layout.stick()));
                while let Some(one) = all.pop() {
                    let area = Rect::around(one.centre, one.radius);
                    assert_eq!(area.intersection(fit(frame, window)), area, "{layout:?}");
                    for other in &all {
                        let distance = (one.centre - other.centre).length_squared().isqrt();
                        assert!(distance >= one.radius + other.radius, "{layout:?}");
                    }
                }
            }
        }
    }
}

#[test]
fn jump_and_crouch_have_buttons_only_in_a_game_that_has_them() {
    let window = IVec2::new(800, 400);
    for wanted @ [can_jump, can_crouch] in [[false; 2], [true, false], [false, true], [true; 2]] {
        let screen = TouchScreen::Playing { can_jump, can_crouch };
        let buttons = TouchLayout::new(screen, window, window, 100).buttons();
        assert_eq!(
            [TouchButton::Jump, TouchButton::Crouch].map(|it| buttons.contains(&it)),
            wanted
        );
        assert!(buttons.contains(&TouchButton::Fire) && buttons.contains(&TouchButton::Menu));
    }
}
