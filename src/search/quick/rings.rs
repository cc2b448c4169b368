//! Lines and rings, on which no piece can pass another.

use super::herding::{Field, Trail};
use crate::puzzle::{Cell, CellSet, Piece, Position};

/// None if the pieces are in an order that `template` does not allow.
pub(super) fn arrange_ring<'a>(
    mut trail: Trail<'a>,
    template: &Position,
    field: &Field,
) -> Option<Trail<'a>> {
    let around = |cell| field.graph.around(cell) & field.within;
    let mut cells = field.within.into_iter();
    let end = cells.find(|&cell| around(cell).len() < 2);
    let mut left = field.within;
    let cells = Vec::from_iter(std::iter::successors(end.or(left.lowest()), |&cell| {
        left = left - CellSet::of(cell);
        (around(cell) & left).lowest()
    }));
    let len = cells.len() as isize;
    let piece_at = |place: usize| trail.position.at(cells[place]);
    let places = Vec::from_iter((0..cells.len()).filter(|&it| piece_at(it).is_piece()));
    let wanted = Vec::from_iter(cells.iter().map(|&cell| template.at(cell)));
    // On a ring, the first few pieces may go round to stand last.
    let journeys = |turn: usize| {
        let (later, first) = places.split_at(turn);
        let starts = first
            .iter()
            .map(|&it| it as isize)
            .chain(later.iter().map(|&it| it as isize + len));
        let pieces = Vec::from_iter(first.iter().chain(later).map(|&it| piece_at(it)));
        Some(Vec::from_iter(starts.zip(fit(&pieces, &wanted)?)))
    };
    let turns = 0..=if end.is_some() { 0 } else { places.len() };
    let length = |journeys: &Vec<(isize, isize)>| {
        journeys.iter().map(|it| it.0.abs_diff(it.1)).sum::<usize>()
    };
    let both_ways = |journeys: Vec<(isize, isize)>| {
        let onwards = Vec::from_iter(journeys.iter().map(|it| (it.0, it.1 + len)));
        [journeys]
            .into_iter()
            .chain(end.is_none().then_some(onwards))
    };
    let choices = turns.filter_map(journeys).flat_map(both_ways);
    let mut journeys = choices.min_by_key(length)?;
    let cell = |place: isize| -> Cell { cells[place.rem_euclid(len) as usize] };
    while length(&journeys) > 0 {
        let is_free = |it: &&mut (isize, isize)| {
            it.0 != it.1 && trail.position.at(cell(it.0 + (it.1 - it.0).signum())) == Piece::BLANK
        };
        let (at, end) = journeys.iter_mut().find(is_free)?;
        let from = std::mem::replace(at, *at + (*end - *at).signum());
        trail.slide((cell(from), cell(*at)));
    }
    Some(trail)
}

/// A place for each of `pieces`, in their order, that meets `wanted` with blanks in the others.
fn fit(pieces: &[Piece], wanted: &[Piece]) -> Option<Vec<isize>> {
    // For each number of pieces placed so far, one way to have done it.
    let mut ways = vec![None; pieces.len() + 1];
    ways[0] = Some(Vec::new());
    for (place, &wanted) in (0..).zip(wanted) {
        for count in (0..ways.len()).rev() {
            let by_blank = ways[count].take().filter(|_| wanted.allows(Piece::BLANK));
            ways[count] = by_blank.or_else(|| {
                let last = count
                    .checked_sub(1)
                    .filter(|&it| wanted.allows(pieces[it]))?;
                Some([ways[last].as_deref()?, &[place]].concat())
            });
        }
    }
    ways.pop()?
}
