//! Weapons, and the attacks that they share with enemies.

use twinray_fixed::{Angle, Fixed};
use twinray_level::limits::*;
use twinray_level::{Attack, Blast, Delivery, Projectile, Weapon};

use super::{AMOUNT, Form, SCALE};
use crate::widgets::number::degrees;
use crate::widgets::particles::first_sprite;
use crate::widgets::row::indented;
use crate::widgets::{row, section};

const DELIVERIES: [(usize, &str); 3] = [(0, "Melee"), (1, "Instant shot"), (2, "Projectile")];

fn place_of(delivery: &Delivery) -> usize {
    match delivery {
        Delivery::Melee => 0,
        Delivery::Hitscan => 1,
        Delivery::Projectile(_) => 2,
    }
}

pub(super) fn title(attack: &Attack) -> String {
    format!("{} within {} units", DELIVERIES[place_of(&attack.delivery)].1, attack.range)
}

pub(super) fn fresh() -> Attack {
    Attack {
        delivery: Delivery::Hitscan,
        damage: [8, 16],
        range: 512,
        spread: Angle::from_512ths(4),
        pellets: 1,
        windup: 10,
        cooldown: 40,
        noise: 512,
        sound: None,
        impact: None,
    }
}

impl Form<'_> {
    pub(super) fn fresh_weapon(&self) -> Option<Weapon> {
        let sprite = first_sprite(self.host, "pistol_in_hand")?;
        let slot = (self.weapons.len() + 1).min(MAX_SLOT.into()) as u8;
        Some(Weapon {
            label: "New weapon".into(),
            sprite,
            slot,
            ammo: None,
            cost: 1,
            attack: fresh(),
        })
    }

    pub(super) fn weapon(&self, weapon: &mut Weapon) -> bool {
        let ui = self.ui;
        self.sprite("It is shown in hand, with the states idle and fire.", &mut weapon.sprite)
            | row(ui, "Label", "What players see it called.").text(&mut weapon.label, MAX_TEXT)
            | row(ui, "Number key", "Also its place in the cycle of weapons.")
                .number(&mut weapon.slot, 1..=MAX_SLOT)
            | row(ui, "Uses", "Its ammunition.")
                .optional_name(&mut weapon.ammo, || self.ammo.clone())
            | (weapon.ammo.is_some()
                && row(ui, "Cost", "For each attack.")
                    .unit("rounds")
                    .number(&mut weapon.cost, AMOUNT))
            | section(ui, "Attack", || self.attack(&mut weapon.attack))
    }

    pub(super) fn attack(&self, attack: &mut Attack) -> bool {
        let ui = self.ui;
        let mut spread = i32::from(attack.spread.to_512ths());
        self.delivery(&mut attack.delivery)
            | row(ui, "Damage", "The least and the most harm that one hit does.")
                .span(attack.damage.each_mut(), AMOUNT)
            | row(ui, "Range", "How far it reaches. A cell is 64 units.")
                .unit("units")
                .number(&mut attack.range, 1..=MAX_REACH)
            | row(
                ui,
                "Spread",
                "How far a shot or a blade may go to either side, in 512ths of a turn.",
            )
            .unit(&degrees(spread))
            .number(&mut spread, 0..=MAX_SPREAD)
            .then(|| attack.spread = Angle::from_512ths(spread))
            .is_some()
            | row(ui, "Pellets", "How many shots or projectiles there are at once.")
                .number(&mut attack.pellets, 1..=MAX_PELLETS)
            | row(ui, "Wind-up", "From its start to the blow. There are 60 ticks in a second.")
                .unit("ticks")
                .number(&mut attack.windup, 0..=MAX_TICKS)
            | row(ui, "Cooldown", "From the blow to the start of the next.")
                .unit("ticks")
                .number(&mut attack.cooldown, 1..=MAX_TICKS)
            | row(ui, "Noise", "How far enemies hear it, going round walls.")
                .unit("units")
                .number(&mut attack.noise, 0..=MAX_REACH)
            | self.sound("Sound", "What is heard at the blow.", &mut attack.sound)
            | self.effect("Impact", "The effect where it strikes a wall.", &mut attack.impact)
    }

    fn delivery(&self, delivery: &mut Delivery) -> bool {
        let (ui, mut place) = (self.ui, place_of(delivery));
        let projectile = |sprite| Projectile {
            sprite,
            scale: Fixed(1 << 14),
            speed: 10,
            trail: None,
            blast: None,
        };
        let is_picked =
            row(ui, "Type", "How it reaches its target.").choice(&mut place, &DELIVERIES);
        let picked = is_picked.then(|| match place {
            0 => Some(Delivery::Melee),
            1 => Some(Delivery::Hitscan),
            _ => first_sprite(self.host, "fireball").map(projectile).map(Delivery::Projectile),
        });
        let changed = picked.flatten().map(|picked| *delivery = picked).is_some();
        let Delivery::Projectile(shot) = delivery else { return changed };
        let _id = ui.push_id("projectile");
        changed
            | indented(ui, || {
                row(ui, "Sprite", "It is drawn additively.")
                    .name(&mut shot.sprite, || self.host.sprites())
                    | row(ui, "Scale", "Its height.").unit("cells").number(&mut shot.scale, SCALE)
                    | row(ui, "Speed", "How fast it flies.")
                        .unit("units a tick")
                        .number(&mut shot.speed, 1..=MAX_PROJECTILE_SPEED)
                    | self.effect("Trail", "The effect that rides on it.", &mut shot.trail)
                    | self.blast(&mut shot.blast)
            })
    }

    pub(super) fn blast(&self, blast: &mut Option<Blast>) -> bool {
        let ui = self.ui;
        let fresh = || Blast { damage: 40, radius: 96, sound: None, effect: None };
        row(ui, "Explodes", "Whether it harms all that is near when it ends.").optional_rows(
            blast,
            fresh,
            |blast| {
                row(ui, "Damage", "At the centre. It falls to nothing at the rim.")
                    .number(&mut blast.damage, AMOUNT)
                    | row(ui, "Radius", "Walls and closed doors stop it short.")
                        .unit("units")
                        .number(&mut blast.radius, 1..=MAX_BLAST_RADIUS)
                    | self.sound("Sound", "What is heard.", &mut blast.sound)
                    | self.effect("Effect", "What is seen.", &mut blast.effect)
            },
        )
    }
}
