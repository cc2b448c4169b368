//! The positions to solve: published ones if there is a folder of them, else seeded ones.

use std::fs;
use std::path::{Path, PathBuf};

use crate::seeded;

/// Long enough to be as hard as a uniform draw.
const WALK_4X4: usize = 2001;
/// Short, since a uniform draw can take hours. The first seven take several seconds in all.
const WALK_5X5: usize = 140;

/// Stands for the cost of a board that has no route.
pub const NO_ROUTE: u64 = u64::MAX;

pub struct Instances(pub Option<PathBuf>);

/// Positions for the goal `blank-first`, unless their source has another.
pub struct Set {
    pub name: String,
    /// A position on each line.
    pub text: String,
    /// The published answers.
    pub costs: Option<Vec<u64>>,
}

impl Set {
    /// From rows of a number, `cells` tiles and a length.
    fn published(name: &str, rows: &[Vec<u64>], cells: usize) -> Self {
        Self {
            name: name.to_owned(),
            text: rows.iter().map(|row| line(&row[1..=cells])).collect(),
            costs: Some(rows.iter().map(|row| row[cells + 1]).collect()),
        }
    }

    fn seeded(name: &str, positions: impl IntoIterator<Item = Vec<u64>>) -> Self {
        Self {
            name: name.to_owned(),
            text: positions.into_iter().map(|tiles| line(&tiles)).collect(),
            costs: None,
        }
    }

    pub fn seeded_4x4(count: usize) -> Self {
        let walks = seeded::numbered::<16>(WALK_4X4).take(count);
        Self::seeded(&format!("{count} seeded 4x4 positions"), walks)
    }
}

impl Instances {
    pub fn rows(&self, name: &str) -> Option<Vec<Vec<u64>>> {
        Some(read_rows(self.0.as_ref()?.join(name)))
    }

    pub fn hundred_4x4(&self) -> Set {
        match self.rows("korf100.txt") {
            Some(rows) => Set::published("Korf's 100", &rows, 16),
            None => Set::seeded_4x4(100),
        }
    }

    pub fn hundred_heavy(&self) -> Set {
        let listed = self.rows("korf100-heavy-costs.txt");
        Set {
            costs: listed.map(|rows| rows.iter().map(|row| row[1]).collect()),
            ..self.hundred_4x4()
        }
    }

    /// Rows of a name, a board, a goal, and the distances in the metrics `step`, `line` and `piece`.
    fn blocks(&self, name: &str) -> Option<Vec<Vec<String>>> {
        let text = fs::read_to_string(self.0.as_ref()?.join("blocks").join(name)).unwrap();
        Some(
            text.lines()
                .skip(1)
                .map(|row| row.split('\t').map(String::from).collect())
                .collect(),
        )
    }

    pub fn rush_hour(&self) -> Option<Set> {
        let rows = self.blocks("rush-hour.tsv")?;
        Some(Set {
            name: format!("{} Rush Hour boards", rows.len()),
            text: rows.iter().map(|row| format!("{}\n", row[1])).collect(),
            costs: Some(
                rows.iter()
                    .map(|row| row[4].parse().unwrap_or(NO_ROUTE))
                    .collect(),
            ),
        })
    }

    /// As a puzzle file.
    pub fn climb_12(&self) -> Option<String> {
        let row = self
            .blocks("klotski.tsv")?
            .into_iter()
            .find(|row| row[0].ends_with("Climb 12"))?;
        let keys = "size = [5, 6]\nblocks = true\nmetric = 'piece'\ngoal = 'top'";
        Some(format!(
            "{keys}\nhome = '{}'\ngoals.top = '{}'",
            row[1], row[2]
        ))
    }

    pub fn fifty_5x5(&self) -> Option<Set> {
        Some(Set::published(
            "Korf and Felner's 50",
            &self.rows("korf-felner-50.txt")?,
            25,
        ))
    }

    pub fn korf_and_felner(&self, numbers: &[u64]) -> Option<Set> {
        let mut rows = self.rows("korf-felner-50.txt")?;
        rows.retain(|row| numbers.contains(&row[0]));
        Some(Set::published(
            &format!("Korf and Felner's {numbers:?}"),
            &rows,
            25,
        ))
    }

    pub fn few_5x5(&self) -> Set {
        let walks = seeded::numbered::<25>(WALK_5X5).take(7);
        let published = self.korf_and_felner(&[5, 16, 22, 29, 36]);
        published.unwrap_or_else(|| Set::seeded("7 seeded 5x5 positions", walks))
    }

    /// The first six for which he needed 200 to 1,000 million expansions.
    pub fn clausecker(&self) -> Option<Set> {
        let mut rows = self.rows("24puzzle/solved.txt")?;
        rows.retain(|row| (200_000_000..1_000_000_000).contains(&row[27]));
        Some(Set::published("six of Clausecker's", &rows[..6], 25))
    }

    /// For the goal `blank-last`, and with its own lengths, which are not optimal.
    pub fn deepcubea(&self, tiles: usize) -> Option<Set> {
        let rows = self.rows(&format!("deepcubea/puzzle{tiles}.txt"))?;
        Some(Set::published(
            &format!("DeepCubeA's first 20 {tiles}-puzzles"),
            &rows[..20],
            tiles + 1,
        ))
    }

    /// Fifty sets of one position. Korf and Felner's go by the nodes that they needed, fewest first.
    pub fn each_5x5(&self) -> Vec<(u64, Set)> {
        let Some(mut rows) = self.rows("korf-felner-50.txt") else {
            let walks = (1..=50).zip(seeded::numbered::<25>(WALK_5X5));
            let set = |(number, tiles)| {
                (
                    number,
                    Set::seeded(&format!("seeded position {number}"), [tiles]),
                )
            };
            return walks.map(set).collect();
        };
        rows.sort_by_key(|row| row[27]);
        let name = |row: &[u64]| format!("Korf and Felner's {}", row[0]);
        let set = |rows: &[Vec<u64>]| (rows[0][0], Set::published(&name(&rows[0]), rows, 25));
        rows.chunks(1).map(set).collect()
    }
}

fn line(tiles: &[u64]) -> String {
    let words: Vec<_> = tiles.iter().map(u64::to_string).collect();
    words.join(" ") + "\n"
}

/// A `-` stands for an unknown number, and is left out.
pub fn read_rows(path: impl AsRef<Path>) -> Vec<Vec<u64>> {
    let path = path.as_ref();
    let text = fs::read_to_string(path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
    let number = |word: &str| word.parse().unwrap();
    let row = |line: &str| {
        line.split_whitespace()
            .filter(|&it| it != "-")
            .map(number)
            .collect()
    };
    text.lines().map(row).collect()
}

/// The path of one of the tests' cases.
pub fn case(name: &str) -> String {
    format!("{}/tests/cases/{name}", env!("CARGO_MANIFEST_DIR"))
}
