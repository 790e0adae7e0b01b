//! Finding a tree's nodes by their states.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::memory::{Allowance, Container};
use super::outcome::Outcome;
use super::tree::{NodeId, Tree};

/// A state's hash, worked out once for several uses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct StateHash(u32);

impl StateHash {
    #[inline]
    pub fn of(state: &impl Hash) -> StateHash {
        StateHash(FxBuildHasher.hash_one(state) as u32)
    }

    /// The table uses both the top and the bottom bits.
    #[inline]
    fn wide(self) -> u64 {
        u64::from(self.0) * 0x1_0000_0001
    }
}

/// A set of nodes. It holds only their ids, so no state is stored twice.
#[derive(Default)]
pub struct NodeTable(HashTable<(StateHash, NodeId)>);

impl NodeTable {
    /// Those of its nodes whose state is this one.
    #[inline]
    pub fn find<S: Eq, A>(
        &self,
        tree: &Tree<S, A>,
        hash: StateHash,
        state: &S,
    ) -> impl Iterator<Item = NodeId> {
        let candidates = self.0.iter_hash(hash.wide());
        candidates.filter(move |&&(other, id)| other == hash && tree[id].state == *state).map(|&(_, id)| id)
    }

    #[inline]
    pub fn contains<S: Eq + Hash, A>(&self, tree: &Tree<S, A>, state: &S) -> bool {
        self.find(tree, StateHash::of(state), state).next().is_some()
    }

    #[inline]
    pub fn insert(&mut self, hash: StateHash, id: NodeId) {
        self.0.insert_unique(hash.wide(), (hash, id), |entry| entry.0.wide());
    }

    pub fn remove(&mut self, hash: StateHash, id: NodeId) {
        if let Ok(entry) = self.0.find_entry(hash.wide(), |entry| entry.1 == id) {
            entry.remove();
        }
    }
}

impl Container for NodeTable {
    fn bytes(&self) -> usize {
        self.0.allocation_size()
    }

    fn make_room(&mut self, nodes: usize, allowance: &mut Allowance) -> Result<(), Outcome> {
        allowance.grow_table(&mut self.0, nodes, |entry| entry.0.wide())
    }
}
