//! How long work is stopped from outside, and how it tells of its progress.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// News from a search or a table build, sent several times a second at most.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// `depth` is the depth or bound that the search has got to.
    Searching {
        generated: u64,
        depth: u32,
        elapsed: Duration,
    },
    Building {
        what: &'a str,
        done: u64,
        total: u64,
    },
    /// The work that last reported has ended, well or not.
    Finished,
    /// A line that the user should see.
    Note(&'a str),
}

type Listener = dyn Fn(Progress<'_>) + Send + Sync;

/// A stop flag and a listener, shared by every clone.
#[derive(Clone, Default)]
pub struct Watch {
    stop: Arc<AtomicBool>,
    listener: Option<Arc<Listener>>,
}

impl Watch {
    /// The same stop flag, with `listener` to hear of progress.
    pub fn with_listener(&self, listener: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Watch {
        Watch { stop: self.stop.clone(), listener: Some(Arc::new(listener)) }
    }

    /// Asks the work to stop. Safe to call from any thread.
    pub fn interrupt(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub fn is_interrupted(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub fn clear(&self) {
        self.stop.store(false, Ordering::Relaxed);
    }

    pub fn report(&self, progress: Progress<'_>) {
        if let Some(listener) = &self.listener {
            listener(progress);
        }
    }
}

impl std::fmt::Debug for Watch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Watch").field("interrupted", &self.is_interrupted()).finish_non_exhaustive()
    }
}
