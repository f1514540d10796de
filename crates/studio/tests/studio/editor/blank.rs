//! Tests of blank games, which have nothing built in to fall back on.

use imgui::Key;
use twinray_level::{AttackKind, ThingRole, TileKind};

use super::importing::RED;
use super::{HALL, PROGRAM, TestFolder, TestStudio};

fn blank_game() -> TestFolder {
    let temp = TestFolder::new(HALL);
    std::fs::remove_dir_all(temp.path("game")).unwrap();
    twinray_bundle::new_game(&temp.path("game"), twinray_bundle::GameTemplate::Blank).unwrap();
    temp
}

#[test]
fn a_blank_game_offers_nothing_built_in_and_paints_with_its_own_textures() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::start(&temp, PROGRAM.as_ref());
    studio.click_on("New game…");
    studio.choose("Start from", "A blank game");
    let name = studio.beside("Name").1;
    studio.click(name);
    studio.name_file(&temp.path("void"));
    assert!(studio.shows("ceiling") && !studio.shows("brick") && !studio.shows("Problems ("));
    studio.keys(&[Key::B]);
    studio.click_cell(5, 5);
    let kind = |x, y| studio.level().tile([x, y].into()).unwrap().kind.clone();
    assert!(matches!(kind(5, 5), TileKind::Wall { faces, .. } if faces[0] == "wall"));
    studio.click_on("Things");
    assert!(studio.shows("talker") && !studio.shows("hound"));

    studio.open_game_data("Enemies");
    studio.click_on("Add");
    studio.command(Key::S);
    let text = temp.read("void/game.toml");
    assert!(text.contains("blank = true") && text.contains("[enemies.enemy]"), "{text}");
    let loaded = twinray_formats::load(Some(&temp.path("void"))).unwrap();
    assert_eq!((loaded.rules.kinds.len(), loaded.warnings.len()), (4, 0));
}

#[test]
fn a_blank_game_s_default_textures_and_theme_follow_and_nothing_built_in_stands_in() {
    let temp = blank_game();
    temp.picture("game/sprites/logo.png", [2, 2], RED);
    let game = temp.read("game/game.toml") + "\n[theme.title]\nlogo = \"logo\" # ours\n";
    temp.write("game/game.toml", game.replace('\n', "\r\n"));
    let mut studio = TestStudio::open(&temp);
    studio.rename("Sprites", "logo", "badge");
    let game = temp.read("game/game.toml");
    assert!(game.contains("logo = \"badge\" # ours\r\n"), "{game} {:?}", studio.texts());
    studio.rename("Textures", "wall", "brick");
    assert_eq!(temp.game().rules().unwrap().default_textures.wall, "brick");
    temp.check();

    studio.card_menu("Textures", "brick", "Delete…");
    assert!(studio.shows("Choose one") && !studio.shows("built-in"), "{:?}", studio.texts());
    studio.answer("Cancel");
    studio.rename("Sprites", "switch", "button");
    assert!(studio.shows("Every new switch has this sprite"), "{:?}", studio.texts());
}

#[test]
fn a_blank_game_s_first_sky_is_a_texture_that_it_has() {
    let temp = blank_game();
    let mut studio = TestStudio::open(&temp);
    studio.click_on("Ceiling");
    studio.click_on("Open sky");
    studio.click_cell(5, 5);
    studio.command(Key::S);
    assert_eq!(temp.game().load("start.toml").unwrap().level.sky.unwrap(), "ceiling");
}

#[cfg(target_os = "linux")]
#[test]
fn a_blank_game_with_no_sounds_and_no_title_is_exported_under_its_folder_s_name() {
    let temp = blank_game();
    temp.write("game/game.toml", temp.read("game/game.toml").replace("title = \"game\"", ""));
    let mut studio = TestStudio::open(&temp);
    studio.click_on("File");
    studio.click_on("Export the game…");
    studio.name_file(&temp.path("out"));
    assert!(studio.shows("The game is exported"), "{:?}", studio.texts());
    assert!(temp.read("out/game.toml").contains("title = \"game\""));
}

#[test]
fn a_new_pickup_is_no_treasure_and_takes_the_sprite_of_its_first_name() {
    let temp = blank_game();
    for sprite in ["alarm", "medkit"] {
        temp.picture(&format!("game/sprites/{sprite}.png"), [2, 2], RED);
    }
    let mut studio = TestStudio::open(&temp);
    studio.open_game_data("Pickups");
    studio.click_on("Add");
    studio.click_on("Rename");
    studio.type_text("medkit");
    studio.keys(&[Key::Enter]);
    studio.command(Key::S);
    let kind = &temp.game().rules().unwrap().kinds["medkit"];
    assert_eq!(kind.sprite.as_deref(), Some("medkit"));
    assert!(matches!(&kind.role, ThingRole::Pickup(pickup) if pickup.score == 0));
}

#[test]
fn an_enemy_s_attack_is_given_another_type_and_keeps_its_range() {
    let temp = blank_game();
    let mut studio = TestStudio::open_scaled(&temp, [1440.0, 2400.0], 1.0);
    studio.open_game_data("Enemies");
    studio.click_on("Add");
    studio.choose("Type", "Hitscan");
    studio.command(Key::S);
    let rules = temp.game().rules().unwrap();
    let ThingRole::Enemy(enemy) = &rules.kinds["enemy"].role else { panic!("it fights") };
    assert_eq!((&enemy.attacks[0].delivery, enemy.attacks[0].range), (&AttackKind::Hitscan, 64));
}
