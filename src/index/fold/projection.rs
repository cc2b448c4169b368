//! A goal as a table sees it that follows only some of the pieces.

use crate::puzzle::{Goal, Piece, PieceMap, PieceSet, Position};
use itertools::Itertools;

pub(crate) struct Projection {
    pub zoned: bool,
    /// Sorted, and without repeats.
    pub templates: Vec<Position>,
    /// The piece that stands for each followed piece; blank for the others.
    pub stand_ins: PieceMap<Piece>,
}

impl Projection {
    /// Every piece is followed, but those of one colour are alike. The pieces that `colours` leaves
    /// out are one more colour.
    pub fn coloured(goal: &Goal, colours: &[PieceSet]) -> Self {
        let rest = colours
            .iter()
            .fold(goal.kinds(), |rest, &it| rest.without(it));
        let placed = goal.templates().iter().flat_map(Position::pieces);
        let unplaced = goal.kinds().without(placed.copied().collect());
        let (mut stand_ins, mut wanted) =
            (PieceMap::filled(Piece::BLANK), PieceMap::from_fn(|it| it));
        for colour in colours.iter().chain([&rest]) {
            // A smaller goal asks nothing of such a colour, so more goals share its table.
            let is_free = colour.without(unplaced) != *colour;
            for piece in colour.iter() {
                stand_ins[piece] = colour.iter().next().unwrap_or(piece);
                wanted[piece] = if is_free {
                    Piece::ANY
                } else {
                    stand_ins[piece]
                };
            }
        }
        let templates = goal
            .templates()
            .iter()
            .map(|it| it.map(|piece| wanted[piece]));
        Self {
            zoned: false,
            templates: templates.sorted().dedup().collect(),
            stand_ins,
        }
    }

    pub fn new(goal: &Goal, followed: PieceSet) -> Self {
        let inventory = goal.inventory();
        let zoned = inventory.blanks() == 1 && followed != inventory.kinds();
        let projected = |template| project(goal, template, followed, zoned);
        let templates = goal.templates().iter().map(projected);
        let templates = templates.sorted().dedup().collect_vec();

        // Pieces that no template places are interchangeable if they cost the same, which
        // shrinks the table of a goal with many `?` by a factorial.
        let placed = templates.iter().flat_map(Position::pieces).copied();
        let (unplaced, pieces) = (followed.without(placed.collect()), goal.puzzle().roster());
        let mut stand_ins = PieceMap::filled(Piece::BLANK);
        for piece in followed.iter() {
            let twin = |other: &Piece| {
                unplaced.contains(piece) && pieces.cost(*other) == pieces.cost(piece)
            };
            stand_ins[piece] = unplaced.iter().find(twin).unwrap_or(piece);
        }
        Self {
            zoned,
            templates,
            stand_ins,
        }
    }
}

fn project(goal: &Goal, template: &Position, followed: PieceSet, zoned: bool) -> Position {
    let ignored = if zoned { Piece::OTHER } else { Piece::BLANK };
    let (mut seen, all) = (*template, goal.inventory());
    let is_ignored = |piece: Piece| piece.is_piece() && !followed.contains(piece);
    seen.fill(template.cells_where(is_ignored), ignored);
    let placed = seen.inventory();
    if followed.iter().any(|piece| placed[piece] < all[piece]) {
        return seen;
    }
    let open = match placed.blanks() {
        0 => Piece::BLANK,
        _ => ignored,
    };
    seen.fill(seen.cells_of(Piece::ANY), open);
    if zoned {
        // Only the blank's region matters; forgetting its cell lets more patterns share a file.
        let graph = goal.graph();
        let zone = graph.region(seen.cells_of(Piece::BLANK), seen.cells_of(Piece::OTHER));
        seen.fill(zone, Piece::BLANK);
    }
    seen
}
