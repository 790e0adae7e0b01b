//! The errors of the layers below, as Scheme's.

use crate::heuristics::HeuristicError;
use crate::scheme::{ErrorKind, Signal};
use crate::search::{Found, Outcome, Stop};
use crate::solver::{Options, SearchError};

impl From<HeuristicError> for Signal {
    fn from(error: HeuristicError) -> Signal {
        match error {
            HeuristicError::Interrupted => Signal::interrupted(),
            HeuristicError::Goal { ref needed, .. } => Signal::error(&error)
                .hint(format!("set the goal with #:goal '{needed}, or with current-goal"))
                .unblamed(),
            HeuristicError::Size { .. } => Signal::error(error).unblamed(),
            _ => Signal::error(error),
        }
    }
}

impl From<Stop<Signal>> for Signal {
    fn from(stop: Stop<Signal>) -> Signal {
        match stop {
            Stop::Limit(outcome) => stopped(outcome),
            Stop::Failed(signal) => signal,
        }
    }
}

pub fn search_error(error: SearchError) -> Signal {
    match error {
        SearchError::Heuristic(error) => error.into(),
        _ => Signal::error(error),
    }
}

/// The error for a search that gave up before it had found a shortest solution.
pub fn gave_up<S, A>(search: &Found<S, A>, options: &Options) -> Signal {
    match search.outcome {
        Outcome::Interrupted => Signal::interrupted(),
        _ => Signal::of_kind(ErrorKind::Limit, options.limits.explain(search).unwrap_or_default()),
    }
}

/// What stopped work that has no counts to show.
pub fn stopped(outcome: Outcome) -> Signal {
    match outcome {
        Outcome::Interrupted => Signal::interrupted(),
        _ => {
            Signal::of_kind(ErrorKind::Limit, format!("it reached its {}", outcome.name().replace('-', " ")))
        }
    }
}
