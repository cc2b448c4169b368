//! The options of `solve`, and which go together.

use std::path::{Path, PathBuf};

use slidebase::{Algorithm, Goal, HeuristicKind, Method, Notation, Store, Weight};

use crate::failure::{Result, reject};
use crate::input::Input;
use crate::options::{LimitArgs, PatternArgs, one_of, parse_weight};
use crate::output::{check_is_no_input, check_svg_name, is_stdout};

/// Print a cheapest route from each position to the goal, or no path
#[derive(clap::Args)]
#[command(after_help = "Examples:
  slidebase solve minus-cube \"5 _/1 3/4 2/7 6\"
  slidebase solve minus-cube home --goal diagonals --all --max-cost 10
  slidebase solve 3x3 867254301 --algorithm astar --heuristic manhattan
  slidebase scramble 6x6 | slidebase solve 6x6 --quick
  slidebase solve minus-cube home --goal diagonals --show --svg route.svg
  slidebase solve marbles GBR/_G_/RBX --goal _RR/BB_/GGX --compare")]
pub(crate) struct Args {
    #[command(flatten)]
    pub input: Input,
    /// How to search; bfs and dfid find the fewest moves [default: the fastest that is optimal]
    #[arg(long, ignore_case = true, value_parser = one_of(Algorithm::ALL, Algorithm::name))]
    pub algorithm: Option<Algorithm>,
    /// What guides astar, idastar and dfbnb [default: exact if there is a table, else patterns]
    #[arg(long, ignore_case = true, value_parser = one_of(HeuristicKind::ALL, HeuristicKind::name))]
    pub heuristic: Option<HeuristicKind>,
    #[command(flatten)]
    pub patterns: PatternArgs,
    /// Print the best route found within the limit, a second by default, and a proven lower bound
    #[arg(long, conflicts_with_all = ["algorithm", "heuristic", "weight", "plain", "all", "count", "compare"])]
    pub quick: bool,
    /// Let astar or idastar find a route of at most W times the least cost, sooner
    #[arg(long, value_name = "W", value_parser = parse_weight, conflicts_with_all = ["all", "count", "compare"])]
    pub weight: Option<Weight>,
    /// Use no mirror lookups, move pruning or other shortcuts, so that counts compare with the literature
    #[arg(long)]
    pub plain: bool,
    /// With --plain, use mirror lookups all the same
    #[arg(long, requires = "plain")]
    pub mirror: bool,
    /// How to write moves [default: block for blocks, piece if all differ and there is one blank, else cell]
    #[arg(long, ignore_case = true, value_parser = one_of(Notation::ALL, Notation::name))]
    pub notation: Option<Notation>,
    /// Print every cheapest route, one a line
    #[arg(long)]
    pub all: bool,
    /// Print how many cheapest routes there are
    #[arg(long)]
    pub count: bool,
    /// With --all or --count, take every route that costs at most this
    #[arg(long, value_name = "N")]
    pub max_cost: Option<u64>,
    /// Draw the board after each move; with --json, on standard error
    #[arg(long, conflicts_with_all = ["all", "count"])]
    pub show: bool,
    /// Write an SVG picture of the route to this file; - is standard output
    #[arg(long, value_name = "FILE", conflicts_with_all = ["all", "count"])]
    pub svg: Option<PathBuf>,
    /// Tabulate what each algorithm and heuristic takes, for 2 seconds each unless a limit is
    /// given; the tables of several positions end with the means
    #[arg(long, conflicts_with_all = ["all", "count", "show", "svg"])]
    pub compare: bool,
    #[command(flatten)]
    pub limits: LimitArgs,
}

impl Args {
    pub fn check(&self, goal: &Goal, store: &Store) -> Result<()> {
        if self.max_cost.is_some() && !self.all && !self.count {
            reject!("--max-cost goes with --all or --count");
        }
        if (self.all || self.count)
            && self.algorithm.is_some_and(Algorithm::counts_moves)
            && !goal.has_equal_costs()
        {
            reject!(
                "--all and --count are about cost, but bfs and dfid count moves; leave out --algorithm"
            );
        }
        if self.weight.is_some() && self.algorithm.is_some_and(|it| !it.takes_weight()) {
            reject!("--weight goes with --algorithm astar or idastar");
        }
        let Some(path) = &self.svg else {
            return Ok(());
        };
        check_svg_name(path)?;
        let Input {
            target,
            positions,
            file,
            ..
        } = &self.input;
        let arguments = target.paths().chain(positions.iter().map(Path::new));
        let inputs = arguments.chain(file.file.as_deref());
        check_is_no_input(("--svg", path), inputs, store)?;
        if is_stdout(path) && (self.input.json || self.show) {
            reject!(
                "the picture would be mixed with the output of --json or --show; give --svg a file"
            );
        }
        Ok(())
    }

    pub fn method(&self, goal: &Goal) -> Result<Method> {
        let mut method = Method::new(self.algorithm, self.heuristic);
        (method.weight, method.plain, method.mirror) = (self.weight, self.plain, self.mirror);
        self.patterns.applied_to(method, goal)
    }

    /// Whether an answer may be too long to hold back.
    pub fn streams(&self) -> bool {
        self.all && !self.count
    }

    pub fn why_only_one(&self) -> Option<&str> {
        match self.svg {
            Some(_) => Some("--svg takes one position"),
            None if self.input.json || !self.streams() => None,
            None => Some("--all takes one position unless --json is given"),
        }
    }
}
