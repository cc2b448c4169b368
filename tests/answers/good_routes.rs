//! Routes that come with a bound in place of a promise: quick and weighted searches.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use slidebase::{
    Algorithm, Context, Goal, HeuristicKind, Limits, Method, Outcome, Position, Puzzle, Report,
    Route, Scrambler, Solver, Store, Weight,
};

use crate::common::Sandbox;
use crate::oracle::plain::{Board, Cells};
use crate::oracle::random::{self, pick, seeds};
use crate::oracle::trial::{Trial, slides};
use crate::searches::starts;

/// Checks all that a report claims, and gives its route's cost.
#[track_caller]
fn check_bounds(trial: &Trial, start: &Cells, report: &Report) -> Option<u64> {
    let (distance, case) = (
        trial.distance(start),
        format!("{}: {report:?}", trial.text(start)),
    );
    assert!(
        distance.is_none_or(|it| report.lower_bound.get() <= it),
        "{case}"
    );
    assert!(
        report.outcome != Outcome::Unsolvable || distance.is_none(),
        "{case}"
    );
    let cost = report.outcome.route().map(|it| trial.replay(start, it));
    assert_eq!(
        report.optimal,
        cost == Some(report.lower_bound.get()),
        "{case}"
    );
    cost
}

/// Slides the pieces on a plain grid, and checks that they end in the goal.
#[track_caller]
fn replay_on_grid(size: [usize; 3], goal: &Goal, start: &Position, route: &Route) {
    let (board, mut at) = (Board::grid(size, false), goal.puzzle().numbers(start));
    for (from, to) in slides(route) {
        assert!(at[to] == 0 && board.links.contains(&(from, to)), "{size:?}");
        at.swap(from, to);
    }
    assert!(
        goal.contains(&goal.puzzle().position_from_numbers(&at).unwrap()),
        "{size:?}"
    );
}

fn scrambles(goal: &Goal, count: usize) -> Vec<Position> {
    let mut scrambler =
        Scrambler::new(&Store::in_memory(), goal, None, 7, &Context::new()).unwrap();
    (0..count).map(|_| scrambler.draw().unwrap()).collect()
}

fn solver(goal: &Goal, method: Method, context: &Context) -> Solver {
    Solver::with_method(&Store::in_memory(), goal, method, context)
}

#[test]
fn a_quick_route_is_legal_and_its_bound_is_sound() {
    let (mut solvable, mut routes) = (0, 0);
    for mut rng in seeds(200) {
        let trial = Trial::new(random::puzzle(&mut rng, 2..=5_040));
        let mut method = Method::default();
        // Patterns keep the complete table out of it.
        let partition = trial
            .goal
            .puzzle()
            .partition(&random::partition(&mut rng, &trial.plain));
        method.patterns = vec![partition.unwrap()];
        let solver = solver(
            &trial.goal,
            method,
            &Context::new().with_threads(rng.usize(1..=2)),
        );
        for start in starts(&mut rng, &trial) {
            let (nodes, mut costs) = (pick(&mut rng, &[1, 300, 30_000]), Vec::new());
            let limits = Limits::default().with_nodes(nodes);
            let report = solver.solve_quickly(&trial.position(&start), limits, |route, bound| {
                assert!(Some(bound.get()) <= trial.distance(&start));
                costs.push(trial.replay(&start, route));
            });
            let cost = check_bounds(&trial, &start, &report.unwrap());
            assert!(costs.is_sorted_by(|a, b| a > b) && costs.last().copied() == cost);
            if nodes == 30_000 && trial.distance(&start).is_some() {
                (solvable, routes) = (solvable + 1, routes + usize::from(cost.is_some()));
            }
        }
    }
    assert_eq!(routes, solvable);
}

#[test]
fn every_grid_gets_a_route_with_nothing_built_and_no_search() {
    let context = Context::new().never_building().with_memory(16 << 20);
    for size in (0..64 * 64 * 8).map(|it| [it % 64 + 1, it / 64 % 64 + 1, it / 4096 + 1]) {
        let [width, height, depth] = size;
        if !(2..=64).contains(&(width * height * depth)) || width < height || height < depth {
            continue;
        }
        let puzzle = Puzzle::built_in(&format!("{width}x{height}x{depth}")).unwrap();
        for goal in ["blank-last", "snail"]
            .into_iter()
            .flat_map(|it| puzzle.goal(it))
        {
            let solver = solver(
                &goal,
                Method::new(None, Some(HeuristicKind::Manhattan)),
                &context,
            );
            for start in scrambles(&goal, 2) {
                // In a line no piece can pass another, so the stages give way to a search.
                let limits = Limits::default().with_nodes(if height == 1 { 1_000 } else { 1 });
                let report = solver.solve_quickly(&start, limits, |_, _| ());
                let outcome = report.unwrap().outcome;
                let route = outcome
                    .route()
                    .unwrap_or_else(|| panic!("{size:?}: {outcome:?}"));
                replay_on_grid(size, &goal, &start, route);
            }
        }
    }
}

#[test]
fn a_node_limit_gives_the_same_route_on_any_number_of_threads() {
    let goal = Puzzle::built_in("5x5").unwrap().default_goal().unwrap();
    let mut method = Method::default();
    method.patterns = vec![goal.puzzle().partition("1,2,6/3-5/7-9/11,16,21").unwrap()];
    let start = scrambles(&goal, 1)[0];
    let [one, two, five] = [1, 2, 5].map(|threads| {
        let solver = solver(&goal, method.clone(), &Context::new().with_threads(threads));
        let mut routes = Vec::new();
        let limits = Limits::default().with_nodes(1_500_000);
        solver
            .solve_quickly(&start, limits, |route, _| routes.push(route.clone()))
            .unwrap();
        routes
    });
    assert!(one.len() >= 2);
    assert_eq!([&one, &one], [&two, &five]);
    replay_on_grid([5, 5, 1], &goal, &start, &one[one.len() - 1]);
}

#[test]
fn cancelling_keeps_the_best_route_so_far() {
    let goal = Puzzle::built_in("7x7").unwrap().default_goal().unwrap();
    let (flag, start) = (Arc::new(AtomicBool::new(false)), scrambles(&goal, 1)[0]);
    let context = Context::new()
        .never_building()
        .with_cancel_flag(flag.clone());
    let (limits, mut routes) = (
        Limits::default().with_time(Duration::from_secs(3600)),
        Vec::new(),
    );
    let report =
        solver(&goal, Method::default(), &context).solve_quickly(&start, limits, |route, _| {
            routes.push(route.clone());
            flag.store(routes.len() >= 2, Ordering::Relaxed);
        });
    let report = report.unwrap();
    assert!(!report.optimal && report.outcome.route() == routes.last());
}

#[test]
fn a_route_whose_later_parts_are_optimal_still_uses_up_the_budget() {
    let toml = "size = [5, 5]\nhome = '1 2 3 4 5/6 7 8 9 10/11 12 _ _ _/_ _ _ _ _/_ _ _ _ _'";
    let puzzle = Puzzle::from_toml(toml).unwrap();
    let start = puzzle
        .position("_ _ _ 10 4 5 _ 12 1 9 6 8 11 _ _ _ _ _ 7 3 _ 2 _ _ _")
        .unwrap();
    let solver = solver(
        &puzzle.default_goal().unwrap(),
        Method::default(),
        &Context::new(),
    );
    for nodes in [70_000, 83_286] {
        let report = solver
            .solve_quickly(&start, Limits::default().with_nodes(nodes), |_, _| ())
            .unwrap();
        assert!(report.outcome.route().is_some() && report.generated < 2 * nodes);
    }
}

#[test]
fn a_beam_that_does_not_arrive_still_shortens_the_route() {
    let goal = Puzzle::built_in("8x8").unwrap().default_goal().unwrap();
    let solver = solver(
        &goal,
        Method::new(None, Some(HeuristicKind::Manhattan)),
        &Context::new(),
    );
    for start in scrambles(&goal, 4) {
        let [staged, searched] = [0, 100_000].map(|nodes| {
            let report =
                solver.solve_quickly(&start, Limits::default().with_nodes(nodes), |_, _| ());
            report.unwrap().outcome.route().unwrap().clone()
        });
        replay_on_grid([8, 8, 1], &goal, &start, &searched);
        assert!(searched.cost() < staged.cost());
    }
}

#[test]
fn a_weight_keeps_its_guarantee() {
    let mut dearer = 0;
    for mut rng in seeds(150) {
        let trial = Trial::new(random::puzzle(&mut rng, 20..=2_600));
        let weight = pick(&mut rng, &[1.0, 1.25, 2.0, 10.0]);
        let algorithm = pick(&mut rng, &[Algorithm::AStar, Algorithm::IdaStar]);
        let heuristic = pick(
            &mut rng,
            &[HeuristicKind::Manhattan, HeuristicKind::Patterns],
        );
        let mut method = Method::new(Some(algorithm), Some(heuristic));
        (method.weight, method.plain) = (Some(Weight::new(weight).unwrap()), rng.u8(..4) == 0);
        let solver = solver(&trial.goal, method, &Context::new());
        for start in starts(&mut rng, &trial) {
            let report = solver.solve(
                &trial.position(&start),
                Limits::default().with_nodes(30_000),
            );
            let (cost, distance) = (
                check_bounds(&trial, &start, &report.unwrap()),
                trial.distance(&start),
            );
            assert!(algorithm != Algorithm::AStar || cost.is_some() == distance.is_some());
            if let Some((cost, distance)) = cost.zip(distance) {
                assert!(
                    cost as f64 <= weight * distance as f64,
                    "{cost} for {distance} at {weight}"
                );
                dearer += usize::from(cost > distance);
            }
        }
    }
    assert!(dearer > 0);
}

#[test]
fn the_command_line_reports_both_bounds_and_suggests_a_quick_search() {
    let sandbox = Sandbox::new();
    let start = sandbox.ok(&["scramble", "5x5", "--seed", "1"]);
    let solve =
        |options: &[&str]| sandbox.run(&[&["solve", "5x5", start.trim()], options].concat());
    for options in [
        &["--quick", "--node-limit", "50000"][..],
        &["--weight", "5"],
    ] {
        let answer = solve(&[options, &["--json"]].concat())
            .exits(0)
            .json()
            .remove(0);
        assert!(
            answer["status"] == "solved" && answer["optimal"] == false,
            "{answer}"
        );
        assert!(answer["lower_bound"].as_u64().unwrap() < answer["cost"].as_u64().unwrap());
        let route = solve(options)
            .exits(0)
            .says("the least cost is at least")
            .stdout;
        let check = [
            "check",
            "5x5",
            start.trim(),
            route.trim(),
            "--node-limit",
            "1",
        ];
        assert!(sandbox.run(&check).stdout.contains("reaches the goal"));
    }
    solve(&["--node-limit", "1000"]).exits(3).says("--quick");
    solve(&["--weight", "0.5"]).exits(2).says("weight");
    let easy = sandbox
        .run(&["solve", "3x3", "867254301", "--quick", "--json"])
        .json()
        .remove(0);
    assert!(easy["optimal"] == true && easy["cost"] == 31 && easy["lower_bound"] == 31);
}
