//! A node of a search, in as few bytes as will hold it.

use super::move_table::Directions;

/// A node's index. Nodes are numbered in the order in which they are queued.
pub type NodeId = u32;

const BETTERED: u32 = 1 << 4;
const DEPTH_SHIFT: u32 = 5;

/// A path as long as this takes gigabytes.
pub const MAX_DEPTH: u32 = u32::MAX >> DEPTH_SHIFT;

#[derive(Clone, Copy)]
#[repr(C, packed(8))]
pub struct Node<K> {
    pub key: K,
    /// For a root, its index among the starts instead.
    pub parent: NodeId,
    /// The depth, then [`BETTERED`], and the way back in the last four bits.
    rest: u32,
}

impl<K> Node<K> {
    #[inline(always)]
    pub fn new(key: K, parent: NodeId, depth: u32, back: Directions) -> Node<K> {
        Node { key, parent, rest: depth << DEPTH_SHIFT | u32::from(back.0) }
    }

    #[inline(always)]
    pub fn depth(&self) -> u32 {
        self.rest >> DEPTH_SHIFT
    }

    /// The way back to its parent; none for a root.
    #[inline(always)]
    pub fn back(&self) -> Directions {
        Directions(self.rest as u8 & 15)
    }

    pub fn is_root(&self) -> bool {
        self.back() == Directions::NONE
    }

    /// Whether a later node has the same board at a smaller depth. Only `Indexed` keeps this up.
    #[inline(always)]
    pub fn is_bettered(&self) -> bool {
        self.rest & BETTERED != 0
    }

    #[inline(always)]
    pub fn set_bettered(&mut self) {
        self.rest |= BETTERED;
    }
}
