//! Colourings: exact tables of the same board, with groups of pieces made alike.
//!
//! Additive patterns count nothing for moving a piece that the goal does not place, and where most are
//! such, that is most of the route. A colouring counts every move. So its values do not add up, and the
//! estimate is the greatest.

use std::cmp::Reverse;

use itertools::Itertools;

use super::partitions::Allowance;
use crate::error::Result;
use crate::index::fold_coloured;
use crate::puzzle::{Cell, CellSet, Goal, Partition, Piece, PieceSet};
use crate::runtime::Context;
use crate::sweep::Forecast;

/// What the files of one goal's colourings may take.
const MOST_DISK: f64 = 1.9e9;
/// With more orders, a sweep could not set the most numerous colour apart.
const MOST_ORDERS: f64 = u32::MAX as f64;

/// A list of colourings starts with an empty partition. Each colouring leaves its last colour out.
pub(crate) fn colourings_in<'a>(goal: &Goal, list: &'a [Partition]) -> Option<&'a [Partition]> {
    let (first, colourings) = list.split_first()?;
    let are_alike = goal.has_equal_costs() && goal.inventory().blanks() == 1;
    (first.is_empty() && are_alike && !colourings.is_empty()).then_some(colourings)
}

/// Whether colourings guide a search for `goal` better than additive patterns.
pub(crate) fn suits_colourings(goal: &Goal) -> bool {
    let [template] = goal.templates() else {
        return false;
    };
    let placed = template.cells_where(Piece::is_piece).len();
    goal.has_equal_costs()
        && goal.inventory().blanks() == 1
        && placed > 1
        && 2 * placed <= goal.open_cells().len()
}

/// The list of the strongest colourings that fit.
pub(crate) fn choose_colourings(
    goal: &Goal,
    allowance: Allowance,
    context: &Context,
) -> Result<Vec<Partition>> {
    let template = goal.templates()[0];
    let orders = Vec::from_iter(readings(goal).flat_map(|cells| {
        let placed = Vec::from_iter(cells.into_iter().filter(|&it| template.at(it).is_piece()));
        let backwards = placed.iter().rev().copied().collect();
        [spread(goal, &placed), placed, backwards]
    }));
    let (mut list, mut left) = (
        vec![Partition::new()],
        allowance.disk.min(MOST_DISK).min(allowance.memory),
    );
    let each = left / 3.0;
    let mut files = Vec::new();
    for cells in orders {
        context.check()?;
        let pieces = cells.iter().map(|&it| template.at(it)).unique();
        let colours = Vec::from_iter(pieces.map(|it| PieceSet::from_iter([it])));
        let forecast = |colours: &[PieceSet]| {
            let spec = fold_coloured(goal, colours).0;
            let forecast = Forecast::of(&spec, true);
            let is_stored = files.contains(&spec.fingerprint());
            let fits = forecast.seconds() <= allowance.seconds_each
                && forecast.memory <= allowance.memory
                && forecast.disk <= each.min(left)
                && spec.orders() <= MOST_ORDERS;
            (is_stored || fits).then(|| {
                (
                    spec.fingerprint(),
                    if is_stored { 0.0 } else { forecast.disk },
                )
            })
        };
        // All of them would be the complete table under another name.
        let mut counts = (1..colours.len()).map_while(|it| Some((it, forecast(&colours[..it])?)));
        if let Some((count, (file, disk))) = counts.by_ref().last() {
            list.push(colours[..count].iter().copied().sorted().collect());
            files.push(file);
            left -= disk;
        }
    }
    Ok(list.into_iter().unique().collect())
}

/// The cells by rows and by columns. A symmetric goal gets the same files from both.
fn readings(goal: &Goal) -> impl Iterator<Item = Vec<Cell>> {
    let by_rows = Vec::from_iter(goal.open_cells());
    let grid = goal.puzzle().grid();
    let by_columns = grid.map(|grid| {
        by_rows
            .iter()
            .copied()
            .sorted_by_key(|&it| grid.coordinates(it))
            .collect()
    });
    [by_rows].into_iter().chain(by_columns)
}

/// The same cells, each as far as can be from those before it.
fn spread(goal: &Goal, cells: &[Cell]) -> Vec<Cell> {
    let (mut order, mut left) = (Vec::new(), cells.to_vec());
    while !left.is_empty() {
        let steps = goal
            .graph()
            .steps_from(CellSet::from_iter(order.iter().copied()), goal.open_cells());
        let farthest = left
            .iter()
            .position_min_by_key(|it| Reverse(steps[it.index()]));
        order.push(left.remove(farthest.unwrap_or(0)));
    }
    order
}
