//! Making exercises at random.

use rustc_hash::FxHashSet;

use super::exercise::Exercise;
use crate::error::{ErrorKind, Result, reject};
use crate::puzzle::{Cost, Piece, Position, Puzzle};
use crate::runtime::{Context, Random};
use crate::search::Algorithm::{self, AStar, Bfs, Dfbnb, Dfid, IdaStar};
use crate::store::Store;
use crate::survey::Scrambler;

const ALGORITHMS: [Algorithm; 5] = [Bfs, Dfid, AStar, IdaStar, Dfbnb];
/// How many goals are tried for one exercise.
const MAX_TRIES: usize = 20_000;

/// Makes exercises that all differ and have a path, with random goals and up to two blocked cells.
/// They take the five algorithms in turn. A seed always gives the same ones.
///
/// ```
/// use slidebase::{Context, Exercise, ExerciseGenerator, Store};
///
/// let mut generator = ExerciseGenerator::new(&Store::in_memory(), None, 1, &Context::new())?;
/// let input = generator.draw()?.to_string();
/// assert!(input.starts_with("BFS\nno time\nno open\n") && Exercise::parse(&input, "").is_ok());
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(derive_more::Debug)]
#[debug("ExerciseGenerator({distance:?})")]
pub struct ExerciseGenerator {
    marbles: Puzzle,
    store: Store,
    context: Context,
    distance: Option<Cost>,
    random: Random,
    drawn: FxHashSet<(Position, Position)>,
    /// How many exercises are still to have no path, and among how many.
    pathless: (u64, u64),
}

impl ExerciseGenerator {
    /// If there is a `distance`, it is each exercise's least cost.
    pub fn new(
        store: &Store,
        distance: Option<Cost>,
        seed: u64,
        context: &Context,
    ) -> Result<Self> {
        Ok(Self {
            marbles: Puzzle::built_in("marbles")?,
            store: store.clone(),
            context: context.clone(),
            distance,
            random: Random(seed),
            drawn: FxHashSet::default(),
            pathless: (0, 0),
        })
    }

    /// Gives `count` of the next `among` exercises no path, at random: their start has other cells blocked than their goal.
    /// They ask for BFS or A*, whose searches end there.
    #[must_use]
    pub fn with_no_path(mut self, count: u64, among: u64) -> Self {
        self.pathless = (count, among);
        self
    }

    /// The next exercise.
    pub fn draw(&mut self) -> Result<Exercise> {
        let (count, among) = self.pathless;
        let is_pathless = count > 0 && self.random.below(among.max(1)) < count;
        self.pathless = (count - u64::from(is_pathless), among.saturating_sub(1));
        for _ in 0..MAX_TRIES {
            self.context.check()?;
            let mut end = self.marbles.home();
            let blanks = end.cells_of(Piece::BLANK).into_iter();
            end.fill(
                blanks.take(self.random.below(3) as usize).collect(),
                Piece::BLOCKED,
            );
            self.random.shuffle(end.pieces_mut());
            let (goal, seed) = (self.marbles.goal_of(&end)?, self.random.word());
            let mut start = end;
            if is_pathless {
                self.random.shuffle(start.pieces_mut());
                if goal.admits(&start) {
                    continue;
                }
            } else {
                start = match Scrambler::new(&self.store, &goal, self.distance, seed, &self.context)
                {
                    // Another goal may have positions at that distance.
                    Err(error) if error.kind() == ErrorKind::Input => continue,
                    scrambler => scrambler?.draw()?,
                };
            }
            let algorithms = if is_pathless {
                &[Bfs, AStar][..]
            } else {
                &ALGORITHMS
            };
            let algorithm = algorithms[self.drawn.len() % algorithms.len()];
            if (start != end || self.distance.is_some()) && self.drawn.insert((start, end)) {
                let (with_time, with_open) = (false, false);
                return Ok(Exercise {
                    algorithm,
                    with_time,
                    with_open,
                    start,
                    goal,
                });
            }
        }
        reject!(
            "{MAX_TRIES} random goals gave no new exercise at that distance; choose a smaller one"
        )
    }
}
