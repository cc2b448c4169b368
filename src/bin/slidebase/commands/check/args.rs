//! The options of `check`.

use slidebase::answers::Stage;
use slidebase::reading::Attempt;
use slidebase::{Goal, Notation, Position, Puzzle, Solver, Verdict};
use std::path::PathBuf;

use crate::input::FileArgs;
use crate::options::{LimitArgs, Target, one_of};

/// Say whether moves are legal, reach the goal and are optimal, and which is the first mistake
#[derive(clap::Args)]
#[command(
    after_help = "A course's output.txt has its Cost: line and any claim of no path checked too.
Each line of a --file holds a position, a tab, and its moves; a table or JSON serves too.

Examples:
  slidebase check 3x3 123/456/_78 \"7 5 5 8\"
  slidebase check marbles input.txt output.txt
  slidebase check marbles exercises/ answers/
  slidebase check marbles exercises/ class/ --csv marks.csv
  slidebase check 4x4 start.txt solve.txt --review --stages first-row,two-rows
  slidebase check 4x4 --file routes.tsv --json"
)]
pub(crate) struct Args {
    #[command(flatten)]
    pub target: Target,
    /// Where the moves start, perhaps as "START -> GOAL"; a course's input.txt; or a folder of them
    #[arg(required_unless_present = "file", conflicts_with = "file")]
    pub position: Option<String>,
    /// The moves, or a file of them such as output.txt; - is standard input. After a folder, the
    /// folder of the outputs [default: the same]
    pub moves: Option<String>,
    #[command(flatten)]
    pub file: FileArgs,
    /// How the moves are written [default: whichever fits them best]
    #[arg(long, ignore_case = true, value_parser = one_of(Notation::ALL, Notation::name))]
    pub notation: Option<Notation>,
    /// List every move that loses
    #[arg(long)]
    pub review: bool,
    /// Split the moves where each of these goals is first met, such as first-row,two-rows, and give each part's optimum
    #[arg(long, value_name = "GOALS", value_delimiter = ',')]
    pub stages: Vec<String>,
    /// Mark a class, with a folder of outputs for each student, into this sheet; - is standard output
    #[arg(long, value_name = "FILE", requires = "moves", conflicts_with_all = ["json", "review", "stages", "notation"])]
    pub csv: Option<PathBuf>,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub limits: LimitArgs,
}

impl Args {
    pub fn stage_goals(&self, puzzle: &Puzzle) -> crate::failure::Result<Vec<Goal>> {
        let goals: slidebase::Result<_> =
            self.stages.iter().map(|name| puzzle.goal(name)).collect();
        Ok(goals.map_err(|error| error.at("--stages"))?)
    }

    pub fn judge(
        &self,
        solver: &Solver,
        start: &Position,
        attempt: Attempt,
        goals: &[Goal],
    ) -> slidebase::Result<Findings> {
        let limits = self.limits.limits();
        if goals.is_empty() && !self.review {
            return Ok((solver.judge(start, attempt, limits)?, None));
        }
        let stages = (!goals.is_empty())
            .then(|| solver.stages(start, attempt.legal.moves(), goals, limits))
            .transpose()?;
        let mut verdict = solver.review(start, attempt, limits)?;
        verdict.losses.take_if(|_| !self.review);
        Ok((verdict, stages))
    }
}

/// With the stages, if any were asked for.
pub(crate) type Findings = (Verdict, Option<Vec<Stage>>);
