//! The state of a game, and what each command does to it.

use std::time::Duration;

use slidebase::wording::escaped;
use slidebase::{
    Children, Cost, Distance, Goal, Limits, Move, Notation, Outcome, Position, Scrambler, Solver,
};

use crate::failure::Result;

/// How long all the searches behind one screen may take together, where there is no table.
const SCREEN_TIME: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Slide(Move),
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

pub(crate) struct Game {
    solver: Solver,
    scrambler: Scrambler,
    aids: Aids,
    pub start: Position,
    /// The distance of the start.
    pub least: Distance,
    /// The last route that a hint was taken from, so that following hints never goes in circles.
    hinted: Vec<(Position, Move)>,
    /// How many were given since the deal.
    pub hints: usize,
    pub position: Position,
    pub played: Vec<Move>,
    /// Each legal move.
    pub options: Vec<Move>,
    /// The distance left and after each move, unless they are hidden.
    pub distances: Option<Children>,
    /// The answer to the last command, safe to print.
    pub message: String,
}

impl Game {
    pub fn new(
        solver: Solver,
        mut scrambler: Scrambler,
        start: Option<Position>,
        aids: Aids,
    ) -> Result<Self> {
        let start = start.map_or_else(|| scrambler.draw(), Ok)?;
        // A game is worth its table, which the short searches behind each screen would never wait for.
        solver.table(Limits::default())?;
        let mut game = Self {
            solver,
            scrambler,
            aids,
            start,
            least: Distance::Infinite,
            position: start,
            hinted: Vec::new(),
            hints: 0,
            played: Vec::new(),
            options: Vec::new(),
            distances: None,
            message: String::new(),
        };
        game.measure_start(SCREEN_TIME)?;
        game.survey()?;
        Ok(game)
    }

    pub fn is_solved(&self) -> bool {
        self.goal().contains(&self.position)
    }

    pub fn goal(&self) -> &Goal {
        self.solver.goal()
    }

    pub fn spent(&self) -> Cost {
        self.played.iter().map(|step| step.cost()).sum()
    }

    pub fn move_text(&self, step: Move) -> String {
        let notation = Notation::default_for(&self.start);
        escaped(&self.goal().puzzle().format_moves(&[step], notation))
    }

    /// Carries the commands out in turn. Ending the game is for the caller.
    pub fn obey(&mut self, commands: &[Command]) -> Result<()> {
        let before = (self.position, self.aids.shows_distances);
        self.message.clear();
        for &command in commands {
            match command {
                Command::Slide(step) => self.played.push(step),
                Command::Hint => self.message = self.hint()?,
                Command::Reveal => self.aids.shows_distances ^= true,
                Command::Undo if self.played.is_empty() => self.message = "nothing to undo".into(),
                Command::Undo => self.played.truncate(self.played.len() - 1),
                Command::Restart => self.played.clear(),
                Command::Scramble => {
                    (self.start, self.hints) = (self.scrambler.draw()?, 0);
                    self.played.clear();
                    self.measure_start(SCREEN_TIME)?;
                }
                Command::Quit => {}
            }
        }
        self.position = self.start.after_all(&self.played);
        if (self.position, self.aids.shows_distances) != before {
            self.survey()?;
        }
        Ok(())
    }

    fn measure_start(&mut self, time: Duration) -> Result<()> {
        let limits = Limits::default().with_time(time);
        self.least = Distance::of(self.solver.distance(&self.start, limits))?;
        Ok(())
    }

    fn survey(&mut self) -> Result<()> {
        self.options = self.goal().puzzle().moves(&self.position).collect();
        let limits = Limits::default().with_time(SCREEN_TIME);
        let distances = self
            .aids
            .shows_distances
            .then(|| self.solver.children(&self.position, limits));
        self.distances = distances.transpose()?;
        // The score is worth a longer search.
        if self.is_solved() && self.least.exactly().is_none() {
            self.measure_start(self.aids.hint_time)?;
        }
        Ok(())
    }

    fn hint(&mut self) -> Result<String> {
        self.hints += usize::from(!self.is_solved());
        if let Some(&(_, step)) = self.hinted.iter().rfind(|it| it.0 == self.position) {
            return Ok(format!("hint: move {}", self.move_text(step)));
        }
        let limits = Limits::default().with_time(self.aids.hint_time);
        let report = self
            .solver
            .solve_quickly(&self.position, limits, |_, _| ())?;
        Ok(match report.outcome {
            Outcome::Solved(route) => {
                let mut position = self.position;
                let before = |&step: &Move| {
                    let from = position;
                    position = from.after(step);
                    (from, step)
                };
                self.hinted = route.moves().iter().map(before).collect();
                if let Some(distances) = self.distances.as_mut().filter(|_| report.optimal) {
                    distances.distance = Distance::Exactly(route.cost());
                }
                let doubt = format!(" (the best route found costs {})", route.cost());
                let doubt = if report.optimal { "" } else { &doubt };
                match route.moves().first() {
                    Some(&step) => format!("hint: move {}{doubt}", self.move_text(step)),
                    None => "no hint: this is the goal".into(),
                }
            }
            Outcome::GaveUp(_) => {
                let command = &self.aids.build_command;
                format!("no hint: the search takes too long; {command} makes it faster")
            }
            _ => "no hint: the goal cannot be reached from here".into(),
        })
    }
}
