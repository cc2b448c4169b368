//! Plans: what a request would build, known before any work.

use std::time::Duration;

use super::building::Built;
use super::colourings::suits_colourings;
use super::pattern_set::check_partitions;
use super::planner::{MAX_MEMORY, Planner, still_to_build, strength};
use super::recipe::Recipe;
use crate::error::{ErrorKind, Result, reject};
use crate::format::{Database, Description};
use crate::puzzle::{Goal, Partition};
use crate::runtime::{Context, Event};
use crate::store::{FileName, Store, StoredFile};

/// Every rank sends to every other, which suits hundreds of them but not many more.
const MAX_RANKS: usize = 4096;

/// What a [`Plan`] should build.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// A complete table if one fits, else the strongest pattern databases that do.
    Best,
    /// A complete table, compact only if bytes would not fit.
    Complete,
    /// A complete table of 1 or 2 bits a position. The costs must be equal.
    Compact,
    /// These patterns, for a maximum over partitions. They become the goal's own.
    Patterns(Vec<Partition>),
}

/// The files to build for a goal, with their size, memory and time.
///
/// ```
/// use slidebase::{Context, Plan, Puzzle, Request, Store};
///
/// let (store, context) = (Store::in_memory(), Context::new());
/// let puzzle = Puzzle::built_in("4x4")?;
/// let request = Request::Patterns(vec![puzzle.partition("1,2,5,6/3,4,7,8/9,10,13,14/11,12,15")?]);
/// let plan = Plan::new(&store, &puzzle.default_goal()?, &request, &context)?;
/// println!("{} bytes, about {:?}", plan.disk(), plan.time());
/// assert_eq!(plan.carry_out(&context, |recipe, _| println!("{}", recipe.description()))?, 3);
///
/// let too_large = Plan::new(&store, &puzzle.default_goal()?, &Request::Complete, &context)?;
/// assert!(too_large.disk() > 1e12 && too_large.check().is_err());
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Debug)]
pub struct Plan {
    store: Store,
    goal: Goal,
    recipes: Vec<Recipe>,
    fit: Result<()>,
    /// What each rank may take.
    memory_limit: u64,
    ranks: usize,
    replaced: Option<Description>,
    has_chosen_patterns: bool,
}

impl Plan {
    /// Works out what `request` takes, whether or not it fits the context's memory and the disk.
    pub fn new(store: &Store, goal: &Goal, request: &Request, context: &Context) -> Result<Self> {
        let planner = Planner::new(store, goal, context);
        let mut replaced = None;
        let recipes = match request {
            _ if goal.puzzle().has_blocks() => vec![planner.block_recipe(request)?],
            Request::Patterns(partitions) => {
                check_partitions(goal, partitions)?;
                let recipes = planner.patterns(partitions);
                let listed = planner.listed_patterns();
                let stronger = listed.filter(|listed| strength(listed) > strength(&recipes));
                replaced = stronger.and_then(|listed| Some(listed.last()?.description().clone()));
                recipes
            }
            Request::Compact if !goal.has_equal_costs() => {
                reject!("a compact table needs every piece to cost the same")
            }
            Request::Compact => {
                let mut recipe = Recipe::complete(goal, true);
                recipe.insists = true;
                vec![planner.surveyed(recipe)]
            }
            Request::Complete | Request::Best => {
                let every_goal =
                    Recipe::every_goal(goal, f64::INFINITY)?.map(|recipe| planner.surveyed(recipe));
                let complete = every_goal
                    .filter(|recipe| planner.fits(recipe))
                    .unwrap_or_else(|| planner.complete());
                match *request == Request::Best && !planner.fits(&complete) {
                    true => strongest_patterns(planner)?.unwrap_or(vec![complete]),
                    false => vec![complete],
                }
            }
        };
        let fit = planner.check_fit(&recipes);
        Ok(Self {
            store: store.clone(),
            goal: goal.clone(),
            has_chosen_patterns: *request == Request::Best && recipes.len() > 1,
            recipes,
            fit,
            memory_limit: context.memory().min(MAX_MEMORY),
            ranks: context.planned_ranks(),
            replaced,
        })
    }

    /// As [`Self::new`] would be within [`Store::share_builds`] on this many ranks, each with the
    /// context's memory. It needs no network.
    pub fn for_ranks(
        store: &Store,
        goal: &Goal,
        request: &Request,
        ranks: usize,
        context: &Context,
    ) -> Result<Self> {
        Self::new(
            store,
            goal,
            request,
            &context.clone().planning_for(ranks.max(1)),
        )
    }

    /// What it is for.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// Its files, in the order that they are built.
    pub fn recipes(&self) -> &[Recipe] {
        &self.recipes
    }

    /// About how many bytes its files take, built or not.
    pub fn disk(&self) -> f64 {
        disk_of(&self.recipes)
    }

    /// About how many bytes of memory building the missing ones takes, on each rank.
    pub fn memory(&self) -> f64 {
        let each = still_to_build(&self.recipes).map(Recipe::memory);
        each.fold(0.0, f64::max)
    }

    /// About how many bytes its ranks send each other.
    pub fn traffic(&self) -> f64 {
        still_to_build(&self.recipes)
            .map(Recipe::traffic)
            .fold(0.0, |sum, it| sum + it)
    }

    /// The fewest ranks that have room for it, each with the context's memory. `None` if no number has.
    pub fn ranks_needed(&self) -> Option<usize> {
        let fits = |ranks: usize| {
            still_to_build(&self.recipes)
                .all(|it| it.among(ranks).memory <= self.memory_limit as f64)
        };
        let enough = (0..=MAX_RANKS.ilog2())
            .map(|it| 1 << it)
            .find(|&it| fits(it))?;
        let candidates = Vec::from_iter(enough / 2 + 1..enough);
        Some(enough / 2 + 1 + candidates.partition_point(|&ranks| !fits(ranks)))
    }

    /// About how long building the missing ones takes one slow core.
    pub fn time(&self) -> Duration {
        let each = still_to_build(&self.recipes).map(Recipe::time);
        each.fold(Duration::ZERO, Duration::saturating_add)
    }

    /// The goal's list of patterns, if this plan would put a weaker one in its place.
    pub fn replaces_stronger(&self) -> Option<&Description> {
        self.replaced.as_ref()
    }

    /// The bytes of the patterns that [`Request::Best`] would choose with all the memory it wants,
    /// if this plan's are weaker for lack of it.
    pub fn disk_with_more_memory(&self, context: &Context) -> Result<Option<f64>> {
        if !self.has_chosen_patterns || still_to_build(&self.recipes).next().is_none() {
            return Ok(None);
        }
        let context = context.clone().with_memory(MAX_MEMORY);
        let best = Planner::new(&self.store, &self.goal, &context).default_patterns()?;
        Ok(Some(disk_of(&best)).filter(|&disk| disk > self.disk()))
    }

    /// The checkpoints of its puzzle that it will not go on from.
    pub fn unused_checkpoints(&self) -> Vec<StoredFile> {
        let mut files = self.store.checkpoints().unwrap_or_default();
        files.retain(|file| {
            let is_own = self.recipes.iter().any(|recipe| recipe.name == file.name);
            file.label() == self.goal.puzzle().label() && !is_own
        });
        files
    }

    /// Fails with [`ErrorKind::TooLarge`] if it does not fit.
    pub fn check(&self) -> Result<()> {
        self.fit.clone()
    }

    /// Keeps the files that are intact, builds the others and counts those. `done` is told of each
    /// file in turn. Any other damaged file of the puzzle is deleted, so that no query meets it.
    pub fn carry_out(
        &self,
        context: &Context,
        mut done: impl FnMut(&Recipe, &Built),
    ) -> Result<usize> {
        self.check()?;
        let ranks = context.planned_ranks();
        if ranks < self.ranks {
            reject!(
                "this plan is for {} ranks, but the context has {ranks}",
                self.ranks
            );
        }
        let mut count = 0;
        for recipe in &self.recipes {
            let built = recipe.build(&self.store, context, || {
                match self.verified(&recipe.name, context) {
                    Err(error) if error.kind() == ErrorKind::Damaged => Ok(None),
                    found => Ok(found?.filter(|database| recipe.is_served_by(database))),
                }
            })?;
            count += usize::from(built.is_new);
            done(recipe, &built);
        }
        for file in self.store.files()? {
            let is_own = self.recipes.iter().any(|recipe| recipe.name == file.name);
            let is_damaged = || {
                self.verified(&file.name, context)
                    .is_err_and(|error| error.kind() == ErrorKind::Damaged)
            };
            if file.label() == self.goal.puzzle().label() && !is_own && is_damaged() {
                self.store.close(&file.name);
                if file.remove()? {
                    context.report(Event::Discarded(file.path()));
                }
            }
        }
        Ok(count)
    }

    fn verified(&self, name: &FileName, context: &Context) -> Result<Option<Database>> {
        let found = self.store.find(name, self.goal.name())?;
        found.iter().try_for_each(|it| it.verify(context))?;
        Ok(found)
    }
}

fn disk_of(recipes: &[Recipe]) -> f64 {
    let files = recipes.iter().filter(|recipe| !recipe.is_shared);
    files.map(Recipe::disk).sum()
}

/// The strongest patterns that fit, or those in use if they are stronger. None if none fits.
fn strongest_patterns(planner: Planner<'_>) -> Result<Option<Vec<Recipe>>> {
    let fits = |recipes: &Vec<Recipe>| planner.check_fit(recipes).is_ok();
    let is_other_sort =
        suits_colourings(planner.goal) && planner.listed_colourings().ok().flatten().is_none();
    let listed = planner
        .listed_patterns()
        .filter(|it| fits(it) && !is_other_sort);
    let candidates = listed.into_iter().chain([planner.default_patterns()?]);
    let strongest = candidates.max_by_key(|recipes| strength(recipes));
    Ok(strongest.filter(|recipes| strength(recipes) > 0))
}
