//! Planning and building databases.

use pyo3::prelude::*;
use slidebase::files::{Recipe, Role};
use slidebase::{Plan, Request};

use crate::call::{Call, Session};
use crate::failure::{Failure, Result};

const TOO_LARGE: &str = "plain build() makes the best that fits; memory= and db_dir= set the room";
const WEAKER: &str =
    "these patterns replace stronger ones in every query; plain build() restores the default";

/// Whether to insist on a complete table or a compact one, and any partitions to build instead.
#[derive(FromPyObject)]
pub(crate) struct Wish(bool, bool, Vec<String>);

/// The fields of Python's `Plan`.
#[derive(IntoPyObject)]
pub(crate) struct Forecast {
    tables: Vec<String>,
    disk: f64,
    memory: f64,
    seconds: f64,
    complete: bool,
    built: bool,
    fits: bool,
}

impl Wish {
    fn plan(&self, call: &Call) -> slidebase::Result<Plan> {
        let goal = call.solver.goal();
        let request = match self {
            Self(_, true, _) => Request::Compact,
            Self(true, ..) => Request::Complete,
            Self(.., texts) if texts.is_empty() => Request::Best,
            Self(.., texts) => {
                let each = texts.iter().map(|text| goal.puzzle().partition(text));
                Request::Patterns(each.collect::<slidebase::Result<_>>()?)
            }
        };
        Plan::new(&call.store, goal, &request, &call.context)
    }
}

#[pyfunction]
pub(crate) fn plan(session: &Session, wish: Wish, bar: Bound<'_, PyAny>) -> Result<Forecast> {
    session.run(&bar, move |call| {
        let plan = wish.plan(call)?;
        let all = || plan.recipes().iter().map(Recipe::description);
        let tables = all().filter(|it| it.role != Role::PatternSet);
        Ok(Forecast {
            tables: tables.map(ToString::to_string).collect(),
            disk: plan.disk(),
            memory: plan.memory(),
            seconds: plan.time().as_secs_f64(),
            complete: all().any(|it| matches!(it.role, Role::Complete | Role::EveryGoal)),
            built: plan.recipes().iter().all(Recipe::is_built),
            fits: plan.check().is_ok(),
        })
    })
}

#[pyfunction]
pub(crate) fn build(session: &Session, wish: Wish, bar: Bound<'_, PyAny>) -> Result<()> {
    session.run(&bar, move |call| {
        call.store.clear_leftovers();
        let plan = wish.plan(call)?;
        let refused = |error| Failure::advised(&error, Some(TOO_LARGE));
        plan.check().map_err(refused)?;
        if plan.replaces_stronger().is_some() {
            call.progress.note(WEAKER);
        }
        for file in plan.unused_checkpoints() {
            let path = slidebase::wording::shown(file.path());
            call.progress
                .note(format!("this build does not use the checkpoint {path}"));
        }
        let (files, mut file) = (plan.recipes().len(), 0);
        let mut begin_next = || {
            file = files.min(file + 1);
            call.progress.set_title(format!("file {file} of {files} "));
        };
        begin_next();
        plan.carry_out(&call.context, |_, _| begin_next())?;
        Ok(())
    })
}
