//! A game in which random input soon reaches every feature: four small levels, with portals in
//! every wall, heights that move, triggers that repeat, and each with other art than the last.

use crate::game_folder::GameFolder;

/// The file, the walls, the enemy, and whether the way out fades. Only a lift's trigger leads to the
/// last, so entering it shows that the triggers run.
pub(super) const LEVELS: [(&str, &str, &str, bool); 4] = [
    ("hall.toml", "brick", "enemy", true),
    ("kennel.toml", "runes", "hound", false),
    ("tower.toml", "marble", "sorcerer", true),
    ("loft.toml", "wood", "enemy", false),
];
/// How many of them the portals lead round.
const RING: usize = LEVELS.len() - 1;

const MANIFEST: &str =
    "format = 2\ntitle = 'Soak'\nfirst_level = 'hall.toml'\nplayer = { jump = 40, crouch = true }";

const LEVEL: &str = r##"
format = 2
start = { x = 224, y = 224, angle = 0 }
floor = "flagstone"
sky = "night"
music = "bell"
ceiling_height = 160
grid = '''
###P###
#.11^.#
#.#D#.#
PL...LP
#._.~.#
#..=..#
###P###
'''
things = [
  { kind = "ENEMY", x = 96, y = 96 },
  { kind = "barrel", x = 352, y = 96 },
  { kind = "brazier", x = 96, y = 352 },
  { kind = "staff", x = 288, y = 288 },
  { kind = "ammo", x = 160, y = 224 },
  { kind = "health", x = 160, y = 288 },
  { kind = "hound", name = "ambush", hidden = true, x = 352, y = 352 },
]
lights = [{ x = 96, y = 340, radius = 300, kind = "flicker" }, { name = "lamp", x = 340, y = 96, radius = 200, lift = 90 }]
dialogs.hello = { speaker = "Эхо", pages = ["One.", "Two."] }

[[triggers]]
when = "enter"
cell = [5, 5]
dialog = "hello"

[[triggers]]
when = "enter"
cell = [1, 3]
size = [5, 1]
repeats = true
if = [{ chance = 20 }]
actions = [
  { do = "move_floor", cell = [1, 3], to = 24, duration = 20 },
  { do = "move_floor", cell = [5, 3], to = 24, duration = 20 },
  { do = "wait", duration = 30 },
  { do = "go_to_level", level = "loft.toml", arrival = { x = 224, y = 224 } },
]

[[triggers]]
when = "timer"
period = 150
repeats = true
actions = [
  { do = "add", variable = "cycles", value = 1 },
  { do = "message", text = "Cycle {cycles}" },
  { do = "move_ceiling", cell = [2, 4], to = 70, duration = 50, damage = 2 },
  { do = "fade_light", name = "lamp", to = 40, duration = 50 },
  { do = "set_tile", cell = [3, 5], tile = { wall = "metal" } },
  { do = "wait", duration = 70 },
  { do = "move_ceiling", cell = [2, 4], to = 160, duration = 50 },
  { do = "fade_light", name = "lamp", to = 100, duration = 50 },
  { do = "set_tile", cell = [3, 5], tile = { grating = "bars" } },
  { do = "move_floor", cell = [1, 3], to = 0, duration = 20 },
  { do = "move_floor", cell = [5, 3], to = 0, duration = 20 },
]

[[triggers]]
when = "enter"
cell = [4, 4]
repeats = true
actions = [{ do = "spawn", name = "ambush", revives = true }, { do = "checkpoint" }]

[[cutscenes]]
commands = [
  { tick = 0, do = "pan", angle = 256, duration = 40 },
  { tick = 0, do = "subtitle", text = "Look.", duration = 40 },
]

[legend]
"#" = { wall = "WALL" }
"D" = { door = "door" }
"=" = { grating = "bars" }
"P" = { portal = "portal" }
"." = { sky = true }
"L" = { sky = true, side = "metal" }
"1" = { floor_height = 16 }
"^" = { floor_height = 40, sky = true }
"_" = { floor_height = -16 }
"~" = { floor_height = -8, damage = 1 }

[lighting]
ambient = "#303040"
"##;

pub(super) fn game() -> GameFolder {
    let mut game = GameFolder::new().with("game/game.toml", MANIFEST);
    for (index, (file, wall, enemy, fades)) in LEVELS.into_iter().enumerate() {
        let exit = |cell| {
            format!(
                "[[transitions]]\ncell = {cell:?}\ntarget = '{}'\nfade = {fades}\n\
                 arrival = {{ x = 224, y = 224, angle = 0 }}\n",
                LEVELS[(index + 1) % RING].0
            )
        };
        let exits = [[3, 0], [0, 3], [6, 3], [3, 6]].map(exit).concat();
        let level = LEVEL.replace("WALL", wall).replace("ENEMY", enemy) + &exits;
        game = game.with(&format!("game/levels/{file}"), &level);
    }
    game
}
