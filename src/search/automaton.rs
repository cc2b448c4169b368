//! Pruning duplicate move sequences on a board with one blank, after Taylor and Korf (1993).
//!
//! A sequence is barred if a shorter one, or an earlier one of the same length, rearranges the
//! board in the same way; with unequal costs, only if that one moves no piece more often. The
//! first of the cheapest routes then has no barred part, so one optimal route always survives.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::kernels::prefetch;
use crate::puzzle::{Cell, CellSet, Graph, MAX_CELLS};

const MAX_LENGTH: usize = 18;

/// Where the blank is, and as much of how it got there as can still matter.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(super) struct Context {
    first_move: u32,
    moves: u8,
    pub blank: Cell,
}

pub(super) struct Automaton {
    starts: [Context; MAX_CELLS],
    /// The context after each allowed move; its blank is where the piece came from.
    moves: Vec<Context>,
}

impl Automaton {
    /// Compares sequences of ever greater length until about `effort` have been looked at.
    pub fn new(graph: &Graph, open: CellSet, equal_costs: bool, effort: usize) -> Self {
        let tree = Sequence::all(graph, open, equal_costs, effort);
        let mut contexts = vec![Context::default(); tree.len()];
        let mut first_move = 0;
        for (context, node) in contexts
            .iter_mut()
            .zip(&tree)
            .filter(|(_, node)| node.matters)
        {
            *context = Context {
                first_move,
                moves: node.children.len() as u8,
                blank: node.path.end(),
            };
            first_move += node.children.len() as u32;
        }
        let context_after = |mut child: usize| {
            while !tree[child].matters {
                child = tree[child].suffix as usize;
            }
            contexts[child]
        };
        let children = tree
            .iter()
            .filter(|node| node.matters)
            .flat_map(|node| node.children());
        let starts = std::array::from_fn(|cell| contexts.get(cell).copied().unwrap_or_default());
        Self {
            starts,
            moves: children
                .map(context_after)
                .chain([Context::default(); 4])
                .collect(),
        }
    }

    pub fn start(&self, blank: Cell) -> Context {
        self.starts[blank.index()]
    }

    /// The allowed moves, padded with others to at least one whole four, and how many there are.
    #[inline(always)]
    pub fn moves_in_fours(&self, context: Context) -> (&[[Context; 4]], usize) {
        let count = usize::from(context.moves);
        (
            &self.moves[context.first_move as usize..].as_chunks().0[..count.div_ceil(4).max(1)],
            count,
        )
    }

    #[inline(always)]
    pub fn prefetch(&self, context: Context) {
        prefetch(&self.moves, context.first_move as usize);
    }
}

/// The cells that the blank visits.
#[derive(Clone, Copy)]
struct Path {
    cells: [Cell; MAX_LENGTH + 1],
    moves: u8,
}

impl Path {
    fn end(&self) -> Cell {
        self.cells[usize::from(self.moves)]
    }

    fn then(mut self, cell: Cell) -> Self {
        self.moves += 1;
        self.cells[usize::from(self.moves)] = cell;
        self
    }

    fn steps(&self) -> std::slice::Windows<'_, Cell> {
        self.cells[..=usize::from(self.moves)].windows(2)
    }

    /// Where the piece now in `cell` began.
    fn origin_of(&self, cell: Cell) -> Cell {
        self.steps().rev().fold(
            cell,
            |cell, step| if cell == step[0] { step[1] } else { cell },
        )
    }

    /// For each cell, where its content began; and how often the piece from each cell moved.
    fn effect(&self) -> ([Cell; MAX_CELLS], [u8; MAX_CELLS]) {
        let (mut origins, mut moved) = (std::array::from_fn(Cell::new), [0; MAX_CELLS]);
        for step in self.steps() {
            origins.swap(step[0].index(), step[1].index());
            moved[origins[step[0].index()].index()] += 1;
        }
        (origins, moved)
    }

    fn replaces(&self, later: &Self, equal_costs: bool) -> bool {
        let ((own, own_moves), (theirs, their_moves)) = (self.effect(), later.effect());
        self.cells[0] == later.cells[0]
            && own == theirs
            && (equal_costs
                || own_moves
                    .iter()
                    .zip(their_moves)
                    .all(|(&own, theirs)| own <= theirs))
    }
}

/// A sequence with no barred part.
struct Sequence {
    path: Path,
    /// A hash of its effect.
    effect: u64,
    parent: u32,
    /// The same sequence without its first move.
    suffix: u32,
    children: Range<u32>,
    /// Whether it is empty or begins a barred sequence, so that the automaton must remember it.
    matters: bool,
}

impl Sequence {
    fn children(&self) -> Range<usize> {
        self.children.start as usize..self.children.end as usize
    }

    /// The sequences by length, starting with the empty one in each cell.
    fn all(graph: &Graph, open: CellSet, equal_costs: bool, effort: usize) -> Vec<Self> {
        let mut random = fastrand::Rng::with_seed(1);
        let keys: Vec<[u64; MAX_CELLS]> = (0..graph.len())
            .map(|_| std::array::from_fn(|_| random.u64(..)))
            .collect();
        let empty = |cell: Cell| {
            let (path, number) = (
                Path {
                    cells: [cell; MAX_LENGTH + 1],
                    moves: 0,
                },
                cell.index() as u32,
            );
            Self {
                path,
                effect: random.u64(..),
                parent: number,
                suffix: number,
                children: 0..0,
                matters: true,
            }
        };
        let mut tree: Vec<Self> = graph.cells().into_iter().map(empty).collect();
        let mut first_with: FxHashMap<u64, u32> =
            tree.iter().map(|node| (node.effect, node.parent)).collect();
        let (mut level, mut growth, mut next_cells) = (0..tree.len(), 0, Vec::new());
        for length in 1..=MAX_LENGTH {
            if length > 2 && tree.len() + level.len() * growth / 16 > effort {
                break;
            }
            for parent in level.clone() {
                let Self {
                    path,
                    effect,
                    suffix,
                    ..
                } = tree[parent];
                next_cells.clear();
                match length {
                    1 if !open.contains(path.end()) => {}
                    1 => next_cells.extend(
                        (graph.around(path.end()) & open)
                            .into_iter()
                            .map(|cell| (cell, cell.index())),
                    ),
                    _ => next_cells.extend(
                        tree[suffix as usize]
                            .children()
                            .map(|child| (tree[child].path.end(), child)),
                    ),
                }
                let first_child = tree.len() as u32;
                for &(cell, suffix) in &next_cells {
                    let keys = &keys[path.origin_of(cell).index()];
                    let (effect, path) = (
                        effect ^ keys[cell.index()] ^ keys[path.end().index()],
                        path.then(cell),
                    );
                    let rival = *first_with.entry(effect).or_insert(tree.len() as u32) as usize;
                    if tree
                        .get(rival)
                        .is_some_and(|rival| rival.path.replaces(&path, equal_costs))
                    {
                        let mut prefix = parent;
                        while !std::mem::replace(&mut tree[prefix].matters, true) {
                            prefix = tree[prefix].parent as usize;
                        }
                    } else {
                        tree.push(Self {
                            path,
                            effect,
                            parent: parent as u32,
                            suffix: suffix as u32,
                            children: 0..0,
                            matters: false,
                        });
                    }
                }
                tree[parent].children = first_child..tree.len() as u32;
            }
            growth = 16 * (tree.len() - level.end) / level.len().max(1);
            level = level.end..tree.len();
        }
        tree
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::puzzle::Board;

    /// How many sequences of at most `length` moves are allowed, and the boards that they reach.
    fn reach(automaton: &Automaton, length: usize) -> (usize, HashSet<[u8; 9]>) {
        let mut level = vec![(automaton.start(Cell::new(4)), [1, 2, 3, 4, 0, 5, 6, 7, 8])];
        let (mut sequences, mut boards) = (0, HashSet::new());
        for _ in 0..=length {
            sequences += level.len();
            boards.extend(level.iter().map(|(_, board)| *board));
            let children = level.iter().flat_map(|&(context, board)| {
                let (fours, count) = automaton.moves_in_fours(context);
                fours.as_flattened()[..count].iter().map(move |&next| {
                    let mut board = board;
                    board.swap(context.blank.index(), next.blank.index());
                    (next, board)
                })
            });
            level = children.collect();
        }
        (sequences, boards)
    }

    #[test]
    fn pruning_drops_sequences_but_no_position() {
        let board = Board::grid_of([3, 3, 1], false).unwrap();
        let with_effort =
            |effort| Automaton::new(board.graph(), board.graph().cells(), true, effort);
        let (plain, pruned) = (reach(&with_effort(0), 16), reach(&with_effort(20_000), 16));
        assert_eq!(plain.1, pruned.1);
        assert!(pruned.0 * 4 < plain.0 * 3, "{} of {}", pruned.0, plain.0);
    }
}
