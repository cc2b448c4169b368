//! Positions packed as tightly as their puzzle allows, for searches to copy, compare and hash.

use std::hash::Hash;

use crate::puzzle::{Cell, CellSet, MAX_CELLS, Move, Piece, Position};

pub(crate) trait State: Copy + Eq + Hash {
    type Words: AsRef<[u64]>;

    fn pack(position: &Position) -> Self;

    fn among(packings: &Packings) -> Self;

    /// Blocked cells may read as blank.
    fn at(&self, cell: Cell) -> Piece;

    fn after(&self, step: Move) -> Self;

    /// `open` has the first kind of piece in every cell that is not blocked.
    fn blanks(&self, open: &Self) -> CellSet;

    /// All zeros only if the board is blank.
    fn words(&self) -> Self::Words;
}

/// One position as each kind of state. Those too small for it hold nonsense.
pub(crate) struct Packings {
    words: [u64; 2],
    position: Position,
}

impl Packings {
    pub fn new(position: &Position) -> Self {
        Self {
            words: Nibbles::pack(position).0,
            position: *position,
        }
    }
}

/// Four bits a cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Nibbles<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Nibbles<WORDS> {
    pub fn can_hold(position: &Position) -> bool {
        let is_wide = |piece: &Piece| piece.is_piece() && piece.code() >= 16;
        position.len() <= 16 * WORDS && !position.pieces().iter().any(is_wide)
    }

    #[inline(always)]
    fn toggle(&mut self, cell: Cell, piece: Piece) {
        self.0[cell.index() / 16 % WORDS] ^= u64::from(piece.code()) << (cell.index() % 16 * 4);
    }
}

impl<const WORDS: usize> State for Nibbles<WORDS> {
    type Words = [u64; WORDS];

    fn pack(position: &Position) -> Self {
        let mut packed = Self([0; WORDS]);
        let pieces = position.iter().filter(|(_, piece)| piece.is_piece());
        pieces.for_each(|(cell, piece)| packed.toggle(cell, piece));
        packed
    }

    #[inline(always)]
    fn among(packings: &Packings) -> Self {
        Self(std::array::from_fn(|word| packings.words[word]))
    }

    #[inline(always)]
    fn at(&self, cell: Cell) -> Piece {
        Piece::from_code((self.0[cell.index() / 16 % WORDS] >> (cell.index() % 16 * 4) & 15) as u8)
    }

    #[inline(always)]
    fn after(&self, step: Move) -> Self {
        let mut next = *self;
        next.toggle(step.from(), step.piece());
        next.toggle(step.to(), step.piece());
        next
    }

    #[inline(always)]
    fn blanks(&self, open: &Self) -> CellSet {
        let mut blanks = CellSet::EMPTY;
        for (i, (word, open)) in self.0.iter().zip(open.0).enumerate() {
            let folded = word | word >> 2;
            for bit in CellSet(open & !(folded | folded >> 1)) {
                blanks |= CellSet::of(Cell::new(16 * i + bit.index() / 4));
            }
        }
        blanks
    }

    #[inline(always)]
    fn words(&self) -> Self::Words {
        self.0
    }
}

impl State for Position {
    type Words = [u64; MAX_CELLS / 8];

    fn pack(position: &Position) -> Self {
        *position
    }

    #[inline(always)]
    fn among(packings: &Packings) -> Self {
        packings.position
    }

    #[inline(always)]
    fn at(&self, cell: Cell) -> Piece {
        Position::at(self, cell)
    }

    #[inline(always)]
    fn after(&self, step: Move) -> Self {
        Position::after(self, step)
    }

    #[inline(always)]
    fn blanks(&self, _: &Self) -> CellSet {
        self.cells_of(Piece::BLANK)
    }

    #[inline(always)]
    fn words(&self) -> Self::Words {
        bytemuck::cast::<[u8; MAX_CELLS], _>(std::array::from_fn(|cell| {
            self.at(Cell::new(cell)).code()
        }))
    }
}

/// Evaluates `$work` with `$state` naming the smallest [`State`] that holds `$position` and can
/// make the moves of `$space`.
macro_rules! with_state {
    ($space:expr, $position:expr, $state:ident => $work:expr) => {{
        use $crate::search::state::Nibbles;
        let has_swaps = $space.goal().rules() == $crate::puzzle::Rules::Steps;
        if has_swaps && Nibbles::<1>::can_hold($position) {
            type $state = Nibbles<1>;
            $work
        } else if has_swaps && Nibbles::<2>::can_hold($position) {
            type $state = Nibbles<2>;
            $work
        } else {
            type $state = $crate::Position;
            $work
        }
    }};
}
pub(crate) use with_state;
