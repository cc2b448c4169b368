//! What keys and typed lines mean.

use slidebase::{Direction, Move, Notation};

use super::game::{Command, Game};
use crate::failure::Result;

/// Each is also given by its initial.
pub(crate) const WORDS: [(&str, Command); 5] = [
    ("hint", Command::Hint),
    ("undo", Command::Undo),
    ("restart", Command::Restart),
    ("new", Command::Scramble),
    ("quit", Command::Quit),
];

/// No letter, since those are moves.
pub(crate) const REVEAL: char = '?';

/// The key for each of the game's options, while keys last.
pub(crate) fn keys(game: &Game) -> Vec<char> {
    let digit = |&step: &Move| {
        let key = game.move_text(step).parse::<char>().ok();
        key.filter(char::is_ascii_digit)
    };
    let puzzle = game.goal().puzzle();
    let are_digits = puzzle.pieces().all(|it| puzzle.piece_name(it).len() == 1);
    let digits: Option<Vec<char>> = game.options.iter().map(digit).collect();
    digits.filter(|_| are_digits).unwrap_or_else(|| {
        let is_free = |&key: &char| WORDS.iter().all(|(word, _)| !word.starts_with(key));
        let letters = ('a'..='z').chain('A'..='Z').filter(is_free);
        letters.take(game.options.len()).collect()
    })
}

pub(crate) fn for_key(game: &Game, key: char) -> Option<Command> {
    let slides = keys(game).into_iter().zip(&game.options);
    let words = WORDS.iter().filter(|(word, _)| word.starts_with(key));
    slides
        .filter_map(|(known, &step)| (known == key).then_some(Command::Slide(step)))
        .chain(words.map(|&(_, command)| command))
        .chain((key == REVEAL).then_some(Command::Reveal))
        .next()
}

/// The move that goes one of these ways, if just one does.
pub(crate) fn for_directions(game: &Game, ways: &[Direction]) -> Option<Command> {
    let grid = game.goal().puzzle().grid()?;
    let goes =
        |step: &Move| (ways.iter()).any(|&way| grid.step(step.from(), way) == Some(step.to()));
    let mut moves = game.options.iter().copied().filter(goes);
    let first = moves.next().filter(|_| moves.next().is_none());
    first.map(Command::Slide)
}

/// A key, a word, or moves in any notation. If one move is illegal, none is made.
pub(crate) fn for_line(game: &Game, line: &str) -> Result<Vec<Command>, String> {
    let by_key = line.parse().ok().and_then(|key| for_key(game, key));
    let by_word = WORDS.iter().find(|word| word.0.eq_ignore_ascii_case(line));
    if let Some(command) = by_key.or(by_word.map(|&(_, command)| command)) {
        return Ok(vec![command]);
    }
    let read = |notation| {
        game.goal()
            .read_moves(&game.position, line, notation)
            .map_err(|error| error.to_string())
    };
    let mut moves = read(None)?;
    // A letter must not change its meaning from one move to the next.
    if moves.notation == Notation::BlankDirection {
        moves = read(Some(Notation::TileDirection))?;
    }
    let slides = moves.legal.moves().iter().copied().map(Command::Slide);
    moves
        .illegal
        .clone()
        .map_or_else(|| Ok(slides.collect()), Err)
}
