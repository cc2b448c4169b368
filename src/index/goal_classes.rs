//! Single goals grouped into classes that share a table.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Kind, Naming, Spec, fold};
use crate::error::Result;
use crate::puzzle::{Cell, Goal, Piece, PieceMap, Position, Puzzle, next_arrangement};

/// A table for each class of goals that have the pieces of `like`, with any blanks blocked instead.
pub(crate) fn every_goal(like: &Goal) -> Result<Vec<Spec>> {
    let (puzzle, inventory) = (like.puzzle(), like.inventory());
    let (naming, board) = (Naming::new(inventory, puzzle.pieces()), puzzle.board());
    let mut cells: Vec<Piece> = inventory.pieces().collect();
    let pieces = cells.len();
    let (mut specs, mut known) = (Vec::new(), FxHashSet::default());
    for blocked in 0..=board.len() - pieces {
        cells.retain(|piece| piece.is_piece());
        cells.resize(pieces + blocked, Piece::BLOCKED);
        cells.resize(board.len(), Piece::BLANK);
        cells.sort_unstable();
        loop {
            let position = Position::of(cells.iter().copied());
            if naming.is_least_form(&position, board.symmetries()) {
                let spec = fold(&Goal::new(puzzle, "", vec![position])?, inventory.kinds()).0;
                specs.extend(known.insert(spec.fingerprint()).then_some(spec));
            }
            if !next_arrangement(&mut cells) {
                break;
            }
        }
    }
    specs.sort_by_cached_key(Spec::fingerprint);
    Ok(specs)
}

/// Turns a start and a goal into a start for the first goal met of the same class, so that a
/// batch with a goal on every line prepares one table for each class.
pub(crate) struct GoalClasses {
    puzzle: Puzzle,
    symmetries: Vec<Cell>,
    /// Goals met so far, packed.
    recent: FxHashMap<u64, Folded>,
    numbers: FxHashMap<(Position, Vec<Kind>), u16>,
    /// Each class's first goal, and the symmetry that folds it.
    firsts: Vec<(Position, u16)>,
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
            firsts: Vec::new(),
        }
    }

    pub fn first_goal(&self, class: usize) -> Position {
        self.firsts[class].0
    }

    /// The class of `goal`, and a start as far from that class's first goal as `start` is from
    /// `goal`. A start with the wrong pieces gives one with wrong pieces.
    #[inline]
    pub fn fold(&mut self, start: &Position, goal: &Position) -> Option<(usize, Position)> {
        let key = packed(goal)?;
        let folded = match self.recent.get(&key) {
            Some(&folded) => folded,
            None => self.learn(key, goal)?,
        };
        let symmetry =
            |number: u16| &self.symmetries[usize::from(number) * goal.len()..][..goal.len()];
        let (first, first_symmetry) = &self.firsts[usize::from(folded.class)];
        let pairs = || {
            symmetry(folded.symmetry)
                .iter()
                .zip(symmetry(*first_symmetry))
        };
        let mut names = PieceMap::filled(Piece::ANY);
        pairs().for_each(|(&own, &theirs)| names[goal.at(own)] = first.at(theirs));
        let mut image = Position::blank(goal.len());
        pairs().for_each(|(&own, &theirs)| image.put(theirs, names[start.at(own)]));
        Some((folded.class.into(), image))
    }

    #[cold]
    fn learn(&mut self, key: u64, goal: &Position) -> Option<Folded> {
        let naming = Naming::new(&goal.inventory(), self.puzzle.pieces());
        let (form, ties) = naming.least_form(goal, self.puzzle.board().symmetries());
        let (symmetry, identity) = (ties[0] as u16, (form, naming.kinds().collect()));
        if self.firsts.len() == Self::MAX_CLASSES && !self.numbers.contains_key(&identity) {
            return None;
        }
        let class = *self.numbers.entry(identity).or_insert_with(|| {
            self.firsts.push((*goal, symmetry));
            self.firsts.len() as u16 - 1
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
