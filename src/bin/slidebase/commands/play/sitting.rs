//! What each command does to a game.

use std::time::Duration;

use slidebase::wording::escaped;
use slidebase::{
    Children, Distance, Game, Goal, Limits, Move, Outcome, Position, Route, Scrambler, Solver,
};

use crate::failure::Result;

/// How long all the searches behind one screen may take together, where there is no table.
const SCREEN_TIME: Duration = Duration::from_millis(400);
const UNREACHABLE: &str = "no hint: the goal cannot be reached from here";

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Command {
    Slide(Vec<Move>),
    Hint,
    /// Shows the distances, or hides them again.
    Reveal,
    Undo,
    Restart,
    Scramble,
    Quit,
}

/// What a player may lean on.
pub(crate) struct Aids {
    pub shows_distances: bool,
    /// How long the search for a hint may take.
    pub hint_time: Duration,
    /// What makes searches faster.
    pub build_command: String,
}

/// A game, with the searches behind its screens.
pub(crate) struct Sitting {
    solver: Solver,
    scrambler: Scrambler,
    aids: Aids,
    pub game: Game,
    /// The distance of the start.
    pub least: Distance,
    /// How many were given since the deal.
    pub hints: usize,
    /// The distance left and after each move, unless they are hidden.
    pub distances: Option<Children>,
    /// The answer to the last command, safe to print.
    pub message: String,
}

impl Sitting {
    pub fn new(
        solver: Solver,
        mut scrambler: Scrambler,
        start: Option<Position>,
        aids: Aids,
    ) -> Result<Self> {
        let start = start.map_or_else(|| scrambler.draw(), Ok)?;
        // A game is worth its table, which the short searches behind each screen would never wait for.
        solver.table(Limits::default())?;
        let mut sitting = Self {
            game: Game::new(solver.goal(), &start)?,
            solver,
            scrambler,
            aids,
            least: Distance::Infinite,
            hints: 0,
            distances: None,
            message: String::new(),
        };
        sitting.measure_start(SCREEN_TIME)?;
        sitting.survey().map(|()| sitting)
    }

    pub fn goal(&self) -> &Goal {
        self.solver.goal()
    }

    /// Each legal move.
    pub fn options(&self) -> Vec<Move> {
        self.goal().puzzle().moves(&self.game.position()).collect()
    }

    pub fn move_text(&self, step: Move) -> String {
        let notation = self.goal().puzzle().notation_for(self.game.start());
        escaped(&self.goal().puzzle().format_moves(&[step], notation))
    }

    /// Ending the game is for the caller.
    pub fn obey(&mut self, command: &Command) -> Result<()> {
        let (before, played) = (self.game.position(), self.game.line().0.len());
        self.message.clear();
        match command {
            Command::Slide(moves) => self.game.play(moves)?,
            Command::Hint => self.message = self.hint()?,
            Command::Reveal => self.aids.shows_distances ^= true,
            Command::Undo if played == 0 => self.message = "nothing to undo".into(),
            Command::Undo => self.game.seek(played - 1),
            Command::Restart => self.game.seek(0),
            Command::Scramble => {
                let start = self.scrambler.draw()?;
                (self.game, self.hints) = (Game::new(self.goal(), &start)?, 0);
                self.measure_start(SCREEN_TIME)?;
            }
            Command::Quit => {}
        }
        let has_changed = self.game.position() != before || *command == Command::Reveal;
        if has_changed { self.survey() } else { Ok(()) }
    }

    fn measure_start(&mut self, time: Duration) -> Result<()> {
        let limits = Limits::default().with_time(time);
        let found = self.solver.distance(self.game.start(), limits);
        self.least = self.game.learn(Distance::of(found)?);
        Ok(())
    }

    fn survey(&mut self) -> Result<()> {
        let limits = Limits::default().with_time(SCREEN_TIME);
        let children = || self.solver.children(&self.game.position(), limits);
        self.distances = self.aids.shows_distances.then(children).transpose()?;
        // The score is worth a longer search.
        if self.game.score().is_some() && self.least.exactly().is_none() {
            self.measure_start(self.aids.hint_time)?;
        }
        Ok(())
    }

    fn hint(&mut self) -> Result<String> {
        let (position, mut doubt) = (self.game.position(), String::new());
        if self.goal().contains(&position) {
            return Ok("no hint: this is the goal".into());
        } else if self.game.hint().is_none() {
            let limits = Limits::default().with_time(self.aids.hint_time);
            let report = self.solver.solve_quickly(&position, limits, |_, _| ())?;
            match (&report.outcome, &mut self.distances) {
                (Outcome::Unsolvable, _) => return Ok(UNREACHABLE.into()),
                (Outcome::Solved(route), _) if !report.optimal => {
                    doubt = format!(" (the best route found costs {})", route.cost())
                }
                (Outcome::Solved(_), Some(shown)) => shown.distance = report.distance(),
                _ => {}
            }
            self.game
                .advise(report.outcome.route().map_or(&[], Route::moves));
        }
        let Some(step) = self.game.hint() else {
            let command = &self.aids.build_command;
            return Ok(format!(
                "no hint: the search takes too long; {command} makes it faster"
            ));
        };
        self.hints += 1;
        Ok(format!("hint: move {}{doubt}", self.move_text(step)))
    }
}
