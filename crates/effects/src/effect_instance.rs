//! One running effect: a clock, a pose, and an instance of each emitter.

use twinray_fixed::Random;
use twinray_grid::Rect;

use crate::compiled::CompiledEmitter;
use crate::emitter_instance::EmitterInstance;
use crate::limits::TICKS_PER_SECOND;
use crate::motion::{CellLookup, EmitterMove};
use crate::{EffectPose, Emitter, Particle};

/// The rule for how long an effect's emitters go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EmitMode {
    /// Each emits for its `emits_for`, or until it is stopped.
    Lasting,
    /// Each emits for its `emits_for`, or for one second.
    OneOff,
    /// None emits any more.
    Stopped,
}

/// One running copy of an effect.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct EffectInstance {
    pub(crate) preset: usize,
    pub(crate) mode: EmitMode,
    /// The ticks that it has run, not counting the prewarm.
    clock: u32,
    /// Its move since its last tick.
    movement: EmitterMove,
    bounds: Rect,
    emitters: Box<[EmitterInstance]>,
}

impl EffectInstance {
    /// Makes the storage, which [`Self::restart`] puts to use.
    pub(crate) fn new(preset: usize, all_compiled: &[CompiledEmitter]) -> Self {
        Self {
            preset,
            mode: EmitMode::Stopped,
            clock: 0,
            movement: EmitterMove { from: EffectPose::default(), to: EffectPose::default() },
            bounds: Rect::EMPTY,
            emitters: all_compiled.iter().map(EmitterInstance::new).collect(),
        }
    }

    /// Readies an instance that has no particles.
    pub(crate) fn restart(&mut self, mode: EmitMode, pose: EffectPose, seed: u64) {
        let pose = pose.clamped();
        (self.mode, self.clock, self.movement) = (mode, 0, EmitterMove { from: pose, to: pose });
        let mut random = Random::new(seed);
        for instance in &mut self.emitters {
            instance.restart(u64::from(random.bits()) << 32 | u64::from(random.bits()));
        }
    }

    pub(crate) fn move_to(&mut self, pose: EffectPose) {
        self.movement.to = pose.clamped();
    }

    pub(crate) fn has_begun(&self) -> bool {
        self.clock > 0
    }

    /// Runs one tick. The first is prewarm and the births of tick 0.
    pub(crate) fn step(&mut self, all_compiled: &[CompiledEmitter], cell_at: CellLookup) {
        let (movement, mut bounds) = (self.movement, Rect::EMPTY);
        for (instance, compiled) in self.emitters.iter_mut().zip(all_compiled) {
            let emitter = &compiled.emitter;
            if self.clock == 0 {
                // What was born more than a life ago would leave no trace.
                for _ in 0..emitter.prewarm.min(emitter.longest_life()) {
                    instance.update(compiled, movement, cell_at, &mut bounds);
                    instance.emit(compiled, 0, movement, cell_at, &mut bounds);
                }
            }
            instance.update(compiled, movement, cell_at, &mut bounds);
            if self.mode.emits(emitter, self.clock) {
                let due = emitter.bursts.iter().filter(|burst| burst.tick == self.clock);
                instance.emit(
                    compiled,
                    due.map(|burst| burst.count).sum(),
                    movement,
                    cell_at,
                    &mut bounds,
                );
            }
        }
        (self.movement.from, self.bounds) = (movement.to, bounds);
        self.clock = self.clock.saturating_add(1);
    }

    /// Whether it has no particles, and will have none.
    pub(crate) fn is_finished(&self, all_compiled: &[CompiledEmitter]) -> bool {
        let emits = |compiled: &CompiledEmitter| self.mode.emits(&compiled.emitter, self.clock);
        self.len() == 0 && !all_compiled.iter().any(emits)
    }

    pub(crate) fn len(&self) -> usize {
        self.emitters.iter().map(EmitterInstance::len).sum()
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + self.emitters.iter().map(EmitterInstance::bytes).sum::<usize>()
    }

    #[inline]
    pub(crate) fn may_reach(&self, near: Rect) -> bool {
        self.bounds.overlaps(near)
    }

    pub(crate) fn particles(
        &self,
        all_compiled: &[CompiledEmitter],
        near: Rect,
    ) -> impl Iterator<Item = Particle> {
        self.emitters.iter().zip(all_compiled).enumerate().flat_map(
            move |(emitter, (instance, compiled))| {
                let states =
                    instance.states().filter(move |particle| near.contains(particle.point));
                states.map(move |particle| Particle::of(&particle, compiled, self.preset, emitter))
            },
        )
    }
}

impl EmitMode {
    fn emits(self, emitter: &Emitter, clock: u32) -> bool {
        match self {
            Self::Lasting => emitter.emits_for.is_none_or(|end| clock < end),
            Self::OneOff => clock < emitter.emits_for.unwrap_or(TICKS_PER_SECOND),
            Self::Stopped => false,
        }
    }
}
