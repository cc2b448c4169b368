//! A spec as bytes, and the hash of those that names a table.

use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use super::spec::{Kind, Spec};
use crate::puzzle::{Cell, CellSet, Graph, MAX_CELLS, Piece, Position, Rules};

/// Identifies what a file or a table in it was built from.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    derive_more::Display,
)]
#[display("{_0:016x}")]
pub(crate) struct Fingerprint(pub u64);

impl Fingerprint {
    pub fn of_table(spec: &[u8]) -> Self {
        Self::of(b'T', spec)
    }

    /// `purpose` keeps files of different sorts apart.
    pub fn of(purpose: u8, bytes: &[u8]) -> Self {
        Self(XxHash3_64::oneshot(&[&[purpose], bytes].concat()))
    }
}

/// The third byte of a spec says what sort of table it is. 0 and 1 are in steps, and 1 is zoned.
const LINES: u8 = 2;

impl Spec {
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of_table(&self.to_bytes())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![self.graph.len() as u8, self.kinds.len() as u8];
        let mask = |set: CellSet| {
            set.0
                .to_le_bytes()
                .into_iter()
                .take(self.graph.len().div_ceil(8))
        };
        match self.rules {
            Rules::Lines => {
                bytes.extend([LINES, self.graph.lines().len() as u8]);
                bytes.extend(self.graph.lines().iter().copied().flat_map(mask));
            }
            _ => bytes.push(self.zoned.into()),
        }
        bytes.extend(
            self.graph
                .cells()
                .into_iter()
                .flat_map(|cell| mask(self.graph.around(cell))),
        );
        for kind in &self.kinds {
            bytes.extend(kind.cost.to_le_bytes());
            bytes.push(kind.count);
        }
        let pieces = self.goals.iter().flat_map(Position::pieces);
        bytes.extend(pieces.map(|piece| piece.code()));
        bytes
    }

    /// The reverse of [`Self::to_bytes`], for bytes that may be anything.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (&[cells, kinds, sort], rest) = bytes.split_first_chunk()?;
        let (cells, kinds) = (usize::from(cells), usize::from(kinds));
        if cells > MAX_CELLS || kinds > cells || sort > LINES {
            return None;
        }
        let mask_len = cells.div_ceil(8).max(1);
        let (rules, (lines, rest)) = match (sort, rest) {
            (LINES, [count, rest @ ..]) => (
                Rules::Lines,
                rest.split_at_checked(usize::from(*count) * mask_len)?,
            ),
            _ => (Rules::Steps, rest.split_at(0)),
        };
        let (links, rest) = rest.split_at_checked(cells * mask_len)?;
        let (kinds, goals) = rest.split_at_checked(kinds * 3)?;
        let append = |set: u64, &byte: &u8| set << 8 | u64::from(byte);
        let around = |bytes: &[u8]| CellSet(bytes.iter().rfold(0, append));
        let kind = |bytes: &[u8]| Kind {
            cost: u16::from_le_bytes([bytes[0], bytes[1]]),
            count: bytes[2],
        };
        let goal = |codes: &[u8]| Position::of(codes.iter().copied().map(Piece::from_code));
        let mut spec = Self {
            rules,
            graph: Graph::new(links.chunks(mask_len).map(around).collect()),
            kinds: kinds.chunks(3).map(kind).collect(),
            zoned: sort == 1,
            goals: match cells {
                // Every cell is blocked, so the one goal takes no bytes.
                0 => vec![goal(&[])],
                _ => goals.chunks(cells).map(goal).collect(),
            },
        };
        let lines = lines
            .chunks(mask_len)
            .map(|line| around(line) & CellSet::first(cells));
        spec.is_well_formed().then_some(())?;
        spec.graph = spec.graph.with_lines(lines);
        spec.has_straight_lines().then_some(spec)
    }

    /// Whether each line is a path, so that a push along it ends.
    fn has_straight_lines(&self) -> bool {
        let is_path = |&line: &CellSet| {
            let path = self.graph.restricted_to(&Vec::from_iter(line));
            path.max_degree() == 2 && path.link_count() + 1 == path.len()
        };
        self.graph.lines().iter().all(is_path)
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
                _ => self.counts().nth(piece.kind()) >= Some(placed[*piece]),
            };
            let room = goal.cells_where(|piece| piece.is_piece() || piece == Piece::ANY);
            goal.len() == graph.len()
                && goal.pieces().iter().all(allowed)
                && room.len() >= self.piece_count()
        };
        graph.cells().into_iter().all(links_agree)
            && self.kinds.iter().all(|it| it.cost > 0 && it.count > 0)
            && self.piece_count() + 2 * usize::from(self.zoned) <= graph.len()
            && !self.goals.is_empty()
            && self.goals.iter().all(goal_fits)
    }
}
