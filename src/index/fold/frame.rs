//! The table for a goal, and the frame through which positions are read into it.

use super::naming::Naming;
use super::projection::Projection;
use crate::index::layout::Placement;
use crate::index::spec::{Kind, Spec};
use crate::puzzle::{
    Cell, CellSet, Goal, Inventory, MAX_CELLS, Piece, PieceMap, PieceSet, Position,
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
    let naming = Naming::new(&inventory, goal.puzzle().roster());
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
