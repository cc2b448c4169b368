//! The rules of the game, written to be obviously right: a position is a string of characters.

use std::collections::BTreeMap;
use std::fmt::Write;

use pathfinding::prelude::{bfs, dijkstra_all};
use rustc_hash::FxHashMap;

/// A character for each cell: `_` is blank, `X` is blocked, anything else is a piece.
pub type Cells = Vec<u8>;
/// The cell left and the cell entered.
pub type Slide = (usize, usize);
pub type Distances = FxHashMap<Cells, u64>;

pub fn cells(text: &str) -> Cells {
    text.bytes().filter(|c| !b" /".contains(c)).collect()
}

#[derive(Clone)]
pub struct Board {
    /// Both ways round, sorted.
    pub links: Vec<Slide>,
    pub len: usize,
    width: usize,
    /// Whether a move may push several tiles.
    pushes: bool,
    toml: String,
}

impl Board {
    pub fn grid(size: [usize; 3], wrap: bool) -> Self {
        let [width, height, depth] = size;
        let (len, mut links) = (width * height * depth, Vec::new());
        for cell in 0..len {
            for (side, stride) in size.into_iter().zip([1, width, width * height]) {
                let at = cell / stride % side;
                if at + 1 < side {
                    links.push((cell, cell + stride));
                } else if wrap && at > 0 {
                    links.push((cell, cell - at * stride));
                }
            }
        }
        let sides = &size[..if depth == 1 { 2 } else { 3 }];
        Self {
            width,
            toml: format!("size = {sides:?}\nwrap = {wrap}"),
            ..Self::linked(len, &links)
        }
    }

    pub fn linked(len: usize, links: &[Slide]) -> Self {
        let from_one: Vec<_> = links.iter().map(|&(a, b)| [a + 1, b + 1]).collect();
        let mut links: Vec<_> = links.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).collect();
        links.sort_unstable();
        links.dedup();
        Self {
            links,
            len,
            width: len,
            pushes: false,
            toml: format!("cells = {len}\nlinks = {from_one:?}"),
        }
    }

    /// The same grid in the multi-tile metric, with walls across these links.
    pub fn pushing(mut self, walls: &[Slide]) -> Self {
        self.links
            .retain(|&(a, b)| !walls.contains(&(a, b)) && !walls.contains(&(b, a)));
        let walls = Vec::from_iter(walls.iter().map(|&(a, b)| [a + 1, b + 1]));
        self.toml += &format!("\nmetric = 'mtm'\nwalls = {walls:?}");
        Self {
            pushes: true,
            ..self
        }
    }

    pub fn text(&self, cells: &[u8]) -> String {
        let rows: Vec<_> = cells.chunks(self.width).collect();
        String::from_utf8(rows.join(&b'/')).unwrap()
    }
}

#[derive(Clone)]
pub enum Target {
    /// Positions in which `?` matches anything.
    AnyOf(Vec<Cells>),
    Sums {
        sum: u32,
        blank: u32,
        groups: Vec<Vec<usize>>,
    },
}

#[derive(Clone)]
pub struct Plain {
    pub board: Board,
    pub home: Cells,
    /// 1 where not given.
    pub costs: BTreeMap<u8, u64>,
    pub target: Target,
}

impl Plain {
    pub fn new(board: Board, home: &str) -> Self {
        Self {
            board,
            home: cells(home),
            costs: BTreeMap::new(),
            target: Target::AnyOf(vec![cells(home)]),
        }
    }

    pub fn flat(width: usize, height: usize, home: &str) -> Self {
        Self::new(Board::grid([width, height, 1], false), home)
    }

    pub fn pushing(self) -> Self {
        Self {
            board: self.board.pushing(&[]),
            ..self
        }
    }

    pub fn torus(width: usize, height: usize, home: &str) -> Self {
        Self::new(Board::grid([width, height, 1], true), home)
    }

    pub fn cube(home: &str) -> Self {
        Self::new(Board::grid([2, 2, 2], false), home)
    }

    pub fn marbles(home: &str) -> Self {
        Self::torus(3, 3, home).costing("RGB", &[10, 3, 1])
    }

    pub fn costing(self, pieces: &str, costs: &[u64]) -> Self {
        let costs = pieces.bytes().zip(costs.iter().copied()).collect();
        Self { costs, ..self }
    }

    pub fn aiming_at(self, templates: &[&str]) -> Self {
        let target = Target::AnyOf(templates.iter().copied().map(cells).collect());
        Self { target, ..self }
    }

    /// A puzzle file whose goal is called `target`.
    pub fn toml(&self) -> String {
        let (board, home) = (&self.board.toml, self.board.text(&self.home));
        let mut toml = format!("{board}\nhome = {home:?}\nbuild = [\"target\"]\n\n[costs]\n");
        for (&piece, cost) in &self.costs {
            writeln!(toml, "{} = {cost}", char::from(piece)).unwrap();
        }
        let target = match &self.target {
            Target::AnyOf(templates) => {
                let texts: Vec<_> = templates.iter().map(|t| self.board.text(t)).collect();
                format!("{texts:?}")
            }
            Target::Sums { sum, blank, groups } => {
                let from_one = |group: &Vec<usize>| group.iter().map(|cell| cell + 1).collect();
                let groups: Vec<Vec<_>> = groups.iter().map(from_one).collect();
                format!("{{ sum = {sum}, blank = {blank}, cells = {groups:?} }}")
            }
        };
        format!("{toml}\n[goals]\ntarget = {target}\n")
    }

    /// The different pieces, sorted.
    pub fn kinds(&self) -> Vec<u8> {
        let mut kinds: Vec<_> = self.home.iter().copied().filter(|&c| is_piece(c)).collect();
        kinds.sort_unstable();
        kinds.dedup();
        kinds
    }

    pub fn cost(&self, piece: u8) -> u64 {
        self.costs.get(&piece).copied().unwrap_or(1)
    }

    pub fn has_equal_costs(&self) -> bool {
        (self.kinds().windows(2)).all(|pair| self.cost(pair[0]) == self.cost(pair[1]))
    }

    pub fn is_goal(&self, at: &[u8]) -> bool {
        match &self.target {
            Target::AnyOf(templates) => templates
                .iter()
                .any(|template| template.iter().zip(at).all(|(&t, &c)| t == b'?' || t == c)),
            Target::Sums { sum, blank, groups } => groups.iter().all(|group| {
                let value = |&cell: &usize| char::from(at[cell]).to_digit(10).unwrap_or(*blank);
                group.iter().map(value).sum::<u32>() == *sum
            }),
        }
    }

    /// Each legal move, with the position that it gives and its cost.
    pub fn moves(&self, at: &[u8]) -> Vec<(Slide, Cells, u64)> {
        let mut moves = Vec::new();
        let links = &self.board.links;
        for &(mut from, mut to) in links.iter().filter(|link| at[link.1] == b'_') {
            let mut next = at.to_vec();
            while is_piece(at[from]) {
                next.swap(from, to);
                moves.push(((from, to), next.clone(), self.cost(at[from])));
                (from, to) = ((2 * from).wrapping_sub(to), from);
                if !self.board.pushes || !links.contains(&(from, to)) {
                    break;
                }
            }
        }
        moves
    }

    /// Every arrangement of home's pieces on its open cells, in lexicographic order.
    pub fn positions(&self) -> Vec<Cells> {
        let mut all = arrangements(self.home.iter().copied().filter(|&c| c != b'X').collect());
        for cell in (0..self.board.len).filter(|&cell| self.home[cell] == b'X') {
            all.iter_mut().for_each(|at| at.insert(cell, b'X'));
        }
        all
    }

    /// The distance of every position that can reach a goal.
    pub fn distances(&self) -> Distances {
        let mut goals = self.positions();
        goals.retain(|at| self.is_goal(at));
        self.distances_to(&goals)
    }

    /// A move costs the same both ways, so this searches outwards from an empty "position" that
    /// leads to each goal for nothing.
    pub fn distances_to(&self, goals: &[Cells]) -> Distances {
        let successors = |at: &Cells| -> Vec<(Cells, u64)> {
            if at.is_empty() {
                return goals.iter().map(|goal| (goal.clone(), 0)).collect();
            }
            let moves = self.moves(at).into_iter();
            moves.map(|(_, next, cost)| (next, cost)).collect()
        };
        let found = dijkstra_all(&Cells::new(), successors).into_iter();
        found.map(|(at, (_, distance))| (at, distance)).collect()
    }

    pub fn fewest_moves(&self, start: &Cells) -> Option<usize> {
        let successors = |at: &Cells| self.moves(at).into_iter().map(|(_, next, _)| next);
        bfs(start, successors, |at| self.is_goal(at)).map(|path| path.len() - 1)
    }

    /// The cost of a route, which must be legal and end on first reaching a goal.
    #[track_caller]
    pub fn replay(&self, start: &Cells, route: &[Slide]) -> u64 {
        let (mut at, mut total) = (start.clone(), 0);
        for slide in route {
            assert!(!self.is_goal(&at), "{route:?} passes a goal");
            let found = self.moves(&at).into_iter().find(|step| step.0 == *slide);
            let (_, next, cost) = found.unwrap_or_else(|| panic!("{route:?} is illegal"));
            (at, total) = (next, total + cost);
        }
        assert!(self.is_goal(&at), "{route:?} misses the goal");
        total
    }

    /// Every route that costs at most `max`, sorted; `None` if there are more than `limit`.
    pub fn routes(
        &self,
        distances: &Distances,
        start: &Cells,
        max: u64,
        limit: usize,
    ) -> Option<Vec<Vec<Slide>>> {
        let (mut routes, mut tried) = (Vec::new(), 0);
        let mut open = vec![(start.clone(), Vec::<Slide>::new(), 0)];
        while let Some((at, route, spent)) = open.pop() {
            if distances.get(&at).is_none_or(|left| spent + left > max) {
                continue;
            }
            tried += 1;
            if routes.len() > limit || tried > 20 * limit || route.len() > 200 {
                return None;
            }
            if self.is_goal(&at) {
                routes.push(route);
                continue;
            }
            for ((from, to), next, cost) in self.moves(&at) {
                let is_in_line = |last: &Slide| {
                    self.board.pushes && last.0.abs_diff(last.1) == from.abs_diff(to)
                };
                if !route
                    .last()
                    .is_some_and(|last| *last == (to, from) || is_in_line(last))
                {
                    open.push((next, [&route[..], &[(from, to)]].concat(), spent + cost));
                }
            }
        }
        routes.sort();
        Some(routes)
    }
}

pub fn is_piece(cell: u8) -> bool {
    cell != b'_' && cell != b'X'
}

/// The different orders of `items`, in lexicographic order.
pub fn arrangements(mut items: Vec<u8>) -> Vec<Vec<u8>> {
    items.sort_unstable();
    let mut all = vec![items.clone()];
    while let Some(rise) = items.windows(2).rposition(|pair| pair[0] < pair[1]) {
        let larger = items.iter().rposition(|&item| item > items[rise]).unwrap();
        items.swap(rise, larger);
        items[rise + 1..].reverse();
        all.push(items.clone());
    }
    all
}
