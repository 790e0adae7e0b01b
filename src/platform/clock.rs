//! The wall clock, and CPU time.

use std::time::Duration;

/// The standard library's own, except in a browser, where that one panics.
pub use web_time::Instant;
use web_time::SystemTime;

/// Windows counts CPU time in ticks of this length, which is longer than most searches of a 3×3 board.
const WINDOWS_TICK: Duration = Duration::from_micros(15_625);

pub fn time_since_1970() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// The CPU time that the process has used.
pub fn process_time() -> Duration {
    cpu::of_process()
}

/// A reading of this thread's CPU clock.
pub struct ThreadTime {
    cpu: cpu::ThreadTime,
    /// The wall clock, where the CPU clock is coarse.
    wall: Option<Instant>,
}

impl ThreadTime {
    pub fn now() -> ThreadTime {
        ThreadTime { cpu: cpu::ThreadTime::now(), wall: cfg!(windows).then(Instant::now) }
    }

    /// The CPU time that this thread has used since.
    pub fn elapsed(&self) -> Duration {
        let cpu = self.cpu.elapsed();
        self.wall.map_or(cpu, |wall| refined(cpu, wall.elapsed()))
    }
}

#[cfg(not(target_family = "wasm"))]
mod cpu {
    pub use cpu_time::ThreadTime;

    pub fn of_process() -> std::time::Duration {
        cpu_time::ProcessTime::try_now().map(|now| now.as_duration()).unwrap_or_default()
    }
}

/// A browser tells no CPU time. Its one thread never waits, so the wall clock stands in.
#[cfg(target_family = "wasm")]
mod cpu {
    pub use web_time::Instant as ThreadTime;

    pub fn of_process() -> std::time::Duration {
        static FIRST_ASKED: std::sync::OnceLock<ThreadTime> = std::sync::OnceLock::new();
        FIRST_ASKED.get_or_init(ThreadTime::now).elapsed()
    }
}

/// A thread that was never kept waiting used exactly the wall time. The ticks show whether it was,
/// for the true time is within one tick of their count.
fn refined(ticked: Duration, wall: Duration) -> Duration {
    wall.min(ticked + WINDOWS_TICK)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_work_is_timed_by_the_wall_and_waiting_is_left_out() {
        let microseconds = Duration::from_micros;
        assert_eq!(refined(Duration::ZERO, microseconds(80)), microseconds(80));
        assert_eq!(refined(WINDOWS_TICK, microseconds(80)), microseconds(80));
        assert_eq!(refined(microseconds(1_000_000), microseconds(9_000_000)), microseconds(1_015_625));
    }
}
