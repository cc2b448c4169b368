//! Network folders, played by a stand-in for `flock`.

use std::fs;
use std::process::Command;

use crate::common::{Run, Sandbox};

/// NFS gives an exclusive lock only on a file that is open for writing. Some mounts give none.
const STAND_IN: &str = r#"
unsafe extern "C" {
    fn fcntl(file: i32, command: i32, ...) -> i32;
    fn __errno_location() -> *mut i32;
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flock(file: i32, operation: i32) -> i32 {
    let (is_exclusive, is_read_only) = (operation & 2 != 0, fcntl(file, 3) & 3 == 0);
    *__errno_location() = match std::env::var("MOUNT").as_deref() {
        Ok("nfs") if is_exclusive && is_read_only => 9,
        Ok("nfs") => return 0,
        _ => 38,
    };
    -1
}"#;

fn run_on(mount: &str, sandbox: &Sandbox, args: &[&str]) -> Run {
    let mut command = sandbox.command(args);
    command.env("LD_PRELOAD", sandbox.path().join("libflock.so"));
    command.env("MOUNT", mount).output().unwrap().into()
}

#[test]
fn a_killed_build_blocks_nothing_on_any_mount() {
    let sandbox = Sandbox::new();
    sandbox.write("flock.rs", STAND_IN);
    let mut rustc = Command::new("rustc");
    rustc
        .args(["--crate-type=cdylib", "flock.rs"])
        .current_dir(sandbox.path());
    assert!(rustc.status().unwrap().success());
    sandbox.ok(&["build", "3x3"]);
    let table = sandbox.databases().remove(0);
    let (bytes, leftover) = (
        fs::read(&table).unwrap(),
        table.with_added_extension("part"),
    );

    // Without locks a young leftover may be a running build's, so it stays.
    for (mount, files) in [("nfs", 1), ("no-locks", 2)] {
        fs::rename(&table, &leftover).unwrap();
        run_on(mount, &sandbox, &["build", "3x3"]).exits(0);
        assert_eq!(fs::read(&table).unwrap(), bytes, "{mount}");
        assert_eq!(fs::read_dir(sandbox.db_dir()).unwrap().count(), files);
    }
    let long_ago = std::time::SystemTime::UNIX_EPOCH;
    fs::File::open(&leftover)
        .unwrap()
        .set_modified(long_ago)
        .unwrap();
    run_on("no-locks", &sandbox, &["clean"]).exits(0);
    assert_eq!(fs::read_dir(sandbox.db_dir()).unwrap().count(), 0);
}

/// A folder in the side file's place cannot be unlinked, like another user's file under a sticky bit.
#[test]
fn a_leftover_that_cannot_be_deleted_blocks_nothing() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["build", "3x3"]);
    let table = sandbox.databases().remove(0);
    fs::remove_file(&table).unwrap();
    fs::create_dir(table.with_added_extension("part")).unwrap();
    sandbox.ok(&["build", "3x3"]);
    assert_eq!(sandbox.databases(), [table]);
}
