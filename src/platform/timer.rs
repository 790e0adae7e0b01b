//! Calling a procedure later, while this thread is busy.

/// WebAssembly in a browser has one thread, and no way to wait.
pub const HAS_THREADS: bool = cfg!(not(target_family = "wasm"));

#[cfg(target_family = "wasm")]
pub use polled::*;
#[cfg(not(target_family = "wasm"))]
pub use threaded::*;

#[cfg(not(target_family = "wasm"))]
mod threaded {
    use std::sync::mpsc::{self, RecvTimeoutError::Timeout};
    use std::thread::{self, JoinHandle};
    use std::time::Duration;

    pub use std::thread::sleep;

    /// Rings after a delay and then once each period, until it is dropped.
    pub struct Timer {
        cancel: mpsc::Sender<()>,
        thread: Option<JoinHandle<()>>,
    }

    impl Timer {
        pub fn start(delay: Duration, period: Duration, mut ring: impl FnMut() + Send + 'static) -> Timer {
            let (cancel, cancelled) = mpsc::channel();
            let thread = thread::spawn(move || {
                let mut wait = delay;
                while cancelled.recv_timeout(wait) == Err(Timeout) {
                    ring();
                    wait = period;
                }
            });
            Timer { cancel, thread: Some(thread) }
        }
    }

    impl Drop for Timer {
        fn drop(&mut self) {
            // Neither can fail while the thread is still waiting, and afterwards neither matters.
            let _ = self.cancel.send(());
            let _ = self.thread.take().map(JoinHandle::join);
        }
    }

    /// A timer with a thread of its own needs no help.
    pub fn poll_timers() {}

    #[inline(always)]
    pub fn poll_timers_now_and_then() {}
}

/// With no thread to wait in, the busy code itself looks at the clock.
#[cfg(target_family = "wasm")]
mod polled {
    use std::cell::{Cell, RefCell};
    use std::rc::{Rc, Weak};
    use std::time::Duration;

    use web_time::Instant;

    /// Reading the clock calls JavaScript, which costs as much as some tens of Scheme calls.
    const CALLS_PER_POLL: u32 = 2048;

    thread_local! {
        static TIMERS: RefCell<Vec<Weak<RefCell<Schedule>>>> = const { RefCell::new(Vec::new()) };
        static COUNTDOWN: Cell<u32> = const { Cell::new(0) };
    }

    struct Schedule {
        since: Instant,
        wait: Duration,
        period: Duration,
        ring: Box<dyn FnMut()>,
    }

    /// Rings after a delay and then once each period, until it is dropped.
    pub struct Timer {
        _schedule: Rc<RefCell<Schedule>>,
    }

    impl Timer {
        pub fn start(delay: Duration, period: Duration, ring: impl FnMut() + Send + 'static) -> Timer {
            let schedule = Schedule { since: Instant::now(), wait: delay, period, ring: Box::new(ring) };
            let schedule = Rc::new(RefCell::new(schedule));
            TIMERS.with_borrow_mut(|timers| {
                timers.retain(|timer| timer.strong_count() > 0);
                timers.push(Rc::downgrade(&schedule));
            });
            Timer { _schedule: schedule }
        }
    }

    /// Rings the timers that are due.
    #[cold]
    pub fn poll_timers() {
        COUNTDOWN.set(CALLS_PER_POLL);
        let now = Instant::now();
        for timer in TIMERS.with_borrow(Vec::clone).iter().filter_map(Weak::upgrade) {
            // A timer that is borrowed is ringing already, further up the stack.
            if let Ok(mut timer) = timer.try_borrow_mut()
                && now - timer.since >= timer.wait
            {
                (timer.since, timer.wait) = (now, timer.period);
                (timer.ring)();
            }
        }
    }

    /// Cheap enough for every call of a Scheme procedure.
    #[inline(always)]
    pub fn poll_timers_now_and_then() {
        match COUNTDOWN.get() {
            0 => poll_timers(),
            left => COUNTDOWN.set(left - 1),
        }
    }

    pub fn sleep(length: Duration) {
        let start = Instant::now();
        while start.elapsed() < length {
            poll_timers();
        }
    }
}
