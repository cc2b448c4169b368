//! Which file serves a goal, and what goes into it.

use super::Stored;
use super::format::Role;
use crate::build::{Estimate, Partition};
use crate::error::{Result, excerpt};
use crate::index::{AllGoals, Fingerprint, Naming, Spec, fold};
use crate::puzzle::{Goal, PieceSet};

/// A file's name, and what to tell the user if it is damaged. Cheap enough for every query.
#[derive(Clone)]
pub(super) struct Wanted {
    pub stored: Stored,
    pub remedy: String,
}

impl Wanted {
    pub fn new(goal: &Goal, fingerprint: Fingerprint) -> Self {
        let stored = Stored::new(&goal.puzzle().definition().label, fingerprint);
        Self {
            stored,
            remedy: format!("run `{}`", build_command(goal)),
        }
    }

    /// The file with a table for every goal that has these pieces, if the puzzle asks for one.
    pub fn every_goal(goal: &Goal) -> Option<Self> {
        let (puzzle, board) = (goal.puzzle(), goal.puzzle().board());
        goal.only_position()
            .filter(|_| puzzle.definition().every_goal)?;
        let kinds = Naming::new(goal.inventory(), puzzle.pieces())
            .kinds()
            .collect();
        let graph = board.graph().restricted_to(board.symmetries().next()?);
        let identity = Spec {
            graph,
            kinds,
            zoned: false,
            goals: Vec::new(),
        };
        Some(Self::new(goal, Fingerprint::of(b'E', &identity.to_bytes())))
    }

    /// The file that lists the patterns built for this goal.
    pub fn pattern_set(goal: &Goal) -> Self {
        Self::new(
            goal,
            Fingerprint::of(b'P', &fold(goal, goal.inventory().kinds()).0.to_bytes()),
        )
    }
}

/// The command that builds what `goal` needs.
pub(super) fn build_command(goal: &Goal) -> String {
    let word = |text: &str| {
        let plain = text
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "-_./".contains(c));
        if plain {
            excerpt(text, 300)
        } else {
            format!("'{}'", excerpt(text, 300))
        }
    };
    let definition = goal.puzzle().definition();
    let home = definition.home.inventory();
    let is_default = goal
        .only_position()
        .is_some_and(|position| match definition.every_goal {
            true => position.inventory().pieces().eq(home.pieces()),
            false => definition
                .built_goals
                .iter()
                .any(|name| name == goal.name()),
        });
    let option = if is_default {
        String::new()
    } else {
        format!(" --goal {}", word(goal.name()))
    };
    format!("slidebase build {}{option}", word(&definition.argument))
}

/// Everything needed to build one file.
pub(crate) struct Recipe {
    pub(super) wanted: Wanted,
    pub(super) specs: Vec<Spec>,
    pub(super) partitions: Vec<Vec<u64>>,
    pub role: Role,
    pub goal: Goal,
    /// The pieces of a pattern, or the partitions of a pattern set, by name.
    pub pieces: String,
    pub compact: bool,
    /// Whether a stored table that is not compact must be replaced.
    pub(super) insists: bool,
    pub estimate: Estimate,
}

impl Recipe {
    /// The complete table, or the pattern, that follows these pieces.
    pub(super) fn table(goal: &Goal, followed: PieceSet, compact: bool) -> Self {
        let spec = fold(goal, followed).0;
        let is_complete = followed == goal.inventory().kinds();
        let compact = compact && spec.max_cost() == 1;
        Self {
            wanted: Wanted::new(goal, spec.fingerprint()),
            estimate: Estimate::of(&spec, compact),
            specs: vec![spec],
            partitions: Vec::new(),
            role: if is_complete {
                Role::Complete
            } else {
                Role::Pattern
            },
            goal: goal.clone(),
            pieces: if is_complete {
                String::new()
            } else {
                names(goal, followed)
            },
            compact,
            insists: false,
        }
    }

    pub(super) fn pattern(goal: &Goal, followed: PieceSet) -> Self {
        // A pattern of every piece is the complete table, which is quicker to ask in bytes.
        Self::table(goal, followed, followed != goal.inventory().kinds())
    }

    pub(super) fn every_goal(goal: &Goal, wanted: Wanted) -> Result<Self> {
        let specs = AllGoals(goal).specs()?;
        let pieces = goal
            .inventory()
            .pieces()
            .map(|piece| goal.puzzle().pieces().name(piece))
            .collect::<Vec<_>>()
            .join(",");
        let estimate = Estimate::together(&specs);
        Ok(Self {
            wanted,
            specs,
            pieces,
            estimate,
            role: Role::EveryGoal,
            ..Self::pattern_set(goal, &[])
        })
    }

    pub(super) fn pattern_set(goal: &Goal, partitions: &[Partition]) -> Self {
        // The pieces are stored by their folded numbers, which symmetric goals share.
        let numbers = super::patterns::numberings(goal).swap_remove(0);
        let numbered = |pattern: &PieceSet| {
            pattern
                .iter()
                .map(|piece| numbers[piece])
                .collect::<PieceSet>()
                .0
        };
        let named = |partition: &Partition| {
            partition
                .iter()
                .map(|&pattern| names(goal, pattern))
                .collect::<Vec<_>>()
                .join("/")
        };
        Self {
            wanted: Wanted::pattern_set(goal),
            specs: Vec::new(),
            partitions: partitions
                .iter()
                .map(|partition| partition.iter().map(numbered).collect())
                .collect(),
            role: Role::PatternSet,
            goal: goal.clone(),
            pieces: partitions.iter().map(named).collect::<Vec<_>>().join(" "),
            compact: false,
            insists: false,
            estimate: Estimate::default(),
        }
    }

    pub fn stored(&self) -> &Stored {
        &self.wanted.stored
    }

    /// What it is, in words.
    pub fn title(&self) -> String {
        self.role.title(
            &self.goal.puzzle().definition().label,
            self.goal.name(),
            &self.pieces,
        )
    }
}

impl Role {
    /// Its `kind` in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Complete => "complete",
            Self::Pattern => "pattern",
            Self::EveryGoal => "every-goal",
            Self::PatternSet => "pattern-list",
        }
    }

    /// What a file is, in words that are safe to print.
    pub fn title(self, puzzle: &str, goal: &str, pieces: &str) -> String {
        let [puzzle, goal, pieces] = [puzzle, goal, pieces].map(|text| excerpt(text, 300));
        match self {
            Self::Complete => format!("{puzzle}, goal {goal}: complete table"),
            Self::Pattern => format!("{puzzle}, goal {goal}: pattern {pieces}"),
            Self::EveryGoal => format!("{puzzle}, every goal with {pieces}: complete tables"),
            Self::PatternSet => format!("{puzzle}, goal {goal}: list of patterns {pieces}"),
        }
    }
}

fn names(goal: &Goal, pattern: PieceSet) -> String {
    pattern
        .iter()
        .map(|piece| goal.puzzle().pieces().name(piece))
        .collect::<Vec<_>>()
        .join(",")
}
