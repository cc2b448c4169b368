//! What the keys of a puzzle file mean.

use rustc_hash::FxHashMap;

use super::document::{Document, Item};
use super::names;
use super::position::{HOME, PositionReader, position_lines};
use super::rows::{Layout, Misread};
use super::spelling::{folded, same_word, unknown};
use super::text::{TextLine, check_file_size, content_lines, plain};
use crate::error::{Result, quoted};
use crate::puzzle::{
    Board, Cell, CellSet, Cost, Definition, Goal, GoalRule, MAX_CELLS, MAX_GOALS, Piece, PieceSet,
    Pieces, Position, Puzzle, Sums,
};

const KEYS: [&str; 8] = [
    "size", "cells", "links", "wrap", "home", "build", "costs", "goals",
];
/// In `build`, asks for a table for each arrangement of the pieces.
const EVERY_GOAL: &str = "every-goal";

const MAX_GOAL_NAME_LENGTH: usize = 64;
/// The most cells that one sum's groups may name in all. Expanding it recurses once for each.
const MAX_SUM_TERMS: usize = 1024;

/// Where a puzzle's text came from.
#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    pub label: &'a str,
    pub argument: &'a str,
    /// What errors call the text.
    pub file: &'a str,
}

impl<'a> Origin<'a> {
    pub fn named(name: &'a str) -> Self {
        Self {
            label: name,
            argument: name,
            file: name,
        }
    }
}

pub(super) fn parse(text: &str, origin: Origin) -> Result<Puzzle> {
    check_file_size(text.len()).map_err(|error| error.at(origin.file))?;
    let document = Document::new(text, origin.file, &KEYS);
    let tree = document.parse()?;
    let root = Item::root(&document, &tree);
    let [size, cells, links, wrap, home, build, costs, goals] = root.fields(KEYS)?;
    let entries = |table: Option<_>| table.map_or(Ok(Vec::new()), Item::entries);
    let (costs, goal_items) = (entries(costs)?, entries(goals)?);
    // TOML files a key under the heading above it, which is easy to overlook.
    let missing = |key: &str, example: &str| match costs
        .iter()
        .chain(&goal_items)
        .find(|item| same_word(item.key, key))
    {
        Some(item) => item.error(format!(
            "{key} is under a [heading]; move it above them all"
        )),
        None => root.error(format!("{key} is missing; add a line such as {example}")),
    };

    let board = match (size, cells, links, wrap) {
        (Some(size), None, None, _) => grid(size, wrap)?,
        (None, Some(cells), Some(links), _) => linked(cells, links, wrap)?,
        (None, None, None, _) => return Err(missing("size", "size = [3, 3]")),
        (Some(_), Some(extra), ..) | (Some(_), _, Some(extra), _) => {
            return Err(extra.error("give either size, or cells and links, but not both"));
        }
        (None, Some(half), ..) | (None, _, Some(half), _) => {
            return Err(half.error(
                "cells and links go together, as in cells = 3 and links = [[1, 2], [2, 3]]",
            ));
        }
    };
    let home = home.ok_or_else(|| missing(HOME, r#"home = "1 2/3 _""#))?;
    let mut pieces = pieces_of_home(home, &board)?;
    set_costs(&mut pieces, &costs)?;
    let reader = PositionReader::new(&board, &pieces);
    let home = read_position(home, |lines| reader.exact(lines))?;

    let mut goals = vec![(HOME.to_owned(), GoalRule::AnyOf(vec![home]))];
    for &item in &goal_items {
        check_goal_name(item, reader)?;
        let rule = if item.is_table() {
            sums(item, &home, &pieces)?
        } else {
            list(item, reader)?
        };
        goals.push((item.key.to_owned(), rule));
    }
    let (built_goals, every_goal) = match build {
        Some(build) => goals_to_build(build, &goals)?,
        None => (vec![HOME.to_owned()], false),
    };
    let puzzle = Puzzle::new(Definition {
        label: origin.label.into(),
        argument: origin.argument.into(),
        board,
        pieces,
        home,
        goals,
        built_goals,
        every_goal,
    });
    // Sums are dear to expand, so they wait until someone asks for them.
    for (item, (name, rule)) in goal_items.iter().zip(&puzzle.definition().goals[1..]) {
        if let GoalRule::AnyOf(_) = rule {
            Goal::from_rule(&puzzle, name, rule).map_err(|error| item.locate(error))?;
        }
    }
    Ok(puzzle)
}

fn grid(size: Item, wrap: Option<Item>) -> Result<Board> {
    if !(2..=3).contains(&size.members().len()) {
        return Err(size.expected("[width, height] or [width, height, depth]"));
    }
    let mut sides = [1; 3];
    for (side, item) in sides.iter_mut().zip(size.members()) {
        *side = item.integer(1..=MAX_CELLS as i64)? as usize;
    }
    let wrap = wrap.map_or(Ok(false), Item::boolean)?;
    Board::grid_of(sides, wrap).map_err(|error| size.locate(error))
}

fn linked(cells: Item, links: Item, wrap: Option<Item>) -> Result<Board> {
    if let Some(wrap) = wrap
        && wrap.boolean()?
    {
        return Err(wrap.error("only a board with a size can wrap; add the links that you mean"));
    }
    let count = cells.integer(1..=MAX_CELLS as i64)? as usize;
    let link = |item: Item| match distinct_cells(item, count)?[..] {
        [from, to] => Ok((from, to)),
        _ => Err(item.expected("a pair of cells such as [1, 2]")),
    };
    let links: Vec<_> = links.members().map(link).collect::<Result<_>>()?;
    Ok(Board::linked(count, &links))
}

/// A list of different cells, numbered from 1 to `count`.
fn distinct_cells(list: Item, count: usize) -> Result<Vec<Cell>> {
    let mut cells = Vec::new();
    for item in list.members() {
        let cell = Cell::new(item.integer(1..=count as i64)? as usize - 1);
        if cells.contains(&cell) {
            return Err(list.expected("different cells"));
        }
        cells.push(cell);
    }
    Ok(cells)
}

fn read_position<T>(item: Item, read: impl FnOnce(&[TextLine]) -> Result<T, Misread>) -> Result<T> {
    let text = plain(item.string("a position in quotes")?);
    let lines = position_lines(&text).map_err(|error| item.locate(error))?;
    read(&lines).map_err(|misread| item.locate_within(misread.line, misread.error))
}

fn pieces_of_home(home: Item, board: &Board) -> Result<Pieces> {
    read_position(home, |lines| {
        let cells = Layout {
            board,
            may_touch: true,
        }
        .cells(lines)?;
        names::pieces_among(cells.iter().map(|cell| cell.text))
            .map_err(|error| Misread { line: 1, error })
    })
}

fn set_costs(pieces: &mut Pieces, costs: &[Item]) -> Result<()> {
    let mut priced = PieceSet::default();
    for item in costs {
        let piece = names::piece_called(pieces, item.key).map_err(|error| item.locate(error))?;
        if priced.contains(piece) {
            return Err(item.error(format!(
                "piece {} has two costs; keep one",
                pieces.name(piece)
            )));
        }
        priced = priced.with(piece);
        pieces.set_cost(
            piece,
            Cost::new(item.integer(1..=Pieces::MAX_COST as i64)? as u64),
        );
    }
    Ok(())
}

fn check_goal_name(item: Item, reader: PositionReader) -> Result<()> {
    let name = item.key;
    let reads_as_position = || {
        reader
            .template(&content_lines(name).collect::<Vec<_>>())
            .is_ok()
    };
    let fault = if same_word(name, HOME) || same_word(name, EVERY_GOAL) {
        "is taken".to_owned()
    } else if !(1..=MAX_GOAL_NAME_LENGTH).contains(&name.chars().count()) {
        format!("must have 1 to {MAX_GOAL_NAME_LENGTH} characters")
    } else if name.contains(|c: char| c == '#' || c.is_control())
        || name.contains("->")
        || plain(name).trim() != name
    {
        "must be printable, without #, -> or outer spaces".to_owned()
    } else if name.len() >= reader.layout.board.len() && reads_as_position() {
        "reads as a position".to_owned()
    } else {
        return Ok(());
    };
    Err(item.error(format!(
        "the goal name {} {fault}; choose another",
        quoted(name)
    )))
}

fn list(goal: Item, reader: PositionReader) -> Result<GoalRule> {
    if goal.members().len() > MAX_GOALS {
        return Err(goal.error(format!(
            "the goal lists more than {MAX_GOALS} positions, which is the limit"
        )));
    }
    let templates = goal
        .members()
        .map(|item| read_position(item, |lines| reader.template(lines)));
    Ok(GoalRule::AnyOf(templates.collect::<Result<_>>()?))
}

fn sums(goal: Item, home: &Position, pieces: &Pieces) -> Result<GoalRule> {
    let [Some(total), blank, Some(cells)] = goal.fields(["sum", "blank", "cells"])? else {
        return Err(goal
            .error("a sum needs both sum and cells, as in { sum = 5, cells = [[1, 4], [2, 3]] }"));
    };
    if let Some(name) = pieces
        .names()
        .iter()
        .find(|name| name.parse::<i32>().is_err())
    {
        return Err(goal.error(format!(
            "a sum needs numbered pieces, but one is called {}",
            quoted(name)
        )));
    }
    let group = |item: Item| {
        let group = distinct_cells(item, home.len())?;
        let named: CellSet = group.iter().copied().collect();
        if named.is_empty() || !(named & home.cells_of(Piece::BLOCKED)).is_empty() {
            return Err(item.expected("one or more cells that are not blocked"));
        }
        Ok(group)
    };
    let groups = if cells.members().any(Item::is_list) {
        cells
            .members()
            .take(MAX_SUM_TERMS + 1)
            .map(group)
            .collect::<Result<_>>()?
    } else {
        vec![group(cells)?]
    };
    if groups.iter().map(Vec::len).sum::<usize>() > MAX_SUM_TERMS {
        return Err(cells.error(format!(
            "the sum names more than {MAX_SUM_TERMS} cells, which is the limit"
        )));
    }
    let number = |item: Item| item.integer(i32::MIN.into()..=i32::MAX.into());
    Ok(GoalRule::Sums(Sums {
        total: number(total)?,
        blank: blank.map_or(Ok(0), number)?,
        groups,
    }))
}

/// The goals that `build` names, each once, and whether it asks for every goal.
fn goals_to_build(build: Item, goals: &[(String, GoalRule)]) -> Result<(Vec<String>, bool)> {
    let names = goals
        .iter()
        .map(|(name, _)| name.as_str())
        .chain([EVERY_GOAL]);
    let mut unlisted: FxHashMap<String, Option<&str>> = names
        .clone()
        .map(|name| (folded(name).collect(), Some(name)))
        .collect();
    let (mut built, mut every_goal) = (Vec::new(), false);
    for item in build.members() {
        let word = item.string("a goal's name in quotes")?;
        match unlisted
            .get_mut(&folded(word).collect::<String>())
            .map(Option::take)
        {
            None => return Err(item.locate(unknown("goal", word, names))),
            Some(Some(EVERY_GOAL)) => every_goal = true,
            Some(name) => built.extend(name.map(String::from)),
        }
    }
    if built.is_empty() && !every_goal {
        return Err(build.expected("at least one goal"));
    }
    Ok((built, every_goal))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_untidy_file_reads() {
        let text = "My ring\r\n=======\r\nSIZE = [3, 2]\r\nWrap = TRUE # yes\r\nhome = '''\nred 02 X\nRed _ 0\n'''\n\
                    build = [“Top”, 'Every-Goal', 'top']\n[Costs]\nRED = 7\n[GOALS]\ntop = ['2 ? ?/? ? ?', '? 2 ?/? ? ?']";
        let puzzle = Puzzle::from_toml(text).unwrap();
        assert_eq!(puzzle.format_position(&puzzle.home()), "red 2 X/red _ _");
        assert_eq!(puzzle.pieces().costs(), [Cost::new(1), Cost::new(7)]);
        assert!(puzzle.board().grid().unwrap().wrap && puzzle.definition().every_goal);
        assert_eq!(puzzle.definition().built_goals, ["top"]);
        assert_eq!(puzzle.goal("TOP").unwrap().templates().len(), 2);
    }

    #[test]
    fn mistakes_in_the_board_name_their_line() {
        for (text, message) in [
            ("", "line 1: size is missing"),
            ("wrap true\nsize = [2, 2]", "line 1:"),
            (
                "size = [2, 2]\nhoem = '123_'",
                r#"line 2: unknown key "hoem" (did you mean "home"?)"#,
            ),
            (
                "size = [2, 2]\nSize = [2, 2]",
                "line 2: the key \"Size\" appears twice",
            ),
            (
                "\nsize = [9, 9]",
                "line 2: the board has more than 64 cells",
            ),
            (
                "size = [2, 2]\n[costs]\nhome = '123_'",
                "line 3: home is under a [heading]",
            ),
            (
                "size = [2, 2]\nhome = '''\n1 2\n3 4 _'''",
                "line 4: expected 2 cells, found 3",
            ),
            (
                "size = [2, 2]\nhome = '12?_'",
                "line 2: ? cannot stand here",
            ),
            (
                "cells = 3\nlinks = [[1, 2],\n[2, 2]]",
                "line 3: links: expected different cells",
            ),
            (
                "cells = 3\nlinks = [[1, 4]]",
                "line 2: links: expected a whole number from 1 to 3",
            ),
            ("cells = 3", "line 1: cells and links go together"),
            (
                &format!("size = {}", "[".repeat(99)),
                "line 1: brackets nest deeper",
            ),
        ] {
            let error = Puzzle::from_toml(text).unwrap_err().to_string();
            assert!(error.contains(message), "{text}: {error}");
        }
    }

    #[test]
    fn mistakes_in_costs_and_goals_name_their_line() {
        for (rest, message) in [
            ("[costs]\n1 = 0", "from 1 to 65535, found 0"),
            ("[costs]\n1 = 1.5", "from 1 to 65535, found 1.5"),
            ("[costs]\n4 = 2", "unknown piece \"4\""),
            ("costs.01 = 2\ncosts.1 = 3", "two costs"),
            ("\nbuild = ['hom']", "did you mean \"home\""),
            ("[goals]\nHome = '123_'", "is taken"),
            ("[goals]\n1230 = '321_'", "reads as a position"),
            ("[goals]\na = '11??'", "places 2 of 1"),
            ("[goals]\na = []", "no position meets"),
            (
                "[goals]\na = { sum = 3, cels = [1, 2] }",
                "did you mean \"cells\"",
            ),
            ("[goals]\na = { sum = 3, cells = [[1, 5]] }", "from 1 to 4"),
        ] {
            let text = format!("size = [2, 2]\nhome = '123_'\n{rest}");
            let error = Puzzle::from_toml(&text).unwrap_err().to_string();
            assert!(
                error.starts_with("puzzle line 4: ") && error.contains(message),
                "{rest}: {error}"
            );
        }
    }
}
