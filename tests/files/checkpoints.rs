//! Builds that are stopped, and go on from a checkpoint.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use slidebase::{Context, ErrorKind, Event, Store};

use crate::common::Sandbox;
use crate::oracle::builds::{Build, files_in};
use crate::oracle::plain::Plain;
use crate::ranks::{members, share};

/// Stops a build soon after `depth`, and gives its checkpoint unless it finished all the same.
fn stop_at(depth: u64, build: &Build, sandbox: &Sandbox, ranks: usize) -> Option<PathBuf> {
    let (flag, store) = (Arc::<AtomicBool>::default(), Store::at(sandbox.db_dir()));
    let context = Context::new().with_checkpoints_every(Duration::ZERO);
    let context = context
        .with_cancel_flag(flag.clone())
        .with_progress(move |event| {
            if matches!(event, Event::Sweeping { depth: reached, .. } if reached > depth) {
                flag.store(true, SeqCst);
            }
        });
    let error = share(build, sandbox, members(ranks, sandbox, &context)).err()?;
    assert_eq!(error.kind(), ErrorKind::Interrupted);
    Some(store.checkpoints().unwrap().pop()?.path().to_owned())
}

/// Finishes a build, and gives the depth that it resumed at.
fn resume(build: &Build, sandbox: &Sandbox, ranks: usize) -> Option<u64> {
    let resumed = Arc::new(Mutex::new(None));
    let listener = resumed.clone();
    let context = Context::new().with_progress(move |event| {
        if let Event::Resuming { depth, .. } = event {
            *listener.lock().unwrap() = Some(depth);
        }
    });
    share(build, sandbox, members(ranks, sandbox, &context)).unwrap();
    *resumed.lock().unwrap()
}

#[test]
fn a_stopped_build_resumes_on_any_number_of_ranks() {
    let chosen = Build::chosen()
        .into_iter()
        .zip((0..).map(fastrand::Rng::with_seed));
    let mut resumed = 0;
    for (build, mut rng) in chosen.chain(Build::random(12)) {
        let (sandbox, depth) = (build.sandbox(), rng.u64(1..14));
        let [before, after] = [(); 2].map(|()| rng.usize(1..=3));
        let checkpoint = stop_at(depth, &build, &sandbox, before);
        let found = resume(&build, &sandbox, after);
        assert_eq!(found.is_some(), checkpoint.is_some(), "{build:?}");
        assert!(found.is_none_or(|found| found <= depth));
        assert!(
            files_in(&sandbox) == build.expected(),
            "{before}, {after}: {build:?}"
        );
        resumed += usize::from(found.is_some());
    }
    assert!(resumed >= 12, "only {resumed} were resumed");
}

/// It reports progress only from a million entries.
#[test]
fn the_queue_sweep_resumes_too() {
    let plain = Plain::flat(5, 2, "112345678_").costing("12", &[17, 3]);
    let build = Build::new(&plain, "--complete");
    let sandbox = build.sandbox();
    stop_at(20, &build, &sandbox, 1).unwrap();
    assert!(resume(&build, &sandbox, 1).is_some_and(|depth| depth > 10));
    assert!(files_in(&sandbox) == build.expected());
}

#[test]
fn a_damaged_or_foreign_checkpoint_is_noticed_and_never_used() {
    let eight = Plain::flat(3, 3, "12345678_");
    let saved = |build: &Build| {
        let sandbox = build.sandbox();
        let path = stop_at(9, build, &sandbox, 1).unwrap();
        (
            path.file_name().unwrap().to_owned(),
            fs::read(path).unwrap(),
        )
    };
    let build = Build::new(&eight, "--complete");
    let ((name, intact), expected) = (saved(&build), build.expected());
    let flipped = |at: usize| {
        let mut bytes = intact.clone();
        bytes[at] ^= 4;
        bytes
    };
    for (bytes, reason) in [
        (Vec::new(), "cut short"),
        (intact[..intact.len() - 1].to_vec(), "fails its checksum"),
        (flipped(7), "not a checkpoint of this version"),
        (flipped(9), "fails its checksum"),
        (flipped(15), "fails its checksum"),
        (flipped(70_000), "fail their checksum"),
        (flipped(intact.len() - 20), "fails its checksum"),
        (expected[0].1.clone(), "not a checkpoint"),
        (saved(&Build::new(&eight, "--compact")).1, "another table"),
        (saved(&Build::chosen()[2]).1, "another table"),
    ] {
        for ranks in [1, 3] {
            let sandbox = build.sandbox();
            fs::create_dir(sandbox.db_dir()).unwrap();
            fs::write(sandbox.db_dir().join(&name), &bytes).unwrap();
            if ranks == 1 {
                sandbox.run(&["verify"]).exits(1).says(reason);
                let run = sandbox.run(&build.args()).exits(0);
                run.says("starting afresh").says(reason);
            } else {
                assert_eq!(resume(&build, &sandbox, ranks), None);
            }
            assert!(files_in(&sandbox) == expected, "{reason}");
        }
    }
}

#[test]
fn list_verify_and_clean_know_a_checkpoint() {
    let build = Build::new(&Plain::flat(3, 3, "12345678_"), "--compact");
    let sandbox = build.sandbox();
    let path = stop_at(2, &build, &sandbox, 1).unwrap();
    fs::write(path.with_added_extension("part"), "from a killed build").unwrap();

    let listed = &sandbox.run(&["list", "--json"]).exits(0).json()[0];
    assert_eq!(
        (&listed["kind"], &listed["depth"]),
        (&"checkpoint".into(), &2.into())
    );
    assert!(
        sandbox
            .ok(&["list"])
            .contains("unfinished: checkpoint at depth 2")
    );
    assert!(sandbox.ok(&["verify", "trial.toml"]).starts_with("ok: "));
    assert_eq!(sandbox.ok(&["clean", "3x3"]), "");
    assert!(path.exists());
    assert!(sandbox.ok(&["clean", "trial.toml"]).starts_with("removed "));
    assert!(files_in(&sandbox).is_empty());
}

#[test]
fn a_checkpoint_that_cannot_be_written_does_not_stop_the_build() {
    let sandbox = Sandbox::new();
    // The table takes 31 kB, and its checkpoints more than 64.
    let run = sandbox.shell("ulimit -f 64; slidebase build 3x3 --compact --checkpoint 0");
    let notes = run.exits(0).stderr;
    assert_eq!(
        notes.matches("without a new checkpoint").count(),
        1,
        "{notes}"
    );
    assert_eq!(files_in(&sandbox).len(), 1);
    sandbox.ok(&["verify", "--deep"]);
}

#[test]
fn a_build_keeps_to_the_encoding_of_its_checkpoint_and_leaves_none_behind() {
    let eight = Plain::flat(3, 3, "12345678_");
    let [bytes, compact] = ["--complete", "--compact"].map(|it| Build::new(&eight, it));
    let sandbox = bytes.sandbox();
    let path = stop_at(5, &compact, &sandbox, 1).unwrap();
    let saved = fs::read(&path).unwrap();
    assert_eq!(resume(&bytes, &sandbox, 2), Some(5));
    assert!(files_in(&sandbox) == compact.expected());

    // As if it had been killed just after the table was published.
    fs::write(&path, saved).unwrap();
    assert_eq!(resume(&compact, &sandbox, 1), None);
    assert_eq!(files_in(&sandbox).len(), 1);

    let sandbox = bytes.sandbox();
    stop_at(5, &bytes, &sandbox, 1).unwrap();
    assert_eq!(resume(&compact, &sandbox, 1), None);
    assert_eq!(files_in(&sandbox).len(), 1);
}
