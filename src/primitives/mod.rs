//! The puzzle's procedures: the only place that knows both Scheme and the puzzle.

use crate::scheme::Family;

pub const FAMILIES: &[Family] = &[];
