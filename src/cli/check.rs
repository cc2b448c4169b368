//! `slidebase check`

use std::path::Path;

use super::args::{LimitArgs, Named, Target};
use super::files;
use super::output::{Object, Output};
use super::session::{Exit, Session};
use crate::error::{Result, counted};
use crate::notation::{Notation, ReadMoves, read_moves};
use crate::puzzle::{Cost, Goal, Move, Position, Puzzle};
use crate::search::{Loss, Review, Solver};

/// Say whether moves are legal, reach the goal and are optimal, and which is the first mistake
#[derive(clap::Args)]
#[command(after_help = "Examples:
  slidebase check 3x3 123/456/_78 '7 5 5 8'
  slidebase check marbles RR_/BB_/GGX output.txt --goal GRR/BB_/_GX")]
pub(super) struct Args {
    #[command(flatten)]
    target: Target,
    /// Where the moves start, perhaps as 'START -> GOAL'
    position: String,
    /// The moves, or a file of them such as a course output.txt; - is standard input
    moves: String,
    /// How the moves are written [default: whichever fits them best]
    #[arg(long, ignore_case = true)]
    notation: Option<Named<Notation>>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: &Args, session: &Session) -> Result<()> {
    let (goal, start) = args.target.open_with(&args.position)?;
    let moves = args.read_moves(&goal, &start)?;
    if moves.guessed {
        let notation = Named(moves.notation).name();
        session.note(format_args!("reading the moves as --notation {notation}"));
    }
    let succeeds = moves.succeed(&start, &goal);
    if !succeeds {
        session.flag(Exit::Failed);
    }
    let (attempt, mut out) = (
        Attempt {
            puzzle: goal.puzzle(),
            moves,
            succeeds,
        },
        Output::stdout(),
    );
    if !args.json {
        // Known at once, while the rest may take a long search.
        out.line(attempt.legality())?;
        out.flush()?;
    }
    session.patiently(|| {
        let review = Solver::new(&session.store, &goal)?.review(
            &start,
            &attempt.moves.legal,
            args.limits.limits(),
        )?;
        if matches!(review, Review::GaveUp(_)) {
            session.gave_up();
        }
        if args.json {
            out.line(attempt.object(&review))
        } else {
            attempt.print(&review, &mut out)
        }
    })?;
    out.flush()
}

impl Args {
    fn read_moves(&self, goal: &Goal, start: &Position) -> Result<ReadMoves> {
        let read = |text: &str| read_moves(goal, start, text, self.notation.map(|named| named.0));
        let path = Path::new(&self.moves);
        if files::is_dash(path) || path.exists() && !path.is_dir() {
            return read(&files::read(path)?).map_err(|error| error.at(files::input_name(path)));
        }
        read(&self.moves).map_err(|error| match path.extension() {
            Some(_) => error.advise("if that is a path, there is no such file"),
            None => error,
        })
    }
}

struct Attempt<'a> {
    puzzle: &'a Puzzle,
    moves: ReadMoves,
    /// Whether every move is legal and the last reaches the goal.
    succeeds: bool,
}

impl Attempt<'_> {
    /// Of the moves before any illegal one.
    fn cost(&self) -> Cost {
        Move::total_cost(&self.moves.legal)
    }

    /// The illegal move's number, from 1.
    fn illegal_move(&self) -> Option<usize> {
        (self.moves.illegal.as_ref()).map(|_| self.moves.legal.len() + 1)
    }

    fn better_move(&self, loss: &Loss) -> Option<String> {
        Some(self.puzzle.move_text(loss.better?, self.moves.notation))
    }

    fn object(&self, review: &Review) -> Object {
        let (optimum, loss) = match review {
            Review::Judged {
                optimum,
                first_loss,
            } => (Some(*optimum), first_loss.as_ref()),
            _ => (None, None),
        };
        let first_loss = loss.map(|loss| loss.index + 1);
        let object = Object::default()
            .with("legal", self.moves.illegal.is_none())
            .with("reaches_goal", self.succeeds)
            .with("cost", self.cost().get())
            .with("optimal_cost", optimum.map(Cost::get))
            .with("first_mistake", self.illegal_move().or(first_loss))
            .with("optimal", self.succeeds && optimum == Some(self.cost()))
            .with("first_loss", first_loss)
            .with("better", loss.and_then(|loss| self.better_move(loss)))
            .with("reason", self.moves.illegal.as_deref())
            .with("notation", Named(self.moves.notation).name());
        match review {
            Review::GaveUp(bound) => object.with("lower_bound", bound.get()),
            _ => object,
        }
    }

    fn legality(&self) -> String {
        let effort = format!(
            "{}, cost {}",
            counted(self.moves.legal.len(), "move"),
            self.cost()
        );
        match self.illegal_move().zip(self.moves.illegal.as_ref()) {
            Some((number, reason)) => format!("move {number} is illegal: {reason}"),
            None if self.succeeds => format!("legal, and reaches the goal in {effort}"),
            None => format!("legal, but does not reach the goal ({effort})"),
        }
    }

    fn print(&self, review: &Review, out: &mut Output) -> Result<()> {
        out.line(match *review {
            Review::Unsolvable => "no moves can reach the goal from this position".into(),
            Review::GaveUp(bound) => format!("gave up: {bound}"),
            Review::Judged { optimum, .. } if !self.succeeds => {
                format!("the least cost is {optimum}")
            }
            Review::Judged { optimum, .. } if optimum == self.cost() => "optimal".into(),
            Review::Judged { optimum, .. } => format!("not optimal: the least cost is {optimum}"),
        })?;
        let Review::Judged {
            first_loss: Some(loss),
            ..
        } = review
        else {
            return Ok(());
        };
        let played = self
            .puzzle
            .move_text(self.moves.legal[loss.index], self.moves.notation);
        let advice = self
            .better_move(loss)
            .map_or("the goal had been reached".into(), |better| {
                format!("{better} is better")
            });
        out.line(format_args!(
            "move {} ({played}) loses {}; {advice}",
            loss.index + 1,
            loss.extra
        ))
    }
}
