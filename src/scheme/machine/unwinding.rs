//! Leaving code for good, as an uncaught error or a limit does, without running any more of it.

use super::{Vm, WINDERS};
use crate::scheme::{ErrorKind, Root, Value};

/// The word of a winder that holds its `after` thunk: see `dynamic-wind` in `lib/control.scm`.
const AFTER: usize = 3;

/// The error for which the machine is leaving some code.
#[derive(Clone)]
pub struct Failure {
    pub kind: ErrorKind,
    pub message: String,
}

/// The `dynamic-wind`s, the exception handlers and the `parameterize`d values of one moment.
pub struct DynamicState([Root; 3]);

impl Vm {
    pub fn dynamic_state(&mut self) -> DynamicState {
        DynamicState(self.registers.dynamic.map(|value| self.heap.root(value)))
    }

    /// The error that is on its way to a handler or to the user. Nothing during a plain escape.
    pub fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    /// Goes back to `state`, or to the top level, and runs no Scheme on the way. So of the `dynamic-wind`s
    /// that it leaves, only those hear of it whose `after` thunk is a Rust object.
    pub fn abandon(&mut self, state: Option<DynamicState>, failure: Failure) {
        let state = state.map_or([Value::NIL; 3], |state| state.0.map(|root| root.get()));
        let winders = self.heap.items(self.registers.dynamic[WINDERS]);
        let left = winders.count().saturating_sub(self.heap.items(state[WINDERS]).count());
        let winders = self.heap.items(self.registers.dynamic[WINDERS]).take(left);
        let thunks: Vec<Value> = winders.map(|winder| self.heap.word(winder, AFTER)).collect();
        self.failure = Some(failure);
        for thunk in thunks {
            let native = self.heap.any_foreign(thunk).cloned();
            if let Some(native) = native.filter(|native| native.arity().is_some_and(|arity| arity.allows(0)))
            {
                // The first error is the one to report.
                let _ = native.call(self, thunk, &[]);
            }
        }
        (self.registers.dynamic, self.failure) = (state, None);
    }
}
