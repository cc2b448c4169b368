//! What one method takes on average.

use super::report::{Outcome, Report};

/// The means of some [`Report`]s. A search that found no route counts in none of them.
///
/// ```
/// use slidebase::{Limits, Means, Puzzle, Solver, Store};
///
/// let puzzle = Puzzle::built_in("3x3")?;
/// let (solver, mut means) = (Solver::new(&Store::in_memory(), &puzzle.default_goal()?)?, Means::default());
/// for text in ["123/456/7_8", "123/456/_78", "213/456/78_"] {
///     means.add(&solver.solve(&puzzle.position(text)?, Limits::default())?);
/// }
/// assert_eq!((means.solved, means.cost), (2, 1.5));
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Means {
    /// How many searches found a route.
    pub solved: u64,
    /// Their routes' cost.
    pub cost: f64,
    /// Their routes' number of moves.
    pub moves: f64,
    /// The nodes that they generated.
    pub generated: f64,
    /// The time that they took.
    pub seconds: f64,
}

impl Means {
    /// Counts one more search.
    pub fn add(&mut self, report: &Report) {
        let Outcome::Solved(route) = &report.outcome else {
            return;
        };
        self.solved += 1;
        for (mean, value) in [
            (&mut self.cost, route.cost().get() as f64),
            (&mut self.moves, route.moves().len() as f64),
            (&mut self.generated, report.generated as f64),
            (&mut self.seconds, report.elapsed.as_secs_f64()),
        ] {
            *mean += (value - *mean) / self.solved as f64;
        }
    }
}
