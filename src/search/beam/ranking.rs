//! How a beam judges a node.
//!
//! By the patterns' sums alone it brings the easy pieces home first, and ends among stragglers and
//! swapped pairs that cost dozens of moves each. So a score also counts against pieces that have far to
//! go, above all toward the rim, and against neighbours that stand the wrong way round. The weights
//! were fitted by an evolution strategy, on random positions of 5x5 to 7x7.

use itertools::Itertools;

use crate::puzzle::{Cell, Direction, Goal, Grid, MAX_CELLS, Move, Piece, PieceMap, Position};
use crate::runtime::Random;
use crate::search::heuristic::Manhattan;

/// How many of the heuristic's partitions a beam reads. More lookups cost more width than they gain.
pub(crate) const VIEWS: usize = 2;

/// What a unit of cost counts for in each view's sum.
const SCALE: f64 = 64.0;
/// The weight and the power of a piece's distance, as the crow flies.
const FAR: (f64, f64) = (0.16, 2.6);
/// What a piece's step counts for each link that its home lacks.
const RIM: f64 = 0.13;
/// What two neighbours count for if they must pass each other head on, and how sharply that falls off.
const HEAD_ON: (f64, f64) = (2.2, 9.0);
/// What they count for, for each cell that one must go back past the other.
const ASKEW: f64 = 0.3;
/// On a board of fewer cells the patterns know more, and all these count for less.
const FULL_CELLS: f64 = 49.0;

type Vector = [f64; 3];

pub(crate) struct Ranking {
    /// For each kind and cell, what that piece adds to a score.
    lean: Vec<[i64; MAX_CELLS]>,
    /// Empty unless the board is a grid that does not wrap.
    sides: Vec<Side>,
    /// For each kind and cell, what that piece adds to a hash.
    keys: Vec<[u64; MAX_CELLS]>,
}

/// The neighbours in one direction.
struct Side {
    /// Each cell's, or the cell itself if it has none.
    cells: [Cell; MAX_CELLS],
    /// What a piece adds to a score with each other piece on this side of it.
    pairs: Vec<PieceMap<i32>>,
}

impl Ranking {
    pub fn new(goal: &Goal) -> Self {
        let (puzzle, manhattan) = (goal.puzzle(), Manhattan::of_all(goal));
        let grid = puzzle.grid().filter(|grid| !grid.wraps());
        let homes = PieceMap::from_fn(|piece| {
            let is_present = goal.inventory()[piece] == 1 && piece.is_piece();
            let cells = goal.open_cells().into_iter();
            let ends = cells.filter(|&cell| is_present && manhattan.part(piece, cell) == Some(0));
            ends.exactly_one().ok()
        });
        let unit = SCALE
            * VIEWS as f64
            * (goal.open_cells().len() as f64 / FULL_CELLS)
                .powf(1.5)
                .min(1.0);
        let graph = puzzle.board().graph();
        let most_links = graph.max_degree();
        let costs = Vec::from_iter(
            goal.inventory()
                .pieces()
                .map(|it| puzzle.piece_cost(it).get() as f64),
        );
        let mean_cost = costs.iter().sum::<f64>() / costs.len().max(1) as f64;
        let lean = |piece: Piece, cell: Cell| {
            let (cost, home) = (puzzle.piece_cost(piece).get() as f64, homes[piece]);
            let steps = f64::from(manhattan.part(piece, cell).unwrap_or(0)) / cost;
            let directness = grid.zip(home).map_or(1.0, |(grid, home)| {
                let way = offset(grid, cell, home);
                length(way) / way.iter().map(|it| it.abs()).sum::<f64>().max(1.0)
            });
            let rim = home.map_or(0, |home| most_links - graph.around(home).len()) as f64;
            let straggling = FAR.0 * (directness * steps).powf(FAR.1) + RIM * rim * steps;
            // A cheap piece goes nowhere without the others making way.
            let making_way = (mean_cost - cost).max(0.0) / 2.0;
            (unit * (cost + making_way) * straggling + SCALE * VIEWS as f64 * making_way * steps)
                as i64
        };
        let side = |&way: &Direction| Side::new(goal, grid?, way, &homes, unit);
        let mut random = Random(0);
        Self {
            lean: puzzle
                .pieces()
                .map(|piece| std::array::from_fn(|cell| lean(piece, Cell::new(cell))))
                .collect(),
            sides: Direction::ALL.iter().filter_map(side).collect(),
            keys: puzzle
                .pieces()
                .map(|_| std::array::from_fn(|_| random.word()))
                .collect(),
        }
    }

    /// What `step` from `board` adds to a score, if it adds `rise` to the views' sums together.
    #[inline(always)]
    pub fn change(&self, board: &Position, step: Move, rise: i64) -> i64 {
        let (kind, from, to) = (step.piece().kind(), step.from().index(), step.to().index());
        // The cost so far counts for half, or cheap moves that lead nowhere would always win.
        let spent = step.cost().get() as i64 * VIEWS as i64 / 2;
        let mut change =
            (rise + spent) * SCALE as i64 + self.lean[kind][to] - self.lean[kind][from];
        // A piece adds nothing with itself or the blank, so the two cells of the move need no care.
        for Side { cells, pairs } in &self.sides {
            let pairs = &pairs[kind];
            change += i64::from(pairs[board.at(cells[to])] - pairs[board.at(cells[from])]);
        }
        change
    }

    #[inline(always)]
    pub fn hash_after(&self, hash: u64, step: Move) -> u64 {
        let keys = &self.keys[step.piece().kind()];
        hash ^ keys[step.from().index()] ^ keys[step.to().index()]
    }
}

impl Side {
    /// None if no cell has a neighbour that way.
    fn new(
        goal: &Goal,
        grid: Grid,
        direction: Direction,
        homes: &PieceMap<Option<Cell>>,
        unit: f64,
    ) -> Option<Self> {
        let puzzle = goal.puzzle();
        let beside = |cell| {
            puzzle
                .neighbours(cell)
                .find(|&it| grid.direction(cell, it) == Some(direction))
        };
        let now = puzzle
            .cells()
            .find_map(|cell| Some(offset(grid, cell, beside(cell)?)))?;
        let pair = |piece: Piece, other: Piece| {
            let later = offset(
                grid,
                homes[piece]?,
                homes[other].filter(|_| other != piece)?,
            );
            let cosine = (0..3).map(|axis| now[axis] * later[axis]).sum::<f64>() / length(later);
            let askew =
                length(std::array::from_fn(|axis| later[axis] - now[axis])) - length(later) + 1.0;
            let cost = puzzle.piece_cost(piece).min(puzzle.piece_cost(other)).get() as f64;
            Some(
                (unit * cost * (HEAD_ON.0 * ((1.0 - cosine) / 2.0).powf(HEAD_ON.1) + ASKEW * askew))
                    as i32,
            )
        };
        let mut cells = std::array::from_fn(Cell::new);
        for cell in puzzle.cells() {
            cells[cell.index()] = beside(cell).unwrap_or(cell);
        }
        let pairs = puzzle
            .pieces()
            .map(|piece| PieceMap::from_fn(|other| pair(piece, other).unwrap_or(0)));
        Some(Self {
            cells,
            pairs: pairs.collect(),
        })
    }
}

fn offset(grid: Grid, from: Cell, to: Cell) -> Vector {
    let [from, to] = [from, to].map(|cell| grid.coordinates(cell));
    std::array::from_fn(|axis| to[axis] as f64 - from[axis] as f64)
}

fn length(vector: Vector) -> f64 {
    vector.iter().map(|it| it * it).sum::<f64>().sqrt()
}
