//! The database reader, on edited copies of the files in tests/format-v1 with valid checksums.
#![no_main]

#[path = "../../tests/files/seal.rs"]
mod seal;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use seal::Parts;
use slidebase::{
    Algorithm, Context, Goal, HeuristicKind, Limits, Method, Puzzle, Solver, Stats, Store, Table,
};

/// A goal, and its files by name.
type Sample = (Goal, Vec<(PathBuf, Parts)>);

fn listed(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(|| {
    let file = |path: PathBuf| {
        let parts = Parts::of(&fs::read(&path).unwrap());
        (path.file_name().unwrap().into(), parts)
    };
    let sample = |folder: PathBuf| {
        let puzzle = Puzzle::open(folder.join("trial.toml").to_str().unwrap()).unwrap();
        let files = listed(&folder.join("db")).into_iter().map(file).collect();
        (puzzle.goal("target").unwrap(), files)
    };
    let all = listed(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/format-v1"));
    all.into_iter().filter(|p| p.is_dir()).map(sample).collect()
});

// The first byte picks a sample; each four after it are an edit.
libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, edits)) = input.split_first() else {
        return;
    };
    let (goal, mut files) = SAMPLES[usize::from(choice) % SAMPLES.len()].clone();
    for &[how, low, high, value] in edits.as_chunks().0 {
        let file = usize::from(how >> 4) % files.len();
        let Parts { header, body, .. } = &mut files[file].1;
        let bytes = if how & 1 == 0 { header } else { body };
        let at = usize::from(u16::from_le_bytes([low, high])) % (bytes.len() + 1);
        match how >> 1 & 7 {
            _ if at == bytes.len() => bytes.push(value),
            0 => bytes.insert(at, value),
            1 => drop(bytes.remove(at)),
            2 => bytes[at..].iter_mut().take(8).for_each(|b| *b = value),
            _ => bytes[at] = value,
        }
    }
    let folder = tempfile::tempdir().unwrap();
    for (name, parts) in files {
        fs::write(folder.path().join(name), parts.sealed()).unwrap();
    }
    ask_everything(&Store::at(folder.path()), &goal);
});

/// Reads the store's files in every way that a command can. Only a panic or a hang is a fault.
fn ask_everything(store: &Store, goal: &Goal) {
    let (files, puzzle) = (store.files().unwrap(), goal.puzzle());
    let context = Context::new().with_threads(1).with_memory(1 << 28);
    for database in files.iter().filter_map(|file| file.open().ok()?) {
        database.prove(&context).ok();
        database.belongs_to(puzzle);
    }
    Table::open_or_build(store, goal, &context)
        .and_then(|table| Stats::of(&table, 5))
        .ok();

    let (mut start, limits) = (puzzle.home(), Limits::default().with_nodes(2_000));
    for turn in 0..51 {
        let moves = Vec::from_iter(puzzle.moves(&start));
        start = start.after(moves[turn * turn / 3 % moves.len()]);
    }
    let heuristic = (files.len() > 1).then_some(HeuristicKind::Patterns);
    for &algorithm in Algorithm::ALL
        .iter()
        .filter(|algorithm| !algorithm.counts_moves())
    {
        let solver = Solver::with_method(
            store,
            goal,
            Method::new(Some(algorithm), heuristic),
            &context,
        );
        solver.solve(&start, limits).ok();
        solver.count_routes(&start, None, limits).ok();
    }
}
