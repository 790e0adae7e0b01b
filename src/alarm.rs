//! Enforces a time limit on Scheme code: a whole program's, or a search's.

use std::time::Duration;

use crate::platform::{Instant, Timer};
use crate::scheme::Vm;
use crate::watch::Watch;

/// Interrupts a machine once its time is up, until it is dropped.
pub struct Alarm {
    _timer: Timer,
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
        let (watch, started) = (watch.clone(), Instant::now());
        // A search takes an interruption as its own and clears it, so one would not do.
        let ring = move || {
            watch.interrupt();
            overdue(started.elapsed().saturating_sub(limit));
        };
        Alarm { _timer: Timer::start(limit, Duration::from_millis(10), ring) }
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
