//! One table within a file, asked in its own terms.

use std::sync::Arc;

use super::database::{Codes, Database};
use crate::error::{Error, Result};
use crate::index::{Encoding, Layering, Layout, Layouts, Placement, Rank, Spec};
use crate::puzzle::binomial;

/// Above every depth, and a multiple of both 3 and 4.
const HIGH: u32 = 3 << 28;

#[derive(Clone)]
pub(crate) struct Section {
    pub database: Database,
    pub layout: Arc<Layout>,
    pub encoding: Encoding,
    first: u64,
    layering: Option<Layering>,
}

impl Section {
    pub(crate) fn new(database: Database, spec: &Spec, layouts: &Layouts) -> Result<Self> {
        let header = database.header();
        let (tables, entries) = (&header.tables, header.entries);
        let Ok(number) = tables.binary_search_by_key(&spec.fingerprint(), |table| table.0) else {
            return Err(database.damaged("it lacks a table that it should hold"));
        };
        let first = tables[number].1;
        let end = tables.get(number + 1).map_or(entries, |next| next.1);
        let len = end.saturating_sub(first) * u64::from(end <= entries);
        // Compared roughly first, so that a forged header cannot ask for an absurd layout.
        let least = spec.orders() * binomial(spec.graph.len(), spec.piece_count()) as f64;
        let layout = (least <= len as f64).then(|| layouts.of(spec));
        let layout = layout.transpose()?.filter(|layout| layout.entries() == len);
        let layout = layout.ok_or_else(|| database.damaged("a table in it has the wrong size"))?;
        let encoding = header.encoding;
        if encoding.is_compact() && spec.compact_encoding() != Some(encoding) {
            return Err(database.damaged("its encoding does not suit its table"));
        }
        let layering = (encoding == Encoding::Bit)
            .then(|| spec.layering())
            .flatten();
        Ok(Self {
            database,
            layout,
            encoding,
            first,
            layering,
        })
    }

    #[inline(always)]
    pub fn codes(&self) -> Codes<'_> {
        self.database.codes(self.first)
    }

    #[inline(always)]
    pub fn code(&self, rank: Rank) -> Result<u32> {
        self.codes().code(rank)
    }

    /// The entry's code, unless it cannot reach the goal.
    #[inline(always)]
    fn reachable_code(&self, placement: &Placement) -> Result<Option<u32>> {
        let Some(rank) = self.layout.rank(placement) else {
            return Ok(None);
        };
        Ok(Some(self.code(rank)?).filter(|&code| !self.encoding.is_unreachable(code)))
    }

    /// The depth if it is stored, else a stand-in from which [`Self::beside`] gives right differences.
    #[inline(always)]
    pub fn relative_depth(&self, placement: &Placement) -> Result<Option<u32>> {
        let depth = |code| match (self.encoding, self.layering) {
            (_, Some(layering)) => HIGH + 2 * code + layering.side(placement.occupied) as u32,
            (Encoding::Mod3, _) => HIGH + code,
            _ => code,
        };
        Ok(self.reachable_code(placement)?.map(depth))
    }

    /// The depth of `placement`, one move from an entry at depth `near`.
    #[inline(always)]
    pub fn beside(&self, near: u32, placement: &Placement) -> Result<u32> {
        let code = self.reachable_code(placement)?;
        let code = code.ok_or_else(|| self.inconsistent())?;
        Ok(self.encoding.beside(near, code))
    }

    #[inline(always)]
    pub fn depth(&self, placement: &Placement) -> Result<Option<u32>> {
        match self.relative_depth(placement)? {
            Some(top) if self.encoding.is_compact() => {
                self.walk_downhill(*placement, top).map(Some)
            }
            depth => Ok(depth),
        }
    }

    /// No walk downhill is longer, unless the table is forged.
    #[inline]
    pub fn longest_walk(&self) -> u32 {
        let max = self.database.header().max.min(HIGH);
        self.layout.entries().min(max.into()) as u32
    }

    /// Counts the steps to a goal, which is the only kind of entry with no lower neighbour.
    fn walk_downhill(&self, mut at: Placement, top: u32) -> Result<u32> {
        'walk: for steps in 0..=self.longest_walk() {
            for (next, _) in self.layout.neighbours(self.layout.shape_of(&at), at) {
                if self.beside(top - steps, &next)? < top - steps {
                    at = next;
                    continue 'walk;
                }
            }
            return Ok(steps);
        }
        Err(self.inconsistent())
    }

    pub fn inconsistent(&self) -> Error {
        self.database.inconsistent()
    }
}
