//! Clocks, memory and files: the only code that differs from one operating system to the next.

mod files;
mod memory;

pub use cpu_time::{ProcessTime, ThreadTime};
pub use files::write_whole;
pub use memory::{MIB, advise_large_pages, prefetch, usable_memory};
