//! `slidebase completions`

use clap::Command;
use clap_complete::Shell;

use crate::failure::Result;
use crate::output::Output;

/// Print a script that completes commands and options in a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(slidebase completions bash)
  slidebase completions fish > ~/.config/fish/completions/slidebase.fish")]
pub(crate) struct Args {
    /// The shell that will run the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(crate) fn run(args: &Args, mut cli: Command) -> Result<()> {
    // The generator panics if a write fails, so it never meets standard output itself.
    let (mut script, mut out) = (Vec::new(), Output::stdout());
    clap_complete::generate(args.shell, &mut cli, "slidebase", &mut script);
    out.text(String::from_utf8_lossy(&script))?;
    out.flush()
}
