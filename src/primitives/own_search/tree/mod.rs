//! The tree of a search that the program wrote, for `#:record` and `#:trace`.
//!
//! Each call of `expandState` shows a state and its successors. When one of those is expanded in its turn, it is
//! known by the very value that spells its board; if the program has copied that, by an equal board.

mod recording;
mod trace;

use rustc_hash::FxHashMap;

use super::recognising::{is_gap, items, latest_board};
use crate::primitives::keywords::Trace;
use crate::primitives::problems::user_problem::problem_state;
use crate::primitives::searching::trace_writer::TraceWriter;
use crate::primitives::states::domain::Domain;
use crate::puzzle::Board;
use crate::report::Picture;
use crate::scheme::{Result, Root, Value, Vm};
use crate::search::RecordedNode;

/// The tree lies outside the program's memory limit, so it has a bound of its own.
const MOST_STATES: usize = 200_000;
/// Of the frontier, a step keeps so many states.
const LISTED: usize = 12;

/// What can be told of one of the program's states.
struct Look {
    picture: Picture,
    /// The value by which it is known again.
    identity: Value,
    /// The action and the g of a problem's built-in state.
    step: Option<(String, f64)>,
}

struct SeenState {
    node: RecordedNode<Picture, String>,
    identity: Root,
    /// It was not handed to the queue function after its parent's expansion, and has not been seen since.
    is_pruned: bool,
}

/// One call of `expandState`.
struct SeenStep {
    taken: usize,
    successors: std::ops::Range<usize>,
    /// The length of the list that the queue function gave afterwards, and its first states.
    frontier: Option<(usize, Vec<usize>)>,
}

pub struct OwnTree {
    /// How many states the record is to keep.
    room: usize,
    writer: TraceWriter,
    starts: Vec<Board>,
    states: Vec<SeenState>,
    by_picture: FxHashMap<Picture, Vec<usize>>,
    steps: Vec<SeenStep>,
    /// What the heuristic gave.
    estimates: FxHashMap<Picture, f64>,
    pruned: usize,
    /// The search went on where the tree could not follow.
    is_cut: bool,
    /// Whether the last step is that of the last call of `expandState`.
    is_step_open: bool,
    /// The first state that the goal test accepted.
    goal: Option<(Picture, Root)>,
    /// How many of this round's steps have been traced.
    traced_steps: usize,
}

impl OwnTree {
    /// Nothing if neither a record nor a trace is wanted.
    pub fn new(room: usize, trace: Trace, starts: &[Board]) -> Option<OwnTree> {
        (room > 0 || trace != Trace::Tested(0)).then(|| OwnTree {
            room,
            writer: TraceWriter::new(trace, trace::LAST_COLUMNS),
            starts: starts.to_vec(),
            states: Vec::new(),
            by_picture: FxHashMap::default(),
            steps: Vec::new(),
            estimates: FxHashMap::default(),
            pruned: 0,
            is_cut: false,
            is_step_open: false,
            goal: None,
            traced_steps: 0,
        })
    }

    /// Whether `expandState` was seen to give any.
    pub fn has_states(&self) -> bool {
        self.states.iter().any(|state| state.node.parent.is_some())
    }

    /// Whether there is still any use in looking at states.
    pub fn wants_more(&self) -> bool {
        self.writer.wants_more() || !self.is_cut
    }

    /// The search begins afresh. The record keeps its last round.
    pub fn begin_round(&mut self, vm: &mut Vm, round: u64) -> Result<()> {
        self.print_rows(vm)?;
        if round > 1 && self.writer.wants_more() {
            vm.write(&format!("round {round}\n"))?;
        }
        self.states.clear();
        self.by_picture.clear();
        self.steps.clear();
        self.pruned = 0;
        self.traced_steps = 0;
        self.is_cut = false;
        Ok(())
    }

    fn look(&self, vm: &mut Vm, state: Value) -> Look {
        if let Some((problem, path)) = problem_state(vm, state) {
            let step = path.last().map(|(action, _)| (problem.action_text(vm, action), path.g()));
            return Look { picture: Picture::Text(problem.brief(vm, path.state())), identity: state, step };
        }
        match latest_board(vm, state, &self.starts) {
            Some((board, identity)) => Look { picture: Picture::Board(board), identity, step: None },
            None => Look { picture: Picture::Text(vm.show(state)), identity: state, step: None },
        }
    }

    /// The state in the tree that this is.
    fn find(&self, picture: &Picture, identity: Value) -> Option<usize> {
        let rank = |&index: &usize| {
            let state = &self.states[index];
            let is_same = identity.is_on_heap() && state.identity.get() == identity;
            (!is_same, state.node.expanded.is_some(), state.is_pruned)
        };
        self.by_picture.get(picture)?.iter().copied().min_by_key(rank)
    }

    fn find_value(&self, vm: &mut Vm, state: Value) -> Option<usize> {
        let look = self.look(vm, state);
        self.find(&look.picture, look.identity)
    }

    fn add(&mut self, vm: &mut Vm, look: Look, parent: Option<usize>) {
        let parent_node = parent.map(|parent| &self.states[parent].node);
        let depth = parent_node.map_or(0, |parent| parent.depth + 1);
        let slide = match (parent_node.map(|parent| &parent.state), &look.picture) {
            (Some(Picture::Board(before)), Picture::Board(after)) => {
                before.successors().find(|(_, next)| next == after).map(|(step, _)| step.to_string())
            }
            _ => None,
        };
        let (action, g) = look.step.unwrap_or((slide.unwrap_or_default(), depth.into()));
        self.by_picture.entry(look.picture.clone()).or_default().push(self.states.len());
        let parent = parent.map(|parent| (parent, action));
        let node =
            RecordedNode { state: look.picture, parent, depth, g, h: None, expanded: None, on_path: false };
        self.states.push(SeenState { node, identity: vm.heap.root(look.identity), is_pruned: false });
    }

    /// The first state that is expanded is a root, and so are any starts beside it.
    fn plant(&mut self, vm: &mut Vm, first: Look) {
        let pictures: Vec<Picture> = self.starts.iter().cloned().map(Picture::Board).collect();
        if !pictures.contains(&first.picture) {
            return self.add(vm, first, None);
        }
        for picture in pictures {
            self.add(vm, Look { picture, identity: Value::FALSE, step: None }, None);
        }
    }

    /// `expandState` is called on these arguments.
    pub fn expand(&mut self, vm: &mut Vm, arguments: &[Value]) -> Result<()> {
        self.is_step_open = false;
        self.trace_steps(vm)?;
        self.is_cut |= self.states.len() - self.pruned > self.room.min(MOST_STATES);
        let mut looks: Vec<Look> = arguments.iter().map(|&argument| self.look(vm, argument)).collect();
        // An argument that holds a board is more likely to be the state than one that does not.
        looks.sort_by_key(|look| !matches!(look.picture, Picture::Board(_)));
        let Some(picture) = looks.first().map(|look| look.picture.clone()) else { return Ok(()) };
        if self.states.is_empty() {
            self.plant(vm, Look { picture: picture.clone(), identity: looks[0].identity, step: None });
        }
        let found = looks.iter().filter_map(|look| self.find(&look.picture, look.identity));
        let taken = found.min_by_key(|&index| self.states[index].node.expanded.is_some());
        self.trace_line(vm, &picture, taken)?;
        let Some(taken) = taken.filter(|_| self.wants_more() && self.states.len() < MOST_STATES) else {
            self.is_cut = true;
            return Ok(());
        };
        self.set_pruned(taken, false);
        let order = self.steps.len() as u64 + 1;
        self.states[taken].node.expanded.get_or_insert(order);
        self.steps.push(SeenStep { taken, successors: self.states.len()..self.states.len(), frontier: None });
        self.is_step_open = true;
        Ok(())
    }

    /// That call has given these successors.
    pub fn add_successors(&mut self, vm: &mut Vm, successors: Value) {
        let Some(taken) = self.steps.last().filter(|_| self.is_step_open).map(|step| step.taken) else {
            return;
        };
        let is_board = |picture: &Picture| matches!(picture, Picture::Board(_));
        for successor in items(vm, successors).unwrap_or_default() {
            if !is_gap(successor) {
                let look = self.look(vm, successor);
                // What follows a board and holds none may be a move, and is no state to draw.
                if is_board(&self.states[taken].node.state) && !is_board(&look.picture) {
                    continue;
                }
                self.add(vm, look, Some(taken));
            }
        }
        let end = self.states.len();
        self.steps.last_mut().into_iter().for_each(|step| step.successors.end = end);
    }

    fn set_pruned(&mut self, index: usize, is_pruned: bool) {
        let was_pruned = std::mem::replace(&mut self.states[index].is_pruned, is_pruned);
        self.pruned = self.pruned + usize::from(is_pruned) - usize::from(was_pruned);
    }

    /// The queue function was given `arguments`, and gave `queue`.
    pub fn note_queue(&mut self, vm: &mut Vm, arguments: &[Value], queue: Value) {
        let Some(step) = self.steps.last().filter(|_| self.is_step_open && self.wants_more()) else { return };
        let Some(length) = vm.heap.list_length(queue) else { return };
        let successors = step.successors.clone();
        if step.frontier.is_none() {
            successors.clone().for_each(|index| self.set_pruned(index, true));
        }
        // The new states are among the first few of one of the arguments, or are an argument themselves.
        let first_few = |&list: &Value| vm.heap.items(list).take(successors.len()).chain([list]);
        let handed: Vec<Value> = arguments.iter().flat_map(first_few).collect();
        for state in handed {
            let look = self.look(vm, state);
            let is_known = |state: &SeenState| state.identity.get() == look.identity;
            let alike = self.by_picture.get(&look.picture).cloned().unwrap_or_default();
            let is_copy = !alike.iter().any(|&index| is_known(&self.states[index]));
            for index in alike {
                if successors.contains(&index) && (is_copy || is_known(&self.states[index])) {
                    self.set_pruned(index, false);
                }
            }
        }
        let first: Vec<Value> = vm.heap.items(queue).take(LISTED).collect();
        let first: Vec<usize> = first.into_iter().map_while(|state| self.find_value(vm, state)).collect();
        first.iter().for_each(|&index| self.set_pruned(index, false));
        self.steps.last_mut().into_iter().for_each(|step| step.frontier = Some((length, first.clone())));
    }

    pub fn note_estimate(&mut self, vm: &mut Vm, state: Value, estimate: f64) {
        if self.wants_more() && self.estimates.len() < MOST_STATES {
            let look = self.look(vm, state);
            self.estimates.insert(look.picture, estimate);
        }
    }

    pub fn note_goal(&mut self, vm: &mut Vm, state: Value) {
        if self.goal.is_none() {
            let look = self.look(vm, state);
            self.goal = Some((look.picture, vm.heap.root(look.identity)));
        }
    }

    fn h(&self, index: usize) -> Option<f64> {
        self.estimates.get(&self.states[index].node.state).copied()
    }
}
