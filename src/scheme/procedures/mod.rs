//! The standard procedures, one file a family. Those that call procedures back are in `lib/`.

mod arithmetic;
mod binding;
mod control;
mod help;
mod immutable;
mod input;
mod lists;
mod mathematics;
mod output;
mod records;
mod sequences;
mod system;
mod tables;
mod text;

use super::Family::{self, Rust, Scheme};

pub const FAMILIES: &[Family] = &[
    Scheme(include_str!("../../../lib/syntax.scm")),
    Scheme(include_str!("../../../lib/binding.scm")),
    Rust("Syntax", binding::PRIMITIVES),
    Rust("Control", control::PRIMITIVES),
    Scheme(include_str!("../../../lib/control.scm")),
    Rust("Numbers", arithmetic::PRIMITIVES),
    Rust("Numbers", mathematics::PRIMITIVES),
    Rust("Lists", lists::PRIMITIVES),
    Scheme(include_str!("../../../lib/lists.scm")),
    Scheme(include_str!("../../../lib/folds.scm")),
    Scheme(include_str!("../../../lib/sorting.scm")),
    Rust("Characters, strings and symbols", text::PRIMITIVES),
    Rust("Characters, strings and symbols", sequences::STRINGS),
    Rust("Vectors and bytevectors", sequences::VECTORS),
    Rust("Records", records::PRIMITIVES),
    Scheme(include_str!("../../../lib/records.scm")),
    Rust("Hash tables", tables::PRIMITIVES),
    Rust("Hash tables", immutable::PRIMITIVES),
    Scheme(include_str!("../../../lib/tables.scm")),
    Rust("Input and output", input::PRIMITIVES),
    Rust("Input and output", output::PRIMITIVES),
    Scheme(include_str!("../../../lib/ports.scm")),
    Rust("The system", system::PRIMITIVES),
    Rust("The system", help::PRIMITIVES),
];
