//! The cases of tests/cases/reading.toml, and one command's JSON as another's input.

use serde::Deserialize;

use crate::common::{Sandbox, read_case};

#[derive(Deserialize)]
struct Cases {
    case: Vec<Case>,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct Case {
    kind: String,
    file: Option<String>,
    command: String,
    text: String,
    prints: Option<Vec<String>>,
    says: String,
    exit: i32,
    may_refuse: bool,
    refused: String,
}

#[test]
fn each_file_is_read_rightly_or_refused() {
    let (sandbox, mut faults) = (Sandbox::new(), String::new());
    for case in toml::from_str::<Cases>(&read_case("reading.toml"))
        .unwrap()
        .case
    {
        let file = format!("./{}", case.file.as_deref().unwrap_or("F.txt"));
        sandbox.write(&file, &case.text);
        let args = case.command.split(' ');
        let run = sandbox.run(&Vec::from_iter(
            args.map(|it| if it == "F" { &file } else { it }),
        ));
        let is_refused = run.code == Some(2) && run.stderr.contains(&case.refused);
        let is_right = run.code == Some(case.exit)
            && (case.exit != 2 || is_refused)
            && case
                .prints
                .is_none_or(|lines| run.stdout.lines().eq(&lines))
            && run.stdout.contains(&case.says);
        let answers_nothing = run.stdout.lines().all(|line| line == "error");
        if !(is_right || case.may_refuse && is_refused && answers_nothing) {
            faults += &format!("{}: {run:?}\n", case.kind);
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn every_command_reads_the_json_that_another_prints() {
    let sandbox = Sandbox::new();
    let start = "123/456/_78";
    for printer in [
        &["distance", "3x3", start][..],
        &["solve", "3x3", start],
        &["solve", "3x3", start, "--count"],
        &["moves", "3x3", start],
        &["estimate", "3x3", start],
        &["check", "3x3", start, "7"],
        &["scramble", "3x3", "--distance", "1"],
        &["positions", "3x3", "--distance", "1"],
    ] {
        let json = sandbox
            .run(&[printer, &["--goal", "123456708", "--json"]].concat())
            .stdout;
        let found = sandbox.run_with_input(&["distance", "3x3"], &json).exits(0);
        assert_eq!(
            found.stdout,
            "1\n".repeat(json.lines().count().max(1)),
            "{printer:?}"
        );
    }
    for puzzle in ["3x3", "marbles", "minus-cube"] {
        let starts = sandbox.ok(&["scramble", puzzle, "-n", "20", "--seed", "1", "--json"]);
        let routes = sandbox
            .run_with_input(&["solve", puzzle, "--json"], starts)
            .stdout;
        let marks = sandbox.run_with_input(&["check", puzzle, "--file", "-"], routes);
        marks.exits(0).says("20 optimal");
    }
}
