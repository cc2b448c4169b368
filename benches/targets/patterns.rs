//! Pattern databases and IDA*, against the yardstick's.

use crate::harness::{Bench, Run, at_most, case, note, ratio, typical};

const SEVEN_EIGHT: &str = "1,2,3,4,5,6,7/8,9,10,11,12,13,14,15";
const FOUR_SIXES: &str = "1,2,5,6,7,12/3,4,8,9,13,14/10,11,15,16,20,21/17,18,19,22,23,24";

/// A file of positions, and their published lengths if they have any.
struct Set {
    file: String,
    lengths: Option<Vec<u64>>,
}

impl Set {
    /// Rows of a number, `cells` tiles and a length.
    fn published(bench: &Bench, rows: &[Vec<u64>], cells: usize) -> Self {
        let line = |row: &Vec<u64>| {
            row[1..=cells]
                .iter()
                .map(u64::to_string)
                .collect::<Vec<_>>()
                .join(" ")
                + "\n"
        };
        let file = bench.write("published.txt", &rows.iter().map(line).collect::<String>());
        Self {
            file,
            lengths: Some(rows.iter().map(|row| row[cells + 1]).collect()),
        }
    }

    fn random(bench: &Bench, count: &str) -> Self {
        let text = bench
            .slidebase(&[
                "scramble",
                "4x4",
                "--goal",
                "blank-first",
                "--number",
                count,
                "--seed",
                "1",
            ])
            .text();
        Self {
            file: bench.write(
                &format!("random-{count}.txt"),
                &text.replace('/', " ").replace('_', "0"),
            ),
            lengths: None,
        }
    }

    fn hundred(bench: &Bench) -> Self {
        bench.instances("korf100.txt").map_or_else(
            || Self::random(bench, "100"),
            |rows| Self::published(bench, &rows, 16),
        )
    }

    fn solve(&self, bench: &Bench, puzzle: &str, threads: &str) -> Run {
        let run = bench.slidebase(&[
            "distance",
            puzzle,
            "--goal",
            "blank-first",
            "--file",
            &self.file,
            "--threads",
            threads,
        ]);
        self.lengths
            .iter()
            .for_each(|lengths| assert_eq!(&run.numbers(), lengths));
        run
    }
}

pub fn fifteen(bench: &Bench) {
    bench.clear();
    let hundred = Set::hundred(bench);
    let first = std::fs::read_to_string(&hundred.file)
        .unwrap()
        .lines()
        .next()
        .unwrap()
        .to_owned();
    note(
        "the first position, with nothing built",
        bench
            .slidebase(&["solve", "4x4", "--goal", "blank-first", &first])
            .wall,
        "s",
    );

    bench.clear();
    let build = bench.slidebase(&["build", "4x4", "--threads", "1"]);
    for (name, set) in [
        ("100 positions", &hundred),
        ("1,000 random positions", &Set::random(bench, "1000")),
    ] {
        let theirs = bench.yardstick(&["solve", "4", "4", SEVEN_EIGHT], Some(&set.file));
        if set.file == hundred.file {
            ratio(
                "build 4x4, one thread",
                build.wall,
                "s",
                theirs.as_ref().map(|run| run.reported("build_s")),
                0.7,
            );
            at_most("  disk", bench.stored_megabytes(), "MB", 210.0);
            at_most("  peak memory", build.megabytes, "MB", 700.0);
        }
        let ours = typical(5, || set.solve(bench, "4x4", "1"));
        theirs
            .iter()
            .for_each(|theirs| assert_eq!(theirs.numbers(), ours.numbers()));
        ratio(
            &format!("{name}, one thread"),
            ours.wall,
            "s",
            theirs.map(|run| run.reported("solve_s")),
            0.5,
        );
        note(
            "  two threads",
            typical(5, || set.solve(bench, "4x4", "2")).wall,
            "s",
        );
    }
    bench.evict();
    note(
        "100 positions, cold files",
        hundred.solve(bench, "4x4", "1").wall,
        "s",
    );
    note(
        "  again, as the kernel then caches them",
        hundred.solve(bench, "4x4", "1").wall,
        "s",
    );
}

pub fn weighted(bench: &Bench) {
    let (set, heavy) = (Set::hundred(bench), case("puzzles/heavy-15.toml"));
    bench.slidebase(&["build", "4x4"]);
    let unit = typical(5, || set.solve(bench, "4x4", "1"));
    bench.clear();
    note(
        "build heavy-15, two threads",
        bench.slidebase(&["build", &heavy, "--threads", "2"]).wall,
        "s",
    );
    note("  disk", bench.stored_megabytes(), "MB");
    let run = bench.slidebase(&["distance", &heavy, "--file", &set.file, "--threads", "1"]);
    ratio(
        "100 positions on heavy-15, against unit costs",
        run.wall,
        "s",
        Some(unit.wall),
        100.0,
    );
    if let Some(listed) = bench.instances("korf100-heavy-costs.txt") {
        let differing: Vec<_> = listed
            .iter()
            .zip(run.numbers())
            .filter(|(row, ours)| row[1] != *ours)
            .collect();
        println!("    disagreements with the listed costs: {differing:?}");
    }
    for (pair, cost) in [
        (
            "GYYY_/_G__B/BRGB_/_GY__/R_RRB -> GYYYY/G___B/G___B/G___B/RRRRB",
            59,
        ),
        (
            "BGYYG/Y___B/G___B/R___R/YGRBR -> BYYYG/G___B/G___B/G___B/YRRRR",
            54,
        ),
    ] {
        bench.clear();
        let run = bench.slidebase(&["distance", &case("puzzles/marbles-5x5.toml"), pair]);
        assert_eq!(run.numbers(), [cost]);
        note(
            &format!("marbles-5x5 of cost {cost}, databases included"),
            run.wall,
            "s",
        );
    }
}

fn korf_felner(bench: &Bench) -> Vec<Vec<u64>> {
    bench
        .instances("korf-felner-50.txt")
        .expect("random 5x5 positions can take hours, so this section needs --instances")
}

pub fn twenty_four(bench: &Bench) {
    let rows: Vec<_> = korf_felner(bench)
        .into_iter()
        .filter(|row| [25, 38, 40].contains(&row[0]))
        .collect();
    let set = Set::published(bench, &rows, 25);
    let theirs = bench.yardstick(&["solve", "5", "5", FOUR_SIXES], Some(&set.file));
    bench.clear();
    let build = bench.slidebase(&["build", "5x5", "--threads", "2"]);
    ratio(
        "build 5x5, two threads",
        build.wall,
        "s",
        theirs.as_ref().map(|run| run.reported("build_s")),
        20.0,
    );
    at_most("  disk", bench.stored_megabytes() / 1e3, "GB", 8.0);
    note("  peak memory", build.megabytes, "MB");
    let one = typical(3, || set.solve(bench, "5x5", "1"));
    ratio(
        "Korf and Felner's 25, 38 and 40, one thread",
        one.wall,
        "s",
        theirs.map(|run| run.reported("solve_s")),
        0.15,
    );
    ratio(
        "  two threads against one",
        typical(3, || set.solve(bench, "5x5", "2")).wall,
        "s",
        Some(one.wall),
        0.6,
    );
}

pub fn ten(bench: &Bench) {
    let mut rows = korf_felner(bench);
    rows.sort_by_key(|row| row[27]);
    bench.slidebase(&["build", "5x5"]);
    for row in rows.chunks(1).take(10) {
        let run = Set::published(bench, row, 25).solve(bench, "5x5", "2");
        note(
            &format!("number {}, {} moves, two threads", row[0][0], row[0][26]),
            run.wall,
            "s",
        );
    }
}
