//! Changing the places of two or three pieces, and of no others.
//!
//! The pieces are herded into four cells where that is easy: a square for three pieces and one
//! blank, a fork for two and two. Then the herding is undone (Kornhauser, Miller and Spirakis, 1984).

use std::cmp::Reverse;

use itertools::Itertools;

use super::herding::{Field, MOVES_A_STEP, Slide, Trail};
use crate::puzzle::{Cell, CellSet, Graph, Piece, Position};

/// How many squares or forks, pieces to swap with, and places for the blank are tried.
const TRIES: usize = 4;
/// A piece at the end of a corridor gets out only if there are blanks enough to fill that.
const MAX_BLANKS: usize = 5;
/// Any way to herd them will do, so the search is greedy.
const GREED: u32 = 3;

/// Meets as much of `template` as it can.
pub(super) fn arrange_by_swaps<'a>(
    mut trail: Trail<'a>,
    template: &Position,
    field: &mut Field,
) -> Trail<'a> {
    let blanks = trail.position.cells_of(Piece::BLANK) & field.within;
    let within = field.within;
    let [fixed, open] = [Piece::BLANK, Piece::ANY].map(|it| template.cells_of(it) & within);
    let spare = blanks.len().saturating_sub(fixed.len());
    let open = open
        .into_iter()
        .sorted_by_key(|&cell| !blanks.contains(cell));
    for chosen in open.combinations(spare).take(TRIES) {
        bring_blanks(&mut trail, fixed | chosen.into_iter().collect(), field);
        // Each swap places a piece, or prepares the next to place two.
        for _ in 0..2 * within.len() {
            let Some(cell) = trail.astray(template, within).lowest() else {
                return trail;
            };
            let Some(slides) = mend(cell, &trail.position, template, field) else {
                break;
            };
            slides.into_iter().for_each(|slide| trail.slide(slide));
        }
    }
    trail
}

fn bring_blanks(trail: &mut Trail, wanted: CellSet, field: &Field) {
    for end in wanted {
        let blanks = trail.position.cells_of(Piece::BLANK) & field.within;
        let path = field
            .path(end, blanks - wanted)
            .filter(|_| !blanks.contains(end));
        // Each blank on the way takes the place of the one before.
        for stretch in path.iter().flat_map(|it| stretches(it, blanks)) {
            stretch
                .iter()
                .rev()
                .tuple_windows()
                .for_each(|(&to, &from)| trail.slide((from, to)));
        }
    }
}

/// The parts of `path` from its start or a blank to the next blank.
fn stretches(path: &[Cell], blanks: CellSet) -> impl Iterator<Item = &[Cell]> {
    let ends = (0..path.len()).filter(move |&it| it == 0 || blanks.contains(path[it]));
    ends.tuple_windows()
        .map(|(first, last)| &path[first..=last])
}

/// Slides that bring `cell` the piece that it lacks, and leave the blanks where they are.
fn mend(
    cell: Cell,
    position: &Position,
    template: &Position,
    field: &mut Field,
) -> Option<Vec<Slide>> {
    let blanks = position.cells_of(Piece::BLANK) & field.within;
    let block = if blanks.len() == 1 {
        block_of(cell, blanks, field)?
    } else {
        field.within
    };
    let mut others = block - blanks - CellSet::of(cell);
    // A lone blank enters a block by one cell, whose piece cannot join the others.
    if (block & blanks).is_empty() {
        others = others - CellSet::of(field.path(blanks.lowest()?, block)?.pop()?);
    }
    let is_placed = |it: Cell| position.at(it) == template.at(it);
    let sources = others
        .into_iter()
        .filter(|&it| position.at(it) == template.at(cell) && !is_placed(it));
    let sources = sources.sorted_by_key(|&it| template.at(it) != position.at(cell));
    sources.take(TRIES).find_map(|source| {
        if blanks.len() > 1 {
            return rotate(&[source, cell], blanks, block, field);
        }
        // What leaves `cell` needs a place: its own, a wrong one, or that of one of two that are alike.
        let thirds = others - CellSet::of(source);
        let has_twin = |it: Cell| (thirds & position.cells_of(position.at(it))).len() > 1;
        let is_open = |it: Cell| template.at(it) == Piece::ANY;
        let thirds = thirds
            .into_iter()
            .filter(|&it| !is_placed(it) || has_twin(it) || position.at(it) == position.at(cell));
        let harm = |&it: &Cell| {
            let helps =
                template.at(it) == position.at(cell) || template.at(source) == position.at(it);
            (!helps, is_open(it), is_placed(it))
        };
        rotate(
            &[source, cell, thirds.min_by_key(harm)?],
            blanks,
            block,
            field,
        )
    })
}

/// The cells that no one cell can cut off from `cell` and its next step towards the blank.
fn block_of(cell: Cell, blanks: CellSet, field: &Field) -> Option<CellSet> {
    let link: CellSet = field.path(cell, blanks)?.into_iter().take(2).collect();
    let uncut = |cut| field.graph.region(link - cut, field.within - cut) | cut;
    Some(
        field
            .within
            .into_iter()
            .map(CellSet::of)
            .fold(field.within, |block, cut| block & uncut(cut)),
    )
}

/// Slides that take the piece in each of `cells` to the next, and the last to the first.
fn rotate(
    cells: &[Cell],
    blanks: CellSet,
    block: CellSet,
    field: &mut Field,
) -> Option<Vec<Slide>> {
    let (graph, within, needed) = (field.graph, field.within, 4 - cells.len());
    let between = field.steps();
    let yards = block
        .into_iter()
        .sorted_by_key(|&it| between[it.index()][cells[1].index()]);
    let yards = yards
        .filter_map(|it| yard_at(it, needed, graph, block))
        .unique()
        .take(TRIES)
        .collect_vec();
    let counts = needed..=blanks.len().min(MAX_BLANKS);
    counts.cartesian_product(yards).find_map(|(count, yard)| {
        let steps = graph.steps_from(yard, within);
        let to_yard = |cell: Cell| u32::from(steps[cell.index()]);
        let estimate = |places: &[Cell]| {
            let (blanks, pieces) = places.split_at(count);
            let astray = || pieces.iter().filter(|&&it| !yard.contains(it));
            let approach = |at: &Cell| {
                blanks
                    .iter()
                    .map(|it| u32::from(between[it.index()][at.index()]))
                    .sum::<u32>()
            };
            let blanks_astray = || {
                blanks
                    .iter()
                    .map(|&it| to_yard(it))
                    .k_smallest(needed)
                    .sum()
            };
            let herding = astray().map(approach).min().unwrap_or_else(blanks_astray);
            GREED
                * (herding
                    + count as u32 * MOVES_A_STEP * astray().map(|&it| to_yard(it)).sum::<u32>())
        };
        let nearest = blanks
            .into_iter()
            .sorted_by_key(|&it| between[it.index()][cells[0].index()]);
        let helpers = nearest.take(count);
        let mut places = helpers.chain(cells.iter().copied()).collect_vec();
        let mut there = Vec::new();
        // One more piece at a time, so that those in the yard do not swell the search for a far one.
        let farthest_first =
            (count..places.len()).sorted_by_key(|&it| Reverse(to_yard(places[it])));
        let singly = farthest_first.map(|it| (0..count).chain([it]).collect_vec());
        for followed in singly.chain([(0..places.len()).collect()]) {
            let followed = Vec::from_iter(followed.into_iter().map(|it| places[it]));
            for (from, to) in field.herd(&followed, count, estimate)? {
                for place in places.iter_mut().filter(|it| [from, to].contains(it)) {
                    *place = if *place == from { to } else { from };
                }
                there.push((from, to));
            }
        }
        let mut ends = places.split_off(count);
        places.retain(|&it| yard.contains(it));
        places.extend(&ends);
        ends.rotate_left(1);
        let mut in_yard = Field {
            within: yard,
            ..*field
        };
        let turn = in_yard.herd(&places, needed, |it| u32::from(it[needed..] != ends))?;
        let back = there.iter().rev().map(|&(from, to)| (to, from));
        Some(there.iter().copied().chain(turn).chain(back).collect())
    })
}

/// A square with a corner in `cell` for one blank, or a fork round it for two.
fn yard_at(cell: Cell, blanks: usize, graph: &Graph, within: CellSet) -> Option<CellSet> {
    let around = graph.around(cell) & within;
    let rest = match blanks {
        1 => around.into_iter().array_combinations().find_map(|[a, b]| {
            Some([
                a,
                b,
                (graph.around(a) & graph.around(b) & (within - CellSet::of(cell))).lowest()?,
            ])
        })?,
        _ => around.into_iter().next_array()?,
    };
    Some(rest.into_iter().chain([cell]).collect())
}
