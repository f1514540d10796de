//! Keeps what one entry of the rules says of another true.

use std::collections::BTreeMap;

use twinray_level::{Attack, Delivery, Role, Rules};

use crate::document::{Renaming, Table};

pub(super) fn follow(rules: &mut Rules, renaming: &Renaming) {
    let follower = Follower(renaming);
    follower.rounds(&mut rules.player.ammo);
    let held = rules.player.weapons.drain(..).map(Some).filter_map(|mut name| {
        follower.name(Table::Weapons, &mut name);
        name
    });
    rules.player.weapons = held.collect();
    for weapon in rules.weapons.values_mut() {
        follower.name(Table::Ammo, &mut weapon.ammo);
        follower.attack(&mut weapon.attack);
    }
    for kind in rules.kinds.values_mut() {
        follower.name(Table::Effects, &mut kind.effect);
        follower.role(&mut kind.role);
    }
}

struct Follower<'a>(&'a Renaming);

impl Follower<'_> {
    fn name(&self, table: Table, name: &mut Option<String>) {
        if table == self.0.table {
            self.0.follow(name);
        }
    }

    fn rounds(&self, rounds: &mut BTreeMap<String, i32>) {
        if self.0.table == Table::Ammo {
            let count = rounds.remove(&self.0.from);
            rounds.extend(self.0.to.clone().zip(count));
        }
    }

    fn attack(&self, attack: &mut Attack) {
        self.name(Table::Effects, &mut attack.impact);
        if let Delivery::Projectile(projectile) = &mut attack.delivery {
            self.name(Table::Effects, &mut projectile.trail);
            projectile
                .blast
                .iter_mut()
                .for_each(|blast| self.name(Table::Effects, &mut blast.effect));
        }
    }

    fn role(&self, role: &mut Role) {
        match role {
            Role::Enemy(enemy) => {
                self.name(Table::Kinds, &mut enemy.drops);
                self.name(Table::Effects, &mut enemy.wound);
                enemy.attacks.iter_mut().for_each(|attack| self.attack(attack));
            }
            Role::Pickup(pickup) => {
                self.rounds(&mut pickup.ammo);
                self.name(Table::Keys, &mut pickup.key);
                self.name(Table::Weapons, &mut pickup.weapon);
            }
            Role::Prop(Some(breakable)) => {
                breakable
                    .blast
                    .iter_mut()
                    .for_each(|blast| self.name(Table::Effects, &mut blast.effect));
            }
            Role::Prop(None) | Role::Switch | Role::Talker => {}
        }
    }
}
