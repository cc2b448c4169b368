//! Million nodes a second for each algorithm, beside the `pathfinding` crate.

use std::cell::Cell;
use std::fs;
use std::time::Instant;

use pathfinding::prelude::{astar, bfs, idastar};
use slidebase::Algorithm::{AStar, Bfs, Dfbnb, Dfid, IdaStar};
use slidebase::{
    Algorithm, Context, HeuristicKind, Limits, Method, Outcome, Position, Puzzle, Solver, Store,
};

use crate::instances::case;
use crate::peer::{self, Rules};
use crate::report::{median, three_digits, timed};
use crate::seeded;

pub const COLUMNS: [&str; 4] = ["search", "ours", "`pathfinding`", "times as fast"];

/// A start and a goal.
type Pair<const N: usize> = [[u8; N]; 2];

/// One side's searches of all pairs.
#[derive(Default)]
struct Pass {
    seconds: f64,
    nodes: u64,
    answers: Vec<u64>,
}

pub fn run() {
    let cases = fs::read_to_string(case("marbles.tsv")).unwrap();
    let pair = |row: &str| {
        let mut boards = row.split('\t').map(|board| board.replace('/', ""));
        [(); 2].map(|()| boards.next().unwrap().as_bytes().try_into().unwrap())
    };
    let pairs: Vec<_> = cases.lines().skip(1).map(pair).collect();
    let marbles = Puzzle::built_in("marbles").unwrap();
    for algorithm in [Bfs, Dfid, AStar, IdaStar, Dfbnb] {
        compare("marbles", &marbles, &peer::marbles(), &pairs, algorithm);
    }
    compare_on_square(*b"12345678_", 40, 1001, &[Bfs, AStar, IdaStar]);
    compare_on_square(*b"ABCDEFGHIJKLMNO_", 10, 50, &[AStar, IdaStar]);
}

fn compare_on_square<const N: usize>(
    home: [u8; N],
    count: usize,
    moves: usize,
    algorithms: &[Algorithm],
) {
    let side = N.isqrt();
    let toml = format!("size = [{side}, {side}]\nhome = {:?}", text(&home));
    let puzzle = Puzzle::from_toml(&toml).unwrap();
    let starts = seeded::walks(home, moves).take(count);
    let pairs: Vec<_> = starts.map(|start| [start, home]).collect();
    let name = format!("{side}x{side}");
    for &algorithm in algorithms {
        compare(&name, &puzzle, &Rules::square(), &pairs, algorithm);
    }
}

fn compare<const N: usize>(
    name: &str,
    puzzle: &Puzzle,
    rules: &Rules<N>,
    pairs: &[Pair<N>],
    algorithm: Algorithm,
) {
    let (store, context) = (Store::in_memory(), Context::new().with_threads(1));
    let prepare = |[start, goal]: &Pair<N>| {
        let goal = puzzle.goal(text(goal)).unwrap();
        let method = Method::new(Some(algorithm), Some(HeuristicKind::Manhattan));
        let solver = Solver::with_method(&store, &goal, method, &context);
        let start = puzzle.position(text(start)).unwrap();
        // A first call opens the databases.
        solver
            .solve(&start, Limits::default().with_nodes(0))
            .unwrap();
        (solver, start)
    };
    let solvers: Vec<_> = pairs.iter().map(prepare).collect();

    // The two sides take turns, so that drift hits both alike.
    let mut ours = Vec::new();
    let mut theirs = Vec::new();
    let started = Instant::now();
    while ours.len() < 3 || started.elapsed().as_secs() < 2 {
        ours.push(our_pass(algorithm, &solvers));
        theirs.extend(peer_pass(algorithm, rules, pairs));
    }
    let seconds = |passes: &[Pass]| median(passes.iter().map(|pass| pass.seconds).collect());
    let rate = |passes: &[Pass]| three_digits(passes[0].nodes as f64 / seconds(passes) / 1e6);
    print!("| {name} {algorithm:?} | {} M nodes/s |", rate(&ours));
    let Some(peer) = theirs.first() else {
        return println!(" | |");
    };
    assert_eq!(ours[0].answers, peer.answers, "{name} {algorithm:?}");
    let lead = three_digits(seconds(&theirs) / seconds(&ours));
    println!(" {} M nodes/s | {lead} |", rate(&theirs));
}

fn our_pass(algorithm: Algorithm, solvers: &[(Solver, Position)]) -> Pass {
    let mut pass = Pass::default();
    for (solver, start) in solvers {
        let (seconds, report) = timed(|| solver.solve(start, Limits::default()).unwrap());
        pass.seconds += seconds;
        pass.nodes += report.generated;
        pass.answers.push(match report.outcome {
            Outcome::Solved(route) if algorithm == Bfs => route.moves().len() as u64,
            Outcome::Solved(route) => route.cost().get(),
            other => panic!("{other:?}"),
        });
    }
    pass
}

/// `None` for the algorithms that are not compared.
fn peer_pass<const N: usize>(
    algorithm: Algorithm,
    rules: &Rules<N>,
    pairs: &[Pair<N>],
) -> Option<Pass> {
    let nodes = Cell::new(0);
    let successors = |board: &[u8; N]| {
        let next = rules.successors(board);
        // As in our own count, the move that undoes the last is not a node.
        nodes.set(nodes.get() + next.len() as u64 - 1);
        next
    };
    let neighbours = |board: &[u8; N]| successors(board).into_iter().map(|next| next.0);
    let mut pass = Pass::default();
    for [start, goal] in pairs {
        let estimate = rules.manhattan(goal);
        let is_goal = |board: &[u8; N]| board == goal;
        let (seconds, answer) = timed(|| match algorithm {
            Bfs => Some(bfs(start, neighbours, is_goal).unwrap().len() as u32 - 1),
            AStar => Some(astar(start, successors, estimate, is_goal).unwrap().1),
            IdaStar => Some(idastar(start, successors, estimate, is_goal).unwrap().1),
            _ => None,
        });
        pass.seconds += seconds;
        pass.answers.push(answer?.into());
    }
    pass.nodes = nodes.get();
    Some(pass)
}

fn text(board: &[u8]) -> &str {
    str::from_utf8(board).unwrap()
}
