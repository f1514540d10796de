//! One running emitter: a flat array of fixed capacity, with a free list through its empty slots.

use glam::IVec3;
use twinray_fixed::Random;
use twinray_fixed::wide::mul_div;
use twinray_grid::CELL;

use crate::emitter::BIRTH;
use crate::flight::{Mote, Shift, Walls};
use crate::recipe::Recipe;
use crate::{Bounds, Space};

/// An emitter that moves further than this in a tick has jumped, and leaves no trail on the way.
const LONGEST_STRIDE: i32 = 2 * CELL;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Slot {
    Live(Mote),
    Free { next: Option<u32> },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Swarm {
    slots: Box<[Slot]>,
    /// No slot from here on is alive or in the free list, so no loop visits them.
    used: usize,
    free: Option<u32>,
    alive: usize,
    /// The rate that has built up toward the next [`BIRTH`].
    owed: u64,
    random: Random,
}

impl Swarm {
    pub(crate) fn new(recipe: &Recipe) -> Self {
        let slots = vec![Slot::Free { next: None }; recipe.capacity].into();
        Self { slots, used: 0, free: None, alive: 0, owed: 0, random: Random::new(0) }
    }

    /// Readies an empty swarm. Any rate at all bears its first particle at once.
    pub(crate) fn restart(&mut self, seed: u64) {
        (self.owed, self.random) = (BIRTH - 1, Random::new(seed));
    }

    pub(crate) fn len(&self) -> usize {
        self.alive
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.slots)
    }

    pub(crate) fn motes(&self) -> impl Iterator<Item = &Mote> {
        self.slots[..self.used].iter().filter_map(|slot| match slot {
            Slot::Live(mote) => Some(mote),
            Slot::Free { .. } => None,
        })
    }

    /// Moves every particle, frees those whose life is over, and widens `bounds` to the rest.
    pub(crate) fn fly(&mut self, recipe: &Recipe, shift: Shift, walls: Walls, bounds: &mut Bounds) {
        let carries = recipe.emitter.space == Space::Local && shift.from != shift.to;
        let carrier = carries.then_some(&shift);
        for (slot, index) in self.slots[..self.used].iter_mut().zip(0..) {
            let Slot::Live(mote) = slot else { continue };
            if mote.age + 1 < mote.life.get() {
                mote.fly(recipe, carrier, walls);
                bounds.include(mote.point);
            } else {
                *slot = Slot::Free { next: self.free.replace(index) };
                self.alive -= 1;
            }
        }
        if self.alive == 0 {
            (self.used, self.free) = (0, None);
        }
    }

    /// Bears one tick's particles: those of the rate, and `burst` more.
    pub(crate) fn emit(
        &mut self,
        recipe: &Recipe,
        burst: u32,
        shift: Shift,
        walls: Walls,
        bounds: &mut Bounds,
    ) {
        let emitter = &recipe.emitter;
        self.owed += emitter.rate.0 as u64;
        let steady = (self.owed / BIRTH) as i32;
        self.owed %= BIRTH;

        // A fast emitter's particles are strung along its way, or its trail would be clumps.
        let stride = shift.motion();
        let trails = emitter.space == Space::World && stride.abs().max_element() <= LONGEST_STRIDE;
        for index in 0..steady + burst as i32 {
            let behind = if trails && index < steady {
                stride.map(|part| mul_div(part, index, steady))
            } else {
                IVec3::ZERO
            };
            let mut mote = Mote::born(emitter, shift.to, behind, &mut self.random, walls);
            if emitter.space == Space::Local {
                // Between ticks, it must be drawn with the emitter and not ahead of it.
                mote.motion = stride;
            }
            bounds.include(mote.point);
            self.insert(mote);
        }
    }

    /// The capacity is enough for the longest lives, so there is always a slot.
    fn insert(&mut self, mote: Mote) {
        let index = self.free.map_or(self.used, |index| index as usize);
        if index == self.used {
            self.used += 1;
        } else if let Slot::Free { next } = self.slots[index] {
            self.free = next;
        }
        self.slots[index] = Slot::Live(mote);
        self.alive += 1;
    }
}
