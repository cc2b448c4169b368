//! The library's calls for many positions, for threads, and for processes that live long.

use std::collections::HashSet;
use std::fs;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use slidebase::{
    Algorithm, Batch, Context, Cost, Database, Error, ErrorKind, Event, HeuristicKind, Limits,
    Method, Outcome, Plan, Puzzle, Query, Rank, Request, Solver, Store, Table,
};

use crate::common::Sandbox;
use crate::oracle::random::{self, seeds};
use crate::oracle::trial::Trial;

#[test]
fn numbers_ranks_and_batches_agree_with_the_plain_solver() {
    for mut rng in seeds(60) {
        let (trial, store) = (
            Trial::new(random::puzzle(&mut rng, 2..=1_500)),
            Store::in_memory(),
        );
        let (puzzle, all) = (trial.goal.puzzle(), trial.plain.positions());
        let positions = Vec::from_iter(all.iter().map(|at| trial.position(at)));
        let expected = Vec::from_iter(all.iter().map(|at| trial.distance(at).map(Cost::new)));
        let bytes = store
            .table(&trial.goal)
            .unwrap()
            .database()
            .as_bytes()
            .to_vec();
        let table = Table::new(&Database::from_bytes(bytes).unwrap(), &trial.goal).unwrap();
        assert!(
            table
                .distances(&positions)
                .map(Result::unwrap)
                .eq(expected.iter().copied())
        );

        let mut ranks = HashSet::new();
        for position in &positions {
            assert_eq!(
                puzzle
                    .position_from_numbers(&puzzle.numbers(position))
                    .unwrap(),
                *position
            );
            ranks.extend(table.rank(position).unwrap());
        }
        assert_eq!(ranks.len() as u64, table.entries());
        assert!(
            ranks
                .iter()
                .all(|&rank| table.rank(&table.unrank(rank).unwrap()).unwrap() == Some(rank))
        );
        assert_eq!(table.unrank(Rank::new(table.entries())), None);

        // With no table, each answer is a search on one of three threads.
        let searching = Context::new().with_threads(3).never_building();
        let queries = Vec::from_iter(positions.iter().copied().map(Query::new));
        for (store, count) in [
            (store, queries.len()),
            (Store::in_memory(), queries.len().min(12)),
        ] {
            let method = Method::new(Some(Algorithm::AStar), None);
            let mut batch = Batch::new(&Solver::with_method(
                &store,
                &trial.goal,
                method,
                &searching,
            ));
            let mut found = Vec::new();
            let deliver =
                |index, distance: Result<_, _>| distance.map(|it| found.push((index, it)));
            batch
                .distances(&queries[..count], Limits::default(), deliver)
                .unwrap();
            assert!(
                found
                    .into_iter()
                    .eq(expected[..count].iter().copied().enumerate())
            );
        }
    }
}

/// Korf's 15-puzzle number 1 (Artificial Intelligence 27, 1985), which needs 57 moves.
#[test]
fn two_threads_really_share_one_search() -> Result<(), Error> {
    let (puzzle, store) = (Puzzle::built_in("4x4")?, Store::in_memory());
    let start = puzzle.position("14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3")?;
    let (goal, threads) = (
        puzzle.goal("blank-first")?,
        Arc::new(Mutex::new(HashSet::new())),
    );
    let seen = threads.clone();
    let context = Context::new().with_threads(2).with_progress(move |event| {
        if let Event::Searching { .. } = event {
            seen.lock().unwrap().insert(std::thread::current().id());
        }
    });
    let patterns = puzzle.partition("1,2,3/4,8,12")?;
    Plan::new(&store, &goal, &Request::Patterns(vec![patterns]), &context)?
        .carry_out(&context, |_, _| ())?;
    let report = Solver::with_method(&store, &goal, Method::default(), &context)
        .solve(&start, Limits::default())?;
    let route = report.outcome.route().unwrap();
    assert!(route.cost().get() == 57 && goal.contains(&start.after_all(route.moves())));
    assert!(threads.lock().unwrap().len() >= 2);
    Ok(())
}

#[test]
fn a_context_that_never_builds_leaves_the_folder_alone() -> Result<(), Error> {
    let (sandbox, puzzle) = (Sandbox::new(), Puzzle::built_in("3x3")?);
    let (store, goal) = (Store::at(sandbox.db_dir()), puzzle.default_goal()?);
    let context = Context::new().never_building();
    assert!(Table::open(&store, &goal)?.is_none());
    let refusal = Table::open_or_build(&store, &goal, &context).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::NotBuilt);
    let solver = Solver::with_method(&store, &goal, Method::default(), &context);
    assert_eq!(
        solver.distance(&puzzle.position("867254301")?, Limits::default())?,
        Some(Cost::new(31))
    );
    assert!(!sandbox.db_dir().exists());
    Ok(())
}

#[test]
#[cfg_attr(windows, ignore = "Windows lets nothing replace a file that is mapped")]
fn a_solver_sees_its_file_repaired_by_another_process() -> Result<(), Error> {
    let (sandbox, puzzle) = (Sandbox::new(), Puzzle::built_in("3x3")?);
    let (goal, start) = (puzzle.default_goal()?, puzzle.position("867254301")?);
    for damaged in [0..1, 4096..180_000] {
        sandbox.ok(&["build", "3x3"]);
        let mut bytes = fs::read(&sandbox.databases()[0]).unwrap();
        bytes[damaged].fill(1);
        fs::write(&sandbox.databases()[0], bytes).unwrap();
        let solver = Solver::with_method(
            &Store::at(sandbox.db_dir()),
            &goal,
            Method::default(),
            &Context::new(),
        );
        let distance = || solver.distance(&start, Limits::default());
        assert_eq!(distance().unwrap_err().kind(), ErrorKind::Damaged);
        sandbox.ok(&["build", "3x3"]);
        assert_eq!(distance()?, Some(Cost::new(31)));
    }
    Ok(())
}

#[test]
fn a_solver_that_ran_out_of_time_while_building_answers_later() -> Result<(), Error> {
    let puzzle = Puzzle::built_in("3x3")?;
    let (goal, start) = (puzzle.default_goal()?, puzzle.position("867254301")?);
    let late = Context::new().with_deadline_in(Duration::ZERO);
    for heuristic in [HeuristicKind::Exact, HeuristicKind::Patterns] {
        let solver = Solver::with_method(
            &Store::in_memory(),
            &goal,
            Method::new(None, Some(heuristic)),
            &late,
        );
        let outcome = solver.solve(&start, Limits::default())?.outcome;
        assert!(matches!(outcome, Outcome::GaveUp(bound) if bound.get() == 21));
        let distance = solver
            .with_context(&Context::new())
            .distance(&start, Limits::default());
        assert_eq!(distance?, Some(Cost::new(31)));
    }
    Ok(())
}
