//! Version 2 files, of other metrics and of blocks, must keep answering, and damage must never become an answer.

use std::fs;
use std::path::Path;

use slidebase::{
    Context, ErrorKind, Goal, Limits, Method, Position, Positions, Puzzle, Result, Solver, Store,
};

use crate::common::Sandbox;
use crate::damage::{flipped, overwrite};
use crate::seal::Parts;

/// A copy of a folder in tests/format-v2, its goal, and every distance from a table that is built afresh.
fn installed(name: &str) -> (Sandbox, Goal, Vec<(Position, u64)>) {
    let (sandbox, folder) = (
        Sandbox::new(),
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/format-v2")
            .join(name),
    );
    fs::create_dir(sandbox.db_dir()).unwrap();
    for file in fs::read_dir(folder.join("db"))
        .unwrap()
        .map(|it| it.unwrap())
    {
        fs::copy(file.path(), sandbox.db_dir().join(file.file_name())).unwrap();
    }
    let goal = Puzzle::open(folder.join("trial.toml").to_str().unwrap())
        .unwrap()
        .default_goal()
        .unwrap();
    let all = Positions::of(&Store::in_memory().table(&goal).unwrap())
        .map(|it| it.map(|it| (it.0, it.1.get())).unwrap())
        .collect();
    (sandbox, goal, all)
}

/// The cost of each route, or the estimate where there is no table. Nothing is built.
fn answers(sandbox: &Sandbox, goal: &Goal, rows: &[(Position, u64)]) -> Result<Vec<u64>> {
    let solver = Solver::with_method(
        &Store::at(sandbox.db_dir()),
        goal,
        Method::default(),
        &Context::new().never_building(),
    );
    let answer = |(start, _): &(Position, u64)| match solver.table(Limits::default())? {
        Some(_) => Ok(solver
            .solve(start, Limits::default())?
            .outcome
            .route()
            .map_or(u64::MAX, |it| it.cost().get())),
        None => Ok(solver.estimate(start)?.map_or(u64::MAX, |it| it.get())),
    };
    rows.iter().map(answer).collect()
}

#[test]
fn version_2_files_answer_without_being_rebuilt() {
    for name in ["multi-tile", "colourings", "blocks"] {
        let (sandbox, goal, rows) = installed(name);
        assert!(
            sandbox
                .databases()
                .iter()
                .all(|it| Parts::of(&fs::read(it).unwrap()).version == 2)
        );
        let has_table = slidebase::Table::open(&Store::at(sandbox.db_dir()), &goal)
            .unwrap()
            .is_some();
        assert!(has_table == (name != "colourings") && rows.len() > 20);
        for (found, &(_, distance)) in answers(&sandbox, &goal, &rows)
            .unwrap()
            .into_iter()
            .zip(&rows)
        {
            assert!(
                found == distance || !has_table && (1..distance).contains(&found),
                "{name}"
            );
        }
        sandbox.ok(&["verify", "--deep"]);
    }
}

#[test]
fn a_damaged_one_is_refused_and_a_forged_one_fails_its_proof_without_a_panic() {
    for name in ["multi-tile", "blocks"] {
        let (sandbox, goal, mut rows) = installed(name);
        rows.truncate(12);
        let (path, right) = (
            &sandbox.databases()[0],
            Vec::from_iter(rows.iter().map(|it| it.1)),
        );
        let good = fs::read(path).unwrap();
        let parts = Parts::of(&good);
        for at in (0..48 + parts.header.len()).chain(good.len() - parts.body.len()..good.len()) {
            overwrite(path, &flipped(&good, at));
            assert_eq!(
                answers(&sandbox, &goal, &rows).unwrap_err().kind(),
                ErrorKind::Damaged
            );
        }
        let headers = (0..parts.header.len()).map(|at| Parts {
            header: flipped(&parts.header, at),
            ..parts.clone()
        });
        let bodies = (0..parts.body.len()).map(|at| Parts {
            body: flipped(&parts.body, at),
            ..parts.clone()
        });
        for forged in headers.chain(bodies).map(|it| it.sealed()) {
            overwrite(path, &forged);
            let is_right = answers(&sandbox, &goal, &rows).is_ok_and(|it| it == right);
            let proof = Store::at(sandbox.db_dir()).files().unwrap()[0]
                .open()
                .and_then(|it| it.unwrap().prove(&Context::new()));
            assert!(is_right || proof.is_err());
        }
    }
}

#[test]
fn a_build_of_blocks_goes_on_from_its_checkpoint() {
    use std::sync::{
        Arc,
        atomic::{AtomicBool, Ordering::SeqCst},
    };
    let puzzle =
        Puzzle::from_toml("size = [5, 5]\nblocks = true\nhome = 'AABBC/AADEC/FFDEG/HIMMG/JKL..'")
            .unwrap();
    let (goal, sandbox, flag) = (
        puzzle.default_goal().unwrap(),
        Sandbox::new(),
        Arc::<AtomicBool>::default(),
    );
    let stopping = Context::new()
        .with_checkpoints_every(std::time::Duration::ZERO)
        .with_cancel_flag(flag.clone());
    let stopping = stopping.with_progress(move |event| {
        flag.store(
            matches!(event, slidebase::Event::Sweeping { depth: 6.., .. }),
            SeqCst,
        )
    });
    let store = Store::at(sandbox.db_dir());
    assert_eq!(
        slidebase::Table::open_or_build(&store, &goal, &stopping)
            .unwrap_err()
            .kind(),
        ErrorKind::Interrupted
    );
    assert_eq!(store.checkpoints().unwrap().len(), 1);
    let [resumed, afresh] = [store, Store::in_memory()].map(|it| it.table(&goal).unwrap());
    assert!(resumed.database().as_bytes() == afresh.database().as_bytes());
}
