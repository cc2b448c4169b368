//! Positions drawn without the library, so that a seed means the same at every commit.

use fastrand::Rng;

use crate::peer::{BLANK, Rules};

/// Where random walks from `home` end. No move undoes the last.
pub fn walks<const N: usize>(home: [u8; N], moves: usize) -> impl Iterator<Item = [u8; N]> {
    let rules = Rules::square();
    let mut random = Rng::with_seed(1);
    std::iter::repeat_with(move || {
        let mut previous = home;
        let mut board = home;
        for _ in 0..moves {
            let mut onward = rules.successors(&board);
            onward.retain(|(next, _)| *next != previous);
            previous = board;
            board = random.choice(onward).unwrap().0;
        }
        board
    })
}

/// Walks from `blank-first`, as tile numbers.
pub fn numbered<const N: usize>(moves: usize) -> impl Iterator<Item = Vec<u64>> {
    let home: [u8; N] = std::array::from_fn(|cell| if cell == 0 { BLANK } else { cell as u8 });
    let number = |tile: u8| if tile == BLANK { 0 } else { u64::from(tile) };
    walks(home, moves).map(move |board| board.map(number).to_vec())
}

pub fn cube_position(random: &mut Rng) -> String {
    let mut cells = *b"1234567_";
    random.shuffle(&mut cells);
    let [a, b, c, d, e, f, g, h] = cells.map(char::from);
    format!("{a} {b}/{c} {d}/{e} {f}/{g} {h}")
}

/// A start and a goal that share 0 to 2 blocked cells, anywhere.
pub fn marbles_pair(random: &mut Rng) -> String {
    let mut start = *[b"RRGGBB___", b"RRGGBB__X", b"RRGGBB_XX"][random.usize(..3)];
    random.shuffle(&mut start);
    let mut rest: Vec<u8> = start.into_iter().filter(|&cell| cell != b'X').collect();
    random.shuffle(&mut rest);
    let goal = start.map(|cell| if cell == b'X' { cell } else { rest.remove(0) });
    let text = |cells: [u8; 9]| {
        let rows: Vec<_> = cells.chunks(3).map(String::from_utf8_lossy).collect();
        rows.join("/")
    };
    format!("{} -> {}", text(start), text(goal))
}
