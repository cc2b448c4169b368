//! A game: the moves made from a start, hints, and the score.

use crate::error::{Result, reject};
use crate::puzzle::{Cost, Distance, Goal, LowerBound, Move, Position};

/// A line of moves from a start, of which some have been played. It never searches: tell it what a
/// [`Solver`](crate::Solver) has found, on any thread and at any time.
///
/// ```
/// let puzzle = slidebase::Puzzle::built_in("2x2")?;
/// let mut game = slidebase::Game::new(&puzzle.default_goal()?, &puzzle.position("12/_3")?)?;
/// game.advise(game.goal().attempt(game.start(), "3", None).legal.moves());
/// game.learn(slidebase::Distance::Exactly(slidebase::Cost::new(1)));
/// let hint = game.hint().unwrap();
/// game.play(&[hint])?;
/// assert_eq!(game.score().unwrap(), "100%, optimal");
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    goal: Goal,
    start: Position,
    line: Vec<Move>,
    played: usize,
    least: Distance,
    /// One whole route, so that following hints never goes in circles.
    advice: Vec<(Position, Move)>,
}

impl Game {
    /// Fails unless the start has the goal's pieces.
    pub fn new(goal: &Goal, start: &Position) -> Result<Self> {
        goal.check(start).map(|()| Self {
            goal: goal.clone(),
            start: *start,
            line: Vec::new(),
            played: 0,
            least: Distance::AtLeast(LowerBound(Cost::ZERO)),
            advice: Vec::new(),
        })
    }

    /// What wins it.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// Where it began.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The moves that are played, and those after them that were taken back.
    pub fn line(&self) -> (&[Move], &[Move]) {
        self.line.split_at(self.played)
    }

    /// Where it stands.
    pub fn position(&self) -> Position {
        self.start.after_all(self.line().0)
    }

    /// The cost of the moves that are played.
    pub fn spent(&self) -> Cost {
        self.line().0.iter().map(|step| step.cost()).sum()
    }

    /// Makes legal moves. Those that follow the line keep the rest of it. One that the metric counts with
    /// the move before it joins that.
    pub fn play(&mut self, moves: &[Move]) -> Result<()> {
        let mut position = self.position();
        for &step in moves {
            if !self
                .goal
                .puzzle()
                .moves(&position)
                .any(|it| it.does_as(step))
            {
                reject!("that move is not legal here");
            }
            position = position.after(step);
        }
        let played = self
            .goal
            .puzzle()
            .joined(&self.start, &[self.line().0, moves].concat())
            .0;
        self.played = played.len();
        if !self.line.starts_with(&played) {
            self.line = played;
        }
        Ok(())
    }

    /// Goes to where this many moves of the line are played, or all of them.
    pub fn seek(&mut self, played: usize) {
        self.played = played.min(self.line.len());
    }

    /// Takes what a search has proved of the start's distance, and gives the best that is known.
    pub fn learn(&mut self, distance: Distance) -> Distance {
        if matches!(self.least, Distance::AtLeast(_)) && distance.floor() >= self.least.floor() {
            self.least = distance;
        }
        self.least
    }

    /// Takes a route from where it stands, for hints.
    pub fn advise(&mut self, route: &[Move]) {
        let from =
            |at: &mut Position, &step: &Move| Some((std::mem::replace(at, at.after(step)), step));
        self.advice = route.iter().scan(self.position(), from).collect();
    }

    /// The next move, if it stands on the route that it was advised.
    pub fn hint(&self) -> Option<Move> {
        let position = self.position();
        Some(self.advice.iter().rfind(|it| it.0 == position)?.1)
    }

    /// The least cost as a share of the player's, in words, once the goal is reached.
    pub fn score(&self) -> Option<String> {
        let (least, spent) = (self.least, self.spent().get());
        let doubt = least.exactly().map_or("at least ", |_| "");
        let score = match (100 * least.floor().get().min(spent)).checked_div(spent) {
            None | Some(100) => "100%, optimal".into(),
            Some(share) => format!("{doubt}{share}%, since the least cost is {least}"),
        };
        self.goal.contains(&self.position()).then_some(score)
    }
}
