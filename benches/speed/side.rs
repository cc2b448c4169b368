//! One binary with its own database folder, and timing a process there.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use tempfile::TempDir;
use wait4::Wait4;

pub struct Side(TempDir);

pub struct Usage {
    pub wall: f64,
    pub cpu: f64,
    /// The part of `wall` that a build spent waiting for the disk.
    pub sync: f64,
    pub megabytes: f64,
}

impl Side {
    /// Copies the binary, so that both sides load alike and a rebuild meanwhile changes nothing.
    pub fn new(binary: &Path) -> Self {
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        fs::copy(binary, folder.path().join("slidebase")).unwrap();
        Self(folder)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Sorted by name.
    pub fn databases(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.path("db")).into_iter().flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        paths
    }

    pub fn remove_databases(&self) {
        fs::remove_dir_all(self.path("db")).ok();
    }

    /// Drops the databases from the page cache, with GNU dd.
    pub fn evict_databases(&self) {
        for path in self.databases() {
            let input = format!("if={}", path.display());
            self.time(Command::new("dd").args([&input, "iflag=nocache", "count=0"]));
        }
    }

    pub fn slidebase(&self, args: &[&str]) -> (Usage, String) {
        let mut command = Command::new(self.path("slidebase"));
        self.time(command.args(args).env("SLIDEBASE_DIR", self.path("db")))
    }

    /// What a command used, and its standard output. It must succeed.
    pub fn time(&self, command: &mut Command) -> (Usage, String) {
        command
            .stdout(File::create_new(self.path("stdout")).unwrap())
            .stderr(File::create_new(self.path("stderr")).unwrap());
        // On Linux a child's peak memory starts from its parent's, unless that is reset.
        fs::write("/proc/self/clear_refs", "5").ok();
        let started = Instant::now();
        let ended = command.spawn().unwrap().wait4().unwrap();
        let usage = Usage {
            wall: started.elapsed().as_secs_f64(),
            cpu: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
            sync: 0.0,
            megabytes: ended.rusage.maxrss as f64 / 1e6,
        };
        let stderr = self.take("stderr");
        assert!(ended.status.success(), "{command:?}: {stderr}");
        (usage, self.take("stdout"))
    }

    /// Reads and removes a file: truncating it next time would make ext4 flush it to disk.
    fn take(&self, name: &str) -> String {
        let text = fs::read_to_string(self.path(name)).unwrap();
        fs::remove_file(self.path(name)).unwrap();
        text
    }
}
