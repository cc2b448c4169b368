//! Nodes a second for each algorithm, beside the `pathfinding` crate on the same positions.

use std::cell::Cell;
use std::time::Instant;

use pathfinding::prelude::{astar, bfs, idastar};
use slidebase::Algorithm::{AStar, Bfs, Dfbnb, Dfid, IdaStar};
use slidebase::{Algorithm, HeuristicKind, Limits, Outcome, Puzzle, Solver, Store};

use crate::harness::{Bench, case, median, note, ratio, seconds};
use crate::peer::{self, Rules};

pub fn run(bench: &Bench) {
    let table = std::fs::read_to_string(case("marbles.tsv")).unwrap();
    let rows = table.lines().skip(1).map(|line| line.replace('/', ""));
    let pairs: Vec<_> = rows
        .map(|row| (row[..9].to_owned(), row[10..19].to_owned()))
        .collect();
    compare(
        bench,
        "marbles",
        &peer::marbles(),
        &pairs,
        &[Bfs, Dfid, AStar, IdaStar, Dfbnb],
    );

    let scrambles = bench
        .slidebase(&["scramble", "3x3", "--number", "40", "--seed", "1"])
        .text();
    let pairs: Vec<_> = scrambles
        .lines()
        .map(|line| (line.replace(['/', ' '], ""), "12345678_".to_owned()))
        .collect();
    compare(
        bench,
        "3x3",
        &Rules::<9>::square(),
        &pairs,
        &[Bfs, AStar, IdaStar],
    );

    let (home, mut random, rules) = (
        *b"ABCDEFGHIJKLMNO_",
        fastrand::Rng::with_seed(1),
        Rules::<16>::square(),
    );
    let mut walk = || {
        (0..200).fold(home, |board, _| {
            random.choice(rules.successors(&board)).unwrap().0
        })
    };
    let text = |board: [u8; 16]| String::from_utf8(board.to_vec()).unwrap();
    let pairs: Vec<_> = (0..10).map(|_| (text(walk()), text(home))).collect();
    let file = bench.write(
        "fifteen.toml",
        &format!("size = [4, 4]\nhome = {:?}", text(home)),
    );
    compare(bench, &file, &rules, &pairs, &[AStar, IdaStar]);
}

fn compare<const N: usize>(
    bench: &Bench,
    name: &str,
    rules: &Rules<N>,
    pairs: &[(String, String)],
    algorithms: &[Algorithm],
) {
    let (store, puzzle) = (
        Store::at(bench.folder()).with_threads(1),
        Puzzle::open(name).unwrap(),
    );
    let name = name.rsplit('/').next().unwrap();
    for &algorithm in algorithms {
        let prepare = |(start, goal): &(String, String)| {
            let solver = Solver::using(
                &store,
                &puzzle.goal(goal).unwrap(),
                Some(algorithm),
                Some(HeuristicKind::Manhattan),
            );
            (solver.unwrap(), puzzle.position(start).unwrap())
        };
        let solvers: Vec<_> = pairs.iter().map(prepare).collect();
        let solve_all = || {
            solvers
                .iter()
                .map(|(solver, start)| solver.solve(start, Limits::default()).unwrap())
                .collect::<Vec<_>>()
        };
        // The two sides take turns, so that drift hits both alike.
        let (started, mut ours, mut theirs) = (Instant::now(), Vec::new(), Vec::new());
        while ours.len() < 3 || started.elapsed().as_secs() < 3 {
            ours.push(seconds(solve_all));
            theirs.push(peer_run(algorithm, rules, pairs));
        }
        let (time, reports) = median(ours, |run| run.0);
        let size = |outcome: &Outcome| match outcome {
            Outcome::Solved(route) if algorithm == Bfs => route.moves().len() as u32,
            Outcome::Solved(route) => route.cost().get() as u32,
            other => panic!("{other:?}"),
        };
        let nodes: u64 = reports.iter().map(|report| report.generated).sum();
        let theirs = theirs
            .into_iter()
            .collect::<Option<Vec<_>>>()
            .map(|runs| median(runs, |run| run.0));
        let what = format!("{name} {algorithm:?}");
        ratio(
            &format!("{what}, time for all positions"),
            time * 1e3,
            "ms",
            theirs.as_ref().map(|run| run.0 * 1e3),
            0.2,
        );
        let rate = nodes as f64 / time / 1e6;
        let Some((time, nodes, answers)) = theirs else {
            note("  million nodes a second", rate, "");
            continue;
        };
        assert_eq!(
            answers,
            reports
                .iter()
                .map(|report| size(&report.outcome))
                .collect::<Vec<_>>()
        );
        let their_rate = nodes as f64 / time / 1e6;
        note(
            "  million nodes a second",
            rate,
            &format!("      {:.1} times their {their_rate:.1}", rate / their_rate),
        );
    }
}

/// The seconds taken, the nodes generated and the answers. As in our own count, the move that
/// undoes the last is not a node.
fn peer_run<const N: usize>(
    algorithm: Algorithm,
    rules: &Rules<N>,
    pairs: &[(String, String)],
) -> Option<(f64, u64, Vec<u32>)> {
    let nodes = Cell::new(0);
    let successors = |board: &[u8; N]| {
        let next = rules.successors(board);
        nodes.set(nodes.get() + next.len() as u64 - 1);
        next
    };
    let (mut total, mut answers) = (0.0, Vec::new());
    for (start, goal) in pairs {
        let [start, goal]: [[u8; N]; 2] =
            [start, goal].map(|text| text.as_bytes().try_into().unwrap());
        let (estimate, is_goal) = (rules.manhattan(&goal), |board: &[u8; N]| *board == goal);
        let (time, answer) = seconds(|| match algorithm {
            Bfs => Some(
                bfs(
                    &start,
                    |board| successors(board).into_iter().map(|next| next.0),
                    is_goal,
                )?
                .len() as u32
                    - 1,
            ),
            AStar => Some(astar(&start, successors, estimate, is_goal)?.1),
            IdaStar => Some(idastar(&start, successors, estimate, is_goal)?.1),
            _ => None,
        });
        total += time;
        answers.push(answer?);
    }
    Some((total, nodes.get(), answers))
}
