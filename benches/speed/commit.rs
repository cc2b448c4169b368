//! The release binary of another commit of this repository.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// Builds it on first use, and keeps only the binary, under the commit's hash.
pub fn release_binary(revision: &str) -> PathBuf {
    let commit = format!("{revision}^{{commit}}");
    let hash = output(git().args(["rev-parse", "--verify", "--end-of-options", &commit]));
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let binary = cache.join(format!("slidebase-{hash}"));
    if binary.exists() {
        return binary;
    }
    let export = TempDir::new_in(cache).unwrap();
    let archive = export.path().join("source.tar");
    output(git().args(["archive", &hash, "--output"]).arg(&archive));
    output(
        Command::new("tar")
            .args(["-xf", "source.tar"])
            .current_dir(&export),
    );
    output(
        Command::new(env!("CARGO"))
            .args(["build", "--release", "--locked", "--target-dir", "target"])
            // Overrides every other source of flags, so the cached binary is always portable.
            .env("CARGO_ENCODED_RUSTFLAGS", "")
            .current_dir(&export),
    );
    fs::rename(export.path().join("target/release/slidebase"), &binary).unwrap();
    binary
}

fn git() -> Command {
    let mut git = Command::new("git");
    git.current_dir(env!("CARGO_MANIFEST_DIR"));
    git
}

fn output(command: &mut Command) -> String {
    let output = command.stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success(), "{command:?} failed");
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}
