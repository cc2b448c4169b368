//! Running and timing whole processes, and printing a row for each target.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use tempfile::TempDir;
use wait4::Wait4;

pub struct Bench {
    work: TempDir,
    yardstick: Option<PathBuf>,
    instances: Option<PathBuf>,
}

pub struct Run {
    pub wall: f64,
    pub cpu: f64,
    pub megabytes: f64,
    pub stdout: PathBuf,
    pub stderr: String,
}

impl Run {
    pub fn text(&self) -> String {
        fs::read_to_string(&self.stdout).unwrap()
    }

    pub fn numbers(&self) -> Vec<u64> {
        self.text()
            .lines()
            .map(|line| line.parse().unwrap())
            .collect()
    }

    pub fn objects(&self) -> Vec<serde_json::Value> {
        self.text()
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// The number after `name` in the yardstick's summary.
    pub fn reported(&self, name: &str) -> f64 {
        self.stderr
            .split_whitespace()
            .skip_while(|word| *word != name)
            .nth(1)
            .unwrap()
            .parse()
            .unwrap()
    }
}

impl Bench {
    pub fn new(yardstick: Option<&Path>, instances: Option<PathBuf>) -> Self {
        let work = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let yardstick = yardstick.map(|source| {
            let binary = work.path().join("yardstick");
            let flags = ["-O", "--edition", "2021", "-C", "target-cpu=native", "-o"];
            assert!(
                Command::new("rustc")
                    .args(flags)
                    .args([&binary, source])
                    .status()
                    .unwrap()
                    .success()
            );
            binary
        });
        Self {
            work,
            yardstick,
            instances,
        }
    }

    pub fn folder(&self) -> PathBuf {
        self.work.path().join("db")
    }

    pub fn databases(&self) -> Vec<PathBuf> {
        fs::read_dir(self.folder())
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path())
            .collect()
    }

    pub fn stored_megabytes(&self) -> f64 {
        self.databases()
            .iter()
            .map(|path| path.metadata().unwrap().len() as f64 / 1e6)
            .sum()
    }

    pub fn clear(&self) {
        fs::remove_dir_all(self.folder()).ok();
    }

    /// Drops the databases from the page cache, with GNU dd.
    pub fn evict(&self) {
        for path in self.databases() {
            self.time(Command::new("dd").args([
                &format!("if={}", path.display()),
                "iflag=nocache",
                "count=0",
            ]));
        }
    }

    pub fn write(&self, name: &str, text: &str) -> String {
        let path = self.work.path().join(name);
        fs::write(&path, text).unwrap();
        path.to_str().unwrap().to_owned()
    }

    /// The rows of numbers in one of the instance files.
    pub fn instances(&self, name: &str) -> Option<Vec<Vec<u64>>> {
        Some(rows(
            &fs::read_to_string(self.instances.as_ref()?.join(name)).unwrap(),
        ))
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_slidebase"));
        command
            .args(args)
            .env("SLIDEBASE_DIR", self.folder())
            .current_dir(self.work.path());
        command
    }

    pub fn slidebase(&self, args: &[&str]) -> Run {
        self.time(&mut self.command(args))
    }

    pub fn yardstick(&self, args: &[&str], input: Option<&str>) -> Option<Run> {
        let mut command = Command::new(self.yardstick.as_ref()?);
        if let Some(input) = input {
            command.stdin(File::open(input).unwrap());
        }
        Some(self.time(command.args(args)))
    }

    pub fn time(&self, command: &mut Command) -> Run {
        let [stdout, stderr] = [(); 2].map(|()| {
            tempfile::NamedTempFile::new_in(self.work.path())
                .unwrap()
                .keep()
                .unwrap()
        });
        // On Linux a child's peak memory starts from its parent's, unless that is reset.
        fs::write("/proc/self/clear_refs", "5").ok();
        let started = Instant::now();
        let used = command
            .stdout(stdout.0)
            .stderr(stderr.0)
            .spawn()
            .unwrap()
            .wait4()
            .unwrap();
        let wall = started.elapsed().as_secs_f64();
        let stderr = fs::read_to_string(stderr.1).unwrap();
        assert!(used.status.success(), "{command:?}: {stderr}");
        let cpu = (used.rusage.utime + used.rusage.stime).as_secs_f64();
        Run {
            wall,
            cpu,
            megabytes: used.rusage.maxrss as f64 / 1e6,
            stdout: stdout.1,
            stderr,
        }
    }

    /// The median wall times of two short commands, run in turn so that drift hits both alike.
    pub fn race(&self, first: &[&str], second: &[&str]) -> [f64; 2] {
        medians(
            (0..501)
                .map(|_| [first, second].map(|args| self.slidebase(args).wall))
                .collect(),
        )
    }
}

pub fn rows(text: &str) -> Vec<Vec<u64>> {
    text.lines()
        .map(|line| {
            line.split_whitespace()
                .map(|word| word.parse().unwrap())
                .collect()
        })
        .collect()
}

/// The path of one of the tests' cases.
pub fn case(name: &str) -> String {
    format!("{}/tests/cases/{name}", env!("CARGO_MANIFEST_DIR"))
}

pub fn median<T>(mut items: Vec<T>, key: impl Fn(&T) -> f64) -> T {
    items.sort_by(|a, b| key(a).total_cmp(&key(b)));
    items.swap_remove(items.len() / 2)
}

/// The median time of each side.
pub fn medians(rounds: Vec<[f64; 2]>) -> [f64; 2] {
    [0, 1].map(|side| {
        median(rounds.iter().map(|round| round[side]).collect(), |&time| {
            time
        })
    })
}

/// The run with the median wall time.
pub fn typical(times: usize, run: impl Fn() -> Run) -> Run {
    median((0..times).map(|_| run()).collect(), |run| run.wall)
}

pub fn seconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let started = Instant::now();
    let result = work();
    (started.elapsed().as_secs_f64(), result)
}

pub fn note(what: &str, value: f64, unit: &str) {
    println!("  {what:<58} {value:>9.3} {unit}");
}

fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}

pub fn at_most(what: &str, value: f64, unit: &str, limit: f64) {
    note(
        what,
        value,
        &format!("{unit:<5} at most {limit}: {}", verdict(value <= limit)),
    );
}

/// Our figure, and its ratio to the peer's if there is one.
pub fn ratio(what: &str, ours: f64, unit: &str, peer: Option<f64>, limit: f64) {
    let against = |peer: f64| {
        format!(
            "{:.3} of {peer:.3}, at most {limit}: {}",
            ours / peer,
            verdict(ours / peer <= limit)
        )
    };
    note(
        what,
        ours,
        &format!("{unit:<5} {}", peer.map(against).unwrap_or_default()),
    );
}
