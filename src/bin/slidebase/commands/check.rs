//! `slidebase check`

use std::path::Path;

use slidebase::wording::counted;
use slidebase::{Attempt, Cost, Goal, Loss, Method, Move, Notation, Position, Puzzle};

use crate::failure::{Failure, Result};
use crate::input::{LimitArgs, Target, one_of};
use crate::output::{Distance, Object, Output, input_name, is_dash, read_input};
use crate::session::{Exit, Session};

/// Say whether moves are legal, reach the goal and are optimal, and which is the first mistake
#[derive(clap::Args)]
#[command(after_help = "Examples:
  slidebase check 3x3 123/456/_78 \"7 5 5 8\"
  slidebase check marbles RR_/BB_/GGX output.txt --goal GRR/BB_/_GX")]
pub(crate) struct Args {
    #[command(flatten)]
    target: Target,
    /// Where the moves start, perhaps as "START -> GOAL"
    position: String,
    /// The moves, or a file of them such as a course output.txt; - is standard input
    moves: String,
    /// How the moves are written [default: whichever fits them best]
    #[arg(long, ignore_case = true, value_parser = one_of(Notation::ALL, Notation::name))]
    notation: Option<Notation>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(crate) fn run(args: &Args, session: &Session) -> Result<()> {
    let (goal, start) = session.open_start(&args.target, &args.position)?;
    let attempt = args.read_moves(&goal, &start)?;
    if attempt.is_guessed {
        let notation = attempt.notation.name();
        session.note(format_args!("reading the moves as --notation {notation}"));
    }
    if !attempt.reaches_goal {
        session.flag(Exit::Failed);
    }
    let mut out = Output::stdout();
    if !args.json {
        // Known at once, while the rest may take a long search.
        out.line(legality(&attempt))?;
        out.flush()?;
    }
    session.patiently(|| {
        let solver = session.solver(&goal, Method::default());
        let review = solver.review(&start, attempt.legal.moves(), args.limits.limits());
        let loss = review.iter().flatten().find_map(|it| it.first_loss.clone());
        let optimum = Distance::of(review.map(|review| review.map(|review| review.optimum)))?;
        if let Distance::AtLeast(_) = optimum {
            session.flag(Exit::GaveUp);
        }
        let verdict = Verdict::new(goal.puzzle(), &attempt, optimum, loss);
        match args.json {
            true => out.line(verdict.object()),
            false => verdict.print(&mut out),
        }
    })?;
    out.flush()
}

impl Args {
    fn read_moves(&self, goal: &Goal, start: &Position) -> Result<Attempt> {
        let read = |text: &str| goal.read_moves(start, text, self.notation);
        let path = Path::new(&self.moves);
        if is_dash(path) || path.exists() && !path.is_dir() {
            return Ok(read(&read_input(path)?).map_err(|error| error.at(input_name(path)))?);
        }
        let remedy = path
            .extension()
            .map(|_| "if that is a path, there is no such file".into());
        read(&self.moves).map_err(|error| Failure::Library(error, remedy))
    }
}

/// The illegal move's number, from 1.
fn illegal_move(attempt: &Attempt) -> Option<usize> {
    let number = attempt.legal.moves().len() + 1;
    attempt.illegal.is_some().then_some(number)
}

fn legality(attempt: &Attempt) -> String {
    let moves = counted(attempt.legal.moves().len(), "move");
    let effort = format!("{moves}, cost {}", attempt.legal.cost());
    match illegal_move(attempt).zip(attempt.illegal.as_ref()) {
        Some((number, reason)) => format!("move {number} is illegal: {reason}"),
        None if attempt.reaches_goal => format!("legal, and reaches the goal in {effort}"),
        None => format!("legal, but does not reach the goal ({effort})"),
    }
}

#[derive(derive_more::Constructor)]
struct Verdict<'a> {
    puzzle: &'a Puzzle,
    attempt: &'a Attempt,
    optimum: Distance,
    loss: Option<Loss>,
}

impl Verdict<'_> {
    fn is_optimal(&self) -> bool {
        self.attempt.reaches_goal && self.optimum == Distance::Exactly(self.attempt.legal.cost())
    }

    fn move_text(&self, step: Move) -> String {
        self.puzzle.format_moves(&[step], self.attempt.notation)
    }

    fn better_move(&self) -> Option<String> {
        Some(self.move_text(self.loss.as_ref()?.better?))
    }

    fn object(&self) -> Object {
        let first_loss = self.loss.as_ref().map(|loss| loss.index + 1);
        let object = Object::default()
            .with("legal", self.attempt.illegal.is_none())
            .with("reaches_goal", self.attempt.reaches_goal)
            .with("cost", self.attempt.legal.cost().get())
            .with("optimal_cost", self.optimum.exactly().map(Cost::get))
            .with("first_mistake", illegal_move(self.attempt).or(first_loss))
            .with("optimal", self.is_optimal())
            .with("first_loss", first_loss)
            .with("better", self.better_move())
            .with("reason", self.attempt.illegal.as_deref())
            .with("notation", self.attempt.notation.name());
        match self.optimum {
            Distance::AtLeast(bound) => object.with("lower_bound", bound),
            _ => object,
        }
    }

    fn print(&self, out: &mut Output) -> Result<()> {
        out.line(match self.optimum {
            Distance::Infinite => "no moves can reach the goal from this position".into(),
            bound @ Distance::AtLeast(_) => format!("gave up: {bound}"),
            _ if self.is_optimal() => "optimal".into(),
            least if self.attempt.reaches_goal => format!("not optimal: the least cost is {least}"),
            least => format!("the least cost is {least}"),
        })?;
        let Some(Loss { index, extra, .. }) = self.loss else {
            return Ok(());
        };
        let played = self.move_text(self.attempt.legal.moves()[index]);
        let better = self.better_move().map(|step| format!("{step} is better"));
        let advice = better.as_deref().unwrap_or("the goal had been reached");
        let number = index + 1;
        out.line(format!("move {number} ({played}) loses {extra}; {advice}"))
    }
}
