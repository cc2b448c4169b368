//! The command line: one file for each command. Progress, colour and exit codes live only here.

mod args;
mod build;
mod canvas;
mod check;
mod clean;
mod compare;
mod completions;
mod distance;
mod draw;
mod explain;
mod files;
mod list;
mod man;
mod output;
mod palette;
mod play;
mod printer;
mod progress;
mod queries;
mod question;
mod run;
mod scramble;
mod session;
mod shelf;
mod solve;
mod stats;
mod svg;
mod verify;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use session::Session;

/// Tablebases for sliding puzzles: exact distances and optimal solutions
#[derive(Parser)]
#[command(name = "slidebase", version, max_term_width = 100, after_help = args::NOTATION_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: args::Common,
}

#[derive(Subcommand)]
enum Command {
    Build(build::Args),
    Distance(distance::Args),
    Solve(solve::Args),
    Run(run::Args),
    Stats(stats::Args),
    Scramble(scramble::Args),
    Check(check::Args),
    Play(play::Args),
    List(list::Args),
    Verify(verify::Args),
    Clean(clean::Args),
    Completions(completions::Args),
    Man(man::Args),
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let session = Session::new(&cli.common);
    let result = match &cli.command {
        Command::Build(args) => build::run(args, &session),
        Command::Distance(args) => distance::run(args, &session),
        Command::Solve(args) => solve::run(args, &session),
        Command::Run(args) => run::run(args, &session),
        Command::Stats(args) => stats::run(args, &session),
        Command::Scramble(args) => scramble::run(args, &session),
        Command::Check(args) => check::run(args, &session),
        Command::Play(args) => play::run(args, &session),
        Command::List(args) => list::run(args, &session),
        Command::Verify(args) => verify::run(args, &session),
        Command::Clean(args) => clean::run(args, &session),
        Command::Completions(args) => completions::run(args),
        Command::Man(_) => man::run(),
    };
    session.finish(result)
}
