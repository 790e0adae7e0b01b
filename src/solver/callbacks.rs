//! How the tuned loops call a problem's own heuristic, and an observer.

use crate::heuristics::Estimate;
use crate::puzzle::{Board, Move, Tile};
use crate::search::{Event, Observer, Outcome, Problem};

/// Where a tuned loop gets h.
#[derive(Clone, Copy)]
pub enum Guide<'a> {
    None,
    Native(&'a dyn Estimate),
    /// [`Callbacks::heuristic`].
    Callback,
}

/// The loops are large, so they are compiled once, for this, and not for each kind of problem. A call that
/// fails stops them as an interruption does; [`Host`] keeps the error.
pub trait Callbacks {
    fn heuristic(&mut self, cells: &[Tile]) -> Result<f64, Outcome>;

    fn tell(&mut self, event: &Event<'_, Board, Move>) -> Result<(), Outcome>;

    /// Whether an observer wants to hear of more nodes in this round.
    fn is_watched(&self) -> bool;
}

pub struct Host<'a, 'o, P: Problem> {
    pub problem: &'a mut P,
    pub observer: Option<&'a mut (dyn Observer<P> + 'o)>,
    /// Any board of the right shape, which is filled anew for each call.
    pub scratch: Board,
    pub failure: Option<P::Error>,
}

impl<P: Problem> Host<'_, '_, P> {
    #[inline]
    fn keep_failure<T>(&mut self, result: Result<T, P::Error>) -> Result<T, Outcome> {
        result.map_err(|error| {
            self.failure = Some(error);
            Outcome::Interrupted
        })
    }
}

impl<P: Problem<State = Board, Action = Move>> Callbacks for Host<'_, '_, P> {
    fn heuristic(&mut self, cells: &[Tile]) -> Result<f64, Outcome> {
        self.scratch.refill(cells);
        let h = self.problem.heuristic(&self.scratch);
        self.keep_failure(h)
    }

    fn tell(&mut self, event: &Event<'_, Board, Move>) -> Result<(), Outcome> {
        let seen = self.observer.as_mut().map_or(Ok(()), |observer| observer.see(self.problem, event));
        self.keep_failure(seen)
    }

    fn is_watched(&self) -> bool {
        self.observer.as_ref().is_some_and(|observer| observer.wants_more())
    }
}
