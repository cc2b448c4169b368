//! What a table tabulates, free of names, blocked cells and geometry.

use std::fmt;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Encoding, Zones};
use crate::puzzle::{
    Cell, CellSet, Graph, MAX_CELLS, Parities, Piece, Position, arrangements, binomial,
    each_filling,
};

/// Identifies what a file or a table in it was built from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Fingerprint(pub u64);

impl Fingerprint {
    /// `purpose` keeps files of different sorts apart.
    pub fn of(purpose: u8, bytes: &[u8]) -> Self {
        Self(xxh3_64(&[&[purpose], bytes].concat()))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Kind {
    pub cost: u16,
    pub count: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Spec {
    pub graph: Graph,
    /// Sorted; the costs have no common factor.
    pub kinds: Vec<Kind>,
    /// Whether this is a pattern that knows which region of free cells the one blank is in.
    pub zoned: bool,
    pub goals: Vec<Position>,
}

impl Spec {
    pub fn counts(&self) -> impl Iterator<Item = u8> {
        self.kinds.iter().map(|kind| kind.count)
    }

    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        (self.counts().enumerate())
            .flat_map(|(kind, count)| std::iter::repeat_n(Piece::of_kind(kind), count.into()))
    }

    pub fn piece_count(&self) -> usize {
        self.counts().map(usize::from).sum()
    }

    pub fn max_cost(&self) -> u32 {
        self.kinds
            .iter()
            .map(|kind| kind.cost.into())
            .max()
            .unwrap_or(1)
    }

    fn free_cells(&self) -> usize {
        self.graph.len() - self.piece_count()
    }

    fn all_differ(&self) -> bool {
        self.kinds.len() == self.piece_count()
    }

    /// The dark cells and the goals' parity class, if only that class need be stored.
    pub fn halving(&self) -> Option<(CellSet, bool)> {
        if self.free_cells() != 1 || !self.all_differ() || self.kinds.len() < 2 {
            return None;
        }
        let dark = self.graph.dark_cells()?;
        match Parities::of(&self.goals, &self.pieces().collect::<Vec<_>>(), dark) {
            Parities::Only(class) => Some((dark, class)),
            Parities::Both => None,
        }
    }

    /// Bit 0 of each shape's depth, if costs are equal and every move changes the depth by 1.
    pub fn layering(&self) -> Option<Layering> {
        let dark = self.graph.dark_cells().filter(|_| self.max_cost() == 1)?;
        let mut colours = self.goals.iter().map(|goal| {
            let (fixed, open) = (goal.cells_where(Piece::is_piece), goal.cells_of(Piece::ANY));
            let (left, open_dark) = (self.piece_count() - fixed.len(), (open & dark).len());
            let (fewest, most) = (
                left.saturating_sub(open.len() - open_dark),
                left.min(open_dark),
            );
            (fewest == most).then(|| ((fixed & dark).len() + most) % 2)
        });
        let first = colours.next()??;
        colours
            .all(|colour| colour == Some(first))
            .then_some(Layering {
                dark,
                goal_colour: first,
            })
    }

    /// The smallest encoding that is sure to serve, if costs are equal.
    pub fn compact_encoding(&self) -> Option<Encoding> {
        let parity_is_no_bar = match self.free_cells() {
            0 => false,
            1 => !self.all_differ() || self.halving().is_some(),
            2 if self.zoned => !self.all_differ(),
            _ => true,
        };
        let one_bit = parity_is_no_bar && self.layering().is_some() && self.graph.mixes_freely();
        (self.max_cost() == 1).then_some(if one_bit {
            Encoding::Bit
        } else {
            Encoding::Mod3
        })
    }

    /// How many orders each shape has.
    pub fn orders(&self) -> f64 {
        arrangements(self.counts()) / if self.halving().is_some() { 2.0 } else { 1.0 }
    }

    /// How many shapes there are: exact unless zoned.
    pub fn shapes(&self) -> f64 {
        let subsets = binomial(self.graph.len(), self.piece_count()) as f64;
        subsets
            * if self.zoned {
                Zones::average(&self.graph, self.piece_count())
            } else {
                1.0
            }
    }

    /// Visits each goal position, with the cells where a zoned pattern's blank may be.
    pub fn each_goal(&self, mut visit: impl FnMut(&Position, CellSet)) {
        for template in &self.goals {
            let marked = template.cells_of(Piece::BLANK);
            each_filling(template, self.pieces(), Piece::BLANK, |goal| {
                visit(
                    goal,
                    if marked.is_empty() {
                        goal.cells_of(Piece::BLANK)
                    } else {
                        marked
                    },
                );
            });
        }
    }

    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(b'T', &self.to_bytes())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![
            self.graph.len() as u8,
            self.kinds.len() as u8,
            self.zoned.into(),
        ];
        for cell in self.graph.cells() {
            bytes.extend(&self.graph.around(cell).0.to_le_bytes()[..self.graph.len().div_ceil(8)]);
        }
        for kind in &self.kinds {
            bytes.extend(kind.cost.to_le_bytes());
            bytes.push(kind.count);
        }
        bytes.extend(
            self.goals
                .iter()
                .flat_map(|goal| goal.pieces())
                .map(|piece| piece.code()),
        );
        bytes
    }

    /// The reverse of [`Self::to_bytes`], for bytes that may be anything.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (&[cells, kinds, zoned], rest) = bytes.split_first_chunk()?;
        let (cells, kinds) = (usize::from(cells), usize::from(kinds));
        if cells > MAX_CELLS || kinds > cells {
            return None;
        }
        let mask_len = cells.div_ceil(8).max(1);
        let (links, rest) = rest.split_at_checked(cells * mask_len)?;
        let (kinds, goals) = rest.split_at_checked(kinds * 3)?;
        let around = |bytes: &[u8]| {
            CellSet(
                bytes
                    .iter()
                    .rev()
                    .fold(0, |set, &byte| set << 8 | u64::from(byte)),
            )
        };
        let kind = |bytes: &[u8]| Kind {
            cost: u16::from_le_bytes([bytes[0], bytes[1]]),
            count: bytes[2],
        };
        let goal = |codes: &[u8]| Position::of(codes.iter().copied().map(Piece::from_code));
        let spec = Self {
            graph: Graph::new(links.chunks(mask_len).map(around).collect()),
            kinds: kinds.chunks(3).map(kind).collect(),
            zoned: zoned == 1,
            goals: match cells {
                // Every cell is blocked, so the one goal takes no bytes.
                0 => vec![goal(&[])],
                _ => goals.chunks(cells).map(goal).collect(),
            },
        };
        spec.is_well_formed().then_some(spec)
    }

    fn is_well_formed(&self) -> bool {
        let graph = &self.graph;
        let links_agree = |cell: Cell| {
            let linked_back = |next: Cell| {
                next != cell && graph.cells().contains(next) && graph.around(next).contains(cell)
            };
            graph.around(cell).into_iter().all(linked_back)
        };
        let goal_fits = |goal: &Position| {
            let placed = goal.inventory();
            let allowed = |piece: &Piece| match *piece {
                Piece::BLANK | Piece::ANY => true,
                Piece::OTHER => self.zoned,
                _ => self
                    .kinds
                    .get(piece.kind())
                    .is_some_and(|kind| placed[*piece] <= kind.count),
            };
            let room = goal
                .cells_where(|piece| piece.is_piece() || piece == Piece::ANY)
                .len();
            goal.len() == graph.len()
                && goal.pieces().iter().all(allowed)
                && room >= self.piece_count()
        };
        graph.cells().into_iter().all(links_agree)
            && self
                .kinds
                .iter()
                .all(|kind| kind.cost > 0 && kind.count > 0)
            && self.piece_count() + 2 * usize::from(self.zoned) <= graph.len()
            && !self.goals.is_empty()
            && self.goals.iter().all(goal_fits)
    }
}

/// Splits the shapes into those at even and at odd depths.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layering {
    dark: CellSet,
    goal_colour: usize,
}

impl Layering {
    pub fn side(&self, occupied: CellSet) -> usize {
        ((occupied & self.dark).len() + self.goal_colour) % 2
    }
}
