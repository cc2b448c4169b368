//! Running jobs on every side in shuffled rounds, and checking that the sides agree.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::report::{self, Figure, median};
use crate::side::{Side, Usage};

/// Our binary, then the other commit's if there is one.
pub struct Bench {
    pub sides: Vec<Side>,
}

#[derive(Clone, Copy, Debug)]
pub enum Job<'a> {
    /// A command that prints answers, with the databases as they are.
    Query(&'a [&'a str]),
    /// The same, with the databases out of the page cache.
    ColdQuery(&'a [&'a str]),
    /// The same, with nothing built.
    FirstQuery(&'a [&'a str]),
    /// `build` with these arguments, into an empty folder.
    Build(&'a [&'a str]),
    Version,
    /// `wc -w` on this file.
    CountWords(&'a str),
}

impl Job<'_> {
    /// What it used, and its answers if it has any.
    fn run(self, side: &Side) -> (Usage, String) {
        match self {
            Self::FirstQuery(_) | Self::Build(_) => side.remove_databases(),
            Self::ColdQuery(_) => side.evict_databases(),
            _ => {}
        }
        match self {
            Self::Query(args) | Self::ColdQuery(args) | Self::FirstQuery(args) => {
                side.slidebase(args)
            }
            Self::Build(args) => {
                let (usage, files) = side.slidebase(&[&["build", "--json"], args].concat());
                let sync_of = |file| json(file)["sync_seconds"].as_f64();
                let sync = files.lines().filter_map(sync_of).sum();
                (Usage { sync, ..usage }, String::new())
            }
            Self::Version => (side.slidebase(&["--version"]).0, String::new()),
            Self::CountWords(file) => {
                side.time(Command::new("wc").args(["-w", file]).env("LC_ALL", "C"))
            }
        }
    }
}

/// One job's runs on each side, and the answers that they all gave.
pub struct Runs {
    by_side: Vec<Vec<Usage>>,
    answers: Option<String>,
}

impl Runs {
    pub fn median(&self, measure: impl Fn(&Usage) -> f64) -> Figure {
        let of_side = |runs: &Vec<Usage>| median(runs.iter().map(&measure).collect());
        Figure(self.by_side.iter().map(of_side).collect())
    }

    pub fn wall(&self) -> Figure {
        self.median(|usage| usage.wall)
    }

    pub fn cpu(&self) -> Figure {
        self.median(|usage| usage.cpu)
    }

    pub fn costs(&self) -> Vec<u64> {
        self.answers().map(|line| line.parse().unwrap()).collect()
    }

    pub fn answers(&self) -> impl Iterator<Item = &str> {
        self.answers.iter().flat_map(|answers| answers.lines())
    }
}

impl Bench {
    pub fn new(theirs: Option<PathBuf>) -> Self {
        let mut sides = vec![Side::new(Path::new(env!("CARGO_BIN_EXE_slidebase")))];
        sides.extend(theirs.as_deref().map(Side::new));
        Self { sides }
    }

    /// Writes an input for all sides, and gives its path.
    pub fn write(&self, name: &str, text: &str) -> String {
        let path = self.sides[0].path(name);
        fs::write(&path, text).unwrap();
        path.to_str().unwrap().to_owned()
    }

    /// Each round runs every job on every side, so that drift hits all alike. The order is
    /// shuffled, since a virtual machine's host takes freed pages back on a timer, and the next
    /// run then pays for them.
    pub fn race<const N: usize>(&self, rounds: usize, jobs: [Job; N]) -> [Runs; N] {
        let mut results = jobs.map(|_| Runs {
            by_side: self.sides.iter().map(|_| Vec::new()).collect(),
            answers: None,
        });
        let mut turns: Vec<_> = (0..self.sides.len())
            .flat_map(|side| (0..N).map(move |job| (side, job)))
            .collect();
        for _ in 0..rounds {
            fastrand::shuffle(&mut turns);
            for &(side, job) in &turns {
                let (usage, answers) = jobs[job].run(&self.sides[side]);
                let runs = &mut results[job];
                if let Some(earlier) = &runs.answers {
                    assert_agree(jobs[job], earlier, &answers);
                }
                runs.answers = Some(answers);
                runs.by_side[side].push(usage);
            }
        }
        results
    }

    /// Prints a build's peak memory and disk, and whether the sides wrote the same bytes.
    pub fn report_space(&self, build: &Runs) {
        let memory = build.median(|usage| usage.megabytes);
        report::row("its peak memory", &memory, "MB");
        let files: Vec<_> = self.sides.iter().map(Side::databases).collect();
        let megabytes = |path: &PathBuf| path.metadata().unwrap().len() as f64 / 1e6;
        let total = |paths: &Vec<PathBuf>| paths.iter().map(megabytes).sum();
        let disk = Figure(files.iter().map(total).collect());
        let remark = match &files[..] {
            [ours, theirs] => compare_files(ours, theirs),
            _ => String::new(),
        };
        report::row_with_remark("its disk", &disk, "MB", &remark);
    }
}

fn assert_agree(job: Job, earlier: &str, later: &str) {
    if earlier != later {
        let mut lines = (1..).zip(earlier.lines().zip(later.lines()));
        match lines.find(|(_, (one, other))| one != other) {
            Some((number, pair)) => panic!("runs of {job:?} disagree on line {number}: {pair:?}"),
            None => panic!("runs of {job:?} print different amounts"),
        }
    }
}

fn compare_files(ours: &[PathBuf], theirs: &[PathBuf]) -> String {
    let mut shared = 0;
    let mut differing = 0;
    for our in ours {
        if let Some(their) = theirs.iter().find(|it| it.file_name() == our.file_name()) {
            let cmp = Command::new("cmp").arg("-s").args([our, their]).status();
            shared += 1;
            differing += usize::from(!cmp.unwrap().success());
        }
    }
    match (differing, ours.len() + theirs.len() - 2 * shared) {
        (0, 0) => ", byte-identical".to_owned(),
        (_, lone) => format!(", {differing} of {shared} shared files differ, {lone} unshared"),
    }
}

pub fn json(line: &str) -> Value {
    serde_json::from_str(line).unwrap()
}
