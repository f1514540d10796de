use twinray_effects::{Burst, EmitFrom, EmitterShape, EmitterSpace, ParticleModifier, RandomRange};
use twinray_fixed::{Angle, Fixed, Rgb};
use twinray_formats::{LoadedLevel, builtin_rules};
use twinray_level::*;

use crate::folder::{MINIMAL_LEVEL, TempGame, assert_refused};

pub(crate) const RULES: &str = include_str!("../samples/rules-v1.toml");
pub(crate) const HEAD: &str = "format = 1\nfirst_level = \"hall.toml\"\n";

pub(crate) fn game(manifest: &str, things: &str) -> TempGame {
    let folder = TempGame::with_sample_art();
    folder
        .write("game.toml", manifest)
        .write("levels/hall.toml", format!("{MINIMAL_LEVEL}{things}"));
    folder
}

/// Loads a game whose third line is `rule`.
fn with_rule(rule: &str) -> Result<LoadedLevel, String> {
    game(&format!("{HEAD}{rule}"), "").load("")
}

fn enemy<'a>(rules: &'a Rules, name: &str) -> &'a Enemy {
    let ThingRole::Enemy(enemy) = &rules.kinds[name].role else { panic!("{name} is no enemy") };
    enemy
}

fn some(name: &str) -> Option<String> {
    Some(name.into())
}

#[test]
fn the_format_1_sample_gives_its_player_and_weapons() {
    let rules = game(RULES, "").load("").unwrap().rules;
    let (weapons, ammo) = (vec!["bow".into()], [("arrows".into(), 5)].into());
    assert_eq!(
        rules.player,
        Loadout { health: 80, max_health: 120, weapons, ammo, ..Loadout::default() }
    );
    assert_eq!(rules.ammo["arrows"], 20);
    let bone = KeyKind { label: "bone key".into(), colour: Rgb(0xee_eecc), kept: true };
    assert_eq!(rules.keys["bone"], bone);
    let hard = DifficultyScale {
        damage_taken: 200,
        enemy_health: 150,
        enemy_cooldown: 50,
        ammo_found: 75,
    };
    assert_eq!(rules.difficulties[2], hard);

    let blast = Some(Blast { damage: 7, radius: 40, sound: some("bell"), effect: some("dust") });
    let arrow = Projectile {
        sprite: "spark".into(),
        scale: Fixed::HALF,
        speed: 20,
        trail: some("dust"),
        blast,
    };
    let attack = Attack {
        delivery: AttackKind::Projectile(arrow),
        damage: [3, 9],
        range: 700,
        spread: Angle::from_512ths(2),
        pellets: 3,
        windup: 4,
        cooldown: 50,
        noise: 100,
        sound: some("sword.wav"),
        impact: some("dust"),
    };
    let (label, sprite) = ("Bow".into(), "staff_in_hand".into());
    assert_eq!(
        rules.weapons["bow"],
        Weapon { label, sprite, slot: 5, ammo: some("arrows"), cost: 2, attack }
    );
}

#[test]
fn the_format_1_sample_gives_its_kinds() {
    let rules = game(RULES, "").load("").unwrap().rules;
    let attacks = enemy(&rules, "ghoul").attacks.clone();
    let reach = Vec::from_iter(attacks.iter().map(|one| (&one.delivery, one.damage, one.range)));
    assert_eq!(reach, [(&AttackKind::Melee, [10, 10], 64), (&AttackKind::Hitscan, [2, 2], 2048)]);
    let ghoul = Enemy {
        health: 9,
        speed: Fixed(0x2_4000),
        sight: 300,
        hears: false,
        opens_doors: false,
        flinch: 10,
        flinch_ticks: 5,
        attacks,
        drops: some("quiver"),
        score: 7,
        wound: some("dust"),
        alert_sound: some("hound_alert"),
        pain_sound: some("hound_pain"),
        death_sound: some("hound_death"),
        ..Enemy::default()
    };
    let (role, tint) = (ThingRole::Enemy(ghoul.into()), Rgb(0x80_ff80));
    let (sprite, effect) = (some("guard"), some("dust"));
    assert_eq!(
        rules.kinds["ghoul"],
        Kind {
            role,
            sprite,
            scale: Fixed::HALF,
            lift: 3,
            tint,
            radius: 10,
            effect,
            on_use: vec![],
            on_death: vec![]
        }
    );
    let quiver = Pickup {
        message: some("A quiver"),
        health: 1,
        ammo: [("arrows".into(), 4)].into(),
        key: some("bone"),
        weapon: some("bow"),
        score: 2,
        sound: some("pickup"),
        ..Pickup::default()
    };
    assert_eq!(rules.kinds["quiver"].role, ThingRole::Pickup(quiver));
    let blast = Some(Blast { damage: 1, radius: 96, sound: None, effect: None });
    let lantern = Kind::new(ThingRole::Prop(Some(Breakable { health: 3, blast })));
    assert_eq!(rules.kinds["lantern"], Kind { sprite: some("lantern"), radius: 16, ..lantern });
}

#[test]
fn the_format_1_sample_gives_its_effects() {
    let rules = game(RULES, "").load("").unwrap().rules;
    let [dust, sparks] = &rules.effects["dust"].emitters[..] else { panic!() };
    assert_eq!(sparks.area, EmitterShape::Rectangle { length: 6, width: 2 });
    assert_eq!((&*dust.sprite, &dust.state, dust.additive), ("smoke", &some("idle"), true));
    assert_eq!(
        (dust.area, dust.from, dust.space),
        (EmitterShape::Circle { radius: 4 }, EmitFrom::Edge, EmitterSpace::Local)
    );
    assert_eq!(
        (dust.lift, dust.rate, dust.emits_for, dust.prewarm),
        (2, Fixed(0x1_8000), Some(9), 2)
    );
    assert_eq!(dust.bursts, [Burst { tick: 1, count: 3 }]);
    let spans = [dust.life, dust.direction, dust.elevation, dust.rotation, dust.spin];
    assert_eq!(spans.map(|span| [span.min, span.max]), [[5, 6], [-8, 8], [0, 9], [1, 2], [-3, 3]]);
    assert_eq!(
        (dust.speed, dust.size.max),
        (RandomRange::exactly(Fixed(7 << 16)), Fixed(0x2_8000))
    );
    use ParticleModifier::*;
    let [Gravity(pull), Colour(tint), Size(a), Speed(b), Direction(c), Rotation(d)] =
        &dust.effects[..]
    else {
        panic!("{:?}", dust.effects)
    };
    assert_eq!(
        [*pull, a.keys[0].value, b.keys[0].value, c.keys[0].value, d.keys[0].value]
            .map(|it| it.0 >> 16),
        [10, 1, 2, 3, 4]
    );
    assert_eq!(
        [Fixed::ZERO, Fixed::ONE].map(|time| tint.at(time)),
        [(Rgb(0x10_2030), 255), (Rgb::WHITE, 0)]
    );
}

#[test]
fn an_entry_with_a_built_in_name_changes_only_the_keys_that_it_gives() {
    let (rules, builtin) = (game(RULES, "").load("").unwrap().rules, builtin_rules());
    let mut pistol = builtin.weapons["pistol"].clone();
    pistol.attack.damage = [99, 99];
    assert_eq!(rules.weapons["pistol"], pistol);
    assert!(enemy(&builtin, "enemy").drops.is_some());
    assert_eq!(*enemy(&rules, "enemy"), Enemy { drops: None, ..enemy(&builtin, "enemy").clone() });
    assert!(matches!(
        rules.kinds["barrel"].role,
        ThingRole::Prop(Some(Breakable { health: 2.., blast: None }))
    ));
    assert_eq!(
        (&rules.kinds["hound"], rules.difficulties[0]),
        (&builtin.kinds["hound"], builtin.difficulties[0])
    );
    assert_eq!(with_rule("").unwrap().rules, builtin);
}

#[test]
fn a_level_opened_by_its_own_path_plays_by_its_games_rules() {
    let thing = "things = [{ kind = 'ghoul', x = 96, y = 96, lift = 9 }]";
    let folder = game(RULES, thing);
    let ghoul = &folder.load("levels/hall.toml").unwrap().level.things[0];
    assert_eq!(
        (&*ghoul.sprite, ghoul.scale, ghoul.tint, ghoul.lift),
        ("guard", Fixed::HALF, Rgb(0x80_ff80), 9)
    );
    let lone = folder.write("other/a.toml", format!("{MINIMAL_LEVEL}{thing}")).load("other/a.toml");
    assert_refused(lone, "other/a.toml:10:20: the game has no kind of thing \"ghoul\"");
}

#[test]
fn a_mistake_in_the_rules_gives_its_place_and_what_to_do() {
    for (rule, message) in [
        (
            "enemies.hound.helth = 1",
            "15: unknown key \"helth\" in \"hound\"; did you mean \"health\"?",
        ),
        (
            "enemies.hound.health = 0",
            "24: enemies.hound has health 0; it must be from 1 to 1000000",
        ),
        ("enemies.hound.speed = 16.5", "23: enemies.hound has speed 16.5; it must be from 0 to 16"),
        ("enemies.hound.radius = 29", "24: enemies.hound has radius 29; it must be from 1 to 28"),
        (
            "enemies.hound.drops = 'amo'",
            "23: enemies.hound names the pickup \"amo\", but there is none of that name; did you mean \"ammo\"?",
        ),
        ("enemies.hound.drops = 'barrel'", "23: enemies.hound names the pickup \"barrel\""),
        (
            "enemies.a.attacks = [{ type = 'melee' }, { type = 'melee', range = 8193 }]",
            "68: enemies.a.attacks.1 has range 8193",
        ),
        ("enemies.a.attacks = [{ range = 1 }]", "22: \"type\" is missing from \"attacks\""),
        ("weapons.pistol.attack.blast = {}", "23: \"blast\" is only for type = \"projectile\""),
        (
            "weapons.pistol.attack.damage = [2, 1]",
            "32: weapons.pistol.attack needs `damage` to be [least, most]",
        ),
        ("weapons.pistol.attack.pellets = 65", "33: weapons.pistol.attack has pellets 65"),
        ("weapons.pistol.attack.cooldown = 0", "34: weapons.pistol.attack has cooldown 0"),
        (
            "weapons.pistol.attack.spread = 129",
            "32: \"spread\" must be a whole number from 0 to 128",
        ),
        (
            "weapons.pistol.attack.sound = '../a'",
            "31: weapons.pistol.attack needs `sound` to be the name of a file",
        ),
        ("weapons.staff.attack.blast.radius = 0", "37: weapons.staff.attack.blast has radius 0"),
        (
            "weapons.staff.attack.projectile.speed = 65",
            "41: weapons.staff.attack.projectile has speed 65",
        ),
        ("weapons.pistol.sprite = 'pistol_in_hnd'", "25: there is no sprite \"pistol_in_hnd\""),
        ("weapons.flail = {}", "17: there is no sprite \"flail\""),
        ("player.weapons = ['pistl']", "18: player names the weapon \"pistl\""),
        ("player.ammo = { shots = 1 }", "15: player names the ammunition \"shots\""),
        ("player.health = 101", "17: player has health 101; it must be from 1 to 100"),
        ("ammo.shot = -1", "13: ammo.shot has a count of -1"),
        ("difficulty.easy.enemy_health = 0", "32: difficulty.easy has enemy_health 0"),
        ("pickups.key.key = 'rde'", "19: pickups.key names the key \"rde\""),
        (&format!("props.{} = {{}}", "a".repeat(256)), "266: the name of an image has at most"),
        (
            &String::from_iter((0..1025).map(|number| format!("props.p{number} = {{}}\n"))),
            "1: \"props\" has 1025 entries; the limit is 1024",
        ),
        ("props.switch = {}", "7: \"switch\" is a kind that cannot be changed"),
        ("pickups.a = {}\nprops.a = {}", "9: \"a\" is in [props] too"),
        ("props.tree.blast = {}", "12: \"blast\" is only for a prop that can be broken"),
        ("props.tree.effect = 'smok'", "21: props.tree names the effect \"smok\""),
        (
            "effects.a.emitters = [{ sprite = 'spark', life = 0 }]",
            "50: effects.a.emitters.0 has life 0; it must be from 1 to 3600",
        ),
        (
            "effects.sparks.emitters = [{ sprite = 'spark', state = 'x' }]",
            "56: the sprite \"spark\" has no state \"x\"",
        ),
    ] {
        assert_refused(with_rule(rule), &format!("game.toml:3:{message}"));
    }
}

#[test]
fn a_level_gets_the_sprites_and_sounds_that_it_can_come_to_and_no_others() {
    let [empty, haunted] = ["", "things = [{ kind = 'ghoul', x = 96, y = 96 }]"]
        .map(|things| game(RULES, things).load("").unwrap());
    for sprite in ["staff_in_hand", "pistol_in_hand", "fireball", "spark", "smoke"] {
        assert!(empty.art.sprites.contains_key(sprite), "{sprite}");
    }
    for sound in Sound::CUES.into_iter().chain(["sword.wav", "bell", "pistol"]) {
        assert!(empty.sounds[sound].bytes().unwrap().starts_with(b"fLaC"), "{sound}");
    }
    let sprites = haunted.art.sprites.keys().filter(|name| !empty.art.sprites.contains_key(*name));
    assert_eq!(Vec::from_iter(sprites), ["guard", "shot"]);
    let sounds = haunted.sounds.keys().filter(|name| !empty.sounds.contains_key(*name));
    assert_eq!(Vec::from_iter(sounds), ["hound_alert", "hound_death", "hound_pain", "pickup"]);
}

#[test]
fn a_sound_is_found_beside_the_level_then_in_its_game_and_a_missing_one_is_a_warning() {
    let folder = game(HEAD, "music = 'Tune'");
    folder.write("sounds/tune.ogg", "game").write("sounds/hurt.ogg", "ouch");
    let sounds = folder.load("").unwrap().sounds;
    assert_eq!(["Tune", "hurt"].map(|name| sounds[name].bytes().unwrap()), [*b"game", *b"ouch"]);
    assert_eq!(
        folder.write("levels/sounds/tune.wav", "own").load("").unwrap().sounds["Tune"]
            .bytes()
            .unwrap(),
        b"own"
    );

    let folder = game(&format!("{HEAD}weapons.sword.attack.sound = 'swish'"), "music = 'bel'");
    let warnings = folder.write("sounds/swish.opus", "?").load("").unwrap().warnings;
    let missing = "in sounds/ or built in;";
    assert_eq!(
        warnings,
        [
            format!(
                "levels/hall.toml:10:9: there is no sound \"bel\" {missing} did you mean \"bell\"?"
            ),
            format!(
                "game.toml:3:30: there is no sound \"swish\" {missing} sounds/swish.opus is not a WAV, Ogg Vorbis, FLAC or MP3 file of that name"
            ),
        ]
    );
}
