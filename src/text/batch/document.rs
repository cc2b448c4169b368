//! Positions as people type them: on one line or several, among titles, labels and numbers.

use itertools::Itertools;

use super::boards::{ENOUGH_ROWS, Row, first_board};
use super::delimiter::with_columns;
use super::format::BatchFormat;
use super::queue::Queue;
use super::titles::{Looks, entry_name, may_be_goal, may_be_header, names_goal, no_board_after};
use super::tokens::{Kind, tokens};
use crate::error::{Error, Result};
use crate::puzzle::Puzzle;
use crate::text::labels::{Label, Role};
use crate::text::plain::{MAX_LINE_BYTES, counts_up, plain, without_comment};
use crate::text::position::{PositionReader, QueryParser, is_number, words};
use crate::text::{Query, QueryGoal, TextLine};
use crate::wording::counted;

/// An answer, a board's number and its size may follow each other.
const MAX_NUMBERS: usize = 3;

/// A line whose meaning waits for what follows it.
type Held = (u64, String);

pub(super) struct Document {
    parser: QueryParser,
    format: BatchFormat,
    rows: Vec<Row>,
    /// The label of the next board.
    label: Option<(Role, Held)>,
    /// The first line, if it is a title or a number.
    first: Option<Held>,
    /// Since the last position.
    numbers: usize,
    seen: Seen,
}

#[derive(Default)]
struct Seen {
    /// The last position took one line.
    list: bool,
    /// The last line was empty.
    gap: bool,
    /// The last label that was only a name, and how many positions came before it.
    name: Option<(u64, Held)>,
    /// The same for the last line, if it is only `2.` or `Puzzle 2:`.
    entry: Option<(u64, Held)>,
    /// How many titles in a row had one word, as long as a row.
    words: usize,
    comments: bool,
    titles: bool,
    starts: bool,
    goals: bool,
}

impl Document {
    pub fn new(puzzle: &Puzzle, format: &BatchFormat) -> Self {
        Self {
            parser: QueryParser::new(puzzle),
            format: format.clone(),
            rows: Vec::new(),
            label: None,
            first: None,
            numbers: 0,
            seen: Seen::default(),
        }
    }

    #[inline]
    pub fn is_idle(&self) -> bool {
        self.rows.is_empty() && self.label.is_none()
    }

    /// Whether the last position should wait for the next line, which may give its goal.
    pub fn expects_goals(&self) -> bool {
        !self.seen.list || self.seen.starts || self.seen.goals || self.label.is_some()
    }

    #[inline]
    pub fn read(&mut self, number: u64, line: &[u8], queue: &mut Queue) -> Result<()> {
        if self.is_plain_list()
            && let Some(query) = self.parser.parse_tidy(line)
        {
            self.push_plain(number, query, queue);
            return Ok(());
        }
        self.read_untidy(number, &String::from_utf8_lossy(line), queue)
    }

    /// Whether a line that reads as a query can be nothing else.
    #[inline]
    fn is_plain_list(&self) -> bool {
        self.seen.list && !self.seen.starts && self.is_idle()
    }

    #[inline(always)]
    fn push_plain(&mut self, number: u64, query: Query, queue: &mut Queue) {
        queue.push(number, Ok(query), String::new());
        (queue.is_open, self.seen.gap, self.numbers, self.seen.words) = (true, false, 0, 0);
    }

    #[inline(never)]
    fn read_untidy(&mut self, number: u64, line: &str, queue: &mut Queue) -> Result<()> {
        if line.len() > MAX_LINE_BYTES {
            return self.take(Kind::Position, TextLine::new(number, line), queue);
        }
        let has_label = line.contains([':', '=', '.', ')'])
            || line.trim_start().starts_with(char::is_alphabetic);
        if self.is_plain_list()
            && !has_label
            && let Ok(query) = self.parser.parse(line.as_bytes())
        {
            self.push_plain(number, query, queue);
            return Ok(());
        }
        for line in plain(line).split('\n') {
            let text = &*without_comment(line);
            let is_frame = self.reader().is_frame(text);
            if !is_frame && !text.is_empty() && !self.is_header(number, text, queue)? {
                for (kind, text) in tokens(text, &mut self.parser, 0) {
                    self.take(kind, TextLine::new(number, text), queue)?;
                }
            }
            self.seen.comments |= line.starts_with('#');
            self.seen.gap = text.is_empty() || is_frame && self.seen.gap;
        }
        Ok(())
    }

    fn reader(&self) -> PositionReader<'_> {
        PositionReader::of(&self.parser.puzzle)
    }

    /// Whether the line is column names, or has been refused since it may be. A header of words is
    /// one more title, and NumPy saves its header as a comment.
    fn is_header(&mut self, number: u64, text: &str, queue: &mut Queue) -> Result<bool> {
        if queue.count > 0 || !self.rows.is_empty() || !self.reader().may_be_cells(text) {
            return Ok(false);
        }
        let counts = counts_up(words(text)) && !text.contains(['/', '[', '(', '{', ':']);
        let is_whole = self.parser.parse(text.as_bytes()).is_ok();
        match self.format.header.replace(false) {
            Some(true) if counts => Ok(true),
            Some(true) if self.seen.titles || self.seen.comments => {
                self.first = None;
                Ok(false)
            }
            Some(true) if is_whole => Err(may_be_header(text).on_line(number)),
            Some(true) => Ok(true),
            None if counts && is_whole && text.contains([',', ';', '\t', '|']) => {
                queue.refuse(number, text, may_be_header(text));
                Ok(true)
            }
            header => {
                self.format.header = header;
                Ok(false)
            }
        }
    }

    fn take(&mut self, kind: Kind, line: TextLine, queue: &mut Queue) -> Result<()> {
        let is_amid_digits = self.rows.last().is_some_and(|row| is_number(&row.text))
            && self.rows.iter().map(|row| row.width).sum::<usize>()
                % self.parser.puzzle.board().len()
                != 0;
        // A board may have none of the puzzle's pieces.
        let board = self.parser.puzzle.board();
        let is_word = kind == Kind::Title && line.text.chars().count() == board.row_length();
        self.seen.words = if is_word { self.seen.words + 1 } else { 0 };
        if self.seen.words > 1 && self.seen.words * board.row_length() == board.len() {
            return self.place(&[line], queue);
        }
        match kind {
            Kind::Row => return self.row(line, queue),
            // In a list, a mistake is told at once.
            Kind::Fragment if !self.seen.list || !self.is_idle() => return self.row(line, queue),
            Kind::Number if is_amid_digits && self.rows.len() > 1 => return self.row(line, queue),
            _ => self.end_rows(queue)?,
        }
        self.check_entry_met(kind, line, queue);
        match kind {
            Kind::Label(Role::Start)
                if let Some((count, (number, name))) = &self.seen.name
                    && !self.seen.starts
                    && count + 1 == queue.count
                    && queue.lacks_goal() =>
            {
                Err(may_be_goal(name).on_line(*number))
            }
            Kind::Label(role) => {
                self.check_label_met(queue);
                self.label = Some((role, (line.number, line.text.into())));
                Ok(())
            }
            Kind::Title if self.is_title(line.text) => {
                if self.label.as_ref().is_some_and(|it| it.0 == Role::Goal) {
                    self.check_label_met(queue);
                }
                self.begin_with(line, queue);
                match line.text.ends_with(':') {
                    true => self.name(line, queue),
                    false => self.weigh(line),
                }
            }
            Kind::Name => self.name(line, queue),
            Kind::Number => self.number(line, queue),
            _ => self.place(&[line], queue),
        }
    }

    /// In a list, text may stand for a position that is missing, so there it must look like a title.
    fn is_title(&self, text: &str) -> bool {
        let looks = Looks::of(text);
        let looks_like_one = looks.is_heading
            || self.seen.titles && (looks.is_capital || looks.has_number)
            || looks.is_capital && (self.seen.gap || looks.has_number);
        (looks_like_one || !self.seen.list) && !text.contains(|c: char| c.is_control() && c != '\t')
    }

    fn begin_with(&mut self, line: TextLine, queue: &Queue) {
        if queue.count == 0 && !self.seen.titles {
            self.first = Some((line.number, line.text.into()));
        }
        self.seen.titles = true;
    }

    /// A label that is not known may prove to be a goal's, if a start's follows it.
    fn name(&mut self, line: TextLine, queue: &Queue) -> Result<()> {
        let is_open = !Label(line.text).is_board() && !is_number(line.text);
        self.seen.name = is_open.then(|| (queue.count, (line.number, line.text.into())));
        self.weigh(line)
    }

    /// Refuses a title or a name that names a goal, and remembers one that may announce a goal.
    fn weigh(&mut self, TextLine { number, text }: TextLine) -> Result<()> {
        if !self.format.has_goal && names_goal(&self.parser.puzzle, text) {
            return Err(may_be_goal(text).on_line(number));
        } else if Label(text).role().is_some() && self.label.is_none() {
            self.label = Some((Role::Doubtful, (number, text.into())));
        }
        Ok(())
    }

    /// A size, a count, a board's number, the answer to the board above, or the 0 that ends a file.
    fn number(&mut self, line: TextLine, queue: &mut Queue) -> Result<()> {
        let digits = words(line.text).join("");
        let is_size = self.reader().splitter.is_size(line.text);
        let is_next = digits
            .parse()
            .is_ok_and(|it| [queue.count, queue.count + 1].contains(&it));
        let is_first = queue.count == 0 && self.numbers == 0;
        let is_expected =
            (is_size || is_next || digits.len() <= 2) && (self.seen.titles || !self.seen.list);
        self.numbers += 1;
        if !is_first && (!is_expected || self.numbers > MAX_NUMBERS) {
            return self.place(&[line], queue);
        }
        self.begin_with(line, queue);
        if is_first {
            self.first = Some((line.number, digits)).filter(|_| !is_size && !is_next);
        }
        self.label.take_if(|it| it.0 == Role::Doubtful && !is_size);
        Ok(())
    }

    fn row(&mut self, line: TextLine, queue: &mut Queue) -> Result<()> {
        if words(line.text).nth(1).is_some()
            && self.rows.last().is_some_and(|it| is_number(&it.text))
        {
            self.end_rows(queue)?;
        }
        self.rows.push(Row {
            number: line.number,
            text: line.text.into(),
            width: self.reader().width(line.text),
            follows_gap: self.seen.gap,
        });
        match self.rows.len() {
            ..ENOUGH_ROWS => Ok(()),
            _ => self.board(queue),
        }
    }

    fn end_rows(&mut self, queue: &mut Queue) -> Result<()> {
        while !self.rows.is_empty() {
            self.board(queue)?;
        }
        Ok(())
    }

    fn board(&mut self, queue: &mut Queue) -> Result<()> {
        let len = first_board(self.reader(), &self.rows);
        let rows = Vec::from_iter(self.rows.drain(..len));
        match &Vec::from_iter(rows.iter().map(Row::line))[..] {
            // It only happens to have as many characters as a row has cells.
            [lone] if is_number(lone.text) || self.reader().splitter.is_size(lone.text) => {
                self.number(*lone, queue)
            }
            lines => self.place(lines, queue),
        }
    }

    /// Makes a board a start, or the goal of the start above it, as its label says.
    fn place(&mut self, lines: &[TextLine], queue: &mut Queue) -> Result<()> {
        let (number, text) = (lines[0].number, lines.iter().map(|it| it.text).join("/"));
        (self.numbers, self.seen.list) = (0, lines.len() == 1);
        let is_alone = self.format.is_goal && queue.count == 0;
        let lacks_goal = queue.lacks_goal();
        let above = queue.lines.back_mut().filter(|_| queue.is_open);
        match (self.label.take().filter(|_| !is_alone), above) {
            (Some((Role::Goal, (line, _))), Some(above)) => {
                self.seen.goals = true;
                above.query = above.query.clone().and_then(|query| match lacks_goal {
                    true => Ok(query.with_goal(self.goal(lines)?)),
                    false => {
                        Err(Error::input("a second goal for one start; keep one").on_line(line))
                    }
                });
                return Ok(());
            }
            (Some((Role::Goal, (line, _))), None) => {
                let message = "the goal stands above its start, or came after that was answered";
                let remedy = "put it straight below, or write START -> GOAL";
                return Err(Error::input(message).advise(remedy).on_line(line));
            }
            (Some((Role::Doubtful, (line, label))), _) => {
                return Err(may_be_goal(&label).on_line(line));
            }
            (None, _) if self.seen.starts && lacks_goal => {
                return Err(may_be_goal(&text).on_line(number));
            }
            (label, _) => self.seen.starts |= label.is_some(),
        }
        queue.remark_on(&self.parser.puzzle, &text);
        let is_bad =
            |it: &mut Held| Looks::of(&it.1) == Looks::default() && !Label(&it.1).is_board();
        if queue.count == 0
            && self.seen.list
            && let Some((line, words)) = self.first.take_if(is_bad)
        {
            queue.refuse(line, &words, may_be_header(&words));
        }
        match self.start(lines) {
            Ok(query) => queue.push(number, Ok(query), String::new()),
            Err(_) if is_alone => {
                let home = Query::new(self.parser.puzzle.home());
                queue.push(number, self.goal(lines).map(|it| home.with_goal(it)), text)
            }
            Err(error) if self.seen.list && queue.count < 3 && !text.contains("->") => {
                queue.refuse(number, &text, with_columns(error, &text, &mut self.parser));
            }
            Err(error) => queue.refuse(number, &text, error),
        }
        queue.is_open = true;
        Ok(())
    }

    fn start(&mut self, lines: &[TextLine]) -> Result<Query> {
        let [TextLine { number, text }] = *lines else {
            return self.reader().exact(lines).map(Query::new);
        };
        let unmarked = text
            .trim_start_matches(['-', '*', '•', ' '])
            .trim_matches(['`', '*']);
        let query = self.parser.parse(text.as_bytes());
        query.or_else(|error| {
            self.parser
                .parse(unmarked.as_bytes())
                .or(Err(error.on_line(number)))
        })
    }

    fn goal(&mut self, lines: &[TextLine]) -> Result<QueryGoal> {
        let goal = match lines {
            [line] => self
                .parser
                .goal(line.text)
                .map_err(|it| it.on_line(line.number)),
            _ => self.reader().template(lines).and_then(|it| {
                let goal = self.parser.puzzle.goal_of(&it).map(QueryGoal::Other);
                goal.map_err(|error| error.on_line(lines[0].number))
            }),
        };
        goal.map_err(|error| error.at("goal"))
    }

    /// Of two entries of a numbered list in a row, the first has lost its position.
    fn check_entry_met(&mut self, kind: Kind, line: TextLine, queue: &mut Queue) {
        if let Some((count, (number, text))) = self.seen.entry.take()
            && count == queue.count
            && matches!(kind, Kind::Title | Kind::Name)
            && entry_name(&text) == entry_name(line.text)
            && !Label(&text).words().eq(Label(line.text).words())
        {
            queue.refuse(number, &text, no_board_after(&text));
        }
        let is_entry = kind == Kind::Title
            && line.text.ends_with([':', '.', ')'])
            && entry_name(line.text).is_some();
        self.seen.entry = is_entry.then(|| (queue.count, (line.number, line.text.into())));
    }

    /// The label of a start or a goal is an error if no board follows it.
    fn check_label_met(&mut self, queue: &mut Queue) {
        if let Some((role, (number, text))) = self.label.take().filter(|it| it.0 != Role::Doubtful)
        {
            queue
                .lines
                .pop_back_if(|_| queue.is_open && role == Role::Goal);
            queue.refuse(number, &text, no_board_after(&text));
        }
    }

    pub fn finish(&mut self, queue: &mut Queue) -> Result<()> {
        self.end_rows(queue)?;
        self.check_label_met(queue);
        let Some((number, text)) = self.first.take() else {
            return Ok(());
        };
        let line = TextLine::new(number, &text);
        if queue.count == 0 && self.format.header != Some(true) {
            // With no position below it, it was meant as one.
            self.label = None;
            self.place(&[line], queue)?;
        } else if is_number(&text) && text.parse() != Ok(queue.count) {
            let found = counted(queue.count as usize, "position");
            queue.is_open &= queue.count == 1;
            let error = self.reader().splitter.wrong_size(line);
            return Err(error.advise(format!("nor is it how many follow ({found})")));
        }
        Ok(())
    }
}
