//! `slidebase moves`

use slidebase::answers::Child;
use slidebase::wording::escaped;
use slidebase::{Batch, Children, Cost, Method, Notation, Position, Query, Solver};

use crate::failure::Result;
use crate::input::{Input, Printer};
use crate::options::{LimitArgs, PatternArgs, one_of};
use crate::output::Object;
use crate::session::{Exit, Session};

/// Print every legal move with the distance after it, the best first
#[derive(clap::Args)]
#[command(
    after_help = "Each line has a move, the distance after it and, if a cheapest route starts so, `optimal`,
with tabs between them. In a batch, an empty line follows each position's moves.

Examples:
  slidebase moves 3x3 123/456/_78
  slidebase moves 4x4 --file positions.txt --notation blank-direction --json"
)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// How to write moves [default: block for blocks, piece if all differ and there is one blank, else cell]
    #[arg(long, ignore_case = true, value_parser = one_of(Notation::ALL, Notation::name))]
    notation: Option<Notation>,
    #[command(flatten)]
    patterns: PatternArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(crate) fn run(args: &Args, session: &Session) -> Result<()> {
    let goal = session.open_goal(&args.input.target)?;
    let method = args.patterns.applied_to(Method::default(), &goal)?;
    let mut batch = Batch::new(&session.solver(&goal, method));
    let mut printer = Printer::new(session, &goal, args.input.json);
    printer.has_paragraphs = true;
    let children = |solver: &Solver, start: &Position| {
        let notation = args.notation.unwrap_or(goal.puzzle().notation_for(start));
        notation.check(goal.puzzle(), start)?;
        Ok((solver.children(start, args.limits.limits())?, notation))
    };
    args.input.each_group(&mut printer, None, |group, printer| {
        batch.answer(&group.queries, children, |index, found| {
            match found {
                Ok((children, notation)) => {
                    print(&group.queries[index], &children, notation, printer)?
                }
                Err(error) => printer.fail(group.origin(index), error.into())?,
            }
            printer.keep_up()
        })
    })
}

fn print(
    query: &Query,
    children: &Children,
    notation: Notation,
    printer: &mut Printer<'_>,
) -> Result<()> {
    let puzzle = printer.goal.puzzle();
    let text = |child: &Child| puzzle.format_moves(&[child.step], notation);
    printer.remark(query, children.distance)?;
    if children.gave_up() {
        printer.session.flag(Exit::GaveUp);
    }
    if printer.json {
        let each = |child: &Child| {
            Object::default()
                .with("move", text(child))
                .with("distance", child.distance.exactly().map(Cost::get))
                .with("optimal", child.optimal)
                .with_any("lower_bound", child.distance.bound())
        };
        let object = Object::of_answer(
            children.distance,
            &query.goal_or(printer.goal)?,
            query.start(),
        );
        let moves = Vec::from_iter(children.moves.iter().map(each));
        return printer.out.line(object.with("moves", moves));
    }
    for child in &children.moves {
        let text = escaped(&text(child));
        let mark = if child.optimal { "\toptimal" } else { "" };
        printer
            .out
            .line(format_args!("{text}\t{}{mark}", child.distance))?;
    }
    printer.end_paragraph()
}
