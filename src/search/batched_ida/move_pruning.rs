//! Move pruning: barring duplicate move sequences on a board with one blank, after Taylor and Korf (1993).
//!
//! A sequence is barred if a shorter one, or an earlier one of the same length, rearranges the
//! board in the same way; with unequal costs, only if that one moves no piece more often. The
//! first of the cheapest routes then has no barred part, so one optimal route always survives.

use std::ops::Range;
use std::sync::{Mutex, OnceLock, TryLockError};
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::puzzle::{Cell, CellSet, Goal, Graph, MAX_CELLS};
use crate::runtime::{Random, prefetch};
use crate::search::meter::Meter;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const MAX_LENGTH: usize = 22;

/// The effort that each automaton takes, and how many nodes must be expected of a search to earn it.
const AUTOMATA: [(usize, u64); 4] = [
    (20_000, 0),
    (300_000, 3_000_000),
    (2_000_000, 30_000_000),
    (16_000_000, 1_000_000_000),
];
/// What making an automaton takes for each unit of effort.
const BYTES_A_SEQUENCE: u64 = 160;
/// How many sequences are extended between two looks at the limits.
const STRIDE: usize = 1 << 16;
const POLL: Duration = Duration::from_millis(1);

/// One goal's automata, each made when first earned.
#[derive(Default)]
pub(crate) struct Automata {
    made: [OnceLock<Automaton>; AUTOMATA.len()],
    /// Held while one is being made, so that threads which want it together make it once.
    making: [Mutex<()>; AUTOMATA.len()],
    /// The nodes of finished searches. Many short ones earn the second automaton together.
    pub nodes_so_far: AtomicU64,
}

impl Automata {
    pub fn earned_by(&self, goal: &Goal, expected: u64, meter: &Meter<'_>) -> Result<&Automaton> {
        let expected = expected.max(self.nodes_so_far.load(Relaxed).min(AUTOMATA[1].1));
        let is_earned = |&(effort, nodes): &(usize, u64)| {
            nodes == 0 || expected >= nodes && effort as u64 * BYTES_A_SEQUENCE <= meter.memory()
        };
        let made = self.made.iter().rposition(|it| it.get().is_some());
        // Asking what memory is free takes as long as a short search, so only deeper ones are considered.
        let deeper = made.map_or(0, |it| it + 1)..AUTOMATA.len();
        let level = deeper
            .rev()
            .find(|&it| is_earned(&AUTOMATA[it]))
            .or(made)
            .unwrap_or(0);
        let mut budget = meter.budget.clone();
        let check = &mut || budget.renew(meter.generated, meter.proven()).map(drop);
        // The deepest takes seconds, so a thread that waits for it must watch its own limits.
        let _turn = loop {
            if let Some(automaton) = self.made[level].get() {
                return Ok(automaton);
            }
            match self.making[level].try_lock() {
                Err(TryLockError::WouldBlock) => check()?,
                turn if self.made[level].get().is_none() => break turn,
                _ => continue,
            }
            std::thread::sleep(POLL);
        };
        let (graph, effort) = (goal.graph(), AUTOMATA[level].0);
        let automaton = Automaton::new(
            graph,
            goal.open_cells(),
            goal.has_equal_costs(),
            effort,
            check,
        )?;
        Ok(self.made[level].get_or_init(|| automaton))
    }
}

/// Where the blank is, and as much of how it got there as can still matter.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
#[derive(derive_more::Constructor)]
pub(crate) struct PruningState {
    first_move: u32,
    moves: u8,
    pub blank: Cell,
}

pub(crate) struct Automaton {
    starts: [PruningState; MAX_CELLS],
    /// The state after each allowed move; its blank is where the piece came from.
    moves: Vec<PruningState>,
}

impl Automaton {
    /// Compares sequences of ever greater length until about `effort` have been looked at,
    /// unless `check` fails first.
    pub fn new(
        graph: &Graph,
        open: CellSet,
        equal_costs: bool,
        effort: usize,
        check: &mut dyn FnMut() -> Result<()>,
    ) -> Result<Self> {
        let tree = Sequence::all(graph, open, equal_costs, effort, check)?;
        let mut states = vec![PruningState::default(); tree.len()];
        let mut first_move = 0;
        for (state, node) in states.iter_mut().zip(&tree).filter(|it| it.1.matters) {
            *state = PruningState::new(first_move, node.children.len() as u8, node.path.end());
            first_move += node.children.len() as u32;
        }
        let state_after = |mut child: usize| {
            while !tree[child].matters {
                child = tree[child].suffix as usize;
            }
            states[child]
        };
        let kept = tree.iter().filter(|node| node.matters);
        let moves = kept.flat_map(Sequence::children).map(state_after);
        let moves = moves.chain([PruningState::default(); 4]).collect();
        let starts = std::array::from_fn(|cell| states.get(cell).copied().unwrap_or_default());
        Ok(Self { starts, moves })
    }

    pub fn start(&self, blank: Cell) -> PruningState {
        self.starts[blank.index()]
    }

    pub fn moves(&self, state: PruningState) -> &[PruningState] {
        &self.moves[state.first_move as usize..][..state.moves.into()]
    }

    /// The allowed moves, padded with others to at least one whole four, and how many there are.
    #[inline(always)]
    pub fn moves_in_fours(&self, state: PruningState) -> (&[[PruningState; 4]], usize) {
        let count = usize::from(state.moves);
        let fours = self.moves[state.first_move as usize..].as_chunks().0;
        (&fours[..count.div_ceil(4).max(1)], count)
    }

    #[inline(always)]
    pub fn prefetch(&self, state: PruningState) {
        prefetch(&self.moves, state.first_move as usize);
    }
}

/// The cells that the blank visits.
#[derive(Clone, Copy, derive_more::Constructor)]
struct BlankPath {
    cells: [Cell; MAX_LENGTH + 1],
    moves: u8,
}

impl BlankPath {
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
        let before = |cell, step: &[Cell]| if cell == step[0] { step[1] } else { cell };
        self.steps().rfold(cell, before)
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
        let is_no_dearer =
            || equal_costs || own_moves.iter().zip(&their_moves).all(|(a, b)| a <= b);
        self.cells[0] == later.cells[0] && own == theirs && is_no_dearer()
    }
}

/// A sequence with no barred part.
struct Sequence {
    path: BlankPath,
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
    fn new(path: BlankPath, effect: u64, parent: usize, suffix: usize, matters: bool) -> Self {
        Self {
            path,
            effect,
            parent: parent as u32,
            suffix: suffix as u32,
            children: 0..0,
            matters,
        }
    }

    fn children(&self) -> Range<usize> {
        self.children.start as usize..self.children.end as usize
    }

    /// The sequences by length, starting with the empty one in each cell.
    fn all(
        graph: &Graph,
        open: CellSet,
        equal_costs: bool,
        effort: usize,
        check: &mut dyn FnMut() -> Result<()>,
    ) -> Result<Vec<Self>> {
        let mut random = Random(1);
        let keys: Vec<[u64; MAX_CELLS]> = (0..graph.len())
            .map(|_| std::array::from_fn(|_| random.word()))
            .collect();
        let empty = |cell: Cell| {
            let path = BlankPath::new([cell; MAX_LENGTH + 1], 0);
            Self::new(path, random.word(), cell.index(), cell.index(), true)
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
                if (parent + 1).is_multiple_of(STRIDE) {
                    check()?;
                }
                let (path, effect) = (tree[parent].path, tree[parent].effect);
                let around = (graph.around(path.end()) & open).into_iter();
                let longer = tree[tree[parent].suffix as usize].children();
                next_cells.clear();
                match length {
                    1 if !open.contains(path.end()) => {}
                    1 => next_cells.extend(around.map(|cell| (cell, cell.index()))),
                    _ => next_cells.extend(longer.map(|child| (tree[child].path.end(), child))),
                }
                let first_child = tree.len() as u32;
                for &(cell, suffix) in &next_cells {
                    let keys = &keys[path.origin_of(cell).index()];
                    let effect = effect ^ keys[cell.index()] ^ keys[path.end().index()];
                    let path = path.then(cell);
                    let rival = *first_with.entry(effect).or_insert(tree.len() as u32) as usize;
                    if rival < tree.len() && tree[rival].path.replaces(&path, equal_costs) {
                        let mut prefix = parent;
                        while !std::mem::replace(&mut tree[prefix].matters, true) {
                            prefix = tree[prefix].parent as usize;
                        }
                    } else {
                        tree.push(Self::new(path, effect, parent, suffix, false));
                    }
                }
                tree[parent].children = first_child..tree.len() as u32;
            }
            growth = 16 * (tree.len() - level.end) / level.len().max(1);
            level = level.end..tree.len();
        }
        Ok(tree)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Board, Puzzle};
    use crate::runtime::{Context, lock};
    use crate::search::meter::Limits;

    /// The least cost at which the allowed sequences of at most `length` moves reach each board,
    /// and how many sequences those are.
    fn reach(
        automaton: &Automaton,
        cost: fn(u8) -> u32,
        length: usize,
    ) -> (FxHashMap<[u8; 9], u32>, usize) {
        let start = automaton.start(Cell::new(4));
        let mut level = vec![(start, [1, 2, 3, 4, 0, 5, 6, 7, 8], 0)];
        let (mut cheapest, mut sequences) = (FxHashMap::default(), 0);
        for _ in 0..=length {
            sequences += level.len();
            for (state, board, spent) in std::mem::take(&mut level) {
                let known = cheapest.entry(board).or_insert(spent);
                *known = spent.min(*known);
                for &next in automaton.moves(state) {
                    let mut after = board;
                    after.swap(state.blank.index(), next.blank.index());
                    level.push((next, after, spent + cost(board[next.blank.index()])));
                }
            }
        }
        (cheapest, sequences)
    }

    #[test]
    fn making_an_automaton_and_waiting_for_one_both_stop_at_a_limit() {
        let goal = Puzzle::built_in("4x4").unwrap().default_goal().unwrap();
        let (automata, context) = (Automata::default(), Context::new());
        let earn = |level: usize, limits| {
            automata.earned_by(&goal, AUTOMATA[level].1, &Meter::new(&context, limits))
        };
        let is_stopped = |level| {
            let spent = Limits::default().with_nodes(0);
            earn(level, spent).is_err_and(|error| error.is_stop())
        };
        assert!(is_stopped(2) && automata.made[2].get().is_none());
        let turn = lock(&automata.making[0]);
        assert!(is_stopped(0));
        drop(turn);
        assert!(earn(0, Limits::default()).is_ok() && !is_stopped(0));
    }

    /// The walks are longer than any barred sequence, so those overlap in them.
    #[test]
    fn every_automaton_drops_sequences_but_no_cheapest_route() {
        let flat = ([3, 3, 1], false, 22);
        for (size, wrap, length) in [flat, ([3, 3, 1], true, 12)] {
            let board = Board::grid_of(size, wrap).unwrap();
            let (graph, cells) = (board.graph(), board.graph().cells());
            for (equal_costs, cost) in [(true, (|_| 1) as fn(u8) -> u32), (false, u32::from)] {
                let reach = |effort| {
                    let made = Automaton::new(graph, cells, equal_costs, effort, &mut || Ok(()));
                    reach(&made.unwrap(), cost, length)
                };
                let plain = reach(0);
                // On the torus, the deepest would take half a minute.
                for &(effort, _) in &AUTOMATA[..AUTOMATA.len() - usize::from(wrap)] {
                    let pruned = reach(effort);
                    assert!(pruned.0 == plain.0, "{size:?} {equal_costs} {effort}");
                    assert!(pruned.1 < plain.1 || !equal_costs);
                }
            }
        }
    }
}
