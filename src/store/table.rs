//! Complete tables: the exact distance of every position from one goal.

use std::sync::Arc;

use super::plan::FIRST_USE_SECONDS;
use super::recipe::Wanted;
use super::section::Section;
use super::{Database, Recipe, Store, lock};
use crate::build::Estimate;
use crate::error::{Error, Result};
use crate::index::{Frame, Rank, Spec, fold};
use crate::puzzle::{Cell, Cost, Goal, Piece, Position};

/// The distance of every position from one goal, read in place from a mapped file.
#[derive(Clone)]
pub struct Table {
    pub(super) goal: Goal,
    pub(super) section: Section,
    pub(super) frame: Frame,
}

impl Table {
    /// The goal that distances are measured to.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// The least cost of reaching the goal, or `None` if it cannot be reached.
    ///
    /// Fails if the position's pieces are not the goal's, or if the entry's block is damaged.
    #[inline]
    pub fn distance(&self, position: &Position) -> Result<Option<Cost>> {
        self.goal.check(position)?;
        let depth = self
            .section
            .depth(&self.frame.place(|cell| position.at(cell)))?;
        Ok(depth.map(|depth| self.cost(depth)))
    }

    /// The distance of a position that is one move from another at distance `near`.
    #[inline]
    pub(crate) fn distance_beside(
        &self,
        near: Cost,
        piece_at: impl Fn(Cell) -> Piece,
    ) -> Result<Cost> {
        let near = if self.section.encoding.is_compact() {
            near.get() / self.frame.scale
        } else {
            0
        };
        Ok(self.cost(
            self.section
                .beside(near as u32, &self.frame.place(piece_at))?,
        ))
    }

    /// One of the positions that entry number `rank` stands for, drawn uniformly.
    pub(crate) fn position_of(&self, rank: Rank, random: &mut fastrand::Rng) -> Position {
        let mut pools = self.frame.pools(&self.goal);
        pools.iter_mut().for_each(|pool| random.shuffle(pool));
        self.frame
            .restore(&self.goal, &self.section.layout.unrank(rank), &pools)
    }

    pub(crate) fn is_compact(&self) -> bool {
        self.section.encoding.is_compact()
    }

    pub(crate) fn entries(&self) -> u64 {
        self.section.layout.entries()
    }

    /// Finds the entry of a position that the goal admits, and starts fetching it. None if parity
    /// leaves it without one.
    #[inline(always)]
    pub(crate) fn locate(&self, position: &Position) -> Option<Rank> {
        let rank = self
            .section
            .layout
            .rank(&self.frame.place(|cell| position.at(cell)))?;
        self.section.entries().prefetch(rank);
        Some(rank)
    }

    /// The distance of entry number `rank`.
    #[inline(always)]
    pub(crate) fn distance_at(&self, rank: Rank) -> Result<Option<Cost>> {
        let depth = match self.section.encoding {
            encoding if encoding.is_compact() => {
                self.section.depth(&self.section.layout.unrank(rank))?
            }
            encoding => {
                Some(self.section.code(rank)?).filter(|&code| !encoding.is_unreachable(code))
            }
        };
        Ok(depth.map(|depth| self.cost(depth)))
    }

    /// A cost that no distance in the table exceeds.
    pub(crate) fn ceiling(&self) -> Cost {
        self.cost(self.section.database.header().max)
    }

    pub(crate) fn inconsistent(&self) -> Error {
        self.section.inconsistent()
    }

    pub(super) fn cost(&self, depth: u32) -> Cost {
        Cost::new(u64::from(depth) * self.frame.scale)
    }
}

impl std::fmt::Debug for Table {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Table")
            .field(&self.goal)
            .field(&self.section.database.path())
            .finish()
    }
}

impl Store {
    /// The complete table for `goal`, built now if it is missing.
    ///
    /// Fails with [`TooLarge`](crate::ErrorKind::TooLarge) if it does not fit; a
    /// [`Solver`](crate::Solver) needs no complete table.
    pub fn table(&self, goal: &Goal) -> Result<Table> {
        if let Some(table) = self.quick_table(goal)? {
            return Ok(table);
        }
        let recipe = self.complete_recipe(goal);
        let remedy = "this needs the complete table, though a plain `distance` or `solve` does not";
        self.check_fit(std::slice::from_ref(&recipe))
            .map_err(|error| error.advise(remedy))?;
        self.table_in(
            self.find_or_build(&recipe)?,
            goal,
            fold(goal, goal.inventory().kinds()),
        )
    }

    /// The complete table, if it is stored or takes only a moment to build.
    pub(crate) fn quick_table(&self, goal: &Goal) -> Result<Option<Table>> {
        let (spec, frame) = fold(goal, goal.inventory().kinds());
        let every_goal = Wanted::every_goal(goal);
        let mut found = every_goal
            .as_ref()
            .map(|wanted| self.find(wanted))
            .transpose()?
            .flatten();
        if found.is_none() {
            found = self.find(&Wanted::new(goal, spec.fingerprint()))?;
        }
        if found.is_none() && Estimate::of(&spec, false).seconds <= FIRST_USE_SECONDS {
            found = self
                .first_use_recipe(goal, every_goal)?
                .map(|recipe| self.find_or_build(&recipe))
                .transpose()?;
        }
        found
            .map(|database| self.table_in(database, goal, (spec, frame)))
            .transpose()
    }

    fn first_use_recipe(&self, goal: &Goal, every_goal: Option<Wanted>) -> Result<Option<Recipe>> {
        let fingerprint = every_goal.map(|wanted| wanted.stored.fingerprint);
        if let Some(fingerprint) =
            fingerprint.filter(|fingerprint| !lock(&self.shared.declined).contains(fingerprint))
        {
            match self.every_goal_recipe(goal, FIRST_USE_SECONDS)? {
                None => lock(&self.shared.declined).insert(fingerprint),
                recipe => return Ok(recipe),
            };
        }
        // A full disk is no bar here, since the table can live in memory.
        Ok(Some(self.complete_recipe(goal))
            .filter(|recipe| recipe.estimate.memory <= self.memory() as f64))
    }

    fn table_in(
        &self,
        database: Arc<Database>,
        goal: &Goal,
        (spec, frame): (Spec, Frame),
    ) -> Result<Table> {
        Ok(Table {
            goal: goal.clone(),
            section: Section::new(database, &spec, &self.shared.layouts)?,
            frame,
        })
    }
}
