//! The partitions that serve one goal: as a file lists them, and with their reflections.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::error::{Result, reject};
use crate::format::Database;
use crate::index::{Naming, fold};
use crate::puzzle::{Goal, Partition, Piece, PieceMap, PieceSet};

/// The most sums that a search takes the maximum of, reflections included.
pub(crate) const MAX_PARTITIONS: usize = 64;

/// The folded number of each piece, under each symmetry that keeps the goal and the costs.
fn numberings(goal: &Goal) -> Vec<PieceMap<Piece>> {
    let naming = Naming::new(goal.inventory(), goal.puzzle().roster());
    let names = |symmetry| naming.names(&goal.templates()[0], symmetry);
    let symmetries = naming.folding_symmetries(goal, goal.templates());
    symmetries.into_iter().map(names).collect()
}

fn numbers_of(pattern: PieceSet, numbering: &PieceMap<Piece>) -> PieceSet {
    pattern.iter().map(|piece| numbering[piece]).collect()
}

fn pieces_numbered(goal: &Goal, numbering: &PieceMap<Piece>, numbers: PieceSet) -> PieceSet {
    let has_number = |&piece: &Piece| numbers.contains(numbering[piece]);
    goal.kinds().iter().filter(has_number).collect()
}

/// Partitions as a file holds them: by the pieces' folded numbers, which symmetric goals share.
pub(crate) fn partition_masks(goal: &Goal, partitions: &[Partition]) -> Vec<Vec<u64>> {
    let numbering = numberings(goal).swap_remove(0);
    let mask = |&pattern: &PieceSet| numbers_of(pattern, &numbering).0;
    Vec::from_iter(partitions.iter().map(|it| it.iter().map(mask).collect()))
}

/// The partitions that a pattern set's file lists.
pub(crate) fn partitions_in(list: &Database, goal: &Goal) -> Result<Vec<Partition>> {
    let numbering = numberings(goal).swap_remove(0);
    let pattern = |&mask: &u64| pieces_numbered(goal, &numbering, PieceSet(mask));
    let masks = list.details()?.partitions;
    let partitions = Vec::from_iter(masks.iter().map(|it| it.iter().map(pattern).collect()));
    check_partitions(goal, &partitions).map_err(|error| list.damaged(error))?;
    Ok(partitions)
}

/// The first `most` partitions, each followed, as far as there is room, by those of its reflections and
/// rotations that need no other files.
pub(crate) fn with_reflections(
    goal: &Goal,
    partitions: &[Partition],
    most: usize,
) -> Vec<Partition> {
    let mut files = FxHashMap::default();
    let mut files_of = |partition: &Partition| {
        let file = |&it: &PieceSet| {
            *files
                .entry(it)
                .or_insert_with(|| fold(goal, it).0.fingerprint())
        };
        partition.iter().map(file).sorted().collect_vec()
    };
    let (numberings, mut all) = (numberings(goal), Vec::new());
    let partitions = &partitions[..partitions.len().min(most)];
    for (number, partition) in (1..).zip(partitions) {
        for numbering in &numberings {
            let reflect = |&pattern: &PieceSet| {
                pieces_numbered(goal, numbering, numbers_of(pattern, &numberings[0]))
            };
            let image = partition.iter().map(reflect).sorted().collect_vec();
            // Each image is folded in its own right, so a reflected lookup cannot be unsound.
            if all.len() + partitions.len() - number < most
                && !all.contains(&image)
                && files_of(&image) == files_of(partition)
            {
                all.push(image);
            }
        }
    }
    all
}

/// Refuses partitions that would not give `goal` a sound bound.
pub(crate) fn check_partitions(goal: &Goal, partitions: &[Partition]) -> Result<()> {
    if !(1..=MAX_PARTITIONS).contains(&partitions.len()) {
        let found = partitions.len();
        reject!("expected 1 to {MAX_PARTITIONS} partitions, found {found}");
    }
    for partition in partitions {
        for &pattern in partition {
            if pattern == PieceSet::default() {
                reject!("a pattern is empty; write patterns as 1,2,3/4,5,6");
            }
            if let Some(piece) = pattern.without(goal.kinds()).iter().next() {
                let name = goal.puzzle().piece_name(piece);
                reject!("a pattern has piece {name}, which the goal has not");
            }
        }
        goal.puzzle().check_disjoint(partition)?;
    }
    Ok(())
}
