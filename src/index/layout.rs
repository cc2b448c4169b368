//! The numbering of one table's entries.

use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::FxHashMap;

use super::orders::{Orders, reinsert};
use super::rank::{Rank, ShapeId};
use super::shapes;
use super::shapes::{Shape, SubsetRanks};
use super::spec::Spec;
use super::steps::{OrderSteps, Selections};
use super::zones::Zones;
use crate::error::Result;
use crate::puzzle::{Cell, CellSet, Graph, Links, MAX_CELLS, Piece, binomial, shape_parity};
use crate::runtime::{Context, lock};

/// A position in a table's own terms.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub occupied: CellSet,
    /// Matters only where there is one blank.
    pub blank: Cell,
    /// The kinds of the pieces in reading order.
    pub order: [Piece; MAX_CELLS],
}

impl Default for Placement {
    fn default() -> Self {
        Self {
            occupied: CellSet::EMPTY,
            blank: Cell::default(),
            order: [Piece::BLANK; MAX_CELLS],
        }
    }
}

impl Placement {
    pub fn piece_in(&self, cell: Cell) -> Piece {
        self.order[self.occupied.place_of(cell)]
    }

    pub fn after(mut self, from: Cell, to: Cell) -> Self {
        let occupied = self.occupied.moved(from, to);
        let (left, taken) = (self.occupied.place_of(from), occupied.place_of(to));
        reinsert(&mut self.order, left, taken);
        (self.occupied, self.blank) = (occupied, from);
        self
    }
}

pub(crate) struct Layout {
    graph: Graph,
    links: Links,
    orders: Orders,
    zones: Option<Zones>,
    /// The dark cells and the parity class that is stored.
    halving: Option<(CellSet, bool)>,
    subsets: u64,
    selections: OnceLock<Selections>,
    move_tables: OnceLock<(SubsetRanks, Option<OrderSteps>)>,
}

impl Layout {
    /// The table must be small enough to build; a plan decides that first.
    fn new(spec: &Spec, halving: Option<(CellSet, bool)>) -> Result<Self> {
        let zones = || Zones::new(&spec.graph, spec.piece_count());
        Ok(Self {
            graph: spec.graph.clone(),
            orders: Orders::new(spec.counts()),
            zones: spec.zoned.then(zones).transpose()?,
            halving,
            subsets: binomial(spec.graph.len(), spec.piece_count()),
            selections: OnceLock::new(),
            links: Links::of(&spec.graph),
            move_tables: OnceLock::new(),
        })
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    pub fn orders(&self) -> &Orders {
        &self.orders
    }

    pub fn zones(&self) -> Option<&Zones> {
        self.zones.as_ref()
    }

    pub fn is_halved(&self) -> bool {
        self.halving.is_some()
    }

    pub fn orders_per_shape(&self) -> u64 {
        self.orders.total() >> u32::from(self.is_halved())
    }

    pub fn shape_count(&self) -> u64 {
        self.zones.as_ref().map_or(self.subsets, Zones::count)
    }

    pub fn entries(&self) -> u64 {
        self.shape_count() * self.orders_per_shape()
    }

    /// Of the unhalved orders, where they are few enough.
    pub fn selections(&self) -> Option<&Selections> {
        let make = || Selections::new(&self.orders, None);
        let are_few = self.orders.total() <= Selections::MAX_ORDERS;
        are_few.then(|| self.selections.get_or_init(make))
    }

    /// Each step from `shape`, as the cell left and the cell entered.
    pub fn slides(&self, shape: Shape) -> impl Iterator<Item = (Cell, Cell)> {
        self.links.slides(shape.zone)
    }

    /// Where each move from `at`, which has this `shape`, leads, with the piece that steps last.
    pub fn neighbours(
        &self,
        shape: Shape,
        at: Placement,
    ) -> impl Iterator<Item = (Placement, Piece)> {
        let step = |at: &mut Placement, (from, to)| {
            let piece = at.piece_in(from);
            *at = at.after(from, to);
            Some((*at, piece))
        };
        self.slides(shape)
            .flat_map(move |(from, to)| self.graph.ray(from, to).scan(at, step))
    }

    /// What a search needs to move an index without ranking; for the order, if there are few enough
    /// and a move takes one piece.
    #[inline(always)]
    pub fn move_tables(&self) -> &(SubsetRanks, Option<OrderSteps>) {
        self.move_tables.get_or_init(|| {
            let lowest = |cell: Cell| Some(self.graph.around(cell).lowest()?.index());
            let passed = |cell: Cell| cell.index().checked_sub(lowest(cell)? + 1);
            let reach = self.graph.cells().into_iter().filter_map(passed).max();
            let steps = (self.orders.total() <= Selections::MAX_ORDERS
                && self.graph.lines().is_empty())
            .then(|| OrderSteps::new(&self.orders, reach.unwrap_or(0)));
            (SubsetRanks::new(self.graph.len(), self.orders.len()), steps)
        })
    }

    /// In a halved table, whether the orders stored for this shape are the odd ones.
    #[inline(always)]
    pub fn holds_odd_orders(&self, occupied: CellSet) -> Option<bool> {
        let (dark, class) = self.halving?;
        Some(class ^ shape_parity((self.graph.cells() - occupied).lowest()?, dark))
    }

    #[inline(always)]
    pub fn shape_id(&self, occupied: CellSet, blank: Cell) -> ShapeId {
        // Ranking the free cells gives the same number backwards, and sooner if they are fewer.
        let set_rank = if 2 * self.orders.len() > self.graph.len() {
            self.subsets - 1 - shapes::rank(self.graph.cells() - occupied)
        } else {
            shapes::rank(occupied)
        } as u32;
        self.zones.as_ref().map_or(ShapeId(set_rank), |zones| {
            zones.finder().shape(set_rank, blank)
        })
    }

    pub fn shape_of(&self, placement: &Placement) -> Shape {
        let zone = self.zone_and_rim(placement.occupied, placement.blank).0;
        Shape::new(placement.occupied, zone)
    }

    /// The free cells that a piece may move into, and the pieces beside those.
    #[inline(always)]
    pub fn zone_and_rim(&self, occupied: CellSet, blank: Cell) -> (CellSet, CellSet) {
        let mut waiting = match self.zones {
            Some(_) => CellSet::of(blank),
            None => self.graph.cells() - occupied,
        };
        let (mut zone, mut near) = (CellSet::EMPTY, waiting);
        while let Some(cell) = waiting.lowest() {
            zone |= CellSet::of(cell);
            near |= self.graph.around(cell);
            waiting = near - occupied - zone;
        }
        (zone, near & occupied)
    }

    /// Every shape, by number.
    pub fn shapes(&self) -> Vec<Shape> {
        let mut all = Vec::with_capacity(self.shape_count() as usize);
        for occupied in shapes::subsets(self.graph.len(), self.orders.len()) {
            let free = self.graph.cells() - occupied;
            let shape = |zone| Shape { occupied, zone };
            match self.zones {
                Some(_) => all.extend(self.graph.regions(free).map(shape)),
                None => all.push(shape(free)),
            }
        }
        all
    }

    /// The entry for `placement`, unless its parity class is the one left out.
    #[inline(always)]
    pub fn rank(&self, placement: &Placement) -> Option<Rank> {
        let (order, odd) = self.orders.rank(&placement.order);
        if self.holds_odd_orders(placement.occupied) == Some(!odd) {
            return None;
        }
        Some(self.entry(self.shape_id(placement.occupied, placement.blank), order))
    }

    /// The entry of an order that is ranked among all, and has the parity that is stored.
    #[inline(always)]
    pub fn entry(&self, shape: ShapeId, order: u64) -> Rank {
        Rank(u64::from(shape.0) * self.orders_per_shape() + (order >> u32::from(self.is_halved())))
    }

    /// The placement with this shape and this number among its stored orders.
    pub fn placement(&self, shape: Shape, order: u64) -> Placement {
        let odd = self.holds_odd_orders(shape.occupied);
        let mut order = self.orders.unrank(order << u32::from(odd.is_some()));
        if odd.is_some_and(|odd| self.orders.rank(&order).1 != odd) {
            order.swap(self.orders.len() - 2, self.orders.len() - 1);
        }
        Placement {
            occupied: shape.occupied,
            blank: shape.zone.lowest().unwrap_or_default(),
            order,
        }
    }

    /// The reverse of [`Self::rank`], for a complete table.
    pub fn unrank(&self, Rank(rank): Rank) -> Placement {
        let (graph, orders) = (&self.graph, self.orders_per_shape());
        let occupied = shapes::unrank(rank / orders, graph.len(), self.orders.len());
        let shape = Shape::new(occupied, graph.cells() - occupied);
        self.placement(shape, rank % orders)
    }

    /// Visits the entry of each goal of `spec`, some perhaps more than once.
    pub fn each_goal(
        &self,
        spec: &Spec,
        context: &Context,
        mut visit: impl FnMut(Rank),
    ) -> Result<()> {
        for (number, (goal, blanks)) in (0_u64..).zip(spec.goal_positions()) {
            if number % 4096 == 0 {
                context.check()?;
            }
            let mut placement = Placement {
                occupied: goal.cells_where(Piece::is_piece),
                ..Placement::default()
            };
            for (piece, cell) in placement.order.iter_mut().zip(placement.occupied) {
                *piece = goal.at(cell);
            }
            for blank in if spec.zoned { blanks } else { CellSet(1) } {
                placement.blank = blank;
                self.rank(&placement).into_iter().for_each(&mut visit);
            }
        }
        Ok(())
    }
}

type LayoutKey = (Graph, Vec<u8>, bool, Option<(CellSet, bool)>);

/// Shares layouts, which are dear to make, among the tables that differ only in goal or costs.
#[derive(Default)]
pub(crate) struct Layouts(Mutex<FxHashMap<LayoutKey, Arc<Layout>>>);

impl Layouts {
    const MAX_KEPT: usize = 1024;

    pub fn of(&self, spec: &Spec) -> Result<Arc<Layout>> {
        let halving = spec.halving();
        let mut known = lock(&self.0);
        if known.len() == Self::MAX_KEPT {
            known.clear();
        }
        let counts = spec.counts().collect();
        let key = (spec.graph.clone(), counts, spec.zoned, halving);
        Ok(match known.entry(key) {
            Entry::Occupied(entry) => entry.get().clone(),
            Entry::Vacant(entry) => entry.insert(Arc::new(Layout::new(spec, halving)?)).clone(),
        })
    }
}
