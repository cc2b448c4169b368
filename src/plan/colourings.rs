//! Colourings: exact tables of the same board, with groups of pieces made alike.
//!
//! Additive patterns count nothing for moving a piece that the goal does not place, and where most are
//! such, that is most of the route. Where one move pushes several tiles, their sum would count it twice.
//! A colouring counts every move once. So its values do not add up, and the estimate is the greatest.

use std::cmp::Reverse;

use itertools::Itertools;

use super::partitions::Allowance;
use crate::error::Result;
use crate::index::{fold, fold_coloured};
use crate::puzzle::{Cell, CellSet, Goal, Partition, Piece, PieceSet, Position, Rules};
use crate::runtime::Context;
use crate::sweep::Forecast;

/// What the files of one goal's colourings may take.
const MOST_DISK: f64 = 1.9e9;
/// With more orders, a sweep could not set the most numerous colour apart.
const MOST_ORDERS: f64 = u32::MAX as f64;

/// The same in the multi-tile metric, where larger tables than these hardly make a search faster.
const MOST_DISK_FOR_PUSHES: f64 = 450e6;

/// Groups of pieces to set apart, each in turn, as far as the colouring still fits.
type Family = Vec<PieceSet>;

/// How many files the disk is shared among.
const FILES: f64 = 3.0;

/// A list of colourings starts with an empty partition, and where patterns do not add up it need not.
/// Each colouring leaves its last colour out.
pub(crate) fn colourings_in<'a>(goal: &Goal, list: &'a [Partition]) -> Option<&'a [Partition]> {
    let (first, colourings) = list.split_first()?;
    if goal.rules() == Rules::Lines {
        return Some(if first.is_empty() { colourings } else { list });
    }
    let are_alike = goal.has_equal_costs() && goal.inventory().blanks() == 1;
    (first.is_empty() && are_alike && !colourings.is_empty()).then_some(colourings)
}

/// Whether colourings guide a search for `goal` better than additive patterns.
pub(crate) fn suits_colourings(goal: &Goal) -> bool {
    goal.rules() == Rules::Lines
        || goal.has_equal_costs() && goal.inventory().blanks() == 1 && places_few(goal)
}

fn places_few(goal: &Goal) -> bool {
    let is_few = |template: &Position| {
        (2..=goal.open_cells().len() / 2).contains(&template.cells_where(Piece::is_piece).len())
    };
    matches!(goal.templates(), [only] if is_few(only))
}

/// The list of the strongest colourings that fit.
pub(crate) fn choose_colourings(
    goal: &Goal,
    allowance: Allowance,
    context: &Context,
) -> Result<Vec<Partition>> {
    let (most, families) = match places_few(goal) {
        true => (MOST_DISK, singles(goal)),
        false => (MOST_DISK_FOR_PUSHES, regions(goal)),
    };
    let all = allowance.disk.min(most).min(allowance.memory);
    let (mut list, mut files, mut left) = (vec![Partition::new()], Vec::new(), all);
    let complete = fold(goal, goal.kinds()).0.fingerprint();
    for groups in families {
        let (mut colours, mut chosen) = (Partition::new(), None);
        for group in groups {
            context.check()?;
            let others = colours.iter().map(|colour| colour.without(group));
            let finer = others
                .chain([group])
                .filter(|colour| colour.len() > 0)
                .sorted()
                .collect_vec();
            let spec = fold_coloured(goal, &finer).0;
            let (file, forecast) = (spec.fingerprint(), Forecast::of(&spec, true));
            let fits = forecast.seconds() <= allowance.seconds_each
                && forecast.memory <= allowance.memory
                && forecast.disk <= left.min(all / FILES)
                && spec.orders() <= MOST_ORDERS;
            if file != complete && (fits || files.contains(&file)) {
                (colours, chosen) = (finer, Some((file, forecast.disk)));
            }
        }
        if let Some((file, disk)) = chosen {
            left -= if files.contains(&file) { 0.0 } else { disk };
            list.push(colours);
            files.push(file);
        }
    }
    Ok(list.into_iter().unique().collect())
}

/// The pieces that the goal puts in `cells`.
fn placed_in(goal: &Goal, cells: impl IntoIterator<Item = Cell>) -> PieceSet {
    cells
        .into_iter()
        .map(|cell| goal.templates()[0].at(cell))
        .collect()
}

fn one_by_one(goal: &Goal, cells: &[Cell]) -> Vec<PieceSet> {
    cells
        .iter()
        .map(|&cell| placed_in(goal, [cell]))
        .unique()
        .collect()
}

/// For a goal that places few pieces: as many of them as fit, spread out, from the start and from the end.
fn singles(goal: &Goal) -> Vec<Family> {
    let orders = readings(goal).flat_map(|mut placed| {
        placed.retain(|&cell| goal.templates()[0].at(cell).is_piece());
        let backwards = placed.iter().rev().copied().collect();
        [spread(goal, &placed), placed, backwards]
    });
    orders.map(|cells| one_by_one(goal, &cells)).collect()
}

/// For one that places most, squares, which see roughly where every piece must go, and single pieces,
/// which see their order: those farthest from the blank, and those nearest. Each comes transposed too.
fn regions(goal: &Goal) -> Vec<Family> {
    let Some(grid) = goal.puzzle().grid() else {
        return Vec::new();
    };
    let blank = grid.coordinates(goal.example().first_blank());
    let family = |[across, down]: [usize; 2]| {
        let place = |cell: Cell| {
            let at = grid.coordinates(cell);
            [2, down, across].map(|axis| match 2 * blank[axis] + 1 < grid.size[axis] {
                true => grid.size[axis] - 1 - at[axis],
                false => at[axis],
            })
        };
        let cells = goal
            .open_cells()
            .into_iter()
            .sorted_by_key(|&cell| place(cell))
            .collect_vec();
        let squares = cells.iter().copied().into_group_map_by(|&cell| {
            let [z, y, x] = place(cell);
            [z, y / 2, x / 2]
        });
        let squares = squares
            .into_iter()
            .sorted()
            .map(|(_, cells)| placed_in(goal, cells));
        let singles = one_by_one(goal, &cells);
        let backwards = singles.iter().rev().copied().collect();
        [
            squares.chain(singles.iter().copied().skip(1)).collect(),
            singles,
            backwards,
        ]
    };
    family([0, 1])
        .into_iter()
        .interleave(family([1, 0]))
        .collect()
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
