//! Rust objects that Scheme can hold and call.

use std::any::Any;
use std::fmt;

use super::Value;
use crate::scheme::{Result, Vm};

/// A Rust object on the Scheme heap. Scheme values that it needs go in its slots, where the
/// collector sees them: see [`Heap::foreign`](super::Heap::foreign).
pub trait Foreign: Any {
    /// What stands between `#<` and `>` when it is printed. A procedure gives just its name.
    fn describe(&self) -> String;

    /// `Some` makes it a procedure.
    fn arity(&self) -> Option<Arity> {
        None
    }

    /// Runs it, on as many arguments as [`Foreign::arity`] allows. `this` is its own value.
    fn call(&self, vm: &mut Vm, this: Value, _args: &[Value]) -> Result {
        Err(vm.wrong_type("a procedure", this))
    }

    /// The memory that it holds, which hastens the next collection.
    fn bytes(&self) -> usize {
        size_of_val(self)
    }
}

/// How many arguments a procedure takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arity {
    pub min: usize,
    pub max: Option<usize>,
}

impl Arity {
    pub const fn exactly(count: usize) -> Arity {
        Arity { min: count, max: Some(count) }
    }

    #[inline]
    pub fn allows(self, count: usize) -> bool {
        count >= self.min && self.max.is_none_or(|max| count <= max)
    }

    /// Reads a usage line such as `(name required [optional] more ...)`.
    pub fn of_usage(usage: &str) -> Arity {
        let (mut min, mut max) = (0, Some(0));
        let (mut in_brackets, mut last_was_required) = (false, false);
        for word in usage.trim_end_matches(')').split(' ').skip(1) {
            if word.starts_with("...") {
                min -= usize::from(last_was_required);
                max = None;
                continue;
            }
            in_brackets |= word.starts_with('[');
            last_was_required = !in_brackets;
            min += usize::from(last_was_required);
            max = max.map(|max| max + 1);
            in_brackets &= !word.ends_with(']');
        }
        Arity { min, max }
    }
}

impl fmt::Display for Arity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.max {
            None => write!(f, "at least {}", self.min)?,
            Some(max) if max == self.min => write!(f, "{max}")?,
            Some(max) => write!(f, "{} to {max}", self.min)?,
        }
        let is_one = self.min == 1 && self.max.is_none_or(|max| max == 1);
        f.write_str(if is_one { " argument" } else { " arguments" })
    }
}
