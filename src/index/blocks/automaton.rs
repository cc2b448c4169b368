//! A perfect ranking of every placement of a set of blocks.
//!
//! A placement is read as a word: what starts in the first cell that is not yet covered, a kind of block or a
//! blank, and so on. An automaton reads the words. Its state is the cells that are covered and the blocks
//! that are left, and each letter adds the number of words that sort before it.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::numbering::BlockIndex;
use crate::error::{Error, Result};
use crate::index::Rank;
use crate::puzzle::{BlockSpec, Cell, CellSet, MAX_CELLS};
use crate::runtime::{Context, Cpu, run_on};
use crate::wording::size;

/// Klotski has fewer.
const FIRST_STATES: usize = 1500;

pub(crate) struct Automaton {
    spec: BlockSpec,
    /// A row for each state: a digit for each kind, then one for a blank.
    digits: Vec<Digit>,
    start: u32,
    /// Exact below 2^53.
    count: f64,
}

/// What a letter adds to the rank, and the row that applies after it.
#[derive(Clone, Copy, Default)]
struct Digit {
    skipped: u64,
    next_row: u32,
}

/// A state's row, and how many words lead on from it.
type State = (u32, f64);

struct Builder<'a> {
    spec: &'a BlockSpec,
    /// For each kind, its blocks.
    members: Vec<u64>,
    /// By the cells that are free and the blocks that are left.
    states: FxHashMap<(u64, u64), State>,
    digits: Vec<Digit>,
    memory: u64,
    context: &'a Context,
}

impl Builder<'_> {
    fn state(&mut self, free: u64, left: u64, blanks: usize) -> Result<State> {
        let Some(cell) = CellSet(free).lowest() else {
            return Ok((0, 1.0));
        };
        let kinds = self.spec.kinds.iter().zip(&self.members);
        if kinds
            .clone()
            .any(|(kind, members)| members & left != 0 && kind.outline.anchors & free == 0)
        {
            return Ok((0, 0.0));
        } else if let Some(&known) = self.states.get(&(free, left)) {
            return Ok(known);
        }
        let (row, letters) = (self.digits.len(), self.members.len() + 1);
        if self.states.len().is_multiple_of(1 << 12) {
            self.check_room()?;
        }
        self.digits.resize(row + letters, Digit::default());
        let mut count = 0.0;
        for letter in 0..letters {
            let (next_row, words) = match self
                .spec
                .kinds
                .get(letter)
                .map(|it| (it.outline, self.members[letter] & left))
            {
                None if blanks > 0 => self.state(free & (free - 1), left, blanks - 1)?,
                Some((outline, own @ 1..))
                    if CellSet(outline.anchors).contains(cell)
                        && outline.at(cell).0 & !free == 0 =>
                {
                    self.state(
                        free ^ outline.at(cell).0,
                        left ^ (own & own.wrapping_neg()),
                        blanks,
                    )?
                }
                _ => (0, 0.0),
            };
            self.digits[row + letter] = Digit {
                skipped: count as u64,
                next_row,
            };
            count += words;
        }
        // All the states after a dead end are dead ends too.
        self.digits
            .truncate(if count == 0.0 { row } else { usize::MAX });
        self.states.insert((free, left), (row as u32, count));
        Ok((row as u32, count))
    }

    fn check_room(&self) -> Result<()> {
        let bytes = 2
            * (size_of_val(&self.digits[..])
                + self.states.len() * size_of::<((u64, u64), State)>());
        if bytes as u64 > self.memory || self.digits.len() > i32::MAX as usize {
            let memory = size(self.memory as f64);
            return Err(Error::too_large(format!(
                "these blocks have too many placements to count in {memory} of memory, so no table fits; a plain `distance` or `solve` needs none"
            )));
        }
        self.context.check()
    }
}

impl Automaton {
    /// Fails with [`ErrorKind::TooLarge`](crate::ErrorKind) if it would take more than `memory`.
    pub fn new(spec: &BlockSpec, memory: u64, context: &Context) -> Result<Self> {
        let mut members = vec![0; spec.kinds.len()];
        let mut blanks = spec.open.len();
        for (block, &kind) in spec.blocks.iter().enumerate() {
            members[usize::from(kind)] |= 1 << block;
            blanks -= spec.kind_of(block).outline.cells.count_ones() as usize;
        }
        let mut builder = Builder {
            spec,
            members,
            states: FxHashMap::with_capacity_and_hasher(FIRST_STATES, Default::default()),
            digits: Vec::new(),
            memory,
            context,
        };
        let (start, count) =
            builder.state(spec.open.0, CellSet::first(spec.blocks.len()).0, blanks)?;
        Ok(Self {
            spec: spec.clone(),
            digits: builder.digits,
            start,
            count,
        })
    }

    /// How many placements there are.
    pub fn count(&self) -> f64 {
        self.count
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.digits[..])
    }

    /// A move changes only the letters from its first cell to its last, so only those are read again.
    #[inline(always)]
    fn rerank_moves(&self, word: &Word, rank: u64, found: &mut Vec<(Rank, u16)>) {
        let (spec, blank, starts) = (&self.spec, self.spec.kinds.len() as u8, word.starts.0);
        spec.each_move(
            &word.placement,
            #[inline(always)]
            |block, to| {
                let kind = spec.kind_of(block);
                let [old, new] = [word.placement[block], to].map(|anchor| kind.outline.at(anchor));
                let (first, last) = ((old | new).0.trailing_zeros(), (old | new).0.ilog2());
                let changed = ((starts | old.0) & !new.0 | CellSet::of(to).0)
                    & u64::MAX << first
                    & u64::MAX >> (63 - last);
                let Letter {
                    mut row,
                    first: mut next,
                    ..
                } = word.letters[first as usize % MAX_CELLS];
                for cell in CellSet(changed) {
                    let letter = if cell == to {
                        spec.blocks[block]
                    } else if old.contains(cell) {
                        blank
                    } else {
                        word.letters[cell.index()].letter
                    };
                    let digit = self.digits[row as usize + usize::from(letter)];
                    (row, next) = (digit.next_row, next + digit.skipped);
                }
                let rest = CellSet(starts & !1 << last)
                    .lowest()
                    .map_or(0, |cell| rank - word.letters[cell.index()].first);
                found.push((Rank(next + rest), kind.cost));
            },
        );
    }
}

/// The word of one rank. That of a rank near it shares most of its letters, which are then not read again.
struct Word<'a> {
    automaton: &'a Automaton,
    /// The cells that have a letter.
    starts: CellSet,
    letters: [Letter; MAX_CELLS],
    /// For each kind, where its next anchor goes. Blanks all go past the last block.
    places: [u8; MAX_CELLS + 1],
    placement: [Cell; MAX_CELLS + 1],
}

/// A letter, and the state before it: its row, its free cells, and the ranks from `first` to `end` that pass through it.
#[derive(Clone, Copy, Default)]
struct Letter {
    first: u64,
    end: u64,
    free: CellSet,
    row: u32,
    letter: u8,
}

impl<'a> Word<'a> {
    fn new(automaton: &'a Automaton) -> Self {
        let mut places = [MAX_CELLS as u8; MAX_CELLS + 1];
        for (block, &kind) in automaton.spec.blocks.iter().enumerate().rev() {
            places[usize::from(kind)] = block as u8;
        }
        Self {
            automaton,
            starts: CellSet::EMPTY,
            letters: [Letter::default(); MAX_CELLS],
            places,
            placement: [Cell::default(); MAX_CELLS + 1],
        }
    }

    #[inline(always)]
    fn spell(&mut self, rank: u64) -> &Self {
        let Automaton {
            spec,
            digits,
            start,
            count,
        } = self.automaton;
        let (blank, mut at) = (
            spec.kinds.len(),
            Letter {
                end: *count as u64,
                free: spec.open,
                row: *start,
                ..Letter::default()
            },
        );
        while let Some(last) = self.starts.0.checked_ilog2() {
            (at, self.starts.0) = (self.letters[last as usize], self.starts.0 ^ 1 << last);
            self.places[usize::from(at.letter)] -= u8::from(usize::from(at.letter) < blank);
            if (at.first..at.end).contains(&rank) {
                break;
            }
        }
        while let Some(cell) = at.free.lowest() {
            let digits = &digits[at.row as usize..][..=blank];
            let letter = digits[1..]
                .iter()
                .filter(|digit| digit.skipped <= rank - at.first)
                .count();
            (self.letters[cell.index()], self.starts) = (
                Letter {
                    letter: letter as u8,
                    ..at
                },
                self.starts | CellSet::of(cell),
            );
            self.placement[usize::from(self.places[letter])] = cell;
            self.places[letter] += u8::from(letter < blank);
            at.free = at.free
                - CellSet(
                    spec.kinds.get(letter).map_or(1, |kind| kind.outline.cells) << cell.index(),
                );
            at.end = digits
                .get(letter + 1)
                .map_or(at.end, |next| at.first + next.skipped);
            (at.row, at.first) = (digits[letter].next_row, at.first + digits[letter].skipped);
        }
        self
    }
}

impl BlockIndex for Automaton {
    fn spec(&self) -> &BlockSpec {
        &self.spec
    }

    fn entries(&self) -> u64 {
        self.count as u64
    }

    fn rank(&self, placement: &[Cell]) -> Option<Rank> {
        let (mut starts, mut letters) = (
            self.spec.blanks(placement),
            [self.spec.kinds.len() as u8; MAX_CELLS],
        );
        for (&kind, &anchor) in self.spec.blocks.iter().zip(placement) {
            (starts, letters[anchor.index()]) = (starts | CellSet::of(anchor), kind);
        }
        let read = |(row, rank): (u32, u64), cell: Cell| {
            let digit = self
                .digits
                .get(row as usize + usize::from(letters[cell.index()]))?;
            Some((digit.next_row, rank + digit.skipped))
        };
        Some(Rank(starts.into_iter().try_fold((self.start, 0), read)?.1))
    }

    fn unrank(&self, Rank(rank): Rank) -> [Cell; MAX_CELLS] {
        let placement = Word::new(self).spell(rank).placement;
        std::array::from_fn(|block| placement[block])
    }

    fn goals(&self, ranks: Range<u64>) -> Vec<u64> {
        let mut word = Word::new(self);
        ranks
            .filter(|&rank| self.spec.is_goal(&word.spell(rank).placement))
            .collect()
    }

    fn neighbours(&self, ranks: &[u64], found: &mut Vec<(Rank, u16)>) {
        let mut word = Word::new(self);
        run_on!(
            Cpu::detect(),
            for &rank in ranks {
                self.rerank_moves(word.spell(rank), rank, found);
            }
        );
    }
}
