//! A goal as a table sees it that follows only some of the pieces.

use crate::puzzle::{Goal, Piece, PieceMap, PieceSet, Position};

pub(crate) struct Projection {
    pub zoned: bool,
    /// Sorted, and without repeats.
    pub templates: Vec<Position>,
    /// The piece that stands for each followed piece; blank for the others.
    pub stand_ins: PieceMap<Piece>,
}

impl Projection {
    pub fn new(goal: &Goal, followed: PieceSet) -> Self {
        let inventory = goal.inventory();
        let zoned = inventory.blanks() == 1 && followed != inventory.kinds();
        let mut templates: Vec<_> = goal
            .templates()
            .iter()
            .map(|template| project(goal, template, followed, zoned))
            .collect();
        templates.sort_unstable();
        templates.dedup();

        // Pieces that no template places are interchangeable if they cost the same, which
        // shrinks the table of a goal with many `?` by a factorial.
        let placed: PieceSet = templates
            .iter()
            .flat_map(|template| template.pieces())
            .copied()
            .collect();
        let (unplaced, pieces) = (followed.without(placed), goal.puzzle().roster());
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
    let mut seen = template.map(|piece| {
        if piece.is_piece() && !followed.contains(piece) {
            ignored
        } else {
            piece
        }
    });
    let placed = seen.inventory();
    if followed
        .iter()
        .any(|piece| placed[piece] < goal.inventory()[piece])
    {
        return seen;
    }
    let open = if placed.blanks() > 0 {
        ignored
    } else {
        Piece::BLANK
    };
    seen = seen.map(|piece| if piece == Piece::ANY { open } else { piece });
    if zoned {
        // Only the blank's region matters; forgetting its cell lets more patterns share a file.
        let graph = goal.puzzle().board().graph();
        let zone = graph.region(seen.cells_of(Piece::BLANK), seen.cells_of(Piece::OTHER));
        zone.into_iter()
            .for_each(|cell| seen.put(cell, Piece::BLANK));
    }
    seen
}
