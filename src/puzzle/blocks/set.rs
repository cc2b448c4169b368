//! The blocks of one position, matched with those that a goal asks for.

use itertools::Itertools;

use super::rules::{BlockRules, blocks_of};
use super::spec::{BlockGoal, BlockKind, BlockSpec};
use crate::error::{Error, Result, reject};
use crate::puzzle::{Cell, CellSet, Piece, PieceMap, Position, Roster, Route, Spelling};
use crate::wording::counted;

const UNPLACED: u8 = u8::MAX;

#[derive(Clone)]
pub(crate) struct BlockSet {
    pub spec: BlockSpec,
    /// What the position calls each of the spec's blocks.
    names: Vec<Piece>,
    /// Where it has them.
    pub placement: Vec<Cell>,
    /// For each piece of the goal, the position's block that stands for it.
    stand_ins: PieceMap<Piece>,
}

type Block = (Piece, CellSet);

impl BlockSet {
    /// Fails, naming the difference, unless `start` has the blocks and the blocked cells that `templates` need.
    pub fn new(
        rules: BlockRules,
        roster: &Roster,
        templates: &[Position],
        start: &Position,
    ) -> Result<Self> {
        let (blocks, blocked) = (
            Vec::from_iter(blocks_of(start)),
            start.cells_of(Piece::BLOCKED),
        );
        let has_wildcards = templates.iter().any(|it| it.pieces().contains(&Piece::ANY));
        let (mut stand_ins, mut roles) = (PieceMap::from_fn(|it| it), PieceMap::filled(UNPLACED));
        for template in templates {
            let stray = CellSet(template.cells_of(Piece::BLOCKED).0 ^ blocked.0)
                - template.cells_of(Piece::ANY);
            let is_lenient = |cell: &Cell| has_wildcards && blocked.contains(*cell);
            if let Some(cell) = stray
                .into_iter()
                .find(|it| !is_lenient(it))
                .map(|it| it.index() + 1)
            {
                reject!(
                    "the start's blocked cells differ from the goal's: cell {cell} is blocked in only one of them"
                );
            } else if !has_wildcards {
                check_same_shapes(rules, roster, &Vec::from_iter(blocks_of(template)), &blocks)?;
            }
        }
        if has_wildcards {
            let asked = templates
                .iter()
                .flat_map(blocks_of)
                .unique_by(|it| it.0)
                .collect_vec();
            for (role, (&(piece, _), own)) in
                (0..).zip(asked.iter().zip(cast(rules, roster, &asked, &blocks)?))
            {
                (stand_ins[piece], roles[own]) = (own, role);
            }
        }
        let kind = |(piece, cells): Block| BlockKind {
            role: roles[piece],
            outline: rules.outline(cells),
            cost: roster.cost(piece).get() as u16,
        };
        let anchor = |cells: CellSet| cells.lowest().unwrap_or_default();
        let sorted = blocks
            .iter()
            .map(|&block| (kind(block), anchor(block.1), block.0))
            .sorted()
            .collect_vec();
        let kinds = sorted.iter().map(|it| it.0).dedup().collect_vec();
        let number = |kind: BlockKind| Some(kinds.binary_search(&kind).ok()? as u8);
        // On rails, a template may want a block in another lane than its own.
        let goal = |template: &Position| {
            let placed = blocks_of(template).map(|(piece, cells)| {
                Some((
                    number(kind((stand_ins[piece], cells)))?,
                    anchor(cells).index() as u8,
                ))
            });
            let mut anchors: Vec<_> = placed.collect::<Option<_>>()?;
            anchors.sort_unstable();
            Some(BlockGoal {
                anchors,
                blanks: template.cells_of(Piece::BLANK).0,
            })
        };
        let spec = BlockSpec {
            rules,
            open: CellSet::first(start.len()) - blocked,
            blocks: sorted.iter().filter_map(|it| number(it.0)).collect(),
            goals: templates.iter().filter_map(goal).sorted().dedup().collect(),
            kinds,
        };
        let (placement, names) = sorted.iter().map(|it| (it.1, it.2)).unzip();
        Ok(Self {
            spec,
            names,
            placement,
            stand_ins,
        })
    }

    /// A template in the position's own names, unless it wants a block in another lane.
    pub fn renamed(&self, template: &Position) -> Option<Position> {
        let has_lane = |(piece, cells): Block| {
            self.names.iter().enumerate().any(|(block, &name)| {
                let kind = self.spec.kind_of(block);
                let may_stand_in =
                    name == self.stand_ins[piece] || !template.pieces().contains(&Piece::ANY);
                may_stand_in && kind.outline == self.spec.rules.outline(cells)
            })
        };
        let mut renamed = template.map(|piece| self.stand_ins[piece]);
        renamed.fill(
            renamed.cells_of(Piece::ANY) - self.spec.open,
            Piece::BLOCKED,
        );
        blocks_of(template).all(has_lane).then_some(renamed)
    }

    pub fn position(&self, placement: &[Cell]) -> Position {
        let cells = self.spec.rules.width * self.spec.rules.height;
        let mut position = Position::blank(cells);
        position.fill(CellSet::first(cells) - self.spec.open, Piece::BLOCKED);
        for (block, (&name, &anchor)) in self.names.iter().zip(placement).enumerate() {
            position.fill(self.spec.kind_of(block).outline.at(anchor), name);
        }
        position
    }

    /// The route from its own position on which a block goes from each first anchor to the second.
    pub fn route(
        &self,
        journeys: impl IntoIterator<Item = (Cell, Cell)>,
        roster: &Roster,
    ) -> Route {
        let mut position = self.position(&self.placement);
        let journey = |(from, to): (Cell, Cell)| {
            let (piece, blanks) = (position.at(from), position.cells_of(Piece::BLANK));
            let step = self.spec.rules.journey(
                piece,
                position.cells_of(piece),
                to,
                blanks,
                roster.costs(),
            );
            position.make(step);
            step
        };
        Route(journeys.into_iter().map(journey).collect())
    }
}

/// For each block that a goal with `?` places: the one of that name and shape, or else the only one of that shape.
fn cast(
    rules: BlockRules,
    roster: &Roster,
    asked: &[Block],
    blocks: &[Block],
) -> Result<Vec<Piece>> {
    let called = |name: &str| blocks.iter().find(|it| roster.name(it.0) == name);
    let namesake = |&(piece, _): &Block| match (roster.spelling(), roster.name(piece)) {
        (Spelling::RushHour, "X") => called("X").or_else(|| called("A")),
        (_, name) => called(name),
    };
    let fits = |wanted: &Block, block: &Block| rules.shape(wanted.1) == rules.shape(block.1);
    let mut chosen = Vec::from_iter(
        asked
            .iter()
            .map(|wanted| Some(namesake(wanted).filter(|it| fits(wanted, it))?.0)),
    );
    for (number, wanted) in asked.iter().enumerate() {
        let (name, size) = (roster.name(wanted.0), || described(rules, wanted.1));
        if chosen[number].is_some() && !chosen[..number].contains(&chosen[number]) {
            continue;
        } else if roster.spelling() == Spelling::RushHour {
            let name = if name == "X" {
                "the red car, X or else A,".into()
            } else {
                format!("block {name}")
            };
            reject!(
                "the goal needs {name} to be {}, and the start has no such block; check its letters",
                size()
            );
        }
        let others = blocks
            .iter()
            .filter(|it| fits(wanted, it) && !chosen.contains(&Some(it.0)));
        let names = others.clone().map(|it| roster.name(it.0)).join(" or ");
        chosen[number] = Some(others.exactly_one().map_err(|_| match names.as_str() {
            "" => Error::input(format!("the goal places a block {name} that is {}, but the start has no such block to spare; check both", size())),
            _ => Error::input(format!("the goal's block {name}, which is {}, could be the start's {names}, but not its {name}; use the right name in the goal", size())),
        })?.0);
    }
    Ok(chosen.into_iter().flatten().collect())
}

fn check_same_shapes(
    rules: BlockRules,
    roster: &Roster,
    wanted: &[Block],
    found: &[Block],
) -> Result<()> {
    let kind = |&(piece, cells): &Block| (rules.shape(cells), roster.cost(piece));
    for block in wanted.iter().chain(found) {
        let [wanted, found] =
            [wanted, found].map(|all| all.iter().filter(|it| kind(it) == kind(block)).count());
        if wanted != found {
            let (name, size, found) = (
                roster.name(block.0),
                described(rules, block.1),
                counted(found, "block"),
            );
            reject!(
                "the start's blocks differ from the goal's: it has {found} like {name}, which is {size}, where the goal has {wanted}"
            );
        }
    }
    Ok(())
}

/// `2 wide and 1 high`, with its number of cells if it does not fill that.
fn described(rules: BlockRules, block: CellSet) -> String {
    let span =
        |of: &dyn Fn(usize) -> usize| block.into_iter().map(|it| of(it.index())).unique().count();
    let (wide, high) = (span(&|it| it % rules.width), span(&|it| it / rules.width));
    match block.len() {
        cells if cells < wide * high => format!("{cells} cells, {wide} wide and {high} high"),
        _ => format!("{wide} wide and {high} high"),
    }
}
