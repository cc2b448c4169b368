//! Renaming pieces of equal cost, and the least form of a goal under symmetries.

use std::cmp::Ordering;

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
        let describe = |piece: Piece| {
            (
                Kind {
                    cost: pieces.cost(piece).get() as u16,
                    count: inventory[piece],
                },
                piece,
            )
        };
        let mut sorted: Vec<_> = inventory.kinds().iter().map(describe).collect();
        sorted.sort_unstable();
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
        let (mut names, mut used) = (PieceMap::filled(Piece::BLANK), [0; MAX_CELLS]);
        move |piece| {
            if piece.is_piece() && names[piece] == Piece::BLANK {
                let first = usize::from(self.first_equal[piece]);
                names[piece] = Piece::of_kind(first + usize::from(used[first]));
                used[first] += 1_u8;
            }
            if piece.is_piece() {
                names[piece]
            } else {
                piece
            }
        }
    }

    /// Each piece's number once `template` is laid out by `symmetry`. Marks stay as they are.
    pub fn names(&self, template: &Position, symmetry: &[Cell]) -> PieceMap<Piece> {
        let mut rename = self.renamer();
        let mut names = PieceMap::from_fn(|piece| {
            if piece.is_piece() {
                Piece::BLANK
            } else {
                piece
            }
        });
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
        symmetries.all(|symmetry| {
            self.form(template, symmetry)
                .ge(first.pieces().iter().copied())
        })
    }

    /// The least form of `template` under any of `symmetries`, and the numbers of those that give it.
    pub fn least_form<'a>(
        &self,
        template: &Position,
        symmetries: impl Iterator<Item = &'a [Cell]>,
    ) -> (Position, Vec<usize>) {
        let (mut least, mut ties) = (template.map(|_| Piece::ANY), Vec::new());
        for (number, symmetry) in symmetries.enumerate() {
            match self
                .form(template, symmetry)
                .cmp(least.pieces().iter().copied())
            {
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
        match templates {
            [only] => self
                .least_form(only, all.clone())
                .1
                .into_iter()
                .filter_map(|number| all.clone().nth(number))
                .collect(),
            _ => all.take(1).collect(),
        }
    }
}
