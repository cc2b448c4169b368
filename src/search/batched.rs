//! One thread's share of an IDA* iteration over pattern databases, on a board with one blank.
//!
//! Nearly every entry read misses the cache, so nodes are expanded a batch at a time. Each stage
//! runs over the whole batch and prefetches what the next will read, and the misses overlap.

use super::automaton::{Automaton, Context};
use super::manhattan::Manhattan;
use super::pattern_sums::{PatternSums, Sums};
use crate::error::Result;
use crate::index::{Rank, Steps, SubsetRanks, Zones};
use crate::kernels::Cpu;
use crate::puzzle::{Cell, CellSet, Cost, Goal, Move, Piece, PieceMap, Position, Route};
use crate::store::Member;

/// How many nodes are expanded together.
pub(super) const BATCH: usize = 48;

/// A pattern's index, carried from node to node so that nothing is ranked afresh.
#[derive(Clone, Copy, Default)]
struct Cursor {
    occupied: CellSet,
    order: u32,
    depth: u32,
}

/// A pattern, with the tables that move its cursor.
struct Stepper<'a> {
    member: &'a Member,
    zones: &'a Zones,
    ranks: &'a SubsetRanks,
    steps: &'a Steps,
    orders: u64,
}

/// The patterns of all views side by side, as a node holds their cursors.
pub(super) struct Guide<'a> {
    goal: &'a Goal,
    patterns: &'a PatternSums,
    steppers: Vec<Stepper<'a>>,
    /// For each view, each piece's stepper, and what counts the pieces that have none.
    views: Vec<(PieceMap<u16>, &'a Manhattan)>,
    costs: PieceMap<u32>,
}

impl<'a> Guide<'a> {
    /// None unless every pattern is zero-aware and has few enough orders for move tables.
    pub fn new(goal: &'a Goal, patterns: &'a PatternSums) -> Option<Self> {
        let (mut steppers, mut views) = (Vec::new(), Vec::new());
        for view in &patterns.views {
            let owner = |piece: Piece| {
                view.owner(piece)
                    .map_or(u16::MAX, |owner| (steppers.len() + owner) as u16)
            };
            views.push((PieceMap::from_fn(owner), &view.rest));
            for member in &view.members {
                let layout = &member.section.layout;
                let (zones, steps) = (layout.zones()?, layout.steps()?);
                steppers.push(Stepper {
                    member,
                    zones,
                    steps,
                    ranks: layout.subset_ranks(),
                    orders: layout.orders_per_shape(),
                });
            }
        }
        let cost = |piece: Piece| {
            goal.puzzle()
                .pieces()
                .costs()
                .get(piece.kind())
                .map_or(0, |cost| cost.get() as u32)
        };
        (goal.inventory().blanks() == 1).then(|| Self {
            goal,
            patterns,
            steppers,
            views,
            costs: PieceMap::from_fn(cost),
        })
    }

    /// The first node of a search, unless the patterns show that there is no route.
    pub fn root(&self, board: &Position) -> Result<Option<Root>> {
        let mut cursors = Vec::new();
        let sums = self.patterns.start(board, |member, depth| {
            let placement = member.frame.place(|cell| board.at(cell));
            let order = member.section.layout.orders().rank(&placement.order).0 as u32;
            cursors.push(Cursor {
                occupied: placement.occupied,
                order,
                depth,
            });
        })?;
        Ok(sums.map(|sums| Root {
            board: *board,
            sums,
            cursors,
        }))
    }
}

pub(super) struct Root {
    board: Position,
    sums: Sums,
    cursors: Vec<Cursor>,
}

impl Root {
    pub fn estimate(&self) -> u32 {
        self.sums.into_iter().fold(0, u32::max)
    }
}

#[derive(Clone, Copy)]
struct Node {
    board: Position,
    sums: Sums,
    cost: u32,
    context: Context,
    /// Its place in the trail.
    link: u32,
}

/// A move being tried.
#[derive(Clone, Copy, Default)]
struct Child {
    parent: u32,
    cost: u32,
    context: Context,
    to: Cell,
    piece: Piece,
}

/// What a child's move does to one view.
#[derive(Clone, Copy, Default)]
struct Change {
    cursor: Cursor,
    /// First the rank of the occupied cells, then of the entry.
    rank: u64,
    sum: u32,
    stepper: u16,
    blank: Cell,
}

/// A move, and the place in the trail of the one before.
#[derive(Clone, Copy, Default)]
struct Link {
    before: u32,
    step: Move,
}

#[derive(Clone)]
pub(super) struct Worker<'a> {
    guide: &'a Guide<'a>,
    automaton: &'a Automaton,
    cpu: Cpu,
    /// Nodes and their cursors live in numbered slots, so the stack moves only numbers.
    nodes: Vec<Node>,
    cursors: Vec<Cursor>,
    free: Vec<u32>,
    pub stack: Vec<u32>,
    /// The moves that lead to the stacked nodes, among many that are dead.
    trail: Vec<Link>,
    /// The start of the trail that must stay where it is.
    fixed: usize,
    tidy_at: usize,
    children: Vec<Child>,
    /// The children that no view has pruned yet, and a row of changes for each view.
    alive: Vec<u32>,
    changes: Vec<Change>,
    pub tally: Tally,
}

/// What a worker has found since it was last asked.
#[derive(Clone)]
pub(super) struct Tally {
    pub generated: u64,
    pub expanded: u64,
    /// The least total that was beyond the bound.
    pub beyond: u32,
    pub route: Option<Route>,
}

impl<'a> Worker<'a> {
    pub fn new(guide: &'a Guide<'a>, automaton: &'a Automaton, root: &Root) -> Self {
        let blank = root
            .board
            .cells_of(Piece::BLANK)
            .lowest()
            .unwrap_or_default();
        let graph = guide.goal.puzzle().board().graph();
        let room = BATCH
            * graph
                .cells()
                .into_iter()
                .map(|cell| graph.around(cell).len())
                .fold(1, usize::max);
        Self {
            guide,
            automaton,
            cpu: Cpu::detect(),
            nodes: vec![Node {
                board: root.board,
                sums: root.sums,
                cost: 0,
                context: automaton.start(blank),
                link: 0,
            }],
            cursors: root.cursors.clone(),
            free: Vec::new(),
            stack: vec![0],
            trail: vec![Link::default()],
            fixed: 1,
            tidy_at: 1 << 14,
            children: vec![Child::default(); room],
            alive: vec![0; room],
            changes: vec![Change::default(); room * guide.views.len()],
            tally: Tally {
                generated: 0,
                expanded: 0,
                beyond: u32::MAX,
                route: None,
            },
        }
    }

    /// Expands level by level until `count` subtrees can be shared out, and takes them off the stack.
    pub fn split(&mut self, count: usize, bound: u32) -> Result<Vec<u32>> {
        while (1..count).contains(&self.stack.len()) && self.tally.route.is_none() {
            for parents in std::mem::take(&mut self.stack).chunks(BATCH) {
                self.expand(parents, bound)?;
            }
        }
        self.fixed = self.trail.len();
        Ok(std::mem::take(&mut self.stack))
    }

    /// Expands the top of the stack.
    pub fn step(&mut self, bound: u32) -> Result<()> {
        if self.trail.len() >= self.tidy_at {
            self.tidy_trail();
        }
        let (mut parents, count) = ([0; BATCH], self.stack.len().min(BATCH));
        parents[..count].copy_from_slice(&self.stack[self.stack.len() - count..]);
        self.stack.truncate(self.stack.len() - count);
        self.expand(&parents[..count], bound)
    }

    fn expand(&mut self, parents: &[u32], bound: u32) -> Result<()> {
        self.cpu.run(
            #[inline(always)]
            || {
                let mut alive = self.generate(parents);
                self.tally.expanded += parents.len() as u64;
                self.tally.generated += alive as u64;
                // A later view is looked up only for the children that the earlier ones let through.
                for view in 0..self.guide.views.len() {
                    self.move_cursors(view, alive);
                    self.find_entries(view, alive);
                    alive = self.prune(view, alive, bound)?;
                }
                (0..alive).for_each(|i| self.keep(self.alive[i] as usize));
                self.free.extend(parents);
                Ok(())
            },
        )
    }

    #[inline(always)]
    fn generate(&mut self, parents: &[u32]) -> usize {
        let mut count = 0;
        for &parent in parents {
            let node = &self.nodes[parent as usize];
            for &context in self.automaton.moves(node.context) {
                let piece = node.board.at(context.blank);
                self.children[count] = Child {
                    parent,
                    cost: node.cost + self.guide.costs[piece],
                    context,
                    to: node.context.blank,
                    piece,
                };
                self.alive[count] = count as u32;
                count += 1;
            }
        }
        count
    }

    #[inline(always)]
    fn move_cursors(&mut self, view: usize, alive: usize) {
        let (steppers, owners) = (&self.guide.steppers[..], &self.guide.views[view].0);
        let changes = &mut self.changes[view * self.children.len()..];
        for &i in &self.alive[..alive] {
            let (child, change) = (&self.children[i as usize], &mut changes[i as usize]);
            change.stepper = owners[child.piece];
            let Some(stepper) = steppers.get(usize::from(change.stepper)) else {
                continue;
            };
            let frame = &stepper.member.frame;
            let (from, to) = (
                frame.table_cell(child.context.blank),
                frame.table_cell(child.to),
            );
            let before =
                self.cursors[child.parent as usize * steppers.len() + usize::from(change.stepper)];
            let occupied = before.occupied.moved(from, to);
            let order = stepper
                .steps
                .table(before.occupied.place_of(from), occupied.place_of(to))
                [before.order as usize];
            let rank = stepper.ranks.rank(occupied);
            stepper.zones.prefetch(rank, from);
            (change.cursor, change.rank, change.blank) = (
                Cursor {
                    occupied,
                    order: order.into(),
                    ..before
                },
                rank.into(),
                from,
            );
        }
    }

    #[inline(always)]
    fn find_entries(&mut self, view: usize, alive: usize) {
        let changes = &mut self.changes[view * self.children.len()..];
        for &i in &self.alive[..alive] {
            let change = &mut changes[i as usize];
            if let Some(stepper) = self.guide.steppers.get(usize::from(change.stepper)) {
                let shape = stepper.zones.shape(change.rank as u32, change.blank);
                change.rank = u64::from(shape.0) * stepper.orders + u64::from(change.cursor.order);
                stepper.member.section.prefetch(Rank(change.rank));
            }
        }
    }

    /// Reads the entries, keeps the children still within `bound`, and counts them.
    #[inline(always)]
    fn prune(&mut self, view: usize, alive: usize, bound: u32) -> Result<usize> {
        let changes = &mut self.changes[view * self.children.len()..];
        let (mut kept, mut beyond) = (0, self.tally.beyond);
        for place in 0..alive {
            let i = self.alive[place];
            let (child, change) = (&self.children[i as usize], &mut changes[i as usize]);
            let sum = self.nodes[child.parent as usize].sums[view];
            change.sum = match self.guide.steppers.get(usize::from(change.stepper)) {
                Some(Stepper { member, .. }) => {
                    let before = change.cursor.depth;
                    change.cursor.depth = member
                        .section
                        .encoding
                        .beside(before, member.section.code(Rank(change.rank))?);
                    member.exchange(sum, before, change.cursor.depth)
                }
                None => {
                    self.guide.views[view]
                        .1
                        .moved(sum, child.piece, child.context.blank, child.to)
                }
            };
            let total = child.cost.saturating_add(change.sum);
            self.alive[kept] = i;
            kept += usize::from(total <= bound);
            beyond = beyond.min(std::hint::select_unpredictable(
                total <= bound,
                u32::MAX,
                total,
            ));
        }
        self.tally.beyond = beyond;
        Ok(kept)
    }

    /// Makes child number `i` a node on the stack.
    #[inline(always)]
    fn keep(&mut self, i: usize) {
        let (child, width) = (self.children[i], self.guide.steppers.len());
        let slot = self.free.pop().unwrap_or_else(|| self.new_slot()) as usize;
        self.cursors.copy_within(
            child.parent as usize * width..(child.parent as usize + 1) * width,
            slot * width,
        );
        self.nodes[slot] = self.nodes[child.parent as usize];
        let (node, cursors) = (
            &mut self.nodes[slot],
            &mut self.cursors[slot * width..][..width],
        );
        let mut any_sum = 0;
        for (sum, changes) in node
            .sums
            .iter_mut()
            .zip(self.changes.chunks_exact(self.children.len()))
        {
            *sum = changes[i].sum;
            any_sum |= *sum;
            if let Some(cursor) = cursors.get_mut(usize::from(changes[i].stepper)) {
                *cursor = changes[i].cursor;
            }
        }
        let step = Move::new(
            child.context.blank,
            child.to,
            child.piece,
            Cost::new((child.cost - node.cost).into()),
        );
        node.board.put(step.to(), child.piece);
        node.board.put(step.from(), Piece::BLANK);
        self.trail.push(Link {
            before: node.link,
            step,
        });
        (node.cost, node.context, node.link) =
            (child.cost, child.context, self.trail.len() as u32 - 1);
        self.stack.push(slot as u32);
        if any_sum == 0 {
            self.note_if_goal(slot);
        }
    }

    #[cold]
    fn new_slot(&mut self) -> u32 {
        self.nodes.push(self.nodes[0]);
        self.cursors.extend_from_within(..self.guide.steppers.len());
        self.nodes.len() as u32 - 1
    }

    /// With a goal set, or pieces in no pattern, an estimate of 0 is no goal test.
    #[cold]
    fn note_if_goal(&mut self, slot: usize) {
        let node = &self.nodes[slot];
        let is_better = self
            .tally
            .route
            .as_ref()
            .is_none_or(|known| u64::from(node.cost) < known.cost().get());
        if is_better && self.guide.goal.contains(&node.board) {
            self.tally.route = Some(Route::traced(node.link as usize, |link| {
                (self.trail[link].before as usize, self.trail[link].step)
            }));
        }
    }

    /// Drops the links that lead to no stacked node.
    fn tidy_trail(&mut self) {
        const DEAD: u32 = u32::MAX;
        let fixed = self.fixed;
        let mut places: Vec<u32> = (0..fixed as u32).collect();
        places.resize(self.trail.len(), DEAD);
        for &slot in &self.stack {
            let mut link = self.nodes[slot as usize].link as usize;
            while places[link] == DEAD {
                places[link] = 0;
                link = self.trail[link].before as usize;
            }
        }
        let mut len = fixed;
        for link in fixed..self.trail.len() {
            if places[link] != DEAD {
                self.trail[len] = Link {
                    before: places[self.trail[link].before as usize],
                    ..self.trail[link]
                };
                places[link] = len as u32;
                len += 1;
            }
        }
        self.trail.truncate(len);
        self.tidy_at = 2 * len + (1 << 14);
        for &slot in &self.stack {
            self.nodes[slot as usize].link = places[self.nodes[slot as usize].link as usize];
        }
    }
}
