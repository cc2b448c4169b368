//! Every algorithm with every heuristic; listing and counting routes; limits.

use slidebase::{
    Algorithm, Context, Cost, ErrorKind, HeuristicKind, Limits, Method, Outcome, Report, Routes,
    Solver, Store,
};

use crate::common::Sandbox;
use crate::oracle::plain::{Cells, Plain, Slide};
use crate::oracle::random::{self, pick, seeds, shuffled};
use crate::oracle::trial::{FILE, Trial, one_thread, slides, solver_by};

pub const INFORMED: [Algorithm; 3] = [Algorithm::AStar, Algorithm::IdaStar, Algorithm::Dfbnb];
const HEURISTICS: [HeuristicKind; 4] = [
    HeuristicKind::Exact,
    HeuristicKind::Patterns,
    HeuristicKind::Manhattan,
    HeuristicKind::None,
];

/// Three starts that can reach the goal, and one that may not.
pub fn starts(rng: &mut fastrand::Rng, trial: &Trial) -> Vec<Cells> {
    let mut solvable: Vec<_> = trial.distances.keys().collect();
    solvable.sort_unstable();
    let mut starts: Vec<_> = (0..3).map(|_| pick(rng, &solvable).clone()).collect();
    starts.push(shuffled(rng, &trial.plain.home));
    starts
}

/// Checks all that a report claims, and says whether the search finished.
#[track_caller]
pub fn check(trial: &Trial, solver: &Solver, start: &Cells, report: &Report) -> bool {
    let distance = trial.distance(start);
    let context = || format!("{solver:?} from {}: {report:?}", trial.text(start));
    match &report.outcome {
        Outcome::Solved(route) if report.optimal => {
            assert_eq!(Some(trial.replay(start, route)), distance, "{}", context());
        }
        Outcome::Solved(route) => {
            trial.replay(start, route);
            let fewest = trial.plain.fewest_moves(start);
            assert_eq!(Some(route.moves().len()), fewest, "{}", context());
        }
        Outcome::GaveUp(bound) => {
            assert!(distance.is_none_or(|d| bound.get() <= d), "{}", context());
            return false;
        }
        _ => assert_eq!(distance, None, "{}", context()),
    }
    true
}

#[test]
fn every_algorithm_with_every_heuristic_finds_the_distance() {
    for mut rng in seeds(150) {
        let trial = Trial::new(random::puzzle(&mut rng, 2..=1_000));
        let (store, starts) = (Store::in_memory(), starts(&mut rng, &trial));
        let blind = [Algorithm::Lookup, Algorithm::Bfs, Algorithm::Dfid].map(|a| (a, None));
        let informed = INFORMED.map(|a| HEURISTICS.map(|h| (a, Some(h))));
        for (algorithm, heuristic) in blind.into_iter().chain(informed.concat()) {
            let solver = solver_by(&store, &trial.goal, algorithm, heuristic, &one_thread());
            // Depth-first searches with a poor heuristic can take for ever on a small board.
            let may_give_up = heuristic != Some(HeuristicKind::Exact)
                && matches!(
                    algorithm,
                    Algorithm::Dfid | Algorithm::IdaStar | Algorithm::Dfbnb
                );
            for start in &starts {
                let limits = Limits::default().with_nodes(20_000);
                let report = solver.solve(&trial.position(start), limits).unwrap();
                let finished = check(&trial, &solver, start, &report);
                assert!(finished || may_give_up && trial.distance(start).is_some());
                if heuristic.is_some() {
                    assert_eq!(report.optimal, matches!(report.outcome, Outcome::Solved(_)));
                }
            }
        }
    }
}

#[test]
fn with_the_exact_heuristic_only_the_route_is_expanded() {
    let fixed = [Plain::cube("67/23/5_/14"), Plain::marbles("RR_/BB_/GG_")];
    let random = seeds(100).map(|mut rng| random::puzzle(&mut rng, 100..=1_000));
    for plain in fixed.into_iter().chain(random) {
        let (trial, store) = (Trial::new(plain), Store::in_memory());
        for algorithm in [Algorithm::AStar, Algorithm::IdaStar] {
            let exact = Some(HeuristicKind::Exact);
            let solver = solver_by(&store, &trial.goal, algorithm, exact, &one_thread());
            for start in trial.distances.keys().take(100) {
                let report = solver
                    .solve(&trial.position(start), Limits::default())
                    .unwrap();
                let Outcome::Solved(route) = &report.outcome else {
                    panic!("{report:?}");
                };
                assert_eq!(Some(trial.replay(start, route)), trial.distance(start));
                assert_eq!(report.expanded, route.moves().len() as u64, "{algorithm:?}");
            }
        }
    }
}

#[test]
fn a_search_that_is_cut_short_claims_only_what_is_true() {
    let mut gave_up = 0;
    for mut rng in seeds(60) {
        let trial = Trial::new(random::puzzle(&mut rng, 300..=1_000));
        let (store, starts) = (Store::in_memory(), starts(&mut rng, &trial));
        for algorithm in [Algorithm::Bfs, Algorithm::Dfid]
            .into_iter()
            .chain(INFORMED)
        {
            let heuristic = Some(pick(&mut rng, &HEURISTICS));
            let solver = solver_by(&store, &trial.goal, algorithm, heuristic, &one_thread());
            for (start, nodes) in starts
                .iter()
                .flat_map(|s| [0, 1, 7, 40, 300].map(|n| (s, n)))
            {
                let limits = Limits::default().with_nodes(nodes);
                let report = solver.solve(&trial.position(start), limits).unwrap();
                gave_up += usize::from(!check(&trial, &solver, start, &report));
            }
        }
    }
    assert!(gave_up > 500, "{gave_up}");
}

/// With too little memory for the table, solvability rests on parity or on the search itself.
#[test]
fn searches_without_a_table_are_right() {
    let mut finished = 0;
    for mut rng in seeds(80) {
        let trial = Trial::new(random::puzzle(&mut rng, 700..=6_000));
        let (store, context) = (Store::in_memory(), one_thread().with_memory(3_000));
        for algorithm in INFORMED.map(Some).into_iter().chain([None]) {
            let heuristic = Some(pick(&mut rng, &HEURISTICS[1..3]));
            let solver = Solver::with_method(
                &store,
                &trial.goal,
                Method::new(algorithm, heuristic),
                &context,
            );
            for start in starts(&mut rng, &trial) {
                match solver.solve(&trial.position(&start), Limits::default().with_nodes(5_000)) {
                    Ok(report) => finished += usize::from(check(&trial, &solver, &start, &report)),
                    Err(error) => assert_eq!(error.kind(), ErrorKind::TooLarge),
                }
            }
        }
    }
    assert!(finished > 300, "{finished}");
}

fn listed(routes: slidebase::Result<Routes<'_>>) -> Vec<Vec<Slide>> {
    let mut routes: Vec<_> = routes.unwrap().map(|r| slides(&r.unwrap())).collect();
    routes.sort();
    routes
}

#[test]
fn listed_and_counted_routes_equal_brute_force() {
    let mut total = 0;
    for mut rng in seeds(90) {
        let trial = Trial::new(random::puzzle(&mut rng, 6..=400));
        let (name, heuristic) = pick(
            &mut rng,
            &[
                ("exact", HeuristicKind::Exact),
                ("patterns", HeuristicKind::Patterns),
            ],
        );
        let using = |&algorithm| {
            solver_by(
                &trial.store(),
                &trial.goal,
                algorithm,
                Some(heuristic),
                &Context::new(),
            )
        };
        let solvers = Vec::from_iter(Algorithm::ALL.iter().map(using));
        let cheapest = trial
            .plain
            .kinds()
            .into_iter()
            .map(|p| trial.plain.cost(p))
            .min();
        for start in &starts(&mut rng, &trial)[2..] {
            let (position, text) = (trial.position(start), trial.text(start));
            let distance = trial.distance(start).unwrap_or(5);
            let within = (distance + rng.u64(..=4) * cheapest.unwrap()).saturating_sub(1);
            for max in [None, Some(within)] {
                let bound = max.unwrap_or(distance);
                let Some(expected) = trial.plain.routes(&trial.distances, start, bound, 300) else {
                    continue;
                };
                let (mut args, bound) = (vec!["solve", FILE, &text], bound.to_string());
                args.extend(["--goal", "target", "--count", "--heuristic", name]);
                args.extend(max.iter().flat_map(|_| ["--max-cost", &bound]));
                assert_eq!(
                    trial.sandbox.ok(&args),
                    format!("{}\n", expected.len()),
                    "{args:?}"
                );
                for solver in &solvers {
                    // DFID may take for ever on a small board.
                    let limits = Limits::default().with_nodes(200_000);
                    match solver.routes(&position, max.map(Cost::new), limits) {
                        Err(error) if error.kind() == ErrorKind::GaveUp => continue,
                        routes => assert_eq!(listed(routes), expected, "{solver:?} {args:?}"),
                    }
                    total += expected.len();
                }
            }
        }
    }
    assert!(total > 3_000, "{total}");
}

#[test]
fn bfs_and_dfid_list_the_cheapest_routes_and_not_the_shortest() {
    let sandbox = Sandbox::new();
    let query = "R_R/BG_/GBX -> _RR/BB_/GGX";
    let all = |algorithm| {
        let args = [
            "solve",
            "marbles",
            "--goal=RR_/___/___",
            query,
            "--all",
            "--json",
            algorithm,
        ];
        sandbox.run(&args).exits(0).json()
    };
    let cheapest = all("--algorithm=lookup");
    assert!(!cheapest.is_empty() && cheapest.iter().all(|route| route["cost"] == 15));
    assert_eq!(
        [all("--algorithm=bfs"), all("--algorithm=dfid")],
        [cheapest.clone(), cheapest]
    );
}

/// Four pieces each take 15 steps along a track of their own, in 60! / (15!)^4 orders.
#[test]
fn a_count_may_exceed_64_bits() {
    let links: Vec<_> = (1..64)
        .filter(|c| c % 16 != 0)
        .map(|c| [c, c + 1])
        .collect();
    let (sandbox, gap) = (Sandbox::new(), "_".repeat(15));
    let (home, start) = (format!("A{gap}").repeat(4), format!("{gap}A").repeat(4));
    sandbox.write(
        FILE,
        format!("cells = 64\nlinks = {links:?}\nhome = '{home}'"),
    );
    let count = sandbox.ok(&["solve", FILE, &start, "--count"]);
    assert_eq!(count, "2845616726065971560165538537369600\n");
}
