//! Seeded random puzzles, with the awkward cases made common.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::plain::is_piece;
use super::plain::{Board, Cells, Plain, Target};

/// A generator for each of `count` seeds. `SLIDEBASE_TEST_SCALE=100` tries 100 times as many.
pub fn seeds(count: u64) -> impl Iterator<Item = Rng> {
    let scale = std::env::var("SLIDEBASE_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap());
    (0..count * scale).map(move |seed| Rng::with_seed(count << 32 | seed))
}

pub fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

/// A puzzle whose number of arrangements is in `size`.
pub fn puzzle(rng: &mut Rng, size: RangeInclusive<u32>) -> Plain {
    let (board, home) = loop {
        let board = board(rng);
        let home = home(rng, board.len);
        if size.contains(&(arrangement_count(&home) as u32)) {
            break (board, home);
        }
    };
    let mut plain = Plain {
        target: target(rng, &home),
        costs: Default::default(),
        board,
        home,
    };
    let costs: &[u64] = match rng.u8(..10) {
        0..4 => &[1],
        4 => &[pick(rng, &[2, 7, 65_535])],
        5 | 6 => &[1, 2, 3],
        7 => &[2, 4, 6, 32],
        8 => &[1, 16, 17, 100, 255],
        _ => &[1, 9_000, 65_534, 65_535],
    };
    for piece in plain.kinds() {
        plain.costs.insert(piece, pick(rng, costs));
    }
    plain
}

pub fn with_one_blank(rng: &mut Rng, size: RangeInclusive<u32>) -> Plain {
    let mut puzzles = std::iter::repeat_with(|| puzzle(rng, size.clone()));
    let blanks = |plain: &Plain| plain.home.iter().filter(|&&cell| cell == b'_').count();
    puzzles.find(|plain| blanks(plain) == 1).unwrap()
}

/// A puzzle in the multi-tile metric.
pub fn pushing(rng: &mut Rng, size: RangeInclusive<u32>) -> Plain {
    loop {
        let board = Board::grid(
            [
                rng.usize(1..=5),
                rng.usize(1..=4),
                pick(rng, &[1, 1, 1, 2, 3]),
            ],
            false,
        );
        let home = home(rng, board.len);
        let has_one_blank = home.iter().filter(|&&cell| cell == b'_').count() == 1;
        if has_one_blank && board.len > 2 && size.contains(&(arrangement_count(&home) as u32)) {
            let walls =
                Vec::from_iter((0..pick(rng, &[0, 0, 1, 2])).map(|_| pick(rng, &board.links)));
            let cost = pick(rng, &[1, 1, 1, 5]);
            let costs = home
                .iter()
                .filter(|&&it| is_piece(it))
                .map(|&it| (it, cost))
                .collect();
            return Plain {
                board: board.pushing(&walls),
                target: target(rng, &home),
                costs,
                home,
            };
        }
    }
}

/// Text for `--patterns`. Some pieces may be left out.
pub fn partition(rng: &mut Rng, plain: &Plain) -> String {
    let mut kinds = plain.kinds();
    rng.shuffle(&mut kinds);
    if rng.u8(..4) == 0 {
        kinds.truncate(rng.usize(1..=kinds.len()));
    }
    let mut text = String::from(char::from(kinds[0]));
    for &piece in &kinds[1..] {
        text.extend([pick(rng, &[',', ',', '/']), char::from(piece)]);
    }
    text
}

fn board(rng: &mut Rng) -> Board {
    if rng.bool() {
        let size = [rng.usize(1..=5), rng.usize(1..=4), pick(rng, &[1, 1, 2, 3])];
        return Board::grid(size, rng.u8(..3) == 0);
    }
    let len = rng.usize(2..=12);
    let ring = (0..len).map(|cell| (cell, (cell + 1) % len));
    let tree = (1..len).map(|cell| (rng.usize(..cell), cell)).collect();
    let (mut links, extra): (Vec<_>, _) = match rng.u8(..6) {
        0 => (ring.collect(), 0),
        1 | 2 => (ring.collect(), rng.usize(1..=3)),
        3 => (tree, 0),
        4 => (tree, rng.usize(1..=len)),
        _ => (vec![(0, 1)], rng.usize(..=len)),
    };
    links.extend((0..extra).map(|_| (rng.usize(..len), rng.usize(..len))));
    links.retain(|(a, b)| a != b);
    let mut numbers: Vec<_> = (0..len).collect();
    if rng.bool() {
        rng.shuffle(&mut numbers);
    }
    let links: Vec<_> = (links.iter().map(|&(a, b)| (numbers[a], numbers[b]))).collect();
    Board::linked(len, &links)
}

fn home(rng: &mut Rng, len: usize) -> Cells {
    let blocked = pick(rng, &[0, 0, 0, 0, 1, 2]).min(len - 1);
    let most_of_it = len.saturating_sub(rng.usize(2..=4));
    let blanks = pick(rng, &[1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3, most_of_it]);
    let blanks = if rng.u8(..40) == 0 { 0 } else { blanks };
    let pieces = (len - blocked).saturating_sub(blanks).max(1);
    let mut home: Cells = if rng.bool() && pieces <= 9 {
        (b'1'..).take(pieces).collect()
    } else {
        let last = rng.u8(b'1'..=b'7');
        (0..pieces).map(|_| rng.u8(b'1'..=last)).collect()
    };
    home.resize(len - blocked, b'_');
    home.resize(len, b'X');
    rng.shuffle(&mut home);
    home
}

fn arrangement_count(home: &[u8]) -> f64 {
    let open: Vec<_> = home.iter().filter(|&&cell| cell != b'X').collect();
    let factor = |n: usize| {
        let alike = open[..n].iter().filter(|&&cell| cell == open[n - 1]);
        n as f64 / alike.count() as f64
    };
    (1..=open.len()).map(factor).product::<f64>().round()
}

/// Another arrangement with the same blocked cells.
pub fn shuffled(rng: &mut Rng, home: &[u8]) -> Cells {
    let mut open: Cells = home.iter().copied().filter(|&cell| cell != b'X').collect();
    rng.shuffle(&mut open);
    let fill = |&cell: &u8| if cell == b'X' { cell } else { open.remove(0) };
    home.iter().map(fill).collect()
}

fn target(rng: &mut Rng, home: &[u8]) -> Target {
    let mut open: Vec<_> = (0..home.len()).filter(|&c| home[c] != b'X').collect();
    let mut template = |rng: &mut Rng, masked: usize| {
        let mut template = shuffled(rng, home);
        rng.shuffle(&mut open);
        (open.iter().take(masked)).for_each(|&cell| template[cell] = b'?');
        template
    };
    let (count, most_masked) = match rng.u8(..8) {
        0..3 => (1, 0),
        3 | 4 => (1, home.len()),
        5 => (rng.usize(2..=4), 0),
        6 => (rng.usize(2..=4), home.len() / 2),
        _ => return sums(rng, home),
    };
    let templates = (0..count).map(|_| {
        let masked = rng.usize(..=most_masked);
        template(rng, masked)
    });
    Target::AnyOf(templates.collect())
}

/// Groups of cells, perhaps overlapping, that have the same sum in some position.
fn sums(rng: &mut Rng, home: &[u8]) -> Target {
    let (witness, blank) = (shuffled(rng, home), pick(rng, &[0, 3, 8]));
    let mut open: Vec<_> = (0..home.len()).filter(|&c| home[c] != b'X').collect();
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for _ in 0..8 {
        rng.shuffle(&mut open);
        groups.push(open.iter().copied().take(rng.usize(1..=3)).collect());
    }
    let value = |&cell: &usize| char::from(witness[cell]).to_digit(10).unwrap_or(blank);
    let sum = groups[0].iter().map(value).sum();
    groups.retain(|group| group.iter().map(value).sum::<u32>() == sum);
    Target::Sums { sum, blank, groups }
}
