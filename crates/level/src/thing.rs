//! Things: the objects of a level that are drawn as sprites.

use glam::IVec2;
use twinray_fixed::{Angle, Fixed, Rgb};

use crate::limits::{MAX_LIFT, MAX_WAYPOINTS, SCALE};
use crate::record::{Property, Reference, Scope, Visitor, record};
use crate::{Difficulty, Kind, PartId, ThingRole};

record! {
    /// An enemy, a pickup, a prop, a switch or a talker in a level.
    pub struct Thing as thing in scope {
        /// Its kind, which supplies its default sprite, scale, lift and tint.
        kind: String = Kind::DECORATION.into(), refers_to(Reference::Kind)
            => thing.follow_kind(scope);
        /// The name that triggers and actions use for it. Things that share one are a group.
        name: String = String::new();
        /// The sprite that shows it. A decoration must have one.
        sprite: String = String::new(), required_if(thing.sprite.is_empty()),
            refers_to(Reference::Sprite), section("Appearance") => thing.state = None;
        /// Its distance east and south of the top left corner, in units. A cell is 64 units.
        position: IVec2 = IVec2::ZERO, refers_to(Reference::Position), coordinates();
        /// The direction that it faces.
        angle: Angle = Angle(0);
        /// The sprite's animation that it shows. With none, it shows the first.
        state: Option<String> = None, refers_to(Reference::State), section("Appearance");
        /// Its height in cells. Its width keeps the sprite's proportions.
        scale: Fixed = Fixed::ONE, range(SCALE), unit("cells"), section("Appearance");
        /// Its height above the floor.
        lift: i32 = 0, range(-MAX_LIFT..=MAX_LIFT), unit("units"), section("Appearance");
        /// The colour that its sprite is multiplied by.
        tint: Rgb = Rgb::WHITE, section("Appearance");
        /// How solid it looks: 0 is invisible and 255 is opaque.
        opacity: u8 = u8::MAX, section("Appearance");
        /// How far its sprite is turned clockwise about its centre.
        rotation: Angle = Angle(0), section("Appearance");
        /// Whether its colours are added to what is behind it. It then takes no light.
        additive: bool = false, section("Appearance");
        /// The easiest difficulty on which it appears.
        from_difficulty: Difficulty = Difficulty::Easy;
        /// Whether it is absent from the level until an action spawns it.
        hidden: bool = false, since(2);
        /// The particle effect that is attached to it, in place of its kind's.
        effect: Option<String> = None, refers_to(Reference::Effect), section("Appearance");
        /// The dialog that a talker opens when it is used.
        dialog: Option<String> = None, refers_to(Reference::Dialog), keeps_empty(),
            only_for("a talker", thing.is(scope, |role| *role == ThingRole::Talker));
        /// The pickup that it leaves when it dies, in place of its kind's.
        drops: Option<String> = None, refers_to(Reference::Pickup),
            only_for("an enemy or a prop with health", thing.is(scope, ThingRole::has_health));
        /// The positions that an enemy walks between until it notices the player.
        patrol: Vec<IVec2> = Vec::new(), refers_to(Reference::Position), count(0..=MAX_WAYPOINTS),
            only_for("an enemy", thing.is(scope, |role| matches!(role, ThingRole::Enemy(_))));
        /// Shows a switch on the face of the nearest wall beside its cell, in place of its sprite.
        on_wall: Option<WallSwitch> = None, since(2),
            only_for("a switch", thing.is(scope, |role| *role == ThingRole::Switch));
        /// The cell of the door that a switch opens and closes.
        binding as "door": Option<DoorBinding> = None, refers_to(Reference::Door),
            only_for("a switch", thing.is(scope, |role| *role == ThingRole::Switch)),
            via(DoorBinding::describe);
        /// The instance of a prefab that it is a part of, unless it is the level's own.
        part: Option<PartId> = None, no_key();
    }
}

impl Thing {
    /// A decoration as tall as a wall, standing on the floor.
    pub fn new(sprite: impl Into<String>, position: IVec2) -> Self {
        Self { sprite: sprite.into(), position, ..Self::default() }
    }

    /// Whether its kind's role passes `test`. An unknown role passes.
    fn is(&self, scope: Scope<'_>, test: fn(&ThingRole) -> bool) -> bool {
        let kind = scope.rules.and_then(|rules| rules.kinds.get(&self.kind));
        kind.is_none_or(|kind| test(&kind.role))
    }

    /// Takes its kind's look, and drops the keys that its kind cannot have. The rest is kept.
    fn follow_kind(&mut self, scope: Scope<'_>) {
        let Some(kind) = scope.rules.and_then(|rules| rules.kinds.get(&self.kind)) else { return };
        (self.scale, self.lift, self.tint) = (kind.scale, kind.lift, kind.tint);
        if let Some(sprite) = &kind.sprite {
            (self.sprite, self.state) = (sprite.clone(), None);
        }
        self.dialog.take_if(|_| kind.role != ThingRole::Talker);
        self.binding.take_if(|_| kind.role != ThingRole::Switch);
        self.on_wall.take_if(|_| kind.role != ThingRole::Switch);
        self.drops.take_if(|_| !kind.role.has_health());
        self.patrol.retain(|_| matches!(kind.role, ThingRole::Enemy(_)));
    }
}

record! {
    /// The overlays that show a switch on a wall.
    pub struct WallSwitch as switch {
        /// The texture that is laid over the wall while the switch is off.
        off: String = "lever".into(), refers_to(Reference::MaskedTexture);
        /// The texture while the switch is on.
        on: String = "lever_on".into(), refers_to(Reference::MaskedTexture);
    }
}

/// The link from a switch to the door that it opens and closes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DoorBinding {
    /// The door's cell.
    pub door: IVec2,
    /// Whether a key opens it too.
    pub key_opens: bool,
}

impl DoorBinding {
    fn describe(binding: &mut Option<Self>, property: Property, visitor: &mut Visitor<'_>) -> bool {
        let (mut door, mut key_opens) =
            binding.map_or((None, false), |Self { door, key_opens }| (Some(door), key_opens));
        let is_set = property.visit(&mut door, visitor)
            | Property::new("key_opens", "Whether a key opens the switch's door too.")
                .only_for("a switch that has a `door`", door.is_some())
                .visit(&mut key_opens, visitor);
        *binding = door.map(|door| Self { door, key_opens });
        is_set
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rules;

    #[test]
    fn a_change_of_kind_keeps_all_that_the_new_kind_can_have() {
        let mut rules = Rules::default();
        rules.kinds.insert("hound".into(), Kind::named("dog", ThingRole::Enemy(Box::default())));
        rules.kinds.insert("post".into(), Kind::named("pole", ThingRole::Prop(None)));
        let mut thing = Thing { patrol: vec![IVec2::ONE], opacity: 9, ..Thing::default() };
        for (kind, sprite, waypoints) in [("hound", "dog", 1), ("post", "pole", 0)] {
            thing.kind = kind.into();
            thing.follow_kind(Scope { rules: Some(&rules), ..Scope::default() });
            assert_eq!((&*thing.sprite, thing.patrol.len(), thing.opacity), (sprite, waypoints, 9));
        }
    }
}
