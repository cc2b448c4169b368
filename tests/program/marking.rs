//! Marking answers: a student's outputs, and files of routes.

use std::collections::BTreeSet;

use crate::common::Sandbox;
use itertools::Itertools;
use serde_json::json;

const BOARDS: &str = "no time\nno open\nR,R,_\nB,B,_\nG,G,X\nGoal state:\nG,G,_\nB,R,B\n_,R,X";
/// It has the fewest moves, 8, but costs 48 where 41 is possible.
const SHORT: &str = "(2,1):B:(2,3)--(1,1):R:(2,1)--(3,1):G:(1,1)--(2,1):R:(3,1)--(2,2):B:(2,1)--(1,2):R:(2,2)--(3,2):G:(1,2)--(3,1):R:(3,2)";
const DETOUR: &str = "(2,1):B:(2,3)--(2,3):B:(2,1)--";

#[test]
fn each_way_to_be_wrong_is_named() {
    let sandbox = Sandbox::new();
    let apart = BOARDS.replace("B,R,B", "B,B,B");
    let (detour, cut) = (format!("{DETOUR}{SHORT}"), &SHORT[..13]);
    for (algorithm, boards, path, cost, code, words) in [
        ("BFS", BOARDS, SHORT, "48", 0, "optimal: the fewest moves"),
        (
            "A*",
            BOARDS,
            SHORT,
            "48",
            0,
            "not optimal: the least cost is 41",
        ),
        (
            "DFID",
            BOARDS,
            &detour,
            "50",
            0,
            "fewest moves are 8\nmove 2 ((2,3):B:(2,1)) loses 2 moves",
        ),
        (
            "BFS",
            BOARDS,
            SHORT,
            "41",
            1,
            "claims 41, but the moves cost 48",
        ),
        ("BFS", BOARDS, cut, "1", 1, "does not reach the goal"),
        ("BFS", BOARDS, &SHORT[15..], "47", 1, "move 1 is illegal"),
        ("IDA*", BOARDS, "no path", "inf", 1, "wrong: there is one"),
        ("BFS", &apart, "no path", "inf", 0, "right: there is none"),
        (
            "BFS",
            &apart,
            "No path.",
            "0",
            1,
            "claims 0, but no path costs inf",
        ),
        ("BFS", &apart, SHORT, "48", 1, "no moves can reach the goal"),
    ] {
        sandbox.write("input.txt", format!("{algorithm}\n{boards}"));
        sandbox.write(
            "output.txt",
            format!("{path}\r\nNum: 5\r\nCost: {cost}\r\n1.0E-3 seconds"),
        );
        let check = ["check", "marbles", "input.txt", "output.txt"];
        let text = sandbox.run(&check).exits(code).stdout;
        assert!(text.contains(words), "{text}");
        let verdict = &sandbox
            .run(&[&check[..], &["--json"]].concat())
            .exits(code)
            .json()[0];
        assert_eq!(verdict["claimed_cost"], json!(cost.parse::<u64>().ok()));
        assert_eq!(verdict["correct"], code == 0);
    }
    sandbox.write("input.txt", format!("BSF\n{BOARDS}"));
    sandbox
        .run(&["check", "marbles", "input.txt", "output.txt"])
        .exits(2)
        .says("did you mean BFS");
}

#[test]
fn a_folder_of_exercises_is_made_solved_and_marked() {
    let sandbox = Sandbox::new();
    let make = |seed| {
        sandbox.run(&[
            "scramble",
            "marbles",
            "--course",
            "ex",
            "-n",
            "10",
            "--distance",
            "17",
            "--seed",
            seed,
        ])
    };
    make("1").exits(0);
    make("1").exits(0);
    make("2").exits(2).says("holds another exercise");
    let names = Vec::from_iter((1..=10).map(|it| format!("ex/input-{it:03}.txt")));
    assert_eq!(
        BTreeSet::from_iter(names.iter().map(|it| sandbox.read(it))).len(),
        10
    );
    for input in &names {
        assert_eq!(sandbox.ok(&["distance", "marbles", input]), "17\n");
        sandbox.ok(&["run", input, "--output", &input.replace("input", "output")]);
    }
    sandbox
        .run(&["check", "marbles", "ex"])
        .exits(0)
        .says("10 optimal, 0 not optimal, 0 wrong");
    sandbox.write("ex/output-002.txt", "no path\nNum: 1\nCost: inf");
    sandbox.write("ex/output-003.txt", "Exception in thread main");
    std::fs::remove_file(sandbox.path().join("ex/output-004.txt")).unwrap();
    let marked = sandbox
        .run(&["check", "marbles", "ex", "--json"])
        .exits(1)
        .says("7 optimal, 0 not optimal, 1 wrong, 2 unreadable");
    let wrong = marked
        .json()
        .into_iter()
        .filter(|it| it["correct"] == false);
    assert!(
        wrong
            .map(|it| it["output"].clone())
            .eq((2..=4).map(|it| json!(format!("output-00{it}.txt"))))
    );
}

#[test]
fn a_file_of_routes_gets_a_verdict_for_each_line() {
    let lines = "123456078\t7 8\nnonsense\t7\n123456078\tRR\n123456078\t7 5 5 8\nhome\n123456078\t7 q\n213456780\tno path\n\"1,2,3,4,5,6,0,7,8\"\t\"7\"\n1;2;3;4;5;6;0;7;8\tR2\n";
    let sandbox = Sandbox::new();
    let run = sandbox.run_with_input(&["check", "3x3", "--file", "-"], lines);
    let run = run
        .exits(1)
        .says("5 optimal, 1 not optimal, 1 wrong, 2 unreadable")
        .says("line 2")
        .says("line 6: move 2: unknown piece \"q\"");
    let ends = [
        "optimal",
        "error",
        "read as blank-direction",
        "8 is better",
        "optimal",
        "7, 8",
        "there is none",
        "is 2",
        "read as blank-direction",
    ];
    assert_eq!(run.stdout.lines().count(), ends.len());
    assert!(
        run.stdout
            .lines()
            .zip(ends)
            .all(|(line, end)| line.ends_with(end)),
        "{}",
        run.stdout
    );
    let verdicts = sandbox
        .run_with_input(&["check", "3x3", "--file", "-", "--json"], lines)
        .json();
    let optimal = verdicts.iter().positions(|it| it["optimal"] == true);
    assert!(optimal.eq([0, 2, 4, 6, 8]));
}

#[test]
fn a_word_that_is_no_move_gets_a_verdict_that_names_it() {
    let run = Sandbox::new().run(&["check", "3x3", "123/456/_78", "7 oops", "--json"]);
    let verdict = &run.exits(2).json()[0];
    assert_eq!(
        (&verdict["legal"], &verdict["first_mistake"]),
        (&json!(false), &json!(2))
    );
    assert!(verdict["reason"].as_str().unwrap().contains("\"oops\""));
}

#[test]
fn a_class_is_marked_into_one_sheet() {
    let sandbox = Sandbox::new();
    sandbox.ok(&[
        "scramble",
        "marbles",
        "--course",
        "set",
        "-n",
        "5",
        "--no-path",
        "2",
        "--seed",
        "3",
        "--distance",
        "9",
    ]);
    let answers =
        [1, 2, 3, 4, 5].map(|it| sandbox.ok(&["run", &format!("set/input-00{it}.txt"), "-o", "-"]));
    assert_eq!(
        answers
            .iter()
            .filter(|it| it.starts_with("no path"))
            .count(),
        2
    );
    let without = |word: &'static str| {
        move |text: &str| {
            Some(Vec::from_iter(text.lines().filter(|it| !it.starts_with(word))).join("\n"))
        }
    };
    type Student<'a> = (&'a str, &'a dyn Fn(&str) -> Option<String>);
    let students: [Student; 5] = [
        ("Lee, Ada", &|text| Some(text.into())),
        ("=cmd", &without("Num")),
        ("007", &without("Cost")),
        ("Noor", &|_| Some("no path\nNum: 1\nCost: inf".into())),
        ("12345", &|text| {
            text.starts_with("no path").then(|| "???".into())
        }),
    ];
    for (name, change) in students {
        std::fs::create_dir_all(sandbox.path().join("class").join(name)).unwrap();
        for (number, text) in (1..)
            .zip(&answers)
            .filter_map(|it| Some((it.0, change(it.1)?)))
        {
            sandbox.write(&format!("class/{name}/output-00{number}.txt"), text);
        }
    }
    sandbox
        .run(&["check", "marbles", "set", "class", "--csv", "marks.csv"])
        .exits(1)
        .says("5 students")
        .says("3 missing");
    let rows = [
        "student,optimal,not_optimal,incomplete,wrong,missing",
        "'007,0,0,5,0,0",
        "12345,0,0,0,2,3",
        "'=cmd,0,0,5,0,0",
        "\"Lee, Ada\",5,0,0,0,0",
        "Noor,2,0,0,3,0",
    ];
    assert_eq!(Vec::from_iter(sandbox.read("marks.csv").lines()), rows);
    let alone = sandbox
        .run(&[
            "check",
            "marbles",
            "set/input-001.txt",
            "class/=cmd/output-001.txt",
        ])
        .exits(1);
    assert!(alone.stdout.contains("incomplete: there is no Num: line"));
    sandbox
        .run(&[
            "check",
            "marbles",
            "set",
            "class",
            "--csv",
            "set/input-001.txt",
        ])
        .exits(2)
        .says("overwrite");
}

#[test]
fn outputs_are_found_as_students_hand_them_in() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "set/input1.txt",
        "BFS\nno time\nno open\nR__/___/___\nGoal:\n___/_R_/___",
    );
    sandbox.write("set/input1.txt~", "an older one");
    let output = "(1,1):R:(1,2)--(1,2):R:(2,2)\nNum: 9\nCost: 20";
    for path in [
        "May 5/OUTPUT1.TXT",
        "TRUE/week1/output1.txt",
        "May/output1.txt",
        "Mark 2/output1.txt",
    ] {
        sandbox.write(&format!("class/{path}"), output);
    }
    let sheet = sandbox.ok(&["check", "marbles", "set", "class", "--csv", "-"]);
    let rows = [
        "Mark 2,1,0,0,0,0",
        "May,1,0,0,0,0",
        "'May 5,1,0,0,0,0",
        "'TRUE,1,0,0,0,0",
    ];
    assert_eq!(Vec::from_iter(sheet.lines().skip(1)), rows);
    assert!(
        sandbox
            .ok(&[
                "check",
                "marbles",
                "set",
                "class/May 5",
                "--node-limit",
                "1"
            ])
            .contains("optimal: the fewest moves")
    );
    sandbox
        .run(&["check", "marbles", "set", "class"])
        .exits(2)
        .says("add --csv");
}
