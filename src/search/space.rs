//! The moves and the goal test, as a search needs them.

use super::state::{Packings, State};
use crate::puzzle::{Cell, CellSet, Cost, Goal, MAX_CELLS, Move, Piece, PieceMap, Position, Slide};

/// Up to 64 directed links, in the order that moves are tried.
struct LinkGroup {
    ends: [(Cell, Cell); 64],
    /// For each cell, the links that enter it and those that leave it.
    touching: [(u64, u64); MAX_CELLS],
}

pub(super) struct Space {
    groups: Vec<LinkGroup>,
    costs: PieceMap<Cost>,
    open: Packings,
    /// Then the last move shows where it is.
    has_one_blank: bool,
    goal: Goal,
    target: Target,
}

enum Target {
    One(Packings),
    Several,
    Nothing,
}

impl Space {
    pub fn new(goal: &Goal) -> Self {
        let (open, puzzle) = (goal.open_cells(), goal.puzzle());
        let links: Vec<_> = puzzle
            .board()
            .links()
            .filter(|&(from, to)| open.contains(from) && open.contains(to))
            .collect();
        let group = |links: &[(Cell, Cell)]| {
            let mut group = LinkGroup {
                ends: [Default::default(); 64],
                touching: [(0, 0); MAX_CELLS],
            };
            for (number, &(from, to)) in links.iter().enumerate() {
                group.ends[number] = (from, to);
                group.touching[to.index()].0 |= 1 << number;
                group.touching[from.index()].1 |= 1 << number;
            }
            group
        };
        let marked = goal.templates()[0].map(|piece| {
            if piece == Piece::BLOCKED {
                piece
            } else {
                Piece::of_kind(0)
            }
        });
        Self {
            groups: links.chunks(64).map(group).collect(),
            costs: PieceMap::from_fn(|piece| {
                puzzle
                    .pieces()
                    .costs()
                    .get(piece.kind())
                    .copied()
                    .unwrap_or_default()
            }),
            open: Packings::new(&marked),
            has_one_blank: goal.inventory().blanks() == 1,
            goal: goal.clone(),
            target: goal
                .only_position()
                .map_or(Target::Several, |only| Target::One(Packings::new(&only))),
        }
    }

    /// The same moves, with no position counting as the goal.
    pub fn without_goal(self) -> Self {
        Self {
            target: Target::Nothing,
            ..self
        }
    }

    #[inline(always)]
    pub fn is_goal<S: State>(&self, state: &S) -> bool {
        match &self.target {
            Target::One(goal) => S::among(goal) == *state,
            Target::Several => self.goal.contains(&self.unpack(state)),
            Target::Nothing => false,
        }
    }

    pub fn unpack(&self, state: &impl State) -> Position {
        let blocked = self.goal.blocked();
        let cells = self.goal.puzzle().board().graph().cells().into_iter();
        Position::of(cells.map(|cell| {
            if blocked.contains(cell) {
                Piece::BLOCKED
            } else {
                state.at(cell)
            }
        }))
    }

    /// No position has more moves than this.
    #[inline(always)]
    pub fn most_moves(&self) -> usize {
        self.groups.len() * 32
    }

    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    pub fn greatest_cost(&self) -> Cost {
        self.goal
            .puzzle()
            .pieces()
            .costs()
            .iter()
            .copied()
            .max()
            .unwrap_or_default()
    }

    #[inline(always)]
    pub fn priced(&self, slide: Slide) -> Move {
        slide.costing(self.costs[slide.piece()])
    }

    /// Visits each move in order, but for the one that undoes `last`. The default move undoes none.
    #[inline(always)]
    pub fn each_move<E>(
        &self,
        state: &impl State,
        last: Move,
        mut visit: impl FnMut(Move) -> Result<(), E>,
    ) -> Result<(), E> {
        for group in &self.groups {
            let undo = group.touching[last.from().index()].0 & group.touching[last.to().index()].1;
            let (mut into_blank, mut barred) = (0, undo);
            let mut add_blank = |blank: Cell| {
                let (entering, leaving) = group.touching[blank.index()];
                (into_blank, barred) = (into_blank | entering, barred | leaving);
            };
            if self.has_one_blank && last != Move::default() {
                add_blank(last.from())
            } else {
                state.each_blank(&State::among(&self.open), add_blank)
            }
            for link in CellSet(into_blank & !barred) {
                let (from, to) = group.ends[link.index()];
                let piece = state.at(from);
                visit(Move::new(from, to, piece, self.costs[piece]))?;
            }
        }
        Ok(())
    }
}
