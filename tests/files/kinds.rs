//! Files in the forms that reports, courses and judges use.

use crate::common::{Run, Sandbox, case};

/// Runs a command whose arguments are parted by `|`, with `F` for the file.
fn run(sandbox: &Sandbox, file: &str, command: &str) -> Run {
    let path = case(&format!("files/{file}"));
    let args = command
        .split('|')
        .map(|it| if it == "F" { &path } else { it });
    sandbox.run(&Vec::from_iter(args))
}

#[test]
fn each_kind_of_file_of_positions_is_read_or_explained() {
    let sandbox = Sandbox::new();
    for (file, options, code, answers, note) in [
        ("x-blank-no-path.txt", "3x3", 0, "12", ""),
        ("x-blank-refused.txt", "3x3", 0, "11", ""),
        ("blank-symbol.txt", "4x4", 0, "9", ""),
        (
            "blank-left-out.txt",
            "3x3",
            2,
            "error",
            "blank seems to be missing",
        ),
        ("other-separators.txt", "3x3", 0, "12", ""),
        ("python-prints.txt", "3x3", 0, "12", ""),
        ("hex-board.txt", "4x4", 0, "11", ""),
        ("several-boards.txt", "4x4", 0, "4 11", ""),
        (
            "id-column.txt",
            "4x4|--goal|blank-first|--columns|2-17",
            0,
            "9 12 10",
            "",
        ),
        (
            "id-column.txt",
            "4x4",
            2,
            "error error error",
            "use --columns 2-17",
        ),
        ("csv-numeric-header.csv", "3x3|--header", 0, "5 8 10", ""),
        (
            "csv-numeric-header.csv",
            "3x3",
            2,
            "error 5 8 10",
            "--header or --no-header",
        ),
        (
            "spreadsheet-error.csv",
            "3x3",
            2,
            "31 error 2",
            "error \"#REF!\"",
        ),
        ("rows-by-columns-refused.txt", "2x3", 2, "error", "3x2"),
        (
            "rows-by-columns-flat.txt",
            "2x3",
            0,
            "9",
            "2 wide and 3 high",
        ),
        (
            "rows-by-columns-flat.txt",
            "3x2",
            0,
            "7",
            "3 wide and 2 high",
        ),
    ] {
        let found = run(&sandbox, file, &format!("distance|{options}|-f|F"));
        let found = found.exits(code).says(note).stdout;
        assert_eq!(found.trim().replace('\n', " "), answers, "{file}");
    }
}

#[test]
fn a_summary_names_the_goal_and_two_positions_are_two_starts() {
    let sandbox = Sandbox::new();
    let solve = |file| run(&sandbox, file, "solve|3x3|-f|F").exits(0);
    solve("default-goal-unnamed.txt").says("goal blank-last (1 2 3/4 5 6/7 8 _), board 3 wide");
    for file in ["start-goal-two-lines.txt", "start-goal-boards.txt"] {
        assert_eq!(
            solve(file).says("2 positions with").stdout.lines().count(),
            2
        );
    }
}

#[test]
fn a_file_serves_as_a_position_or_a_goal() {
    let sandbox = Sandbox::new();
    for command in ["distance|3x3|F", "distance|3x3|home|--goal|F"] {
        assert_eq!(
            run(&sandbox, "file-as-position.txt", command).stdout,
            "10\n"
        );
    }
    run(&sandbox, "file-as-position.txt", "distance|F")
        .exits(2)
        .says("put 3x3 before it");
    run(&sandbox, "start-goal-boards.txt", "distance|3x3|F")
        .exits(2)
        .says("line 5: a second board");
    run(&sandbox, "missing.txt", "distance|3x3|F")
        .exits(2)
        .says("cannot read");
    sandbox.write(
        "input.txt",
        "A*\nno time\nno open\nR,R,_\nB,B,_\nG,G,X\nGoal state:\nG,R,R\nB,B,_\n_,G,X",
    );
    assert_eq!(sandbox.ok(&["distance", "marbles", "input.txt"]), "13\n");
}

#[test]
fn each_kind_of_file_of_moves_is_read() {
    let sandbox = Sandbox::new();
    let marbles = "check|marbles|GR_/GB_/BRX -> G__/GRB/BRX|F";
    for (file, command, code, output) in [
        (
            "scramble-as-moves.txt",
            "show|4x4|--after|F|--notation|tile-direction",
            0,
            "1 2 3 4/_ 5 7 8/9 6 14 12/13 11 10 15\n",
        ),
        (
            "check-move-files.txt",
            "check|4x4|2 0 3 4/1 6 7 8/5 10 11 12/9 13 14 15|F",
            0,
            "7 moves, cost 7\noptimal\n",
        ),
        ("check-output-txt.txt", marbles, 0, "cost 11\noptimal\n"),
        (
            "check-ignores-cost-line.txt",
            marbles,
            1,
            "it claims 2, but the moves cost 11\n",
        ),
    ] {
        let found = run(&sandbox, file, command).exits(code).stdout;
        assert!(found.ends_with(output), "{file}: {found}");
    }
}
