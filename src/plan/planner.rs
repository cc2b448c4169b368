//! Deciding what to build for a goal, within the memory and the disk.

use super::catalogue::catalogues;
use super::colourings::{choose_colourings, colourings_in, suits_colourings};
use super::partitions::{Allowance, first_partition};
use super::pattern_set::partitions_in;
use super::recipe::{Recipe, pattern_set_fingerprint};
use crate::error::{Error, Result};
use crate::format::Database;
use crate::index::Fingerprint;
use crate::puzzle::{Goal, Partition, PieceSet};
use crate::runtime::Context;
use crate::store::{FileName, Store};
use crate::wording::grouped;

/// What each pattern may take when a plan builds it.
pub(crate) const FULL_PATTERN_SECONDS: f64 = 60.0;
const MAX_PATTERNS_DISK: f64 = 8e9;
/// No limit can make room for a table that the index cannot number.
pub(crate) const MAX_MEMORY: u64 = 1_000_000_000_000_000;

/// One goal's files in one store, and the room that there is for more.
#[derive(Clone, Copy, derive_more::Constructor)]
pub(crate) struct Planner<'a> {
    pub store: &'a Store,
    pub goal: &'a Goal,
    pub context: &'a Context,
}

impl Planner<'_> {
    pub fn find(&self, fingerprint: Fingerprint) -> Result<Option<Database>> {
        let name = FileName::new(self.goal.puzzle().label(), fingerprint);
        self.store.find(&name, self.goal.name())
    }

    /// The partitions in the goal's pattern set, if there is one.
    pub fn listed_partitions(&self) -> Result<Option<Vec<Partition>>> {
        let list = self.find(pattern_set_fingerprint(self.goal))?;
        list.map(|list| partitions_in(&list, self.goal)).transpose()
    }

    /// The goal's pattern set, if it lists colourings.
    pub fn listed_colourings(&self) -> Result<Option<Vec<Partition>>> {
        Ok(self
            .listed_partitions()?
            .filter(|it| colourings_in(self.goal, it).is_some()))
    }

    /// The recipe, knowing whether a file that would serve is there, judged by its header.
    pub fn surveyed(&self, mut recipe: Recipe) -> Recipe {
        let found = self.find(recipe.name.fingerprint).ok().flatten();
        recipe.ranks = self.context.planned_ranks();
        recipe.is_built = found.is_some_and(|database| recipe.is_served_by(&database));
        recipe
    }

    /// The goal's own complete table, compact if bytes would not fit or that build has begun.
    pub fn complete(&self) -> Recipe {
        let bytes = self.surveyed(Recipe::complete(self.goal, false));
        let file = self.store.file(&bytes.name);
        let has_begun = file.is_some_and(|it| it.checkpoint(true).path().exists());
        match bytes.is_built || !has_begun && self.fits(&bytes) {
            true => bytes,
            false => self.surveyed(Recipe::complete(self.goal, true)),
        }
    }

    /// Each pattern, then the list that puts them to use.
    pub fn patterns(&self, partitions: &[Partition]) -> Vec<Recipe> {
        let mut recipes: Vec<Recipe> = Vec::new();
        let pattern = |&it: &PieceSet| Recipe::pattern(self.goal, it);
        let tables: Vec<Recipe> = match colourings_in(self.goal, partitions) {
            Some(all) => all
                .iter()
                .map(|it| Recipe::colouring(self.goal, it))
                .collect(),
            None => partitions.iter().flatten().map(pattern).collect(),
        };
        for recipe in tables {
            let mut recipe = self.surveyed(recipe);
            recipe.is_shared = recipes.iter().any(|earlier| earlier.name == recipe.name);
            let is_same = |earlier: &Recipe| earlier.description() == recipe.description();
            if !recipes.iter().any(is_same) {
                recipes.push(recipe);
            }
        }
        recipes.push(self.surveyed(Recipe::pattern_set(self.goal, partitions)));
        recipes
    }

    pub fn allowance(&self, seconds_each: f64, disk: f64) -> Allowance {
        Allowance::new(
            seconds_each,
            self.context.memory() as f64,
            disk.min(MAX_PATTERNS_DISK),
        )
    }

    /// The strongest partition that fits, whose patterns take at most `seconds_each`.
    pub fn partition_within(&self, seconds_each: f64, disk: f64) -> Result<Partition> {
        Ok(first_partition(self.goal, self.allowance(seconds_each, disk), self.context)?.0)
    }

    /// The goal's catalogue, then those of any other goals that have none as strong.
    pub fn default_patterns(&self) -> Result<Vec<Recipe>> {
        // Files that are there already take no more room, or a second build would choose fewer.
        let listed = self.listed_patterns().unwrap_or_default();
        let stored = listed.iter().filter(|it| it.is_built && !it.is_shared);
        let taken: f64 = stored.map(Recipe::disk).sum();
        let allowance = self.allowance(FULL_PATTERN_SECONDS, self.free_disk() as f64 + taken);
        if suits_colourings(self.goal) {
            return Ok(self.patterns(&choose_colourings(self.goal, allowance, self.context)?));
        }
        let mut all = catalogues(self.goal, allowance, self.context)?;
        let mut recipes = all
            .pop()
            .map_or(Vec::new(), |own| self.patterns(&own.partitions));
        for other in all {
            let planner = Planner::new(self.store, &other.goal, self.context);
            let mut more = planner.patterns(&other.partitions);
            if planner
                .listed_patterns()
                .is_none_or(|it| strength(&it) <= strength(&more))
            {
                more.retain(|new| !new.is_shared && recipes.iter().all(|old| old.name != new.name));
                recipes.extend(more);
            }
        }
        Ok(recipes)
    }

    pub fn listed_patterns(&self) -> Option<Vec<Recipe>> {
        Some(self.patterns(&self.listed_partitions().ok()??))
    }

    pub fn free_disk(&self) -> u64 {
        self.store.disk().map_or(u64::MAX, |(free, _)| free)
    }

    pub fn fits(&self, recipe: &Recipe) -> bool {
        self.check_fit(std::slice::from_ref(recipe)).is_ok()
    }

    pub fn check_fit(&self, recipes: &[Recipe]) -> Result<()> {
        let by_memory = |a: &&Recipe, b: &&Recipe| a.memory().total_cmp(&b.memory());
        let Some(largest) = still_to_build(recipes).max_by(by_memory) else {
            return Ok(());
        };
        let check = |on_disk, needed: f64, available: u64| {
            if needed <= available as f64 {
                return Ok(());
            }
            let (what, entries) = (largest.description(), grouped(largest.entries()));
            let work = format!("{what}, with {entries} positions,");
            Err(Error::does_not_fit(work, on_disk, needed, available))
        };
        let memory = self.context.memory().min(MAX_MEMORY);
        let disk = still_to_build(recipes).map(Recipe::disk).sum();
        check(false, largest.memory(), memory).and_then(|()| check(true, disk, self.free_disk()))
    }
}

pub(crate) fn still_to_build(recipes: &[Recipe]) -> impl Iterator<Item = &Recipe> {
    recipes.iter().filter(|it| !it.is_built && !it.is_shared)
}

/// A measure of how well some patterns prune. Several small ones do better than one with as many entries.
pub(crate) fn strength(recipes: &[Recipe]) -> u64 {
    let files = recipes.iter().filter(|recipe| !recipe.is_shared);
    files.map(|recipe| recipe.entries().sqrt() as u64).sum()
}
