//! The particle world: all the particles of a level.
//!
//! The caller lists what should be emitting on every tick, and the world works out what has
//! started, moved and stopped. With handles to start and stop, a forgotten one would burn for ever,
//! and a saved game would have to store them.

use std::mem;
use std::sync::Arc;

use glam::IVec2;
use twinray_grid::Rect;

use crate::compiled::CompiledEmitter;
use crate::effect_instance::{EffectInstance, EmitMode};
use crate::motion::CellLookup;
use crate::pool::InstancePool;
use crate::{Effect, EffectPose, MemorySize, Particle, ParticleCell};

/// A lasting source of particles that should be emitting on this tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ActiveEffect {
    /// Its identity from tick to tick, which is also its seed.
    pub id: u64,
    /// The index of its effect among the world's presets.
    pub preset: usize,
    /// Where it is now.
    pub pose: EffectPose,
}

/// The running effects of a level, and their particles. A clone shares the presets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParticleWorld {
    presets: Arc<[Box<[CompiledEmitter]>]>,
    /// The effect instances of the sources that were last listed, in order of id.
    lasting: Vec<(u64, EffectInstance)>,
    /// Empty storage, which holds the end of `lasting` during a merge.
    unmerged: Vec<(u64, EffectInstance)>,
    /// One-offs, and what stopped sources have left, in the order that they came.
    transient: Vec<EffectInstance>,
    pool: InstancePool,
}

impl ParticleWorld {
    /// An empty world, which knows these presets by their index. One that fails
    /// [`Effect::validate`] keeps its index and shows nothing.
    pub fn new<'a>(presets: impl IntoIterator<Item = &'a Effect>) -> Self {
        let presets: Arc<[_]> = presets.into_iter().map(CompiledEmitter::all_of).collect();
        let pool = InstancePool::new(&presets);
        Self { presets, lasting: Vec::new(), unmerged: Vec::new(), transient: Vec::new(), pool }
    }

    /// Advances one tick. `sources` are in ascending order of id: a new one starts, a known one
    /// moves, and one that is missing stops and leaves its particles to live out. One whose preset
    /// has changed stops and starts. `cell_at` may be asked about cells outside the level.
    ///
    /// # Panics
    /// If a source's preset is not one of the world's.
    pub fn tick(
        &mut self,
        sources: impl IntoIterator<Item = ActiveEffect>,
        cell_at: impl Fn(IVec2) -> ParticleCell,
    ) {
        self.relist(&mut sources.into_iter());
        self.step(|_| true, &cell_at);
    }

    /// Takes `sources` as [`Self::tick`] does, but runs only the first tick of what is new.
    pub fn sync(
        &mut self,
        sources: impl IntoIterator<Item = ActiveEffect>,
        cell_at: impl Fn(IVec2) -> ParticleCell,
    ) {
        self.relist(&mut sources.into_iter());
        self.step(|instance| !instance.has_begun(), &cell_at);
    }

    /// Starts an effect that ends by itself, unless the world is full. Its first particles come
    /// with the next [`Self::tick`] or [`Self::sync`]. An endless emitter emits for one second.
    ///
    /// # Panics
    /// If `preset` is not one of the world's.
    pub fn burst(&mut self, preset: usize, pose: EffectPose, seed: u64) {
        let instance = self.start(preset, EmitMode::OneOff, pose, seed);
        self.transient.extend(instance);
    }

    /// The particles whose centres are in `near`: those of lasting sources by id, then the others.
    pub fn particles(&self, near: Rect) -> impl Iterator<Item = Particle> {
        self.instances()
            .filter(move |instance| instance.may_reach(near))
            .flat_map(move |instance| instance.particles(&self.presets[instance.preset], near))
    }

    /// How many particles are alive.
    pub fn len(&self) -> usize {
        self.instances().map(EffectInstance::len).sum()
    }

    /// Whether none is alive. More may yet be born.
    pub fn is_empty(&self) -> bool {
        self.instances().all(|instance| instance.len() == 0)
    }

    fn instances(&self) -> impl Iterator<Item = &EffectInstance> {
        self.lasting.iter().map(|(_, instance)| instance).chain(&self.transient)
    }

    fn start(
        &mut self,
        preset: usize,
        mode: EmitMode,
        pose: EffectPose,
        seed: u64,
    ) -> Option<EffectInstance> {
        let mut instance = self.pool.take(preset, &self.presets[preset], mode)?;
        instance.restart(mode, pose, seed);
        Some(instance)
    }

    fn stop(&mut self, mut instance: EffectInstance) {
        instance.mode = EmitMode::Stopped;
        self.transient.push(instance);
    }

    /// Updates `lasting` from `sources`. Most sources are unchanged, so those before the first
    /// change are updated in place.
    fn relist(&mut self, sources: &mut dyn Iterator<Item = ActiveEffect>) {
        let (mut next, mut unchanged) = (sources.next(), 0);
        for (id, instance) in &mut self.lasting {
            match next {
                Some(source) if (source.id, source.preset) == (*id, instance.preset) => {
                    instance.move_to(source.pose);
                }
                _ => break,
            }
            (next, unchanged) = (sources.next(), unchanged + 1);
        }
        self.unmerged.extend(self.lasting.drain(unchanged..));
        self.merge(next.into_iter().chain(sources));
    }

    /// Merges `unmerged` with `sources`, both in order of id, onto the end of `lasting`.
    fn merge(&mut self, sources: impl Iterator<Item = ActiveEffect>) {
        let mut before = mem::take(&mut self.unmerged);
        let mut known = before.drain(..).peekable();
        for ActiveEffect { id, preset, pose } in sources {
            debug_assert!(self.lasting.last().is_none_or(|(last, _)| *last < id), "ids ascend");
            let is_over = |(old, instance): &(u64, EffectInstance)| {
                *old < id || *old == id && instance.preset != preset
            };
            while let Some((_, instance)) = known.next_if(is_over) {
                self.stop(instance);
            }
            let instance = known.next_if(|(old, _)| *old == id).map(|(_, instance)| instance);
            if let Some(mut instance) =
                instance.or_else(|| self.start(preset, EmitMode::Lasting, pose, id))
            {
                instance.move_to(pose);
                self.lasting.push((id, instance));
            }
        }
        known.for_each(|(_, instance)| self.stop(instance));
        self.unmerged = before;
    }

    fn step(&mut self, is_due: fn(&EffectInstance) -> bool, cell_at: CellLookup) {
        let instances =
            self.lasting.iter_mut().map(|(_, instance)| instance).chain(&mut self.transient);
        for instance in instances.filter(|instance| is_due(instance)) {
            instance.step(&self.presets[instance.preset], cell_at);
        }
        let is_finished =
            |instance: &mut EffectInstance| instance.is_finished(&self.presets[instance.preset]);
        for instance in self.transient.extract_if(.., is_finished) {
            self.pool.give_back(instance);
        }
    }
}

impl MemorySize for ParticleWorld {
    fn bytes(&self) -> usize {
        let instances = self.instances().chain(self.pool.spares());
        size_of::<Self>() + instances.map(EffectInstance::bytes).sum::<usize>()
    }
}
