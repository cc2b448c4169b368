//! The table for a goal, and the frame through which positions are read into it.

use itertools::Itertools;

use super::naming::Naming;
use super::projection::Projection;
use crate::index::layout::Placement;
use crate::index::spec::{Kind, Spec};
use crate::puzzle::gcd;
use crate::puzzle::{
    Cell, CellSet, Goal, Inventory, MAX_CELLS, Piece, PieceMap, PieceSet, Position, places_in,
};

/// How a puzzle's cells, pieces and costs appear in one table.
#[derive(Clone, PartialEq)]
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
    pub fn table_cells(&self) -> &[Cell; MAX_CELLS] {
        &self.table_cells
    }

    /// The kinds that stand in the table's `occupied` cells, in reading order.
    #[inline(always)]
    pub fn order(&self, occupied: CellSet, piece_at: impl Fn(Cell) -> Piece) -> [Piece; MAX_CELLS] {
        let mut order = [Piece::BLANK; MAX_CELLS];
        for (kind, cell) in order.iter_mut().zip(occupied) {
            *kind = self.kinds[piece_at(self.cells[cell.index()])];
        }
        order
    }

    /// The board's cell for each of the table's.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn kind_of(&self, piece: Piece) -> Piece {
        self.kinds[piece]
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
            let is_blank = piece == Piece::BLANK;
            placement.blank =
                std::hint::select_unpredictable(is_blank, Cell::new(i), placement.blank);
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
        position.fill(goal.blocked(), Piece::BLOCKED);
        let mut drawn = [0; MAX_CELLS];
        let kinds = placement.order.map(Piece::kind);
        for (cell, kind) in placement.occupied.into_iter().zip(kinds) {
            position.put(self.cells[cell.index()], pools[kind][drawn[kind]]);
            drawn[kind] += 1;
        }
        position
    }
}

/// The table that gives the cost of bringing the `followed` pieces to `goal`, and the way to read it.
pub(crate) fn fold(goal: &Goal, followed: PieceSet) -> (Spec, Frame) {
    fold_projection(goal, followed, Projection::new(goal, followed))
}

/// As [`fold`], for every piece, with those of each colour made alike. They must cost the same.
pub(crate) fn fold_coloured(goal: &Goal, colours: &[PieceSet]) -> (Spec, Frame) {
    fold_projection(goal, goal.kinds(), Projection::coloured(goal, colours))
}

fn fold_projection(goal: &Goal, followed: PieceSet, seen: Projection) -> (Spec, Frame) {
    let (templates, stand_ins) = (&seen.templates, seen.stand_ins);
    let mut inventory = Inventory::filled(0);
    for piece in followed.iter() {
        inventory[stand_ins[piece]] += goal.inventory()[piece];
    }
    let naming = Naming::new(&inventory, goal.puzzle().roster());
    let symmetry = naming.folding_symmetries(goal, templates)[0];
    let names = naming.names(&templates[0], symmetry);

    let mut cells = symmetry.to_vec();
    cells.retain(|&cell| !goal.blocked().contains(cell));
    let in_table = |template: &Position| template.restricted_to(&cells).map(|piece| names[piece]);
    let scale = naming
        .kinds()
        .map(|kind| kind.cost.into())
        .fold(0, gcd)
        .max(1) as u16;
    let scaled = |kind: Kind| Kind::new(kind.cost / scale, kind.count);
    let spec = Spec {
        rules: goal.rules(),
        graph: goal.graph().restricted_to(&cells),
        kinds: naming.kinds().map(scaled).collect(),
        zoned: seen.zoned,
        goals: templates.iter().map(in_table).sorted().collect(),
    };
    let frame = Frame {
        table_cells: places_in(&cells),
        cells,
        kinds: PieceMap::from_fn(|piece| names[stand_ins[piece]]),
        scale: scale.into(),
    };
    (spec, frame)
}
