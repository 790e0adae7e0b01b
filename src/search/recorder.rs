//! The observer that keeps the first nodes of a search, so that its tree can be drawn.

use super::observer::{Bound, Event, Observer};
use super::problem::Problem;
use super::tree::NodeId;

/// The first nodes of a search's last round.
#[derive(Clone, Debug)]
pub struct Recording<S, A> {
    /// A parent comes before its children.
    pub nodes: Vec<RecordedNode<S, A>>,
    /// The round, if the search ran in rounds.
    pub round: Option<Bound>,
}

impl<S, A> Default for Recording<S, A> {
    fn default() -> Self {
        Recording { nodes: Vec::new(), round: None }
    }
}

#[derive(Clone, Debug)]
pub struct RecordedNode<S, A> {
    pub state: S,
    /// Its parent's index, and the action that leads here from there.
    pub parent: Option<(usize, A)>,
    pub depth: u32,
    pub g: f64,
    /// Nothing if the search used no heuristic.
    pub h: Option<f64>,
    /// 1 if it was the first node expanded, and so on. Nothing if it never was.
    pub expanded: Option<u64>,
    /// Whether the solution passes through it.
    pub on_path: bool,
}

impl<S, A> Recording<S, A> {
    /// The same tree, with its states and actions in another form.
    pub fn try_map<T, B, E>(
        self,
        mut convert: impl FnMut(S, Option<A>) -> Result<(T, Option<B>), E>,
    ) -> Result<Recording<T, B>, E> {
        let node = |RecordedNode { state, parent, depth, g, h, expanded, on_path }| {
            let (index, action) = Option::<(usize, A)>::unzip(parent);
            let (state, action) = convert(state, action)?;
            Ok(RecordedNode { state, parent: index.zip(action), depth, g, h, expanded, on_path })
        };
        Ok(Recording {
            nodes: self.nodes.into_iter().map(node).collect::<Result<_, E>>()?,
            round: self.round,
        })
    }
}

pub struct Recorder<S, A> {
    pub recording: Recording<S, A>,
    room: usize,
    is_informed: bool,
    /// For each id of the search's tree, that node's index in the recording if it has one.
    indices: Vec<Option<usize>>,
    expansions: u64,
}

impl<S, A> Recorder<S, A> {
    /// It keeps the first `room` nodes of each round.
    pub fn new(room: usize, is_informed: bool) -> Self {
        Recorder { recording: Recording::default(), room, is_informed, indices: Vec::new(), expansions: 0 }
    }

    fn index(&self, id: NodeId) -> Option<usize> {
        self.indices.get(id as usize).copied().flatten()
    }
}

impl<P: Problem> Observer<P> for Recorder<P::State, P::Action> {
    fn see(&mut self, _: &mut P, event: &Event<'_, P::State, P::Action>) -> Result<(), P::Error> {
        match *event {
            Event::Round(bound) => {
                *self = Recorder::new(self.room, self.is_informed);
                self.recording.round = Some(bound);
            }
            Event::Kept(id, node) => {
                self.indices.truncate(id as usize);
                if self.recording.nodes.len() < self.room {
                    let parent = node.parent().and_then(|parent| self.index(parent)).zip(node.action.clone());
                    self.indices.resize(id as usize, None);
                    self.indices.push(Some(self.recording.nodes.len()));
                    self.recording.nodes.push(RecordedNode {
                        state: node.state.clone(),
                        parent,
                        depth: node.depth,
                        g: node.g,
                        h: self.is_informed.then_some(node.h),
                        expanded: None,
                        on_path: false,
                    });
                }
            }
            Event::Expanded(id) => {
                self.expansions += 1;
                if let Some(index) = self.index(id) {
                    self.recording.nodes[index].expanded.get_or_insert(self.expansions);
                }
            }
            Event::Solved(ids) => {
                for &id in ids {
                    if let Some(index) = self.index(id) {
                        self.recording.nodes[index].on_path = true;
                    }
                }
            }
            Event::Pruned(_) | Event::Tested(_) | Event::Turn { .. } => {}
        }
        Ok(())
    }

    fn wants_more(&self) -> bool {
        self.recording.nodes.len() < self.room
    }

    fn frontier_wanted(&self) -> usize {
        0
    }

    /// Twice over, for what its states hold and for the copy that is drawn.
    fn bytes(&self) -> usize {
        2 * super::memory::bytes_of(&self.recording.nodes)
    }
}
