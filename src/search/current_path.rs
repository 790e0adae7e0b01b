//! The rule for repeated states of the searches that keep only a path: never step back onto it.

use std::hash::Hash;

use smallvec::SmallVec;

use super::engine::{Result, Search, StepOf};
use super::memory::{Allowance, Container, bytes_of};
use super::node_table::{NodeTable, StateHash};
use super::outcome::Outcome;
use super::problem::Problem;
use super::tree::{NodeId, Tree};
use crate::options::Prune;

/// The nodes from a start down to the one that was expanded last. The table makes a look-up as quick on
/// a path of a million steps as on one of ten.
#[derive(Default)]
pub struct CurrentPath {
    nodes: Vec<(StateHash, NodeId)>,
    table: NodeTable,
}

impl CurrentPath {
    /// Goes back to the node's parent, and on to the node.
    fn go_to<S: Hash, A>(&mut self, tree: &Tree<S, A>, id: NodeId) {
        let parent = tree[id].parent();
        while let Some((hash, left)) = self.nodes.pop_if(|(_, last)| Some(*last) != parent) {
            self.table.remove(hash, left);
        }
        let hash = StateHash::of(&tree[id].state);
        self.nodes.push((hash, id));
        self.table.insert(hash, id);
    }
}

impl<P: Problem, Store: Container> Search<'_, P, Store> {
    /// Fills `steps` with those successors of a node that the pruning rule allows. The others do not count
    /// as generated, just as a tuned solver never makes them. `path_in` finds the path in the store.
    pub fn expand_on_path(
        &mut self,
        id: NodeId,
        steps: &mut Vec<StepOf<P>>,
        path_in: impl Fn(&mut Store) -> &mut CurrentPath,
    ) -> Result<(), P> {
        self.make_steps(id, steps)?;
        let path = path_in(&mut self.store);
        path.go_to(&self.tree, id);
        let is_repeated = |step: &mut StepOf<P>| match self.options.prune {
            Prune::Reached | Prune::Expanded => path.table.contains(&self.tree, &step.state),
            Prune::Parent => self.tree.state_before(id) == Some(&step.state),
            Prune::None => false,
        };
        let repeated: SmallVec<[_; 4]> = steps.extract_if(.., is_repeated).collect();
        for step in repeated {
            self.prune(step.state)?;
        }
        self.count_expansion(id, steps)?;
        self.check_all_were_made()
    }
}

impl Container for CurrentPath {
    fn bytes(&self) -> usize {
        bytes_of(&self.nodes) + self.table.bytes()
    }

    fn make_room(&mut self, nodes: usize, allowance: &mut Allowance) -> std::result::Result<(), Outcome> {
        allowance.grow(&mut self.nodes, nodes)?;
        self.table.make_room(nodes, allowance)
    }
}
