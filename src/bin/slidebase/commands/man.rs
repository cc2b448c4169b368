//! `slidebase man`

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::failure::{Failure, Result};
use crate::output::Output;

/// Print the manual page, in roff
#[derive(clap::Args)]
#[command(after_help = "Example:
  slidebase man > slidebase.1 && man ./slidebase.1")]
pub(crate) struct Args {}

pub(crate) fn run(cli: Command) -> Result<()> {
    let page = page(cli).map_err(|cause| Failure::cannot("write the page", &cause))?;
    let mut out = Output::stdout();
    out.text(String::from_utf8_lossy(&page))?;
    out.flush()
}

/// One page for all the commands, where the generator would refer to a page for each.
fn page(cli: Command) -> io::Result<Vec<u8>> {
    let (cli, mut page) = (cli.disable_help_subcommand(true), Vec::new());
    let man = Man::new(cli.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    describe("DESCRIPTION", &cli, &mut page)?;
    man.render_options_section(&mut page)?;
    for command in cli.get_subcommands() {
        let name = format!("slidebase {}", command.get_name());
        describe(&name.to_uppercase(), command, &mut page)?;
        let man = Man::new(command.clone().bin_name(name).disable_help_flag(true));
        let mut sections = Vec::new();
        man.render_synopsis_section(&mut sections)?;
        man.render_options_section(&mut sections)?;
        let subsections = String::from_utf8_lossy(&sections).replace(".SH ", ".SS ");
        page.write_all(subsections.as_bytes())?;
    }
    Ok(page)
}

/// A section with what the command does, and its examples line for line.
fn describe(heading: &str, command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let [about, examples] = [command.get_about(), command.get_after_help()]
        .map(|text| text.map_or(String::new(), ToString::to_string));
    Roff::new()
        .control("SH", [heading])
        .text([roman(about + ".")])
        .control("PP", [])
        .control("nf", [])
        .text([roman(examples)])
        .control("fi", [])
        .to_writer(page)
}
