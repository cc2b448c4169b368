//! Puzzles as a capable user of the `pathfinding` crate would write them.

use std::collections::BTreeSet;
use std::hint::black_box;

use pathfinding::prelude::{bfs, bfs_reach, dijkstra_all};

use crate::report::timed;

pub const BLANK: u8 = b'_';

pub struct Rules<const N: usize> {
    neighbours: [Vec<usize>; N],
    costs: [u32; 256],
}

impl<const N: usize> Rules<N> {
    fn new(neighbours: impl Fn(usize) -> Vec<usize>) -> Self {
        Self {
            neighbours: std::array::from_fn(neighbours),
            costs: [1; 256],
        }
    }

    pub fn square() -> Self {
        let side = N.isqrt();
        let apart =
            |a: usize, b: usize| (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side);
        Self::new(|cell| (0..N).filter(|&other| apart(cell, other) == 1).collect())
    }

    pub fn successors(&self, board: &[u8; N]) -> Vec<([u8; N], u32)> {
        let mut next = Vec::with_capacity(12);
        for blank in (0..N).filter(|&cell| board[cell] == BLANK) {
            for &from in self.neighbours[blank]
                .iter()
                .filter(|&&from| !matches!(board[from], BLANK | b'X'))
            {
                let mut after = *board;
                after.swap(from, blank);
                next.push((after, self.costs[usize::from(board[from])]));
            }
        }
        next
    }

    /// The Manhattan heuristic, from a table.
    pub fn manhattan(&self, goal: &[u8; N]) -> impl Fn(&[u8; N]) -> u32 + use<N> {
        let mut table = [[0; N]; 256];
        for piece in goal
            .iter()
            .copied()
            .filter(|piece| !matches!(*piece, BLANK | b'X'))
        {
            let around = |&cell: &usize| {
                self.neighbours[cell]
                    .iter()
                    .copied()
                    .filter(|&next| goal[next] != b'X')
            };
            for (cell, part) in table[usize::from(piece)].iter_mut().enumerate() {
                let steps = bfs(&cell, around, |&cell| goal[cell] == piece)
                    .map_or(0, |path| path.len() - 1);
                *part = steps as u32 * self.costs[usize::from(piece)];
            }
        }
        move |board| {
            board
                .iter()
                .enumerate()
                .map(|(cell, &piece)| table[usize::from(piece)][cell])
                .sum()
        }
    }
}

fn cube() -> Rules<8> {
    Rules::new(|cell| vec![cell ^ 1, cell ^ 2, cell ^ 4])
}

pub fn marbles() -> Rules<9> {
    let mut rules = Rules::new(|cell| {
        vec![
            (cell + 3) % 9,
            (cell + 6) % 9,
            cell / 3 * 3 + (cell + 1) % 3,
            cell / 3 * 3 + (cell + 2) % 3,
        ]
    });
    rules.costs[usize::from(b'R')] = 10;
    rules.costs[usize::from(b'G')] = 3;
    rules
}

/// How long `dijkstra_all` takes to find the distances that a plain `build` stores.
pub fn dijkstra_seconds() -> f64 {
    let cube = cube();
    let marbles = marbles();
    let goals = marble_goals();
    assert_eq!(goals.len(), 896);
    let value = |piece: u8| if piece == BLANK { 8 } else { piece - b'0' };
    let diagonals: Vec<_> = arrangements(*b"1234567_")
        .into_iter()
        .filter(|board| (0..4).all(|cell| value(board[cell]) + value(board[7 - cell]) == 9))
        .map(|board| (board, 0))
        .collect();
    // An extra source, one free move from every goal, stands for the goal set.
    const SOURCE: [u8; 8] = [0; 8];
    let from_set = |board: &[u8; 8]| match *board {
        SOURCE => diagonals.clone(),
        _ => cube.successors(board),
    };
    let (seconds, ()) = timed(|| {
        black_box(dijkstra_all(b"67235_14", |board| cube.successors(board)));
        black_box(dijkstra_all(&SOURCE, from_set));
        for goal in &goals {
            black_box(dijkstra_all(goal, |board| marbles.successors(board)));
        }
    });
    seconds
}

fn arrangements<const N: usize>(items: [u8; N]) -> BTreeSet<[u8; N]> {
    let swaps = |board: &[u8; N]| {
        let swapped = |cell: usize| {
            let mut next = *board;
            next.swap(0, cell);
            next
        };
        (1..N).map(swapped).collect::<Vec<_>>()
    };
    bfs_reach(items, swaps).collect()
}

/// One goal from each of the 896 classes.
fn marble_goals() -> BTreeSet<[u8; 9]> {
    let image = |goal: &[u8; 9], symmetry: usize| {
        std::array::from_fn(|cell| {
            let (row, column) = if symmetry & 1 == 0 {
                (cell / 3, cell % 3)
            } else {
                (cell % 3, cell / 3)
            };
            let turned = |at: usize, flip: usize, shift: usize| (at * (1 + (flip & 1)) + shift) % 3;
            goal[3 * turned(row, symmetry >> 1, symmetry / 8)
                + turned(column, symmetry >> 2, symmetry / 24)]
        })
    };
    let goals = [b"RRGGBB___", b"RRGGBB__X", b"RRGGBB_XX", b"RRGGBBXXX"]
        .into_iter()
        .flat_map(|items| arrangements(*items));
    goals
        .filter_map(|goal| (0..72).map(|symmetry| image(&goal, symmetry)).min())
        .collect()
}
