//! Catalogues: many partitions that share their patterns' files (Clausecker and Reinefeld, 2019).
//!
//! Where patterns are small, there is a catalogue for every cell that the blank can end in, all over
//! one set of files. They serve every goal, and so a search from either end.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::affinity::Affinity;
use super::partitions::{Allowance, first_partition, folded_cells};
use super::pattern_set::{MAX_PARTITIONS, with_reflections};
use super::recipe::pattern_set_fingerprint;
use crate::error::Result;
use crate::index::{Fingerprint, fold};
use crate::puzzle::{Goal, Partition, Piece, PieceMap, PieceSet};
use crate::runtime::Context;
use crate::sweep::Forecast;

/// The bytes and the seconds that one goal's files may take, unless its first partition takes more.
const ONE_GOAL: (f64, f64) = (300e6, 30.0);
/// The same for the catalogues of every goal.
const EVERY_GOAL: (f64, f64) = (1.6e9, 240.0);
/// Those are worth having if they can hold this many partitions with no file in common.
const LEAST_PARTITIONS: usize = 16;
/// A partition is worth this many percent less for each new file that it needs.
const PERCENT_A_FILE: i64 = 2;
/// A pair of pieces is worth this many percent less if every partition so far has it together.
const PERCENT_A_REPEAT: i64 = 60;

/// One goal's catalogue, as it grows.
pub(crate) struct Catalogue {
    pub goal: Goal,
    pub partitions: Vec<Partition>,
    /// Those with their reflections.
    views: Vec<Partition>,
    candidates: Vec<Partition>,
    affinity: Affinity,
    /// The file of each pattern of the candidates, and what building it takes.
    files: FxHashMap<PieceSet, (Fingerprint, Forecast)>,
}

/// The files chosen so far, and the bytes and seconds left for more.
struct Budget {
    files: FxHashSet<Fingerprint>,
    left: (f64, f64),
}

/// The goal's catalogue, and any for other goals that go with it.
pub(crate) fn catalogues(
    goal: &Goal,
    allowance: Allowance,
    context: &Context,
) -> Result<Vec<Catalogue>> {
    let own = Catalogue::new(goal, allowance, context)?;
    let kin = goals_by_blank(goal)?;
    let room = |(bytes, seconds): (f64, f64)| {
        (
            bytes.min(allowance.disk).min(allowance.memory / 2.0),
            seconds,
        )
    };
    let forecasts = own.candidates[0].iter().map(|it| own.files[it].1);
    let first = forecasts.fold(Forecast::default(), Forecast::then);
    let (needed, (bytes, seconds)) = (LEAST_PARTITIONS.max(2 * kin.len()) as f64, room(EVERY_GOAL));
    let (mut all, left) = match !kin.is_empty()
        && needed * first.disk <= bytes
        && needed * first.seconds() <= seconds
    {
        true => (
            kin.iter()
                .map(|it| Catalogue::new(it, allowance, context))
                .try_collect()?,
            (bytes, seconds),
        ),
        false => (vec![own], room(ONE_GOAL)),
    };
    let mut budget = Budget {
        files: FxHashSet::default(),
        left,
    };
    let mut grow = |has_grown, next: &mut Catalogue| next.grow(&mut budget) || has_grown;
    while all.iter_mut().fold(false, &mut grow) {
        context.check()?;
    }
    all.sort_by_key(|it| it.goal.templates() == goal.templates());
    Ok(all)
}

/// If goals differ only by where the blank is: one of each class, with `goal` for its own.
fn goals_by_blank(goal: &Goal) -> Result<Vec<Goal>> {
    let Some(home) = goal.only_position().filter(|_| is_uniform(goal)) else {
        return Ok(Vec::new());
    };
    let (puzzle, own) = (goal.puzzle(), pattern_set_fingerprint(goal));
    let with_blank_in = |cell| {
        let mut position = home;
        position.fill(home.cells_of(Piece::BLANK), home.at(cell));
        position.put(cell, Piece::BLANK);
        let other = Goal::new(puzzle, &puzzle.format_position(&position), vec![position])?;
        Ok(if pattern_set_fingerprint(&other) == own {
            goal.clone()
        } else {
            other
        })
    };
    let cells = goal.open_cells().into_iter();
    let all: Vec<Goal> = cells.map(with_blank_in).collect::<Result<_>>()?;
    Ok(all.into_iter().unique_by(pattern_set_fingerprint).collect())
}

fn is_uniform(goal: &Goal) -> bool {
    goal.inventory().is_permutation() && goal.has_equal_costs() && goal.only_position().is_some()
}

impl Catalogue {
    fn new(goal: &Goal, allowance: Allowance, context: &Context) -> Result<Self> {
        let (first, is_known) = first_partition(goal, allowance, context)?;
        let among: PieceSet = first.iter().flat_map(|it| it.iter()).collect();
        let (count, pieces) = (first.len(), among.len());
        let mut sizes = Vec::from_iter(first.iter().map(|it| it.len()));
        // As many patterns, but of one size, prune nearly as well and are far smaller.
        let is_levelled = is_uniform(goal) && !is_known;
        if is_levelled {
            sizes = (0..count).map(|number| (pieces + number) / count).collect();
        }
        let affinity = Affinity::new(goal, folded_cells(goal), among);
        let mut candidates = affinity.best_partitions(&sizes);
        candidates.insert(
            if is_levelled { candidates.len() } else { 0 },
            first.clone(),
        );
        let (mut files, mut forecasts) = (FxHashMap::default(), FxHashMap::default());
        for &pattern in candidates.iter().flatten().unique() {
            context.check()?;
            let spec = fold(goal, pattern).0;
            let kinds = (spec.kinds.clone(), spec.goals.len());
            let forecast = *forecasts
                .entry(kinds)
                .or_insert_with(|| allowance.forecast(goal, pattern, &spec));
            files.extend(forecast.map(|forecast| (pattern, (spec.fingerprint(), forecast))));
        }
        candidates.retain(|it| it.iter().all(|pattern| files.contains_key(pattern)));
        if candidates.is_empty() {
            candidates.push(Partition::new());
        }
        Ok(Self {
            goal: goal.clone(),
            partitions: Vec::new(),
            views: Vec::new(),
            candidates,
            affinity,
            files,
        })
    }

    /// Adds the partition that brings the most for the files that it needs, if there is room for one.
    fn grow(&mut self, budget: &mut Budget) -> bool {
        let new_files = |partition: &Partition| {
            let files = partition
                .iter()
                .map(|it| self.files[it])
                .filter(|it| !budget.files.contains(&it.0));
            files
                .sorted_by_key(|it| it.0)
                .dedup_by(|a, b| a.0 == b.0)
                .collect_vec()
        };
        let cost = |partition: &Partition| {
            new_files(partition)
                .iter()
                .map(|it| it.1)
                .fold(Forecast::default(), Forecast::then)
        };
        let mut repeats = PieceMap::filled(PieceMap::filled(0));
        for pattern in self.views.iter().flatten() {
            pattern
                .iter()
                .for_each(|a| pattern.iter().for_each(|b| repeats[a][b] += 1));
        }
        let novelty = |a: Piece, b: Piece| {
            100 - PERCENT_A_REPEAT * repeats[a][b] / self.views.len().max(1) as i64
        };
        let with_worth = |&it: &PieceSet| (it, self.affinity.within(&[it], novelty));
        let worths = FxHashMap::from_iter(self.files.keys().map(with_worth));
        let worth = |&it: &&Partition| {
            -it.iter().map(|pattern| worths[pattern]).sum::<i64>()
                * (100 - PERCENT_A_FILE * new_files(it).len() as i64).max(1)
        };
        let fits = |&it: &&Partition| {
            let cost = cost(it);
            cost.disk <= budget.left.0.max(0.0) && cost.seconds() <= budget.left.1.max(0.0)
        };
        let chosen = match self.views.len() {
            0 => self.candidates.first(),
            MAX_PARTITIONS.. => None,
            _ => self.candidates.iter().filter(fits).min_by_key(worth),
        };
        let Some(chosen) = chosen.cloned() else {
            return false;
        };
        let (cost, files) = (cost(&chosen), new_files(&chosen));
        budget.left = (budget.left.0 - cost.disk, budget.left.1 - cost.seconds());
        budget.files.extend(files.iter().map(|it| it.0));
        let images = with_reflections(&self.goal, std::slice::from_ref(&chosen), MAX_PARTITIONS);
        self.candidates
            .retain(|it| !images.contains(&it.iter().copied().sorted().collect()));
        self.views.extend(images);
        self.partitions.push(chosen);
        true
    }
}
