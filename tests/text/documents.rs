//! Random files and answers, written from known content. Each is read as exactly that content; one
//! with something ambiguous in it may be refused instead.

use fastrand::Rng;
use itertools::Itertools;
use slidebase::reading::{BatchFormat, Columns};
use slidebase::{Move, Notation, Position, Puzzle, QueryReader};

const PUZZLES: [&str; 6] = ["3x3", "4x4", "marbles", "minus-cube", "2x3", "5x2"];
const TITLES: [&str; 9] = [
    "Puzzle {}",
    "Test {} of 30 (2024)",
    "Board B{}:",
    "{}.",
    "Level {} - very hard",
    "=== Case {} ===",
    "Saved on 2026-01-05 at 10:30",
    "תרגיל {}",
    "**Weekend special**",
];
const LABELS: [&str; 5] = ["Board {}: ", "{}. ", "{}) ", "p{} = ", "Anna's: "];
const NOTES: [&str; 6] = [
    "",
    "# Goal: 1 2 3",
    "Cost: 13",
    "Time: 0.25 s",
    "-----",
    "Moves: 31",
];
const GOALS: [&str; 5] = ["Goal:", "Goal state:", "TARGET =", "->", "Final position:"];
const DOUBTS: [&str; 5] = [
    "Goal distance 3",
    "Expected:",
    "End of part A",
    "Target practice",
    "To",
];

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

fn walk(rng: &mut Rng, puzzle: &Puzzle, mut at: Position, length: usize) -> (Position, Vec<Move>) {
    let moves = (0..length).map(|_| {
        let step = pick(rng, &puzzle.moves(&at).collect_vec());
        at = at.after(step);
        step
    });
    let moves = moves.collect();
    (at, moves)
}

fn position(rng: &mut Rng, puzzle: &Puzzle) -> Position {
    walk(rng, puzzle, puzzle.home(), 60).0
}

fn written(rng: &mut Rng, puzzle: &Puzzle, position: &Position, is_one_line: bool) -> String {
    let (blank, gap) = (pick(rng, &["_", "0"]), pick(rng, &[" ", ", ", "\t", "  "]));
    let names = position
        .pieces()
        .iter()
        .map(|&it| puzzle.piece_name(it).replace('_', blank));
    let names = names.collect_vec();
    let mut rows = names.chunks(puzzle.grid().unwrap().size()[0]);
    match (is_one_line, rng.u8(..3)) {
        (true, 0) => rows.map(|row| row.join(gap)).join("/"),
        (true, 1) => format!("[{}]", names.join(", ")),
        (true, _) => puzzle.format_position(position),
        (_, 0) => rows.map(|row| row.join(gap)).join("\n"),
        (_, 1) => format!("[[{}]]", rows.map(|row| row.join(" ")).join("]\n [")),
        _ => rows
            .by_ref()
            .map(|row| format!("| {} |", row.join(" | ")))
            .join("\n+---+---+\n"),
    }
}

/// Each start and the name of its goal, or none if anything is refused.
fn read(
    puzzle: &Puzzle,
    text: &str,
    format: BatchFormat,
) -> Result<Vec<(Position, String)>, String> {
    let mut reader = QueryReader::with_format(puzzle, text.as_bytes(), "in", format).unwrap();
    let lines = std::iter::from_fn(|| reader.next_line().unwrap());
    let queries = lines.map(|line| {
        let query = line.query?;
        let goal = query.goal_or(&puzzle.goal_of(&puzzle.home())?)?;
        Ok((*query.start(), goal.name().to_owned() + &line.text))
    });
    queries
        .collect::<slidebase::Result<_>>()
        .map_err(|it| it.to_string())
}

fn each_case(mut test: impl FnMut(&mut Rng, &Puzzle)) {
    let scale: u64 = std::env::var("SLIDEBASE_TEST_SCALE").map_or(1, |it| it.parse().unwrap());
    let puzzles = PUZZLES.map(|name| Puzzle::built_in(name).unwrap());
    for seed in 0..1200 * scale {
        test(
            &mut Rng::with_seed(seed),
            &puzzles[seed as usize % puzzles.len()],
        );
    }
}

#[test]
fn documents_are_read_as_written() {
    each_case(|rng, puzzle| {
        let (mut text, mut content, mut is_ambiguous) = (String::new(), Vec::new(), false);
        let labels_starts = rng.u8(..4) == 0;
        for number in 1..=rng.u8(1..5) {
            let (start, mut goal) = (position(rng, puzzle), puzzle.home());
            let numbered = |it: &str| it.replace("{}", &number.to_string());
            match rng.u8(..12) {
                0 => {
                    is_ambiguous = true;
                    text += &format!("\n{}\n", pick(rng, &DOUBTS));
                }
                1..7 => text += &format!("\n{}\n", numbered(pick(rng, &TITLES))),
                _ => {}
            }
            match rng.u8(..3) {
                _ if labels_starts => text += pick(rng, &["Start:\n", "Initial state: "]),
                0 => text += &numbered(pick(rng, &LABELS)),
                _ => {}
            }
            let is_one_line = rng.bool();
            text += &written(rng, puzzle, &start, is_one_line);
            if rng.u8(..3) == 0 {
                goal = position(rng, puzzle);
                let (label, gap, is_one_line) =
                    (pick(rng, &GOALS), pick(rng, &[" ", "\n"]), rng.bool());
                text += &format!("\n{label}{gap}{}", written(rng, puzzle, &goal, is_one_line));
            }
            text += &format!("\n{}\n", pick(rng, &NOTES));
            content.push((start, puzzle.format_position(&goal)));
        }
        let text = text.replace('\n', pick(rng, &["\n", "\r\n"]));
        let found = read(puzzle, &text, BatchFormat::default());
        assert!(
            found.as_ref().map_or(is_ambiguous, |it| *it == content),
            "{text}\n{found:?}"
        );
    });
}

#[test]
fn tables_are_read_as_written() {
    each_case(|rng, puzzle| {
        let mark = pick(rng, &[",", ";", "\t", "|"]);
        let mut names = ["id", "Board", "end", "answer", "note"];
        rng.shuffle(&mut names);
        let title = pick(rng, &["", "Board list\n", "# saved\n", "Monday, hard\n\n"]);
        let (mut text, mut content) = (format!("{title}{}\n", names.join(mark)), Vec::new());
        let mut objects = Vec::new();
        for number in 1..=rng.u8(1..5) {
            let [start, goal, other] = [(); 3].map(|()| position(rng, puzzle));
            let other = puzzle.format_position(&other);
            let notes = [
                format!("best; {other}"),
                format!("a,{other}|b"),
                format!("\"so\"\n9{mark}{other}\n# x"),
                String::new(),
            ];
            let cells = names.map(|name| {
                let is_one_line = rng.bool();
                match name {
                    "id" => format!("{}{number}", pick(rng, &["", "#", "p"])),
                    "Board" => written(rng, puzzle, &start, is_one_line),
                    "end" => written(rng, puzzle, &goal, is_one_line),
                    "answer" => "7, 8".into(),
                    _ => notes[rng.usize(..4)].clone(),
                }
            });
            let quoted = |cell: &String| match cell.contains(['"', '\n']) || cell.contains(mark) {
                true => format!("\"{}\"", cell.replace('"', "\"\"")),
                false => cell.clone(),
            };
            text += &(cells.iter().map(quoted).join(mark) + "\n");
            objects.push(serde_json::Value::from_iter(names.into_iter().zip(cells)));
            content.push((start, puzzle.format_position(&goal) + "7, 8"));
        }
        let (mut format, by_name) = (BatchFormat::default(), rng.bool());
        let column = |name: &str| {
            let number = 1 + names
                .iter()
                .position(|it| it.eq_ignore_ascii_case(name))
                .unwrap();
            Some(if by_name {
                Columns::Named(name.into())
            } else {
                Columns::Numbered(number..=number)
            })
        };
        (format.columns, format.goal_columns) = (column("board"), column("end"));
        (format.moves, format.moves_columns) = (true, column("answer"));
        format.header = (!by_name).then_some(true);
        let json = [
            objects.iter().join("\n"),
            serde_json::to_string_pretty(&objects).unwrap(),
        ];
        for text in [text].iter().chain(json.iter().filter(|_| by_name)) {
            assert_eq!(
                read(puzzle, text, format.clone()),
                Ok(content.clone()),
                "{text}"
            );
        }
    });
}

#[test]
fn answers_are_read_as_written() {
    each_case(|rng, puzzle| {
        let (start, length) = (position(rng, puzzle), rng.usize(2..9));
        let moves = walk(rng, puzzle, start, length).1;
        let suits = Notation::ALL
            .iter()
            .filter(|it| it.check(puzzle, &start).is_ok());
        let notation = *pick(rng, &suits.collect_vec());
        let spellings = [
            ["U", "D", "L", "R"],
            ["up", "Down", "LEFT", "right"],
            ["↑", "↓", "←", "→"],
        ];
        let is_flat = puzzle.grid().unwrap().is_flat();
        let spelling = pick(rng, &spellings[..if is_flat { 3 } else { 2 }]);
        let (are_boards, is_one_line) = (rng.u8(..4) == 0, rng.bool());
        let mut steps = Vec::from_iter((0..length).map(|index| {
            let text = puzzle.format_moves(&moves[index..=index], notation);
            match "UDLR".find(&text) {
                _ if are_boards => {
                    written(rng, puzzle, &start.after_all(&moves[..=index]), is_one_line)
                }
                Some(way) if notation.opposite().is_some() => spelling[way].into(),
                _ => text,
            }
        }));
        if are_boards {
            steps.insert(0, written(rng, puzzle, &start, is_one_line));
        }
        let each = |form: &str| {
            let line = |(step, number): (&String, u8)| {
                form.replace("{n}", &number.to_string()).replace("{}", step)
            };
            steps.iter().zip(1..).map(line).join("\n")
        };
        let route = match rng.u8(..if are_boards { 2 } else { 7 }) {
            0 => each("Step {n}: {}"),
            1 => each("{n}. {}"),
            2 => each("- **{}** // then 5"),
            3 => each("Move {n}: `{}` (it is free)"),
            4 => format!("Answer: {}", steps.join(pick(rng, &[",", " ", ", "]))),
            5 => format!("path = ['{}']", steps.join("', '")),
            _ => format!("The answer is \\boxed{{{}}}", steps.join(" ")),
        };
        let form = pick(
            rng,
            &[
                "{}",
                "<answer>\n{}\n</answer>",
                "My solution:\n```\n{}\n```\nNum: 5\n0.2 seconds",
                "{}\nMove 99: {x}",
            ],
        );
        let text = form.replace("{}", &route);
        let goal = puzzle.goal_of(&start.after_all(&moves)).unwrap();
        let given = notation.opposite().map(|_| notation);
        let attempt = goal.attempt(&start, &text, given);
        match text.contains("{x}") {
            true => assert!(attempt.misread.is_some(), "{text}"),
            false => assert!(
                attempt.reaches_goal && attempt.legal.moves() == moves,
                "{text}\n{attempt:?}"
            ),
        }
    });
}
