//! The menus, with real keys and a real pointer.

use crate::CPU;
use crate::game_folder::{EAST, GameFolder, START};
use crate::player::PlayerProcess;

#[test]
fn from_the_title_a_game_is_begun_saved_loaded_and_left() {
    let mut player =
        PlayerProcess::start_in(GameFolder::new(), &format!("../game {CPU} --size 320x240"));
    let first = player.wait_for("the title", |frame| frame.menu == "Title: New game");
    player.wait_for("the view to turn", |frame| frame.angle != first.angle);
    player.navigate("Return", "NewGame: Normal");
    player.xdotool("mousemove --window WINDOW 160 104");
    player.wait_for("the pointer", |frame| frame.menu == "NewGame: Easy");
    player.xdotool("click 1");
    player.wait_for("the fade to end", |frame| frame.mouse && frame.tick > 16);

    player.xdotool("key F5");
    player.wait_for("the save", |frame| frame.banner == "Saved.");
    player.walk("w", (EAST, START.1));
    player.navigate("Escape Down Down Return", "Load: Quick: Test level");
    assert!(player.navigate("Return", "").is_at(START));
    player.navigate("Escape Up Return Up", "Quit: Quit");
    player.xdotool("keydown Return");
    assert!(player.wait_for_exit().success());
    assert!(player.game.path("home/saves").exists());
}

#[test]
fn options_change_the_renderer_and_the_bindings_and_the_paused_game_sleeps() {
    let player = PlayerProcess::start(CPU, &[]);
    let paused = player.navigate("Escape", "Pause: Resume");
    player.navigate("Down Down Return Return Up Up Up Up Left", "Picture: Renderer");
    player.wait_for_renderer("gpu");
    player.navigate("Down Return Escape Up Up Return", "Bindings: Forward");
    player.xdotool("mousemove --window WINDOW 1 1 key Return click 4");
    player.navigate("Escape Escape", "Pause: Options");
    player.wait_for("the message to go", |frame| frame.banner.is_empty());
    let frames = player.frames().into_iter().filter(|frame| !frame.menu.is_empty());
    let ticks = Vec::from_iter(frames.map(|frame| frame.tick));
    assert!(ticks.len() < 60 && ticks.iter().all(|&tick| tick == paused.tick), "{ticks:?}");

    player.navigate("Escape", "");
    player.xdotool("click 4");
    player.wait_for("a step", |frame| frame.is_at((START.0 + 3, START.1)));
    player.assert_shows_the_reference();
    let stored = std::fs::read_to_string(player.game.path("home/settings.toml")).unwrap();
    for line in ["renderer = \"gpu\"", "vsync = false", "forward = [\"WheelUp\", \"Up\"]"] {
        assert!(stored.contains(line), "{stored}");
    }
}
