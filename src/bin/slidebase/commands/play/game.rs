//! The state of a game, and what each command does to it.

use std::time::Duration;

use slidebase::wording::escaped;
use slidebase::{Cost, Goal, Limits, Move, Notation, Outcome, Position, Scrambler, Solver};

use crate::failure::Result;
use crate::output::Distance;

/// How long all the searches behind one screen may take together, where there is no table.
const GLANCE: Duration = Duration::from_millis(400);
/// How long the search for a hint may take.
const PONDER: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Slide(Move),
    Hint,
    Undo,
    Restart,
    Scramble,
    Quit,
}

pub(crate) struct Game {
    solver: Solver,
    scrambler: Scrambler,
    /// What makes searches faster.
    build_command: String,
    start: Position,
    /// The last route that a hint was taken from, so that following hints never goes in circles.
    hinted: Vec<(Position, Move)>,
    pub position: Position,
    pub played: Vec<Move>,
    pub left: Distance,
    /// Each legal move, and the distance that it would leave.
    pub options: Vec<(Move, Distance)>,
    /// The answer to the last command, safe to print.
    pub message: String,
}

impl Game {
    pub fn new(
        solver: Solver,
        mut scrambler: Scrambler,
        start: Option<Position>,
        build_command: String,
    ) -> Result<Self> {
        let start = start.map_or_else(|| scrambler.draw(), Ok)?;
        // A game is worth its table, which the short searches behind each screen would never wait for.
        solver.table(Limits::default())?;
        let mut game = Self {
            solver,
            scrambler,
            build_command,
            start,
            position: start,
            hinted: Vec::new(),
            played: Vec::new(),
            left: Distance::Infinite,
            options: Vec::new(),
            message: String::new(),
        };
        game.survey()?;
        Ok(game)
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
        let before = self.position;
        self.message.clear();
        for &command in commands {
            match command {
                Command::Slide(step) => self.played.push(step),
                Command::Hint => self.message = self.hint()?,
                Command::Undo if self.played.is_empty() => self.message = "nothing to undo".into(),
                Command::Undo => self.played.truncate(self.played.len() - 1),
                Command::Restart => self.played.clear(),
                Command::Scramble => {
                    self.start = self.scrambler.draw()?;
                    self.played.clear();
                }
                Command::Quit => {}
            }
        }
        self.position = self.start.after_all(&self.played);
        if self.position != before {
            self.survey()?;
        }
        Ok(())
    }

    fn survey(&mut self) -> Result<()> {
        let moves: Vec<Move> = self.goal().puzzle().moves(&self.position).collect();
        let limits = Limits::default().with_time(GLANCE / (moves.len() as u32 + 1));
        let distance = |position: &Position| Distance::of(self.solver.distance(position, limits));
        let option = |step| Ok((step, distance(&self.position.after(step))?));
        self.left = distance(&self.position)?;
        self.options = moves.into_iter().map(option).collect::<Result<_>>()?;
        // A move's own search may have found a route that meets the bound.
        let totals = self
            .options
            .iter()
            .map(|&(step, rest)| total_by(step, rest));
        if let Some(least) = totals.flatten().min()
            && self.left == Distance::AtLeast(least.get())
        {
            self.left = Distance::Exactly(least);
        }
        Ok(())
    }

    fn hint(&mut self) -> Result<String> {
        if let Some(&(_, step)) = self.hinted.iter().rfind(|it| it.0 == self.position) {
            return Ok(format!("hint: move {}", self.move_text(step)));
        }
        let limits = Limits::default().with_time(PONDER);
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
                if report.optimal {
                    self.left = Distance::Exactly(route.cost());
                }
                let doubt = format!(" (the best route found costs {})", route.cost());
                let doubt = if report.optimal { "" } else { &doubt };
                match route.moves().first() {
                    Some(&step) => format!("hint: move {}{doubt}", self.move_text(step)),
                    None => "no hint: this is the goal".into(),
                }
            }
            Outcome::GaveUp(bound) => {
                self.left = Distance::AtLeast(bound.get());
                let command = &self.build_command;
                format!("no hint: the search takes too long; {command} makes it faster")
            }
            _ => "no hint: the goal cannot be reached from here".into(),
        })
    }
}

/// The whole cost of making `step` and then going the `rest`, if that is known.
pub(crate) fn total_by(step: Move, rest: Distance) -> Option<Cost> {
    rest.exactly().map(|rest| step.cost() + rest)
}
