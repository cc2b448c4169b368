//! A damaged file gives the right answer or an error, and a forged one never a panic or a hang.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::Path;

use fastrand::Rng;
use slidebase::{Algorithm, Cost, ErrorKind, HeuristicKind, Limits, Result};

use crate::common::Sandbox;
use crate::format::samples;
use crate::oracle::plain::Plain;
use crate::oracle::random::{pick, seeds, shuffled};
use crate::oracle::trial::{FILE, Trial, build, one_thread, solver_by};
use crate::seal::{Parts, little_endian};

/// Truncating a file to nothing makes some file systems flush it, which is slow.
pub fn overwrite(path: &Path, bytes: &[u8]) {
    let mut file = OpenOptions::new().write(true).open(path).unwrap();
    file.write_all(bytes).unwrap();
    file.set_len(bytes.len() as u64).unwrap();
}

/// Puts each version in place of the trial's one database, and says how many were refused.
/// Every other must give all the right answers.
fn refusals(trial: &Trial, versions: impl Iterator<Item = Vec<u8>>) -> usize {
    let path = &trial.sandbox.databases()[0];
    let positions = trial.plain.positions();
    let rows: Vec<_> = (positions
        .iter()
        .map(|at| (trial.position(at), trial.distance(at))))
    .collect();
    let ask = || -> Result<()> {
        let table = trial.store().table(&trial.goal)?;
        for (position, distance) in &rows {
            assert_eq!(table.distance(position)?.map(Cost::get), *distance);
        }
        Ok(())
    };
    let errors = versions.filter_map(|bytes| {
        overwrite(path, &bytes);
        ask().err()
    });
    let name = path.file_name().unwrap().to_str().unwrap();
    errors
        .inspect(|error| {
            let message = error.to_string();
            assert_eq!(error.kind(), ErrorKind::Damaged, "{message}");
            assert!(
                message.contains(name) && !message.contains("slidebase build"),
                "{message}"
            );
        })
        .count()
}

fn built(plain: Plain) -> (Trial, Vec<u8>) {
    let trial = Trial::new(plain);
    trial.build(&[]);
    let bytes = fs::read(&trial.sandbox.databases()[0]).unwrap();
    (trial, bytes)
}

pub fn flipped(bytes: &[u8], at: usize) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes[at] ^= 1 << (at % 8);
    bytes
}

#[test]
fn a_flip_in_any_byte_is_refused_unless_it_is_in_the_padding() {
    let (trial, good) = built(Plain::flat(3, 2, "112/34_"));
    let parts = Parts::of(&good);
    let refused = refusals(&trial, (0..good.len()).map(|at| flipped(&good, at)));
    assert_eq!(refused, 40 + parts.header.len() + 8 + parts.body.len());
}

#[test]
fn a_file_of_any_other_length_is_refused() {
    let (trial, good) = built(Plain::flat(3, 2, "123/45_"));
    let cut = (0..good.len()).map(|len| good[..len].to_vec());
    assert_eq!(refusals(&trial, cut), good.len());
    let extended = [1, 8, 4096].map(|extra| [&good[..], &vec![0; extra]].concat());
    assert_eq!(refusals(&trial, extended.into_iter()), 3);
}

#[test]
fn every_block_is_checked_and_must_be_in_its_place() {
    let (trial, good) = built(Plain::cube("1234567_"));
    let flips = (0..5).map(|block| flipped(&good, 4096 + 4097 * block));
    assert_eq!(refusals(&trial, flips), 5);

    let (mut swapped, checksums) = (good.clone(), 40 + Parts::of(&good).header.len());
    swapped[4096..][..2 * 4096].rotate_left(4096);
    swapped[checksums..][..16].rotate_left(8);
    assert_eq!(refusals(&trial, [swapped].into_iter()), 1);
}

#[test]
fn commands_name_the_damage_and_build_repairs_it() {
    let (trial, good) = built(Plain::flat(3, 2, "123/45_"));
    let (_, foreign) = built(Plain::flat(3, 2, "1_3/452"));
    let (sandbox, path) = (&trial.sandbox, &trial.sandbox.databases()[0]);
    let name = path.file_name().unwrap().to_str().unwrap();
    for (bytes, cause) in [
        (Vec::new(), "empty"),
        (good[..20].to_vec(), "cut short"),
        (good[..4100].to_vec(), "found 4100"),
        (b"not a database".repeat(9), "does not start"),
        (foreign, "another table"),
        (flipped(&good, 9), "prefix"),
        (flipped(&good, 60), "header"),
        (flipped(&good, 4100), "block 0"),
    ] {
        overwrite(path, &bytes);
        for command in ["distance", "solve"] {
            let run = sandbox.run(&[command, FILE, "123/4_5"]).exits(1);
            assert_eq!(
                run.says(name).says(cause).says("slidebase build").stdout,
                ""
            );
        }
        sandbox.run(&["verify"]).exits(1);
        trial.build(&[]);
        assert!(fs::read(path).unwrap() == good, "{cause}");
    }
}

#[test]
fn verify_and_build_check_the_bytes_that_lookups_never_read() {
    let (trial, good) = built(Plain::flat(3, 2, "123/45_"));
    let path = &trial.sandbox.databases()[0];
    let padding = 40 + Parts::of(&good).header.len() + 8;
    for at in [padding, 2_000, 4_095, good.len() - 1] {
        overwrite(path, &flipped(&good, at));
        trial.sandbox.run(&["verify"]).exits(1);
        build(&trial.store(), &trial.goal);
        assert!(fs::read(path).unwrap() == good, "byte {at}");
    }
}

#[test]
fn a_damaged_pattern_stops_a_search_until_it_is_rebuilt() {
    let sandbox = Sandbox::new();
    let build = ["build", "3x3", "--patterns", "1,2,3,4/5,6,7,8"];
    let solve = ["solve", "3x3", "867/254/3_1", "--heuristic", "patterns"];
    sandbox.ok(&build);
    for path in sandbox.databases() {
        overwrite(&path, &flipped(&fs::read(&path).unwrap(), 4097));
        sandbox.run(&solve).exits(1).says("is damaged");
        sandbox.ok(&build);
        assert_eq!(sandbox.ok(&solve).split(' ').count(), 31);
        for table in sandbox.databases() {
            if Parts::of(&fs::read(&table).unwrap()).header[8] == 0 {
                fs::remove_file(table).unwrap();
            }
        }
    }
}

#[test]
fn a_newer_format_has_its_own_message_and_is_kept() {
    let (trial, good) = built(Plain::flat(3, 2, "123/45_"));
    let path = &trial.sandbox.databases()[0];
    let newer = Parts {
        version: 3,
        ..Parts::of(&good)
    }
    .sealed();
    overwrite(path, &newer);
    let error = trial.store().table(&trial.goal).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NewerFormat);
    for args in [&["distance", FILE, "home"][..], &["build", FILE]] {
        trial
            .sandbox
            .run(args)
            .exits(1)
            .says("version 3")
            .says("upgrade");
    }
    assert!(fs::read(path).unwrap() == newer);
}

#[test]
fn a_deep_check_finds_a_wrong_entry_under_valid_checksums() {
    let mut rng = Rng::with_seed(1);
    for sample in samples() {
        let trial = sample.installed();
        for path in trial.sandbox.databases() {
            let good = fs::read(&path).unwrap();
            let parts = Parts::of(&good);
            let bits = [1, 2, 8, 16, 32][usize::from(parts.header[12])];
            let bits = bits * little_endian(&parts.header[16..24]) as usize;
            for _ in 0..bits.min(6) {
                let (mut wrong, bit) = (parts.clone(), rng.usize(..bits));
                wrong.body[bit / 8] ^= 1 << (bit % 8);
                overwrite(&path, &wrong.sealed());
                trial.sandbox.ok(&["verify"]);
                trial.sandbox.run(&["verify", "--deep"]).exits(1);
            }
            overwrite(&path, &good);
        }
    }
}

fn forge(rng: &mut Rng, parts: &mut Parts) {
    let entries_end = parts.body.len().saturating_sub(80);
    // The fingerprint is spared, since any change to it is refused at once.
    let (bytes, from) = match rng.u8(..4) {
        0 => (&mut parts.header, 8),
        1 => (&mut parts.body, entries_end),
        _ => (&mut parts.body, 0),
    };
    let at = rng.usize(from..bytes.len());
    let run = at..bytes.len().min(at + pick(rng, &[1, 1, 4, 8, 200]));
    match rng.u8(..8) {
        0 => bytes.truncate(at),
        1 => bytes.insert(at, rng.u8(..)),
        2 | 3 => bytes[at] ^= 1 << rng.u8(..8),
        4 => rng.fill(&mut bytes[run]),
        _ => bytes[run].fill(pick(rng, &[0, 1, 2, 64, 253, 254, 255])),
    }
}

#[test]
fn forged_files_cause_no_panic_and_no_hang() {
    let trials: Vec<_> = samples()
        .iter()
        .map(|s| (s.installed(), s.has_patterns()))
        .collect();
    for mut rng in seeds(1_500) {
        let (trial, has_patterns) = &trials[rng.usize(..trials.len())];
        let path = pick(&mut rng, &trial.sandbox.databases());
        let good = fs::read(&path).unwrap();
        let mut parts = Parts::of(&good);
        forge(&mut rng, &mut parts);
        overwrite(&path, &parts.sealed());

        let start = shuffled(&mut rng, &trial.plain.home);
        let (position, store) = (trial.position(&start), trial.store());
        let heuristic = has_patterns.then_some(HeuristicKind::Patterns);
        for algorithm in [
            Algorithm::Lookup,
            Algorithm::AStar,
            Algorithm::IdaStar,
            Algorithm::Dfbnb,
        ] {
            let report = solver_by(&store, &trial.goal, algorithm, heuristic, &one_thread())
                .solve(&position, Limits::default().with_nodes(5_000));
            assert!(
                report
                    .err()
                    .is_none_or(|error| error.kind() == ErrorKind::Damaged)
            );
        }
        let text = trial.text(&start);
        let commands: [&[&str]; 5] = [
            &["verify", "--deep"],
            &["list"],
            &["stats", FILE, "--goal", "target"],
            &["scramble", FILE, "--goal", "target", "--seed", "1"],
            &[
                "solve",
                FILE,
                &text,
                "--goal",
                "target",
                "--count",
                "--node-limit",
                "5000",
            ],
        ];
        if let Some(args) = commands.get(rng.usize(..25)) {
            let run = trial.sandbox.run(args);
            assert!(matches!(run.code, Some(0 | 1 | 3)), "{args:?}: {run:?}");
        }
        overwrite(&path, &good);
    }
}
