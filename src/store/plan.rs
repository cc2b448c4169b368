//! Deciding what to build for a goal, within the memory and the disk.

use super::patterns::check_partitions;
use super::recipe::{Wanted, build_command};
use super::{Recipe, Role, Store, resources};
use crate::build::{Allowance, Estimate, Partition, choose_partitions};
use crate::error::{Error, Result, reject};
use crate::index::AllGoals;
use crate::puzzle::Goal;
use crate::units::{grouped, size};

/// A missing database is built on first use if it takes about this long or less.
pub(super) const FIRST_USE_SECONDS: f64 = 1.0;
/// What each pattern may take when a query builds it, and when `build` does.
const QUICK_PATTERN_SECONDS: f64 = 0.4;
const FULL_PATTERN_SECONDS: f64 = 60.0;
const MAX_PATTERNS_DISK: f64 = 8e9;
/// The most goals that an every-goal file may cover.
const MAX_EVERY_GOAL: f64 = 2e6;

/// What `build` is asked for.
pub(crate) enum Request {
    /// A complete table if one fits, else patterns.
    Best,
    Complete,
    Compact,
    Patterns(Vec<Partition>),
}

impl Store {
    /// Builds the best databases for `goal` that fit: a complete table, else pattern databases.
    /// Files that are already there and whole are kept; damaged ones are replaced.
    pub fn build(&self, goal: &Goal) -> Result<()> {
        let recipes = self.recipes(goal, &Request::Best)?;
        self.approve(goal, &recipes)?;
        recipes
            .iter()
            .try_for_each(|recipe| self.carry_out(recipe).map(drop))?;
        self.discard_damaged(goal.puzzle(), &recipes).map(drop)
    }

    /// Refuses recipes that do not fit, and says what would.
    pub(crate) fn approve(&self, goal: &Goal, recipes: &[Recipe]) -> Result<()> {
        self.check_fit(recipes)
            .map_err(|error| error.advise(self.what_would_fit(goal)))
    }

    /// The files to build, in order, whether they fit or not.
    pub(crate) fn recipes(&self, goal: &Goal, request: &Request) -> Result<Vec<Recipe>> {
        let all = goal.inventory().kinds();
        Ok(match request {
            Request::Patterns(partitions) => {
                check_partitions(goal, partitions)?;
                pattern_recipes(goal, partitions)
            }
            Request::Compact if !goal.has_equal_costs() => {
                reject!(
                    "--compact needs every piece to cost the same; use --complete for this puzzle"
                )
            }
            Request::Compact => vec![Recipe {
                insists: true,
                ..Recipe::table(goal, all, true)
            }],
            Request::Complete | Request::Best => {
                let complete = match self.every_goal_recipe(goal, f64::INFINITY)? {
                    Some(recipe) => recipe,
                    None => self.complete_recipe(goal),
                };
                if matches!(request, Request::Best) && !self.fits(&complete) {
                    self.best_patterns(goal).unwrap_or(vec![complete])
                } else {
                    vec![complete]
                }
            }
        })
    }

    /// The strongest patterns that fit, or those in use if they are stronger. None if none fits.
    fn best_patterns(&self, goal: &Goal) -> Option<Vec<Recipe>> {
        let chosen = pattern_recipes(
            goal,
            &choose_partitions(goal, self.allowance(FULL_PATTERN_SECONDS)),
        );
        let listed = self
            .listed_partitions(goal)
            .ok()
            .flatten()
            .map(|partitions| pattern_recipes(goal, &partitions));
        let listed = listed.filter(|recipes| self.check_fit(recipes).is_ok());
        let entries = |recipes: &Vec<Recipe>| {
            recipes
                .iter()
                .map(|recipe| recipe.estimate.entries as u64)
                .sum::<u64>()
        };
        listed
            .into_iter()
            .chain([chosen])
            .max_by_key(entries)
            .filter(|recipes| entries(recipes) > 0)
    }

    /// The complete table, compact if bytes would not fit.
    pub(super) fn complete_recipe(&self, goal: &Goal) -> Recipe {
        let bytes = Recipe::table(goal, goal.inventory().kinds(), false);
        if self.fits(&bytes) {
            bytes
        } else {
            Recipe::table(goal, goal.inventory().kinds(), true)
        }
    }

    /// The every-goal file, if the puzzle asks for one and it can be built in `seconds`.
    pub(super) fn every_goal_recipe(&self, goal: &Goal, seconds: f64) -> Result<Option<Recipe>> {
        let Some(wanted) = Wanted::every_goal(goal)
            .filter(|_| AllGoals(goal).count() <= MAX_EVERY_GOAL.min(seconds * 5e5))
        else {
            return Ok(None);
        };
        Ok(Some(Recipe::every_goal(goal, wanted)?)
            .filter(|recipe| recipe.estimate.seconds <= seconds && self.fits(recipe)))
    }

    /// The partitions that a query builds for itself.
    pub(super) fn quick_partitions(&self, goal: &Goal) -> Vec<Partition> {
        choose_partitions(
            goal,
            Allowance {
                disk: MAX_PATTERNS_DISK,
                ..self.allowance(QUICK_PATTERN_SECONDS)
            },
        )
    }

    fn allowance(&self, seconds_each: f64) -> Allowance {
        Allowance {
            seconds_each,
            memory: self.memory() as f64,
            disk: self.free_disk().min(MAX_PATTERNS_DISK),
        }
    }

    fn free_disk(&self) -> f64 {
        self.folder()
            .and_then(|folder| resources::free_disk(folder.path()))
            .map_or(f64::INFINITY, |bytes| bytes as f64)
    }

    pub(super) fn fits(&self, recipe: &Recipe) -> bool {
        self.check_fit(std::slice::from_ref(recipe)).is_ok()
    }

    /// Files that already serve need no room.
    pub(super) fn check_fit(&self, recipes: &[Recipe]) -> Result<()> {
        let missing = || {
            recipes
                .iter()
                .filter(|recipe| recipe.role != Role::PatternSet && !self.seems_built(recipe))
        };
        let Some(largest) =
            missing().max_by(|a, b| a.estimate.memory.total_cmp(&b.estimate.memory))
        else {
            return Ok(());
        };
        let need = missing()
            .map(|recipe| recipe.estimate)
            .fold(Estimate::default(), Estimate::then);
        let (memory, disk) = (self.memory() as f64, self.free_disk());
        // No limit can make room for a table that the index cannot number.
        let lack = if need.memory > memory.min(1e15) {
            format!(
                "{} of memory, but the limit is {}",
                size(need.memory),
                size(memory)
            )
        } else if need.disk > disk {
            format!("{} of disk, but {} is free", size(need.disk), size(disk))
        } else {
            return Ok(());
        };
        Err(Error::too_large(format!(
            "{} has {} positions and needs {lack}",
            largest.title(),
            grouped(largest.estimate.entries)
        )))
    }

    fn what_would_fit(&self, goal: &Goal) -> String {
        let table = self.complete_recipe(goal);
        if self.fits(&table) {
            let (flag, need) = (
                if table.compact {
                    "--compact"
                } else {
                    "--complete"
                },
                table.estimate,
            );
            return format!(
                "a {flag} table would fit, in {} of memory and {} of disk",
                size(need.memory),
                size(need.disk)
            );
        }
        let Some(patterns) = self.best_patterns(goal) else {
            return "no pattern database fits either, so searches will use Manhattan distance"
                .into();
        };
        let disk = size(patterns.iter().map(|recipe| recipe.estimate.disk).sum());
        format!(
            "pattern databases would fit ({disk}): `{}` makes them",
            build_command(goal)
        )
    }
}

/// Each different pattern, then the list that puts them to use.
pub(super) fn pattern_recipes(goal: &Goal, partitions: &[Partition]) -> Vec<Recipe> {
    let mut recipes: Vec<Recipe> = Vec::new();
    for recipe in partitions
        .iter()
        .flatten()
        .map(|&pattern| Recipe::pattern(goal, pattern))
    {
        if recipes
            .iter()
            .all(|known| known.stored() != recipe.stored())
        {
            recipes.push(recipe);
        }
    }
    recipes.push(Recipe::pattern_set(goal, partitions));
    recipes
}
