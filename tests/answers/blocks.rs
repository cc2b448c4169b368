//! Blocks, against a plain solver and published figures.

use std::collections::BTreeSet;

use slidebase::{
    Algorithm, Context, Cost, HeuristicKind, Limits, Method, Metric, Notation, Plan, Position,
    Positions, Puzzle, Request, Route, Solver, Stats, Store, Table,
};

use crate::common::Sandbox;
use crate::oracle::blocks::Blocks;
use crate::oracle::plain::{Cells, cells};
use crate::oracle::random::{pick, seeds};

/// The hardest card that there is, by Michael Fogleman's database.
const HARDEST_CARD: &str = "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM";

#[test]
fn klotski_has_its_published_figures() {
    let (store, context) = (Store::in_memory(), Context::new());
    for (metric, least) in [(Metric::Step, 116), (Metric::Line, 90), (Metric::Piece, 81)] {
        let puzzle = Puzzle::built_in("klotski")
            .unwrap()
            .with_metric(metric)
            .unwrap();
        let (goal, home) = (puzzle.default_goal().unwrap(), puzzle.home());
        assert_eq!(
            Plan::new(&store, &goal, &Request::Best, &context)
                .unwrap()
                .recipes()[0]
                .entries(),
            65_880.0
        );
        assert_eq!(
            Table::within_reach(&store, &goal, &home, &context)
                .unwrap()
                .entries(),
            25_955
        );
        for context in [&context.clone().never_building(), &context] {
            let solver = Solver::with_method(&store, &goal, Method::default(), context);
            let report = solver.solve(&home, Limits::default()).unwrap();
            let attempt = goal.attempt(
                &home,
                &puzzle.format_route(report.outcome.route().unwrap()),
                None,
            );
            assert!(report.optimal && attempt.reaches_goal && attempt.legal.cost().get() == least);
        }
    }
}

fn replayed(plain: &Blocks, puzzle: &Puzzle, start: &Position, route: &Route) -> u64 {
    let (mut at, mut total) = (*start, 0);
    let painted = |at: &Position| cells(&puzzle.format_position(at));
    for &step in route.moves() {
        let found = plain
            .moves(&painted(&at))
            .into_iter()
            .find(|it| it.0 == painted(&at.after(step)));
        assert_eq!(at.after(step).after(step.reversed()), at);
        (at, total) = (at.after(step), total + found.expect("a legal move").1);
    }
    assert!(plain.is_goal(&painted(&at)) && total == route.cost().get());
    total
}

#[test]
fn random_puzzles_equal_the_plain_solvers_by_every_way() {
    let (mut solved, mut unsolvable) = (0, 0);
    for mut rng in seeds(260) {
        let plain = Blocks::random(&mut rng);
        let Some(reach) = plain.reach() else { continue };
        let (puzzle, store, context) = (
            Puzzle::from_toml(&plain.toml()).unwrap(),
            Store::in_memory(),
            Context::new(),
        );
        let (goal, at) = (puzzle.default_goal().unwrap(), pick(&mut rng, &reach));
        let (start, truth) = (
            puzzle.position(&plain.text(&at)).unwrap(),
            plain.distance(&at),
        );
        assert_eq!(
            puzzle.moves(&start).count(),
            plain.moves(&at).len(),
            "{plain:?}"
        );
        let searches = [
            Method::default(),
            Method::new(Some(Algorithm::IdaStar), None),
            Method::new(Some(Algorithm::AStar), Some(HeuristicKind::Exact)),
        ];
        for (method, is_built) in searches
            .into_iter()
            .flat_map(|it| [(it.clone(), false), (it, true)])
        {
            let store = if is_built {
                store.table(&goal).map(|_| store.clone()).unwrap()
            } else {
                Store::in_memory()
            };
            let solver =
                Solver::with_method(&store, &goal, method, &context.clone().never_building());
            let report = solver.solve(&start, Limits::default()).unwrap();
            assert_eq!(
                report
                    .outcome
                    .route()
                    .map(|it| replayed(&plain, &puzzle, &start, it)),
                truth,
                "{plain:?}"
            );
            for notation in [Notation::Block, Notation::Cell] {
                let written = report
                    .outcome
                    .route()
                    .map(|it| puzzle.format_moves(it.moves(), notation));
                let attempt = written
                    .map(|it| goal.attempt(&start, &it, None))
                    .filter(|it| it.reaches_goal);
                assert_eq!(attempt.map(|it| it.legal.cost().get()), truth, "{plain:?}");
            }
            let stopped = solver
                .solve(&start, Limits::default().with_nodes(9))
                .unwrap();
            assert!(truth.is_none_or(|it| stopped.lower_bound.get() <= it));
        }
        store
            .table(&goal)
            .unwrap()
            .database()
            .prove(&context)
            .unwrap();
        let Ok(table) = Table::within_reach(&store, &goal, &start, &context) else {
            assert_eq!(truth, None);
            unsolvable += 1;
            continue;
        };
        let listed = Positions::of(&table)
            .map(|it| plain.likeness(&cells(&puzzle.format_position(&it.unwrap().0))));
        assert_eq!(
            BTreeSet::from_iter(listed),
            reach.iter().map(|it| plain.likeness(it)).collect()
        );
        let stats = Stats::of(&table, 1).unwrap();
        assert_eq!(
            plain.distance(&cells(&puzzle.format_position(&stats.hardest[0].0))),
            Some(stats.max().get())
        );
        solved += 1;
    }
    assert!(solved > 100 && unsolvable > 0, "{solved} {unsolvable}");
}

#[test]
fn cheapest_routes_are_listed_and_counted_as_the_plain_solver_does() {
    fn count(plain: &Blocks, at: &Cells, left: u64) -> u64 {
        let onwards = |(next, cost): (Cells, u64)| {
            left.checked_sub(cost)
                .filter(|&it| plain.distance(&next) == Some(it))
                .map(|it| count(plain, &next, it))
        };
        if left == 0 {
            1
        } else {
            plain.moves(at).into_iter().filter_map(onwards).sum()
        }
    }
    for mut rng in seeds(60) {
        let plain = Blocks::random(&mut rng);
        let Some(least) = plain
            .reach()
            .filter(|it| it.len() < 200)
            .and(Some(&plain.home))
            .and_then(|it| plain.distance(it))
        else {
            continue;
        };
        let puzzle = Puzzle::from_toml(&plain.toml()).unwrap();
        let solver = Solver::new(&Store::in_memory(), &puzzle.default_goal().unwrap()).unwrap();
        let routes = Vec::from_iter(
            solver
                .optimal_routes(&puzzle.home())
                .unwrap()
                .take(200)
                .map(Result::unwrap),
        );
        assert!(
            routes
                .iter()
                .all(|it| replayed(&plain, &puzzle, &puzzle.home(), it) == least)
        );
        if routes.len() < 200 {
            assert_eq!(routes.len() as u64, count(&plain, &plain.home, least));
            assert_eq!(
                solver
                    .count_routes(&puzzle.home(), None, Limits::default())
                    .unwrap()
                    .to_u64(),
                Some(routes.len() as u64)
            );
        }
    }
}

#[test]
fn boards_and_moves_are_read_as_their_users_keep_them() {
    let sandbox = Sandbox::new();
    let rows = Vec::from_iter(
        HARDEST_CARD
            .as_bytes()
            .chunks(6)
            .map(String::from_utf8_lossy),
    )
    .join("\n");
    let toy = HARDEST_CARD
        .replace('A', "X")
        .replace('B', "A")
        .replace('H', "O")
        .replace('o', ".");
    sandbox.write("cards.txt", format!("My cards\n60 {HARDEST_CARD} 2332\n{HARDEST_CARD}\n{toy}\n\n{rows}\n\n......\n......\nAA....\n......\n......\n......\n"));
    assert_eq!(
        sandbox.ok(&["distance", "rush-hour", "--file", "cards.txt"]),
        "60\n60\n60\n60\n1\n"
    );
    sandbox.write(
        "layouts.txt",
        "Two layouts\nZQQC\nZQQC\nDEEF\nDGHF\nI@@J\n\nb a a c/b a a c/d e e f/d g h f/i . . j\n",
    );
    assert_eq!(
        sandbox.ok(&["distance", "klotski", "--file", "layouts.txt"]),
        "81\n81\n"
    );
    assert_eq!(sandbox.databases().len(), 1);

    let card = "ooBoooooBoooAABooooooooooooooooooooo";
    assert_eq!(sandbox.ok(&["solve", "rush-hour", card]), "B+3 A+4\n");
    for moves in [
        "B+3 A+4",
        "B+1, B+2, A+4",
        "BD3 AR4",
        "B:D3 A:R2 A:RR",
        "Solution:\n1. B+3\n2. A+4\nCost: 2",
    ] {
        assert!(
            sandbox
                .ok(&["check", "rush-hour", card, moves])
                .ends_with("2 moves, cost 2\noptimal\n"),
            "{moves}"
        );
    }
    assert!(
        sandbox
            .ok(&["check", "rush-hour", card, "B+3 A+4", "--metric", "step"])
            .contains("cost 7")
    );
    assert!(
        sandbox
            .run(&["check", "rush-hour", card, "B+4"])
            .exits(1)
            .stdout
            .starts_with("move 1 is illegal")
    );
}

#[test]
fn a_path_too_long_to_spell_is_written_as_its_end() {
    let puzzle = Puzzle::from_toml(
        "size = [8, 3]\nblocks = true\nmetric = 'piece'\nhome = 'A......./XXXXXXX./........'",
    )
    .unwrap();
    let goal = puzzle.goal("......../XXXXXXX./A.......").unwrap();
    let report = Solver::new(&Store::in_memory(), &goal)
        .unwrap()
        .solve(&puzzle.home(), Limits::default())
        .unwrap();
    assert_eq!(
        puzzle.format_route(report.outcome.route().unwrap()),
        "A:(3,1)"
    );
    for moves in ["A:(3,1)", "A:R7D2L7"] {
        let attempt = goal.attempt(&puzzle.home(), moves, None);
        assert!(attempt.reaches_goal && attempt.legal.cost() == Cost::new(1));
    }
}

#[test]
fn what_is_wrong_or_does_not_apply_is_named() {
    let sandbox = Sandbox::new();
    for (args, words) in [
        (
            "distance klotski BAAC/BAAC/DEEF/DGHF/G..J",
            "block G is broken",
        ),
        (
            "distance klotski BAKC/BAKC/DEEF/DGHF/I..J",
            "2 wide and 2 high, but the start has no such block",
        ),
        (
            "distance klotski home --goal KK??/K???/????/????/????",
            "3 cells, 2 wide and 2 high",
        ),
        (
            "distance klotski home --goal K???/????/????/????/????",
            "G or H or I or J",
        ),
        (
            "distance klotski home --goal BAAC/BAAC/DEEF/DGGF/I..J",
            "blocks differ",
        ),
        (
            "distance rush-hour BBooooBoooooAAoooooooooooooooooooooo",
            "block B at (1,1) is bent",
        ),
        (
            "distance rush-hour ooBoooooBoooAAAAooooBoooooooooooooooo",
            "expected 36 cells",
        ),
        (
            "distance rush-hour ooooooooooooBBoooooooooooooooooooooo",
            "the red car",
        ),
        (
            "distance rush-hour ooooooooooooaaoooooooooooooooooooooo",
            "a capital letter",
        ),
        ("distance klotski home --patterns A,B", "single pieces"),
        ("build klotski --patterns A,B", "single pieces"),
        ("stats klotski --patterns A,B", "single pieces"),
        ("build klotski --dry-run --ranks 2", "one process"),
        ("build klotski --compact", "single pieces"),
        ("solve klotski home --heuristic manhattan", "exact or none"),
        ("solve klotski home --metric mtm", "use step, line or piece"),
        ("solve klotski home --notation piece", "block notation"),
        (
            "stats rush-hour --from ooooooooBoooAABoxooooooooooooooooooo",
            "11 positions",
        ),
    ] {
        sandbox
            .run(&Vec::from_iter(args.split(' ')))
            .exits(2)
            .says(words);
    }
    sandbox
        .run(&[
            "solve",
            "klotski",
            "home",
            "--algorithm",
            "bfs",
            "--memory",
            "1M",
        ])
        .exits(1)
        .says("--memory");
}

#[test]
fn a_file_that_looks_like_blocks_is_told_how_it_was_read() {
    let (sandbox, file) = (Sandbox::new(), "size = [3, 2]\nhome = 'AA_/BB_'\n");
    for (switch, distance, has_note) in [
        ("", "4\n", true),
        ("blocks = false", "4\n", false),
        ("blocks = true", "2\n", false),
    ] {
        sandbox.write("p.toml", format!("{file}{switch}"));
        let run = sandbox.run(&["distance", "p.toml", "_AA/_BB"]).exits(0);
        assert_eq!(
            (
                &*run.stdout,
                run.stderr.contains("blocks = true") && run.stderr.contains("blocks = false")
            ),
            (distance, has_note)
        );
    }
}

#[test]
fn every_command_serves_blocks() {
    let sandbox = Sandbox::new();
    let levels = sandbox.ok(&[
        "scramble",
        "klotski",
        "--distance",
        "30",
        "-n",
        "5",
        "--distinct",
    ]);
    assert_eq!(
        sandbox
            .run_with_input(&["distance", "klotski"], levels)
            .stdout,
        "30\n".repeat(5)
    );
    let walks = sandbox.ok(&["scramble", "rush-hour", "--walk", "1", "-n", "3"]);
    assert!(
        sandbox
            .run_with_input(&["distance", "rush-hour"], walks)
            .exits(0)
            .stdout
            .lines()
            .all(|it| it == "0" || it == "1")
    );
    assert_eq!(
        sandbox
            .ok(&["positions", "rush-hour", "--from", HARDEST_CARD])
            .lines()
            .count(),
        2332
    );
    assert!(
        sandbox
            .ok(&["moves", "klotski", "home"])
            .lines()
            .next()
            .unwrap()
            .ends_with("\t80\toptimal")
    );
    assert_eq!(sandbox.ok(&["estimate", "rush-hour", HARDEST_CARD]), "60\n");
    assert_eq!(
        sandbox.ok(&["show", "klotski", "--after", "G:D"]),
        "BAAC/BAAC/DEEF/D_HF/IG_J\n"
    );
    assert_eq!(
        sandbox
            .ok(&["show", "klotski", "--svg", "-"])
            .matches("</text>")
            .count(),
        11
    );
    let game = sandbox.run_with_input(
        &["play", "rush-hour", "ooBoooooBoooAABooooooooooooooooooooo"],
        "B+1\nB+2\nA+4\n",
    );
    assert!(game.stdout.contains("│ A     │") && game.stdout.contains("100%, optimal"));
    sandbox.ok(&[
        "build",
        "klotski",
        "--from",
        "BAAC/BAAC/DEFG/H..I/J..K",
        "--metric",
        "step",
    ]);
    assert_eq!(
        sandbox.ok(&["verify", "klotski", "--deep"]).lines().count(),
        2
    );
    assert!(
        sandbox
            .ok(&["list", "klotski"])
            .contains("metric piece: complete table for the blocks of BAAC/BAAC/DEEF")
    );
}

#[test]
fn a_goal_on_rails_shows_only_the_red_cars_own_lane() {
    let puzzle = Puzzle::built_in("rush-hour").unwrap();
    let goal = puzzle
        .default_goal()
        .unwrap()
        .with_blocks_of(&puzzle.home())
        .unwrap();
    let shown = goal.templates().iter().map(|it| puzzle.format_position(it));
    assert_eq!(
        Vec::from_iter(shown),
        ["??????/??????/????AA/??????/??????/??????"]
    );
}

#[test]
fn any_letter_or_number_may_name_a_block() {
    let sandbox = Sandbox::new();
    let boards = ["XAAC/XAAC/DEEF/DGHF/I..J", "BXXC/BXXC/DEEF/DGHF/I..J"];
    assert_eq!(
        sandbox.ok(&["distance", "klotski", boards[0], boards[1]]),
        "81\n81\n"
    );
    sandbox
        .run(&["distance", "klotski", "BAAC/BAAC/DEEF/DGHF/IooJ"])
        .says("no empty cell");
    sandbox.write(
        "n.toml",
        "size = [3, 2]\nblocks = true\nhome = '1 1 _/22 22 _'",
    );
    assert!(
        sandbox
            .ok(&["check", "n.toml", "_ 1 1/_ 22 22", "1:L 22:L"])
            .ends_with("\noptimal\n")
    );
}

#[test]
fn a_word_that_is_no_move_is_numbered_by_moves_and_not_by_cells() {
    let (sandbox, card) = (Sandbox::new(), "ooCCooxooBooAAoBoooooooooooDDooooooo");
    for last in ["A4", "a+4", "A+99999999999"] {
        sandbox
            .run(&["check", "rush-hour", card, &format!("C-2 B-1 {last}")])
            .exits(2)
            .says("move 3:");
    }
}
