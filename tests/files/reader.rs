//! A second reader, written from docs/format.md, that checks a whole file with the plain solver.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use pathfinding::prelude::{bfs_reach, dijkstra_all};
use xxhash_rust::xxh3::xxh3_64;

use crate::oracle::plain::{Board, Cells, Plain, Target, arrangements};
use crate::seal::{Parts, little_endian};

/// A piece that a zoned pattern does not follow. Kind `k` is the letter `a + k`.
const OTHER: u8 = b'.';

struct Bytes<'a>(&'a [u8]);

impl<'a> Bytes<'a> {
    fn take(&mut self, len: u64) -> &'a [u8] {
        self.0.split_off(..len as usize).unwrap()
    }

    fn fixed(&mut self, len: u64) -> u64 {
        little_endian(self.take(len))
    }

    fn varint(&mut self) -> u64 {
        match self.fixed(1) {
            mark @ 251.. => self.fixed(2 << (mark - 251)),
            small => small,
        }
    }

    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.varint()).map(|_| item(self)).collect()
    }
}

/// Checks every byte of a file but its three strings, and returns its role and encoding.
pub fn check_file(path: &Path) -> (u64, u64) {
    let file = fs::read(path).unwrap();
    let parts = Parts::of(&file);
    assert!(parts.version == 1 && parts.sealed() == file);

    let mut header = Bytes(&parts.header);
    let [fingerprint, role, encoding, entries, max] = [8, 4, 4, 8, 4].map(|len| header.fixed(len));
    for _ in 0..3 {
        let len = header.fixed(8);
        str::from_utf8(header.take(len)).unwrap();
    }
    let tables: Vec<_> = (0..header.fixed(8))
        .map(|_| (header.fixed(8), header.fixed(8)))
        .collect();
    assert!(header.0.is_empty() && tables.is_sorted());
    assert!(
        path.to_str()
            .unwrap()
            .ends_with(&format!("-{fingerprint:016x}.sdb"))
    );
    assert!(role > 1 || tables == [(fingerprint, 0)]);

    let bits = [1, 2, 8, 16, 32][encoding as usize];
    let mut details = Bytes(&parts.body);
    let stored = details.take((entries * bits).div_ceil(64) * 8);
    let specs = details.list(|d| d.list(|d| d.take(1)[0]));
    let histogram = details.list(|d| (d.varint(), d.varint()));
    let hardest = details.list(Bytes::varint);
    let partitions = details.list(|d| d.list(Bytes::varint));
    assert!(details.0.is_empty() && specs.len() == tables.len());
    assert_eq!(partitions.is_empty(), role != 3);

    let mut depths = Vec::new();
    for (spec, &table) in specs.iter().zip(&tables) {
        let fingerprint = xxh3_64(&[b"T", &spec[..]].concat());
        assert_eq!(table, (fingerprint, depths.len() as u64));
        depths.extend(depths_by_entry(&read_spec(spec), encoding == 0));
    }
    assert_eq!(depths.len() as u64, entries);
    let (all_ones, mut counts) = ((1 << bits) - 1, BTreeMap::new());
    for (entry, &depth) in (0..).zip(&depths) {
        let (bit, len) = (entry * bits, bits.div_ceil(8) as usize);
        let code = little_endian(&stored[bit as usize / 8..][..len]) >> (bit % 8) & all_ones;
        let expected = match encoding {
            0 => depth.unwrap() >> 1 & 1,
            1 => depth.map_or(all_ones, |depth| depth % 3),
            _ => depth.unwrap_or(all_ones),
        };
        assert_eq!(code, expected, "entry {entry} of {path:?}");
        depth.inspect(|&depth| *counts.entry(depth).or_insert(0) += 1);
    }
    assert_eq!(max, counts.keys().copied().max().unwrap_or(0));
    assert_eq!(histogram, Vec::from_iter(counts));
    let at_max = (0..entries).filter(|&e| tables.len() == 1 && depths[e as usize] == Some(max));
    assert_eq!(hardest, Vec::from_iter(at_max.take(1_000)));
    (role, encoding)
}

fn read_spec(spec: &[u8]) -> Plain {
    let mut spec = Bytes(spec);
    let [len, kinds, zoned] = [1; 3].map(|len| spec.fixed(len) as usize);
    let mut links = Vec::new();
    for cell in 0..len {
        let mask = spec.fixed(len.div_ceil(8) as u64);
        links.extend(
            (0..len)
                .filter(|to| mask >> to & 1 == 1)
                .map(|to| (cell, to)),
        );
    }
    let (mut home, mut costs) = (vec![], BTreeMap::from([(OTHER, 0)]));
    for piece in (b'a'..).take(kinds) {
        costs.insert(piece, spec.fixed(2));
        home.extend(vec![piece; spec.fixed(1) as usize]);
    }
    if zoned == 1 {
        home.resize(len - 1, OTHER);
    }
    home.resize(len, b'_');

    let mut templates = Vec::new();
    for codes in spec.0.chunks(len) {
        let letter = |&code: &u8| match code {
            0 if zoned == 0 => b'_',
            0 | 66 => OTHER,
            67 => b'?',
            _ => b'a' + code - 1,
        };
        let template: Cells = codes.iter().map(letter).collect();
        if zoned == 0 || !codes.contains(&0) {
            templates.push(template);
            continue;
        }
        for blank in (0..len).filter(|&cell| codes[cell] == 0) {
            templates.push([&template[..blank], b"_", &template[blank + 1..]].concat());
        }
    }
    Plain {
        board: Board::linked(len, &links),
        target: Target::AnyOf(templates),
        home,
        costs,
    }
}

fn around(board: &Board, cell: usize) -> impl Iterator<Item = usize> {
    (board.links.iter().filter(move |link| link.0 == cell)).map(|link| link.1)
}

/// 1 for each dark cell and 0 for each light one.
fn colours(board: &Board) -> Option<Vec<usize>> {
    let colour = |cell: usize| {
        let steps = dijkstra_all(&cell, |&at| around(board, at).map(|next| (next, 1)));
        let lowest = steps.iter().filter(|step| *step.0 < cell).min();
        lowest.map_or(0, |(_, (_, steps))| steps % 2)
    };
    let colours: Vec<usize> = (0..board.len).map(colour).collect();
    let alternate = board.links.iter().all(|&(a, b)| colours[a] != colours[b]);
    alternate.then_some(colours)
}

/// Sorts the positions by (mask, region, order), which is the order of the entries.
fn depths_by_entry(plain: &Plain, has_one_bit: bool) -> Vec<Option<u64>> {
    let (board, distances, colours) = (&plain.board, plain.distances(), colours(&plain.board));
    let order =
        |at: &Cells| -> Cells { at.iter().copied().filter(u8::is_ascii_lowercase).collect() };
    let blank = |at: &Cells| at.iter().position(|&cell| cell == b'_').unwrap();
    let occupied = |at: &Cells| -> Vec<_> {
        (0..board.len)
            .filter(|&cell| at[cell].is_ascii_lowercase())
            .collect()
    };
    let mut positions = arrangements(plain.home.clone());
    let goals: Vec<_> = positions
        .iter()
        .filter(|at| plain.is_goal(at))
        .cloned()
        .collect();

    let pieces = order(&plain.home);
    let may_halve = pieces.len() >= 2 && pieces.len() == board.len - 1 && pieces == plain.kinds();
    if let Some(colours) = colours.as_ref().filter(|_| may_halve) {
        let class = |at: &Cells| {
            let order = order(at);
            let later_and_less = |i: usize| order[i..].iter().filter(|&&p| p < order[i]).count();
            let inversions: usize = (0..order.len()).map(later_and_less).sum();
            (inversions + blank(at) + colours[blank(at)]) % 2
        };
        let classes: BTreeSet<_> = goals.iter().map(class).collect();
        positions.retain(|at| classes.contains(&class(at)));
    }

    let mut entries = BTreeMap::new();
    for at in &positions {
        let mask: u64 = occupied(at).iter().map(|cell| 1 << cell).sum();
        let free = |&cell: &usize| around(board, cell).filter(|next| mask >> next & 1 == 0);
        let region = at
            .contains(&OTHER)
            .then(|| bfs_reach(blank(at), free).min());
        let depth = distances.get(at).copied();
        entries.insert((mask, region, order(at)), depth);
        if has_one_bit {
            let colours = colours.as_ref().unwrap();
            let dark = |at| occupied(at).iter().map(|&c| colours[c] as u64).sum::<u64>();
            assert_eq!(depth.unwrap() % 2, (dark(at) + dark(&goals[0])) % 2);
        }
    }
    entries.into_values().collect()
}
