//! The positions to solve: published ones if there is a folder of them, else seeded ones.

use std::fs;
use std::path::{Path, PathBuf};

use crate::seeded;

/// Long enough to be as hard as a uniform draw.
const WALK_4X4: usize = 2001;
/// Short, since a uniform draw can take hours. The first seven take several seconds in all.
const WALK_5X5: usize = 140;

pub struct Instances(pub Option<PathBuf>);

/// Positions for the goal `blank-first`.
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

    pub fn few_5x5(&self) -> Set {
        let Some(mut rows) = self.rows("korf-felner-50.txt") else {
            let walks = seeded::numbered::<25>(WALK_5X5).take(7);
            return Set::seeded("7 seeded 5x5 positions", walks);
        };
        rows.retain(|row| [25, 38, 40].contains(&row[0]));
        Set::published("Korf and Felner's 25, 38 and 40", &rows, 25)
    }

    /// A set for each position. Of Korf and Felner's, those for which they needed fewest nodes.
    pub fn ten_5x5(&self) -> Vec<Set> {
        let Some(mut rows) = self.rows("korf-felner-50.txt") else {
            let walks = (1..=10).zip(seeded::numbered::<25>(WALK_5X5));
            let set = |(number, tiles)| Set::seeded(&format!("seeded position {number}"), [tiles]);
            return walks.map(set).collect();
        };
        rows.sort_by_key(|row| row[27]);
        let name = |row: &[u64]| format!("Korf and Felner's {}", row[0]);
        let set = |rows: &[Vec<u64>]| Set::published(&name(&rows[0]), rows, 25);
        rows.chunks(1).take(10).map(set).collect()
    }
}

fn line(tiles: &[u64]) -> String {
    let words: Vec<_> = tiles.iter().map(u64::to_string).collect();
    words.join(" ") + "\n"
}

pub fn read_rows(path: impl AsRef<Path>) -> Vec<Vec<u64>> {
    let path = path.as_ref();
    let text = fs::read_to_string(path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
    let number = |word: &str| word.parse().unwrap();
    let row = |line: &str| line.split_whitespace().map(number).collect();
    text.lines().map(row).collect()
}

/// The path of one of the tests' cases.
pub fn case(name: &str) -> String {
    format!("{}/tests/cases/{name}", env!("CARGO_MANIFEST_DIR"))
}
