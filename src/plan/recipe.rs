//! One file to build: its name, what goes into it and what that will take.

use itertools::Itertools;

use std::time::Duration;

use super::pattern_set::partition_masks;
use crate::error::Result;
use crate::format::{Database, Description, Role};
use crate::index::{AllGoals, Fingerprint, Naming, Spec, fold, fold_coloured};
use crate::puzzle::{BlockSpec, Count, Goal, Partition, PieceSet};
use crate::store::FileName;
use crate::sweep::{Forecast, can_be_shared};

/// The most goals that an every-goal file may cover.
const MAX_EVERY_GOAL: f64 = 2e6;
/// How many goals are sorted into their classes in a second.
const GOALS_A_SECOND: f64 = 5e5;

/// One file of a [`Plan`](crate::Plan), and a forecast of what building it takes.
#[derive(derive_more::Debug)]
#[debug("Recipe({description:?})")]
pub struct Recipe {
    pub(crate) name: FileName,
    pub(crate) specs: Vec<Spec>,
    /// In place of those.
    pub(crate) blocks: Option<BlockSpec>,
    pub(crate) partition_masks: Vec<Vec<u64>>,
    /// On one rank.
    pub(crate) forecast: Forecast,
    pub(crate) ranks: usize,
    /// Whether a stored table that is not compact must be replaced.
    pub(crate) insists: bool,
    pub(crate) is_built: bool,
    pub(crate) is_shared: bool,
    description: Description,
}

impl Recipe {
    /// What it is. It prints as one line.
    pub fn description(&self) -> &Description {
        &self.description
    }

    /// How many entries it has: rounded if they are very many, and estimated for a zero-aware pattern.
    pub fn entries(&self) -> f64 {
        self.forecast.entries
    }

    /// How many entries it has, unless that is only estimated.
    pub fn exact_entries(&self) -> Option<Count> {
        if self.blocks.is_some() {
            return (self.entries() < 2_f64.powi(53))
                .then(|| Count((self.entries() as u64).into()));
        }
        let each = self.specs.iter().map(|spec| Some(spec.exact_entries()?.0));
        each.sum::<Option<_>>().map(Count)
    }

    /// About how many bytes the file takes.
    pub fn disk(&self) -> f64 {
        self.forecast.disk
    }

    /// About how many bytes of memory building it takes, on each rank.
    pub fn memory(&self) -> f64 {
        self.among(self.ranks).memory
    }

    /// At most how many bytes its checkpoints take: one stays until the next is whole.
    pub fn checkpoint_disk(&self) -> f64 {
        2.0 * self.forecast.memory
    }

    /// How many ranks build it: those of its plan, or 1 if its sweep cannot be shared out.
    pub fn ranks(&self) -> usize {
        if self.can_be_shared() { self.ranks } else { 1 }
    }

    /// About how many bytes they send each other.
    pub fn traffic(&self) -> f64 {
        self.among(self.ranks).traffic
    }

    /// About how long building it takes one slow core.
    pub fn time(&self) -> Duration {
        Duration::try_from_secs_f64(self.forecast.seconds()).unwrap_or(Duration::MAX)
    }

    /// Whether it seemed to be stored already when the plan was made.
    pub fn is_built(&self) -> bool {
        self.is_built
    }

    /// Whether it is a reflection of an earlier pattern of its plan, whose file serves it too.
    pub fn is_shared(&self) -> bool {
        self.is_shared
    }

    pub(crate) fn can_be_shared(&self) -> bool {
        self.forecast.is_numbered() && can_be_shared(&self.specs)
    }

    pub(crate) fn among(&self, ranks: usize) -> Forecast {
        match ranks > 1 && self.can_be_shared() {
            true => self.forecast.among(&self.specs[0], ranks),
            false => self.forecast,
        }
    }

    fn new(goal: &Goal, role: Role, fingerprint: Fingerprint, pieces: String) -> Self {
        let puzzle = goal.puzzle().title();
        Self {
            name: FileName::new(goal.puzzle().label(), fingerprint),
            specs: Vec::new(),
            blocks: None,
            partition_masks: Vec::new(),
            forecast: Forecast::default(),
            ranks: 1,
            insists: false,
            is_built: false,
            is_shared: false,
            description: Description {
                role,
                puzzle,
                goal: goal.name().to_owned(),
                pieces,
                is_compact: false,
                metric: goal.puzzle().metric(),
            },
        }
    }

    pub(crate) fn complete(goal: &Goal, compact: bool) -> Self {
        Self::table(goal, goal.kinds(), compact)
    }

    pub(crate) fn pattern(goal: &Goal, followed: PieceSet) -> Self {
        // A pattern of every piece is the complete table, which is quicker to ask in bytes.
        Self::table(goal, followed, followed != goal.kinds())
    }

    fn table(goal: &Goal, followed: PieceSet, compact: bool) -> Self {
        let spec = fold(goal, followed).0;
        let (role, pieces) = match followed == goal.kinds() {
            true => (Role::Complete, String::new()),
            false => (Role::Pattern, goal.puzzle().roster().list(followed.iter())),
        };
        Self::of_spec(goal, role, spec, pieces, compact)
    }

    pub(crate) fn colouring(goal: &Goal, colours: &Partition) -> Self {
        let (spec, pieces) = (fold_coloured(goal, colours).0, written(goal, colours));
        Self::of_spec(goal, Role::Pattern, spec, pieces, true)
    }

    pub(crate) fn of_blocks(goal: &Goal, spec: BlockSpec, forecast: Forecast) -> Self {
        let example = goal.puzzle().format_position(&goal.example());
        let recipe = Self::new(goal, Role::Complete, spec.fingerprint(), example);
        Self {
            blocks: Some(spec),
            forecast,
            ..recipe
        }
    }

    fn of_spec(goal: &Goal, role: Role, spec: Spec, pieces: String, compact: bool) -> Self {
        let mut recipe = Self::new(goal, role, spec.fingerprint(), pieces);
        recipe.description.is_compact = compact && spec.max_cost() == 1;
        recipe.forecast = Forecast::of(&spec, compact);
        recipe.specs.push(spec);
        recipe
    }

    /// The every-goal file, if the puzzle asks for one and it can be built in `seconds`.
    pub(crate) fn every_goal(goal: &Goal, seconds: f64) -> Result<Option<Self>> {
        let is_small =
            |_: &_| AllGoals(goal).count() <= MAX_EVERY_GOAL.min(seconds * GOALS_A_SECOND);
        let Some(fingerprint) = every_goal_fingerprint(goal).filter(is_small) else {
            return Ok(None);
        };
        let pieces = goal.puzzle().roster().list(goal.inventory().pieces());
        let mut recipe = Self::new(goal, Role::EveryGoal, fingerprint, pieces);
        recipe.specs = AllGoals(goal).specs()?;
        recipe.forecast = Forecast::together(&recipe.specs);
        Ok((recipe.forecast.seconds() <= seconds).then_some(recipe))
    }

    pub(crate) fn pattern_set(goal: &Goal, partitions: &[Partition]) -> Self {
        let listed = partitions.iter().filter(|it| !it.is_empty());
        let pieces = listed.map(|it| written(goal, it)).join(" ");
        let fingerprint = pattern_set_fingerprint(goal);
        let mut recipe = Self::new(goal, Role::PatternSet, fingerprint, pieces);
        recipe.partition_masks = partition_masks(goal, partitions);
        recipe
    }

    pub(crate) fn is_served_by(&self, database: &Database) -> bool {
        match self.description.role {
            Role::PatternSet => database
                .details()
                .is_ok_and(|details| details.partitions == self.partition_masks),
            _ => !self.insists || database.header().encoding.is_compact(),
        }
    }
}

/// Of the file with a table for every goal that has these pieces, if the puzzle asks for one.
pub(crate) fn every_goal_fingerprint(goal: &Goal) -> Option<Fingerprint> {
    let (puzzle, board) = (goal.puzzle(), goal.puzzle().board());
    goal.only_position()
        .filter(|_| puzzle.definition().has_every_goal())?;
    let identity = Spec {
        rules: board.rules(),
        graph: board.graph().restricted_to(board.symmetries().next()?),
        kinds: Naming::new(goal.inventory(), puzzle.roster())
            .kinds()
            .collect(),
        zoned: false,
        goals: Vec::new(),
    };
    Some(Fingerprint::of(b'E', &identity.to_bytes()))
}

/// Of the file that lists the patterns built for this goal.
pub(crate) fn pattern_set_fingerprint(goal: &Goal) -> Fingerprint {
    Fingerprint::of(b'P', &fold(goal, goal.kinds()).0.to_bytes())
}

fn written(goal: &Goal, partition: &Partition) -> String {
    let names = |pattern: &PieceSet| goal.puzzle().roster().list(pattern.iter());
    partition.iter().map(names).join("/")
}
