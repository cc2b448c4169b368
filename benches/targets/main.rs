//! Measures each speed target as a ratio to a peer in the same run. See `docs/benchmarks.md`.

mod harness;
mod patterns;
mod peer;
mod queries;
mod searches;
mod tables;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

use harness::Bench;

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Section {
    Queries,
    Searches,
    Tables,
    Fifteen,
    Weighted,
    /// About three minutes.
    TwentyFour,
    /// Korf and Felner's ten with the fewest nodes.
    Ten,
    /// The compact 2x7 table: 17 GB of memory and 5.5 GB of disk.
    Huge,
}

#[derive(Parser)]
struct Options {
    #[arg(default_values = ["queries", "searches", "tables", "fifteen", "weighted"])]
    sections: Vec<Section>,
    /// The yardstick's source file. Without it, its ratios are left out.
    #[arg(long)]
    yardstick: Option<PathBuf>,
    /// A folder with korf100.txt, korf100-heavy-costs.txt, korf-felner-50.txt and depths/.
    /// Without it, seeded random positions stand in.
    #[arg(long)]
    instances: Option<PathBuf>,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let options = Options::parse();
    let bench = Bench::new(options.yardstick.as_deref(), options.instances);
    for section in options.sections {
        println!("\n{section:?}");
        match section {
            Section::Queries => queries::run(&bench),
            Section::Searches => searches::run(&bench),
            Section::Tables => tables::run(&bench),
            Section::Fifteen => patterns::fifteen(&bench),
            Section::Weighted => patterns::weighted(&bench),
            Section::TwentyFour => patterns::twenty_four(&bench),
            Section::Ten => patterns::ten(&bench),
            Section::Huge => tables::huge(&bench),
        }
    }
}
