//! Reading moves in any notation, and playing them as far as they are legal.

use super::encoding::{check_encoding, check_file_size};
use super::names::{find_piece, is_number, piece_called};
use super::notation::{DIRECTIONS, Notation};
use super::plain::{content_lines, plain};
use super::rows::{characters, sides_of, words};
use crate::error::{Error, Result, reject};
use crate::puzzle::{Cell, Direction, Goal, Move, Piece, Position, Puzzle, Route};
use crate::wording::quoted;

/// The most moves in one text, repeats included.
const MAX_MOVES: usize = 1_000_000;

/// Written moves, played as far as they are legal. See [`Notation`] for an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attempt {
    /// How they are written.
    pub notation: Notation,
    /// Whether the text reads in several notations, of which that one fitted best.
    pub is_guessed: bool,
    /// The moves before the first illegal one.
    pub legal: Route,
    /// Why the move after those is illegal, quoting it.
    pub illegal: Option<String>,
    /// Whether every move is legal and the last reaches the goal.
    pub reaches_goal: bool,
}

/// What a written move asks for.
#[derive(Clone, Copy)]
enum WrittenMove {
    Piece(Piece),
    /// Either cell may be off the board.
    Cells(Option<Cell>, Piece, Option<Cell>),
    Tile(Direction),
}

/// Each move's text and meaning.
type Written<'a> = Vec<(&'a str, WrittenMove)>;

impl Goal {
    /// Plays the moves in `text`, which may be a whole course output, from `start`. With no
    /// `notation` it takes the one that fits best.
    pub fn read_moves(
        &self,
        start: &Position,
        text: &str,
        notation: Option<Notation>,
    ) -> Result<Attempt> {
        check_file_size(text.len())?;
        let (puzzle, text) = (self.puzzle(), without_report(&plain(text))?);
        let candidates = match notation {
            Some(notation) => vec![notation],
            None if text.is_empty() => vec![Notation::default_for(start)],
            None if text.contains(':') => vec![Notation::Cell],
            None => vec![
                Notation::Piece,
                Notation::TileDirection,
                Notation::BlankDirection,
            ],
        };
        let (mut readings, mut errors) = (Vec::new(), Vec::new());
        for notation in candidates {
            let written = parse(puzzle, start, &text, notation);
            match written.and_then(|written| play(self, start, &written, notation)) {
                Ok(reading) => readings.push(reading),
                Err(error) => errors.push(error),
            }
        }
        let is_guessed = readings.len() > 1;
        let merit = |reading: &Attempt| (reading.reaches_goal, reading.legal.moves().len());
        // Reversed, so that the earlier notation wins a tie.
        if let Some(best) = readings.into_iter().rev().max_by_key(merit) {
            return Ok(Attempt { is_guessed, ..best });
        }
        let is_piece = |word| find_piece(puzzle.roster(), word).is_some();
        let starts_with_piece = words(&text).next().is_some_and(is_piece);
        let means_directions =
            errors.len() > 1 && !starts_with_piece && direction_at(text.trim_start()).is_some();
        Err(errors.swap_remove(usize::from(means_directions)))
    }
}

/// The text on one line, without comments or the figures that a course output ends with.
fn without_report(text: &str) -> Result<String> {
    let mut moves = String::new();
    for line in content_lines(text) {
        check_encoding(line.text)?;
        let lowercase = line.text.to_ascii_lowercase();
        if words(&lowercase).eq(["no", "path"]) {
            reject!("the text says \"no path\", so there are no moves to check");
        }
        let label = lowercase.split_once(':').map(|(label, _)| label.trim());
        let is_time = lowercase
            .strip_suffix("seconds")
            .is_some_and(|time| time.trim().replace(',', ".").parse::<f64>().is_ok());
        if !matches!(label, Some("num" | "cost")) && !is_time {
            moves.extend([line.text, " "]);
        }
    }
    Ok(moves)
}

fn parse<'a>(
    puzzle: &Puzzle,
    start: &Position,
    text: &'a str,
    notation: Notation,
) -> Result<Written<'a>> {
    match notation {
        Notation::Piece => parse_pieces(puzzle, text),
        Notation::Cell => parse_cells(puzzle, text),
        Notation::TileDirection | Notation::BlankDirection => {
            notation.check(puzzle, start)?;
            parse_directions(text, notation == Notation::BlankDirection)
        }
    }
}

fn push<'a>(
    written: &mut Written<'a>,
    text: &'a str,
    request: WrittenMove,
    times: usize,
) -> Result<()> {
    if times > MAX_MOVES - written.len() {
        reject!("there are more than {MAX_MOVES} moves, which is the limit");
    }
    written.extend(std::iter::repeat_n((text, request), times));
    Ok(())
}

fn at_move(written: &Written, error: Error) -> Error {
    error.at(format_args!("move {}", written.len() + 1))
}

fn parse_pieces<'a>(puzzle: &Puzzle, text: &'a str) -> Result<Written<'a>> {
    let (pieces, mut written) = (puzzle.roster(), Vec::new());
    // Among other words, 12 is a wrong number and not two moves.
    let is_alone = words(text).nth(1).is_none();
    let may_touch = pieces.are_single_characters();
    for word in words(text) {
        let touches = may_touch
            && (is_alone || !is_number(word))
            && characters(word).all(|name| piece_called(pieces, name).is_ok());
        for name in word.split_inclusive(|_| touches) {
            let piece = piece_called(pieces, name).map_err(|error| at_move(&written, error))?;
            push(&mut written, name, WrittenMove::Piece(piece), 1)?;
        }
    }
    Ok(written)
}

fn skip_separators(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() || ",;-–—>[]\"'".contains(c))
}

fn parse_cells<'a>(puzzle: &Puzzle, text: &'a str) -> Result<Written<'a>> {
    let (mut rest, mut written) = (skip_separators(text), Vec::new());
    while !rest.is_empty() {
        let Some((from, name, to, after)) = cell_move_at(puzzle, rest) else {
            let cell = puzzle.format_cell(Cell::new(0));
            let found = quoted(rest.trim());
            let message =
                format!("expected FROM:PIECE:TO with cells such as {cell}, found {found}");
            return Err(at_move(&written, Error::input(message)));
        };
        let piece =
            piece_called(puzzle.roster(), name).map_err(|error| at_move(&written, error))?;
        let text = &rest[..rest.len() - after.len()];
        push(&mut written, text, WrittenMove::Cells(from, piece, to), 1)?;
        rest = skip_separators(after);
    }
    Ok(written)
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

fn parse_directions(text: &str, of_blank: bool) -> Result<Written<'_>> {
    let (mut rest, mut written) = (skip_separators(text), Vec::new());
    while !rest.is_empty() {
        let Some((way, times, after)) = direction_at(rest) else {
            let found = quoted(rest.trim());
            let message = format!("expected U, D, L or R with an optional count, found {found}");
            return Err(at_move(&written, Error::input(message)));
        };
        let request = WrittenMove::Tile(if of_blank { way.opposite() } else { way });
        let text = &rest[..rest.len() - after.len()];
        push(&mut written, text, request, times)?;
        rest = skip_separators(after);
    }
    Ok(written)
}

/// The direction and count of a leading `R`, `R2` or `right`, and the text after it.
fn direction_at(text: &str) -> Option<(Direction, usize, &str)> {
    let after = |word: &str| {
        text.split_at_checked(word.len())
            .filter(|(start, _)| start.eq_ignore_ascii_case(word))
    };
    let (way, (_, rest)) = (DIRECTIONS.iter())
        .find_map(|&(word, way)| Some((way, after(word).or(after(&word[..1]))?)))?;
    let (count, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    let times = match count {
        "" => 1,
        _ => count.parse().unwrap_or(usize::MAX),
    };
    (times > 0).then_some((way, times, rest))
}

fn play(goal: &Goal, start: &Position, written: &Written, notation: Notation) -> Result<Attempt> {
    let puzzle = goal.puzzle();
    let (mut position, mut legal, mut illegal) = (*start, Vec::new(), None);
    for &(text, request) in written {
        let fits = |&step: &Move| request.fits(puzzle, step);
        let mut fitting = puzzle.moves(&position).filter(fits);
        let Some(step) = fitting.next() else {
            let obstacle = request.obstacle(puzzle, &position);
            illegal = Some(format!("{}: {obstacle}", quoted(text)));
            break;
        };
        if let Some(other) = fitting.next() {
            let [one, other] =
                [step, other].map(|step| puzzle.format_moves(&[step], Notation::Cell));
            let (number, text) = (legal.len() + 1, quoted(text));
            reject!("move {number}: {text} could be {one} or {other}; use the cell notation");
        }
        position = position.after(step);
        legal.push(step);
    }
    let reaches_goal = illegal.is_none() && goal.contains(&position);
    Ok(Attempt {
        notation,
        is_guessed: false,
        legal: Route(legal),
        illegal,
        reaches_goal,
    })
}

impl WrittenMove {
    fn fits(self, puzzle: &Puzzle, step: Move) -> bool {
        match self {
            Self::Piece(piece) => step.piece() == piece,
            Self::Cells(from, piece, to) => {
                (from, piece, to) == (Some(step.from()), step.piece(), Some(step.to()))
            }
            Self::Tile(way) => {
                puzzle.grid().and_then(|grid| grid.step(step.from(), way)) == Some(step.to())
            }
        }
    }

    /// Why no move fits.
    fn obstacle(self, puzzle: &Puzzle, position: &Position) -> String {
        let name = |piece| puzzle.roster().name(piece);
        match self {
            Self::Piece(piece) => format!("no piece {} is next to a blank", name(piece)),
            Self::Tile(_) => "the blank has no tile on that side".into(),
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
