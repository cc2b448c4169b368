//! The course's input.txt.

use slidebase::{Exercise, Result};

const INPUT: &str =
    "BFS\nwith time\nno open\nR,R,_\nB,B,_\nG,G,X\nGoal state:\nG,R,R\nB,B,_\n_,G,X";

fn parse(text: &str) -> Result<String> {
    Exercise::parse(text, "input.txt").map(|exercise| format!("{exercise:?}"))
}

#[test]
fn untidy_files_read_as_the_clean_one() {
    let clean = parse(INPUT).unwrap();
    assert!(clean.contains("Bfs, with_time: true, with_open: false"));
    for text in [
        INPUT.to_lowercase().replace('\n', ",\u{200F}\r\n\r\n"),
        INPUT.replace(',', ";\t").replace(':', ""),
        INPUT.replace("with time\nno open", "NO\u{A0}OPEN\nwith  time"),
        INPUT.replace("\nG,R,R\nB,B,_\n", " GRR/BB_/"),
        format!("תרגיל 1\n{INPUT}\nExpected:\n(1,1):R:(1,3)\nCost: 13\n13\n"),
    ] {
        assert_eq!(parse(&text).unwrap(), clean, "{text}");
    }
}

#[test]
fn ambiguous_files_name_the_line_and_the_cause() {
    for (old, new, message) in [
        ("BFS", "BFS\nA*", "line 2: a second algorithm line"),
        ("BFS", "BSF", "found \"BSF\"; did you mean BFS?"),
        ("with time\n", "", "line 3: expected the time line"),
        ("no open", "no opne", "line 3: expected the open line"),
        (
            "R,R,_\nB,B,_",
            "R,R,_\nB,B,_,G",
            "line 5: expected 3 cells, found 4 (\"B,B,_,G\")",
        ),
        ("R,R,_", "Y,Y,_", "line 4: unknown piece \"Y\""),
        ("G,G,X\n", "", "line 5: expected 3 rows, found 2"),
        ("G,G,X", "G,G,X\n_,_,_", "line 7: expected \"Goal state:\""),
        (
            "_,G,X",
            "_,G,X\n_,_,_",
            "line 11: the goal has a fourth row",
        ),
        ("_,G,X", "?,G,X", "line 10: ? cannot stand here"),
        (INPUT, "", "line 1: expected the algorithm line"),
    ] {
        let error = parse(&INPUT.replace(old, new)).unwrap_err().to_string();
        assert!(
            error.starts_with("input.txt line") && error.contains(message),
            "{error}"
        );
    }
}
