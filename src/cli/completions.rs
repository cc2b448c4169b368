//! `slidebase completions`

use clap::CommandFactory;
use clap_complete::Shell;

use super::Cli;
use super::output::Output;
use crate::error::Result;

/// Print a script that completes commands and options in a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(slidebase completions bash)
  slidebase completions fish > ~/.config/fish/completions/slidebase.fish")]
pub(super) struct Args {
    /// The shell that will run the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(super) fn run(args: &Args) -> Result<()> {
    // The generator panics if a write fails, so it never meets standard output itself.
    let (mut script, mut out) = (Vec::new(), Output::stdout());
    clap_complete::generate(args.shell, &mut Cli::command(), "slidebase", &mut script);
    out.text(String::from_utf8_lossy(&script))?;
    out.flush()
}
