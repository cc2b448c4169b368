//! What a table will take of each rank, and of the network between them.

use super::bitmap::{Cut, block_count, round_bytes};
use super::forecast::pushes_a_step;
use super::forecast::{Forecast, filler_to_set_apart};
use crate::index::{Orders, Spec, Zones, rank_set, reinsert, unrank_set};
use crate::puzzle::{Links, binomial};
use crate::runtime::Random;

const SAMPLES: usize = 2000;
/// At about how many levels a block has entries, and so is sent, as measured on large tables. The
/// tables with few shapes are complete ones, whose distances spread further than a pattern's.
const LEVELS_SENT_BY_SHAPES: f64 = 8.0;
const LEVELS_SENT_BY_HEADS: f64 = 22.0;
/// The program, its threads' buffers and the network's own.
const RANK_OVERHEAD: f64 = 60e6;

impl Forecast {
    /// The same table shared out among ranks, with the memory of the one that needs most.
    pub fn among(self, spec: &Spec, ranks: usize) -> Self {
        let filler = filler_to_set_apart(spec);
        let counts = Vec::from_iter(spec.counts());
        let shapes = spec.shapes();
        let heads = block_count(&counts, spec.halving().is_some());
        let (cut, lists) = match &filler {
            Some((_, rest)) => (
                Cut::Shapes,
                4.0 * spec.orders() + 8.0 * self.entries / rest.orders(),
            ),
            None => (Cut::across(spec, shapes, heads), 24.0 * (shapes + heads)),
        };
        let sets = binomial(spec.graph.len(), spec.piece_count()) as f64;
        let zones = if spec.zoned {
            sets * Zones::BYTES_A_SET
        } else {
            0.0
        };
        // The leader gathers, and then copies, a checksum for each block of the file and the blocks
        // at both ends of each rank's spans.
        let spans = ranks as f64 * if cut == Cut::Heads { shapes } else { 1.0 };
        let gathered = 2.0 * (self.disk / 512.0 + spans * 8192.0);
        let repeated = (lists + zones + gathered).min(self.memory);

        let (parts, levels) = match cut {
            Cut::Shapes => (shapes, LEVELS_SENT_BY_SHAPES),
            Cut::Heads => (heads, LEVELS_SENT_BY_HEADS),
        };
        let own = (self.memory - repeated) * (parts / ranks as f64).ceil() / parts;
        // A zone has only the moves into it.
        let crossings = crossings(spec, cut, ranks) * sets / shapes;
        // One round's blocks are in use while the next one's are sent and received.
        let frontier =
            self.entries / ranks as f64 / if spec.layering().is_some() { 16.0 } else { 8.0 };
        let halo = 3.0 * crossings * round_bytes(frontier);
        Self {
            memory: self.memory.min(repeated + own + halo + RANK_OVERHEAD),
            traffic: self.entries / 8.0 * crossings * levels * f64::from(spec.max_cost()),
            ..self
        }
    }
}

/// How many of a position's moves lead to another rank, on average.
fn crossings(spec: &Spec, cut: Cut, ranks: usize) -> f64 {
    let (graph, orders) = (&spec.graph, Orders::new(spec.counts()));
    let sets = binomial(graph.len(), orders.len());
    let owner = |number: u64, all: u64| u128::from(number) * ranks as u128 / u128::from(all);
    let moves = Links::of(graph);
    let (mut random, mut count) = (Random(0), 0);
    for _ in 0..SAMPLES {
        let (set, rank) = (random.below(sets), random.below(orders.total()));
        let occupied = unrank_set(set, graph.len(), orders.len());
        let order = orders.unrank(rank);
        let crosses = |&(from, to): &_| {
            let (after, mut order) = (occupied.moved(from, to), order);
            reinsert(&mut order, occupied.place_of(from), after.place_of(to));
            match cut {
                Cut::Shapes => owner(rank_set(after), sets) != owner(set, sets),
                Cut::Heads => {
                    owner(orders.rank(&order).0, orders.total()) != owner(rank, orders.total())
                }
            }
        };
        let slides = moves.slides(graph.cells() - occupied);
        count += slides.filter(crosses).count();
    }
    count as f64 / SAMPLES as f64 * pushes_a_step(spec)
}
