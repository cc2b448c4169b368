//! What keys and typed lines mean.

use slidebase::board::Direction;
use slidebase::{Move, Notation};

use super::sitting::{Command, Sitting};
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
pub(crate) fn keys(sitting: &Sitting) -> Vec<char> {
    let digit = |&step: &Move| {
        let key = sitting.move_text(step).parse::<char>().ok();
        key.filter(char::is_ascii_digit)
    };
    let puzzle = sitting.goal().puzzle();
    let are_digits = puzzle.pieces().all(|it| puzzle.piece_name(it).len() == 1);
    let digits: Option<Vec<char>> = sitting.options().iter().map(digit).collect();
    digits.filter(|_| are_digits).unwrap_or_else(|| {
        let is_free = |&key: &char| WORDS.iter().all(|(word, _)| !word.starts_with(key));
        let letters = ('a'..='z').chain('A'..='Z').filter(is_free);
        letters.take(sitting.options().len()).collect()
    })
}

pub(crate) fn for_key(sitting: &Sitting, key: char) -> Option<Command> {
    let slides = keys(sitting).into_iter().zip(sitting.options());
    let words = WORDS.into_iter().filter(|(word, _)| word.starts_with(key));
    slides
        .filter(|it| it.0 == key)
        .map(|(_, step)| Command::Slide(vec![step]))
        .chain(words.map(|(_, command)| command))
        .chain((key == REVEAL).then_some(Command::Reveal))
        .next()
}

/// The move that goes one of these ways, if just one does.
pub(crate) fn for_directions(sitting: &Sitting, ways: &[Direction]) -> Option<Command> {
    let grid = sitting.goal().puzzle().grid()?;
    let goes =
        |step: &Move| (ways.iter()).any(|&way| grid.step(step.from(), way) == Some(step.to()));
    let mut moves = sitting
        .options()
        .into_iter()
        .filter(|it| it.pushed() == 0 && goes(it));
    let first = moves.next().filter(|_| moves.next().is_none());
    first.map(|step| Command::Slide(vec![step]))
}

/// A key, a word, or moves in any notation. If one move is illegal, none is made.
pub(crate) fn for_line(sitting: &Sitting, line: &str) -> Result<Command, String> {
    let by_key = line.parse().ok().and_then(|key| for_key(sitting, key));
    let same = |word: &str| word.eq_ignore_ascii_case(line);
    let by_word = WORDS.into_iter().find(|it| same(it.0));
    if let Some(command) = by_key.or(by_word.map(|(_, command)| command)) {
        return Ok(command);
    }
    let position = sitting.game.position();
    let read = |notation| sitting.goal().attempt(&position, line, notation);
    let mut moves = read(None);
    // A letter must not change its meaning from one move to the next.
    if moves.notation == Notation::BlankDirection {
        moves = read(Some(Notation::TileDirection));
    }

    let fault = moves.misread.map(|it| it.to_string()).or(moves.illegal);
    fault.map_or(Ok(Command::Slide(moves.legal.moves().into())), Err)
}
