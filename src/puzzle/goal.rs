//! Goals: sets of positions, written as templates in which `?` matches anything.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::amounts::cost::Cost;
use super::amounts::cost::gcd;
use super::blocks::set::BlockSet;
use super::contents::pieces::{Inventory, InventoryCheck, Piece, PieceSet};
use super::contents::position::Position;
use super::definition::Puzzle;
use super::geometry::cell::CellSet;
use super::geometry::graph::Graph;
use super::goal_rule::GoalRule;
use super::metric::Metric;
use super::rules::Rules;
use super::solvability::{ParityTest, Solvability};
use crate::error::{Result, reject};

/// Where the pieces of one puzzle should end up: one position or any of several. Cheap to clone.
///
/// ```
/// use slidebase::Puzzle;
/// use slidebase::answers::Solvability;
///
/// let puzzle = Puzzle::built_in("3x3")?;
/// let swapped = puzzle.position("1 2 3/4 5 6/8 7 _")?;
/// assert!(puzzle.goal("1 2 3/? ? ?/? ? ?")?.contains(&swapped));
/// assert_eq!(puzzle.default_goal()?.solvability(&swapped), Solvability::Unsolvable);
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, derive_more::Debug)]
#[debug("Goal({:?}, {:?})", self.puzzle(), self.name())]
pub struct Goal(Arc<GoalParts>);

struct GoalParts {
    puzzle: Puzzle,
    name: String,
    /// Sorted, with every blocked cell marked.
    templates: Vec<Position>,
    /// The different sets of `?` cells among the templates.
    wildcards: Vec<CellSet>,
    inventory: Inventory,
    inventory_check: InventoryCheck,
    blocked: CellSet,
    parity_test: OnceLock<ParityTest>,
    blocks: Option<Blocks>,
}

/// A goal for blocks serves any start that has those which it asks for.
struct Blocks {
    /// The templates, before they were put in the names of the example.
    written: Vec<Position>,
    /// Has the blocks that a table for this goal is of.
    example: Position,
}

impl Goal {
    pub(crate) fn from_rule(puzzle: &Puzzle, name: &str, rule: &GoalRule) -> Result<Self> {
        let templates = match rule {
            GoalRule::AnyOf(templates) => templates.clone(),
            GoalRule::Sum(sums) => sums.templates(&puzzle.home(), puzzle.roster())?,
        };
        Self::new(puzzle, name, templates)
    }

    pub(crate) fn new(puzzle: &Puzzle, name: &str, mut templates: Vec<Position>) -> Result<Self> {
        let Some(first) = templates.first() else {
            reject!("no position meets this goal");
        };
        let open = |template: &Position| template.cells_of(Piece::ANY);
        let exact = templates.iter().find(|template| open(template).is_empty());
        if puzzle.has_blocks() {
            let example = exact.copied().unwrap_or(puzzle.home());
            return Ok(Self::of_blocks(
                puzzle,
                name,
                Blocks {
                    written: templates,
                    example,
                },
            ));
        }
        let (inventory, blocked) = match exact {
            Some(position) => (position.inventory(), position.cells_of(Piece::BLOCKED)),
            None => home_blocked_as(&puzzle.home(), first)?,
        };
        for template in &mut templates {
            template.fill(blocked & open(template), Piece::BLOCKED);
            if template.cells_of(Piece::BLOCKED) != blocked {
                reject!(
                    "the goal must block the same cells everywhere; write X or ? in each blocked cell"
                );
            }
            let placed = template.inventory();
            let too_many = |&piece: &Piece| piece != Piece::ANY && placed[piece] > inventory[piece];
            if let Some(piece) = template.pieces().iter().copied().find(too_many) {
                let (name, wanted, owned) =
                    (puzzle.roster().name(piece), placed[piece], inventory[piece]);
                reject!("the goal places {wanted} of {name}, but there are only {owned}");
            }
        }
        if puzzle.board().rules() == Rules::Lines {
            check_pushes(puzzle, &inventory)?;
        }
        Ok(Self::assembled(
            puzzle,
            name,
            templates,
            (inventory, blocked),
            None,
        ))
    }

    fn of_blocks(puzzle: &Puzzle, name: &str, blocks: Blocks) -> Self {
        let Blocks { written, example } = &blocks;
        let set = puzzle
            .board()
            .rules()
            .blocks()
            .and_then(|rules| BlockSet::new(rules, puzzle.roster(), written, example).ok());
        let renamed = Vec::from_iter(
            set.iter()
                .flat_map(|set| written.iter().filter_map(|it| set.renamed(it))),
        );
        let templates = if renamed.is_empty() {
            written.clone()
        } else {
            renamed
        };
        Self::assembled(
            puzzle,
            name,
            templates,
            (example.inventory(), CellSet::EMPTY),
            Some(blocks),
        )
    }

    fn assembled(
        puzzle: &Puzzle,
        name: &str,
        mut templates: Vec<Position>,
        (inventory, blocked): (Inventory, CellSet),
        blocks: Option<Blocks>,
    ) -> Self {
        templates.sort_unstable();
        templates.dedup();
        Self(Arc::new(GoalParts {
            puzzle: puzzle.clone(),
            name: name.to_owned(),
            wildcards: templates
                .iter()
                .map(|it| it.cells_of(Piece::ANY))
                .unique()
                .collect(),
            templates,
            inventory_check: InventoryCheck::new(&inventory),
            inventory,
            blocked,
            parity_test: OnceLock::new(),
            blocks,
        }))
    }

    /// The same goal for the blocks of `start`: its tables are of those, and its templates use their names.
    /// With no blocks it is just this goal. Fails unless `start` has the pieces that it needs.
    ///
    /// ```
    /// let klotski = slidebase::Puzzle::built_in("klotski")?;
    /// let start = klotski.position("BKKC/BKKC/DEFG/H..I/J..L")?;
    /// let goal = klotski.default_goal()?.with_blocks_of(&start)?;
    /// assert_eq!(klotski.format_position(&goal.templates()[0]), "????/????/????/?KK?/?KK?");
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn with_blocks_of(&self, start: &Position) -> Result<Self> {
        self.check(start)?;
        let with_example = |it: &Blocks| {
            Self::of_blocks(
                self.puzzle(),
                self.name(),
                Blocks {
                    written: it.written.clone(),
                    example: *start,
                },
            )
        };
        Ok(self
            .0
            .blocks
            .as_ref()
            .map_or_else(|| self.clone(), with_example))
    }

    /// Fails unless the puzzle has blocks, and `start` those that the goal needs.
    pub(crate) fn block_set(&self, start: &Position) -> Result<BlockSet> {
        let Some((rules, blocks)) = self.rules().blocks().zip(self.0.blocks.as_ref()) else {
            reject!("this puzzle has no blocks")
        };
        self.puzzle().board().check_length(start.len())?;
        BlockSet::new(rules, self.puzzle().roster(), &blocks.written, start)
    }

    /// Whether the positions that reach it are known to reach each other.
    pub(crate) fn has_one_component(&self) -> bool {
        self.only_position().is_some()
            || self.0.blocks.is_none() && self.parity_test().has_one_component()
    }

    /// The same bytes for positions that differ only in the names of alike blocks, and for no others.
    pub(crate) fn identity(&self, position: &Position) -> Vec<u8> {
        match self
            .0
            .blocks
            .as_ref()
            .and_then(|_| self.block_set(position).ok())
        {
            Some(set) => set.placement.iter().map(|it| it.index() as u8).collect(),
            None => self.puzzle().numbers(position),
        }
    }

    /// The puzzle that this goal belongs to.
    pub fn puzzle(&self) -> &Puzzle {
        &self.0.puzzle
    }

    /// What parity and Wilson's theorem say of `start`, with no table and no search.
    pub fn solvability(&self, start: &Position) -> Solvability {
        match self.admits(start) {
            true if self.0.blocks.is_some() => Solvability::Unknown,
            true => self.parity_test().verdict(start),
            false => Solvability::Unsolvable,
        }
    }

    pub(crate) fn parity_test(&self) -> &ParityTest {
        let graph = self.graph();
        let test = || ParityTest::new(graph, self.open_cells(), self.inventory(), self.templates());
        self.0.parity_test.get_or_init(test)
    }

    /// Whether `position` meets this goal.
    pub fn contains(&self, position: &Position) -> bool {
        if self.0.blocks.is_some() {
            return self
                .block_set(position)
                .is_ok_and(|set| set.spec.is_goal(&set.placement));
        }
        let matches = |&open: &CellSet| {
            let mut masked = *position;
            masked.fill(open, Piece::ANY);
            self.0.templates.binary_search(&masked).is_ok()
        };
        self.0.wildcards.iter().any(matches) && self.admits(position)
    }

    /// Its name in the puzzle, or the position as text.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The positions that meet it, in which [`Piece::ANY`] matches any piece or a blank.
    pub fn templates(&self) -> &[Position] {
        &self.0.templates
    }

    pub(crate) fn inventory(&self) -> &Inventory {
        &self.0.inventory
    }

    pub(crate) fn kinds(&self) -> PieceSet {
        self.0.inventory.kinds()
    }

    pub(crate) fn graph(&self) -> &Graph {
        self.0.puzzle.board().graph()
    }

    pub(crate) fn blocked(&self) -> CellSet {
        self.0.blocked
    }

    pub(crate) fn open_cells(&self) -> CellSet {
        self.graph().cells() - self.0.blocked
    }

    /// The goal's position, if it has just one.
    pub(crate) fn only_position(&self) -> Option<Position> {
        (self.0.templates.len() == 1 && self.0.wildcards[0].is_empty()).then(|| self.0.templates[0])
    }

    /// Some position that meets the goal; for blocks, just one that has them.
    pub(crate) fn example(&self) -> Position {
        self.0
            .blocks
            .as_ref()
            .map_or_else(|| self.completed(self.0.templates[0]), |it| it.example)
    }

    /// One of its templates, with the pieces that are missing in place of each `?`.
    pub(crate) fn completed(&self, mut position: Position) -> Position {
        for cell in position.cells_of(Piece::ANY) {
            let placed = position.inventory();
            let is_missing = |&piece: &Piece| placed[piece] < self.inventory()[piece];
            let missing = self.inventory().pieces().find(is_missing);
            position.put(cell, missing.unwrap_or(Piece::BLANK));
        }
        position
    }

    pub(crate) fn costs(&self) -> impl Iterator<Item = Cost> {
        let is_used = |&piece: &Piece| self.0.blocks.is_some() || self.inventory()[piece] > 0;
        let pieces = self.puzzle().pieces().filter(is_used);
        pieces.map(|piece| self.puzzle().piece_cost(piece))
    }

    /// The cost of the cheapest piece.
    pub(crate) fn least_cost(&self) -> Cost {
        self.costs().min().unwrap_or_default()
    }

    /// What divides the cost of every route.
    pub(crate) fn cost_unit(&self) -> u64 {
        self.costs().map(Cost::get).fold(0, gcd).max(1)
    }

    /// Whether all its pieces cost the same, so that the fewest moves are also the cheapest.
    pub fn has_equal_costs(&self) -> bool {
        self.costs().min() == self.costs().max()
    }

    /// Whether `start` has the goal's pieces and blocked cells.
    #[inline]
    pub(crate) fn admits(&self, start: &Position) -> bool {
        if self.0.blocks.is_some() {
            return self.block_set(start).is_ok();
        }
        let is_blocked = |cell| start.at(cell) == Piece::BLOCKED;
        self.0.inventory_check.matches(start.pieces()) && self.blocked().into_iter().all(is_blocked)
    }

    /// Fails, naming the difference, unless `start` has this goal's pieces and blocked cells.
    #[inline]
    pub fn check(&self, start: &Position) -> Result<()> {
        match self.admits(start) {
            true => Ok(()),
            false => self.name_difference(start),
        }
    }

    #[cold]
    fn name_difference(&self, start: &Position) -> Result<()> {
        self.puzzle().board().check_length(start.len())?;
        if self.0.blocks.is_some() {
            return self.block_set(start).map(drop);
        }
        let (found, wanted) = (start.inventory(), self.inventory());
        let difference = |piece| {
            let (name, found, wanted) =
                (self.puzzle().piece_name(piece), found[piece], wanted[piece]);
            (found != wanted)
                .then(|| format!("{found} of piece {name} where the goal has {wanted}"))
        };
        let kinds = PieceSet(found.kinds().0 | wanted.kinds().0).iter();
        let differences = kinds.filter_map(difference).take(3).join(", and ");
        if !differences.is_empty() {
            reject!("the start's pieces differ from the goal's: it has {differences}");
        }
        let stray = CellSet(start.cells_of(Piece::BLOCKED).0 ^ self.0.blocked.0);
        let cell = stray.lowest().map_or(0, |cell| cell.index() + 1);
        reject!(
            "the start's blocked cells differ from the goal's: cell {cell} is X in only one of them"
        )
    }

    /// Whether the plans for its puzzle's [`goals_to_build`](Puzzle::goals_to_build) cover it.
    pub fn is_built_by_default(&self) -> bool {
        let definition = self.puzzle().definition();
        let home = definition.home.inventory();
        definition.has_every_goal()
            && self.only_position().is_some()
            && home.pieces().eq(self.inventory().pieces())
            || definition.built_goals.iter().any(|it| it == self.name())
    }

    /// The same goal, with every step counted.
    pub(crate) fn in_steps(&self) -> Result<Self> {
        match self.puzzle().metric() {
            Metric::Step => Ok(self.clone()),
            _ => Self::new(
                &self.puzzle().with_metric(Metric::Step)?,
                self.name(),
                self.templates().to_vec(),
            ),
        }
    }

    pub(crate) fn rules(&self) -> Rules {
        self.puzzle().board().rules()
    }
}

impl Puzzle {
    /// Its default goal, for the blocks of `start`.
    pub(crate) fn first_goal_for(&self, start: &Position) -> Option<Goal> {
        let (name, rule) = self.definition().goals.first()?;
        Goal::from_rule(self, name, rule)
            .ok()?
            .with_blocks_of(start)
            .ok()
    }

    /// The first of its named positions that `start` is sure to reach.
    pub(crate) fn goal_within_reach(&self, start: &Position) -> Option<Goal> {
        let named = self.definition().goals.iter();
        named
            .filter(|(_, rule)| matches!(rule, GoalRule::AnyOf(positions) if positions.len() == 1))
            .filter_map(|(name, rule)| Goal::from_rule(self, name, rule).ok())
            .filter(|goal| goal.only_position().is_some())
            .find(|goal| goal.solvability(start) == Solvability::Solvable)
    }
}

fn check_pushes(puzzle: &Puzzle, inventory: &Inventory) -> Result<()> {
    if inventory.blanks() != 1 {
        reject!(
            "the metric mtm needs one blank, but there are {}; use step",
            inventory.blanks()
        );
    } else if !inventory
        .pieces()
        .map(|piece| puzzle.piece_cost(piece))
        .all_equal()
    {
        reject!("the metric mtm needs every piece to cost the same; use step");
    }
    Ok(())
}

/// The pieces and blocked cells of a goal with `?`: those of home, and any more that it blocks.
fn home_blocked_as(home: &Position, template: &Position) -> Result<(Inventory, CellSet)> {
    let blocked = home.cells_of(Piece::BLOCKED) | template.cells_of(Piece::BLOCKED);
    let mut inventory = home.inventory();
    let spare = inventory[Piece::BLANK] + inventory[Piece::BLOCKED];
    let Some(blanks) = spare.checked_sub(blocked.len() as u8) else {
        reject!("the goal blocks so many cells that the pieces do not fit");
    };
    inventory[Piece::BLANK] = blanks;
    inventory[Piece::BLOCKED] = blocked.len() as u8;
    Ok((inventory, blocked))
}
