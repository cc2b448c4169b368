//! A goal's first partition: patterns as large as time and room allow.

use crate::error::Result;
use crate::index::{Naming, Spec, fold};
use crate::puzzle::{Cell, CellSet, Goal, Partition, Piece, PieceSet, binomial};
use crate::runtime::Context;
use crate::sweep::Forecast;
use itertools::Itertools;

/// What the patterns may take.
#[derive(Clone, Copy, derive_more::Constructor)]
pub(crate) struct Allowance {
    pub seconds_each: f64,
    pub memory: f64,
    pub disk: f64,
}

/// Every query lists the sets of occupied cells afresh; this keeps that under a second.
const MAX_CELL_SETS: u64 = 2_500_000;

/// Korf and Felner's partitions of square boards, best first, for a blank that ends in the first corner.
/// A letter names the pattern of the piece that belongs in that cell.
const PUBLISHED: [&str; 3] = [
    "_aaa aaaa bbbb bbbb",
    "_ccc aabb aabb aabb",
    "_aabb aaabb ccabb ccddd ccddd",
];

impl Allowance {
    /// What building a pattern takes, if that is allowed.
    pub fn forecast(&self, goal: &Goal, pattern: PieceSet, spec: &Spec) -> Option<Forecast> {
        let all = goal.inventory().pieces().count();
        // A pattern of nearly every piece would be a complete table under another name.
        let is_most =
            3 * spec.piece_count() > 2 * all && spec.kinds.len() > 1 || pattern == goal.kinds();
        if is_most || binomial(spec.graph.len(), spec.piece_count()) > MAX_CELL_SETS {
            return None;
        }
        let forecast = Forecast::of(spec, true);
        // A search reads all the patterns at once, so together they should fit in memory too.
        let together = forecast.disk * all as f64 / spec.piece_count() as f64;
        let fits = forecast.seconds() <= self.seconds_each
            && forecast.memory.max(together) <= self.memory
            && together <= self.disk;
        fits.then_some(forecast)
    }
}

/// Working in this order gives symmetric goals the same patterns.
pub(crate) fn folded_cells(goal: &Goal) -> &[Cell] {
    let naming = Naming::new(goal.inventory(), goal.puzzle().roster());
    naming.folding_symmetries(goal, goal.templates())[0]
}

/// The strongest that fits, and whether it is a published one. Pieces too many for any pattern are
/// left out.
pub(crate) fn first_partition(
    goal: &Goal,
    allowance: Allowance,
    context: &Context,
) -> Result<(Partition, bool)> {
    // Folding a goal of many positions is slow, so a stop cuts the choice short.
    let fits = |it: PieceSet| {
        context.check().is_ok() && allowance.forecast(goal, it, &fold(goal, it).0).is_some()
    };
    let cells = folded_cells(goal);
    let mut published = PUBLISHED.iter().filter_map(|map| drawn(goal, cells, map));
    let found = published.find(|partition| partition.iter().copied().all(fits));
    let chosen = found.map_or_else(|| (clustered(goal, cells, fits), false), |it| (it, true));
    context.check().map(|()| chosen)
}

/// The partition that `map` draws, if it is a map for this goal.
fn drawn(goal: &Goal, cells: &[Cell], map: &str) -> Option<Partition> {
    let (home, grid) = (goal.only_position()?, goal.puzzle().board().grid()?);
    let side = map.find(' ')?;
    let applies = grid.size == [side, side, 1]
        && !grid.wrap
        && goal.blocked().is_empty()
        && goal.inventory().is_permutation();
    if !(applies && goal.has_equal_costs() && home.at(cells[0]) == Piece::BLANK) {
        return None;
    }
    let letters = || map.bytes().filter(|&letter| letter != b' ').zip(cells);
    let pattern = |name: u8| {
        let own = letters().filter(|&(letter, _)| letter == name);
        own.map(|(_, &cell)| home.at(cell)).collect()
    };
    Some((b'a'..=map.bytes().max()?).map(pattern).collect())
}

/// Grows each pattern from the dearest piece left by adding near and dear ones, since those
/// are the pieces whose getting in each other's way costs most.
fn clustered(goal: &Goal, cells: &[Cell], fits: impl Fn(PieceSet) -> bool) -> Partition {
    let (graph, pieces) = (goal.graph(), goal.puzzle().roster());
    let templates = goal.templates().iter();
    let places = templates.cartesian_product(cells.iter().rev());
    let placed = places.map(|(template, &cell)| (template.at(cell), cell));
    let mut left = Vec::from_iter(placed.filter(|it| it.0.is_piece()).unique_by(|it| it.0));
    left.sort_by_key(|&(piece, _)| std::cmp::Reverse(pieces.cost(piece)));

    let mut partition = Vec::new();
    while !left.is_empty() {
        let (mut pattern, mut homes) = (PieceSet::default(), CellSet::EMPTY);
        let remoteness = |homes: CellSet, (piece, cell): (Piece, Cell)| {
            let rings = graph.rings(CellSet::of(cell), goal.open_cells()).zip(0..);
            let steps: usize = rings.map(|(ring, n)| n * (ring & homes).len()).sum();
            steps as u64 * (1 << 20) / pieces.cost(piece).get()
        };
        while let Some(next) = (0..left.len()).min_by_key(|&i| remoteness(homes, left[i])) {
            let (piece, cell) = left[next];
            if !fits(pattern.with(piece)) {
                break;
            }
            (pattern, homes) = (pattern.with(piece), homes | CellSet::of(cell));
            left.remove(next);
        }
        if homes.is_empty() {
            left.remove(0);
        } else {
            partition.push(pattern);
        }
    }
    partition
}
