//! Enforces a time limit on Scheme code: a whole program's, or a search's.

use std::sync::mpsc::{self, RecvTimeoutError::Timeout};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::scheme::Vm;
use crate::watch::Watch;

/// Interrupts a machine once its time is up, until it is dropped.
pub struct Alarm {
    cancel: mpsc::Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Alarm {
    /// Starts the clock. `overdue` hears, again and again, how long ago the time ran out.
    pub fn start(vm: &mut Vm, limit: Duration, overdue: impl Fn(Duration) + Send + 'static) -> Option<Alarm> {
        let deadline = Instant::now().checked_add(limit)?;
        vm.settings.deadline = Some((deadline, limit));
        Some(Alarm::on(&vm.watch, limit, overdue))
    }

    /// The same for a part of a program, whose interruption is the caller's to clear.
    pub fn on(watch: &Watch, limit: Duration, overdue: impl Fn(Duration) + Send + 'static) -> Alarm {
        let (watch, started, (cancel, cancelled)) = (watch.clone(), Instant::now(), mpsc::channel());
        let thread = thread::spawn(move || {
            let mut wait = limit;
            // A search takes an interruption as its own and clears it, so one would not do.
            while cancelled.recv_timeout(wait) == Err(Timeout) {
                watch.interrupt();
                overdue(started.elapsed().saturating_sub(limit));
                wait = Duration::from_millis(10);
            }
        });
        Alarm { cancel, thread: Some(thread) }
    }

    /// Stops the clock, and lifts the limit.
    pub fn stop(alarm: Option<Alarm>, vm: &mut Vm) {
        if alarm.is_some() {
            drop(alarm);
            vm.settings.deadline = None;
            vm.watch.clear();
        }
    }
}

impl Drop for Alarm {
    fn drop(&mut self) {
        // Neither can fail while the thread is still waiting, and afterwards neither matters.
        let _ = self.cancel.send(());
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
