//! Clocks, memory, files and text: the only code that differs from one operating system to the next.

mod clock;
mod files;
mod input;
mod memory;
mod process;
mod text;

pub use clock::{ProcessTime, ThreadTime};
pub use files::{check_whole, protect_mapped, write_whole};
pub use input::StandardInput;
pub use memory::{MIB, advise_large_pages, prefetch, usable_memory, with_large_stack};
pub use process::{arguments, die_of_interrupt};
pub use text::{decode, decode_line, text_stream};
