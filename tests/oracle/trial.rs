//! One puzzle, as both the plain solver and the engine see it.

use slidebase::{
    Algorithm, Context, Cost, Goal, HeuristicKind, Method, Plan, Position, Puzzle, Request, Route,
    Solver, Store,
};

use super::plain::{Cells, Distances, Plain, Slide};
use crate::common::Sandbox;

/// The puzzle's file in its sandbox.
pub const FILE: &str = "trial.toml";

pub struct Trial {
    pub plain: Plain,
    pub distances: Distances,
    pub sandbox: Sandbox,
    pub goal: Goal,
}

impl Trial {
    pub fn new(plain: Plain) -> Self {
        let toml = plain.toml();
        Self::with_file(plain, &toml)
    }

    pub fn with_file(plain: Plain, toml: &str) -> Self {
        let sandbox = Sandbox::new();
        sandbox.write(FILE, toml);
        let goal = Puzzle::open(sandbox.path().join(FILE).to_str().unwrap())
            .and_then(|puzzle| puzzle.goal("target"))
            .unwrap_or_else(|error| panic!("{error}\n{toml}"));
        Self {
            distances: plain.distances(),
            plain,
            sandbox,
            goal,
        }
    }

    /// A store that has opened nothing yet.
    pub fn store(&self) -> Store {
        Store::at(self.sandbox.db_dir())
    }

    pub fn text(&self, at: &Cells) -> String {
        self.plain.board.text(at)
    }

    pub fn position(&self, at: &Cells) -> Position {
        self.goal.puzzle().position(&self.text(at)).unwrap()
    }

    pub fn distance(&self, at: &Cells) -> Option<u64> {
        self.distances.get(at).copied()
    }

    pub fn build(&self, options: &[&str]) {
        self.sandbox.ok(&[&["build", FILE], options].concat());
    }

    /// Compares every arrangement's distance in `store` with the plain solver's.
    pub fn check_table(&self, store: &Store) {
        let table = store.table(&self.goal).unwrap();
        for at in self.plain.positions() {
            let found = table.distance(&self.position(&at)).unwrap().map(Cost::get);
            assert_eq!(found, self.distance(&at), "{}", self.text(&at));
        }
    }

    /// The cost of a route, which must be legal and know its own cost.
    #[track_caller]
    pub fn replay(&self, start: &Cells, route: &Route) -> u64 {
        let cost = self.plain.replay(start, &slides(route));
        assert_eq!(route.cost().get(), cost);
        cost
    }
}

impl Drop for Trial {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("The puzzle was:\n{}", self.plain.toml());
        }
    }
}

pub fn one_thread() -> Context {
    Context::new().with_threads(1)
}

pub fn solver_by(
    store: &Store,
    goal: &Goal,
    algorithm: Algorithm,
    heuristic: Option<HeuristicKind>,
    context: &Context,
) -> Solver {
    Solver::with_method(
        store,
        goal,
        Method::new(Some(algorithm), heuristic),
        context,
    )
}

/// What `slidebase build` does.
pub fn build(store: &Store, goal: &Goal) {
    let context = Context::new();
    let plan = Plan::new(store, goal, &Request::Best, &context).unwrap();
    plan.carry_out(&context, |_, _| ()).unwrap();
}

pub fn slides(route: &Route) -> Vec<Slide> {
    let moves = route.moves().iter();
    moves
        .map(|step| (step.from().index(), step.to().index()))
        .collect()
}
