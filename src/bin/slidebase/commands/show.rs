//! `slidebase show`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use slidebase::wording::quoted;
use slidebase::{Goal, Notation, Position};

use crate::arguments::{misread_moves, moves_named};
use crate::failure::{Result, reject};
use crate::options::{Target, one_of};
use crate::output::{
    Object, Output, check_is_no_input, check_svg_name, draw_board, heading, is_stdout, write_file,
};
use crate::session::Session;

/// Print a position on one line, and draw it on a terminal, without solving it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  slidebase show minus-cube
  slidebase show 4x4 --after \"R D R U\" --notation tile-direction
  slidebase show 3x3 board.txt --svg exercise.svg")]
pub(crate) struct Args {
    #[command(flatten)]
    target: Target,
    /// What to show [default: the goal; for blocks, home]
    position: Option<String>,
    /// Make these moves first, or those in this file; - is standard input
    #[arg(long, value_name = "MOVES")]
    after: Option<String>,
    /// How the moves are written [default: whichever fits them best]
    #[arg(long, requires = "after", ignore_case = true, value_parser = one_of(Notation::ALL, Notation::name))]
    notation: Option<Notation>,
    /// Write an SVG picture to this file; - is standard output
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args, session: &Session) -> Result<()> {
    if let Some(path) = &args.svg {
        check_svg_name(path)?;
        let others = args.position.iter().chain(&args.after).map(Path::new);
        let inputs = args.target.paths().chain(others);
        check_is_no_input(("--svg", path), inputs, &session.store)?;
    }
    let goal = session.open_goal(&args.target)?;
    let puzzle = goal.puzzle();
    let mut position = match (&args.position, goal.templates()) {
        (Some(text), _) => {
            let query = session.open_query(puzzle, text)?;
            // It can be shown all the same, but may be mistyped.
            if let Err(difference) = query.goal_or(&goal) {
                session.note(difference);
            }
            *query.start()
        }
        (None, _) if puzzle.has_blocks() && args.target.goal.is_none() => puzzle.home(),
        (None, [only]) if args.after.is_none() => *only,
        (None, _) => puzzle
            .position(goal.name())
            .map_err(|error| error.at("--goal"))?,
    };
    if let Some(moves) = &args.after {
        position = args.after(moves, &goal, &position, session)?;
    }
    let (text, mut out) = (puzzle.format_position(&position), Output::stdout());
    let picture = || puzzle.position_picture(&position);
    match &args.svg {
        Some(path) if is_stdout(path) => out.text(picture())?,
        _ if args.json => out.line(Object::default().with("position", text))?,
        _ if io::stdout().is_terminal() => {
            out.line(text)?;
            out.styled(format_args!(
                "\n{}{}",
                heading(puzzle),
                draw_board(puzzle, &position, None)
            ))?;
        }
        _ => out.line(text)?,
    }
    out.flush()?;
    let file = args.svg.as_deref().filter(|path| !is_stdout(path));
    file.map_or(Ok(()), |path| write_file(path, &picture()))
}

impl Args {
    fn after(
        &self,
        moves: &str,
        goal: &Goal,
        start: &Position,
        session: &Session,
    ) -> Result<Position> {
        let (text, file) = moves_named(moves)?;
        let attempt = goal.attempt(start, &text, self.notation);
        if let Some(error) = attempt.misread {
            return Err(misread_moves(error, moves, file.as_deref()));
        }
        let end = start.after_all(attempt.legal.moves());
        if let Some(other) = attempt.rival_notation() {
            let other = goal.attempt(start, &text, Some(other));
            if other.first_illegal().is_none() && start.after_all(other.legal.moves()) != end {
                reject!(
                    "--after {}: these may be the tile's directions or the blank's; say which with --notation",
                    quoted(moves)
                );
            }
        }
        session.note_notation(&attempt);
        if attempt.illegal.is_some() || attempt.claims_no_path {
            reject!("--after {}: {}", quoted(moves), attempt.legality());
        }
        Ok(end)
    }
}
