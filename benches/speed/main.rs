//! Times slidebase beside an earlier commit and a few peers. See `docs/benchmarks.md`.

mod bench;
mod commit;
mod instances;
mod moves;
mod patterns;
mod peer;
mod queries;
mod quick;
mod ranks;
mod report;
mod rules;
mod searches;
mod seeded;
mod side;
mod tables;

use std::path::PathBuf;
use std::time::Instant;

use clap::{Parser, ValueEnum};

use bench::Bench;
use instances::Instances;

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Section {
    /// The Minus Cube and marbles: building, single queries and batches
    Queries,
    /// The five algorithms, beside the pathfinding crate
    Searches,
    /// Complete tables
    Tables,
    /// Pattern databases for 4x4
    Fifteen,
    /// Pattern databases with unequal costs
    Weighted,
    /// Pattern databases for 5x5
    TwentyFour,
    /// The fringe of the 5x5, with colourings
    Fringe,
    /// Klotski, Rush Hour and Climb 12
    Blocks,
    /// The multi-tile metric
    MultiTile,
    /// Levels at exact distances on 4x4 and 5x5
    Levels,
    /// Thirty 5x5 positions, one at a time
    Thirty,
    /// Twenty harder ones, for hours
    Hardest,
    /// Quick routes for 5x5, 6x6 and 7x7
    Quick,
    /// Quick routes with nothing built
    Unbuilt,
    /// The compact 2x7 table: 17 GB of memory, and 5.5 GB of disk for each binary
    Huge,
    /// A 7-tile pattern of the 5x5 on MPI ranks; needs --features mpi
    Ranks,
}

#[derive(Parser)]
struct Options {
    #[arg(default_values = ["queries", "searches", "tables", "fifteen"])]
    sections: Vec<Section>,
    /// A commit of this repository to compare with
    #[arg(long, value_name = "REV")]
    against: Option<String>,
    /// Published positions and answers, in place of seeded positions
    #[arg(long, value_name = "FOLDER")]
    instances: Option<PathBuf>,
    /// Of `thirty` and `hardest`, only the positions with these numbers
    #[arg(long, value_name = "N,N", value_delimiter = ',')]
    only: Vec<u64>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let options = Options::parse();
    let against = options.against.as_deref();
    let instances = Instances(options.instances);
    let bench = Bench::new(against.map(commit::release_binary));
    for section in options.sections {
        let started = Instant::now();
        println!("\n## {section:?}\n");
        report::heading(&match (section, against) {
            (Section::Searches, _) => searches::COLUMNS.to_vec(),
            (Section::Quick | Section::Unbuilt, _) => quick::COLUMNS.to_vec(),
            (
                Section::Blocks
                | Section::MultiTile
                | Section::Levels
                | Section::Fringe
                | Section::Ranks,
                _,
            )
            | (_, None) => {
                vec!["work", "ours"]
            }
            (_, Some(against)) => vec!["work", "ours", against, "ratio"],
        });
        match section {
            Section::Queries => queries::run(&bench),
            Section::Searches => searches::run(),
            Section::Tables => tables::run(&bench, &instances),
            Section::Fifteen => {
                patterns::fifteen(&bench, &instances);
                moves::over_distance(&bench, &instances);
            }
            Section::Weighted => patterns::weighted(&bench, &instances),
            Section::TwentyFour => patterns::twenty_four(&bench, &instances),
            Section::Fringe => patterns::fringe(&bench),
            Section::Blocks => rules::blocks(&bench, &instances),
            Section::MultiTile => rules::multi_tile(&bench),
            Section::Levels => rules::levels(&bench),
            Section::Thirty => {
                patterns::one_at_a_time(&bench, &instances.each_5x5()[..30], &options.only)
            }
            Section::Hardest => {
                patterns::one_at_a_time(&bench, &instances.each_5x5()[30..], &options.only)
            }
            Section::Quick => quick::built(&bench, &instances),
            Section::Unbuilt => quick::unbuilt(&bench),
            Section::Huge => tables::huge(&bench, &instances),
            Section::Ranks => ranks::run(&bench),
        }
        eprintln!("\n{section:?} took {} s", started.elapsed().as_secs());
    }
}
