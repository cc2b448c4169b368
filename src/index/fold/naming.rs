//! Renaming pieces of equal cost, and the least form of a goal under symmetries.

use std::cmp::Ordering;

use itertools::Itertools;

use crate::index::spec::Kind;
use crate::puzzle::{Cell, Goal, Inventory, MAX_CELLS, Piece, PieceMap, Position, Roster};

/// A numbering of the kinds by cost and count, in which equal ones are interchangeable.
pub(crate) struct Naming {
    /// The pieces by number, and what each is.
    sorted: Vec<(Kind, Piece)>,
    /// The lowest number among each piece's equals.
    first_equal: PieceMap<u8>,
}

impl Naming {
    pub fn new(inventory: &Inventory, pieces: &Roster) -> Self {
        let kind = |piece| Kind::new(pieces.cost(piece).get() as u16, inventory[piece]);
        let described = inventory.kinds().iter().map(|it| (kind(it), it));
        let sorted = described.sorted().collect_vec();
        let mut first_equal = PieceMap::filled(0);
        for &(kind, piece) in &sorted {
            first_equal[piece] = sorted.partition_point(|&(other, _)| other < kind) as u8;
        }
        Self {
            sorted,
            first_equal,
        }
    }

    pub fn kinds(&self) -> impl Iterator<Item = Kind> {
        self.sorted.iter().map(|&(kind, _)| kind)
    }

    /// A function that numbers equal pieces in the order that it first meets them.
    fn renamer(&self) -> impl FnMut(Piece) -> Piece {
        let mut names = PieceMap::from_fn(|piece| (!piece.is_piece()).then_some(piece));
        let mut used = [0_u8; MAX_CELLS];
        move |piece| {
            *names[piece].get_or_insert_with(|| {
                let first = usize::from(self.first_equal[piece]);
                used[first] += 1;
                Piece::of_kind(first + usize::from(used[first]) - 1)
            })
        }
    }

    /// Each piece's number once `template` is laid out by `symmetry`. Marks stay as they are.
    pub fn names(&self, template: &Position, symmetry: &[Cell]) -> PieceMap<Piece> {
        let mut rename = self.renamer();
        let mut names = PieceMap::from_fn(|it| if it.is_piece() { Piece::BLANK } else { it });
        let met = symmetry.iter().map(|&cell| template.at(cell));
        met.chain(self.sorted.iter().map(|&(_, piece)| piece))
            .for_each(|piece| names[piece] = rename(piece));
        names
    }

    fn form(&self, template: &Position, symmetry: &[Cell]) -> impl Iterator<Item = Piece> {
        let mut rename = self.renamer();
        symmetry.iter().map(move |&cell| rename(template.at(cell)))
    }

    /// Whether none of `symmetries` gives `template` a lesser form than the first does.
    pub fn is_least_form<'a>(
        &self,
        template: &Position,
        mut symmetries: impl Iterator<Item = &'a [Cell]>,
    ) -> bool {
        let first = Position::of(self.form(template, symmetries.next().unwrap_or_default()));
        let first = first.pieces().iter().copied();
        symmetries.all(|symmetry| self.form(template, symmetry).ge(first.clone()))
    }

    /// The least form of `template` under any of `symmetries`, and the numbers of those that give it.
    pub fn least_form<'a>(
        &self,
        template: &Position,
        symmetries: impl Iterator<Item = &'a [Cell]>,
    ) -> (Position, Vec<usize>) {
        let (mut least, mut ties) = (template.map(|_| Piece::ANY), Vec::new());
        for (number, symmetry) in symmetries.enumerate() {
            let form = self.form(template, symmetry);
            match form.cmp(least.pieces().iter().copied()) {
                Ordering::Less => {
                    least = Position::of(self.form(template, symmetry));
                    ties.clear();
                    ties.push(number);
                }
                Ordering::Equal => ties.push(number),
                Ordering::Greater => {}
            }
        }
        (least, ties)
    }

    /// The symmetries that fold `templates`. A goal set is left as it is, since comparing all
    /// its images would cost more than a lookup may.
    pub fn folding_symmetries<'a>(
        &self,
        goal: &'a Goal,
        templates: &[Position],
    ) -> Vec<&'a [Cell]> {
        let all = goal.puzzle().board().symmetries();
        let [only] = templates else {
            return all.take(1).collect();
        };
        let ties = self.least_form(only, all.clone()).1.into_iter();
        ties.filter_map(|number| all.clone().nth(number)).collect()
    }
}
