//! The rules for blocks, written to be obviously right: every block keeps its letter.

use std::collections::BTreeMap;
use std::fmt::Write;

use fastrand::Rng;
use pathfinding::prelude::{bfs_reach, dijkstra};

use super::plain::{Cells, is_piece};
use super::random::pick;

const WAYS: [(isize, isize); 4] = [(0, -1), (0, 1), (1, 0), (-1, 0)];

#[derive(Clone, Debug)]
pub struct Blocks {
    width: usize,
    pub home: Cells,
    goal: Cells,
    pub costs: BTreeMap<u8, u64>,
    has_rails: bool,
    metric: &'static str,
}

impl Blocks {
    /// A crowded board, and a goal that a walk leads to, perhaps in another metric and past the rails.
    pub fn random(rng: &mut Rng) -> Self {
        let (width, height) = pick(
            rng,
            &[
                (3, 3),
                (4, 3),
                (2, 5),
                (4, 4),
                (5, 2),
                (7, 1),
                (1, 6),
                (5, 3),
            ],
        );
        let home = vec![b'_'; width * height];
        let mut all = Self {
            width,
            goal: home.clone(),
            home,
            costs: BTreeMap::new(),
            has_rails: false,
            metric: "step",
        };
        let (blanks, most_cost) = (rng.usize(2..=4), pick(rng, &[1, 1, 3, 60_000]));
        for name in [b'X']
            .into_iter()
            .filter(|_| rng.clone().u8(..4) == 0)
            .chain(b'A'..=b'E')
            .collect::<Cells>()
        {
            let mut free = all.cells_of(&all.home, b'_');
            for _ in 0..if name == b'X' {
                1
            } else {
                pick(rng, &[1, 2, 2, 2, 3, 4])
            } {
                if !free.is_empty() && all.cells_of(&all.home, b'_').len() > blanks {
                    all.home[pick(rng, &free)] = name;
                    let own = all.cells_of(&all.home, name);
                    free = own
                        .iter()
                        .flat_map(|&cell| WAYS.map(|way| all.beside(cell, way)))
                        .flatten()
                        .filter(|&it| all.home[it] == b'_')
                        .collect();
                }
            }
            all.costs.extend(
                (name != b'X' && all.home.contains(&name))
                    .then(|| (name, pick(rng, &[1, most_cost]))),
            );
        }
        all.has_rails = rng.u8(..3) == 0;
        let is_lawless = rng.u8(..4) == 0;
        let walker = Self {
            has_rails: all.has_rails && !is_lawless,
            ..all.clone()
        };
        all.goal = walker.walk(rng, &all.home);
        if rng.bool() {
            let hidden = Vec::from_iter((b'A'..=b'E').chain(*b"_X").filter(|_| rng.bool()));
            all.goal
                .iter_mut()
                .filter(|it| hidden.contains(it))
                .for_each(|it| *it = b'?');
        }
        Self {
            metric: pick(rng, &["step", "line", "piece"]),
            ..all
        }
    }

    pub fn walk(&self, rng: &mut Rng, start: &Cells) -> Cells {
        (0..60).fold(start.clone(), |at, _| match self.moves(&at) {
            moves if moves.is_empty() => at,
            moves => pick(rng, &moves).0,
        })
    }

    pub fn text(&self, at: &[u8]) -> String {
        String::from_utf8(Vec::from_iter(at.chunks(self.width)).join(&b'/')).unwrap()
    }

    pub fn toml(&self) -> String {
        let Self {
            width,
            has_rails,
            metric,
            ..
        } = self;
        let (height, home, goal) = (
            self.home.len() / width,
            self.text(&self.home),
            self.text(&self.goal),
        );
        let mut toml = format!(
            "size = [{width}, {height}]\nblocks = true\nrails = {has_rails}\nmetric = '{metric}'\nhome = '{home}'\ngoal = 'target'\n[goals]\ntarget = '{goal}'\n[costs]\n"
        );
        self.costs
            .iter()
            .for_each(|(&name, cost)| writeln!(toml, "{} = {cost}", char::from(name)).unwrap());
        toml
    }

    fn cells_of(&self, at: &[u8], name: u8) -> Vec<usize> {
        (0..at.len()).filter(|&cell| at[cell] == name).collect()
    }

    fn beside(&self, cell: usize, (right, down): (isize, isize)) -> Option<usize> {
        let x = (cell % self.width)
            .checked_add_signed(right)
            .filter(|&x| x < self.width)?;
        Some((cell / self.width).checked_add_signed(down)? * self.width + x)
            .filter(|&it| it < self.home.len())
    }

    fn step(&self, at: &Cells, name: u8, way: (isize, isize)) -> Option<Cells> {
        let cells = self.cells_of(at, name);
        let is_across = |line: &dyn Fn(usize) -> usize| {
            cells.len() > 1 && cells.iter().all(|&it| line(it) == line(cells[0]))
        };
        if self.has_rails
            && (way.1 != 0 && is_across(&|it| it / self.width)
                || way.0 != 0 && is_across(&|it| it % self.width))
        {
            return None;
        }
        let mut next = at.clone();
        cells.iter().for_each(|&cell| next[cell] = b'_');
        for cell in cells {
            next[self
                .beside(cell, way)
                .filter(|&to| at[to] == b'_' || at[to] == name)?] = name;
        }
        Some(next)
    }

    /// Each position that is one move away, with the cost.
    pub fn moves(&self, at: &Cells) -> Vec<(Cells, u64)> {
        let mut moves = Vec::new();
        for (&name, &cost) in &self.costs {
            let steps = |at: &Cells| {
                Vec::from_iter(WAYS.into_iter().filter_map(|way| self.step(at, name, way)))
            };
            let line = |way| {
                std::iter::successors(Some(at.clone()), move |at| self.step(at, name, way)).skip(1)
            };
            let ends = match self.metric {
                "step" => steps(at),
                "line" => WAYS.into_iter().flat_map(line).collect(),
                _ => bfs_reach(at.clone(), steps).skip(1).collect(),
            };
            moves.extend(ends.into_iter().map(|next| (next, cost)));
        }
        moves
    }

    /// The same for positions that differ only by exchanges of alike blocks.
    pub fn likeness(&self, at: &[u8]) -> Vec<(Vec<usize>, u64, Option<u8>)> {
        let is_placed = |name: &u8| self.goal.contains(&b'?') && self.goal.contains(name);
        let mut blocks =
            Vec::from_iter(self.costs.iter().map(|(&name, &cost)| {
                (self.cells_of(at, name), cost, Some(name).filter(is_placed))
            }));
        blocks.sort();
        blocks
    }

    pub fn is_goal(&self, at: &[u8]) -> bool {
        match self.goal.contains(&b'?') {
            true => self
                .goal
                .iter()
                .zip(at)
                .all(|(&wanted, &found)| wanted == b'?' || wanted == found),
            false => self.likeness(at) == self.likeness(&self.goal),
        }
    }

    pub fn distance(&self, start: &Cells) -> Option<u64> {
        dijkstra(start, |at| self.moves(at), |at| self.is_goal(at)).map(|found| found.1)
    }

    /// All that home can reach, unless that is too much for a quick test.
    pub fn reach(&self) -> Option<Vec<Cells>> {
        let all = Vec::from_iter(
            bfs_reach(self.home.clone(), |at| {
                self.moves(at).into_iter().map(|it| it.0)
            })
            .take(1_500),
        );
        (all.len() < 1_500 && self.home.iter().any(|&it| is_piece(it))).then_some(all)
    }
}
