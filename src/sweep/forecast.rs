//! What a table will take, worked out before any of it is built.

use super::bitmap::block_count;
use crate::index::BlockIndex;
use crate::index::{Automaton, Encoding, FillerIndex, Spec, Zones};
use crate::puzzle::{CellSet, Piece, binomial};

/// The bitmap sweep keeps a frontier for each pending distance, so it stops at this cost.
const MAX_BITMAP_COST: u32 = 16;
/// With fewer orders to a block, a bitmap is mostly padding and bookkeeping.
const MIN_BLOCK_ORDERS: f64 = 100.0;
/// The same with the filler in the shape, where the queue sweep has long orders to rank, and for
/// zero-aware patterns, where it misses the cache on every move.
const MIN_SHORT_ORDERS: f64 = 12.0;
/// Up to this size either way is instant, so a table that is mostly filler is swept as a large
/// one would be, where a plain solver can check it.
const SMALL_ENTRIES: f64 = 40_000.0;

/// Shapes are numbered in 32 bits.
const MAX_SHAPES: f64 = 4e9;

const FILE_OVERHEAD: f64 = 5000.0;
/// The memory of a table that the index cannot number: more than any limit.
const UNNUMBERED: f64 = 4.3e15;

pub(crate) fn suits_bitmaps(spec: &Spec) -> bool {
    let blocks = block_count(&spec.counts().collect::<Vec<_>>(), spec.halving().is_some());
    let least = if spec.zoned {
        MIN_SHORT_ORDERS
    } else {
        MIN_BLOCK_ORDERS
    };
    spec.max_cost() <= MAX_BITMAP_COST
        && spec.orders() / blocks >= least * f64::from(spec.max_cost())
}

/// What [`Spec::without_filler`] gives, if the table is to be swept with that kind in the shape.
pub(crate) fn filler_to_set_apart(spec: &Spec) -> Option<(usize, Spec)> {
    let is_numbered = spec.orders() <= FillerIndex::MAX_ORDERS && spec.kinds.len() <= 16;
    if spec.zoned || spec.max_cost() > MAX_BITMAP_COST || !is_numbered {
        return None;
    }
    spec.without_filler().filter(|(filler, rest)| {
        let blocks = block_count(&rest.counts().collect::<Vec<_>>(), false);
        let count = usize::from(spec.kinds[*filler].count);
        let is_small = spec.shapes() * spec.orders() <= SMALL_ENTRIES;
        count > 1
            && (!suits_bitmaps(spec) || is_small && count >= rest.piece_count())
            && spec.shapes() * spec.orders() / rest.orders() <= MAX_SHAPES
            && rest.orders() / blocks >= MIN_SHORT_ORDERS * f64::from(spec.max_cost())
    })
}

/// Only the bitmap sweep is shared out among ranks.
pub(crate) fn can_be_shared(specs: &[Spec]) -> bool {
    matches!(specs, [spec] if suits_bitmaps(spec) || filler_to_set_apart(spec).is_some())
}

/// Floating-point throughout, since tables that cannot be built are estimated too.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Forecast {
    pub entries: f64,
    pub disk: f64,
    pub memory: f64,
    /// On one core of a plain server. Fixed figures, so that every machine decides alike.
    pub sweep_seconds: f64,
    /// For listing the goal positions, of which a goal with many `?` has millions.
    pub goal_seconds: f64,
    /// The bytes that ranks send each other.
    pub traffic: f64,
}

impl Forecast {
    pub fn of(spec: &Spec, compact: bool) -> Self {
        let forecast = Self::in_file_order(spec, compact);
        let Some((_, rest)) = filler_to_set_apart(spec) else {
            return forecast;
        };
        let (entries, max, moves) = (forecast.entries, likely_max(spec), moves_per_shape(spec));
        let (shapes, cost) = (entries / rest.orders(), f64::from(spec.max_cost()));
        let blocks = block_count(&rest.counts().collect::<Vec<_>>(), false);
        let words = blocks * (rest.orders() / blocks / 64.0).ceil();
        let compact = spec.compact_encoding().filter(|_| compact);
        let planes = compact.map_or(max.log2().ceil(), |it| it.bits().into());
        let frontiers = spec.layering().map_or(cost + 1.0, |_| 1.0);
        // The frontiers and the moves are freed before the planes are encoded.
        let sweeping = shapes * (frontiers * (8.0 * words + 2.0 * blocks) + 8.0 + 8.0 * moves);
        let kept = shapes * (8.0 + 8.0 * words * (1.0 + planes)) + 4.0 * spec.orders();
        // Only the other pieces have far to go, each with the blank walking round it.
        let levels = 2.0 * likely_max(&rest) * cost / f64::from(rest.max_cost());
        let per_level = moves.max(1.0) * (3.0 * blocks + words);
        let nanoseconds = shapes * (levels * per_level + 40.0 * moves) + 6.0 * entries;
        Self {
            memory: kept + sweeping.max(forecast.disk) + (2.0 * entries).min(16e6),
            sweep_seconds: nanoseconds / 1e9,
            ..forecast
        }
    }

    /// With every kind in the order. These figures also decide how a seed is turned into
    /// scrambles, so they must not change.
    pub fn in_file_order(spec: &Spec, compact: bool) -> Self {
        let (shapes, orders) = (spec.shapes(), spec.orders());
        let entries = shapes * orders;
        let (cells, moves) = (spec.graph.len() as f64, moves_per_shape(spec));
        let max = likely_max(spec);
        let compact = spec.compact_encoding().filter(|_| compact);
        let bits = f64::from(compact.unwrap_or(Encoding::direct(max as u64)).bits());

        let zones = binomial(spec.graph.len(), spec.piece_count()) as f64 * Zones::BYTES_A_SET;
        let overhead = (2.0 * entries).min(16e6) + if spec.zoned { zones } else { 0.0 };
        let (memory, nanoseconds) = if suits_bitmaps(spec) {
            let blocks = block_count(&spec.counts().collect::<Vec<_>>(), spec.halving().is_some());
            let frontiers = spec.layering().map_or(spec.max_cost() + 1, |_| 1);
            let planes = compact.map_or(max.log2().ceil(), |_| bits);
            let bitmaps =
                shapes * (orders + 32.0 * blocks) / 8.0 * (1.0 + f64::from(frontiers) + planes);
            let per_entry = match spec.max_cost() {
                1 => 2.0,
                cost => 4.0 * f64::from(cost.min(4)),
            };
            let tables = shapes * (64.0 + 12.0 * moves) + blocks * 1000.0;
            let time = entries * per_entry * moves.clamp(3.0, 5.0) + shapes * moves * 300.0;
            (bitmaps + tables, time)
        } else {
            let per_move = if orders <= 65_536.0 { 8.0 } else { 60.0 };
            let time = (entries * per_move + shapes * 40.0) * moves.max(1.0);
            (entries * 16.0 + shapes * (32.0 + 60.0 * moves), time)
        };
        // Shapes are numbered in 32 bits, and orders are ranked for at most 16 kinds.
        let is_numbered = shapes <= MAX_SHAPES && spec.kinds.len() <= 16;
        let memory = memory.max(if is_numbered { 0.0 } else { UNNUMBERED });
        Self {
            entries,
            disk: entries * bits / 8.0 * 1.002 + FILE_OVERHEAD,
            memory: memory + overhead,
            sweep_seconds: nanoseconds / 1e9,
            goal_seconds: spec.goal_count() * cells * 6e-9,
            traffic: 0.0,
        }
    }

    pub fn of_blocks(automaton: &Automaton) -> Self {
        const NANOSECONDS_A_PLACEMENT: f64 = 450.0;
        let (entries, width) = (
            automaton.count(),
            if automaton.spec().max_cost() == 1 {
                2.0
            } else {
                4.0
            },
        );
        // The entries that wait to be expanded take up to a byte more for each.
        let memory =
            entries * (width + 1.0) + automaton.bytes() as f64 + (20.0 * entries).min(64e6);
        Self {
            entries,
            disk: entries * width * 1.002 + FILE_OVERHEAD,
            memory,
            sweep_seconds: entries * NANOSECONDS_A_PLACEMENT / 1e9,
            ..Self::default()
        }
    }

    pub fn is_numbered(&self) -> bool {
        self.memory < UNNUMBERED
    }

    pub fn seconds(&self) -> f64 {
        self.sweep_seconds + self.goal_seconds
    }

    /// Both built in turn.
    pub fn then(self, next: Self) -> Self {
        Self {
            entries: self.entries + next.entries,
            disk: self.disk + next.disk,
            memory: self.memory.max(next.memory),
            sweep_seconds: self.sweep_seconds + next.sweep_seconds,
            goal_seconds: self.goal_seconds + next.goal_seconds,
            traffic: self.traffic + next.traffic,
        }
    }

    /// Tables swept together into one file.
    pub fn together(specs: &[Spec]) -> Self {
        let each = specs.iter().map(|spec| Self::in_file_order(spec, false));
        let all = each.fold(Self::default(), Self::then);
        let disk = all.disk - (FILE_OVERHEAD - 60.0) * specs.len() as f64 + FILE_OVERHEAD;
        Self {
            disk,
            memory: all.memory + all.entries * 4.0,
            ..all
        }
    }
}

/// How many moves a position has for each of its single steps.
pub(super) fn pushes_a_step(spec: &Spec) -> f64 {
    let longer = |line: &CellSet| (line.len() - 1) * (line.len() - 2) / 2;
    1.0 + spec.graph.lines().iter().map(longer).sum::<usize>() as f64
        / spec.graph.link_count().max(1) as f64
}

fn moves_per_shape(spec: &Spec) -> f64 {
    let (cells, pieces) = (spec.graph.len() as f64, spec.piece_count() as f64);
    pushes_a_step(spec) * 2.0 * spec.graph.link_count() as f64 * pieces * (cells - pieces)
        / (cells * (cells - 1.0)).max(1.0)
}

/// A guess at the greatest distance: each piece crosses the board, with detours.
fn likely_max(spec: &Spec) -> f64 {
    let graph = &spec.graph;
    let span = graph.rings(CellSet::first(1), graph.cells()).count() as f64;
    let cost = |piece: Piece| f64::from(spec.kinds[piece.kind()].cost);
    (spec.pieces().map(cost).sum::<f64>() * span).max(2.0)
}
