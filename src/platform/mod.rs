//! Clocks, memory and files: the only code that differs from one operating system to the next.

mod files;
mod memory;
mod process;
mod text;

pub use cpu_time::{ProcessTime, ThreadTime};
pub use files::{check_whole, write_whole};
pub use memory::{MIB, advise_large_pages, prefetch, usable_memory};
#[allow(unused_imports)]
pub use process::{arguments, die_of_interrupt};
pub use text::{decode, decode_line, text_stream};
