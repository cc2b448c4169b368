//! Network folders, played by stand-ins for `flock` and `fsync`.

use std::fs;
use std::process::{Child, Command};
use std::time::{Duration, SystemTime};

use rustix::process::{Pid, Signal, kill_process};

use crate::common::{Run, Sandbox};

/// NFS gives an exclusive lock only on a file that is open for writing. Some mounts give none, and
/// some cannot sync.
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
}

#[unsafe(no_mangle)]
unsafe extern "C" fn fsync(_: i32) -> i32 {
    *__errno_location() = 95;
    -1
}"#;

fn start_on(mount: &str, sandbox: &Sandbox, args: &[&str]) -> Child {
    let mut command = sandbox.command(args);
    command.env("LD_PRELOAD", sandbox.path().join("libflock.so"));
    command.env("MOUNT", mount).spawn().unwrap()
}

fn run_on(mount: &str, sandbox: &Sandbox, args: &[&str]) -> Run {
    start_on(mount, sandbox, args)
        .wait_with_output()
        .unwrap()
        .into()
}

fn with_stand_ins() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("flock.rs", STAND_IN);
    let mut rustc = Command::new("rustc");
    rustc
        .args(["--crate-type=cdylib", "flock.rs"])
        .current_dir(sandbox.path());
    assert!(rustc.status().unwrap().success());
    sandbox
}

fn side_files(sandbox: &Sandbox) -> Vec<std::path::PathBuf> {
    let paths = fs::read_dir(sandbox.db_dir())
        .into_iter()
        .flatten()
        .flatten()
        .map(|it| it.path());
    paths
        .filter(|it| it.to_string_lossy().contains(".part"))
        .collect()
}

#[test]
fn a_running_build_keeps_its_files_whatever_the_locks_say() {
    let sandbox = with_stand_ins();
    let build = ["build", "2x6", "--compact", "--threads=1"];
    for (mount, end) in [("nfs", Signal::CONT), ("no-locks", Signal::KILL)] {
        let first = start_on(mount, &sandbox, &build);
        while side_files(&sandbox).len() < 2 {
            std::thread::sleep(Duration::from_millis(1));
        }
        kill_process(Pid::from_child(&first), Signal::STOP).unwrap();
        for path in side_files(&sandbox) {
            fs::File::open(path)
                .unwrap()
                .set_modified(SystemTime::UNIX_EPOCH)
                .unwrap();
        }
        for other in [&["distance", "3x3", "867254301"][..], &["clean"], &build] {
            run_on(mount, &sandbox, other).exits(0);
            assert_eq!(side_files(&sandbox).len(), 2, "{mount}: {other:?}");
        }
        kill_process(Pid::from_child(&first), end).unwrap();
        assert_eq!(
            first.wait_with_output().unwrap().status.success(),
            end == Signal::CONT
        );
        sandbox.ok(&["verify"]);
        run_on(mount, &sandbox, &["clean"]).exits(0);
        assert_eq!(fs::read_dir(sandbox.db_dir()).unwrap().count(), 0);
    }
}

#[test]
fn another_machines_files_are_kept_and_named() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["build", "3x3"]);
    let (table, owner) = (sandbox.databases().remove(0), "0123456789abcdef-99999999");
    fs::rename(
        &table,
        table.with_added_extension(format!("part-{owner}-0")),
    )
    .unwrap();
    fs::write(table.with_added_extension("part"), owner).unwrap();
    fs::write(table.with_added_extension("checkpoint"), "").unwrap();
    sandbox.run(&["clean"]).exits(0).says("on another machine");
    assert_eq!(fs::read_dir(sandbox.db_dir()).unwrap().count(), 3);
    sandbox.ok(&["build", "3x3"]);
    assert_eq!(side_files(&sandbox).len(), 2);
}

#[test]
fn a_killed_build_blocks_nothing_on_any_mount() {
    let sandbox = with_stand_ins();
    sandbox.ok(&["build", "3x3"]);
    let table = sandbox.databases().remove(0);
    let (bytes, leftover) = (
        fs::read(&table).unwrap(),
        table.with_added_extension("part"),
    );

    // Without locks a leftover that names no owner may be a running build's, so it stays.
    for (mount, files) in [("nfs", 1), ("no-locks", 2)] {
        fs::rename(&table, &leftover).unwrap();
        run_on(mount, &sandbox, &["build", "3x3"]).exits(0);
        assert_eq!(fs::read(&table).unwrap(), bytes, "{mount}");
        assert_eq!(fs::read_dir(sandbox.db_dir()).unwrap().count(), files);
    }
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
