//! Valid levels with every part in use, for property tests.

use glam::IVec2;
use proptest::prelude::*;
use twinray_effects::{Curve, CurveKey};
use twinray_fixed::{Angle, Fixed, Random, Rgb};
use twinray_formats::builtin_rules;
use twinray_grid::{Grid, Side};
use twinray_level::*;

const AWKWARD: [&str; 10] =
    ["", "a", "'''", "\"\"\"\\", "x\r\ny\n", "# no", "\0\u{7f}\u{feff}", " é ", "a.b", "Ночь"];

/// One of each kind of part has this name.
const NAME: &str = "named";

struct LevelGenerator {
    random: Random,
    texts: Vec<String>,
}

pub(crate) fn level() -> impl Strategy<Value = Level> {
    (any::<u64>(), prop::collection::vec("(?s).{0,12}", 4)).prop_map(|(seed, mut texts)| {
        texts.extend(AWKWARD.map(String::from));
        LevelGenerator { random: Random::new(seed), texts }.level()
    })
}

impl LevelGenerator {
    fn below(&mut self, end: usize) -> usize {
        self.random.below(end as u32) as usize
    }

    fn flag(&mut self) -> bool {
        self.below(2) == 0
    }

    /// Often 0, which is the default for most keys.
    fn number(&mut self, most: i32) -> i32 {
        if self.flag() { 0 } else { self.random.within(0..=most) }
    }

    fn angle(&mut self) -> Angle {
        Angle::from_512ths(self.number(511))
    }

    fn colour(&mut self) -> Rgb {
        Rgb(self.number(0xff_ffff) as u32)
    }

    fn text(&mut self) -> String {
        let index = self.below(self.texts.len());
        self.texts[index].clone()
    }

    fn texture(&mut self) -> String {
        self.random.pick(&["brick", "stone", "moss"]).into()
    }

    fn maybe<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.flag().then(|| make(self))
    }

    fn some<T>(&mut self, least: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..least + self.below(5)).map(|_| make(self)).collect()
    }

    /// In the top left cell, which is open.
    fn position(&mut self) -> IVec2 {
        IVec2::new(self.number(63), self.number(63))
    }

    fn pose(&mut self) -> Pose {
        Pose { position: self.position(), angle: self.angle() }
    }

    fn curve(&mut self) -> Curve {
        let key = |dice: &mut Self, time| CurveKey {
            time: Fixed(time),
            value: Fixed(dice.number(1 << 20) - 9),
            spread: Fixed(dice.number(1 << 16)),
            slope: dice.maybe(|dice| Fixed(dice.number(1 << 20))),
        };
        if self.flag() {
            Curve::ease_out()
        } else {
            Curve { keys: vec![key(self, 1), key(self, 65_535)] }
        }
    }

    fn tile(&mut self, body: usize) -> Tile {
        let texture = self.texture();
        let body = match body {
            0 => TileKind::Open,
            1 => {
                let lock = self.maybe(|_| "red".into());
                let latch =
                    DoorLock { lock, closes_after: self.maybe(|dice| dice.number(99) as u32) };
                TileKind::Door {
                    texture,
                    jamb: self.maybe(Self::texture),
                    open: Fixed(self.number(1 << 16)),
                    latch,
                }
            }
            2 => TileKind::Grating { texture },
            3 => TileKind::Portal { texture },
            _ => {
                let toward = self.random.pick(&Side::ALL);
                let push =
                    Push { toward, cells: 1 + self.number(3), offset: Fixed(self.number(1 << 16)) };
                TileKind::Wall {
                    faces: [(); 4].map(|()| self.texture()),
                    push: (body == 5).then_some(push),
                }
            }
        };
        let floor_height = self.number(40) - 20;
        Tile {
            reads_both_ways: matches!(body, TileKind::Door { .. } | TileKind::Grating { .. })
                && self.flag(),
            floor_height,
            ceiling_height: floor_height + 40 + self.number(200),
            side: self.maybe(Self::texture),
            kind: body,
            overlays: [(); 4].map(|()| self.maybe(Self::texture)),
            floor: self.maybe(Self::texture),
            ceiling: self.maybe(Self::texture),
            open_to_sky: self.flag(),
            damage: self.number(99),
        }
    }

    fn thing(&mut self, kind: &str) -> Thing {
        let usual = builtin_rules().kinds[kind].thing(kind, self.position());
        let is_enemy = kind == Kind::ENEMY;
        Thing {
            name: self.text(),
            sprite: if self.flag() && !usual.sprite.is_empty() {
                usual.sprite.clone()
            } else {
                "key".into()
            },
            state: self.maybe(|_| "idle".into()),
            angle: self.angle(),
            scale: Fixed(usual.scale.0 + self.number(1 << 30)),
            lift: -self.number(99),
            tint: self.maybe(Self::colour).unwrap_or(usual.tint),
            opacity: !self.number(255) as u8,
            rotation: self.angle(),
            additive: self.flag(),
            hidden: self.flag(),
            from_difficulty: self.random.pick(&Difficulty::ALL),
            effect: self.maybe(|_| "smoke".into()),
            patrol: if is_enemy { self.some(0, Self::position) } else { Vec::new() },
            drops: self.maybe(|_| "key".into()).filter(|_| is_enemy),
            ..usual
        }
    }

    fn light(&mut self) -> Light {
        use LightKind::*;
        Light {
            name: self.text(),
            on: self.flag(),
            kind: self.random.pick(&[Static, Point, Flicker, Spot, Pulse, Flash]),
            intensity: 255 + self.number(99),
            colour: self.colour(),
            shadows: self.flag(),
            lift: self.number(99),
            pitch: Fixed(self.number(999)),
            direction: self.angle(),
            half_angle: self.angle(),
            period: self.number(99) as u32,
            curve: self.maybe(Self::curve),
            ..Light::new(self.position(), self.number(999))
        }
    }

    fn name(&mut self, name: &str) -> Option<String> {
        (self.below(4) > 0).then(|| name.into())
    }

    fn screen(&mut self) -> Screen {
        Screen { picture: self.name("guard"), text: self.text(), scrolls: self.flag() }
    }

    fn operand(&mut self) -> Operand {
        if self.flag() {
            Operand::Number(self.number(9) - 3)
        } else {
            Operand::Variable("a b".into())
        }
    }

    fn conditions(&mut self, depth: u32) -> Vec<Condition> {
        (0..self.below(3)).map(|_| self.condition(depth)).collect()
    }

    fn condition(&mut self, depth: u32) -> Condition {
        use Condition::*;
        let [equals, at_least, at_most, above, below] = [(); 5].map(|()| self.maybe(Self::operand));
        let bounds = Comparison { equals, at_least, at_most, above, below };
        match self.below(if depth == 0 { 11 } else { 14 }) {
            0 => Variable(self.name("count"), bounds),
            1 => HasKey(self.name("red")),
            2 => HasWeapon(self.name("pistol")),
            3 => HasAmmo(None, bounds),
            4 => Health(bounds),
            5 => Score(bounds),
            6 => Difficulty(self.random.pick(&twinray_level::Difficulty::ALL)),
            7 => IsOn(self.name(NAME)),
            8 => IsOpen(self.maybe(|_| IVec2::X)),
            9 => IsAlive(self.name("self")),
            10 => Chance(self.number(100)),
            11 => All(self.conditions(depth - 1)),
            12 => Any(self.conditions(depth - 1)),
            _ => Not(self.condition(depth - 1).into()),
        }
    }

    fn branch(&mut self, depth: u32) -> Action {
        let (then, otherwise) = (self.actions(depth - 1), self.actions(depth - 1));
        Action::If { conditions: self.conditions(1), then, otherwise }
    }

    fn actions(&mut self, depth: u32) -> Vec<Action> {
        self.some(0, |dice| {
            if depth > 0 && dice.below(6) == 0 { dice.branch(depth) } else { dice.action() }
        })
    }

    fn action(&mut self) -> Action {
        use Action::*;
        let (name, on, amount) = (self.name(NAME), self.flag(), self.number(99));
        let (duration, change) = (
            amount as u32,
            [DoorChange::Open, DoorChange::Close, DoorChange::Lock, DoorChange::Unlock],
        );
        let tile = self.random.pick(&[0, 2, 3, 4]);
        let all = [
            Set { variable: self.name("count"), value: self.operand() },
            Add { variable: self.name("ключ"), value: self.operand() },
            Door(self.random.pick(&change), self.maybe(|_| IVec2::X)),
            Spawn { name: name.clone(), revives: on },
            Remove(name.clone()),
            Wake(name.clone()),
            MoveThing { name: name.clone(), position: self.position() },
            HurtThing { name: name.clone(), amount },
            Give { kind: self.name("key"), count: amount + 1 },
            Take { kind: self.name("ammo"), count: 1 },
            Hurt(amount),
            Heal(amount),
            Teleport { position: self.position(), angle: self.maybe(Self::angle) },
            SetTile {
                cell: self.maybe(|_| IVec2::ZERO),
                size: IVec2::new(1, 1 + amount % 3),
                tile: Tile { floor_height: 0, ceiling_height: 64, ..self.tile(tile) }.into(),
            },
            MoveHeight(
                self.random.pick(&[Plane::Floor, Plane::Ceiling]),
                HeightMove {
                    cell: self.maybe(|_| IVec2::ZERO),
                    size: IVec2::new(1 + amount % 2, 1),
                    to: amount - 50,
                    duration,
                    damage: amount % 3,
                },
            ),
            SwitchLight { name: name.clone(), on },
            FadeLight { name: name.clone(), to: amount, duration },
            Emitter { name: name.clone(), on },
            Sound(self.name("bell")),
            Music(self.name("bell")),
            Message(self.text()),
            Dialog(name.clone()),
            Cutscene(name.clone()),
            Screen(self.screen()),
            Shake { strength: amount, duration },
            Flash { colour: self.colour(), duration },
            Wait(duration),
            Run(name.clone()),
            Enable { name, on },
            Checkpoint,
            GoToLevel { level: self.name("c.toml"), arrival: self.maybe(Self::pose) },
            EndLevel,
            EndGame,
        ];
        all[self.below(all.len())].clone()
    }

    fn cutscene(&mut self) -> Cutscene {
        let mut strings = self.some(1, Self::text);
        strings.insert(0, "bell".into());
        let mut commands = self.some(0, |dice| {
            let (duration, string) = (dice.number(3600) as u16, dice.below(strings.len()));
            let actions = [
                CommandKind::Move { to: dice.position(), duration },
                CommandKind::Pan { to: dice.angle(), duration },
                CommandKind::Fade { darkness: dice.number(16) as u8, duration },
                CommandKind::Wait { duration },
                CommandKind::ShowSubtitle { string, duration },
                CommandKind::HideSubtitle,
                CommandKind::Sound { string: dice.maybe(|_| 0), looping: dice.flag() },
                CommandKind::ChangeRoom { transition: 0 },
                CommandKind::Emit { source: 0, on: dice.flag() },
                CommandKind::Action(Action::Hurt(dice.number(9)).into()),
                CommandKind::Action(dice.branch(1).into()),
            ];
            let choice = dice.below(actions.len());
            Command {
                tick: 3,
                kind: actions[choice].clone(),
                lift: if matches!(actions[choice], CommandKind::Move { .. }) {
                    dice.number(99)
                } else {
                    32
                },
                pitch: Fixed(
                    dice.number(999)
                        * i32::from(matches!(actions[choice], CommandKind::Pan { .. })),
                ),
                ease: dice.maybe(Self::curve).filter(|_| choice < 3),
            }
        });
        commands.push(Command::new(3 + self.number(9) as u16, CommandKind::End));
        Cutscene {
            name: self.text(),
            autoplay: self.flag(),
            leaves_player: self.flag(),
            skips_to_end: self.flag(),
            commands,
            strings,
        }
    }

    /// Its second cell is a door, and its last tile a push wall that is not in the grid.
    fn ground(&mut self) -> Level {
        let mut tiles = vec![self.tile(0), self.tile(1)];
        tiles.extend(self.some(0, |dice| {
            let body = dice.below(5);
            dice.tile(body)
        }));
        let size = IVec2::new(2 + self.number(5), 1 + self.number(5));
        let random = Vec::from_iter((0..49).map(|_| self.below(tiles.len()) as u16));
        let mut cells = Grid::from_fn(size, |cell| random[(7 * cell.y + cell.x) as usize]);
        (cells[IVec2::ZERO], cells[IVec2::X]) = (0, 1);
        tiles.push(self.tile(5));
        Level::new(cells, tiles, self.pose())
    }

    fn dialog(&mut self) -> Dialog {
        Dialog {
            speaker: self.text(),
            portrait: self.maybe(|_| "guard".into()),
            pages: self.some(1, Self::text),
            choices: self.some(0, |dice| DialogChoice {
                text: dice.text(),
                conditions: dice.conditions(0),
                actions: dice.actions(0),
                next: dice.name(NAME),
            }),
            conditions: self.conditions(1),
            otherwise: self.name(NAME),
            actions: self.actions(0),
        }
    }

    fn level(&mut self) -> Level {
        let kinds = [Kind::DECORATION, Kind::ENEMY, "red_key", Kind::SWITCH];
        let mut things = self.some(0, |dice| {
            let kind = dice.random.pick(&kinds);
            dice.thing(kind)
        });
        let binding = self.maybe(|dice| DoorBinding { door: IVec2::X, key_opens: dice.flag() });
        let on_wall = self.maybe(|dice| WallSwitch { on: dice.texture(), ..WallSwitch::default() });
        things.push(Thing { binding, on_wall, name: NAME.into(), ..self.thing(Kind::SWITCH) });
        let mut dialogs = self.some(1, |dice| (dice.text(), dice.dialog()));
        dialogs.push((NAME.into(), self.dialog()));
        let causes = [
            TriggerEvent::KillAll,
            TriggerEvent::Switch { thing: things.len() - 1 },
            TriggerEvent::Enter { cell: IVec2::ZERO, size: IVec2::new(2, 1) },
            TriggerEvent::Leave { cell: IVec2::X, size: IVec2::ONE },
            TriggerEvent::Timer { period: 7 },
            TriggerEvent::Start,
            TriggerEvent::Condition,
            TriggerEvent::Run,
        ];
        let mut triggers = self.some(0, |dice| Trigger {
            name: dice.text(),
            thing: None,
            enabled: dice.flag(),
            conditions: dice.conditions(2),
            actions: dice.actions(2),
            cause: dice.random.pick(&causes),
            repeats: dice.flag(),
            opens: dice.some(0, |_| IVec2::X),
            toast: dice.maybe(Self::text),
            dialog: dice.maybe(|_| dialogs[0].0.clone()),
            cutscene: dice.maybe(|_| 0),
            ends_level: dice.flag(),
            part: None,
        });
        let cause =
            self.random.pick(&[TriggerEvent::Use, TriggerEvent::Pickup, TriggerEvent::Death]);
        triggers.push(Trigger { name: NAME.into(), thing: self.name(NAME), ..Trigger::new(cause) });
        let flashlight = self.maybe(|dice| Flashlight {
            on: dice.flag(),
            radius: dice.number(99),
            intensity: 9,
            half_angle: dice.angle(),
        });
        let mode = self.random.pick(&[LightMode::Off, LightMode::Baked, LightMode::Dynamic]);
        let source = |dice: &mut Self| {
            let (Pose { position, angle }, effect) = (dice.pose(), "smoke".into());
            PlacedEffect {
                effect,
                name: dice.text(),
                position,
                lift: dice.number(9),
                angle,
                on: dice.flag(),
                ..PlacedEffect::default()
            }
        };
        let mut level = Level {
            intro: self.some(0, Self::screen),
            outro: self.some(0, Self::screen),
            name: format!("{}!", self.text()),
            floor_colour: self.colour(),
            ceiling_colour: self.colour(),
            sky: Some("night".into()),
            fog: self.maybe(|dice| Fog { colour: dice.colour(), start: dice.number(9), end: 10 }),
            lighting: Lighting {
                mode,
                ambient: self.colour(),
                flashlight: flashlight.unwrap_or_default(),
            },
            lights: self.some(1, Self::light),
            transitions: vec![Transition {
                cell: IVec2::X,
                target: "b".into(),
                arrival: self.pose(),
                fade: self.flag(),
            }],
            cutscenes: self.some(1, Self::cutscene),
            dialogs: dialogs.into_iter().collect(),
            emitters: self.some(1, source),
            music: self.maybe(|_| "bell".into()),
            next_level: self.maybe(|_| "c.toml".into()),
            remembered: self.flag(),
            things,
            triggers,
            ..self.ground()
        };
        for name in
            [&mut level.lights[0].name, &mut level.emitters[0].name, &mut level.cutscenes[0].name]
        {
            *name = NAME.into();
        }
        level
    }
}
