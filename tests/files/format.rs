//! Version 1 files must keep answering, and new files must be as docs/format.md says.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use slidebase::{Heuristic, HeuristicKind};

use crate::common::Sandbox;
use crate::oracle::plain::Plain;
use crate::oracle::random::{self, seeds};
use crate::oracle::trial::{FILE, Trial};
use crate::reader::check_file;

/// A folder in tests/format-v1, and how its files were built.
pub struct Sample {
    pub name: &'static str,
    pub plain: Plain,
    option: &'static str,
}

pub fn samples() -> Vec<Sample> {
    let tiles = || Plain::flat(3, 2, "123/45_");
    let alike = || Plain::torus(3, 2, "112/3__");
    [
        ("1-bit", tiles(), "--compact"),
        (
            "2-bit",
            Plain::flat(3, 2, "1X2/34_").aiming_at(&["?X1/???", "2X?/??_"]),
            "--compact",
        ),
        ("8-bit", tiles(), "--complete"),
        (
            "16-bit",
            alike().costing("123", &[200, 2, 600]),
            "--complete",
        ),
        (
            "32-bit",
            alike().costing("123", &[65_535, 1, 9]),
            "--complete",
        ),
        ("zoned-patterns", tiles(), "--patterns=1,2/3,4,5"),
        (
            "weighted-patterns",
            alike().costing("123", &[2, 4, 6]),
            "--patterns=1,3/2",
        ),
        (
            "every-goal",
            Plain::flat(2, 2, "12/__").costing("2", &[3]),
            "--complete",
        ),
    ]
    .map(|(name, plain, option)| Sample {
        name,
        plain,
        option,
    })
    .into()
}

impl Sample {
    fn folder(&self) -> PathBuf {
        let all = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-v1");
        all.join(self.name)
    }

    fn trial(&self) -> Trial {
        let build = if self.name == "every-goal" {
            self.name
        } else {
            "target"
        };
        let toml = self
            .plain
            .toml()
            .replace("\"target\"", &format!("{build:?}"));
        Trial::with_file(self.plain.clone(), &toml)
    }

    /// A trial with a copy of the files.
    pub fn installed(&self) -> Trial {
        let trial = self.trial();
        copy_files(&self.folder().join("db"), &trial.sandbox.db_dir());
        trial
    }

    pub fn has_patterns(&self) -> bool {
        self.option.starts_with("--patterns")
    }
}

fn copy_files(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for file in fs::read_dir(from).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), to.join(file.file_name())).unwrap();
    }
}

#[test]
#[ignore = "writes to the source tree; run it after adding a sample"]
fn write_missing_samples() {
    for sample in samples().iter().filter(|sample| !sample.folder().exists()) {
        let trial = sample.trial();
        trial.build(&[sample.option]);
        copy_files(&trial.sandbox.db_dir(), &sample.folder().join("db"));
        fs::write(sample.folder().join(FILE), trial.sandbox.read(FILE)).unwrap();
    }
}

#[test]
fn version_1_files_answer_without_being_rebuilt() {
    for sample in samples() {
        let trial = sample.installed();
        let contents = || Vec::from_iter(trial.sandbox.databases().iter().flat_map(fs::read));
        let before = contents();
        if sample.has_patterns() {
            let heuristic = Heuristic::new(&trial.store(), &trial.goal, HeuristicKind::Patterns);
            let heuristic = heuristic.unwrap();
            for (at, &distance) in &trial.distances {
                let bound = heuristic.lower_bound(&trial.position(at)).unwrap();
                assert!((distance.min(1)..=distance).contains(&bound.unwrap().get()));
            }
        } else {
            trial.check_table(&trial.store());
        }
        trial.sandbox.ok(&["verify", "--deep"]);
        let built = trial.sandbox.run(&["build", FILE, sample.option, "--json"]);
        assert!(
            built
                .exits(0)
                .json()
                .iter()
                .all(|file| file["new"] == false)
        );
        assert!(contents() == before, "{}", sample.name);
    }
}

#[test]
fn the_samples_cover_the_documented_format() {
    let files = samples()
        .into_iter()
        .flat_map(|sample| fs::read_dir(sample.folder().join("db")).unwrap());
    let (roles, encodings): (BTreeSet<_>, BTreeSet<_>) =
        files.map(|file| check_file(&file.unwrap().path())).unzip();
    assert_eq!(Vec::from_iter(roles), [0, 1, 2, 3]);
    assert_eq!(Vec::from_iter(encodings), [0, 1, 2, 3, 4]);
}

#[test]
fn new_files_follow_the_documented_format() {
    for mut rng in seeds(65) {
        let trial = Trial::new(random::puzzle(&mut rng, 2..=5_040));
        let compact = trial.plain.has_equal_costs() && rng.bool();
        trial.build(&[if compact { "--compact" } else { "--complete" }]);
        trial.build(&["--patterns", &random::partition(&mut rng, &trial.plain)]);
        for path in trial.sandbox.databases() {
            check_file(&path);
        }
    }
}

/// Goals are folded before they are named, so a change in folding would orphan users' files.
#[test]
fn the_built_in_puzzles_keep_their_file_names() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["build", "minus-cube", "marbles", "4x2", "2x4"]);
    let paths = sandbox.databases();
    let names: Vec<_> = paths
        .iter()
        .flat_map(|path| path.file_name()?.to_str())
        .collect();
    assert_eq!(
        names,
        [
            "2x4-93cc8f0a16721b6d.sdb",
            "marbles-c82a034fb470edd2.sdb",
            "minus-cube-7123ba9d9a9ef40d.sdb",
            "minus-cube-c0930a2e4e330c65.sdb"
        ]
    );
}
