//! Boards of up to 64 cells and 34 kinds, from starts near enough for the plain solver.

use fastrand::Rng;
use pathfinding::prelude::dijkstra;
use slidebase::{Algorithm, HeuristicKind, Limits, Outcome, Puzzle, Store};

use crate::oracle::plain::{Board, Cells, Plain, Target};
use crate::oracle::random::{pick, seeds};
use crate::oracle::trial::{one_thread, slides, solver_by};

const NAMES: &[u8] = b"123456789ABCDEFGHIJKLMNOPQRSTUVWYZ";

fn large_puzzle(rng: &mut Rng) -> Plain {
    let sizes = [
        [4, 4, 1],
        [17, 1, 1],
        [7, 3, 1],
        [5, 5, 1],
        [3, 3, 3],
        [11, 3, 1],
        [8, 8, 1],
        [4, 4, 4],
    ];
    let board = Board::grid(pick(rng, &sizes), rng.u8(..4) == 0);
    let kinds = pick(rng, &[2, 7, 15, 16, 17, NAMES.len()]);
    let (blanks, blocked) = (pick(rng, &[1, 1, 1, 2]), pick(rng, &[0, 0, 2]));
    let mut home: Cells = NAMES[..kinds]
        .iter()
        .copied()
        .cycle()
        .take(board.len - blanks - blocked)
        .collect();
    home.resize(board.len - blocked, b'_');
    home.resize(board.len, b'X');
    rng.shuffle(&mut home);
    let mut plain = Plain::new(board, str::from_utf8(&home).unwrap());
    if rng.u8(..3) == 0 {
        let mask = |&cell: &u8| if rng.u8(..5) == 0 { b'?' } else { cell };
        plain.target = Target::AnyOf(vec![home.iter().map(mask).collect()]);
    }
    let costs = pick(rng, &[&[1][..], &[1], &[2, 3], &[50_000, 65_535]]);
    for piece in plain.kinds() {
        plain.costs.insert(piece, pick(rng, costs));
    }
    plain
}

#[test]
fn short_routes_on_large_boards_are_optimal() {
    for mut rng in seeds(30) {
        let plain = large_puzzle(&mut rng);
        let (toml, mut start) = (plain.toml(), plain.home.clone());
        for _ in 0..6 {
            start = rng
                .choice(plain.moves(&start))
                .map_or(start, |(_, next, _)| next);
        }
        let successors = |at: &Cells| {
            plain
                .moves(at)
                .into_iter()
                .map(|(_, next, cost)| (next, cost))
        };
        let (_, distance) = dijkstra(&start, successors, |at| plain.is_goal(at)).unwrap();

        let puzzle = Puzzle::from_toml(&toml).unwrap();
        let (goal, text) = (puzzle.goal("target").unwrap(), plain.board.text(&start));
        // So little memory keeps the patterns small.
        let (store, context) = (Store::in_memory(), one_thread().with_memory(1 << 20));
        for heuristic in [HeuristicKind::Patterns, HeuristicKind::Manhattan] {
            for algorithm in [Algorithm::AStar, Algorithm::IdaStar] {
                let report = solver_by(&store, &goal, algorithm, Some(heuristic), &context)
                    .solve(&puzzle.position(&text).unwrap(), Limits::default());
                let context = format!("{algorithm:?} with {heuristic:?} from {text}\n{toml}");
                let Ok(Outcome::Solved(route)) = report.clone().map(|report| report.outcome) else {
                    panic!("{report:?}: {context}");
                };
                assert_eq!(plain.replay(&start, &slides(&route)), distance, "{context}");
            }
        }
    }
}
