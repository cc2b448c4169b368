//! `slidebase run`: input.txt to output.txt.

use crate::common::{Sandbox, read_case};

const ALGORITHMS: [&str; 5] = ["BFS", "DFID", "A*", "IDA*", "DFBnB"];
const START: &str = "RR_/BB_/GGX";
const GOAL: &str = "GRR/BB_/_GX";
const ANSWER: &str = "(1,1):R:(1,3)--(3,1):G:(1,1)\nNum: 10\nCost: 13";

fn input(algorithm: &str, start: &str, goal: &str) -> String {
    let rows = |board: &str| {
        let row = |row: &str| Vec::from_iter(row.chars().map(String::from)).join(",");
        Vec::from_iter(board.split('/').map(row)).join("\n")
    };
    let (start, goal) = (rows(start), rows(goal));
    format!("{algorithm}\nno time\nno open\n{start}\nGoal state:\n{goal}")
}

/// The output.txt that this input.txt gives.
#[track_caller]
fn output(sandbox: &Sandbox, input: impl AsRef<[u8]>, options: &[&str]) -> String {
    sandbox.write("input.txt", input);
    assert_eq!(sandbox.ok(&[&["run"], options].concat()), "");
    sandbox.read("output.txt")
}

fn known_answers() -> Vec<[String; 7]> {
    let row = |line: &str| Vec::from_iter(line.split('\t').map(String::from)).try_into();
    let text = read_case("marbles.tsv");
    text.lines()
        .skip(1)
        .map(|line| row(line).unwrap())
        .collect()
}

/// Plays a path by the course's rules, with none of the crate's code: its end and its cost.
fn replay(start: &str, path: &str) -> (String, u32) {
    let (mut board, mut cost) = (start.as_bytes().to_vec(), 0);
    for step in path.split_terminator("--").map(str::as_bytes) {
        let cell = |at: usize| usize::from((step[at] - b'1') * 4 + step[at + 2] - b'1');
        let (from, marble, to) = (cell(1), step[6], cell(9));
        assert!((from / 4 == to / 4) != (from % 4 == to % 4), "{path}");
        assert_eq!((board[from], board[to]), (marble, b'_'), "{path}");
        board.swap(from, to);
        cost += match marble {
            b'R' => 10,
            b'G' => 3,
            _ => 1,
        };
    }
    (String::from_utf8(board).unwrap(), cost)
}

#[test]
fn bfs_and_dfid_match_the_known_output_byte_for_byte() {
    let sandbox = Sandbox::new();
    for [start, goal, _, cost, bfs, dfid, path] in known_answers() {
        for (algorithm, nodes) in [("BFS", bfs), ("DFID", dfid)] {
            let found = output(&sandbox, input(algorithm, &start, &goal), &[]);
            assert_eq!(found, format!("{path}\nNum: {nodes}\nCost: {cost}"));
        }
    }
}

fn informed_searches_are_cheapest(options: &[&str]) {
    let sandbox = Sandbox::new();
    for [start, goal, cheapest, ..] in known_answers() {
        for algorithm in &ALGORITHMS[2..] {
            let found = output(&sandbox, input(algorithm, &start, &goal), options);
            let (end, cost) = replay(&start, found.lines().next().unwrap());
            assert_eq!((&end, &cost.to_string()), (&goal, &cheapest), "{algorithm}");
            assert!(found.ends_with(&format!("\nCost: {cheapest}")));
        }
    }
}

#[test]
fn the_database_gives_the_cheapest_path() {
    informed_searches_are_cheapest(&[]);
}

#[test]
fn patterns_give_the_cheapest_path() {
    informed_searches_are_cheapest(&["--heuristic", "patterns"]);
}

#[test]
fn manhattan_gives_the_cheapest_path() {
    informed_searches_are_cheapest(&["--heuristic", "manhattan"]);
}

#[test]
fn no_heuristic_gives_the_cheapest_path() {
    informed_searches_are_cheapest(&["--heuristic", "none"]);
}

#[test]
fn a_start_that_is_the_goal_needs_no_moves() {
    let sandbox = Sandbox::new();
    for algorithm in ALGORITHMS {
        for board in [START, "___/___/___", "XXX/XXX/XXX", "RRR/GGG/BBB"] {
            let found = output(&sandbox, input(algorithm, board, board), &[]);
            assert_eq!(found, "\nNum: 0\nCost: 0");
        }
    }
}

#[test]
fn only_bfs_searches_where_there_is_no_path() {
    let sandbox = Sandbox::new();
    // From either start, one marble has two cells to go to, and one new move from each of them.
    for (start, goal, cause) in [
        ("R__/XXX/XXX", "B__/XXX/XXX", "pieces differ"),
        ("R__/XXX/XXX", "XXX/R__/XXX", "blocked cells differ"),
        ("RXX/_XX/_XX", "RXX/_XX/RXX", "pieces differ"),
    ] {
        for algorithm in ALGORITHMS {
            sandbox.write("input.txt", input(algorithm, start, goal));
            sandbox.run(&["run"]).exits(0).says(cause);
            let nodes = if algorithm == "BFS" { 4 } else { 0 };
            let expected = format!("no path\nNum: {nodes}\nCost: inf");
            assert_eq!(sandbox.read("output.txt"), expected);
        }
    }
    // A wall of blocked cells parts the two marbles.
    for algorithm in ALGORITHMS {
        let found = output(
            &sandbox,
            input(algorithm, "R_X/XXB/XX_", "B_X/XXR/XX_"),
            &[],
        );
        assert!(found.starts_with("no path\n") && found.ends_with("\nCost: inf"));
        assert_eq!(found.contains("Num: 0\n"), algorithm != "BFS");
    }
}

#[test]
fn a_start_with_no_moves_has_no_path() {
    let sandbox = Sandbox::new();
    for algorithm in ALGORITHMS {
        for (start, goal) in [
            ("RXX/X_X/XXX", "BXX/X_X/XXX"),
            ("RXX/X_X/XXX", "_XX/XRX/XXX"),
            ("___/___/___", "R__/___/___"),
            ("RRR/GGG/BBB", "GGG/RRR/BBB"),
        ] {
            let found = output(&sandbox, input(algorithm, start, goal), &[]);
            assert_eq!(found, "no path\nNum: 0\nCost: inf");
        }
    }
}

#[test]
fn with_time_adds_the_seconds() {
    let timed = input("BFS", START, GOAL).replace("no time", "with time");
    let found = output(&Sandbox::new(), timed, &[]);
    let (answer, time) = found.rsplit_once('\n').unwrap();
    assert_eq!(answer, ANSWER);
    time.strip_suffix(" seconds")
        .unwrap()
        .parse::<f64>()
        .unwrap();
}

#[test]
fn with_open_prints_the_lists_and_changes_nothing_else() {
    let sandbox = Sandbox::new();
    for algorithm in ALGORITHMS {
        let quiet = input(algorithm, START, GOAL);
        let expected = output(&sandbox, &quiet, &[]);
        sandbox.write("input.txt", quiet.replace("no open", "with open"));
        let lists = sandbox.ok(&["run"]);
        assert!(lists.starts_with(&format!("open list 1 (1 board)\n  {START}\n")));
        assert!(lists.contains("open list 2"), "{algorithm}: {lists}");
        assert_eq!(sandbox.read("output.txt"), expected);
    }
}

#[test]
fn files_from_other_editors_read_the_same() {
    let (sandbox, clean) = (Sandbox::new(), input("BFS", START, GOAL));
    let utf16 = format!("\u{feff}{clean}");
    let utf16: Vec<u8> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(output(&sandbox, utf16, &[]), ANSWER);
    for text in [
        format!("\u{feff}{}\r\n", clean.replace('\n', "\r\n")),
        format!("Exercise 1\n\n{clean}\n\nthe cost should be 13"),
        clean.replace('\n', "\u{200f}\n\n").replace(':', ""),
        clean.replace(',', ";\u{a0}").to_lowercase(),
        clean.replace(',', "\t"),
        clean.replace('\n', ",\n"),
    ] {
        assert_eq!(output(&sandbox, text, &[]), ANSWER);
    }
}

#[test]
fn input_and_output_can_be_named() {
    let (sandbox, task) = (Sandbox::new(), input("BFS", START, GOAL));
    sandbox.write("task.txt", &task);
    sandbox.ok(&["run", "task.txt", "--output", "answer.txt"]);
    assert_eq!(sandbox.read("answer.txt"), ANSWER);
    let piped = sandbox.run_with_input(&["run", "-", "--output", "-"], task);
    assert_eq!(piped.exits(0).stdout, ANSWER);
    assert!(!sandbox.path().join("output.txt").exists());
    let onto_itself = sandbox.run(&["run", "task.txt", "--output", "./task.txt"]);
    onto_itself.exits(2).says("task.txt");
}

#[test]
fn a_failure_leaves_the_old_output() {
    let sandbox = Sandbox::new();
    sandbox.write("output.txt", "old");
    sandbox.run(&["run"]).exits(2).says("input.txt");
    sandbox.write("input.txt", input("BFS", "RR_/BB_G/GGX", GOAL));
    sandbox.run(&["run"]).exits(2).says("input.txt line 5");
    for algorithm in ALGORITHMS {
        sandbox.write("input.txt", input(algorithm, "GBR/_G_/RBX", "_RR/BB_/GGX"));
        let run = sandbox.run(&["run", "--node-limit", "5"]);
        run.exits(3).says("gave up: at least");
    }
    assert_eq!(sandbox.read("output.txt"), "old");
}

#[cfg(unix)]
#[test]
fn a_linked_output_stays_a_link() {
    let sandbox = Sandbox::new();
    sandbox.write("kept.txt", "old");
    std::os::unix::fs::symlink("kept.txt", sandbox.path().join("output.txt")).unwrap();
    output(&sandbox, input("BFS", START, GOAL), &[]);
    assert_eq!(sandbox.read("kept.txt"), ANSWER);
}

/// BFS as the course describes it, with none of the crate's code: its path and its `Num`.
fn plain_bfs(start: &str, goal: &str, order: &str, by_blank: bool) -> (String, usize) {
    let [start, goal] = [start, goal].map(|board| board.replace('/', "").into_bytes());
    let shifted = |cell: usize, (down, right)| (cell / 3 + down) % 3 * 3 + (cell + right) % 3;
    let shift = |letter| [(2, 0), (1, 0), (0, 2), (0, 1)]["UDLR".find(letter).unwrap()];
    let slides = (0..9).flat_map(|cell| {
        order
            .chars()
            .map(shift)
            .map(move |(down, right)| match by_blank {
                true => (shifted(cell, (3 - down, 3 - right)), cell),
                false => (cell, shifted(cell, (down, right))),
            })
    });
    let (mut seen, mut count) = (std::collections::HashSet::from([start.clone()]), 0);
    let mut queue = std::collections::VecDeque::from([(start, Vec::<String>::new(), (9, 9))]);
    loop {
        let (board, path, last) = queue.pop_front().unwrap();
        for (from, to) in slides.clone() {
            if board[to] != b'_' || b"_X".contains(&board[from]) || (to, from) == last {
                continue;
            }
            let (mut next, mut path) = (board.clone(), path.clone());
            let [left, entered] = [from, to].map(|it| format!("({},{})", it / 3 + 1, it % 3 + 1));
            path.push(format!("{left}:{}:{entered}", char::from(board[from])));
            next.swap(from, to);
            count += 1;
            if next == goal {
                return (path.join("--"), count);
            } else if seen.insert(next.clone()) {
                queue.push_back((next, path, (from, to)));
            }
        }
    }
}

#[test]
fn any_order_of_moves_gives_that_programs_path_and_count() {
    let sandbox = Sandbox::new();
    let orders = ["UDRL", "LURD", "RDLU", "DULR", "LRUD"].into_iter().cycle();
    for (number, ([start, goal, ..], order)) in
        known_answers().into_iter().zip(orders).take(20).enumerate()
    {
        let by = ["piece", "blank"][number % 2];
        let found = output(
            &sandbox,
            input("BFS", &start, &goal),
            &["--order", order, "--by", by],
        );
        let (path, count) = plain_bfs(&start, &goal, order, by == "blank");
        assert!(
            found.starts_with(&format!("{path}\nNum: {count}\n")),
            "{order} by {by}: {found}"
        );
    }
    sandbox
        .run(&["run", "--order", "UDRR"])
        .exits(2)
        .says("each once");
}

#[test]
fn open_lists_can_show_g_h_and_f() {
    let sandbox = Sandbox::new();
    for algorithm in ALGORITHMS {
        sandbox.write(
            "input.txt",
            input(algorithm, START, GOAL).replace("no open", "with open"),
        );
        let lists = sandbox.ok(&["run", "--scores"]);
        let estimate = if ALGORITHMS[..2].contains(&algorithm) {
            ""
        } else {
            " h=3 f=13"
        };
        assert!(
            lists.contains(&format!("  _RR/BB_/GGX  g=10{estimate}\n")),
            "{algorithm}: {lists}"
        );
    }
}
