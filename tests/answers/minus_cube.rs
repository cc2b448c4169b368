//! The Minus Cube's published answers, and any start against any goal.

use fastrand::Rng;
use slidebase::{Cost, Puzzle, Store};

use crate::common::{Sandbox, read_case};
use crate::oracle::plain::{Plain, Target};
use crate::oracle::random::shuffled;

const HOME: &str = "67/23/5_/14";
/// OEIS A090572.
const DEPTHS: [usize; 20] = [
    1, 3, 6, 12, 24, 48, 93, 180, 351, 675, 1191, 1963, 3015, 3772, 3732, 2837, 1589, 572, 78, 18,
];

fn sorted_lines(text: &str) -> Vec<&str> {
    let mut lines: Vec<_> = text.lines().collect();
    lines.sort_unstable();
    lines
}

#[test]
fn the_three_challenges_have_their_published_routes() {
    let (mirror, diagonals) = (
        read_case("minus-cube-mirror.txt"),
        read_case("minus-cube-diagonals.txt"),
    );
    let shortest = diagonals
        .lines()
        .filter(|line| line.split(' ').count() == 7);
    let shortest = shortest.collect::<Vec<_>>().join("\n");
    let rows: [(&[&str], &str, usize); 4] = [
        (&["5 _/1 3/4 2/7 6"], "2 6 7 4 5 2 6 7 4 1 2 6 7", 1),
        (&["home", "--goal", "mirror"], &mirror, 48),
        (&["home", "--goal", "diagonals"], &shortest, 2),
        (
            &["home", "--goal", "diagonals", "--max-cost", "10"],
            &diagonals,
            30,
        ),
    ];
    let sandbox = Sandbox::new();
    for (query, routes, count) in rows {
        for heuristic in ["exact", "patterns", "manhattan"] {
            let solve = |option| {
                let options = ["--heuristic", heuristic, option];
                sandbox.ok(&[&["solve", "minus-cube"], query, &options].concat())
            };
            assert_eq!(sorted_lines(&solve("--all")), sorted_lines(routes));
            assert_eq!(solve("--count"), format!("{count}\n"));
        }
    }
}

#[test]
fn half_the_positions_have_the_published_depths_and_half_have_none() {
    let (plain, sandbox) = (Plain::cube(HOME), Sandbox::new());
    let lines: Vec<_> = (plain.positions().iter().map(|at| plain.board.text(at))).collect();
    let args = ["distance", "minus-cube", "--file", "-"];
    let answers = sandbox.run_with_input(&args, lines.join("\n")).exits(0);
    let count = |answer: &str| answers.stdout.lines().filter(|&l| l == answer).count();
    assert_eq!(std::array::from_fn(|d| count(&d.to_string())), DEPTHS);
    assert_eq!(count("inf"), 20_160);
    assert_eq!(
        sandbox.ok(&["solve", "minus-cube", "76/23/5_/14"]),
        "no path\n"
    );
}

#[test]
fn two_files_answer_every_start_for_any_goal() {
    let (sandbox, mut rng) = (Sandbox::new(), Rng::with_seed(1));
    let (store, cube) = (
        Store::at(sandbox.db_dir()),
        Puzzle::built_in("minus-cube").unwrap(),
    );
    let mut plain = Plain::cube(HOME);
    let starts = plain.positions();
    let read = |at: &Vec<u8>| cube.position(&plain.board.text(at)).unwrap();
    let positions: Vec<_> = starts.iter().map(read).collect();

    let groups = vec![vec![0, 7], vec![1, 6], vec![2, 5], vec![3, 4]];
    plain.target = Target::Sums {
        sum: 9,
        blank: 8,
        groups,
    };
    let mut goals = vec![("diagonals".to_owned(), plain.distances())];
    for blank in 0..8 {
        let mut goal = shuffled(&mut rng, b"1234567");
        goal.insert(blank, b'_');
        goals.push((plain.board.text(&goal), plain.distances_to(&[goal])));
    }
    let (mut lines, mut answers) = (String::new(), String::new());
    for (goal, distances) in goals {
        let table = store.table(&cube.goal(&goal).unwrap()).unwrap();
        for (at, position) in starts.iter().zip(&positions) {
            let expected = distances.get(at).copied();
            assert_eq!(table.distance(position).unwrap().map(Cost::get), expected);
            if rng.u8(..20) == 0 {
                lines += &format!("{} -> {goal}\n", plain.board.text(at));
                answers += &expected.map_or("inf\n".into(), |cost| format!("{cost}\n"));
            }
        }
    }
    let run = sandbox.run_with_input(&["distance", "minus-cube", "--file", "-"], lines);
    assert!(run.exits(0).stdout == answers);
    assert_eq!(sandbox.databases().len(), 2);
}
