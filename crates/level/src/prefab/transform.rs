//! The change from a prefab's coordinates to those of what places it.
//!
//! A part has its *own place*, which always moves with its instance, and *targets*: the doors, cells
//! and positions that it acts on. An override gives targets in the coordinates of its own file, so
//! that a placed switch keeps its door when it is moved.

use glam::{I64Vec2, IVec2};
use twinray_fixed::{Angle, UNIT, UNIT_BITS};
use twinray_grid::CELL_UNITS;

use super::{Instance, Part};
use crate::record::{Reference, Reflect, Scope, ValueMut};
use crate::{Action, HeightMove};

/// The keys of a file that give a part's own place.
pub(super) const OWN_PLACE: [&str; 7] = ["x", "y", "angle", "direction", "patrol", "cell", "size"];

/// A turn about the origin and then a move, or the inverse of those.
#[derive(Clone, Copy)]
pub(super) struct Transform {
    position: IVec2,
    angle: Angle,
    is_inverse: bool,
}

impl Transform {
    /// From the coordinates of the prefab of `instance`.
    pub(super) fn of(instance: &Instance) -> Self {
        Self { position: instance.position, angle: instance.angle, is_inverse: false }
    }

    pub(super) fn inverse(self) -> Self {
        Self { is_inverse: !self.is_inverse, ..self }
    }

    pub(super) fn position(self, position: IVec2) -> IVec2 {
        self.apply(position, self.position, self.angle)
    }

    pub(super) fn angle(self, angle: Angle) -> Angle {
        if self.is_inverse { angle - self.angle } else { angle + self.angle }
    }

    /// Cells count from the one that the origin is in, and turn by the nearest quarter turn.
    fn cell(self, cell: IVec2) -> IVec2 {
        let quarter = Angle::QUARTER.0;
        let angle = Angle(self.angle.0.wrapping_add(quarter / 2) / quarter * quarter);
        self.apply(cell, self.position.div_euclid(IVec2::splat(CELL_UNITS)), angle)
    }

    fn area(self, cell: &mut IVec2, size: &mut IVec2) {
        // Validation refuses any other size, and its message should have the number as it was typed.
        if size.min_element() < 1 {
            return *cell = self.cell(*cell);
        }
        let [first, last] = [*cell, cell.saturating_add(*size - 1)].map(|it| self.cell(it));
        (*cell, *size) = (first.min(last), (last - first).abs() + 1);
    }

    /// Transforms `pair`. Values have not been validated yet, so the result is clamped to avoid
    /// overflow.
    fn apply(self, pair: IVec2, offset: IVec2, angle: Angle) -> IVec2 {
        const FAR: I64Vec2 = I64Vec2::splat(1 << 29);
        let turned = |pair: I64Vec2, angle: Angle| {
            let axis = angle.direction().as_i64vec2();
            (axis * pair.x + axis.perp() * pair.y + i64::from(UNIT / 2)) >> UNIT_BITS
        };
        let (pair, offset) = (pair.as_i64vec2(), offset.as_i64vec2());
        let moved = match self.is_inverse {
            true => turned(pair - offset, -angle),
            false => turned(pair, angle) + offset,
        };
        moved.clamp(-FAR, FAR).as_ivec2()
    }

    /// Moves and turns `part` itself.
    pub(super) fn own_place(self, part: &mut Part) {
        let (position, angle) = match part {
            Part::Thing(thing) => {
                thing.patrol.iter_mut().for_each(|point| *point = self.position(*point));
                (&mut thing.position, &mut thing.angle)
            }
            Part::Light(light) => (&mut light.position, &mut light.direction),
            Part::Emitter(emitter) => (&mut emitter.position, &mut emitter.angle),
            Part::Trigger(trigger) => {
                return trigger.cause.area_mut().map_or((), |(cell, size)| self.area(cell, size));
            }
        };
        (*position, *angle) = (self.position(*position), self.angle(*angle));
    }

    /// Moves what `part` acts on.
    pub(super) fn targets(self, part: &mut Part) {
        Scope::file(None).visit(part.record_mut(), |property, value| {
            self.target(property.key, value);
            false
        });
    }

    /// Moves the `value` of one of a part's keys, if that has targets.
    pub(super) fn target(self, key: &str, value: &mut dyn Reflect) {
        if let Some(actions) = value.downcast::<Vec<Action>>() {
            self.areas_and_angles(actions);
        }
        match key {
            "door" => {
                let door = value.downcast::<Option<IVec2>>().and_then(Option::as_mut);
                door.into_iter().for_each(|cell| *cell = self.cell(*cell));
            }
            "opens" => {
                let doors = value.downcast::<Vec<IVec2>>().into_iter().flatten();
                doors.for_each(|cell| *cell = self.cell(*cell));
            }
            "if" | "actions" => Scope::default().edit_references(value, |reference, value| {
                match (reference, value) {
                    (Reference::Position, ValueMut::Pair(it)) => *it = self.position(*it),
                    (Reference::Door, ValueMut::Pair(it)) => *it = self.cell(*it),
                    _ => {}
                }
                true
            }),
            _ => {}
        }
    }

    fn areas_and_angles(self, actions: &mut [Action]) {
        for action in actions {
            match action {
                Action::SetTile { cell: Some(cell), size, .. }
                | Action::MoveHeight(_, HeightMove { cell: Some(cell), size, .. }) => {
                    self.area(cell, size);
                }
                Action::Teleport { angle: Some(angle), .. } => *angle = self.angle(*angle),
                Action::If { then, otherwise, .. } => {
                    self.areas_and_angles(then);
                    self.areas_and_angles(otherwise);
                }
                _ => {}
            }
        }
    }
}
