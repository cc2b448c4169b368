//! Counting and listing the ways to arrange pieces.

use super::pieces::Piece;
use super::position::Position;
use crate::puzzle::amounts::count::Count;
use crate::puzzle::geometry::cell::MAX_CELLS;

/// `PASCAL[k][n]` is n choose k. The largest, 64 choose 32, fits.
static PASCAL: [[u64; MAX_CELLS + 1]; MAX_CELLS + 1] = {
    let mut table = [[0; MAX_CELLS + 1]; MAX_CELLS + 1];
    table[0] = [1; MAX_CELLS + 1];
    let mut k = 1;
    while k <= MAX_CELLS {
        let mut n = 1;
        while n <= MAX_CELLS {
            table[k][n] = table[k][n - 1] + table[k - 1][n - 1];
            n += 1;
        }
        k += 1;
    }
    table
};

pub(crate) fn binomial(n: usize, k: usize) -> u64 {
    PASCAL[k][n]
}

/// How many sequences hold each kind exactly `counts` times. Exact below 2^53.
pub(crate) fn arrangements(counts: impl IntoIterator<Item = u8>) -> f64 {
    let mut placed = 0;
    let ways = counts.into_iter().map(|count| {
        placed += usize::from(count);
        binomial(placed, count.into()) as f64
    });
    ways.product()
}

/// As [`arrangements`], and exact.
pub(crate) fn exact_arrangements(counts: impl IntoIterator<Item = u8>) -> Count {
    let mut placed = 0;
    let ways = counts.into_iter().map(|count| {
        placed += usize::from(count);
        binomial(placed, count.into())
    });
    Count(ways.product())
}

/// Steps to the next arrangement in lexicographic order, or back to the first and returns false.
pub(crate) fn next_arrangement<T: Ord>(items: &mut [T]) -> bool {
    let Some(pivot) = items.windows(2).rposition(|pair| pair[0] < pair[1]) else {
        items.reverse();
        return false;
    };
    let is_greater = |item: &T| *item > items[pivot];
    let successor = items.iter().rposition(is_greater).unwrap_or(pivot);
    items.swap(pivot, successor);
    items[pivot + 1..].reverse();
    true
}

/// `template` with its `?` cells filled in every way by those of `pieces` that it does not place
/// itself, and by blanks where they run out.
pub(crate) fn fillings<P: Iterator<Item = Piece>>(
    template: &Position,
    pieces: P,
) -> impl Iterator<Item = Position> + use<P> {
    let (mut position, open) = (*template, template.cells_of(Piece::ANY));
    let mut placed = template.inventory();
    let mut left: Vec<Piece> = Vec::new();
    for piece in pieces {
        match placed[piece].checked_sub(1) {
            Some(fewer) => placed[piece] = fewer,
            None => left.push(piece),
        }
    }
    left.resize(open.len(), Piece::BLANK);
    left.sort();
    let mut has_more = true;
    std::iter::from_fn(move || {
        has_more.then(|| {
            position.deal(open, &left);
            has_more = next_arrangement(&mut left);
            position
        })
    })
}
