//! Reading moves in each notation.

use super::notation::Notation;
use crate::error::{Error, Result, reject};
use crate::puzzle::{BlockPath, Cell, Direction, Metric, Move, Piece, Position, Puzzle};
use crate::text::position::{characters, sides_of, words};
use crate::text::position::{find_piece, is_number, piece_called};
use crate::wording::quoted;

/// The most moves in one text, repeats included.
pub(super) const MAX_MOVES: usize = 1_000_000;

/// For each of [`Direction::ALL`]. By now `→` has become `->`.
const ARROWS: [&str; 6] = ["^↑⬆⇧⇑", "v↓⬇⇩⇓", ">➡⮕⇨⇒", "<←⬅⇦⇐", "", ""];

/// What a written move asks for.
#[derive(Clone)]
pub(crate) enum WrittenMove {
    Piece(Piece),
    /// Either cell may be off the board.
    Cells(Option<Cell>, Piece, Option<Cell>),
    Tile(Direction),
    /// One step of a block.
    Block(Piece, Direction),
    /// One along its rail: right or down if true.
    Rail(Piece, bool),
    /// Its move to a cell, which may be off the board.
    BlockTo(Piece, Option<Cell>),
    /// The position after it.
    Board(Box<Position>),
}

impl WrittenMove {
    pub fn fits(&self, puzzle: &Puzzle, position: &Position, step: Move) -> bool {
        match *self {
            Self::Board(ref board) => position.after(step) == **board,
            Self::Piece(piece) => step.piece() == piece,
            Self::Block(piece, way) => {
                step.piece() == piece && Self::Tile(way).fits(puzzle, position, step)
            }
            Self::Rail(piece, is_onwards) => {
                let ways = if is_onwards {
                    [Direction::Right, Direction::Down]
                } else {
                    [Direction::Left, Direction::Up]
                };
                matches!(step.path(), BlockPath::Rail)
                    && ways
                        .into_iter()
                        .any(|way| Self::Block(piece, way).fits(puzzle, position, step))
            }
            Self::BlockTo(piece, to) => (piece, to) == (step.piece(), Some(step.to())),
            Self::Cells(from, piece, to) => {
                (from, piece, to) == (Some(step.from()), step.piece(), Some(step.to()))
            }
            Self::Tile(way) => {
                step.pushed() == 0
                    && puzzle.grid().and_then(|grid| grid.step(step.from(), way)) == Some(step.to())
            }
        }
    }

    /// Why no move fits.
    pub fn obstacle(&self, puzzle: &Puzzle, position: &Position) -> String {
        let name = |piece| puzzle.roster().name(piece);
        match *self {
            Self::Block(piece, _)
            | Self::Rail(piece, _)
            | Self::BlockTo(piece, _)
            | Self::Cells(_, piece, _)
                if puzzle.has_blocks() && position.cells_of(piece).is_empty() =>
            {
                format!("there is no block {}", name(piece))
            }
            Self::Rail(piece, _)
                if puzzle
                    .board()
                    .rules()
                    .blocks()
                    .is_some_and(|it| !it.has_rails) =>
            {
                format!(
                    "block {0} is on no rail; write its direction, as in {0}:R2",
                    name(piece)
                )
            }
            Self::Block(piece, _) | Self::Rail(piece, _) | Self::BlockTo(piece, _) => {
                let has_rails = puzzle
                    .board()
                    .rules()
                    .blocks()
                    .is_some_and(|it| it.has_rails);
                let rail = if has_rails {
                    ", or it would leave its rail"
                } else {
                    ""
                };
                format!(
                    "block {} cannot go there: a block, a wall or the edge is in the way{rail}",
                    name(piece)
                )
            }
            Self::Cells(_, piece, _) if puzzle.has_blocks() => {
                format!("no move takes the first cell of block {} so", name(piece))
            }
            Self::Board(_) => "no one move leads to this board".into(),
            Self::Piece(piece) if puzzle.metric() == Metric::MultiTile => {
                format!("no piece {} is in line with the blank", name(piece))
            }
            Self::Piece(piece) => format!("no piece {} is next to a blank", name(piece)),
            Self::Tile(way) => {
                let is_blank = |cell| position.at(cell) == Piece::BLANK;
                match puzzle
                    .walls()
                    .any(|(cell, side)| is_blank(cell) && side == way.opposite())
                {
                    true => "a wall is in the way".into(),
                    false => "the blank has no tile on that side".into(),
                }
            }
            Self::Cells(Some(from), piece, Some(to)) => {
                let (left, entered) = (puzzle.format_cell(from), puzzle.format_cell(to));
                let [found, wanted, blocker] =
                    [position.at(from), piece, position.at(to)].map(name);
                match (position.at(from) == piece, position.at(to) == Piece::BLANK) {
                    (false, _) => format!("{left} holds {found}, not {wanted}"),
                    (_, false) => format!("{entered} holds {blocker}, not a blank"),
                    _ => format!("{left} is not next to {entered}"),
                }
            }
            Self::Cells(..) => "it names a cell that is not on the board".into(),
        }
    }
}

/// Each move's text and meaning.
pub(crate) type Written<'a> = Vec<(&'a str, WrittenMove)>;

/// Adds the moves to `written`, as far as they read.
pub(crate) fn parse<'a>(
    puzzle: &Puzzle,
    start: &Position,
    text: &'a str,
    notation: Notation,
    written: &mut Written<'a>,
) -> Result<()> {
    let parsed = match notation {
        Notation::Piece if puzzle.has_blocks() => return notation.check(puzzle, start),
        Notation::Piece => parse_pieces(puzzle, text, written),
        Notation::Cell => parse_cells(puzzle, text, written),
        Notation::Block => notation
            .check(puzzle, start)
            .and_then(|()| parse_blocks(puzzle, text, written)),
        Notation::TileDirection | Notation::BlankDirection => {
            notation.check(puzzle, start)?;
            parse_directions(puzzle, text, notation == Notation::BlankDirection, written)
        }
    };
    parsed.map_err(|error| {
        let read = match puzzle.metric() {
            Metric::Step => written.len(),
            // A word such as `R3` is one move, and the last may be the one that has too many steps.
            _ => {
                written.chunk_by(|a, b| std::ptr::eq(a.0, b.0)).count()
                    - usize::from(written.len() == MAX_MOVES)
            }
        };
        error.at(format_args!("move {}", read + 1))
    })
}

/// Whether `word` is one or more moves of some position.
pub(crate) fn may_be_moves(puzzle: &Puzzle, word: &str) -> bool {
    let (mut rest, directions) = (word, directions_of(puzzle));
    while let Some((.., after)) = direction_at(directions, false, rest) {
        rest = after;
    }
    let pieces = puzzle.roster();
    let is_piece = |name| find_piece(pieces, name).is_some_and(Piece::is_piece);
    let touch = || match puzzle.has_blocks() {
        true => {
            word.starts_with(char::is_uppercase)
                && parse_blocks(puzzle, word, &mut Vec::new()).is_ok()
        }
        false => pieces.are_single_characters() && characters(word).all(is_piece),
    };
    !word.is_empty() && (rest.is_empty() || is_piece(word) || touch())
}

fn directions_of(puzzle: &Puzzle) -> &'static [Direction] {
    puzzle.grid().map_or(&[], |grid| grid.directions())
}

fn push<'a>(
    written: &mut Written<'a>,
    text: &'a str,
    request: WrittenMove,
    times: usize,
) -> Result<()> {
    let room = MAX_MOVES - written.len();
    written.extend(std::iter::repeat_n((text, request), times.min(room)));
    if times > room {
        reject!("there are more than {MAX_MOVES} moves, which is the limit");
    }
    Ok(())
}

fn parse_pieces<'a>(puzzle: &Puzzle, text: &'a str, written: &mut Written<'a>) -> Result<()> {
    let pieces = puzzle.roster();
    // Among other words, 12 is a wrong number and not two moves.
    let is_alone = words(text).nth(1).is_none();
    let may_touch = pieces.are_single_characters();
    let has_dashes = pieces.names().iter().any(|name| name.contains(['-', '>']));
    let names = words(text).flat_map(|word| word.split(|c| !has_dashes && "-–—>".contains(c)));
    // With nothing else, an arrow is a move in another notation.
    let is_joint = |word: &str| {
        skip_separators(word).is_empty() && find_piece(pieces, word).is_none_or(|it| !it.is_piece())
    };
    if text.contains('>') && names.clone().all(is_joint) {
        reject!("expected pieces, found {}", quoted(text));
    }
    for word in names.filter(|word| !is_joint(word)) {
        let touches = may_touch
            && (is_alone || !is_number(word))
            && characters(word).all(|name| piece_called(pieces, name).is_ok());
        for name in word.split_inclusive(|_| touches) {
            push(
                written,
                name,
                WrittenMove::Piece(piece_called(pieces, name)?),
                1,
            )?;
        }
    }
    Ok(())
}

fn skip_separators(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() || ",;-–—>[]{}\"'".contains(c))
}

fn parse_cells<'a>(puzzle: &Puzzle, text: &'a str, written: &mut Written<'a>) -> Result<()> {
    let mut rest = skip_separators(text);
    while !rest.is_empty() {
        let Some((from, name, to, after)) = cell_move_at(puzzle, rest) else {
            let (cell, found) = (puzzle.format_cell(Cell::new(0)), quoted(rest));
            reject!("expected FROM:PIECE:TO with cells such as {cell}, found {found}");
        };
        let piece = piece_called(puzzle.roster(), name)?;
        let text = &rest[..rest.len() - after.len()];
        push(written, text, WrittenMove::Cells(from, piece, to), 1)?;
        rest = skip_separators(after);
    }
    Ok(())
}

/// `G:D2`, `H:RD`, `A+2` and `G:(3,1)`; and `XR3`, as the cards of Rush Hour have it.
fn parse_blocks<'a>(puzzle: &Puzzle, text: &'a str, written: &mut Written<'a>) -> Result<()> {
    let is_gap = |c: char| c.is_whitespace() || ",;[]{}\"'".contains(c);
    let mut rest = text.trim_start_matches(is_gap);
    while !rest.is_empty() {
        let word = rest.split(is_gap).next().unwrap_or(rest);
        let fault = || {
            Error::input(format!(
                "expected a block and its way, such as G:D2, H:RD or A+2, found {}",
                quoted(word)
            ))
        };
        let end = word
            .char_indices()
            .skip(1)
            .find(|it| ":+-−–".contains(it.1) || puzzle.roster().are_single_characters());
        let (name, way) = rest.split_at(end.ok_or_else(fault)?.0);
        let piece = piece_called(puzzle.roster(), name).map_err(|_| {
            let is_small = piece_called(puzzle.roster(), &name.to_uppercase()).is_ok();
            is_small
                .then_some("a car is a capital letter")
                .into_iter()
                .fold(fault(), Error::advise)
        })?;
        let (mut requests, mut after) = (
            Vec::new(),
            way.strip_prefix(':').map_or(way, str::trim_start),
        );
        if let Some((cell, more)) = cell_at(puzzle, after) {
            (requests, after) = (vec![(WrittenMove::BlockTo(piece, cell), 1)], more);
        } else if let Some((times, more)) =
            after.strip_prefix(['+', '-', '−', '–']).and_then(count_at)
        {
            (requests, after) = (
                vec![(WrittenMove::Rail(piece, after.starts_with('+')), times)],
                more,
            );
        } else {
            while let Some((way, times, more)) = direction_at(directions_of(puzzle), false, after) {
                requests.push((WrittenMove::Block(piece, way), times));
                after = more;
            }
        }
        if requests.is_empty() || !after.is_empty() && !after.starts_with(is_gap) {
            return Err(fault());
        }
        let own = &rest[..rest.len() - after.len()];
        requests
            .into_iter()
            .try_for_each(|(request, times)| push(written, own, request, times))?;
        rest = after.trim_start_matches(is_gap);
        rest = rest.strip_prefix("->").map_or(rest, str::trim_start);
    }
    Ok(())
}

/// The cells and the name in a leading `(1,1):R:(1,3)`, and the text after it.
fn cell_move_at<'a>(
    puzzle: &Puzzle,
    text: &'a str,
) -> Option<(Option<Cell>, &'a str, Option<Cell>, &'a str)> {
    let (from, rest) = cell_at(puzzle, text)?;
    let (name, rest) = rest.trim_start().strip_prefix(':')?.split_once(':')?;
    let (to, rest) = cell_at(puzzle, rest.trim_start())?;
    Some((from, name.trim(), to, rest))
}

/// A leading `(1,3)` as a cell, if it is on the board, and the text after it.
fn cell_at<'a>(puzzle: &Puzzle, text: &'a str) -> Option<(Option<Cell>, &'a str)> {
    let (inside, rest) = text.strip_prefix('(')?.split_once(')')?;
    let (mut numbers, mut index) = (inside.split(',').map(str::trim), Some(0));
    for side in sides_of(puzzle.board()).into_iter().rev() {
        let number = numbers.next().filter(|number| is_number(number))?;
        let number = number.parse().ok().filter(|n| (1..=side).contains(n));
        index = index.zip(number).map(|(index, n)| index * side + n - 1);
    }
    let cell = index.map(Cell::new);
    numbers.next().is_none().then_some((cell, rest))
}

fn parse_directions<'a>(
    puzzle: &Puzzle,
    text: &'a str,
    of_blank: bool,
    written: &mut Written<'a>,
) -> Result<()> {
    let directions = directions_of(puzzle);
    let letters = if directions.len() == 4 {
        "U, D, L or R"
    } else {
        "U, D, L, R, F or B"
    };
    let are_arrows = !text.contains(|c: char| c.is_alphabetic() && c != 'v');
    let skip_separators = |text: &'a str| {
        let arrow = text.find(['>', '<']).filter(|_| are_arrows);
        &text[(text.len() - skip_separators(text).len()).min(arrow.unwrap_or(usize::MAX))..]
    };
    let mut rest = skip_separators(text);
    while !rest.is_empty() {
        let Some((way, times, after)) = direction_at(directions, are_arrows, rest) else {
            // From the start of its word, since "Done" is no move down.
            let start = text[..text.len() - rest.len()].trim_end_matches(char::is_alphabetic);
            let word = &text[start.len()..];
            let found = quoted(if word.len() - rest.len() < 8 {
                word
            } else {
                rest
            });
            reject!("expected {letters} with an optional count, found {found}");
        };
        let request = WrittenMove::Tile(if of_blank { way.opposite() } else { way });
        let text = &rest[..rest.len() - after.len()];
        push(written, text, request, times)?;
        rest = skip_separators(after);
    }
    if text
        .split_once('\'')
        .is_some_and(|it| it.0.ends_with(char::is_alphanumeric))
    {
        reject!("a ' may reverse a move; write the direction that you mean");
    }
    let mut steps = text.split("->").map(skip_separators);
    if !are_arrows && text.contains("->") && steps.any(str::is_empty) {
        reject!("an arrow may be a move or only join two; write all the moves as arrows, or none");
    }
    Ok(())
}

/// The direction and count of a leading `R`, `R2` or `right`, and the text after it.
fn direction_at<'a>(
    directions: &[Direction],
    are_arrows: bool,
    text: &'a str,
) -> Option<(Direction, usize, &'a str)> {
    let after = |word: &str| {
        text.split_at_checked(word.len())
            .filter(|(start, _)| start.eq_ignore_ascii_case(word))
    };
    let mut words = directions.iter().zip(ARROWS);
    let (way, rest) = words.find_map(|(&way, arrows)| match are_arrows {
        true => Some((way, text.strip_prefix(|c| arrows.contains(c))?)),
        false => Some((way, after(way.name()).or(after(&way.name()[..1]))?.1)),
    })?;
    count_at(rest).map(|(times, rest)| (way, times, rest))
}

/// A leading count, which is 1 if it is left out, and the text after it.
fn count_at(text: &str) -> Option<(usize, &str)> {
    let (count, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let times = match count {
        "" => 1,
        _ => count.parse().unwrap_or(usize::MAX),
    };
    (times > 0).then_some((times, rest))
}
