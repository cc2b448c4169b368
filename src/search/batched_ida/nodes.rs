//! Nodes and their patterns' indices in numbered slots, so that a stack moves only numbers.

use std::ops::{Index, IndexMut};

use super::move_pruning::PruningState;
use super::views::Sums;
use crate::puzzle::Position;
use crate::search::heuristic::Numbers;

#[derive(Clone, Copy, Default)]
pub(crate) struct Slot(u32);

impl Slot {
    /// Holds the root for as long as the search lasts.
    pub const ROOT: Self = Self(0);
}

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Node {
    pub sums: Sums,
    pub board: Position,
    pub estimate: u32,
    /// The patterns of the partitions that give the estimate.
    pub telling: Numbers,
    pub cost: u32,
    pub pruning: PruningState,
    pub link: u32,
}

pub(crate) struct Nodes<I> {
    nodes: Vec<Node>,
    /// A row for each slot.
    indices: Vec<I>,
    width: usize,
    pub free: Vec<Slot>,
}

impl<I: Copy> Nodes<I> {
    /// With only the root.
    pub fn new(node: Node, indices: &[I]) -> Self {
        Self {
            nodes: vec![node],
            indices: indices.to_vec(),
            width: indices.len(),
            free: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn indices(&self, Slot(slot): Slot) -> &[I] {
        &self.indices[slot as usize * self.width..][..self.width]
    }

    #[inline(always)]
    pub fn indices_mut(&mut self, Slot(slot): Slot) -> &mut [I] {
        &mut self.indices[slot as usize * self.width..][..self.width]
    }

    /// A new slot with the same indices as `source`.
    #[inline(always)]
    pub fn copy_indices(&mut self, source: Slot) -> Slot {
        let slot = self.free.pop().unwrap_or_else(|| self.grow());
        let (from, to) = (source.0 as usize, slot.0 as usize);
        self.indices
            .copy_within(from * self.width..(from + 1) * self.width, to * self.width);
        slot
    }

    /// The links of the nodes in `slots`, which are marked only once the first is asked for.
    pub fn links_of(&mut self, slots: &[Slot]) -> impl Iterator<Item = &mut u32> {
        std::iter::once(self).flat_map(move |all| {
            let mut is_wanted = vec![false; all.nodes.len()];
            slots.iter().for_each(|it| is_wanted[it.0 as usize] = true);
            let nodes = all.nodes.iter_mut().zip(is_wanted);
            nodes.filter(|it| it.1).map(|it| &mut it.0.link)
        })
    }

    #[cold]
    fn grow(&mut self) -> Slot {
        self.nodes.push(self.nodes[0]);
        self.indices.extend_from_within(..self.width);
        Slot(self.nodes.len() as u32 - 1)
    }
}

impl<I> Index<Slot> for Nodes<I> {
    type Output = Node;

    #[inline(always)]
    fn index(&self, Slot(slot): Slot) -> &Node {
        &self.nodes[slot as usize]
    }
}

impl<I> IndexMut<Slot> for Nodes<I> {
    #[inline(always)]
    fn index_mut(&mut self, Slot(slot): Slot) -> &mut Node {
        &mut self.nodes[slot as usize]
    }
}
