//! Builds of every sort that ranks can share or a checkpoint can hold.

use std::fs;

use fastrand::Rng;
use slidebase::{Context, Goal, Plan, Puzzle, Request, Store};

use super::plain::{Board, Plain};
use super::random::{self, pick, seeds};
use crate::common::Sandbox;

#[derive(Clone, Debug)]
pub struct Build {
    toml: String,
    /// `--complete`, `--compact` or `--patterns=...`.
    option: String,
}

/// Each database's name and bytes.
pub type Files = Vec<(String, Vec<u8>)>;

impl Build {
    pub fn new(plain: &Plain, option: &str) -> Self {
        Self {
            toml: plain.toml(),
            option: option.into(),
        }
    }

    /// One for each way to cut a table, and to encode it.
    pub fn chosen() -> Vec<Self> {
        let first_row = || Plain::flat(4, 3, "1234/5555/555_").aiming_at(&["1234/????/????"]);
        let ring = (0..10).map(|cell| (cell, (cell + 1) % 10));
        let halved = Board::linked(11, &Vec::from_iter(ring.chain([(1, 10), (10, 5), (0, 5)])));
        vec![
            Self::new(&Plain::flat(3, 3, "12345678_"), "--complete"),
            Self::new(&Plain::flat(5, 2, "112233456_"), "--compact"),
            Self::new(
                &Plain::torus(5, 2, "112233456_").costing("14", &[2, 3]),
                "--complete",
            ),
            Self::new(&Plain::torus(3, 3, "1234567__"), "--compact"),
            Self::new(&Plain::new(halved, "123456789A_"), "--compact"),
            Self::new(
                &Plain::flat(4, 3, "123456789AB_"),
                "--patterns=1,2,5,6,9/3,4,7,8",
            ),
            Self::new(&first_row(), "--compact"),
            Self::new(&first_row().pushing(), "--complete"),
            Self::new(&Plain::flat(2, 5, "112345678_").pushing(), "--compact"),
            Self::new(&first_row().costing("12", &[2, 2]), "--complete"),
            Self::new(
                &Plain::flat(2, 4, "1234567_").costing("1234567", &[9, 16, 15, 14, 13, 12, 11]),
                "--complete",
            ),
            Self::new(
                &Plain::flat(3, 3, "1122334__").costing("12", &[40, 7]),
                "--complete",
            ),
        ]
    }

    pub fn random(count: u64) -> impl Iterator<Item = (Self, Rng)> {
        seeds(count).map(|mut rng| {
            let mut plain = random::puzzle(&mut rng, 5_000..=400_000);
            // High costs would leave most of them to the queue sweep.
            let most = pick(&mut rng, &[1, 1, 1, 3]);
            (plain.costs.values_mut()).for_each(|cost| *cost = rng.u64(1..=most));
            let option = match rng.u8(..4) {
                0 => format!("--patterns={}", random::partition(&mut rng, &plain)),
                1 if plain.has_equal_costs() => "--compact".into(),
                _ => "--complete".into(),
            };
            (Self::new(&plain, &option), rng)
        })
    }

    /// A folder with the puzzle's file in it.
    pub fn sandbox(&self) -> Sandbox {
        let sandbox = Sandbox::new();
        sandbox.write("trial.toml", &self.toml);
        sandbox
    }

    pub fn args(&self) -> [&str; 5] {
        ["build", "trial.toml", "--goal", "target", &self.option]
    }

    pub fn plan(&self, sandbox: &Sandbox, context: &Context) -> Plan {
        let puzzle = Puzzle::open(sandbox.path().join("trial.toml").to_str().unwrap()).unwrap();
        let goal: Goal = puzzle.goal("target").unwrap();
        let request = match self.option.split_once('=') {
            Some((_, text)) => Request::Patterns(vec![puzzle.partition(text).unwrap()]),
            None if self.option == "--compact" => Request::Compact,
            None => Request::Complete,
        };
        Plan::new(&Store::at(sandbox.db_dir()), &goal, &request, context).unwrap()
    }

    /// What one process writes, undisturbed.
    pub fn expected(&self) -> Files {
        let sandbox = self.sandbox();
        sandbox.ok(&self.args());
        files_in(&sandbox)
    }
}

/// Everything in the database folder, so that a leftover shows as a difference.
pub fn files_in(sandbox: &Sandbox) -> Files {
    let entries = fs::read_dir(sandbox.db_dir()).unwrap().map(Result::unwrap);
    let read = |it: fs::DirEntry| {
        (
            it.file_name().into_string().unwrap(),
            fs::read(it.path()).unwrap(),
        )
    };
    let mut files = Vec::from_iter(entries.map(read));
    files.sort();
    files
}
