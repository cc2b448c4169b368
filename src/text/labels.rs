//! The labels that files put before a board, moves or a figure.

/// What may follow a board's label, as in `Goal state`.
const BOARDS: &str = "state board position configuration grid puzzle layout";
const STARTS: &str = "start starting initial";
const GOALS: &str = "goal target";
/// Words that may announce a goal wherever they stand in a label.
const ENDS: &str = "goal gaol goals target targets objective dest destination desired winning";
/// Words that may announce one if they are the whole label.
const OUTCOMES: &str =
    "to after end ending final finish expected solved solution answer result output";
const ROUTES: &str = "moves steps actions path route solution answer scramble sequence";
const STATISTICS: &str = "cost length len distance depth count number num total time seconds \
    elapsed runtime nodes states expanded generated explored visited iterations size memory ram \
    heuristic estimate id seed";
pub(crate) const UNITS: &str =
    "seconds second secs sec s ms moves move steps step kb mb gb bytes nodes";

/// Whether `word` is in a list whose words are separated by spaces.
pub(crate) fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|it| it.eq_ignore_ascii_case(word))
}

/// Whether `text` is one amount, with a unit or not: `5,340`, `0.031`, `1.0E-3 seconds`, `0:02`.
pub(crate) fn is_figure(text: &str) -> bool {
    let amount = text.trim_end_matches(char::is_alphabetic);
    let (unit, amount) = (&text[amount.len()..], amount.trim());
    let is_digits = amount.starts_with(char::is_numeric)
        && amount
            .chars()
            .all(|c| c.is_ascii_digit() || ",.:".contains(c));
    (is_digits || amount.parse::<f64>().is_ok()) && (unit.is_empty() || is_among(unit, UNITS))
}

/// What a label says of the board after it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Start,
    Goal,
    /// It may be a goal, or one more start.
    Doubtful,
}

/// The text before a colon, or a line that may be a title, or a column's name.
#[derive(Clone, Copy)]
pub(crate) struct Label<'a>(pub &'a str);

impl<'a> Label<'a> {
    /// A line's label and what follows its `:` or `=`. After a bracket, those belong to code or to
    /// a move.
    pub fn split(line: &'a str) -> Option<(Self, &'a str)> {
        let (label, value) = line.split_once([':', '='])?;
        let is_label = !label.contains('[') && !label.starts_with('(');
        let value = value.trim_start_matches("**").trim();
        is_label.then_some((Self(label.trim()), value))
    }

    pub fn words(self) -> impl Iterator<Item = &'a str> {
        let words = self.0.split(|c: char| !c.is_alphanumeric());
        words.filter(|word| !word.is_empty())
    }

    pub fn has(self, list: &str) -> bool {
        self.words().any(|word| is_among(word, list))
    }

    /// Whether it is one word of `list`, then perhaps a word for a board, then perhaps a number.
    pub fn is(self, list: &str) -> bool {
        let initial = self
            .0
            .chars()
            .find(char::is_ascii_alphabetic)
            .map(|it| it.to_ascii_lowercase());
        if !initial.is_some_and(|initial| list.split(' ').any(|it| it.starts_with(initial))) {
            return false;
        }
        let letters = String::from_iter(self.words()).to_lowercase();
        let letters = letters.trim_end_matches(|c: char| c.is_ascii_digit());
        let mut rests = list.split(' ').filter_map(|it| letters.strip_prefix(it));
        rests.any(|rest| rest.is_empty() || is_among(rest, BOARDS))
    }

    pub fn role(self) -> Option<Role> {
        if self.is(STARTS) {
            Some(Role::Start)
        } else if self.is(GOALS) || self.is("final end") && self.has(BOARDS) {
            Some(Role::Goal)
        } else {
            let mut each = self.words().map(Label);
            let is_last =
                self.has("end ending final") && (self.has(BOARDS) || self.has("expected result"));
            (each.any(|word| word.is(ENDS)) || self.is(OUTCOMES) || is_last)
                .then_some(Role::Doubtful)
        }
    }

    pub fn is_board(self) -> bool {
        Self(self.0.trim_end_matches('s')).is(BOARDS)
    }

    pub fn is_route(self) -> bool {
        self.has(ROUTES)
    }

    pub fn is_statistic(self) -> bool {
        self.has(STATISTICS)
    }
}
