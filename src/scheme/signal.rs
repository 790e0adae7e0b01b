//! The ways in which evaluation stops short.

use super::error::{Error, ErrorKind};
use super::{Span, Value};

pub type Result<T = Value> = std::result::Result<T, Signal>;

/// Why evaluation stopped. Pass it on with `?`. Boxed, so that a `Result` fits in two registers.
#[derive(Debug)]
pub struct Signal(pub(super) Box<Cause>);

#[derive(Debug)]
pub(super) enum Cause {
    /// An error that the program's handlers have yet to see.
    Fault(Fault),
    /// `raise` of any value. The machine takes it at once, before a collection can move it.
    Raise(Value),
    /// An error that no handler took, on its way out.
    Uncaught(Error),
    /// A continuation that leaves a call from Rust. The machine holds it and its value.
    Escape,
}

#[derive(Debug)]
pub(super) struct Fault {
    pub kind: ErrorKind,
    /// The procedure to blame, if `message` does not name it already.
    pub who: Option<String>,
    pub message: String,
    pub hint: Option<String>,
    pub span: Span,
    /// The machine has yet to fill in `who`.
    pub needs_blame: bool,
}

impl Fault {
    pub fn full_message(&self) -> String {
        self.who.as_ref().map_or_else(|| self.message.clone(), |who| format!("{who}: {}", self.message))
    }
}

impl From<Cause> for Signal {
    fn from(cause: Cause) -> Signal {
        Signal(Box::new(cause))
    }
}

impl Signal {
    /// An error of a primitive. The machine puts the primitive's name before the message, and
    /// adds the place and the backtrace.
    #[cold]
    pub fn error(message: impl ToString) -> Signal {
        Signal::of_kind(ErrorKind::Runtime, message)
    }

    #[cold]
    pub fn of_kind(kind: ErrorKind, message: impl ToString) -> Signal {
        let message = message.to_string();
        Cause::Fault(Fault { kind, who: None, message, hint: None, span: Span::NONE, needs_blame: true })
            .into()
    }

    /// A malformed piece of program.
    pub fn syntax(span: Span, message: impl ToString) -> Signal {
        Signal::of_kind(ErrorKind::Syntax, message).at(span).unblamed()
    }

    /// Ctrl-C, which no handler sees.
    pub fn interrupted() -> Signal {
        Signal::of_kind(ErrorKind::Interrupted, "interrupted").unblamed()
    }

    fn edit(mut self, change: impl FnOnce(&mut Fault)) -> Signal {
        if let Cause::Fault(fault) = &mut *self.0 {
            change(fault);
        }
        self
    }

    /// Adds a line that says what to do about it.
    pub fn hint(self, hint: impl ToString) -> Signal {
        self.edit(|fault| fault.hint = Some(hint.to_string()))
    }

    pub fn maybe_hint(self, hint: Option<String>) -> Signal {
        self.edit(|fault| fault.hint = hint.or(fault.hint.take()))
    }

    /// Says where the unspecified value comes from, if that is the value at fault.
    pub fn hint_if_unspecified(self, value: Value) -> Signal {
        match value {
            Value::UNSPECIFIED => {
                self.hint("that comes from an if or a cond with no else, or from display or set!")
            }
            _ => self,
        }
    }

    pub fn at(self, span: Span) -> Signal {
        self.edit(|fault| fault.span = fault.span.or(span))
    }

    /// Leaves the message as it is, with no procedure's name before it.
    pub fn unblamed(self) -> Signal {
        self.edit(|fault| fault.needs_blame = false)
    }

    pub(super) fn blame(self, who: impl FnOnce() -> String) -> Signal {
        self.edit(|fault| {
            if std::mem::take(&mut fault.needs_blame) {
                fault.who = Some(who());
            }
        })
    }

    /// Adds a line of context, such as the board on which a heuristic failed.
    pub fn note(mut self, note: impl ToString) -> Signal {
        match &mut *self.0 {
            Cause::Uncaught(error) => error.add_note(note.to_string()),
            Cause::Fault(fault) => fault.message = format!("{}, {}", fault.message, note.to_string()),
            Cause::Raise(_) | Cause::Escape => {}
        }
        self
    }

    pub(super) fn is_escape(&self) -> bool {
        matches!(*self.0, Cause::Escape)
    }

    /// What kind of error it is; `None` for a continuation or a `raise` on its way to a handler.
    pub fn kind(&self) -> Option<ErrorKind> {
        match &*self.0 {
            Cause::Fault(fault) => Some(fault.kind),
            Cause::Uncaught(error) => Some(error.kind()),
            Cause::Raise(_) | Cause::Escape => None,
        }
    }

    /// Its one-line message, if it is an error.
    pub fn message(&self) -> Option<String> {
        match &*self.0 {
            Cause::Fault(fault) => Some(fault.full_message()),
            Cause::Uncaught(error) => Some(error.message().to_owned()),
            Cause::Raise(_) | Cause::Escape => None,
        }
    }
}
