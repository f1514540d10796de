//! Attacks, which weapons and enemies share, with their projectiles and blasts.

use twinray_fixed::{Angle, Fixed};

use crate::limits::*;
use crate::record::{Property, Reference, Tag, Visitor, record, words};

record! {
    /// What a weapon or an enemy does to its target.
    pub struct Attack as attack in scope {
        /// How it reaches its target: as a melee attack, an instant shot (hitscan) or a projectile.
        delivery as "type": AttackKind = AttackKind::Hitscan, required(), via(AttackKind::describe)
            // In a file, an attack that is given another type keeps nothing of the built-in one.
            => if scope.is_file { *attack = Attack::new(attack.delivery.clone()) };
        /// The least and the most damage that one hit does.
        damage: [i32; 2] = [10, 10], range(0..=MAX_AMOUNT);
        /// How far it reaches. A cell is 64 units.
        range: i32 = 2048, range(1..=MAX_REACH), unit("units");
        /// How far a shot may stray to either side, or half of a melee attack's arc.
        spread: Angle = Angle(0), range(0..=MAX_SPREAD);
        /// How many shots or projectiles it fires at once.
        pellets: i32 = 1, range(1..=MAX_PELLETS);
        /// The time from the start of the attack until it lands. A second is 60 ticks.
        windup: u32 = 0, range(0..=MAX_TICKS), unit("ticks");
        /// The time from when the attack lands until the next one can start.
        cooldown: u32 = 30, range(1..=MAX_TICKS), unit("ticks");
        /// How far away enemies hear it. The noise goes round walls.
        noise: i32 = 0, range(0..=MAX_REACH), unit("units");
        /// The sound that plays when the attack lands.
        sound: Option<String> = None, refers_to(Reference::Sound), file_name();
        /// The effect that plays where it hits a wall.
        impact: Option<String> = None, refers_to(Reference::Effect);
    }
}

impl Attack {
    /// An attack with the defaults for its type.
    pub fn new(delivery: AttackKind) -> Self {
        let ranged = Self { delivery, ..Self::default() };
        match ranged.delivery {
            AttackKind::Melee => Self { range: 64, spread: Angle::from_512ths(48), ..ranged },
            _ => ranged,
        }
    }
}

/// How an attack reaches its target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AttackKind {
    /// A hit on the nearest body in an arc.
    Melee,
    /// A shot that arrives at once.
    Hitscan,
    /// A projectile, which takes time to arrive.
    Projectile(Projectile),
}

words!(AttackKind {
    "melee": Self::Melee => Self::Melee,
    "hitscan": Self::Hitscan => Self::Hitscan,
    "projectile": Self::Projectile(_) => Self::Projectile(Projectile::default()),
});

impl AttackKind {
    fn describe(&mut self, tag: Property, visitor: &mut Visitor<'_>) -> bool {
        let is_other = tag.tag(Tag::Word, self, visitor);
        if let Self::Projectile(projectile) = self {
            // Files write the blast as a key of the attack, not of the `projectile` table.
            let mut blast = projectile.blast.take();
            Property::new("projectile", "What the attack fires.").visit(projectile, visitor);
            Property::new("blast", "The explosion where the projectile ends.")
                .section("Blast")
                .visit(&mut blast, visitor);
            projectile.blast = blast;
        }
        is_other
    }
}

record! {
    /// A projectile that an attack fires.
    pub struct Projectile as projectile {
        /// The sprite that shows it, which is drawn additively.
        sprite: String = "fireball".into(), refers_to(Reference::Sprite), file_name();
        /// Its height in cells.
        scale: Fixed = Fixed(Fixed::ONE.0 / 4), range(SCALE), unit("cells");
        /// How fast it flies.
        speed: i32 = 8, range(1..=MAX_PROJECTILE_SPEED), unit("units a tick");
        /// The particle effect that is attached to it.
        trail: Option<String> = None, refers_to(Reference::Effect);
        /// The explosion where it ends.
        blast: Option<Blast> = None, no_key();
    }
}

record! {
    /// An explosion.
    pub struct Blast as blast {
        /// The damage at its centre, which falls to nothing at its rim.
        damage: i32 = 50, range(0..=MAX_AMOUNT);
        /// How far it reaches. Walls and closed doors stop it.
        radius: i32 = 96, range(1..=MAX_BLAST_RADIUS), unit("units");
        /// The sound of the explosion.
        sound: Option<String> = None, refers_to(Reference::Sound), file_name();
        /// The particle effect of the explosion.
        effect: Option<String> = None, refers_to(Reference::Effect);
    }
}
