//! Clocks, threads, memory, files and text: the only code that differs from one operating system to the next.

mod clock;
mod cpu_clock;
mod deadline;
mod file_system;
mod files;
#[cfg(feature = "cli")]
mod input;
mod memory;
mod memory_files;
mod process;
mod text;
mod timer;

pub use clock::{Instant, ThreadTime, process_time, time_since_1970};
pub use deadline::{Deadline, waiting};
pub use file_system::FileSystem;
pub use files::{Product, protect_mapped, write_whole};
#[cfg(feature = "cli")]
pub use input::StandardInput;
pub use memory::{MIB, advise_large_pages, nesting_limit, prefetch, usable_memory};
#[cfg(feature = "cli")]
pub use memory::{return_freed_memory, with_large_stack};
pub use memory_files::{MemoryFiles, Opening};
pub use process::environment;
#[cfg(feature = "cli")]
pub use process::{arguments, raise_interrupt};
#[cfg(feature = "cli")]
pub use text::text_stream;
pub use text::{decode, utf8_stream};
pub use timer::{HAS_THREADS, Timer, poll_timers, poll_timers_now_and_then, sleep};
