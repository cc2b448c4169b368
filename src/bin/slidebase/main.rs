//! The `slidebase` command, on the library's public API. Flags, advice, progress, colour and exit
//! codes live only here.

mod advice;
mod arguments;
mod commands;
mod failure;
mod input;
mod options;
mod output;
mod ranks;
mod session;
mod signals;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use commands::{
    build, check, clean, completions, distance, estimate, list, man, moves, play, positions, run,
    scramble, show, solve, stats, verify,
};

use crate::options::{Common, NOTATION_HELP};
use crate::session::Session;

/// Tablebases for sliding puzzles: exact distances and optimal solutions
#[derive(Parser)]
#[command(name = "slidebase", version, max_term_width = 100, after_help = NOTATION_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    Build(build::Args),
    Distance(distance::Args),
    Solve(solve::Args),
    Moves(moves::Args),
    Estimate(estimate::Args),
    Run(run::Args),
    Stats(stats::Args),
    Positions(positions::Args),
    Scramble(scramble::Args),
    Show(show::Args),
    Check(check::Args),
    Play(play::Args),
    List(list::Args),
    Verify(verify::Args),
    Clean(clean::Args),
    Completions(completions::Args),
    Man(man::Args),
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let session = Session::new(&cli.common);
    let result = match &cli.command {
        Command::Build(args) => build::run(args, &session),
        Command::Distance(args) => distance::run(args, &session),
        Command::Solve(args) => solve::run(args, &session),
        Command::Moves(args) => moves::run(args, &session),
        Command::Estimate(args) => estimate::run(args, &session),
        Command::Run(args) => run::run(args, &session),
        Command::Stats(args) => stats::run(args, &session),
        Command::Positions(args) => positions::run(args, &session),
        Command::Scramble(args) => scramble::run(args, &session),
        Command::Show(args) => show::run(args, &session),
        Command::Check(args) => check::run(args, &session),
        Command::Play(args) => play::run(args, &session),
        Command::List(args) => list::run(args, &session),
        Command::Verify(args) => verify::run(args, &session),
        Command::Clean(args) => clean::run(args, &session),
        Command::Completions(args) => completions::run(args, Cli::command()),
        Command::Man(_) => man::run(Cli::command()),
    };
    session.finish(result)
}
