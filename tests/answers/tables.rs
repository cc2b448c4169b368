//! Whole tables, from both sweeps and in every encoding.

use std::collections::BTreeSet;
use std::fs;

use slidebase::Store;

use crate::common::{Sandbox, case, read_case};
use crate::oracle::plain::{Board, Plain, Target};
use crate::oracle::random::{self, seeds};
use crate::oracle::trial::{FILE, Trial};

/// The bits for each entry of the only database, by docs/format.md.
fn entry_bits(sandbox: &Sandbox) -> u32 {
    let [path] = &sandbox.databases()[..] else {
        panic!("expected one database");
    };
    [1, 2, 8, 16, 32][usize::from(fs::read(path).unwrap()[52])]
}

#[test]
fn random_tables_equal_the_plain_solvers() {
    for mut rng in seeds(600) {
        let trial = Trial::new(random::puzzle(&mut rng, 1..=1_500));
        trial.check_table(&Store::in_memory());
    }
}

/// At this size most puzzles with cheap pieces have enough orders for the bitmap sweep.
#[test]
fn random_stored_tables_are_right_in_every_encoding() {
    let mut widths = BTreeSet::new();
    for mut rng in seeds(70) {
        let trial = Trial::new(random::puzzle(&mut rng, 700..=7_000));
        let compact = trial.plain.has_equal_costs().then_some("--compact");
        for option in ["--complete"].into_iter().chain(compact) {
            trial.build(&[option]);
            trial.check_table(&trial.store());
            trial.sandbox.ok(&["verify", "--deep"]);
            widths.insert(entry_bits(&trial.sandbox));
        }
    }
    assert_eq!(Vec::from_iter(widths), [1, 2, 8, 16, 32]);
}

#[test]
fn awkward_boards_are_right() {
    let far_apart = format!("1{}2", "_".repeat(62));
    let nearly_full = format!("_{}2", "1".repeat(62));
    // Wilson's exception: 2-connected and not bipartite, yet in six classes.
    let theta = [
        (0, 1),
        (1, 2),
        (2, 3),
        (3, 4),
        (4, 5),
        (5, 0),
        (0, 6),
        (6, 3),
    ];
    for plain in [
        Plain::flat(2, 1, "XX"),
        Plain::flat(2, 2, "____"),
        Plain::flat(1, 1, "1"),
        Plain::flat(2, 1, "1_"),
        Plain::torus(1, 5, "123__"),
        Plain::torus(2, 2, "123_"),
        Plain::torus(2, 3, "12345_"),
        Plain::flat(3, 3, "123/4X5/66_"),
        Plain::flat(3, 2, "1X2/_X_"),
        Plain::flat(3, 2, "12345_").aiming_at(&["??????"]),
        Plain::flat(3, 2, "12345_").aiming_at(&["12345_", "21345_"]),
        Plain::flat(3, 2, "12345_").aiming_at(&["12345_", "1234_5"]),
        Plain::flat(8, 8, &far_apart),
        Plain::flat(64, 1, &far_apart).costing("12", &[65_535, 65_534]),
        Plain::flat(8, 8, &nearly_full),
        Plain::new(Board::grid([4, 4, 4], true), &far_apart),
        Plain::new(Board::linked(7, &theta), "123456_"),
    ] {
        let trial = Trial::new(plain);
        trial.check_table(&trial.store());
        if trial.plain.has_equal_costs() {
            trial.build(&["--compact"]);
            trial.check_table(&trial.store());
        }
        trial.sandbox.ok(&["verify", "--deep"]);
    }
}

/// Piece 1 can make one move and piece 2 another, so the greatest distance is their sum.
#[test]
fn entries_widen_before_a_distance_meets_the_unreachable_mark() {
    for (max, bits) in [
        (254, 8),
        (255, 16),
        (65_534, 16),
        (65_535, 32),
        (65_536, 32),
    ] {
        let plain = Plain::new(Board::linked(4, &[(0, 1), (2, 3)]), "1_2_");
        let trial = Trial::new(plain.costing("12", &[1, max - 1]));
        trial.check_table(&trial.store());
        assert_eq!(trial.distances.values().max(), Some(&max));
        assert_eq!(entry_bits(&trial.sandbox), bits);
    }
}

/// Over 5,040 orders, so that a shape's bitmap has several blocks.
#[test]
fn tables_of_several_blocks_equal_the_plain_solvers() {
    for plain in [
        Plain::flat(3, 3, "112/234/56_"),
        Plain::torus(3, 3, "112/2_4/563").costing("135", &[2, 3, 2]),
        Plain::flat(4, 3, "1111/2222/333_").aiming_at(&["1111/22??/????", "333?/??22/?1??"]),
    ] {
        let trial = Trial::new(plain);
        trial.check_table(&trial.store());
    }
}

/// Three or four pieces among many that are alike or never placed, which go in the shape.
#[test]
fn random_tables_of_mostly_one_kind_equal_the_plain_solvers() {
    for mut rng in seeds(40) {
        let (width, height) = random::pick(&mut rng, &[(3, 3), (3, 3), (5, 2)]);
        let board = match rng.u8(..4) {
            0 => Board::linked(width * height, &random_links(&mut rng, width * height)),
            wrap => Board::grid([width, height, 1], wrap == 1),
        };
        let few = random::pick(&mut rng, &["1123", "1223_", "1233", "1234", "1234"]);
        let filler = random::pick(&mut rng, b"551");
        let mut home = format!("{few}_").into_bytes();
        home.resize(board.len, filler);
        let template = |_| {
            let mut template = random::shuffled(&mut rng, &home);
            let hidden = random::pick(&mut rng, &[&b""[..], b"5", b"5_", b"5_"]);
            let cells = template.iter_mut().filter(|cell| hidden.contains(cell));
            cells.for_each(|cell| *cell = b'?');
            template
        };
        let target = Target::AnyOf((0..1 + few.len() % 2).map(template).collect());
        let mut plain = Plain::new(board, std::str::from_utf8(&home).unwrap());
        plain.target = target;
        if few == "1234" && rng.bool() {
            plain.costs = plain
                .kinds()
                .into_iter()
                .map(|it| (it, rng.u64(1..=2)))
                .collect();
        }
        let trial = Trial::new(plain);
        let compact = trial.plain.has_equal_costs() && rng.bool();
        trial.build(&[if compact { "--compact" } else { "--complete" }]);
        trial.check_table(&trial.store());
        trial.sandbox.ok(&["verify", "--deep"]);
    }
}

/// Kinds are sorted by cost, so the numerous one comes first, in the middle or last.
#[test]
fn the_most_numerous_kind_may_have_any_cost() {
    for dear in ["1234", "12", "5"] {
        let plain = Plain::flat(3, 3, "123/455/55_").aiming_at(&["123/4??/???"]);
        let trial = Trial::new(plain.costing(dear, &[2; 4]));
        trial.build(&["--complete"]);
        trial.check_table(&trial.store());
        trial.sandbox.ok(&["verify", "--deep"]);
    }
}

/// A ring with two chords.
fn random_links(rng: &mut fastrand::Rng, len: usize) -> Vec<(usize, usize)> {
    let ring = (0..len).map(|cell| (cell, (cell + 1) % len));
    ring.chain([0, 1].map(|cell| (cell, rng.usize(3..len - 1))))
        .collect()
}

/// Too large for the plain solver to be quick, so the proof stands in; the tests above hold it
/// to the plain solver, and those of damaged files show that it can fail.
#[test]
fn large_tables_are_proved_and_identical_however_they_are_built() {
    let rows = [
        (Plain::flat(5, 2, "12345/6789_"), "--complete"),
        (Plain::flat(2, 5, "12/34/5_/67/89"), "--compact"),
        (
            Plain::flat(5, 2, "1234_/56789").costing("27", &[2, 3]),
            "--complete",
        ),
        (Plain::torus(3, 3, "123/456/78_"), "--compact"),
        (
            Plain::flat(4, 4, "1234/5666/6666/666_").aiming_at(&["1234/5???/????/????"]),
            "--complete",
        ),
        (Plain::flat(5, 2, "11223/456__"), "--compact"),
        (
            Plain::torus(5, 2, "11223/345__").costing("14", &[3, 2]),
            "--complete",
        ),
        (
            Plain::cube("1234567_").costing("12", &[300, 17]),
            "--complete",
        ),
    ];
    for (plain, option) in rows {
        let build = |threads: &str, portable: bool| {
            let sandbox = Sandbox::new();
            sandbox.write(FILE, plain.toml());
            let mut command = sandbox.command(&["build", FILE, option, "--threads", threads]);
            command.envs(portable.then_some(("SLIDEBASE_PORTABLE", "1")));
            assert!(command.output().unwrap().status.success());
            (fs::read(&sandbox.databases()[0]).unwrap(), sandbox)
        };
        let (bytes, sandbox) = build("1", false);
        assert!(bytes == build("3", false).0, "{}", plain.toml());
        assert!(bytes == build("2", true).0, "{}", plain.toml());
        sandbox.ok(&["verify", "--deep"]);
    }
}

#[test]
fn random_large_tables_are_proved() {
    for mut rng in seeds(12) {
        let (plain, sandbox) = (random::puzzle(&mut rng, 50_000..=400_000), Sandbox::new());
        sandbox.write(FILE, plain.toml());
        let compact = plain.has_equal_costs() && rng.bool();
        let option = if compact { "--compact" } else { "--complete" };
        for args in [&["build", FILE, option][..], &["verify", "--deep"]] {
            let run = sandbox.run(args);
            assert_eq!(run.code, Some(0), "{}{run:?}", plain.toml());
        }
    }
}

fn histogram(sandbox: &Sandbox, puzzle: &str) -> Vec<u64> {
    let stats = sandbox.run(&["stats", puzzle, "--json"]).exits(0).json();
    serde_json::from_value(stats[0]["histogram"].clone()).unwrap()
}

/// Positions by depth with the blank in a corner, as in lightln2/SlidingTilesSolver and the OEIS.
#[test]
fn small_grids_have_their_published_depths() {
    let rows: [(&[&str], &[u64]); 3] = [
        (
            &["2x3", "3x2"],
            &[
                1, 2, 3, 5, 6, 7, 10, 12, 12, 16, 23, 25, 28, 39, 44, 40, 29, 21, 18, 12, 6, 1,
            ],
        ),
        (
            &["2x4", "4x2"],
            &[
                1, 2, 3, 6, 10, 14, 19, 28, 42, 61, 85, 119, 161, 215, 293, 396, 506, 632, 788,
                985, 1194, 1414, 1664, 1884, 1999, 1958, 1770, 1463, 1076, 667, 361, 190, 88, 39,
                19, 7, 1,
            ],
        ),
        (
            &["3x3"],
            &[
                1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638,
                9529, 10878, 16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221,
                2,
            ],
        ),
    ];
    for (puzzles, depths) in rows {
        for puzzle in puzzles {
            assert_eq!(histogram(&Sandbox::new(), puzzle), depths, "{puzzle}");
        }
    }
}

#[test]
fn the_weighted_torus_has_the_costs_that_psvn_finds() {
    let count = |line: &str| line.split_once(' ').unwrap().1.parse().unwrap();
    let expected: Vec<u64> = read_case("torus-555-costs.txt")
        .lines()
        .map(count)
        .collect();
    let found = histogram(&Sandbox::new(), &case("puzzles/torus-555.toml"));
    assert_eq!(found, expected);
}
