//! Additive pattern databases: the greatest, over some partitions and their reflections, of the
//! sum of their patterns' costs. Partitions share patterns, so a move reads each table once.

use super::linear_conflict::LinearConflict;
use super::manhattan::Manhattan;
use super::numbers::Numbers;
use crate::error::Result;
use crate::puzzle::{Cell, Cost, Goal, MAX_CELLS, Move, Piece, PieceSet, Position};
use crate::search::state::State;
use crate::tables::{PatternDatabase, PatternIndex, Table, indices};

pub(crate) struct Additive {
    pub goal: Goal,
    /// Each once, in the order that the partitions first name them.
    pub patterns: Vec<Pattern>,
    pub partitions: Vec<Summands>,
    /// For each kind, what a move of it changes.
    affected: Vec<Affected>,
    /// What gives the one sum, in place of any pattern.
    pub whole: Option<Whole>,
}

/// A heuristic that reads the whole board.
pub(crate) enum Whole {
    Blocks(Table),
    LinearConflict(Box<LinearConflict>),
}

impl Whole {
    fn of(&self, position: &Position) -> Result<Option<u64>> {
        match self {
            Self::Blocks(table) => Ok(table.distance(position)?.map(Cost::get)),
            Self::LinearConflict(conflicts) => Ok(Some(conflicts.total(position))),
        }
    }

    /// Its value after `step`, given that `before` it. `piece_at` may show the board before or after.
    #[inline(never)]
    pub fn after(&self, before: u64, step: Move, piece_at: impl Fn(Cell) -> Piece) -> Result<u64> {
        let table = match self {
            Self::Blocks(table) => table,
            Self::LinearConflict(conflicts) => {
                return Ok(before.wrapping_add_signed(conflicts.rise(step, piece_at)));
            }
        };
        let mut board = Position::of(table.goal().puzzle().cells().map(piece_at));
        if board.cells_of(step.piece()).lowest() == Some(step.from()) {
            board.make(step);
        }
        self.of(&board)?.ok_or_else(|| table.inconsistent())
    }
}

/// A position's sum for each partition, and its index in each pattern.
pub(crate) type Start = (Vec<u64>, Vec<PatternIndex>);

pub(crate) struct Pattern {
    pub database: PatternDatabase,
    pub pieces: PieceSet,
    /// Those that it is in.
    pub partitions: Numbers,
}

impl Pattern {
    /// The index after `step` on `board`, and what that adds to the pattern's cost.
    #[inline(always)]
    pub fn after(
        &self,
        before: PatternIndex,
        step: Move,
        board: &impl State,
    ) -> Result<(PatternIndex, i64)> {
        let reader = self.database.reader();
        let mut probe = reader.shift(before, step, |cell| board.at(cell));
        reader.locate(&mut probe);
        reader.read(&mut probe).map(|rise| (probe.index, rise))
    }
}

/// What one partition adds up.
pub(crate) struct Summands {
    pub patterns: Vec<usize>,
    /// For the pieces that are in no pattern.
    pub rest: Manhattan,
}

#[derive(Clone, Default)]
pub(crate) struct Affected {
    /// Those that hold the piece.
    pub patterns: Vec<usize>,
    /// The partitions in which none does.
    pub loose: Numbers,
}

impl Additive {
    pub fn new(goal: &Goal, partitions: Vec<Vec<PatternDatabase>>) -> Self {
        Self::counting(goal, partitions, goal.kinds())
    }

    pub fn of_whole(goal: &Goal, whole: Whole) -> Self {
        Self {
            whole: Some(whole),
            ..Self::counting(goal, vec![Vec::new()], PieceSet::default())
        }
    }

    /// With Manhattan distance only for the `counted` pieces.
    pub fn counting(goal: &Goal, partitions: Vec<Vec<PatternDatabase>>, counted: PieceSet) -> Self {
        let kinds = goal.kinds();
        let mut all = Self {
            goal: goal.clone(),
            patterns: Vec::new(),
            partitions: Vec::new(),
            affected: vec![Affected::default(); MAX_CELLS],
            whole: None,
        };
        for (number, partition) in partitions.into_iter().enumerate() {
            let patterns = Vec::from_iter(partition.into_iter().map(|it| all.number_of(it)));
            let mut loose = kinds;
            for &pattern in &patterns {
                all.patterns[pattern].partitions |= Numbers::of(number);
                loose = loose.without(all.patterns[pattern].pieces);
            }
            loose
                .iter()
                .for_each(|piece| all.affected[piece.kind()].loose |= Numbers::of(number));
            let rest = Manhattan::new(goal, loose.without(kinds.without(counted)));
            all.partitions.push(Summands { patterns, rest });
        }
        all
    }

    fn number_of(&mut self, database: PatternDatabase) -> usize {
        let kinds = self.goal.kinds().iter();
        let pieces: PieceSet = kinds.filter(|&it| database.frame.follows(it)).collect();
        let known = self
            .patterns
            .iter()
            .position(|it| it.database.frame == database.frame);
        known.unwrap_or_else(|| {
            let (number, partitions) = (self.patterns.len(), Numbers::default());
            pieces
                .iter()
                .for_each(|piece| self.affected[piece.kind()].patterns.push(number));
            self.patterns.push(Pattern {
                database,
                pieces,
                partitions,
            });
            number
        })
    }

    /// The same heuristic with only these partitions, in this order.
    pub fn select(&self, partitions: impl IntoIterator<Item = usize>) -> Self {
        let databases = |number: usize| {
            let patterns = self.partitions[number].patterns.iter();
            patterns
                .map(|&it| self.patterns[it].database.clone())
                .collect()
        };
        Self::new(&self.goal, partitions.into_iter().map(databases).collect())
    }

    /// How many patterns the first `count` partitions have.
    pub fn patterns_of_first(&self, count: usize) -> usize {
        let first = self.partitions.iter().take(count);
        let numbers = first.flat_map(|it| &it.patterns);
        numbers.max().map_or(0, |last| last + 1)
    }

    #[inline(always)]
    pub fn affected_by(&self, piece: Piece) -> &Affected {
        &self.affected[piece.kind()]
    }

    /// The sums and the patterns' indices of the first `count` partitions, unless one shows that there
    /// is no route.
    pub fn start(&self, position: &Position, count: usize) -> Result<Option<Start>> {
        Ok(self.starts(&[*position], count)?.pop().flatten())
    }

    /// As [`Self::start`] for each position, in a fraction of the time.
    pub fn starts(&self, positions: &[Position], count: usize) -> Result<Vec<Option<Start>>> {
        if let Some(whole) = &self.whole {
            return positions
                .iter()
                .map(|it| Ok(whole.of(it)?.map(|sum| (vec![sum], Vec::new()))))
                .collect();
        }
        let patterns = &self.patterns[..self.patterns_of_first(count)];
        let readers = Vec::from_iter(patterns.iter().map(|it| it.database.reader()));
        let all = indices(&readers, positions)?;
        let start = |(number, position): (usize, &Position)| {
            let own = all[number * patterns.len()..][..patterns.len()].iter();
            let own: Vec<PatternIndex> = own.copied().collect::<Option<_>>()?;
            let cost = |&it: &usize| u64::from(own[it].depth) * patterns[it].database.frame.scale;
            let sum = |partition: &Summands| {
                let rest = u64::from(partition.rest.total(position)?);
                Some(rest + partition.patterns.iter().map(cost).sum::<u64>())
            };
            let sums: Option<_> = self.partitions.iter().take(count).map(sum).collect();
            Some((sums?, own))
        };
        Ok(positions.iter().enumerate().map(start).collect())
    }
}
