//! A game's theme and its fixed look and view, and the options for brightness and running.

use twinray_fixed::Rgb;
use twinray_reference::ReferenceRenderer;
use twinray_scene::{Look, Renderer};

use super::*;

fn folder_with(tables: &str) -> TestFolder {
    let folder = TestFolder::new();
    folder.write("game/game.toml", &format!("{}\n{tables}", MANIFEST.replace("= 1", "= 2")));
    folder
}

impl CoreDriver {
    fn pixels(&mut self) -> Vec<u32> {
        let mut renderer = ReferenceRenderer::default();
        renderer.render(self.core.scene()).unwrap();
        renderer.pixels().unwrap().to_vec()
    }

    /// The text of each row of the open page.
    fn rows(&mut self) -> Vec<String> {
        let (first, mut rows) = (self.menu(), Vec::new());
        while rows.last() != Some(&first) {
            rows.push(self.run("Down").menu());
        }
        rows
    }

    /// Goes down to each of `labels` in turn, and presses Enter on it.
    fn choose(&mut self, labels: &[&str]) -> &mut Self {
        for label in labels {
            let steps = self.rows().iter().position(|row| row.ends_with(label)).expect(label);
            (0..=steps).for_each(|_| _ = self.run("Down"));
            self.run("Enter");
        }
        self
    }
}

#[test]
fn a_fixed_look_and_view_hold_against_keys_flags_and_settings_and_leave_the_menus() {
    let state = |tables: &str| {
        let folder = folder_with(tables);
        let mut driver = folder.play(&format!("{LEVEL} --look classic"));
        let look = driver.run("V 1").core.scene().projection.look();
        let mut rows = driver.run("Esc").choose(&["Options", "Picture"]).rows();
        rows.extend(driver.run("Esc").choose(&["Bindings"]).rows());
        let offered = [": Look", ": Switch view", ": Cutscene"]
            .map(|it| rows.iter().any(|row| row.ends_with(it)));
        (look, driver.core.presentation.view, offered)
    };
    assert_eq!(state(""), (Look::Classic, View::Isometric, [true; 3]));
    let fixed = "[player]\nlook = 'modern'\nview = 'first-person'\ncutscene_key = false";
    assert_eq!(state(fixed), (Look::Modern, View::FirstPerson, [false; 3]));
    let from_above = folder_with("player.view = 'isometric'");
    let mut driver = from_above.play(&format!("{LEVEL} --view first-person"));
    assert_eq!(driver.run("V").core.presentation.view, View::Isometric);
}

#[test]
fn jump_and_crouch_are_among_the_bindings_only_in_a_game_that_has_them() {
    let offered = |player: &str| {
        let folder = folder_with(&format!("player = {{ {player} }}"));
        let rows = folder.play(LEVEL).run("Esc").choose(&["Options", "Bindings"]).rows();
        [": Jump", ": Crouch"].map(|it| rows.iter().any(|row| row.ends_with(it)))
    };
    let games = ["", "jump = 40", "crouch = true"];
    assert_eq!(games.map(offered), [[false, false], [true, false], [false, true]]);
}

#[test]
fn the_cutscene_key_can_be_turned_off() {
    let mode = |tables: &str| {
        let folder = folder_with(tables);
        let cutscene = "[[cutscenes]]\ncommands = [{ tick = 99, do = 'end' }]";
        folder.write("game/levels/hall.toml", &format!("{HALL}{cutscene}"));
        folder.play(LEVEL).run("2 C 2").state().mode()
    };
    assert_eq!([mode(""), mode("player.cutscene_key = false")], [Mode::Cutscene, Mode::Playing]);
}

#[test]
fn the_title_has_the_themes_picture_colours_and_music() {
    let tables =
        "[theme]\ncolours.accent = '#00ff01'\ntitle = { picture = 'cover', music = 'bell' }
        death.music = 'heal'\ntally.music = 'key'";
    let folder = folder_with(tables);
    fs::create_dir(folder.path("game/sprites")).unwrap();
    let cover = image::RgbImage::from_pixel(3, 2, image::Rgb([1, 2, 250]));
    cover.save(folder.path("game/sprites/cover.png")).unwrap();
    let mut driver = folder.play("@game");
    driver.core.size = IVec2::new(320, 240);
    let pixels = driver.pixels();
    assert!(Rgb(pixels[0]) == Rgb(0x01_02fa) && pixels.contains(&0x00_ff01));

    let music = |driver: &CoreDriver| driver.core.presentation.wanted_music().map(String::from);
    assert_eq!(music(&driver).as_deref(), Some("bell"));
    assert_eq!(music(driver.run("Enter Enter 30")), None);
    assert!(!driver.pixels().contains(&0x01_02fa));
    assert_eq!(music(driver.run("+D 40")).as_deref(), Some("key"));
}

#[test]
fn brightness_and_always_run_act_at_once_and_are_stored() {
    let folder = folder_with("");
    let light =
        |driver: &mut CoreDriver| driver.pixels().iter().map(|it| it >> 8 & 255).sum::<u32>();
    let walked = |driver: &mut CoreDriver, keys: &str| {
        let start = driver.run("2").state().player.position.whole.x;
        driver.run(keys).state().player.position.whole.x - start
    };
    let (usual, walk) = (light(&mut folder.play(LEVEL)), walked(&mut folder.play(LEVEL), "+W 8"));
    let run = walked(&mut folder.play(LEVEL), "+Shift +W 8");
    assert!(run > walk);

    let mut driver = folder.play(LEVEL);
    driver
        .run("Esc")
        .choose(&["Options", "Controls", "Always run"])
        .run("Esc")
        .choose(&["Picture"]);
    while !driver.menu().ends_with("Brightness") {
        driver.run("Down");
    }
    driver.run("Right Right Right Right Right Esc Esc Esc");
    assert!(light(&mut driver) > usual * 6 / 5);
    assert_eq!(light(&mut folder.play(LEVEL)), light(&mut driver));
    assert_eq!(
        [walked(&mut driver, "+W 8"), walked(&mut folder.play(LEVEL), "+Shift +W 8")],
        [run, walk]
    );
}
