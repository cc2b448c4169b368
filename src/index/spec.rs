//! What a table tabulates, free of names, blocked cells and geometry.

use super::encoding::Encoding;
use super::zones::Zones;
use crate::puzzle::{
    CellSet, Count, Graph, Parities, Piece, Position, Rules, arrangements, binomial,
    exact_arrangements, fillings,
};
use itertools::Itertools;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Constructor)]
pub(crate) struct Kind {
    pub cost: u16,
    pub count: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Spec {
    pub rules: Rules,
    pub graph: Graph,
    /// Sorted; the costs have no common factor.
    pub kinds: Vec<Kind>,
    /// Whether this is a pattern that knows which region of free cells the one blank is in.
    pub zoned: bool,
    pub goals: Vec<Position>,
}

impl Spec {
    pub fn counts(&self) -> impl Iterator<Item = u8> {
        self.kinds.iter().map(|kind| kind.count)
    }

    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        (self.counts().enumerate())
            .flat_map(|(kind, count)| std::iter::repeat_n(Piece::of_kind(kind), count.into()))
    }

    pub fn piece_count(&self) -> usize {
        self.counts().map(usize::from).sum()
    }

    pub fn max_cost(&self) -> u32 {
        self.kinds.iter().fold(1, |max, it| max.max(it.cost.into()))
    }

    fn free_cells(&self) -> usize {
        self.graph.len() - self.piece_count()
    }

    fn all_differ(&self) -> bool {
        self.kinds.len() == self.piece_count()
    }

    /// The dark cells and the goals' parity class, if only that class need be stored.
    pub fn halving(&self) -> Option<(CellSet, bool)> {
        if self.free_cells() != 1 || !self.all_differ() || self.kinds.len() < 2 {
            return None;
        }
        let dark = self.graph.dark_cells()?;
        match Parities::of(&self.goals, &self.pieces().collect::<Vec<_>>(), dark) {
            Parities::Only(class) => Some((dark, class)),
            Parities::Both => None,
        }
    }

    /// Bit 0 of each shape's depth, if costs are equal and every move changes the depth by 1.
    pub fn layering(&self) -> Option<Layering> {
        let dark = self
            .graph
            .dark_cells()
            .filter(|_| self.max_cost() == 1 && self.rules == Rules::Steps)?;
        let mut colours = self.goals.iter().map(|goal| {
            let (fixed, open) = (goal.cells_where(Piece::is_piece), goal.cells_of(Piece::ANY));
            let (left, open_dark) = (self.piece_count() - fixed.len(), (open & dark).len());
            let fewest = left.saturating_sub(open.len() - open_dark);
            let most = left.min(open_dark);
            (fewest == most).then(|| ((fixed & dark).len() + most) % 2)
        });
        let goal_colour = colours.all_equal_value().ok()??;
        Some(Layering { dark, goal_colour })
    }

    /// The smallest encoding that is sure to serve, if costs are equal.
    pub fn compact_encoding(&self) -> Option<Encoding> {
        let parity_is_no_bar = match self.free_cells() {
            0 => false,
            1 => !self.all_differ() || self.halving().is_some(),
            2 if self.zoned => !self.all_differ(),
            _ => true,
        };
        let one_bit = parity_is_no_bar && self.layering().is_some() && self.graph.mixes_freely();
        (self.max_cost() == 1).then_some(match one_bit {
            true => Encoding::Bit,
            false => Encoding::Mod3,
        })
    }

    /// How many orders each shape has.
    pub fn orders(&self) -> f64 {
        arrangements(self.counts()) / if self.halving().is_some() { 2.0 } else { 1.0 }
    }

    /// How many shapes there are: exact unless zoned.
    pub fn shapes(&self) -> f64 {
        let subsets = binomial(self.graph.len(), self.piece_count()) as f64;
        let zones = self
            .zoned
            .then(|| Zones::average(&self.graph, self.piece_count()));
        subsets * zones.unwrap_or(1.0)
    }

    /// Each goal position, with the cells where a zoned pattern's blank may be.
    pub fn goal_positions(&self) -> impl Iterator<Item = (Position, CellSet)> {
        self.goals.iter().flat_map(|template| {
            let marked = template.cells_of(Piece::BLANK);
            fillings(template, self.pieces()).map(move |goal| match marked.is_empty() {
                true => (goal, goal.cells_of(Piece::BLANK)),
                false => (goal, marked),
            })
        })
    }

    /// How many [`Self::goal_positions`] there are.
    pub fn goal_count(&self) -> f64 {
        let ways = |template: &Position| {
            let placed = template.inventory();
            let left = |(kind, count)| count - placed[Piece::of_kind(kind)];
            let left = Vec::from_iter(self.counts().enumerate().map(left));
            let blanks = placed[Piece::ANY].saturating_sub(left.iter().sum());
            arrangements(left.into_iter().chain([blanks]))
        };
        self.goals.iter().map(ways).sum()
    }

    /// How many entries there are, unless that takes listing the regions of every shape.
    pub fn exact_entries(&self) -> Option<Count> {
        let all = exact_arrangements(self.counts().chain([self.free_cells() as u8]));
        (!self.zoned).then(|| Count(all.0 >> u32::from(self.halving().is_some())))
    }
}

/// Splits the shapes into those at even and at odd depths.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layering {
    dark: CellSet,
    goal_colour: usize,
}

impl Layering {
    pub fn side(&self, occupied: CellSet) -> usize {
        ((occupied & self.dark).len() + self.goal_colour) % 2
    }
}
