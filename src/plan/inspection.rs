//! Looking into a file: which puzzle it is for, whether its patterns are there, whether it is right.

use itertools::Itertools;

use super::colourings::colourings_in;
use super::pattern_set::{check_partitions, partitions_in};
use super::planner::{Planner, still_to_build};
use super::recipe::{Recipe, every_goal_fingerprint, pattern_set_fingerprint};
use crate::error::Result;
use crate::format::{Database, Description, Role, prove};
use crate::index::{Fingerprint, fold, fold_coloured};
use crate::puzzle::{Partition, Piece, PieceSet, Position, Puzzle};
use crate::runtime::Context;
use crate::store::{Checkpoint, Store};
use crate::text::piece_called;

impl Database {
    /// Whether building for `puzzle`, with the goal, metric and pieces that this was built for, gives this
    /// database. That tells apart two puzzles with one label.
    pub fn belongs_to(&self, puzzle: &Puzzle) -> bool {
        is_for(self.description(), self.header().fingerprint, puzzle)
    }

    /// The built-in puzzle that it was built for. The label `4x5` may stand for `5x4`.
    pub fn built_in_puzzle(&self) -> Option<Puzzle> {
        let sides = Vec::from_iter(self.header().puzzle.split('x').take(4));
        let orders = sides.iter().permutations(sides.len());
        let names = orders.map(|it| it.iter().join("x"));
        let puzzles = names.filter_map(|name| {
            Puzzle::built_in(&name)
                .ok()?
                .with_metric(self.description().metric)
                .ok()
        });
        // One list may serve both, but it names the pieces of one.
        let names_pieces = |puzzle: &Puzzle| {
            let goal = puzzle.goal(&self.header().goal).ok()?;
            let named = puzzle
                .partition(self.header().pieces.split(' ').next()?)
                .ok()?;
            let listed = partitions_in(self, &goal).ok()?;
            (*listed.iter().find(|it| !it.is_empty())? == named).then_some(())
        };
        let is_list = self.header().role == Role::PatternSet;
        puzzles
            .filter(|it| self.belongs_to(it))
            .min_by_key(|it| is_list && names_pieces(it).is_none())
    }

    /// As [`Self::description`], with a size's sides in the order that its goal is meant for.
    pub fn full_description(&self) -> Description {
        let mut description = self.description();
        if let Some(puzzle) = self.built_in_puzzle() {
            description.puzzle = puzzle.title();
        }
        description
    }

    /// Those of a list of `puzzle`'s patterns that `store` lacks. Without them the list is not used.
    pub fn missing_patterns(&self, store: &Store, puzzle: &Puzzle) -> Result<Vec<Description>> {
        let puzzle = puzzle.with_metric(self.description().metric)?;
        let (goal, context) = (puzzle.goal(&self.header().goal)?, Context::new());
        let planner = Planner::new(store, &goal, &context);
        let recipes = planner.patterns(&partitions_in(self, &goal)?);
        let is_missing = |it: &&Recipe| matches!(planner.find(it.name.fingerprint), Ok(None));
        let missing = still_to_build(&recipes).filter(is_missing);
        Ok(missing.map(|it| it.description().clone()).collect())
    }

    /// As [`Self::verify`], and also proves every distance from those of its neighbours.
    pub fn prove(&self, context: &Context) -> Result<()> {
        prove(self, context)
    }
}

impl Checkpoint {
    /// As [`Database::belongs_to`].
    pub fn belongs_to(&self, puzzle: &Puzzle) -> bool {
        is_for(self.description().clone(), self.table(), puzzle)
    }
}

fn is_for(description: Description, file: Fingerprint, puzzle: &Puzzle) -> bool {
    let Ok(puzzle) = &puzzle.with_metric(description.metric) else {
        return false;
    };
    if puzzle.has_blocks() && description.role != Role::Complete {
        return false;
    }
    let as_colouring = || {
        let goal = puzzle.goal(&description.goal).ok()?;
        let list = [
            Partition::new(),
            puzzle.partition(&description.pieces).ok()?,
        ];
        check_partitions(&goal, &list).ok()?;
        Some(
            fold_coloured(&goal, &colourings_in(&goal, &list)?[0])
                .0
                .fingerprint(),
        )
    };
    description.role == Role::Pattern && as_colouring() == Some(file)
        || fingerprint_for(description, puzzle) == Some(file)
}

fn fingerprint_for(description: Description, puzzle: &Puzzle) -> Option<Fingerprint> {
    let Description {
        role, goal, pieces, ..
    } = description;
    match role {
        Role::EveryGoal => {
            let names = pieces.split(',').filter(|name| !name.is_empty());
            let cells = names.map(|name| piece_called(puzzle.roster(), name).ok());
            let mut cells: Vec<Piece> = cells.collect::<Option<_>>()?;
            cells.resize(puzzle.board().len(), Piece::BLANK);
            every_goal_fingerprint(&puzzle.goal_of(&Position::of(cells)).ok()?)
        }
        Role::PatternSet => Some(pattern_set_fingerprint(&puzzle.goal(&goal).ok()?)),
        Role::Complete if puzzle.has_blocks() => Some(
            puzzle
                .goal(&goal)
                .ok()?
                .block_set(&puzzle.position(&pieces).ok()?)
                .ok()?
                .spec
                .fingerprint(),
        ),
        Role::Complete | Role::Pattern => {
            let goal = puzzle.goal(&goal).ok()?;
            let pattern = match role {
                Role::Pattern => puzzle.partition(&pieces).ok()?[0],
                _ => goal.kinds(),
            };
            let is_known = pattern.without(goal.kinds()) == PieceSet::default();
            is_known.then(|| fold(&goal, pattern).0.fingerprint())
        }
    }
}
