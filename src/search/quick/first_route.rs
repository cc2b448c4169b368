//! Some route, at once. Stages place nearly every piece in few moves, and swaps mend what they leave.

use std::cmp::Reverse;

use itertools::Itertools;

use super::herding::{Field, Trail};
use super::rings::arrange_ring;
use super::stages::place_in_stages;
use super::swaps::arrange_by_swaps;
use crate::puzzle::{Board, CellSet, Goal, Piece, Position, Route, Solvability};

/// What all the searches for the first route may take. A plain grid needs a small part of it.
pub(super) const PATIENT_NODES: usize = 3_000_000;
/// The same for finishing what a beam has begun, which the time limit must wait for.
pub(super) const HASTY_NODES: usize = 400_000;

/// None proves nothing, though on a grid with no walls or blocked cells there is a route whenever
/// one exists.
pub(super) fn first_route(goal: &Goal, start: &Position, mut nodes_left: usize) -> Option<Route> {
    let (puzzle, board) = (goal.puzzle(), goal.puzzle().board());
    let placed = |template: &Position| {
        let is_met = |&(cell, piece): &(_, Piece)| piece.allows(start.at(cell));
        template.iter().filter(is_met).count()
    };
    let may_reach = |template: &&Position| {
        let alone = (goal.templates().len() > 1).then(|| puzzle.goal_of(template).ok());
        alone
            .flatten()
            .is_none_or(|it| it.solvability(start) != Solvability::Unsolvable)
    };
    let templates = goal
        .templates()
        .iter()
        .sorted_by_cached_key(|it| Reverse(placed(it)));
    let (graph, open) = (board.graph(), goal.open_cells());
    let mut arrange = |template: &Position| {
        let arrange_region = |trail, within| {
            let mut field = Field {
                graph,
                within,
                nodes_left,
            };
            let arranged = arrange(trail, template, &mut field, board);
            nodes_left = field.nodes_left;
            arranged
        };
        graph
            .regions(open)
            .try_fold(Trail::new(puzzle, start), arrange_region)
    };
    let mut route = templates.filter(may_reach).find_map(&mut arrange)?.route;
    let mut position = *start;
    let arrival = route.0.iter().position(|&step| {
        position = position.after(step);
        goal.contains(&position)
    });
    route.0.truncate(arrival? + 1);
    Some(route)
}

/// Makes one connected part of the board meet `template`.
fn arrange<'a>(
    trail: Trail<'a>,
    template: &Position,
    field: &mut Field,
    board: &Board,
) -> Option<Trail<'a>> {
    let (graph, within) = (field.graph, field.within);
    let astray = |trail: &Trail| trail.astray(template, within).len();
    if astray(&trail) == 0 {
        return Some(trail);
    } else if within
        .into_iter()
        .all(|cell| (graph.around(cell) & within).len() <= 2)
    {
        return arrange_ring(trail, template, field);
    }
    // Stages would whittle a wrapped board down to a thin ring, so they may ignore the wrapping.
    let wrapped = board.grid().filter(|it| it.wraps());
    let flat = wrapped.and_then(|it| Board::grid_of(it.size(), false).ok());
    let flat =
        flat.map(|it| it.with_links(it.links().filter(|&(a, b)| graph.around(a).contains(b))));
    let flat = flat
        .as_ref()
        .map(Board::graph)
        .filter(|it| it.regions(within).count() == 1);
    let starts = [Some(trail.clone()), round_an_odd_cycle(trail, field)];
    let mut tries = Vec::new();
    for (graph, start) in [graph]
        .into_iter()
        .chain(flat)
        .cartesian_product(starts.iter().flatten())
    {
        for exchanges_ends in [false, true] {
            let mut stage = Field { graph, ..*field };
            tries.extend(place_in_stages(
                start.clone(),
                template,
                exchanges_ends,
                &mut stage,
            ));
            field.nodes_left = stage.nodes_left;
            if let Some(done) = tries.pop_if(|it| astray(it) == 0) {
                return Some(done);
            }
        }
    }
    let nearest = tries.into_iter().min_by_key(astray)?;
    let mut mended = arrange_by_swaps(nearest, template, field);
    if astray(&mended) > 0 {
        mended = arrange_by_swaps(round_an_odd_cycle(mended, field)?, template, field);
    }
    (astray(&mended) == 0).then_some(mended)
}

/// Takes the one blank round a cycle of odd length, which nothing else can do to change parity.
fn round_an_odd_cycle<'a>(mut trail: Trail<'a>, field: &Field) -> Option<Trail<'a>> {
    let blanks = trail.position.cells_of(Piece::BLANK) & field.within;
    let (graph, home) = (field.graph, blanks.lowest().filter(|_| blanks.len() == 1)?);
    // Two neighbours that are equally far from the blank close such a cycle.
    let (one, other) = graph.rings(blanks, field.within).find_map(|ring| {
        let one = (graph.around_any(ring) & ring).lowest()?;
        Some((one, (graph.around(one) & ring).lowest()?))
    })?;
    let [out, back] = [one, other].map(|cell| field.path(cell, CellSet::of(home)));
    for (to, from) in out?.into_iter().rev().chain(back?).tuple_windows() {
        trail.slide((from, to));
    }
    Some(trail)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Puzzle;
    use crate::runtime::Random;

    /// A goal on a random grid with so many `obstacles`, and a start that can reach it.
    fn case(random: &mut Random, obstacles: u64) -> (String, Goal, Position) {
        let mut below = |bound: usize| random.below(bound as u64) as usize;
        let depth = if below(6) == 0 { 2 + below(3) } else { 1 };
        let height = 1 + usize::from(obstacles > 0) + below(8 / depth - usize::from(obstacles > 0));
        let width = 2 + below(64 / height / depth - 1);
        let cells = width * height * depth;
        let (kinds, blanks) = ([64, 64, 2, 9][below(4)], [1, 1, 2, 3, cells / 2][below(5)]);
        let mut home = Vec::from_iter((0..cells).map(|it| (1 + it % kinds).to_string()));
        let mut walls = Vec::new();
        for cell in Vec::from_iter((0..obstacles).map(|_| below(cells))) {
            match below(2) == 0 && (cell + 1) % width > 0 {
                true => walls.push([cell + 1, cell + 2]),
                false => home[cell] = "X".into(),
            }
        }
        (0..blanks).for_each(|_| home[below(cells)] = "_".into());
        let share = [0, 0, 1, 8, 30][below(5)];
        let open = home.iter().map(|it| {
            if it != "X" && below(40) < share {
                "?"
            } else {
                it
            }
        });
        let (open, home, wrap) = (open.collect_vec().join(" "), home.join(" "), below(3) == 0);
        let text = format!(
            "size = [{width}, {height}, {depth}]\nwrap = {wrap}\nwalls = {walls:?}\nhome = '{home}'\ngoals.g = '{open}'"
        );
        let puzzle = Puzzle::from_toml(&text).unwrap();
        let mut start = puzzle.home();
        for _ in 0..8_000 + below(2) {
            let step = random.pick(&puzzle.moves(&start).collect_vec());
            start = step.map_or(start, |step| start.after(step));
        }
        (text, puzzle.goal("g").unwrap(), start)
    }

    /// The cases that get no route. Any route must be legal.
    fn failures(obstacles: impl Fn(u64) -> u64) -> (Vec<String>, usize) {
        let scale: u64 = std::env::var("SLIDEBASE_TEST_SCALE").map_or(1, |it| it.parse().unwrap());
        let fails = |seed| {
            let (text, goal, mut at) = case(&mut Random(seed), obstacles(seed));
            let shown = format!("{text}\n{}\n", goal.puzzle().format_position(&at));
            for &step in first_route(&goal, &at, PATIENT_NODES)
                .iter()
                .flat_map(Route::moves)
            {
                assert!(goal.puzzle().moves(&at).contains(&step), "{shown}");
                at = at.after(step);
            }
            (!goal.contains(&at)).then_some(shown)
        };
        (
            (0..80 * scale).filter_map(fails).collect(),
            80 * scale as usize,
        )
    }

    #[test]
    fn every_solvable_position_of_a_grid_gets_a_route() {
        let (failures, _) = failures(|_| 0);
        assert!(failures.is_empty(), "{}", failures.join("\n"));
    }

    #[test]
    fn walls_and_blocked_cells_rarely_stop_it() {
        let (failures, cases) = failures(|seed| 1 + seed % 5);
        assert!(
            25 * failures.len() <= cases,
            "{}\n{} of {cases}",
            failures.join("\n"),
            failures.len()
        );
    }
}
