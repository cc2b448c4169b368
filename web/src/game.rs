//! A start, a goal and a line of moves, of which some have been played.

use serde::Serialize;
use slidebase::answers::{LowerBound, Solvability};
use slidebase::{Cost, Distance, Goal, Move, Notation, Puzzle};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::rules::{Rules, Target, cell_names};
use crate::values::{Found, Question, Source, Step, Value};
use crate::ways::{Way, ways};

/// The library's game, and what defines its puzzle.
#[wasm_bindgen]
pub struct Game {
    source: Source,
    game: slidebase::Game,
    target: Target,
    /// Unless it is the usual one.
    notation: Option<Notation>,
}

/// All that the page shows of a [`Game`].
#[derive(Tsify, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    /// From the start.
    outset: Question,
    /// From the position on the board.
    here: Question,
    target: Target,
    cells: Vec<String>,
    line: Vec<NamedStep>,
    line_text: String,
    /// The moves that are played.
    played_text: String,
    /// The rest of the line, if it ends at the goal.
    ahead: Option<Found>,
    notation: &'static str,
    /// Those that can describe its moves, the usual one first.
    notations: Vec<&'static str>,
    played: usize,
    spent: u64,
    is_solved: bool,
    has_equal_costs: bool,
    /// Each legal move.
    options: Vec<NamedStep>,
    ways: Vec<Way>,
}

#[derive(Tsify, Serialize)]
struct NamedStep {
    step: Step,
    text: String,

    cost: u64,
}

#[wasm_bindgen]
impl Game {
    /// Fails unless the start has the goal's pieces.
    #[wasm_bindgen(constructor)]
    pub fn new(rules: &Rules, goal: &str, start: &str) -> Result<Self> {
        let (goal, start) = (rules.puzzle.goal(goal)?, rules.puzzle.position(start)?);
        let goal = goal.with_blocks_of(&start)?;
        Ok(Self {
            source: rules.source.clone(),
            game: slidebase::Game::new(&goal, &start)?,
            target: Target::of(&goal, Some(&start)),
            notation: None,
        })
    }

    /// Chooses how moves are read and written.
    #[wasm_bindgen(js_name = writeIn)]
    pub fn write_in(&mut self, notation: &str) -> Result<()> {
        let notation: Notation = notation.parse()?;
        notation.check(self.puzzle(), self.game.start())?;
        self.notation = Some(notation);
        Ok(())
    }

    /// Plays these moves from the start. Fails unless they are all legal.
    pub fn replay(&mut self, text: &str) -> Result<()> {
        let read = |notation| self.game.goal().attempt(self.game.start(), text, notation);
        // What the page writes must read back the same, even if pieces are named like directions.
        let usual = Some(read(Some(self.notation()))).filter(|it| it.first_illegal().is_none());
        let attempt = usual.unwrap_or_else(|| read(None));
        attempt.misread.clone().map_or(Ok(()), Err)?;
        if attempt.illegal.is_some() {
            return Err(JsError::new(&attempt.legality()));
        }
        self.game.seek(0);
        Ok(self.game.play(attempt.legal.moves())?)
    }

    /// Goes to where this many moves of the line are played.
    pub fn seek(&mut self, played: usize) {
        self.game.seek(played);
    }

    /// Makes legal moves. Those that follow the line keep the rest of it.
    pub fn play(&mut self, steps: Vec<Ts<Step>>) -> Result<()> {
        Ok(self.game.play(&self.route(steps)?)?)
    }

    /// Takes a route from where it stands, for hints.
    pub fn advise(&mut self, steps: Vec<Ts<Step>>) -> Result<()> {
        self.route(steps).map(|route| self.game.advise(&route))
    }

    /// The next move of that route.
    pub fn hint(&self) -> Result<Option<Ts<Step>>> {
        let step = self.game.hint().map(Step::from);
        Ok(step.map(|it| it.into_ts()).transpose()?)
    }

    /// Takes what a search has proved of the start's distance.
    pub fn learn(&mut self, distance: Ts<Value>) -> Result<()> {
        let distance = match distance.to_rust()? {
            Value::Exactly { cost } => Distance::Exactly(Cost::new(cost)),
            Value::AtLeast { cost } => Distance::AtLeast(LowerBound::new(cost)),
            Value::Infinite => Distance::Infinite,
        };
        self.game.learn(distance);
        Ok(())
    }

    /// In words, once the goal is reached.
    pub fn score(&self) -> Option<String> {
        self.game.score()
    }

    /// Why there is no route, given that there is none.
    #[wasm_bindgen(js_name = whyUnsolvable)]
    pub fn why_unsolvable(&self) -> String {
        let (goal, start, mut offer) = (self.game.goal(), self.game.start(), String::new());
        let reason = goal.why_unsolvable(start, |other: &Goal| {
            offer = format!(", or choose the goal {}", other.name());
            String::new()
        });
        match goal.solvability(start) {
            Solvability::Unsolvable => format!(
                "half of all arrangements cannot be solved. Check what you typed; if it is right, swap any two pieces{offer}"
            ),
            _ => reason,
        }
    }

    /// What to show.
    pub fn scene(&self) -> Result<Ts<Scene>> {
        let (puzzle, position, notation) = (self.puzzle(), self.game.position(), self.notation());
        let (goal, (played, ahead)) = (self.game.goal(), self.game.line());
        let line = [played, ahead].concat();
        let question = |start| Question {
            source: self.source.clone(),
            goal: goal.name().into(),
            start: puzzle.format_position(start),
        };
        let named = |step: Move| NamedStep {
            step: step.into(),
            text: puzzle.format_moves(&[step], notation),

            cost: step.cost().get(),
        };

        let scene = Scene {
            outset: question(self.game.start()),
            here: question(&position),
            target: self.target.clone(),
            cells: cell_names(puzzle, &position),
            line: line.iter().copied().map(named).collect(),
            line_text: puzzle.format_moves(&line, notation),
            played_text: puzzle.format_moves(played, notation),
            ahead: goal
                .contains(&position.after_all(ahead))
                .then(|| Found::of(ahead)),
            notation: notation.name(),
            notations: self.notations(),
            played: played.len(),
            spent: self.game.spent().get(),
            is_solved: goal.contains(&position),
            has_equal_costs: goal.has_equal_costs(),
            options: puzzle.moves(&position).map(named).collect(),
            ways: ways(puzzle, &position),
        };
        Ok(scene.into_ts()?)
    }
}

impl Game {
    fn puzzle(&self) -> &Puzzle {
        self.game.goal().puzzle()
    }

    fn notation(&self) -> Notation {
        self.notation
            .unwrap_or(self.puzzle().notation_for(self.game.start()))
    }

    fn notations(&self) -> Vec<&'static str> {
        let (puzzle, start) = (self.puzzle(), self.game.start());
        let usual = puzzle.notation_for(start);
        let others = Notation::ALL
            .iter()
            .filter(|&&it| it != usual && it.check(puzzle, start).is_ok());
        [&usual]
            .into_iter()
            .chain(others)
            .map(|it| it.name())
            .collect()
    }

    fn route(&self, steps: Vec<Ts<Step>>) -> Result<Vec<Move>> {
        let mut position = self.game.position();
        let make = |step: Ts<Step>| {
            let step = step.to_rust()?;
            let found = self.puzzle().moves(&position).find(|&it| step == it.into());
            let found = found.inspect(|&it| position = position.after(it));
            found.ok_or_else(|| JsError::new("that move is not legal here"))
        };
        steps.into_iter().map(make).collect()
    }
}
