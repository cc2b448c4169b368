//! The command line: one file for each command. Progress, colour and exit codes live only here.

mod args;
mod build;
mod distance;
mod explain;
mod output;
mod progress;
mod queries;
mod question;
mod session;
mod solve;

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
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let session = Session::new(&cli.common);
    let result = match &cli.command {
        Command::Build(args) => build::run(args, &session),
        Command::Distance(args) => distance::run(args, &session),
        Command::Solve(args) => solve::run(args, &session),
    };
    session.finish(result)
}
