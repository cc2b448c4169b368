//! The commands that explore a puzzle and look after its databases.

use std::collections::BTreeSet;
use std::fs;

use crate::common::Sandbox;
use serde_json::{Value, json};

const CHALLENGE: &str = "5 _/1 3/4 2/7 6";
const SOLUTION: &str = "2 6 7 4 5 2 6 7 4 1 2 6 7";

#[track_caller]
fn objects(sandbox: &Sandbox, args: &[&str]) -> Vec<Value> {
    sandbox.run(&[args, &["--json"]].concat()).exits(0).json()
}

#[test]
fn stats_count_every_position_and_name_the_hardest() {
    let sandbox = Sandbox::new();
    let stats = &objects(&sandbox, &["stats", "3x3"])[0];
    assert_eq!(
        (&stats["positions"], &stats["max"]),
        (&json!(181_440), &json!(31))
    );
    assert_eq!(stats["histogram"][24], 24_047);
    let hardest = stats["hardest"].as_array().unwrap();
    let hardest = BTreeSet::from_iter(hardest.iter().map(|text| text.as_str().unwrap()));
    assert_eq!(hardest, ["6 4 7/8 5 _/3 2 1", "8 6 7/2 5 4/3 _ 1"].into());
    let text = sandbox.ok(&["stats", "3x3", "--hardest", "1"]);
    assert!(text.contains("181,440") && text.contains("24,047") && text.contains('█'));
    assert_eq!(hardest.iter().filter(|&it| text.contains(it)).count(), 1);
}

#[test]
fn the_histogram_has_a_zero_for_each_cost_that_does_not_occur() {
    let sandbox = Sandbox::new();
    let stats = &objects(&sandbox, &["stats", "marbles", "--goal", "G__/XXX/XXX"])[0];
    assert_eq!(stats["histogram"], json!([1, 0, 0, 2]));
}

#[test]
fn the_dearest_pair_of_marble_boards_costs_79() {
    let sandbox = Sandbox::new();
    let stats = &objects(&sandbox, &["stats", "marbles", "--all-goals"])[0];
    assert_eq!(stats["max"], 79);
    let pair = stats["hardest"][0].as_str().unwrap();
    let distance = sandbox.run_with_input(&["distance", "marbles", "--file", "-"], pair);
    assert_eq!(distance.stdout, "79\n");
}

#[test]
fn scrambles_follow_their_seed_and_distance() {
    let sandbox = Sandbox::new();
    let draw = |options: &[&str]| {
        sandbox.ok(&[&["scramble", "minus-cube", "--number", "9"], options].concat())
    };
    assert_eq!(draw(&["--seed", "1"]), draw(&["--seed", "1"]));
    assert_ne!(draw(&["--seed", "1"]), draw(&["--seed", "2"]));
    assert_ne!(draw(&[]), draw(&[]));
    let distances = |positions| {
        let run = sandbox.run_with_input(&["distance", "minus-cube", "--file", "-"], positions);
        run.exits(0).stdout
    };
    assert!(!distances(draw(&["--seed", "3"])).contains("inf"));
    let far = draw(&["--seed", "4", "--distance", "17"]);
    assert_eq!(distances(far), "17\n".repeat(9));
    let too_far = sandbox.run(&["scramble", "minus-cube", "--distance", "20"]);
    too_far.exits(2).says("the greatest is 19");
}

#[test]
fn check_finds_the_first_mistake() {
    let sandbox = Sandbox::new();
    for (moves, code, legal, reaches_goal, cost, first_mistake) in [
        ("7 8", 0, true, true, 2, None),
        ("L2", 0, true, true, 2, None),
        ("RR", 0, true, true, 2, None),
        ("(3,2):7:(3,1)--(3,3):8:(3,2)", 0, true, true, 2, None),
        ("7 5 5 8", 0, true, true, 4, Some(2)),
        ("7", 1, true, false, 1, None),
        ("4 4 1", 1, false, false, 2, Some(3)),
        ("7 8 1", 1, false, false, 2, Some(3)),
    ] {
        let run = sandbox.run(&["check", "3x3", "123/456/_78", moves, "--json"]);
        let found = &run.exits(code).json()[0];
        let expected = json!({
            "legal": legal, "reaches_goal": reaches_goal, "cost": cost,
            "optimal_cost": 2, "first_mistake": first_mistake,
        });
        for (field, value) in expected.as_object().unwrap() {
            assert_eq!(&found[field], value, "{field} of {moves}");
        }
    }
    let text = sandbox.ok(&["check", "3x3", "123/456/_78", "7 5 5 8"]);
    assert!(text.contains("move 2 (5) loses 2; 8 is better"), "{text}");
}

#[test]
fn check_reads_files_and_standard_input() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "output.txt",
        "(1,1):R:(1,3)--(3,1):G:(1,1)\nNum: 10\nCost: 13",
    );
    let check = |moves| {
        sandbox.run(&[
            "check",
            "marbles",
            "RR_/BB_/GGX",
            moves,
            "--goal",
            "GRR/BB_/_GX",
        ])
    };
    assert!(check("output.txt").exits(0).stdout.contains("optimal"));
    check("missing.txt").exits(2).says("no such file");
    let piped = sandbox.run_with_input(&["check", "minus-cube", CHALLENGE, "-"], SOLUTION);
    piped.exits(0);
}

#[test]
fn show_draws_each_step_without_colour_in_a_pipe() {
    let sandbox = Sandbox::new();
    let text = sandbox.ok(&["solve", "minus-cube", CHALLENGE, "--show"]);
    assert!(text.starts_with(SOLUTION) && !text.contains('\x1b'));
    assert_eq!(text.matches('╱').count(), 4 * 14);
    let run = sandbox.run(&["solve", "minus-cube", CHALLENGE, "--show", "--json"]);
    assert_eq!(run.exits(0).says("13: 7").json().len(), 1);
}

#[test]
fn names_stay_text_in_a_picture() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "odd.toml",
        "cells = 3\nlinks = [[1, 2], [2, 3]]\nhome = '<b&> c _'",
    );
    sandbox.ok(&[
        "solve", "odd.toml", "_ <b&> c", "--svg", "odd.svg", "--show",
    ]);
    let svg = sandbox.read("odd.svg");
    assert!(svg.contains("&lt;b&amp;&gt;") && !svg.contains("<b"));
}

#[test]
fn a_picture_that_cannot_be_written_does_not_lose_the_route() {
    let run = Sandbox::new().run(&["solve", "minus-cube", CHALLENGE, "--svg", "no/such.svg"]);
    assert_eq!(run.exits(1).says("no/such.svg").stdout.trim(), SOLUTION);
}

#[test]
fn compared_algorithms_agree_and_the_table_saves_nodes() {
    let sandbox = Sandbox::new();
    let rows = objects(&sandbox, &["solve", "minus-cube", CHALLENGE, "--compare"]);
    assert_eq!(rows.len(), 18);
    assert!(rows.iter().all(|row| row["cost"] == 13));
    let nodes = |heuristic: &str| {
        let is_wanted = |row: &&Value| row["algorithm"] == "astar" && row["heuristic"] == heuristic;
        rows.iter().find(is_wanted).unwrap()["generated"].as_u64()
    };
    assert!(nodes("exact") < nodes("manhattan") && nodes("manhattan") < nodes("none"));
    let table = sandbox.ok(&[
        "solve",
        "minus-cube",
        CHALLENGE,
        "--compare",
        "--node-limit",
        "100",
    ]);
    assert!(table.starts_with("algorithm") && table.contains("gave up: at least"));
}

#[test]
fn verify_reports_every_file_and_fails_on_damage() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["build", "2x3", "minus-cube"]);
    assert_eq!(sandbox.ok(&["verify", "--deep"]).lines().count(), 3);
    let path = &sandbox.databases()[0];
    let mut bytes = fs::read(path).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(path, bytes).unwrap();
    let run = sandbox.run(&["verify", "--json"]).exits(1);
    let reports = run.says("slidebase build 2x3").json();
    let statuses = Vec::from_iter(reports.iter().map(|report| &report["status"]));
    assert_eq!(statuses, ["damaged", "ok", "ok"]);
    sandbox.ok(&["verify", "minus-cube"]);
}

#[test]
fn clean_removes_only_the_databases_that_it_is_asked_to() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.ok(&["list"]) + &sandbox.ok(&["clean"]), "");
    sandbox.ok(&["build", "2x3", "minus-cube"]);
    assert!(sandbox.ok(&["list"]).contains("minus-cube, goal diagonals"));
    sandbox.write("db/notes.sdb", "mine");
    sandbox.write("db/2x3-0123456789abcdef.sdb.part", "left over");
    sandbox.ok(&["clean", "minus-cube"]);
    let listed = objects(&sandbox, &["list"]);
    assert_eq!((listed.len(), &listed[0]["puzzle"]), (1, &json!("2x3")));
    sandbox.ok(&["clean"]);
    assert_eq!(fs::read_dir(sandbox.db_dir()).unwrap().count(), 1);
    assert_eq!(sandbox.read("db/notes.sdb"), "mine");
}

#[test]
fn every_command_has_an_example_a_completion_and_a_place_in_the_manual() {
    let sandbox = Sandbox::new();
    let (completions, manual) = (sandbox.ok(&["completions", "bash"]), sandbox.ok(&["man"]));
    let commands = "build distance solve moves run stats positions scramble show check play list verify clean completions man";
    for command in commands.split(' ') {
        let help = sandbox.ok(&[command, "--help"]);
        let examples = help.split_once("Example").map(|(_, examples)| examples);
        assert!(examples.unwrap().contains(&format!("slidebase {command}")));
        assert!(completions.contains(command));
        assert!(
            manual.contains(&format!("slidebase {command}")),
            "{command}"
        );
    }
}

#[test]
fn check_names_an_illegal_move_even_if_the_search_gives_up() {
    let hardest = "_ 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";
    let run = Sandbox::new()
        .run(&["check", "4x4", hardest, "5", "--node-limit", "100"])
        .exits(1);
    let lines: Vec<_> = run.stdout.lines().collect();
    assert!(
        lines[0].starts_with("move 1 is illegal") && lines[1].starts_with("gave up: at least"),
        "{lines:?}"
    );
}

#[test]
fn a_build_short_of_memory_never_weakens_what_is_there() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&["build", "4x4", "--memory", "1K"])
        .exits(1)
        .says("no pattern database fits");
    assert!(sandbox.databases().is_empty());
    sandbox.ok(&[
        "build",
        "4x4",
        "--patterns",
        "1,2,3,4/5,6,7,8/9,10,11,12/13,14,15",
    ]);
    let before = sandbox.ok(&["list"]);
    sandbox.ok(&["build", "4x4", "--memory", "100K"]);
    assert_eq!(sandbox.ok(&["list"]), before);
}

#[test]
fn counting_cheapest_routes_ignores_cheap_detours() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "dear.toml",
        "size = [3, 2]\nhome = 'A B C/D _ _'\n[costs]\nA = 65535",
    );
    let count = [
        "solve",
        "dear.toml",
        "B A C/D _ _",
        "--count",
        "--node-limit",
        "20000",
    ];
    assert_eq!(
        sandbox.ok(&[&count[..], &["--heuristic", "none"]].concat()),
        sandbox.ok(&count)
    );
}

#[test]
fn comparing_several_positions_ends_with_the_means() {
    let args = [
        "solve",
        "3x3",
        "--compare",
        "--algorithm",
        "astar",
        "--heuristic",
        "exact",
    ];
    let text = Sandbox::new()
        .run_with_input(&args, "123456708\n123456078\n213456780")
        .exits(0)
        .stdout;
    let last = Vec::from_iter(text.lines().last().unwrap().split_whitespace());
    assert!(
        text.contains("means of 3 positions") && text.ends_with("of the 2 that it solved\n"),
        "{text}"
    );
    assert_eq!(last[..4], ["astar", "exact", "1.5", "1.5"]);
}

#[test]
fn moves_and_positions_have_their_json() {
    let sandbox = Sandbox::new();
    let moves = json!([{"move": "7", "distance": 1, "optimal": true}, {"move": "4", "distance": 3, "optimal": false}]);
    let found = &objects(&sandbox, &["moves", "3x3", "123/456/_78"])[0];
    assert_eq!(
        (&found["cost"], &found["goal"], &found["moves"]),
        (&json!(2), &json!("blank-last"), &moves)
    );
    let hardest = "_ 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";
    let stopped = sandbox.run(&["moves", "4x4", hardest, "--node-limit", "100", "--json"]);
    assert_eq!(stopped.exits(3).json()[0]["status"], "gave-up");
    let far = objects(&sandbox, &["positions", "minus-cube", "--distance", "19.."]);
    assert!(far.len() == 18 && far.iter().all(|it| it["cost"] == 19));
}

#[test]
fn show_makes_moves_and_draws_but_never_solves() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.ok(&["show", "minus-cube", CHALLENGE, "--after", SOLUTION]),
        "6 7/2 3/5 _/1 4\n"
    );
    sandbox
        .run(&["show", "3x3", "--after", "8 1"])
        .exits(2)
        .says("move 2 is illegal");
    sandbox.write(
        "odd.toml",
        "name = '<b>'\ndescription = \"a\\u001b&\"\nsize = [3, 1]\nwalls = [[1, 2]]\nhome = 'AB_'",
    );
    let svg = sandbox.ok(&["show", "odd.toml", "--svg", "-"]);
    assert!(
        svg.contains(">&lt;b&gt;</text>") && svg.contains(r"<desc>a\u{1b}&amp;</desc>"),
        "{svg}"
    );
    assert!(sandbox.databases().is_empty());
    assert!(
        sandbox
            .ok(&["play", "odd.toml", "home"])
            .contains("│ A ┃ B │ · │")
    );
}

#[test]
fn no_route_within_a_cost_is_not_no_path() {
    let (sandbox, args) = (
        Sandbox::new(),
        ["solve", "3x3", "123456078", "--all", "--max-cost=1"],
    );
    assert_eq!(sandbox.ok(&args), "no route costs 1 or less\n");
    let found = &objects(&sandbox, &args)[0];
    assert_eq!(
        (&found["status"], &found["lower_bound"]),
        (&json!("over-max-cost"), &json!(2))
    );
}

#[test]
fn giving_up_states_only_what_is_known() {
    let (sandbox, start) = (Sandbox::new(), "14 13 15 7/11 12 9 5/6 _ 2 1/4 8 10 3");
    let run = |args: &[&str]| sandbox.run(&[args, &["--goal=blank-first", "--json"]].concat());
    let route = sandbox.ok(&["solve", "4x4", start, "--goal=blank-first"]);
    for (moves, optimal) in [
        (route.clone(), json!(null)),
        (format!("6 6 {route}"), json!(false)),
    ] {
        let found = &run(&["check", "4x4", start, &moves, "--node-limit=100"])
            .exits(3)
            .json()[0];
        let known = [&found["optimal"], &found["correct"], &found["upper_bound"]];
        assert_eq!(known, [&optimal, &json!(true), &json!(57)]);
    }
    let search = [
        "solve",
        "4x4",
        start,
        "--algorithm=dfbnb",
        "--heuristic=manhattan",
        "--node-limit=2000000",
    ];
    assert!(run(&search).exits(3).json()[0]["upper_bound"].as_u64() >= Some(57));
}
