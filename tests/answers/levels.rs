//! Levels at exact distances, with a table and without.

use std::collections::{BTreeMap, BTreeSet};

use slidebase::{Context, Cost, ErrorKind, Levels, Limits, Positions, Puzzle, Solver, Store};

use crate::common::Sandbox;
use crate::oracle::plain::{Cells, Plain, cells};
use crate::oracle::random::{self, pick, seeds};
use crate::oracle::trial::Trial;

#[test]
fn levels_from_a_table_are_spread_evenly_and_at_their_distances() {
    for mut rng in seeds(40) {
        let trial = Trial::new(random::puzzle(&mut rng, 20..=2_000));
        let solver = Solver::new(&Store::in_memory(), &trial.goal).unwrap();
        let all = Vec::from_iter(trial.distances.values().copied());
        let [first, last] = [(); 2].map(|()| pick(&mut rng, &all));
        let (range, mut levels) = (
            first.min(last)..=first.max(last),
            Levels::new(rng.u64(1..40)),
        );
        (levels.distances, levels.distinct) = (
            Some(Cost::new(*range.start())..=Cost::new(*range.end())),
            rng.bool(),
        );
        let population = all.iter().filter(|it| range.contains(it)).count() as u64;
        let Ok(mut scrambler) = levels.scrambler(&solver, 7) else {
            assert!(levels.distinct && population < levels.count);
            continue;
        };
        let drawn = Vec::from_iter((0..levels.count).map(|_| {
            (
                scrambler.next_distance().unwrap().get(),
                cells(
                    &trial
                        .goal
                        .puzzle()
                        .format_position(&scrambler.draw().unwrap()),
                ),
            )
        }));
        assert!(
            drawn.is_sorted_by_key(|it| it.0)
                && drawn
                    .iter()
                    .all(|(par, at)| trial.distance(at) == Some(*par) && range.contains(par))
        );
        let mut counts = BTreeMap::from_iter(
            all.iter()
                .filter(|it| range.contains(it))
                .map(|&it| (it, 0)),
        );
        drawn
            .iter()
            .for_each(|it| *counts.get_mut(&it.0).unwrap() += 1);
        match levels.distinct {
            true => assert_eq!(BTreeSet::from_iter(&drawn).len(), drawn.len()),
            false => assert!(counts.values().max().unwrap() - counts.values().min().unwrap() <= 1),
        }
    }
}

/// Boards too large for a table, on which the plain solver still gets a little way from the goal.
fn large_boards() -> [(Plain, u64); 4] {
    let tiles = || Plain::flat(4, 4, "ABCD/EFGH/IJKL/MNO_");
    [
        (tiles(), 17),
        (tiles().pushing(), 10),
        (tiles().costing("KLO", &[2, 3, 2]), 20),
        (Plain::flat(5, 4, "ABCDE/FGHIJ/KLMNO/PQR__"), 10),
    ]
}

/// By Dijkstra's algorithm from the goal.
fn distances_up_to(plain: &Plain, farthest: u64) -> BTreeMap<Cells, u64> {
    let reach = pathfinding::prelude::dijkstra_reach(&plain.home, |at| {
        plain
            .moves(at)
            .into_iter()
            .map(|(_, next, cost)| (next, cost))
    });
    reach
        .take_while(|it| it.total_cost <= farthest)
        .map(|it| (it.node, it.total_cost))
        .collect()
}

#[test]
fn levels_and_listings_with_no_table_are_at_their_distances() {
    let (store, context) = (Store::in_memory(), Context::new());
    for (plain, farthest) in large_boards() {
        let (truth, goal) = (
            distances_up_to(&plain, farthest),
            Puzzle::from_toml(&plain.toml())
                .unwrap()
                .default_goal()
                .unwrap(),
        );
        let (solver, mut levels) = (Solver::new(&store, &goal).unwrap(), Levels::new(36));
        let painted = |at| cells(&goal.puzzle().format_position(&at));
        (levels.distances, levels.distinct) =
            (Some(Cost::new(farthest - 5)..=Cost::new(farthest)), true);
        let mut scrambler = levels.scrambler(&solver, 3).unwrap();
        assert!(!scrambler.is_uniform());
        for number in 0..36 {
            assert_eq!(
                truth[&painted(scrambler.draw().unwrap())],
                farthest - 5 + number / 6
            );
        }
        let listed = Positions::at(&store, &goal, Cost::new(3)..=Cost::new(7), &context)
            .unwrap()
            .map(|it| it.map(|it| (painted(it.0), it.1.get())).unwrap());
        assert_eq!(
            BTreeMap::from_iter(listed),
            truth
                .into_iter()
                .filter(|it| (3..=7).contains(&it.1))
                .collect()
        );
        let unique =
            || Positions::at(&store, &goal, Cost::new(6)..=Cost::new(6), &context).unwrap();
        let has_one = |it: &slidebase::Result<(_, _)>| {
            solver
                .optimal_routes(&it.as_ref().unwrap().0)
                .unwrap()
                .count()
                == 1
        };
        assert_eq!(
            unique().with_one_route().count(),
            unique().filter(has_one).count()
        );
    }
}

#[test]
fn a_seed_gives_the_same_levels_whatever_guides_the_search() {
    let sandbox = Sandbox::new();
    let draw = || {
        sandbox.ok(&[
            "scramble",
            "4x4",
            "--distance",
            "30..33",
            "-n",
            "8",
            "--seed",
            "4",
            "--solve",
        ])
    };
    let columns = |text: String| {
        Vec::from_iter(
            text.lines()
                .map(|it| it.rsplit_once('\t').unwrap().0.to_owned()),
        )
    };
    let first = draw();
    for line in first.lines() {
        let [position, cost, moves] = Vec::from_iter(line.split('\t'))[..] else {
            panic!("{line}")
        };
        assert!(
            sandbox
                .ok(&["check", "4x4", position, moves])
                .ends_with(&format!("cost {cost}\noptimal\n"))
        );
    }
    sandbox.ok(&["build", "4x4", "--patterns", "1-4/5-8/9-12/13-15"]);
    assert_eq!(columns(draw()), columns(first));
}

#[test]
fn a_distance_out_of_reach_gives_up_and_keeps_what_it_has() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(&[
        "scramble",
        "4x4",
        "--distance",
        "5..95",
        "-n",
        "2",
        "--node-limit",
        "50000",
    ]);
    assert_eq!(
        run.exits(3)
            .says("at distance 95, with 1 of 2")
            .stdout
            .lines()
            .count(),
        1
    );
    sandbox
        .run(&["scramble", "4x4", "--distance", "20.."])
        .exits(2)
        .says("a distance must be given");
    sandbox
        .run(&["positions", "4x4", "--distance", "40", "--memory", "20M"])
        .exits(1)
        .says("smaller one");

    let solver = Solver::new(
        &Store::in_memory(),
        &Puzzle::built_in("5x5").unwrap().default_goal().unwrap(),
    )
    .unwrap();
    let mut levels = Levels::new(1);
    (levels.distances, levels.limits) = (
        Some(Cost::new(120)..=Cost::new(120)),
        Limits::default().with_nodes(1_000),
    );
    assert_eq!(
        levels
            .scrambler(&solver, 1)
            .unwrap()
            .draw()
            .unwrap_err()
            .kind(),
        ErrorKind::GaveUp
    );
}

#[test]
fn levels_from_one_card_keep_its_cars() {
    let sandbox = Sandbox::new();
    let card = "ooBoooooBooCAABooCoooooooooooooooooo";
    let reach = sandbox.ok(&["positions", "rush-hour", "--from", card]);
    let levels = sandbox
        .run(&[
            "scramble",
            "rush-hour",
            "--from",
            card,
            "--distance",
            "1..3",
            "-n",
            "6",
            "--distinct",
            "--solve",
            "--json",
        ])
        .exits(0)
        .json();
    for (level, cost) in levels.iter().zip([1, 1, 2, 2, 3, 3]) {
        assert!(reach.contains(&format!(
            "{}\t{cost}\n",
            level["position"].as_str().unwrap()
        )));
        assert_eq!(
            (&level["cost"], level["moves"].as_array().unwrap().len()),
            (&cost.into(), cost)
        );
    }
    sandbox
        .run(&["scramble", "3x3", "--from", "123/456/87_"])
        .exits(2)
        .says("does not come to goal");
}

#[test]
fn levels_for_a_goal_of_both_parities_keep_to_the_one_that_is_asked_for() {
    let plain = Plain::flat(3, 2, "132/45_");
    let (reach, sandbox) = (plain.distances(), Sandbox::new());
    let texts = BTreeSet::from_iter(reach.keys().map(|it| plain.board.text(it).replace(' ', "")));
    let drawn = sandbox
        .ok(&[
            "scramble",
            "3x2",
            "--goal",
            "1??/???",
            "--from",
            "132/45_",
            "--distance",
            "2..5",
            "-n",
            "40",
        ])
        .replace(' ', "");
    assert!(
        drawn.lines().count() == 40 && drawn.lines().all(|it| texts.contains(it)),
        "{drawn}"
    );
}
