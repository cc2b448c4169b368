//! The pattern databases that serve one goal.

use super::plan::FIRST_USE_SECONDS;
use super::recipe::{Wanted, build_command};
use super::section::Section;
use super::{Recipe, Store};
use crate::build::Partition;
use crate::error::{Result, reject};
use crate::index::{Frame, Naming, fold};
use crate::puzzle::{Goal, Piece, PieceMap, PieceSet};

/// The most sums that a search takes the maximum of.
pub(crate) const MAX_VIEWS: usize = 8;

/// One pattern as a goal sees it. Patterns that are mirror images share a section.
pub(crate) struct Member {
    pub section: Section,
    pub frame: Frame,
}

impl Member {
    /// A sum of costs, once this pattern's depth in it has gone from `before` to `after`.
    #[inline(always)]
    pub fn exchange(&self, sum: u32, before: u32, after: u32) -> u32 {
        sum.wrapping_add(
            after
                .wrapping_sub(before)
                .wrapping_mul(self.frame.scale as u32),
        )
    }
}

pub(crate) struct Patterns {
    /// Each view is a partition whose members add up.
    pub views: Vec<Vec<Member>>,
    /// The command that builds stronger ones, if these are the small stand-ins.
    pub upgrade: Option<String>,
}

/// The folded number of each piece, under each symmetry that keeps the goal and the costs.
pub(super) fn numberings(goal: &Goal) -> Vec<PieceMap<Piece>> {
    let naming = Naming::new(goal.inventory(), goal.puzzle().pieces());
    let symmetries = naming.folding_symmetries(goal, goal.templates());
    symmetries
        .into_iter()
        .map(|symmetry| naming.names(&goal.templates()[0], symmetry))
        .collect()
}

impl Store {
    /// The patterns that `build` made for `goal`, else small ones that take only a moment.
    pub(crate) fn patterns(&self, goal: &Goal) -> Result<Patterns> {
        if let Some(partitions) = self.listed_partitions(goal)? {
            let mut at_hand = true;
            for &pattern in partitions.iter().flatten() {
                at_hand &= self.find(&wanted(goal, pattern))?.is_some()
                    || Recipe::pattern(goal, pattern).estimate.seconds <= FIRST_USE_SECONDS;
            }
            if at_hand {
                return self.patterns_of(goal, &partitions);
            }
        }
        let patterns = self.patterns_of(goal, &self.quick_partitions(goal))?;
        Ok(Patterns {
            upgrade: (!patterns.views.iter().all(Vec::is_empty)).then(|| build_command(goal)),
            ..patterns
        })
    }

    /// Mentions the command that builds stronger patterns, once however many goals there are.
    pub(crate) fn recommend(&self, command: &str) {
        let note = format!("using small pattern databases; `{command}` makes searches faster");
        self.shared
            .recommendation
            .get_or_init(|| self.monitor.note(note));
    }

    /// These partitions and their mirror images, built now where they are missing.
    pub(crate) fn patterns_of(&self, goal: &Goal, partitions: &[Partition]) -> Result<Patterns> {
        let files = |partition: &Partition| {
            let mut files: Vec<_> = partition
                .iter()
                .map(|&pattern| wanted(goal, pattern).stored)
                .collect();
            files.sort();
            files
        };
        let sorted = |mut partition: Partition| {
            partition.sort();
            partition
        };
        let numberings = numberings(goal);
        let mut views: Vec<Partition> = Vec::new();
        for (numbers, partition) in numberings
            .iter()
            .flat_map(|numbers| partitions.iter().map(move |partition| (numbers, partition)))
        {
            let mirrored = |pattern: &PieceSet| {
                pieces_numbered(
                    goal,
                    numbers,
                    pattern.iter().map(|piece| numberings[0][piece]).collect(),
                )
            };
            let view = sorted(partition.iter().map(mirrored).collect());
            // Each image is folded in its own right, so a mirror lookup cannot be unsound.
            if views.len() < MAX_VIEWS && !views.contains(&view) && files(&view) == files(partition)
            {
                views.push(view);
            }
        }
        let members = |view: Partition| {
            view.into_iter()
                .map(|pattern| self.member(goal, pattern))
                .collect()
        };
        Ok(Patterns {
            views: views.into_iter().map(members).collect::<Result<_>>()?,
            upgrade: None,
        })
    }

    fn member(&self, goal: &Goal, pattern: PieceSet) -> Result<Member> {
        let (spec, frame) = fold(goal, pattern);
        let database = match self.find(&Wanted::new(goal, spec.fingerprint()))? {
            Some(database) => database,
            None => {
                let recipe = Recipe::pattern(goal, pattern);
                if recipe.estimate.seconds > FIRST_USE_SECONDS {
                    self.approve(goal, std::slice::from_ref(&recipe))?;
                }
                self.find_or_build(&recipe)?
            }
        };
        Ok(Member {
            section: Section::new(database, &spec, &self.shared.layouts)?,
            frame,
        })
    }

    /// The partitions in the goal's pattern set, if there is one.
    pub(super) fn listed_partitions(&self, goal: &Goal) -> Result<Option<Vec<Partition>>> {
        let Some(list) = self.find(&Wanted::pattern_set(goal))? else {
            return Ok(None);
        };
        let numbers = numberings(goal).swap_remove(0);
        let own = |patterns: &Vec<u64>| {
            patterns
                .iter()
                .map(|&set| pieces_numbered(goal, &numbers, PieceSet(set)))
                .collect()
        };
        let partitions: Vec<Partition> = list.details()?.partitions.iter().map(own).collect();
        check_partitions(goal, &partitions).map_err(|error| list.damaged(error))?;
        Ok(Some(partitions))
    }
}

fn wanted(goal: &Goal, pattern: PieceSet) -> Wanted {
    Wanted::new(goal, fold(goal, pattern).0.fingerprint())
}

fn pieces_numbered(goal: &Goal, numbers: &PieceMap<Piece>, set: PieceSet) -> PieceSet {
    goal.inventory()
        .kinds()
        .iter()
        .filter(|&piece| set.contains(numbers[piece]))
        .collect()
}

/// Patterns that overlap would count a move twice, and the answer could then be too dear.
pub(super) fn check_partitions(goal: &Goal, partitions: &[Partition]) -> Result<()> {
    if !(1..=MAX_VIEWS).contains(&partitions.len()) {
        reject!(
            "expected 1 to {MAX_VIEWS} partitions, found {}",
            partitions.len()
        );
    }
    for partition in partitions {
        let mut left = goal.inventory().kinds();
        for &pattern in partition {
            if pattern == PieceSet::default() {
                reject!("a pattern is empty; write patterns as 1,2,3/4,5,6");
            }
            if let Some(piece) = pattern.without(left).iter().next() {
                let name = goal.puzzle().pieces().name(piece);
                match goal.inventory()[piece] {
                    0 => reject!("a pattern has piece {name}, which the goal has not"),
                    _ => reject!(
                        "piece {name} is in two patterns of one partition; they must not overlap"
                    ),
                }
            }
            left = left.without(pattern);
        }
    }
    Ok(())
}
