//! Every lever against a plain solver, with thresholds so low that small boards pull them all.

#[path = "../../../tests/oracle/plain.rs"]
#[allow(dead_code, reason = "the other tests use the rest")]
mod plain;
#[path = "../../../tests/oracle/random.rs"]
#[allow(dead_code, reason = "the other tests use the rest")]
mod random;

use std::sync::Arc;

use fastrand::Rng;

use self::plain::{Cells, Plain, Target};
use self::random::{pick, seeds};
use super::bounds::Bounds;
use super::coloured::route_by_colourings;
use super::deepening::Tree;
use super::ends::End;
use super::iteration::Task;
use super::move_pruning::Automaton;
use super::sampling::Sample;
use super::views::{Root, Views};
use super::worker::Worker;
use super::{Automata, Deepening, Thresholds};
use crate::plan::{Plan, Request};
use crate::puzzle::{Cost, Goal, Position, Puzzle, Route};
use crate::runtime::Context;
use crate::search::heuristic::Additive;
use crate::search::meter::{Limits, Meter};
use crate::search::method::Method;
use crate::search::sources::Sources;
use crate::search::space::Space;
use crate::store::Store;
use crate::tables::BitReader;

/// A puzzle with one blank, and a random catalogue for it.
struct Trial {
    plain: Plain,
    sources: Sources,
    context: Context,
}

impl Trial {
    fn new(plain: Plain, rng: &mut Rng) -> Self {
        let trial = Self::without_patterns(plain, rng);
        trial.build_catalogue(&trial.sources.goal, rng);
        trial
    }

    fn without_patterns(plain: Plain, rng: &mut Rng) -> Self {
        let goal = Puzzle::from_toml(&plain.toml())
            .unwrap()
            .goal("target")
            .unwrap();
        Self {
            plain,
            sources: Sources::new(&Store::in_memory(), &goal, Method::default()),
            context: Context::new().with_threads(rng.usize(1..=3)),
        }
    }

    fn random(rng: &mut Rng) -> Self {
        let mut plain = random::with_one_blank(rng, 100..=5_040);
        if rng.bool() {
            plain.target = Target::AnyOf(vec![plain.home.clone()]);
        }
        Self::new(plain, rng)
    }

    fn build_catalogue(&self, goal: &Goal, rng: &mut Rng) {
        let partition = |_| {
            goal.puzzle()
                .partition(&random::partition(rng, &self.plain))
                .unwrap()
        };
        let request = Request::Patterns((0..12).map(partition).collect());
        let plan = Plan::new(&self.sources.store, goal, &request, &self.context).unwrap();
        plan.carry_out(&self.context, |_, _| ()).unwrap();
    }

    fn catalogue(&self) -> Arc<Additive> {
        let found = self.sources.catalogue(&self.sources.goal, &self.context);
        Arc::new(found.unwrap().unwrap())
    }

    /// Some starts other than goals, with their distances.
    fn starts(&self, count: usize, rng: &mut Rng) -> Vec<(Cells, Position, u64)> {
        let mut all = Vec::from_iter(self.plain.distances().into_iter().filter(|it| it.1 > 0));
        all.sort_unstable();
        let puzzle = self.sources.goal.puzzle();
        let position = |at: &Cells| puzzle.position(&self.plain.board.text(at));
        let chosen = rng.choose_multiple(all, count).into_iter();
        chosen
            .map(|(at, distance)| (at.clone(), position(&at).unwrap(), distance))
            .collect()
    }

    fn replay(&self, start: &Cells, route: &Route) -> u64 {
        let slides = route
            .moves()
            .iter()
            .map(|it| (it.from().index(), it.to().index()));
        self.plain.replay(start, &Vec::from_iter(slides))
    }
}

#[test]
fn every_lever_keeps_the_route_optimal_from_either_end() {
    let (mut finished, mut reversed) = (0, 0);
    for mut rng in seeds(60) {
        let (trial, automata) = (Trial::random(&mut rng), Automata::default());
        let (goal, context) = (&trial.sources.goal, &trial.context);
        let earned = pick(&mut rng, &[0, 0, 0, 3_000_000]);
        automata
            .earned_by(goal, earned, &Meter::new(context, Limits::default()))
            .unwrap();
        for (at, start, distance) in trial.starts(3, &mut rng) {
            let other_goal = Goal::new(goal.puzzle(), "start", vec![start]).unwrap();
            if goal.only_position().is_some() {
                trial.build_catalogue(&other_goal, &mut rng);
            }
            let first = End::new(start, trial.catalogue());
            for end in first.both(&trial.sources, context).unwrap() {
                let mut low = || pick(&mut rng, &[0, 0, 50, u64::MAX]);
                let thresholds = Thresholds {
                    split: low(),
                    sample: low(),
                    beam: low(),
                };
                let meter = &mut Meter::new(context, Limits::default().with_nodes(50_000));
                let (sources, automata) = (&trial.sources, &automata);
                let found = Deepening {
                    sources,
                    automata,
                    thresholds,
                    meter,
                }
                .route(&end.additive, &end.start);
                let case = format!("{}\n{}", trial.plain.board.text(&at), trial.plain.toml());
                assert!(meter.proven().get() <= distance, "{case}");
                match found {
                    Err(error) => assert!(error.is_stop(), "{error}: {case}"),
                    Ok(route) => {
                        assert_eq!(
                            trial.replay(&at, &end.forward(route.unwrap())),
                            distance,
                            "{case}"
                        );
                        (finished, reversed) =
                            (finished + 1, reversed + usize::from(end.is_reversed));
                    }
                }
            }
        }
    }
    assert!(finished >= 150 && reversed >= 50, "{finished}, {reversed}");
}

fn eight_puzzle(rng: &mut Rng) -> Trial {
    Trial::new(Plain::flat(3, 3, "123/456/78_"), rng)
}

/// An iteration just below `distance`, which finds no route and so searches its whole tree.
fn last_proof<T>(
    additive: &Additive,
    start: &Position,
    distance: u64,
    run: impl FnOnce(Task, (&Views, &Automaton, &Root), &mut Meter) -> T,
) -> T {
    let (context, automata) = (Context::new(), Automata::default());
    let mut meter = Meter::new(&context, Limits::default());
    let views = Views::new(additive, usize::MAX);
    meter.prove(Cost::new(distance - 1));
    let task = Task {
        bounds: Bounds::new(distance as u32 - 1, distance as u32 - 1, 0),
        ceiling: u32::MAX,
        subtrees: 8,
    };
    let automaton = automata.earned_by(&additive.goal, 0, &meter).unwrap();
    let root = views.root(start).unwrap().unwrap();
    run(task, (&views, automaton, &root), &mut meter)
}

#[test]
fn every_node_loop_searches_the_same_tree() {
    let mut rng = Rng::with_seed(1);
    let trial = eight_puzzle(&mut rng);
    let catalogue = trial.catalogue();
    let suits = |&number: &usize| {
        let patterns = &catalogue.partitions[number].patterns;
        patterns
            .iter()
            .all(|&it| BitReader::new(&catalogue.patterns[it].database).is_some())
    };
    let additive = catalogue.select((0..catalogue.partitions.len()).filter(suits));
    assert!(additive.partitions.len() >= 4);
    let mut small = 0;
    for (_, start, distance) in trial.starts(100, &mut rng) {
        let additive = additive.select(0..rng.usize(1..=4));
        let [fast, plain] = last_proof(
            &additive,
            &start,
            distance,
            |task, (views, automaton, root), meter| {
                small += usize::from(Tree::new(views, root).small.is_some());
                let readers = Vec::from_iter(views.patterns.iter().map(|it| it.database.reader()));
                let plain = || Worker::new(views, &readers, automaton, root, task.bounds);
                [
                    Tree::new(views, root).search(task, automaton, meter),
                    task.run(&plain, meter),
                ]
                .map(|it| it.unwrap().findings)
            },
        );
        assert_eq!(
            (fast.generated, fast.expanded, fast.beyond),
            (plain.generated, plain.expanded, plain.beyond)
        );
    }
    assert!((10..90).contains(&small), "{small}");
}

#[test]
fn colourings_keep_the_route_optimal() {
    let mut with_wildcards = 0;
    for mut rng in seeds(120) {
        let plain = random::with_one_blank(&mut rng, 100..=5_040);
        let trial = Trial::without_patterns(plain, &mut rng);
        let (goal, context) = (&trial.sources.goal, &trial.context);
        if !goal.has_equal_costs() {
            continue;
        }
        with_wildcards += usize::from(goal.only_position().is_none());
        let colours = |_| {
            let text = random::partition(&mut rng, &trial.plain);
            goal.puzzle().partition(&text).unwrap()
        };
        let list = Vec::from_iter([Vec::new()].into_iter().chain((0..3).map(colours)));
        let found = trial
            .sources
            .planner(context)
            .given_patterns(&list, true)
            .unwrap();
        let additive = Additive::new(goal, found.partitions);
        for (at, start, distance) in trial.starts(4, &mut rng) {
            let thresholds = Thresholds {
                split: pick(&mut rng, &[0, 50, u64::MAX]),
                ..Thresholds::MEASURED
            };
            let meter = &mut Meter::new(context, Limits::default().with_nodes(200_000));
            let found =
                route_by_colourings(&Space::new(goal), &additive, &start, thresholds, meter);
            let case = format!("{}\n{}", trial.plain.board.text(&at), trial.plain.toml());
            assert!(meter.proven().get() <= distance, "{case}");
            match found {
                Ok(route) => assert_eq!(trial.replay(&at, &route.unwrap()), distance, "{case}"),
                Err(error) => assert!(error.is_stop(), "{error}: {case}"),
            }
        }
    }
    assert!(with_wildcards >= 5, "{with_wildcards}");
}

#[test]
fn a_sample_foretells_the_tree_of_the_partitions_that_it_chooses() {
    let mut rng = Rng::with_seed(2);
    let (trial, automata) = (eight_puzzle(&mut rng), Automata::default());
    let additive = trial.catalogue();
    let automaton = automata
        .earned_by(
            &additive.goal,
            0,
            &Meter::new(&trial.context, Limits::default()),
        )
        .unwrap();
    let (mut foretold, mut chosen, mut first) = (0.0, 0.0, 0.0);
    for (_, start, distance) in trial.starts(100, &mut rng) {
        let end = End::new(start, additive.clone());
        let sample = Sample::draw(&end, automaton, distance as u32 - 1, 10, &mut || Ok(()));
        let choice = sample.unwrap().choose(&additive);
        let size = |partitions: Vec<usize>| {
            let harvest = last_proof(
                &additive.select(partitions),
                &start,
                distance,
                |task, (views, automaton, root), meter| {
                    Tree::new(views, root).search(task, automaton, meter)
                },
            );
            harvest.unwrap().findings.expanded as f64
        };
        foretold += choice.nodes;
        first += size((0..choice.partitions.len()).collect());
        chosen += size(choice.partitions);
    }
    assert!(
        (0.5..2.0).contains(&(foretold / chosen)),
        "{foretold} for {chosen}"
    );
    assert!(chosen < first, "{chosen} against {first}");
}
