//! Each move's distance, lists of positions, walks and walls, against the plain solver.

use std::collections::BTreeSet;

use itertools::Itertools;
use slidebase::{
    Algorithm, Context, Cost, Distance, HeuristicKind, Limits, Method, Plan, Positions, Puzzle,
    Request, Scrambler, Solver, Store, Table,
};

use crate::oracle::plain::{Board, Plain, cells};
use crate::oracle::random::{self, pick, seeds};
use crate::oracle::trial::Trial;

#[test]
fn each_move_has_the_plain_solvers_distance() {
    for mut rng in seeds(150) {
        let trial = Trial::new(random::puzzle(&mut rng, 2..=3000));
        let algorithm = pick(
            &mut rng,
            &[None, None, Some(Algorithm::AStar), Some(Algorithm::Dfbnb)],
        );
        let heuristic = pick(&mut rng, &[None, Some(HeuristicKind::Manhattan)]);
        // Without a table, each move takes a search of its own.
        let context = pick(
            &mut rng,
            &[
                Context::new(),
                Context::new().never_building(),
                Context::new().never_building(),
            ],
        );
        let solver = Solver::with_method(
            &trial.store(),
            &trial.goal,
            Method::new(algorithm, heuristic),
            &context,
        );
        for _ in 0..4 {
            let start = random::shuffled(&mut rng, &trial.plain.home);
            let found = solver
                .children(&trial.position(&start), Limits::default())
                .unwrap();
            let distance = trial.distance(&start);
            assert_eq!(found.distance.exactly().map(Cost::get), distance);
            let expected = trial
                .plain
                .moves(&start)
                .into_iter()
                .map(|(slide, next, cost)| {
                    let rest = trial.distance(&next);
                    (
                        slide,
                        rest,
                        rest.is_some_and(|rest| Some(rest + cost) == distance),
                    )
                });
            let moves = found.moves.iter().map(|it| {
                let slide = (it.step.from().index(), it.step.to().index());
                (slide, it.distance.exactly().map(Cost::get), it.optimal)
            });
            assert_eq!(
                BTreeSet::from_iter(moves),
                expected.collect(),
                "{}",
                trial.text(&start)
            );
            let totals = found
                .moves
                .iter()
                .map(|it| it.distance.exactly().map(|rest| rest + it.step.cost()));
            assert!(totals.is_sorted() && !found.gave_up());
        }
    }
}

#[test]
fn on_a_large_board_each_move_agrees_with_a_search_of_its_own() {
    let puzzle = Puzzle::built_in("4x4").unwrap();
    let (store, goal, limits) = (
        Store::in_memory(),
        puzzle.default_goal().unwrap(),
        Limits::default(),
    );
    let mut method = Method::default();
    method.patterns = vec![puzzle.partition("1-4/5-8/9-12/13-15").unwrap()];
    let solver = Solver::with_method(&store, &goal, method, &Context::new());
    let mut scrambler = Scrambler::walking(&goal, 50, 1);
    for _ in 0..20 {
        let start = scrambler.draw().unwrap();
        for child in solver.children(&start, limits).unwrap().moves {
            let alone = solver.distance(&start.after(child.step), limits).unwrap();
            assert_eq!(child.distance, Distance::Exactly(alone.unwrap()));
            // What it says at a limit is still true.
            let bounds = solver
                .children(&start, limits.with_nodes(300))
                .unwrap()
                .moves;
            match bounds
                .iter()
                .find(|it| it.step == child.step)
                .unwrap()
                .distance
            {
                Distance::AtLeast(bound) => assert!(bound.get() <= alone.unwrap().get()),
                distance => assert_eq!(distance, child.distance),
            }
        }
    }
}

#[test]
fn listed_positions_are_the_plain_solvers() {
    for mut rng in seeds(120) {
        let trial = Trial::new(random::puzzle(&mut rng, 2..=2000));
        let (plain, store, context) = (&trial.plain, trial.store(), Context::new());
        if rng.bool()
            && let Ok(plan) = Plan::new(&store, &trial.goal, &Request::Compact, &context)
        {
            plan.carry_out(&context, |_, _| ()).unwrap();
        }
        let table = Table::open_or_build(&store, &trial.goal, &context).unwrap();
        let listed = |positions: Positions| {
            let row = |(position, cost): (_, Cost)| {
                (
                    cells(&trial.goal.puzzle().format_position(&position)),
                    cost.get(),
                )
            };
            positions
                .map(Result::unwrap)
                .map(row)
                .sorted()
                .collect_vec()
        };
        let mut all = Vec::from_iter(trial.distances.clone().into_iter().sorted());
        assert_eq!(listed(Positions::of(&table)), all);

        let (least, most) = (pick(&mut rng, &all).1 / 2, pick(&mut rng, &all).1);
        let has_one_route = |at, distance| {
            plain
                .routes(&trial.distances, at, distance, 20)
                .is_some_and(|it| it.len() == 1)
        };
        let kept = all
            .iter()
            .map(|(at, distance)| (least..=most).contains(distance) && has_one_route(at, *distance))
            .collect_vec();
        let mut kept = kept.into_iter();
        all.retain(|_| kept.next().unwrap());
        let some = Positions::of(&table).within(Cost::new(least)..=Cost::new(most));
        assert_eq!(listed(some.with_one_route()), all);
    }
}

#[test]
fn distinct_scrambles_use_up_every_position_and_walks_stay_in_reach() {
    for mut rng in seeds(60) {
        let trial = Trial::new(random::puzzle(&mut rng, 2..=400));
        let (count, puzzle) = (trial.distances.len(), trial.goal.puzzle());
        let scrambler = Scrambler::new(
            &trial.store(),
            &trial.goal,
            None,
            rng.u64(..),
            &Context::new(),
        );
        let mut scrambler = scrambler.unwrap().distinct(count as u64).unwrap();
        let drawn = std::iter::from_fn(|| scrambler.draw().ok())
            .map(|it| cells(&puzzle.format_position(&it)));
        assert!(drawn.sorted().eq(trial.distances.keys().cloned().sorted()));

        let end = Scrambler::walking(&trial.goal, 5, rng.u64(..))
            .draw()
            .unwrap();
        let moves = trial
            .plain
            .fewest_moves(&cells(&puzzle.format_position(&end)));
        assert!(moves.unwrap() <= 5);
    }
}

#[test]
fn a_walk_never_undoes_its_last_move() {
    // On a ring it can only go on round.
    let goal = Puzzle::built_in("2x2").unwrap().default_goal().unwrap();
    let table = Store::in_memory().table(&goal).unwrap();
    for (moves, seed) in (0..=6).cartesian_product(0..5) {
        let end = Scrambler::walking(&goal, moves, seed).draw().unwrap();
        assert_eq!(table.distance(&end).unwrap(), Some(Cost::new(moves)));
    }
}

#[test]
fn a_wall_is_a_missing_link() {
    for mut rng in seeds(30) {
        let (size, wrap) = (
            pick(&mut rng, &[[3, 2, 1], [2, 3, 1], [1, 3, 2]]),
            rng.bool(),
        );
        let links = Board::grid(size, wrap)
            .links
            .into_iter()
            .filter(|(a, b)| a < b);
        let (walls, open): (Vec<_>, Vec<_>) = links.partition(|_| rng.u8(..4) == 0);
        let walls = walls.iter().map(|&(a, b)| [b + 1, a + 1]).collect_vec();
        let home = pick(&mut rng, &["12345_", "1123__"]);
        let file = format!(
            "size = {size:?}\nwrap = {wrap}\nwalls = {walls:?}\nhome = '{home}'\ngoals.target = '{home}'"
        );
        let trial = Trial::with_file(Plain::new(Board::linked(6, &open), home), &file);
        trial.check_table(&trial.store());
    }
}

#[test]
fn levels_take_a_walk_or_distances_but_not_both() {
    let goal = Puzzle::built_in("4x4").unwrap().default_goal().unwrap();
    let solver = slidebase::Solver::new(&Store::in_memory(), &goal).unwrap();
    let mut levels = slidebase::Levels::new(1);
    levels.walk = Some(30);
    assert_eq!(
        levels.scrambler(&solver, 5).unwrap().draw().unwrap(),
        Scrambler::walking(&goal, 30, 5).draw().unwrap()
    );
    levels.distances = Some(Cost::new(3)..=Cost::new(3));
    let refusal = levels.scrambler(&solver, 5).err().unwrap().to_string();
    assert!(refusal.contains("not both"), "{refusal}");
}
