//! Single goals grouped into classes that share a table.

use rustc_hash::FxHashMap;

use super::naming::Naming;
use crate::index::spec::Kind;
use crate::puzzle::{Cell, Piece, PieceMap, Position, Puzzle};

/// Turns a start and a goal into a start for one leading goal of the same class, so that a
/// batch with a goal on every line prepares one table for each class.
pub(crate) struct GoalClasses {
    puzzle: Puzzle,
    symmetries: Vec<Cell>,
    /// Goals met so far, packed.
    recent: FxHashMap<u64, Folded>,
    numbers: FxHashMap<(Position, Vec<Kind>), u16>,
    /// Each class's leader, and the symmetry that folds it.
    leaders: Vec<(Position, u16)>,
}

#[derive(Clone, Copy)]
struct Folded {
    class: u16,
    symmetry: u16,
}

impl GoalClasses {
    // These keep the memory constant, however long the batch.
    const MAX_RECENT: usize = 100_000;
    const MAX_CLASSES: usize = 10_000;

    pub fn new(puzzle: &Puzzle) -> Self {
        let symmetries = puzzle.board().symmetries().flatten().copied().collect();
        Self {
            puzzle: puzzle.clone(),
            symmetries,
            recent: FxHashMap::default(),
            numbers: FxHashMap::default(),
            leaders: Vec::new(),
        }
    }

    /// Makes `goal` the one that its class folds to, and gives the class's number.
    pub fn lead(&mut self, goal: &Position) -> Option<usize> {
        let Folded { class, symmetry } = self.learn(packed(goal)?, goal)?;
        self.leaders[usize::from(class)] = (*goal, symmetry);
        Some(class.into())
    }

    /// The class of `goal`. Makes `image` a start as far from that class's leader as `start` is from
    /// `goal`. A start with the wrong pieces gives one with wrong pieces.
    #[inline]
    pub fn fold(
        &mut self,
        start: &Position,
        goal: &Position,
        image: &mut Position,
    ) -> Option<usize> {
        let cells = self.puzzle.board().len();
        let key = packed(goal).filter(|_| goal.len() == cells && start.len() == cells)?;
        let folded = match self.recent.get(&key) {
            Some(&folded) => folded,
            None => self.learn(key, goal)?,
        };
        let symmetry =
            |number: u16| &self.symmetries[usize::from(number) * goal.len()..][..goal.len()];
        let (leader, leader_symmetry) = &self.leaders[usize::from(folded.class)];
        let (own, theirs) = (symmetry(folded.symmetry), symmetry(*leader_symmetry));
        let pairs = || own.iter().zip(theirs);
        let mut names = PieceMap::filled(Piece::ANY);
        pairs().for_each(|(&own, &theirs)| names[goal.at(own)] = leader.at(theirs));
        pairs().for_each(|(&own, &theirs)| image.put(theirs, names[start.at(own)]));
        Some(folded.class.into())
    }

    #[cold]
    fn learn(&mut self, key: u64, goal: &Position) -> Option<Folded> {
        let naming = Naming::new(&goal.inventory(), self.puzzle.roster());
        let (form, ties) = naming.least_form(goal, self.puzzle.board().symmetries());
        let (symmetry, identity) = (ties[0] as u16, (form, naming.kinds().collect()));
        if self.leaders.len() == Self::MAX_CLASSES && !self.numbers.contains_key(&identity) {
            return None;
        }
        let class = *self.numbers.entry(identity).or_insert_with(|| {
            self.leaders.push((*goal, symmetry));
            self.leaders.len() as u16 - 1
        });
        if self.recent.len() == Self::MAX_RECENT {
            self.recent.clear();
        }
        self.recent.insert(key, Folded { class, symmetry });
        Some(Folded { class, symmetry })
    }
}

/// Four bits a cell, where that is enough.
fn packed(goal: &Position) -> Option<u64> {
    let (mut key, mut fits) = (0, goal.len() <= 16);
    for &piece in goal.pieces() {
        fits &= piece.code() < 15 || piece == Piece::BLOCKED;
        key = key << 4 | u64::from(piece.code().min(15));
    }
    fits.then_some(key)
}
