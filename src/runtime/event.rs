//! What long work tells a listener.

use std::fmt::{self, Display};
use std::path::Path;

use crate::error::Error;
use crate::wording::{grouped, shown};

/// Something that a person waiting may like to know. It prints as a line that is safe for a terminal,
/// to which a program may add its own remedy. See [`Context`](crate::Context) for an example.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A build has come this far.
    #[non_exhaustive]
    Sweeping {
        /// The distance reached, in units of the costs' common factor.
        depth: u64,
        /// The entries filled.
        done: u64,
        /// All the entries.
        total: u64,
    },
    /// A proof of a table has come this far.
    #[non_exhaustive]
    Proving {
        /// The entries proved.
        done: u64,
        /// All the entries.
        total: u64,
    },
    /// A search has come this far.
    #[non_exhaustive]
    Searching {
        /// No route costs less.
        lower_bound: u64,
        /// The nodes generated.
        nodes: u64,
        /// The cost of the best route so far.
        upper_bound: Option<u64>,
        /// About how many more nodes it takes to raise the lower bound.
        nodes_left: Option<u64>,
    },
    /// The build, proof or search is over.
    Finished,
    /// A query is about to build the missing database that this describes.
    BuildingOnFirstUse(&'a str),
    /// A query keeps its database in memory, since it could not be stored.
    NotStored(&'a Error),
    /// Another process is building this file.
    Waiting(&'a Path),
    /// This damaged file was deleted.
    Discarded(&'a Path),
    /// A build goes on from a checkpoint.
    #[non_exhaustive]
    Resuming {
        /// The checkpoint.
        path: &'a Path,
        /// The distance that it had reached, in units of the costs' common factor.
        depth: u64,
    },
    /// A build starts afresh, since its checkpoint was damaged or not its own.
    NotResumed(&'a Error),
    /// A build goes on, though it could not save a checkpoint.
    NotSaved(&'a Error),
    /// The database that this describes is built on one rank, since its sweep cannot be shared out.
    NotShared(&'a str),
    /// Searches for the goal of this name would be faster once its best plan is carried out.
    WeakHeuristic(&'a str),
    /// Nothing decides solvability on this board, so a search with no route may not end.
    MayNotEnd,
}

impl Display for Event<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |number: u64| grouped(number as f64);
        let of = |done, total| format!("{} of {} positions", count(done), count(total));
        match *self {
            Self::Sweeping { depth, done, total } => {
                write!(f, "depth {depth}: {}", of(done, total))
            }
            Self::Proving { done, total } => write!(f, "proved {}", of(done, total)),
            Self::Searching {
                lower_bound,
                nodes,
                upper_bound,
                ..
            } => {
                let best = upper_bound.map_or(String::new(), |cost| format!(", best route {cost}"));
                write!(f, "bound {lower_bound}{best}: {} nodes", count(nodes))
            }
            Self::Finished => f.write_str("finished"),
            Self::BuildingOnFirstUse(what) => write!(f, "building {what} (first use only)"),
            Self::NotStored(error) => write!(f, "answering from memory: {error}"),
            Self::Waiting(path) => write!(f, "waiting for another build of {}", shown(path)),
            Self::Discarded(path) => write!(f, "removed {}, which was damaged", shown(path)),
            Self::Resuming { path, depth } => {
                write!(f, "resuming at depth {depth} from {}", shown(path))
            }
            Self::NotResumed(error) => write!(f, "starting afresh: {error}"),
            Self::NotSaved(error) => write!(f, "going on without a new checkpoint: {error}"),
            Self::NotShared(what) => write!(
                f,
                "building on one rank, since its sweep cannot be shared out: {what}"
            ),
            Self::WeakHeuristic(_) => f.write_str("using small pattern databases"),
            Self::MayNotEnd => f.write_str(
                "on this board solvability cannot be decided in advance, so a search for an \
                 unsolvable position may not end",
            ),
        }
    }
}
