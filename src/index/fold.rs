//! Folding a goal by the board's symmetries and by renaming pieces of equal cost, so that
//! goals which differ only in those ways share one table.

use std::cmp::Ordering;

use super::projection::Projection;
use super::{Kind, Placement, Spec};
use crate::puzzle::{
    Cell, CellSet, Goal, Inventory, MAX_CELLS, Piece, PieceMap, PieceSet, Pieces, Position,
};

/// How a puzzle's cells, pieces and costs appear in one table.
#[derive(Clone)]
pub(crate) struct Frame {
    /// The board's cell for each of the table's.
    cells: Vec<Cell>,
    /// The table's cell for each of the board's.
    table_cells: [Cell; MAX_CELLS],
    /// The table's kind for each piece; blank for those that it ignores.
    kinds: PieceMap<Piece>,
    /// The common factor of the costs, which the table leaves out.
    pub scale: u64,
}

impl Frame {
    #[inline(always)]
    pub fn table_cell(&self, cell: Cell) -> Cell {
        self.table_cells[cell.index()]
    }

    pub fn follows(&self, piece: Piece) -> bool {
        self.kinds[piece] != Piece::BLANK
    }

    /// Reads a position, given as the piece in each cell, into the table's terms.
    #[inline(always)]
    pub fn place(&self, piece_at: impl Fn(Cell) -> Piece) -> Placement {
        let mut placement = Placement::default();
        let (mut occupied, mut len) = (0, 0);
        for (i, &cell) in self.cells.iter().enumerate() {
            let piece = piece_at(cell);
            let kind = self.kinds[piece];
            let followed = kind != Piece::BLANK;
            placement.order[len % MAX_CELLS] = kind;
            len += usize::from(followed);
            occupied |= u64::from(followed) << i;
            placement.blank = if piece == Piece::BLANK {
                Cell::new(i)
            } else {
                placement.blank
            };
        }
        placement.occupied = CellSet(occupied);
        placement
    }

    /// The pieces that the table takes for each of its kinds, repeats included.
    pub fn pools(&self, goal: &Goal) -> Vec<Vec<Piece>> {
        let mut pools: Vec<Vec<Piece>> = Vec::new();
        for piece in goal.inventory().pieces() {
            let kind = self.kinds[piece].kind();
            pools.resize(pools.len().max(kind + 1), Vec::new());
            pools[kind].push(piece);
        }
        pools
    }

    /// The position of a complete table's entry, with each kind drawn from its pool in order.
    pub fn restore(&self, goal: &Goal, placement: &Placement, pools: &[Vec<Piece>]) -> Position {
        let mut position = Position::blank(goal.puzzle().board().len());
        goal.blocked()
            .into_iter()
            .for_each(|cell| position.put(cell, Piece::BLOCKED));
        let mut drawn = [0; MAX_CELLS];
        for (cell, kind) in placement
            .occupied
            .into_iter()
            .zip(placement.order.map(Piece::kind))
        {
            position.put(self.cells[cell.index()], pools[kind][drawn[kind]]);
            drawn[kind] += 1;
        }
        position
    }
}

/// A numbering of the kinds by cost and count, in which equal ones are interchangeable.
pub(crate) struct Naming {
    /// The pieces by number, and what each is.
    sorted: Vec<(Kind, Piece)>,
    /// The lowest number among each piece's equals.
    first_equal: PieceMap<u8>,
}

impl Naming {
    pub fn new(inventory: &Inventory, pieces: &Pieces) -> Self {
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

/// The table that gives the cost of bringing the `followed` pieces to `goal`, and the way to read it.
pub(crate) fn fold(goal: &Goal, followed: PieceSet) -> (Spec, Frame) {
    let Projection {
        zoned,
        templates,
        stand_ins,
    } = Projection::new(goal, followed);
    let mut inventory = Inventory::filled(0);
    followed
        .iter()
        .for_each(|piece| inventory[stand_ins[piece]] += goal.inventory()[piece]);
    let naming = Naming::new(&inventory, goal.puzzle().pieces());
    let symmetry = naming.folding_symmetries(goal, &templates)[0];
    let names = naming.names(&templates[0], symmetry);

    let cells: Vec<Cell> = symmetry
        .iter()
        .copied()
        .filter(|&cell| !goal.blocked().contains(cell))
        .collect();
    let in_table =
        |template: &Position| Position::of(cells.iter().map(|&cell| names[template.at(cell)]));
    let mut goals: Vec<Position> = templates.iter().map(in_table).collect();
    goals.sort_unstable();
    let scale = naming
        .kinds()
        .fold(0, |common, kind| gcd(common, kind.cost))
        .max(1);
    let kinds = naming
        .kinds()
        .map(|kind| Kind {
            cost: kind.cost / scale,
            ..kind
        })
        .collect();
    let spec = Spec {
        graph: goal.puzzle().board().graph().restricted_to(&cells),
        kinds,
        zoned,
        goals,
    };

    let mut table_cells = [Cell::default(); MAX_CELLS];
    cells
        .iter()
        .enumerate()
        .for_each(|(i, cell)| table_cells[cell.index()] = Cell::new(i));
    let kinds = PieceMap::from_fn(|piece| names[stand_ins[piece]]);
    (
        spec,
        Frame {
            cells,
            table_cells,
            kinds,
            scale: scale.into(),
        },
    )
}

fn gcd(a: u16, b: u16) -> u16 {
    if b == 0 { a } else { gcd(b, a % b) }
}
