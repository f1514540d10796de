//! The manual's pictures, and how each is made.
//!
//! Paths start in the checkout, or with `~/` in the folder of the manual's own examples. The ticks
//! let fires start and cutscenes end.

use super::screenshot::Input::{self, Click, RightClick, Wheel};
use super::screenshot::Screenshot;

/// What a picture is made from.
pub(super) enum Source {
    /// Frames from `twinray render`, each as a game or a level followed by flags.
    Frames(&'static [&'static str]),
    Studio(Screenshot),
}

use Source::Frames;

const fn studio(opens: &'static str, crop: &'static str, inputs: &'static [Input]) -> Source {
    Source::Studio(Screenshot { opens, inputs, crop })
}

const WINDOW: &str = "1440x900+0+0";
/// The map and the game view, and whatever is docked over them.
const VIEWS: &str = "1122x540+0+60";
/// Those and the panel below them.
const VIEWS_AND_CONTENT: &str = "1122x812+0+60";

/// The map alone, or the panel that is docked over it.
const MAP: &str = "650x540+0+60";
const CONTENT: &str = "1122x270+0+602";

const GAME_DATA: Input = Click(905, 42);
/// Hides the cards of the Content panel, where they would only distract.
const PROBLEMS: Input = Click(112, 617);

/// Each picture's file, and its source.
#[rustfmt::skip]
pub(super) const PICTURES: &[(&str, Source)] = &[
    ("cloister.jpg", Frames(&["assets --pose 180,1002,2 --tick 700 --hud --size 1600x900"])),
    ("rooms.jpg", Frames(&[
        "assets --pose 900,1010,2 --tick 700 --size 720x405",
        "assets --pose 1440,1880,460 --tick 700 --size 720x405",
        "assets/levels/crypt.toml --pose 850,1680,496 --tick 620 --size 720x405",
        "assets/levels/belfry.toml --pose 2000,670,212 --tick 700 --size 720x405",
    ])),
    ("relay.jpg", Frames(&[
        "examples/relay/levels/hangar.toml --pose 1056,1150,384 --size 640x360",
        "examples/relay/levels/coolant.toml --pose 1620,800,256 --tick 600 --hud --size 640x360",
        "examples/relay/levels/archive.toml --pose 1330,800,0 --tick 600 --hud --size 640x360",
        "examples/relay/levels/core.toml --pose 1056,850,384 --tick 600 --hud --size 640x360",
    ])),
    ("looks.jpg", Frames(&[
        "assets --pose 190,988,4 --tick 700 --size 640x480 --look classic",
        "assets --pose 190,988,4 --tick 700 --size 640x480 --look modern",
    ])),
    ("heights.jpg", Frames(&[
        "crates/xtask/samples/levels/hall.toml --pose 660,730,318 --tick 200 --size 720x540",
        "crates/xtask/samples/levels/hall.toml --pose 850,720,452 --tick 200 --size 720x540",
    ])),
    ("hud.jpg", Frames(&[
        "assets/levels/crypt.toml --pose 1900,950,504 --tick 700 --hud --size 800x480",
        "assets --tick 300 --hud --size 800x480",
    ])),
    ("isometric.png", Frames(&[
        "assets --pose 900,990,0 --tick 700 --hud --view isometric --size 960x540",
    ])),
    ("tutorial.jpg", Frames(&[
        "~/my-game/levels/cellar.toml --pose 110,170,506 --tick 200 --hud --size 800x480",
        "~/my-game/levels/cellar.toml --tick 70 --size 800x480",
    ])),
    ("recipes.jpg", Frames(&[
        "~/recipes/levels/a-lava-floor.toml --pose 72,200,490 --size 320x240",
        "~/recipes/levels/stairs.toml --pose 72,230,460 --size 320x240",
        "~/recipes/levels/a-pit.toml --pose 130,200,490 --size 320x240",
        "~/recipes/levels/a-window.toml --pose 190,150,490 --size 320x240",
        "~/recipes/levels/a-tower.toml --pose 560,230,290 --size 320x240",
        "~/recipes/levels/a-crusher.toml --pose 72,200,490 --tick 192 --size 320x240",
    ])),
    ("level.jpg", Frames(&["~/hall.toml --size 640x360"])),
    ("text.jpg", Frames(&["crates/xtask/samples/levels/languages.toml --tick 200 --hud --size 800x480"])),
    ("studio.jpg", studio("assets", WINDOW, &[])),
    ("trigger.jpg", studio("~/recipes/levels/two-switches-that-must-both-be-on.toml", WINDOW, &[PROBLEMS, Click(1230, 218), Wheel(1160, 600, 3)])),
    ("timeline.jpg", studio("~/my-game/levels/cellar.toml", VIEWS_AND_CONTENT, &[Click(800, 42), Click(450, 678)])),
    ("content.jpg", studio("assets", CONTENT, &[Click(54, 690), RightClick(618, 690)])),
    ("sheet.jpg", studio("assets", WINDOW, &[Click(54, 690), RightClick(978, 700), Click(1020, 747)])),
    ("game-data.jpg", studio("assets", MAP, &[GAME_DATA, Click(356, 165)])),
    ("effects.jpg", studio("assets", VIEWS, &[GAME_DATA, Click(548, 165)])),
    ("theme.jpg", studio("examples/relay", VIEWS, &[GAME_DATA, Click(284, 193)])),
    ("words.png", studio("crates/xtask/samples", MAP, &[GAME_DATA, Click(392, 193)])),
    ("prefab.jpg", studio("crates/xtask/samples/levels/torches.toml", WINDOW, &[PROBLEMS, Click(1230, 174)])),
    ("import.jpg", studio("~/dungeon.txt", VIEWS, &[])),
];
