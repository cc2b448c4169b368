//! Cells and links, without geometry.

use itertools::Itertools;

use super::cell::{Cell, CellSet, MAX_CELLS, places_in};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Graph {
    /// For each cell, the cells linked to it.
    around: Vec<CellSet>,
    /// The runs of three or more linked cells along which tiles may be pushed together, sorted.
    lines: Vec<CellSet>,
}

impl Graph {
    pub fn new(around: Vec<CellSet>) -> Self {
        Self {
            around,
            lines: Vec::new(),
        }
    }

    /// With `rows` as its lines, each cut where a link is missing.
    pub fn with_lines(self, rows: impl IntoIterator<Item = CellSet>) -> Self {
        let runs = rows.into_iter().flat_map(|row| self.regions(row));
        let lines = runs
            .filter(|run| run.len() > 2)
            .sorted_by_key(|run| run.0)
            .collect();
        Self { lines, ..self }
    }

    pub fn lines(&self) -> &[CellSet] {
        &self.lines
    }

    /// The most tiles that one move can push.
    pub fn longest_push(&self) -> usize {
        self.lines
            .iter()
            .map(|line| line.len() - 1)
            .fold(1, usize::max)
    }

    /// The line that has the link between two cells, or else that link.
    pub fn line_through(&self, one: Cell, other: Cell) -> CellSet {
        let link = CellSet::from_iter([one, other]);
        self.lines
            .iter()
            .copied()
            .find(|&line| line & link == link)
            .unwrap_or(link)
    }

    /// The steps of a push into `blank`: the one from its neighbour `near`, then each that may follow in that line.
    pub fn ray(&self, near: Cell, blank: Cell) -> impl Iterator<Item = (Cell, Cell)> + use<'_> {
        let line = self.line_through(near, blank);
        let behind = move |&(from, to): &(Cell, Cell)| {
            Some((
                ((self.around(from) & line) - CellSet::of(to)).lowest()?,
                from,
            ))
        };
        std::iter::successors(Some((near, blank)), behind)
    }

    pub fn len(&self) -> usize {
        self.around.len()
    }

    pub fn cells(&self) -> CellSet {
        CellSet::first(self.len())
    }

    #[inline(always)]
    pub fn around(&self, cell: Cell) -> CellSet {
        self.around[cell.index()]
    }

    pub fn around_any(&self, cells: CellSet) -> CellSet {
        let rings = cells.into_iter().map(|cell| self.around(cell));
        rings.fold(CellSet::EMPTY, |all, ring| all | ring)
    }

    pub fn link_count(&self) -> usize {
        self.around.iter().map(|around| around.len()).sum::<usize>() / 2
    }

    /// The most links that any one cell has.
    pub fn max_degree(&self) -> usize {
        self.around
            .iter()
            .map(|around| around.len())
            .fold(0, usize::max)
    }

    /// The graph on `cells` alone, renumbered in that order.
    pub fn restricted_to(&self, cells: &[Cell]) -> Self {
        let numbers = places_in(cells);
        let kept: CellSet = cells.iter().copied().collect();
        let renumbered = |set: CellSet| {
            (set & kept)
                .into_iter()
                .map(|cell| numbers[cell.index()])
                .collect()
        };
        let around = cells.iter().map(|&cell| renumbered(self.around(cell)));
        Self::new(around.collect()).with_lines(self.lines.iter().copied().map(renumbered))
    }

    /// The cells 0, 1, 2... steps from `start`, walking only `within`.
    pub fn rings(&self, start: CellSet, within: CellSet) -> impl Iterator<Item = CellSet> {
        let (mut ring, mut unseen) = (start & self.cells(), within - start);
        std::iter::from_fn(move || {
            let current = ring;
            ring = self.around_any(current) & unseen;
            unseen = unseen - ring;
            (!current.is_empty()).then_some(current)
        })
    }

    /// How far each cell is from the nearest of `start`; 255 if there is no way `within`.
    pub fn steps_from(&self, start: CellSet, within: CellSet) -> [u8; MAX_CELLS] {
        let mut steps = [u8::MAX; MAX_CELLS];
        for (count, ring) in (0..).zip(self.rings(start, within)) {
            ring.into_iter().for_each(|it| steps[it.index()] = count);
        }
        steps
    }

    /// The cells that can be reached from `start`, walking only `within`.
    pub fn region(&self, start: CellSet, within: CellSet) -> CellSet {
        self.rings(start, within)
            .fold(start, |region, ring| region | ring)
    }

    /// The connected parts of `within`, by their lowest cell.
    pub fn regions(&self, mut within: CellSet) -> impl Iterator<Item = CellSet> {
        std::iter::from_fn(move || {
            let region = self.region(CellSet::of(within.lowest()?), within);
            within = within - region;
            Some(region)
        })
    }

    /// The dark cells of a two-colouring in which each part's lowest cell is light, if there is one.
    pub fn dark_cells(&self) -> Option<CellSet> {
        let starts = self.regions(self.cells()).filter_map(CellSet::lowest);
        let rings = self.rings(starts.collect(), self.cells());
        let odd_rings = rings.skip(1).step_by(2);
        let dark = odd_rings.fold(CellSet::EMPTY, |dark, ring| dark | ring);
        let apart = |colour: CellSet| (self.around_any(colour) & colour).is_empty();
        (apart(dark) && apart(self.cells() - dark)).then_some(dark)
    }

    /// Whether nothing but parity can keep two positions apart. By Wilson's theorem (1974) that
    /// holds on a 2-connected graph, except on a ring and on one graph of 7 cells and 8 links.
    pub fn mixes_freely(&self) -> bool {
        let connected_without =
            |cell: Cell| self.regions(self.cells() - CellSet::of(cell)).count() == 1;
        self.link_count() > self.len()
            && (self.len(), self.link_count()) != (7, 8)
            && self.cells().into_iter().all(connected_without)
    }
}
