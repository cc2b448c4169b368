//! `slidebase check`

use std::path::Path;

use super::args::{Named, Target};
use super::files;
use super::output::{Object, Output};
use super::session::{Exit, Session};
use crate::error::{Result, counted};
use crate::notation::{Notation, ReadMoves, read_moves};
use crate::puzzle::{Cost, Goal, Position, Puzzle};
use crate::search::{Review, Solver};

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
}

pub(super) fn run(args: &Args, session: &Session) -> Result<()> {
    let (goal, start) = args.target.open_with(&args.position)?;
    let moves = args.read_moves(&goal, &start)?;
    if moves.guessed {
        let notation = Named(moves.notation).name();
        session.note(format_args!("reading the moves as --notation {notation}"));
    }
    let review =
        session.patiently(|| Solver::new(&session.store, &goal)?.review(&start, &moves.legal))?;
    let findings = Findings {
        puzzle: goal.puzzle(),
        moves,
        review,
    };
    if !findings.succeeds() {
        session.flag(Exit::Failed);
    }
    let mut out = Output::stdout();
    match args.json {
        true => out.line(findings.object())?,
        false => findings.print(&mut out)?,
    }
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

struct Findings<'a> {
    puzzle: &'a Puzzle,
    moves: ReadMoves,
    /// Of the moves before any illegal one.
    review: Review,
}

impl Findings<'_> {
    fn succeeds(&self) -> bool {
        self.moves.illegal.is_none() && self.review.reaches_goal
    }

    /// The illegal move's number, from 1.
    fn illegal_move(&self) -> Option<usize> {
        (self.moves.illegal.as_ref()).map(|_| self.moves.legal.len() + 1)
    }

    fn better_move(&self) -> Option<String> {
        let better = self.review.first_loss.as_ref()?.better?;
        Some(self.puzzle.move_text(better, self.moves.notation))
    }

    fn object(&self) -> Object {
        let Self { moves, review, .. } = self;
        let first_loss = review.first_loss.as_ref().map(|loss| loss.index + 1);
        Object::default()
            .with("legal", moves.illegal.is_none())
            .with("reaches_goal", self.succeeds())
            .with("cost", review.cost.get())
            .with("optimal_cost", review.optimal_cost.map(Cost::get))
            .with("first_mistake", self.illegal_move().or(first_loss))
            .with("optimal", self.succeeds() && first_loss.is_none())
            .with("first_loss", first_loss)
            .with("better", self.better_move())
            .with("reason", moves.illegal.as_deref())
            .with("notation", Named(moves.notation).name())
    }

    fn print(&self, out: &mut Output) -> Result<()> {
        let Self {
            puzzle,
            moves,
            review,
        } = self;
        let effort = format!(
            "{}, cost {}",
            counted(moves.legal.len(), "move"),
            review.cost
        );
        out.line(match self.illegal_move().zip(moves.illegal.as_ref()) {
            Some((number, reason)) => format!("move {number} is illegal: {reason}"),
            None if review.reaches_goal => format!("legal, and reaches the goal in {effort}"),
            None => format!("legal, but does not reach the goal ({effort})"),
        })?;
        out.line(match review.optimal_cost {
            None => "no moves can reach the goal from this position".into(),
            Some(cost) if self.succeeds() && cost == review.cost => "optimal".into(),
            Some(cost) if self.succeeds() => format!("not optimal: the least cost is {cost}"),
            Some(cost) => format!("the least cost is {cost}"),
        })?;
        let Some(loss) = &review.first_loss else {
            return Ok(());
        };
        let (number, played) = (
            loss.index + 1,
            puzzle.move_text(moves.legal[loss.index], moves.notation),
        );
        let advice = match self.better_move() {
            Some(better) => format!("{better} is better"),
            None => "the goal had been reached".into(),
        };
        out.line(format_args!(
            "move {number} ({played}) loses {}; {advice}",
            loss.extra
        ))
    }
}
