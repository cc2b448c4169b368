//! Builds that are killed, race or cannot write, and a folder that others share.

use std::fs::{self, File};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::PathBuf;
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::Duration;

use slidebase::{Cost, Puzzle, Store};

use crate::common::{Run, Sandbox};
use crate::oracle::random::seeds;

/// One of the two hardest positions.
const HARD_3X3: [&str; 3] = ["distance", "3x3", "867/254/3_1"];

fn file_names(sandbox: &Sandbox) -> Vec<String> {
    let entries = fs::read_dir(sandbox.db_dir()).unwrap();
    let mut names: Vec<_> = (entries.flat_map(|e| e.unwrap().file_name().into_string())).collect();
    names.sort();
    names
}

fn has_side_file(sandbox: &Sandbox) -> bool {
    file_names(sandbox)
        .iter()
        .any(|name| name.ends_with(".part"))
}

fn finish(child: Child) -> Run {
    child.wait_with_output().unwrap().into()
}

/// Runs the binary after a shell command such as `umask`.
fn run_after(sandbox: &Sandbox, setup: &str, args: &[&str]) -> Run {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{setup}; exec \"$0\" \"$@\"")]);
    shell.arg(env!("CARGO_BIN_EXE_slidebase")).args(args);
    shell.env("SLIDEBASE_DIR", sandbox.db_dir());
    shell.output().unwrap().into()
}

/// Whether each file that `build --json` reports was built by that run.
fn newly_built(run: Run) -> Vec<bool> {
    let files = run.exits(0).json();
    files.iter().map(|file| file["new"] == true).collect()
}

#[test]
fn a_killed_build_harms_nothing_and_the_next_clears_up() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["build", "2x5", "3x3"]);
    let (names, target) = (file_names(&sandbox), sandbox.databases().remove(0));
    let good = fs::read(&target).unwrap();
    for mut rng in seeds(16) {
        fs::remove_file(&target).ok();
        let mut child = sandbox.command(&["build", "2x5"]).spawn().unwrap();
        while !has_side_file(&sandbox) && child.try_wait().unwrap().is_none() {
            sleep(Duration::from_micros(200));
        }
        let scale = rng.u32(8..=17);
        sleep(Duration::from_micros(rng.u64(..1 << scale)));
        child.kill().unwrap();
        child.wait().unwrap();

        assert!(!target.exists() || fs::read(&target).unwrap() == good);
        assert_eq!(sandbox.ok(&HARD_3X3), "31\n");
        sandbox.ok(&["build", "2x5"]);
        assert!(fs::read(&target).unwrap() == good);
        assert_eq!(file_names(&sandbox), names);
    }
}

#[test]
fn racing_builds_do_the_work_once_and_readers_all_answer() {
    for _ in 0..4 {
        let sandbox = Sandbox::new();
        let spawn = |args: &[&str]| sandbox.command(args).spawn().unwrap();
        let builds = [(); 5].map(|()| spawn(&["build", "2x5", "--json"]));
        let readers = [(); 5].map(|()| spawn(&HARD_3X3));
        let built = builds.map(finish).map(newly_built).concat();
        assert_eq!(built.iter().filter(|&&is_new| is_new).count(), 1);
        for run in readers.map(finish) {
            assert_eq!(run.exits(0).stdout, "31\n");
        }
        assert_eq!(file_names(&sandbox).len(), 2);
        sandbox.ok(&["verify"]);
    }
}

#[test]
fn an_open_table_outlives_its_file_being_replaced_or_removed() {
    let (sandbox, puzzle) = (Sandbox::new(), Puzzle::built_in("3x3").unwrap());
    let open = || Store::at(sandbox.db_dir()).table(&puzzle.default_goal().unwrap());
    let mut tables = vec![open().unwrap()];
    let replaced = newly_built(sandbox.run(&["build", "3x3", "--compact", "--json"]));
    assert_eq!(replaced, [true]);
    tables.push(open().unwrap());
    sandbox.ok(&["clean"]);
    assert!(sandbox.databases().is_empty());
    for table in tables {
        let distance = table.distance(&puzzle.position(HARD_3X3[2]).unwrap());
        assert_eq!(distance.unwrap(), Some(Cost::new(31)));
    }
}

#[test]
fn a_failed_write_leaves_the_folder_as_it_was() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["build", "3x3"]);
    let names = file_names(&sandbox);
    // With the signal ignored, a write past the limit fails as it would on a full disk.
    let limit = "trap '' XFSZ; ulimit -f 10";
    for args in [&["build", "2x4"][..], &["build", "3x3", "--compact"]] {
        run_after(&sandbox, limit, args)
            .exits(1)
            .says("cannot write");
    }
    let query = run_after(&sandbox, limit, &["distance", "minus-cube", "mirror"]);
    assert_eq!(query.exits(0).says("from memory").stdout, "18\n");
    assert_eq!(file_names(&sandbox), names);
    sandbox.ok(&["verify"]);
}

#[test]
fn with_no_writable_folder_small_puzzles_are_answered_from_memory() {
    // Permissions do not stop root, but a plain file in the path stops everyone.
    let sandbox = Sandbox::new();
    sandbox.write("db", "a file");
    assert_eq!(
        sandbox.run(&HARD_3X3).exits(0).says("from memory").stdout,
        "31\n"
    );
    let one_away = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 _ 15";
    assert_eq!(sandbox.ok(&["solve", "4x4", one_away]), "15\n");
    sandbox.run(&["build", "3x3"]).exits(1).says("--db-dir");
    assert_eq!(sandbox.read("db"), "a file");
}

#[test]
fn a_read_only_folder_serves_queries() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["build", "3x3"]);
    let set_mode = |mode| fs::set_permissions(sandbox.db_dir(), PermissionsExt::from_mode(mode));
    let changed = || fs::metadata(sandbox.db_dir()).unwrap().modified().unwrap();
    set_mode(0o555).unwrap();
    let (before, run) = (changed(), sandbox.run(&HARD_3X3));
    set_mode(0o755).unwrap();
    assert_eq!(
        (&*run.stdout, &*run.stderr, changed()),
        ("31\n", "", before)
    );
}

#[test]
fn permissions_follow_the_umask() {
    for (umask, mode) in [("umask 022", 0o644), ("umask 002", 0o664)] {
        let sandbox = Sandbox::new();
        run_after(&sandbox, umask, &["build", "2x3"]).exits(0);
        let mode_of = |path: PathBuf| fs::metadata(path).unwrap().mode() & 0o777;
        assert_eq!(mode_of(sandbox.databases().remove(0)), mode);
        assert_eq!(mode_of(sandbox.db_dir()), mode | 0o111);
    }
}

#[test]
fn a_set_of_patterns_resumes_from_those_that_are_finished() {
    let sandbox = Sandbox::new();
    let build = || sandbox.run(&["build", "3x3", "--patterns", "1,2/3,4,5/6,7,8", "--json"]);
    for file in &build().exits(0).json()[2..] {
        fs::remove_file(file["path"].as_str().unwrap()).unwrap();
    }
    assert_eq!(newly_built(build()), [false, false, true, true]);
}

#[test]
fn clean_spares_foreign_files_and_builds_in_progress() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["build", "2x3", "3x3"]);
    let mut kept = [
        "notes.txt",
        "mine.sdb",
        "3x3-12.sdb",
        "x.sdb.part",
        "4x4-0123456789abcdef.sdb.part",
    ];
    for name in kept.iter().chain(&["5x5-0123456789abcdef.sdb.part"]) {
        sandbox.write(&format!("db/{name}"), "something");
    }
    let build = File::open(sandbox.db_dir().join(kept[4])).unwrap();
    build.lock().unwrap();
    sandbox.ok(&["clean"]);
    kept.sort_unstable();
    assert_eq!(file_names(&sandbox), kept);
}

#[test]
fn an_edited_puzzle_never_meets_its_old_table() {
    let sandbox = Sandbox::new();
    for (rest, distance) in [
        ("home = '12_/___'", "3\n"),
        ("home = '1_2/___'", "2\n"),
        ("home = '1_2/___'\nwrap = true", "1\n"),
        ("home = '1_2/___'\nwrap = true\ncosts.2 = 5", "5\n"),
    ] {
        sandbox.write("p.toml", format!("size = [3, 2]\n{rest}"));
        let start = if rest.contains("wrap") {
            "1__/__2"
        } else {
            "_1_/__2"
        };
        assert_eq!(
            sandbox.ok(&["distance", "p.toml", start]),
            distance,
            "{rest}"
        );
    }
}

#[test]
fn names_in_a_puzzle_file_do_not_reach_the_path() {
    let sandbox = Sandbox::new();
    let toml = "size = [2, 2]\nhome = '123_'\nbuild = ['../up']\ngoals.'../up' = '1???'";
    sandbox.write("..a b.toml", toml);
    sandbox.ok(&["build", "..a b.toml"]);
    assert_eq!(fs::read_dir(sandbox.path()).unwrap().count(), 2);
    assert!(matches!(&file_names(&sandbox)[..], [name] if name.starts_with("a-b-")));
}
