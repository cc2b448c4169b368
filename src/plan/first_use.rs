//! Opening what a query needs, and building it on first use if that is quick and within the budget.

use std::sync::atomic::Ordering::Relaxed;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use web_time::Instant;

use super::assignment::Assignment;
use super::blocks::refuse_patterns;
use super::colourings::{choose_colourings, colourings_in, suits_colourings};
use super::pattern_set::{MAX_PARTITIONS, check_partitions, with_reflections};
use super::planner::{FULL_PATTERN_SECONDS, Planner, still_to_build, strength};
use super::recipe::{Recipe, every_goal_fingerprint};
use super::request::Request;
use crate::error::{Error, ErrorKind, Problem, Result};
use crate::format::{Database, Role, Section};
use crate::index::{Frame, Spec, fold, fold_coloured};
use crate::puzzle::{Goal, Partition};
use crate::runtime::{Context, Event, lock};
use crate::store::Store;
use crate::sweep::Forecast;
use crate::tables::{Entries, PatternDatabase, Table};

/// A query that needs a missing table builds it if that takes about this long or less.
pub(crate) const FIRST_USE_SECONDS: f64 = 1.0;
/// What each pattern may take when a query builds it.
const SMALL_PATTERN_SECONDS: f64 = 0.4;
/// How many of a catalogue's partitions make its goal's heuristic. The rest serve long searches.
const LEADING_PARTITIONS: usize = 16;
/// First use leaves this much of the disk free, or a tenth of a small one.
const DISK_MARGIN: u64 = 1 << 30;

/// The pattern databases that a search can have now.
pub(crate) struct FoundPatterns {
    pub partitions: Vec<Vec<PatternDatabase>>,
    /// Whether the goal's best plan would give much stronger ones.
    pub are_weak: bool,
    /// Whether some were left out for want of budget, so that it is worth asking again later.
    pub are_partial: bool,
}

impl Planner<'_> {
    /// The complete table if it is stored, or can be built unasked in `seconds`.
    pub fn table_at_hand(&self, seconds: f64) -> Result<Option<Table>> {
        if self.goal.puzzle().has_blocks() {
            return self.block_table_at_hand(seconds);
        }
        let (spec, frame) = fold(self.goal, self.goal.kinds());
        let shared = every_goal_fingerprint(self.goal).map_or(Ok(None), |file| self.find(file))?;
        let mut found = match shared {
            None => self.find(spec.fingerprint())?,
            shared => shared,
        };
        let is_wanted = found.is_none() && self.context.may_build_unasked();
        if is_wanted && Forecast::of(&spec, false).seconds() <= seconds {
            found = self.build_within_budget(&self.first_use_recipe()?)?;
        }
        let pattern = found.map(|database| self.framed(database, (spec, frame)));
        Ok(pattern
            .transpose()?
            .map(|all| Table::over(self.goal, Entries::Pieces(all))))
    }

    fn first_use_recipe(&self) -> Result<Recipe> {
        // Sorting every goal into its class takes long, so a file that was no use is not planned twice.
        if let Some(file) = every_goal_fingerprint(self.goal)
            && !lock(&self.context.first_use().declined).contains(&file.0)
        {
            match Recipe::every_goal(self.goal, FIRST_USE_SECONDS)? {
                Some(recipe) if self.may_build(&recipe) => return Ok(recipe),
                _ => lock(&self.context.first_use().declined).push(file.0),
            }
        }
        Ok(self.complete())
    }

    /// The complete table, however long building it takes.
    pub fn table(&self) -> Result<Table> {
        if let Some(table) = self.table_at_hand(FIRST_USE_SECONDS)? {
            return Ok(table);
        }
        self.check_may_build()?;
        let has_blocks = self.goal.puzzle().has_blocks();
        let recipe = if has_blocks {
            self.block_recipe(&Request::Complete)?
        } else {
            self.complete()
        };
        self.check_fit(std::slice::from_ref(&recipe))?;
        if has_blocks {
            return Table::new(&self.build(&recipe)?, self.goal);
        }
        let folded = fold(self.goal, self.goal.kinds());
        let all_pieces = self.framed(self.build(&recipe)?, folded)?;
        Ok(Table::over(self.goal, Entries::Pieces(all_pieces)))
    }

    /// Colourings if they are stored or suit a goal that has no pattern set, else additive patterns.
    pub fn strongest_at_hand(&self) -> Result<FoundPatterns> {
        let suits = suits_colourings(self.goal);
        match self.listed_partitions()? {
            Some(list) if colourings_in(self.goal, &list).is_some() => {
                let found = self.open_patterns(&list)?;
                if !found.are_partial {
                    return Ok(found);
                }
            }
            None if suits => {}
            _ => {
                let found = self.patterns_at_hand(true)?;
                return Ok(FoundPatterns {
                    are_weak: found.are_weak || suits,
                    ..found
                });
            }
        }
        let allowance = self.allowance(SMALL_PATTERN_SECONDS, f64::INFINITY);
        let list = choose_colourings(self.goal, allowance, self.context)?;
        Ok(FoundPatterns {
            are_weak: list.len() > 1,
            ..self.open_patterns(&list)?
        })
    }

    /// The additive patterns that a plan made for the goal, else small ones that take only a moment.
    pub fn patterns_at_hand(&self, reflected: bool) -> Result<FoundPatterns> {
        if !self.goal.rules().are_additive() {
            return self.strongest_at_hand();
        }
        let open = |partitions: &[Partition]| {
            self.open_patterns(&self.views(partitions, reflected, LEADING_PARTITIONS))
        };
        if let Some(partitions) = self.listed_partitions()?
            && colourings_in(self.goal, &partitions).is_none()
        {
            let leading = &partitions[..partitions.len().min(LEADING_PARTITIONS / 2)];
            let mut found = open(leading)?;
            if !found.are_partial {
                let first = self.partition_within(FULL_PATTERN_SECONDS, self.free_disk() as f64)?;
                found.are_weak = leading.len() < LEADING_PARTITIONS / 2
                    && 2 * strength(&self.patterns(leading)) < strength(&self.patterns(&[first]));
                return Ok(found);
            }
        }
        let partition = self.partition_within(SMALL_PATTERN_SECONDS, f64::INFINITY)?;
        let are_weak = !partition.is_empty();
        Ok(FoundPatterns {
            are_weak,
            ..open(&[partition])?
        })
    }

    /// Every partition in the goal's pattern set, if it has one and all its files are there.
    pub fn whole_catalogue(&self) -> Result<Option<Vec<Vec<PatternDatabase>>>> {
        let is_additive = |it: &Vec<_>| colourings_in(self.goal, it).is_none();
        let Some(partitions) = self.listed_partitions()?.filter(is_additive) else {
            return Ok(None);
        };
        let context = self.context.clone().never_building();
        let found = Planner::new(self.store, self.goal, &context).open_patterns(&self.views(
            &partitions,
            true,
            MAX_PARTITIONS,
        ))?;
        Ok((!found.are_partial).then_some(found.partitions))
    }

    /// Whether the goal has a pattern set, and its best plan would give a much stronger one.
    pub fn has_weak_catalogue(&self) -> Result<bool> {
        // Planning takes a moment, which a set with many partitions is spared.
        let Some(listed) = self
            .listed_partitions()?
            .filter(|it| it.len() < LEADING_PARTITIONS / 2)
        else {
            return Ok(false);
        };
        Ok(2 * strength(&self.patterns(&listed)) < strength(&self.default_patterns()?))
    }

    fn views(&self, partitions: &[Partition], reflected: bool, most: usize) -> Vec<Partition> {
        match reflected && colourings_in(self.goal, partitions).is_none() {
            true => with_reflections(self.goal, partitions, most),
            false => partitions.to_vec(),
        }
    }

    /// The patterns that a caller asks for, however long building them takes.
    pub fn given_patterns(
        &self,
        partitions: &[Partition],
        reflected: bool,
    ) -> Result<FoundPatterns> {
        refuse_patterns(self.goal)?;
        check_partitions(self.goal, partitions)?;
        let mut recipes = self.patterns(partitions);
        recipes.pop();
        self.check_fit(&recipes)?;
        for recipe in still_to_build(&recipes) {
            self.check_may_build()?;
            self.build(recipe)?;
        }
        self.open_patterns(&self.views(partitions, reflected, MAX_PARTITIONS))
    }

    fn check_may_build(&self) -> Result<()> {
        let goal = self.goal.name().to_owned();
        match self.context.may_build_unasked() {
            true => Ok(()),
            false => Err(Error::new(Problem::NotBuilt { goal })),
        }
    }

    fn open_patterns(&self, partitions: &[Partition]) -> Result<FoundPatterns> {
        let mut built = FxHashMap::default();
        let mut open = |folded: (Spec, Frame), recipe: &dyn Fn() -> Recipe| {
            self.context.check()?;
            let file = folded.0.fingerprint();
            let found = match self.find(file)?.or_else(|| built.get(&file).cloned()) {
                None => self.build_within_budget(&recipe())?,
                found => found,
            };
            built.extend(found.clone().map(|database| (file, database)));
            found.map(|it| self.framed(it, folded)).transpose()
        };
        let (goal, mut all) = (self.goal, vec![Vec::new()]);
        if let Some(colourings) = colourings_in(goal, partitions) {
            for colours in colourings {
                all.push(vec![open(fold_coloured(goal, colours), &|| {
                    Recipe::colouring(goal, colours)
                })?]);
            }
        } else {
            let mut opened = FxHashMap::default();
            for &pattern in partitions.iter().flatten().unique() {
                opened.insert(
                    pattern,
                    open(fold(goal, pattern), &|| Recipe::pattern(goal, pattern))?,
                );
            }
            let databases = |it: &Partition| it.iter().map(|it| opened[it].clone()).collect();
            all = partitions.iter().map(databases).collect();
        }
        Ok(FoundPatterns {
            are_partial: all.iter().flatten().any(Option::is_none),
            partitions: all
                .into_iter()
                .map(|it| it.into_iter().flatten().collect())
                .collect(),
            are_weak: false,
        })
    }

    fn framed(&self, database: Database, (spec, frame): (Spec, Frame)) -> Result<PatternDatabase> {
        let section = Section::new(database, &spec, self.store.layouts())?;
        Ok(PatternDatabase { section, frame })
    }

    fn has_time_for(&self, recipe: &Recipe) -> bool {
        let seconds = recipe.forecast.seconds();
        self.context.may_build_unasked()
            && seconds <= FIRST_USE_SECONDS
            && self.context.first_use().has_time(seconds)
            && recipe.memory() <= self.context.memory() as f64
    }

    fn may_build(&self, recipe: &Recipe) -> bool {
        self.has_time_for(recipe) && self.context.first_use().has_room(recipe.disk())
    }

    /// With no room left, a pattern is built for the caller alone: a search crawls without it.
    pub(super) fn build_within_budget(&self, recipe: &Recipe) -> Result<Option<Database>> {
        let (started, budget) = (Instant::now(), self.context.first_use());
        let (built, bytes) = if self.may_build(recipe) {
            let built = self.build(recipe);
            let bytes = built.as_ref().map_or(0, |it| it.as_bytes().len() as u64);
            (built, bytes)
        } else if self.has_time_for(recipe) && recipe.description().role == Role::Pattern {
            budget.has_overflowed.store(true, Relaxed);
            (
                Assignment::new(recipe).in_memory(self.store, self.context),
                0,
            )
        } else {
            return Ok(None);
        };
        budget.spend(started.elapsed(), bytes);
        built.map(Some)
    }

    /// Builds a file for a query; in memory, if it cannot be stored.
    fn build(&self, recipe: &Recipe) -> Result<Database> {
        self.context
            .report(Event::BuildingOnFirstUse(&recipe.description().to_string()));
        let (free, total) = self.store.disk().unwrap_or((u64::MAX, 0));
        let needed = recipe.disk() + DISK_MARGIN.min(total / 10) as f64;
        let failure = if needed > free as f64 && recipe.forecast.seconds() <= FIRST_USE_SECONDS {
            Error::does_not_fit("storing it with a margin".into(), true, needed, free)
        } else {
            let stored = || self.find(recipe.name.fingerprint);
            match recipe.build(self.store, self.context, stored) {
                Err(error) if error.kind() == ErrorKind::Io => error,
                built => return Ok(built?.database),
            }
        };
        self.context.report(Event::NotStored(&failure));
        recipe.build_in_memory(self.store, self.context)
    }
}

impl Table {
    /// The complete table for `goal`, if it is stored. Never builds.
    pub fn open(store: &Store, goal: &Goal) -> Result<Option<Self>> {
        Planner::new(store, goal, &Context::new().never_building()).table_at_hand(0.0)
    }

    /// The complete table for `goal`, built now if it is missing.
    ///
    /// Fails with [`ErrorKind::TooLarge`] if it does not fit; a [`Solver`](crate::Solver) needs no
    /// complete table.
    pub fn open_or_build(store: &Store, goal: &Goal, context: &Context) -> Result<Self> {
        Planner::new(store, goal, context).table()
    }
}
