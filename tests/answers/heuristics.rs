//! Every heuristic is consistent, and a tracker agrees with it after any moves.

use slidebase::{Context, Heuristic, HeuristicKind, Plan, Request, Store};

use crate::oracle::random::{self, pick, seeds};
use crate::oracle::trial::Trial;

/// A random puzzle with random patterns, and each kind of heuristic for it.
fn heuristics(rng: &mut fastrand::Rng) -> (Trial, Vec<Heuristic>) {
    let (trial, store) = (
        Trial::new(random::puzzle(rng, 6..=2_000)),
        Store::in_memory(),
    );
    let texts = [(); 2].map(|()| random::partition(rng, &trial.plain));
    let partitions = texts.map(|text| trial.goal.puzzle().partition(&text).unwrap());
    let mut requests = vec![Request::Patterns(partitions.into())];
    requests.extend((trial.plain.has_equal_costs() && rng.bool()).then_some(Request::Compact));
    for request in requests {
        let plan = Plan::new(&store, &trial.goal, &request, &Context::new()).unwrap();
        plan.carry_out(&Context::new(), |_, _| ()).unwrap();
    }
    let open = |&kind| Heuristic::new(&store, &trial.goal, kind).unwrap();
    let applies = |kind: &&HeuristicKind| {
        slidebase::Method::new(None, Some(**kind))
            .check(&trial.goal)
            .is_ok()
    };
    let heuristics = HeuristicKind::ALL
        .iter()
        .filter(applies)
        .map(open)
        .collect();
    (trial, heuristics)
}

#[test]
fn a_move_changes_a_bound_by_at_most_its_cost() {
    let mut moves = 0;
    for mut rng in seeds(70) {
        let (trial, heuristics) = heuristics(&mut rng);
        for at in trial.plain.positions() {
            let position = trial.position(&at);
            for heuristic in &heuristics {
                let bound = |position| {
                    heuristic
                        .lower_bound(&position)
                        .unwrap()
                        .map(|bound| bound.get())
                };
                let (here, distance) = (bound(position), trial.distance(&at));
                assert!(distance.is_none() || here.is_some() && here <= distance);
                for step in trial.goal.puzzle().moves(&position) {
                    let there = bound(position.after(step));
                    assert_eq!(here.is_some(), there.is_some(), "{}", trial.text(&at));
                    let change = here.unwrap_or(0).abs_diff(there.unwrap_or(0));
                    assert!(change <= step.cost().get(), "{}: {step:?}", trial.text(&at));
                    moves += 1;
                }
            }
        }
    }
    assert!(moves > 100_000, "{moves}");
}

#[test]
fn a_tracker_gives_the_bound_that_is_found_afresh() {
    for mut rng in seeds(120) {
        let (trial, heuristics) = heuristics(&mut rng);
        let start = trial.position(trial.distances.keys().min().unwrap());
        for heuristic in &heuristics {
            let (mut tracker, mut path) = (heuristic.track(&start).unwrap().unwrap(), vec![start]);
            for _ in 0..100 {
                let moves = Vec::from_iter(trial.goal.puzzle().moves(tracker.position()));
                if moves.is_empty() || rng.u8(..3) == 0 {
                    assert_eq!(tracker.undo().is_some(), path.len() > 1);
                    path.truncate(1.max(path.len() - 1));
                } else {
                    let step = pick(&mut rng, &moves);
                    path.push(tracker.position().after(step));
                    tracker.make(step).unwrap();
                    assert!(tracker.make(step).is_err());
                }
                assert_eq!(Some(tracker.position()), path.last());
                let afresh = heuristic.lower_bound(tracker.position()).unwrap();
                assert_eq!(Some(tracker.lower_bound()), afresh);
            }
        }
    }
}
