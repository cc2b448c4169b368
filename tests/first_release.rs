//! A program written against the first release, which uses each of its public items.
//! It must keep compiling and passing without a change.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::iter::Sum;
use std::ops::Add;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use slidebase::{
    Algorithm, Cell, Cost, Error, ErrorKind, Goal, Heuristic, HeuristicKind, Limits, LowerBound,
    Move, Outcome, Position, Puzzle, Report, Result, Route, Routes, Solver, Store, Table,
};

macro_rules! implement {
    ($($type:ty),+: $($bound:tt)+) => {{
        fn check<T: $($bound)+>() {}
        $(check::<$type>();)+
    }};
}

#[test]
fn types_keep_their_traits() {
    implement!(Store, Solver, Heuristic: Debug + Send + Sync + Unpin + 'static);
    implement!(Store: Clone);
    implement!(Heuristic: UnwindSafe + RefUnwindSafe);
    implement!(
        Algorithm, Cell, Cost, Error, ErrorKind, Goal, HeuristicKind, Limits, LowerBound, Move,
        Outcome, Position, Puzzle, Report, Route, Table:
        Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static
    );
    implement!(Cell, Cost, LowerBound, Position: Copy + Ord + Hash);
    implement!(Algorithm, HeuristicKind, Move: Copy + Eq + Hash);
    implement!(Cell, Cost, Limits, Move, Route: Default);
    implement!(ErrorKind, Limits: Copy);
    implement!(ErrorKind, Outcome, Route: Eq);
    implement!(Route: Hash);
    implement!(Cost: Add<Output = Cost> + Sum + Display);
    implement!(LowerBound: Display);
    implement!(Error: std::error::Error);
    implement!(Routes<'static>: Iterator<Item = Result<Route>> + Unpin);
}

#[test]
fn puzzles_read_move_and_write() -> Result<(), Error> {
    let ring: Puzzle =
        Puzzle::from_toml("size = [3, 1]\nwrap = true\nhome = 'AB_'\n[costs]\nA = 2")?;
    let (home, goal): (Position, Goal) = (ring.home(), ring.default_goal()?);
    let moves: Vec<Move> = ring.moves(&home).collect();
    let (from, to): (Cell, Cell) = (moves[0].from(), moves[0].to());
    assert_eq!((from.index(), to.index()), (0, 2));
    assert_eq!(
        moves.iter().map(|step| step.cost()).sum::<Cost>(),
        Cost::new(3)
    );
    assert_eq!(home.after(moves[0]), ring.position("_BA")?);
    assert_eq!(goal.puzzle().format_position(&home), "AB_");
    assert!(goal.contains(&home) && !ring.goal("B??")?.contains(&home));

    const SEVEN: u64 = Cost::new(7).get();
    assert_eq!(format!("{:>3}", Cost::ZERO + Cost::new(SEVEN)), "  7");
    assert_eq!(
        Puzzle::open("no-such").unwrap_err().kind(),
        ErrorKind::Input
    );
    let kinds = [
        ErrorKind::Io,
        ErrorKind::Damaged,
        ErrorKind::NewerFormat,
        ErrorKind::TooLarge,
        ErrorKind::Interrupted,
    ];
    assert_eq!(kinds.map(|kind| kind as u8), [1, 2, 3, 4, 5]);
    Ok(())
}

#[test]
fn stores_build_and_tables_answer() -> Result<()> {
    let (folder, cube) = (tempfile::tempdir().unwrap(), Puzzle::open("minus-cube")?);
    let (store, mirror) = (Store::at(folder.path()), cube.goal("mirror")?);
    store.with_threads(2).with_memory(1 << 30).build(&mirror)?;
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    let table: Table = Store::at(folder.path()).table(&mirror)?;
    assert_eq!(table.distance(&cube.home())?, Some(Cost::new(18)));
    assert!(table.goal().contains(&cube.position("mirror")?));

    let _: fn() -> Result<Store> = Store::in_user_cache;
    let large = Puzzle::built_in("5x5")?.default_goal()?;
    assert_eq!(
        Store::in_memory().table(&large).unwrap_err().kind(),
        ErrorKind::TooLarge
    );
    Ok(())
}

#[test]
fn heuristics_bound_and_solvers_solve() -> Result<()> {
    let (puzzle, store) = (Puzzle::built_in("3x3")?, Store::in_memory());
    let (goal, start) = (puzzle.default_goal()?, puzzle.position("413/726/58_")?);
    for (kind, bound) in [
        (HeuristicKind::Exact, 8),
        (HeuristicKind::Manhattan, 6),
        (HeuristicKind::None, 0),
    ] {
        let found: Option<LowerBound> = Heuristic::new(&store, &goal, kind)?.lower_bound(&start)?;
        assert_eq!(found.map(LowerBound::get), Some(bound));
    }
    let patterns = Heuristic::new(&store, &goal, HeuristicKind::Patterns)?;
    assert!((1..=8).contains(&patterns.lower_bound(&start)?.unwrap().get()));
    for algorithm in [
        Algorithm::Lookup,
        Algorithm::Bfs,
        Algorithm::Dfid,
        Algorithm::AStar,
        Algorithm::IdaStar,
        Algorithm::Dfbnb,
    ] {
        let solver = Solver::using(&store, &goal, Some(algorithm), None)?;
        let limits = Limits::default().with_time(Duration::from_secs(60));
        let Report {
            outcome,
            optimal,
            generated,
            expanded,
            ..
        } = solver.solve(&start, limits)?;
        let Outcome::Solved(route) = outcome else {
            panic!("{outcome:?}")
        };
        assert_eq!(puzzle.format_route(&route), "8 5 7 4 1 2 5 8");
        assert_eq!((route.moves().len(), route.cost().get()), (8, 8));
        assert!(optimal && generated >= expanded && expanded >= 8_u64);
    }

    let blind = Solver::using(&store, &goal, Some(Algorithm::Bfs), None)?;
    let stopped = blind
        .solve(&start, Limits::default().with_nodes(5))?
        .outcome;
    assert!(matches!(stopped, Outcome::GaveUp(bound) if bound.to_string().starts_with("at least")));
    let solver = Solver::new(&store, &goal)?;
    let swapped = solver.solve(&puzzle.position("213/456/78_")?, Limits::default())?;
    assert_eq!(swapped.outcome, Outcome::Unsolvable);
    let routes: Routes<'_> = solver.optimal_routes(&start)?;
    assert_eq!(routes.collect::<Result<Vec<Route>>>()?.len(), 1);
    assert_eq!(solver.routes_within(&start, Cost::new(7))?.count(), 0);
    Ok(())
}
