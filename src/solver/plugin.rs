//! Where code from outside, such as a Scheme procedure, takes part in a search.

use super::Outcome;
use crate::puzzle::{Board, State, Tile};

/// Names one node of one round of one search, so that a state is known when it comes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket {
    pub(super) round: u64,
    pub(super) node: u32,
}

/// A state on its way into a plug-in's queue.
pub struct Queued {
    pub state: State,
    pub estimate: f64,
    pub ticket: Ticket,
}

/// A search calls only the methods that its [`Plan`](super::Plan) asks for.
///
/// A method fails by giving the outcome with which the search is to end. The counts so far come back
/// as usual, and a plug-in that has more to say about the failure keeps that itself.
pub trait Plugin {
    /// The heuristic's value: 0 or more, perhaps infinite.
    fn estimate(&mut self, cells: &[Tile]) -> Result<f64, Outcome>;

    /// A state's priority, which is not NaN. The least goes first.
    fn priority(&mut self, depth: u32, estimate: f64) -> Result<f64, Outcome>;

    /// A round begins, with an empty queue. It has a `cutoff` of its own if the search deepens.
    fn begin_round(&mut self, cutoff: Option<u32>) -> Result<(), Outcome>;

    /// Adds the starts, or one state's successors, and returns the queue's length. It may drop any
    /// states, and add others of the same shape.
    fn enqueue(&mut self, states: Vec<Queued>) -> Result<usize, Outcome>;

    /// Takes the first state off the queue, with its ticket if it has one.
    fn dequeue(&mut self) -> Result<Option<(State, Option<Ticket>)>, Outcome>;

    /// Shows the `number`th state tested, from 1.
    fn trace(&mut self, number: u64, board: &Board, depth: u32, estimate: Option<f64>)
    -> Result<(), Outcome>;
}
