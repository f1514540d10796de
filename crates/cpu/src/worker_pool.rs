//! The renderer's threads, and the sharing of tasks among them.

use std::sync::Mutex;

use rayon::{ThreadPool, ThreadPoolBuilder};
use twinray_scene::RenderError;

/// A pool of threads. A pool of size one starts none, and runs on its caller's thread.
#[derive(Debug, Default)]
pub(crate) struct WorkerPool(Option<ThreadPool>);

impl WorkerPool {
    /// `threads` threads, or one for each core. In a browser, it starts none.
    pub(crate) fn new(threads: Option<usize>) -> Result<Self, RenderError> {
        if threads == Some(1) || cfg!(target_family = "wasm") {
            return Ok(Self(None));
        }
        match ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build() {
            Ok(pool) => Ok(Self(Some(pool))),
            Err(error) => {
                Err(RenderError(format!("the renderer's threads would not start: {error}")))
            }
        }
    }

    pub(crate) fn size(&self) -> usize {
        self.0.as_ref().map_or(1, ThreadPool::current_num_threads)
    }

    /// Runs `frame` on a thread of the pool, so that the workers do not go to sleep between stages.
    pub(crate) fn install(&self, frame: impl FnOnce() + Send) {
        match &self.0 {
            Some(pool) => pool.install(frame),
            None => frame(),
        }
    }

    /// Does all the `tasks`, each on the first thread to be free. It is called within
    /// [`install`](Self::install).
    pub(crate) fn for_each<T>(
        &self,
        tasks: impl ExactSizeIterator<Item = T> + Send,
        perform: impl Fn(T) + Sync,
    ) {
        let workers = self.size().min(tasks.len());
        let queue = Mutex::new(tasks);
        let next = || queue.lock().ok()?.next();
        on_threads(workers, &|| std::iter::from_fn(next).for_each(&perform));
    }
}

fn on_threads(count: usize, job: &(dyn Fn() + Sync)) {
    if count <= 1 {
        return job();
    }
    rayon::join(|| on_threads(count / 2, job), || on_threads(count - count / 2, job));
}
