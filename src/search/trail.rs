//! The observer that notes where a search went, step by step, so that a map can replay it.
//!
//! A [`Recording`](super::Recording) keeps the states of a search's first few hundred nodes. A [`Trail`] knows a
//! state only by a number, such as its cell's, and so has room for a whole search of a large maze.

use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::memory::bytes_of;
use super::observer::{Bound, Event, Observer};
use super::problem::Problem;
use super::tree::{Node, NodeId, Tree};

/// A search in rounds keeps its earlier rounds only while they have taken no more steps than this.
const MOST_EARLIER_STEPS: usize = 200;

/// The lists of the frontier name no more nodes than this in all.
const MOST_NAMED: usize = 1_000_000;

/// An index of [`Trail::entries`].
pub type EntryId = u32;

#[derive(Clone, Debug, Default)]
pub struct Trail {
    /// In the order in which they joined the frontier.
    pub entries: Vec<TrailEntry>,
    pub steps: Vec<TrailStep>,
    /// One for each step, if [`TrailPlan::keeps_queues`].
    pub queues: Vec<QueueAfterStep>,
    /// Empty unless the search ran in rounds.
    pub rounds: Vec<TrailRound>,
    /// How many nodes were expanded in rounds that are not kept.
    pub earlier_expansions: u64,
    /// Whether the search went on after the last of these steps.
    pub is_cut: bool,
    /// The places that it expanded after them, in the same round, if [`TrailPlan::has_few_states`].
    pub expanded_later: Vec<u32>,
}

/// One stay of a node on the frontier. RBFS puts nodes back, and each time is another entry.
#[derive(Clone, Copy, Debug)]
pub struct TrailEntry {
    /// The number of its state.
    pub place: u32,
    pub parent: Option<EntryId>,
    pub g: f64,
    /// Nothing if the search did not compute it.
    pub h: Option<f64>,
    /// NaN if it was not computed, as for a goal that the early test found.
    pub f: f64,
    /// The step, counted from 1, in which it was taken or became needless; 0 if there was none.
    pub left_at: u32,
    /// Whether it belongs to the half of a bidirectional search that began at the goal.
    pub is_backward: bool,
}

/// A node is taken from the frontier, and usually expanded.
#[derive(Clone, Copy, Debug)]
pub struct TrailStep {
    pub taken: EntryId,
    pub is_expanded: bool,
    /// How many entries the trail held afterwards.
    pub entries: u32,
}

#[derive(Clone, Debug)]
pub struct QueueAfterStep {
    /// The places of the successors that were not queued.
    pub pruned: Vec<u32>,
    /// The frontier's length.
    pub waiting: usize,
    /// Its first entries in order, each with whether it has become needless and will be skipped.
    pub first: Vec<(EntryId, bool)>,
}

#[derive(Clone, Copy, Debug)]
pub struct TrailRound {
    pub bound: Bound,
    /// How many steps and entries came before it.
    pub steps_before: u32,
    pub entries_before: u32,
}

impl Trail {
    pub fn entry(&self, id: EntryId) -> &TrailEntry {
        &self.entries[id as usize]
    }

    /// Gives each state another number, such as that of the cell on which it stands.
    pub fn renumber(&mut self, places: &[u32]) {
        for entry in &mut self.entries {
            entry.place = places[entry.place as usize];
        }
        let pruned = self.queues.iter_mut().flat_map(|queue| &mut queue.pruned);
        for place in pruned.chain(&mut self.expanded_later) {
            *place = places[*place as usize];
        }
    }

    pub fn bytes(&self) -> usize {
        let lists: usize =
            self.queues.iter().map(|queue| bytes_of(&queue.pruned) + bytes_of(&queue.first)).sum();
        bytes_of(&self.entries) + bytes_of(&self.steps) + bytes_of(&self.queues) + lists
    }
}

/// What a trail is to hold.
#[derive(Clone, Copy, Debug, Default)]
pub struct TrailPlan {
    /// The most entries, and the most steps.
    pub room: usize,
    /// How many of the frontier's nodes are looked at after each step; at least 1. While that is all of
    /// them, the trail knows exactly which nodes wait. Otherwise it holds that a state waits if it has
    /// been queued since it was last taken, which misses a second node of a state in a tree search.
    pub listed: usize,
    /// Whether those lists are kept, for a table.
    pub keeps_queues: bool,
    /// Whether there is room for a note of each state, so that even a trail that is cut can tell what was expanded.
    pub has_few_states: bool,
    pub is_informed: bool,
    pub is_bidirectional: bool,
}

/// Makes a [`Trail`]. It observes any problem whose states are numbers; [`Numbering`] serves the others.
#[derive(Default)]
pub struct TrailRecorder {
    plan: TrailPlan,
    trail: Trail,
    /// For each id of the search's tree, that node's latest entry.
    entry_of_node: Vec<Option<EntryId>>,
    /// For each place, and each half of a bidirectional search, the latest entry.
    entry_of_place: Vec<[Option<EntryId>; 2]>,
    /// The entries that may still be waiting.
    candidates: Vec<EntryId>,
    /// What the step under way has done so far.
    new_nodes: Vec<NodeId>,
    pruned: Vec<u32>,
    is_expanded: bool,
    /// How many nodes `queues` name in all.
    named: usize,
    /// Once the trail is cut: the place of each node of the search's tree, and whether a place is in `expanded_later`.
    place_of_node: Vec<u32>,
    is_expanded_later: Vec<bool>,
    /// How many nodes have been expanded, in all rounds.
    expansions: u64,
}

impl TrailRecorder {
    pub fn new(plan: TrailPlan) -> TrailRecorder {
        TrailRecorder { plan, ..TrailRecorder::default() }
    }

    pub fn finish(mut self) -> Trail {
        // A limit or an error may have ended the search in the middle of a step.
        if let Some(last) = self.trail.steps.last() {
            self.trail.entries.truncate(last.entries as usize);
            self.trail.rounds.retain(|round| (round.steps_before as usize) < self.trail.steps.len());
        }
        self.trail.entries.shrink_to_fit();
        self.trail.steps.shrink_to_fit();
        self.trail
    }

    #[inline]
    fn note<S, A>(&mut self, event: &Event<'_, S, A>, mut place_of: impl FnMut(&S) -> u32) {
        match *event {
            Event::Round(bound) => self.begin_round(bound),
            Event::Expanded(id) => self.note_expansion(id),
            Event::Kept(id, node, _) if self.trail.is_cut && self.plan.has_few_states => {
                *grown_to(&mut self.place_of_node, id) = place_of(&node.state);
            }
            _ if self.trail.is_cut => {}
            Event::Kept(id, node, h) => self.keep(id, node, h, place_of(&node.state)),
            Event::Pruned(state) if self.plan.keeps_queues => self.pruned.push(place_of(state)),
            Event::Tested(..) => self.note_test(),
            Event::Turn { tree, id, first, waiting } => {
                // The program's own queue function may hand out a node that it made itself.
                if self.entry_of(id).is_none() {
                    self.keep(id, &tree[id], tree.h(id), place_of(&tree[id].state));
                }
                self.end_step(tree, id, first, waiting);
            }
            Event::Pruned(_) | Event::Solved(_) => {}
        }
    }

    fn begin_round(&mut self, bound: Bound) {
        let trail = &mut self.trail;
        if trail.steps.len() > MOST_EARLIER_STEPS || trail.is_cut || trail.earlier_expansions > 0 {
            *trail = Trail { earlier_expansions: self.expansions, ..Trail::default() };
            self.named = 0;
            self.is_expanded_later.clear();
        }
        trail.rounds.push(TrailRound {
            bound,
            steps_before: trail.steps.len() as u32,
            entries_before: trail.entries.len() as u32,
        });
        self.entry_of_node.clear();
        self.entry_of_place.clear();
        self.candidates.clear();
        self.new_nodes.clear();
        self.pruned.clear();
        self.is_expanded = false;
    }

    #[inline]
    fn note_expansion(&mut self, id: NodeId) {
        self.expansions += 1;
        self.is_expanded = true;
        if self.trail.is_cut && self.plan.has_few_states {
            let Some(&place) = self.place_of_node.get(id as usize) else { return };
            if !std::mem::replace(grown_to(&mut self.is_expanded_later, place), true) {
                self.trail.expanded_later.push(place);
            }
        }
    }

    fn cut(&mut self) {
        self.trail.is_cut = true;
        let place = |entry: &Option<EntryId>| entry.map_or(0, |entry| self.trail.entry(entry).place);
        self.place_of_node = self.entry_of_node.iter().map(place).collect();
    }

    fn note_test(&mut self) {
        // Before its first test, a bidirectional search has queued the starts and then the goal.
        if self.plan.is_bidirectional
            && self.trail.steps.is_empty()
            && let Some(goal) = self.trail.entries.last_mut()
        {
            goal.is_backward = true;
        }
    }

    fn entry_of(&self, id: NodeId) -> Option<EntryId> {
        self.entry_of_node.get(id as usize).copied().flatten()
    }

    fn keep<S, A>(&mut self, id: NodeId, node: &Node<S, A>, h: Option<f64>, place: u32) {
        let parent = node.parent().and_then(|parent| self.entry_of(parent));
        let entry = TrailEntry {
            place,
            parent,
            g: node.g,
            h: h.filter(|_| self.plan.is_informed),
            f: node.g + h.unwrap_or(0.0),
            left_at: 0,
            is_backward: parent.is_some_and(|parent| self.trail.entry(parent).is_backward),
        };
        self.add_entry(id, entry);
        self.new_nodes.push(id);
    }

    fn add_entry(&mut self, id: NodeId, entry: TrailEntry) -> EntryId {
        let entry_id = self.trail.entries.len() as EntryId;
        self.trail.entries.push(entry);
        *grown_to(&mut self.entry_of_node, id) = Some(entry_id);
        self.candidates.push(entry_id);
        entry_id
    }

    /// Notes that an entry waits no longer than the step under way.
    fn leave(&mut self, id: EntryId) {
        let entry = &mut self.trail.entries[id as usize];
        if entry.left_at == 0 {
            entry.left_at = self.trail.steps.len() as u32 + 1;
        }
    }

    /// Makes an entry the latest at its place, and gives the one that was.
    fn replace_at_place(&mut self, id: EntryId) -> Option<EntryId> {
        let TrailEntry { place, is_backward, .. } = *self.trail.entry(id);
        grown_to(&mut self.entry_of_place, place)[usize::from(is_backward)].replace(id)
    }

    fn end_step<S, A>(&mut self, tree: &Tree<S, A>, id: NodeId, first: &[NodeId], waiting: usize) {
        let Some(taken) = self.entry_of(id) else { return };
        let sees_all = first.len() == waiting;
        self.leave(taken);
        if let Some(twin) = self.replace_at_place(taken).filter(|_| !sees_all) {
            self.leave(twin);
        }
        let mut new_nodes = std::mem::take(&mut self.new_nodes);
        for node in new_nodes.drain(..) {
            let Some(entry) = self.entry_of(node) else { continue };
            // It is the frontier that gives a node its f, after the node has been kept.
            self.trail.entries[entry as usize].f = tree.f(node);
            if let Some(twin) = self.replace_at_place(entry).filter(|&twin| !sees_all && twin != entry) {
                self.leave(twin);
            }
        }
        self.new_nodes = new_nodes;
        if sees_all {
            self.match_frontier(tree, first, self.trail.entry(taken).is_backward);
        }
        if self.plan.keeps_queues {
            self.named += first.len() + self.pruned.len();
            let listed = first.iter().filter_map(|&id| Some((self.entry_of(id)?, tree[id].is_dropped)));
            let first = listed.collect();
            self.trail.queues.push(QueueAfterStep {
                pruned: std::mem::take(&mut self.pruned),
                waiting,
                first,
            });
        }
        let is_expanded = std::mem::take(&mut self.is_expanded);
        self.trail.steps.push(TrailStep { taken, is_expanded, entries: self.trail.entries.len() as u32 });
        if self.trail.entries.len().max(self.trail.steps.len()) > self.plan.room || self.named > MOST_NAMED {
            self.cut();
        }
    }

    /// Makes the entries that wait on one side just those of the nodes in `frontier`.
    fn match_frontier<S, A>(&mut self, tree: &Tree<S, A>, frontier: &[NodeId], is_backward: bool) {
        let mut still_waiting = Vec::with_capacity(frontier.len());
        for &id in frontier.iter().filter(|&&id| !tree[id].is_dropped) {
            let Some(mut entry_id) = self.entry_of(id) else { continue };
            let entry = *self.trail.entry(entry_id);
            if entry.left_at != 0 || entry.f.to_bits() != tree.f(id).to_bits() {
                entry_id = self.add_entry(id, TrailEntry { f: tree.f(id), left_at: 0, ..entry });
                self.replace_at_place(entry_id);
            }
            still_waiting.push(entry_id);
        }
        still_waiting.sort_unstable();
        for id in std::mem::take(&mut self.candidates) {
            let entry = self.trail.entry(id);
            if entry.is_backward == is_backward && still_waiting.binary_search(&id).is_err() {
                self.leave(id);
            } else if entry.left_at == 0 {
                self.candidates.push(id);
            }
        }
    }

    fn listed(&self) -> usize {
        if self.trail.is_cut { 0 } else { self.plan.listed }
    }
}

/// The item at `index`, after the vector has been made long enough to have one.
#[inline]
fn grown_to<T: Clone + Default>(items: &mut Vec<T>, index: u32) -> &mut T {
    if items.len() <= index as usize {
        items.resize(index as usize + 1, T::default());
    }
    &mut items[index as usize]
}

impl<P: Problem<State = u32>> Observer<P> for TrailRecorder {
    fn see(&mut self, _: &mut P, event: &Event<'_, u32, P::Action>) -> Result<(), P::Error> {
        self.note(event, |&number| number);
        Ok(())
    }

    fn wants_more(&self) -> bool {
        !self.trail.is_cut
    }

    fn frontier_wanted(&self) -> usize {
        self.listed()
    }
}

/// Makes a trail of any problem, by numbering its states as it meets them.
pub struct Numbering<S> {
    pub recorder: TrailRecorder,
    pub states: IndexSet<S, FxBuildHasher>,
}

impl<S> Numbering<S> {
    pub fn new(plan: TrailPlan) -> Numbering<S> {
        Numbering { recorder: TrailRecorder::new(plan), states: IndexSet::default() }
    }
}

/// With `None`, nothing is recorded.
impl<S: Clone + Eq + Hash, P: Problem<State = S>> Observer<P> for Option<Numbering<S>> {
    fn see(&mut self, _: &mut P, event: &Event<'_, S, P::Action>) -> Result<(), P::Error> {
        let Some(Numbering { recorder, states }) = self else { return Ok(()) };
        recorder.note(event, |state| states.insert_full(state.clone()).0 as u32);
        if matches!(event, Event::Round(_)) && recorder.trail.entries.is_empty() {
            states.clear();
        }
        Ok(())
    }

    fn wants_more(&self) -> bool {
        self.as_ref().is_some_and(|numbering| !numbering.recorder.trail.is_cut)
    }

    fn frontier_wanted(&self) -> usize {
        self.as_ref().map_or(0, |numbering| numbering.recorder.listed())
    }
}
