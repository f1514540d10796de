//! The sizes of prefabs, which are added up before anything is copied. A few lines can describe
//! billions of parts, so this is where such a file is refused, and where cycles are found.

use std::collections::BTreeMap;
use std::convert::Infallible;

use crate::limits::{MAX_EXPANDED_VALUES, MAX_PREFAB_DEPTH};
use crate::record::{Reference, Scope, ValueMut};
use crate::{Instance, Prefab, ProblemKind, RuleProblem, Rules, placeholders};

/// The bytes of text that count as one value.
const BYTES_PER_VALUE: usize = 16;

/// What one prefab expands to.
#[derive(Clone, Copy)]
struct Size {
    values: usize,
    /// How many of those are texts or placeholders, which may get an instance's name before them.
    names: usize,
    /// The longest chain of prefabs that inherit from or place each other, itself included.
    depth: usize,
}

impl Size {
    /// The size of `instance`, whose prefab has this one.
    fn placed(self, instance: &Instance) -> Self {
        let name = if instance.name.is_empty() { &instance.prefab } else { &instance.name };
        let added = self.names.saturating_mul(name.len()) / BYTES_PER_VALUE;
        Self { values: self.values.saturating_add(added), ..self }
    }
}

/// The sizes of a game's prefabs, each worked out when it is first needed.
pub(super) struct PrefabSizes<'a> {
    rules: &'a Rules,
    known: BTreeMap<&'a str, Size>,
    /// The prefabs that are being measured, outermost first.
    chain: Vec<&'a str>,
    total: usize,
}

impl<'a> PrefabSizes<'a> {
    pub(super) fn new(rules: &'a Rules) -> Self {
        Self { rules, known: BTreeMap::new(), chain: Vec::new(), total: 0 }
    }

    /// Adds `instance` to the total. After that its prefab is safe to expand. The path of the error
    /// is empty if the fault is in the instance itself.
    pub(super) fn add(&mut self, instance: &Instance) -> Result<(), RuleProblem> {
        self.total += self.measure(&instance.prefab, "prefab", &Vec::new)?.placed(instance).values;
        require_within(self.total).map_err(|fault| RuleProblem { path: Vec::new(), fault })
    }

    /// Measures the prefab that is named by the key `field` of the table at `path`.
    fn measure(
        &mut self,
        name: &str,
        field: &'static str,
        path: &dyn Fn() -> Vec<String>,
    ) -> Result<Size, RuleProblem> {
        let here = |fault| RuleProblem { path: path(), fault };
        let Some((name, prefab)) = self.rules.prefabs.get_key_value(name) else {
            let choices = self.rules.names(Reference::Prefab);
            let (noun, name) = (Reference::Prefab.noun(), name.into());
            return Err(here(ProblemKind::Unknown { field, noun, name, choices }));
        };
        if let Some(first) = self.chain.iter().position(|outer| outer == name) {
            let chain = [&self.chain[first..], &[name.as_str()]].concat().join(" > ");
            return Err(here(ProblemKind::Cycle { field, chain }));
        }
        let known = self.known.get(name.as_str()).copied();
        if self.chain.len() + known.map_or(1, |size| size.depth) > MAX_PREFAB_DEPTH {
            return Err(here(ProblemKind::ChainTooLong { field, limit: MAX_PREFAB_DEPTH }));
        }
        if let Some(size) = known {
            return Ok(size);
        }
        self.chain.push(name);
        let size = self.measure_contents(name, prefab)?;
        self.chain.pop();
        self.known.insert(name, size);
        Ok(size)
    }

    fn measure_contents(&mut self, name: &str, prefab: &Prefab) -> Result<Size, RuleProblem> {
        let mut size = own_size(prefab);
        let own_path = || vec!["prefabs".to_owned(), name.into()];
        let mut include = |inner: Size, path: &dyn Fn() -> Vec<String>| {
            size = Size {
                values: size.values + inner.values,
                names: size.names + inner.names,
                depth: size.depth.max(inner.depth + 1),
            };
            require_within(size.values).map_err(|fault| RuleProblem { path: path(), fault })
        };
        if let Some(base) = &prefab.inherits {
            include(self.measure(base, "inherits", &own_path)?, &own_path)?;
        }
        for (index, instance) in prefab.instances.iter().enumerate() {
            let path = || [own_path(), vec!["instances".into(), index.to_string()]].concat();
            include(self.measure(&instance.prefab, "prefab", &path)?.placed(instance), &path)?;
        }
        Ok(size)
    }
}

fn require_within(values: usize) -> Result<(), ProblemKind> {
    let fault = ProblemKind::ExpandsTooFar { limit: MAX_EXPANDED_VALUES };
    if values <= MAX_EXPANDED_VALUES { Ok(()) } else { Err(fault) }
}

/// The size of what `prefab` has by itself, defaults included.
fn own_size(prefab: &Prefab) -> Size {
    let mut size = Size { values: 0, names: 0, depth: 1 };
    let Ok(()) = Scope::default().walk::<Infallible>(&mut prefab.clone(), |_, _, value| {
        size.values += match value {
            ValueMut::Text(text) => {
                size.names += 1 + placeholders(text).count();
                1 + text.len() / BYTES_PER_VALUE
            }
            ValueMut::Curve(curve) => 1 + curve.keys.len(),
            _ => 1,
        };
        Ok(())
    });
    size
}
