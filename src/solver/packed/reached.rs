//! How a search remembers the boards that it has met.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::key::Key;
use super::node::Node;
use crate::search::{Allowance, Outcome};

/// A board's mark: 1 more than the least depth at which it has been queued, or one of the two below.
pub type BestDepth = u32;

/// The mark of a board that is never to be queued again.
pub const CLOSED: BestDepth = 0;

pub const UNSEEN: BestDepth = BestDepth::MAX;

pub fn queued_at(depth: u32) -> BestDepth {
    depth + 1
}

/// The boards of one shape, each with a mark. `nodes` are those that the search has queued so far.
pub trait ReachedTable {
    type Key: Key;

    /// Whether it pays to [`ReachedTable::prefetch`].
    const IS_FAR: bool = false;

    fn new() -> Self;

    /// Sends for what a look-up of this board will read.
    fn prefetch(&self, _key: Self::Key) {}

    fn is_closed(&self, key: Self::Key) -> bool;

    /// Gives a board this mark if it is better than the board's own, and says whether it was.
    fn improve(&mut self, nodes: &mut [Node<Self::Key>], key: Self::Key, mark: BestDepth) -> bool;

    /// [`ReachedTable::improve`], for a search that meets boards in order of depth and never reads a mark.
    #[inline(always)]
    fn meet(&mut self, nodes: &mut [Node<Self::Key>], key: Self::Key, mark: BestDepth) -> bool {
        self.improve(nodes, key, mark)
    }

    /// Whether a node's board has had a better mark since the node was queued.
    fn is_bettered(&self, node: Node<Self::Key>) -> bool;

    /// How many boards have a mark.
    fn marked(&self) -> usize;

    fn bytes(&self) -> usize;

    fn make_room(
        &mut self,
        nodes: &[Node<Self::Key>],
        more: usize,
        allowance: &mut Allowance,
    ) -> Result<(), Outcome>;
}

/// Boards and their marks in a hash table. It serves every search, even one that forgets its nodes.
pub struct Hashed<K> {
    marks: HashTable<Marked<K>>,
}

/// Packed, since padding would be a quarter of the table or more.
#[repr(C, packed(4))]
struct Marked<K> {
    key: K,
    mark: BestDepth,
}

impl<K: Key> Marked<K> {
    fn hash(&self) -> u64 {
        FxBuildHasher.hash_one(self.key)
    }
}

impl<K: Key> Hashed<K> {
    #[inline]
    fn mark(&self, key: K) -> BestDepth {
        self.marks.find(FxBuildHasher.hash_one(key), |old| { old.key } == key).map_or(UNSEEN, |old| old.mark)
    }
}

impl<K: Key> ReachedTable for Hashed<K> {
    type Key = K;

    fn new() -> Self {
        Hashed { marks: HashTable::new() }
    }

    #[inline]
    fn is_closed(&self, key: K) -> bool {
        self.mark(key) == CLOSED
    }

    #[inline]
    fn improve(&mut self, _: &mut [Node<K>], key: K, mark: BestDepth) -> bool {
        let entry = self.marks.entry(FxBuildHasher.hash_one(key), |old| { old.key } == key, Marked::hash);
        let marked = entry.or_insert(Marked { key, mark: UNSEEN }).into_mut();
        let old = marked.mark;
        marked.mark = old.min(mark);
        mark < old
    }

    #[inline]
    fn is_bettered(&self, node: Node<K>) -> bool {
        self.mark(node.key) < queued_at(node.depth())
    }

    fn marked(&self) -> usize {
        self.marks.len()
    }

    fn bytes(&self) -> usize {
        self.marks.allocation_size()
    }

    fn make_room(&mut self, _: &[Node<K>], more: usize, allowance: &mut Allowance) -> Result<(), Outcome> {
        allowance.grow_table(&mut self.marks, more, Marked::hash)
    }
}
